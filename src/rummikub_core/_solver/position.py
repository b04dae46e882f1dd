"""The question that the solver is asked, and the validator's last word on each answer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from .._box import Box
from .._rules import Ruleset
from .._sets.sets import Set
from .._table import Table, table_of
from .._validation.check import judge_built_in
from .._validation.draft import read_draft
from .._validation.initial_meld import may_use_table


class Position(NamedTuple):
    """What a turn starts from."""

    table: Table
    rack: int
    melded: bool
    rules: Ruleset
    box: Box

    @property
    def table_is_closed(self) -> bool:
        """Whether the mover has to leave the table alone."""
        return not may_use_table(self.melded, self.rules)

    def accept(self, sets: Iterable[Set]) -> Table | None:
        """Return the verdict's table if the built-in rules accept these sets as the table after."""
        draft = read_draft(table_of(tuple(sets)), self.box)
        return judge_built_in(self.table, draft, self.rack, self.melded, self.rules, self.box).table

    def played(self, after: Table) -> int:
        """Give the counts of the tiles that a legal table lays."""
        return after._counts - self.table._counts


class Span(NamedTuple):
    """The plays that lay at least the counts `fewest` and at most the counts `most`."""

    fewest: int
    most: int
