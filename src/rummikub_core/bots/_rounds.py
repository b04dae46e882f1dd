"""One round between bots, and what the caller is told when a bot fails."""

from __future__ import annotations

import traceback
from collections.abc import Iterable, Sequence

import attrs

from .._base.errors import IllegalMoveError, RummikubError
from .._base.guards import printable, require_items, require_type, wrong_type
from .._base.wording import counted
from .._game.chance import fresh_seed, require_seed
from .._game.moves import Move, require_move
from .._game.record import Record, record_of
from .._game.state import GameState
from .._rules.ruleset import Ruleset, rules_or_standard
from .._tiles.counts import MAX_TILES
from ._results import Totals, TournamentResult
from ._turns import Bot

EXACT_SEEDS = 2**53
"""JavaScript and `jq` round any larger number."""

_LONGEST_LINE = 500
_MOST_FRAMES = 100
_MOST_LINES_OF_A_MESSAGE = 20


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
    seed: int | None
    """The seed of this round's deal, for :func:`play_round` or ``GameState.deal``. ``None`` if a start was given."""
    record: Record
    """The round up to the failure. All its moves are legal."""
    move: Move | None
    """The move that could not be made, or ``None`` if the bot gave no move."""


def play_round(
    players: Iterable[Bot], *, seed: int | None = None, rules: Ruleset | None = None, start: GameState | None = None
) -> Record:
    """Let the bots, one for each seat, play a round to its end.

    Args:
        players: One bot for each seat.
        seed: Deals as ``GameState.deal`` does. By default the deal is random.
        rules: The rules to play by. The default is the standard edition, or the rules of `start`.
        start: A state to play on from, in place of a deal. The record starts there.

    Raises:
        BotError: A bot raised or moved illegally.

    >>> from rummikub_core import bots
    >>> bots.play_round([bots.greedy, bots.patient], seed=7).final.result.winners
    (1,)
    >>> state = rk.GameState.from_position(table="r5-7", racks=["k2", "r8"], pool="o9", melded=[True, True])
    >>> bots.play_round([bots.greedy] * 2, start=state).moves
    (Draw(), Play('r5 r6 r7 r8'))
    """
    bots = read_bots(players, "players")
    if start is None:
        seed = given_or_chosen_seed(seed)
        start = GameState.deal(len(bots), seed=seed, rules=rules)
    else:
        _require_start(start, len(bots), seed, rules)
    try:
        return record_of(start, play_out(start, seed, bots, tuple(range(len(bots)))))
    except Stopped as stop:
        raise stop.failure.error(Totals.empty(len(bots)).result(bots, seed or 0, start.rules)) from stop.__cause__


def _require_start(start: GameState, players: int, seed: int | None, rules: Ruleset | None) -> None:
    require_type(start, GameState, "start")
    if seed is not None:
        raise RummikubError("Give either seed or start: a state is already dealt")
    if rules is not None and rules_or_standard(rules) != start.rules:
        raise RummikubError("start has other rules than those given. Leave rules out to play by its own")
    if players != start.players:
        raise RummikubError(f"start has {start.players} seats, but players has {counted(players, 'bot')}")


def read_bots(players: Iterable[Bot], what: str) -> tuple[Bot, ...]:
    """Return a list of bots, in their order."""
    if isinstance(players, (set, frozenset)):
        raise wrong_type(what, "a list of bots, which has an order", players)
    bots = require_items(players, what, MAX_TILES, "a list of bots")
    return tuple(require_bot(bot, f"Each of {what}") for bot in bots)


def require_bot(bot: object, what: str) -> Bot:
    """Return something that can be called as a bot. A class can be called too, but is a mistake."""
    if isinstance(bot, type) or not callable(bot):
        raise wrong_type(what, "a function or an instance, such as greedy or RandomBot()", bot)
    return bot


def given_or_chosen_seed(seed: int | None) -> int:
    """Resolve a simulation's ``seed`` argument. A chosen one is reported, so it has to survive JSON."""
    return fresh_seed() % EXACT_SEEDS if seed is None else require_seed(seed)


@attrs.frozen
class FailedTurn:
    """A turn that a bot could not take. It holds text for the bot's exception, which may not survive pickling."""

    seed: int | None
    seating: tuple[int, ...]
    seat: int
    record: Record
    move: Move | None
    reason: str
    trace: str

    def error(self, result: TournamentResult) -> BotError:
        """Report this turn, whose round follows those of `result`."""
        player = self.seating[self.seat]
        origin = "from the given start" if self.seed is None else f"deal seed {self.seed}"
        error = BotError(
            f"In round {result.rounds + 1} ({origin}), at move {len(self.record.moves) + 1}, "
            f"{result.standings[player].name} in seat {self.seat} {self.reason}"
        )
        error.result, error.player = result, player
        error.seat, error.seating, error.seed = self.seat, self.seating, self.seed
        error.record, error.move = self.record, self.move
        if self.trace:
            error.add_note(self.trace)
        return error


class Stopped(Exception):  # noqa: N818
    """Carries a `FailedTurn` out of a round. Its cause is the exception behind it."""

    def __init__(self, failure: FailedTurn) -> None:
        self.failure = failure


def play_out(start: GameState, seed: int | None, players: Sequence[Bot], seating: tuple[int, ...]) -> GameState:
    """Play a round to its end, with `players[seating[seat]]` in each seat."""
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
            raise Stopped(FailedTurn(seed, seating, seat, record_of(start, state), move, reason, trace)) from error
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
