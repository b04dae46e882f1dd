"""Tiles, sets and tables in a save: notation, read in the largest box unless the save has rules."""

from __future__ import annotations

from collections.abc import Iterable

from .._box import Box, box_of
from .._counts import MAX_TILES, pack
from .._errors import RummikubError
from .._notation import Marks, Reader
from .._rack import Rack, rack_of
from .._rules import Ruleset
from .._sets.sets import Set, require_set
from .._table import Table, table_of
from .._tiles import COLORS, MAX_HIGHEST, MAX_JOKERS, TILES, Tile
from .node import Node

LARGEST_RULES = Ruleset(colors=len(COLORS), highest=MAX_HIGHEST, copies=4, jokers=MAX_JOKERS)
LARGEST_BOX = box_of(LARGEST_RULES)


def write_tiles(tiles: Iterable[Tile]) -> str:
    """Print loose tiles in their order."""
    return " ".join(map(str, tiles))


def write_table(table: Table) -> list[str]:
    """Print each set."""
    return [str(each) for each in table]


def read_tiles(node: Node) -> tuple[Tile, ...]:
    """Read loose tiles in their order."""
    return tuple([TILES[code] for code in _codes(node)])


def read_rack(node: Node) -> Rack:
    """Read loose tiles in no order."""
    return rack_of(pack(_codes(node)))


def read_set(node: Node, reader: Reader, box: Box) -> Set:
    """Read a set. One `reader` holds all the sets of a list to the limits."""
    return node.call(require_set, node.call(reader.row, node.text()), box)


def read_table(node: Node, box: Box = LARGEST_BOX) -> Table:
    """Read a table that the box can lay."""
    reader = Reader("the table", box)
    table = table_of(tuple([read_set(item, reader, box) for item in node.items(MAX_TILES)]))
    node.call(box.require, table._counts, "on the table")
    return table


def _codes(node: Node) -> Marks:
    text = node.text()
    try:
        return Reader("the tiles").codes(text)
    except RummikubError:
        # The parser's own message quotes the text, which may be a rack or the pool.
        raise node.error(f"expected at most {MAX_TILES} loose tiles, written like 'r7 b12 j'") from None
