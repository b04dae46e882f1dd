"""The best play with special jokers: best-first branch and bound, with the walk as the bound.

A branch has some whole sets fixed, and leaves the rest to the walk. If the walk's table is refused, the branch is split
by fixing one more set: each that could hold a suspect tile, repeat an old set, or count towards the initial meld.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain, count, product
from typing import NamedTuple

from ..._table.sets import Set
from ..._table.table import EMPTY_TABLE, Table
from ..._tiles.codes import CODES, FIRST_NUMBERED, JOKER_CODES, Code, number_of
from ..._tiles.counts import (
    NOTHING,
    ONE,
    Counts,
    Mask,
    bits_in,
    count_of,
    includes,
    items_of,
    less,
    only_jokers,
    union,
    without_jokers,
)
from ..._validation.initial_meld import tiles_for_meld
from ..budget import Budget
from ..optimizer import WORST
from ..position import Found, Position, Span
from ..weights import Weights
from .candidates import Candidates
from .guesses import TwistGuess
from .newness import OldSets
from .rows import rows_of
from .walk import TwistWalk

_NODES_FOR_A_BRANCH = 16


class TwistBranch(NamedTuple):
    """The tables that have these sets, and lay from `fewest` to `most` tiles besides. Those have the same jokers."""

    sets: tuple[Set, ...]
    fewest: Counts
    most: Counts

    @property
    def fixed(self) -> Counts:
        """The tiles of its sets."""
        return sum([each._counts for each in self.sets], NOTHING)

    def with_sets(self, *sets: Set) -> TwistBranch:
        """Fix more sets."""
        tiles = sum([each._counts for each in sets], NOTHING)
        return TwistBranch(self.sets + sets, less(self.fewest, tiles), self.most - tiles)


class _Task(NamedTuple):
    """Branches that wait to be searched. The least task goes first."""

    loss: int
    """None of them is worth more than minus this."""
    turn: int
    """How long it has been searched, so that one split with no end of branches does not hold up the others."""
    age: int
    branches: Iterator[TwistBranch]
    is_retry: bool


class TwistOptimizer:
    """Answers questions about one position under one set of weights, sharing the work between them."""

    def __init__(self, position: Position, weights: Weights, budget: Budget) -> None:
        self.position, self.weights, self.budget = position, weights, budget
        closed = position.table_is_closed
        self._untouched, self._open_table = (position.table._sets, EMPTY_TABLE) if closed else ((), position.table)
        stock = self._open_table._counts + position.rack
        self._walk = TwistWalk(position.box, weights, budget, stock)
        self._olds = OldSets(self._open_table, stock, position.rules, position.box)
        self._floor = 0
        self._ages = count(0, -1)
        self._waiting: list[_Task] = []
        self._seen: set[object] = set()
        self.best_so_far: Found | None = None
        """What the last question had come to when the budget ran out."""

    @cached_property
    def _candidates(self) -> Candidates:
        return Candidates(self._olds, self.position.box, self.budget)

    def best(self, span: Span, floor: int = WORST) -> Found | None:
        """Find the most valuable play in a span, if it is worth more than `floor`.

        The span must not hold the empty play, or `floor` must be at least 0.
        """
        self._floor, self.best_so_far, self._waiting, self._seen = floor, None, [], set()
        position = self.position
        if not position.melded and next(self._melds(span.most, position.rules.initial_meld), None) is None:
            return None
        for root in self._roots(span):
            self._wait(self._ceiling(root), [root], is_retry=False)
        while self._waiting and -self._waiting[0].loss > self._floor:
            task = heappop(self._waiting)
            branch = next(task.branches, None)
            if branch is not None:
                heappush(self._waiting, task._replace(turn=task.turn + 1))
                self._search(branch, -task.loss, task.is_retry)
        self._waiting = []  # its generators refer back to this, which would keep the walk's memory alive
        return self.best_so_far

    def _roots(self, span: Span) -> Iterator[TwistBranch]:
        """Yield a branch for each choice of jokers to play."""
        on_table, rules = self._open_table._counts, self.position.rules
        most = tiles_for_meld(span.most, rules) if self.position.table_is_closed else span.most
        choices = [
            [ONE[code] * copies for copies in range(count_of(span.fewest, code), count_of(most, code) + 1)]
            for code in JOKER_CODES
        ]
        for jokers in product(*choices):
            tiles = sum(jokers, on_table)
            yield TwistBranch((), tiles + without_jokers(span.fewest), tiles + without_jokers(most))

    def _ceiling(self, branch: TwistBranch) -> int:
        """Give what a branch is worth if every tile that it wants can be laid."""
        fixed = branch.fixed
        on_table = self.weights.of_counts(self._open_table._counts)
        return self.weights.most_within(fixed + branch.fewest, fixed + branch.most) - on_table

    def _wait(self, bound: int, branches: Iterable[TwistBranch], *, is_retry: bool) -> None:
        if bound > self._floor:
            heappush(self._waiting, _Task(-bound, 0, next(self._ages), iter(branches), is_retry))

    def _search(self, branch: TwistBranch, bound: int, is_retry: bool) -> None:
        """Raise the floor to a branch's best table, or else leave tasks that will. It is worth at most `bound`."""
        self.budget.spend(_NODES_FOR_A_BRANCH)
        ceiling = self._ceiling(branch)
        bound = min(bound, ceiling)
        if bound <= self._floor:
            return
        # At first it is enough to know whether a branch is as good as its parent, which is quick to tell.
        least = max(self._floor + 1, ceiling - self._stake(branch)) if is_retry else bound
        way = self._walk.cheapest(branch.fewest, branch.most, ceiling - bound, ceiling - least)
        if way is None:
            if not is_retry:
                self._wait(bound - 1, [branch], is_retry=True)
            return
        box, rack_jokers = self.position.box, self._rack_jokers(branch)
        guess = TwistGuess(branch.sets, rack_jokers, self._olds, box)
        guess.lay(rows_of(way.steps(), box.colors), branch.most)
        table = self._accept([*branch.sets, *guess.sets]) if guess.misfit is None else None
        if table is not None:
            self._floor, self.best_so_far = ceiling - way.cost, Found(ceiling - way.cost, table)
        else:
            self._wait(ceiling - way.cost, filter(self._is_unseen, self._split(branch, guess)), is_retry=False)

    def _stake(self, branch: TwistBranch) -> int:
        """Give the most that a branch can fall short of its ceiling."""
        return sum([abs(self.weights.of_code(code)) * n for code, n in items_of(branch.most - branch.fewest)])

    def _rack_jokers(self, branch: TwistBranch) -> Counts:
        return only_jokers(branch.fixed + branch.most - self._open_table._counts)

    def _accept(self, sets: list[Set]) -> Table | None:
        return self.position.accept((*self._untouched, *sets))

    def _split(self, branch: TwistBranch, guess: TwistGuess) -> Iterator[TwistBranch]:
        """Yield branches that hold the best legal table of one whose guess was refused."""
        if not self._olds.allow(branch.sets, self._rack_jokers(branch)):
            return self._for_a_repeat(branch)
        if guess.misfit is None and self._lacks_a_meld([*branch.sets, *guess.sets]):
            return self._for_the_meld(branch)
        return self._on_tile(branch, guess.suspect())

    def _on_tile(self, branch: TwistBranch, tile: Code) -> Iterator[TwistBranch]:
        """Either a tile is in some set, or it stays on the rack."""
        if not count_of(branch.fewest, tile):
            yield branch._replace(most=branch.most - ONE[tile] * count_of(branch.most, tile))
        stayers = [each for each in self._open_table._joker_sets if tile in each._reading.codes]
        sets = chain(
            [each for each in stayers if includes(branch.most, each._counts)],
            self._candidates.holding(tile, branch.most),
        )
        yield from self._fixing(branch, sets)

    def _for_a_repeat(self, branch: TwistBranch) -> Iterator[TwistBranch]:
        """Only one more set that includes an old one can make the fixed sets legal."""
        for old in self._owed(branch):
            faces = [CODES[bit] for bit in bits_in(old) if FIRST_NUMBERED <= bit < len(CODES)]
            sets = self._candidates.with_face(min(faces, key=number_of), branch.most)
            yield from self._fixing(branch, (each for each in sets if self._olds.includes_one(each, [old])))

    def _owed(self, branch: TwistBranch) -> list[Mask]:
        olds = self._olds
        added_to = dict.fromkeys([old for each in branch.sets for old in olds.added_to(each)])
        return [old for old in added_to if old in olds.repeatable() and olds.can_be_laid(old, 1, branch.most)]

    def _fixing(self, branch: TwistBranch, sets: Iterable[Set]) -> Iterator[TwistBranch]:
        """Yield a branch for each set. Those that are legal only if an old set is repeated come last."""
        rack_jokers, doubtful = self._rack_jokers(branch), []
        for each in sets:
            child = branch.with_sets(each)
            if self._olds.allow(child.sets, rack_jokers):
                yield child
            elif self._owed(child):
                doubtful.append(child)
        yield from doubtful

    def _is_unseen(self, branch: TwistBranch) -> bool:
        """Tell a branch from the earlier ones by all that can matter to the rest of its table."""
        olds = self._olds
        notable = [
            each._reading for each in branch.sets if olds.added_to(each) or olds.includes_one(each, olds.repeatable())
        ]
        key = branch.fixed, branch.fewest, branch.most, tuple(sorted(notable)), self._points_short(branch.sets)
        self.budget.spend()
        if key in self._seen:
            return False
        self._seen.add(key)
        return True

    def _points_short(self, sets: Iterable[Set]) -> int:
        """Give the points that the initial meld needs besides these sets, if the table is closed."""
        if not self.position.table_is_closed:
            return 0
        return max(0, self.position.rules.initial_meld - sum([each.value for each in sets]))

    def _lacks_a_meld(self, sets: list[Set]) -> bool:
        position = self.position
        if position.melded or position.table_is_closed:
            return self._points_short(sets) > 0
        played = sum([each._counts for each in sets], NOTHING) - position.table._counts
        return next(self._melds(played, position.rules.initial_meld), None) is None

    def _for_the_meld(self, branch: TwistBranch) -> Iterator[TwistBranch]:
        """With a closed table, fix the sets of a meld. Otherwise it is enough that its tiles are played."""
        position = self.position
        if position.table_is_closed:
            for meld in self._melds(branch.most, self._points_short(branch.sets)):
                yield branch.with_sets(*meld)
            return
        fixed, on_table = branch.fixed, position.table._counts
        for meld in self._melds(fixed + branch.most - on_table, position.rules.initial_meld):
            needed = sum([each._counts for each in meld], on_table)
            yield branch._replace(fewest=union(branch.fewest, less(needed, fixed)))

    def _melds(self, tiles: Counts, points: int) -> Iterator[tuple[Set, ...]]:
        return self._candidates.melds(tiles_for_meld(tiles, self.position.rules), points, set())
