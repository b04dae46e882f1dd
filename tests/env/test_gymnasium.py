import copy
import pickle
import random
import subprocess
import sys

import attrs
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import rummikub_core as rk
from rummikub_core import bots
from rummikub_core.gymnasium import RummikubEnv, _env
from tests.bots.marks import quick_only
from tests.bots.players import SMALL, Bonus, idle

from .driving import action_for, env_at, pick, position


def started(state, opponent=idle, **options):
    env = RummikubEnv([opponent] * (state.players - 1), rules=state.rules, **options)
    env.reset(options={"state": state})
    return env


def steps_of_a_round(env, rng):
    """Yield what each step returns, for random legal actions."""
    terminated = False
    while not terminated:
        _, _, terminated, _, _ = answer = env.step(rng.choice(env.action_masks().nonzero()[0]))
        yield answer


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", quick_only(["standard", "xp", "twist", "nz-2024"], "standard"))
def test_gymnasium_conformance(name):
    options = {"opponents": [bots.greedy, bots.beginner], "rules": rk.edition(name), "reward": "score"}
    check_env(gymnasium.make("rummikub_core/Rummikub-v0", **options).unwrapped)


def test_the_registered_id_is_made_and_masked_as_stable_baselines3_does_it():
    """Its make_vec_env and maybe_make_env ask for "rgb_array", and fall back on a TypeError alone."""
    name = "rummikub_core.gymnasium:rummikub_core/Rummikub-v0"
    with pytest.warns(UserWarning, match="render_mode"), pytest.raises(TypeError, match="Choose from: human, ansi"):
        gymnasium.make(name, render_mode="rgb_array")
    env = gymnasium.make(name)
    env.reset(seed=7)
    assert env.get_wrapper_attr("action_masks")().tolist() == env.unwrapped.action_masks().tolist()
    *_, terminated, _, _ = env.step(np.array(env.unwrapped.draw_action))  # what predict() returns
    assert not terminated


@pytest.mark.parametrize(
    "rules", [SMALL.replace(forced_play="always"), *quick_only([rk.Ruleset(), rk.edition("twist")])]
)
def test_the_agent_is_asked_only_real_choices_and_sees_what_rummikub_v0_shows(rules):
    env = RummikubEnv([bots.greedy], rules=rules)
    assert env.observation_space.contains(env.reset(seed=3)[0])
    for observation, reward, terminated, truncated, info in steps_of_a_round(env, random.Random(3)):
        assert env.observation_space.contains(observation)
        assert info["action_mask"].tolist() == env.action_masks().tolist()
        assert (truncated, "score" in info, reward != 0) == (False, terminated, terminated)
        if not terminated:
            twin = env_at(env.game_state)
            pick(twin, str(env.picks))
            assert twin.observe("player_0")["observation"].tolist() == observation.tolist()
            assert twin.observe("player_0")["action_mask"].tolist() == env.action_masks().tolist()
            assert env.action_masks().sum() > 1
    assert env.action_masks().dtype == bool
    assert not env.action_masks().any()


@pytest.mark.parametrize(
    ("house_rules", "reward", "expected", "score"),
    [((), "win", 1, 9), ((), "score", 9, 9), ([Bonus(100)], "score", 109, 109)],
)
def test_forced_steps_are_taken_up_to_the_reward(house_rules, reward, expected, score):
    env = started(
        position("r4 r5 r6", "r7 r8", others=["k9"], rules=rk.Ruleset(house_rules=house_rules)), reward=reward
    )
    _, reward, terminated, _, info = env.step(np.array(action_for(env, "r8")))
    assert (reward, terminated, info["score"], info["illegal_action"]) == (expected, True, score, False)
    with pytest.raises(rk.RummikubError, match="call reset"):
        env.step(env.draw_action)


@pytest.mark.parametrize(("reward", "expected"), [("win", -1), ("score", -15)])
def test_a_forbidden_action_resigns(reward, expected):
    env = started(position("r4 r5 r6", "r7 r8", others=["k9", "k8"], pool="o1"), reward=reward)
    _, reward, terminated, _, info = env.step(env.commit_action)
    assert (reward, terminated, info["score"], info["illegal_action"]) == (expected, True, -15, True)


