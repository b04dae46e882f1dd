"""A progress bar on standard error."""

from __future__ import annotations

import sys
from time import monotonic

from . import terminal

_WIDTH = 20
_SECONDS_BETWEEN_DRAWS = 0.1
_CLEAR_LINE = "\r\x1b[K"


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
        text = f"[{'#' * (_WIDTH * done // self._total):-<{_WIDTH}}] {done}/{self._total} rounds"
        if done:
            minutes, seconds = divmod(round((now - self._started) * (self._total - done) / done), 60)
            text += f", {minutes}:{seconds:02} left"
        terminal.aside(f"{_CLEAR_LINE}{text}")

    def clear(self) -> None:
        """Leave the line blank for what follows."""
        if self._visible:
            terminal.aside(_CLEAR_LINE)
