"""Where a seat's pieces lie, and what its jokers stand for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._changes.place import Pieces, codes_of
from .._changes.rows import Row
from .._rules.box import Box
from .._table.readings import SetKind, groups_and_runs
from .._table.sets import Set, set_of, sets_of
from .._table.twist.candidates import special_sets
from .._tiles.codes import Code, Marks, is_special, unpinned
from .._tiles.counts import pack

MAX_ROWS = 1_000
"""The most rows on a board, empty ones included. The largest box has 846 tiles."""


class Layout(NamedTuple):
    """All that one undo brings back."""

    rows: tuple[Pieces, ...]
    marks: tuple[Marks, ...]
    """The tiles of each row, with any pins."""
    own: Pieces
    """The rack at the start of the turn, in the player's order. A piece that is laid keeps its place, to return to."""

    @property
    def rack(self) -> Pieces:
        """The player's pieces that are in no row."""
        on_table = {piece.id for row in self.rows for piece in row}
        return tuple([piece for piece in self.own if piece.id not in on_table])

    def with_rack(self, rack: Pieces) -> Layout:
        """Put the pieces that are in no row in this order."""
        held, in_order = {piece.id for piece in rack}, iter(rack)
        return self._replace(own=tuple([next(in_order) if piece.id in held else piece for piece in self.own]))


def layout_of(pieces: Iterable[Pieces], rows: Iterable[Row], own: Pieces, box: Box) -> Layout:
    """Lay rows out so that each reads as its set, and as no other."""
    return Layout(tuple(pieces), tuple([marks_for(row, box) for row in rows]), own)


def marks_for(row: Row, box: Box) -> Marks:
    """Pin a row's jokers only if its bare tiles would leave a doubt about its set."""
    codes = unpinned(row.marks)
    return codes if row.set is None or sets_of(codes, box) == (row.set,) else row.pinned


def sets_from(codes: tuple[Code, ...], box: Box) -> list[Set]:
    """List the sets that some tiles make, in any order."""
    if any(map(is_special, codes)):
        return list(map(set_of, special_sets(pack(codes), box, use_all=True)))
    groups, runs = groups_and_runs(codes, box)
    return list(map(set_of, runs + groups))


def places_in(row: Pieces, code: Code, box: Box) -> Sequence[int]:
    """List the indexes at which one more tile makes a row a set as it lies."""
    codes = codes_of(row)
    together = (*codes, code)
    # Few rows take the tile at all. With a special joker, it is quicker to try each place than to ask that.
    if not any(map(is_special, together)) and not sets_from(together, box):
        return ()
    return [at for at in range(len(together)) if _lies_as_a_set((*codes[:at], code, *codes[at:]), box)]


def _lies_as_a_set(codes: tuple[Code, ...], box: Box) -> bool:
    return any(
        each.kind is SetKind.GROUP or each._reading.codes in (codes, codes[::-1]) for each in sets_of(codes, box)
    )
