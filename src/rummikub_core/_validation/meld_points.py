"""The most points that some of a stock of loose tiles can make as sets."""

from __future__ import annotations

from itertools import chain

from .._box import Box
from .._counts import ONE, count_of, includes, items_of, jokers_in, mask_of, pack
from .._errors import SearchLimitError
from .._sets.candidates import groups_of, whole_runs_to
from .._tiles import JOKER_CODE, code_of, color_index_of, number_of

MAX_STEPS = 2_000_000
"""How many sets one search may look at. Only a huge play against a huge ``initial_meld`` gets near it."""


def most_points(counts: int, box: Box, enough: int) -> int:
    """Give the greatest value of sets made from some of these tiles, stopping early once it is `enough`.

    If it is proved to be too little, but the steps run out before the greatest is, this gives the greatest found.
    """
    search = MeldSearch(counts, box)
    if not search.improve(box.highest, counts, floor=enough - 1, enough=enough):
        raise SearchLimitError(f"There are too many ways to lay these tiles to tell whether they make {enough} points")
    if search.found < enough:
        search.improve(box.highest, counts, floor=0, enough=enough)
    return search.found


class MeldSearch:
    """Branch and bound over the tiles from the highest number down: each goes into a set, or its points are lost.

    Every set belongs to one tile, its *anchor*: the last face of a run, or the first numbered tile of a group.
    """

    def __init__(self, counts: int, box: Box) -> None:
        self.found = 0
        """The most points that the last search saw."""
        self._present, self._jokers, self._box = mask_of(counts), jokers_in(counts), box
        self._sets: dict[int, list[list[tuple[int, int, int]]]] = {}
        self._at_most: dict[tuple[int, int], int] = {}
        self._floor = self._enough = self.steps_left = 0

    def improve(self, top: int, left: int, *, floor: int, enough: int) -> bool:
        """Look for more points than `floor`, up to `enough`. Return false if the steps ran out."""
        self.found, self._floor, self._enough, self.steps_left = 0, floor, enough, MAX_STEPS
        numbered = [(code, n) for code, n in items_of(left) if code != JOKER_CODE and number_of(code) <= top]
        usable = sum(ONE[code] * copies for code, copies in numbered) + ONE[JOKER_CODE] * jokers_in(left)
        self._explore(top * self._box.colors - 1, usable, sum(number_of(code) * copies for code, copies in numbered), 0)
        return self.steps_left > 0 or self.found >= enough

    def _explore(self, cell: int, left: int, worth: int, points: int) -> bool:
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

    def _anchored_at(self, number: int) -> list[list[tuple[int, int, int]]]:
        """List for each colour the counts, the value and the numbered tiles' value of its sets. Jokers come last."""
        if number not in self._sets:
            stock = number, self._present, self._jokers, self._box
            by_color: list[list[tuple[int, int, int]]] = [[] for _ in range(self._box.colors)]
            for numbered, joker_numbers in chain(whole_runs_to(*stock), groups_of(*stock)):
                numbers = sum(map(number_of, numbered))
                tiles = pack(numbered) + ONE[JOKER_CODE] * len(joker_numbers)
                by_color[color_index_of(numbered[0])].append((tiles, numbers + sum(joker_numbers), numbers))
            self._sets[number] = [sorted(sets, key=lambda each: (jokers_in(each[0]), -each[1])) for sets in by_color]
        return self._sets[number]
