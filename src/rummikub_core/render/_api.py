"""The public functions: each builds a scene, and hands it to one of the two writers."""

from __future__ import annotations

from .._guards import require_type
from .._notation import TableLike, TilesLike
from .._rack import Rack
from .._rules import Ruleset
from .._sets.sets import Set
from .._table import Table
from .._tiles import Tile
from ._scene import scene_of
from ._svg import write_svg
from ._text import write_text
from ._turn import judged_scene


def svg(thing: Tile | Set | Rack | Table, *, caption: str = "") -> str:
    """Draw a tile, set, rack or table as an ``<svg>`` element, which is also a complete file.

    Each colour has a shape of its own, and a joker in a set shows what it stands for. The `caption` is plain text: it
    is drawn below the tiles, and joins the picture's text alternative.
    """
    return write_svg(scene_of(thing), require_type(caption, str, "caption"))


def text(thing: Tile | Set | Rack | Table, *, color: bool = False) -> str:
    """Write a tile, set, rack or table in notation, with one set to a line and each joker's number, as in ``j=7``.

    Without `color` the text parses back to an equal value. With it, the same text gains ANSI colours.
    """
    return write_text(scene_of(thing), require_type(color, bool, "color"))


def turn_svg(
    before: TableLike,
    after: TableLike,
    rack: TilesLike,
    *,
    melded: bool,
    rules: Ruleset | None = None,
    caption: str = "",
) -> str:
    """Judge a turn as :func:`~rummikub_core.check_turn` does, and draw it with the verdict.

    Played tiles have a gold rim and a plus sign. Sets that a violation names have a dashed frame.
    """
    scene, _ = judged_scene(before, after, rack, melded, rules)
    return write_svg(scene, require_type(caption, str, "caption"))


def turn_text(
    before: TableLike,
    after: TableLike,
    rack: TilesLike,
    *,
    melded: bool,
    rules: Ruleset | None = None,
    color: bool = False,
) -> str:
    """Judge a turn as :func:`~rummikub_core.check_turn` does, and write it with the verdict.

    Played tiles start with ``+``. Sets that a violation names are followed by ``<-``.
    """
    scene, _ = judged_scene(before, after, rack, melded, rules)
    return write_text(scene, require_type(color, bool, "color"))
