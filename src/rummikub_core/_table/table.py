"""The sets on the table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, overload

from .._base.drawable import Drawable
from .._base.errors import InvalidSetError
from .._base.pydantic_hooks import PydanticHooks
from .._base.sealed import Opaque, build
from .._notation.reader import Reader, TableLike, TilesLike
from .._rules.box import Box, box_of, widest_box
from .._rules.ruleset import STANDARD, Ruleset, rules_or_standard
from .._rules.violations import SetFault
from .._tiles.codes import Marks, unpinned
from .._tiles.counts import NOTHING, Counts, includes, pack
from .._tiles.tile import Tile
from .faults import invalid_set, name_row
from .rack import Rack, rack_of
from .readings import lies_as
from .sets import Set, require_set, set_in, sets_of


class Table(Opaque, Drawable, PydanticHooks):
    """Valid sets in an order. It iterates over them, and supports ``len()``, indexing and ``in``.

    ``in`` looks for a set, given as a :class:`Set`, text or a list of tiles. Given one tile, it looks for that tile.

    The order is kept for display only: two tables with the same sets in another order are equal.
    """

    __slots__ = ("_sets", "_joker_sets", "_counts", "_reach")  # noqa: RUF023 - in the order of `table_of`
    _made_by = "Table.parse()"

    _sets: tuple[Set, ...]
    _joker_sets: tuple[Set, ...]
    _counts: Counts
    _reach: int

    @staticmethod
    def parse(text: TableLike, *, rules: Ruleset | None = None, colors: Mapping[str, str] | None = None) -> Table:
        """Read text such as ``r4 r5 r6 | b7 k7 j``, or a list of rows, each in its preferred reading.

        Raises :class:`InvalidSetError` for a row that is not a set.
        `colors` maps your own letters or words to our colours.

        >>> rk.Table.parse("r4-6; 7 blue, 7 black, joker")
        <Table r4 r5 r6 | b7 k7 j>
        """
        box = box_of(rules_or_standard(rules))
        table = read_table(text, "the table", box, colors)
        box.require(table._counts, "on the table")
        return table

    @property
    def tiles(self) -> Rack:
        """All the tiles on the table."""
        return rack_of(self._counts)

    def __contains__(self, item: Set | TilesLike | Tile) -> bool:
        if isinstance(item, Set):
            return item in self._sets
        if not isinstance(item, (Tile, Iterable)):
            return False
        marks = Reader("the set").row([item] if isinstance(item, Tile) else item)
        counts = pack(unpinned(marks))
        if len(marks) == 1:
            return includes(self._counts, counts)
        return any(_may_be_read_as(marks, each) for each in self._sets if each._counts == counts)

    def __iter__(self) -> Iterator[Set]:
        return iter(self._sets)

    def __len__(self) -> int:
        return len(self._sets)

    @overload
    def __getitem__(self, index: int) -> Set: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Set, ...]: ...
    def __getitem__(self, index: int | slice) -> Set | tuple[Set, ...]:
        return self._sets[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return NotImplemented
        return self._counts == other._counts and _sorted_rows(self) == _sorted_rows(other)

    def __hash__(self) -> int:
        return hash(_sorted_rows(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return table_of, (self._sets,)

    def __str__(self) -> str:
        return " | ".join(map(str, self._sets))

    def __repr__(self) -> str:
        return f"<Table {str(self) or '(empty)'}>"


def _may_be_read_as(marks: Marks, found: Set) -> bool:
    """Say whether a row of a set's tiles has that set as a reading. A table does not know its rules."""
    if not found._jokers or lies_as(marks, found._reading) or tuple(sorted(marks)) == found._key:
        return True
    return any(found in sets_of(marks, box) for box in (box_of(STANDARD), widest_box()))


def _sorted_rows(table: Table) -> tuple[Marks, ...]:
    return tuple(sorted([each._key for each in table._sets]))


def table_of(sets: tuple[Set, ...]) -> Table:
    """Put sets on a table."""
    counts, reach = NOTHING, 0
    joker_sets = []
    for each in sets:
        counts += each._counts
        reach |= each._reach
        if each._jokers:
            joker_sets.append(each)
    return build(Table, sets, tuple(joker_sets), counts, reach)


EMPTY_TABLE = table_of(())


def read_table(table: TableLike, what: str, box: Box, colors: Mapping[str, str] | None = None) -> Table:
    """Read a table that has to be valid. The caller checks the number of copies against the box."""
    if not isinstance(table, Table):
        rows = Reader(what, box, colors).sets(table)
        return table_of(tuple([require_set(marks, box, index) for index, marks in enumerate(rows) if marks]))
    if not table._reach & box.reads_again:
        return table
    fitted = table_in(table, box)
    if fitted is None:
        raise _misfit(table, box)
    return fitted


def table_in(table: Table, box: Box) -> Table | None:
    """Give a table with each set as a box has it, or None if the box lacks one of them."""
    sets = [found for each in table._sets if (found := set_in(each, box)) is not None]
    return table_of(tuple(sets)) if len(sets) == len(table._sets) else None


def _misfit(table: Table, box: Box) -> InvalidSetError:
    """Explain the first set that was parsed under other rules, and does not fit these."""
    index, found = next((index, each) for index, each in enumerate(table) if set_in(each, box) is None)
    # The rules for sets name the cause, unless they would read the same tiles in another way.
    cause = SetFault.NOT_IN_BOX if sets_of(found._marks, box) else invalid_set(found._marks, box).cause
    reason = box.misfit(found._reach) or "comes from a house rule's extra_sets, and these rules do not have it"
    return InvalidSetError(f"{name_row(found._marks, index)} {reason}", cause, index)


def as_table(table: TableLike, rules: Ruleset | None) -> Table:
    """Take a `Table` as it is, whatever box it came from, and parse anything else."""
    rules = rules_or_standard(rules)
    return table if isinstance(table, Table) else Table.parse(table, rules=rules)
