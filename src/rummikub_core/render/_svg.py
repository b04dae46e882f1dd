"""A scene as SVG: where everything goes on the cloth, and then how one tile is drawn."""

from __future__ import annotations

import textwrap
from html import escape
from unicodedata import east_asian_width

from .._base.guards import printable
from .._rules.box import LONGEST_SET
from .._tiles.tile import Color, JokerKind
from ._scene import Panel, Scene, ShownRow, ShownTile
from ._text import describe

MAX_CAPTION = 400
"""Longer captions are cut."""

_WIDTH, _HEIGHT = 32, 44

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
    f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="5" fill="{_EDGE}"/>'
    f'<rect width="{_WIDTH}" height="{_HEIGHT - 3}" rx="5" fill="{_IVORY}"/>'
)
_JOKER_MARKS = {
    # a smile
    JokerKind.PLAIN: '<circle r="9"/><path d="M-3.2-3.5v1.5m6.4-1.5v1.5M-4.5 2.5q4.5 5 9 0"/>',
    # two small smiles
    JokerKind.DOUBLE: "".join(
        f'<circle cx="{x}" r="6"/><path d="M{x - 2}-2.2v.6m4-.6v.6M{x - 2.5} 1.6q2.5 2.8 5 0" stroke-width="1.2"/>'
        for x in (-7, 7)
    ),
    # a disc that turns from light to dark, with an arrow across it
    JokerKind.COLOR_CHANGE: (
        f'<circle r="9"/><path d="M0-9a9 9 0 0 1 0 18z" fill="{_DARK}"/><path d="M-6 0h6"/>'
        f'<path d="M.7 0h5.3m-3-3l3 3-3 3" stroke="{_IVORY}"/>'
    ),
    # a triangle, and its reflection in an upright line
    JokerKind.MIRROR: f'<path d="M0-11v22M3.5 0l8-6v12z"/><path d="M-3.5 0l-8-6v12z" fill="{_DARK}"/>',
}
_RIM = (
    f'<rect x="1" y="1" width="{_WIDTH - 2}" height="{_HEIGHT - 2}" rx="4" fill="none" stroke="{_GOLD}" '
    f'stroke-width="3"/><circle cx="{_WIDTH // 2}" cy="-1" r="6" fill="{_GOLD}"/>'
)
_SIGNS = {"played": "m-3-3v6", "moved": "m-3-3l3 3-3 3", "changed": "m-4.5-2.6l3 5.2m0-5.2l-3 5.2"}
"""Each completes a level stroke: to a plus, an arrow and a star."""
_BADGES = {"": ""} | {
    marked: f'{_RIM}<path d="M{_WIDTH // 2 - 3} -1h6{sign}" fill="none" stroke="{_DARK}" stroke-width="1.6"/>'
    for marked, sign in _SIGNS.items()
}

_CLOTH, _CHALK, _GOOD, _BAD = "#1f4a41", "#e4efe9", "#a5f0b5", "#ffb4a8"
_MARGIN, _LABEL_WIDTH, _SET_GAP, _LINE_GAP = 14, 56, 16, 16
_STEP = _WIDTH + 2
_RACK_LINE = 14
_TABLE_WIDTH, _TURN_WIDTH, _LEAST_TEXT_WIDTH = 16 * _STEP, 11 * _STEP, 360
_FONT_SIZE, _TEXT_LINE = 13, 18


def write_svg(scene: Scene, caption: str = "", *, notes: bool = True) -> str:
    """Draw a scene. Without `notes`, the verdict is only in the text alternative."""
    caption = printable(" ".join(caption.split()), MAX_CAPTION)
    cloth = _Cloth(_MARGIN + _LABEL_WIDTH if scene.is_turn else _MARGIN)
    for panel in scene.panels:
        if scene.is_turn:
            cloth.label(panel.label, _MARGIN)
        cloth.lay(panel, _TURN_WIDTH if scene.is_turn else _TABLE_WIDTH)
    for note in scene.notes if notes else ():
        cloth.write(note, {True: _GOOD, False: _BAD, None: _CHALK}[scene.legal])
    if caption:
        cloth.write(caption, _CHALK)
    return cloth.finish(describe(scene, caption))


