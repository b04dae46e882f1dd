"""What varies between editions: the `Ruleset`, and the house rules that go beyond its fields."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, TypeVar

import attrs

from .._base.errors import RummikubError, WrongTypeError
from .._base.guards import MAX_NUMBER, quote, require_bool, require_choice, require_int, wrong_type
from .._base.pydantic_hooks import PydanticHooks
from .._base.wording import listed
from .._tiles.codes import MAX_HIGHEST
from .._tiles.tile import COLORS, MAX_JOKERS, Tile
from .house_rules import AnyHouseRule, HouseRules, Method, SetsOf, has_method, require_house_rules

E = TypeVar("E", bound=enum.StrEnum)

MAX_SPECIAL_JOKERS = 2
SPECIAL_JOKERS = ("double_jokers", "color_jokers", "mirror_jokers")
WITH_SPECIAL_JOKERS: dict[str, Any] = {
    "joker_release": "free",
    "joker_locks_set": False,
    "joker_rack_tiles": 0,
    "one_after_highest": False,
}
"""The values that a box with a special joker must have. No printed rule says what the others would mean there."""
OPTIONAL_NUMBERS = ("jokers_per_set", "unmelded_penalty", "could_meld_penalty", "turn_seconds", "redeal_pairs")
"""The fields that may be ``None``."""


class JokerRelease(enum.StrEnum):
    """What it takes to retrieve a joker from the table."""

    RACK = "rack"
    """Playing the tile that it stands for, from the rack."""
    RACK_OR_TABLE = "rack_or_table"
    """Having that tile on the table after the turn, wherever it came from."""
    FREE = "free"
    """Nothing: any rearrangement may free it."""


class BlockedScoring(enum.StrEnum):
    """How a round is scored when nobody went out."""

    RACKS = "racks"
    """Each loser loses their whole rack's total."""
    DIFFERENCES = "differences"
    """Each loser loses their total less the winner's."""


class MatchWinner(enum.StrEnum):
    """Who wins a match."""

    POINTS = "points"
    """The highest cumulative score."""
    ROUNDS = "rounds"
    """The most rounds won, then the highest score."""


class ForcedPlay(enum.StrEnum):
    """When a player who has a legal play has to make one."""

    NEVER = "never"
    """A player may always draw, or pass once the pool is empty."""
    EMPTY_POOL = "empty_pool"
    """A player who has a play may draw, but may not pass."""
    ALWAYS = "always"
    """A player who has a play may neither draw nor pass."""


class PoolEnd(enum.StrEnum):
    """How a round in which nobody goes out ends, once the pool is empty."""

    PASSES = "passes"
    """Play goes on until everyone has passed in a row."""
    LAST_TURN = "last_turn"
    """Each player has one more turn, ending with the one who took the last tile."""
    AT_ONCE = "at_once"
    """The round is over as soon as the pool is empty."""


def _between(lowest: int, highest: int = MAX_NUMBER) -> dict[str, tuple[int, int]]:
    return {"range": (lowest, highest)}


def _option(value: E | str, kind: type[E], name: str) -> E:
    return require_choice(value, {member.value: member for member in kind}, name)


def _joker_release(value: JokerRelease | str) -> JokerRelease:
    return _option(value, JokerRelease, "joker_release")


def _blocked_scoring(value: BlockedScoring | str) -> BlockedScoring:
    return _option(value, BlockedScoring, "blocked_scoring")


def _match_winner(value: MatchWinner | str) -> MatchWinner:
    return _option(value, MatchWinner, "match_winner")


def _forced_play(value: ForcedPlay | str) -> ForcedPlay:
    return _option(value, ForcedPlay, "forced_play")


def _pool_end(value: PoolEnd | str) -> PoolEnd:
    return _option(value, PoolEnd, "pool_end")


def _house_rules(value: Iterable[AnyHouseRule]) -> HouseRules | tuple[()]:
    return require_house_rules(value)


class _KeepsItsBox:
    __slots__ = ("_box",)  # not an attrs field: `box_of` fills it in, and it is no part of the value
    if TYPE_CHECKING:
        _box: Any


