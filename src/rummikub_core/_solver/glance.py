"""What a mask of tiles shows at a glance. It rules out most hopeless questions before any search."""

from __future__ import annotations

from .._tiles import COLORS, MAX_HIGHEST, code_of, number_of

_ONES = sum(1 << code_of(color, 1) for color in range(len(COLORS)))
_ALL_NUMBERS = (1 << MAX_HIGHEST) - 1


def _numbers_held(tiles: int) -> tuple[int, int]:
    """Give a bit for each number that some colour has, and one for each number that three colours have."""
    once = twice = thrice = 0
    tiles >>= code_of(0, 1)
    while tiles:
        thrice |= twice & tiles
        twice |= once & tiles
        once |= tiles & _ALL_NUMBERS
        tiles >>= MAX_HIGHEST
    return once, thrice


def same_numbers(tiles: int) -> int:
    """Give every tile that has the number of one of these."""
    return _numbers_held(tiles)[0] * _ONES


def with_neighbours(tiles: int) -> int:
    """Add the tiles one number below and one above."""
    return tiles | tiles << 1 | tiles >> 1


def stranded(tiles: int) -> int:
    """Give the tiles that are in no run and no group of these tiles."""
    in_runs = with_neighbours(tiles & tiles << 1 & tiles >> 1)
    return tiles & ~(in_runs | _numbers_held(tiles)[1] * _ONES)


def fewest_jokers(tiles: int) -> int:
    """Give a lower bound on the jokers that it takes to lay all these tiles."""
    left, jokers = stranded(tiles), 0
    while left:
        code = (left & -left).bit_length() - 1
        # One joker can help the tiles of one group, or those two either side of it in a run.
        left &= ~(_ONES << number_of(code) - 1 | 0b11111 << code)
        jokers += 1
    return jokers
