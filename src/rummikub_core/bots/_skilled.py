"""A hard opponent that is good to play against: it lays tiles often, and a few at a time."""

from __future__ import annotations

from .._game.moves import Move, Play
from .._game.views import View
from .._rules.ruleset import house_rules_with
from ._expert import last_move
from ._turns import (
    best_play,
    fewest_tiles,
    least_move,
    may_be_last_turn,
    move_without_jokers,
    opponents,
    require_turn,
    tidied,
)

_JOKER_WEIGHT = -(10**6)


def skilled(view: View) -> Move:
    """Lay a little at a time, and keep jokers and a stock of other tiles for the turn that goes out.

    It sheds points once an opponent is down to one tile, and plays its last turns as :func:`expert` does. It
    leaves a tidy table.

    >>> from rummikub_core import bots
    >>> racks = ["r8 r9 j b1 b4 b7 o2 o5 k3", "o9 o11 k13"]
    >>> state = rk.GameState.from_position(table="r5-7", racks=racks, pool="k5-9", melded=[True, True])
    >>> bots.skilled(state.view(0))
    Play('r5 r6 r7 r8')
    """
    require_turn(view)
    return tidied(view, _choose(view))


def _choose(view: View) -> Move:
    if going_out := best_play(view, must_play=view.rack):
        return Play(going_out.table)
    if may_be_last_turn(view):
        return last_move(view)
    if any(view.rack_sizes[seat] == 1 for seat in opponents(view)):
        return move_without_jokers(view, lambda tile: tile.number or _JOKER_WEIGHT)
    if _needs_more_tiles(view):
        return least_move(view)
    return move_without_jokers(view, fewest_tiles)


def _needs_more_tiles(view: View) -> bool:
    """Say whether the rack is below two thirds of a deal. The last few tiles of a rack seldom go down together.

    A house rule may forbid a large last turn, so under one that judges plays it keeps no stock.
    """
    stock = 0 if house_rules_with(view.rules, "check") else 2 * view.rules.rack_size // 3
    return view.melded[view.seat] and len(view.rack) < stock
