"""The most points that some of a stock of loose tiles can make as sets."""

from __future__ import annotations

from itertools import chain

from .._base.errors import SearchLimitError
from .._rules.box import Box
from .._table.candidates import groups_of, whole_runs_to
from .._table.sets import set_of
from .._table.twist.candidates import special_sets
from .._tiles.codes import JOKER_CODE, code_of, color_index_of, is_joker, number_of
from .._tiles.counts import (
    ONE,
    Counts,
    count_of,
    includes,
    items_of,
    jokers_in,
    mask_of,
    only_jokers,
    pack,
    special_jokers_in,
    without_jokers,
)

MAX_STEPS = 2_000_000
"""How many sets one search may look at. Only a huge play against a huge ``initial_meld`` gets near it."""
_STEPS_FOR_A_SPECIAL_SET = 20


def most_points(counts: Counts, box: Box, enough: int) -> int:
    """Give the greatest value of sets made from some of these tiles, stopping early once it is `enough`.

    If it is proved to be too little, but the steps run out before the greatest is, this gives the greatest found.
    """
    if special_jokers_in(counts):
        return _most_points_with_special_jokers(counts, box, enough)
    search = MeldSearch(counts, box)
    if not search.improve(box.highest, counts, floor=enough - 1, enough=enough):
        raise _too_many_ways(enough)
    if search.found < enough:
        search.improve(box.highest, counts, floor=0, enough=enough)
    return search.found


def _most_points_with_special_jokers(counts: Counts, box: Box, enough: int) -> int:
    """Try each choice of sets with a special joker, and lay what is left as usual."""
    best, steps = 0, 0
    reached = {counts: 0}  # for the tiles left, the most points made of the others

    def explore(left: Counts, points: int) -> None:
        nonlocal best, steps
        ordinary = without_jokers(left) + ONE[JOKER_CODE] * count_of(left, JOKER_CODE)
        best = max(best, points + most_points(ordinary, box, max(0, enough - points)))
        for added in map(set_of, special_sets(left, box)) if special_jokers_in(left) else ():
            if best >= enough:
                return
            if (steps := steps + _STEPS_FOR_A_SPECIAL_SET) > MAX_STEPS:
                raise _too_many_ways(enough)
            if reached.get(rest := left - added._counts, 0) < points + added.value:
                reached[rest] = points + added.value
                explore(rest, points + added.value)

    explore(counts, 0)
    return best


def _too_many_ways(enough: int) -> SearchLimitError:
    return SearchLimitError(f"There are too many ways to lay these tiles to tell whether they make {enough} points")


class MeldSearch:
    """Branch and bound over the tiles from the highest number down: each goes into a set, or its points are lost.

    Every set belongs to one tile, its *anchor*: the highest face of a run, or the first numbered tile of a group.
    """

    def __init__(self, counts: Counts, box: Box) -> None:
        self.found = 0
        """The most points that the last search saw."""
        self._present, self._jokers, self._box = mask_of(counts), jokers_in(counts), box
        self._sets: dict[int, list[list[tuple[Counts, int, int]]]] = {}
        self._at_most: dict[tuple[int, Counts], int] = {}
        self._floor = self._enough = self.steps_left = 0

    def improve(self, top: int, left: Counts, *, floor: int, enough: int) -> bool:
        """Look for more points than `floor`, up to `enough`. Return false if the steps ran out."""
        self.found, self._floor, self._enough, self.steps_left = 0, floor, enough, MAX_STEPS
        numbered = [(code, n) for code, n in items_of(left) if not is_joker(code) and number_of(code) <= top]
        usable = sum([ONE[code] * copies for code, copies in numbered], only_jokers(left))
        self._explore(top * self._box.colors - 1, usable, sum(number_of(code) * copies for code, copies in numbered), 0)
        return self.steps_left > 0 or self.found >= enough

    def _explore(self, cell: int, left: Counts, worth: int, points: int) -> bool:
        """Go on from a cell, which counts anchors. `worth` adds up the numbers of `left`. Return true to stop."""
        if points > self.found:
            self.found, self._floor = points, max(self._floor, points)
        if self.found >= self._enough or self.steps_left <= 0:
            return True
        if cell < 0 or not worth:
            return False
        number, turn = divmod(cell, self._box.colors)
        number, color = number + 1, self._box.colors - 1 - turn
        if points + self._at_most.get((cell, left), worth + jokers_in(left) * number) <= self._floor:
            return False

        sets = self._anchored_at(number)[color]
        self.steps_left -= len(sets) + self._box.colors
        for tiles, value, numbers in sets:
            if includes(left, tiles) and self._explore(cell, left - tiles, worth - numbers, points + value):
                return True
        anchor = code_of(color, number)
        lost = count_of(left, anchor)
        if self._explore(cell - 1, left - ONE[anchor] * lost, worth - number * lost, points):
            return True
        self._at_most[cell, left] = self._floor - points
        return False

    def _anchored_at(self, number: int) -> list[list[tuple[Counts, int, int]]]:
        """List for each colour the counts, the value and the numbered tiles' value of its sets. Jokers come last."""
        if number not in self._sets:
            stock = number, self._present, self._jokers, self._box
            by_color: list[list[tuple[Counts, int, int]]] = [[] for _ in range(self._box.colors)]
            for reading in chain(whole_runs_to(*stock), groups_of(*stock)):
                numbered = reading.numbered
                entry = pack(reading.codes), sum(reading.numbers), sum(map(number_of, numbered))
                by_color[color_index_of(numbered[0])].append(entry)
            self._sets[number] = [sorted(sets, key=lambda each: (jokers_in(each[0]), -each[1])) for sets in by_color]
        return self._sets[number]
