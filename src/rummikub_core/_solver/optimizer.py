"""The best play within a span, under the built-in rules: best-first branch and bound, with the kernel as the bound."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from .._counts import ONE, codes_in, jokers_in, union
from .._rules import JokerRelease
from .._sets.sets import set_of
from .._table import EMPTY_TABLE, Table
from .._tiles import JOKER_CODE
from .branches import Branch, Splitter, whole_case
from .cases import Case, all_wild, joker_cases
from .dressing import Dressed, dress, likely_tables
from .grid import Grid
from .kernel import NEVER, Budget
from .melds import Melds, plainly_too_low
from .position import Position, Span
from .weights import Weights

WORST = -NEVER // 2
"""Less than any play is worth."""

_GUESSES = 4


class Found(NamedTuple):
    """A play that the built-in rules accept."""

    value: int
    table: Table


class _Bound(NamedTuple):
    """What the kernel says of a branch."""

    value: int
    """No table of the branch is worth more."""
    dressed: Dressed | None = None
    """Sets that are worth just that, but gave no legal table."""


class Optimizer:
    """Answers questions about one position under one set of weights, sharing the work between them."""

    def __init__(self, position: Position, weights: Weights, budget: Budget, grid: Grid | None = None) -> None:
        """A `grid` with the same weights may be handed on from another position."""
        self.position, self.weights, self.budget = position, weights, budget
        closed = position.table_is_closed
        self._untouched, self._open_table = (position.table._sets, EMPTY_TABLE) if closed else ((), position.table)
        self._grid = grid or Grid(position.box, weights.by_number, budget, self._open_table._sets)
        # An initial meld that may use the table is a condition on the played tiles alone, and is dealt with last.
        self._judge = position if closed or position.melded else position._replace(melded=True)
        self._floor = 0
        self._found: Found | None = None

    @property
    def best_so_far(self) -> Found | None:
        """What the last question had come to when the budget ran out."""
        return self._found if self._found and self.position.accept(self._found.table) else None

    def best(self, span: Span, floor: int = WORST) -> Found | None:
        """Find the most valuable play in a span, if it is worth more than `floor`.

        The span must not hold the empty play, or `floor` must be at least 0.
        """
        self._floor, self._found = floor, None
        position = self.position
        if not position.melded and plainly_too_low(span.most, position.rules.initial_meld):
            return None
        self._search(span)
        found = self._found
        if found and self._judge is not position and not position.accept(found.table):
            self._floor, self._found = floor, None
            for meld in Melds(span.most, position.box, self.budget).each(position.rules.initial_meld):
                self._search(Span(union(span.fewest, meld), span.most))
                if self._floor == found.value:
                    break
        return self._found

    def _search(self, span: Span) -> None:
        """Raise the floor to the best play in a span."""
        joker_counts = range(jokers_in(span.fewest), jokers_in(span.most) + 1)
        wanted = self.weights.of_code(JOKER_CODE) >= 0
        for rack_jokers in reversed(joker_counts) if wanted else joker_counts:
            bound = self._search_with(span, rack_jokers)
            if wanted and bound <= self._floor:  # the kernel does no better with fewer jokers
                return

    def _search_with(self, span: Span, rack_jokers: int) -> int:
        """Search the plays with exactly this many rack jokers. Return a bound on the kernel's best for them."""
        rules, table = self.position.rules, self._open_table
        loosest = NEVER
        if rules.joker_release is JokerRelease.FREE and table._joker_sets:
            wild = all_wild(table, span, rack_jokers)
            loosest = self._bound(wild, whole_case(self._judge, wild), self._floor).value
        unsettled = []
        for case in joker_cases(table, span, rack_jokers, rules, self.budget) if loosest > self._floor else ():
            branch = whole_case(self._judge, case)
            bound = self._bound(case, branch, self._floor)
            if bound.dressed is not None:
                unsettled.append((bound.value, case, branch, bound.dressed))
            if loosest <= self._floor:
                break
        if unsettled:
            self._settle(unsettled)
        return max([value for value, _, _, _ in unsettled], default=WORST)

    def _settle(self, cases: list[tuple[int, Case, Branch, Dressed]]) -> None:
        """Split branches until none could beat the floor. Of those with equal bounds, the newest goes first."""
        waiting: list[tuple[int, int, Case, Splitter, Iterator[Branch] | Branch]] = []
        ticks = count(0, -1)
        for value, case, branch, dressed in reversed(cases):
            if value > self._floor:
                splitter = Splitter(self._judge, case, self.budget)
                heapq.heappush(waiting, (-value, next(ticks), case, splitter, splitter.split(branch, dressed)))
        while waiting and -waiting[0][0] > self._floor:
            loss, _, case, splitter, source = waiting[0]
            child = source if isinstance(source, Branch) else next(source, None)
            if child is None or child is source:
                heapq.heappop(waiting)
            if child is not None:
                # At first it is enough to know whether a branch is as good as its parent, which is quick to tell.
                bound = self._bound(case, child, self._floor if child is source else -loss - 1)
                if bound.value > self._floor:
                    following = child if bound.dressed is None else splitter.split(child, bound.dressed)
                    heapq.heappush(waiting, (-bound.value, next(ticks), case, splitter, following))

    def _bound(self, case: Case, branch: Branch, floor: int) -> _Bound:
        """Ask the kernel whether a branch beats `floor`, with staying jokers as tiles and the others wild."""
        grid, box, owed = self._grid, self.position.box, branch.owed
        ceiling = self.weights.most_within(case.most - (owed.most - owed.fewest), case.most)
        ceiling += case.rack_jokers * self.weights.of_code(JOKER_CODE)
        if ceiling <= floor:
            return _Bound(ceiling)
        staying = codes_in(owed.staying)
        faces = sum([ONE[case.staying[joker][1]] for joker in staying])
        wild = owed.retrieved + owed.from_rack
        column = grid.column(owed.fewest + faces, owed.most + faces, wild and owed.banned)
        value = ceiling - grid.kernel.cost(column, wild, ceiling - floor)
        dressed = None
        if value > floor:
            dressed = dress(grid.readings(column, wild), case, staying)
            guesses = _GUESSES if len(dressed.homes) == len(staying) else 0
            for readings in islice(likely_tables(dressed.readings, wild + len(staying), box), guesses):
                if table := self._judge.accept((*self._untouched, *branch.sets, *map(set_of, readings))):
                    self._floor, self._found, dressed = value, Found(value, table), None
                    break
        self.budget.spend()
        return _Bound(value, dressed)
