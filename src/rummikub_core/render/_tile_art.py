"""One tile as SVG shapes."""

from __future__ import annotations

from .._tiles import Color
from ._scene import Piece

WIDTH, HEIGHT = 32, 44

_IVORY, _EDGE, _GOLD, _DARK = "#fdf8ea", "#cdbf9b", "#ffc933", "#1b1b1b"
_INKS = {
    Color.RED: "#c8102e",
    Color.BLUE: "#1259c3",
    Color.ORANGE: "#c96a00",
    Color.BLACK: _DARK,
    Color.GREEN: "#17773a",
    Color.PURPLE: "#7b2fb5",
    Color.WHITE: "#6e6e6e",
    Color.CYAN: "#00808f",
    None: "#555",
}
_SHAPES = {
    Color.RED: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",  # disc
    Color.BLUE: "M0-5l5 5-5 5-5-5z",  # diamond
    Color.ORANGE: "M0-4.5l5 8.5h-10z",  # triangle
    Color.BLACK: "M-3.7-3.7h7.4v7.4h-7.4z",  # square
    Color.GREEN: "M-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",  # cross
    Color.PURPLE: "M0-5l1.4 3.4 3.6.3-2.8 2.4.9 3.6-3.1-2-3.1 2 .9-3.6-2.8-2.4 3.6-.3z",  # star
    Color.WHITE: "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0zm1.5 0a3 3 0 1 1 6 0a3 3 0 1 1-6 0z",  # ring
    Color.CYAN: "M-5.5-2h11v4h-11z",  # bar
}
_BODY = (
    f'<rect width="{WIDTH}" height="{HEIGHT}" rx="5" fill="{_EDGE}"/>'
    f'<rect width="{WIDTH}" height="{HEIGHT - 3}" rx="5" fill="{_IVORY}"/>'
)
_PLAYED = (
    f'<rect x="1" y="1" width="{WIDTH - 2}" height="{HEIGHT - 2}" rx="4" fill="none" stroke="{_GOLD}" '
    f'stroke-width="3"/><circle cx="{WIDTH // 2}" cy="-1" r="6" fill="{_GOLD}"/>'
    f'<path d="M{WIDTH // 2 - 3} -1h6m-3-3v6" stroke="{_DARK}" stroke-width="1.6"/>'
)


def draw_tile(piece: Piece, x: int, y: int) -> str:
    """Draw a tile with its top left corner at a point."""
    front = _joker(piece) if piece.tile.is_joker else _number(piece, 16, 23, 18) + _shape(piece.color, 16, 33, 1)
    return f'<g transform="translate({x} {y})" text-anchor="middle">{_BODY}{front}{_PLAYED * piece.played}</g>'


def _joker(piece: Piece) -> str:
    if piece.number is None:
        return _smile(21)
    if piece.color is None:
        return _smile(16) + _number(piece, 16, 38, 12)
    shift = 2 * (piece.number > 9)
    return _smile(16) + _number(piece, 12, 38, 12 - shift // 2) + _shape(piece.color, 22 + shift, 34, 0.7)


def _smile(y: int) -> str:
    return (
        f'<g transform="translate(16 {y})" fill="none" stroke="{_DARK}" stroke-width="1.5" stroke-linecap="round">'
        '<circle r="9"/><path d="M-3.2-3.5v1.5m6.4-1.5v1.5M-4.5 2.5q4.5 5 9 0"/></g>'
    )


def _number(piece: Piece, x: int, y: int, size: int) -> str:
    ink = _INKS[piece.color]
    return f'<text x="{x}" y="{y}" font-size="{size}" font-weight="700" fill="{ink}">{piece.number}</text>'


def _shape(color: Color | None, x: int, y: int, scale: float) -> str:
    assert color is not None
    return f'<path transform="translate({x} {y}) scale({scale})" d="{_SHAPES[color]}" fill="{_INKS[color]}"/>'
