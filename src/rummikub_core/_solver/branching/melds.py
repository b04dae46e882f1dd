"""The ways to make the points of an initial meld."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Final

from ..._rules.box import Box
from ..._table.candidates import groups_of, whole_runs_to
from ..._table.readings import Reading
from ..._table.sets import set_of
from ..._tiles.codes import CODES, MAX_HIGHEST, is_joker, number_of
from ..._tiles.counts import NOTHING, Counts, common, jokers_in, mask_of, pack
from ..budget import Budget
from ..walk.grid import Grid
from ..weights import Weights

_NUMBERS: Final = {code: number_of(code) for code in CODES if not is_joker(code)}
_FACE_VALUES: Final = Weights(0, _NUMBERS)
_UP_TO: Final = [pack([code for code in _NUMBERS if _NUMBERS[code] <= top]) * 15 for top in range(MAX_HIGHEST + 1)]
"""For each number, plenty of every tile that is no higher."""


class Melds:
    """Builds melds in descending order of each set's highest face, which is called `top`."""

    def __init__(self, box: Box, budget: Budget) -> None:
        self._box, self._budget = box, budget
        self._grid = Grid(box, _FACE_VALUES, budget)

    def may_make(self, top: int, tiles: Counts, points: int) -> bool:
        """Say whether sets of these tiles may be worth `points`. With no joker among them, it is certain."""
        numbered, jokers = common(tiles, _UP_TO[top]), jokers_in(tiles)
        to_spare = _FACE_VALUES.of_counts(numbered) + jokers * top - points
        may = to_spare >= 0 and self._grid.cost(NOTHING, numbered, jokers, to_spare + 1) <= to_spare
        self._budget.spend()
        return may

    def next_sets(self, top: int, left: Counts, points: int) -> Iterator[tuple[int, Reading]]:
        """Yield the highest face and the reading of each set that may come next, if `points` may still be made."""
        present, jokers = mask_of(left), jokers_in(left)
        while self.may_make(top, left, points):
            stock = top, present, jokers, self._box
            for reading in chain(whole_runs_to(*stock), groups_of(*stock)):
                self._budget.spend()
                yield top, reading
            top -= 1

    def each(self, tiles: Counts, points: int) -> Iterator[Counts]:
        """Yield the counts of each meld that is worth `points`, and would not be without its last set."""
        waiting = [(self._box.highest, tiles, points)]
        seen = set()
        while waiting:
            top, left, short = waiting.pop()
            if not short:
                yield tiles - left
                continue
            for lower, reading in self.next_sets(top, left, short):
                chosen = set_of(reading)
                rest = max(0, short - chosen.value)
                if (entry := (lower if rest else 0, left - chosen._counts, rest)) not in seen:
                    seen.add(entry)
                    waiting.append(entry)
