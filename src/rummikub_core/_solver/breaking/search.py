# cython: infer_types=True
"""The best play that breaks few sets: a branch and bound over partial tables, with the block walk as the bound."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence

from ..._changes.order import in_old_places
from ..._changes.pairing import broken_sets
from ..._table.sets import Set
from ..._table.table import EMPTY_TABLE, Table
from ..._tiles.codes import COLOR_CHANGE_CODE, DOUBLE_CODE, JOKER_CODE, MIRROR_CODE
from ..._tiles.counts import (
    NOTHING,
    Counts,
    any_of,
    count_of,
    jokers_in,
    only_jokers,
    pack,
    special_jokers_in,
    without_jokers,
)
from ..budget import NEVER, Budget, OutOfNodesError
from ..dispatch import optimizer_for
from ..optimizer import WORST
from ..position import Found, Position, Span
from ..walk.strips import count_bits
from ..weights import WEIGHTLESS, Weights
from .board import Board
from .fates import starts_of
from .layout import Layout
from .partial import Partial
from .splits import Splits, holds_a_meld
from .walk import BlockWalk

_NODES_FOR_A_BRANCH = 10
_NODES_FOR_A_TABLE = 40


class BreakingSearch:
    """Answers as an optimizer does, but of the turns that break at most `breaks` sets."""

    def __init__(self, position: Position, weights: Weights, budget: Budget, breaks: int) -> None:
        self.position, self.weights, self.budget, self.breaks = position, weights, budget, breaks
        self.tidy = False
        """Whether the span is one play whose weight is nothing, and its table should add to few sets."""
        self.only: tuple[Set, ...] | None = None
        """The only sets that loose special jokers may be in, if any are given."""
        self.best_so_far: Found | None = None
        self._board = Board(position.box, position.table._sets)
        self._walk = BlockWalk(self._board, budget)
        self._floor, self._most = 0, NOTHING
        self._splits: Splits | None = None
        self._waiting: list[tuple[int, int, Iterator[Partial]]] = []
        self._queued = 0
        self._is_usual = not (
            position.box.one_after_highest
            or position.rules.joker_locks_set
            or special_jokers_in(position.table._counts + position.rack)
        )

    def best(self, span: Span, floor: int = WORST) -> Found | None:
        """Find the most valuable play in a span, if it is worth more than `floor`."""
        self.best_so_far, self._floor, self._waiting = None, floor, []
        if span.most != self._most:
            self._most, self._splits = span.most, None
        if not self.position.melded and not holds_a_meld(self.position, span.most):
            return None
        if not self.tidy and special_jokers_in(span.most):
            # The walk bounds these only loosely, so it needs a good play to beat.
            self.best_so_far = beside_the_table(self.position, self.weights, self.budget, span, floor)
            self._floor = floor if self.best_so_far is None else self.best_so_far.value
        is_one_play = span.fewest == span.most
        for partial in starts_of(self.position, span, self.breaks, self._board.table.unbreakable, self.budget):
            if is_one_play and self.best_so_far is not None:
                return self.best_so_far
            self._bound(partial, NEVER)
        seen = set()
        while self._waiting and -self._waiting[0][0] > self._floor:
            loss, _, children = self._waiting[0]
            if (child := next(children, None)) is None:
                heapq.heappop(self._waiting)
            elif (key := child.key()) not in seen:
                seen.add(key)
                self._bound(child, -loss)
        return self.best_so_far

    def at_first_sight(self, played: Counts) -> Table | None:
        """Raise `breaks` until the walk can lay a play that has a legal table. Give its table, if that one is legal.

        No fewer breaks will do, since its jokers are wild. This needs no branch, and settles most tidying.
        """
        if not self._is_usual:
            return None
        self._board.pose(self.position.table._sets, played, played, self.weights)
        wild = jokers_in(played)
        while not self._walk.lays_all(wild, self.breaks):
            self.breaks += 1
        layout = Layout(self._board)
        for block in layout.broken:
            wild += count_bits(block.jokers)
        layout = self._touching_fewer(layout, played, wild)
        return self._table_of((), layout) if layout.lay_spare(wild) else None

    def _bound(self, partial: Partial, bound: int) -> None:
        """Settle a partial table that is worth at most `bound`, or else queue the branches that it splits into."""
        self.budget.spend(_NODES_FOR_A_BRANCH)
        ceiling = self._ceiling(partial)
        if ceiling <= self._floor:
            return
        children = None if self._is_usual and not partial.repeats else self._splitter().before_the_walk(partial)
        if children is not None:
            if self._has_hope(partial):
                self._queue(min(bound, ceiling), children)
            return
        walk = self._walk
        wild = _pose(self._board, partial, self.weights)
        try:
            found = walk.search(wild, partial.breaks, ceiling - bound if bound < ceiling else 0, ceiling - self._floor)
        except OutOfNodesError:
            if walk.found:
                self._try(partial, Layout(self._board), ceiling - walk.limit)
            raise
        if found:
            value, layout = ceiling - walk.limit, Layout(self._board)
            if self.tidy:
                layout = self._touching_fewer(layout, partial.fewest + pack(partial.staying + partial.spot), wild)
            self._try(partial, layout, value)

    def _ceiling(self, partial: Partial) -> int:
        """Give what a partial table is worth if every tile that is worth laying is laid."""
        if self.tidy:
            return 0
        return self.weights.most_within(partial.offered - (partial.most - partial.fewest), partial.offered)

    def _has_hope(self, partial: Partial) -> bool:
        """Say whether a partial table could beat the best so far, as far as the walk can tell."""
        limit = self._ceiling(partial) - self._floor
        self.budget.spend(_NODES_FOR_A_BRANCH)
        return limit > 0 and self._walk.search(_pose(self._board, partial, self.weights), partial.breaks, limit, limit)

    def _try(self, partial: Partial, layout: Layout, value: int) -> None:
        """Show the validator the walk's sets, and split the branch if it refuses them."""
        if layout.unsure is not None:
            self._queue(value, self._splitter().for_old(partial, layout.unsure))
            return
        for face in partial.staying + partial.spot:
            layout.put_back(face, any_of([old._numbered for old in self.position.table._joker_sets]))
        is_laid = layout.lay_spare(count_of(partial.fewest, JOKER_CODE))
        if is_laid and (table := self._table_of(partial.sets, layout)) is not None:
            self._floor, self.best_so_far = value, Found(value, table)
            return
        self.budget.spend(_NODES_FOR_A_TABLE)
        played = partial.offered - without_jokers(partial.most) + layout.added()
        self._queue(value, self._splitter().after_refusal(partial, layout.sets() if is_laid else None, played))

    def _table_of(self, fixed: tuple[Set, ...], layout: Layout) -> Table | None:
        """Give the table of some fixed sets and a layout, if it is legal as it is or with its runs cut shorter."""
        while (sets := layout.sets()) is not None:
            table = _accepted(self.position, [*fixed, *sets], self.breaks)
            if table is not None or not layout.cut_around_jokers():
                return table
        return None

    def _touching_fewer(self, layout: Layout, loose: Counts, wild: int) -> Layout:
        """Leave alone each set that is added to, if the `loose` tiles and the broken sets can do without it."""
        if not layout.grown or layout.unsure is not None:
            return layout
        for block in layout.broken:
            loose += block.old._counts
        needed = 0
        while needed < len(layout.grown):
            spared = layout.grown[needed]
            others = tuple([block.old for block in layout.grown if block is not spared])
            self._board.pose(others, loose, loose, self.weights)
            if self._walk.search(wild, 0, 0, 1):
                fewer = Layout(self._board)
                fewer.untouched += [*layout.untouched, spared]
                fewer.broken, layout, needed = layout.broken, fewer, 0
            else:
                needed += 1
        return layout

    def _splitter(self) -> Splits:
        if self._splits is None:
            self._splits = Splits(self.position, self._most, self.budget, False, self._has_hope)
            self._splits.only = self.only
        return self._splits

    def _queue(self, bound: int, children: Iterator[Partial]) -> None:
        """Of branches with equal bounds, the newest goes first."""
        self._queued += 1
        heapq.heappush(self._waiting, (-bound, -self._queued, children))


