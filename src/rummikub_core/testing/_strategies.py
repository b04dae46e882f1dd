"""Hypothesis strategies. Each draws only values that the library accepts."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterable
from itertools import islice
from typing import TypeAlias

import attrs
from hypothesis import strategies as st

from .._box import box_of
from .._counts import size_of, tiles_of
from .._game.scoring import MIN_PLAYERS
from .._game.state import GameState
from .._guards import require_int
from .._rules import BlockedScoring, HouseRule, JokerRelease, MatchWinner, Ruleset, rules_or_standard
from .._sets.readings import MIN_SET_SIZE
from .._sets.sets import Set
from .._table import Table
from .._tiles import COLORS, JOKER, MAX_HIGHEST, MAX_JOKERS, Tile
from ._playout import most_players, playout

Rules: TypeAlias = Ruleset | st.SearchStrategy[Ruleset] | None


def tiles(*, rules: Rules = None) -> st.SearchStrategy[Tile]:
    """Draw a tile of the box. Here and below, `rules` is a ruleset or a strategy for one."""
    return _rules(rules).flatmap(lambda drawn: st.sampled_from(list(_box(drawn))))


def sets(*, rules: Rules = None) -> st.SearchStrategy[Set]:
    """Draw a run or a group, with jokers in any of its places."""
    return _rules(rules).flatmap(lambda drawn: _set(drawn, drawn.jokers))


def tables(*, rules: Rules = None, max_sets: int = 12) -> st.SearchStrategy[Table]:
    """Draw a table that the box can lay. It may be empty."""
    most = require_int(max_sets, "max_sets")
    return _rules(rules).flatmap(lambda drawn: _table(drawn, most))


def rulesets(*, house_rules: Iterable[HouseRule] = ()) -> st.SearchStrategy[Ruleset]:
    """Draw a ruleset with these house rules, in which every other field varies. Its box can serve two players."""
    return _ruleset(Ruleset(house_rules=house_rules))


def states(*, rules: Rules = None, max_moves: int = 200) -> st.SearchStrategy[GameState]:
    """Draw a state that legal moves of every kind reach from a deal. It may be over, and shrinks towards the deal."""
    most = require_int(max_moves, "max_moves")
    return _rules(rules).flatmap(lambda drawn: _state(drawn, most))


def _rules(rules: Rules) -> st.SearchStrategy[Ruleset]:
    return rules.map(rules_or_standard) if isinstance(rules, st.SearchStrategy) else st.just(rules_or_standard(rules))


def _box(rules: Ruleset) -> Counter[Tile]:
    return Counter(tiles_of(box_of(rules).counts))


@st.composite
def _set(draw: st.DrawFn, rules: Ruleset, jokers: int) -> Set:
    colors = st.sampled_from(COLORS[: rules.colors])
    if draw(st.booleans()):
        number = draw(st.integers(1, rules.highest))
        order = draw(st.permutations(COLORS[: rules.colors]))
        faces = [Tile(color, number) for color in order[: draw(st.integers(MIN_SET_SIZE, rules.colors))]]
    else:
        color, length = draw(colors), draw(st.integers(MIN_SET_SIZE, rules.highest))
        first = draw(st.integers(1, rules.highest - length + 1))
        faces = [Tile(color, number) for number in range(first, first + length)]
    wild = draw(st.lists(st.sampled_from(faces), max_size=min(jokers, len(faces) - 1)))
    return Set.parse([f"j={face.number}" if face in wild else face for face in faces], rules=rules)


@st.composite
def _table(draw: st.DrawFn, rules: Ruleset, max_sets: int) -> Table:
    left, laid = _box(rules), []
    for _ in range(draw(st.integers(0, max_sets))):
        candidate = draw(_set(rules, left[JOKER]))
        if (needed := Counter(candidate)) <= left:
            left -= needed
            laid.append(candidate)
    return Table.parse(laid, rules=rules)


@st.composite
def _ruleset(draw: st.DrawFn, base: Ruleset) -> Ruleset:
    # Hypothesis shrinks towards the first choice, which is the standard edition's.
    def number(usual: int, lowest: int, highest: int) -> int:
        return draw(st.just(min(usual, highest)) | st.integers(lowest, highest))

    boxed = attrs.evolve(
        base,
        colors=number(base.colors, 3, len(COLORS)),
        highest=number(base.highest, 3, MAX_HIGHEST),
        copies=number(base.copies, 1, 4),
        jokers=number(base.jokers, 0, MAX_JOKERS),
    )
    return attrs.evolve(
        boxed,
        max_players=number(base.max_players, MIN_PLAYERS, 8),
        rack_size=number(base.rack_size, 1, min(20, size_of(box_of(boxed).counts) // MIN_PLAYERS)),
        initial_meld=number(base.initial_meld, 0, 60),
        meld_then_play=draw(st.booleans()),
        joker_release=draw(st.sampled_from(JokerRelease)),
        joker_both_colors=draw(st.booleans()),
        joker_locks_set=draw(st.booleans()),
        joker_needs_new_set=not draw(st.booleans()),
        joker_rack_tiles=number(base.joker_rack_tiles, 0, 3),
        joker_penalty=number(base.joker_penalty, 0, 100),
        turn_seconds=draw(st.just(base.turn_seconds) | st.none() | st.integers(1, 600)),
        timeout_penalty=number(base.timeout_penalty, 1, 5),
        manipulation_penalty=number(base.manipulation_penalty, 1, 5),
        blocked_scoring=draw(st.sampled_from(BlockedScoring)),
        match_winner=draw(st.sampled_from(MatchWinner)),
    )


@st.composite
def _state(draw: st.DrawFn, rules: Ruleset, max_moves: int) -> GameState:
    players, seed = draw(st.integers(MIN_PLAYERS, most_players(rules))), draw(st.integers(0, 2**32))
    moves = draw(st.sampled_from(range(max_moves + 1)))  # evenly: integers() would favour the first few
    return deque(islice(playout(GameState.deal(players, seed=seed, rules=rules), seed), moves + 1), maxlen=1)[0]
