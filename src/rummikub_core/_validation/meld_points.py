"""The initial melds that some of a stock of loose tiles make. The validator and the solver share this search."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import tee

from .._base.errors import SearchLimitError
from .._rules.box import Box
from .._table.candidates import Candidates
from .._table.sets import Set, set_of
from .._tiles.codes import DOUBLE_CODE, MIRROR_CODE, number_of
from .._tiles.counts import NOTHING, ONE, Counts, count_of, includes, items_of, jokers_in, without_jokers

MAX_STEPS = 16_000_000
"""How much work one verdict may take. Only a huge play against a huge ``initial_meld`` gets near it."""
_STEPS_FOR_A_TRY = 4


def most_points(counts: Counts, box: Box, enough: int) -> int:
    """Give the greatest value of sets made from some of these tiles, stopping early once it is `enough`.

    If it is proved to be too little, but the steps run out before the greatest is, this gives the greatest found.
    """
    steps_left = MAX_STEPS

    def spend(steps: int) -> None:
        nonlocal steps_left
        steps_left -= steps
        if steps_left < 0:
            raise SearchLimitError(
                f"There are too many ways to lay these tiles to tell whether they make {enough} points"
            )

    search = MeldSearch(counts, box, spend)
    for meld in search.melds(enough):
        return sum([each.value for each in meld])
    best = 0
    with suppress(SearchLimitError):
        for meld in search.melds(1):
            best = sum([each.value for each in meld])
            search.needed = best + 1
    return best


class MeldSearch:
    """Branch and bound over the tiles from the highest number down: each goes into a set, or its points are lost."""

    def __init__(self, stock: Counts, box: Box, spend: Callable[[int], None]) -> None:
        """`spend` is told of the steps taken, and may raise to end the search."""
        self.needed = 0
        """The points that a meld must be worth. A caller may raise it between two melds."""
        self._stock, self._box, self._spend = stock, box, spend
        self._tiles = sorted([code for code, _ in items_of(without_jokers(stock))], key=number_of, reverse=True)
        self._sets: list[Iterator[Set]] = []
        self._unpassed = stock
        self._at_most: dict[tuple[int, Counts], int] = {}
        self._seen: set[tuple[int, Counts, int]] = set()
        self._promising = 0
        """Goes up whenever a state is found that may lead to a meld."""

    def melds(self, points: int) -> Iterator[tuple[Set, ...]]:
        """Yield sets that are worth these points together. Every meld holds the tiles of one of them."""
        self.needed, self._seen = points, set()
        worth = sum([number_of(code) * count_of(self._stock, code) for code in self._tiles])
        return self._explore(0, self._stock, worth, (), NOTHING, 0)

    def _explore(
        self, index: int, left: Counts, worth: int, sets: tuple[Set, ...], used: Counts, points: int
    ) -> Iterator[tuple[Set, ...]]:
        """Go on from the tile with this index. `worth` adds up the numbers of the tiles `left`."""
        if points >= self.needed:
            self._promising += 1
            yield sets
        states, promising = [], self._promising
        while index < len(self._tiles) and points < self.needed:
            tile, state = self._tiles[index], (index, left)
            if points + self._at_most.get(state, worth + self._worth_of_jokers(left, number_of(tile))) < self.needed:
                break
            # Two ways that leave the same tiles may have used different ones, and both are wanted.
            if (index, used, points) in self._seen:
                self._promising += 1
                break
            self._seen.add((index, used, points))
            states.append(state)
            for each in self._topped_by(index) if count_of(left, tile) else ():
                self._spend(_STEPS_FOR_A_TRY)
                if includes(left, each._counts):
                    numbers = sum([number_of(code) for code in each._reading.numbered])
                    rest, more = left - each._counts, used + each._counts
                    yield from self._explore(index, rest, worth - numbers, (*sets, each), more, points + each.value)
            lost = count_of(left, tile)
            index, left, worth = index + 1, left - ONE[tile] * lost, worth - number_of(tile) * lost
        if promising == self._promising:
            self._at_most.update(dict.fromkeys(states, self.needed - 1 - points))

    def _worth_of_jokers(self, left: Counts, top: int) -> int:
        """Give the most that the jokers can count, in sets with no numbered tile above `top`."""
        faces = jokers_in(left) and jokers_in(left) + count_of(left, DOUBLE_CODE) - count_of(left, MIRROR_CODE)
        if self._box.extra_sets or self._box.one_after_highest:
            return faces * self._box.highest
        return faces * min(self._box.highest, top + faces)

    def _topped_by(self, index: int) -> Iterator[Set]:
        """Yield the sets whose first tile in the search's order is this one. Each is made once, when it is needed."""
        while len(self._sets) <= index:
            tile = self._tiles[len(self._sets)]
            self._sets.append(_sets_with(ONE[tile], self._unpassed, self._box, self._spend))
            self._unpassed -= ONE[tile] * count_of(self._stock, tile)
        self._sets[index], sets = tee(self._sets[index])
        return sets


def _sets_with(tile: Counts, stock: Counts, box: Box, spend: Callable[[int], None]) -> Iterator[Set]:
    yield from map(set_of, Candidates(stock, box, (), spend).each(tiles=tile))
