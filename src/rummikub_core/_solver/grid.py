"""The door to the kernel: tiles go in as counts, and sets come out."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .._box import Box
from .._counts import codes_in
from .._sets.readings import MIN_SET_SIZE, Reading
from .._sets.sets import Set
from .._tiles import COLORS, MAX_HIGHEST, TILES, code_of, color_index_of, number_of
from .kernel import ANYWHERE, HEAD, LANE, MOST, NOT_IN_GROUPS, NOT_IN_RUN, Budget, Column, Kernel

_BYTES_OF_COUNTS = 2 * len(TILES)
_LANE_BYTES = LANE // 8
_IN_GROUPS = sum(15 << HEAD + LANE * color for color in range(len(COLORS)))
_JOKER_PULL = 8  # how many tiles one joker outweighs in choosing which end to start from


class Spot(NamedTuple):
    """Where a joker is: on a face in a run, or in a group of that face's number."""

    face: int
    in_group: bool

    @property
    def bit(self) -> int:
        """Its bit in a mask of spots."""
        return 1 << (len(TILES) + number_of(self.face) if self.in_group else self.face)


def spots_of(reading: Reading) -> list[Spot]:
    """List the spots of a set's jokers."""
    tile = reading.numbered[0]
    return [Spot(code_of(color_index_of(tile), number), number == number_of(tile)) for number in reading.joker_numbers]


class Grid:
    """A kernel, and the layout of its rows: one for each number, from whichever end promises less work."""

    def __init__(self, box: Box, weights: list[tuple[int, ...]], budget: Budget, sets: Iterable[Set]) -> None:
        """`sets` only hint at where the tiles and the jokers lie."""
        self._colors, self._highest = box.colors, box.highest
        self._order = -1 if _is_easier_from_the_top(sets, box.highest) else 1
        self.kernel = Kernel(box.colors, weights[:: self._order], budget)

    def column(self, fewest: int, most: int, banned: int = 0) -> Column:
        """Pose the problem of laying from `fewest` to `most` numbered tiles, with no joker on a `banned` spot."""
        cells = (fewest + (most << MOST)).to_bytes(_BYTES_OF_COUNTS, "little")
        rows = bytearray(_LANE_BYTES * self._colors * self._highest)
        for in_rows, in_counts in _transposition(self._colors, self._highest, self._order):
            rows[in_rows] = cells[in_counts]
        return self.kernel.start((int.from_bytes(rows, "little") | (banned and self._bans(banned))) << HEAD)

    def can_lay(self, counts: int, jokers: int) -> bool:
        """Say whether these numbered tiles make sets with up to this many jokers."""
        cost = self.kernel.cost(self.column(counts, counts), jokers, 1)
        self.kernel.budget.spend()
        return cost == 0

    def readings(self, column: Column, jokers: int) -> list[Reading]:
        """Give the best sets for a problem whose exact cost the kernel has found."""
        colors, stride = self._colors, _LANE_BYTES * self._colors
        moves = self.kernel.path(column, jokers)
        rows = b"".join([(move >> HEAD).to_bytes(stride, "little") for move in moves])
        first = 1 if self._order == 1 else self._highest
        readings: list[Reading] = []
        for color in range(colors):
            readings += _runs(color * MAX_HIGHEST + first, self._order, rows[_LANE_BYTES * color + 1 :: stride])
        for row, move in enumerate(moves):
            if laid := move & _IN_GROUPS:
                readings += _groups(first + row * self._order, laid)
        return readings

    def _bans(self, spots: int) -> int:
        def lane(number: int, color: int) -> int:
            return LANE * ((number - 1 if self._order == 1 else self._highest - number) * self._colors + color)

        flags = sum([ANYWHERE << LANE * each for each in range(self._colors * (self._highest + 1))])
        for spot in codes_in(spots):
            if spot < len(TILES):
                flags |= NOT_IN_RUN << lane(number_of(spot), color_index_of(spot))
            else:
                flags |= NOT_IN_GROUPS << lane(spot - len(TILES), 0)
        return flags


def _is_easier_from_the_top(sets: Iterable[Set], highest: int) -> bool:
    """Dead ends are cheapest when met early, so start where the tiles are few and the jokers are."""
    points = tiles = 0
    for each in sets:
        points += each.value
        tiles += len(each.tiles)
        for number in each._reading.joker_numbers:
            points -= _JOKER_PULL * number
            tiles -= _JOKER_PULL
    return 2 * points < tiles * (highest + 1)


@lru_cache(maxsize=16)
def _transposition(colors: int, highest: int, order: int) -> list[tuple[slice, slice]]:
    """Give for each colour its bytes in the kernel's rows, and those in counts, which have two for each code."""
    first, last = (1, highest)[::order]
    return [
        (
            slice(_LANE_BYTES * color, None, _LANE_BYTES * colors),
            slice(2 * code_of(color, first), 2 * code_of(color, last) + order, 2 * order),
        )
        for color in range(colors)
    ]


@lru_cache(maxsize=2048)
def _groups(number: int, lanes: int) -> list[Reading]:
    """Deal the tiles round the groups in turn, which keeps twins apart and the sizes even."""
    laid = (lanes >> HEAD).to_bytes(_LANE_BYTES * len(COLORS), "little")[::_LANE_BYTES]
    codes = [code_of(color, number) for color, copies in enumerate(laid) if copies for _ in range(copies)]
    count = max(laid)
    hands = [tuple(codes[start::count]) for start in range(count)]
    return [Reading(hand, (number,) * (MIN_SET_SIZE - len(hand))) for hand in hands]


def _runs(code: int, order: int, laid: bytes) -> list[Reading]:
    """Make one colour's runs from the tiles and jokers in each row. The oldest runs get the jokers, and end first."""
    runs = []
    growing: list[list[int]] = []  # the first face of each run, then its jokers' faces
    width = 0
    for both in laid + b"\0":
        if both != width:
            jokers = both >> 4
            width = (both & 15) + jokers
            while len(growing) > width:
                runs += _run(code - order, *growing.pop(0))
            while len(growing) < width:
                growing.append([code])
            if jokers:
                for run in growing[:jokers]:
                    run.append(code)
        code += order
    return runs


@lru_cache(maxsize=2048)
def _run(one_end: int, other_end: int, *jokers: int) -> list[Reading]:
    """Give a run, unless it has only jokers, which are then spare. One that was cut short grows down if it can."""
    low, high = sorted((one_end, other_end))
    if not jokers and high + 1 - low >= MIN_SET_SIZE:
        return [Reading(tuple(range(low, high + 1)), ())]
    numbered = tuple([code for code in range(low, high + 1) if code not in jokers])
    length = max(MIN_SET_SIZE, high + 1 - low)
    start = max(low + 1 - number_of(low), high + 1 - length)
    faces = range(start, start + length)
    return [Reading(numbered, tuple([number_of(code) for code in faces if code not in numbered]))] if numbered else []
