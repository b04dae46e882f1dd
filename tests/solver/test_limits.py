import gc
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import attrs
import pytest

import rummikub_core as rk
from rummikub_core._rules.box import box_of
from rummikub_core._solver.bounds.plain import choices
from rummikub_core._solver.bounds.plain.grid import PlainWalk
from rummikub_core._solver.bounds.protocol import Supply
from rummikub_core._solver.budget import NEVER, Budget
from rummikub_core._solver.question import Weights
from rummikub_core._tiles.counts import items_of, without_jokers
from tests.core.support import MostTiles
from tests.oracle.extra_sets import OddOrEven
from tests.solver.strategies import full_position

TABLE = (
    "r8 r9 r10 r11 r12 | r3 r4 r5 | k8 o8 r8 | j b8 b9 | b13 r13 o13 k13 | j r1 o1 | o4 o5 o6 o7 | b3 b4 b5 b6 b7 | "
    "b6 r6 k6 o6 | o10 r10 b10 | o5 r5 b5 k5 | o1 o2 o3 | k1 k2 k3 k4"
)
RACK = "r12 o9 o3 b12 o2 r9 o12 o7 b2 k7 k7 k2 b7 r2 o4 k4 b10 b1 o10 k13 o12 b12 b4 k8 b9 k3"
LARGEST = rk.Ruleset(colors=8, highest=26, copies=4, jokers=8)


@pytest.mark.parametrize("max_nodes", [0, 1, 30, 100, 300])
def test_a_small_budget_gives_a_legal_play_and_always_the_same_one(max_nodes):
    rules = rk.edition("pressman-2009")
    cold, warm = (rk.solve(TABLE, RACK, melded=True, rules=rules, max_nodes=max_nodes) for _ in range(2))
    assert (str(cold.table), cold.optimal) == (str(warm.table), False)
    assert rk.check_turn(TABLE, cold.table, RACK, melded=True, rules=rules).played == cold.played
    assert rk.check_turn(TABLE, cold.table, RACK, melded=True, rules=rules).legal


@pytest.mark.parametrize("edition", ["standard", "sabra"])
def test_with_no_budget_a_first_play_is_still_legal_and_has_what_it_must(edition):
    rules, rack = rk.edition(edition), "r1 r2 r3 b8 b9 b10 k5 k6 k7 o13"
    best = rk.solve("r4 r5 r6", rack, melded=False, rules=rules, must_play="r1", max_nodes=0)
    assert ("r1" in best.played, best.optimal) == (True, False)
    assert rk.check_turn("r4 r5 r6", best.table, rack, melded=False, rules=rules)
    hopeless = rk.solve("r4 r5 r6", rack, melded=False, rules=rules, must_play="o13", max_nodes=0)
    assert (bool(hopeless), hopeless.optimal) == (False, False)


def test_questions_with_no_partial_answer_raise():
    with pytest.raises(rk.SearchLimitError, match="max_nodes=1 before it knew whether there is a play"):
        rk.can_play(TABLE, RACK, melded=True, max_nodes=1)
    with pytest.raises(rk.SearchLimitError, match="max_nodes=1 before it knew the next play"):
        next(rk.plays(TABLE, RACK, melded=True, max_nodes=1))
    with pytest.raises(rk.SearchLimitError, match="max_nodes=1 before it knew whether the tiles make a table"):
        rk.arrange(rk.Table.parse(TABLE).tiles, max_nodes=1)


@pytest.mark.parametrize("rack", ["r7 r7 b13 o13 k3 k4 k11", "b13 k8"])
def test_a_simple_play_is_found_on_a_table_that_is_too_hard_to_rearrange_freely(rack):
    rules = rk.Ruleset(one_after_highest=True, joker_release="free", house_rules=[OddOrEven()])
    table = (
        "o1-4 | o3-7 | o7-11 | o10-12 | r1 b1 o1 k1 | r5 b5 k5 | b6 o6 k6 | r8 o8 k8 | r9 b9 k9 | r12 o12 k12 | "
        "k11 k12 j k1 | r2 r4 r6 r8 | k2 k4 k6 | b3 b5 b7 | b8 b10 b12 | b8 b10 b12"
    )
    assert rk.can_play(table, rack, melded=True, rules=rules, max_nodes=50_000)


def test_plays_is_lazy_and_its_budget_is_for_each_play():
    found = list(islice(rk.plays(TABLE, RACK, melded=True, tidy=False, max_nodes=20_000), 150))
    assert len({each.played for each in found}) == 150


@pytest.mark.parametrize(
    ("edition", "table", "rack", "tiles"),
    [
        ("pressman-2009", TABLE, RACK, 25),
        (
            "xp",
            "k9 k10 k11 | r13 b13 k13 | b7 j b9 b10 | o8 o9 o10 | r11 r12 r13 | o1 o2 o3 | r4 r5 r6 | b3 b4 b5 | "
            "r5 o5 k5 | b12 o12 j | b2 b3 j | k10 k11 k12 | b6 b7 j",
            "r1 r9 o12",
            0,
        ),
    ],
)
def test_hard_joker_positions_stay_far_below_the_default_budget(edition, table, rack, tiles):
    best = rk.solve(table, rack, melded=True, rules=rk.edition(edition), tidy=False, max_nodes=50_000)
    assert (len(best.played), best.optimal) == (tiles, True)


def test_the_largest_box():
    table, rack = full_position(random.Random(1), LARGEST, 300, 20, 8)
    best = rk.solve(table, rack, melded=True, rules=LARGEST, max_nodes=20_000)
    assert rk.check_turn(table, best.table, rack, melded=True, rules=LARGEST).legal
    whole_box = [rk.Tile(color, number) for color in rk.Color for number in range(1, 27)] * 4 + [rk.JOKER] * 8
    assert sorted(rk.arrange(whole_box, rules=LARGEST).tiles) == sorted(whole_box)


