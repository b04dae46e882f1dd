"""The bots that the command line offers: ours by name, and the user's own as ``module:callable``."""

from __future__ import annotations

import os
import pkgutil
import sys
from collections.abc import Sequence
from functools import cache
from itertools import count

import attrs

from .. import bots
from .._base.errors import RummikubError
from .._base.guards import quote, require_choice
from .._game.moves import Move
from .._game.views import View
from ..bots._rounds import describe, require_bot

LADDER: dict[str, bots.Bot] = {
    "beginner": bots.beginner,
    "casual": bots.casual,
    "greedy": bots.greedy,
    "skilled": bots.skilled,
}
"""The opponents for people, from easy to hard."""
BOTS: dict[str, bots.Bot] = LADDER | {"random": bots.RandomBot(), "patient": bots.patient, "expert": bots.expert}
CHOICES = f"{', '.join(BOTS)}, or module:callable for your own"


def bots_named(names: Sequence[str]) -> list[bots.Bot]:
    """Find a bot for each name. Each random bot gets a seed of its own."""
    seeds = count()
    return [bots.RandomBot(next(seeds)) if bot == bots.RandomBot() else bot for bot in map(bot_named, names)]


def bot_named(name: str) -> bots.Bot:
    """Find one of our bots, or import the user's."""
    if ":" in name:
        _imported(name.strip(), os.getcwd())  # a mistake is better refused before any round starts
        return OwnBot(name.strip(), os.getcwd())
    try:
        return require_choice(name, BOTS, "bot")
    except RummikubError as error:
        raise RummikubError(f"{error} A bot of your own is written module:callable") from None


@attrs.frozen(repr=False)
class OwnBot:
    """The user's bot. Each process imports it by name, so it need not be something that can be pickled."""

    name: str
    folder: str

    def __call__(self, view: View) -> Move:
        """Ask the user's bot."""
        return _imported(self.name, self.folder)(view)

    def __repr__(self) -> str:
        return self.name


@cache
def _imported(name: str, folder: str) -> bots.Bot:
    if folder not in sys.path:
        sys.path.insert(0, folder)  # where `python -m` puts it
    module, _, attribute = name.rpartition(":")
    module = os.path.normpath(module).removesuffix(".py").replace(os.sep, ".")  # a shell completes file names
    if not all(part.isidentifier() for part in f"{module}.{attribute}".split(".")):
        raise RummikubError(f"{quote(name)} is not module:callable, such as mybot:play for mybot.py in this folder")
    try:
        bot = pkgutil.resolve_name(f"{module}:{attribute}")
    except (Exception, SystemExit) as error:  # importing runs the user's code
        raise RummikubError(f"Cannot load the bot {quote(name)}: {describe(error)}") from None
    return require_bot(bot, f"The bot {quote(name)}")
