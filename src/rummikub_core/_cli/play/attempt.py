"""A turn in the making: tiles pushed around the table, and the typed commands that push them.

Whether the result is legal is for the engine to say.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

import attrs

from ..._base.errors import RummikubError
from ..._base.guards import quote
from ..._base.wording import is_or_are, listed
from ..._changes.pairing import is_untouched
from ..._game.views import View
from ..._notation.reader import Reader, TableLike, texts_of, write_row
from ..._rules.box import box_of
from ..._table.rack import Rack
from ..._table.readings import groups_and_runs
from ..._table.sets import set_of, sets_of
from ..._table.twist.candidates import special_sets
from ..._tiles.codes import Mark, Marks, code_in, is_special, mark_on, pin_in, unpinned
from ..._tiles.counts import pack
from ..._tiles.tile import TILES, Tile
from ..._validation.verdict import Verdict

Rows: TypeAlias = tuple[Marks, ...]


def tiles_in(marks: Iterable[Mark]) -> list[Tile]:
    """Give the tiles of a row, without their pins."""
    return [TILES[code] for code in unpinned(marks)]


@attrs.frozen
class Attempt:
    """The rows as the player has them now. Each change gives a new attempt, or raises to say why it cannot be made.

    An emptied row keeps its place, so that no set changes its number during a turn.
    """

    view: View
    rows: Rows
    verdict: Verdict

    @staticmethod
    def of(view: View, rows: Rows) -> Attempt:
        """Have rows judged."""
        return Attempt(view, rows, view.check([texts_of(row) for row in rows]))

    @staticmethod
    def showing(view: View, rows: TableLike) -> Attempt:
        """Start from rows that were not typed."""
        return Attempt.of(view, tuple(Reader("the table").rows(rows)))

    @property
    def rack(self) -> Rack:
        """The tiles that the player still holds."""
        return self.view.rack - self.verdict.played

    @property
    def touched(self) -> bool:
        """Whether the table differs from the one at the start of the turn."""
        return not is_untouched(self.view.table, [texts_of(row) for row in self.rows])

    def lay(self, rows: list[Marks]) -> Attempt:
        """Make new rows of rack tiles."""
        self._require_on_rack([mark for row in rows for mark in row])
        return Attempt.of(self.view, (*self.rows, *rows))

    def add(self, marks: Marks, target: int | None) -> Attempt:
        """Put rack tiles in a row. With no `target`, it is the one row that they make a set of."""
        self._require_on_rack(marks)
        if target is not None:
            return self._put(list(self.rows), marks, target)
        trials = {index: self._put(list(self.rows), marks, index) for index in self._filled()}
        fits = [index for index, trial in trials.items() if trial.verdict.sets[index] is not None]
        if len(fits) == 1:
            return trials[fits[0]]
        problem = f"That fits sets {_numbers(fits)}" if fits else "That fits no set as it stands"
        raise RummikubError(f"{problem}. Say where, as in: add {write_row(marks)} to {fits[0] + 1 if fits else 1}")

    def move(self, marks: Marks, source: int | None, target: int | None) -> Attempt:
        """Move table tiles to a row, or with no `target` to a new one."""
        rows, taken = self._take(marks, source, target)
        return (
            Attempt.of(self.view, (*rows, self._settled(taken))) if target is None else self._put(rows, taken, target)
        )

    def take_back(self, marks: Marks, source: int | None) -> Attempt:
        """Return tiles that were laid in this turn to the rack."""
        rows, _ = self._take(marks, source, None)
        if stuck := _beyond(marks, self.verdict.played):
            raise RummikubError(f"{is_or_are(stuck)} not yours: only tiles that you laid in this turn can go back")
        return Attempt.of(self.view, tuple(rows))

    def order(self, marks: Marks) -> Attempt:
        """Lay the row that has just these tiles in this order, with these pins."""
        rows = [index for index in self._filled() if sorted(unpinned(self.rows[index])) == sorted(unpinned(marks))]
        if not rows:
            raise RummikubError(f"No set has just {listed(tiles_in(marks))}. Name all its tiles, in their new order")
        index = min(rows, key=lambda index: (self.verdict.sets[index] is not None, self.rows[index] == marks))
        return Attempt.of(self.view, (*self.rows[:index], marks, *self.rows[index + 1 :]))

    def order_matters(self, row: Marks) -> bool:
        """Say whether a row is read only as it lies."""
        return self.view.rules.ordered_runs or any(map(is_special, unpinned(row)))

    def _settled(self, row: Marks, added: Marks = ()) -> Marks:
        """Put tiles in a row. Where order matters, they go where they make a set, and the others make room."""
        if not self.order_matters(row + added):
            return row + added
        box, codes = box_of(self.view.rules), unpinned(row + added)
        for at in (len(row), *range(len(row))):
            if sets_of(trial := row[:at] + added + row[at:], box):
                return trial
        special = any(map(is_special, codes))
        others = special_sets(pack(codes), box, use_all=True) if special else groups_and_runs(codes, box)[1][::-1]
        return next((set_of(reading)._marks for reading in others), row + added)

    def _filled(self) -> list[int]:
        return [index for index, row in enumerate(self.rows) if row]

    def _require_row(self, index: int) -> None:
        if not 0 <= index < len(self.rows):
            known = f"The last is set {len(self.rows)}" if self.rows else "The table is empty"
            raise RummikubError(f"There is no set {index + 1}. {known}")

    def _require_on_rack(self, marks: Iterable[Mark]) -> None:
        if lacking := _beyond(marks, self.rack):
            others = [tile for tile in lacking if tile in self.rack]
            problem = (
                f"You have no further {listed(others, 'or')}" if others else f"{is_or_are(lacking)} not on your rack"
            )
            on_table = any(lacking[0] in tiles_in(row) for row in self.rows)
            raise RummikubError(problem + (f". For the one on the table: move {lacking[0]} to ..." if on_table else ""))

    def _put(self, rows: list[Marks], marks: Marks, target: int) -> Attempt:
        self._require_row(target)
        rows[target] = self._settled(rows[target], marks)
        return Attempt.of(self.view, tuple(rows))

    def _take(self, marks: Marks, source: int | None, target: int | None) -> tuple[list[Marks], Marks]:
        """Lift tiles off the table. Returns the rows that are left, and the tiles as they are to be put down."""
        rows, taken = list(self.rows), []
        for index, wanted in self._sources(marks, source, target):
            row, shown = self._as_shown(index)
            for mark in wanted:
                # A pin that the screen shows picks that joker out. Any other says what the joker is to become.
                picks = mark in shown
                at = (
                    shown.index(mark)
                    if picks
                    else max(at for at, each in enumerate(shown) if code_in(each) == code_in(mark))
                )
                del row[at], shown[at]
                taken.append(code_in(mark) if picks else mark)
            rows[index] = self._settled(tuple(row))
        return rows, tuple(taken)

    def _as_shown(self, index: int) -> tuple[list[Mark], list[Mark]]:
        """Give a row in the order on the screen, and the same with every joker's number that the screen shows."""
        each = self.verdict.sets[index]
        if each is None:
            return list(self.rows[index]), list(self.rows[index])
        pairs = zip(each.tiles, each.faces, strict=True)
        return list(each._marks), [mark_on(tile._code, face.number or 0) for tile, face in pairs]

    def _sources(self, marks: Marks, source: int | None, target: int | None) -> list[tuple[int, Marks]]:
        """Say which row gives which tiles: one row that has them all, or else the only row that has each."""
        if source is not None:
            self._require_row(source)
            if lacking := _beyond(marks, tiles_in(self.rows[source])):
                raise RummikubError(f"{is_or_are(lacking)} not in set {source + 1}")
            return [(source, marks)]
        if lacking := _beyond(marks, [tile for row in self.rows for tile in tiles_in(row)]):
            advice = ". For a tile of your rack, use add or lay" if lacking[0] in self.rack else ""
            raise RummikubError(f"{is_or_are(lacking)} not on the table{advice}")
        if holders := self._holders(marks, target):
            return [(_only(holders, marks), marks)]
        shares: dict[int, Marks] = {}
        for mark in marks:
            index = _only(self._holders((mark,), None), (mark,))
            shares[index] = (*shares.get(index, ()), mark)
        return list(shares.items())

    def _holders(self, marks: Marks, target: int | None) -> list[int]:
        """Find the rows that could give all of these tiles, and drop the less likely ones while others are left."""
        holders = [index for index in self._filled() if not _beyond(marks, tiles_in(self.rows[index]))]
        holders = [index for index in holders if index != target] or holders
        pins = {mark for mark in marks if pin_in(mark)}
        return [index for index in holders if pins.issubset(self._as_shown(index)[1])] or holders


