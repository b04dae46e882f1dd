"""The state of the walk, which is a grid of counts and the resources that are left.

The *grid* is a bytearray. It has a *cell* for each tile of the box, by number and then by colour, and a cell is one
byte for each of the fields below. What the walk has decided at one number matters later only through the cells further
on. So the rest of the grid is the key for memoization, and different supplies that end alike share their work.
"""

from typing import Final

ONES: Final = 0
TWOS: Final = 1
LONGS: Final = 2
"""The open runs that arrive at this cell and lack two tiles, one tile or none. A kept run that ends here is long."""
DUE: Final = 3
OPTIONAL: Final = 4
"""The loose copies that have to be laid, and those that may stay on the rack."""
TAKEN: Final = 5
"""The copies that are promised to a kept group, an extra set or a set with a mirror."""
STARTS: Final = 6
"""The kept runs that start here. Each can take in one short run."""
NARROW_CELL: Final = 7

# The other fields are there only if a mirror is in play.
MIRROR_STARTS: Final = 7
"""The kept runs with a mirror that start here. Each can take in a pair of runs."""
EVEN: Final = 8
UNEVEN: Final = 9
"""The open runs with a mirror. In an uneven one, a double already stands for this tile on one side."""
FACING: Final = 10
"""Whether a loose mirror could have a kept set on one side, and on the other a run that arrives here."""
WIDE_CELL: Final = 11

# The flags of `FACING`.
BESIDE: Final = 1
"""A kept run passes through this cell."""
BEYOND: Final = 2
"""A kept run ends just below, so it is one of the runs that arrive."""
AT_A_CHANGE: Final = 4
TWO_CHANGES: Final = 8
"""One kept run has a colour change on this number, or two have."""

# After the cells, each set of the table has one byte.
GONE: Final = 0
"""It is broken, or is in an extra set, or is no part of this supply."""
FULL: Final = 1
"""It is kept. A group has one more for each tile that it can take."""
BALANCED: Final = 16
UNBALANCED: Final = 17
"""A kept group with a mirror, which is unbalanced if it needs a joker to face a tile that it has taken."""

# The *resources* are counts in one integer, so that one subtraction compares them all. A joker that only makes a run
# long enough may be of any kind but a mirror, so it is taken from `ANY` alone.
PLAIN: Final = 0
DOUBLES: Final = 6
CHANGES: Final = 12
ANY: Final = 18
MIRRORS: Final = 24
BREAKS: Final = 30
COUNT: Final = 31
OVERDRAWN: Final = sum([COUNT + 1 << field for field in (PLAIN, DOUBLES, CHANGES, ANY, MIRRORS)])
"""The bits that a subtraction sets if a count of jokers falls short."""

ANY_JOKER: Final = 1 << ANY
A_PLAIN: Final = 1 << PLAIN | ANY_JOKER
A_DOUBLE: Final = 1 << DOUBLES | ANY_JOKER
A_CHANGE: Final = 1 << CHANGES | ANY_JOKER
A_MIRROR: Final = 1 << MIRRORS
A_BREAK: Final = 1 << BREAKS
PRICES: Final = A_PLAIN, A_DOUBLE, A_CHANGE, A_MIRROR
"""What each kind of joker takes from the resources, by its code."""

# The kinds of step that a way is made of.
BREAK: Final = 0
"""The block `what` is broken."""
EXTRA: Final = 1
"""`what` has the move of an extra set, and a bit for each of its loose faces that a joker fills."""
MIRROR: Final = 2
"""`what` is the move of a set with a mirror, at the number that starts with `cell`."""
JOIN: Final = 3
"""The kept group `what` takes `first` copies of a cell's tile. With none, it takes a mirror."""
CARRY: Final = 4
"""The joker with the code `second` carries a run from `cell` to the cell `first`."""
TILES: Final = 5
"""Runs take `first` copies of a cell's tile, and new groups take `second`."""
