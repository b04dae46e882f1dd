"""The round in hand: the only part of ``play`` that holds hidden tiles."""

from __future__ import annotations

from ..._errors import RummikubError
from ..._game.moves import Move
from ..._game.record import Record, record_of
from ..._game.views import View
from ...bots import Bot, tidied
from .. import files, terminal
from .keeper import Keeper

PLAYER = 0
"""The person's seat."""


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

    def let_bot_move(self) -> None:
        """Have a bot take its turn, without stirring up the table for no reason."""
        view = self._state.view(self._state.current)
        self.make(tidied(view, self._bot(view)))

    def save(self) -> bool:
        """Save, and say whether that worked. The player is told if it did not, or went to another file."""
        path = self.keeper.path
        try:
            self.keeper.save(self._record())
        except RummikubError as error:
            terminal.complain(f"{error}. The game goes on unsaved: make room, or type save FILE")
            return False
        self._saved = self._state
        if path is not None and self.keeper.path != path:
            now = files.show_name(str(self.keeper.path))
            terminal.complain(f"Something else has changed {files.show_name(path)}, so this game is now in {now}")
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
                terminal.aside(files.record_bytes(record).decode())
                return False
        return True

    def _record(self) -> Record:
        return record_of(self._start, self._state)
