"""Which sets of one table became which sets of the next."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import attrs

from .._base.sealed import Sealed, build
from .._notation.reader import Reader, TableLike
from .._rules.ruleset import Ruleset
from .._table.rack import Rack, rack_of
from .._table.readings import SetKind
from .._table.sets import Set
from .._table.table import Table, as_table
from .._tiles.codes import Mark, Marks, unpinned
from .._tiles.counts import Counts, common, includes, less, size_of


@attrs.frozen(init=False)
class TableDiff(Sealed):
    """How one table became another. Every set of either table is named once, by its index."""

    _made_by = "diff()"

    stayed: tuple[tuple[int, int], ...]
    """The index before and the index after of each set that is unchanged."""
    grew: tuple[tuple[int, int], ...]
    """The index before and the index after of each set that was only added to."""
    went: tuple[int, ...]
    """The index before of each set that was taken apart, shortened or had its joker replaced."""
    new: tuple[int, ...]
    """The index after of every other set."""
    played: Rack
    """The tiles after, less the tiles before."""


def diff(before: TableLike, after: TableLike, *, rules: Ruleset | None = None) -> TableDiff:
    """Say which sets stayed, which grew, which went and which are new. It does not judge the turn.

    Both tables must be valid. `rules` is needed only to read text or lists from another box.

    >>> rk.diff("r1 r2 r3 | b7 o7 k7", "r1 r2 r3 r4 | b7 o7 k7")
    TableDiff(stayed=((1, 1),), grew=((0, 0),), went=(), new=(), played=<Rack r4>)
    """
    old, new = as_table(before, rules), as_table(after, rules)
    equal = pair_equal(old._sets, new._sets)
    grown = pair_grown(old._sets, new._sets, equal)
    stayed, played = tuple(sorted(equal.pairs)), rack_of(less(new._counts, old._counts))
    return build(TableDiff, stayed, tuple(grown.pairs), tuple(grown.only_before), tuple(grown.only_after), played)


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
    homeless = [index for index, each in enumerate(homes) if not each]
    return sorted(homeless + _crowded_out(rivals, before, homes, dict(rows))) if rivals else homeless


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

    pairs: list[tuple[int, int]]
    only_before: list[int]
    only_after: list[int]


def pair_equal(before: Sequence[Set], after: Sequence[Set | None]) -> Pairing:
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


def pair_grown(before: Sequence[Set], after: Sequence[Set], unequal: Pairing) -> Pairing:
    """Among the sets that `pair_equal` left over, pair as many as possible with a set that they grew into."""
    options = {
        old: [new for new in unequal.only_after if is_whole_in(before[old], after[new])] for old in unequal.only_before
    }
    source: dict[int, int] = {}

    def choices(old: int) -> list[int]:
        return sorted(options[old], key=lambda new: (new in source, new != old))

    homeless = [old for old in unequal.only_before if not move_in(old, choices, source, set())]
    pairs = sorted((old, new) for new, old in source.items())
    return Pairing(pairs, homeless, [new for new in unequal.only_after if new not in source])


def move_in(newcomer: int, choices: Callable[[int], list[int]], tenants: dict[int, int], tried: set[int]) -> bool:
    """Make a set the tenant of one of its choices of home, if need be by moving others on. Say whether it found one."""
    for home in choices(newcomer):
        if home not in tried:
            tried.add(home)
            if home not in tenants or move_in(tenants[home], choices, tenants, tried):
                tenants[home] = newcomer
                return True
    return False


def pair_similar(before: Mapping[int, Counts], after: Mapping[int, Counts]) -> list[tuple[int, int]]:
    """List the pairs of rows that have tiles in common, those with most first. Rows are given as counts by index."""
    shared = [(size_of(common(old, new)), one, other) for one, old in before.items() for other, new in after.items()]
    return [(one, other) for size, one, other in sorted(shared, key=lambda each: -each[0]) if size]
