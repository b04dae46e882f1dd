"""The bots that the command line knows by name."""

from __future__ import annotations

from .. import bots
from .._guards import require_choice

BOTS: dict[str, bots.Bot] = {"random": bots.RandomBot(), "greedy": bots.greedy, "patient": bots.patient}


def bot_named(name: str) -> bots.Bot:
    """Look up one of our bots."""
    return require_choice(name, BOTS, "bot")