def beside_the_table(position: Position, weights: Weights, budget: Budget, span: Span, floor: int) -> Found | None:
    """Find the best play in a span that adds to no set, if it is worth more than `floor`."""
    found = optimizer_for(position.with_table(EMPTY_TABLE), weights, budget).best(span, floor)
    table = None if found is None else position.accept(position.table._sets + found.table._sets)
    return None if found is None or table is None else Found(found.value, table)


def _pose(board: Board, partial: Partial, weights: Weights) -> int:
    """Give the walk what is left of a table, and count its wild jokers. One with a face is laid as that tile."""
    if partial.staying or partial.spot:
        faces = pack(partial.staying + partial.spot)
        board.pose(partial.olds, partial.fewest + faces, partial.most + faces, weights)
    else:
        board.pose(partial.olds, partial.fewest, partial.most, weights)
    return _wild_jokers(partial)


def _wild_jokers(partial: Partial) -> int:
    jokers = only_jokers(partial.fewest)
    wild = count_of(jokers, JOKER_CODE) - len(partial.staying) - len(partial.spot)
    if special_jokers_in(jokers):
        # A set is two sets without its colour change or its mirror, and two jokers make a set of any tile.
        wild += 2 * count_of(jokers, DOUBLE_CODE)
        wild += 4 * (count_of(jokers, COLOR_CHANGE_CODE) + count_of(jokers, MIRROR_CODE))
    return wild


def _accepted(position: Position, sets: Sequence[Set], breaks: int | None) -> Table | None:
    """Give the table of some sets that break no more than they may, in their old places, if it is legal."""
    olds = position.table._sets
    ordered = tuple(in_old_places(olds, sets))
    table = position.accept(ordered)
    # The validator may read a row in another way, which may break another set.
    if table is None or breaks is None or table._sets == ordered or len(broken_sets(olds, table._sets)) <= breaks:
        return table
    return None


def every_table(position: Position, played: Counts, breaks: int | None, budget: Budget) -> Iterator[Table]:
    """Yield each legal table that lays these tiles, and breaks at most so many sets if there is a limit."""
    board = Board(position.box, position.table._sets)
    walk = BlockWalk(board, budget)
    if breaks is None:
        loose = played if position.table_is_closed else played + position.table._counts
        start = Partial((), loose, loose, 0)
        start.sets = position.table._sets if position.table_is_closed else ()
        waiting: list[Iterator[Partial]] = [iter([start])]
    else:
        waiting = [starts_of(position, Span(played, played), breaks, board.table.unbreakable, budget)]
    splits = Splits(position, played, budget, True, lambda _: True)
    seen = set()
    while waiting:
        partial = next(waiting[-1], None)
        if partial is None:
            waiting.pop()
        elif (key := partial.key()) not in seen:
            seen.add(key)
            budget.spend(_NODES_FOR_A_BRANCH)
            if (children := splits.before_the_walk(partial)) is not None:
                waiting.append(children)
            elif partial.olds or partial.fewest:
                if walk.search(_pose(board, partial, WEIGHTLESS), partial.breaks, 0, 1):
                    waiting.append(splits.for_anything(partial))
            elif (table := _accepted(position, partial.sets, breaks)) is not None:
                budget.spend(_NODES_FOR_A_TABLE)
                yield table
