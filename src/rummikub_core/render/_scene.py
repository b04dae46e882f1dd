"""What a picture shows, apart from how it is drawn."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from .._guards import wrong_type
from .._rack import Rack
from .._sets.sets import Set, SetKind
from .._table import Table
from .._tiles import Color, Tile


class Piece(NamedTuple):
    """A tile where it lies."""

    tile: Tile
    number: int | None
    """The number that it counts as. A loose joker has none."""
    color: Color | None
    """The colour that it counts as. A joker has one only in a run."""
    played: bool = False


class Row(NamedTuple):
    """Tiles side by side."""

    pieces: tuple[Piece, ...]
    at_fault: bool = False
    """Whether a violation names the row."""
    number: int | None = None
    """What messages call the row. They number only the rows after a turn."""

    @property
    def name(self) -> str:
        """What to say beside a row at fault."""
        return f"set {self.number}" if self.number else "see the reason"


class Panel(NamedTuple):
    """A table, or loose tiles."""

    label: str
    rows: tuple[Row, ...]
    loose: bool = False


class Scene(NamedTuple):
    """One panel, or the three of a turn with its verdict."""

    panels: tuple[Panel, ...]
    legal: bool | None = None
    notes: tuple[str, ...] = ()
    """The verdict in words, already printable."""

    @property
    def is_turn(self) -> bool:
        """Whether it has a verdict. Only then are the panels' labels shown."""
        return self.legal is not None


def scene_of(thing: object) -> Scene:
    """Show one value."""
    match thing:
        case Tile():
            panel = loose_panel("Tile", loose_pieces([thing]))
        case Rack():
            panel = loose_panel("Rack", loose_pieces(thing))
        case Set():
            panel = Panel(thing.kind.capitalize(), (Row(set_pieces(thing)),))
        case Table():
            panel = Panel("Table", tuple(Row(set_pieces(each)) for each in thing))
        case _:
            raise wrong_type("The thing to draw", "a Tile, Set, Rack or Table, such as Table.parse(text)", thing)
    return Scene((panel,))


def loose_panel(label: str, pieces: tuple[Piece, ...]) -> Panel:
    """Show tiles that form no set."""
    return Panel(label, (Row(pieces),) if pieces else (), loose=True)


def loose_pieces(tiles: Iterable[Tile]) -> tuple[Piece, ...]:
    """Lay out tiles whose jokers stand for nothing."""
    return tuple(Piece(tile, tile.number, tile.color) for tile in tiles)


def set_pieces(shown: Set) -> tuple[Piece, ...]:
    """Lay out a set. The colour of a group's joker stays open."""
    return tuple(
        Piece(tile, face.number, face.color if shown.kind is SetKind.RUN else tile.color)
        for tile, face in zip(shown.tiles, shown.faces, strict=True)
    )
