"""From a table of tiles, which have no identity, back to a host's own pieces, which do."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from .._base.errors import RummikubError
from .._base.guards import require_items, wrong_type
from .._base.wording import is_or_are
from .._notation.reader import Reader, TableLike
from .._rules.ruleset import Ruleset
from .._table.readings import SetKind
from .._table.sets import Set
from .._table.table import as_table
from .._tiles.codes import unpinned
from .._tiles.counts import MAX_TILES, NOTHING, Counts, less, pack, special_jokers_in, tiles_of
from .._tiles.tile import Tile
from .pairing import pair_similar

P = TypeVar("P")


def place(
    table: TableLike,
    *,
    before: Iterable[Iterable[P]],
    rack: Iterable[P],
    tile_of: Callable[[P], Tile | str],
    rules: Ruleset | None = None,
) -> list[list[P]]:
    """Lay out a table with the host's own piece objects, one row for each set.

    Every piece of `before` is used once, so none is swapped for its twin on the rack. The pieces of an unchanged set
    keep their row and their order, and as many others as can stay together. Where order can change what a joker stands
    for, as in every set with pins, the row is in the order of :attr:`Set.texts`.

    Args:
        table: The table to lay out, such as a solution's.
        before: The pieces now on the table, in rows.
        rack: The pieces on the mover's rack. Those that are not in the result stay there.
        tile_of: Gives a piece's tile, or its text.
        rules: Needed only to read a `table` given as text or lists from another box.

    Raises:
        RummikubError: The pieces cannot make this table, or it leaves out one that was on the table.

    Example:
        >>> before, rack = [[(1, "r4"), (2, "r5"), (3, "r6")]], [(4, "r7"), (5, "b1")]
        >>> rk.place("r4 r5 r6 r7", before=before, rack=rack, tile_of=lambda piece: piece[1])
        [[(1, 'r4'), (2, 'r5'), (3, 'r6'), (4, 'r7')]]
    """
    after = as_table(table, rules)
    sets = after._sets
    if not callable(tile_of):
        raise wrong_type("tile_of", "a function", tile_of)
    reader = Reader("the pieces")
    rows = [_Row(row, tile_of, reader) for row in require_items(before, "before", MAX_TILES, "a list of rows")]
    spare = _Row(rack, tile_of, reader)
    _require_enough(after._counts, sum([row.counts for row in rows], NOTHING), spare.counts)

    placed = _keep_unchanged(sets, rows)
    gaps = {index: list(enumerate(each.tiles)) for index, each in enumerate(sets) if index not in placed}
    placed |= {index: [None] * len(sets[index]) for index in gaps}
    loose = {index: row.counts for index, row in enumerate(rows) if row.pieces}
    sources = [(rows[old], new) for old, new in pair_similar(loose, {index: sets[index]._counts for index in gaps})]
    for row, index in [*sources, *((spare, index) for index in gaps)]:
        gaps[index] = row.fill(placed[index], gaps[index])
    return [placed[index] for index in range(len(sets))]


class _Row:
    """Pieces that have not been placed yet, each with its tile's code."""

    def __init__(self, pieces: Iterable[Any], tile_of: Callable[[Any], Tile | str], reader: Reader) -> None:
        self.pieces = list(require_items(pieces, "A row of pieces", MAX_TILES))
        self.codes = list(unpinned(reader.row([tile_of(piece) for piece in self.pieces])))
        if len(self.codes) != len(self.pieces):
            raise RummikubError("tile_of must give exactly one tile for each piece")
        self.counts = pack(self.codes)

    def fill(self, row: list[Any], gaps: list[tuple[int, Tile]]) -> list[tuple[int, Tile]]:
        """Move pieces into the gaps of a row, and return the gaps that are left."""
        left = []
        for position, tile in gaps:
            if tile._code in self.codes:
                found = self.codes.index(tile._code)
                del self.codes[found]
                row[position] = self.pieces.pop(found)
            else:
                left.append((position, tile))
        return left


def _require_enough(wanted: Counts, on_table: Counts, on_rack: Counts) -> None:
    if left_out := less(on_table, wanted):
        raise RummikubError(f"{is_or_are(tiles_of(left_out))} among the pieces before, but not in the table to lay out")
    if lacking := less(wanted, on_table + on_rack):
        raise RummikubError(f"{is_or_are(tiles_of(lacking))} in the table to lay out, but not among the pieces")


def _keep_unchanged(sets: tuple[Set, ...], rows: list[_Row]) -> dict[int, list[Any]]:
    """Take whole rows for the sets that they already are. Of twin rows, the nearest in order goes first."""
    matches = [
        (row.codes != [tile._code for tile in each.tiles], abs(old - new), old, new)
        for new, each in enumerate(sets)
        for old, row in enumerate(rows)
        if row.counts == each._counts
    ]
    placed: dict[int, list[Any]] = {}
    for reordered, _, old, new in sorted(matches):
        if rows[old].pieces and new not in placed and not (reordered and _order_matters(sets[new])):
            placed[new], rows[old].pieces = rows[old].pieces, []
    return placed


def _order_matters(each: Set) -> bool:
    """Say whether it could be another set, or none, in another order. That is so of every set with pins."""
    jokers = len(each._jokers)
    if each.kind is SetKind.RUN:
        return bool(jokers) or each.tiles[-1] < each.tiles[0]
    return jokers == len(each) - 1 or bool(special_jokers_in(each._counts))
