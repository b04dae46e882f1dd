"""The ways in which a simulation stops early."""

from __future__ import annotations

from .._errors import RummikubError
from .._game.moves import Move
from .._game.record import Record
from ._results import TournamentResult


class SimulationError(RummikubError):
    """A simulation that stopped early. Unless it is a :class:`BotError`, the executor failed, as ``__cause__`` says."""

    result: TournamentResult
    """The rounds that were finished."""


class BotError(SimulationError):
    """A bot that raised, or made a move that the rules refuse.

    It is the first failure in the order of the rounds, and :attr:`~SimulationError.result` holds every round
    before it, whatever the executor. ``error.record.final.view(error.seat)`` is the view that the bot was given.
    """

    player: int
    """The bot's index in ``players``."""
    seat: int
    """Where it sat in this round."""
    seating: tuple[int, ...]
    """The index in ``players`` of the bot in each seat."""
    seed: int
    """The seed of this round's deal, for :func:`play_round` or ``GameState.deal``."""
    record: Record
    """The round up to the failure. All its moves are legal."""
    move: Move | None
    """The move that could not be made, or ``None`` if the bot gave no move."""
