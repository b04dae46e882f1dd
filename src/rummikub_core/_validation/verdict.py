"""The answer to "is this turn legal?"."""

from __future__ import annotations

import attrs

from .._base.pydantic_hooks import PydanticHooks
from .._base.sealed import Sealed
from .._rules.violations import Violation
from .._table.rack import Rack
from .._table.sets import Set
from .._table.table import Table


@attrs.frozen(init=False, repr=False)
class Verdict(Sealed, PydanticHooks):
    """Whether a turn is legal, and why not. It is true if the turn is legal.

    It is also the live feedback on a turn that is not finished.
    """

    _made_by = "check_turn()"

    violations: tuple[Violation, ...]
    """What the first stage that found something wrong found."""
    table: Table | None
    """The table after a legal turn, in the order of the rows. ``None`` for an illegal turn."""
    played: Rack
    """The tiles after, less the tiles before: what has left the rack."""
    sets: tuple[Set | None, ...]
    """For each row after, its set, or ``None`` if the row is empty or invalid."""
    points_laid: int | None
    """What counts towards the initial meld so far, or ``None`` if the mover had melded.

    With ``meld_then_play``, the count stops as soon as it is enough.
    """
    points_short: int
    """The points still needed for the initial meld. It is 0 if there are enough, or the mover had melded."""

    @property
    def legal(self) -> bool:
        """Whether the rules accept the turn."""
        return not self.violations

    def __bool__(self) -> bool:
        return not self.violations

    def __repr__(self) -> str:
        if self.legal:
            return f"<Verdict legal, played {self.played}>"
        return f"<Verdict illegal: {', '.join(dict.fromkeys(repr(str(each.code)) for each in self.violations))}>"
