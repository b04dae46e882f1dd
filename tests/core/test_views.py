import inspect
import pickle
import subprocess
import sys
from collections import Counter
from itertools import permutations

import pytest

import rummikub_core as rk
from rummikub_core._game import sampling

from .support import position, refused

TINY = {"colors": 3, "highest": 3, "copies": 1, "jokers": 1}


def test_a_view_is_the_state_less_what_is_hidden():
    state = (
        position(["r1", "b1 b2", "o1 o2 o3"], table="k1-3", pool="r2 r3", melded=[True, False, True]).draw().resign(2)
    )
    for view in state.view(1), state.view(None):
        assert (view.rack_sizes, view.pool_size, view.players, view.is_over) == ((2, 2, 3), 1, 3, False)
        for name in "rules", "table", "melded", "current", "passes", "resigned", "log", "result":
            assert getattr(view, name) == getattr(state, name)
    assert (state.view(1).seat, state.view(1).rack) == (1, state.racks[1])
    assert repr(state.view(1)) == "<View of seat 1: 3 players, seat 1 to move, 1 set, 1 in the pool>"
    assert repr(state.view(None)) == "<SpectatorView: 3 players, seat 1 to move, 1 set, 1 in the pool>"
    assert not any(hasattr(state.view(None), name) for name in ("seat", "rack", "unseen", "racks", "pool"))
    assert position(["r1", "r2"], passes=1).view(0).passes == 1


@pytest.mark.parametrize("seat", [1, None])
def test_nothing_hidden_shows(seat):
    def seen(state):
        with pytest.raises(rk.IllegalMoveError) as caught:
            state.play("k11 k12 k13")
        view = state.view(seat)
        return view, hash(view), pickle.dumps(view), repr(view), repr(state), repr(state.log), caught.value.violations

    one = position(["k11 k12", "r1"], pool="k13 b5").draw()
    other = position(["o1 j", "r1"], pool="b9 o2").draw()
    assert seen(one) == seen(other)
    assert one.view(0) != other.view(0)


def test_unseen():
    assert str(position(["b1 j", "b2"], table="r1-3", **TINY).view(0).unseen) == "b2 b3 o1 o2 o3"


def test_live_feedback_is_for_the_seat_of_the_view():
    view = position(["k1", "r4-6 b1"], table="o1-3", melded=[True, False], initial_meld=20).view(1)
    verdict = view.check(["o1-3", "r4-6", "b1"])
    assert [each is not None for each in verdict.sets] == [True, True, False]
    assert (str(verdict.played), verdict.points_laid, verdict.points_short) == ("r4 r5 r6 b1", 15, 5)


def test_solving_is_for_the_seat_of_the_view():
    racks, table = ["k1", "r1-3 o13 b3 k3 o4"], "o1-3"
    view = position(racks, table=table, joker_penalty=1).view(1)
    for options in {}, {"must_play": "b3"}, {"objective": lambda tile: -1}, {"tidy": False}, {"max_nodes": 1}:
        assert view.solve(**options) == rk.solve(table, racks[1], melded=True, rules=view.rules, **options)
    assert not position(racks, table=table, melded=[True, False]).view(1).solve().played
    assert position(racks, table=table, melded=[True, False], initial_meld=9).view(1).solve().played


def test_a_view_passes_on_the_options_of_solve_and_has_its_defaults(monkeypatch):
    view, given = position(["k1", "r1-3"]).view(1), []
    chosen = {"objective": "points", "must_play": "r1", "tidy": False, "max_broken": 1, "max_nodes": 5}
    defaults = {name: inspect.signature(rk.solve).parameters[name].default for name in chosen}
    monkeypatch.setattr("rummikub_core._solver.api.solve", lambda *position, **options: given.append(options))
    view.solve(**chosen)
    view.solve()
    assert given == [{"melded": True, "rules": view.rules} | options for options in (chosen, defaults)]


