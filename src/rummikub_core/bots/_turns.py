"""The steps that bots share: from a view to a play, and from a play to a move."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil
from operator import attrgetter
from typing import TypeAlias

from .._base.errors import RummikubError
from .._base.guards import require_type
from .._changes.order import in_old_places
from .._game.chance import Chance, require_seed
from .._game.moves import Move, Play, require_move
from .._game.views import View
from .._rules.ruleset import house_rules_with
from .._solver.api import solve, tidy_table
from .._table.rack import NO_TILES, Rack
from .._table.solution import Objective, Solution
from .._table.table import Table, table_of
from .._tiles.tile import Tile

Bot: TypeAlias = Callable[[View], Move]
"""A pure function from the view of the seat to move to that seat's move."""

MAX_NODES = 200_000
"""Enough for exact play with the standard box, and it keeps a turn short in a huge box or under a house rule."""

_MARKS = attrgetter("_marks")
_SEEDS = 2**128
_JOKER_WEIGHT = -20
_TILE_COST = 1_000


def view_seed(view: View, seed: int = 0) -> int:
    """Return a 128-bit hash of `seed` and the view, for ``view.sample`` or a random generator.

    Equal views give the same number in every process and on every platform. It reads the position and the length of
    the log, so it takes no longer as the log grows.

    >>> from rummikub_core import bots
    >>> view = rk.GameState.deal(2, seed=7).view(0)
    >>> view.sample(bots.view_seed(view)).view(0) == view
    True
    """
    require_type(view, View, "view")
    position = (
        sorted(map(str, view.table)),  # the order of the sets is no part of a table's value
        str(view.rack),
        view.seat,
        view.current,
        view.rack_sizes,
        view.pool_size,
        view.melded,
        view.passes,
        sorted(view.resigned),
        len(view.log),
    )
    return Chance(require_seed(seed), f"view {position}").below(_SEEDS)


def tidied(view: View, move: Move) -> Move:
    """Return a move that lays the same tiles, and leaves alone the sets that need not change.

    Bots save time by rebuilding the table as they please. Where people watch, use ``tidied(view, bot(view))``.
    Anything but a legal play comes back as it is.

    >>> from rummikub_core import bots
    >>> state = rk.GameState.from_position(table="r5 r6 r7 | b1 b2 b3", racks=["r8 k2", "o9"], melded=[True, True])
    >>> bots.tidied(state.view(0), bots.greedy(state.view(0)))
    Play('r5 r6 r7 r8 | b1 b2 b3')
    """
    require_type(view, View, "view")
    require_move(move, "move")
    if not isinstance(move, Play) or (after := view.check(move.rows).table) is None:
        return move
    tidy = tidy_table(sorted_table(view), after, view.rack._counts, view.melded[view.seat], view.turn_rules, MAX_NODES)
    return Play(table_of(tuple(in_old_places(view.table._sets, tidy._sets))))


def require_turn(view: View) -> None:
    """Raise unless the view's seat has a move to make."""
    require_type(view, View, "A bot's argument")
    if view.is_over:
        raise RummikubError("The round is over, so the bot has no move to make")
    if view.seat != view.current:
        raise RummikubError(f"The bot was given the view of seat {view.seat}, but seat {view.current} is to move")


def best_play(
    view: View,
    objective: Objective = "tiles",
    must_play: Rack = NO_TILES,
    nodes: int | None = None,
    max_broken: int | None = None,
) -> Solution:
    """Find the best play that the budget allows. Only `solve` has a legal answer whenever the budget runs out."""
    return solve(
        sorted_table(view),
        view.rack,
        melded=view.melded[view.seat],
        rules=view.turn_rules,
        objective=objective,
        must_play=must_play,
        max_broken=max_broken,
        tidy=False,
        max_nodes=nodes or MAX_NODES,
    )


def sorted_table(view: View) -> Table:
    """Put the sets in a fixed order. Views that differ only in that order are equal, and have to get equal plays."""
    return table_of(tuple(sorted(view.table._sets, key=_MARKS)))


def move_for(view: View, play: Solution) -> Move:
    """Give the move that makes a play, which may be empty."""
    return Play(play.table) if play.played else least_move(view)


def move_without_jokers(view: View, objective: Objective) -> Move:
    """Make the best play by an objective that spares jokers, unless even that play lays one."""
    play = best_play(view, objective)
    return least_move(view) if any(tile.is_joker for tile in play.played) else move_for(view, play)


def least_move(view: View) -> Move:
    """Draw or pass. Where the rules force a play, lay as little as possible."""
    if not view.must_play:
        return view.draw_or_pass
    # If the bots' budget finds nothing, the default one will: it is by that one that a play is forced.
    return Play((best_play(view, fewest_tiles) or view.solve(tidy=False)).table)


def may_be_last_turn(view: View) -> bool:
    """Say whether the round would end before this seat moves again, if nobody laid more than they had to."""
    if not view.pool_size:
        return True
    is_foreseeable = not house_rules_with(view.rules, "ends_round") and not house_rules_with(view.rules, "turn_rules")
    if is_foreseeable and draws_left(view) > view.players:
        return False
    state = view.sample(0)
    for _ in range(view.players - len(view.resigned)):
        state = state.apply(least_move(state.view(state.current)))
        if state.is_over:
            return True
    return False


def draws_left(view: View) -> int:
    """Count the draws that would empty the pool, if everyone drew as many tiles as this seat."""
    return ceil(view.pool_size / view.turn_rules.draw_count)


def opponents(view: View) -> list[int]:
    """List the other seats that are still in the round."""
    return [seat for seat in range(view.players) if seat != view.seat and seat not in view.resigned]


def fewest_tiles(tile: Tile) -> int:
    """Weigh a tile so that the best play is the smallest, of the highest numbers, with a joker only if it must."""
    return _TILE_COST * _JOKER_WEIGHT if tile.number is None else tile.number - _TILE_COST


def sparing_jokers(tile: Tile) -> int:
    """Weigh a tile so that the best play is the largest that lays no joker, if there is one."""
    return _JOKER_WEIGHT if tile.is_joker else 1
