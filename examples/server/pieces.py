"""The page's own pieces. Unlike tiles they have ids, so the page can tell which red 7 was dragged."""

from itertools import count
from typing import Annotated

from pydantic import BaseModel, Field

import rummikub_core as rk


class Piece(BaseModel, frozen=True, strict=True, extra="forbid"):
    id: Annotated[int, Field(ge=0, le=9999)]  # good for one turn, and never used to judge it
    text: Annotated[str, Field(max_length=20)]  # r7, j, or j=5 for a pinned joker

    @property
    def tile(self) -> str:
        return self.text.partition("=")[0]


Rows = list[list[Piece]]


def texts(rows: Rows) -> list[list[str]]:
    return [[piece.text for piece in row] for row in rows]


def pieces_of(view: rk.View) -> tuple[Rows, list[Piece]]:
    """Make pieces for the table and the rack. A set's texts have its jokers' pins, and its tiles do not."""
    ids = count()
    table = [[Piece(id=next(ids), text=text) for text in each.texts] for each in view.table]
    return table, [Piece(id=next(ids), text=str(tile)) for tile in view.rack]


def lay_out(table: rk.Table, view: rk.View) -> Rows:
    """Make a table from this seat's pieces, with jokers pinned as that table has them."""
    before, rack = pieces_of(view)
    rows = rk.place(table, before=before, rack=rack, tile_of=lambda piece: piece.text)
    return [
        [Piece(id=piece.id, text=text) for piece, text in zip(row, each.texts, strict=True)]
        for row, each in zip(rows, table, strict=True)
    ]
