"""The best play within a span, under the built-in rules: best-first branch and bound, with the walk as the bound."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Final

from .._table.table import EMPTY_TABLE, Table
from .._tiles.codes import JOKER_CODE
from .._tiles.counts import Counts, jokers_in, union, without_jokers
from .._validation.initial_meld import tiles_for_meld
from .._validation.jokers.rules import checks_of, replaces_from_rack
from .branching.branches import Branch, Splitter, new_branch
from .branching.cases import Case, all_wild, joker_cases
from .branching.guesses import Guess
from .branching.melds import Melds
from .budget import NEVER, Budget
from .position import Found, Position, Span
from .walk.grid import Grid
from .weights import Weights

WORST: Final = -NEVER // 2
"""Less than any play is worth."""


class Optimizer:
    """Answers questions about one position under one set of weights, sharing the work between them."""

    def __init__(self, position: Position, weights: Weights, budget: Budget) -> None:
        self.position, self.weights, self.budget = position, weights, budget
        self._rules = position.rules
        self._open_table = EMPTY_TABLE if position.table_is_closed else position.table
        self._table_tiles = without_jokers(self._open_table._counts)
        self._grid = Grid(position.box, weights, budget, self._open_table._joker_sets)
        # An initial meld that may use the table is a condition on the played tiles alone, and is dealt with last.
        self._judge = position if position.table_is_closed else position.as_melded()
        self._floor = 0
        self._table: Table | None = None

    @property
    def best_so_far(self) -> Found | None:
        """What the last question had come to when the budget ran out."""
        return Found(self._floor, self._table) if self._table and self.position.accept(self._table) else None

    def best(self, span: Span, floor: int = WORST) -> Found | None:
        """Find the most valuable play in a span, if it is worth more than `floor`.

        The span must not hold the empty play, or `floor` must be at least 0.
        """
        self._floor, self._table = floor, None
        if self.position.melded:
            self._search(span.fewest, span.most)
        else:
            self._search_first_play(span.fewest, span.most)
        return None if self._table is None else Found(self._floor, self._table)

    def _search_first_play(self, fewest: Counts, most: Counts) -> None:
        floor, points = self._floor, self._rules.initial_meld
        for_the_meld = tiles_for_meld(most, self._rules)
        if not jokers_in(for_the_meld) and self._grid.points_at_most(for_the_meld) < points:
            return
        if self.position.table_is_closed:
            self._search(fewest, for_the_meld)
            return
        melds = Melds(self.position.box, self.budget)
        if not melds.may_make(self._grid.lines.highest, for_the_meld, points):
            return
        self._search(fewest, most)
        if self._table is not None and self.position.accept(self._table) is None:
            ceiling, self._floor, self._table = self._floor, floor, None
            for meld in melds.each(for_the_meld, points):
                self._search(union(fewest, meld), most)
                if self._floor == ceiling:
                    break

    def _search(self, fewest: Counts, most: Counts) -> None:
        """Raise the floor to the best play that lays from `fewest` to `most` tiles."""
        fewest_jokers, most_jokers = jokers_in(fewest), jokers_in(most)
        fewest, most = without_jokers(fewest), without_jokers(most)
        if self.weights.of_code(JOKER_CODE) < 0:
            for jokers in range(fewest_jokers, most_jokers + 1):
                self._search_with(fewest, most, jokers)
        else:
            for jokers in range(most_jokers, fewest_jokers - 1, -1):
                if not self._search_with(fewest, most, jokers):
                    return  # the walk does no better with fewer jokers

    def _search_with(self, fewest: Counts, most: Counts, rack_jokers: int) -> bool:
        """Search the plays with just this many rack jokers. Say whether a rule kept them below the walk's best."""
        table, loosest, unsettled = self._open_table, NEVER, []
        has_rules = table._joker_sets and True in (checks := checks_of(self._rules))
        if not has_rules or not checks.replaced:
            branch = self._whole_case(all_wild(jokers_in(table._counts)), fewest, most, rack_jokers)
            loosest = self._bound(branch, self._floor)
            if not has_rules and branch.guess is not None:
                unsettled.append((loosest, branch))
        if has_rules and loosest > self._floor:
            for case in joker_cases(table, most, self._rules, self.budget):
                branch = self._whole_case(case, fewest, most, rack_jokers)
                value = self._bound(branch, self._floor)
                if branch.guess is not None:
                    unsettled.append((value, branch))
                if loosest <= self._floor:
                    break
        return bool(unsettled) and self._settle(unsettled)

    def _whole_case(self, case: Case, fewest: Counts, most: Counts, rack_jokers: int) -> Branch:
        """Give the branch with nothing fixed."""
        branch = new_branch(case, most, rack_jokers, self.position.table._sets if self.position.table_is_closed else ())
        branch.fewest = self._table_tiles + (union(fewest, case.replacements) if case.replacements else fewest)
        branch.most = self._table_tiles + most
        if case.colorings and case.retrieved and self._rules.joker_rack_tiles:
            branch.uncountable = self._table_tiles
            if replaces_from_rack(self._rules):
                branch.uncountable += case.replacements
        branch.points = self._rules.initial_meld if self.position.table_is_closed else 0
        branch.top = self._grid.lines.highest
        return branch

    def _settle(self, unsettled: list[tuple[int, Branch]]) -> bool:
        """Split branches until none could beat the floor. Say whether it ends below the best of their bounds."""
        # Each item is a branch to bound, or the rest of a split. Of those with equal bounds, the newest goes first.
        waiting: list[tuple[int, int, Splitter, Iterator[Branch] | Branch]] = []
        for value, branch in reversed(unsettled):
            if value > self._floor:
                splitter = Splitter(self._judge, branch, self.budget)
                heappush(waiting, (-value, -len(waiting), splitter, splitter.split(branch)))
        age, highest = len(waiting), -waiting[0][0] if waiting else WORST
        while waiting and -waiting[0][0] > self._floor:
            loss, _, splitter, source = waiting[0]
            child = source if isinstance(source, Branch) else next(source, None)
            if child is None or child is source:
                heappop(waiting)
            if child is not None:
                # At first it is enough to know whether a branch is as good as its parent, which is quick to tell.
                value = self._bound(child, self._floor if child is source else -loss - 1)
                if value > self._floor:
                    age += 1
                    heappush(waiting, (-value, -age, splitter, child if child.guess is None else splitter.split(child)))
        return highest > self._floor

    def _bound(self, branch: Branch, floor: int) -> int:
        """Give the walk's value for a branch, with staying jokers as tiles and the others wild. No table beats it.

        If it is above `floor`, then either a legal table has it, and raises the floor, or the branch keeps its guess.
        """
        weights, staying = self.weights, branch.case.staying
        fewest, most = branch.fewest, branch.most
        ceiling = weights.most_within(branch.rack - (most - fewest) if weights.penalties else branch.rack, branch.rack)
        ceiling += branch.rack_jokers * weights.of_code(JOKER_CODE)
        if ceiling <= floor:
            return ceiling
        for index, joker in enumerate(staying):
            if branch.staying >> index & 1:
                fewest, most = fewest + joker.tile, most + joker.tile
        wild = branch.retrieved + branch.from_rack
        value = ceiling - self._grid.cost(fewest, most, wild, ceiling - floor, branch.banned if wild else 0)
        if value > floor:
            guess = Guess(self._grid.strips(), self._grid.lines)
            for index, joker in enumerate(staying):
                if branch.staying >> index & 1:
                    guess.put_back(joker, 1 << index)
            table = guess.legal_table(self._judge, branch.sets, wild)
            if table is None:
                branch.guess = guess
            else:
                self._floor, self._table = value, table
        self.budget.spend()
        return value
