"""Between the library's tiles and the kernel's packed supplies and steps."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from .._box import Box
from .._counts import codes_in
from .._sets.readings import MIN_SET_SIZE, Reading
from .._tiles import MAX_HIGHEST, TILES, code_of, color_index_of, number_of
from .kernel import ANYWHERE, HEAD, LANE, MOST, NOT_IN_GROUPS, NOT_IN_RUN

_BYTES_OF_COUNTS = 2 * len(TILES)
_LANE_BYTES = LANE // 8
_LOW_HALVES = bytes(range(16)) * 16


def supply_of(fewest: int, most: int, box: Box) -> int:
    """Make the supply that lays at least the counts `fewest` and at most the counts `most`, jokers aside."""
    cells = (fewest + (most << MOST)).to_bytes(_BYTES_OF_COUNTS, "little")[2::2]
    stride = _LANE_BYTES * box.colors
    grid = bytearray(stride * box.highest)
    for color in range(box.colors):
        start = color * MAX_HIGHEST
        grid[_LANE_BYTES * color :: stride] = cells[start : start + box.highest]
    return int.from_bytes(grid, "little") << HEAD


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


def bans_of(spots: int, box: Box) -> int:
    """Give the flags that keep a supply's jokers off these spots."""
    flags = sum([ANYWHERE << LANE * lane for lane in range(box.colors * (box.highest + 1))])
    for spot in codes_in(spots):
        if spot < len(TILES):
            flags |= NOT_IN_RUN << LANE * ((number_of(spot) - 1) * box.colors + color_index_of(spot))
        else:
            flags |= NOT_IN_GROUPS << LANE * (spot - len(TILES) - 1) * box.colors
    return flags << HEAD


def readings_along(moves: list[int], box: Box) -> list[Reading]:
    """Turn the kernel's move at each number into the sets that they make."""
    stride = _LANE_BYTES * box.colors
    grid = b"".join([(move >> HEAD).to_bytes(stride, "little") for move in moves])
    readings = []
    for color in range(box.colors):
        readings += _runs(code_of(color, 1), grid[_LANE_BYTES * color + 1 :: stride])
    in_groups = grid[::_LANE_BYTES].translate(_LOW_HALVES)
    for number in range(1, len(moves) + 1):
        readings += _groups(number, in_groups[(number - 1) * box.colors : number * box.colors])
    return readings


@lru_cache(maxsize=2048)
def _groups(number: int, laid: bytes) -> list[Reading]:
    """Deal the tiles round the groups in turn, which keeps twins apart and the sizes even."""
    codes = [code_of(color, number) for color, copies in enumerate(laid) for _ in range(copies)]
    count = max(laid)
    hands = [tuple(codes[start::count]) for start in range(count)]
    return [Reading(hand, (number,) * (MIN_SET_SIZE - len(hand))) for hand in hands]


def _runs(lowest: int, laid: bytes) -> list[Reading]:
    """Make one colour's runs from the tiles and the jokers at each number. The oldest runs are the first to end."""
    runs: list[list[int]] = []
    growing: list[list[int]] = []
    for code, both in enumerate(laid, lowest):
        if not both:
            growing = []
            continue
        tiles = both & 15
        width = tiles + (both >> 4)
        del growing[width:]
        while len(growing) < width:
            runs.append([])
            growing.insert(0, runs[-1])
        for run in growing:
            run.append(code if tiles > 0 else -code)
            tiles -= 1
    return [_run(codes) for codes in runs if max(codes) > 0]  # in a run of only jokers, all are spare


def _run(codes: list[int]) -> Reading:
    """Read a run whose jokers' faces are negative. One that the highest number cut short gets jokers in front."""
    if len(codes) >= MIN_SET_SIZE and min(codes) > 0:
        return Reading(tuple(codes), ())
    first = number_of(abs(codes[0]))
    jokers = [*range(first + len(codes) - MIN_SET_SIZE, first), *[number_of(-code) for code in codes if code < 0]]
    return Reading(tuple([code for code in codes if code > 0]), tuple(jokers))
