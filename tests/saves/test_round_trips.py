"""Whatever the public API can make loads back equal."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummikub_core as rk
from rummikub_core import bots, testing
from rummikub_core.testing._playout import playout

from .samples import BANNED, CORNER, END, HOUSE, MIDDLE, RECORD, START, STATES, Corner, assert_round_trip

ROOT = Path(__file__).parents[2]
LARGEST = rk.Ruleset(colors=8, highest=26, copies=4, jokers=8)
ROWS = st.lists(st.lists(testing.tiles(rules=LARGEST) | st.just("j=3"), max_size=5), max_size=4)
MOVES = st.one_of(
    st.builds(rk.Play, ROWS),
    st.just(rk.Draw()),
    st.just(rk.Pass()),
    st.builds(rk.Forfeit, st.booleans()),
    st.builds(rk.Resign, st.integers(0, 1_000_000)),
)


def assert_state_and_views_round_trip(state):
    assert list(assert_round_trip(state).table) == list(state.table)
    for seat in (None, *range(state.players)):
        assert_round_trip(state.view(seat))


@given(testing.rulesets(house_rules=[BANNED]))
def test_rulesets(rules):
    assert_round_trip(rules)


@pytest.mark.slow
@given(testing.tables(rules=testing.rulesets() | testing.rulesets(house_rules=[Corner()])))
def test_tables_from_any_box_keep_their_order_and_their_jokers_faces(table):
    assert [each.faces for each in assert_round_trip(table)] == [each.faces for each in table]


@given(MOVES)
def test_moves(move):
    assert_round_trip(move)
    assert rk.loads(rk.dumps(move), rk.Move) == move


@settings(max_examples=20)
@given(testing.states(rules=testing.rulesets(), max_moves=100))
def test_states_and_views(state):
    assert_state_and_views_round_trip(state)


@settings(max_examples=20)
@given(testing.states(max_moves=20), st.lists(MOVES, max_size=5))
def test_records_whatever_their_moves(state, moves):
    assert_round_trip(rk.Record(state, moves))


@st.composite
def positions(draw):
    """Part of a small box, at any stage of a round, and often near its end or past it."""
    rules = attrs.evolve(draw(testing.rulesets()), colors=3, highest=5, copies=2, max_players=4, initial_meld=6)
    table = draw(testing.tables(rules=rules, max_sets=2))
    jokers = (
        "j " * rules.jokers + "jd " * rules.double_jokers + "jc " * rules.color_jokers + "jm " * rules.mirror_jokers
    )
    box = rk.Rack.parse("r1-5 b1-5 o1-5 " * 2 + jokers, rules=rules)
    left, seats = draw(st.permutations(list(box - table.tiles))), range(draw(st.integers(2, 4)))
    racks = [[left.pop() for _ in range(draw(st.integers(min(seat, 1), 3)))] for seat in seats]
    pool = left[: draw(st.sampled_from([0, 0, 1, 4]))]
    resigned = draw(st.sets(st.sampled_from(seats[1:])))
    still_in = [seat for seat in seats if seat not in resigned]
    return rk.GameState.from_position(
        table=table,
        racks=racks,
        pool=pool,
        melded=[draw(st.booleans()) for _ in seats],
        current=draw(st.sampled_from(still_in)),
        passes=0 if pool else draw(st.integers(0, len(still_in))),
        resigned=resigned,
        rules=rules,
    )


@pytest.mark.slow
@settings(max_examples=60)
@given(positions(), st.integers(0, 1000), st.data())
def test_positions_played_on_and_their_matches(start, seed, data):
    for state in playout(start, seed):
        assert_state_and_views_round_trip(state)
        if not state.is_over:
            quitter = data.draw(st.sampled_from(sorted(set(range(state.players)) - state.resigned)))
            assert_state_and_views_round_trip(state.resign(quitter))
    assert_round_trip(rk.Match(state.players, 3).add(state.result).add(state.result))


@pytest.mark.parametrize("state", STATES)
def test_each_state_of_a_round_with_every_kind_of_move(state):
    assert_state_and_views_round_trip(state)
    assert_round_trip(state.view(0).sample(1))


@pytest.mark.parametrize("scoring", rk.BlockedScoring)
def test_a_tie_beside_a_lower_rack_that_resigned(scoring):
    rules = rk.Ruleset(blocked_scoring=scoring)
    racks = ["r5", "b5", "k1", "o9 o1"]
    state = rk.GameState.from_position(racks=racks, melded=[True] * 4, passes=3, resigned=[2], rules=rules)
    assert state.result.winners == (0, 1)
    assert_state_and_views_round_trip(state)


@settings(max_examples=60)
@given(st.data(), testing.rulesets(), ROWS, st.booleans())
def test_verdicts_on_any_rows(data, rules, junk, melded):
    table = data.draw(testing.tables(rules=rules, max_sets=4))
    kept = data.draw(st.integers(0, len(table)))
    rack = [tile for each in table[kept:] for tile in each]
    for after in (table, [*table, *junk], [*table, *table], table[1:], table[:kept]):
        assert_round_trip(rk.check_turn(table[:kept], after, rack, melded=melded, rules=rules))


@pytest.mark.parametrize("edition", ["standard", "sabra", "pressman-2009"])
def test_verdicts_on_the_worked_turns(edition):
    cases = map(json.loads, (ROOT / "tests/cases/turns.jsonl").read_text().splitlines()[::5])
    verdicts = [
        rk.check_turn(case["before"], case["after"], case["rack"], melded=case["melded"], rules=rk.edition(edition))
        for case in cases
    ]
    assert {verdict.legal for verdict in verdicts} == {True, False}
    for verdict in verdicts:
        assert_round_trip(verdict)


def test_whatever_holds_an_extra_set():
    view = CORNER.view(0)
    rows = "r12 j r1 r2 | k4 j k6 | r5 r7 r9"
    verdict, after = view.check(rows), CORNER.play(rows)
    assert [each.kind for each in assert_round_trip(verdict).table] == ["house", "run", "house"]
    assert [each.faces for each in assert_round_trip(after.table)] == [each.faces for each in after.table]
    assert_state_and_views_round_trip(after)
    for value in view.solve(), rk.Record(CORNER, [rk.Play(rows)]), *rk.steps(view.table, after.table):
        assert_round_trip(value)
    assert CORNER.apply(assert_round_trip(rk.Play(after.table))).table == after.table
    with pytest.raises(rk.InvalidSetError):
        rk.check_turn(assert_round_trip(after.table), "", "", melded=True)


def test_a_verdict_on_more_tiles_than_any_box_has():
    assert_round_trip(rk.check_turn("", [["r1", "r2", "r3"]] * 1000 + [["j"]] * 2000, "", melded=False))


def test_a_house_rule_may_say_anything_in_a_verdict():
    @attrs.frozen
    class Odd:
        name = "odd"

        def check(self, turn):
            yield rk.Violation(code="invalid_set", message='\x1b[0m \U0001f0cf \\" [{', rows=[99], points_laid=7)

    assert_round_trip(rk.check_turn("", "r1-3", "r1-3", melded=True, rules=rk.Ruleset(house_rules=[Odd()])))


def test_an_illegal_move_in_a_record_is_found_on_replay():
    record = assert_round_trip(rk.Record(START, [rk.Draw(), rk.Pass()]))
    with pytest.raises(rk.IllegalMoveError, match="Move 2"):
        list(record.states())


def test_a_union_takes_any_of_its_kinds():
    assert rk.loads(rk.dumps(RECORD), rk.Record | rk.GameState) == RECORD
    assert rk.loads(rk.dumps(END.view(None)), rk.View | rk.SpectatorView) == END.view(None)


def test_the_save_of_a_view_does_not_depend_on_what_is_hidden():
    other = MIDDLE.view(1).sample(5)
    assert other != MIDDLE
    assert rk.dumps(other.view(1)) == rk.dumps(MIDDLE.view(1))


PLAY_ON = """
import pickle, sys
import rummikub_core as rk
from rummikub_core import bots
from tests.saves.samples import load

text, pickled = pickle.load(sys.stdin.buffer)
states = [load(text, rk.GameState), pickle.loads(pickled)]
assert len(set(states)) == 1
for state in states:
    while not state.is_over:
        state = state.apply(bots.greedy(state.view(state.current)))
    print(rk.dumps(state))
"""


@pytest.mark.slow
@pytest.mark.parametrize("hash_seed", ["1", "4242"])
def test_a_state_plays_on_identically_in_a_process_with_another_hash_seed(hash_seed):
    states = [rk.GameState.deal(3, seed=11, rules=HOUSE)]
    while not (state := states[-1]).is_over:
        states.append(state.apply(bots.greedy(state.view(state.current))))
    middle = states[len(states) // 2]
    assert middle in {middle}  # so that a cached hash would be pickled
    assert len(middle.table)
    output = subprocess.run(
        [sys.executable, "-c", PLAY_ON],
        input=pickle.dumps((rk.dumps(middle), pickle.dumps(middle))),
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        cwd=ROOT,
        stdout=subprocess.PIPE,
        check=True,
    ).stdout
    assert output.decode().splitlines() == rk.dumps(state).splitlines() * 2
