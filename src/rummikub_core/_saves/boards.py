"""A board in a save: its view, its pieces, and each layout by their ids."""

from __future__ import annotations

from typing import Any

from .._base.sealed import build
from .._board.board import Board
from .._board.layout import MAX_ROWS, Layout
from .._changes.pairing import is_untouched
from .._changes.place import Piece, Pieces, codes_of
from .._game.views import View
from .._notation.reader import texts_of
from .._tiles.codes import MIRROR_CODE, pin_in, pinned
from .._tiles.counts import MAX_TILES, pack
from . import rounds, values
from .node import Node
from .values import Fields, Loading

BOARD_FIELDS = ("view", "pieces", "changed", "layout", "start", "history")


def write_board(board: Board) -> dict[str, Any]:
    """Write a board, with all that undo and reset go back to."""
    return {
        "view": rounds.write_view(board.view),
        "pieces": [{"id": number, "tile": str(piece)} for number, piece in sorted(board._by_id().items())],
        "changed": sorted(board.changed),
        "layout": _write_layout(board._layout),
        "start": _write_layout(board._start),
        "history": list(map(_write_layout, board._history)),
    }


def _write_layout(layout: Layout) -> dict[str, Any]:
    lying = [
        pair for row, marks in zip(layout.rows, layout.marks, strict=True) for pair in zip(row, marks, strict=True)
    ]
    return {
        "rows": [[piece.id for piece in row] for row in layout.rows],
        "pins": [{"id": piece.id, "number": pin_in(mark)} for piece, mark in lying if pin_in(mark)],
        "own": [piece.id for piece in layout.own],
    }


def read_board(fields: Fields, loading: Loading) -> Board:
    """Read a board, and check that each of its layouts has every piece."""
    view = rounds.read_view(fields["view"].fields(rounds.VIEW_FIELDS, rounds.OPTIONAL_ROUND_FIELDS), loading)
    assert isinstance(view, View)
    pieces = _read_pieces(fields["pieces"])
    is_all = pack(codes_of(pieces.values())) == view.table._counts + view.rack._counts
    fields["pieces"].require(is_all, "the pieces must be the tiles of the view's table and rack")

    nodes = [fields["start"], *fields["history"].items(Board.MAX_UNDO), fields["layout"]]
    start, *history, layout = layouts = [_read_layout(node, pieces, view) for node in nodes]
    for node, each in zip(nodes, layouts, strict=True):
        node.require(set(each.own) == set(start.own), "the seat's own pieces must be the same in every layout")
    is_start = start.rack == start.own and is_untouched(view.table, map(texts_of, start.marks))
    fields["start"].require(is_start, "a turn starts with the view's table and rack")
    changed = frozenset([piece.id for piece in _read_ids(fields["changed"], pieces, set())])
    return build(Board, view, changed, start, tuple(history), layout)


def _read_pieces(node: Node) -> dict[int, Piece]:
    pieces = {}
    for item in node.items(MAX_TILES):
        fields = item.fields(("id", "tile"))
        number, tiles = fields["id"].number(), values.read_tiles(fields["tile"])
        fields["id"].require(number not in pieces, "another piece has this id")
        fields["tile"].require(len(tiles) == 1, "a piece is one tile")
        pieces[number] = build(Piece, number, tiles[0])
    return pieces


def _read_layout(node: Node, pieces: dict[int, Piece], view: View) -> Layout:
    fields = node.fields(("rows", "pins", "own"))
    on_table: set[int] = set()
    rows = tuple([_read_ids(item, pieces, on_table) for item in fields["rows"].items(MAX_ROWS)])
    own = _read_ids(fields["own"], pieces, set())
    fields["own"].require(pack(codes_of(own)) == view.rack._counts, "these must be the tiles of the view's rack")
    node.require(len(on_table | {piece.id for piece in own}) == len(pieces), "a piece of the table is in no row")
    pins = {}
    for item in fields["pins"].items(MAX_TILES):
        pin = item.fields(("id", "number"))
        number = pin["id"].number()
        is_joker = number in on_table and pieces[number].tile.is_joker and pieces[number].tile._code != MIRROR_CODE
        pin["id"].require(is_joker and number not in pins, "only a joker in a row takes a pin, once, and no mirror")
        pins[number] = pin["number"].number(1, view.rules.highest)
    marks = [tuple([pinned(piece.tile._code, pins.get(piece.id, 0)) for piece in row]) for row in rows]
    return Layout(rows, tuple(marks), own)


def _read_ids(node: Node, pieces: dict[int, Piece], seen: set[int]) -> Pieces:
    found = []
    for item in node.items(len(pieces)):
        number = item.number()
        item.require(number in pieces, "no piece has this id")
        item.require(number not in seen, "this id is given twice")
        seen.add(number)
        found.append(pieces[number])
    return tuple(found)
