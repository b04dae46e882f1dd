"""A scene as text: notation for a terminal, and plain words for people who cannot see the picture."""

from __future__ import annotations

from .._notation.reader import MARK_TEXTS
from .._tiles.codes import pinned
from .._tiles.tile import JOKER_NAMES, Color
from ._scene import Panel, Scene, ShownRow, ShownTile

# Black is the terminal's own ink and white has a background, so both show on light and on dark terminals.
_ANSI = {
    Color.RED: "1;31",
    Color.BLUE: "1;38;5;33",
    Color.ORANGE: "1;38;5;208",
    Color.BLACK: "1",
    Color.GREEN: "1;32",
    Color.PURPLE: "1;35",
    Color.WHITE: "30;47",
    Color.CYAN: "1;36",
    None: "1;7",
}
_SIGNS = {"": "", "played": "+", "moved": ">", "changed": "*"}
_LABEL_WIDTH = 8


def write_text(scene: Scene, color: bool) -> str:
    """Write one row to a line."""
    lines = []
    for panel in scene.panels:
        rows = [f"{row.number!s:>2}  " * panel.numbered + _row(row, color) for row in panel.rows]
        if scene.is_turn:
            rows = [
                f"{'' if index else panel.label:{_LABEL_WIDTH}}{row}" for index, row in enumerate(rows or ["(empty)"])
            ]
        lines += rows
    return "\n".join([*lines, *scene.notes])


def _row(row: ShownRow, color: bool) -> str:
    tiles = " ".join(_piece(piece, color) for piece in row.pieces)
    return f"{tiles}  <- {row.name}" if row.at_fault else tiles


def _piece(piece: ShownTile, color: bool) -> str:
    pin = min([number for _, number in piece.faces], default=0) if piece.tile.is_joker else 0
    word = MARK_TEXTS[pinned(piece.tile._code, pin)]
    return _SIGNS[piece.marked] + (f"\x1b[{_ANSI[piece.tile.color]}m{word}\x1b[0m" if color else word)


def describe(scene: Scene, caption: str) -> str:
    """Give the text alternative. The caller escapes it."""
    sentences = [caption, *map(_spoken_panel, scene.panels), *scene.notes]
    return " ".join(f"{sentence.removesuffix('.')}." for sentence in sentences if sentence)


def _spoken_panel(panel: Panel) -> str:
    rows = [f"set {row.number} is " * panel.numbered + _spoken_row(row) for row in panel.rows]
    return f"{panel.label}: {'; '.join(rows) or 'empty'}"


def _spoken_row(row: ShownRow) -> str:
    tiles = ", ".join(map(_spoken_piece, row.pieces))
    return f"{tiles} (marked: {row.name})" if row.at_fault else tiles


def _spoken_piece(piece: ShownTile) -> str:
    words = " and ".join(f"{color} {number}" if color else str(number) for color, number in piece.faces)
    if piece.tile.is_joker:
        name = JOKER_NAMES[piece.tile._code]
        words = f"{name} as {words}" if words else name
    return f"{words} ({piece.marked})" if piece.marked else words
