"""What counts as a bot, and what to call one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeAlias

import attrs

from .._counts import MAX_TILES
from .._game.moves import Move
from .._game.scoring import require_players
from .._game.views import View
from .._guards import printable, require_items, wrong_type
from .._rules import Ruleset

Bot: TypeAlias = Callable[[View], Move]
"""A pure function from the view of the seat to move to that seat's move."""

_LONGEST_NAME = 60


def read_players(players: Iterable[Bot], rules: Ruleset) -> tuple[Bot, ...]:
    """Return one bot for each seat."""
    if isinstance(players, (set, frozenset)):
        raise wrong_type("players", "a list of bots, which has an order", players)
    bots = require_items(players, "players", MAX_TILES, "a list of bots")
    require_players(len(bots), rules)
    for bot in bots:
        if isinstance(bot, type) or not callable(bot):
            raise wrong_type("Each of players", "a function or an instance, such as greedy or RandomBot()", bot)
    return bots


def name_of(bot: Bot) -> str:
    """Name a bot, in the same way on every run: a default `repr` would show an address."""
    if isinstance(bot, partial):
        return name_of(bot.func)
    name = repr(bot) if attrs.has(type(bot)) else str(getattr(bot, "__name__", type(bot).__name__))
    return printable(name, _LONGEST_NAME)
