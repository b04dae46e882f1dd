"""House rules: what a ruleset says in code, because no field covers it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias, get_args

from .._base.errors import WrongTypeError
from .._base.guards import quote, require_items, wrong_type

if TYPE_CHECKING:
    from .._game.scoring import RoundResult
    from .._game.state import GameState
    from .._game.views import SpectatorView
    from .._validation.house_rules import Turn
    from .violations import Violation

MAX_HOUSE_RULES = 100

Method: TypeAlias = Literal["check", "ends_round", "score"]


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
    methods of this protocol, :class:`EndRule` and :class:`ScoreRule`. Each answer must depend on the arguments and on
    the rule's own fields alone.
    """

    def check(self, turn: Turn, /) -> Iterable[Violation]:
        """Return or yield a violation for each reason to refuse the turn."""
        ...


class EndRule(_Named, Protocol):
    """A house rule that can end a round early."""

    def ends_round(self, view: SpectatorView, /) -> bool:
        """Say whether the round ends here, as blocked. It is asked after each move that leaves the round in play."""
        ...


class ScoreRule(_Named, Protocol):
    """A house rule that changes the scores or the winners of a round."""

    def score(self, state: GameState, result: RoundResult, /) -> RoundResult:
        """Return the result of a round that has just ended.

        `result` is what the built-in scoring and the earlier house rules gave, and ``state.result`` is still ``None``.
        The answer needs a score for each seat, and a winner who has not resigned. It need not sum to zero.
        """
        ...


AnyHouseRule: TypeAlias = HouseRule | EndRule | ScoreRule


def has_method(rule: object, method: str) -> bool:
    """Say whether a house rule, or its class, has a method. A field that happens to be called ``score`` is none."""
    return callable(getattr(rule, method, None))


def has_any_method(rule: object) -> bool:
    """Say whether something, or its class, has one of the methods of a house rule."""
    return any(has_method(rule, method) for method in get_args(Method))


def require_house_rules(values: Iterable[AnyHouseRule]) -> tuple[AnyHouseRule, ...]:
    """Check the ``house_rules`` field of a ruleset."""
    rules = require_items(values, "house_rules", MAX_HOUSE_RULES)
    for rule in rules:
        name = getattr(rule, "name", None)
        if isinstance(rule, type) or not isinstance(name, str) or not has_any_method(rule):
            raise wrong_type(
                "Each of house_rules", "an instance with a name and a check, ends_round or score method", rule
            )
        try:
            hash(rule)
        except TypeError:
            raise WrongTypeError(f"house_rules: {quote(name)} must be frozen, with tuples for lists") from None
    return rules