@attrs.frozen(kw_only=True, repr=False)
class Ruleset(_KeepsItsBox, PydanticHooks):
    """The rules of one edition, as data. The defaults are the ``standard`` edition.

    An option may be its enum member or its string. A bad value is refused by the name of its field.

    >>> rk.Ruleset(initial_meld=40, pool_end="last_turn")
    Ruleset(initial_meld=40, pool_end='last_turn')
    """

    colors: int = attrs.field(default=4, metadata=_between(3, len(COLORS)))
    """Colours in the box, from 3 to 8."""
    highest: int = attrs.field(default=13, metadata=_between(3, MAX_HIGHEST))
    """The highest number, from 3 to 26."""
    copies: int = attrs.field(default=2, metadata=_between(1, 4))
    """Copies of each numbered tile, from 1 to 4."""
    jokers: int = attrs.field(default=2, metadata=_between(0, MAX_JOKERS))
    """Ordinary jokers in the box, from 0 to 8."""
    double_jokers: int = attrs.field(default=0, metadata=_between(0, MAX_SPECIAL_JOKERS))
    """Double jokers (``jd``) in the box, from 0 to 2. Each stands for two tiles.

    A box with a special joker of any of the three kinds needs ``joker_release="free"``, and cannot have
    ``joker_locks_set``, ``joker_rack_tiles`` or ``one_after_highest``.
    """
    color_jokers: int = attrs.field(default=0, metadata=_between(0, MAX_SPECIAL_JOKERS))
    """Colour-change jokers (``jc``) in the box, from 0 to 2. A run goes on in another colour after one."""
    mirror_jokers: int = attrs.field(default=0, metadata=_between(0, MAX_SPECIAL_JOKERS))
    """Mirror jokers (``jm``) in the box, from 0 to 2. What lies to the right of one repeats its left, in reverse."""
    max_players: int = attrs.field(default=4, metadata=_between(2))
    """The most players in a round."""
    rack_size: int = attrs.field(default=14, metadata=_between(1))
    """Tiles dealt to each player."""
    redeal_pairs: int | None = attrs.field(default=None, metadata=_between(1))
    """How many pairs of equal numbered tiles let a player ask for a new deal, or ``None`` if nobody may ask."""
    one_after_highest: bool = False
    """Whether a run may end with a 1 after the highest number, as in ``r12 r13 r1``. That 1 counts 1."""
    ordered_runs: bool = False
    """Whether a run has to be laid in ascending order, with each joker in its place."""
    jokers_per_set: int | None = attrs.field(default=None, metadata=_between(1))
    """The most jokers in one set, or ``None`` for no limit."""
    initial_meld: int = attrs.field(default=30, metadata=_between(0))
    """Points that a player's first play must be worth."""
    meld_then_play: bool = False
    """Whether a player may go on to use the table in the turn of their initial meld."""
    opening_jokers: bool = True
    """Whether the sets of an initial meld may hold jokers."""
    rearranging: bool = True
    """Whether a turn may break a set on the table. If not, sets may only be added to or joined."""
    joker_release: JokerRelease = attrs.field(default=JokerRelease.RACK, converter=_joker_release)
    """What it takes to retrieve a table joker."""
    joker_both_colors: bool = False
    """Whether the only joker of a group of three needs every missing colour to replace it."""
    joker_locks_set: bool = False
    """Whether a set that keeps its joker may only grow."""
    joker_needs_new_set: bool = True
    """Whether a joker that leaves its set must go into a new one."""
    joker_rack_tiles: int = attrs.field(default=0, metadata=_between(0))
    """Played tiles that must be in the set that a retrieved joker goes to."""
    joker_penalty: int = attrs.field(default=30, metadata=_between(0))
    """What a joker left on a rack counts."""
    unmelded_penalty: int | None = attrs.field(default=None, metadata=_between(0))
    """What the rack of a player who never melded counts, or ``None`` for its usual total."""
    could_meld_penalty: int | None = attrs.field(default=None, metadata=_between(0))
    """What that rack counts instead if it holds a legal initial meld, or ``None`` if that makes no difference."""
    draw_count: int = attrs.field(default=1, metadata=_between(1))
    """Tiles that a draw takes, or all that are left if the pool has fewer."""
    turn_seconds: int | None = attrs.field(default=60, metadata=_between(0))
    """The time for a turn, or ``None`` for no limit. The host holds the clock."""
    timeout_penalty: int = attrs.field(default=1, metadata=_between(1))
    """Tiles drawn when time runs out on an untouched table."""
    manipulation_penalty: int = attrs.field(default=1, metadata=_between(1))
    """Tiles drawn after a failed manipulation."""
    forced_play: ForcedPlay = attrs.field(default=ForcedPlay.NEVER, converter=_forced_play)
    """When a player who has a legal play has to make one."""
    pool_end: PoolEnd = attrs.field(default=PoolEnd.PASSES, converter=_pool_end)
    """How the round ends once the pool is empty, unless somebody goes out."""
    blocked_scoring: BlockedScoring = attrs.field(default=BlockedScoring.RACKS, converter=_blocked_scoring)
    """How a blocked round is scored."""
    match_winner: MatchWinner = attrs.field(default=MatchWinner.POINTS, converter=_match_winner)
    """Who wins a match."""
    house_rules: HouseRules | tuple[()] = attrs.field(default=(), converter=_house_rules)
    """Rules in code, which may add sets, change a turn's rules, refuse a play, end the round or change its scores.

    Give them as any list. They are kept in a sequence that compares equal to their tuple.
    """

    def __attrs_post_init__(self) -> None:
        # Not attrs validators, which a host may have switched off for the sake of its own classes.
        # Each value is stored again, so that one of NumPy's becomes a plain one.
        for field in attrs.fields(Ruleset):
            value = getattr(self, field.name)
            if isinstance(field.default, bool):
                object.__setattr__(self, field.name, require_bool(value, field.name))
            elif "range" in field.metadata and not (value is None and field.name in OPTIONAL_NUMBERS):
                object.__setattr__(self, field.name, require_int(value, field.name, *field.metadata["range"]))
        if special := [name for name in SPECIAL_JOKERS if getattr(self, name)]:
            for name, needed in WITH_SPECIAL_JOKERS.items():
                if getattr(self, name) != needed:
                    raise RummikubError(f"{name} must be {needed!r} in a box that has {listed(special)}")
        if any(has_method(rule, "extra_sets") for rule in self.house_rules):
            from .box import box_of  # a box is made from a ruleset, so the way back is imported late

            box_of(self)  # refuses a wrong set now, and not in the middle of a round

    def replace(self, **fields: Any) -> Self:
        """Return these rules with some fields changed.

        >>> rk.edition("standard-40").replace(draw_count=2)
        Ruleset(initial_meld=40, draw_count=2)
        """
        known = [field.alias for field in attrs.fields(type(self))]
        for name in fields:
            if name not in known:
                from difflib import get_close_matches  # slow to import, and only needed for the message

                hint = "".join(f". Did you mean '{each}'?" for each in get_close_matches(name.lower(), known, n=1))
                raise WrongTypeError(f"A ruleset has no field {quote(name)}{hint}")
        return attrs.evolve(self, **fields)

    def __repr__(self) -> str:
        changes = []
        for field in attrs.fields(Ruleset):
            value = getattr(self, field.name)
            if value != field.default:
                changes.append(f"{field.name}={value.value if isinstance(value, enum.Enum) else value!r}")
        return f"Ruleset({', '.join(changes)})"