def _beyond(marks: Iterable[Mark], tiles: Iterable[Tile]) -> list[Tile]:
    """Give the tiles of `marks` that `tiles` cannot supply."""
    return list((Counter(tiles_in(marks)) - Counter(tiles)).elements())


def _only(holders: list[int], marks: Marks) -> int:
    if len(holders) > 1:
        example = f"move {write_row(marks)} from {holders[0] + 1} to ..."
        raise RummikubError(f"{is_or_are(tiles_in(marks))} in sets {_numbers(holders)}. Say which: {example}")
    return holders[0]


def _numbers(indexes: list[int]) -> str:
    return listed([index + 1 for index in indexes])


def lay(attempt: Attempt, reader: Reader, text: str) -> Attempt:
    """Read ``TILES``, which may be several sets."""
    rows = reader.rows(text)
    if not rows:
        raise RummikubError("Say which tiles, as in: lay r4 r5 r6")
    return attempt.lay(rows)


def add(attempt: Attempt, reader: Reader, text: str) -> Attempt:
    """Read ``TILES [to N]``."""
    tiles, target = _cut(text, "to")
    marks = _tiles(reader, tiles, "add r7 to 2")
    if target == "new":
        return attempt.lay([marks])
    return attempt.add(marks, None if target is None else _index(target))


