"""A row as it lies. A `Set` has one order for its tiles, but on a table it may lie in another."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from .._rules.box import Box
from .._table.readings import SetKind
from .._table.sets import Set, sets_of
from .._table.table import Table, table_of
from .._tiles.codes import Mark, Marks, code_in, is_joker, unpinned
from .._tiles.counts import BIT, Counts, Mask, any_of, pack, special_jokers_in


class Row(NamedTuple):
    """Tiles side by side, and the set that they make, if any. It can be paired wherever a `Set` can."""

    marks: Marks
    set: Set | None = None

    @staticmethod
    def read(marks: Marks, box: Box) -> Row:
        """Give a row its preferred reading."""
        return Row(marks, next(iter(sets_of(marks, box)), None))

    @staticmethod
    def of(each: Set, *, backwards: bool = False) -> Row:
        """Lay a set out as it prints, or the other way round."""
        return Row(each._marks[::-1] if backwards else each._marks, each)

    @property
    def indexes(self) -> list[int]:
        """Where each tile is among the tiles of the set, which the row must have."""
        assert self.set is not None
        codes, own, order = unpinned(self.marks), self.set._pinned, range(len(self.marks))
        if codes != self.set._reading.codes and codes[::-1] == self.set._reading.codes:
            own, order = own[::-1], order[::-1]
        found = match_tiles(self.marks, own)
        return [order[found[at]] for at in range(len(own))]

    @property
    def pinned(self) -> Marks:
        """Its tiles, with each joker of a set pinned to the number that it stands on."""
        if self.set is None or not self.set._jokers:
            return self.marks
        own = self.set._pinned
        return tuple([own[index] for index in self.indexes])

    @property
    def _key(self) -> Marks:
        return tuple(sorted(self.marks)) if self.set is None else self.set._key

    @property
    def _counts(self) -> Counts:
        return pack(unpinned(self.marks)) if self.set is None else self.set._counts

    @property
    def _numbered(self) -> Mask:
        return any_of([BIT[code] for code in unpinned(self.marks) if not is_joker(code)])


def sets_among(rows: Iterable[Row]) -> Table:
    """Give the table of those rows that are sets."""
    return table_of(tuple([row.set for row in rows if row.set]))


def match_tiles(wanted: Marks, offered: Marks) -> dict[int, int]:
    """For the index of each wanted tile that is on offer, give the index of its own copy there.

    Copies are taken in order, except that a joker first goes to a place with the same pin.
    """
    found: dict[int, int] = {}
    for wants, offers in (wanted, offered), (unpinned(wanted), unpinned(offered)):
        taken = set(found.values())
        copies: dict[Mark, list[int]] = {}
        for index, mark in enumerate(offers):
            if index not in taken:
                copies.setdefault(mark, []).append(index)
        for at, mark in enumerate(wants):
            if at not in found and copies.get(mark):
                found[at] = copies[mark].pop(0)
    return found


def goes_backwards(row: Row, each: Set, box: Box) -> bool:
    """Say whether a set that is made from a row should lie from high to low, because its tiles lie so in that row."""
    if box.ordered_runs or each.kind is SetKind.GROUP or special_jokers_in(each._counts):
        return False
    own = each._reading.numbered
    places = [own.index(code_in(mark)) for mark in row.marks if code_in(mark) in own]
    return len(places) > 1 and all(left > right for left, right in pairwise(places))
