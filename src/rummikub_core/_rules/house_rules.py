"""House rules: what a ruleset says in code, because no field covers it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypeVar, get_args

import attrs

import rummikub_core

from .._base.errors import RummikubError, WrongTypeError
from .._base.guards import quote, require_items, wrong_type
from .._base.wording import listed
from .violations import Violation

T = TypeVar("T")

MAX_HOUSE_RULES = 100

Method: TypeAlias = Literal["check", "extra_sets", "turn_rules", "ends_round", "score"]
METHODS: tuple[Method, ...] = get_args(Method)


class _Named(Protocol):
    if TYPE_CHECKING:
        # To pyright, no declared member admits a ClassVar as well as a field or a property. This admits all three.
        def __getattribute__(self, attribute: Literal["name"], /) -> str: ...  # type: ignore[misc, override]
    else:

        @property
        def name(self) -> str:
            """The name under which saves hold this rule. A class variable will do."""


class HouseRule(_Named, Protocol):
    """A house rule that judges plays. It sees those that the built-in rules accept, and can only refuse them.

    Every house rule is a frozen attrs class with a ``name`` and fields that fit JSON. One class may have any of the
    methods of this protocol, :class:`SetRule`, :class:`TurnRule`, :class:`EndRule` and :class:`ScoreRule`. Each answer
    must depend on the arguments and on the rule's own fields alone.
    """

    def check(self, turn: rummikub_core.Turn, /) -> Iterable[Violation]:
        """Return or yield a violation for each reason to refuse the turn."""
        ...


class SetRule(_Named, Protocol):
    """A house rule that allows more sets than runs and groups."""

    def extra_sets(self, rules: rummikub_core.Ruleset, /) -> Iterable[rummikub_core.TilesLike]:
        """Return or yield each extra set: three or more different numbered tiles, in the order in which they lie.

        `rules` is the ruleset without its house rules. List no jokers: they may stand for any tile of a set.
        """
        ...


class TurnRule(_Named, Protocol):
    """A house rule under which the rules differ from seat to seat, or from turn to turn."""

    def turn_rules(
        self, view: rummikub_core.SpectatorView, seat: int, rules: rummikub_core.Ruleset, /
    ) -> rummikub_core.Ruleset:
        """Return the rules that this seat plays by now: `rules` itself, or ``rules.replace(...)``.

        `rules` is the answer of the house rule before this one, or else the round's rules. Only the fields for the
        initial meld, rearranging, retrieving a joker, drawing, forced play and time may change.
        """
        ...


class EndRule(_Named, Protocol):
    """A house rule that can end a round early."""

    def ends_round(self, view: rummikub_core.SpectatorView, /) -> bool:
        """Say whether the round ends here, as blocked. It is asked after each move that leaves the round in play."""
        ...


class ScoreRule(_Named, Protocol):
    """A house rule that changes the scores or the winners of a round."""

    def score(self, state: rummikub_core.GameState, result: rummikub_core.RoundResult, /) -> rummikub_core.RoundResult:
        """Return the result of a round that has just ended.

        `result` is what the built-in scoring and the earlier house rules gave, and ``state.result`` is still ``None``.
        The answer needs a score for each seat, and a winner who has not resigned. It need not sum to zero.
        """
        ...


AnyHouseRule: TypeAlias = HouseRule | SetRule | TurnRule | EndRule | ScoreRule


class HouseRules(Sequence[AnyHouseRule]):
    """The house rules of a ruleset. It equals their tuple, and can be added to one.

    Given a real tuple, serializers would write each rule as its fields alone, and so lose which rule it was.
    """

    __slots__ = ("_rules",)

    def __init__(self, rules: tuple[AnyHouseRule, ...]) -> None:
        self._rules = rules

    def __getitem__(self, index: Any) -> Any:
        return self._rules[index]

    def __iter__(self) -> Iterator[AnyHouseRule]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def __add__(self, more: Iterable[AnyHouseRule]) -> tuple[AnyHouseRule, ...]:
        return (*self._rules, *more)

    def __radd__(self, more: Iterable[AnyHouseRule]) -> tuple[AnyHouseRule, ...]:
        return (*more, *self._rules)

    def __eq__(self, other: object) -> bool:
        return self._rules == (other._rules if isinstance(other, HouseRules) else other)

    def __hash__(self) -> int:
        return hash(self._rules)

    def __repr__(self) -> str:
        return repr(self._rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return HouseRules, (self._rules,)


@attrs.frozen
class SetsOf:
    """A house rule that adds the sets of another, and has none of its other methods."""

    rule: SetRule

    @property
    def name(self) -> str:
        """The other rule's name."""
        return self.rule.name

    def extra_sets(self, rules: rummikub_core.Ruleset, /) -> Iterable[rummikub_core.TilesLike]:
        """Give the other rule's sets."""
        return self.rule.extra_sets(rules)


def ask(rule: AnyHouseRule, method: Callable[..., T], *arguments: object) -> T:
    """Call a house rule, and put its name on any error that it runs into."""
    try:
        return method(*arguments)
    except RummikubError as error:
        # Never an IllegalMoveError, which callers take for the player's fault.
        kind = WrongTypeError if isinstance(error, WrongTypeError) else RummikubError
        raise kind(f"House rule {quote(rule.name)} failed: {error}") from error
    except Exception as error:
        error.add_note(f"It was raised in house rule {quote(rule.name)}.")
        raise


def has_method(rule: object, method: str) -> bool:
    """Say whether a house rule, or its class, has a method. A field that happens to be called ``score`` is none."""
    return callable(getattr(rule, method, None))


def has_any_method(rule: object) -> bool:
    """Say whether something, or its class, has one of the methods of a house rule."""
    return any(has_method(rule, method) for method in METHODS)


def require_house_rules(values: Iterable[AnyHouseRule]) -> HouseRules | tuple[()]:
    """Check the ``house_rules`` field of a ruleset."""
    rules = require_items(values, "house_rules", MAX_HOUSE_RULES)
    for rule in rules:
        name = getattr(rule, "name", None)
        if isinstance(rule, type) or not isinstance(name, str) or not has_any_method(rule):
            expected = f"an instance with a name and a {listed(METHODS, 'or')} method"
            raise wrong_type("Each of house_rules", expected, rule)
        try:
            hash(rule)
        except TypeError:
            raise WrongTypeError(f"house_rules: {quote(name)} must be frozen, with tuples for lists") from None
    return HouseRules(rules) if rules else ()
