"""A short soak, and faults planted in the engine to show that the soak notices them."""

import threading

import pytest

import rummikub_core as rk
from tools import soak


def names(totals, heading):
    return {name for kind, name in totals if kind == heading}


@pytest.mark.slow
def test_a_few_rounds_reach_every_kind_of_move():
    totals = soak.soak(100)
    assert names(totals, "rounds") == set(rk.EDITIONS)
    assert names(totals, "options") == {*soak.OPTIONS, *soak.VARIANTS, *(rule.name for rule in soak.HOUSE_RULES)}
    assert names(totals, "sets") == set(rk.SetKind)
    assert names(totals, "moves") == {"Play", "Draw", "Pass", "Forfeit", "Resign"}
    assert names(totals, "endings") == {"went out", "blocked", "one player left"}
    assert names(totals, "reloads") == {"GameState", "View", "SpectatorView", "Record"}
    rare = {"joker_set_locked", "joker_not_in_new_set", "joker_needs_rack_tiles"}
    assert names(totals, "refusals") >= set(rk.ViolationCode) - rare


@pytest.mark.slow
def test_totals_depend_on_the_seed_and_not_on_the_jobs():
    assert soak.soak(2, seed=1, jobs=2) == soak.soak(2, seed=1) != soak.soak(2, seed=2)


@pytest.mark.slow
def test_eight_threads_agree_with_one():
    assert soak.check_threads(4) >= 8


def test_command_prints_totals(capsys):
    soak.main(["--rounds", "2", "--jobs", "1"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].split() == ["rounds", "2"]
    assert lines[-2].startswith("8 threads agreed")


def test_command_refuses_no_rounds(capsys):
    with pytest.raises(SystemExit):
        soak.main(["--rounds", "0"])
    assert "--rounds" in capsys.readouterr().err


def losing_a_tile(apply, state, move, seat):
    after = apply(state, move, seat=seat)
    object.__setattr__(after, "pool", after.pool[:-1])
    return after


def changing_on_refusal(apply, state, move, seat):
    try:
        return apply(state, move, seat=seat)
    except rk.IllegalMoveError:
        object.__setattr__(state, "pool", state.pool[::-1])
        raise


def ignoring_the_seat(apply, state, move, seat):
    return apply(state, move)


@pytest.mark.parametrize(
    ("fault", "claim"),
    [(losing_a_tile, "exactly one place"), (changing_on_refusal, "changes nothing"), (ignoring_the_seat, "is refused")],
)
def test_a_planted_fault_is_found(monkeypatch, fault, claim):
    apply = rk.GameState.apply
    monkeypatch.setattr(rk.GameState, "apply", lambda state, move, seat=None: fault(apply, state, move, seat))
    with pytest.raises(soak.SoakError, match=claim) as caught:
        soak.soak(8, seed=3)
    assert "--seed 3 --first" in caught.value.__notes__[0]


def test_a_bad_reload_is_found(monkeypatch):
    monkeypatch.setattr(rk, "loads", lambda text, kind, house_rules: rk.GameState.deal(2, seed=0))
    with pytest.raises(soak.SoakError, match="survives saving"):
        soak.soak(8)


def test_threads_that_disagree_are_found():
    with pytest.raises(soak.SoakError, match="threads agree"):
        soak.check_threads(1, work=lambda state: threading.get_ident())
