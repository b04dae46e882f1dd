"""The ways to make the points of an initial meld."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from .._box import Box
from .._counts import ONE, items_of, jokers_in, mask_of
from .._sets.candidates import groups_of, whole_runs_to
from .._sets.readings import Reading
from .._sets.sets import set_of
from .._tiles import number_of
from .._validation.meld_points import MAX_STEPS, MeldSearch
from .glance import stranded
from .kernel import Budget, OutOfNodesError

_MELD_STEPS_IN_A_NODE = 16


def _usable(tiles: int) -> list[tuple[int, int]]:
    """List the code and the copies of each tile that could be in some set."""
    items = items_of(tiles)
    useless = 0 if jokers_in(tiles) else stranded(sum([1 << code for code, _ in items]))
    return [(code, copies) for code, copies in items if not useless >> code & 1]


def plainly_too_low(tiles: int, needed: int) -> bool:
    """Rule out most racks at a glance: the tiles that could be in any set at all do not add up."""
    return not jokers_in(tiles) and sum([number_of(code) * copies for code, copies in _usable(tiles)]) < needed


class Melds:
    """Builds melds from some of a rack's tiles, in descending order of each set's highest face."""

    def __init__(self, tiles: int, box: Box, budget: Budget) -> None:
        self._tiles, self._box, self._budget = tiles, box, budget
        self._search = MeldSearch(tiles, box)

    def next_sets(self, top: int, left: int, points: int) -> Iterator[tuple[int, Reading]]:
        """Yield the highest face and the reading of each set that may come next, if `points` can still be made."""
        present = mask_of(left)
        while self._can_make(top, left, points):
            stock = top, present, jokers_in(left), self._box
            for reading in chain(whole_runs_to(*stock), groups_of(*stock)):
                self._budget.spend()
                yield top, reading
            top -= 1

    def each(self, points: int) -> Iterator[int]:
        """Yield the counts of each meld that is worth `points`, and would not be without its last set."""
        waiting = [(self._box.highest, self._tiles, points)]
        seen = set()
        while waiting:
            top, left, short = waiting.pop()
            if not short:
                yield self._tiles - left
                continue
            for lower, reading in self.next_sets(top, left, short):
                chosen = set_of(reading)
                rest = max(0, short - chosen.value)
                if (entry := (lower if rest else 0, left - chosen._counts, rest)) not in seen:
                    seen.add(entry)
                    waiting.append(entry)

    def _can_make(self, top: int, left: int, points: int) -> bool:
        usable = sum([ONE[code] * copies for code, copies in _usable(left)])
        finished = self._search.improve(top, usable, floor=points - 1, enough=points)
        self._budget.spend(1 + (MAX_STEPS - self._search.steps_left) // _MELD_STEPS_IN_A_NODE)
        if not finished:
            raise OutOfNodesError
        return self._search.found >= points
