"""Hypothesis strategies. Each draws only values that the library accepts."""

from __future__ import annotations

import enum
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, TypeAlias

from hypothesis import strategies as st

from .._base.errors import InvalidSetError, RummikubError
from .._base.guards import require_int
from .._game.scoring import MIN_PLAYERS
from .._game.state import GameState
from .._rules.box import box_of
from .._rules.house_rules import AnyHouseRule, has_method, require_house_rules
from .._rules.ruleset import (
    MAX_SPECIAL_JOKERS,
    SETTINGS,
    SPECIAL_JOKERS,
    WITH_SPECIAL_JOKERS,
    Ruleset,
    rules_or_standard,
)
from .._table.readings import MIN_SET_SIZE
from .._table.sets import Set
from .._table.table import Table
from .._tiles.codes import COLOR_CHANGE_CODE, DOUBLE_CODE, MAX_HIGHEST, MIRROR_CODE
from .._tiles.counts import size_of, tiles_of
from .._tiles.tile import COLOR_LETTERS, COLORS, JOKER, MAX_JOKERS, TILES, JokerKind, Tile
from ._playout import most_players, playout

Rules: TypeAlias = Ruleset | st.SearchStrategy[Ruleset] | None

_SPECIAL_JOKERS = [TILES[code] for code in (DOUBLE_CODE, COLOR_CHANGE_CODE, MIRROR_CODE)]


def tiles(*, rules: Rules = None) -> st.SearchStrategy[Tile]:
    """Draw a tile of the box. Here and below, `rules` is a ruleset or a strategy for one.

    >>> from hypothesis import find
    >>> from rummikub_core import testing
    >>> find(testing.tiles(), lambda tile: tile.is_joker)
    <Tile j>
    """
    return _rules(rules).flatmap(lambda drawn: st.sampled_from(list(_box(drawn))))


def sets(*, rules: Rules = None) -> st.SearchStrategy[Set]:
    """Draw a run, a group or a house rule's extra set, with jokers of the box's kinds in any of its places.

    >>> from hypothesis import find
    >>> from rummikub_core import testing
    >>> len(find(testing.sets(), lambda found: found.kind == "group"))
    3
    """
    return _rules(rules).flatmap(lambda drawn: _set(drawn, _box(drawn)))


def tables(*, rules: Rules = None, max_sets: int = 12) -> st.SearchStrategy[Table]:
    """Draw a table that the box can lay. It may be empty.

    >>> from hypothesis import find
    >>> from rummikub_core import testing
    >>> len(find(testing.tables(max_sets=2), bool))
    1
    """
    most = require_int(max_sets, "max_sets")
    return _rules(rules).flatmap(lambda drawn: _table(drawn, most))


def rulesets(*, house_rules: Iterable[AnyHouseRule] = ()) -> st.SearchStrategy[Ruleset]:
    """Draw a ruleset with these house rules, in which every other field varies. Its box can serve two players.

    If a house rule adds sets, the box has no special joker. Where those sets do not fit a box, it has the usual tiles.

    >>> from hypothesis import given, settings
    >>> from rummikub_core import testing
    >>> @settings(max_examples=10, deadline=None)
    ... @given(testing.rulesets())
    ... def test_a_deal_fills_each_rack(rules):
    ...     assert len(rk.GameState.deal(2, rules=rules).racks[0]) == rules.rack_size
    >>> test_a_deal_fills_each_rack()
    """
    return _ruleset(Ruleset(), require_house_rules(house_rules))


def states(*, rules: Rules = None, max_moves: int = 200) -> st.SearchStrategy[GameState]:
    """Draw a state that legal moves of every kind reach from a deal. It may be over, and shrinks towards the deal.

    >>> from hypothesis import find
    >>> from rummikub_core import testing
    >>> len(find(testing.states(max_moves=3), lambda state: state.log).log)
    1
    """
    most = require_int(max_moves, "max_moves")
    return _rules(rules).flatmap(lambda drawn: _state(drawn, most))


def _rules(rules: Rules) -> st.SearchStrategy[Ruleset]:
    return rules.map(rules_or_standard) if isinstance(rules, st.SearchStrategy) else st.just(rules_or_standard(rules))


def _box(rules: Ruleset) -> Counter[Tile]:
    return Counter(tiles_of(box_of(rules).counts))


@st.composite
def _set(draw: st.DrawFn, rules: Ruleset, left: Counter[Tile]) -> Set:
    """Draw a set, with no more jokers than are `left`."""
    faces = draw(_group(rules) if draw(st.booleans()) else _run(rules))
    extra_sets = box_of(rules).extra_sets
    if len(extra_sets) > 0 and draw(st.booleans()):
        faces = [TILES[code] for code in draw(st.sampled_from(extra_sets))]
    most = min(left[JOKER], len(faces) - 1, rules.jokers_per_set or len(faces))
    wild = draw(st.lists(st.sampled_from(faces), max_size=most))
    row = [f"j={face.number}" if face in wild else str(face) for face in faces]
    found = Set.parse(row, rules=rules)
    for joker in _SPECIAL_JOKERS:
        if left[joker] and draw(st.booleans()):
            twisted = draw(_with_special_joker(row, joker, rules))
            with suppress(InvalidSetError):  # it does not fit in every place
                found, row = Set.parse(twisted, rules=rules), twisted
    return found


