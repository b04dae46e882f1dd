"""The rows that a player proposes, which may be anything."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice, product
from typing import Any, TypeAlias, cast

from .._notation.reader import Reader, TableLike, printed_in
from .._rules.box import Box, widest_box
from .._rules.violations import Violation
from .._table.sets import Set, sets_of
from .._table.table import Table, table_of
from .._tiles.codes import MAX_HIGHEST, Marks, unpinned
from .._tiles.counts import MAX_TILES, Counts, pack

Sets: TypeAlias = tuple[Set | None, ...]
"""One reading for each row, or None where the row is empty or invalid."""
Explanation: TypeAlias = Callable[[], Violation]
"""A violation that is put into words only on demand: the solver is often refused, and never asks why."""

_MOST_QUICK_ROWS = MAX_TILES // MAX_HIGHEST
_MARK_OF_ITEM = printed_in(widest_box())


class Draft:
    """The rows after a turn."""

    def __init__(self, sets: Sets, counts: Counts, table: Table | None, typed: list[Marks] | None) -> None:
        self.sets = sets
        """Each row's preferred reading."""
        self.counts = counts
        self.table = table
        """Those readings as a table, if no row is invalid."""
        self.typed = typed
        """Each row as it was given, unless all were given as sets."""

    def rows(self) -> list[Marks]:
        """Give each row's marks."""
        return self.typed if self.typed is not None else [each._marks for each in cast(Table, self.table)]

    def read_as(self, sets: Sets) -> Table:
        """Give the table of one choice of readings, if no row is invalid."""
        if sets is self.sets and self.table is not None:
            return self.table
        return table_of(tuple([each for each in sets if each is not None]))

    def every_reading(self, box: Box) -> Iterator[Sets]:
        """Yield each choice of one reading for each row, in order of preference and earlier rows first."""
        yield self.sets
        # Only a row with a joker has several readings, and a box has few jokers.
        choices = [self.readings(row, box) if each and each._jokers else (each,) for row, each in enumerate(self.sets)]
        yield from islice(product(*choices), 1, None)

    def readings(self, row: int, box: Box) -> tuple[Set, ...]:
        """Give one row's readings."""
        return sets_of(self.typed[row] if self.typed is not None else cast(Set, self.sets[row])._marks, box)


def read_draft(after: TableLike, box: Box) -> Draft:
    """Read the rows after. Parsed sets and clean lists of tiles skip the general reader."""
    rows = None
    if type(after) in (list, tuple) and len(items := cast(list[Any], after)) <= _MOST_QUICK_ROWS:
        if set(map(type, items)) == {Set}:
            after = table_of(tuple(items))
        else:
            rows = _clean_rows(items)
    if isinstance(after, Table) and not after._reach & box.beyond:
        return Draft(after._sets, after._counts, after, None)
    if rows is None:
        rows = Reader("the table after").rows(after)

    sets = tuple([found[0] if (found := sets_of(marks, box)) else None for marks in rows])
    table = table_of(tuple([each for each in sets if each is not None]))
    loose = [code for marks, each in zip(rows, sets, strict=True) if each is None for code in unpinned(marks)]
    return Draft(sets, table._counts + pack(loose), None if loose else table, rows)


def _clean_rows(items: list[Any]) -> list[Marks] | None:
    mark_of = _MARK_OF_ITEM.__getitem__
    rows = []
    for row in items:
        if type(row) not in (list, tuple) or len(row) > MAX_HIGHEST:
            return None
        try:
            rows.append(tuple(map(mark_of, row)))
        except (KeyError, TypeError):
            return None
    return rows
