"""The rows that a player proposes, which may be anything."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias, cast

from .._box import Box
from .._counts import MAX_TILES, pack
from .._notation import MARK_TEXTS, Marks, Reader, TableLike, unpinned
from .._sets.sets import Set, sets_of
from .._table import Table, table_of
from .._tiles import MAX_HIGHEST, TILES

Sets: TypeAlias = tuple[Set | None, ...]
"""One reading for each row, or None where the row is empty or invalid."""
Choices: TypeAlias = list[tuple[Set, ...]]
"""All the readings of each row, the preferred one first."""

_MOST_QUICK_ROWS = MAX_TILES // MAX_HIGHEST
_MARK_OF_ITEM: dict[object, int] = {text: mark for mark, text in MARK_TEXTS.items()}
_MARK_OF_ITEM |= {tile: tile._code for tile in TILES}


class Draft(NamedTuple):
    """The rows after a turn."""

    sets: Sets
    """Each row's preferred reading."""
    counts: int
    table: Table | None
    """Those readings as a table, if no row is invalid."""
    typed: list[Marks] | None
    """Each row as it was given, unless all were given as sets."""

    def rows(self) -> list[Marks]:
        """Give each row's marks."""
        return self.typed if self.typed is not None else [each._marks for each in cast(Table, self.table)]

    def choices(self, box: Box) -> Choices:
        """Give each row's readings."""
        return [
            () if each is None else self.readings(row, box) if each._reading.joker_numbers else (each,)
            for row, each in enumerate(self.sets)
        ]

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