def test_playing_and_saving_a_round_does_not_load_the_solver():
    code = """if True:
        import sys, rummikub_core as rk
        state = rk.GameState.deal(2, seed=1).draw().time_up("r1 r2")
        state.view(0).check("r1-3"), rk.loads(rk.dumps(state.resign(0)), rk.GameState)
        print([name for name in sys.modules if "_solver" in name])
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_draw_or_pass_is_the_one_that_the_rules_allow():
    state = position(["r1", "r2"], pool="k1")
    for move in rk.Draw(), rk.Pass():
        assert state.view(0).draw_or_pass == state.view(1).draw_or_pass == move
        state = state.apply(move)


def test_a_seed_gives_the_same_sample_everywhere():
    state = position(["r1 r2", "k1", "b5 j"], pool="o1 o2").view(1).sample(1)
    assert [*map(str, state.racks), *map(str, state.pool)] == ["o5 k5", "k1", "o8 o12", "k5", "k3"]


@pytest.mark.parametrize(
    ("limits", "racks"),
    [
        ({}, ["r10 b2 b2", "k4 k7"]),
        ({"_MOST_DEALS": 0, "_MIXING_STEPS": 0}, ["b4 b9 o1", "r7 o4"]),
        ({"_MOST_DEALS": 0, "_MIXING_STEPS": 300}, ["o1 o4 o9", "r1 o10"]),
    ],
    ids=["dealt", "searched", "mixed"],
)
def test_a_seed_gives_the_same_sample_after_the_end(limits, racks, monkeypatch):
    for name, limit in limits.items():
        monkeypatch.setattr(sampling, name, limit)
    view = position(["j r2", "k1 k9 o4", "b5 b6"], passes=3, joker_penalty=7, blocked_scoring="differences").view(0)
    state = view.sample(1)
    assert (state.view(0), [str(rack) for rack in state.racks[1:]]) == (view, racks)


def test_a_sample_has_the_view():
    state = rk.GameState.deal(4, seed=3, first=0).draw().resign(3)
    view = state.view(1)
    assert view.sample(5).view(1) == view
    assert view.sample(5) == view.sample(5) != view.sample(6)
    assert sum(view.sample(5).racks, rk.Rack.parse(view.sample(5).pool)) == view.unseen + view.rack
    with refused("seed must be a whole number, not None"):
        view.sample(None)


def assert_uniform(view, allowed, each=80):
    seen = Counter(view.sample(seed) for seed in range(each * len(allowed)))
    assert set(seen) == allowed
    freedom = len(allowed) - 1
    assert sum((count - each) ** 2 / each for count in seen.values()) < freedom + 4 * (2 * freedom) ** 0.5


def test_samples_are_uniform():
    def state(a, b, c, d):
        return position([[a], "b1-3", [b, c]], table="r1-3", pool=[d], **TINY)

    assert_uniform(
        state("o1", "o2", "o3", "j").view(1), {state(*order) for order in permutations(["o1", "o2", "o3", "j"])}
    )


@pytest.mark.parametrize("searched", [False, True])
def test_samples_are_uniform_after_the_end(searched, monkeypatch):
    def state(rack):
        return position([rack, "o1", ""], table="r1-3", joker_penalty=3, **TINY)

    if searched:
        monkeypatch.setattr(sampling, "_MOST_DEALS", 0)
        monkeypatch.setattr(sampling, "_MIXING_STEPS", 40)
    worth_five = {state([two, three]) for two in ("b2", "o2") for three in ("b3", "o3", "j")}
    assert_uniform(state("b2 b3").view(1), worth_five, each=40)


def test_a_sample_searches_for_scores_that_no_deal_gave(monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_DEALS", 1)
    monkeypatch.setattr(sampling, "_MIXING_STEPS", 50)
    view = position(["", "r1 b2", "o5"], pool="k3 k4").view(2)
    assert view.sample(0).view(2) == view


@pytest.mark.slow
def test_a_sample_finds_unlikely_scores():
    racks = ["", "r1 r1 b1 b1 o1 o1 k1 k1 r2", "j j r13 r13 b13 b13 k12", "o5"]
    view = position(racks, pool="k3 k4").view(3)
    assert view.sample(0).view(3) == view


def test_a_sample_that_finds_no_scores_says_so(monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_DEALS", 1)
    monkeypatch.setattr(sampling, "_MOST_SWAPS", 1)
    with refused("The round is over, and no racks were found that give its scores", rk.SearchLimitError):
        position(["", "j j r13"]).view(0).sample(0)


def test_a_sample_with_no_hidden_rack():
    view = position(["", "r1"], pool="k1").view(1)
    assert view.sample(0).view(1) == view
