"""Many rounds between bots: who plays which deal from which seat, in batches, here or on an executor."""

from __future__ import annotations

import concurrent.futures
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from contextlib import closing

import attrs

from .._base.guards import require_int, wrong_type
from .._base.wording import counted
from .._game.chance import Chance, fresh_seed
from .._game.scoring import RoundResult
from .._game.state import GameState
from .._rules.ruleset import Ruleset, rules_or_standard
from ._results import Totals, TournamentResult
from ._rounds import (
    EXACT_SEEDS,
    FailedTurn,
    SimulationError,
    Stopped,
    describe,
    given_or_chosen_seed,
    play_out,
    read_bots,
)
from ._turns import Bot

MAX_ROUNDS = 10**12
_LEAST_DEFAULT_WORKERS = 16
_BATCHES_PER_WORKER = 4
_ROUNDS_PER_BATCH = 32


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
    """Play many rounds, and return the win rate and mean score of each player and each place in the order.

    Each deal is played once for each rotation of the seats, so that every player gets every rack. Memory does not
    grow with the number of rounds.

    Args:
        players: One bot for each seat.
        rounds: How many rounds to play in all. A multiple of the number of players is the fairest.
        seed: The same seed gives the same result. By default one below 2**53 is chosen, and the result holds it.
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

    >>> from rummikub_core import bots
    >>> result = bots.tournament([bots.patient, bots.greedy], rounds=4, seed=7)
    >>> [standing.wins for standing in result.standings]
    [4.0, 0.0]
    """
    rules = rules_or_standard(rules)
    bots = read_bots(players, "players")
    rounds = require_int(rounds, "rounds", 1, MAX_ROUNDS)
    seed = given_or_chosen_seed(seed)
    if executor is not None and not isinstance(executor, Executor):
        raise wrong_type("executor", "a concurrent.futures.Executor, such as Dask's client.get_executor()", executor)
    workers = (
        max(_LEAST_DEFAULT_WORKERS, os.cpu_count() or 1) if workers is None else require_int(workers, "workers", 1)
    )
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function", progress)
    GameState.deal(len(bots), seed=seed, rules=rules)  # a box that is too small is refused here, and not by a worker

    schedule, totals = Schedule(bots, rounds, seed, rules), Totals.empty(len(bots))
    try:
        with closing(schedule.run_here() if executor is None else schedule.run_on(executor, workers)) as batches:
            for batch in batches:
                totals += batch.totals
                if batch.failure is not None:
                    raise batch.failure.error(totals.result(bots, seed, rules))
                if progress is not None:
                    progress(totals.result(bots, seed, rules))
    except ExecutorFailed as stop:
        result = sum(stop.salvaged, totals).result(bots, seed, rules)
        error = SimulationError(f"The executor failed after {counted(result.rounds, 'round')}: {describe(stop.cause)}")
        error.result = result
        raise error from stop.cause
    return totals.result(bots, seed, rules)


@attrs.frozen
class Batch:
    """The rounds of some deals, up to the first turn that failed."""

    totals: Totals
    failure: FailedTurn | None = None


class ExecutorFailed(Exception):  # noqa: N818
    """Carries the executor's exception, and the batches that were finished but not yet yielded."""

    def __init__(self, cause: Exception, salvaged: list[Totals]) -> None:
        self.cause = cause
        self.salvaged = salvaged


@attrs.frozen
class Schedule:
    """A whole tournament. Each deal is played once for each rotation of the seats, until the rounds are used up."""

    players: tuple[Bot, ...]
    rounds: int
    seed: int
    rules: Ruleset

    @property
    def deals(self) -> range:
        """The deals' numbers. The last deal may be cut short."""
        return range(-(-self.rounds // len(self.players)))

    def run_here(self) -> Generator[Batch]:
        """Yield each deal as a batch."""
        return (self.play(range(deal, deal + 1)) for deal in self.deals)

    def run_on(self, executor: Executor, workers: int) -> Generator[Batch]:
        """Yield each batch, in order, with a bounded number in flight. Closing it calls those off."""
        window = _BATCHES_PER_WORKER * workers
        size = max(1, min(_ROUNDS_PER_BATCH // len(self.players), self.deals.stop // window))
        run = fresh_seed()
        pending: deque[tuple[_Job, Future[Batch]]] = deque()
        try:
            for first in self.deals[::size]:
                job = _Job(self, self.deals[first : first + size], run)
                pending.append((job, executor.submit(_play_batch, job)))
                while pending and (len(pending) == window or job.deals.stop == self.deals.stop):
                    _, oldest = pending[0]
                    yield oldest.result()
                    pending.popleft()  # only now, so that Ctrl-C during the wait calls this one off too
        except Exception as error:
            done = [future for _, future in pending if future.done() and not future.cancelled()]
            salvaged = [future.result().totals for future in done if future.exception() is None]
            raise ExecutorFailed(error, salvaged) from error
        finally:
            for job, future in pending:
                _call_off(job, future, executor)

    def play(self, deals: range) -> Batch:
        """Play a batch."""
        seats = len(self.players)
        totals = Totals.empty(seats)
        for deal in deals:
            seed = Chance(self.seed, f"tournament deal {deal}").below(EXACT_SEEDS)
            start = GameState.deal(seats, seed=seed, rules=self.rules)
            finished: list[tuple[tuple[int, ...], RoundResult]] = []
            for shift in range(min(seats, self.rounds - deal * seats)):
                seating = tuple((seat + shift) % seats for seat in range(seats))
                try:
                    result = play_out(start, seed, self.players, seating).result
                except Stopped as stop:
                    return Batch(totals.with_deal(finished, start.current), stop.failure)
                assert result is not None
                finished.append((seating, result))
            totals = totals.with_deal(finished, start.current)
        return Batch(totals)


@attrs.define
class _Job:
    schedule: Schedule
    deals: range
    # Dask names a task by its arguments, so without this a run could inherit another run's cancelled task.
    run: int


def _play_batch(job: _Job) -> Batch:
    return job.schedule.play(job.deals)


def _call_off(job: _Job, future: Future[Batch], executor: Executor) -> None:
    """Keep a batch that has not started from being played.

    Python 3.11's process pool crashes, and never answers its other work, if it loses a worker while it holds a
    cancelled future. One signal can both stop the tournament and end a worker. So there the job is emptied instead:
    the pool sends a job only when a worker is about to need it.
    """
    if isinstance(executor, concurrent.futures.ProcessPoolExecutor):  # which loads multiprocessing on first use
        job.deals = range(0)
    else:
        future.cancel()
