"""Of the tables that lay the same tiles, one that breaks the fewest sets, and that a person would recognise."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ..._changes.order import in_old_places
from ..._changes.pairing import broken_sets
from ..._table.readings import MIN_SET_SIZE
from ..._table.sets import Set
from ..._table.table import Table, table_of
from ..._tiles.counts import Counts, size_of
from ..budget import Budget, OutOfNodesError
from ..dispatch import optimizer_for
from ..optimizer import WORST
from ..position import Position, Span
from ..weights import WEIGHTLESS
from .search import BreakingSearch, beside_the_table

ALLOWANCE = 100_000
"""The most nodes that tidying one answer may take."""
_SHARE_FOR_SECOND_BEST = 4


def tidied(position: Position, after: Table, budget: Budget) -> Table:
    """Rearrange a legal table to change as little as it can. If the budget runs out, give the tidiest found."""
    if position.table_is_closed:
        return after
    position = position.as_melded()  # whether the tiles hold a meld does not depend on how they lie
    reserve, search = budget.share(_SHARE_FOR_SECOND_BEST), _search(position, budget, 0)
    try:
        table = _tidiest(search, position.played(after))
    except OutOfNodesError:
        table = _second_best(position, after, search.breaks, reserve)
    budget.take_back(reserve)
    return table


def _tidiest(search: BreakingSearch, played: Counts) -> Table:
    """Allow one more broken set at a time, for tiles that are known to have a legal table.

    Tiles that make sets by themselves are added to no set.
    """
    span, table = Span(played, played), search.at_first_sight(played)
    while table is None:
        if (found := search.best(span)) is None:
            search.breaks += 1
        else:
            table = found.table
    olds = search.position.table._sets
    if search.breaks or size_of(played) < MIN_SET_SIZE or table._sets[: len(olds)] == olds:
        return table
    found = beside_the_table(search.position, search.weights, search.budget, span, WORST)
    return table if found is None else found.table


def _search(position: Position, budget: Budget, breaks: int) -> BreakingSearch:
    search = BreakingSearch(position, WEIGHTLESS, budget, breaks)
    search.tidy = True
    return search


def _second_best(position: Position, after: Table, fewest: int, budget: Budget) -> Table:
    """Make a table tidier, if not the tidiest. No table breaks fewer than `fewest` sets."""
    olds, played = position.table._sets, position.played(after)
    tables = [table_of(tuple(in_old_places(olds, after._sets)))]
    allowance = budget.share(2)
    with suppress(OutOfNodesError):
        for table in _setting_aside(position, after, played, allowance):
            tables.append(table)  # one by one, so that they outlast the budget
    budget.take_back(allowance)
    with suppress(OutOfNodesError):
        for table in _working_down(position, tables[-1], fewest, budget):
            tables.append(table)
    return min(reversed(tables), key=lambda each: len(broken_sets(olds, each._sets)))


def _working_down(position: Position, after: Table, fewest: int, budget: Budget) -> Iterator[Table]:
    """Yield tables that break fewer and fewer sets. One is much easier to find with a few breaks to spare."""
    search, played = _search(position, budget, 0), position.played(after)
    search.only = after._sets  # special jokers have too many other places to try
    while True:
        search.breaks = len(broken_sets(position.table._sets, after._sets)) - 1
        if search.breaks < fewest or (found := search.best(Span(played, played))) is None:
            return
        after = found.table
        yield after


def _setting_aside(position: Position, after: Table, played: Counts, budget: Budget) -> Iterator[Table]:
    """Yield a table each time that the optimizer can do without one more of the sets on the table."""
    olds = position.table._sets
    aside: list[Set] = []
    needed, rest = list(olds), list(after._sets)
    for old in olds:
        needed.remove(old)
        if old in rest:
            rest.remove(old)
        else:
            smaller = position.with_table(table_of(tuple(needed)))
            found = optimizer_for(smaller, WEIGHTLESS, budget).best(Span(played, played))
            # Whether a joker's set is new can depend on the sets that are set aside.
            table = found and position.accept(in_old_places(olds, [*aside, old, *found.table._sets]))
            if not (found and table):
                needed.append(old)
                continue
            rest = list(found.table._sets)
            yield table
        aside.append(old)
