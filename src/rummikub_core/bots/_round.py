"""One round between bots."""

from __future__ import annotations

import traceback
from collections.abc import Sequence

import attrs

from .._errors import IllegalMoveError
from .._game.moves import Move, require_move
from .._game.record import Record, record_of
from .._game.state import GameState
from .._guards import printable
from ._bot import Bot

_LONGEST_LINE = 500
_MOST_FRAMES = 100
_MOST_LINES_OF_A_MESSAGE = 20


@attrs.frozen
class Failure:
    """A turn that a bot could not take. It holds text for the bot's exception, which may not survive pickling."""

    seed: int
    seating: tuple[int, ...]
    seat: int
    record: Record
    move: Move | None
    reason: str
    trace: str


class Stopped(Exception):  # noqa: N818
    """Carries a `Failure` out of a round. Its cause is the exception behind it."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def play_out(start: GameState, seed: int, players: Sequence[Bot], seating: tuple[int, ...]) -> GameState:
    """Play a fresh deal to its end, with `players[seating[seat]]` in each seat."""
    state = start
    while state.result is None:
        seat, move = state.current, None
        try:
            move = require_move(players[seating[seat]](state.view(seat)), "A bot's answer")
            state = state.apply(move, seat=seat)
        except (Exception, SystemExit) as error:  # a bot that exits would otherwise take its worker with it
            if move is not None and isinstance(error, IllegalMoveError):
                reason, trace = f"made an illegal move: {error}", ""
            else:
                what = "raised" if move is None else "made a move whose check raised"
                reason, trace = f"{what} {describe(error)}", _trace(error)
            raise Stopped(Failure(seed, seating, seat, record_of(start, state), move, reason, trace)) from error
    return state


def describe(error: BaseException) -> str:
    """Name an exception and its message, on one line that is safe to print."""
    try:
        message = str(error)
    except Exception:
        message = ""
    return printable(f"{type(error).__name__}: {message}" if message else type(error).__name__, _LONGEST_LINE)


def _trace(error: BaseException) -> str:
    parts = traceback.format_exception(error)[-_MOST_FRAMES:]
    lines = [line for part in parts for line in part.splitlines()[:_MOST_LINES_OF_A_MESSAGE]]
    return "\n".join(printable(line, _LONGEST_LINE) for line in lines)
