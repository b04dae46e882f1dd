"""A likely table from the rows of a walk: short runs are made up, and spare jokers find places.

Nothing here has to succeed. Where it fails, it names a tile for the search to branch on.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from ..._rules.box import Box
from ..._table.readings import MIN_SET_SIZE, SetKind
from ..._table.sets import Set, sets_of
from ..._tiles.codes import MIRROR_CODE, Code, Marks, code_in, is_joker, mark_on
from ..._tiles.counts import NOTHING, Counts, codes_in, items_of, only_jokers
from .newness import OldSets


class TwistGuess:
    """Sets for the rows of a walk, to go with the sets that are fixed."""

    def __init__(self, fixed: tuple[Set, ...], rack_jokers: Counts, olds: OldSets, box: Box) -> None:
        self._fixed, self._rack_jokers, self._olds, self._box = fixed, rack_jokers, olds, box
        self.sets: list[Set] = []
        self.misfit: Code | None = None
        """A tile that found no set."""

    def lay(self, rows: list[Marks], jokers: Counts) -> None:
        """Make sets of the rows, with all of these jokers."""
        spare = [code for code, copies in items_of(only_jokers(jokers)) for _ in range(copies)]
        for row in rows:
            for mark in row:
                if is_joker(code_in(mark)):
                    spare.remove(code_in(mark))
        for row in rows:
            sets = self._made_up(row, spare) if len(row) < MIN_SET_SIZE else self._in_pieces(row)
            if not sets:
                self.misfit = _tile_by_a_joker(row)
                return
            self.sets += sets
        for joker in reversed(spare):
            if not self._find_a_place(joker):
                self.misfit = joker
                return

    def suspect(self) -> Code:
        """Name a tile that may be why the table is refused."""
        if self.misfit is not None:
            return self.misfit
        olds = self._olds
        worst = max(self.sets, key=lambda each: (not olds.allow([each], NOTHING), bool(olds.added_to(each))))
        # The tile beyond the old set is the one that needed the joker.
        beyond = [code for old in olds.added_to(worst) for code in codes_in(worst._numbered & ~old)]
        return beyond[0] if beyond else _tile_by_a_joker(worst._reading.codes)

    def _made_up(self, row: Marks, spare: list[Code]) -> list[Set]:
        """Bring a short run up to length with spare jokers."""
        for pads in dict.fromkeys(permutations(spare[::-1], MIN_SET_SIZE - len(row))):
            for before in range(len(pads) + 1):
                for made in sets_of((*pads[:before], *row, *pads[before:]), self._box):
                    for joker in pads:
                        spare.remove(joker)
                    return [made]
        return []

    def _in_pieces(self, row: Marks) -> list[Set]:
        """Give a row as one set, or as several if that is what the rules on jokers want."""
        whole = list(sets_of(row, self._box)[:1])
        if whole and (len(row) < 2 * MIN_SET_SIZE or self._olds.allow(whole, NOTHING)):
            return whole
        for cut in range(MIN_SET_SIZE, len(row) - MIN_SET_SIZE + 1):
            low = list(sets_of(row[:cut], self._box)[:1])
            if low and self._olds.allow(low, NOTHING):
                high = self._in_pieces(row[cut:])
                if high and self._olds.allow(high, NOTHING):
                    return low + high
        return whole

    def _find_a_place(self, joker: Code) -> bool:
        """Add a joker to one of the sets. A plainly new one is best."""
        doubtful = []
        for index, whole in enumerate(self.sets):
            for pieces in self._with_joker(whole, joker):
                sets = [*self.sets[:index], *pieces, *self.sets[index + 1 :]]
                if not any(self._olds.added_to(each) for each in pieces):
                    self.sets = sets
                    return True
                doubtful.append(sets)
        for sets in doubtful:
            if self._olds.allow([*self._fixed, *sets], self._rack_jokers):
                self.sets = sets
                return True
        return False

    def _with_joker(self, whole: Set, joker: Code) -> Iterator[list[Set]]:
        """Yield the sets that come of adding a joker to either end of a set, or of either piece of a run."""
        kind, codes, numbers = whole._reading[:3]
        if MIRROR_CODE in codes:
            return
        row = tuple(map(mark_on, codes, numbers))
        cuts = range(2, len(row) - 1) if kind is SetKind.RUN and len(row) > MIN_SET_SIZE + 1 else ()
        for part, rest in [(row, ()), *[pair for cut in cuts for pair in permutations((row[:cut], row[cut:]))]]:
            others = sets_of(rest, self._box)[:1]
            for longer in ((*part, joker), (joker, *part)) if others or not rest else ():
                for made in sets_of(longer, self._box):
                    yield [made, *others]


def _tile_by_a_joker(row: Marks) -> Code:
    """Give the numbered tile of a row that has most jokers and ends beside it."""
    codes = [code_in(mark) for mark in row]

    def company(at: int) -> int:
        return len([code for code in codes[max(0, at - 1) : at + 2] if not is_joker(code)])

    return codes[min([at for at, code in enumerate(codes) if not is_joker(code)], key=company)]
