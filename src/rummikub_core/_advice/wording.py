"""The sentences of `why_not`. Each stands alone: the player may never see the attempt, so none counts its rows."""

from __future__ import annotations

from .._base.wording import counted, listed
from .._changes.pairing import pair_equal
from .._rules.ruleset import Ruleset
from .._rules.violations import Violation, ViolationCode
from .._table.rack import Rack, rack_of
from .._table.sets import Set
from .._table.table import Table
from .._tiles.counts import less
from .._tiles.tile import JOKER_NAMES, Tile

_MOST_HELPFUL_TILES = 8


def no_set(tile: Tile | None) -> str:
    """Say that a tile has no partners."""
    if tile is None:
        return "None of your tiles makes a set, even with the tiles on the table."
    return f"No set can be made with {_name(tile, 'the')} from your rack and the table."


def tiles_left_over(tile: Tile | None, before: Table, attempt: Table, left_over: Rack) -> str:
    """Say which of the table's tiles an attempt has no place for."""
    if attempt == before:
        (twin,) = left_over
        return f"Your {_name(twin)} fits only in place of {_name(twin, 'the')} on the table, which would be left over."
    return f"{_you_could(tile, before, attempt)}, but that {_would_leave(left_over)}."


def no_opening(tile: Tile | None, left_over: Rack) -> str:
    """Say the same to a player who may not use the table yet, and so has to hear about their own tiles first."""
    return f"Your own tiles make no opening{_with(tile)}, and using the table {_would_leave(left_over)}."


def refused(tile: Tile | None, before: Table, attempt: Table, violation: Violation, rules: Ruleset) -> str:
    """Say what the built-in rules have against an attempt."""
    pairing = pair_equal(before._sets, attempt._sets)
    if not pairing.only_before:
        added = [attempt[row] for row in pairing.only_after]
        sets = str(added[0]) if len(added) == 1 else _in_brackets(added)
        opening = f"Your best opening{_with(tile)}, {sets},"
        has_joker = not rules.opening_jokers and any(each._jokers for each in added)
        if has_joker and violation.code in (ViolationCode.INITIAL_MELD_HAS_JOKER, ViolationCode.INITIAL_MELD_TOO_LOW):
            return f"{opening} has a joker, and an opening may not use one."
        if violation.code is ViolationCode.INITIAL_MELD_TOO_LOW:
            points = sum(each.value for each in added)
            return f"{opening} is worth {points}: {rules.initial_meld - points} short."
    return f"{_you_could(tile, before, attempt)}, but {_objection(violation, before, rules)}."


def refused_by_house(tile: Tile | None, before: Table, attempt: Table, violation: Violation) -> str:
    """Pass on what a house rule has against an attempt."""
    return f"{_you_could(tile, before, attempt)}, but a house rule says: {violation.message.rstrip('.!')}."


def what_would_help(helpful: Rack) -> str:
    """Name the tiles that would allow the play."""
    names = [_name(tile, "a") for tile in helpful]
    if not names:
        return "Drawing one more tile would not help."
    if len(names) > _MOST_HELPFUL_TILES:
        return f"Drawing any of {len(names)} different tiles would do it, such as {listed(names[:3], 'or')}."
    return f"Drawing {listed(names, 'or')} would do it."


def _objection(violation: Violation, before: Table, rules: Ruleset) -> str:
    sets = _in_brackets([before[index] for index in violation.sets_before])
    objections: dict[str, str] = {
        ViolationCode.INITIAL_MELD_USES_TABLE: "you may not use the table until you have opened",
        ViolationCode.INITIAL_MELD_TOO_LOW: (
            f"you may use the table only if you also lay sets of your own worth {rules.initial_meld}"
            f"{'' if rules.opening_jokers else ', with no joker'}"
        ),
        ViolationCode.TABLE_REARRANGED: f"that takes apart {sets}, and sets may only be added to",
        ViolationCode.JOKER_NOT_REPLACED: f"that takes a joker from {sets} without replacing it",
        ViolationCode.JOKER_SET_LOCKED: f"that takes apart {sets}, and a set with a joker may only be added to",
        ViolationCode.JOKER_NOT_IN_NEW_SET: "that moves a joker to a set that is already there, and it needs a new one",
        ViolationCode.JOKER_NEEDS_RACK_TILES: (
            f"a joker from the table must be laid with {counted(rules.joker_rack_tiles, 'tile')} from your rack"
        ),
    }
    return objections[violation.code]


def _you_could(tile: Tile | None, before: Table, attempt: Table) -> str:
    """Begin a sentence with the set that the tile would go into."""
    tile = tile or next(iter(rack_of(less(attempt._counts, before._counts))))
    new_sets = [attempt[row] for row in pair_equal(before._sets, attempt._sets).only_after]
    return f"You could lay {_name(tile, 'the')} in ({next(each for each in new_sets if tile in each)})"


def _would_leave(left_over: Rack) -> str:
    return f"would leave {listed([_name(tile, 'a') for tile in left_over])} without a set"


def _with(tile: Tile | None) -> str:
    return "" if tile is None else f" with {_name(tile, 'the')}"


def _in_brackets(sets: list[Set]) -> str:
    return listed([f"({each})" for each in sets])


def _name(tile: Tile, article: str = "") -> str:
    """Give "r8" for a numbered tile, and words such as "a double joker" for a joker."""
    return f"{article} {JOKER_NAMES[tile._code]}".lstrip() if tile.is_joker else str(tile)
