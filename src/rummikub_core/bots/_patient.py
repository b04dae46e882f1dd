"""A player that is stronger than `greedy`."""

from __future__ import annotations

from .._game.moves import Move
from .._game.views import View
from ._turns import best_play, move_for, require_turn


def patient(view: View) -> Move:
    """Hold back jokers until they let it go out."""
    require_turn(view)
    most = best_play(view)
    if most.played == view.rack or not any(tile.is_joker for tile in most.played):
        return move_for(view, most)
    return move_for(view, best_play(view, lambda tile: -2 if tile.is_joker else 1))
