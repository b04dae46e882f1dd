"""The positions with known answers in tests/cases."""

import pytest

import rummikub_core as rk
from tests.oracle.test_oracle import EVERY, PLAIN_FILES, RULESETS, RULING_FILES, VARIANT_FILES, joker_numbers, load

from .test_against_referee import pinned

FILES = (*PLAIN_FILES, *VARIANT_FILES, *RULING_FILES)


def ruleset(name):
    return rk.Ruleset(**vars(EVERY[name])) if name.startswith("+") else rk.edition(name)


@pytest.fixture(scope="module")
def turn_cases():
    return load("turn", *FILES)


def test_sets():
    for case in load("set", *FILES):
        rules = ruleset(case.get("edition", "standard"))
        if case["valid"]:
            value = rk.Set.parse(case["tiles"], rules=rules).value
            assert value == case.get("value", value), case
        else:
            with pytest.raises(rk.InvalidSetError):
                rk.Set.parse(case["tiles"], rules=rules)


@pytest.mark.parametrize("name", [name for name in EVERY if name != "nz-2024"])
def test_turns(name, turn_cases):
    rules = ruleset(name)
    cases = [
        case
        for case in turn_cases
        if name in case.get("rulesets", [case["edition"]] if "edition" in case else RULESETS)
    ]
    assert cases
    for case in cases:
        verdict = rk.check_turn(case["before"], case["after"], case["rack"], melded=case["melded"], rules=rules)
        if "illegal" in case:
            assert sorted({each.code for each in verdict.violations}) == case["illegal"].get(name, []), case
            if name in case.get("jokers", ()):
                assert joker_numbers(map(pinned, verdict.table)) == case["jokers"][name], case
        else:
            assert verdict.legal == case["legal"], case


def test_scores():
    for case in load("score", *FILES):
        scores = rk.score_round(case["racks"], rules=ruleset(case["edition"]), melded=case.get("melded"))
        assert list(scores) == case["scores"], case


@pytest.mark.parametrize("case", load("notation"), ids=lambda case: ascii(case["text"]))
def test_notation(case):
    parse = getattr(rk, case["type"]).parse
    if "means" in case:
        assert str(parse(case["text"])) == str(parse(case["means"]))
    else:
        with pytest.raises(rk.RummikubError) as caught:
            parse(case["text"])
        assert case["error_names"].lower() in str(caught.value).lower()
