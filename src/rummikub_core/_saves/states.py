"""States and records in a save, and the public part that a state shares with its views."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from .._box import box_of
from .._counts import MAX_TILES, includes, pack_tiles
from .._game.record import MAX_MOVES, Record
from .._game.scoring import require_players
from .._game.state import GameState, state_of
from .._game.views import SpectatorView, View
from .._rack import Rack
from .._rules import Ruleset
from .._table import Table
from .._tiles import Tile
from .history import check_log
from .house_rules import Classes
from .limits import MAX_VALUES
from .moves import MoveReader, write_event, write_move
from .node import Node
from .results import read_result, read_seats, write_result
from .rulesets import read_ruleset, write_ruleset
from .tiles import read_rack, read_table, read_tiles, write_table, write_tiles

PUBLIC_FIELDS = ("rules", "table", "melded", "current", "passes", "resigned", "log", "result")
STATE_FIELDS = (*PUBLIC_FIELDS, "racks", "pool")
RECORD_FIELDS = ("start", "moves")

TOO_MANY_TILES = "with the tiles before it, this is more than the box holds. The tile is not named, as it may be secret"


def write_round(known: GameState | View | SpectatorView, holdings: dict[str, Any]) -> dict[str, Any]:
    """Write what everyone knows, around what is known of the racks and the pool."""
    return {
        "rules": write_ruleset(known.rules),
        "table": write_table(known.table),
        **holdings,
        "melded": known.melded,
        "current": known.current,
        "passes": known.passes,
        "resigned": sorted(known.resigned),
        "log": [write_event(event) for event in known.log],
        "result": None if known.result is None else write_result(known.result),
    }


def write_state(state: GameState) -> dict[str, Any]:
    """Write a state, hidden tiles and all."""
    return write_round(state, {"racks": [str(rack) for rack in state.racks], "pool": write_tiles(state.pool)})


def read_state(fields: Mapping[str, Node], classes: Classes, reader: MoveReader) -> GameState:
    """Read a state."""
    rules = read_ruleset(fields["rules"], classes)
    box = box_of(rules)
    table = read_table(fields["table"], box)
    racks, counts = [], table._counts
    for item in fields["racks"].items(MAX_TILES):
        racks.append(read_rack(item))
        counts += racks[-1]._counts
        item.require(includes(box.counts, counts), TOO_MANY_TILES)
    pool = read_tiles(fields["pool"])
    fields["pool"].require(includes(box.counts, counts + pack_tiles(pool)), TOO_MANY_TILES)

    state = read_round(fields, fields["racks"], rules, table, racks, pool, reader)
    result = fields["result"].optional(lambda node: read_result(node, state.players))
    fields["result"].require(result == state.result, "this is not the result that the racks give")
    return state


def read_round(
    fields: Mapping[str, Node],
    seats: Node,
    rules: Ruleset,
    table: Table,
    racks: Sequence[Rack],
    pool: tuple[Tile, ...],
    reader: MoveReader,
) -> GameState:
    """Read the rest of a round, given tiles that fit its box. `seats` is the field that lists the racks."""
    players = seats.call(require_players, len(racks), rules)
    seats.require(sum(not rack for rack in racks) <= 1, "several racks are empty, but a round ends at the first")
    melded = tuple([item.of_type(bool) for item in fields["melded"].exactly(players)])
    resigned = read_seats(fields["resigned"], players)
    current, passes = fields["current"].number(0, players - 1), fields["passes"].number(0, players)

    # The core decides what a position is. Each call adds one field, which is then the one to blame.
    position: dict[str, Any] = {"table": table, "racks": racks, "pool": pool, "melded": melded, "rules": rules}
    position |= {"resigned": resigned, "current": min(set(range(players)) - resigned, default=0)}
    fields["resigned"].call(GameState.from_position, **position)
    position["current"] = current
    fields["current"].call(GameState.from_position, **position)
    end = fields["passes"].call(GameState.from_position, **position, passes=passes)

    log = tuple([reader.event(item, players) for item in fields["log"].items(MAX_VALUES)])
    check_log(end, log, fields)
    fields["result"].require(
        (fields["result"].value is not None) == end.is_over,
        "the round is over, so it must have a result" if end.is_over else "the round is not over, so it has no result",
    )
    return state_of(rules, table, end.racks, pool, melded, current, passes, resigned, log)


def write_record(record: Record) -> dict[str, Any]:
    """Write a record."""
    return {"start": write_state(record.start), "moves": [write_move(move) for move in record.moves]}


def read_record(fields: Mapping[str, Node], classes: Classes) -> Record:
    """Read a record. Like any other, it has its moves judged only when it is replayed."""
    reader = MoveReader()
    start = read_state(fields["start"].fields(STATE_FIELDS), classes, reader)
    return Record(start, [reader.move(item) for item in fields["moves"].items(MAX_MOVES)])
