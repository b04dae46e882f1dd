"""Of the tables that lay the same tiles, one that a person would recognise."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from .._counts import jokers_in, mask_of
from .._pairing import pair_equal
from .._sets.sets import Set
from .._table import Table, table_of
from .additions import lay_by_adding, with_additions
from .glance import fewest_jokers, same_numbers, with_neighbours
from .grid import Grid
from .kernel import Budget, OutOfNodesError
from .optimizer import Optimizer
from .position import Position, Span
from .weights import Weights


def tidied(position: Position, after: Table, budget: Budget) -> Table:
    """Rearrange a legal table to change less. If the budget runs out, it stops with what it has."""
    if position.table_is_closed:
        return after
    before, played = position.table, position.played(after)
    candidates = []
    with suppress(OutOfNodesError):
        additions = lay_by_adding(before, played, position.box, budget)
        if additions is not None:
            return position.accept(with_additions(before, additions)) or after
        for sets in _freezing(position._replace(melded=True), after, budget):
            candidates.append(sets)  # one by one, so that they outlast the budget
    # Whether a joker's set is new can depend on the sets that were set aside, so the whole table is judged again.
    for sets in reversed(candidates):
        if table := position.accept(_in_old_places(before, sets)):
            return table
    return table_of(_in_old_places(before, after._sets))


def _freezing(position: Position, after: Table, budget: Budget) -> Iterator[tuple[Set, ...]]:
    """Set aside each old set that the play can do without, and yield the sets each time that they get tidier."""
    played, weights = position.played(after), Weights(position.box, 0)
    played_mask = mask_of(played)
    near = same_numbers(played_mask) | with_neighbours(played_mask)
    frozen, untried, rearranged = _unchanged_and_rest(position.table._sets, after._sets)
    # Sets far from the played tiles are the likeliest to be spared, so they are tried first, from the end.
    untried.sort(key=lambda old: -(old._numbered & near).bit_count())
    needed: list[Set] = []
    grid = None
    while untried:
        old = untried.pop()
        loose = (*needed, *untried)
        tiles, present = played, played_mask
        for each in loose:
            tiles += each._counts
            present |= each._numbered
        found = None
        # Most sets that are still untried are needed, so the quickest ways to show it go first.
        if fewest_jokers(present) <= jokers_in(tiles):
            grid = grid or Grid(position.box, weights.by_number, budget, rearranged)
            if grid.can_lay(tiles, jokers_in(tiles)):
                rest = position._replace(table=table_of(loose))
                found = Optimizer(rest, weights, budget, grid).best(Span(played, played))
        if found:
            spared, untried, rearranged = _unchanged_and_rest(untried, found.table._sets)
            frozen += [old, *spared]
            yield (*frozen, *rearranged)
        else:
            needed.append(old)


def _unchanged_and_rest(before: Sequence[Set], after: Sequence[Set]) -> tuple[list[Set], list[Set], list[Set]]:
    """Give the sets that are in both, those only before, and those only after."""
    unchanged, gone, new = [], [], list(after)
    marks = [each._marks for each in new]  # much quicker to search than the sets
    for old in before:
        if old._marks in marks:
            index = marks.index(old._marks)
            del marks[index], new[index]
            unchanged.append(old)
        else:
            gone.append(old)
    return unchanged, gone, new


def _in_old_places(before: Table, after: tuple[Set, ...]) -> tuple[Set, ...]:
    """Order the sets after so that each takes the place of the old set that it has most in common with."""
    pairs, gone, spare = pair_equal(before._sets, after)
    places = dict(pairs)
    rivals = [(after[new]._numbered, new) for new in spare]
    claims = [
        (-shared.bit_count(), old, tiles, new)  # of a run cut in two, the low half keeps the place
        for old in gone
        for tiles, new in rivals
        if (shared := before._sets[old]._numbered & tiles)
    ]
    for _, old, _, new in sorted(claims):
        if old not in places and new in spare:
            places[old] = new
            spare.remove(new)
    order = [places[old] if old in places else spare.pop(0) for old in range(len(before)) if old in places or spare]
    return tuple([after[index] for index in order + spare])
