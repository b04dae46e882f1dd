"""The strongest bot. It hoards, since a tile on the table helps everyone, and then plays the last turns with care."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice

from .._game.endings import built_in_result
from .._game.moves import Move, Play
from .._game.state import GameState
from .._game.views import View
from .._rules.ruleset import PoolEnd, house_rules_with, tile_points, total_points, with_extra_sets_only
from .._solver.api import solve
from .._table.rack import NO_TILES, Rack, rack_of
from .._table.solution import Solution
from .._table.table import Table
from .._tiles.counts import pack_tiles, size_of
from .._tiles.tile import Tile
from ._turns import (
    Bot,
    best_play,
    draws_left,
    fewest_tiles,
    least_move,
    may_be_last_turn,
    move_for,
    move_without_jokers,
    opponents,
    require_turn,
    sorted_table,
    sparing_jokers,
    view_seed,
)

_NODES = 20_000
"""The budget of each search that only looks ahead."""
_NEARLY_OUT = 5
"""It melds once a well-stocked table would take all but this many of its tiles."""
_GUESSES = 4
"""How many deals of the hidden tiles each of the last moves is tried in."""
_MOST_TRIES = 28
"""How many plays one search for a safe play looks at."""
_TILES_FOR_A_MELD = 14
_FORBIDDEN = -(10**10)
_BEST_PLACE = 2
"""Third, counting from 0: two hoards are on the table by then, and seldom has anyone gone out."""


def expert(view: View) -> Move:
    """Hoard tiles, meld late and small, and look a lap ahead in the last turns.

    It lays single tiles to choose its place in the first lap with no pool. From then on it passes while it is ahead on
    points, and otherwise sheds what will not let another player go out. Against one player it then knows the other
    rack: that is all the tiles that it has not seen.

    >>> from rummikub_core import bots
    >>> state = rk.GameState.from_position(table="r5-7", racks=["r8 k2", "o12 o13"], melded=[True, True], passes=1)
    >>> bots.expert(state.view(0))  # a pass ends the round, and two unseen tiles seldom add up to less than 10
    Pass()
    """
    require_turn(view)
    if going_out := best_play(view, must_play=view.rack):
        return Play(going_out.table)
    if may_be_last_turn(view):
        return last_move(view)
    if house_rules_with(view.rules, "check") and _is_hoard_forbidden(view):
        return move_without_jokers(view, sparing_jokers)
    if _is_time_to_meld(view) or _is_out_of_place(view):
        return move_for(view, _small_play(view))
    return least_move(view)


def _is_hoard_forbidden(view: View) -> bool:
    """Say whether a house rule already keeps part of the rack off the table, as a limit on a turn's tiles does."""
    plain, melded = with_extra_sets_only(view.turn_rules), view.melded[view.seat]
    without = solve(sorted_table(view), view.rack, melded=melded, rules=plain, tidy=False, max_nodes=_NODES)
    return len(best_play(view, nodes=_NODES).played) < len(without.played)


def _is_time_to_meld(view: View) -> bool:
    if view.melded[view.seat]:
        return False
    if draws_left(view) <= view.players**2 and not _is_duel(view):
        return True
    left = len(view.rack) - len(_if_melded(view, sorted_table(view)).played)
    return left <= (_NEARLY_OUT if size_of(view.table._counts) > view.rules.rack_size else 0)


def _is_out_of_place(view: View) -> bool:
    """Say whether to play in place of a draw, so as to move one place earlier in the first lap with no pool.

    Hoarders all draw, so that place is known. Whoever moves first in that lap has a bare table, and those who move
    last may not get a turn.
    """
    others = opponents(view)
    is_anyone_hoarding = any(view.rack_sizes[seat] > view.rules.rack_size for seat in others)
    if not is_anyone_hoarding or _is_duel(view) or view.rules.pool_end is PoolEnd.AT_ONCE:
        return False
    seats, draws = len(others) + 1, draws_left(view)
    plays_needed = (-draws - min(_BEST_PLACE, len(others))) % seats
    return draws <= plays_needed * seats


def _is_duel(view: View) -> bool:
    """Say whether the round can go on with both racks known. Then it is best to lay nothing until they are."""
    return view.players == 2 and view.rules.pool_end is PoolEnd.PASSES


def _small_play(view: View) -> Solution:
    """Find the smallest play. For a meld the highest tiles are tried alone first, as a whole hoard takes long."""
    if not view.melded[view.seat]:
        numbered = sorted([tile for tile in view.rack if tile.number], key=fewest_tiles, reverse=True)
        if meld := _play_from(view, numbered[:_TILES_FOR_A_MELD], fewest_tiles):
            return meld
    return best_play(view, fewest_tiles, nodes=_NODES)


