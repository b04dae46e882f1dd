"""Check that a log leads to its position.

The log hides which tiles were drawn, so it is replayed on a stand-in whose racks and pool have only the right sizes.
Plays are followed tile by tile, but not judged again: that would need the racks, and would let a later correction of
the validator lock a user out of an old save.
"""

from __future__ import annotations

from collections.abc import Mapping

from .._box import box_of
from .._counts import includes
from .._game.moves import Event, Play, Resign
from .._game.state import GameState, state_of
from .._rack import Rack, rack_of
from .._table import EMPTY_TABLE
from .._tiles import JOKER
from .._validation.draft import read_draft
from .node import Node


def check_log(end: GameState, log: tuple[Event, ...], fields: Mapping[str, Node]) -> None:
    """Raise unless the events, made from some start, end in this position."""
    if not log:
        return
    on_table = _table_at_start(end, log, fields["log"])
    state, box, last_play = _start(end, log, fields["log"]), box_of(end.rules), None
    for event, node in zip(log, fields["log"].items(len(log)), strict=True):
        node.require(not state.is_over, "the round was already over")
        if isinstance(event.move, Play):
            on_table += event.played._counts
            last_play = read_draft(event.move.rows, box)
            node.require(last_play.table is not None, "the play leaves a row that is not a set")
            node.require(last_play.counts == on_table, "the rows are not the table before with the played tiles")
            node.require(end.melded[event.seat], "the seat has played, but is not marked as melded")
            state = _after_play(state, event, node)
        else:
            state = _after_other_move(state, event, node)

    if last_play is not None:
        readings = [each for each in last_play.choices(box) if each]
        is_same = len(readings) == len(end.table) and all(map(tuple.__contains__, readings, end.table))
        fields["table"].require(is_same, "the table is not what the last play in the log left")
    for name in ("resigned", "current", "passes"):
        fields[name].require(getattr(state, name) == getattr(end, name), "this is not what the log leads to")


def _table_at_start(end: GameState, log: tuple[Event, ...], node: Node) -> int:
    counts = end.table._counts
    for event in log:
        node.require(includes(counts, event.played._counts), "the log plays tiles that are not on the table")
        counts -= event.played._counts
    return counts


def _start(end: GameState, log: tuple[Event, ...], node: Node) -> GameState:
    """Work back to a start. Where several would do, take the one that allows the most."""
    sizes = [len(rack) for rack in end.racks]
    for event in log:
        sizes[event.seat] += len(event.played) - event.drawn
    node.require(min(sizes) > 0, "a seat has drawn too many tiles for what it holds and has played")
    pool = (JOKER,) * (len(end.pool) + sum(event.drawn for event in log))
    resigned = end.resigned - {event.seat for event in log if isinstance(event.move, Resign)}
    first = next((event.seat for event in log if not isinstance(event.move, Resign)), end.current)
    node.require(first not in resigned, "the first turn is taken by a seat that had resigned")
    # Passes from before the log still count only if every event added one.
    passes = max(0, end.passes - len(log))
    return state_of(end.rules, EMPTY_TABLE, tuple(map(_blanks, sizes)), pool, end.melded, first, passes, resigned, ())


def _after_play(state: GameState, event: Event, node: Node) -> GameState:
    seat, racks = event.seat, list(state.racks)
    node.require(seat == state.current, f"it was the turn of seat {state.current}, not of seat {seat}")
    node.require(event.played and not event.drawn, "a play lays at least one tile, and draws none")
    node.require(len(event.played) <= len(racks[seat]), "the seat plays more tiles than it held")
    racks[seat] = _blanks(len(racks[seat]) - len(event.played))
    following = state._seat_after(seat, state.resigned)
    return state_of(state.rules, state.table, tuple(racks), state.pool, state.melded, following, 0, state.resigned, ())


def _after_other_move(state: GameState, event: Event, node: Node) -> GameState:
    new = node.call(state.apply, event.move, seat=event.seat)
    node.require(new.log == (event,), f"this move plays no tile, and draws {new.log[0].drawn}")
    # The stand-in forgets its log, which each move would otherwise copy.
    return state_of(new.rules, new.table, new.racks, new.pool, new.melded, new.current, new.passes, new.resigned, ())


def _blanks(size: int) -> Rack:
    """Give a rack of this many jokers, whose counts are just their number."""
    return rack_of(size)
