"""Moves, and the events of a log, in a save."""

from __future__ import annotations

from typing import Any

from .._counts import MAX_TILES
from .._game.moves import Draw, Event, Forfeit, Move, Pass, Play, Resign
from .._sealed import build
from .node import Node
from .tally import Tally
from .tiles import read_rack

_KINDS: dict[str, type[Move]] = {"play": Play, "draw": Draw, "pass": Pass, "forfeit": Forfeit, "resign": Resign}


def write_move(move: Move) -> dict[str, Any]:
    """Write a move."""
    match move:
        case Play():
            return {"type": "play", "rows": [" ".join(row) for row in move.rows]}
        case Forfeit():
            return {"type": "forfeit", "touched": move.touched}
        case Resign():
            return {"type": "resign", "seat": move.seat}
    return {"type": "draw" if isinstance(move, Draw) else "pass"}


def write_event(event: Event) -> dict[str, Any]:
    """Write an event."""
    return {"seat": event.seat, "move": write_move(event.move), "played": str(event.played), "drawn": event.drawn}


class MoveReader:
    """Reads the moves of one save, and holds all of them together to a limit."""

    def __init__(self) -> None:
        self._tally = Tally()

    def move(self, node: Node) -> Move:
        """Read a move, which need not be legal."""
        move = _read_move(node)
        self._tally.add(node, move)
        return move

    def event(self, node: Node, players: int) -> Event:
        """Read an event. `history` checks it against the others."""
        fields = node.fields(["seat", "move", "played", "drawn"])
        seat, drawn = fields["seat"].number(0, players - 1), fields["drawn"].number(0, MAX_TILES)
        event = build(Event, seat, _read_move(fields["move"]), read_rack(fields["played"]), drawn)
        self._tally.add(node, event)
        return event


def _read_move(node: Node) -> Move:
    kind = node.tag("type").choice(_KINDS, "type of move")
    if kind is Play:
        rows = node.fields(["type", "rows"])["rows"]
        return rows.call(Play, [row.text() for row in rows.items(MAX_TILES)])
    if kind is Forfeit:
        return Forfeit(node.fields(["type", "touched"])["touched"].of_type(bool))
    if kind is Resign:
        return Resign(node.fields(["type", "seat"])["seat"].number())
    node.fields(["type"])
    return Draw() if kind is Draw else Pass()
