"""Collections of tiles as single integers, which makes comparing two tables a few additions.

*Counts* are a multiset: 16 bits for each tile code. Add and subtract them with ``+`` and ``-``.
A *mask* is a set: one bit for each tile code.
"""

from __future__ import annotations

from collections.abc import Iterable

from ._tiles import JOKER_CODE, TILES, Tile

MAX_TILES = 5_000
"""The most tiles in one input. The largest box has 840, and sums of a few inputs stay below a field's top bit."""

_WIDTH = 16
_FIELD = (1 << _WIDTH) - 1

ONE = tuple(1 << _WIDTH * code for code in range(len(TILES)))
"""The counts of a single tile, by code."""
_TOP_BITS = sum(ONE) << _WIDTH - 1


def pack(codes: Iterable[int]) -> int:
    """Count tile codes."""
    return sum([ONE[code] for code in codes])


def pack_tiles(tiles: Iterable[Tile]) -> int:
    """Count tiles."""
    return pack([tile._code for tile in tiles])


def count_of(counts: int, code: int) -> int:
    """Give the number of copies of one tile."""
    return counts >> _WIDTH * code & _FIELD


def jokers_in(counts: int) -> int:
    """Give the number of jokers."""
    return counts & _FIELD


def size_of(counts: int) -> int:
    """Give the number of tiles: the sum of the fields, found like a digit sum by casting out nines."""
    return counts % _FIELD


def includes(whole: int, part: int) -> bool:
    """Say whether `whole` has every tile of `part`. A field that falls short borrows, which sets its top bit."""
    return not (whole - part) & _TOP_BITS


def less(counts: int, taken: int) -> int:
    """Subtract, stopping at none of each tile."""
    raised = (counts | _TOP_BITS) - taken
    enough = raised & _TOP_BITS
    return raised & (enough - (enough >> _WIDTH - 1))


def common(first: int, second: int) -> int:
    """Give the tiles that both have."""
    return first - less(first, second)


def union(first: int, second: int) -> int:
    """Give the least multiset that includes both."""
    return first + less(second, first)


def items_of(counts: int) -> list[tuple[int, int]]:
    """List the code and the number of copies of each tile present, in order of code."""
    items = []
    while counts:
        code = (counts.bit_length() - 1) // _WIDTH
        copies = counts >> _WIDTH * code
        counts -= copies << _WIDTH * code
        items.append((code, copies))
    items.reverse()
    return items


def tiles_of(counts: int) -> tuple[Tile, ...]:
    """List the tiles, sorted."""
    jokers = jokers_in(counts)
    numbered = [TILES[code] for code, copies in items_of(counts - jokers) for _ in range(copies)]
    return (*numbered, *[TILES[JOKER_CODE]] * jokers)


def mask_of(counts: int) -> int:
    """Give the mask of the numbered tiles present."""
    return sum([1 << code for code, _ in items_of(counts) if code != JOKER_CODE])


def codes_in(mask: int) -> list[int]:
    """List the codes of a mask, in order."""
    codes = []
    while mask:
        lowest = mask & -mask
        codes.append(lowest.bit_length() - 1)
        mask ^= lowest
    return codes
