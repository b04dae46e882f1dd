"""The rules that one seat plays by now, which house rules may change from turn to turn."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

from .._base.errors import RummikubError
from .._base.guards import quote, wrong_type
from .._base.wording import listed
from .._rules.house_rules import TurnRule, ask
from .._rules.ruleset import Ruleset, house_rules_with

if TYPE_CHECKING:
    from .views import SpectatorView

TURN_FIELDS = (
    "initial_meld",
    "meld_then_play",
    "opening_jokers",
    "rearranging",
    "joker_release",
    "joker_both_colors",
    "joker_locks_set",
    "joker_needs_new_set",
    "joker_rack_tiles",
    "draw_count",
    "forced_play",
    "turn_seconds",
    "timeout_penalty",
    "manipulation_penalty",
)
"""The fields that ``turn_rules`` may change. The others say what a set is, or concern the round as a whole."""


def rules_for(view: SpectatorView, seat: int) -> Ruleset:
    """Hand the round's rules through each house rule that has ``turn_rules``."""
    rules = view.rules
    for rule in house_rules_with(view.rules, "turn_rules"):
        rules = changed_by(rule, view, seat, rules)
    return rules


def changed_by(rule: TurnRule, view: SpectatorView, seat: int, rules: Ruleset) -> Ruleset:
    """Ask one house rule what it makes of a seat's rules so far."""
    answer = ask(rule, rule.turn_rules, view, seat, rules)
    if answer is rules:
        return rules
    what = f"The answer of house rule {quote(rule.name)} to turn_rules"
    if type(answer) is not type(rules):
        raise wrong_type(what, f"a {type(rules).__name__}", answer)
    return _require_allowed(answer, rules, what)


@lru_cache(maxsize=256)  # a rule makes the same answer anew on every turn, and this hands back the first of them
def _require_allowed(answer: Ruleset, rules: Ruleset, what: str) -> Ruleset:
    fixed = [field.name for field in attrs.fields(type(rules)) if field.name not in TURN_FIELDS]
    if changed := [name for name in fixed if getattr(answer, name) != getattr(rules, name)]:
        raise RummikubError(f"{what} changes {listed(changed)}. It may change only {listed(TURN_FIELDS)}")
    return answer
