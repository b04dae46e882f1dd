"""A scene as SVG: where everything goes on the cloth."""

from __future__ import annotations

import textwrap
from html import escape
from unicodedata import east_asian_width

from .._guards import printable
from .._tiles import MAX_HIGHEST
from ._scene import Panel, Row, Scene
from ._spoken import describe
from ._tile_art import HEIGHT, WIDTH, draw_tile

MAX_CAPTION = 400
"""Longer captions are cut."""

_CLOTH, _CHALK, _GOOD, _BAD = "#1f4a41", "#e4efe9", "#a5f0b5", "#ffb4a8"
_MARGIN, _LABEL_WIDTH, _SET_GAP, _LINE_GAP = 14, 56, 16, 16
_STEP = WIDTH + 2
_RACK_LINE = 14
_TABLE_WIDTH, _TURN_WIDTH, _LEAST_TEXT_WIDTH = 16 * _STEP, 11 * _STEP, 360
_FONT_SIZE, _LETTER_WIDTH, _TEXT_LINE = 13, 7.2, 18  # the reader's font is unknown, so allow for a wide one


def write_svg(scene: Scene, caption: str = "", *, notes: bool = True) -> str:
    """Draw a scene. Without `notes`, the verdict is only in the text alternative."""
    caption = printable(" ".join(caption.split()), MAX_CAPTION)
    cloth = _Cloth(_MARGIN + _LABEL_WIDTH if scene.is_turn else _MARGIN)
    for panel in scene.panels:
        if scene.is_turn:
            cloth.label(panel.label, _MARGIN)
        cloth.lay(panel, _TURN_WIDTH if scene.is_turn else _TABLE_WIDTH)
    for note in scene.notes if notes else ():
        cloth.write(note, _GOOD if scene.legal else _BAD)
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
        self._text(words, x, self._top + HEIGHT // 2 + 4, _CHALK)

    def lay(self, panel: Panel, width: int) -> None:
        if not panel.rows:
            self.label("(empty)", self._left)
            self._right = max(self._right, self._left + _LABEL_WIDTH)
        longest = min(_RACK_LINE, width // _STEP) if panel.loose else MAX_HIGHEST
        x = self._left
        for row in panel.rows:
            for start in range(0, len(row.pieces), longest):
                part = row._replace(pieces=row.pieces[start : start + longest])
                if x > self._left and (start or x + _width_of(part) > self._left + width):
                    x = self._left
                    self._next_line()
                self._row(part, x)
                x += _width_of(part) + _SET_GAP
        self._next_line()

    def write(self, words: str, ink: str) -> None:
        self._right = max(self._right, _MARGIN + _LEAST_TEXT_WIDTH)
        wide = any(east_asian_width(char) in "WF" for char in words)
        for line in textwrap.wrap(words, int((self._right - _MARGIN) / (_FONT_SIZE if wide else _LETTER_WIDTH))):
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
        self._bottom = self._top + HEIGHT
        self._top = self._bottom + _LINE_GAP

    def _row(self, row: Row, x: int) -> None:
        y = self._top
        if row.at_fault:
            self._parts.append(
                f'<rect x="{x - 4}" y="{y - 4}" width="{_width_of(row) + 8}" height="{HEIGHT + 8}" rx="7" fill="none" '
                f'stroke="{_BAD}" stroke-width="2" stroke-dasharray="5 3"/>'
            )
        self._parts += [draw_tile(piece, x + place * _STEP, y) for place, piece in enumerate(row.pieces)]
        if row.at_fault:
            self._parts.append(
                f'<circle cx="{x - 3}" cy="{y - 3}" r="8" fill="{_BAD}"/><text x="{x - 3}" y="{y + 1}" font-size="11" '
                f'font-weight="700" text-anchor="middle" fill="{_CLOTH}">{row.number or "!"}</text>'
            )
        self._right = max(self._right, x + _width_of(row))

    def _text(self, words: str, x: int, y: int, ink: str) -> None:
        self._parts.append(f'<text x="{x}" y="{y}" fill="{ink}">{escape(words)}</text>')


def _width_of(row: Row) -> int:
    return (len(row.pieces) - 1) * _STEP + WIDTH
