import re
import subprocess
import sys

import pytest

import rummikub_core as rk
from examples.house_rule import RULES, OpeningJokers
from rummikub_core import bots, testing
from tests.docs.code_blocks import blocks_of

from .hosting import ROOT

RACK = "r10 r11 j b10 o10"


def test_the_validator_honours_it():
    assert rk.check_turn("", "r10 r11 j", RACK, melded=False)
    (violation,) = rk.check_turn("", "r10 r11 j", RACK, melded=False, rules=RULES).violations
    assert (violation.code, violation.tiles) == ("too_many_opening_jokers", (rk.JOKER,))
    assert rk.check_turn("", "r10 r11 j", RACK, melded=True, rules=RULES)
    assert rk.check_turn("", "r10 r11 j", RACK, melded=False, rules=rk.Ruleset(house_rules=[OpeningJokers(most=1)]))


def test_the_solver_honours_it():
    assert rk.JOKER in rk.solve("", RACK, melded=False).played
    assert str(rk.solve("", RACK, melded=False, rules=RULES).table) == "r10 b10 o10"
    assert [str(play.played) for play in rk.plays("", RACK, melded=False, rules=RULES)] == ["r10 b10 o10"]
    assert not rk.can_play("", "r10 r11 j", melded=False, rules=RULES)


def test_saves_honour_it():
    rules = rk.Ruleset(house_rules=[OpeningJokers(most=1)])
    state = rk.GameState.from_position(racks=["r11 j j b1", "k1"], melded=[False, False], rules=rules)
    loaded = rk.loads(rk.dumps(state), rk.GameState, house_rules=[OpeningJokers])
    assert loaded == state
    with pytest.raises(rk.IllegalMoveError, match="the limit is 1"):
        loaded.play("r11 j j")
    with pytest.raises(rk.SaveError, match="opening-jokers"):
        rk.loads(rk.dumps(state), rk.GameState)
    with pytest.raises(rk.SaveError):
        rk.loads(rk.dumps(state).replace('"most": 1', '"most": "1"'), rk.GameState, house_rules=[OpeningJokers])


@pytest.mark.parametrize(
    "bot", [bots.greedy, bots.patient, bots.RandomBot(seed=1)], ids=["greedy", "patient", "random"]
)
def test_bots_honour_it(bot):
    def jokers_laid(rules):
        state = rk.GameState.from_position(racks=["r10 r11 j", "k1"], pool="k2", melded=[False, False], rules=rules)
        return state.apply(bot(state.view(0))).log[0].played.count(rk.JOKER)

    assert jokers_laid(RULES) == 0
    assert jokers_laid(rk.Ruleset()) == 1 or isinstance(bot, bots.RandomBot)  # which may draw


def test_whole_rounds_honour_it():
    def opening_jokers(rules):
        logs = [bots.play_round([bots.greedy] * 4, seed=seed, rules=rules).final.log for seed in range(3)]
        openings = [{event.seat: event.played for event in reversed(log) if event.played} for log in logs]
        return sum(played.count(rk.JOKER) for by_seat in openings for played in by_seat.values())

    assert opening_jokers(RULES) == 0 < opening_jokers(rk.Ruleset())


def test_it_passes_the_conformance_check(monkeypatch):
    check, refusals = OpeningJokers.check, []

    def watched(rule, turn):
        refusals.extend(violations := list(check(rule, turn)))
        return violations

    monkeypatch.setattr(OpeningJokers, "check", watched)
    testing.check_ruleset(RULES)
    assert refusals


def test_it_runs_as_a_script():
    output = subprocess.check_output([sys.executable, "-m", "examples.house_rule"], cwd=ROOT, text=True)
    assert output.splitlines() == [
        "Too many jokers for an initial meld: the limit is 0",
        "The best play that is left: r10 b10 o10",
    ]


TYPED_USE = """
from typing import assert_type


@attrs.frozen
class NamedByField:
    name: str

    def ends_round(self, view: rk.SpectatorView) -> bool:
        return False


@attrs.frozen
class NamedByProperty:
    @property
    def name(self) -> str:
        return "mine"

    def ends_round(self, view: rk.SpectatorView) -> bool:
        return False


judge: rk.HouseRule = OpeningJokers()
enders: list[rk.EndRule] = [TurnLimit(), NamedByField("mine"), NamedByProperty()]
scorer: rk.ScoreRule = Teams()
assert_type([rule.name for rule in rules.house_rules], list[str])
assert_type(rk.loads("", rk.Ruleset, house_rules=[OpeningJokers, TurnLimit, Teams]), rk.Ruleset)
assert_type(rk.loads({}, rk.Move), rk.Move)
assert_type(rk.loads(b"", rk.Record | rk.GameState), rk.Record | rk.GameState)
rk.Ruleset(house_rules=["teams"])  # the one mistake
"""


@pytest.mark.slow
@pytest.mark.parametrize("checker", ["mypy --strict --python-executable", "pyright --pythonpath"])
def test_the_documented_house_rules_pass_a_type_checker(checker, tmp_path):
    pytest.importorskip(checker.split()[0])
    page = (ROOT / "docs/variant.md").read_text(encoding="utf-8")
    code = "\n".join([*(code for language, code, _ in blocks_of(page) if language == "python"), TYPED_USE])
    (tmp_path / "variant.py").write_text(code, encoding="utf-8")
    command = [sys.executable, "-m", *checker.split(), sys.executable, "variant.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert set(re.findall(r"variant.py:(\d+).* error", report)) == {str(len(code.splitlines()))}, report
