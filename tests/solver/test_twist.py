"""The search for plays with Twist's special jokers."""

import random
import re
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import rummikub_core as rk
from tests.oracle import referee
from tests.solver.checks import count_broken, hold_to_brute_force, texts
from tests.solver.twist_positions import TWIST, full_position


def best(table, rack, rules=TWIST, melded=True, **options):
    return rk.solve(table, rack, melded=melded, rules=rules, tidy=False, **options)


@pytest.mark.parametrize(("meld_then_play", "played"), [(False, "jd o12 o13"), (True, "jd k4 o12 o13")])
def test_a_first_play_gives_up_tiles_for_its_points(meld_then_play, played):
    position = "k1 k2 k3", "r1 r2 jd r5 r6 o12 o13 k4"
    rules = attrs.evolve(TWIST, meld_then_play=meld_then_play)
    assert texts(best(*position, rules, melded=False).played) == tuple(played.split())


@pytest.mark.slow
@pytest.mark.parametrize("meld_then_play", [False, True])
def test_that_first_play_matches_the_brute_force(meld_then_play):
    rules = attrs.evolve(TWIST, meld_then_play=meld_then_play)
    hold_to_brute_force(random.Random(0), "k1 k2 k3", "r1 r2 jd r5 r6 o12 o13 k4", False, rules)


def test_melds_that_leave_the_same_tiles_to_search_are_told_apart():
    answer = best("", "b4 r5 b5 k5 k6 r1 jc jc", melded=False)
    assert (str(answer.played), answer.optimal) == ("r5 b4 b5 k5 k6 jc jc", True)


def test_a_mirrored_group_grows_round_its_double_and_breaks_nothing():
    answer = rk.solve("b3 o3 jm jd", "b3 k3", melded=True, rules=TWIST, max_broken=0)
    assert (str(answer.played), count_broken("b3 o3 jm jd", answer, TWIST)) == ("b3 k3", 0)


@pytest.mark.parametrize("max_nodes", [30, 100, 300, 1_000_000])
@pytest.mark.parametrize(
    ("rules", "table", "rack"),
    [
        (TWIST, "jd jm o3 r3 | r1 r2 j r4-13 | o4 o5 o6 jd o9 jc | r5-9", "r3 k3"),
        (rk.Ruleset(colors=8), "r3 b3 o3 j | r1 r2 j r4-13 | g3 p3 w3 | r5-9", "r3 k3 c3 r4"),
    ],
)
def test_tidying_keeps_to_a_rule_against_rearranging_whatever_its_allowance(rules, table, rack, max_nodes):
    rules = rules.replace(rearranging=False)
    answer = rk.solve(table, rack, melded=True, rules=rules, max_nodes=max_nodes)
    assert rk.check_turn(table, answer.table, rack, melded=True, rules=rules)


def test_a_higher_limit_on_broken_sets_never_gives_a_worse_hint():
    table = "o2 jc b4 | k8 k9 k10 jd k13 | b9 b10 b11 b12 | r4 b4 o4 | r10 b10 o10 | k12 jm k12"
    answers = [
        best(table, "b2 b5 b7 o2 o5 o9 o11 r3 r12 k3 k5 k7", max_broken=most, max_nodes=400)
        for most in (0, 1, 2, 3, None)
    ]
    sizes = [len(each.played) for each in answers]
    assert sizes == sorted(sizes)
    assert not answers[-2].optimal


def upside_down(text):
    """The same tiles with their colours moved on by one, and each number counted from the other end."""
    return re.sub(r"([rbok])(\d+)", lambda tile: f"{'bokr'['rbok'.index(tile[1])]}{14 - int(tile[2])}", text)


def row_upside_down(row):
    """Turn a pinned row round, so that it reads as the same set does in a box that is upside down."""
    is_run = referee.readings_of(row, TWIST)[0].is_run
    row = re.sub(r"(j\w?)=(\d+)", lambda pin: f"{pin[1]}={14 - int(pin[2]) - (is_run and pin[1] == 'jd')}", row)
    return " jm ".join(" ".join(side.split()[::-1]) for side in upside_down(row).split("jm"))


@pytest.mark.parametrize("seed", [0, 1, 2, *[pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 16)]])
def test_full_positions_have_the_same_answer_upside_down(seed):
    # The walk goes one way, so the two searches have little in common.
    table, rack = full_position(seed, jokers=1 + seed % 8)
    turned = " | ".join(map(row_upside_down, referee.rows_of(table)))
    answers = best(table, rack, max_nodes=50_000), best(turned, upside_down(rack), max_nodes=50_000)
    assert {(len(each.played), each.optimal) for each in answers} == {(len(answers[0].played), True)}


def test_the_largest_box():
    rules = attrs.evolve(TWIST, colors=8, highest=26, copies=4, jokers=8)
    table = " | ".join(f"{color}1-26" for color in referee.COLORS * 3)
    answer = best(table, "jm jm jd jd jc jc j j c26 r1", rules)
    assert (len(answer.played), answer.optimal) == (10, True)


def test_special_jokers_on_a_closed_table_stay_where_they_are():
    answer = best("b2 jd b5 | o1 jm o1", "b3 b4 r10 k10 jd", melded=False)
    assert {"b2 jd b5", "o1 jm o1"} < set(map(str, answer.table))
    assert texts(answer.played) == ("jd", "k10", "r10")


@pytest.mark.parametrize("max_nodes", [0, 30, 300])
def test_a_small_budget_gives_a_legal_play_that_is_not_proved(max_nodes):
    table, rack = "k9 k10 jm jd=9 | r5 r6 r7 jm r7 r6 r5 | o2 o3 o4", "j o5 o8 o12 b12 b11 b8 k12 k7 k3 r2 r10 r1 r11"
    answer = best(table, rack, objective="points", max_nodes=max_nodes)
    assert not answer.optimal
    assert rk.check_turn(table, answer.table, rack, melded=True, rules=TWIST).legal


def test_threads_agree_with_one_thread():
    positions = [full_position(seed, jokers=3) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda position: best(*position), positions)) == [best(*each) for each in positions]
