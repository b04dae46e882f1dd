import random

import numpy as np
import pytest

import rummikub_core as rk
from rummikub_core.pettingzoo import rummikub_v0
from tests.oracle.extra_sets import Listed

from .driving import env_at, pick, position, random_steps


def assert_same(first, second):
    assert first.keys() == second.keys() == {"observation", "action_mask"}
    for key in first:
        np.testing.assert_array_equal(first[key], second[key])


def decoded(env, agent):
    return in_parts(env, env.observe(agent)["observation"], 6)


def in_parts(env, features, plane_count):
    planes, rest = np.split(features, [plane_count * len(env.tiles)])
    names = list(map(str, env.tiles))
    return [" ".join(np.repeat(names, row)) for row in planes.reshape(plane_count, -1)], rest.tolist()


def test_layout():
    state = rk.GameState.from_position(
        table="r4 j r6 | b7 o7 k7",
        racks=["k1", "r7 r7 b2 j", "o1 o2"],
        pool="b3 b4 b5 b6 b7",
        melded=[False, True, True],
        current=1,
    )
    env = env_at(state)
    pick(env, "r7")
    planes, rest = decoded(env, "player_1")
    assert planes == ["r7 b2 j", "r7", "r4 r6 b7 o7 k7 j", "r4 r6 j", "r5", str(state.view(1).unseen)]
    assert rest == [4, 2, 1, 1, 1, 0, 1, 0, 0, 5, 0]
    planes, rest = decoded(env, "player_0")
    assert planes[:2] == ["k1", ""]
    assert rest == [1, 4, 2, 0, 1, 1, 0, 1, 0, 5, 0]


def test_state_holds_every_tile():
    env = env_at(position("r4 j r6", "r7 b2", others=["k1 k1"], pool="b3 o4"), rummikub_v0.env)
    pick(env, "r7")
    planes, rest = in_parts(env, env.state(), 7)
    assert planes == ["b2", "k1 k1", "r7", "r4 r6 j", "r4 r6 j", "r5", "b3 o4"]
    assert rest == [2, 2, 1, 1, 1, 0, 2, 0]
    assert env.state_space.contains(env.state())


def test_a_joker_in_an_extra_set_shows_the_face_that_these_rules_give_it():
    for face in ("b5", "k5"):
        env = env_at(position("r1 j o9", "k2", rules=rk.Ruleset(house_rules=[Listed((f"r1 {face} o9",))])))
        assert decoded(env, "player_0")[0][3:5] == ["r1 o9 j", face]


def test_special_jokers_have_actions_and_faces():
    env = env_at(position("b2 jd b5 | o2 o3 jc r5 | k5 jm k5", "r1 jd", rules=rk.edition("twist")))
    assert list(map(str, env.tiles[51:])) == ["k13", "j", "jd", "jc", "jm"]
    assert (env.commit_action, env.draw_action) == (56, 57)
    planes, _ = decoded(env, "player_0")
    assert (planes[0], planes[4]) == ("r1 jd", "b3 b4 o4 jm")


def test_last_turns_are_counted_in_place_of_passes():
    env = env_at(position("r4 r5 r6", "r7 b1", others=["k1", "k2"], rules=rk.edition("nz-2024")))
    assert decoded(env, "player_0")[1][-1] == 0
    env.apply(rk.Play("r4-7"))
    assert decoded(env, "player_0")[1][-1] == 1


def test_action_numbers():
    env = rummikub_v0.env()
    assert [str(env.tiles[action]) for action in (0, 12, 13, 26, 51, 52)] == ["r1", "r13", "b1", "o1", "k13", "j"]
    assert (env.commit_action, env.draw_action, env.action_space("player_0").n) == (53, 54, 55)


def test_passes_are_shown_and_nobody_is_to_move_after_the_end():
    env = env_at(position("", "r1"))
    env.step(env.draw_action)
    assert decoded(env, "player_0")[1][-4:] == [0, 1, 0, 1]
    env.step(env.draw_action)
    assert decoded(env, "player_0")[1][-4:] == [0, 0, 0, 2]
    assert not any(env.observe(agent)["action_mask"].any() for agent in env.agents)


@pytest.mark.parametrize("name", ["standard", "xp", "sabra"])
def test_observations_come_from_the_view_and_the_picks_alone(name):
    rng, compared = random.Random(name), 0
    env = rummikub_v0.raw_env(players=3, rules=rk.edition(name))
    env.reset(seed=5)
    for step, _ in enumerate(random_steps(env, rng)):
        state = env.game_state
        for seat, agent in enumerate(env.agents if step % 4 == 0 else []):
            twin = env_at(state.view(seat).sample(step))
            if seat == state.current:  # the same picks, in another order; the others must not see them at all
                pick(twin, " ".join(rng.sample(str(env.picks).split(), len(env.picks))))
            assert_same(env.observe(agent), twin.observe(agent))
            compared += twin.game_state.racks != state.racks
    assert compared > 30


def test_changing_an_observation_changes_nothing_else():
    env = env_at(position("r4 r5 r6", "r7 b1"))
    kept = {key: values.copy() for key, values in env.observe("player_0").items()}
    for values in env.observe("player_0").values():
        values[:] = 1
    assert_same(env.observe("player_0"), kept)


def test_a_rack_of_hundreds_fits_the_space():
    env = rummikub_v0.raw_env(rules=rk.Ruleset(colors=8, highest=26, copies=4, jokers=8, rack_size=400))
    waiting = next(agent for agent in env.agents if agent != env.agent_selection)
    observation = env.observe(waiting)
    assert env.observation_space(waiting).contains(observation)
    assert observation["observation"][-8:].tolist() == [400, 400, 0, 0, 0, 1, 40, 0]
