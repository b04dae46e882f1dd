"""What the walk carries from tile to tile, packed into integers.

A *state* has one *lane* for each tile of the box from the current one on, by number and then by colour. A lane counts
the open runs that have come as far as that tile. A *purse* has the jokers that are not spent yet.
"""

from __future__ import annotations

from typing import Final

from ..._tiles.codes import COLOR_CHANGE_CODE, DOUBLE_CODE, JOKER_CODE, MIRROR_CODE
from ..._tiles.counts import Counts, count_of

LANE: Final = 20
FIELD: Final = 15
# Where a lane has its runs that lack two tiles, one, and none.
ONES: Final = 0
TWOS: Final = 4
LONGS: Final = 8
TAKEN: Final = 12
"""The copies of the tile that sets with a mirror have taken."""
EVEN: Final = 16
UNEVEN: Final = 18
"""Mirrored runs, two bits each. In an uneven one, a double already stands for this tile on one side."""

# Where a purse has each kind of joker. Jokers that only make a run long enough may be of any kind, so they are
# taken from the total alone.
PLAIN: Final = 0
DOUBLES: Final = 6
CHANGES: Final = 12
TOTAL: Final = 18
MIRRORS: Final = 24
COUNT: Final = 31
OVERDRAWN: Final = sum([COUNT + 1 << field for field in (PLAIN, DOUBLES, CHANGES, TOTAL, MIRRORS)])
"""The bits that a subtraction sets if a field falls short."""

A_PAD: Final = 1 << TOTAL
A_PLAIN: Final = 1 << PLAIN | A_PAD
A_DOUBLE: Final = 1 << DOUBLES | A_PAD
A_CHANGE: Final = 1 << CHANGES | A_PAD
A_MIRROR: Final = 1 << MIRRORS
PRICES: Final = {JOKER_CODE: A_PLAIN, DOUBLE_CODE: A_DOUBLE, COLOR_CHANGE_CODE: A_CHANGE, MIRROR_CODE: A_MIRROR}


def purse_of(counts: Counts) -> int:
    """Give the purse with the jokers among some tiles."""
    return sum([price * count_of(counts, code) for code, price in PRICES.items()])
