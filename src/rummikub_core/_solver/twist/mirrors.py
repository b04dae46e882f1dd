"""What a set with a mirror can do at one number: open, grow by a place on each side, or close.

The moves depend only on how many colours there are. They leave out every set that could be cut into smaller ones.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

from ..._tiles.codes import (
    COLOR_CHANGE_CODE,
    DOUBLE_CODE,
    JOKER_CODE,
    MIRROR_CODE,
    Code,
    code_of,
    color_index_of,
    is_joker,
)
from .state import A_MIRROR, EVEN, LANE, PRICES, TAKEN, UNEVEN

Side = tuple[Code, ...]


class MirrorMove:
    """A step of one set with a mirror."""

    __slots__ = ("ahead", "behind", "change", "places", "price", "source", "target")

    def __init__(self, ahead: Side, behind: Side, source: int, target: int, colors: int) -> None:
        self.ahead, self.behind = ahead, behind
        """What it adds to the longer side and to the other. A numbered tile is given as the 1 of its colour."""
        self.source, self.target = source, target
        """The bit of the state that counts its run, before and after. It is -1 if there is no open run."""
        taken = [LANE * color_index_of(code) + TAKEN for code in ahead + behind if not is_joker(code)]
        self.change = sum(map(_unit, [*taken, target])) - _unit(source)
        """What it adds to a state that starts at its number."""
        self.price = sum([PRICES[code] for code in ahead + behind if is_joker(code)]) + A_MIRROR * (source < 0)
        self.places = target // (LANE * colors) + (target % LANE == UNEVEN) if target >= 0 else 0
        """How many numbers it needs, from its own up."""


def _unit(bit: int) -> int:
    return 1 << bit if bit >= 0 else 0


@cache
def continuations(colors: int, jokers_per_set: int) -> dict[int, list[MirrorMove]]:
    """List the moves of an open run, by the bit that counts it."""
    plain, double, change = (JOKER_CODE,), (DOUBLE_CODE,), (COLOR_CHANGE_CODE,)
    moves = {}
    for color in range(colors):
        tile, here, row = (code_of(color, 1),), LANE * color, LANE * colors
        even, uneven = here + row + EVEN, here + row + UNEVEN
        from_even: list[tuple[Side, Side, int]] = [
            ((), (), -1),
            (tile, tile, even),
            (tile, plain, even),
            (double, tile, uneven),
            (plain, plain, even),
            (double, plain, uneven),
            (double, double, even + row),
            *[(change, change, LANE * other + row + EVEN) for other in range(colors) if other != color],
        ]
        from_uneven: list[tuple[Side, Side, int]] = [((), tile, even), ((), plain, even), ((), double, uneven)]
        for source, ways in (here + EVEN, from_even), (here + UNEVEN, from_uneven):
            every = [MirrorMove(ahead, behind, source, target, colors) for ahead, behind, target in ways]
            moves[source] = _within(jokers_per_set, every)
    return moves


@cache
def openings(colors: int, jokers_per_set: int, has_lower: bool) -> list[MirrorMove]:
    """List the moves that lay a mirror, the cheapest first. A double may start a number lower, if there is one."""
    moves = [MirrorMove(left, right, -1, -1, colors) for left, right in _groups(colors)]
    for color in range(colors):
        tile, above = code_of(color, 1), LANE * (color + colors)
        moves += [
            MirrorMove((tile,), (tile,), -1, above + EVEN, colors),
            MirrorMove((tile,), (JOKER_CODE,), -1, above + EVEN, colors),
            MirrorMove((DOUBLE_CODE,), (tile,), -1, above + UNEVEN, colors),
        ]
        if has_lower:
            moves.append(MirrorMove((DOUBLE_CODE,), (JOKER_CODE, tile), -1, above + EVEN, colors))
    return sorted(_within(jokers_per_set, moves), key=lambda move: (move.price, len(move.ahead)))


def _within(jokers_per_set: int, moves: list[MirrorMove]) -> list[MirrorMove]:
    return [move for move in moves if sum(map(is_joker, (*move.ahead, MIRROR_CODE, *move.behind))) <= jokers_per_set]


def _groups(colors: int) -> Iterator[tuple[Side, Side]]:
    """Yield the sides of each group of two or three colours. Jokers face the tiles that have no twin."""
    fillers: list[list[Side]] = [
        [()],
        [(JOKER_CODE,)],
        [(DOUBLE_CODE,), (JOKER_CODE, JOKER_CODE)],
        [(DOUBLE_CODE, JOKER_CODE)],
    ]
    for size in (2, 3):
        for tiles in combinations([code_of(color, 1) for color in range(colors)], size):
            for count in range(size + 1):
                for twins, jokers in product(combinations(tiles, size - count), fillers[count]):
                    yield (*twins, *[code for code in tiles if code not in twins]), (*twins, *jokers)
