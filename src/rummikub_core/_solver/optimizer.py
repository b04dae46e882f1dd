"""The best play within a span, under the built-in rules."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .._counts import includes, jokers_in, pack, union
from .._rules import JokerRelease
from .._sets.readings import Reading
from .._sets.sets import set_of
from .._table import EMPTY_TABLE, Table
from .._tiles import JOKER_CODE
from .._validation.meld_points import MeldSearch, most_points
from .cases import Case, all_wild, joker_cases, numbered
from .dressing import likely_tables
from .exact import ExactSearch
from .grid import readings_along, supply_of
from .kernel import NEVER, Budget, Kernel
from .position import Position, Span
from .weights import Weights

_GUESSES = 4


class Found(NamedTuple):
    """A play that the built-in rules accept."""

    value: int
    table: Table


class _Relaxed(NamedTuple):
    """A case whose kernel answer gave no legal table."""

    bound: int
    """What that answer was worth: the case can do no better."""
    ceiling: int
    """What the case would be worth at no cost."""
    case: Case
    rack_jokers: int


class Optimizer:
    """Answers questions about one position under one set of weights, sharing the work between them."""

    def __init__(self, position: Position, weights: Weights, budget: Budget, kernel: Kernel | None = None) -> None:
        """A `kernel` with the same weights may be handed on from another position."""
        self.position, self.weights, self.budget = position, weights, budget
        self._kernel = kernel or Kernel(position.box.colors, weights.by_number, budget)
        self._open_table = EMPTY_TABLE if position.table_is_closed else position.table
        # An initial meld that may use the table is a condition on the played tiles alone, and is dealt with last.
        self._judge = position if position.table_is_closed else position._replace(melded=True)
        self._floor = 0
        self._found: Found | None = None

    @property
    def best_so_far(self) -> Found | None:
        """What the last question had come to when the budget ran out."""
        return self._found if self._found and self.position.accept(self._found.table) else None

    def best(self, span: Span, floor: int = -NEVER // 2) -> Found | None:
        """Find the most valuable play in a span, if it is worth more than `floor`.

        The span must not hold the empty play, or `floor` must be at least 0.
        """
        self._floor, self._found = floor, None
        position = self.position
        needed = 0 if position.melded else position.rules.initial_meld
        if needed and most_points(span.most, position.box, needed) < needed:
            return None
        self._search(span)
        found = self._found
        if found and needed and not position.table_is_closed and not position.accept(found.table):
            self._floor, self._found = floor, None
            for meld in self._melds(span.most, needed):
                self._search(Span(union(span.fewest, meld), span.most))
                if self._floor == found.value:
                    break
        return self._found

    def _melds(self, tiles: int, needed: int) -> Iterator[int]:
        """Yield the counts of sets that are worth `needed` together, stopping at the first set that gets there."""
        search = MeldSearch(tiles, self.position.box)
        waiting, seen, melds = [(self.position.box.highest, tiles, needed)], set(), set()
        while waiting:
            first, left, short = entry = waiting.pop()
            self.budget.spend()
            if short <= 0:
                if left not in melds:
                    melds.add(left)
                    yield tiles - left
            elif entry not in seen and search.most_points(first, left, short) >= short:
                seen.add(entry)
                waiting.append((first - 1, left, short))
                waiting += [
                    (first, left - each, short - value)
                    for each, value in search.sets_from(first)
                    if includes(left, each)
                ]

    def _search(self, span: Span) -> None:
        """Raise the floor to the best play in a span."""
        joker_counts = range(jokers_in(span.fewest), jokers_in(span.most) + 1)
        wanted = self.weights.of_code(JOKER_CODE) >= 0
        for rack_jokers in reversed(joker_counts) if wanted else joker_counts:
            unsettled = self._search_with(span, rack_jokers)
            if wanted and not unsettled:  # the kernel does no better with fewer jokers
                return

    def _search_with(self, span: Span, rack_jokers: int) -> bool:
        """Search the plays with exactly this many rack jokers. Say whether the kernel alone could not settle it."""
        rules, most = self.position.rules, numbered(span.most)
        bound = NEVER
        if rules.joker_release is JokerRelease.FREE and self._open_table._joker_sets:
            loosest = self._relax(all_wild(self._open_table, span), most, rack_jokers)
            if loosest is None:
                return False
            bound = loosest.bound
        unsettled = []
        for case in joker_cases(self._open_table, span, rules, self.budget):
            if relaxed := self._relax(case, most, rack_jokers):
                unsettled.append(relaxed)
            if self._floor >= bound:
                return False
        for relaxed in sorted(unsettled, key=lambda each: -each.bound):
            if relaxed.bound > self._floor:
                self._settle(relaxed, most)
        return any(relaxed.bound > self._floor for relaxed in unsettled)

    def _relax(self, case: Case, most: int, rack_jokers: int) -> _Relaxed | None:
        """Ask the kernel, with staying jokers as tiles and the others wild. Return the case if that does not do."""
        kernel, box = self._kernel, self.position.box
        ceiling = self.weights.most_within(case.fewest, most) + rack_jokers * self.weights.of_code(JOKER_CODE)
        limit = ceiling - self._floor
        if limit <= 0:
            return None
        fixed = self._open_table._counts + pack([face for _, face in case.staying])
        column = kernel.column(1, supply_of(fixed + case.fewest, fixed + most, box))
        wild = case.retrieved + rack_jokers
        cost = kernel.cost(column, wild, limit)
        settled = cost >= limit or any(
            self._offer(readings)
            for readings in islice(
                likely_tables(readings_along(kernel.path(column, wild), box), case, wild, box), _GUESSES
            )
        )
        self.budget.spend()
        return None if settled else _Relaxed(ceiling - cost, ceiling, case, rack_jokers)

    def _settle(self, relaxed: _Relaxed, most: int) -> None:
        """Search a case exactly. Old sets are watched only once a table turns out to rely on them in vain."""
        watched: set[int] = set()
        while True:
            search = ExactSearch(
                self._judge,
                self._kernel,
                self.weights.penalties,
                relaxed.case,
                most,
                relaxed.rack_jokers,
                sorted(watched),
            )
            answer = search.run(relaxed.ceiling - self._floor)
            if answer is None or self._offer(answer[0]):
                return
            assert not answer[1] <= watched, "the exact search and the validator disagree"
            watched |= answer[1]

    def _offer(self, readings: list[Reading]) -> bool:
        untouched = self.position.table._sets if self.position.table_is_closed else ()
        table = self._judge.accept((*untouched, *map(set_of, readings)))
        if table is not None:
            self._floor = self.weights.of_counts(self.position.played(table))
            self._found = Found(self._floor, table)
        return table is not None
