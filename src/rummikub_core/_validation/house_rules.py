"""Stage 4: the ruleset's own rules."""

from __future__ import annotations

import attrs

from .._base.errors import IllegalMoveError
from .._base.guards import quote, require_items, require_type
from .._base.sealed import Sealed, build
from .._notation.reader import TableLike, TilesLike
from .._rules.box import box_of
from .._rules.house_rules import HouseRule
from .._rules.ruleset import Ruleset, house_rules_with, rules_or_standard
from .._rules.violations import Violation
from .._table.rack import Rack, rack_of
from .._table.table import Table
from .._tiles.counts import MAX_TILES
from .draft import read_draft


@attrs.frozen(init=False, repr=False)
class Turn(Sealed):
    """What a house rule judges: a play that the built-in rules accept."""

    _made_by = "Turn.of()"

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

    @staticmethod
    def of(before: TableLike, after: TableLike, rack: TilesLike, *, melded: bool, rules: Ruleset | None = None) -> Turn:
        """Make the turn that :func:`check_turn` would show to a house rule, so that a rule can be tested alone.

        It takes the same arguments, and asks no house rule's ``check``.

        Raises:
            IllegalMoveError: The built-in rules refuse the turn, so no house rule would see it.

        Example:
            >>> rk.Turn.of("r4 r5 r6", "r4 r5 r6 r7", "r7 b2", melded=True)
            <Turn that plays r7>
        """
        from .check import judge_built_in, read_position  # that module needs this class

        rules = rules_or_standard(rules)
        box = box_of(rules)
        table, tiles = read_position(before, rack, melded, box)
        verdict = judge_built_in(table, read_draft(after, box), tiles, melded, rules, box)
        if verdict.table is None:
            raise IllegalMoveError("; ".join(map(str, verdict.violations)), verdict.violations)
        return build(Turn, table, verdict.table, rack_of(tiles), verdict.played, bool(melded), rules)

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
