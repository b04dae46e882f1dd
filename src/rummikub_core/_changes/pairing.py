"""Which sets of one table became which sets of the next.

Tiles have no identity, so this is decided as an onlooker would: an equal set is the same set (`pair_equal`), and any
other comes from the sets that it has most in common with (`by_likeness`). `diff`, `place`, `steps`, the order of a
hint's sets and the pictures all start from these two.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from .._notation.reader import Reader, TableLike
from .._table.readings import SetKind
from .._table.sets import Set
from .._table.table import Table
from .._tiles.codes import Mark, Marks, unpinned
from .._tiles.counts import includes
from .rows import Row

Pair: TypeAlias = tuple[int, int]
"""The index of a set before, and that of a set after."""


def is_untouched(before: Table, rows: TableLike) -> bool:
    """Say whether some rows hold the same tiles as the sets before, in any order. Empty rows do not count."""

    def tiles(table: Iterable[Marks]) -> list[list[int]]:
        return sorted([sorted(unpinned(row)) for row in table if row])

    return tiles(Reader("the rows").rows(rows)) == tiles([each._marks for each in before])


def is_whole_in(old: Set, new: Set) -> bool:
    """Say whether `new` holds all the tiles of `old`, with its jokers on the same numbers."""
    if old._numbered & new._numbered != old._numbered or not includes(new._counts, old._counts):
        return False
    return not [joker for joker in old._jokers if old._jokers.count(joker) > new._jokers.count(joker)]


def broken_sets(before: Sequence[Set], after: Sequence[Set | None]) -> list[int]:
    """List as few sets before as must be left not whole, by their indexes.

    Several may be whole in one set after, but no tile of it counts for two of them.
    """
    rows = [(row, new) for row, new in enumerate(after) if new is not None]
    homes = [[row for row, new in rows if is_whole_in(old, new)] for old in before]
    claims = [row for each in homes for row in each]
    rivals = [index for index, each in enumerate(homes) if each and all(claims.count(row) > 1 for row in each)]
    broken = [index for index, each in enumerate(homes) if not each]
    return sorted(broken + _crowded_out(rivals, before, homes, dict(rows))) if rivals else broken


def _crowded_out(rivals: list[int], before: Sequence[Set], homes: list[list[int]], after: dict[int, Set]) -> list[int]:
    """Fit as many as possible of the sets that compete for their homes, and list the others."""

    def tiles_in(row: int, index: int) -> list[tuple[int, Mark]]:
        return [(row, mark) for mark in before[index]._key]

    def place(index: int) -> tuple[SetKind, int]:
        old = before[index]
        return old.kind, old._reading.numbers[0] if old.kind is SetKind.GROUP else old._reading.numbered[0]

    # Neighbours go in turn, so that only a few of the tiles taken so far matter to those still waiting.
    rivals = sorted(rivals, key=place)
    ways: dict[tuple[tuple[int, Mark], ...], list[int]] = {(): []}  # for the tiles taken, the fewest sets left out
    for turn, index in enumerate(rivals):
        wanted = {tile for later in rivals[turn + 1 :] for row in homes[later] for tile in tiles_in(row, later)}
        outcomes = [(taken, [*left_out, index]) for taken, left_out in ways.items()]
        for (taken, left_out), row in product(ways.items(), homes[index]):
            more = (*taken, *tiles_in(row, index))
            if all(more.count((row, mark)) <= after[row]._key.count(mark) for mark in before[index]._key):
                outcomes.append((more, left_out))
        ways = {}
        for taken, left_out in sorted(outcomes, key=lambda outcome: len(outcome[1])):
            ways.setdefault(tuple(sorted([tile for tile in taken if tile in wanted])), left_out)
    return ways[()]


class Pairing(NamedTuple):
    """Indexes of sets before and after."""

    pairs: list[Pair]
    only_before: list[int]
    only_after: list[int]


def pair_equal(before: Sequence[Set | Row], after: Sequence[Set | Row | None]) -> Pairing:
    """Pair equal sets. Of twins, one that kept its place is paired with itself."""
    pairs, only_after = [], []
    waiting: dict[Marks, list[int]] = {}
    in_place = set()
    for index, old in enumerate(before):
        if index < len(after) and (new := after[index]) is not None and new._key == old._key:
            in_place.add(index)
        else:
            waiting.setdefault(old._key, []).append(index)
    for index, new in enumerate(after):
        if index in in_place:
            pairs.append((index, index))
        elif new is not None:
            if twins := waiting.get(new._key):
                pairs.append((twins.pop(0), index))
            else:
                only_after.append(index)
    return Pairing(pairs, sorted([index for twins in waiting.values() for index in twins]), only_after)


def by_likeness(before: Sequence[Set | Row], after: Sequence[Set | Row | None], equal: Pairing) -> list[Pair]:
    """List the pairs of the other sets that have a numbered tile in common, those that are most alike first."""
    news = [(index, new._numbered, new._counts) for index in equal.only_after if (new := after[index]) is not None]
    ranked = []
    for old in equal.only_before:
        numbered, counts = before[old]._numbered, before[old]._counts
        for index, its_numbered, its_counts in news:
            if shared := numbered & its_numbered:
                # Of a run that is cut in two, the low half comes first: it has the lower mask.
                ranked.append((counts != its_counts, -shared.bit_count(), old, its_numbered, index))
    return [(old, index) for _, _, old, _, index in sorted(ranked)]


def likely_pairs(before: Sequence[Set | Row], after: Sequence[Set | Row]) -> list[Pair]:
    """List the sets before and after that may have become each other, the most likely first."""
    equal = pair_equal(before, after)
    return equal.pairs + by_likeness(before, after, equal)


def pair_first(pairs: Iterable[Pair]) -> dict[int, int]:
    """Take each pair in turn whose sets are both still free. Give the index before for each index after."""
    origins: dict[int, int] = {}
    taken = set()
    for old, new in pairs:
        if new not in origins and old not in taken:
            origins[new] = old
            taken.add(old)
    return origins


def pair_most(pairs: Sequence[Pair]) -> dict[int, int]:
    """Start as `pair_first` does, and change partners where that pairs more sets: a maximum bipartite matching."""
    origins = pair_first(pairs)
    partners = {old: new for new, old in origins.items()}
    choices: dict[int, list[int]] = {}
    for old, new in pairs:
        choices.setdefault(new, []).append(old)
    tried: set[int] = set()
    for new in sorted(choices.keys() - origins.keys()):
        if _augment(new, choices, partners, tried):
            tried.clear()
    return {new: old for old, new in partners.items()}


def _augment(new: int, choices: dict[int, list[int]], partners: dict[int, int], tried: set[int]) -> bool:
    """Find a set after a partner, if need be by finding that partner's own set another. Say whether it worked."""
    for old in choices[new]:
        if old not in tried:
            tried.add(old)
            if old not in partners or _augment(partners[old], choices, partners, tried):
                partners[old] = new
                return True
    return False
