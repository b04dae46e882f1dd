"""Of the tables that lay the same tiles, one that breaks the fewest sets, and that a person would recognise."""

from __future__ import annotations

from contextlib import suppress

from .._changes.order import in_old_places
from .._table.readings import MIN_SET_SIZE
from .._table.sets import Set
from .._table.table import EMPTY_TABLE, Table, table_of
from .._tiles.counts import Counts, size_of
from .branching.search import Search
from .budget import Budget, OutOfNodesError
from .question import WEIGHTLESS, Position, Span

ALLOWANCE = 100_000
"""The most nodes that tidying one answer may take."""
_SHARE_FOR_SECOND_BEST = 4


def tidied(position: Position, after: Table, budget: Budget) -> Table:
    """Rearrange a legal table to change as little as it can. If the budget runs out, give the tidiest found."""
    if position.table_is_closed:
        return after
    position = position.as_melded()  # whether the tiles hold a meld does not depend on how they lie
    reserve = budget.share(_SHARE_FOR_SECOND_BEST)
    try:
        after = _tidiest(position, position.played(after), budget)
    except OutOfNodesError:
        after = _second_best(position, after, reserve)
    budget.take_back(reserve)
    return table_of(tuple(in_old_places(position.table._sets, after._sets)))


def _tidiest(position: Position, played: Counts, budget: Budget) -> Table:
    """Allow one more broken set at a time. Tiles that make sets by themselves are added to no set."""
    olds = position.table._sets
    search = Search(position, WEIGHTLESS, budget, len(olds))
    search.tidy = True
    found = search.best(Span(played, played))
    assert found is not None  # the tiles are known to have a legal table
    if not search.breaks_needed and size_of(played) >= MIN_SET_SIZE and found.table._sets[: len(olds)] != olds:
        apart = _table_for(position.with_table(EMPTY_TABLE), played, budget)
        return (apart and position.accept(olds + apart._sets)) or found.table
    return found.table


def _second_best(position: Position, after: Table, budget: Budget) -> Table:
    """Make a table tidier, if not the tidiest: set aside each old set in turn that the other tiles can do without."""
    olds, played = position.table._sets, position.played(after)
    aside: list[Set] = []
    needed, rest = list(olds), list(after._sets)
    with suppress(OutOfNodesError):
        for old in olds if position.rules.rearranging else ():
            needed.remove(old)
            if old in rest:
                rest.remove(old)
            else:
                smaller = _table_for(position.with_table(table_of(tuple(needed))), played, budget)
                # Whether a joker's set is new can depend on the sets that are set aside.
                table = smaller and position.accept([*aside, old, *smaller._sets])
                if not (smaller and table):
                    needed.append(old)
                    continue
                after, rest = table, list(smaller._sets)
            aside.append(old)
    return after


def _table_for(position: Position, played: Counts, budget: Budget) -> Table | None:
    found = Search(position, WEIGHTLESS, budget, None).best(Span(played, played))
    return None if found is None else found.table
