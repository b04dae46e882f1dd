"""Collections of tiles as single integers, which makes comparing two tables a few additions.

`Counts` are a multiset: 16 bits for each tile code. Add and subtract them with ``+`` and ``-``.
A `Mask` is a set: one bit for each tile code. Combine masks with ``&``, ``|``, ``^`` and ``~``.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .codes import CODES, FIRST_NUMBERED, JOKER_CODE, Code
from .tile import TILES, Tile

if TYPE_CHECKING:
    # Unlike a NewType, these keep their type through the operators that make sense for them.
    class Counts(int):
        """A multiset of tiles."""

        def __add__(self, other: Counts) -> Counts: ...  # type: ignore[override]
        def __sub__(self, other: Counts) -> Counts: ...  # type: ignore[override]
        def __mul__(self, copies: int) -> Counts: ...

    class Mask(int):
        """A set of tiles."""

        def __and__(self, other: Mask) -> Mask: ...  # type: ignore[override]
        def __or__(self, other: Mask) -> Mask: ...  # type: ignore[override]
        def __xor__(self, other: Mask) -> Mask: ...  # type: ignore[override]
        def __invert__(self) -> Mask: ...
else:
    Counts = Mask = int

MAX_TILES = 5_000
"""The most tiles in one input. The largest box has 846, and sums of a few inputs stay below a field's top bit."""

_WIDTH = 16
_FIELD = (1 << _WIDTH) - 1

NOTHING = Counts(0)
EMPTY_MASK = Mask(0)
ONE = tuple([Counts(1 << _WIDTH * code) for code in CODES])
"""The counts of a single tile, by code."""
BIT = tuple([Mask(1 << code) for code in CODES])
"""The mask of a single tile, by code."""
_TOP_BITS = sum(ONE) << _WIDTH - 1
_JOKER_FIELDS = (1 << _WIDTH * FIRST_NUMBERED) - 1
_SPECIAL_FIELDS = _JOKER_FIELDS - _FIELD * ONE[JOKER_CODE]


def pack(codes: Iterable[Code]) -> Counts:
    """Count tile codes."""
    counts = NOTHING
    for code in codes:
        counts += ONE[code]
    return counts


def pack_tiles(tiles: Iterable[Tile]) -> Counts:
    """Count tiles."""
    return pack([tile._code for tile in tiles])


def count_of(counts: Counts, code: Code) -> int:
    """Give the number of copies of one tile."""
    return counts >> _WIDTH * code & _FIELD


def size_of(counts: Counts) -> int:
    """Give the number of tiles: the sum of the fields, found like a digit sum by casting out nines."""
    return counts % _FIELD


def jokers_in(counts: Counts) -> int:
    """Give the number of jokers, of all kinds."""
    return (counts & _JOKER_FIELDS) % _FIELD


def special_jokers_in(counts: Counts) -> int:
    """Give the number of Twist's special jokers."""
    special = counts & _SPECIAL_FIELDS
    return special and special % _FIELD


def only_jokers(counts: Counts) -> Counts:
    """Leave out the numbered tiles."""
    return counts & _JOKER_FIELDS  # type: ignore[return-value]


def without_jokers(counts: Counts) -> Counts:
    """Leave out the jokers."""
    jokers = only_jokers(counts)
    return counts - jokers if jokers else counts


def includes(whole: Counts, part: Counts) -> bool:
    """Say whether `whole` has every tile of `part`."""
    return not (whole - part) & _TOP_BITS  # `falls_short`, without the call


def falls_short(difference: Counts) -> bool:
    """Say whether a subtraction took more of some tile than there was. That field borrows, which sets its top bit."""
    return bool(difference & _TOP_BITS)


def less(counts: Counts, taken: Counts) -> Counts:
    """Subtract, stopping at none of each tile."""
    raised = (counts | _TOP_BITS) - taken
    enough = raised & _TOP_BITS
    return Counts(raised & (enough - (enough >> _WIDTH - 1)))


def common(first: Counts, second: Counts) -> Counts:
    """Give the tiles that both have."""
    return first - less(first, second)


def union(first: Counts, second: Counts) -> Counts:
    """Give the least multiset that includes both."""
    return first + less(second, first)


def items_of(counts: Counts) -> list[tuple[Code, int]]:
    """List the code and the number of copies of each tile present, in order of code."""
    last = (counts.bit_length() - 1) // _WIDTH
    if counts and counts == ONE[last]:  # the usual case, and much quicker
        return [(CODES[last], 1)]
    items, data = [], counts.to_bytes(2 * last + 2, "little")
    for code in range(last + 1):
        low, high = data[2 * code], data[2 * code + 1]
        if low or high:
            items.append((CODES[code], low + 256 * high))
    return items


def copies_by_code(counts: Counts, last: Code) -> bytes:
    """Give a byte with the copies of each tile up to the `last` code. No count may be above 255."""
    return counts.to_bytes(2 * last + 2, "little")[::2]


def tiles_of(counts: Counts) -> tuple[Tile, ...]:
    """List the tiles, sorted."""
    items = items_of(without_jokers(counts)) + items_of(only_jokers(counts))
    return tuple([TILES[code] for code, copies in items for _ in range(copies)])


def mask_of(counts: Counts) -> Mask:
    """Give the mask of the numbered tiles present."""
    return any_of([BIT[code] for code, _ in items_of(without_jokers(counts))])


def any_of(masks: Iterable[Mask]) -> Mask:
    """Give the tiles that are in any of these masks."""
    together = EMPTY_MASK
    for mask in masks:
        together |= mask
    return together


def codes_in(mask: Mask) -> list[Code]:
    """List the codes of a mask, in order."""
    return [CODES[place] for place in bits_in(mask)]


def code_on(face: Mask) -> Code:
    """Give the code of a mask that has one tile."""
    return CODES[face.bit_length() - 1]


def bit_at(place: int) -> int:
    """Give the number that has one bit set."""
    return 1 << place


def bit_range(start: int, count: int) -> int:
    """Give the number that has `count` bits set, from the place `start` up."""
    return (1 << count) - 1 << start


def has_bit(bits: int, place: int) -> bool:
    """Say whether one bit is set."""
    return bits >> place & 1 == 1


def bits_in(bits: int) -> list[int]:
    """List the places of the bits that are set, the lowest first."""
    places = []
    while bits:
        lowest = bits & -bits
        places.append(lowest.bit_length() - 1)
        bits ^= lowest
    return places
