"""Turns on either side of each short cut that keeps checking quick, held to the referee."""

import pytest

import rummikub_core as rk
from rummikub_core._rules.box import box_of
from rummikub_core._validation.meld_points import most_points
from tests.oracle import referee

from .test_against_referee import compare, is_quick
from .turns import Turn, random_turns

FORMS = {
    "a table": lambda rows, rules: rk.Table.parse(rows, rules=rules),
    "sets": lambda rows, rules: list(rk.Table.parse(rows, rules=rules)),
    "lists of texts": lambda rows, rules: [list(each.texts) for each in rk.Table.parse(rows, rules=rules)],
    "tuples of tiles and pins": lambda rows, rules: tuple(
        tuple(text if "=" in text else tile for tile, text in zip(each, each.texts, strict=True))
        for each in rk.Table.parse(rows, rules=rules)
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_rows_that_skip_the_general_reader(form):
    judged = 0
    for turn in random_turns(11, 300):
        try:
            printed = turn._replace(after=str(rk.Table.parse(turn.after, rules=turn.rules)))
        except rk.RummikubError:
            continue
        if is_quick(printed, 300):
            verdict = printed._replace(after=FORMS[form](turn.after, turn.rules)).check()
            assert sorted({each.code for each in verdict.violations}) == referee.judge(*printed).codes, turn
            judged += 1
    assert judged > 100


def test_rows_as_long_as_the_longest_run_and_longer():
    rules, run = rk.Ruleset(highest=26), [f"r{number}" for number in range(1, 27)]
    for row in run, [*run, "j"], ["r1"] * 60:
        turn = Turn("", " ".join(row), " ".join([*run, "j"]), True, rules)
        assert sorted({each.code for each in turn._replace(after=[row]).check().violations}) == compare_codes(turn)


def compare_codes(turn):
    return [code for code in compare(turn) if code != "legal"]


@pytest.mark.parametrize("edition", ["standard", "free-jokers", "pressman-2009", "sabra"])
@pytest.mark.parametrize(
    ("before", "after", "rack"),
    [
        # The jokers' sets only grew, or nearly so.
        ("r1 r2 j | b7 k7 j", "r1 r2 j | b7 k7 j | o1 o2 o3", "o1 o2 o3"),
        ("r1 r2 j | b7 k7 j", "b7 k7 o7 j | r1 r2 j r4", "r4 o7"),
        ("r2 r3 j", "j r2 r3 r4", "r4"),
        ("r1 r2 j | r4 r5 j", "r1 r2 j r4 r5 j r7", "r7"),
        ("b7 k7 j | b7 k7 j", "b7 k7 j j | b7 k7 o7", "o7"),
        # A joker was plainly taken, or only seems so.
        ("r4 r5 r6 j", "r4 r5 r6 | b9 k9 j", "b9 k9"),
        ("r4 r5 r6 j", "r4 r5 r6 | b7 k7 j", "b7 k7"),
        ("r4 r5 r6 j", "r4 r5 r6 r7 | b9 k9 j", "r7 b9 k9"),
        # The colours of a group's jokers are settled late.
        ("b5 j=5 j", "b5 o5 j | j k6 k7", "o5 k6 k7"),
        ("b5 j=5 j", "b5 b6 b7 | j k6 k7 | j k6 k7", "b6 b7 k6 k6 k7 k7"),
    ],
)
def test_jokers_that_need_little_search(before, after, rack, edition):
    compare(Turn(before, after, rack, True, rk.edition(edition)))


@pytest.mark.parametrize(
    ("before", "after", "rack", "fields"),
    [
        (
            "b5 j=5 j | j=5 o5 j",
            "b5 j o5 j | j b4 b5 | j o5 r5",
            "b5 o5 b4 r5",
            {"highest": 5, "joker_release": "rack_or_table", "joker_needs_new_set": False, "joker_rack_tiles": 2},
        ),
        ("k2 j j | k2 j=4 j", "k2 j j | j k2 k3 | j=4 j=4 r4", "j k3 r4", {"highest": 4}),
        (
            "j j r4 | b2 j j=4",
            "b2 b3 j=4 | r4 j j j",
            "b3",
            {
                "colors": 6,
                "highest": 5,
                "joker_release": "rack_or_table",
                "joker_locks_set": False,
                "joker_rack_tiles": 1,
            },
        ),
    ],
)
def test_turns_on_which_the_joker_search_prunes(before, after, rack, fields):
    every_check = {"copies": 4, "jokers": 5, "joker_both_colors": True, "joker_locks_set": True}
    compare(Turn(before, after, rack, True, rk.Ruleset(**every_check | fields)))


@pytest.mark.parametrize("needed", [29, 30, 31])
@pytest.mark.parametrize(("before", "after"), [("", "r9 r10 r11"), ("r6 r7 r8", "r6 r7 r8 r9 r10 r11")])
def test_a_meld_of_about_enough(before, after, needed):
    compare(Turn(before, after, "r9 r10 r11", False, rk.Ruleset(meld_then_play=True, initial_meld=needed)))


@pytest.mark.parametrize(
    "tiles", ["r1-3 r1-3", "r1-6 b2-4 o3 k3 r4 j", "r9-13 b9 o9 o13 b13 j", "r1 b1 o1 k5 k9 b13", "j j"]
)
def test_melds_on_which_the_search_for_points_prunes(tiles):
    rules, rack = rk.Ruleset(), rk.Rack.parse(tiles)
    best = referee.most_points(referee.tiles_of(str(rack)), rules)
    for enough in best, best + 1, 1000:
        assert most_points(rack._counts, box_of(rules), enough) == best
