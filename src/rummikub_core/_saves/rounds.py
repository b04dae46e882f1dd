"""States, views and matches in a save.

Loading checks what the engine relies on: the box, the sets, the seats and the shape of a result. It does not judge the
log or work out the scores again, so no later correction of a rule can lock a user out of a save.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._base.sealed import build
from .._game.endings import has_ended
from .._game.scoring import MAX_ROUNDS, MAX_SCORE, Match, read_resigned, require_players, require_result
from .._game.state import GameState, require_current, require_last_turns, require_passes
from .._game.views import SpectatorView, View
from .._rules.box import box_of
from .._rules.ruleset import Ruleset, house_rules_with
from .._tiles.counts import MAX_TILES, includes, pack_tiles, size_of
from . import values
from .json_text import MAX_VALUES
from .node import Node
from .rulesets import read_ruleset, write_ruleset
from .values import Fields, Loading

_PUBLIC_FIELDS = ("rules", "table", "melded", "current", "passes", "resigned", "log", "result")
STATE_FIELDS = (*_PUBLIC_FIELDS, "racks", "pool")
SPECTATOR_FIELDS = (*_PUBLIC_FIELDS, "rack_sizes", "pool_size")
VIEW_FIELDS = (*SPECTATOR_FIELDS, "seat", "rack")
MATCH_FIELDS = ("rules", "players", "rounds", "results")
OPTIONAL_ROUND_FIELDS = ("last_turns",)
OPTIONAL_MATCH_FIELDS = ("target",)

_TOO_MANY = "with the tiles before it, this is more than the box holds. The tile is not named, as it may be secret"


def write_state(state: GameState) -> dict[str, Any]:
    """Write a state, hidden tiles and all."""
    return _write_round(state, {"racks": [str(rack) for rack in state.racks], "pool": values.write_tiles(state.pool)})


def write_view(view: View | SpectatorView) -> dict[str, Any]:
    """Write either kind of view."""
    own = {"seat": view.seat, "rack": str(view.rack)} if isinstance(view, View) else {}
    return _write_round(view, own | {"rack_sizes": view.rack_sizes, "pool_size": view.pool_size})


def _write_round(known: GameState | View | SpectatorView, holdings: dict[str, Any]) -> dict[str, Any]:
    """Write what everyone knows, around what is known of the racks and the pool."""
    return {
        "rules": write_ruleset(known.rules),
        "table": values.write_table(known.table),
        **holdings,
        "melded": known.melded,
        "current": known.current,
        "passes": known.passes,
        "resigned": sorted(known.resigned),
        "log": [values.write_event(event) for event in known.log],
        "result": None if known.result is None else values.write_result(known.result),
        "last_turns": known.last_turns,
    }


def read_state(fields: Fields, loading: Loading) -> GameState:
    """Read a state."""
    rules = read_ruleset(fields["rules"], loading.classes)
    box = box_of(rules)
    table = values.read_table(fields["table"], box)
    racks, counts = [], table._counts
    for item in fields["racks"].items(MAX_TILES):
        racks.append(values.read_rack(item))
        counts += racks[-1]._counts
        item.require(includes(box.counts, counts), _TOO_MANY)
    pool = values.read_tiles(fields["pool"])
    fields["pool"].require(includes(box.counts, counts + pack_tiles(pool)), _TOO_MANY)
    sizes = _require_seats(fields["racks"], list(map(len, racks)), rules)
    return build(GameState, rules, table, tuple(racks), pool, *_read_progress(fields, rules, sizes, len(pool), loading))


def read_view(fields: Fields, loading: Loading) -> View | SpectatorView:
    """Read a seat's view, or a spectator's if there is no seat."""
    rules = read_ruleset(fields["rules"], loading.classes)
    box = box_of(rules)
    table = values.read_table(fields["table"], box)
    sizes = [item.number() for item in fields["rack_sizes"].items(MAX_TILES)]
    sizes, pool_size = _require_seats(fields["rack_sizes"], sizes, rules), fields["pool_size"].number()
    left = size_of(box.counts - table._counts) - sum(sizes)
    fields["rack_sizes"].require(left >= 0, "the racks hold more tiles than the box has left")
    fields["pool_size"].require(left >= pool_size, "the pool holds more tiles than the box has left")
    public = (rules, table, tuple(sizes), pool_size, *_read_progress(fields, rules, sizes, pool_size, loading))
    if "seat" not in fields:
        return build(SpectatorView, *public)
    seat, rack = fields["seat"].number(0, len(sizes) - 1), values.read_rack(fields["rack"])
    fields["rack"].require(includes(box.counts, table._counts + rack._counts), _TOO_MANY)
    fields["rack"].require(len(rack) == sizes[seat], "the rack does not have the size that rack_sizes gives it")
    return build(View, *public, seat, rack)


def _require_seats(node: Node, sizes: list[int], rules: Ruleset) -> list[int]:
    node.call(require_players, len(sizes), rules)
    node.require(sizes.count(0) <= 1, "several racks are empty, but a round ends at the first")
    return sizes


def _read_progress(
    fields: Fields, rules: Ruleset, sizes: Sequence[int], pool_size: int, loading: Loading
) -> tuple[Any, ...]:
    """Read the fields that follow the pool, which states and views have in the same order."""
    players = len(sizes)
    melded = tuple([item.of_type(bool) for item in fields["melded"].exactly(players)])
    resigned = fields["resigned"].call(read_resigned, values.read_seats(fields["resigned"], players), sizes)
    still_in = players - len(resigned)
    current = fields["current"].call(require_current, fields["current"].number(0, players - 1), players, resigned)
    passes = fields["passes"].call(require_passes, fields["passes"].whole(), still_in, pool_size)
    log = [
        loading.counted(item, values.read_event(item.fields(values.EVENT_FIELDS), loading, players))
        for item in fields["log"].items(MAX_VALUES)
    ]
    given = fields["last_turns"].optional(Node.whole) if "last_turns" in fields else None
    place = fields.get("last_turns", fields["passes"])
    last_turns = place.call(require_last_turns, given, rules, pool_size, still_in)

    over, result = has_ended(rules, 0 in sizes, still_in, pool_size, passes, last_turns), None
    if (place := fields["result"]).value is None:
        place.require(not over, "the round is over, so it must have a result")
    else:
        place.require(over or house_rules_with(rules, "ends_round"), "the round is not over, so it has no result")
        result = values.read_result(place.fields(values.RESULT_FIELDS), players)
        place.call(require_result, result, "the result", players, resigned)
    return melded, current, passes, resigned, tuple(log), result, last_turns


def write_match(match: Match) -> dict[str, Any]:
    """Write a match."""
    results = [values.write_result(result) for result in match.results]
    length = {"rounds": match.rounds, "target": match.target}
    return {"rules": write_ruleset(match.rules), "players": match.players, **length, "results": results}


def read_match(fields: Fields, loading: Loading) -> Match:
    """Read a match."""
    rules = read_ruleset(fields["rules"], loading.classes)
    players = fields["players"].call(require_players, fields["players"].whole(), rules)
    rounds = fields["rounds"].optional(lambda node: node.number(1, MAX_ROUNDS))
    target = fields["target"].optional(lambda node: node.number(1, MAX_SCORE)) if "target" in fields else None
    fields["rounds"].require(rounds or target, "a match needs rounds, a target or both")
    items = fields["results"].items(rounds or MAX_ROUNDS)
    results = [values.read_result(item.fields(values.RESULT_FIELDS), players) for item in items]
    return fields["results"].call(Match, players, rounds, target=target, rules=rules, results=results)
