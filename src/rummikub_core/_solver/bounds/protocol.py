# cython: infer_types=True
"""What a walk is asked, and what it answers."""

from __future__ import annotations

from functools import lru_cache
from typing import Final, Protocol

from ..._rules.box import Box
from ..._table.readings import GROUP, RUN, SetKind
from ..._table.sets import Set
from ..._tiles.codes import CODES, Code, code_of, is_joker, number_of
from ..._tiles.counts import Counts, bit_at, bits_in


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

    __slots__ = ("codes", "held", "jokers", "kind", "numbers", "set")

    def __init__(self, kind: SetKind, codes: tuple[Code, ...], numbers: tuple[int, ...], held: tuple[Set, ...]) -> None:
        self.kind, self.codes, self.numbers = kind, codes, numbers
        """As in a reading. A row with a mirror is in no order, and has no numbers."""
        self.held = held
        """The kept sets that it holds."""
        self.jokers = 0
        for code in codes:
            self.jokers += is_joker(code)
        self.set: Set | None = None
        """Its set, once that has been made."""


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

        Any cost up to `lowest` is good enough. If it is not below `limit`, this gives a lower bound that is not
        either. If the budget runs out, this gives the best found so far, and the caller's next `spend` raises.
        """

    def layout(self) -> Layout:
        """Give the way that the last question found, if its cost was below its limit."""


class PlainRows:
    """The rows of one box that have no joker. Most answers are made of these, so each is made only once."""

    __slots__ = ("_box", "_rows")

    def __init__(self, box: Box) -> None:
        self._box = box
        self._rows: dict[int, Row] = {}

    def run(self, color: int, low: int, high: int) -> Row:
        """Give the run of a colour from one number to another."""
        key = -((color * 32 + low) * 32 + high)
        row = self._rows.get(key)
        if row is None:
            codes, numbers = self._box.run_codes[color][low - 1 : high], self._box.run_numbers[low - 1 : high]
            row = self._rows[key] = Row(RUN, codes, numbers, ())
        return row

    def add_groups(self, rows: list[Row], number: int, copies: list[int]) -> None:
        """Make the groups of one number from so many copies of each colour.

        The tiles are dealt round in turn, which keeps twins apart and the sizes even.
        """
        groups = 0
        for count in copies:
            groups = max(groups, count)
        for group in range(groups):
            dealt = colors = 0
            for color in range(len(copies)):
                count = copies[color]
                if (group - dealt) % groups < count:
                    colors |= 1 << color
                dealt += count
            rows.append(self._group(number, colors))

    def _group(self, number: int, colors: int) -> Row:
        row = self._rows.get(colors * 32 + number)
        if row is None:
            codes = tuple([code_of(color, number) for color in bits_in(colors)])
            row = self._rows[colors * 32 + number] = Row(GROUP, codes, (number,) * len(codes), ())
        return row


plain_rows: Final = lru_cache(maxsize=16)(PlainRows)
