"""From what callers hand in, text or lists, to rows of marks.

A *mark* is a tile's code, or ``-n`` for a joker pinned to the number n.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from ._box import Box, box_of
from ._counts import MAX_TILES
from ._errors import NotationError, RummikubError
from ._guards import quote, require_items, require_type, wrong_type
from ._rules import Ruleset, rules_or_standard
from ._tiles import (
    COLOR_LETTERS,
    COLOR_NAMES,
    COLOR_WORDS,
    COLORS,
    JOKER_CODE,
    MAX_HIGHEST,
    TEXTS,
    TILES,
    Tile,
    code_of,
)
from ._violations import listed

Marks: TypeAlias = tuple[int, ...]
TilesLike: TypeAlias = str | Iterable[Tile | str]
TableLike: TypeAlias = str | Iterable[TilesLike]

MAX_TEXT = 100_000
"""The most characters of notation in one input."""

MARK_TEXTS = dict(enumerate(TEXTS)) | {-pin: f"j={pin}" for pin in range(1, MAX_HIGHEST + 1)}
_PRINTED = {text: mark for mark, text in MARK_TEXTS.items()}

# Left as strings: `re` compiles each on first use, which keeps the import quick.
# A separator takes all those that follow it, so that the time spent goes with the tiles and not with the gaps.
_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_BARS = r"[|;\[\]][|;\[\],\s]*"
_BARS_AND_LINES = rf"[|;\[\]{_LINE_BREAKS}][|;\[\],\s]*"
_COMMAS_AND_LINES = rf"[,{_LINE_BREAKS}][,\s]*"
_NUMBERS = "[0-9]+(?:[-\u2013][0-9]+)?"
_TILE = "([a-z]*) ?([0-9]+)(?:[-\u2013](?:\\1)?([0-9]+))? ?([a-z]*)"
_JOKER = "(?:j|joker)(?:=([0-9]+))?"


class Reader:
    """Reads one input, and holds the whole of it to the limits.

    With a box, a tile outside it is refused as it was typed. Without one, every tile of the largest box passes.
    """

    __slots__ = ("_box", "_characters", "_tiles", "_what")

    def __init__(self, what: str, box: Box | None = None) -> None:
        self._what = what
        self._box = box
        self._characters = self._tiles = 0

    def rows(self, table: TableLike) -> list[Marks]:
        """Read a table. Text drops its empty rows; a list keeps them."""
        if isinstance(table, str):
            return self._split(table, _BARS_AND_LINES)
        return [self.row(row) for row in self._ordered(table, self._what, "a Table, text or a list of rows")]

    def row(self, row: TilesLike) -> Marks:
        """Read tiles that lie side by side."""
        if isinstance(row, Printed):
            return self._tally(row._marks)
        if isinstance(row, str):
            return self._one_row(row)
        return self._items(self._ordered(row, f"A row of {self._what}", "a Set, text or a list of tiles"))

    def codes(self, tiles: TilesLike) -> Marks:
        """Read loose tiles, whose jokers stand for nothing."""
        if isinstance(tiles, str):
            marks = self._one_row(tiles)
        else:
            marks = self._items(require_items(tiles, self._what, MAX_TILES, "text or a list of tiles"))
        if marks and min(marks) < 0:
            pin = quote(MARK_TEXTS[min(marks)])
            raise NotationError(f"{pin} pins a joker, which has a number only in a set. In {self._what}, write j")
        return marks

    def _ordered(self, items: object, what: str, expected: str) -> tuple[Any, ...]:
        if isinstance(items, (set, frozenset)):  # their order changes from one process to the next
            raise wrong_type(what, expected, items)
        return require_items(items, what, MAX_TILES, expected)

    def _items(self, items: tuple[Any, ...]) -> Marks:
        marks: list[int] = []
        for item in items:
            if isinstance(item, Tile):
                marks += self._tally((item._code,))
            elif not isinstance(item, str):
                raise wrong_type(f"A tile of {self._what}", "a Tile or its text", item)
            elif item in _PRINTED:
                marks += self._tally(self._word(item))
            elif read := self._one_row(item):
                marks += read
            else:
                raise NotationError(f"{quote(item)} in {self._what} is not a tile. Write one like r7, or j")
        return tuple(marks)

    def _one_row(self, text: str) -> Marks:
        rows = self._split(text, _BARS)
        if len(rows) > 1:
            raise NotationError(f"{quote(text)} is several sets. Here, separate tiles with spaces or commas only")
        return rows[0] if rows else ()

    def _split(self, text: str, separators: str) -> list[Marks]:
        self._characters += len(text)
        if self._characters > MAX_TEXT:
            raise NotationError(f"The text of {self._what} is longer than the limit of {MAX_TEXT} characters")
        rows = []
        for part in re.split(separators, text.replace("\ufeff", "")):
            marks: list[int] = []
            for phrase in re.split(_COMMAS_AND_LINES, part):
                for word in _words(phrase):
                    marks += self._tally(self._word(word))
            if marks:
                rows.append(tuple(marks))
        return rows

    def _tally(self, marks: Marks) -> Marks:
        self._tiles += len(marks)
        if self._tiles > MAX_TILES:
            raise RummikubError(f"There are more than {MAX_TILES} tiles in {self._what}")
        return marks

    def _word(self, word: str) -> Marks:
        highest = self._box.highest if self._box else MAX_HIGHEST
        marks = (_PRINTED[word],) if word in _PRINTED else _spell_out(word, highest)
        last = marks[-1]
        if last < -highest:
            raise _out_of_range(word, highest)
        if self._box and last > JOKER_CODE and (reason := self._box.lacks(last)):
            raise NotationError(f"{quote(word)} is not in this box: {reason}")
        return marks


class Printed:
    """Something that stands for its own printed form wherever a row goes in, pins included."""

    __slots__ = ()
    _marks: Marks


def _words(phrase: str) -> Iterator[str]:
    """Split at whitespace, keeping a colour's name together with the number before or after it."""
    words = phrase.split()
    if "=" in phrase:
        words = " ".join(words).replace(" =", "=").replace("= ", "=").split()
    words.reverse()
    while words:
        word = words.pop()
        if words and word not in _PRINTED and (_belong(word, words[-1]) or _belong(words[-1], word)):
            word = f"{word} {words.pop()}"
        yield word


