"""Of the tables that lay the same tiles, one that a person would recognise."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from operator import or_

from .._counts import mask_of
from .._pairing import pair_equal, pair_grown, pair_similar
from .._sets.sets import Set
from .._table import Table, table_of
from .._tiles import COLORS, MAX_HIGHEST, code_of
from .additions import lay_by_adding, with_additions
from .kernel import Budget, Kernel, OutOfNodesError
from .optimizer import Optimizer
from .position import Position, Span
from .weights import Weights

_WITH_NUMBER_1 = sum(1 << code_of(color, 1) for color in range(len(COLORS)))
_ALL_NUMBERS = (1 << MAX_HIGHEST) - 1


def tidied(position: Position, after: Table, budget: Budget) -> Table:
    """Rearrange a legal table to change less. If the budget runs out, it stops with what it has."""
    if position.table_is_closed:
        return after
    before, played = position.table, position.played(after)
    candidates = [after._sets]
    with suppress(OutOfNodesError):
        additions = lay_by_adding(before, played, position.box, budget)
        if additions is not None:
            return position.accept(with_additions(before, additions)) or after
        for sets in _freezing(position._replace(melded=True), after, budget):
            candidates.append(sets)  # one by one, so that they outlast the budget
    # Whether a joker's set is new can depend on the sets that were set aside, so the whole table is judged again.
    return next(filter(None, (position.accept(_in_old_places(before, sets)) for sets in reversed(candidates))), after)


def _freezing(position: Position, after: Table, budget: Budget) -> Iterator[tuple[Set, ...]]:
    """Set aside each old set that the play can do without, and yield the sets each time that they get tidier."""
    played, weights = position.played(after), Weights(position.box, 0)
    kernel = Kernel(position.box.colors, weights.by_number, budget)
    frozen: list[Set] = []
    needed: list[Set] = []
    near = _neighbours(mask_of(played))
    # Sets far from the played tiles are the likeliest to be spared, so they are tried first, from the end.
    untried, rearranged = sorted(position.table, key=lambda old: -(old._numbered & near).bit_count()), list(after)
    while True:
        same = pair_equal(untried, rearranged)
        frozen += [untried[old] for old, _ in same.pairs]
        untried, rearranged = [untried[old] for old in same.only_before], [rearranged[new] for new in same.only_after]
        while untried:
            old = untried.pop()
            rest = position._replace(table=table_of((*needed, *untried)))
            found = Optimizer(rest, weights, budget, kernel).best(Span(played, played))
            if found:
                frozen.append(old)
                rearranged = list(found.table)
                yield (*frozen, *rearranged)
                break
            needed.append(old)
        else:
            return


def _neighbours(tiles: int) -> int:
    """Give the mask of the tiles that could lie next to one of these in a set."""
    return (
        _WITH_NUMBER_1 * (reduce(or_, [tiles >> code_of(color, 1) for color in range(len(COLORS))]) & _ALL_NUMBERS)
        | tiles << 1
        | tiles >> 1
    )


def _in_old_places(before: Table, after: tuple[Set, ...]) -> list[Set]:
    """Order the sets after so that each takes the place of the old set that it has most in common with."""
    equal = pair_equal(before._sets, after)
    grown = pair_grown(before._sets, after, equal)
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
