import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummikub_core as rk
from tests.oracle import brute_force
from tests.solver.strategies import full_position, question

OTHERS = "b1 b2 b3 | b4 b5 b6 | k9 o9 b9 | k1 k2 k3 k4 k5 k6 | o2 j o4"


@pytest.mark.parametrize(
    ("before", "rack", "after"),
    [
        (f"r5 r6 r7 | {OTHERS}", "r8", f"r5 r6 r7 r8 | {OTHERS}"),
        (f"{OTHERS} | r5 r6 r7", "r8 r9 r10", f"{OTHERS} | r5 r6 r7 | r8 r9 r10"),
        (f"{OTHERS} | r11 r12 r13", "r10", f"{OTHERS} | r10 r11 r12 r13"),
        (f"r4 r5 r6 r7 r8 | {OTHERS}", "r6", f"r4 r5 r6 | {OTHERS} | r6 r7 r8"),
        (f"r13 b13 o13 k13 | {OTHERS}", "r11 r12", f"b13 o13 k13 | {OTHERS} | r11 r12 r13"),
        ("r1 r2 r3 | r9 j r11 | b1 b2 b3", "r10 b13 k13", "r1 r2 r3 | r9 r10 r11 | b1 b2 b3 | b13 k13 j"),
        ("r1 r2 r3 | b1 b2 b3 | r7 r8 r9", "r4 r5 r10 r11", "r1 r2 r3 r4 r5 | b1 b2 b3 | r7 r8 r9 r10 r11"),
    ],
)
def test_sets_stay_as_they_were_and_in_their_places(before, rack, after):
    assert [each.texts for each in rk.solve(before, rack, melded=True).table] == [
        each.texts for each in rk.Table.parse(after)
    ]


def test_an_initial_meld_goes_after_the_table():
    assert (
        str(rk.solve("r7 r8 r9 | b1 b2 b3", "r10 r11 r12", melded=False).table) == "r7 r8 r9 | b1 b2 b3 | r10 r11 r12"
    )


@given(st.integers(0, 2**32))
@settings(max_examples=120)
def test_no_set_is_taken_apart_when_adding_will_do(seed):
    _, table, rack, _, rules = question(seed, sets=2)
    on_table = list(map(str, rk.Table.parse(table, rules=rules).tiles))
    for play in rk.plays(table, rack, melded=True, rules=rules):
        if rk.diff(table, play.table, rules=rules).went:
            tables = brute_force.all_tables([*on_table, *map(str, play.played)], rules)
            assert all(rk.diff(table, other, rules=rules).went for other in tables)


@pytest.mark.parametrize(("edition", "seed"), list(product(["standard", "free-jokers", "xp", "sabra"], range(5))))
def test_tidying_keeps_the_play_and_never_changes_more(edition, seed):
    rules = rk.edition(edition)
    table, rack = full_position(random.Random(seed), rules, 45, 10)
    rough, tidy = (rk.solve(table, rack, melded=True, rules=rules, tidy=tidy) for tidy in (False, True))
    assert tidy.played == rough.played
    rough_diff, tidy_diff = (rk.diff(table, each.table, rules=rules) for each in (rough, tidy))
    assert not tidy_diff.went or len(tidy_diff.stayed) >= len(rough_diff.stayed)
    if len(tidy.table) >= len(rk.Table.parse(table, rules=rules)):
        assert all(old == new for old, new in tidy_diff.stayed)
