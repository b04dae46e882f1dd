"""The presets. No other code asks which edition it is running."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from ._guards import require_choice
from ._rules import STANDARD, Ruleset

EDITIONS: Mapping[str, Ruleset] = MappingProxyType(
    {
        "standard": STANDARD,
        "standard-40": Ruleset(initial_meld=40),
        "free-jokers": Ruleset(joker_release="free", joker_needs_new_set=False),
        "lemada-2019": Ruleset(
            joker_release="free", manipulation_penalty=3, blocked_scoring="differences", match_winner="rounds"
        ),
        "xp": Ruleset(
            copies=3,
            jokers=4,
            max_players=6,
            joker_release="free",
            manipulation_penalty=3,
            blocked_scoring="differences",
            match_winner="rounds",
        ),
        "pressman-2009": Ruleset(
            joker_rack_tiles=2, turn_seconds=120, manipulation_penalty=3, blocked_scoring="differences"
        ),
        "goliath-1994": Ruleset(joker_needs_new_set=False),
        "sabra": Ruleset(
            meld_then_play=True,
            joker_locks_set=True,
            joker_needs_new_set=False,
            turn_seconds=120,
            manipulation_penalty=3,
        ),
    }
)
"""Every preset, by name."""


def edition(name: str) -> Ruleset:
    """Return the preset of this name, in any letter case."""
    return require_choice(name, EDITIONS, "edition")