@st.composite
def _group(draw: st.DrawFn, rules: Ruleset) -> list[Tile]:
    number, order = draw(st.integers(1, rules.highest)), draw(st.permutations(COLORS[: rules.colors]))
    return [Tile(color, number) for color in order[: draw(st.integers(MIN_SET_SIZE, rules.colors))]]


@st.composite
def _run(draw: st.DrawFn, rules: Ruleset) -> list[Tile]:
    numbers = box_of(rules).run_numbers
    color, length = draw(st.sampled_from(COLORS[: rules.colors])), draw(st.integers(MIN_SET_SIZE, rules.highest))
    first = draw(st.integers(0, len(numbers) - length))
    return [Tile(color, number) for number in numbers[first : first + length]]


@st.composite
def _with_special_joker(draw: st.DrawFn, row: list[str], joker: Tile, rules: Ruleset) -> list[str]:
    """Put a special joker in a row, in a way that is likely to leave a set."""
    place = draw(st.integers(0, len(row) - 1))
    if joker.joker_kind is JokerKind.DOUBLE:
        return [*row[:place], str(joker), *row[place + 2 :]]
    if joker.joker_kind is JokerKind.MIRROR:
        return [*row[: place + 1], str(joker), *row[place::-1]]
    letter = draw(st.sampled_from(COLOR_LETTERS[: rules.colors]))
    return [*row[:place], str(joker), *[text if text[0] == "j" else letter + text[1:] for text in row[place + 1 :]]]


@st.composite
def _table(draw: st.DrawFn, rules: Ruleset, max_sets: int) -> Table:
    left, laid = _box(rules), []
    for _ in range(draw(st.integers(0, max_sets))):
        candidate = draw(_set(rules, left))
        if (needed := Counter(candidate)) <= left:
            left -= needed
            laid.append(candidate)
    return Table.parse(laid, rules=rules)


@st.composite
def _ruleset(draw: st.DrawFn, base: Ruleset, house_rules: Sequence[AnyHouseRule]) -> Ruleset:
    # Hypothesis shrinks towards the first choice, which is the standard edition's.
    def number(usual: int, lowest: int, highest: int) -> int:
        return draw(st.just(min(usual, highest)) | st.integers(lowest, highest))

    def rarely() -> bool:
        return draw(st.sampled_from([False, False, False, True]))

    fields: dict[str, Any] = {
        "colors": number(base.colors, 3, len(COLORS)),
        "highest": number(base.highest, 3, MAX_HIGHEST),
        "copies": number(base.copies, 1, 4),
        "jokers": number(base.jokers, 0, MAX_JOKERS),
        "max_players": number(base.max_players, MIN_PLAYERS, 8),
        "initial_meld": number(base.initial_meld, 0, 60),
        "jokers_per_set": draw(st.integers(1, 3)) if rarely() else None,
        "joker_rack_tiles": number(base.joker_rack_tiles, 0, 3),
        "joker_penalty": number(base.joker_penalty, 0, 100),
        "unmelded_penalty": draw(st.integers(0, 200)) if rarely() else None,
        "could_meld_penalty": draw(st.integers(0, 200)) if rarely() else None,
        "turn_seconds": draw(st.just(base.turn_seconds) | st.none() | st.integers(1, 600)),
        "draw_count": number(base.draw_count, 1, 3),
        "redeal_pairs": draw(st.integers(1, 4)) if rarely() else None,
        "timeout_penalty": number(base.timeout_penalty, 1, 5),
        "manipulation_penalty": number(base.manipulation_penalty, 1, 5),
    }
    for name in SETTINGS:
        usual = getattr(base, name)
        if name in ("rearranging", "forced_play") and not rarely():  # these make most moves a long search
            continue
        if isinstance(usual, bool):
            fields[name] = usual ^ draw(st.booleans())
        elif isinstance(usual, enum.Enum):
            fields[name] = draw(st.sampled_from(type(usual)))
    if not any(has_method(rule, "extra_sets") for rule in house_rules) and rarely():
        fields |= {name: draw(st.integers(0, MAX_SPECIAL_JOKERS)) for name in SPECIAL_JOKERS} | WITH_SPECIAL_JOKERS
    rules = base.replace(**fields)
    half_the_box = size_of(box_of(rules).counts) // MIN_PLAYERS
    rules = rules.replace(rack_size=number(base.rack_size, 1, min(20, half_the_box)))
    with suppress(RummikubError):
        return rules.replace(house_rules=house_rules)
    # A house rule may add sets of tiles that this box lacks, or too many for a large one.
    return rules.replace(
        colors=base.colors,
        highest=base.highest,
        house_rules=house_rules,
        rack_size=min(rules.rack_size, base.rack_size),
    )


@st.composite
def _state(draw: st.DrawFn, rules: Ruleset, max_moves: int) -> GameState:
    players, seed = draw(st.integers(MIN_PLAYERS, most_players(rules))), draw(st.integers(0, 2**32))
    moves = draw(st.sampled_from(range(max_moves + 1)))  # evenly: integers() would favour the first few
    # Quick, since Hypothesis gives up on a strategy whose first ten values take it a second.
    states = playout(GameState.deal(players, seed=seed, rules=rules), seed, quick=True)
    return deque(islice(states, moves + 1), maxlen=1)[0]
