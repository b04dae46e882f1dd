"""A record in a save. Beside the rows of each play as they were laid, it keeps what that play's jokers stood for."""

from __future__ import annotations

from collections import Counter
from typing import Any

from .._game.moves import Move, Play, has_joker, has_one_numbered_tile
from .._game.record import MAX_MOVES, Record
from .._game.state import GameState, with_fields
from .._notation.reader import Reader, texts_of, write_row
from .._rules.box import box_of
from .._table.sets import sets_of
from .._tiles.codes import Marks, unpinned
from . import rounds, values
from .node import Node
from .values import Fields, Loading

RECORD_FIELDS = ("start", "moves")


def write_record(record: Record) -> dict[str, Any]:
    """Write a record."""
    replay, moves = _Replay(record.start), []
    for move in record.moves:
        moves.append(values.write_move(move))
        if isinstance(move, Play) and (sets := replay.joker_sets(move)):
            moves[-1]["joker_sets"] = list(map(write_row, sets))
        replay.add(move)
    return {"start": rounds.write_state(record.start), "moves": moves}


def read_record(fields: Fields, loading: Loading) -> Record:
    """Read a record. A move that the rules refuse is no damage: that shows only when the record is replayed."""
    start = rounds.read_state(fields["start"].fields(rounds.STATE_FIELDS, rounds.OPTIONAL_ROUND_FIELDS), loading)
    replay, moves = _Replay(start), []
    for item in fields["moves"].items(MAX_MOVES):
        move = loading.counted(item, values.read_move(item, loading, also=("joker_sets",)))
        if isinstance(move, Play) and (saved := item.peek("joker_sets")):
            sets = _read_joker_sets(saved, move)
            if sets != replay.joker_sets(move):  # what the save says wins over what the rules would now say
                pinned = map(texts_of, sets)
                move = Play([next(pinned) if has_joker(row) else row for row in move.rows])
        moves.append(move)
        replay.add(move)
    return Record(start, moves)


def _joker_rows(play: Play) -> list[Marks]:
    return Reader("the rows").rows([row for row in play.rows if has_joker(row)])


def _read_joker_sets(node: Node, play: Play) -> list[Marks]:
    rows, reader, sets = _joker_rows(play), Reader("the sets"), []
    for item, row in zip(node.exactly(len(rows)), rows, strict=True):
        sets.append(item.call(reader.row, item.text()))
        item.require(Counter(unpinned(sets[-1])) == Counter(unpinned(row)), "the set must have the tiles of its row")
    return sets


class _Replay:
    """Follows the moves of a record. It applies them only when a row's reading depends on the table, which is rare."""

    def __init__(self, start: GameState) -> None:
        self._box = box_of(start.rules)
        self._waiting: list[Move] = []
        # Whether a player had to play takes a search to tell, and has no bearing on how rows are read.
        self._state: GameState | None = with_fields(start, rules=start.rules.replace(forced_play="never"))

    def add(self, move: Move) -> None:
        """Take note of the next move."""
        self._waiting.append(move)

    def joker_sets(self, play: Play) -> list[Marks] | None:
        """Give the sets with jokers that this play would leave next, with every joker pinned, if that can be told."""
        readings = [sets_of(row, self._box) for row in _joker_rows(play)]
        if not all(readings):
            return None
        # A play that was made from `Set`s has pins around a single numbered tile, which give way if they have to.
        if not play.from_version_1 and all(len(each) == 1 and not has_one_numbered_tile(each[0]) for each in readings):
            return [only._pinned for (only,) in readings]
        for move in self._waiting:
            self._state = _after(self._state, move)
        self._waiting.clear()
        after = _after(self._state, play)
        return None if after is None else [each._pinned for each in after.table._joker_sets]


def _after(state: GameState | None, move: Move) -> GameState | None:
    try:
        return None if state is None else state.apply(move)
    except Exception:  # a record whose move is refused, or makes a house rule fail, is still worth keeping
        return None
