"""Seeded rounds in which every kind of move turns up."""

from __future__ import annotations

from collections.abc import Iterator

from .._box import box_of
from .._counts import size_of
from .._game.chance import Chance
from .._game.moves import Forfeit, Move, Play, Resign
from .._game.scoring import MIN_PLAYERS
from .._game.state import GameState
from .._rules import Ruleset

MAX_NODES = 2_000
"""Any legal play will do, so the search is kept short."""

_MOST_PLAYERS = 8


def most_players(rules: Ruleset) -> int:
    """Give the most seats to try. If the box cannot serve even the fewest, the deal says so."""
    served = size_of(box_of(rules).counts) // rules.rack_size
    return max(MIN_PLAYERS, min(rules.max_players, served, _MOST_PLAYERS))


def playout(state: GameState, seed: int) -> Iterator[GameState]:
    """Yield this state and each one after it, to the end of the round."""
    chance = Chance(seed, "playout")
    eagerness = (20, 60, 90)[chance.below(3)]  # timid players drain the pool, and eager ones go out
    yield state
    while not state.is_over:
        state = state.apply(_some_move(state, chance, eagerness))
        yield state


def _some_move(state: GameState, chance: Chance, eagerness: int) -> Move:
    if not chance.below(200):
        seats = [seat for seat in range(state.players) if seat not in state.resigned]
        return Resign(seats[chance.below(len(seats))])
    if not chance.below(15):
        return Forfeit(touched=bool(chance.below(2)))
    view = state.view(state.current)
    if chance.below(100) < eagerness:
        # Tiles that are worth less than nothing stay on the rack, so that not every play is the largest.
        weights = {tile: chance.below(4) * 2 - 1 for tile in view.rack}
        if best := view.solve(objective=lambda tile: weights.get(tile, 0), max_nodes=MAX_NODES):
            return Play(best.table)
    return view.draw_or_pass
