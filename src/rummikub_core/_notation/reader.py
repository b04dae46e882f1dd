"""From what callers hand in, text or lists, to rows of marks, and from marks to their printed form."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from .._base.errors import NotationError, RummikubError, UnreadableSetError
from .._base.guards import quote, require_items, require_type, wrong_type
from .._rules.box import Box, box_of, widest_box
from .._rules.ruleset import Ruleset, rules_or_standard
from .._tiles.codes import CODES, JOKER_CODES, MAX_HIGHEST, MIRROR_CODE, Code, Mark, Marks, code_in, pin_in, pinned
from .._tiles.counts import MAX_TILES
from .._tiles.tile import MAX_JOKERS, TEXTS, TILES, Tile

if TYPE_CHECKING:
    from .typed import TypedReader

T = TypeVar("T")
TilesLike: TypeAlias = str | Iterable[Tile | str]
TableLike: TypeAlias = str | Iterable[TilesLike]

MAX_TEXT = 100_000
"""The most characters of notation in one input."""

MARK_TEXTS: dict[Mark, str] = {code: TEXTS[code] for code in CODES}
MARK_TEXTS |= {
    pinned(code, pin): f"{TEXTS[code]}={pin}"
    for code in JOKER_CODES
    for pin in range(1, MAX_HIGHEST + 1)
    if code != MIRROR_CODE
}

_ANY_BOX = widest_box()
_OPENING = frozenset("[({\uff3b\uff08\uff5b")  # brackets, and their full-width forms


class Printed:
    """Something that stands for its own printed form wherever a row goes in, pins included."""

    __slots__ = ()
    _marks: Marks


class Reader:
    """Reads one input, and holds the whole of it to the limits.

    With a box, a tile outside it is refused as it was typed. Without one, or with `any_tile`, every tile of the largest
    box passes. The printed form takes one look-up for each tile. Only other text goes to `typed`.
    """

    __slots__ = ("_box", "_characters", "_game", "_printed", "_seen", "_tiles", "_typed", "_what")

    def __init__(
        self, what: str, box: Box | None = None, colors: Mapping[str, str] | None = None, *, any_tile: bool = False
    ) -> None:
        self._what, self._game = what, box
        self._box = _ANY_BOX if box is None or any_tile else box
        self._characters = self._tiles = 0
        self._printed = printed_in(self._box) if colors is None else {}
        self._typed = None if colors is None else _typed_reader(self._box, box, colors)
        self._seen: list[Iterable[object]] = []

    def rows(self, table: TableLike) -> list[Marks]:
        """Read a table. Text drops its empty rows; a list keeps them."""
        if isinstance(table, str):
            return self._whole(self._text(table, is_table=True))
        rows = self._ordered(table, self._what, "a Table, text or a list of rows")
        return self._whole([self._row(row) for row in rows])

    def sets(self, table: TableLike) -> list[Marks]:
        """Read a table whose rows have to be sets."""
        rows = self.rows(table)
        if isinstance(table, str) and len(rows) > 1 and max(map(len, rows)) == 1 and not _OPENING.isdisjoint(table):
            advice = "Brackets separate sets, so put all the tiles of a set in one pair"
            raise UnreadableSetError(f"{quote(table)} has one tile in each bracket. {advice}", table)
        return rows

    def row(self, row: TilesLike) -> Marks:
        """Read tiles that lie side by side."""
        return self._whole(self._row(row))

    def _row(self, row: TilesLike) -> Marks:
        if type(row) is list or type(row) is tuple:  # the usual case, and the tests below are slow
            return self._items(row)
        if isinstance(row, Printed):
            return self._tally(row._marks)
        if isinstance(row, str):
            return self._one_row(row)
        return self._items(self._ordered(row, f"A row of {self._what}", "a Set, text or a list of tiles"))

    def codes(self, tiles: TilesLike) -> tuple[Code, ...]:
        """Read loose tiles, whose jokers stand for nothing."""
        if isinstance(tiles, str):
            marks = self._one_row(tiles, loose=True)
        else:
            marks = self._items(require_items(tiles, self._what, MAX_TILES, "text or a list of tiles"), loose=True)
        return self._whole(tuple([CODES[mark] for mark in marks]))

    def _whole(self, read: T) -> T:
        """Finish one table, row or rack with the check that needs all of its text."""
        if self._typed is not None:
            self._typed.require_b_is_blue([item for items in self._seen for item in items if isinstance(item, str)])
        self._seen = []
        return read

    def _ordered(self, items: object, what: str, expected: str) -> tuple[Any, ...]:
        if isinstance(items, (set, frozenset)):  # their order changes from one process to the next
            raise wrong_type(what, expected, items)
        return require_items(items, what, MAX_TILES, expected)

    def _items(self, items: Iterable[Any], *, loose: bool = False) -> Marks:
        if (printed := self._look_up(items, loose)) is not None:
            self._seen.append(items)
            return self._tally(printed)
        marks: list[Mark] = []
        for item in items:
            if isinstance(item, Tile):
                marks += self._tally((item._code,))
            elif not isinstance(item, str):
                raise wrong_type(f"A tile of {self._what}", "a Tile or its text", item)
            elif read := self._one_row(item, loose=loose):
                marks += read
            else:
                raise self.refusal(item, f"in {self._what} is not a tile")
        return tuple(marks)

    def _one_row(self, text: str, *, loose: bool = False) -> Marks:
        rows = self._text(text, loose=loose)
        if len(rows) == 1:
            return rows[0]
        if any(len(row) > 1 for row in rows):
            raise NotationError(f"{quote(text)} is several sets. Here, separate tiles with spaces or commas only", text)
        return tuple([mark for (mark,) in rows])

    def _text(self, text: str, *, is_table: bool = False, loose: bool = False) -> list[Marks]:
        self._characters += len(text)
        if self._characters > MAX_TEXT:
            raise NotationError(f"The text of {self._what} is longer than the limit of {MAX_TEXT} characters", text)
        self._seen.append((text,))
        rows = None if self._typed else self._printed_rows(text, loose)
        if rows is None:
            rows = self.typed().rows(text, is_table, self._what if loose else None)
        for row in rows:
            self._tally(row)
        return rows

    def _printed_rows(self, text: str, loose: bool) -> list[Marks] | None:
        rows = []
        for part in text.split(" | ") if text else ():
            if (printed := self._look_up(part.split(" "), loose)) is None:
                return None
            rows.append(printed)
        return rows

    def _look_up(self, items: Iterable[Any], loose: bool) -> Marks | None:
        """Read tiles if all of them are `Tile`s or in the printed form, with nothing to refuse."""
        try:
            marks = tuple(map(self._printed.__getitem__, items))
        except (KeyError, TypeError):
            return None
        return None if loose and marks and pin_in(max(marks)) else marks

    def _tally(self, marks: Marks) -> Marks:
        self._tiles += len(marks)
        if self._tiles > MAX_TILES:
            raise RummikubError(f"There are more than {MAX_TILES} tiles in {self._what}")
        return marks

    def typed(self) -> TypedReader:
        """Give the reader of all that is not the printed form."""
        self._typed = typed = self._typed or _shared_typed_reader(self._box, self._game)
        return typed

    def refusal(self, text: str, problem: str) -> NotationError:
        """Make the error for text that had to be a tile."""
        words = self.typed().words
        return NotationError(f"{quote(text)} {problem}. Write one like {words.example()}{words.or_a_joker('')}", text)


@lru_cache(maxsize=64)
def printed_in(box: Box) -> dict[str | Tile, Mark]:
    """Give the mark of each tile of a box, by its printed form and by itself."""
    marks = [mark for mark in MARK_TEXTS if pin_in(mark) <= box.highest and code_in(mark) in box.codes]
    return {MARK_TEXTS[mark]: mark for mark in marks} | {TILES[mark]: mark for mark in marks if not pin_in(mark)}


def _typed_reader(box: Box, game: Box | None, colors: Mapping[str, str] | None = None) -> TypedReader:
    from .typed import TypedReader  # most programs never need it

    # Where the game is not known, it is most likely the usual one, but it may have any number of jokers.
    return TypedReader(box, game or box_of(Ruleset(jokers=MAX_JOKERS)), colors)


_shared_typed_reader = lru_cache(maxsize=16)(_typed_reader)


def read_tile(text: str, rules: Ruleset | None, colors: Mapping[str, str] | None) -> Tile:
    """Read exactly one tile."""
    reader = Reader("a tile", box_of(rules_or_standard(rules)), colors)
    codes = reader.codes(require_type(text, str, "A tile's text"))
    if len(codes) != 1:
        raise reader.refusal(text, "is not one tile")
    return TILES[codes[0]]


def texts_of(marks: Marks) -> tuple[str, ...]:
    """Print each tile of a row, with any pin."""
    return tuple([MARK_TEXTS[mark] for mark in marks])


def write_row(marks: Marks) -> str:
    """Print a row."""
    return " ".join(texts_of(marks))
