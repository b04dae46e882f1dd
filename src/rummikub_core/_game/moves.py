"""What a player can do, and the public record of having done it."""

from __future__ import annotations

from functools import lru_cache
from typing import TypeAlias

import attrs

from .._base.errors import SearchLimitError
from .._base.guards import require_bool, require_int, wrong_type
from .._base.pydantic_hooks import PydanticHooks
from .._base.sealed import Sealed
from .._notation.reader import Reader, TableLike, texts_of
from .._rules.ruleset import Ruleset
from .._table.rack import Rack
from .._table.sets import Set
from .._table.table import Table

_texts = lru_cache(maxsize=4096)(texts_of)  # from one play to the next, most sets stay


def _rows(rows: TableLike) -> tuple[tuple[str, ...], ...]:
    if type(rows) is Table and not any(has_one_numbered_tile(each) for each in rows._joker_sets):
        return tuple([_texts(each._marks) for each in rows._sets])
    if type(rows) in (Table, list, tuple):
        rows = [_texts(row._pinned) if type(row) is Set and has_one_numbered_tile(row) else row for row in rows]
    return tuple([texts_of(row) for row in Reader("the table after").rows(rows)])


def has_one_numbered_tile(found: Set) -> bool:
    """Say whether a set needs pins in a play, since the table before would else decide between run and group."""
    return found._numbered.bit_count() == 1


def has_joker(row: tuple[str, ...]) -> bool:
    """Say whether a row of a play has a joker of any kind."""
    return "j" in "".join(row)


def _touched(touched: bool) -> bool:
    return require_bool(touched, "touched")


def _seat(seat: int) -> int:
    return require_int(seat, "seat")


class _KeepsItsSets:
    __slots__ = ("_given",)  # not an attrs field: it is the same rows in another form, and no part of the value


@attrs.frozen(init=False, repr=False)
class Play(_KeepsItsSets, PydanticHooks):
    """Leave these rows on the table. They are judged when the move is applied."""

    rows: tuple[tuple[str, ...], ...]
    """The whole table after the turn: given as a table, text or lists, and kept as rows of tile texts."""
    from_version_1: bool = False
    """Whether the rows are read as in a save of format version 1. :func:`loads` sets it where that could matter."""

    def __init__(self, rows: TableLike, *, from_version_1: bool = False) -> None:
        object.__setattr__(self, "rows", _rows(rows))
        object.__setattr__(self, "from_version_1", require_bool(from_version_1, "from_version_1"))
        if type(rows) is Table:
            object.__setattr__(self, "_given", rows)
        elif type(rows) in (list, tuple) and Set in map(type, rows):
            given = [row if type(row) is Set else texts for row, texts in zip(rows, self.rows, strict=True)]
            object.__setattr__(self, "_given", tuple(given))

    def __repr__(self) -> str:
        table = " | ".join(" ".join(row) for row in self.rows)
        return f"Play({table!r}{', from_version_1=True' if self.from_version_1 else ''})"


class _MoveWithoutFields(PydanticHooks):
    """Not an attrs class, because serializers would write each of these moves as the same ``{}``."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(type(self).__name__)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class Draw(_MoveWithoutFields):
    """Draw ``draw_count`` tiles, usually one. That ends the turn."""

    __slots__ = ()


class Pass(_MoveWithoutFields):
    """Do nothing. It is allowed only when the pool is empty."""

    __slots__ = ()


@attrs.frozen
class Forfeit(PydanticHooks):
    """Give up the turn and draw a penalty. The table stays as it was."""

    touched: bool = attrs.field(converter=_touched)
    """True after a failed manipulation; false if time ran out on an untouched table."""


@attrs.frozen
class Resign(PydanticHooks):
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


def table_after(play: Play) -> TableLike:
    """Give a play's rows with the `Table` or the `Set`s that it was made from, so that it is judged as those are."""
    return getattr(play, "_given", play.rows)


def as_logged(play: Play, table: Table) -> Play:
    """Give a play that leaves this table even after saving.

    That is the play itself, unless one of its `Set`s was legal only in another reading, which its pins would rule out.
    """
    given = table_after(play)
    if given is table or given is play.rows:
        return play
    laid = [row for row in given if row]
    changed = [row for row, read in zip(laid, table._sets, strict=True) if type(row) is Set and row != read]
    return Play(table) if changed else play


def has_play(table: Table, rack: Rack, melded: bool, rules: Ruleset) -> bool:
    """Say whether a player has a play, for the rules that ask. If the search runs out of nodes, they have none."""
    from .._solver.api import can_play  # only those rules load the solver

    try:
        return can_play(table, rack, melded=melded, rules=rules)
    except SearchLimitError:
        return False


@attrs.frozen(init=False)
class Event(Sealed, PydanticHooks):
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
