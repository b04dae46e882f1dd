import copy
import pickle
import random
import runpy
import subprocess
import sys

import attrs
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import rummikub_core as rk
from rummikub_core import bots
from rummikub_core.pettingzoo import rummikub_v0
from tests.bots.marks import quick_only
from tests.bots.players import EDITIONS, SMALL, Bonus, Handicap, MoveLimit

from .driving import action_for, allowed, env_at, pick, position, random_steps

RULES = EDITIONS | {
    "small box": attrs.evolve(SMALL, jokers=0, rack_size=4),
    "forced": attrs.evolve(SMALL, rack_size=4, forced_play="always", pool_end="at_once", one_after_highest=True),
    "house rules": attrs.evolve(SMALL, rack_size=4, house_rules=[Bonus(100), MoveLimit(9)]),
    "seats differ": SMALL.replace(
        rack_size=4, draw_count=2, redeal_pairs=1, house_rules=[Handicap(0, "initial_meld", 0)]
    ),
}


# PettingZoo advises against a dict and against an empty mask at the end, and exempts its own classic games by name.
@pytest.mark.filterwarnings(
    "error",
    "ignore:Action mask numpy array is all zeros",
    "ignore:Observation is not a NumPy",
    "ignore:Observation space for each agent probably",
)
@pytest.mark.parametrize("name", quick_only(RULES, "small box", "forced", "house rules", "seats differ"))
def test_pettingzoo_conformance(name):
    rules = RULES[name]
    for make, players in [(rummikub_v0.env, rules.max_players), (rummikub_v0.raw_env, 2)]:
        env = make(players=players, rules=rules)
        for offset, agent in enumerate(env.possible_agents):
            env.action_space(agent).seed(offset)
        api_test(env, num_cycles=1000)
    seed_test(lambda: rummikub_v0.env(players=3, rules=rules))


