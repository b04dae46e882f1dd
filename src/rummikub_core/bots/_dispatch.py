"""Running a schedule's batches, here or on an executor."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator
from concurrent.futures import BrokenExecutor, Executor, Future

import attrs

from .._game.chance import fresh_seed
from ._schedule import Outcome, Schedule
from ._tally import Tally

_BATCHES_PER_WORKER = 4
_ROUNDS_PER_BATCH = 32


class ExecutorFailed(Exception):  # noqa: N818
    """Carries the executor's exception, and the batches that were finished but not yet yielded."""

    def __init__(self, cause: Exception, salvaged: list[Tally]) -> None:
        self.cause = cause
        self.salvaged = salvaged


@attrs.frozen
class _Job:
    schedule: Schedule
    deals: range
    # Dask names a task by its arguments, so without this a run could inherit another run's cancelled task.
    run: int


def _play_batch(job: _Job) -> Outcome:
    return job.schedule.play(job.deals)


def run_here(schedule: Schedule) -> Generator[Outcome]:
    """Yield the outcome of each deal."""
    for deals in schedule.batches(1):
        yield schedule.play(deals)


def run_on(executor: Executor, schedule: Schedule, workers: int) -> Generator[Outcome]:
    """Yield the outcome of each batch, in order, with a bounded number in flight. Closing it cancels those."""
    window = _BATCHES_PER_WORKER * workers
    size = max(1, min(_ROUNDS_PER_BATCH // len(schedule.players), schedule.deals // window))
    run = fresh_seed()
    pending: deque[Future[Outcome]] = deque()
    try:
        for deals in schedule.batches(size):
            pending.append(executor.submit(_play_batch, _Job(schedule, deals, run)))
            while pending and (len(pending) == window or deals.stop == schedule.deals):
                yield pending[0].result()
                pending.popleft()  # only now, so that Ctrl-C during the wait cancels this one too
    except Exception as error:
        salvaged = [future.result().tally for future in pending if _succeeded(future)]
        if isinstance(error, BrokenExecutor):
            # The pool is failing these itself, and Python 3.11's hangs if it meets a cancelled one.
            pending.clear()
        raise ExecutorFailed(error, salvaged) from error
    finally:
        for future in pending:
            future.cancel()


def _succeeded(future: Future[Outcome]) -> bool:
    return future.done() and not future.cancelled() and future.exception() is None
