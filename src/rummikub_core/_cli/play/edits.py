"""The typed commands that change the table, as moves on a `Board`. A person names tiles, and these find the pieces."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ..._base.errors import NotationError, RummikubError
from ..._base.guards import quote
from ..._base.wording import is_or_are, listed
from ..._board.board import Board
from ..._changes.place import Piece
from ..._notation.reader import MARK_TEXTS, Reader, texts_of, write_row
from ..._tiles.codes import Mark, Marks, code_in, pin_in, unpinned
from ..._tiles.tile import TILES, Tile

_LONG_PLACE = re.compile(r"^(?:a |my |your )?(new|rack)(?: set(?: [0-9]+)?)?")
_LAST_NUMBER = re.compile(r"(.*[^\s,])[\s,]+([0-9]{1,4})")


def lay(board: Board, reader: Reader, text: str) -> Board:
    """Obey ``TILES``, which may be several sets. They lie as they are typed."""
    rows = reader.rows(text)
    if not rows:
        raise RummikubError("Say which tiles, as in: lay r4 r5 r6")
    _from_rack(board, [mark for row in rows for mark in row])
    return board.lay_out([*board.play.rows, *map(texts_of, rows)])


def add(board: Board, reader: Reader, text: str) -> Board:
    """Obey ``TILES [to N|new]``. With no target, the tiles go to the one row that they make a set of."""
    tiles, target = _cut(text, "to")
    if target is None and (parts := _before_a_number(reader, tiles)):
        advice = f"Type add {write_row(parts[0])} to {parts[1]} for a set, or give the number a colour for a tile"
        raise RummikubError(f"The {parts[1]} could be a set or a tile. {advice}")
    marks = _tiles(reader, tiles, "add r7 to 2")
    pieces = _from_rack(board, marks)
    if target is not None:
        return _put(board, pieces, _target(board, target))
    trials = {row: _put(board, pieces, row) for row in _filled(board)}
    fits = [row for row, trial in trials.items() if trial.verdict.sets[row]]
    if len(fits) == 1:
        return trials[fits[0]]
    problem = f"That fits sets {_numbers(fits)}" if fits else "That fits no set as it stands"
    raise RummikubError(f"{problem}. Say where, as in: add {write_row(marks)} to {fits[0] + 1 if fits else 1}")


def move(board: Board, reader: Reader, text: str) -> Board:
    """Obey ``TILES [from N] to N|new|rack``, whose last two parts may come in either order."""
    tiles, target = _cut(text, "to")
    if target is None:
        raise RummikubError("Say where, as in: move r7 to 2, move r7 to new, or move r7 to rack")
    tiles, source = _cut(tiles, "from")
    if source is None:
        target, source = _cut(target, "from")
    if source is None and (parts := _before_a_number(reader, tiles)) and parts[1] - 1 in _holders(board, parts[0]):
        advice = f"Type move {write_row(parts[0])} from {parts[1]} to ... for a set, or give the number a colour"
        raise RummikubError(f"The {parts[1]} could be a set or a tile. {advice}")
    marks, row = _tiles(reader, tiles, "move r7 to 2"), None if target == "rack" else _target(board, target)
    sources = _sources(board, marks, None if source is None else _row(board, source), row)
    pieces: dict[Piece, Mark] = {}
    for index, wanted in sources.items():
        board = _as_shown(board, index)
        pieces |= _from_row(board, index, wanted)
    board = _take_back(board, pieces) if row is None else _put(board, pieces, row)
    for index in sources.keys() - {row}:
        board = _settled(board, index)
    return board


def order(board: Board, reader: Reader, text: str) -> Board:
    """Obey ``TILES``, which are all those of one row."""
    if not (marks := reader.row(text)):
        raise RummikubError("Name all the tiles of a set in their new order, as in: order j r5 r6")
    rows = [row for row in _holders(board, marks) if len(board.rows[row]) == len(marks)]
    if not rows:
        raise RummikubError(f"No set has just {listed(_tiles_of(marks))}. Name all its tiles, in their new order")
    texts = texts_of(marks)
    row = min(rows, key=lambda row: (board.verdict.sets[row] is not None, board.play.rows[row] == texts))
    return board.read_as(row, texts)


# Putting pieces down. Each comes with its mark, which may pin a joker.


def _put(board: Board, pieces: Mapping[Piece, Mark], row: int) -> Board:
    """Put pieces at the end of a row. If that makes no set, and another place or order does, use that."""
    is_new = row == len(board.rows)
    board = board if is_new else _as_shown(board, row)
    staying = 0 if is_new else len(set(board.rows[row]) - set(pieces))

    def put_at(index: int) -> Board:
        moved = board.move([piece.id for piece in pieces], row=row, index=index)
        return moved.read_as(row, [MARK_TEXTS[pieces.get(piece, piece.tile._code)] for piece in moved.rows[row]])

    last = put_at(staying)
    if last.verdict.sets[row] or not last.readings(row):
        return last
    inside = next((trial for trial in map(put_at, range(staying)) if trial.verdict.sets[row]), None)
    return inside or (last if any(map(pin_in, pieces.values())) else _settled(last, row))


def _take_back(board: Board, pieces: Iterable[Piece]) -> Board:
    """Return tiles to the rack. A tile from the table may go in place of its twin that was laid in this turn."""
    if stuck := _beyond([piece.tile._code for piece in pieces], board.verdict.played):
        raise RummikubError(f"{is_or_are(stuck)} not yours: only tiles that you laid in this turn can go back")
    rows = board.move([piece.id for piece in pieces], row=len(board.rows)).play.rows
    return board.lay_out(rows[:-1])


def _settled(board: Board, row: int) -> Board:
    """Give a row an order in which it is a set, if it needs one and has one."""
    readings = () if board.verdict.sets[row] else board.readings(row)
    return board.read_as(row, readings[0]) if readings else board


def _as_shown(board: Board, row: int) -> Board:
    """Make a set lie in the order that the screen shows, so that its jokers keep their places as it changes."""
    each = board.verdict.sets[row]
    return board.read_as(row, each) if each else board


# Finding the pieces that tiles mean


def _from_rack(board: Board, marks: Sequence[Mark]) -> dict[Piece, Mark]:
    free = list(board.rack)
    if lacking := _beyond(marks, _tiles_in(free)):
        others = [tile for tile in lacking if tile in _tiles_in(free)]
        problem = f"You have no further {listed(others, 'or')}" if others else f"{is_or_are(lacking)} not on your rack"
        on_table = _holders(board, (lacking[0]._code,))
        raise RummikubError(problem + (f". For the one on the table: move {lacking[0]} to ..." if on_table else ""))
    return {free.pop(_tiles_in(free).index(TILES[code_in(mark)])): mark for mark in marks}


def _from_row(board: Board, row: int, marks: Marks) -> dict[Piece, Mark]:
    """A pin that the screen shows picks that joker out. Any other pin says what the joker is to become."""
    found: dict[Piece, Mark] = {}
    for mark in marks:
        free = [piece for piece in board.rows[row] if piece.tile._code == code_in(mark) and piece not in found]
        picked = next((piece for piece in free if _is_shown_as(board, piece, mark)), None)
        found[picked or free[-1]] = code_in(mark) if picked else mark
    return found


def _is_shown_as(board: Board, piece: Piece, mark: Mark) -> bool:
    numbers = [face.number for face in board.stands_for(piece.id)]
    return piece.tile._code == code_in(mark) and numbers[:1] == [pin_in(mark)]


def _sources(board: Board, marks: Marks, source: int | None, target: int | None) -> dict[int, Marks]:
    """Say which row gives which tiles: one row that has them all, or else the only row that has each."""
    if source is not None:
        _require_in(board, source, marks)
        return {source: marks}
    if lacking := _beyond(marks, [piece.tile for row in board.rows for piece in row]):
        advice = ". For a tile of your rack, use add or lay" if lacking[0] in _tiles_in(board.rack) else ""
        raise RummikubError(f"{is_or_are(lacking)} not on the table{advice}")
    shares: dict[int, Marks] = {}
    for part in [marks] if _holders(board, marks) else [(mark,) for mark in marks]:
        rows = _holders(board, part)
        rows = [row for row in rows if row != target or part != marks] or rows
        pins = list(filter(pin_in, part))
        shown = [row for row in rows if all(any(_is_shown_as(board, p, pin) for p in board.rows[row]) for pin in pins)]
        row, *others = rows = shown or rows
        if others:
            example = f"move {write_row(part)} from {row + 1} to ..."
            raise RummikubError(f"{is_or_are(_tiles_of(part))} in sets {_numbers(rows)}. Say which: {example}")
        shares[row] = (*shares.get(row, ()), *part)
        _require_in(board, row, shares[row])
    return shares


def _require_in(board: Board, row: int, marks: Marks) -> None:
    if lacking := _beyond(marks, _tiles_in(board.rows[row])):
        raise RummikubError(f"{is_or_are(lacking)} not in set {row + 1}")


def _holders(board: Board, marks: Marks) -> list[int]:
    return [row for row in _filled(board) if not _beyond(marks, _tiles_in(board.rows[row]))]


def _filled(board: Board) -> list[int]:
    return [row for row, pieces in enumerate(board.rows) if pieces]


def _beyond(marks: Iterable[Mark], tiles: Iterable[Tile]) -> list[Tile]:
    """Give the tiles of `marks` that `tiles` cannot supply."""
    return list((Counter(_tiles_of(marks)) - Counter(tiles)).elements())


def _tiles_of(marks: Iterable[Mark]) -> list[Tile]:
    return [TILES[code] for code in unpinned(marks)]


def _tiles_in(pieces: Iterable[Piece]) -> list[Tile]:
    return [piece.tile for piece in pieces]


def _numbers(rows: list[int]) -> str:
    return listed([row + 1 for row in rows])


# The words of a command


def _tiles(reader: Reader, text: str, example: str) -> Marks:
    starts_with_a_set = re.match(r"\s*[0-9]+\s+[a-z]+[0-9]|\s*[0-9]*\s*$", text.lower())
    if starts_with_a_set or not (marks := reader.row(text)):
        raise RummikubError(f"Name the tiles first and the set last, as in: {example}")
    return marks


def _before_a_number(reader: Reader, text: str) -> tuple[Marks, int] | None:
    """Split text that is whole tiles and then a bare number. The notation would give that number a colour."""
    try:
        return (reader.row(parts[1]), int(parts[2])) if (parts := _LAST_NUMBER.fullmatch(text)) else None
    except NotationError:
        return None


def _cut(text: str, word: str) -> tuple[str, str | None]:
    before, *after = re.split(rf"\b{word}\b", text, maxsplit=1, flags=re.IGNORECASE)
    return before.strip(), _LONG_PLACE.sub(r"\1", after[0].strip().lower()) if after else None


def _target(board: Board, text: str) -> int:
    return len(board.rows) if text == "new" else _row(board, text)


def _row(board: Board, text: str) -> int:
    number = re.fullmatch(r"(?:set\s*)?([0-9]{1,4})", text)
    if number is None:
        raise RummikubError(f"{quote(text)} is not the number of a set")
    if not 1 <= int(number[1]) <= len(board.rows):
        known = f"The last is set {len(board.rows)}" if board.rows else "The table is empty"
        raise RummikubError(f"There is no set {int(number[1])}. {known}")
    return int(number[1]) - 1
