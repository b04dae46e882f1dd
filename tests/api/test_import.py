"""Part of the package loads on first use, and nobody should be able to tell."""

import pickle
import subprocess
import sys

import pytest

import rummikub_core as rk


def in_a_fresh_process(code, given=b""):
    done = subprocess.run([sys.executable, "-c", code], input=given, stdout=subprocess.PIPE, check=True)
    return done.stdout.decode().split()


def test_the_import_loads_only_what_checks_a_turn():
    loaded = in_a_fresh_process("import sys, rummikub_core; print(*sys.modules)")
    parts = {name.split(".")[1] for name in loaded if name.startswith("rummikub_core.")}
    assert "_validation" in parts
    assert not parts & {"_game", "_solver", "_saves", "_cli", "bots", "render", "testing", "pettingzoo", "sphinx"}


def test_dir_has_the_public_names_before_their_first_use():
    names = in_a_fresh_process("import rummikub_core; print(*dir(rummikub_core))")
    assert [name for name in names if not name.startswith("_")] == sorted(rk.__all__)


def test_threads_can_race_to_the_first_use():
    code = """if True:
        import sys, rummikub_core as rk
        from concurrent.futures import ThreadPoolExecutor
        sys.setswitchinterval(1e-5)
        found = list(ThreadPoolExecutor(len(rk.__all__)).map(lambda name: getattr(rk, name), rk.__all__))
        from rummikub_core import *
        print(found == [globals()[name] for name in rk.__all__])
    """
    assert in_a_fresh_process(code) == ["True"]


def test_a_pickle_loads_before_any_first_use():
    view = rk.GameState.deal(2, seed=1).view(0)
    code = "import pickle, sys, rummikub_core as rk; view = pickle.load(sys.stdin.buffer); print(type(view) is rk.View)"
    assert in_a_fresh_process(code, pickle.dumps(view)) == ["True"]


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="module 'rummikub_core' has no attribute 'sovle'"):
        _ = rk.sovle
