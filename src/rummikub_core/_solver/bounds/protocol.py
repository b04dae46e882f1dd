# cython: infer_types=True
"""What a walk is asked, and what it answers."""

from __future__ import annotations

from typing import Protocol

from ..._table.readings import GROUP, SetKind
from ..._table.sets import Set
from ..._tiles.codes import CODES, Code, code_of, number_of
from ..._tiles.counts import Counts, bit_at


class Supply:
    """The tiles to lay."""

    __slots__ = ("banned", "breaks", "fewest", "jokers", "kept", "most")

    def __init__(
        self, fewest: Counts, most: Counts, jokers: Counts, kept: tuple[Set, ...], breaks: int, banned: int
    ) -> None:
        self.fewest, self.most = fewest, most
        """The loose numbered tiles to lay, at least and at most."""
        self.jokers = jokers
        self.kept, self.breaks = kept, breaks
        """Sets of the table, in its order, that stay whole but for this many. One with a joker always does."""
        self.banned = banned
        """The spots where no joker may go. Only the plain walk is given any."""


def spot_of(face: Code, in_group: bool) -> int:
    """Give the bit for where a joker is: on a face in a run, or in a group of that face's number."""
    return bit_at(len(CODES) + number_of(face) if in_group else face)


class Row:
    """Tiles that a walk puts together. It may be short of the jokers that would make it a set."""

    __slots__ = ("codes", "held", "kind", "numbers")

    def __init__(self, kind: SetKind, codes: tuple[Code, ...], numbers: tuple[int, ...], held: tuple[Set, ...]) -> None:
        self.kind, self.codes, self.numbers = kind, codes, numbers
        """As in a reading. A row with a mirror is in no order, and has no numbers."""
        self.held = held
        """The kept sets that it holds."""


class Layout:
    """The cheapest way to lay a supply."""

    __slots__ = ("broken", "rows", "untouched")

    def __init__(self, rows: list[Row], untouched: list[Set], broken: list[Set]) -> None:
        self.rows = rows
        self.untouched, self.broken = untouched, broken
        """The kept sets that no row holds."""


class Walk(Protocol):
    """A dynamic program under one set of weights. Its questions share their work through memoization."""

    def cost(self, supply: Supply, lowest: int, limit: int) -> int:
        """Give the least weight that is lost by leaving wanted tiles on the rack and by laying unwanted ones.

        The caller knows that it is at least `lowest`. If it is not below `limit`, this gives a lower bound that is not
        either. If the budget runs out, this gives the best found so far, and the caller's next `spend` raises.
        """

    def layout(self) -> Layout:
        """Give the way that the last question found, if its cost was below its limit."""


def add_groups(rows: list[Row], number: int, copies: list[int]) -> None:
    """Make the groups of one number from so many copies of each colour.

    The tiles are dealt round in turn, which keeps twins apart and the sizes even.
    """
    tiles, groups = [], 0
    for color in range(len(copies)):
        groups = max(groups, copies[color])
        for _ in range(copies[color]):
            tiles.append(code_of(color, number))
    for group in range(groups):
        codes = tuple(tiles if groups == 1 else tiles[group::groups])
        rows.append(Row(GROUP, codes, (number,) * len(codes), ()))
