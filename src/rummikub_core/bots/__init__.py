"""Computer players, and rounds and tournaments between them.

A bot is a pure function from a :class:`~rummikub_core.View` to a move, so it cannot see what its seat could not.
"""

from ._bot import Bot
from ._errors import BotError, SimulationError
from ._patient import patient
from ._players import RandomBot, greedy
from ._results import Estimate, Standing, TournamentResult
from ._seeding import view_seed
from ._simulate import play_round, tournament
from ._turns import tidied

__all__ = [
    "Bot",
    "BotError",
    "Estimate",
    "RandomBot",
    "SimulationError",
    "Standing",
    "TournamentResult",
    "greedy",
    "patient",
    "play_round",
    "tidied",
    "tournament",
    "view_seed",
]
