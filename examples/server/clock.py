"""A clock that stands still while the server does, as when a laptop sleeps."""

import threading
import time

LONGEST_GAP = 2.0  # seconds between two readings. A longer gap means that the server was not running.


class RunningClock:
    """`time.monotonic` is not enough: it goes on in a stopped process, and on some systems during sleep."""

    def __init__(self) -> None:
        self._now, self._last_read = time.time(), time.monotonic()
        self._lock = threading.Lock()
        threading.Thread(target=self._keep_reading, daemon=True).start()

    def __call__(self) -> float:
        with self._lock:
            gap = time.monotonic() - self._last_read
            self._last_read += gap
            self._now += min(gap, LONGEST_GAP)
            return self._now

    def _keep_reading(self) -> None:
        while True:
            time.sleep(LONGEST_GAP / 4)
            self()
