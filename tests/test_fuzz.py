"""The fuzz targets, run without Atheris on their seeds and on seeded mutations."""

import random

import pytest

import rummikub_core as rk
from tools.fuzz import targets
from tools.fuzz.mutation import mutate_json


@pytest.mark.parametrize("name", targets.TARGETS)
def test_the_seeds_pass(name):
    target, seeds = targets.TARGETS[name]
    assert len(seeds()) > 20
    for seed in seeds():
        target(seed)


def test_mutated_saves_pass_and_some_still_load():
    chance, seeds, loaded = random.Random(0), targets.loads_seeds(), 0
    for _ in range(600):
        data = mutate_json(chance.choice(seeds), chance) or b""
        targets.loads(data)
        loaded += targets.attempt(rk.SaveError, rk.loads, data, targets.ANY_SAVE) is not None
    assert 50 < loaded < 550


@pytest.mark.parametrize(("error", "noticed"), [(KeyError(), KeyError), (rk.SaveError("\x1b[2J"), AssertionError)])
def test_a_target_notices_a_wrong_error_or_a_raw_echo(monkeypatch, error, noticed):
    def broken(*args, **kwargs):
        raise error

    monkeypatch.setattr(rk, "loads", broken)
    with pytest.raises(noticed):
        targets.loads(b"{}")