def last_move(view: View) -> Move:
    """Try each move in some deals of the hidden tiles, against players who shed and players who sit tight."""
    is_known = view.players == 2 and not view.pool_size
    deals = [view.sample(view_seed(view, guess)) for guess in range(1 if is_known else _GUESSES)]
    styles = [_shed] if view.rules.pool_end is PoolEnd.LAST_TURN else [_shed, _sit_tight]
    plays = list(filter(None, _ways_to_shed(view, deals[0])))
    if not plays:
        return least_move(view)
    plays.sort(key=lambda play: -total_points(play.played, view.rules))
    moves = dict.fromkeys([least_move(view), *(Play(play.table) for play in plays)])

    def wins(move: Move) -> int:
        return sum(_wins(state, view.seat, style) for state in (deal.apply(move) for deal in deals) for style in styles)

    chances = {move: wins(move) for move in moves}
    return max(chances, key=chances.__getitem__) if any(chances.values()) else Play(plays[0].table)


def _ways_to_shed(view: View, deal: GameState) -> Iterator[Solution | None]:
    """Yield the play that sheds the most, and those that keep back tiles which the others may need."""
    yield _shed_all_but(view, set())
    if not view.melded[view.seat]:
        yield _small_play(view)
    first, *others = opponents(view)
    if others:
        for quarters in (1, 2, 3):
            highest_kept = view.rules.highest * quarters // 4
            yield _shed_all_but(view, {tile for tile in view.rack if (tile.number or 0) <= highest_kept})
        return
    numbers = sorted({tile.number for tile in view.rack if tile.number}, reverse=True)
    lots = [{tile for tile in view.rack if tile.number == number} for number in numbers]
    yield _safe_play(view, deal.view(first), lots)
    if jokers := {tile for tile in view.rack if tile.is_joker}:
        yield _safe_play(view, deal.view(first), [jokers, *lots])


def _safe_play(view: View, rival: View, lots: list[set[Tile]]) -> Solution | None:
    """Let go of each lot of tiles in turn, and then of single tiles, unless that lets the other rack go out."""
    kept = set(view.rack)
    safe: Solution | None = None
    singles = [{tile} for tile in sorted(kept, key=lambda tile: (-tile_points(tile, view.rules), tile))]
    for lot in islice((lot for lot in lots + singles if lot & kept), _MOST_TRIES):
        play = _shed_all_but(view, kept - lot)
        if play and (kept - lot).isdisjoint(play.played) and (safe is None or play.played != safe.played):
            reply = _if_melded(rival, play.table, must_play=rival.rack)
            if reply or not reply.optimal:
                continue
            safe = play
        kept -= lot
    return safe


def _shed_all_but(view: View, kept: set[Tile]) -> Solution:
    free = [tile for tile in view.rack if tile not in kept]
    return _play_from(view, free, lambda tile: tile_points(tile, view.rules))


def _play_from(view: View, tiles: list[Tile], weigh: Callable[[Tile], int]) -> Solution:
    """Find the best play of some of these tiles. Under a house rule it may take others, if it has to."""
    if house_rules_with(view.rules, "check"):  # they have to see the whole rack
        allowed = set(tiles)
        return best_play(view, lambda tile: weigh(tile) if tile in allowed else _FORBIDDEN, nodes=_NODES)
    table, rack, melded = sorted_table(view), rack_of(pack_tiles(tiles)), view.melded[view.seat]
    return solve(table, rack, melded=melded, rules=view.turn_rules, objective=weigh, tidy=False, max_nodes=_NODES)


def _wins(state: GameState, seat: int, style: Bot) -> bool:
    """Play on in one style until a seat has had its next turn, and say whether it has won or is ahead."""
    mover = None
    while not state.is_over and mover != seat:
        mover = state.current
        state = state.apply(style(state.view(mover)))
    return seat in (state.result or built_in_result(state)).winners


def _shed(view: View) -> Move:
    return move_for(view, best_play(view, "points", nodes=_NODES))


def _sit_tight(view: View) -> Move:
    return move_for(view, best_play(view, must_play=view.rack, nodes=_NODES))


def _if_melded(view: View, table: Table, must_play: Rack = NO_TILES) -> Solution:
    """Find the most that a seat could lay on a table. A player who has not melded is only a turn away from that."""
    return solve(
        table, view.rack, melded=True, rules=view.turn_rules, must_play=must_play, tidy=False, max_nodes=_NODES
    )
