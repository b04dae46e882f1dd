"""When a round is over, and what its house rules make of the end."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._base.guards import quote, require_bool
from .._rules.house_rules import EndRule, ScoreRule, ask
from .._rules.ruleset import PoolEnd, Ruleset, house_rules_with
from .scoring import RoundResult, rack_total, require_result, result_of

if TYPE_CHECKING:
    from .state import GameState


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
    answer = ask(rule, rule.ends_round, state.view(None))
    return require_bool(answer, f"The answer of house rule {quote(rule.name)} to ends_round")


def scoring_rules(state: GameState) -> list[Ruleset]:
    """Give the rules by which each seat's rack counts. Whether it could have melded goes by that seat's own."""
    rules = state.rules
    if rules.could_meld_penalty is None:
        return [rules] * state.players
    return [rules if melded else state.view(seat).turn_rules for seat, melded in enumerate(state.melded)]


def built_in_result(state: GameState, totals: Sequence[int] | None = None) -> RoundResult:
    """Score a round as if it ended here, with no house rule. A caller who knows the racks' `totals` may give them."""
    if totals is None:
        totals = list(map(rack_total, state.racks, state.melded, scoring_rules(state)))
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
    return require_result(ask(rule, rule.score, state, result), what, state.players, state.resigned)
