"""Agents trained on the first release still fit: first_release.jsonl was recorded with it. Never regenerate it."""

import json
from pathlib import Path

import attrs
import pytest

import rummikub_core as rk

from .driving import env_at, pick

RECORDED = [json.loads(line) for line in Path(__file__).with_name("first_release.jsonl").read_text().splitlines()]


def spaced(values):
    return " ".join(map(str, values))


@pytest.mark.parametrize("then", RECORDED, ids=lambda then: then["edition"])
def test_actions_and_observations_are_as_they_were(then):
    rules = attrs.evolve(rk.edition(then["edition"]), **then["changes"])
    state = rk.GameState.from_position(**then["position"], rules=rules)
    env = env_at(state)
    pick(env, then["picks"])
    mover, following = env.agent_selection, env.agents[(state.current + 1) % state.players]
    assert spaced(env.tiles) == then["tiles"]
    assert env.observe(mover)["action_mask"].nonzero()[0].tolist() == then["legal"]
    assert spaced(env.observe(mover)["observation"]) == then["observation"]
    assert spaced(env.observe(following)["observation"]) == then["next_observation"]
    assert spaced(env.observation_space(mover)["observation"].high) == then["high"]
