"""A process pool that Ctrl-C stops at once, and quietly.

A terminal sends Ctrl-C to the workers too. An idle one would die with a traceback, and one that ignored it would keep
the user waiting for its batch. So a worker raises only inside a task, and then refuses the tasks that follow.
"""

from __future__ import annotations

import signal
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

_busy = _stopping = False


class Pool(ProcessPoolExecutor):
    """Worker processes whose tasks end in `KeyboardInterrupt` after Ctrl-C."""

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs, initializer=signal.signal, initargs=(signal.SIGINT, _on_ctrl_c))

    def submit(self, task: Callable[..., T], /, *args: Any, **options: Any) -> Future[T]:
        """Run a task in a worker."""
        return super().submit(_run, task, *args, **options)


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
