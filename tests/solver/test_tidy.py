import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummikub_core as rk
from tests.oracle import brute_force
from tests.oracle.test_oracle import load
from tests.solver.checks import count_broken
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
@pytest.mark.slow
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


@pytest.mark.slow
def test_every_tidy_case():
    cases = load("tidy", "hints.jsonl")
    assert cases
    for case in cases:
        rules = rk.edition(case["edition"])
        best = rk.solve(case["before"], case["rack"], melded=case["melded"], rules=rules)
        assert best.played == rk.Rack.parse(case["rack"]), case
        assert count_broken(case["before"], best, rules) == case["broken"], case


@pytest.mark.parametrize(
    ("edition", "before", "rack"),
    [
        ("standard", "r1 r2 r3 | b7 b8 b9", "r4 r5 j"),
        ("standard", "r5 b5 k5 | o2 o3 o4", "o5 r5 b5"),
        ("twist", "r1 r2 jd | b7 b8 b9", "r5 r6 jc"),
    ],
)
def test_tiles_that_make_sets_by_themselves_are_added_to_none(edition, before, rack):
    rules = rk.edition(edition)
    best = rk.solve(before, rack, melded=True, rules=rules)
    assert (best.table[:2], best.played) == (rk.Table.parse(before, rules=rules)[:], rk.Rack.parse(rack, rules=rules))


def test_tiles_go_on_one_set_where_that_will_do():
    best = rk.solve("r4 b4 k4 | o1 o2 o3 | r5 b5 k5", "o4 o5", melded=True)
    assert str(best.table) == "r4 b4 k4 | o1 o2 o3 o4 o5 | r5 b5 k5"


@pytest.mark.parametrize("edition", ["lemada-2019", "twist"])
@pytest.mark.parametrize("allowance", [0, 600, 6_000])
def test_the_end_of_the_allowance_leaves_a_legal_table_of_the_best_tiles(monkeypatch, edition, allowance):
    rules = rk.edition(edition)
    cases = load("solve", "twist.jsonl" if edition == "twist" else "dense.jsonl")
    case = max(cases, key=lambda case: (case["melded"], len(case["before"])))
    rough = rk.solve(case["before"], case["rack"], melded=True, rules=rules, tidy=False)
    monkeypatch.setattr("rummikub_core._solver.api.ALLOWANCE", allowance)
    tidy = rk.solve(case["before"], case["rack"], melded=True, rules=rules)
    assert (tidy.played, tidy.optimal) == (rough.played, True)
    assert rk.check_turn(case["before"], tidy.table, case["rack"], melded=True, rules=rules)
    broken = [count_broken(case["before"], each, rules) for each in (tidy, rough)]
    assert broken[0] < broken[1] if allowance > 1_000 else broken[0] <= broken[1]
