"""A player that is stronger than `greedy`."""

from __future__ import annotations

from .._game.moves import Draw, Move
from .._game.views import View
from .._tiles import Tile
from ._turns import best_play, move_for, require_turn

_JOKER_WEIGHT = -20


def patient(view: View) -> Move:
    """Make the initial meld, then draw and hold every tile until the whole rack can be laid in one turn.

    A tile on the table helps everyone, and a tile on the rack only its owner. Once the pool is empty, it sheds the most
    points that it can. A house rule may forbid a huge last turn, so under one it holds back only its jokers.
    """
    require_turn(view)
    if going_out := best_play(view, must_play=view.rack):
        return move_for(view, going_out)
    if not view.pool_size:
        return move_for(view, best_play(view, "points"))
    if not view.melded[view.seat]:
        return move_for(view, best_play(view, _sparing_jokers))
    if not view.rules.house_rules:
        return Draw()
    play = best_play(view, _sparing_jokers)
    return Draw() if any(tile.is_joker for tile in play.played) else move_for(view, play)


def _sparing_jokers(tile: Tile) -> int:
    return _JOKER_WEIGHT if tile.is_joker else 1
