"""`Board`: what one seat has in front of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count, groupby
from typing import Any, ClassVar, Literal

import attrs

from .._base.drawable import Drawable
from .._base.errors import RummikubError
from .._base.guards import as_int, require_choice, require_int, require_items, require_type, show_number, wrong_type
from .._base.pydantic_hooks import PydanticHooks
from .._base.sealed import Sealed, build
from .._base.wording import counted, is_or_are, listed
from .._changes.pairing import is_untouched, likely_pairs
from .._changes.place import Piece, Pieces, codes_of, lay_pieces
from .._changes.readings import pin_sets, read_against
from .._changes.rows import Row, match_tiles
from .._changes.steps import Hand, Step
from .._game.moves import Play
from .._game.state import GameState
from .._game.views import View
from .._notation.reader import Reader, TableLike, TilesLike, texts_of
from .._rules.box import Box, box_of
from .._rules.ruleset import Ruleset, rules_or_standard
from .._table.rack import rack_of
from .._table.sets import Face, Set
from .._table.table import read_table
from .._tiles.codes import Marks, is_joker, unpinned
from .._tiles.counts import MAX_TILES, NOTHING, Counts, includes, less, tiles_of
from .._validation.check import read_position
from .._validation.verdict import Verdict
from .following import first_layout, next_layout, played_between
from .layout import MAX_ROWS, Layout, layout_of, marks_for, places_in, sets_from
from .sorting import ORDERS


@attrs.frozen(init=False, repr=False)
class Board(Sealed, Drawable, PydanticHooks):
    """What one seat has in front of it: the table and its rack as pieces, and the turn that it has made so far.

    It is immutable, so each change returns a new board. It allows any layout of the seat's pieces, in or out of turn,
    and :attr:`verdict` says whether that is a legal turn. It holds only what its seat may know.

    >>> board = rk.Board.from_position("r4 r5 r6", "r7 b2", melded=True)
    >>> board.rack
    (<Piece 3: r7>, <Piece 4: b2>)
    >>> board.move([3], row=0).verdict
    <Verdict legal, played r7>
    """

    _made_by = "Board.of()"
    MAX_UNDO: ClassVar[int] = 100
    """How many changes :meth:`undo` can take back."""

    view: View
    """The view that it shows."""
    changed: frozenset[int]
    """The ids that the latest :meth:`follow` found new, or in another set. They are the pieces to highlight."""
    _start: Layout
    """The layout at the start of the turn."""
    _history: tuple[Layout, ...]
    _layout: Layout

    @staticmethod
    def of(view: View) -> Board:
        """Make pieces for a seat's view. Do this once in a round, and then :meth:`follow` the later views.

        >>> rk.Board.of(rk.GameState.deal(2).view(0))
        <Board of seat 0: 0 rows, 14 on the rack>
        """
        layout = first_layout(require_type(view, View, "view"))
        return build(Board, view, frozenset(), layout, (), layout)

    @staticmethod
    def from_position(table: TableLike, rack: TilesLike, *, melded: bool, rules: Ruleset | None = None) -> Board:
        """Make a board with no round behind it, for a puzzle or a question. It is seat 0, and the other has melded.

        >>> rk.Board.from_position("r4 r5 r6", "r7 b2", melded=True)
        <Board of seat 0: 1 row, 2 on the rack>
        """
        box = box_of(rules_or_standard(rules))
        sets, held = read_position(table, rack, melded, box)
        unseen = tiles_of(box.counts - sets._counts - held)
        racks: list[TilesLike] = [rack_of(held), unseen[:1]]
        state = GameState.from_position(table=sets, racks=racks, pool=unseen[1:], melded=[melded, True], rules=rules)
        return Board.of(state.view(0))

    @property
    def rows(self) -> tuple[tuple[Piece, ...], ...]:
        """The pieces on the table, as they lie. A row keeps its index until :meth:`follow`, even when it is empty."""
        return self._layout.rows

    @property
    def rack(self) -> tuple[Piece, ...]:
        """The pieces on the rack, in the player's order."""
        return self._layout.rack

    @property
    def laid(self) -> frozenset[int]:
        """The ids of the pieces that have left the rack in this turn. Only these may go back."""
        return frozenset([piece.id for piece in self._layout.own]) - {piece.id for piece in self.rack}

    @property
    def verdict(self) -> Verdict:
        """What the rules say of the rows as they lie. Its ``sets``, and a violation's ``rows``, follow :attr:`rows`."""
        return self._verdict

    @property
    def play(self) -> Play:
        """The move that leaves these rows on the table."""
        return Play(self._texts())

    @property
    def touched(self) -> bool:
        """Whether the rows hold other tiles than the sets at the start of the turn did."""
        return not is_untouched(self.view.table, self._texts())

    @property
    def can_undo(self) -> bool:
        """Whether :meth:`undo` has a change to take back."""
        return bool(self._history)

    def move(self, ids: Iterable[int], *, row: int | None, index: int | None = None) -> Board:
        """Drag pieces from anywhere, and put them down side by side in the order given.

        Args:
            ids: The pieces.
            row: The row to put them in. ``len(board.rows)`` starts a new row, and ``None`` is the rack.
            index: How many pieces of that row lie before them, not counting any that move. By default they go last.

        >>> board = rk.Board.from_position("r4 r5 r6", "r3 b2", melded=True)
        >>> board.move([3], row=0, index=0).play
        Play('r3 r4 r5 r6')
        """
        moving = self._pieces(_in_order(ids, "ids"))
        if not moving:
            raise RummikubError("Name at least one piece to move")
        lifted = {piece.id for piece in moving}
        rows = self._rows_without(lifted)
        if row is None:
            return self._with_rows(rows, _inserted(moving, _without(self.rack, lifted), index))
        row = require_int(row, "row", 0, len(rows))
        rows[row : row + 1] = [_inserted(moving, rows[row] if row < len(rows) else (), index)]
        return self._with_rows(rows)

    def arrange(self, *, rows: Iterable[Iterable[int | None]], rack: Iterable[int | None] | None = None) -> Board:
        """Lay out all the pieces at once, for a client that sends its whole grid.

        Args:
            rows: The ids in each line of the table. ``None`` is a gap, and splits a line into rows. A line with no
                piece is one empty row.
            rack: The ids on the rack, whose gaps are ignored. By default it has the pieces that are in no row.

        >>> board = rk.Board.from_position("r1 r2 r3 r4 r5", "r6 b2", melded=True)
        >>> board.arrange(rows=[[0, 1, 2, None, 3, 4, 5]], rack=[6]).play
        Play('r1 r2 r3 | r4 r5 r6')
        """
        parts: list[list[Any]] = []
        for line in _in_order(rows, "rows"):
            stretches = groupby(_in_order(line, "A row of ids"), key=lambda cell: cell is None)
            parts += [list(cells) for is_gap, cells in stretches if not is_gap] or [[]]
            _require_few_rows(parts)
        held = [] if rack is None else [cell for cell in _in_order(rack, "rack") if cell is not None]
        named = self._pieces([cell for part in (*parts, held) for cell in part])
        missing = self._by_id().keys() - {piece.id for piece in (*named, *(self._layout.own if rack is None else ()))}
        if missing:
            raise RummikubError(f"The layout leaves out {_named(sorted(missing))}")
        pieces = iter(named)
        table = [tuple([next(pieces) for _ in part]) for part in parts]
        return self._with_rows(table, None if rack is None else tuple(pieces))

    def lay_out(self, rows: TableLike) -> Board:
        """Make exactly these rows from the pieces, with any pins. They are given by their tiles, and need not be sets.

        >>> board = rk.Board.from_position("r4 r5 r6", "r7 b2", melded=True)
        >>> board.lay_out("r4 r5 | r6 r7").rows[1]
        (<Piece 2: r6>, <Piece 3: r7>)
        """
        box = self._box
        rows, given_as_sets = pin_sets(rows, "the rows", box)
        news = [Row.read(marks, box) for marks in Reader("the rows", box).rows(rows)]
        self._require_reachable(sum([row._counts for row in news], NOTHING))
        olds = self._read_rows()
        pieces = lay_pieces(olds, self.rows, self.rack, news, likely_pairs(olds, news), self.laid)
        marks = [marks_for(row, box) if index in given_as_sets else row.marks for index, row in enumerate(news)]
        return self._with(Layout(tuple(pieces), tuple(marks), self._layout.own))

    def readings(self, row: int) -> tuple[Set, ...]:
        """List the sets that a row's tiles make in any order: the one that it is now, and then the most valuable.

        >>> rk.Board.from_position("r5 r6 j", "b2", melded=True).readings(0)
        (<Set r5 r6 j>, <Set j r5 r6>)
        """
        row = self._require_row(row)
        now = self.verdict.sets[row]
        others = sorted(sets_from(codes_of(self.rows[row]), self._box), key=lambda each: -each.value)
        return tuple(dict.fromkeys([now, *others] if now else others))

    def read_as(self, row: int, reading: TilesLike) -> Board:
        """Choose what a row's jokers stand for, until that row changes.

        `reading` is one of :meth:`readings`, or the row's tiles in a new order and with any pins.

        >>> board = rk.Board.from_position("", "r7 j j", melded=True).move([0, 1, 2], row=0)
        >>> board.verdict.sets[0].value, board.read_as(0, "r7 j=7 j=7").verdict.sets[0].value
        (24, 21)
        """
        row = self._require_row(row)
        pieces, marks = self.rows[row], Reader("the reading", self._box).row(reading)
        if sorted(unpinned(marks)) != sorted(codes_of(pieces)):
            raise RummikubError(f"A reading of row {row} must have all of that row's tiles, and no others")
        if isinstance(reading, Set):
            marks = marks_for(Row.of(reading), self._box)
        found = match_tiles(Row.read(marks, self._box).pinned, self._read_rows()[row].pinned)
        rows, all_marks = list(self.rows), list(self._layout.marks)
        rows[row], all_marks[row] = tuple([pieces[found[at]] for at in range(len(marks))]), marks
        return self._with(Layout(tuple(rows), tuple(all_marks), self._layout.own))

    def undo(self) -> Board:
        """Take back the latest change but a sort. With none to take back, the board stays as it is.

        >>> board = rk.Board.from_position("r4 r5 r6", "r7 b2", melded=True)
        >>> board.move([3], row=0).undo() == board
        True
        """
        if not self._history:
            return self
        return build(Board, self.view, self.changed, self._start, self._history[:-1], self._history[-1])

    def reset(self) -> Board:
        """Go back to the start of the turn, with nothing to undo. The rack keeps its order.

        >>> board = rk.Board.from_position("r4 r5 r6", "r7 b2", melded=True)
        >>> board.move([3], row=0).move([4], row=1).reset() == board
        True
        """
        start = self._start._replace(own=self._layout.own)
        return build(Board, self.view, self.changed, start, (), start)

    def sort(self, by: Literal["colors", "numbers", "sets"]) -> Board:
        """Sort the rack. Neither :meth:`undo` nor :meth:`reset` takes that back.

        With ``"sets"``, the sets that take the most tiles of the rack come first, and the other tiles follow by colour.

        >>> board = rk.Board.from_position("", "r1 r9 b9 k9 b2", melded=True)
        >>> print(*board.sort("numbers").rack, "/", *board.sort("sets").rack)
        r1 b2 r9 b9 k9 / r9 b9 k9 r1 b2
        """
        own = require_choice(by, ORDERS, "order")(self._layout, self.view.rules)
        start, *history, layout = [each._replace(own=own) for each in (self._start, *self._history, self._layout)]
        return build(Board, self.view, self.changed, start, tuple(history), layout)

    def stands_for(self, id: int) -> tuple[Face, ...]:  # noqa: A002
        """Give what a piece counts as, like :attr:`Set.stands_for`. A piece that is in no set counts as nothing.

        >>> rk.Board.from_position("r4 j r6", "b2", melded=True).stands_for(1)
        (<Face r5>,)
        """
        (piece,) = self._pieces([id])
        for pieces, row in zip(self.rows, self._read_rows(), strict=True):
            if row.set and piece in pieces:
                return row.set.stands_for[row.indexes[pieces.index(piece)]]
        return ()

    def places(self, id: int) -> tuple[tuple[int, int], ...]:  # noqa: A002
        """List each ``(row, index)`` for :meth:`move` at which a piece makes that row a set as it lies.

        A run may lie from low to high or from high to low, and a group in any order. It does not judge the turn, so
        the row that the piece leaves may be no set.

        >>> rk.Board.from_position("r4 r5 r6", "r7 b2", melded=True).places(3)
        ((0, 3),)
        """
        (piece,) = self._pieces([id])
        rows, code, box = self._rows_without({piece.id}), piece.tile._code, self._box
        return tuple([(index, at) for index, row in enumerate(rows) for at in places_in(codes_of(row), code, box)])

    def steps_to(self, table: TableLike) -> tuple[tuple[Step, Board], ...]:
        """Give few moves of a hand from the rows as they lie to a table, such as a hint, each with the board after it.

        A step may take a tile that was laid in this turn back to the rack. The last board shows the whole table, with
        the other rows where they were. One :meth:`undo` takes back one step.

        >>> board = rk.Board.from_position("r4 r5 r6", "r7 b2", melded=True).move([4], row=0)
        >>> for step, after in board.steps_to("r4 r5 r6 r7"):
        ...     print(step)
        Move b2 from set 1 to your rack.
        Add r7 from your rack to set 1, making r4 r5 r6 r7.
        """
        goal = read_table(read_against(self.view.table, table, self.view.rules), "the table", self._box)
        self._require_reachable(goal._counts)
        hand = Hand(self._read_rows(), self.rows, self.rack, self.laid, goal._sets, self._box)
        board, found = self, []
        for step in hand.steps():
            board = board._with(layout_of(hand.pieces, step._rows, self._layout.own, self._box))
            found.append((step, board))
        return tuple(found)

    def follow(self, view: View) -> Board:
        """Go on to this seat's next view, or to any later one, with the same ids.

        The rack keeps its order, and drawn tiles go last. A set that has not changed lies as it did, and keeps its
        place among the rows. Empty rows go. An unfinished turn stays if the table and the rack are the same, and is
        otherwise taken back.

        >>> state = rk.GameState.from_position(racks=["r4 b9", "k5"], pool="r1 o7", melded=[True, True])
        >>> board = rk.Board.of(state.view(0)).follow(state.draw().view(0))
        >>> board.rack, board.changed
        ((<Piece 0: r4>, <Piece 1: b9>, <Piece 2: r1>), frozenset({2}))
        """
        if require_type(view, View, "view").seat != self.view.seat:
            raise RummikubError(f"This is the board of seat {self.view.seat}, and the view is that of seat {view.seat}")
        if view.rules != self.view.rules:
            raise RummikubError("The view is of a round with other rules. Start a new board with Board.of(view)")
        if view.table == self.view.table and view.rack == self.view.rack:
            return build(Board, view, frozenset(), self._start, self._history, self._layout)
        played = played_between(self.view, view)
        was_played = self.verdict.legal and includes(played, self.verdict.played._counts)
        base = self if was_played or self._is_only_tidied() else self.reset()
        layout, changed = next_layout(base._layout, base._read_rows(), played, view)
        return build(Board, view, changed, layout, (), layout)

    def __repr__(self) -> str:
        return f"<Board of seat {self.view.seat}: {counted(len(self.rows), 'row')}, {len(self.rack)} on the rack>"

    @cached_property
    def _verdict(self) -> Verdict:  # private, because attrs drops the docstring of a cached property
        return self.view.check(self._texts())

    @property
    def _box(self) -> Box:
        return box_of(self.view.rules)

    def _texts(self) -> list[tuple[str, ...]]:
        return list(map(texts_of, self._layout.marks))

    def _read_rows(self) -> list[Row]:
        return list(map(Row, self._layout.marks, self.verdict.sets))

    def _is_only_tidied(self) -> bool:
        """Say whether each row has the pieces of a set at the start of the turn, wherever and however they lie."""
        return {frozenset(row) for row in self.rows if row} == set(map(frozenset, self._start.rows))

    def _by_id(self) -> dict[int, Piece]:
        return {piece.id: piece for row in (*self._start.rows, self._start.own) for piece in row}

    def _pieces(self, ids: Iterable[object]) -> Pieces:
        known, found = self._by_id(), {}
        for each in ids:
            number = as_int(each, "A piece's id")
            if number not in known:
                raise RummikubError(f"No piece on this board has the id {show_number(number)}")
            if number in found:
                raise RummikubError(f"The id {number} is given twice")
            found[number] = known[number]
        return tuple(found.values())

    def _rows_without(self, ids: set[int]) -> list[Pieces]:
        rows = list(self.rows)
        for index in {index for index, row in enumerate(rows) for piece in row if piece.id in ids}:
            rows[index] = _without(rows[index], ids)
        return rows

    def _require_row(self, row: int) -> int:
        if not self.rows:
            raise RummikubError("This board has no rows")
        return require_int(row, "row", 0, len(self.rows) - 1)

    def _require_reachable(self, tiles: Counts) -> None:
        table = self.view.table._counts
        if gone := less(table, tiles):
            raise RummikubError(f"{is_or_are(tiles_of(gone))} missing: a tile that was on the table must stay there")
        if lacking := less(tiles, table + self.view.rack._counts):
            raise RummikubError(f"{is_or_are(tiles_of(lacking))} not among the pieces of the table and the rack")

    def _with_rows(self, rows: Sequence[Pieces], rack: Pieces | None = None) -> Board:
        """Change to these rows. One that is as it was just now, or at the start of the turn, has those pins."""
        layout = Layout(tuple(rows), tuple(map(self._marks_of, rows, count())), self._layout.own)
        if rack is not None:
            if stuck := [piece.id for piece in _without(rack, {piece.id for piece in layout.own})]:
                raise RummikubError(f"What was on the table must stay there, so {_named(stuck)} cannot go to the rack")
            layout = layout.with_rack(rack)
        return self._with(layout)

    def _marks_of(self, row: Pieces, index: int) -> Marks:
        now = self._layout
        if index < len(now.rows) and row is now.rows[index]:
            return now.marks[index]
        codes = codes_of(row)
        for layout in (now, self._start) if any(map(is_joker, codes)) else ():
            if row in layout.rows:
                return layout.marks[layout.rows.index(row)]
        return codes

    def _with(self, layout: Layout) -> Board:
        _require_few_rows(layout.rows)
        history = (*self._history, self._layout)[-Board.MAX_UNDO :]
        return build(Board, self.view, self.changed, self._start, history, layout)


def _in_order(items: object, what: str) -> tuple[Any, ...]:
    if isinstance(items, (set, frozenset)):
        raise wrong_type(what, "a list, which has an order", items)
    return require_items(items, what, MAX_TILES)


def _require_few_rows(rows: Sequence[object]) -> None:
    if len(rows) > MAX_ROWS:
        raise RummikubError(f"A board has at most {MAX_ROWS} rows, empty ones included")


def _without(pieces: Pieces, ids: set[int]) -> Pieces:
    return tuple([piece for piece in pieces if piece.id not in ids])


def _inserted(moving: Pieces, row: Pieces, index: int | None) -> Pieces:
    at = len(row) if index is None else require_int(index, "index", 0, len(row))
    return row[:at] + moving + row[at:]


def _named(ids: Sequence[int]) -> str:
    """Name pieces by id alone: an error may reach a log, and must not tell of a rack."""
    return ("piece " if len(ids) == 1 else "pieces ") + listed(ids)
