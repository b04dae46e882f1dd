# cython: infer_types=True
"""The best play under the built-in rules: best-first branch and bound, with a walk as the bound."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import combinations
from typing import Final

from ..._changes.order import in_old_places
from ..._table.readings import RUN
from ..._table.sets import Set
from ..._table.table import Table
from ..._tiles.codes import JOKER_CODES, MIRROR_CODE
from ..._tiles.counts import (
    NOTHING,
    ONE,
    Counts,
    count_of,
    includes,
    jokers_in,
    only_jokers,
    pack_tiles,
    special_jokers_in,
    without_jokers,
)
from ..._validation.initial_meld import tiles_for_meld
from ..bounds.general.search import GeneralWalk
from ..bounds.plain.grid import PlainWalk
from ..bounds.protocol import Layout, Supply, Walk
from ..budget import NEVER, Budget
from ..question import FACE_VALUES, Found, Position, Span, Weights
from .branch import Branch, root_of
from .guess import Guess
from .jokers import JokerRules, cases_of
from .splits import Splitter, melds_of

WORST: Final = -NEVER // 2
"""Less than any play is worth."""

_NODES_FOR_A_BRANCH = 4
_MANY_BREAKS = 3


class Search:
    """Answers questions about one position under one set of weights, sharing the work between them."""

    def __init__(self, position: Position, weights: Weights, budget: Budget, breaks: int | None) -> None:
        """`breaks` is the most sets that a play may break, or None for any number. The rules may allow fewer."""
        self.position, self.weights, self.budget = position, weights, budget
        self.breaks = None if position.table_is_closed else breaks if position.rules.rearranging else 0
        self.tidy = False
        """Whether tables should add to few sets. It needs a limit on breaks, and a span of just one play."""
        self.best_so_far: Found | None = None
        """What the last question had come to when the budget ran out."""
        self.breaks_needed = 0
        """The highest limit on broken sets that it searched under."""
        self._floor = 0
        self._plain: PlainWalk | None = None
        self._general: GeneralWalk | None = None
        self._is_plain_box = not (position.box.extra_sets or position.box.one_after_highest)
        self._guess: Guess | None = None
        self._waiting: list[tuple[int, int, JokerRules, Iterator[Branch] | Branch]] = []
        self._queued = 0

    def best(self, span: Span, floor: int = WORST) -> Found | None:
        """Find the most valuable play in a span, if it is worth more than `floor`.

        The span must not hold the empty play, or `floor` must be at least 0.
        """
        self._floor, self.best_so_far = floor, None
        position, fewest, most = self.position, span.fewest, span.most
        if not position.melded:
            if position.table_is_closed:
                most = tiles_for_meld(most, position.rules)
            if not includes(most, fewest) or not self._holds_a_meld(most):
                return None
        if self.breaks is None:
            self._search(fewest, most, -1)
            return self.best_so_far
        # Iterative deepening. Each limit gives the next a play to beat, so a higher one never gives a worse play.
        ceiling = self.weights.most_within(fewest, most)
        for breaks in range(min(self.breaks, len(position.table._sets)) + 1):
            if breaks == _MANY_BREAKS and not self.tidy:
                unlimited = Search(position, self.weights, self.budget, None).best(span, self._floor)
                ceiling = self._floor if unlimited is None else unlimited.value
            if self._floor >= ceiling:
                break
            self.breaks_needed = breaks
            self._search(fewest, most, breaks)
        return self.best_so_far

    def _holds_a_meld(self, tiles: Counts) -> bool:
        """Say whether some rack tiles hold an initial meld. Most racks do not, and a walk is quickest to tell."""
        position = self.position
        tiles, points = tiles_for_meld(tiles, position.rules), position.rules.initial_meld
        if not self._is_plain_box or jokers_in(tiles):
            return next(melds_of(position, tiles, points, self.budget), None) is not None
        walk = PlainWalk(position.box, FACE_VALUES, self.budget)
        if walk.points_at_most(tiles) < points:
            return False
        to_spare = FACE_VALUES.of_counts(tiles) - points
        has_meld = walk.cost(Supply(NOTHING, tiles, NOTHING, (), 0, 0), to_spare, to_spare + 1) <= to_spare
        self.budget.spend()  # a walk that was cut short has not shown that there is none
        return has_meld

    def _search(self, fewest: Counts, most: Counts, breaks: int) -> None:
        """Raise the floor to the best play that breaks at most so many sets. With -1 it may break any."""
        bounds: list[tuple[Counts, int]] = []
        for left_out in self._jokers_to_leave_out(most - fewest):
            if not self._is_outdone(left_out, bounds):
                tiles, bound, waiting = most - left_out, WORST, []
                ceiling = self.weights.most_within(fewest + only_jokers(tiles - fewest), tiles)
                for root in self._roots(fewest + only_jokers(tiles - fewest), tiles, breaks):
                    if self._floor >= ceiling:
                        bound = ceiling
                        break
                    value = self._bound(root, NEVER, self._floor)
                    bound = max(bound, value)
                    if self._guess is not None:
                        waiting.append((value, root, self._guess))
                if waiting:
                    self._branch_and_bound(waiting)
                bounds.append((left_out, bound))

    def _jokers_to_leave_out(self, optional: Counts) -> list[Counts]:
        """List the choices of jokers to keep on the rack, the most valuable play first."""
        choices = [NOTHING]
        if only_jokers(optional):
            for code in JOKER_CODES:
                choices = [each + ONE[code] * n for n in range(count_of(optional, code) + 1) for each in choices]
            choices = [each for _, each in sorted([(self.weights.of_counts(each), each) for each in choices])]
        return choices

    def _is_outdone(self, left_out: Counts, bounds: list[tuple[Counts, int]]) -> bool:
        """Say whether a walk with more jokers has shown that there is no hope. Only a mirror can be a burden to it."""
        for fewer, bound in bounds:
            had_more = includes(left_out, fewer) and not count_of(left_out - fewer, MIRROR_CODE)
            if had_more and bound - self.weights.of_counts(left_out - fewer) <= self._floor:
                return True
        return False

    def _roots(self, fewest: Counts, most: Counts, breaks: int) -> Iterator[Branch]:
        """Yield a branch for each choice of the sets with jokers to break, and of what becomes of those jokers."""
        position, table = self.position, self.position.table
        if position.table_is_closed:
            for case in cases_of(position, (), NOTHING, most, self.budget):
                yield root_of(case, fewest, most, table._sets, (), 0)
        elif breaks < 0:
            for case in cases_of(position, table._joker_sets, table._counts, most, self.budget):
                yield root_of(case, fewest, most, (), (), 0)
        else:
            indexes = [index for index, old in enumerate(table._sets) if old._jokers] if breaks else []
            for count in range(min(breaks, len(indexes)) + 1):
                for chosen in combinations(indexes, count):
                    broken, kept, freed = _parted(table._sets, chosen)
                    for case in cases_of(position, broken, freed, most, self.budget):
                        yield root_of(case, fewest, most, (), kept, breaks - count)

    def _branch_and_bound(self, roots: list[tuple[int, Branch, Guess]]) -> None:
        """Split branches until none could beat the floor."""
        self._waiting = []
        seen: set[object] = set()
        for value, root, guess in reversed(roots):
            if value > self._floor:
                self._queue_split(
                    value, root, guess, JokerRules(self.position, root.case, root.kept, root.most, self.budget)
                )
        while self._waiting and -self._waiting[0][0] > self._floor:
            loss, _, rules, source = self._waiting[0]
            child = source if isinstance(source, Branch) else next(source, None)
            if child is None or child is source:
                heappop(self._waiting)
            if child is not None and (child is source or _is_new(child, seen)):
                # At first it is enough to know whether a branch is as good as its parent, which is quick to tell.
                self.budget.spend(_NODES_FOR_A_BRANCH)
                value = self._bound(child, -loss, self._floor if child is source else -loss - 1)
                if self._guess is not None:
                    self._queue_split(value, child, self._guess, rules)
                else:
                    self._queue(value, rules, child)
        self._waiting = []

    def _queue(self, bound: int, rules: JokerRules, source: Iterator[Branch] | Branch) -> None:
        """Put by a branch, or the rest of a split. Of those with equal bounds, the newest goes first."""
        if bound > self._floor:
            self._queued += 1
            heappush(self._waiting, (-bound, -self._queued, rules, source))

    def _queue_split(self, value: int, branch: Branch, guess: Guess, rules: JokerRules) -> None:
        if self._is_plain(branch.supply()):
            self._queue(value, rules, Splitter(self.position, branch, rules, self.budget).split(guess, True))
            return
        # With no bans a split is wide. So it first makes only the sets that can do as well as the branch itself.
        for bound in value - 1, value:
            has_hope = partial(self._has_hope, value - 1 if bound == value else WORST)
            self._queue(bound, rules, Splitter(self.position, branch, rules, self.budget, has_hope).split(guess, False))

    def _has_hope(self, floor: int, branch: Branch) -> bool:
        supply = branch.supply()
        limit = self._ceiling(branch, supply) - max(floor, self._floor)
        has_hope = limit > 0 and self._cost(supply, limit - 1, limit) < limit
        self.budget.spend()  # a walk that was cut short has not shown that there is none
        return has_hope

    def _ceiling(self, branch: Branch, supply: Supply) -> int:
        """Give what a branch is worth if every tile that is worth laying is laid."""
        return self.weights.most_within(branch.most - (supply.most - supply.fewest), branch.most)

    def _bound(self, branch: Branch, at_most: int, floor: int) -> int:
        """Give a value that no table of a branch beats. The caller knows that `at_most` is one.

        If it is above `floor`, then either a legal table has it and raises the floor, or `_guess` was refused.
        """
        self._guess, supply = None, branch.supply()
        ceiling = self._ceiling(branch, supply)
        if ceiling <= floor:
            return ceiling
        value = ceiling - self._cost(supply, ceiling - at_most if at_most < ceiling else 0, ceiling - floor)
        if value > floor:
            walk = self._walk_for(supply)
            layout = _touching_fewer(walk, supply) if self.tidy else walk.layout()
            guess = Guess(self.position, branch, layout)
            table = guess.table()
            if table is None:
                self._guess = guess
            else:
                self._floor, self.best_so_far = value, Found(value, table)
        self.budget.spend()
        return value

    def _cost(self, supply: Supply, lowest: int, limit: int) -> int:
        """Ask a walk. With several sets to break, it is much quicker to learn first what breaking them all would do."""
        if supply.breaks >= _MANY_BREAKS - 1 and self._is_plain(unlimited := _all_broken(supply)):
            lowest = max(lowest, self._plain_walk().cost(unlimited, lowest, limit))
            if lowest >= limit:
                return lowest
        return self._walk_for(supply).cost(supply, lowest, limit)

    def _is_plain(self, supply: Supply) -> bool:
        return self._is_plain_box and not supply.kept and not special_jokers_in(supply.jokers)

    def _plain_walk(self) -> PlainWalk:
        if self._plain is None:
            hints = () if self.position.table_is_closed else self.position.table._joker_sets
            self._plain = PlainWalk(self.position.box, self.weights, self.budget, hints)
        return self._plain

    def _walk_for(self, supply: Supply) -> Walk:
        if self._is_plain(supply):
            return self._plain_walk()
        if self._general is None:
            position = self.position
            table, stock = () if self.breaks is None else position.table._sets, position.table._counts + position.rack
            self._general = GeneralWalk(position.box, table, stock, self.weights, self.budget)
        return self._general

    def every_table(self, played: Counts) -> Iterator[Table]:
        """Yield each legal table that lays these tiles. Some may come more than once."""
        position, self._floor = self.position, WORST
        seen: set[object] = set()
        for root in self._roots(played, played, -1 if self.breaks is None else self.breaks):
            rules, waiting = JokerRules(position, root.case, root.kept, played, self.budget), [iter([root])]
            while waiting:
                self.budget.spend(_NODES_FOR_A_BRANCH)
                if (branch := next(waiting[-1], None)) is None:
                    waiting.pop()
                elif not _is_new(branch, seen):
                    continue
                elif branch.kept or branch.loose():
                    if self._has_hope(WORST, branch):
                        waiting.append(Splitter(position, branch, rules, self.budget, every_table=True).on_anything())
                elif (table := position.accept(in_old_places(position.table._sets, branch.sets))) is not None:
                    yield table


def _is_new(branch: Branch, seen: set[object]) -> bool:
    key = branch.key()
    if key in seen:
        return False
    seen.add(key)
    return True


def _all_broken(supply: Supply) -> Supply:
    """Relax a supply so that it keeps no set. The plain jokers of a kept run stay, so they are laid as their faces."""
    tiles = NOTHING
    for old in supply.kept:
        has_faces = old._jokers and old.kind is RUN and not special_jokers_in(old._counts)
        tiles += pack_tiles(old.faces) if has_faces else old._counts
    numbered = without_jokers(tiles)
    return Supply(supply.fewest + numbered, supply.most + numbered, supply.jokers + only_jokers(tiles), (), 0, 0)


def _parted(sets: tuple[Set, ...], indexes: tuple[int, ...]) -> tuple[tuple[Set, ...], tuple[Set, ...], Counts]:
    """Give the sets with these indexes, the others, and the tiles of the first."""
    if not indexes:
        return (), sets, NOTHING
    chosen = tuple([sets[index] for index in indexes])
    others = tuple([sets[index] for index in range(len(sets)) if index not in indexes])
    return chosen, others, sum([old._counts for old in chosen], NOTHING)


def _touching_fewer(walk: Walk, supply: Supply) -> Layout:
    """Give a walk's last layout, but leave alone each set that it adds to if the tiles can do without that set."""
    layout, tiles, needed = walk.layout(), supply.most, 0
    for old in layout.broken:
        tiles += old._counts
    grown = _grown(supply.kept, layout)
    while needed < len(grown):
        if walk.cost(Supply(tiles, tiles, supply.jokers, grown[:needed] + grown[needed + 1 :], 0, 0), 0, 1):
            needed += 1
        else:
            fewer = walk.layout()
            layout = Layout(fewer.rows, [*layout.untouched, grown[needed], *fewer.untouched], layout.broken)
            grown = _grown(grown, layout)  # with fewer sets to add to, those that were needed still are
    return layout


def _grown(kept: tuple[Set, ...], layout: Layout) -> tuple[Set, ...]:
    """Give the kept sets that are in a row, in their order."""
    held, grown = [old for row in layout.rows for old in row.held], []
    for old in kept if held else ():
        for index in range(len(held)):
            if held[index] is old:
                grown.append(held.pop(index))
                break
    return tuple(grown)
