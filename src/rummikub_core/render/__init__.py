"""Pictures of tiles, sets, racks, tables and turns, as SVG and as text.

No picture relies on colour alone. An SVG brings its own background and has no ids, classes, scripts or style sheets,
so any number of them can be inlined in one page, light or dark.
"""

from ._api import svg, text, turn_svg, turn_text

__all__ = ["svg", "text", "turn_svg", "turn_text"]
