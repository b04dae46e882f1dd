"""The rows that a player proposes, which may be anything."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, cast

from .._changes.readings import Choices, Sets, first_of, least_breaking, pin_sets, split_by_sets_kept
from .._notation.reader import Reader, TableLike, printed_in
from .._rules.box import Box, widest_box
from .._rules.violations import Violation
from .._table.sets import Set, sets_of
from .._table.table import Table, table_in, table_of
from .._tiles.codes import MAX_HIGHEST, Marks, unpinned
from .._tiles.counts import MAX_TILES, Counts, pack

Explanation: TypeAlias = Callable[[], Violation]
"""A violation that is put into words only on demand: the solver is often refused, and never asks why."""

_MOST_QUICK_ROWS = MAX_TILES // MAX_HIGHEST
_MARK_OF_ITEM = printed_in(widest_box())


class Draft:
    """The rows after a turn."""

    def __init__(
        self,
        sets: Sets,
        counts: Counts,
        table: Table | None,
        typed: list[Marks] | None,
        choices: Choices,
        given_as_sets: Sequence[int],
    ) -> None:
        self.sets = sets
        """Each row's likeliest reading."""
        self.counts = counts
        self.table = table
        """Those readings as a table, if no row is invalid."""
        self.typed = typed
        """Each row as it was given, unless all were given as sets."""
        self.choices = choices
        """The readings of each row that has several."""
        self.given_as_sets = given_as_sets
        """Those of the typed rows that were given as a `Set`, and so were written with all their pins."""

    def rows(self) -> list[Marks]:
        """Give each row's marks."""
        return self.typed if self.typed is not None else [each._marks for each in cast(Table, self.table)]

    def read_as(self, sets: Sets) -> Table:
        """Give the table of one choice of readings, if no row is invalid."""
        if sets is self.sets and self.table is not None:
            return self.table
        return table_of(tuple([each for each in sets if each is not None]))

    def against(self, before: Table) -> Draft:
        """Give this draft in the readings that break the fewest sets of the table before."""
        if not (self.choices and before._joker_sets):
            return self
        sets = least_breaking(before, self.sets, self.choices)
        table = None if self.table is None else self.read_as(sets)
        return Draft(sets, self.counts, table, self.typed, self.choices, self.given_as_sets)

    def as_printed(self, box: Box) -> Draft | None:
        """Give this draft with each `Set` open to all the readings of its printed form, if that adds any."""
        more = {}
        for row in range(len(self.sets)) if self.typed is None else self.given_as_sets:
            each = cast(Set, self.sets[row])
            if each._jokers and len(readings := sets_of(each._marks, box)) > 1:
                more[row] = readings
        if not more:
            return None
        choices = dict(sorted({**self.choices, **more}.items()))
        return Draft(self.sets, self.counts, self.table, self.rows(), choices, ())

    def distinct_readings(self, before: Table) -> list[Sets]:
        """List the preferred readings for each way to keep sets of the table before, earlier rows first."""
        if not self.choices:
            return [self.sets]
        return [first_of(self.sets, part) for part in split_by_sets_kept(before, self.choices)]


def read_draft(after: TableLike, box: Box) -> Draft:
    """Read the rows after. Parsed sets and clean lists of tiles skip the general reader."""
    rows = None
    given_as_sets: Sequence[int] = ()
    if type(after) in (list, tuple) and len(items := cast("list[Any]", after)) <= _MOST_QUICK_ROWS:
        if set(map(type, items)) == {Set}:
            after = table_of(tuple(items))
        else:
            rows = _clean_rows(items)
    if isinstance(after, Table):
        table = table_in(after, box) if after._reach & box.reads_again else after
        if table is not None:
            return Draft(table._sets, table._counts, table, None, {}, ())
    if rows is None:
        after, given_as_sets = pin_sets(after, "the table after", box)
        rows = Reader("the table after", box, any_tile=True).rows(after)

    readings = [sets_of(marks, box) for marks in rows]
    sets = tuple([each[0] if each else None for each in readings])
    choices = {row: each for row, each in enumerate(readings) if len(each) > 1}
    table = table_of(tuple([each for each in sets if each is not None]))
    loose = [code for marks, each in zip(rows, sets, strict=True) if each is None for code in unpinned(marks)]
    return Draft(sets, table._counts + pack(loose), None if loose else table, rows, choices, given_as_sets)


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
