"""Where ``rummikub simulate`` plays its rounds. Each is a context that gives an executor and its size."""

from __future__ import annotations

import logging
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import active_children, parent_process
from typing import Any, TypeVar, cast

from .._base.errors import RummikubError
from .._base.guards import printable, quote
from . import terminal

T = TypeVar("T")

CONNECT_SECONDS = 10
_LONGEST_CAUSE = 120
_LEAST_WORKERS = 16  # enough work is sent ahead for a cluster that is still growing

_busy = _stopping = False


@contextmanager
def processes(jobs: int) -> Iterator[tuple[Executor | None, int]]:
    """Use this process, or a pool of others."""
    if jobs == 1:
        yield None, 1
        return
    others = set(active_children())
    try:
        pool = Workers(jobs)
    except ValueError as error:  # Windows allows 61
        raise RummikubError(f"Cannot start {jobs} processes: {error}") from None
    try:
        yield pool, jobs
    except BaseException:  # a signal may have come to this process alone, and a failure ends the run for all
        for worker in set(active_children()) - others:
            with suppress(ProcessLookupError):
                os.kill(cast(int, worker.pid), signal.SIGINT)
        raise
    finally:
        try:
            pool.shutdown(cancel_futures=True)
        except KeyboardInterrupt:  # a second interrupt does not wait for workers that missed the first
            for worker in set(active_children()) - others:
                worker.kill()
            raise


class Workers(ProcessPoolExecutor):
    """Worker processes that Ctrl-C stops at once, and quietly, and that never outlive the command.

    A terminal sends Ctrl-C to the workers too. An idle one would die with a traceback, and one that ignored it would
    keep the user waiting for its batch. So a worker raises only inside a task, and then refuses the tasks that follow.
    """

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs, initializer=_start_worker)

    def submit(self, task: Callable[..., T], /, *args: Any, **options: Any) -> Future[T]:
        """Run a task in a worker."""
        return super().submit(_run, task, *args, **options)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, _on_ctrl_c)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork has the command's handler
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _on_ctrl_c(*_: object) -> None:
    global _stopping
    _stopping = True
    if _busy:
        raise KeyboardInterrupt


def _run(task: Callable[..., T], /, *args: Any, **options: Any) -> T:
    global _busy
    try:
        _busy = True
        if _stopping:
            raise KeyboardInterrupt
        return task(*args, **options)
    finally:
        _busy = False


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor | None, int]]:
    """Use a Dask cluster that is already running, and leave it running."""
    if not address.strip():  # Dask would start a cluster of its own
        raise RummikubError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        import distributed
    except ImportError:
        raise RummikubError("--scheduler needs the extra 'dask': pip install 'rummikub-core[dask]'") from None
    connect: Any = distributed.Client  # its methods have no annotations
    try:
        client = connect(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # each of Dask's transports has errors of its own
        cause = printable(str(error), _LONGEST_CAUSE)
        raise RummikubError(f"Cannot reach a Dask scheduler at {quote(address)}: {cause}") from None
    silenced = logging.root.manager.disable
    logging.disable(logging.ERROR)  # Dask logs tracebacks when it loses a scheduler, which we report in one line
    try:
        threads = sum(client.nthreads().values())
        if not threads:
            terminal.complain("The cluster has no workers yet. Waiting for one")
        yield client.get_executor(), max(threads, _LEAST_WORKERS)
    finally:
        client.close()
        logging.disable(silenced)