def move(attempt: Attempt, reader: Reader, text: str) -> Attempt:
    """Read ``TILES [from N] to N|new|rack``, whose last two parts may come in either order."""
    tiles, target = _cut(text, "to")
    if target is None:
        raise RummikubError("Say where, as in: move r7 to 2, move r7 to new, or move r7 to rack")
    tiles, source = _cut(tiles, "from")
    if source is None:
        target, source = _cut(target, "from")
    marks, index = _tiles(reader, tiles, "move r7 to 2"), None if source is None else _index(source)
    if target == "rack":
        return attempt.take_back(marks, index)
    return attempt.move(marks, index, None if target == "new" else _index(target))


def order(attempt: Attempt, reader: Reader, text: str) -> Attempt:
    """Read ``TILES``, which are all those of one row."""
    if not (marks := reader.row(text)):
        raise RummikubError("Name all the tiles of a set in their new order, as in: order j r5 r6")
    return attempt.order(marks)


def _tiles(reader: Reader, text: str, example: str) -> Marks:
    if re.match(r"\s*[0-9]+\s+[a-z]+[0-9]|\s*[0-9]*\s*$", text.lower()):  # nothing, or a set's number in front
        raise RummikubError(f"Name the tiles first and the set last, as in: {example}")
    return reader.row(text)


def _cut(text: str, word: str) -> tuple[str, str | None]:
    before, *after = re.split(rf"\b{word}\b", text, maxsplit=1, flags=re.IGNORECASE)
    place = re.sub(r"^(a )?new set( [0-9]+)?", "new", after[0].strip().lower()) if after else None
    return before.strip(), place


def _index(text: str) -> int:
    number = re.fullmatch(r"(?:set\s*)?([0-9]{1,4})", text)
    if number is None:
        raise RummikubError(f"{quote(text)} is not the number of a set")
    return int(number[1]) - 1
