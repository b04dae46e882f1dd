"""Where a seat's pieces lie, and what its jokers stand for."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from .._changes.place import Pieces
from .._changes.rows import Row
from .._rules.box import Box
from .._table.candidates import arrangements
from .._table.readings import SetKind, any_order_readings
from .._table.sets import Set, set_of, sets_in_any_order, sets_of
from .._tiles.codes import MIRROR_CODE, Code, Marks, is_joker, is_special, number_of, unpinned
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
    """Pin a set's jokers only if its bare tiles would leave a doubt. Any other row stays as it is."""
    codes = unpinned(row.marks)
    return codes if sets_of(codes, box) == (row.set,) else row.pinned


def sets_from(codes: tuple[Code, ...], box: Box) -> tuple[Set, ...]:
    """List the sets that some tiles make, in any order."""
    if any(map(is_special, codes)):
        return tuple(map(set_of, arrangements(pack(codes), box)))
    return sets_in_any_order(codes, box)


def places_in(codes: tuple[Code, ...], code: Code, box: Box) -> list[int]:
    """List the indexes at which one more tile makes a row a set as it lies, forwards or backwards."""
    together = (*codes, code)
    if any(map(is_special, together)):  # such a row is never reordered to be read
        return [at for at in _places_in_order(codes, code) if sets_of((*codes[:at], code, *codes[at:]), box)]
    readings = any_order_readings(together, box)
    if not readings:
        return []
    is_group = any(each.kind is SetKind.GROUP for each in readings)
    orders = {order for each in readings for order in (each.codes, each.codes[::-1])}
    rows = [(*codes[:at], code, *codes[at:]) for at in range(len(together))]
    return [at for at, row in enumerate(rows) if (is_group or row in orders) and sets_of(row, box)]


def _places_in_order(codes: tuple[Code, ...], code: Code) -> range:
    """Narrow down the places in a row with a special joker. Without a mirror, its numbers never go down."""
    first, last = 0, len(codes)
    if not is_joker(code) and MIRROR_CODE not in codes:
        numbers = [(at, number_of(each)) for at, each in enumerate(codes) if not is_joker(each)]
        first = max([at + 1 for at, number in numbers if number < number_of(code)], default=first)
        last = min([at for at, number in numbers if number > number_of(code)], default=last)
    return range(first, last + 1)
