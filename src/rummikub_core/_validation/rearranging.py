"""Stage 3 where the rules allow no rearranging: every set on the table stays whole."""

from __future__ import annotations

from functools import partial

from .._base.wording import listed
from .._changes.pairing import broken_sets, is_whole_in
from .._changes.readings import Sets
from .._rules.violations import Violation, ViolationCode
from .._table.table import Table
from .._tiles.counts import common
from .draft import Explanation


def check_sets_stay_whole(before: Table, sets: Sets) -> Explanation | None:
    """Say what is wrong with the readings that break the fewest sets, if they break any."""
    broken = broken_sets(before._sets, sets)
    return partial(_rearranged, before, sets, broken) if broken else None


def _rearranged(before: Table, sets: Sets, broken: list[int]) -> Violation:
    kept = [old for index, old in enumerate(before) if index not in broken]
    touched = [
        row for row, new in enumerate(sets) if new and any(common(new._counts, before[i]._counts) for i in broken)
    ]
    rows = [row for row in touched if (new := sets[row]) and not any(is_whole_in(old, new) for old in kept)]
    return Violation(
        code=ViolationCode.TABLE_REARRANGED,
        message="Sets on the table may be added to but not rearranged, and this turn takes apart "
        + listed([f"({before[index]})" for index in broken]),
        rows=rows or touched,
        sets_before=broken,
    )
