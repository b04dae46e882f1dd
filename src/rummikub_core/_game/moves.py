"""What a player can do, and the public record of having done it."""

from __future__ import annotations

from typing import TypeAlias

import attrs

from .._guards import require_int, require_type, wrong_type
from .._notation import Reader, TableLike, texts_of
from .._rack import Rack
from .._sealed import Sealed


def _rows(rows: TableLike) -> tuple[tuple[str, ...], ...]:
    return tuple([texts_of(row) for row in Reader("the table after").rows(rows)])


def _touched(touched: bool) -> bool:
    return require_type(touched, bool, "touched")


def _seat(seat: int) -> int:
    return require_int(seat, "seat")


@attrs.frozen(repr=False)
class Play:
    """Leave these rows on the table. They are judged when the move is applied."""

    rows: tuple[tuple[str, ...], ...] = attrs.field(converter=_rows)
    """The whole table after the turn: given as a table, text or lists, and kept as rows of tile texts."""

    def __repr__(self) -> str:
        return f"Play({' | '.join(' '.join(row) for row in self.rows)!r})"


@attrs.frozen
class Draw:
    """Draw one tile, which ends the turn."""


@attrs.frozen
class Pass:
    """Do nothing. It is allowed only when the pool is empty."""


@attrs.frozen
class Forfeit:
    """Give up the turn and draw a penalty. The table stays as it was."""

    touched: bool = attrs.field(converter=_touched)
    """True after a failed manipulation; false if time ran out on an untouched table."""


@attrs.frozen
class Resign:
    """Leave the round. It is allowed out of turn."""

    seat: int = attrs.field(converter=_seat)
    """The seat that leaves."""


Move: TypeAlias = Play | Draw | Pass | Forfeit | Resign
"""Any move. It works with ``isinstance``, and may gain members."""


def require_move(move: object, what: str) -> Move:
    """Return anything that is a move."""
    if not isinstance(move, Move):
        raise wrong_type(what, "a Play, Draw, Pass, Forfeit or Resign", move)
    return move


@attrs.frozen(init=False)
class Event(Sealed):
    """One move, as everyone at the table saw it."""

    _made_by = "GameState.log"

    seat: int
    """Who moved."""
    move: Move
    """What they did."""
    played: Rack
    """The tiles that they laid."""
    drawn: int
    """How many tiles they drew."""
