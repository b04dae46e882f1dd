"""`diff`: which sets stayed, which grew, which went and which are new."""

from __future__ import annotations

import attrs

from .._base.sealed import Sealed, build
from .._notation.reader import TableLike
from .._rules.ruleset import Ruleset
from .._table.rack import Rack, rack_of
from .._table.table import as_table
from .._tiles.counts import less
from .pairing import by_likeness, is_whole_in, pair_equal, pair_most
from .readings import read_against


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
    old = as_table(before, rules)
    new = read_against(old, after, rules)
    equal = pair_equal(old._sets, new._sets)
    alike = by_likeness(old._sets, new._sets, equal)
    whole = [(one, other) for one, other in alike if is_whole_in(old[one], new[other])]
    origins = pair_most(sorted(whole, key=lambda pair: pair[0] != pair[1]))  # a set that kept its index comes first
    grew = tuple(sorted([(one, other) for other, one in origins.items()]))
    went = tuple(sorted(set(equal.only_before) - set(origins.values())))
    others = tuple([index for index in equal.only_after if index not in origins])
    return build(TableDiff, tuple(sorted(equal.pairs)), grew, went, others, rack_of(less(new._counts, old._counts)))
