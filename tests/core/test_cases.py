"""The positions with known answers in tests/cases."""

import pytest

import rummikub_core as rk
from tests.oracle.test_oracle import RULESETS, load


def ruleset(name):
    return rk.Ruleset(**vars(RULESETS[name])) if name.startswith("+") else rk.edition(name)


@pytest.fixture(scope="module")
def turn_cases():
    return load("turn")


def test_sets():
    for case in load("set"):
        if case["valid"]:
            value = rk.Set.parse(case["tiles"]).value
            assert value == case.get("value", value), case
        else:
            with pytest.raises(rk.InvalidSetError):
                rk.Set.parse(case["tiles"])


@pytest.mark.parametrize("name", RULESETS)
def test_turns(name, turn_cases):
    rules = ruleset(name)
    for case in turn_cases:
        if case.get("edition", name) == name:
            verdict = rk.check_turn(case["before"], case["after"], case["rack"], melded=case["melded"], rules=rules)
            if "illegal" in case:
                assert sorted({each.code for each in verdict.violations}) == case["illegal"].get(name, []), case
            else:
                assert verdict.legal == case["legal"], case


def test_scores():
    for case in load("score"):
        assert list(rk.score_round(case["racks"], rules=ruleset(case["edition"]))) == case["scores"], case


@pytest.mark.parametrize("case", load("notation"), ids=lambda case: ascii(case["text"]))
def test_notation(case):
    parse = getattr(rk, case["type"]).parse
    if "means" in case:
        assert str(parse(case["text"])) == str(parse(case["means"]))
    else:
        with pytest.raises(rk.RummikubError) as caught:
            parse(case["text"])
        assert case["error_names"].lower() in str(caught.value).lower()
