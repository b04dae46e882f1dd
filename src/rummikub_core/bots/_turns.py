"""The steps that bots share: from a view to a play, and from a play to a move."""

from __future__ import annotations

from .._errors import RummikubError
from .._game.moves import Move, Play, require_move
from .._game.views import View
from .._guards import require_type
from .._rack import NO_TILES, Rack
from .._solver.api import Solution, solve
from .._solver.weights import Objective
from .._table import table_of

MAX_NODES = 200_000
"""Enough for exact play with the standard box, and it keeps a turn short in a huge box or under a house rule."""


def require_turn(view: View) -> None:
    """Raise unless the view's seat has a move to make."""
    require_type(view, View, "A bot's argument")
    if view.is_over:
        raise RummikubError("The round is over, so the bot has no move to make")
    if view.seat != view.current:
        raise RummikubError(f"The bot was given the view of seat {view.seat}, but seat {view.current} is to move")


def best_play(view: View, objective: Objective = "tiles", must_play: Rack = NO_TILES) -> Solution:
    """Find the best play that the budget allows. Only `solve` has a legal answer whenever the budget runs out."""
    # Views that differ only in the order of the sets are equal, and have to get equal moves.
    table = table_of(tuple(sorted(view.table, key=lambda each: each._marks)))
    melded = view.melded[view.seat]
    return solve(
        table,
        view.rack,
        melded=melded,
        rules=view.rules,
        objective=objective,
        must_play=must_play,
        tidy=False,
        max_nodes=MAX_NODES,
    )


def move_for(view: View, play: Solution) -> Move:
    """Give the move that makes a play, which may be empty."""
    return Play(play.table) if play.played else view.draw_or_pass


def tidied(view: View, move: Move) -> Move:
    """Return a move that lays the same tiles, and leaves alone the sets that need not change.

    Bots save time by rebuilding the table as they please. Where people watch, use ``tidied(view, bot(view))``.
    Anything but a legal play comes back as it is.
    """
    require_type(view, View, "view")
    require_move(move, "move")
    if not isinstance(move, Play) or not (verdict := view.check(move.rows)):
        return move
    tidy = view.solve(objective=lambda tile: -1, must_play=verdict.played, max_nodes=MAX_NODES)
    return Play(tidy.table) if tidy.played == verdict.played else move
