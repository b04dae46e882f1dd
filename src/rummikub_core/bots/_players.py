"""The bots that look no further than this turn, from the weakest up."""

from __future__ import annotations

import attrs

from .._game.chance import Chance, require_seed
from .._game.moves import Move
from .._game.views import View
from .._rules.ruleset import house_rules_with
from ._turns import (
    best_play,
    least_move,
    may_be_last_turn,
    move_for,
    move_without_jokers,
    require_turn,
    sparing_jokers,
    tidied,
    view_seed,
)

_OVERLOOKING_ODDS = 5
_IDLE_ODDS = 4
_WEIGHTS = (-2, -1, 1, 2)


def beginner(view: View) -> Move:
    """Lay whole sets and add to sets, but take none apart. In each turn it overlooks about a fifth of its rack.

    It leaves a tidy table.

    >>> from rummikub_core import bots
    >>> state = rk.GameState.from_position(table="r4-9", racks=["r6 k2", "o9"], pool="b1", melded=[True, True])
    >>> bots.beginner(state.view(0))
    Draw()
    """
    require_turn(view)
    chance = Chance(view_seed(view), "beginner")
    overlooked = {tile for tile in dict.fromkeys(view.rack) if not chance.below(_OVERLOOKING_ODDS)}
    blind = -len(view.rack)
    play = best_play(view, lambda tile: blind if tile in overlooked else 1, max_broken=0)
    return tidied(view, move_for(view, play) if overlooked.isdisjoint(play.played) else least_move(view))


def casual(view: View) -> Move:
    """Make the ``"thrifty"`` play that takes at most one set apart: many tiles, and a joker only where it needs one.

    It leaves a tidy table.

    >>> from rummikub_core import bots
    >>> state = rk.GameState.from_position(table="r4-9", racks=["r6 k2", "o9"], pool="b1", melded=[True, True])
    >>> sorted(map(str, state.apply(bots.casual(state.view(0))).table))
    ['r4 r5 r6', 'r6 r7 r8 r9']
    """
    require_turn(view)
    return tidied(view, move_for(view, best_play(view, "thrifty", max_broken=1)))


def greedy(view: View) -> Move:
    """Lay as many tiles as possible. With no play, draw or pass.

    >>> from rummikub_core import bots
    >>> state = rk.GameState.from_position(table="r5 r6 r7", racks=["r8 r9 k2", "o9"], melded=[True, True])
    >>> print(state.apply(bots.greedy(state.view(0))).racks[0])
    k2
    """
    require_turn(view)
    return move_for(view, best_play(view))


def patient(view: View) -> Move:
    """Make the initial meld, then draw and hold every tile until the whole rack can be laid in one turn.

    A tile on the table helps everyone, and a tile on the rack only its owner. In what may be its last turn, as when
    the pool is empty, it sheds the most points that it can. A house rule may forbid a huge last turn, so under one
    that judges plays it holds back only its jokers.

    >>> from rummikub_core import bots
    >>> state = rk.GameState.from_position(table="r5 r6 r7", racks=["r8 k2", "o9"], pool="b1", melded=[True, True])
    >>> bots.patient(state.view(0))
    Draw()
    """
    require_turn(view)
    if going_out := best_play(view, must_play=view.rack):
        return move_for(view, going_out)
    if may_be_last_turn(view):
        return move_for(view, best_play(view, "points"))
    if not view.melded[view.seat]:
        return move_for(view, best_play(view, sparing_jokers))
    return move_without_jokers(view, sparing_jokers) if house_rules_with(view.rules, "check") else least_move(view)


@attrs.frozen
class RandomBot:
    """A bot that makes random legal moves, which depend only on its seed and the view.

    One turn in four it draws or passes, if it may. Otherwise it gives each tile a random weight, for or against, and
    makes the best play by those weights, if there is any play.
    """

    seed: int = attrs.field(default=0, converter=require_seed)
    """Bots with different seeds choose differently."""

    def __call__(self, view: View) -> Move:
        """Choose a move.

        >>> from rummikub_core import bots
        >>> bot, view = bots.RandomBot(seed=1), rk.GameState.deal(2, seed=7, first=0).view(0)
        >>> bot(view) == bot(view)
        True
        """
        require_turn(view)
        chance = Chance(view_seed(view, self.seed), "random bot")
        if not chance.below(_IDLE_ODDS):
            return least_move(view)
        weights = {tile: _WEIGHTS[chance.below(len(_WEIGHTS))] for tile in view.rack}
        return move_for(view, best_play(view, lambda tile: weights.get(tile, 0)))