def test_the_largest_box_has_room_for_twelve_of_one_face():
    table = " | ".join(["c3 c4 j=5", "j=5 c6 c7"] * 4)
    best = rk.solve(table, "c5 c5 c5 c5 w5 w5 p5 p5", melded=True, rules=LARGEST, tidy=False, must_play="w5")
    assert (len(best.played), best.optimal) == (8, True)


@pytest.mark.parametrize("sign", [1, -1])
def test_weights_whose_sums_pass_64_bits_are_told_apart_by_one(sign):
    rack = "r1 r1 r3 r3 b1 b1 b3 b3 k13 k13 o13 o13 r11 r11 b9 b9"
    for favourite in "r1", "b9", "k13":

        def weight(tile, favourite=favourite):
            return sign * (10**18 - 1) + (str(tile) == favourite)

        best = rk.solve("r5 r6 j=7 | k5 b5 j=5", rack, melded=True, objective=weight, rules=rk.edition("free-jokers"))
        plays = rk.plays("r5 r6 j=7 | k5 b5 j=5", rack, melded=True, tidy=False, rules=rk.edition("free-jokers"))
        assert best.optimal
        assert sum(map(weight, best.played)) == max(sum(map(weight, each.played)) for each in plays)


def test_the_greatest_budget_does_not_overflow():
    assert rk.solve(TABLE, RACK, melded=True, tidy=False, max_nodes=10**18).optimal


def long_walk(budget):
    """One search that uses up any budget, and calls nothing outside the walk."""
    box, rng = box_of(LARGEST), random.Random(0)
    weights = Weights(0, {code: rng.randint(-1000, 1000) for code, _ in items_of(box.counts)})
    PlainWalk(box, weights, budget).cost(Supply(0, without_jokers(box.counts), 0, (), 0, 0), 0, NEVER)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs a timer")
def test_ctrl_c_stops_a_long_search():
    budget = Budget(1_000_000)
    usual = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    gc.disable()  # or the interrupt could land in Hypothesis's callback for the collector, and be lost
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
    try:
        with pytest.raises(KeyboardInterrupt):
            long_walk(budget)
    finally:
        gc.enable()
        signal.signal(signal.SIGVTALRM, usual)
    assert budget.steps > 0
    assert rk.solve(TABLE, RACK, melded=True, tidy=False).optimal


def test_another_thread_runs_during_a_long_search():
    budget, seen = Budget(10**7), []
    full = budget.steps
    searcher = threading.Thread(target=long_walk, args=[budget])
    searcher.start()
    while searcher.is_alive():
        if 0 < budget.steps < full:
            seen.append(rk.solve("r4 r5 r6", "r7", melded=True).played)
            budget.refill(0)
    assert seen == [rk.Rack.parse("r7")]


@pytest.mark.skipif(rk.COMPILED, reason="compiled constants cannot be patched")
def test_caches_that_forget_all_the_time_change_nothing(monkeypatch):
    wanted = rk.solve(TABLE, RACK, melded=True)
    monkeypatch.setattr(choices, "_CACHE_SIZE", 1)
    assert str(rk.solve(TABLE, RACK, melded=True).table) == str(wanted.table)


def test_threads_agree_with_one_thread():
    positions = [full_position(random.Random(seed), rk.Ruleset(), 40, 12) for seed in range(24)]

    def answer(position):
        return str(rk.solve(*position, melded=True, objective="points").table)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(answer, positions)) == list(map(answer, positions))


@attrs.frozen
class NoSetWith:
    name = "no_set_with"
    tile: str

    def check(self, turn):
        if any(self.tile in each.texts for each in turn.after):
            yield rk.Violation(code="banned", message="That tile may not be laid")


def test_a_house_rule_that_ignores_the_table_is_solved_with_proof():
    best = rk.solve(
        "r4 r5 r6", "r1 r2 r3 r7 r8", melded=True, objective="points", rules=rk.Ruleset(house_rules=[MostTiles(3)])
    )
    assert (str(best.played), best.optimal) == ("r3 r7 r8", True)


def test_a_house_rule_that_refuses_too_many_plays_still_gets_a_legal_one():
    rules = rk.Ruleset(house_rules=[MostTiles(3)])
    best = rk.solve(TABLE, RACK, melded=True, rules=rules, max_nodes=20_000)
    assert (len(best.played), best.optimal) == (3, False)
    assert rk.check_turn(TABLE, best.table, RACK, melded=True, rules=rules).legal


def test_a_play_with_too_many_tables_to_try_leaves_the_answer_unproved():
    rules = rk.Ruleset(house_rules=[NoSetWith("b2")])
    best = rk.solve(TABLE, "b2 r2", melded=True, rules=rules, max_nodes=20_000)
    assert (str(best.played), best.optimal) == ("r2", False)
    with pytest.raises(rk.SearchLimitError):
        rk.can_play(TABLE, "b2", melded=True, rules=rules, max_nodes=500)


@attrs.frozen
class LeavesNoPlay:
    name = "leaves_no_play"

    def check(self, turn):
        if rk.solve(turn.after, turn.rack - turn.played, melded=True, tidy=False):
            yield rk.Violation(code="more", message="More can be played")


def test_a_house_rule_may_call_solve():
    rules = rk.Ruleset(house_rules=[LeavesNoPlay()])
    best = rk.solve("r4 r5 r6", "r2 r3 r7 k1", melded=True, rules=rules, objective=lambda tile: -1)
    assert (str(best.played), best.optimal) == ("r2 r3 r7", True)
