"""When a round is over, and what its house rules make of the end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from .._base.errors import RummikubError, WrongTypeError
from .._base.guards import quote, wrong_type
from .._rules.house_rules import AnyHouseRule, EndRule, ScoreRule
from .._rules.ruleset import PoolEnd, Ruleset, house_rules_with
from .scoring import RoundResult, rack_total, require_result, result_of

if TYPE_CHECKING:
    from .state import GameState

T = TypeVar("T")


def has_ended(
    rules: Ruleset, went_out: bool, still_in: int, pool_size: int, passes: int, last_turns: int | None
) -> bool:
    """Say whether the built-in rules end a round."""
    if went_out or still_in == 1:
        return True
    return not pool_size and (passes == still_in or last_turns == 0 or rules.pool_end is PoolEnd.AT_ONCE)


def last_turns_given(rules: Ruleset, pool_size: int, still_in: int) -> int | None:
    """Give the number of last turns that start with the pool at this size, or ``None`` if none do."""
    return still_in if not pool_size and rules.pool_end is PoolEnd.LAST_TURN else None


def house_ends_round(state: GameState) -> bool:
    """Say whether a house rule ends a round that the built-in rules leave in play."""
    return any(is_ended_by(rule, state) for rule in house_rules_with(state.rules, "ends_round"))


def is_ended_by(rule: EndRule, state: GameState) -> bool:
    """Ask one house rule whether the round ends."""
    answer = _ask(rule, rule.ends_round, state.view(None))
    if not isinstance(answer, bool):
        raise wrong_type(f"The answer of house rule {quote(rule.name)} to ends_round", "True or False", answer)
    return answer


def built_in_result(state: GameState, totals: Sequence[int] | None = None) -> RoundResult:
    """Score a round as if it ended here, with no house rule. A caller who knows the racks' `totals` may give them."""
    if totals is None:
        totals = [rack_total(rack, melded, state.rules) for rack, melded in zip(state.racks, state.melded, strict=True)]
    return result_of(totals, list(map(len, state.racks)), state.resigned, state.rules)


def final_result(state: GameState, totals: Sequence[int] | None = None) -> RoundResult:
    """Score a round that has just ended, house rules and all."""
    result = built_in_result(state, totals)
    for rule in house_rules_with(state.rules, "score"):
        result = scored_by(rule, state, result)
    return result


def scored_by(rule: ScoreRule, state: GameState, result: RoundResult) -> RoundResult:
    """Ask one house rule what it makes of the result so far."""
    what = f"The answer of house rule {quote(rule.name)} to score"
    return require_result(_ask(rule, rule.score, state, result), what, state.players, state.resigned)


def _ask(rule: AnyHouseRule, method: Callable[..., T], *arguments: object) -> T:
    """Call a house rule, and put its name on any error of ours that it runs into."""
    try:
        return method(*arguments)
    except RummikubError as error:
        # Never an IllegalMoveError, which callers take for the player's fault.
        kind = WrongTypeError if isinstance(error, WrongTypeError) else RummikubError
        raise kind(f"House rule {quote(rule.name)} failed: {error}") from error
