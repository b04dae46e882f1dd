"""A scene in words, for people who cannot see the picture."""

from __future__ import annotations

from ._scene import Panel, Piece, Row, Scene


def describe(scene: Scene, caption: str) -> str:
    """Give the text alternative. The caller escapes it."""
    sentences = [caption, *map(_panel, scene.panels), *scene.notes]
    return " ".join(f"{sentence.removesuffix('.')}." for sentence in sentences if sentence)


def _panel(panel: Panel) -> str:
    return f"{panel.label}: {'; '.join(map(_row, panel.rows)) or 'empty'}"


def _row(row: Row) -> str:
    tiles = ", ".join(map(_piece, row.pieces))
    return f"{tiles} (marked: {row.name})" if row.at_fault else tiles


def _piece(piece: Piece) -> str:
    words = " ".join(str(part) for part in (piece.color, piece.number) if part)
    if piece.tile.is_joker:
        words = f"joker as {words}" if words else "joker"
    return f"{words} (played)" if piece.played else words
