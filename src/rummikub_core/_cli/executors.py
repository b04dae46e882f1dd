"""Where ``rummikub simulate`` plays its rounds. Each is a context that gives an executor and its size."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from .._errors import RummikubError
from .._guards import printable, quote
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
    from multiprocessing import active_children  # slow to import, like the next

    from .pool import Pool

    others = set(active_children())
    try:
        pool = Pool(jobs)
    except ValueError as error:  # Windows allows 61
        raise RummikubError(f"Cannot start {jobs} processes: {error}") from None
    try:
        yield pool, jobs
    finally:
        try:
            pool.shutdown(cancel_futures=True)
        except KeyboardInterrupt:  # a second interrupt does not wait for workers that missed the first
            for worker in set(active_children()) - others:
                worker.kill()
            raise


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