def _belong(name: str, number: str) -> bool:
    return name.lower() in COLOR_NAMES and re.fullmatch(_NUMBERS, number) is not None


def _spell_out(word: str, highest: int) -> Marks:
    lowered = word.lower()
    if joker := re.fullmatch(_JOKER, lowered):
        return (-_number(joker[1], word, highest) if joker[1] else JOKER_CODE,)
    tile = re.fullmatch(_TILE, lowered)
    if not tile or (tile[1] and tile[4]):
        if lowered in COLOR_WORDS:
            raise NotationError(f"{quote(word)} is a colour with no number. Write a tile like {lowered}7")
        raise NotationError(f"{quote(word)} is not a tile. Write r7, 7r or red 7, r4-6 for a range, or j for a joker")
    name = tile[1] or tile[4]
    if name not in COLOR_WORDS:
        raise _no_such_color(word, name)
    color = COLORS.index(COLOR_WORDS[name])
    first, last = _number(tile[2], word, highest), _number(tile[3] or tile[2], word, highest)
    if last < first:
        raise NotationError(f"{quote(word)} is a backward range. Write {COLOR_LETTERS[color]}{last}-{first}")
    return tuple(range(code_of(color, first), code_of(color, last) + 1))


def _number(digits: str, word: str, highest: int) -> int:
    number = int(digits.lstrip("0")[:3] or "0")  # three digits are already too many, and thousands would be slow
    if not 1 <= number <= highest:
        raise _out_of_range(word, highest)
    return number


def _out_of_range(word: str, highest: int) -> NotationError:
    return NotationError(f"{quote(word)} is out of range: no number is below 1 or above {highest}")


def _no_such_color(word: str, name: str) -> NotationError:
    if not name:
        return NotationError(f"{quote(word)} has no colour. Write a tile like r7 or red 7")
    if name in ("j", "joker"):
        return NotationError(f"{quote(word)} is not a tile. Write j for a joker, or j=5 to pin it to a number")
    letters = dict(zip(COLORS, COLOR_LETTERS, strict=True))
    meant = [color for color in COLORS if color.startswith(name)]
    choices = listed([f"{letters[color]} for {color}" for color in meant or COLORS[:4]], "or")
    problem = "is ambiguous" if len(meant) > 1 else "has no colour that is known"
    return NotationError(f"{quote(word)} {problem}. Write {choices}")


def read_tile(text: str, rules: Ruleset | None) -> Tile:
    """Read exactly one tile."""
    box = box_of(rules_or_standard(rules))
    codes = Reader("a tile", box).codes(require_type(text, str, "A tile's text"))
    if len(codes) != 1:
        raise NotationError(f"{quote(text)} is not one tile. Write one like r7, or j")
    return TILES[codes[0]]


def unpinned(marks: Iterable[int]) -> Marks:
    """Give the codes of a row's tiles."""
    return tuple([max(mark, JOKER_CODE) for mark in marks])


def texts_of(marks: Marks) -> tuple[str, ...]:
    """Print each tile of a row, with any pin."""
    return tuple([MARK_TEXTS[mark] for mark in marks])


def write_row(marks: Marks) -> str:
    """Print a row."""
    return " ".join(texts_of(marks))