def test_a_bot_keeps_its_arrangement():
    state = position("r4-9", "k1 k2 k3 o1", others=["r10 b1"], pool="o7 o9")
    env = started(state, lambda view: rk.Play("r4-6 | r7-10"))
    env.step(env.draw_action)
    assert str(env.game_state.table) == "r4 r5 r6 | r7 r8 r9 r10"


def test_a_seed_fixes_the_deal_and_the_unseeded_ones_after_it():
    def rounds(*seeds):
        env = RummikubEnv()
        return [env.reset(seed=seed) and env.game_state for seed in seeds]

    first = rounds(7, None, None)
    assert first == rounds(np.int64(7), None, None) != rounds(8, None, None)
    assert len(set(first)) == 3
    assert first[0].pool[-1] == rk.GameState.deal(2, seed=7).pool[-1]
    assert rounds(None) != rounds(None)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["copy", "pickle"])
def test_a_copy_plays_on_identically(clone):
    env = RummikubEnv(rules=SMALL)
    env.reset(seed=4)
    twin = clone(env)
    for each in (env, twin):
        list(steps_of_a_round(each, random.Random(1)))
    assert twin.game_state == env.game_state


def test_a_deal_that_gives_no_choice_is_dealt_again(monkeypatch):
    def sometimes_resigns(view):
        return rk.Resign(view.seat) if bots.view_seed(view) % 2 else idle(view)

    env = RummikubEnv([sometimes_resigns], rules=SMALL)
    assert all(env.reset(seed=seed) and env.action_masks().sum() > 1 for seed in range(20))
    monkeypatch.setattr(_env, "_MOST_DEALS", 3)
    with pytest.raises(rk.RummikubError, match="no choice to make in any of 3 deals"):
        RummikubEnv(rules=attrs.evolve(SMALL, initial_meld=1000)).reset()
    with pytest.raises(rk.RummikubError, match="ends before the agent in seat 0 has a choice"):
        started(position("", "r1"))


def test_a_bot_that_fails_ends_the_round():
    env = started(position("r4 r5 r6", "r7 r8", pool="o1 o2"), lambda view: None)
    with pytest.raises(TypeError, match="A bot's answer must be"):
        env.step(env.draw_action)
    with pytest.raises(rk.RummikubError, match="call reset"):
        env.step(env.draw_action)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponents": []}, "at least one bot"),
        ({"opponents": bots.greedy}, "opponents must be a list of bots"),
        ({"opponents": ["greedy"]}, "Each of opponents must be a function"),
        ({"opponents": [idle] * 4}, "players must be from 2 to 4, not 5"),
        ({"reward": "points"}, "Choose from: win, score"),
        ({"rules": rk.Ruleset(rack_size=53, pool_end="at_once")}, "end the round at the deal"),
    ],
)
def test_bad_settings(options, message):
    with pytest.raises(rk.RummikubError, match=message):
        RummikubEnv(**options)


def test_bad_calls_change_nothing():
    env = started(state := position("r4 r5 r6", "r7 r8"))
    with pytest.raises(rk.RummikubError, match="action must be from 0 to 54, not 55"):
        env.step(55)
    with pytest.raises(rk.RummikubError, match="seed must not be negative"):
        env.reset(seed=-1)
    assert env.game_state == state
    assert env.step(action_for(env, "r8"))[1] == 1


def test_human_rendering_names_the_bots(capsys):
    started(position("r4 r5 r6", "r7 r8"), render_mode="human")
    assert capsys.readouterr().out.endswith("agent: r7 r8\nidle: k1\nagent is to move\n\n")


@pytest.mark.parametrize(("missing", "status"), [("pettingzoo", 0), ("gymnasium", 1)])
def test_the_extra_that_it_needs(missing, status):
    code = f"import sys; sys.modules['{missing}'] = None; import rummikub_core.gymnasium"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    error = run.stderr.rstrip().rpartition("\n")[2]  # the traceback above it may quote the same words from the source
    assert (run.returncode, error.count("install the extra, rummikub-core[gymnasium]")) == (status, status)
