"""The most points that some of a stock of loose tiles can make as sets."""

from __future__ import annotations

from .._box import Box
from .._counts import ONE, common, includes, jokers_in, mask_of, pack
from .._sets.candidates import longest_whole_run, whole_sets
from .._tiles import JOKER_CODE, MAX_JOKERS, code_of


def most_points(counts: int, box: Box, enough: int) -> int:
    """Give the greatest value of sets made from some of these tiles, stopping early once it is `enough`."""
    return MeldSearch(counts, box).most_points(box.highest, counts, enough)


class MeldSearch:
    """Chooses sets in descending order of their lowest face, which finds a valuable meld soonest."""

    def __init__(self, counts: int, box: Box) -> None:
        self._counts = counts
        self._box = box
        self._sets: dict[int, list[tuple[int, int]]] = {}
        self._usable: dict[int, int] = {}
        self._known: dict[tuple[int, int], int] = {}

    def sets_from(self, first: int) -> list[tuple[int, int]]:
        """List the counts and the value of each set whose lowest face is `first`, the most valuable first."""
        if first not in self._sets:
            values: dict[int, int] = {}
            for reading in whole_sets(first, mask_of(self._counts), jokers_in(self._counts), self._box):
                tiles = pack(reading.numbered) + ONE[JOKER_CODE] * len(reading.joker_numbers)
                values[tiles] = max(values.get(tiles, 0), sum(reading.numbers))
            self._sets[first] = sorted(values.items(), key=lambda item: -item[1])
        return self._sets[first]

    def most_points(self, first: int, left: int, enough: int) -> int:
        """Search among the sets that start at `first` or lower. The answer is exact if it is below `enough`."""
        if first == 0 or enough <= 0:
            return 0
        key = first, common(left, self._still_usable(first))
        if key in self._known:
            return self._known[key]
        best = 0
        for tiles, value in self.sets_from(first):
            if includes(left, tiles):
                best = max(best, value + self.most_points(first, left - tiles, enough - value))
                if best >= enough:
                    return best
        best = max(best, self.most_points(first - 1, left, enough))
        if best < enough:
            self._known[key] = best
        return best

    def _still_usable(self, first: int) -> int:
        """Give the tiles that a set from `first` down can hold. The others make no difference to what follows."""
        if first not in self._usable:
            top = min(self._box.highest, first + longest_whole_run(jokers_in(self._counts)) - 1)
            codes = [code_of(color, number) for color in range(self._box.colors) for number in range(1, top + 1)]
            self._usable[first] = pack([JOKER_CODE, *codes]) * MAX_JOKERS
        return self._usable[first]
