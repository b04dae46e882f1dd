"""Where ``rummikub simulate`` plays its rounds. Each is a context that gives an executor and its size."""

from __future__ import annotations

import logging
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children, parent_process
from typing import Any

from .._base.errors import RummikubError
from .._base.guards import printable, quote
from . import terminal

CONNECT_SECONDS = 10
_LONGEST_CAUSE = 120
_LEAST_WORKERS = 16  # enough work is sent ahead for a cluster that is still growing


@contextmanager
def processes(jobs: int) -> Iterator[tuple[Executor | None, int]]:
    """Use this process, or a pool of others."""
    if jobs == 1:
        yield None, 1
        return
    others = set(active_children())
    try:
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    except ValueError as error:  # Windows allows 61
        raise RummikubError(f"Cannot start {jobs} processes: {error}") from None
    try:
        yield pool, jobs
    except BaseException:  # the run is over, and nobody wants to wait for the batches that are under way
        for worker in set(active_children()) - others:
            worker.kill()
        raise
    finally:
        pool.shutdown()


def _start_worker() -> None:
    """Leave Ctrl-C, which a terminal sends to the workers too, to the command. Never outlive the command."""
    signal.signal(signal.SIGINT, lambda *_: None)  # unlike SIG_IGN, this is not handed down to a bot's own programs
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork has the command's handler
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor | None, int]]:
    """Use a Dask cluster that is already running, and leave it running."""
    if not address.strip():  # Dask would start a cluster of its own
        raise RummikubError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        import distributed
    except ImportError:
        raise RummikubError('--scheduler needs the extra for Dask: pip install "rummikub-core[dask]"') from None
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
