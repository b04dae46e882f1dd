"""Ctrl-C and SIGTERM during a tournament.

Python runs a handler between any two steps of the main thread. An exception that it raises there can leave a lock of
an executor half taken. So while an executor is in use a signal is only noted, and is raised from the wait for a result.
"""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

T = TypeVar("T")

_SECONDS_BETWEEN_LOOKS = 0.1


class Signals:
    """Turns either signal into a `KeyboardInterrupt`, and remembers the first."""

    def __init__(self) -> None:
        self.received: int | None = None
        self._only_note = False

    @contextmanager
    def handled(self) -> Iterator[None]:
        """Handle the signals, unless they are ignored, as Ctrl-C is in a background job."""
        with ExitStack() as restore:
            if threading.current_thread() is threading.main_thread():  # only that one may set a handler
                for number in signal.SIGINT, signal.SIGTERM:
                    if signal.getsignal(number) is not signal.SIG_IGN:
                        restore.callback(signal.signal, number, signal.signal(number, self._handle))
            yield

    @contextmanager
    def guarding(self, executor: Executor | None) -> Iterator[Executor | None]:
        """Give a stand-in for an executor, whose futures raise the signals."""
        self._only_note = executor is not None
        try:
            yield executor and _Guarded(executor, self)
        finally:
            self._only_note = False

    def _handle(self, number: int, _: object) -> None:
        self.received = self.received or number
        if not self._only_note:
            raise KeyboardInterrupt


class _Guarded(Executor):
    def __init__(self, executor: Executor, signals: Signals) -> None:
        self._executor, self._signals = executor, signals

    def submit(self, task: Callable[..., T], /, *args: Any, **options: Any) -> Future[T]:
        future = _GuardedFuture[T](self._signals)
        self._executor.submit(task, *args, **options).add_done_callback(future.copy_from)
        return future


class _GuardedFuture(Future[T]):
    """The outcome of another future. It cannot be cancelled: closing the executor ends all its work."""

    def __init__(self, signals: Signals) -> None:
        super().__init__()
        self._signals = signals
        self.set_running_or_notify_cancel()

    def copy_from(self, other: Future[T]) -> None:
        try:
            self.set_result(other.result())
        except BaseException as error:
            self.set_exception(error)

    def result(self, timeout: float | None = None) -> T:
        while timeout is None and not self._signals.received and not self.done():
            with suppress(TimeoutError):
                self.exception(_SECONDS_BETWEEN_LOOKS)
        if self._signals.received:
            raise KeyboardInterrupt
        return super().result(timeout)
