"""`max_broken` in the corners of the rules, and on tables that are too large for the brute force."""

import random

import pytest

import rummikub_core as rk
from tests.solver.checks import count_broken
from tests.solver.strategies import full_position

FREE_JOKERS, ONE_AFTER_13 = rk.edition("free-jokers"), rk.Ruleset(one_after_highest=True)


@pytest.mark.parametrize(
    ("rules", "table", "rack", "most", "played"),
    [
        pytest.param(rk.Ruleset(), "b9 j b11 | k1 k2 k3", "b10 o7 o8", 0, "", id="swapping a joker out breaks its set"),
        pytest.param(rk.Ruleset(), "b9 j b11 | k1 k2 k3", "b10 o7 o8", 1, "b10 o7 o8", id="and no other"),
        pytest.param(rk.Ruleset(), "b9 j b11 | k1 k2 k3", "b10", 1, "", id="a retrieved joker needs a new set"),
        pytest.param(FREE_JOKERS, "b9 j b11 | k1 k2 k3", "b10", 1, "b10", id="unless the rules say otherwise"),
        pytest.param(
            rk.Ruleset(), "b9 j b11 | k1-3 | o1-3", "b10 k1 k2 k3", 1, "b10 k1 k2 k3", id="a repeated set is new"
        ),
        pytest.param(
            rk.edition("sabra"),
            "r1-3 | r4-6 | r3 r4 r5 r6 j",
            "b3 k3 b4 k4 b5 k5 b6 k6",
            1,
            "b3 b4 b5 b6 k3 k4 k5 k6",
            id="a locked set can take its tiles from two that stay whole",
        ),
        pytest.param(
            rk.Ruleset(colors=6, jokers=3, joker_release="rack_or_table", joker_needs_new_set=False),
            "k1 p1 j j | r1 k1 j | b7-9",
            "k4",
            1,
            "k4",
            id="a joker stays in the place of another, which is retrieved",
        ),
        pytest.param(ONE_AFTER_13, "r1-13 | b1-3", "r1", 0, "", id="no run has two 1s"),
        pytest.param(ONE_AFTER_13, "r1-13 | b1-3", "r1", 1, "r1", id="so it has to be cut"),
        pytest.param(ONE_AFTER_13, "r11 r12 r13 r1 | b2-4", "b1 k1 o1", 0, "b1 o1 k1", id="a high 1 stays"),
        pytest.param(rk.edition("twist"), "r3 jm r3 | b1-3", "r4 r4 r2", 0, "r4 r4", id="a mirror grows in pairs"),
        pytest.param(rk.edition("twist"), "r3 jm r3 | b1-3", "k3 k3", 0, "k3 k3", id="or into a group"),
        pytest.param(rk.edition("twist"), "r3 r4 jc | b1-3", "r6 k6 b6 b7", 0, "r6 b6 k6", id="an open end"),
    ],
)
def test_corners(rules, table, rack, most, played):
    best = rk.solve(table, rack, melded=True, rules=rules, max_broken=most)
    assert (str(best.played), best.optimal) == (played, True)


def test_no_rearranging_is_a_limit_of_none_whatever_is_asked():
    rules = rk.Ruleset(rearranging=False)
    assert str(rk.solve("r4-8", "r6 r9", melded=True, rules=rules, max_broken=5).played) == "r9"
    assert not rk.can_play("r4-8", "r6", melded=True, rules=rules)


def test_a_first_play_that_may_use_the_table_keeps_to_the_limit():
    options = {"melded": False, "rules": rk.edition("sabra")}
    assert str(rk.solve("r4-8 | b1-3", "r6 b4 k10-12", max_broken=0, **options).played) == "b4 k10 k11 k12"
    assert not rk.solve("r4-8 | b1-3", "r6 b4 k1-3", max_broken=1, **options)


@pytest.mark.parametrize("edition", ["standard", "lemada-2019", "pressman-2009", "sabra", "xp"])
def test_with_room_to_break_enough_it_agrees_with_the_optimizer_on_full_tables(edition):
    rules = rk.edition(edition)
    for seed in range(6):
        position = full_position(random.Random(seed), rules, 30, 8)
        best = rk.solve(*position, melded=True, rules=rules)
        needed = count_broken(position[0], best, rules)
        options = {"melded": True, "rules": rules}
        assert len(rk.solve(*position, max_broken=needed, **options).played) == len(best.played)
        assert not (needed and rk.can_play(*position, must_play=best.played, max_broken=needed - 1, **options))


@pytest.mark.parametrize("max_nodes", [0, 5, 15])
def test_a_small_budget_still_keeps_to_the_limit(max_nodes):
    table, rack = full_position(random.Random(3), rk.Ruleset(), 50, 25, 1)
    best = rk.solve(table, rack, melded=True, max_broken=2, max_nodes=max_nodes)
    assert (bool(best), best.optimal) == (True, False)
    assert rk.check_turn(table, best.table, rack, melded=True)
    assert count_broken(table, best, None) <= 2


def test_the_largest_box():
    rules = rk.Ruleset(colors=8, highest=26, copies=4, jokers=8, one_after_highest=True)
    table, rack = full_position(random.Random(1), rules, 300, 20, 8)
    best = rk.solve(table, rack, melded=True, rules=rules, max_broken=1, max_nodes=5_000)
    assert rk.check_turn(table, best.table, rack, melded=True, rules=rules)
    assert count_broken(table, best, rules) <= 1
