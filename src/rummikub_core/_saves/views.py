"""Views in a save. One is checked as a state whose hidden tiles are any that the box has left."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from .._box import box_of
from .._counts import MAX_TILES, includes, tiles_of
from .._game.dealing import share_out
from .._game.scoring import RoundResult, require_players
from .._game.state import GameState
from .._game.views import SpectatorView, View
from .._rack import NO_TILES
from .._rules import BlockedScoring, tile_points, total_points
from .._sealed import build
from .house_rules import Classes
from .moves import MoveReader
from .node import Node
from .results import read_result
from .rulesets import read_ruleset
from .states import PUBLIC_FIELDS, TOO_MANY_TILES, read_round, write_round
from .tiles import read_rack, read_table

SPECTATOR_FIELDS = (*PUBLIC_FIELDS, "rack_sizes", "pool_size")
VIEW_FIELDS = (*SPECTATOR_FIELDS, "seat", "rack")


def write_view(view: View | SpectatorView) -> dict[str, Any]:
    """Write either kind of view."""
    own = {"seat": view.seat, "rack": str(view.rack)} if isinstance(view, View) else {}
    return write_round(view, own | {"rack_sizes": view.rack_sizes, "pool_size": view.pool_size})


def read_view(fields: Mapping[str, Node], classes: Classes) -> View | SpectatorView:
    """Read a seat's view, or a spectator's if there is no seat."""
    rules = read_ruleset(fields["rules"], classes)
    box = box_of(rules)
    table = read_table(fields["table"], box)
    sizes = [item.number() for item in fields["rack_sizes"].items(MAX_TILES)]
    players = fields["rack_sizes"].call(require_players, len(sizes), rules)
    seat, rack = None, NO_TILES
    if "seat" in fields:
        seat, rack = fields["seat"].number(0, players - 1), read_rack(fields["rack"])
        fields["rack"].require(includes(box.counts, table._counts + rack._counts), TOO_MANY_TILES)
        fields["rack"].require(len(rack) == sizes[seat], "the rack does not have the size that rack_sizes gives it")
        sizes[seat] = 0

    unseen, pool_size = list(tiles_of(box.counts - table._counts - rack._counts)), fields["pool_size"].number()
    fields["rack_sizes"].require(sum(sizes) <= len(unseen), "the racks hold more tiles than the box has left")
    others, rest = share_out(unseen, sizes)
    fields["pool_size"].require(pool_size <= len(rest), "the pool holds more tiles than the box has left")
    racks = [rack if index == seat else other for index, other in enumerate(others)]
    stand_in = read_round(fields, fields["rack_sizes"], rules, table, racks, rest[:pool_size], MoveReader())

    result = fields["result"].optional(lambda node: read_result(node, players))
    if result is not None:
        points = sorted(tile_points(tile, rules) for tile in unseen)
        fields["result"].require(_could_end_so(result, stand_in, seat, points), "the racks cannot give this result")
    view = stand_in.view(seat)
    parts = attrs.asdict(view, recurse=False) | {"result": result}
    return build(SpectatorView, *parts.values()) if seat is None else build(View, *parts.values())


def _could_end_so(result: RoundResult, stand_in: GameState, seat: int | None, points: list[int]) -> bool:
    """Hold a result to the least and the most that each rack can total. `points` are those of the unseen tiles."""
    ending = stand_in.result
    assert ending is not None
    if result.blocked != ending.blocked or stand_in.resigned.intersection(result.winners):
        return False
    if not result.blocked and result.winners != ending.winners:
        return False
    totals = [(sum(points[: len(rack)]), sum(points[len(points) - len(rack) :])) for rack in stand_in.racks]
    if seat is not None:
        own = total_points(stand_in.racks[seat], stand_in.rules)
        totals[seat] = (own, own)

    # Each loser's score narrows down what the winners' racks total.
    lowest, highest = max(totals[each][0] for each in result.winners), min(totals[each][1] for each in result.winners)
    by_differences = result.blocked and stand_in.rules.blocked_scoring is BlockedScoring.DIFFERENCES
    for loser in set(range(stand_in.players)).difference(result.winners):
        (least, most), loss, stayed = totals[loser], -result.scores[loser], loser not in stand_in.resigned
        if by_differences:
            lowest = max(lowest, least - loss)
            highest = min(highest, most - loss) if loss or stayed else highest
        elif not least <= loss <= most:
            return False
        elif result.blocked and stayed:
            highest = min(highest, loss)
    return lowest <= highest and len({len(stand_in.racks[each]) for each in result.winners}) == 1
