"""What a set with a mirror can do at one number: open, grow by a place on each side, or close.

The moves depend only on how many colours there are. They leave out every set that could be cut into smaller ones.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

from ...._tiles.codes import COLOR_CHANGE_CODE, DOUBLE_CODE, JOKER_CODE, MIRROR_CODE, Code
from .state import ANY_JOKER, EVEN, PRICES, TAKEN, UNEVEN, WIDE_CELL

NOWHERE = -1

MirrorMove = tuple[int, tuple[int, ...], int, int, tuple[Code, ...]]
"""Its price, the copies that it takes, the open run that it continues, where that goes on, and its jokers.

The middle three are bytes of the grid, counted from the first cell of the number.
"""


def _move(colors: tuple[int, ...], jokers: tuple[Code, ...], source: int, target: int) -> MirrorMove:
    taken = tuple([WIDE_CELL * color + TAKEN for color in colors])
    return sum([PRICES[code] for code in jokers]), taken, source, target, jokers


@cache
def continuations(colors: int) -> dict[int, list[MirrorMove]]:
    """List the moves of an open run, by the byte that counts it."""
    plain, double, changes = (JOKER_CODE,), (DOUBLE_CODE,), (COLOR_CHANGE_CODE,) * 2
    moves, above = {}, WIDE_CELL * colors
    for color in range(colors):
        tile, here = (color,), WIDE_CELL * color
        even, uneven = here + above + EVEN, here + above + UNEVEN
        from_even = [
            ((), (), NOWHERE),
            (tile + tile, (), even),
            (tile, plain, even),
            (tile, double, uneven),
            ((), plain + plain, even),
            ((), double + plain, uneven),
            ((), double + double, even + above),
            *[((), changes, WIDE_CELL * other + above + EVEN) for other in range(colors) if other != color],
        ]
        from_uneven = [(tile, (), even), ((), plain, even), ((), double, uneven)]
        for source, ways in (here + EVEN, from_even), (here + UNEVEN, from_uneven):
            moves[source] = [_move(tiles, jokers, source, target) for tiles, jokers, target in ways]
    return moves


@cache
def openings(colors: int, beside_kept_sets: bool) -> tuple[list[MirrorMove], list[MirrorMove]]:
    """List the moves that lay a mirror and no other joker, and then the rest, the cheapest first."""
    ways = [(tiles, jokers, NOWHERE) for tiles, jokers in _groups(colors)]
    for color in range(colors):
        tile, above = (color,), WIDE_CELL * (color + colors)
        ways += [
            (tile + tile, (), above + EVEN),
            (tile, (JOKER_CODE,), above + EVEN),
            (tile, (DOUBLE_CODE,), above + UNEVEN),
            (tile, (DOUBLE_CODE, JOKER_CODE), above + EVEN),  # these jokers start one number lower
        ]
    moves = [_move(tiles, (MIRROR_CODE, *jokers), NOWHERE, target) for tiles, jokers, target in ways]
    moves.sort(key=lambda move: (move[0], len(move[1])))
    if beside_kept_sets:  # jokers alone can face a kept set
        moves.append((PRICES[MIRROR_CODE] + 2 * ANY_JOKER, (), NOWHERE, NOWHERE, ()))
    free = [move for move in moves if move[0] == PRICES[MIRROR_CODE]]
    return free, moves[len(free) :]


def facing_a_kept_set(color: int) -> MirrorMove:
    """Give the move in which one tile and a double face a kept set of three."""
    return _move((color,), (MIRROR_CODE, DOUBLE_CODE), NOWHERE, NOWHERE)


def _groups(colors: int) -> Iterator[tuple[tuple[int, ...], tuple[Code, ...]]]:
    """Yield the tiles and the jokers of each group of two or three colours. Jokers face the tiles with no twin."""
    facing: list[list[tuple[Code, ...]]] = [
        [()],
        [(JOKER_CODE,)],
        [(DOUBLE_CODE,), (JOKER_CODE, JOKER_CODE)],
        [(DOUBLE_CODE, JOKER_CODE)],
    ]
    for size in (2, 3):
        for chosen in combinations(range(colors), size):
            for singles in range(size + 1):
                for twins, jokers in product(combinations(chosen, size - singles), facing[singles]):
                    yield chosen + twins, jokers
