"""The presets. No other code asks which edition it is running."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from .._base.guards import require_choice
from .ruleset import STANDARD, Ruleset

_LEMADA = Ruleset(joker_release="free", manipulation_penalty=3, blocked_scoring="differences", match_winner="rounds")

EDITIONS: Mapping[str, Ruleset] = MappingProxyType(
    {
        "standard": STANDARD,
        "standard-40": Ruleset(initial_meld=40),
        "free-jokers": Ruleset(joker_release="free", joker_needs_new_set=False),
        "lemada-2019": _LEMADA,
        "xp": _LEMADA.replace(copies=3, jokers=4, max_players=6),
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
            blocked_scoring="differences",
        ),
        "twist": _LEMADA.replace(double_jokers=2, color_jokers=2, mirror_jokers=2),
        "nz-2024": _LEMADA.replace(
            turn_seconds=40,
            joker_penalty=100,
            unmelded_penalty=100,
            could_meld_penalty=200,
            pool_end="last_turn",
            redeal_pairs=3,
        ),
    }
)
"""Every preset, by name."""


def edition(name: str) -> Ruleset:
    """Return the preset of this name, in any letter case.

    >>> rk.edition("standard-40")
    Ruleset(initial_meld=40)
    """
    return require_choice(name, EDITIONS, "edition")