def endings(env):
    seen = {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, info = env.last()
        seen[agent] = (reward, terminated, truncated, info.get("score"))
        env.step(None)
    assert not env.agents
    return [seen[agent] for agent in env.possible_agents]


def test_going_out_wins():
    env = env_at(position("r4 r5 r6", "r7", others=["k1", "k2 j"]), rummikub_v0.env)
    pick(env, "r7")
    assert (env.agent_selection, env.last()[1]) == ("player_0", 0)
    env.step(env.commit_action)
    assert endings(env) == [(1, True, False, 33), (-1, True, False, -1), (-1, True, False, -32)]


@pytest.mark.parametrize(
    ("others", "rewards"), [(["b5", "k5"], [0, 0, 0]), (["b5", "k6"], [1, 1, -1]), (["b4", "k6"], [-1, 1, -1])]
)
def test_blocked_round(others, rewards):
    env = env_at(position("", "r5", others=others, passes=2), rummikub_v0.env)
    env.step(env.draw_action)
    assert [ending[0] for ending in endings(env)] == rewards


def test_a_house_rule_ends_and_scores_the_round():
    rules = rk.Ruleset(house_rules=[MoveLimit(1), Bonus(100)])
    env = env_at(position("", "r5", others=["k9"], pool="b1 b2", rules=rules), rummikub_v0.env)
    env.step(env.draw_action)
    assert endings(env) == [(1, True, False, 109), (-1, True, False, -9)]


@pytest.mark.parametrize(
    ("forced_play", "pool", "may_draw"),
    [("always", "b9", False), ("empty_pool", "b9", True), ("empty_pool", "", False)],
)
def test_a_forced_play_cannot_be_dodged(forced_play, pool, may_draw):
    rules = rk.Ruleset(forced_play=forced_play)
    assert allowed(env_at(position("r4 r5 r6", "b1", pool=pool, rules=rules))) == {"draw"}
    env = env_at(position("r4 r5 r6", "r7 b1", pool=pool, rules=rules))
    assert allowed(env) == ({"r7", "draw"} if may_draw else {"r7"})
    if not may_draw:
        with pytest.raises(rk.RummikubError, match="the rules force a play"):
            env.step(env.draw_action)


def test_apply_keeps_the_arrangement_and_the_wrapper_follows():
    env = env_at(position("r4-9", "r10 b1", others=["r11 k1"], pool="o1"), rummikub_v0.env)
    assert not env.last()[0]["action_mask"][action_for(env, "r11")]
    env.unwrapped.apply(rk.Play("r4-6 | r7-10"))
    assert (str(env.game_state.table), env.agent_selection) == ("r4 r5 r6 | r7 r8 r9 r10", "player_1")
    pick(env, "r11")
    assert (str(env.picks), any(env.terminations.values())) == ("r11", False)


def test_apply_serves_as_a_step_of_agent_iter():
    env, rewards = rummikub_v0.env(rules=SMALL), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        if terminated:
            env.step(None)
        else:
            env.unwrapped.apply(bots.greedy(env.game_state.view(env.game_state.current)))
    assert env.game_state == bots.play_round([bots.greedy] * 2, seed=1, rules=SMALL).final
    assert sorted(rewards.values()) == [-1, 1]
    with pytest.raises(rk.RummikubError, match="round is over"):
        env.unwrapped.apply(rk.Draw())


@pytest.mark.parametrize(
    ("picks", "move", "message"),
    [
        ("", rk.Play("r4 r5 r6 b1"), "b1"),
        ("", rk.Resign(1), "cannot resign for seat 1"),
        ("", 54, "move must be a Play"),
        ("r7", rk.Pass(), "has picked r7"),
    ],
)
def test_a_refused_apply_changes_nothing(picks, move, message):
    env = env_at(state := position("r4 r5 r6", "r7 r8 b1"))
    pick(env, picks)
    with pytest.raises(rk.RummikubError, match=message):
        env.apply(move)
    assert (env.game_state, str(env.picks)) == (state, picks)


def test_the_wrapper_checks_order_and_bounds():
    env = rummikub_v0.env()
    with pytest.raises(AssertionError, match="reset"):
        env.step(0)
    with pytest.raises(AttributeError, match="before reset"):
        env.last()
    env.reset(seed=1)
    with pytest.raises(AssertionError, match="not in action space"):
        env.step(55)
    with pytest.raises(AssertionError, match="need to call step"):
        list(env.agent_iter(3))
    assert str(env) == "rummikub_v0"


def test_draw_action_draws_and_then_passes():
    env = env_at(position("", "r5", pool="b9"))
    env.step(env.draw_action)
    assert env.agent_selection == "player_1"
    env.step(np.int64(env.draw_action))
    assert [event.move for event in env.game_state.log] == [rk.Draw(), rk.Pass()]


def test_illegal_action_loses_when_wrapped():
    env = env_at(position("", "r5", others=["k1", "k2"]), rummikub_v0.env)
    env.step(env.commit_action)
    assert not env.observe("player_0")["action_mask"].any()
    assert endings(env) == [(-1, True, True, None), (0, True, True, None), (0, True, True, None)]


@pytest.mark.parametrize("agents_gone", [0, 1, 2])
def test_reset_after_an_illegal_action(agents_gone):
    env = env_at(position("", "r5"), rummikub_v0.env)
    env.step(env.commit_action)
    for _ in range(agents_gone):
        env.step(None)
    env.reset(seed=2)
    list(random_steps(env, random.Random(2)))
    assert sorted(ending[:3] for ending in endings(env)) == [(-1, True, False), (1, True, False)]


@pytest.mark.parametrize(
    ("picks", "action", "message"),
    [
        ("", "commit", "nothing is picked"),
        ("r8", "commit", "the picks are not a legal play"),
        ("r8", "draw", "must end in a commit"),
        ("r8", "r8", "there is no r8 left on the rack"),
        ("r8", "b1", "no legal play lays r8 b1"),
        ("", 55, "action must be from 0 to 54, not 55"),
        ("", -1, "not -1"),
        ("", 10**5000, "more than 20 digits"),
        ("", True, "not bool"),
        ("", None, "not None"),
        ("", float("nan"), "not float"),
    ],
    ids=lambda value: "huge" if isinstance(value, int) and value > 100 else None,
)
def test_illegal_action_raises_and_changes_nothing_when_raw(picks, action, message):
    env = env_at(position("r4 r5 r6", "r7 r8 b1"))
    pick(env, picks)
    if isinstance(action, str):
        action = {"commit": env.commit_action, "draw": env.draw_action}.get(action) or action_for(env, action)
    before = (env.game_state, env.picks, allowed(env))
    with pytest.raises(rk.RummikubError, match=message):
        env.step(action)
    assert (env.game_state, env.picks, allowed(env)) == before


def test_step_after_everyone_has_left():
    env = env_at(position("", "r5", passes=1))
    env.step(env.draw_action)
    endings(env)
    assert not env.observe(env.agent_selection)["action_mask"].any()
    with pytest.raises(rk.RummikubError, match="call reset"):
        env.step(None)


def deals(env, seeds):
    return [env.reset(seed=seed) or env.game_state for seed in seeds]


def test_a_seed_fixes_the_deal_and_the_unseeded_ones_after_it():
    env = rummikub_v0.env(players=3)
    first = deals(env, [7, None, None])
    assert first[0] == rk.GameState.deal(3, seed=7)
    assert len(set(first)) == 3
    assert deals(env, [np.int64(7), None, None]) == first
    assert not set(deals(env, [8, None, None])) & set(first)


def test_never_seeded_environments_differ():
    assert deals(rummikub_v0.env(), [None]) != deals(rummikub_v0.env(), [None])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["copy", "pickle"])
