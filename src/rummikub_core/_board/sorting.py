"""Orders for a rack."""

from __future__ import annotations

from collections.abc import Callable

from .._changes.place import Pieces, codes_of
from .._changes.rows import match_tiles
from .._rules.ruleset import Ruleset, with_extra_sets_only
from .._table.rack import rack_of
from .._tiles.counts import pack
from .layout import Layout


def _by_colors(layout: Layout, _: Ruleset) -> Pieces:
    return tuple(sorted(layout.own, key=lambda piece: (piece.tile, piece.id)))


def _by_numbers(layout: Layout, rules: Ruleset) -> Pieces:
    return tuple(sorted(_by_colors(layout, rules), key=lambda piece: (piece.tile.is_joker, piece.tile.number or 0)))


def _into_sets(layout: Layout, rules: Ruleset) -> Pieces:
    """Put first the sets that take the most tiles of the rack, and then the other tiles by colours."""
    from .._solver.api import solve  # a game without hints never loads the solver

    own = _by_colors(layout, rules)
    rack = layout._replace(own=own).rack
    best = solve("", rack_of(pack(codes_of(rack))), melded=True, rules=with_extra_sets_only(rules), tidy=False)
    sets = sorted(best.table or (), key=lambda each: each.tiles)
    found = match_tiles(tuple([code for each in sets for code in each._reading.codes]), codes_of(rack))
    in_sets = [rack[index] for _, index in sorted(found.items())]
    return (*in_sets, *[piece for piece in own if piece not in in_sets])


ORDERS: dict[str, Callable[[Layout, Ruleset], Pieces]] = {
    "colors": _by_colors,
    "numbers": _by_numbers,
    "sets": _into_sets,
}
"""Each gives all of a player's own pieces in a new order, so that one that is taken back falls into its place."""
