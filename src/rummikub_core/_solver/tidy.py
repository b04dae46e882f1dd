"""Of the tables that lay the same tiles, one that a person would recognise."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from .._counts import codes_in, mask_of
from .._pairing import pair_equal, pair_grown, pair_similar
from .._sets.sets import Set
from .._table import Table, table_of
from .._tiles import COLORS, code_of, number_of
from .additions import lay_by_adding, with_additions
from .kernel import Budget, OutOfNodesError
from .optimizer import Optimizer
from .position import Position, Span
from .weights import Weights


def tidied(position: Position, after: Table, budget: Budget) -> Table:
    """Rearrange a legal table to change less. If the budget runs out, it stops with what it has."""
    if position.table_is_closed:
        return after
    before, played = position.table, position.played(after)
    with suppress(OutOfNodesError):
        additions = lay_by_adding(before, played, position.box, budget)
        if additions is not None:
            return position.accept(with_additions(before, additions)) or after
        for tidier in _freezing(position._replace(melded=True), after, budget):
            after = tidier
    return position.accept(_in_old_places(before, after)) or after


def _freezing(position: Position, after: Table, budget: Budget) -> Iterator[Table]:
    """Set aside each old set that the play can do without, and yield the table each time that it gets tidier."""
    played = position.played(after)
    weights = Weights(position.box, 0)
    frozen: list[Set] = []
    loose, rearranged = list(position.table), list(after)
    for old in sorted(position.table, key=lambda each: _closeness(each, played)):
        loose.remove(old)
        if old in rearranged:
            rearranged.remove(old)
            frozen.append(old)
            continue
        rest = position._replace(table=table_of(tuple(loose)))
        found = Optimizer(rest, weights, budget).best(Span(played, played))
        if found and (table := position.accept((*frozen, old, *found.table))):
            frozen.append(old)
            rearranged = list(found.table)
            yield table
        else:
            loose.append(old)


def _closeness(old: Set, played: int) -> int:
    """Guess how much a play needs a set: by the played tiles that could share a set with one of its tiles."""
    return sum([(old._numbered & _neighbours(code)).bit_count() for code in codes_in(mask_of(played))])


def _neighbours(code: int) -> int:
    return sum([1 << code_of(color, number_of(code)) for color in range(len(COLORS))]) | 0b111 << code - 1


def _in_old_places(before: Table, after: Table) -> list[Set]:
    """Order the sets after so that each takes the place of the old set that it has most in common with."""
    equal = pair_equal(before._sets, after._sets)
    grown = pair_grown(before._sets, after._sets, equal)
    places = dict(equal.pairs + grown.pairs)
    olds = {index: before[index]._counts for index in grown.only_before}
    news = {index: after[index]._counts for index in grown.only_after}
    for old, new in pair_similar(olds, news):
        if old not in places and new in news:
            places[old] = new
            del news[new]
    spare = list(news)
    order = [places[old] if old in places else spare.pop(0) for old in range(len(before)) if old in places or spare]
    return [after[index] for index in order + spare]
