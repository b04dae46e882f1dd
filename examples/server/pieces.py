"""The page's own pieces. Unlike tiles they have ids, so the page can tell which red 7 was dragged."""

from collections.abc import Iterable, Iterator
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


def follow(steps: Iterable[rk.Step], view: rk.View) -> Iterator[tuple[rk.Step, list[Piece], Rows]]:
    """Carry out steps with this seat's pieces. Give each step, the pieces that it moves, and the rows after it."""
    rows, rack = pieces_of(view)
    for step in steps:
        hands = [list(row) for row in rows]
        if step.target == len(hands):
            hands.append([])
        moved = [take(rack if step.source is None else hands[step.source], str(tile)) for tile in step.tiles]
        hands[step.target] += moved
        rows = [[take(hand, text) for text in row] for hand, row in zip(hands, step.rows, strict=True)]
        yield step, moved, rows


def take(pieces: list[Piece], text: str) -> Piece:
    """Remove a piece that is this tile, and give it the text's pin."""
    found = next(piece for piece in pieces if piece.tile == text.partition("=")[0])
    pieces.remove(found)
    return Piece(id=found.id, text=text)
