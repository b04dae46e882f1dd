"""Stage 4: the ruleset's own rules."""

from __future__ import annotations

import attrs

from .._base.guards import quote, require_items, require_type
from .._base.sealed import Sealed
from .._rules.house_rules import HouseRule
from .._rules.ruleset import Ruleset, house_rules_with
from .._rules.violations import Violation
from .._table.rack import Rack
from .._table.table import Table
from .._tiles.counts import MAX_TILES


@attrs.frozen(init=False, repr=False)
class Turn(Sealed):
    """What a house rule judges: a play that the built-in rules accept."""

    _made_by = "check_turn(), which hands it to each house rule"

    before: Table
    """The table before the turn."""
    after: Table
    """The table after the turn, as the verdict will hold it."""
    rack: Rack
    """The mover's whole rack before the turn."""
    played: Rack
    """The tiles laid from the rack."""
    melded: bool
    """Whether the mover had melded before this turn."""
    rules: Ruleset
    """The rules in force."""

    def __repr__(self) -> str:
        return f"<Turn that plays {self.played}>"


def check_house_rules(turn: Turn) -> tuple[Violation, ...]:
    """Return what every house rule has against a turn."""
    return tuple(violation for rule in house_rules_with(turn.rules, "check") for violation in violations_of(rule, turn))


def violations_of(rule: HouseRule, turn: Turn) -> list[Violation]:
    """Return what one house rule has against a turn."""
    what = f"The answer of house rule {quote(rule.name)}"
    answer = require_items(rule.check(turn), what, MAX_TILES, "an iterable of Violations")
    return [require_type(each, Violation, f"{what}: each item") for each in answer]
