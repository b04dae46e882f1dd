"""Why a move is refused: a stable code, the facts as data, and a sentence for the player."""

from __future__ import annotations

import enum
from collections.abc import Iterable

import attrs

from .._base.errors import RummikubError
from .._base.guards import require_choice, require_int, require_items, require_type
from .._base.pydantic_hooks import PydanticHooks
from .._tiles.counts import MAX_TILES
from .._tiles.tile import Tile


class ViolationCode(enum.StrEnum):
    """The built-in reasons for refusing a move. Each member equals its name in lower case."""

    INVALID_SET = enum.auto()
    TABLE_TILE_MISSING = enum.auto()
    TILE_NOT_ON_RACK = enum.auto()
    NOTHING_PLAYED = enum.auto()
    INITIAL_MELD_USES_TABLE = enum.auto()
    INITIAL_MELD_TOO_LOW = enum.auto()
    JOKER_NOT_REPLACED = enum.auto()
    JOKER_SET_LOCKED = enum.auto()
    JOKER_NOT_IN_NEW_SET = enum.auto()
    JOKER_NEEDS_RACK_TILES = enum.auto()
    POOL_EMPTY = enum.auto()
    MUST_DRAW = enum.auto()
    NOT_YOUR_TURN = enum.auto()
    ROUND_OVER = enum.auto()
    INITIAL_MELD_HAS_JOKER = enum.auto()
    TABLE_REARRANGED = enum.auto()
    MUST_PLAY = enum.auto()


class SetFault(enum.StrEnum):
    """Why a row is no set. Each member equals its name in lower case."""

    NOT_IN_BOX = enum.auto()
    """It holds a tile that this game does not have."""
    TOO_SHORT = enum.auto()
    """It has fewer than three tiles."""
    ONLY_JOKERS = enum.auto()
    """It has no numbered tile."""
    DUPLICATE_TILE = enum.auto()
    """It holds the same numbered tile twice."""
    MIXED = enum.auto()
    """Its tiles share neither a colour nor a number."""
    TOO_LONG = enum.auto()
    """It has more tiles than there are colours for a group, or numbers for a run."""
    WRAPS = enum.auto()
    """It would be a run only if 1 came after the highest number."""
    GAP = enum.auto()
    """It is a run, or an extra set, with more holes than jokers."""
    BAD_PIN = enum.auto()
    """It would be a set, but not with its jokers on the numbers that they are pinned to."""
    OUT_OF_ORDER = enum.auto()
    """Its tiles would be a set in another order, but ``ordered_runs`` or a special joker makes the order binding."""
    TOO_MANY_JOKERS = enum.auto()
    """It has more jokers than ``jokers_per_set``."""
    BAD_DOUBLE = enum.auto()
    """A double joker has no two numbers, or no two colours, to stand for."""
    BAD_COLOR_CHANGE = enum.auto()
    """A colour-change joker is in a group, fills no number, or has the same colour on both sides."""
    BAD_MIRROR = enum.auto()
    """It has two mirrors, or the two sides of its mirror differ, or they are neither a run nor a group."""


MAX_CHOICES = 100
_CODES = {code.value: code for code in ViolationCode}
FAULTS = {fault.value: fault for fault in SetFault}


def _code(code: ViolationCode | str) -> ViolationCode | str:
    if not require_type(code, str, "A violation's code"):
        raise RummikubError("A violation's code cannot be empty")
    return _CODES.get(code, code)


def _message(message: str) -> str:
    return require_type(message, str, "A violation's message")


def _indexes(indexes: Iterable[int]) -> tuple[int, ...]:
    items = require_items(indexes, "A violation's list of indexes", MAX_TILES)
    return tuple([require_int(index, "An index in a violation") for index in items])


def _tiles(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    items = require_items(tiles, "A violation's list of tiles", MAX_TILES)
    return tuple([require_type(tile, Tile, "A tile in a violation") for tile in items])


def _choices(choices: Iterable[Iterable[Tile]]) -> tuple[tuple[Tile, ...], ...]:
    return tuple(map(_tiles, require_items(choices, "A violation's list of choices", MAX_CHOICES)))


def _cause(cause: SetFault | str | None) -> SetFault | None:
    return None if cause is None else require_choice(cause, FAULTS, "cause")


def _points(points: int | None) -> int | None:
    return None if points is None else require_int(points, "A violation's points")


@attrs.frozen(kw_only=True, repr=False)
class Violation(PydanticHooks):
    """One reason why a move is refused. Facts that do not apply to its code are empty or ``None``."""

    code: ViolationCode | str = attrs.field(converter=_code)
    """A :class:`ViolationCode`, or a house rule's own string. Codes are stable; messages may be reworded."""
    message: str = attrs.field(converter=_message)
    """The reason in English, for a player. It counts sets from 1."""
    rows: tuple[int, ...] = attrs.field(default=(), converter=_indexes)
    """The offending rows of the table after, counted from 0."""
    sets_before: tuple[int, ...] = attrs.field(default=(), converter=_indexes)
    """The sets of the table before that are concerned, counted from 0."""
    tiles: tuple[Tile, ...] = attrs.field(default=(), converter=_tiles)
    """The offending tiles."""
    missing: tuple[Tile, ...] = attrs.field(default=(), converter=_tiles)
    """Tiles that are called for: the holes of a run, or those that can replace a joker.

    All of them are needed, unless there are :attr:`choices`.
    """
    choices: tuple[tuple[Tile, ...], ...] = attrs.field(default=(), converter=_choices, eq=False)
    """For each tile needed, those of which any one will do. It is empty if each :attr:`missing` tile is needed once.

    The joker of ``r7 b7 j`` is replaced by o7 or k7, so it has the one choice ``(o7, k7)``. Under ``joker_both_colors``
    it takes both, and there are no choices.
    """
    cause: SetFault | None = attrs.field(default=None, converter=_cause)
    """What is wrong with an invalid set."""
    points_laid: int | None = attrs.field(default=None, converter=_points)
    """What an initial meld that is too low is worth."""
    points_needed: int | None = attrs.field(default=None, converter=_points)
    """What the initial meld has to be worth in all."""

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Violation {str(self.code)!r}: {self.message!r}>"
