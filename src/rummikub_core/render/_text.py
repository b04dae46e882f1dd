"""A scene as text for a terminal."""

from __future__ import annotations

from .._notation import MARK_TEXTS
from .._tiles import Color
from ._scene import Piece, Row, Scene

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
_LABEL_WIDTH = 8


def write_text(scene: Scene, color: bool) -> str:
    """Write one row to a line."""
    lines = []
    for panel in scene.panels:
        rows = [_row(row, color) for row in panel.rows]
        if scene.is_turn:
            rows = [
                f"{'' if index else panel.label:{_LABEL_WIDTH}}{row}" for index, row in enumerate(rows or ["(empty)"])
            ]
        lines += rows
    return "\n".join([*lines, *scene.notes])


def _row(row: Row, color: bool) -> str:
    tiles = " ".join(_piece(piece, color) for piece in row.pieces)
    return f"{tiles}  <- {row.name}" if row.at_fault else tiles


def _piece(piece: Piece, color: bool) -> str:
    word = MARK_TEXTS[-piece.number] if piece.tile.is_joker and piece.number else str(piece.tile)
    if color:
        word = f"\x1b[{_ANSI[piece.tile.color]}m{word}\x1b[0m"
    return f"+{word}" if piece.played else word
