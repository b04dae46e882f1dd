"""Between the library's tiles and the kernel's packed supplies and steps."""

from __future__ import annotations

from .._box import Box
from .._sets.readings import MIN_SET_SIZE, Reading
from .._tiles import MAX_HIGHEST, code_of, color_index_of, number_of
from .kernel import HEAD, LANE, MOST, Column, run_choice

_BYTES_OF_COUNTS = 2 * code_of(8, 1)


def cells_of(counts: int, box: Box) -> int:
    """Lay out the counts of the numbered tiles as a supply's fewest copies."""
    copies = counts.to_bytes(_BYTES_OF_COUNTS, "little")[2::2]
    stride = LANE // 8 * box.colors
    grid = bytearray(stride * box.highest)
    for color in range(box.colors):
        start = color * MAX_HIGHEST
        grid[LANE // 8 * color :: stride] = copies[start : start + box.highest]
    return int.from_bytes(grid, "little") << HEAD


def supply_of(fewest: int, most: int, box: Box) -> int:
    """Make the supply that lays at least the counts `fewest` and at most the counts `most`."""
    return cells_of(fewest + (most << MOST), box)


def cell_of(code: int, first: int, box: Box) -> int:
    """Give one copy of a tile, in a supply whose first row is the number `first`."""
    return 1 << HEAD + LANE * ((number_of(code) - first) * box.colors + color_index_of(code))


def readings_along(path: list[tuple[Column, int, int]], box: Box) -> list[Reading]:
    """Turn the kernel's steps into the sets that they make."""
    readings = [run for color in range(box.colors) for run in _runs_along(path, color)]
    for column, step, jokers in path:
        laid = column.groups.laid(step, jokers)
        if any(laid):
            readings += _groups(column.number, laid)
    return readings


def _groups(number: int, laid: tuple[int, ...]) -> list[Reading]:
    """Deal the tiles round the groups in turn, which keeps twins apart and the sizes even."""
    codes = [code_of(color, number) for color, copies in enumerate(laid) for _ in range(copies)]
    count = max(laid)
    hands = [tuple(codes[start::count]) for start in range(count)]
    return [Reading(hand, (number,) * (MIN_SET_SIZE - len(hand))) for hand in hands]


def _runs_along(path: list[tuple[Column, int, int]], color: int) -> list[Reading]:
    runs: list[list[int]] = []
    ones: list[list[int]] = []
    twos: list[list[int]] = []
    longs: list[list[int]] = []
    for column, step, _ in path:
        tiles, started, one_short = run_choice(column, step, color)
        if not (tiles or one_short or twos):
            longs = []
            continue
        code, short = code_of(color, column.number), ones + twos
        extended = longs[: max(0, tiles - started - len(short))]
        bridged = longs[len(extended) :][: one_short - len(ones)]
        for place, run in enumerate(short + extended + bridged):
            run.append(code if place < tiles else 0)
        ones, twos, longs = [[code] for _ in range(started)], ones + bridged, twos + extended
        runs += ones
    return [_run(codes) for codes in runs]


def _run(codes: list[int]) -> Reading:
    """Read a run that has 0 for each joker. One that the highest number cut short gets its jokers in front."""
    if len(codes) >= MIN_SET_SIZE and all(codes):
        return Reading(tuple(codes), ())
    first = number_of(codes[0])
    jokers = [number for number, code in enumerate(codes, first) if not code]
    return Reading(tuple(filter(None, codes)), (*range(first + len(codes) - MIN_SET_SIZE, first), *jokers))
