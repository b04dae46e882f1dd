"""The limit on the tiles in a save's moves or violations, where a few bytes such as ``r1-26`` can stand for many."""

from __future__ import annotations

from .._errors import SaveError
from .._game.moves import Event, Move, Play
from .._game.record import Record
from .._game.state import GameState
from .._game.views import SpectatorView, View
from .._validation.verdict import Verdict
from .._violations import Violation
from .limits import MAX_MOVE_TILES
from .node import Node


class Tally:
    """Counts tiles as a save is read, so that reading stops at the limit."""

    def __init__(self) -> None:
        self._tiles = 0

    def add(self, node: Node, value: Move | Event | Violation) -> None:
        """Count the tiles of what was read from a place."""
        self._tiles += _tiles_in(value)
        if self._tiles > MAX_MOVE_TILES:
            raise node.error(f"the save holds more than the limit of {MAX_MOVE_TILES} tiles")


def require_few_tiles(value: object) -> None:
    """Raise for a value whose save `Tally` would refuse."""
    if _tiles_in(value) > MAX_MOVE_TILES:
        raise SaveError(f"The save would hold more than the limit of {MAX_MOVE_TILES} tiles")


def _tiles_in(value: object) -> int:
    match value:
        case Play():
            return sum([len(row) or 1 for row in value.rows])  # an empty row takes time to read, too
        case Event():
            return len(value.played) + _tiles_in(value.move)
        case Violation():
            return len(value.tiles) + len(value.missing)
        case Verdict():
            return sum(map(_tiles_in, value.violations))
        case GameState() | View() | SpectatorView():
            return sum(map(_tiles_in, value.log))
        case Record():
            return _tiles_in(value.start) + sum(map(_tiles_in, value.moves))
    return 0
