"""Rounds and tournaments between bots."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing

from .._game.chance import given_or_fresh_seed
from .._game.record import Record, record_of
from .._game.state import GameState
from .._guards import require_int, wrong_type
from .._rules import Ruleset, rules_or_standard
from ._bot import Bot, read_players
from ._dispatch import ExecutorFailed, run_here, run_on
from ._reports import Reporter
from ._results import TournamentResult
from ._round import Stopped, play_out
from ._schedule import Schedule
from ._tally import Tally

MAX_ROUNDS = 10**12
_LEAST_DEFAULT_WORKERS = 16


def play_round(players: Iterable[Bot], *, seed: int | None = None, rules: Ruleset | None = None) -> Record:
    """Deal a round as ``GameState.deal`` does, and let the bots, one for each seat, play it to the end.

    Raises :class:`BotError` if a bot raises or moves illegally.
    """
    rules = rules_or_standard(rules)
    bots = read_players(players, rules)
    seed = given_or_fresh_seed(seed)
    start = GameState.deal(len(bots), seed=seed, rules=rules)
    try:
        return record_of(start, play_out(start, seed, bots, tuple(range(len(bots)))))
    except Stopped as stop:
        raise Reporter(bots, seed, rules).bot_error(Tally.empty(len(bots)), stop.failure) from stop.__cause__


def tournament(
    players: Iterable[Bot],
    *,
    rounds: int,
    seed: int | None = None,
    rules: Ruleset | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Callable[[TournamentResult], object] | None = None,
) -> TournamentResult:
    """Play many rounds, and return each player's win rate and mean score.

    Each deal is played once for each rotation of the seats, so that every player gets every rack. Memory does not
    grow with the number of rounds.

    Args:
        players: One bot for each seat.
        rounds: How many rounds to play in all. A multiple of the number of players is the fairest.
        seed: The same seed gives the same result. By default one is chosen, and the result holds it.
        rules: The rules to play by. The default is the standard edition.
        executor: Where to play, such as a process pool or Dask's ``client.get_executor()``. It does not change the
            result, and is left running. By default the rounds are played in this thread.
        workers: How many batches the executor can run at once, which sets how much work is sent ahead. The default
            is this machine's processor count, and at least 16. Give it for a cluster that is larger.
        progress: Called in this thread with the result so far, after each batch of rounds. Whatever it raises stops
            the tournament.

    Raises:
        BotError: A bot raised or moved illegally. Its ``result`` holds the rounds before that one.
        SimulationError: The executor failed. Its ``result`` holds the batches that were finished.
    """
    rules = rules_or_standard(rules)
    bots = read_players(players, rules)
    rounds = require_int(rounds, "rounds", 1, MAX_ROUNDS)
    seed = given_or_fresh_seed(seed)
    if executor is not None and not isinstance(executor, Executor):
        raise wrong_type("executor", "a concurrent.futures.Executor, such as Dask's client.get_executor()", executor)
    workers = (
        max(_LEAST_DEFAULT_WORKERS, os.cpu_count() or 1) if workers is None else require_int(workers, "workers", 1)
    )
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function", progress)
    GameState.deal(len(bots), seed=seed, rules=rules)  # a box that is too small is refused here, and not by a worker

    schedule, reporter = Schedule(bots, rounds, seed, rules), Reporter(bots, seed, rules)
    tally = Tally.empty(len(bots))
    try:
        with closing(run_here(schedule) if executor is None else run_on(executor, schedule, workers)) as outcomes:
            for outcome in outcomes:
                tally += outcome.tally
                if outcome.failure is not None:
                    raise reporter.bot_error(tally, outcome.failure)
                if progress is not None:
                    progress(reporter.result(tally))
    except ExecutorFailed as stop:
        raise reporter.executor_error(sum(stop.salvaged, tally), stop.cause) from stop.cause
    return reporter.result(tally)
