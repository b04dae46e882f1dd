"""Computer players, and rounds and tournaments between them.

A bot is a pure function from a :class:`~rummikub_core.View` to a move, so it cannot see what its seat could not.
"""

from ._expert import expert
from ._players import RandomBot, beginner, casual, greedy, patient
from ._results import Estimate, Standing, TournamentResult
from ._rounds import BotError, SimulationError, play_round
from ._skilled import skilled
from ._tournament import tournament
from ._turns import Bot, tidied, view_seed

__all__ = [
    "Bot",
    "BotError",
    "Estimate",
    "RandomBot",
    "SimulationError",
    "Standing",
    "TournamentResult",
    "beginner",
    "casual",
    "expert",
    "greedy",
    "patient",
    "play_round",
    "skilled",
    "tidied",
    "tournament",
    "view_seed",
]
