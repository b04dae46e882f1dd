"""Stage 4: the ruleset's own rules."""

from __future__ import annotations

import attrs

from .._counts import MAX_TILES
from .._guards import quote, require_items, require_type
from .._rack import Rack
from .._rules import HouseRule, Ruleset
from .._sealed import Sealed
from .._table import Table
from .._violations import Violation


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
    return tuple(violation for rule in turn.rules.house_rules for violation in violations_of(rule, turn))


def violations_of(rule: HouseRule, turn: Turn) -> list[Violation]:
    """Return what one house rule has against a turn."""
    what = f"The answer of house rule {quote(rule.name)}"
    answer = require_items(rule.check(turn), what, MAX_TILES, "an iterable of Violations")
    return [require_type(each, Violation, f"{what}: each item") for each in answer]
