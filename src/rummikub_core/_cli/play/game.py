"""The round in hand and its save file, which a crash leaves whole. No other part of ``play`` holds hidden tiles."""

from __future__ import annotations

import errno
import os
import stat
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..._base.errors import RummikubError
from ..._game.moves import Move
from ..._game.record import Record, record_of
from ..._game.state import GameState
from ..._game.views import View
from ..._saves import dumps
from ...bots import Bot, tidied
from ...bots._rounds import describe
from .. import terminal
from ..options import explained, read_file, show_name

PLAYER = 0
"""The person's seat."""

_STEM = "rummikub"


class Game:
    """A round that is saved after every move. A save that fails does not stop it."""

    def __init__(self, record: Record, bot: Bot, keeper: Keeper) -> None:
        self.keeper = keeper
        self._bot = bot
        self._start = record.start
        self._state = self._saved = record.final

    @property
    def view(self) -> View:
        """What the person knows."""
        return self._state.view(PLAYER)

    def make(self, move: Move) -> None:
        """Make the move of the seat whose turn it is, and save."""
        self._state = self._state.apply(move)
        self.save()

    def deal_again(self, seed: int | None) -> None:
        """Start afresh with the same players and rules, and save."""
        self._start = self._state = GameState.deal(self._start.players, seed=seed, rules=self._start.rules)
        self.save()

    def let_bot_move(self) -> None:
        """Have a bot take its turn, without stirring up the table for no reason."""
        view = self._state.view(self._state.current)
        try:
            self._state = self._state.apply(tidied(view, self._bot(view)), seat=view.seat)
        except (Exception, SystemExit) as error:  # the bot may be the user's own
            saved = f"The game is in {show_name(str(self.keeper.path))}"
            raise RummikubError(f"The bot in seat {view.seat} failed: {describe(error)}. {saved}") from None
        self.save()

    def save(self) -> bool:
        """Save, and say whether that worked. The player is told if it did not, or went to another file."""
        path = self.keeper.path
        try:
            self.keeper.save(self._record())
        except RummikubError as error:
            terminal.complain(f"{error}. The game goes on unsaved: {_remedy(error.__cause__)}type save FILE")
            return False
        self._saved = self._state
        if path is not None and self.keeper.path != path:
            now = show_name(str(self.keeper.path))
            terminal.complain(f"Something else has changed {show_name(path)}, so this game is now in {now}")
        return True

    def save_as(self, path: str) -> None:
        """Move to a new file."""
        self.keeper.save_as(path, self._record())
        self._saved = self._state

    def close(self) -> bool:
        """See that the last move outlives the program, and say whether it is in a file."""
        if self._saved is self._state:
            return True
        record = self._record()
        try:
            self.keeper.save(record)
        except RummikubError as error:
            terminal.complain(str(error))
            if not self.keeper.rescue(record):
                terminal.complain("No folder will take the game. To keep it, copy what follows into a file")
                terminal.aside(_bytes_of(record).decode())
                return False
        return True

    def _record(self) -> Record:
        return record_of(self._start, self._state)


class Keeper:
    """Writes one game to its file, and never over anything else."""

    def __init__(self, path: str | None, held: bytes | None = None) -> None:
        """Use `path`, which holds `held` or is still to be made. With no path, choose a name that is free."""
        self.path = path
        self._ours = [] if held is None else [held]

    def save(self, record: Record) -> None:
        """Write the game. If something else has been written to its file, leave that alone and take a new name."""
        data = _bytes_of(record)
        # Ctrl-C can come between the rename and the next line, so for a moment either content is ours.
        self._ours.append(data)
        if self.path is None:
            self.path = _create_numbered(_STEM, data)
        elif not os.path.lexists(self.path):
            self.save_as(self.path, record)
        elif os.path.isfile(self.path) and read_file(self.path, bytes) in self._ours:
            with explained("write", self.path):
                _replace(self.path, data)
        else:
            self.path = _create_numbered(os.path.join(os.path.dirname(self.path), _STEM), data)
        self._ours = [data]

    def save_as(self, path: str, record: Record) -> None:
        """Write the game to a new file, and use that one from now on."""
        data = _bytes_of(record)
        with explained("write", path):
            _create(path, data)
        self.path, self._ours = path, [data]

    def rescue(self, record: Record) -> bool:
        """Write the game to any other folder that will take it, and say whether one did."""
        data = _bytes_of(record)
        for folder in (Path.home, tempfile.gettempdir):
            with suppress(RummikubError, OSError, RuntimeError):  # the last two say that there is no such folder
                self.path = _create_numbered(os.path.join(folder(), _STEM), data)
                self._ours = [data]
                return True
        return False


def _remedy(cause: BaseException | None) -> str:
    if isinstance(cause, PermissionError):  # Windows gives this for a file that is open elsewhere, too
        return "close any other program that has the file open and check its permissions, or "
    return "make room, or " if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT) else ""


def _bytes_of(record: Record) -> bytes:
    return f"{dumps(record).rstrip()}\n".encode()


def _create_numbered(stem: str, data: bytes) -> str:
    """Write the first of ``stem-1.json``, ``stem-2.json`` and so on that is free, and return its name."""
    numbers = count(1)
    while True:
        path = f"{stem}-{next(numbers)}.json"
        with explained("write", path), suppress(FileExistsError):
            _create(path, data)
            return path


def _create(path: str, data: bytes) -> None:
    open(path, "xb").close()  # claims the name, even against a program that starts at the same moment
    try:
        _replace(path, data)
    except BaseException:
        os.unlink(path)
        raise


def _replace(path: str, data: bytes) -> None:
    target = os.path.realpath(path)  # a link stays a link
    mode = stat.S_IMODE(os.stat(target).st_mode)
    if not mode & stat.S_IWUSR:  # a rename would not ask
        raise PermissionError(errno.EACCES, "The file is read-only")
    folder = os.path.dirname(target)
    descriptor, temporary = tempfile.mkstemp(dir=folder, prefix=".rummikub-", suffix=".tmp")
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        with suppress(OSError):  # not every file system has modes
            os.chmod(temporary, mode)
        os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
    _sync_folder(folder)


def _sync_folder(folder: str) -> None:
    """Make a rename outlast a power cut, on the systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
