"""What changed between two tables."""

from __future__ import annotations

import attrs

from ._counts import less
from ._notation import TableLike
from ._pairing import pair_equal, pair_grown
from ._rack import Rack, rack_of
from ._rules import Ruleset
from ._sealed import Sealed, build
from ._table import as_table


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
    """
    old, new = as_table(before, rules), as_table(after, rules)
    equal = pair_equal(old._sets, new._sets)
    grown = pair_grown(old._sets, new._sets, equal)
    played = rack_of(less(new._counts, old._counts))
    return build(
        TableDiff,
        tuple(sorted(equal.pairs)),
        tuple(grown.pairs),
        tuple(grown.only_before),
        tuple(grown.only_after),
        played,
    )
