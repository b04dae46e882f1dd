"""The strategies keep to their box, and reach its corners."""

import importlib
import sys
import tomllib
from pathlib import Path

import attrs
import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import rummikub_core as rk
from rummikub_core import testing
from rummikub_core._rules.ruleset import joker_counts
from rummikub_core.testing import _playout
from tests.core.support import calls_to
from tests.oracle.extra_sets import OddOrEven
from tests.saves.samples import Corner

TWIST = rk.edition("twist")
CORNER = rk.Ruleset(house_rules=[Corner()])
SMALL = rk.Ruleset(highest=6, rack_size=5, initial_meld=10)


def kinds(state):
    return {each.kind for each in state.table}


def example_of(strategy, condition):
    return find(strategy, condition, settings=settings(max_examples=500, phases=[Phase.generate]))


@pytest.mark.parametrize("examples", [25, pytest.param(200, marks=pytest.mark.slow)])
def test_values_fit_their_box(examples):
    @settings(max_examples=examples)
    @given(st.data(), testing.rulesets() | testing.rulesets(house_rules=[Corner()]))
    def check(data, rules):
        for kind, strategy in ((rk.Tile, testing.tiles), (rk.Set, testing.sets), (rk.Table, testing.tables)):
            value = data.draw(strategy(rules=rules))
            assert kind.parse(str(value), rules=rules) == value
        assert rk.GameState.deal(2, seed=0, rules=rules).rules == rules

    check()


@settings(max_examples=15)
@given(testing.states(rules=testing.rulesets(), max_moves=30))
def test_a_state_holds_its_whole_box(state):
    rules = state.rules
    tiles = len(state.table.tiles) + sum(map(len, state.racks)) + len(state.pool)
    assert tiles == rules.colors * rules.highest * rules.copies + sum(joker_counts(rules))
    assert len(state.log) <= 30


@pytest.mark.parametrize(
    ("strategy", "condition"),
    [
        (testing.tiles(), lambda tile: tile.is_joker),
        (testing.sets(), lambda each: "=" in str(each)),
        (testing.sets(), lambda each: each.kind == "group" and len(each) == 4),
        (testing.sets(), lambda each: len(each) == 13),
        (testing.sets(rules=rk.Ruleset(one_after_highest=True)), lambda each: str(each).endswith(("j=1", " r1"))),
        (testing.sets(rules=TWIST), lambda each: each.kind == "group" and "jd" in each),
        (testing.sets(rules=TWIST), lambda each: each.kind == "group" and "jm" in each),
        (testing.sets(rules=TWIST), lambda each: "jc" in each and "jd" in each),
        (testing.sets(rules=CORNER), lambda each: each.kind == "house" and "j" in each),
        (testing.states(rules=SMALL.replace(house_rules=[OddOrEven()])), lambda state: "house" in kinds(state)),
        (testing.tables(rules=TWIST), lambda table: table.tiles.count("jm") == 2),
        (testing.tables(), lambda table: len(table) >= 7 and table.tiles.count("j") == 2),
        (testing.states(rules=SMALL), lambda state: state.is_over and state.result.blocked),
        (testing.states(rules=SMALL), lambda state: not all(state.racks)),
        (testing.states(rules=SMALL), lambda state: state.resigned),
        (testing.states(rules=TWIST), lambda state: "jd" in state.table.tiles and "jc" in state.table.tiles),
        (testing.states(rules=SMALL), lambda state: len(state.table) > 2 and not state.is_over),
    ],
)
def test_corners_are_reached(strategy, condition):
    assert condition(example_of(strategy, condition))


@pytest.mark.slow
@pytest.mark.parametrize("field", [field for field in attrs.fields(rk.Ruleset) if field.name != "house_rules"])
def test_every_rule_field_varies(field):
    rules = example_of(testing.rulesets(), lambda rules: getattr(rules, field.name) != field.default)
    assert rules != rk.Ruleset()


PROTOCOLS = (rk.HouseRule, rk.SetRule, rk.TurnRule, rk.EndRule, rk.ScoreRule)
CLASSES = [getattr(rk, name) for name in rk.__all__ if isinstance(getattr(rk, name), type)]


@pytest.mark.parametrize(
    "kind", [each for each in CLASSES if each not in PROTOCOLS and not issubclass(each, Exception)]
)
@settings(max_examples=4)
@given(data=st.data())
def test_from_type_draws_each_of_our_values(kind, data):
    assert type(data.draw(st.from_type(kind))) is kind


def test_hypothesis_is_told_to_import_the_strategies():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert list(project["entry-points"]["hypothesis"].values()) == [testing.__name__]


def test_a_state_takes_only_small_searches(monkeypatch):
    """Hypothesis's health check allows a second for the first ten values."""
    searches = calls_to(_playout, "solve", monkeypatch)
    example_of(testing.states(), lambda state: len(state.table) > 8 and max(map(len, state.racks)) > 20)
    assert (max(len(table) for table, _ in searches), max(len(rack) for _, rack in searches)) == (2, 15)


def test_a_wrong_argument_is_refused_at_once():
    with pytest.raises(TypeError, match="rules must be a Ruleset"):
        testing.tables(rules="sabra")
    with pytest.raises(rk.RummikubError, match="max_moves"):
        testing.states(max_moves=-1)


def test_without_hypothesis_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "hypothesis", None)
    monkeypatch.delitem(sys.modules, "rummikub_core.testing")
    with pytest.raises(ImportError, match=r"rummikub-core\[testing\]"):
        importlib.import_module("rummikub_core.testing")