def test_a_copy_made_in_mid_turn_plays_on_identically(clone):
    env = rummikub_v0.env(players=3)
    env.reset(seed=4)
    next(step for step in random_steps(env, random.Random(0)) if env.picks)
    twin = clone(env)
    for each in (env, twin):
        list(random_steps(each, random.Random(1)))
    assert twin.game_state == env.game_state
    assert deals(twin, [None]) == deals(env, [None])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 5}, "players"),
        ({"players": True}, "not bool"),
        ({"rules": "xp"}, "must be a Ruleset"),
        ({"rules": rk.Ruleset(rack_size=60)}, "need 120 tiles"),
        ({"render_mode": "rgb_array"}, "Choose from: human, ansi"),
    ],
)
def test_bad_settings(options, message):
    with pytest.raises(rk.RummikubError, match=message):
        rummikub_v0.env(**options)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": "7"}, "seed must be a whole number"),
        ({"seed": 10**5000}, "seed must have fewer"),
        ({"options": ["state"]}, "options must be a dict"),
        ({"options": {"state": "r1"}}, "must be a GameState"),
        ({"options": {"state": rk.GameState.deal(2, seed=0)}}, "its 3 players"),
        ({"options": {"state": rk.GameState.deal(3, seed=0, rules=rk.edition("xp"))}}, "this environment's rules"),
        ({"options": {"state": rk.GameState.deal(3, seed=0).resign(1)}}, "nobody has left"),
        ({"options": {"state": position("", "r1", others=["r2", "r3"], passes=3)}}, "not over"),
    ],
)
def test_bad_reset_changes_nothing(arguments, message):
    env = rummikub_v0.env(players=3)
    expected = deals(env, [1, None, 1])
    with pytest.raises(rk.RummikubError, match=message):
        env.reset(**arguments)
    assert [env.game_state, *deals(env, [None])] == expected[:2]


@pytest.mark.parametrize("method", ["observe", "action_space", "observation_space"])
def test_unknown_agent(method):
    with pytest.raises(rk.RummikubError, match=r"Unknown agent 'player_\\x1b'"):
        getattr(rummikub_v0.raw_env(), method)("player_\x1b")


def test_ansi_rendering(capsys):
    env = env_at(position("r4 j r6 | b1 b2 b3", "r7 r8", pool="o2"), rummikub_v0.env, render_mode="ansi")
    pick(env, "r8")
    assert env.render().splitlines() == [
        "Table:",
        "  r4 j=5 r6",
        "  b1 b2 b3",
        "Pool: 1 tile",
        "player_0: r7",
        "player_1: k1",
        "player_0 has picked r8",
    ]
    pick(env, "r7")
    env.step(env.commit_action)
    assert env.render().endswith("player_0: no tiles\nplayer_1: k1\nScores: player_0 +1, player_1 -1")
    assert capsys.readouterr().out == ""


def test_human_rendering_prints_at_reset_and_each_step(capsys):
    env = env_at(position("", "r7", melded=False), rummikub_v0.env, render_mode="human")
    env.step(env.draw_action)
    assert env.render() is None
    round_text = "Table: empty\nPool: 0 tiles\nplayer_0 (not melded): r7\nplayer_1 (not melded): k1\n"
    assert capsys.readouterr().out == "".join(f"{round_text}player_{seat} is to move\n\n" for seat in (0, 1, 1))


def test_render_without_a_mode_warns():
    with pytest.warns(UserWarning, match="render_mode"):
        assert rummikub_v0.raw_env().render() is None


@pytest.mark.parametrize("missing", ["pettingzoo", "gymnasium", "numpy"])
def test_missing_extra_is_named(missing):
    code = f"import sys; sys.modules['{missing}'] = None; import rummikub_core.pettingzoo"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert run.stderr.splitlines()[-1].endswith("install the extra, rummikub-core[pettingzoo]")


def test_the_error_for_a_missing_extra_is_an_import_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    for name in [name for name in sys.modules if name.startswith("rummikub_core.pettingzoo")]:
        monkeypatch.delitem(sys.modules, name)
    with pytest.raises(ImportError, match="needs gymnasium: install the extra"):
        __import__("rummikub_core.pettingzoo")


def test_example(capsys):
    runpy.run_module("examples.masked_random_policy", run_name="__main__")
    lines = capsys.readouterr().out.splitlines()
    assert sorted(line.split(":")[0] for line in lines[:4]) == [f"player_{seat}" for seat in range(4)]
    assert sum(int(line.split()[-1]) for line in lines[:4]) == 0
    assert any("reward +1" in line for line in lines[:4])
    assert lines[-1].startswith("Scores: ")
