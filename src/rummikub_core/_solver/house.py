"""House rules, which the search cannot see into: it can only show them tables, and hear what they have against them."""

from __future__ import annotations

from typing import Any, NamedTuple

import attrs

from .._base.sealed import build
from .._changes.pairing import broken_sets
from .._rules.ruleset import house_rules_with
from .._table.rack import rack_of
from .._table.table import Table
from .._tiles.counts import NOTHING, Counts, common, pack_tiles, union
from .._validation.house_rules import Turn, violations_of
from .branching.search import Search
from .budget import Budget, OutOfNodesError
from .question import WEIGHTLESS, Position
from .tidy import tidied

_SHARE_FOR_TIDYING = 100
"""One part in this many of the budget may go on the tidy form of a table that was refused."""


class Refusal(NamedTuple):
    """What the house rules have against a table."""

    final: bool
    """Whether they would refuse every table of the same tiles."""
    named: Counts
    """The played tiles that they object to."""


class _WatchedTurn(Turn):
    """A turn that notes whether `after` was read. A rule that does not read it refuses every table of the play.

    It equals the plain `Turn` with the same fields, and its copies are plain.
    """

    __slots__ = ("_looked",)
    _looked: bool

    def __getattribute__(self, name: str) -> Any:
        if name == "after":
            object.__setattr__(self, "_looked", True)
        return super().__getattribute__(name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Turn) and attrs.astuple(self, recurse=False) == attrs.astuple(other, recurse=False)

    __hash__ = Turn.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return build, (Turn, *attrs.astuple(self, recurse=False))


class HouseJudge:
    """Finds a table that the house rules accept, for a play that the built-in rules do."""

    def __init__(self, position: Position, breaks: int | None) -> None:
        """No table that it offers breaks more than `breaks` sets."""
        self._position, self._breaks = position, breaks
        self._rules = house_rules_with(position.rules, "check")

    def refusal_of(self, table: Table) -> Refusal | None:
        """Say what the house rules have against a table, if anything."""
        position = self._position
        before, rack, melded, rules = position.table, position.rack, position.melded, position.rules
        played, refused, named = position.played(table), False, NOTHING
        for rule in self._rules:
            turn = build(_WatchedTurn, before, table, rack_of(rack), rack_of(played), melded, rules)
            object.__setattr__(turn, "_looked", False)
            if violations := violations_of(rule, turn):
                refused = True
                named = union(named, common(pack_tiles([tile for each in violations for tile in each.tiles]), played))
                if not turn._looked:
                    return Refusal(True, named)
        return Refusal(False, named) if refused else None

    def quick_answer(self, table: Table, budget: Budget) -> Table | Refusal:
        """Try a table, and if need be its tidy form."""
        refusal = self.refusal_of(table)
        if refusal is not None and not refusal.final:
            allowance = budget.share(_SHARE_FOR_TIDYING)
            table = tidied(self._position, table, allowance)
            budget.take_back(allowance)
            refusal = self.refusal_of(table)
        return table if refusal is None else refusal

    def full_answer(self, played: Counts, budget: Budget) -> Table | None:
        """Try every table that lays these tiles."""
        return self._first_accepted(played, self._breaks, budget)

    def tidiest(self, table: Table, budget: Budget) -> Table:
        """Tidy a table that the house rules accept, as far as they and the budget allow."""
        position = self._position
        tidy = tidied(position, table, budget)
        if self.refusal_of(tidy) is None:
            return tidy
        fewest, most = [len(broken_sets(position.table._sets, each._sets)) for each in (tidy, table)]
        try:
            for breaks in range(fewest, most):
                if (accepted := self._first_accepted(position.played(table), breaks, budget)) is not None:
                    return accepted
        except OutOfNodesError:
            pass
        return table

    def _first_accepted(self, played: Counts, breaks: int | None, budget: Budget) -> Table | None:
        for table in Search(self._position, WEIGHTLESS, budget, breaks).every_table(played):
            refusal = self.refusal_of(table)
            if refusal is None or refusal.final:
                return table if refusal is None else None
        return None
