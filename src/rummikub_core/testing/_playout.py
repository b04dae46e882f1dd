"""Seeded rounds in which every kind of move turns up."""

from __future__ import annotations

from collections.abc import Iterator

from .._base.errors import IllegalMoveError
from .._game.chance import Chance
from .._game.moves import Forfeit, Move, Play, Resign
from .._game.scoring import MIN_PLAYERS
from .._game.state import GameState
from .._game.views import View
from .._rules.box import box_of
from .._rules.ruleset import Ruleset, with_extra_sets_only
from .._rules.violations import ViolationCode
from .._solver.api import solve
from .._table.rack import rack_of
from .._table.table import table_of
from .._tiles.counts import pack_tiles, size_of, special_jokers_in

# Any legal play will do, so the searches are kept short.
_MAX_NODES = 2_000
_SETS_IN_SIGHT = 2
_TILES_IN_SIGHT = 15
_TILES_IN_SIGHT_IN_TWIST = 7  # a special joker makes a search several times longer
_MOST_PLAYERS = 8


def most_players(rules: Ruleset) -> int:
    """Give the most seats to try. If the box cannot serve even the fewest, the deal says so."""
    served = size_of(box_of(rules).counts) // rules.rack_size
    return max(MIN_PLAYERS, min(rules.max_players, served, _MOST_PLAYERS))


def playout(state: GameState, seed: int, *, quick: bool = False) -> Iterator[GameState]:
    """Yield this state and each one after it, to the end of the round. `quick` players look at only a few tiles."""
    chance = Chance(seed, "playout")
    eagerness = (20, 60, 90)[chance.below(3)]  # timid players drain the pool, and eager ones go out
    yield state
    while not state.is_over:
        move = _some_move(state, chance, eagerness, quick)
        try:
            state = state.apply(move)
        except IllegalMoveError as error:
            if error.violations[0].code is not ViolationCode.MUST_PLAY:
                raise
            state = state.play(state.view(state.current).solve(tidy=False).table)
        yield state


def _some_move(state: GameState, chance: Chance, eagerness: int, quick: bool) -> Move:
    if not chance.below(200):
        seats = [seat for seat in range(state.players) if seat not in state.resigned]
        return Resign(seats[chance.below(len(seats))])
    if not chance.below(15):
        return Forfeit(touched=bool(chance.below(2)))
    view = state.view(state.current)
    if chance.below(100) < eagerness and (play := (_small_play if quick else _weighted_play)(view, chance)):
        return play
    return view.draw_or_pass


def _weighted_play(view: View, chance: Chance) -> Play | None:
    # Tiles that are worth less than nothing stay on the rack, so that not every play is the largest.
    weights = {tile: chance.below(4) * 2 - 1 for tile in view.rack}
    best = view.solve(objective=lambda tile: weights.get(tile, 0), tidy=False, max_nodes=_MAX_NODES)
    return Play(best.table) if best else None


def _small_play(view: View, chance: Chance) -> Play | None:
    """Play some of the rack on a few sets, so that a move costs about the same in any box and on any table."""
    sets, tiles = view.table[:], sorted(view.rack, key=lambda tile: tile.number or 0)
    first = chance.below(max(1, len(sets) - _SETS_IN_SIGHT + 1))
    last = first + _SETS_IN_SIGHT
    table = table_of(sets[first:last])
    in_sight = _TILES_IN_SIGHT_IN_TWIST if special_jokers_in(table._counts + view.rack._counts) else _TILES_IN_SIGHT
    lowest = chance.below(max(1, len(tiles) - in_sight + 1))
    rack = rack_of(pack_tiles(tiles[lowest : lowest + in_sight]))
    rules = with_extra_sets_only(view.turn_rules)  # house rules judge the turn whole
    best = solve(table, rack, melded=view.melded[view.seat], rules=rules, tidy=False, max_nodes=_MAX_NODES)
    after = table_of((*sets[:first], *best.table, *sets[last:]))
    return Play(after) if best and view.check(after) else None
