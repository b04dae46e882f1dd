"""What varies between editions: the `Ruleset`, and the house rules that go beyond its fields."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Protocol, TypeVar

import attrs

from ._errors import WrongTypeError
from ._guards import MAX_NUMBER, quote, require_choice, require_int, require_items, require_type, wrong_type
from ._tiles import COLORS, MAX_HIGHEST, MAX_JOKERS, Tile

if TYPE_CHECKING:
    from ._validation.house_rules import Turn
    from ._violations import Violation

E = TypeVar("E", bound=enum.StrEnum)

MAX_HOUSE_RULES = 100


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


class HouseRule(Protocol):
    """A rule that no :class:`Ruleset` field covers: a frozen attrs class whose fields fit JSON.

    It judges plays that the built-in rules accept, and can only refuse them. Its answer must depend on the turn and
    on its own fields alone.
    """

    @property
    def name(self) -> str:
        """The name under which saves hold this rule. A class variable will do."""

    def check(self, turn: Turn, /) -> Iterable[Violation]:
        """Return or yield a violation for each reason to refuse the turn."""


def _number(lowest: int, highest: int = MAX_NUMBER) -> Callable[[object, attrs.Attribute[int], int], None]:
    def check(rules: object, field: attrs.Attribute[int], value: int) -> None:
        # Stored again, so that a NumPy integer becomes a plain one.
        object.__setattr__(rules, field.name, require_int(value, field.name, lowest, highest))

    return check


def _flag(rules: object, field: attrs.Attribute[bool], value: bool) -> None:
    require_type(value, bool, field.name)


def _option(value: E | str, kind: type[E], name: str) -> E:
    return require_choice(value, {member.value: member for member in kind}, name)


def _joker_release(value: JokerRelease | str) -> JokerRelease:
    return _option(value, JokerRelease, "joker_release")


def _blocked_scoring(value: BlockedScoring | str) -> BlockedScoring:
    return _option(value, BlockedScoring, "blocked_scoring")


def _match_winner(value: MatchWinner | str) -> MatchWinner:
    return _option(value, MatchWinner, "match_winner")


def _turn_seconds(value: int | None) -> int | None:
    return None if value is None else require_int(value, "turn_seconds")


def _house_rules(values: Iterable[HouseRule]) -> tuple[HouseRule, ...]:
    rules = require_items(values, "house_rules", MAX_HOUSE_RULES)
    for rule in rules:
        name = getattr(rule, "name", None)
        if isinstance(rule, type) or not isinstance(name, str) or not callable(getattr(rule, "check", None)):
            raise wrong_type("Each of house_rules", "an instance with a name and a check(turn) method", rule)
        try:
            hash(rule)
        except TypeError:
            raise WrongTypeError(f"house_rules: {quote(name)} must be frozen, with tuples for lists") from None
    return rules


@attrs.frozen(kw_only=True, repr=False)
class Ruleset:
    """The rules of one edition, as data. The defaults are the ``standard`` edition.

    Derive a variant with ``attrs.evolve(rules, initial_meld=25)``. An option may be its enum member or its string.
    """

    colors: int = attrs.field(default=4, validator=_number(3, len(COLORS)))
    """Colours in the box, from 3 to 8."""
    highest: int = attrs.field(default=13, validator=_number(3, MAX_HIGHEST))
    """The highest number, from 3 to 26."""
    copies: int = attrs.field(default=2, validator=_number(1, 4))
    """Copies of each numbered tile, from 1 to 4."""
    jokers: int = attrs.field(default=2, validator=_number(0, MAX_JOKERS))
    """Jokers in the box, from 0 to 8."""
    max_players: int = attrs.field(default=4, validator=_number(2))
    """The most players in a round."""
    rack_size: int = attrs.field(default=14, validator=_number(1))
    """Tiles dealt to each player."""
    initial_meld: int = attrs.field(default=30, validator=_number(0))
    """Points that a player's first play must be worth."""
    meld_then_play: bool = attrs.field(default=False, validator=_flag)
    """Whether a player may go on to use the table in the turn of their initial meld."""
    joker_release: JokerRelease = attrs.field(default=JokerRelease.RACK, converter=_joker_release)
    """What it takes to retrieve a table joker."""
    joker_both_colors: bool = attrs.field(default=False, validator=_flag)
    """Whether the only joker of a group of three needs every missing colour to replace it."""
    joker_locks_set: bool = attrs.field(default=False, validator=_flag)
    """Whether a set that keeps its joker may only grow."""
    joker_needs_new_set: bool = attrs.field(default=True, validator=_flag)
    """Whether a joker that leaves its set must go into a new one."""
    joker_rack_tiles: int = attrs.field(default=0, validator=_number(0))
    """Played tiles that must be in the set that a retrieved joker goes to."""
    joker_penalty: int = attrs.field(default=30, validator=_number(0))
    """What a joker left on a rack counts."""
    turn_seconds: int | None = attrs.field(default=60, converter=_turn_seconds)
    """The time for a turn, or ``None`` for no limit. The host holds the clock."""
    timeout_penalty: int = attrs.field(default=1, validator=_number(1))
    """Tiles drawn when time runs out on an untouched table."""
    manipulation_penalty: int = attrs.field(default=1, validator=_number(1))
    """Tiles drawn after a failed manipulation."""
    blocked_scoring: BlockedScoring = attrs.field(default=BlockedScoring.RACKS, converter=_blocked_scoring)
    """How a blocked round is scored."""
    match_winner: MatchWinner = attrs.field(default=MatchWinner.POINTS, converter=_match_winner)
    """Who wins a match."""
    house_rules: tuple[HouseRule, ...] = attrs.field(default=(), converter=_house_rules)
    """Further rules that may refuse a play."""

    def __repr__(self) -> str:
        changes = []
        for field in attrs.fields(Ruleset):
            value = getattr(self, field.name)
            if value != field.default:
                changes.append(f"{field.name}={value.value if isinstance(value, enum.Enum) else value!r}")
        return f"Ruleset({', '.join(changes)})"


STANDARD = Ruleset()


def rules_or_standard(rules: Ruleset | None) -> Ruleset:
    """Resolve the optional ``rules`` argument."""
    if isinstance(rules, Ruleset):
        return rules
    if rules is None:
        return STANDARD
    raise wrong_type("rules", "a Ruleset, such as edition('standard')", rules)


def tile_points(tile: Tile, rules: Ruleset) -> int:
    """Give what a tile counts on a rack."""
    return rules.joker_penalty if tile.number is None else tile.number


def total_points(tiles: Iterable[Tile], rules: Ruleset) -> int:
    """Give what some tiles count on a rack."""
    return sum(tile_points(tile, rules) for tile in tiles)
