"""From one view to the next, with the same pieces."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import count

from .._changes.order import order_of
from .._changes.pairing import likely_pairs, pair_first
from .._changes.place import Piece, Pieces, codes_of, lay_pieces, new_pieces
from .._changes.rows import Row, goes_backwards
from .._game.views import View
from .._rules.box import Box, box_of
from .._table.sets import Set
from .._tiles.codes import Code
from .._tiles.counts import NOTHING, Counts, common, items_of, less, pack, tiles_of, union
from .layout import Layout, layout_of


def first_layout(view: View) -> Layout:
    """Make pieces for a view. Ids count up in the order in which this seat first sees the tiles."""
    ids, rows = count(), [Row.of(each) for each in view.table]
    pieces = [new_pieces(row.marks, ids) for row in rows]
    return layout_of(pieces, rows, new_pieces(_codes(view.rack._counts), ids), box_of(view.rules))


def played_between(old: View, new: View) -> Counts:
    """Give the tiles of the old rack that have left it. The log tells of a tile whose twin was drawn since."""
    events = new.log[len(old.log) :]
    laid = sum([event.played._counts for event in events if event.seat == old.seat], NOTHING)
    return union(less(old.rack._counts, new.rack._counts), common(old.rack._counts, laid))


def next_layout(layout: Layout, rows: Sequence[Row], played: Counts, view: View) -> tuple[Layout, frozenset[int]]:
    """Lay out a view with the pieces of a layout, whose `rows` are sets or empty. Also give the ids to highlight."""
    box = box_of(view.rules)
    pieces, olds = [row for row in layout.rows if row], [row for row in rows if row.marks]
    on_table = pack([code for row in pieces for code in codes_of(row)])
    gone, kept = _split(layout.rack, less(played, pack(codes_of(layout.own)) - pack(codes_of(layout.rack))))

    ids = count(1 + max([piece.id for row in (*pieces, layout.own) for piece in row], default=-1))
    from_others = new_pieces(_codes(less(view.table._counts, on_table + pack(codes_of(gone)))), ids)
    drawn = new_pieces(_codes(view.rack._counts - pack(codes_of(kept))), ids)

    pairs = likely_pairs(olds, view.table._sets)
    sources = {new: olds[old] for old, new in reversed(pairs)}
    news = [_as_it_lay(each, sources.get(index, Row(())), box) for index, each in enumerate(view.table)]
    placed = lay_pieces(olds, pieces, gone + from_others, news, pairs)

    origins = pair_first(pairs)
    row_of = {piece.id: index for index, row in enumerate(pieces) for piece in row}
    moved = [piece for new, row in enumerate(placed) for piece in row if row_of.get(piece.id, -1) != origins.get(new)]
    order = order_of(origins, len(olds), len(news))
    layout = layout_of([placed[new] for new in order], [news[new] for new in order], kept + drawn, box)
    return layout, frozenset([piece.id for piece in (*moved, *drawn)])


def _as_it_lay(each: Set, source: Row, box: Box) -> Row:
    return Row(source.marks, each) if source.set == each else Row.of(each, backwards=goes_backwards(source, each, box))


def _split(pieces: Pieces, tiles: Counts) -> tuple[Pieces, Pieces]:
    """Give the first pieces that are these tiles, and the others."""
    wanted = Counter(dict(items_of(tiles)))
    chosen: list[Piece] = []
    others: list[Piece] = []
    for piece in pieces:
        wanted[piece.tile._code] -= 1
        (chosen if wanted[piece.tile._code] >= 0 else others).append(piece)
    return tuple(chosen), tuple(others)


def _codes(counts: Counts) -> list[Code]:
    return [tile._code for tile in tiles_of(counts)]
