"""Reading rows against the table before them, so that a set that nobody touched stays what it was."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import TypeAlias

from .._base.guards import require_items
from .._notation.reader import Reader, TableLike, texts_of
from .._rules.box import Box, box_of
from .._rules.ruleset import Ruleset, rules_or_standard
from .._table.sets import Set, require_set, set_in, sets_of
from .._table.table import Table, table_of
from .._tiles.counts import MAX_TILES
from .pairing import broken_sets, is_whole_in

Sets: TypeAlias = tuple[Set | None, ...]
"""One reading for each row, or None where the row is empty or invalid."""
Choices: TypeAlias = Mapping[int, tuple[Set, ...]]
"""Readings that some rows may have, by the row's index. Both the rows and their readings are in order."""


def first_of(sets: Sets, choices: Choices) -> Sets:
    """Give each row the first of its choices. A row that has none keeps its reading."""
    return tuple([choices[row][0] if row in choices else each for row, each in enumerate(sets)])


def _keeps_a_set(before: Table, new: Set) -> bool:
    """Say whether a set with a joker is whole in a reading. For any other set, all readings of a row are alike."""
    return any(is_whole_in(old, new) for old in before._joker_sets)


def split_by_sets_kept(before: Table, choices: Choices) -> Iterator[Choices]:
    """Split some choices into parts, in order, so that all the tables of one part leave the same sets whole.

    A reading in which a set with a joker is whole stands alone. The other readings of its row stay together.
    """
    parts_by_row = []
    for readings in choices.values():
        parts: dict[Set | None, list[Set]] = {}
        for new in readings:
            parts.setdefault(new if _keeps_a_set(before, new) else None, []).append(new)
        parts_by_row.append(map(tuple, parts.values()))
    return (dict(zip(choices, each, strict=True)) for each in product(*parts_by_row))


def by_sets_broken(before: Table, sets: Sets, choices: Choices) -> list[list[Choices]]:
    """Split some choices as `split_by_sets_kept` does, and list the parts by how many sets they break, fewest first."""
    parts = list(split_by_sets_kept(before, choices))
    if len(parts) == 1:
        return [parts]
    by_count: dict[int, list[Choices]] = {}
    for part in parts:
        by_count.setdefault(len(broken_sets(before._sets, first_of(sets, part))), []).append(part)
    return [by_count[count] for count in sorted(by_count)]


def least_breaking(before: Table, sets: Sets, choices: Choices) -> Sets:
    """Give the first readings that break the fewest sets."""
    if not any(_keeps_a_set(before, other) for readings in choices.values() for other in readings[1:]):
        return first_of(sets, choices)  # the usual case, which needs no counting
    return first_of(sets, by_sets_broken(before, sets, choices)[0][0])


def read_against(before: Table, after: TableLike, rules: Ruleset | None) -> Table:
    """Read a table that has to be valid, in the readings that break fewest sets of the table before.

    A `Table` is taken as it is, whatever box it came from, and a `Set` among the rows keeps its reading.
    """
    box = box_of(rules_or_standard(rules))
    if isinstance(after, Table):
        return after
    rows = Reader("the table", box).sets(pin_sets(after, "the table", box)[0])
    sets = tuple([require_set(marks, box, index) if marks else None for index, marks in enumerate(rows)])
    box.require(table_of(tuple(filter(None, sets)))._counts, "on the table")
    choices = {row: readings for row, marks in enumerate(rows) if len(readings := sets_of(marks, box)) > 1}
    return table_of(tuple(filter(None, least_breaking(before, sets, choices))))


def pin_sets(table: TableLike, what: str, box: Box) -> tuple[TableLike, Sequence[int]]:
    """Write each `Set` among some rows with all its pins, so that it keeps its reading. Also give their indexes."""
    if isinstance(table, (str, set, frozenset)):  # the reader refuses rows that have no order
        return table, ()
    rows = require_items(table, what, MAX_TILES, "a Table, text or a list of rows")
    pinned = {
        row: texts_of(each._pinned) for row, each in enumerate(rows) if isinstance(each, Set) and set_in(each, box)
    }
    return [pinned.get(row, each) for row, each in enumerate(rows)], list(pinned)
