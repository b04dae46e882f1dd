"""What ``hypothesis.strategies.from_type`` draws for our classes. All but a ruleset are of the standard edition."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, TypeVar

from hypothesis import strategies as st

import rummikub_core as rk

from .._base.guards import MAX_NUMBER
from .._game.record import record_of
from .._game.scoring import MIN_PLAYERS
from .._rules.box import box_of
from .._rules.ruleset import STANDARD
from .._tiles.counts import tiles_of
from ._playout import playout
from ._strategies import rulesets, sets, states, tables, tiles

T = TypeVar("T")

_MOST_MOVES = 40
_PLAYERS = st.integers(MIN_PLAYERS, STANDARD.max_players)


def register() -> None:
    """Tell Hypothesis about each class that it could not make from the annotations of a constructor."""
    rounds = states(max_moves=_MOST_MOVES)
    views = rounds.flatmap(lambda state: st.integers(0, state.players - 1).map(state.view))
    rows = tables() | st.lists(st.lists(tiles(), max_size=5), max_size=4)
    refusals = st.builds(rk.View.check, views, rows)
    boards = views.map(rk.Board.of)
    strategies: dict[type, st.SearchStrategy[Any]] = {
        rk.Ruleset: rulesets(),
        rk.Tile: tiles(),
        rk.Face: _item_of(sets(), lambda each: [face for (face,) in each.stands_for]),
        rk.Set: sets(),
        rk.Rack: _racks(),
        rk.Table: tables(),
        rk.Turn: _turns(),
        rk.Verdict: refusals
        | _turns().map(lambda turn: rk.check_turn(turn.before, turn.after, turn.rack, melded=True)),
        rk.Violation: _item_of(refusals, lambda verdict: verdict.violations),
        rk.TableDiff: st.builds(rk.diff, tables(), tables()),
        rk.Step: _item_of(_turns(), lambda turn: rk.steps(turn.before, turn.after)),
        rk.Solution: _racks().map(lambda rack: rk.solve("", rack, melded=True)),
        rk.WhyNot: _racks().map(lambda rack: rk.why_not("", rack, melded=False)).filter(lambda why: why is not None),
        rk.Play: st.builds(rk.Play, rows),
        rk.Resign: st.builds(rk.Resign, st.integers(0, STANDARD.max_players - 1)),
        rk.Event: _item_of(rounds, lambda state: state.log),
        rk.GameState: rounds,
        rk.View: views,
        rk.SpectatorView: rounds.map(lambda state: state.view(None)),
        rk.Board: boards,
        rk.Piece: _item_of(boards, lambda board: board.rack),
        rk.Record: _records(),
        rk.RoundResult: _PLAYERS.flatmap(_results),
        rk.Match: _matches(),
    }
    for kind, strategy in strategies.items():
        st.register_type_strategy(kind, strategy)


def _item_of(values: st.SearchStrategy[T], items_of: Callable[[T], Sequence[Any]]) -> st.SearchStrategy[Any]:
    return values.map(items_of).filter(bool).flatmap(st.sampled_from)


@st.composite
def _racks(draw: st.DrawFn) -> rk.Rack:
    box = tiles_of(box_of(STANDARD).counts)
    places = draw(st.sets(st.integers(0, len(box) - 1), max_size=2 * STANDARD.rack_size))
    return rk.Rack.parse([box[place] for place in places])


@st.composite
def _turns(draw: st.DrawFn) -> rk.Turn:
    after = draw(tables().filter(bool))
    before = rk.Table.parse(after[: draw(st.integers(0, len(after) - 1))])
    return rk.Turn.of(before, after, after.tiles - before.tiles, melded=True)


@st.composite
def _records(draw: st.DrawFn) -> rk.Record:
    start, seed = draw(states(max_moves=0)), draw(st.integers(0, MAX_NUMBER))
    *_, last = islice(playout(start, seed, quick=True), draw(st.integers(0, _MOST_MOVES)) + 1)
    return record_of(start, last)


@st.composite
def _results(draw: st.DrawFn, players: int) -> rk.RoundResult:
    winner = draw(st.integers(0, players - 1))
    scores = [0 if seat == winner else draw(st.integers(-200, 0)) for seat in range(players)]
    scores[winner] = -sum(scores)
    return rk.RoundResult([winner], scores, draw(st.booleans()))


@st.composite
def _matches(draw: st.DrawFn) -> rk.Match:
    players, rounds = draw(_PLAYERS), draw(st.integers(1, 5))
    return rk.Match(players, rounds, results=draw(st.lists(_results(players), max_size=rounds)))
