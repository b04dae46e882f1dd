"""The game's save file."""

from __future__ import annotations

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from ..._errors import RummikubError
from ..._game.record import Record
from .. import files

_STEM = "rummikub"


class Keeper:
    """Writes one game to its file, and never over anything else."""

    def __init__(self, path: str | None, held: bytes | None = None) -> None:
        """Use `path`, which holds `held` or is still to be made. With no path, choose a name that is free."""
        self.path = path
        self._ours = [] if held is None else [held]

    def save(self, record: Record) -> None:
        """Write the game. If something else has been written to its file, leave that alone and take a new name."""
        data = files.record_bytes(record)
        # Ctrl-C can come between the rename and the next line, so for a moment either content is ours.
        self._ours.append(data)
        if self.path is None:
            self.path = files.create_numbered(_STEM, data)
        elif not os.path.lexists(self.path):
            files.create(self.path, data)
        elif os.path.isfile(self.path) and files.read_bytes(self.path) in self._ours:
            files.replace(self.path, data)
        else:
            self.path = files.create_numbered(os.path.join(os.path.dirname(self.path), _STEM), data)
        self._ours = [data]

    def save_as(self, path: str, record: Record) -> None:
        """Write the game to a new file, and use that one from now on."""
        data = files.record_bytes(record)
        files.create(path, data)
        self.path, self._ours = path, [data]

    def rescue(self, record: Record) -> bool:
        """Write the game to any other folder that will take it, and say whether one did."""
        data = files.record_bytes(record)
        for folder in (Path.home, tempfile.gettempdir):
            with suppress(RummikubError, OSError, RuntimeError):  # the last two say that there is no such folder
                self.path = files.create_numbered(os.path.join(folder(), _STEM), data)
                self._ours = [data]
                return True
        return False
