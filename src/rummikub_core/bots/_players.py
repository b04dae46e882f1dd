"""The two baseline players."""

from __future__ import annotations

import attrs

from .._game.chance import Chance, require_seed
from .._game.moves import Move
from .._game.views import View
from ._seeding import view_seed
from ._turns import best_play, move_for, require_turn

_IDLE_ODDS = 4
_WEIGHTS = (-2, -1, 1, 2)


def greedy(view: View) -> Move:
    """Lay as many tiles as possible. With no play, draw or pass."""
    require_turn(view)
    return move_for(view, best_play(view))


@attrs.frozen
class RandomBot:
    """A bot that makes random legal moves, which depend only on its seed and the view.

    One turn in four it draws or passes. Otherwise it gives each tile a random weight, for or against, and makes the
    best play by those weights, if there is any play.
    """

    seed: int = attrs.field(default=0, converter=require_seed)
    """Bots with different seeds choose differently."""

    def __call__(self, view: View) -> Move:
        """Choose a move."""
        require_turn(view)
        chance = Chance(view_seed(view, self.seed), "random bot")
        if not chance.below(_IDLE_ODDS):
            return view.draw_or_pass
        weights = {tile: _WEIGHTS[chance.below(len(_WEIGHTS))] for tile in view.rack}
        return move_for(view, best_play(view, lambda tile: weights.get(tile, 0)))
