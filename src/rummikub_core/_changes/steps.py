"""The way from some rows to a table, as moves of a hand."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Any

from .._base.drawable import Drawable
from .._base.errors import RummikubError
from .._base.pydantic_hooks import PydanticHooks
from .._base.sealed import Opaque, build
from .._base.wording import is_or_are
from .._notation.reader import Reader, TableLike, texts_of, write_row
from .._rules.box import Box, box_of
from .._rules.ruleset import Ruleset, rules_or_standard
from .._table.sets import Set
from .._table.table import Table
from .._tiles.counts import NOTHING, less, tiles_of
from .._tiles.tile import Tile
from .place import Piece, Pieces, codes_of, new_pieces
from .readings import read_against
from .routes import RACK, best_plan
from .rows import Row, goes_backwards, match_tiles, sets_among


class Step(Opaque, Drawable, PydanticHooks):
    """One move of a hand: some tiles go from the rack or from one row to one place. ``str()`` gives it as a sentence.

    Rows are counted from 0, as the rows before are. The sentence counts from 1, as all messages do.
    """

    __slots__ = ("tiles", "source", "target", "_rows", "_sentence")  # noqa: RUF023  # in the order that `build` takes
    _made_by = "steps()"

    tiles: tuple[Tile, ...]
    """The tiles that move."""
    source: int | None
    """The row that they come from, or ``None`` for the rack. It is the target where a set is only laid out anew."""
    target: int | None
    """The row that they go to. The next free index starts a new row.

    It is ``None`` where they go back to the rack, which only :meth:`Board.steps_to` asks for.
    """
    _rows: tuple[Row, ...]
    """A row has its set while it is as it was, and once it is finished."""
    _sentence: str

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """The text of each tile of each row after this step. They need not be sets, and an emptied row is kept."""
        return tuple([texts_of(row.marks) for row in self._rows])

    def __str__(self) -> str:
        return self._sentence

    def __repr__(self) -> str:
        return f"<Step {self._sentence!r}>"

    def __eq__(self, other: object) -> bool:
        return self._fields() == other._fields() if isinstance(other, Step) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[Any, ...]:
        return build, (Step, *self._fields())

    def _fields(self) -> tuple[object, ...]:
        return self.tiles, self.source, self.target, self._rows, self._sentence


def steps(before: TableLike, after: TableLike, *, rules: Ruleset | None = None) -> tuple[Step, ...]:
    """Give few moves of a hand that turn some rows into a table. It does not judge the turn.

    Tiles that go the same way share a step, and the sets are finished one at a time. The last step's rows read as
    `after`, though its sets may lie in another order. Equal tables need no step.

    The rows `before` need not be sets, as in the middle of a turn, and an empty one keeps its index. `after` must be
    valid, and have every tile of `before`: for steps that may take a tile back, use :meth:`Board.steps_to`. `rules` is
    needed only to read text or lists from another box.

    >>> for step in rk.steps("r4 r5 r6 r7 r8", "r4 r5 r6 | r6 r7 r8"):
    ...     print(step)
    Move r7 r8 from set 1 to a new set 2, leaving r4 r5 r6.
    Add r6 from your rack to set 2, making r6 r7 r8.
    """
    box = box_of(rules_or_standard(rules))
    if isinstance(before, Table):
        rows, counts = [Row.of(each) for each in before], before._counts
    else:
        rows = [Row.read(marks, box) for marks in Reader("the table", box).sets(before)]
        counts = sum([row._counts for row in rows], NOTHING)
        box.require(counts, "on the table")
    table = read_against(sets_among(rows), after, rules)
    if gone := less(counts, table._counts):
        raise RummikubError(f"{is_or_are(tiles_of(gone))} on the table before but not after, so no steps lead there")
    ids = count()
    pieces = [new_pieces(row.marks, ids) for row in rows]
    rack = new_pieces([tile._code for tile in tiles_of(table._counts - counts)], ids)
    return tuple(Hand(rows, pieces, rack, (), table._sets, box).steps())


class Hand:
    """Carries out the best plan, and says what it does. `pieces` shows the rows as the latest step left them."""

    def __init__(
        self,
        before: Sequence[Row],
        pieces: Sequence[Pieces],
        rack: Pieces,
        laid: Collection[int],
        after: Sequence[Set],
        box: Box,
    ) -> None:
        plan = best_plan(before, pieces, rack, laid, after)
        self.pieces, self._rows = list(pieces), list(before)
        self._misread = plan.misread(before, after)
        self._homes = plan.homes
        """The row of each set after that has been begun."""
        self._becomes = {row: target for target, row in plan.homes.items()}
        self._stood = {
            piece.id: mark
            for row, each in zip(pieces, before, strict=True)
            for piece, mark in zip(row, each.pinned, strict=True)
        }
        """What each piece stood for at the start."""
        self._sources: dict[int, list[int]] = defaultdict(list)
        """For each unfinished set, the rows that are still to give it pieces. The rack comes last."""
        self._leaving: dict[int, dict[int, list[Piece]]] = defaultdict(dict)
        """For each row, the pieces that are still to leave it, by where they go."""
        for (source, target), moving in sorted(plan.moves().items(), key=lambda move: (move[0][0] == RACK, move[0])):
            self._sources[target].append(source)
            self._leaving[source][target] = moving

        def lying(target: int, each: Set) -> Row:
            rows = [self._homes[target]] if target in self._homes else self._sources.get(target, [])[:1]
            backwards = any(row != RACK and goes_backwards(before[row], each, box) for row in rows)
            return Row.of(each, backwards=backwards)

        self._after = [lying(target, each) for target, each in enumerate(after)]

    def steps(self) -> Iterator[Step]:
        """Take tiles back, lay out anew what needs only that, and then finish one set after another."""
        for source in self._sources.pop(RACK, ()):
            yield self._take_back(source)
        for row, target in self._misread:
            yield self._lay_out_anew(row, target)
        while self._sources:
            target = min(self._sources, key=self._awkwardness)
            for source in self._sources.pop(target):
                yield self._move(source, target)

    def _awkwardness(self, target: int) -> tuple[bool, bool, bool, int]:
        """Rank a set as the next to finish: a row is cleared before it is filled, but a joker is replaced first."""
        sources = self._sources[target]
        leaving = self._leaving[self._homes[target]].values() if target in self._homes else ()
        crowded = not all(piece.tile.is_joker for pieces in leaving for piece in pieces)
        unfinished = [row for row in sources if self._becomes.get(row) in self._sources]
        early = any(piece.tile.is_joker for row in unfinished for piece in self._leaving[row][target])
        return crowded, early, target in self._homes or sources != [RACK], target

    def _take_back(self, source: int) -> Step:
        moving = [piece for piece in self.pieces[source] if piece in self._leaving[source][RACK]]
        action = f"Move {write_row(codes_of(moving))} from set {source + 1} to your rack"
        return self._step(moving, source, RACK, action, self._lift(source, RACK))

    def _lay_out_anew(self, row: int, target: int) -> Step:
        self._lay(row, self.pieces[row], tidy=True)
        jokers = [piece for piece in self.pieces[row] if piece.tile.is_joker]
        action = f"Rearrange set {row + 1} as {write_row(self._after[target].marks)}"
        return self._step(jokers or self.pieces[row], row, row, action, [])

    def _move(self, source: int, target: int) -> Step:
        moving = self._in_order(self._leaving[source][target], target)
        if is_new := target not in self._homes:
            self._homes[target], self._becomes[len(self._rows)] = len(self._rows), target
            self._rows.append(Row(()))
            self.pieces.append(())
        row = self._homes[target]
        made = self._lay(row, (*self.pieces[row], *moving), tidy=True)
        results = [f"making {write_row(made.marks)}"] if made.set and made.marks != codes_of(moving) else []
        words, where = write_row(codes_of(moving)), f"a new set {row + 1}" if is_new else f"set {row + 1}"
        if source == RACK:
            action = f"Lay {words} from your rack as" if is_new else f"Add {words} from your rack to"
        else:
            action = f"Move {words} from set {source + 1} to"
            results += self._lift(source, target)
        return self._step(moving, source, row, f"{action} {where}", results)

    def _lift(self, row: int, target: int) -> list[str]:
        """Take the pieces for a target out of a row. Say what is left, if that is a finished set."""
        gone = {piece.id for piece in self._leaving[row].pop(target)}
        kept = [piece for piece in self.pieces[row] if piece.id not in gone]
        left = self._lay(row, kept, tidy=not self._leaving[row])
        return [f"leaving {write_row(left.marks)}"] if left.set else []

    def _lay(self, row: int, pieces: Sequence[Piece], *, tidy: bool) -> Row:
        """Put pieces in a row. If `tidy`, those that stay are in their set's order, and the others lie at the end."""
        finished = None
        if tidy and pieces:
            target = self._becomes[row]
            going = {piece.id for each in self._leaving[row].values() for piece in each}
            staying = self._in_order([piece for piece in pieces if piece.id not in going], target)
            pieces = [*staying, *[piece for piece in pieces if piece.id in going]]
            if not going and len(staying) == len(self._after[target].marks):
                finished = self._after[target]
        self.pieces[row], self._rows[row] = tuple(pieces), finished or Row(codes_of(pieces))
        return self._rows[row]

    def _in_order(self, pieces: Sequence[Piece], target: int) -> list[Piece]:
        marks = tuple([self._stood.get(piece.id, piece.tile._code) for piece in pieces])
        return [pieces[index] for _, index in sorted(match_tiles(self._after[target].pinned, marks).items())]

    def _step(self, moved: Sequence[Piece], source: int, target: int, action: str, results: list[str]) -> Step:
        sentence = f"{action}, {' and '.join(results)}." if results else f"{action}."
        ends = [None if row == RACK else row for row in (source, target)]
        return build(Step, tuple([piece.tile for piece in moved]), *ends, tuple(self._rows), sentence)