STANDARD = Ruleset()
SETTINGS = tuple(field.name for field in attrs.fields(Ruleset) if field.init and field.name != "house_rules")
"""The names of the fields that are plain data."""


def rules_or_standard(rules: Ruleset | None) -> Ruleset:
    """Resolve the optional ``rules`` argument."""
    if isinstance(rules, Ruleset):
        return rules
    if rules is None:
        return STANDARD
    raise wrong_type("rules", "a Ruleset, such as edition('standard')", rules)


def joker_counts(rules: Ruleset) -> tuple[int, int, int, int]:
    """Give how many jokers of each kind the box has, in the order of their codes."""
    return rules.jokers, rules.double_jokers, rules.color_jokers, rules.mirror_jokers


def house_rules_with(rules: Ruleset, method: Method) -> tuple[Any, ...]:
    """Give the house rules that have a method, in order."""
    return tuple([rule for rule in rules.house_rules if has_method(rule, method)]) if rules.house_rules else ()


def without_house_rules(rules: Ruleset) -> Ruleset:
    """Give the built-in rules alone."""
    return rules.replace(house_rules=()) if rules.house_rules else rules


def with_extra_sets_only(rules: Ruleset) -> Ruleset:
    """Give the built-in rules and the sets that house rules add, without all else that house rules do."""
    if not rules.house_rules:
        return rules
    return rules.replace(house_rules=[SetsOf(rule) for rule in house_rules_with(rules, "extra_sets")])


def tile_points(tile: Tile, rules: Ruleset) -> int:
    """Give what a tile counts on a rack."""
    return rules.joker_penalty if tile.number is None else tile.number


def total_points(tiles: Iterable[Tile], rules: Ruleset) -> int:
    """Give what some tiles count on a rack."""
    return sum(tile_points(tile, rules) for tile in tiles)
