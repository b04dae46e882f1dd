"""A round as its start and its moves."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator

import attrs

from .._base.errors import IllegalMoveError
from .._base.guards import require_int, require_items, require_type
from .._base.pydantic_hooks import PydanticHooks
from .._base.wording import counted
from .moves import Move, require_move
from .state import GameState

MAX_MOVES = 100_000


def _start(start: GameState) -> GameState:
    return require_type(start, GameState, "A record's start")


def _moves(moves: Iterable[Move]) -> tuple[Move, ...]:
    items = require_items(moves, "A record's list of moves", MAX_MOVES)
    return tuple([require_move(move, "Each move of a record") for move in items])


@attrs.frozen(repr=False)
class Record(PydanticHooks):
    """A round as its start and its moves, for replay, undo and audit. It holds every hidden tile.

    The moves are not checked until they are replayed.
    """

    start: GameState = attrs.field(converter=_start)
    """The state before the first move."""
    moves: tuple[Move, ...] = attrs.field(default=(), converter=_moves)
    """The moves, in order."""

    def states(self) -> Iterator[GameState]:
        """Yield the start, and then the state after each move.

        On reaching a move that the rules refuse, it raises :class:`IllegalMoveError`, which counts moves from 1.

        >>> record = rk.Record(rk.GameState.deal(2), [rk.Draw(), rk.Draw()])
        >>> [len(state.pool) for state in record.states()]
        [78, 77, 76]
        """
        state = self.start
        yield state
        for number, move in enumerate(self.moves, 1):
            try:
                state = state.apply(move)
            except IllegalMoveError as error:
                raise IllegalMoveError(f"Move {number}: {error}", error.violations) from None
            yield state

    @property
    def final(self) -> GameState:
        """The state after the last move. Each use replays the round."""
        return deque(self.states(), maxlen=1)[0]

    def undo(self, moves: int = 1) -> Record:
        """Return the record without its last moves.

        >>> record = rk.Record(rk.GameState.deal(2), [rk.Draw(), rk.Draw()])
        >>> record.undo().moves
        (Draw(),)
        """
        kept = len(self.moves) - require_int(moves, "The number of moves to undo", 0, len(self.moves))
        return Record(self.start, self.moves[:kept])

    def __repr__(self) -> str:
        return f"<Record: {self.start.players} players, {counted(len(self.moves), 'move')}>"


def record_of(start: GameState, state: GameState) -> Record:
    """Give the record that leads from a state to a later one."""
    return Record(start, [event.move for event in state.log[len(start.log) :]])
