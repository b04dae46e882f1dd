"""The values of each edition that we had to assume, because its sources are silent, and what else they could be."""

from __future__ import annotations

import enum
import functools
from collections.abc import Iterable
from typing import Any

from .._base.errors import RummikubError
from .._base.guards import MAX_NUMBER
from .editions import EDITIONS
from .ruleset import Ruleset

TOPICS = {
    "copies": "how many of each tile there are",
    "jokers": "how many jokers there are",
    "max_players": "how many may play",
    "initial_meld": "the points needed to open",
    "meld_then_play": "whether a first play may use the table",
    "joker_release": "what frees a joker",
    "joker_both_colors": "whether a group's joker needs both colours",
    "joker_locks_set": "whether a joker locks its set",
    "joker_needs_new_set": "whether a freed joker needs a new set",
    "joker_rack_tiles": "whether a freed joker needs tiles from the rack",
    "joker_penalty": "what a joker left on a rack costs",
    "turn_seconds": "the time for a turn",
    "timeout_penalty": "the penalty for running out of time",
    "manipulation_penalty": "the penalty for a failed manipulation",
    "blocked_scoring": "how a blocked round is scored",
    "match_winner": "who wins a match",
}
"""Each field that some preset assumes, in a player's words."""

ASSUMED = {
    "pressman-2009": {"meld_then_play"},
    "goliath-1994": TOPICS.keys() - {"joker_needs_new_set", "joker_rack_tiles", "joker_penalty"},
    "twist": TOPICS.keys() - {"copies", "jokers", "max_players", "turn_seconds", "joker_release"},
    "nz-2024": TOPICS.keys()
    - {"initial_meld", "meld_then_play", "joker_penalty", "turn_seconds", "manipulation_penalty"},
}
"""The fields of each preset on which its sources are silent."""


@functools.cache
def other_guesses(name: str) -> list[tuple[tuple[str, ...], Ruleset]]:
    """Give what a preset would be if an assumption were wrong, each with the fields that differ."""
    rules = EDITIONS[name]
    assumed = [field for field in TOPICS if field in ASSUMED.get(name, ())]
    changes = [{field: value} for field in assumed for value in _values_of(field) if value != getattr(rules, field)]
    # Freeing jokers without a replacement hides two other joker rules, so those are tried with a replacement too.
    releases = [change for change in changes if "joker_release" in change]
    hidden = [change for change in changes if change.keys() & {"joker_both_colors", "joker_locks_set"}]
    changes += [release | change for release in releases for change in hidden]
    return [(tuple(change), _with(rules, change)) for change in changes]


def _values_of(field: str) -> Iterable[object]:
    usual = getattr(Ruleset(), field)
    if isinstance(usual, enum.Enum):
        return type(usual)
    if isinstance(usual, bool):
        return False, True
    if field == "initial_meld":
        return 0, MAX_NUMBER  # boxes ask for all sorts of minimums, so any verdict on points is in doubt
    return {getattr(rules, field) for rules in EDITIONS.values()}


def _with(rules: Ruleset, change: dict[str, Any]) -> Ruleset:
    try:
        return rules.replace(**change)
    except RummikubError:
        # The special jokers rule out the stricter joker rules, which an ordinary joker could still be under.
        return rules.replace(double_jokers=0, color_jokers=0, mirror_jokers=0, **change)
