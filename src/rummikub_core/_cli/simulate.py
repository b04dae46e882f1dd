"""``rummikub simulate``."""

from __future__ import annotations

import argparse
import json
import secrets
import signal
import sys
from time import monotonic

import attrs

from .. import bots
from .._game.state import GameState
from ..bots._tournament import MAX_ROUNDS
from . import options, status, terminal
from .roster import CHOICES, bots_named
from .signals import Signals

DESCRIPTION = "Play a tournament between bots, whose seats rotate over the same deals."

_MOST_JOBS = 1024
_SEEDS = 10**9  # short enough to retype, and exact in every JSON reader
_BAR_WIDTH = 20
_SECONDS_BETWEEN_DRAWS = 0.1
_CLEAR_LINE = "\r\x1b[K"


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    number = options.whole_number
    players = f"one for each seat, from: {CHOICES} (default: patient greedy)"
    parser.add_argument("bots", metavar="BOT", nargs="*", default=["patient", "greedy"], help=players)
    parser.add_argument("--rounds", metavar="N", type=number(1, MAX_ROUNDS), default=100, help="(default: 100)")
    parser.add_argument("--seed", metavar="N", type=number(), help="the same seed gives the same result")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", metavar="N", type=number(1, _MOST_JOBS), help="play in N processes (default: 1)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster (needs the extra 'dask')")
    options.add_rules(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    """Play the tournament. However it ends, print the rounds that were finished."""
    from . import executors  # slow to import

    rules, players = options.chosen_rules(args), bots_named(args.bots)
    seed = secrets.randbelow(_SEEDS) if args.seed is None else args.seed
    GameState.deal(len(players), seed=seed, rules=rules)  # refuses bad input before any process starts
    place = executors.processes(args.jobs or 1) if args.scheduler is None else executors.cluster(args.scheduler)
    bar, result, outcome, trouble = ProgressBar(args.rounds), None, status.YES, ""

    def note(so_far: bots.TournamentResult) -> None:
        nonlocal result
        result = so_far
        bar.show(so_far.rounds)

    signals, is_stopped = Signals(), False
    try:
        with signals.handled(), place as (unguarded, workers), signals.guarding(unguarded) as executor:
            bar.show(0)
            result = bots.tournament(
                players, rounds=args.rounds, seed=seed, rules=rules, executor=executor, workers=workers, progress=note
            )
    except bots.SimulationError as error:
        result, outcome, trouble = error.result, status.NO, str(error).partition("\n")[0]
        is_stopped = signals.received is not None  # the same signal may have ended the workers
    except KeyboardInterrupt:
        is_stopped = True
    if is_stopped:
        outcome = status.TERMINATED if signals.received == signal.SIGTERM else status.INTERRUPTED
        trouble = f"Stopped after {result.rounds if result else 0} of {args.rounds} rounds"
    bar.clear()
    if trouble:
        terminal.complain(trouble)
    if result is not None and result.rounds:
        terminal.say(json.dumps(attrs.asdict(result)) if args.json else f"{result}, seed {result.seed}")
    return outcome


class ProgressBar:
    """Shows how many rounds are finished, but only on a terminal."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._visible = terminal.is_screen(sys.stderr)
        self._started = self._due = monotonic()

    def show(self, done: int) -> None:
        """Draw the bar again, unless it has only just been drawn."""
        now = monotonic()
        if not self._visible or now < self._due:
            return
        self._due = now + _SECONDS_BETWEEN_DRAWS
        text = f"[{'#' * (_BAR_WIDTH * done // self._total):-<{_BAR_WIDTH}}] {done}/{self._total} rounds"
        if done:
            minutes, seconds = divmod(round((now - self._started) * (self._total - done) / done), 60)
            text += f", {minutes}:{seconds:02} left"
        terminal.aside(f"{_CLEAR_LINE}{text}")

    def clear(self) -> None:
        """Leave the line blank for what follows."""
        if self._visible:
            terminal.aside(_CLEAR_LINE)
