"""The files in fixtures/ are saves of version 1, and stand for what users have stored. Never change one."""

import json
from importlib.resources import files

import attrs
import jsonschema
import pytest
from hypothesis import given, settings

import rummikub_core as rk
from rummikub_core import testing

from .samples import EVERY_SAMPLE, FIXTURES, GONE, SAMPLES, assert_holds_all_of, assert_round_trip, edited, load

SCHEMA = json.loads(files("rummikub_core").joinpath("schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_stored_save_loads(name):
    assert load((FIXTURES / f"{name}.json").read_bytes(), type(SAMPLES[name])) == SAMPLES[name]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_value_is_saved_with_every_field_that_it_had(name):
    assert_holds_all_of(SAMPLES[name], (FIXTURES / f"{name}.json").read_bytes())


def test_every_fixture_is_tested_and_every_type_has_a_sample():
    assert {path.stem for path in FIXTURES.glob("*.json")} == set(SAMPLES)
    types = {json.loads(rk.dumps(value))["type"] for value in EVERY_SAMPLE.values()}
    assert {f"#/$defs/{name}_save" for name in types} == {each["$ref"] for each in SCHEMA["oneOf"]}


def test_the_schema_is_a_schema():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("name", EVERY_SAMPLE)
def test_the_schema_accepts_each_save_and_needs_each_of_its_fields(name):
    value = assert_round_trip(EVERY_SAMPLE[name])
    document = json.loads(rk.dumps(value))
    VALIDATOR.validate(document)
    assert not VALIDATOR.is_valid(document | {"extra": 1})
    for field in ("code", "message") if name == "violation" else document:
        assert not VALIDATOR.is_valid(json.loads(edited(value, {field: GONE})))


@pytest.mark.parametrize(
    "changes", [{"version": 3}, {"pool": "r27"}, {"table.0": "r1 r2"}, {"rules.colors": 9}, {"log.0.move.type": "x"}]
)
def test_the_schema_refuses_damage(changes):
    assert not VALIDATOR.is_valid(json.loads(edited(SAMPLES["state"], changes)))


def test_the_schema_knows_every_cause_and_the_range_of_every_rule_field():
    assert SCHEMA["$defs"]["violation"]["properties"]["cause"]["enum"] == [*rk.SetFault, None]
    for name, field in SCHEMA["$defs"]["rules"]["properties"].items():
        if "minimum" in field:
            assert attrs.fields_dict(rk.Ruleset)[name].metadata["range"] == (field["minimum"], field["maximum"])


def test_the_defaults_of_rule_fields_are_those_of_the_schema():
    defaults = {name: field["default"] for name, field in SCHEMA["$defs"]["rules"]["properties"].items()}
    assert defaults == attrs.asdict(rk.Ruleset()) | {"house_rules": []}


@settings(max_examples=10)
@given(testing.states(rules=testing.rulesets(), max_moves=40))
def test_the_schema_accepts_real_play(state):
    for value in (state, state.view(0), state.view(0).check([*state.table, state.racks[0]])):
        VALIDATOR.validate(json.loads(rk.dumps(value)))
