"""The oracle is only worth comparing the library with if it gives the known answers itself."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from .brute_force import all_tables, fewest_broken, legal_plays
from .extra_sets import OddOrEven, RoundTheCorner
from .referee import broken, is_joker, judge, number, readings_of, scores

CASES = Path(__file__).parent.parent / "cases"

STANDARD = {
    "colors": 4,
    "highest": 13,
    "initial_meld": 30,
    "meld_then_play": False,
    "joker_release": "rack",
    "joker_both_colors": False,
    "joker_locks_set": False,
    "joker_needs_new_set": True,
    "joker_rack_tiles": 0,
    "ordered_runs": False,
    "jokers_per_set": None,
    "opening_jokers": True,
    "rearranging": True,
    "one_after_highest": False,
    "house_rules": (),
}


def ruleset(**changes):
    return SimpleNamespace(**STANDARD | changes)


# Written out here, with only the fields that bear on a turn, so that the library's presets play no part.
RULESETS = {
    "standard": ruleset(),
    "standard-40": ruleset(initial_meld=40),
    "free-jokers": ruleset(joker_release="free", joker_needs_new_set=False),
    "lemada-2019": ruleset(joker_release="free"),
    "xp": ruleset(joker_release="free"),
    "pressman-2009": ruleset(joker_rack_tiles=2),
    "goliath-1994": ruleset(joker_needs_new_set=False),
    "sabra": ruleset(meld_then_play=True, joker_locks_set=True, joker_needs_new_set=False),
    "+rack-or-table": ruleset(joker_release="rack_or_table", joker_needs_new_set=False),
    "+both-colors": ruleset(initial_meld=50, joker_both_colors=True, joker_needs_new_set=False),
    "+meld-then-play": ruleset(joker_release="free", joker_needs_new_set=False, meld_then_play=True),
}


FREE = {"joker_release": "free", "joker_needs_new_set": False}
ONE_JOKER = {"jokers_per_set": 1, "opening_jokers": False}
TWIST = {"joker_release": "free", "double_jokers": 2, "color_jokers": 2, "mirror_jokers": 2}
NZ = {"joker_penalty": 100, "unmelded_penalty": 100, "could_meld_penalty": 200, "blocked_scoring": "differences"}
VARIANTS = {
    "+ordered": ruleset(ordered_runs=True),
    "+no-rearranging": ruleset(rearranging=False),
    "+one-joker": ruleset(**ONE_JOKER),
    "+one-joker-free": ruleset(**FREE, **ONE_JOKER, meld_then_play=True),
    "+one-after-13": ruleset(one_after_highest=True),
    "+one-after-13-free": ruleset(**FREE, one_after_highest=True),
    "+one-after-13-locked": ruleset(**vars(RULESETS["sabra"]) | {"one_after_highest": True}),
    "twist": ruleset(**TWIST),
    "+twist-free": ruleset(**TWIST | FREE),
    "+twist-meld-then-play": ruleset(**TWIST | FREE, meld_then_play=True),
    "+corner": ruleset(house_rules=(RoundTheCorner(),)),
    "+corner-free": ruleset(**FREE, house_rules=(RoundTheCorner(),)),
    "+corner-locked": ruleset(**vars(RULESETS["sabra"]) | {"house_rules": (RoundTheCorner(),)}),
    "+odd-even": ruleset(house_rules=(OddOrEven(),)),
    "+odd-even-free": ruleset(**FREE, house_rules=(OddOrEven(),)),
    "nz-2024": ruleset(joker_release="free", **NZ),
}
EVERY = RULESETS | VARIANTS

PLAIN_FILES = ("dense", "examples", "games", "notation", "public", "small", "tight", "turns")
VARIANT_FILES = ("options", "one-after-13", "twist")
RULING_FILES = ("as-laid", "extra-sets")


def load(kind, *files):
    """The cases of one kind from the named files, or else from those that need no variant."""
    paths = [(CASES / name).with_suffix(".jsonl") for name in files or PLAIN_FILES]
    lines = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]
    cases = [case for case in map(json.loads, lines) if case["kind"] == kind]
    assert cases
    return cases


def summary(plays):
    points = [sum(30 if is_joker(tile) else number(tile) for tile in play) for play in plays]
    return {"tiles": max(map(len, plays), default=0), "points": max(points, default=0), "plays": len(plays)}


def joker_numbers(rows):
    """The numbers that the jokers of each pinned row stand on."""
    return [sorted(int(word[2:]) for word in row.split() if word.startswith("j=")) for row in rows]


def test_set_cases():
    for case in load("set", *PLAIN_FILES, *VARIANT_FILES, *RULING_FILES):
        readings = readings_of(case["tiles"], EVERY[case.get("edition", "standard")])
        assert bool(readings) == case["valid"], case
        if "value" in case:
            assert readings[0].value == case["value"], case


@pytest.mark.slow
@pytest.mark.parametrize("name", RULESETS)
def test_turn_cases(name):
    for case in load("turn"):
        codes = judge(case["before"], case["after"], case["rack"], case["melded"], RULESETS[name]).codes
        if "illegal" in case:
            assert codes == case["illegal"].get(name, []), case
        elif case["edition"] == name:
            assert (not codes) == case["legal"], case


@pytest.mark.slow
@pytest.mark.parametrize("name", RULESETS)
def test_a_sample_of_small_positions(name):
    # One sample for all rulesets: the search for tables is the slow part, and its cache serves them all.
    for case in load("solve", "small.jsonl")[::15]:
        plays = legal_plays(case["before"], case["rack"], case["melded"], RULESETS[name])
        assert summary(plays) == case["best"][name], case


@pytest.mark.parametrize("file", [*VARIANT_FILES, *RULING_FILES])
def test_turn_cases_of_variants(file):
    for case in load("turn", file):
        for name in case["rulesets"]:
            codes, readings, _ = judge(case["before"], case["after"], case["rack"], case["melded"], EVERY[name])
            assert codes == case["illegal"].get(name, []), (name, case)
            if name in case.get("jokers", ()):
                assert joker_numbers(readings) == case["jokers"][name], (name, case)


@pytest.mark.slow
@pytest.mark.parametrize("file", [*VARIANT_FILES, "extra-sets"])
def test_a_sample_of_small_positions_of_variants(file):
    small = [case for case in load("solve", file) if all("plays" in best for best in case["best"].values())]
    for case in small[::12]:
        for name, best in case["best"].items():
            position = case["before"], case["rack"], case["melded"], EVERY[name]
            found = summary(legal_plays(*position))
            if "max_broken" in best:
                limits = range(len(best["max_broken"]))
                found["max_broken"] = [summary(legal_plays(*position, max_broken=n))["tiles"] for n in limits]
            assert found == best, (name, case)


def test_score_cases():
    for case in load("score", "options"):
        assert scores(case["racks"], EVERY[case["edition"]], case["melded"]) == case["scores"], case


@pytest.mark.parametrize(
    ("racks", "scoring", "expected"),
    [
        (["r13 r2", "r8", "r12 r10", "r9 r10"], "racks", [-15, 56, -22, -19]),
        (["r13 r2", "r8", "r12 r10", "r9 r10"], "differences", [-7, 32, -14, -11]),
        (["r4", "jd r1", "b4", "r1 r3"], "racks", [18, -31, 17, -4]),
    ],
)
def test_blocked_scores(racks, scoring, expected):
    assert scores(racks, ruleset(joker_penalty=30, blocked_scoring=scoring)) == expected


@pytest.mark.parametrize(
    ("before", "after", "count"),
    [
        ("r1 r2 r3 | r5 r6 r7", "r1 r2 r3 r4 r5 r6 r7", 0),
        ("r1 r2 r3 | r3 r4 r5", "r1 r2 r3 r4 r5 | r3 b3 k3", 1),
        ("r1 r2 j", "r1 r2 r3 j", 1),
        ("r1 r2 r3 | r1 r2 r3", "r1 r2 r3 jm r3 r2 r1", 0),
    ],
)
def test_broken_sets(before, after, count):
    assert broken(before, after, EVERY["twist"]) == count


def test_fewest_broken():
    plays = fewest_broken("r4 r5 r6 r7 r8", "r6 r9", True, ruleset())
    assert plays == {("r9",): 0, ("r6",): 1, ("r6", "r9"): 1}


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("j r5 r6", ["j=4 r5 r6"]),
        ("r7 j j", ["r7 j=8 j=9", "r7 j=7 j=7"]),
        ("j r7 j", ["j=6 r7 j=8", "r7 j=7 j=7"]),
        ("r13 j j", ["r13 j=13 j=13"]),
        ("r12 r13 j", ["j=11 r12 r13"]),
        ("r6 r5 j", ["j=4 r5 r6"]),
        ("j r6 r5", ["r5 r6 j=7"]),
        ("r6 j r5", ["r5 r6 j=7", "j=4 r5 r6"]),
        ("j=7 r5 r6", ["r5 r6 j=7"]),
        ("j k7 r7", ["r7 k7 j=7"]),
        ("r7 j=7 j=8", []),
        ("j j j", []),
    ],
)
def test_readings_come_in_order_of_preference(row, expected):
    assert [reading.text for reading in readings_of(row, ruleset())] == expected


def test_the_verdict_holds_the_first_legal_reading():
    assert judge("j r5 r6", "r6 j r5 | b1 b2 b3", "b1 b2 b3", True, ruleset()).readings == ["j=4 r5 r6", "b1 b2 b3"]


def test_points_of_a_low_meld():
    assert judge("", "r7 j j", "r7 j j", False, ruleset()).points == 24
    assert judge("b9 b10 b11", "b9 b10 b11 b12 | j r2 r3", "b12 j r2 r3", False, RULESETS["sabra"]).points == 9


def test_both_colors_means_every_missing_color():
    rules = ruleset(colors=5, joker_both_colors=True)
    rack = "o7 k7 g7 r1 r2"
    assert judge("r7 b7 j", "r7 b7 o7 k7 | r1 r2 j", rack, True, rules).codes == ["joker_not_replaced"]
    assert judge("r7 b7 j", "r7 b7 o7 k7 g7 | r1 r2 j", rack, True, rules).codes == []


def test_all_tables_gives_each_table_once():
    assert sorted(all_tables(["r1", "r2", "j"] * 2, ruleset())) == ["r1 r2 j=3 | r1 r2 j=3"]
    assert sorted(all_tables(["r1", "r2", "r3", "j"], ruleset())) == ["r1 r2 r3 j=4"]
    assert len(list(all_tables(["r5", "r6", "j"] * 2, ruleset()))) == 3
    assert list(all_tables([], ruleset())) == [""]
    assert list(all_tables(["j"] * 3, ruleset())) == []