class _Cloth:
    """Fills from the top down, and grows to hold what is put on it."""

    def __init__(self, left: int) -> None:
        self._left = self._right = left
        self._top = _MARGIN
        self._bottom = 0
        self._parts: list[str] = []

    def label(self, words: str, x: int) -> None:
        self._text(words, x, self._top + _HEIGHT // 2 + 4, _CHALK)

    def lay(self, panel: Panel, width: int) -> None:
        if not panel.rows:
            self.label("(empty)", self._left)
            self._right = max(self._right, self._left + _LABEL_WIDTH)
        longest = min(_RACK_LINE, width // _STEP) if panel.loose else LONGEST_SET
        x = self._left
        for row in panel.rows:
            for start in range(0, len(row.pieces), longest):
                part = row._replace(pieces=row.pieces[start : start + longest])
                if x > self._left and (start or x + _width_of(part) > self._left + width):
                    x = self._left
                    self._next_line()
                self._row(part, x, panel.numbered)
                x += _width_of(part) + _SET_GAP
        self._next_line()

    def write(self, words: str, ink: str) -> None:
        self._right = max(self._right, _MARGIN + _LEAST_TEXT_WIDTH)
        for line in _wrapped(words, self._right - _MARGIN):
            self._text(line, _MARGIN, self._top + _FONT_SIZE, ink)
            self._top = self._bottom = self._top + _TEXT_LINE

    def finish(self, description: str) -> str:
        width, height, words = self._right + _MARGIN, self._bottom + _MARGIN, escape(description)
        opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            f'role="img" aria-label="{words}" font-family="Helvetica, Arial, sans-serif" font-size="{_FONT_SIZE}" '
            f'direction="ltr"><title>{words}</title><rect width="{width}" height="{height}" rx="8" fill="{_CLOTH}"/>'
        )
        return "\n".join([opening, *self._parts, "</svg>"])

    def _next_line(self) -> None:
        self._bottom = self._top + _HEIGHT
        self._top = self._bottom + _LINE_GAP

    def _row(self, row: ShownRow, x: int, numbered: bool) -> None:
        y = self._top
        if row.at_fault:
            self._parts.append(
                f'<rect x="{x - 4}" y="{y - 4}" width="{_width_of(row) + 8}" height="{_HEIGHT + 8}" rx="7" fill="none" '
                f'stroke="{_BAD}" stroke-width="2" stroke-dasharray="5 3"/>'
            )
        self._parts += [_draw_tile(piece, x + place * _STEP, y) for place, piece in enumerate(row.pieces)]
        if row.at_fault or numbered:
            self._parts.append(
                f'<circle cx="{x - 3}" cy="{y - 3}" r="8" fill="{_BAD if row.at_fault else _CHALK}"/>'
                f'<text x="{x - 3}" y="{y + 1}" font-size="11" font-weight="700" text-anchor="middle" '
                f'fill="{_CLOTH}">{row.number or "!"}</text>'
            )
        self._right = max(self._right, x + _width_of(row))

    def _text(self, words: str, x: int, y: int, ink: str) -> None:
        self._parts.append(f'<text x="{x}" y="{y}" fill="{ink}">{escape(words)}</text>')


def _wrapped(words: str, width: int) -> list[str]:
    """Break text into lines of as many letters as leave each of them inside a width."""
    letters = 2 * width // _FONT_SIZE
    while True:
        lines = textwrap.wrap(words, letters)
        if all(_FONT_SIZE * sum(map(_ems, line)) <= width for line in lines):
            return lines
        letters -= 1


def _ems(char: str) -> float:
    """Give the width of a character in font sizes. The reader's font is unknown, so allow for a wide one."""
    if not char.isascii():
        return 1.3 if east_asian_width(char) in "WF" or not char.isalpha() else 1.1 if char.isupper() else 0.9
    if char in "fijlrt.,:;'() ":
        return 0.42
    return 1.0 if char in "mwMW@%" else 0.64 if char.islower() or char.isdigit() else 0.84


def _width_of(row: ShownRow) -> int:
    return (len(row.pieces) - 1) * _STEP + _WIDTH


def _draw_tile(piece: ShownTile, x: int, y: int) -> str:
    """Draw a tile with its top left corner at a point."""
    if kind := piece.tile.joker_kind:
        front = _joker(kind, piece.faces)
    else:
        ((color, number),) = piece.faces
        front = _number(color, number, 16, 23, 18) + _shape(color, 16, 33, 1)
    return f'<g transform="translate({x} {y})" text-anchor="middle">{_BODY}{front}{_BADGES[piece.marked]}</g>'


def _joker(kind: JokerKind, faces: tuple[tuple[Color | None, int], ...]) -> str:
    """Draw the mark of its kind, and below that what it stands for."""
    front = (
        f'<g transform="translate(16 {(21, 16, 13)[len(faces)]})" fill="none" stroke="{_DARK}" stroke-width="1.5" '
        f'stroke-linecap="round" stroke-linejoin="round">{_JOKER_MARKS[kind]}</g>'
    )
    if len(faces) == 2:
        for (color, number), x in zip(faces, (9, 23), strict=True):
            front += _number(color, number, x, 32, 10) + _shape(color, x, 37, 0.55)
    elif faces:
        ((color, number),) = faces
        shift = 2 * (number > 9) if color else 0
        front += _number(color, number, 12 if color else 16, 38, 12 - shift // 2) + _shape(color, 22 + shift, 34, 0.7)
    return front


def _number(color: Color | None, number: int, x: int, y: int, size: int) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" font-weight="700" fill="{_INKS[color]}">{number}</text>'


def _shape(color: Color | None, x: int, y: int, scale: float) -> str:
    if color is None:
        return ""
    return f'<path transform="translate({x} {y}) scale({scale})" d="{_SHAPES[color]}" fill="{_INKS[color]}"/>'
