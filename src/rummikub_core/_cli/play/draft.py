"""A turn in the making: tiles pushed around the table. Whether that is legal is for the engine to say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

import attrs

from ..._errors import RummikubError
from ..._game.views import View
from ..._notation import Marks, texts_of, unpinned, write_row
from ..._rack import Rack
from ..._table import Table
from ..._tiles import JOKER_CODE, TILES, Tile
from ..._validation.verdict import Verdict
from ..._violations import is_or_are, listed

Rows: TypeAlias = tuple[Marks, ...]


def tiles_in(marks: Iterable[int]) -> list[Tile]:
    """Give the tiles of a row, without their pins."""
    return [TILES[code] for code in unpinned(marks)]


@attrs.frozen
class Draft:
    """The rows as the player has them now. Each change gives a new draft, or raises to say why it cannot be made.

    An emptied row keeps its place, so that no set changes its number during a turn.
    """

    view: View
    rows: Rows
    verdict: Verdict

    @staticmethod
    def of(view: View, rows: Rows) -> Draft:
        """Have rows judged."""
        return Draft(view, rows, view.check([texts_of(row) for row in rows]))

    @staticmethod
    def showing(view: View, table: Table) -> Draft:
        """Start from a whole table."""
        return Draft.of(view, tuple(each._marks for each in table))

    @property
    def rack(self) -> Rack:
        """The tiles that the player still holds."""
        return self.view.rack - self.verdict.played

    @property
    def touched(self) -> bool:
        """Whether the table differs from the one at the start of the turn."""
        return Counter(self.verdict.sets[index] for index in self._filled()) != Counter(self.view.table)

    def lay(self, rows: list[Marks]) -> Draft:
        """Make new rows of rack tiles."""
        self._require_on_rack([mark for row in rows for mark in row])
        return Draft.of(self.view, (*self.rows, *rows))

    def add(self, marks: Marks, target: int | None) -> Draft:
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

    def move(self, marks: Marks, source: int | None, target: int | None) -> Draft:
        """Move table tiles to a row, or with no `target` to a new one."""
        rows, taken = self._take(marks, source, target)
        return Draft.of(self.view, (*rows, taken)) if target is None else self._put(rows, taken, target)

    def take_back(self, marks: Marks, source: int | None) -> Draft:
        """Return tiles that were laid in this turn to the rack."""
        rows, _ = self._take(marks, source, None)
        if stuck := _beyond(marks, self.verdict.played):
            raise RummikubError(f"{is_or_are(stuck)} not yours: only tiles that you laid in this turn can go back")
        return Draft.of(self.view, tuple(rows))

    def _filled(self) -> list[int]:
        return [index for index, row in enumerate(self.rows) if row]

    def _require_row(self, index: int) -> None:
        if not 0 <= index < len(self.rows):
            known = f"The last is set {len(self.rows)}" if self.rows else "The table is empty"
            raise RummikubError(f"There is no set {index + 1}. {known}")

    def _require_on_rack(self, marks: Iterable[int]) -> None:
        if lacking := _beyond(marks, self.rack):
            others = [tile for tile in lacking if tile in self.rack]
            problem = (
                f"You have no further {listed(others, 'or')}" if others else f"{is_or_are(lacking)} not on your rack"
            )
            on_table = any(lacking[0] in tiles_in(row) for row in self.rows)
            raise RummikubError(problem + (f". For the one on the table: move {lacking[0]} to ..." if on_table else ""))

    def _put(self, rows: list[Marks], marks: Marks, target: int) -> Draft:
        self._require_row(target)
        rows[target] += marks
        return Draft.of(self.view, tuple(rows))

    def _take(self, marks: Marks, source: int | None, target: int | None) -> tuple[list[Marks], Marks]:
        """Lift tiles off the table. Returns the rows that are left, and the tiles as they are to be put down."""
        rows, taken = list(self.rows), []
        for index, wanted in self._sources(marks, source, target):
            row, shown = self._as_shown(index)
            for mark in wanted:
                # A pin that the screen shows picks that joker out. Any other says what the joker is to become.
                picks = mark in shown
                at = shown.index(mark) if picks else max(at for at, each in enumerate(shown) if each <= JOKER_CODE)
                del row[at], shown[at]
                taken.append(max(mark, JOKER_CODE) if picks else mark)
            rows[index] = tuple(row)
        return rows, tuple(taken)

    def _as_shown(self, index: int) -> tuple[list[int], list[int]]:
        """Give a row in the order on the screen, and the same with every joker's number that the screen shows."""
        each = self.verdict.sets[index]
        if each is None:
            return list(self.rows[index]), list(self.rows[index])
        pairs = zip(each.tiles, each.faces, strict=True)
        return list(each._marks), [-(face.number or 0) if tile.is_joker else tile._code for tile, face in pairs]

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
        pins = {mark for mark in marks if mark < JOKER_CODE}
        return [index for index in holders if pins.issubset(self._as_shown(index)[1])] or holders


def _beyond(marks: Iterable[int], tiles: Iterable[Tile]) -> list[Tile]:
    """Give the tiles of `marks` that `tiles` cannot supply."""
    return list((Counter(tiles_in(marks)) - Counter(tiles)).elements())


def _only(holders: list[int], marks: Marks) -> int:
    if len(holders) > 1:
        example = f"move {write_row(marks)} from {holders[0] + 1} to ..."
        raise RummikubError(f"{is_or_are(tiles_in(marks))} in sets {_numbers(holders)}. Say which: {example}")
    return holders[0]


def _numbers(indexes: list[int]) -> str:
    return listed([index + 1 for index in indexes])
