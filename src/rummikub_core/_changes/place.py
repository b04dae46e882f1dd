"""From a table of tiles, which have no identity, back to pieces, which do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import count
from typing import TypeAlias, TypeVar

import attrs

from .._base.errors import RummikubError
from .._base.guards import require_items, wrong_type
from .._base.sealed import Sealed, build
from .._base.wording import is_or_are
from .._notation.reader import Reader, TableLike
from .._rules.box import Box, box_of
from .._rules.ruleset import Ruleset, rules_or_standard
from .._table.readings import SetKind
from .._table.sets import Set
from .._tiles.codes import Code, Mark, code_in, unpinned
from .._tiles.counts import MAX_TILES, NOTHING, Counts, less, pack, special_jokers_in, tiles_of
from .._tiles.tile import TILES, Tile
from .pairing import Pair, likely_pairs
from .readings import read_against
from .rows import Row, goes_backwards, match_tiles, sets_among

P = TypeVar("P")


@attrs.frozen(init=False, repr=False)
class Piece(Sealed):
    """One physical tile on a :class:`Board`. The two red sevens are equal tiles, but different pieces."""

    _made_by = "a Board"

    id: int
    """Its number on this board, which lasts for the round. Another seat's board has other numbers."""
    tile: Tile
    """The tile that it is."""

    def __str__(self) -> str:
        return str(self.tile)

    def __repr__(self) -> str:
        return f"<Piece {self.id}: {self.tile}>"


Pieces: TypeAlias = tuple[Piece, ...]


def new_pieces(marks: Iterable[Mark], ids: Iterable[int]) -> Pieces:
    """Make a piece for each tile."""
    return tuple([build(Piece, number, TILES[code_in(mark)]) for mark, number in zip(marks, ids, strict=False)])


def codes_of(pieces: Iterable[Piece]) -> tuple[Code, ...]:
    """Give the tiles of pieces."""
    return tuple([piece.tile._code for piece in pieces])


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
    keep their row and their order, and as many others as can stay together. A run that lies from high to low stays so,
    also when it grows. Otherwise, where order can change what a joker stands for, the row is in the order of
    :attr:`Set.texts`. That is always so for a set that prints with pins.

    Args:
        table: The table to lay out, such as a solution's.
        before: The pieces now on the table, in rows.
        rack: The pieces on the mover's rack. Those that are not in the result stay there.
        tile_of: Gives a piece's tile, or its text.
        rules: Needed only for tiles from another box, and for ``ordered_runs``.

    Raises:
        RummikubError: The pieces cannot make this table, or it leaves out one that was on the table.

    Example:
        >>> before, rack = [[(1, "r4"), (2, "r5"), (3, "r6")]], [(4, "r7"), (5, "b1")]
        >>> rk.place("r4 r5 r6 r7", before=before, rack=rack, tile_of=lambda piece: piece[1])
        [[(1, 'r4'), (2, 'r5'), (3, 'r6'), (4, 'r7')]]
    """
    box = box_of(rules_or_standard(rules))
    if not callable(tile_of):
        raise wrong_type("tile_of", "a function", tile_of)
    given = (*require_items(before, "before", MAX_TILES, "a list of rows"), rack)
    hosts = [require_items(row, "A row of pieces", MAX_TILES) for row in given]
    reader, ids = Reader("the pieces"), count()
    marks = [reader.row([tile_of(piece) for piece in row]) for row in hosts]
    if list(map(len, marks)) != list(map(len, hosts)):
        raise RummikubError("tile_of must give exactly one tile for each piece")
    *pieces, spare = [new_pieces(row, ids) for row in marks]
    olds = [Row.read(row, box) for row in marks[:-1]]
    after = read_against(sets_among(olds), table, rules)
    _require_enough(after._counts, sum([row._counts for row in olds], NOTHING), pack(codes_of(spare)))

    pairs = likely_pairs(olds, after._sets)
    sources = {new: olds[old] for old, new in reversed(pairs)}
    news = [_as_it_lay(each, sources.get(index, Row(())), box) for index, each in enumerate(after)]
    by_id = [piece for row in hosts for piece in row]
    return [[by_id[piece.id] for piece in row] for row in lay_pieces(olds, pieces, spare, news, pairs)]


def _require_enough(wanted: Counts, on_table: Counts, on_rack: Counts) -> None:
    """Raise unless the tiles of the table, and some of the rack's, are those that are wanted."""
    if left_out := less(on_table, wanted):
        raise RummikubError(f"{is_or_are(tiles_of(left_out))} among the pieces before, but not in the table to lay out")
    if lacking := less(wanted, on_table + on_rack):
        raise RummikubError(f"{is_or_are(tiles_of(lacking))} in the table to lay out, but not among the pieces")


def _as_it_lay(each: Set, source: Row, box: Box) -> Row:
    """Lay a set out like the row that it comes from, as far as its tiles then read as that set without pins."""
    if source._counts == each._counts and not _order_matters(each):
        return Row(unpinned(source.marks), each)
    has_pins = each._marks != each._reading.codes
    return Row.of(each, backwards=not has_pins and goes_backwards(source, each, box))


def _order_matters(each: Set) -> bool:
    """Say whether it could be another set, or none, in another order. That is so of every set with pins."""
    if each.kind is SetKind.GROUP:
        return len(each._jokers) == len(each) - 1 or bool(special_jokers_in(each._counts))
    return each.kind is SetKind.HOUSE or bool(each._jokers) or each.tiles[-1] < each.tiles[0]


def lay_pieces(
    before: Sequence[Row],
    pieces: Sequence[Pieces],
    spare: Pieces,
    after: Sequence[Row],
    pairs: Iterable[Pair],
    laid: Collection[int] = (),
) -> list[Pieces]:
    """Make the rows after from the `pieces` of the rows before, and from `spare` ones. There must be enough.

    Each row takes what it can from the rows that it is paired with, and then from anywhere. A spare piece, or one whose
    id is among those `laid`, is used only if the other pieces have too few copies of its tile.
    """
    optional = {*laid, *[piece.id for piece in spare]}
    needed = Counter([code for row in after for code in unpinned(row.marks)])
    needed.subtract([piece.tile._code for row in pieces for piece in row if piece.id not in optional])
    offers = [dict(zip(row, old.pinned, strict=True)) for row, old in zip(pieces, before, strict=True)]
    offers.append({piece: piece.tile._code for piece in spare})
    gaps = [dict(enumerate(row.pinned)) for row in after]
    filled: list[dict[int, Piece]] = [{} for _ in after]

    def fill(old: int, new: int) -> None:
        usable = [piece for piece in offers[old] if piece.id not in optional or needed[piece.tile._code] > 0]
        places = list(gaps[new])
        for at, index in match_tiles(tuple(gaps[new].values()), tuple(map(offers[old].__getitem__, usable))).items():
            piece = usable[index]
            if piece.id in optional:
                if needed[piece.tile._code] <= 0:  # its twin has just taken the last place
                    continue
                needed[piece.tile._code] -= 1
            filled[new][places[at]] = piece
            del gaps[new][places[at]], offers[old][piece]

    for old, new in pairs:
        fill(old, new)
    for new in range(len(after)):
        for old in range(len(offers)):
            if gaps[new] and offers[old]:
                fill(old, new)
    return [tuple([row[at] for at in range(len(row))]) for row in filled]
