"""The question that the solver is asked, and the validator's last word on each answer."""

from __future__ import annotations

from collections.abc import Iterable

from .._rules.box import Box
from .._rules.ruleset import Ruleset
from .._table.sets import Set
from .._table.table import Table, table_of
from .._tiles.counts import Counts
from .._validation.check import legal_table
from .._validation.initial_meld import may_use_table


class Position:
    """What a turn starts from. Like the other values here, it is never changed."""

    __slots__ = ("box", "melded", "rack", "rules", "table", "table_is_closed")

    def __init__(self, table: Table, rack: Counts, melded: bool, rules: Ruleset, box: Box) -> None:
        self.table, self.rack, self.melded, self.rules, self.box = table, rack, melded, rules, box
        self.table_is_closed = not may_use_table(melded, rules)
        """Whether the mover has to leave the table alone."""

    def with_table(self, table: Table) -> Position:
        """Give the same mover another table."""
        return Position(table, self.rack, self.melded, self.rules, self.box)

    def as_melded(self) -> Position:
        """Give the position as it would be with the initial meld made."""
        return self if self.melded else Position(self.table, self.rack, True, self.rules, self.box)

    def accept(self, sets: Iterable[Set]) -> Table | None:
        """Return the verdict's table if the built-in rules accept these sets as the table after."""
        return legal_table(self.table, table_of(tuple(sets)), self.rack, self.melded, self.rules, self.box)

    def played(self, after: Table) -> Counts:
        """Give the counts of the tiles that a legal table lays."""
        return after._counts - self.table._counts


class Span:
    """The plays that lay at least the counts `fewest` and at most the counts `most`."""

    __slots__ = ("fewest", "most")

    def __init__(self, fewest: Counts, most: Counts) -> None:
        self.fewest, self.most = fewest, most


class Found:
    """A play that the built-in rules accept."""

    __slots__ = ("table", "value")

    def __init__(self, value: int, table: Table) -> None:
        self.value, self.table = value, table
