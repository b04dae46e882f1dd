"""The options on a turn, a 1 after the highest number and Twist: against the referee, and what they say."""

import pickle
import random
from collections import Counter
from itertools import permutations

import attrs
import pytest

import rummikub_core as rk
from rummikub_core._changes.pairing import broken_sets
from rummikub_core._table.sets import set_as_printed
from tests.oracle import referee

from .support import check, facts, refused
from .test_against_referee import compare, is_quick, pinned
from .variant_turns import box_of, changed, variant_rules, variant_turns, wander

TWIST, HIGH_ONE = rk.edition("twist"), rk.Ruleset(one_after_highest=True)
STAGE_TWO = {"initial_meld_uses_table", "initial_meld_too_low", "table_rearranged", "legal"}


@pytest.mark.parametrize("twist", [True, False])
def test_a_few_random_turns(twist):
    seen = {code for turn in variant_turns(0, twist, 8) if is_quick(turn, 1000) for code in compare(turn)}
    assert seen > {"legal"}


@pytest.mark.slow
@pytest.mark.parametrize(("twist", "codes"), [(True, {"joker_not_in_new_set"}), (False, {"joker_not_replaced"})])
def test_random_turns(twist, codes):
    seen = Counter(code for turn in variant_turns(1, twist, 30) if is_quick(turn, 3000) for code in compare(turn))
    assert set(seen) >= STAGE_TWO | codes


@pytest.mark.parametrize("twist", [True, False])
def test_rows_read_as_the_referee_reads_them(twist):
    chance, valid = random.Random(2), 0
    for _ in range(25):
        rules = variant_rules(chance, twist)
        box = box_of(rules)
        for start in wander(chance, chance.choice([("r1", "r2", "r3"), ("r2", "b2", "o2")]), rules, 300):
            words = changed(chance, start, box) if chance.random() < 0.6 else start
            row = " ".join(
                f"{w}={chance.randint(1, 3)}" if w in ("j", "jd", "jc") and chance.random() < 0.2 else w for w in words
            )
            verdict, expected = rk.check_turn("", row, "", melded=True, rules=rules), referee.readings_of(row, rules)
            if not expected:
                assert not row or verdict.violations[0].code == "invalid_set", (row, rules)
                continue
            (found,) = verdict.sets
            valid += 1
            assert (pinned(found), found.value) == (expected[0].text, expected[0].value), (row, rules)
            assert rk.check_turn("", str(found), "", melded=True, rules=rules).sets == (found,)
            assert set_as_printed(found._marks) == pickle.loads(pickle.dumps(found)) == found
            assert len(found.faces) == len(found.stands_for) == len(found)
    assert valid > 150


def test_another_order_is_named_whenever_there_is_one():
    chance, causes = random.Random(3), Counter()
    for _ in range(25):
        rules = variant_rules(chance, twist=True)
        box = box_of(rules)
        for start in wander(chance, chance.choice([("r1", "r2", "r3"), ("r2", "b2", "o2")]), rules, 150):
            row = chance.sample(words := changed(chance, start, box), len(words))
            text = " ".join(row)
            if (
                len(row) < 6
                and {"jd", "jc", "jm"} & {*row}
                and not Counter(row) - box
                and not referee.readings_of(text, rules)
            ):
                violation = rk.check_turn("", text, "", melded=True, rules=rules).violations[0]
                orders = {order for order in map(" ".join, permutations(row)) if referee.readings_of(order, rules)}
                assert (violation.cause == "out_of_order") == bool(orders), (text, rules)
                assert not orders or violation.message.rpartition(": ")[2] in orders
                causes[bool(orders)] += 1
    assert min(causes[True], causes[False]) > 10


def test_broken_sets_are_the_fewest():
    counts = Counter()
    for turn in variant_turns(4, twist=False, boxes=12):
        before, after = (rk.Table.parse(text, rules=turn.rules) for text in turn[:2])
        count = len(broken_sets(before[:], after[:]))
        assert count == referee.broken(turn.before, turn.after, turn.rules), turn
        counts[count] += 1
    assert len(counts) >= 3


@pytest.mark.parametrize(
    ("before", "after", "broken"),
    [
        ("r1-3 | r4-6", "r1-7", []),
        ("r1-6 | r1-3 | r4-6", "r1-6 | r1 b1 o1", [0]),
        ("r1-3 | r3-5", "r1-5", [0]),
        ("r1-3 | r1-3 | r2-4", "r1-4 | r1-3", [0]),
        ("r5 b5 o5 | r5 b5 o5", "r5 b5 o5 k5 | r5 b5 o5", []),
    ],
)
def test_sets_share_a_home_only_with_tiles_of_their_own(before, after, broken):
    rules = rk.Ruleset(copies=3)
    found = broken_sets(rk.Table.parse(before, rules=rules)[:], rk.Table.parse(after, rules=rules)[:])
    assert len(found) == len(broken)
    assert before != "r1-6 | r1-3 | r4-6" or found == broken


AS_IT_LIES = ". A special joker's set is read as it lies, and another order would be a set: "
LEFT_SIDE = "must have a rising run or a group on the left of its mirror, but that side"
NEEDS_THE_FIELD = "has a 1 after the 13, which takes one_after_highest=True and highest=13"
FAULTS = [
    (
        {"ordered_runs": True},
        "r6 r4 r5",
        "out_of_order",
        "is out of order: a run must be laid from low to high, as r4 r5 r6",
    ),
    (
        {"ordered_runs": True},
        "r12 r13 j",
        "out_of_order",
        "is out of order: a run must be laid from low to high, as j r12 r13",
    ),
    ({"ordered_runs": True}, "r5 r4 j=9", "bad_pin", "has no place for a joker on 9"),
    ({"jokers_per_set": 1}, "r5 j j", "too_many_jokers", "has 2 jokers: a set has at most 1"),
    (
        {"one_after_highest": True},
        "r13 r1 r2",
        "wraps",
        "wraps around: a 1 may follow the 13, but nothing follows that 1",
    ),
    ({"one_after_highest": True}, "r11 r13 r1", "gap", "has a gap: r12 is missing"),
    ({"one_after_highest": True}, "r10 r12 r1", "gap", "has a gap: r11 and r13 are missing"),
    ({"one_after_highest": True}, "r1 r2 r4", "gap", "has a gap: r3 is missing"),
    ({}, "b2 jd b5", "not_in_box", "has jd, which is not in this box: it is the double joker of the edition twist"),
    (TWIST, "b2 jd b4", "bad_double", "has b4 where the number should be 5: a double stands for two numbers"),
    (TWIST, "jd b2 b3", "out_of_order", f"would start below 1: a double stands for two numbers{AS_IT_LIES}b2 b3 jd"),
    (TWIST, "b11 b12 jd", "out_of_order", f"would go past 13: a double stands for two numbers{AS_IT_LIES}jd b11 b12"),
    (
        TWIST,
        "b3 r3 k3 jd",
        "bad_double",
        "stands for 5 colours, and a group has at most 4: a double needs two missing colours",
    ),
    (TWIST, "b3 jd b3", "duplicate_tile", "has b3 more than once"),
    (TWIST, "b3 b7 jd", "gap", "has b7 where the number should be 4: a run goes up one number at a time"),
    (TWIST, "b3 r4 jd", "mixed", "goes from b3 to r4: a run changes colour only at a colour change"),
    (TWIST, "r9 jd=3 j", "bad_pin", "has no place for a joker on 3"),
    (
        TWIST,
        "o2 o3 jc o5",
        "bad_color_change",
        "is orange on both sides of a colour change: the colour must change there",
    ),
    (
        TWIST,
        "o2 o3 jc r4",
        "bad_color_change",
        "has r4 where the number should be 5: a colour change fills one number",
    ),
    (TWIST, "r7 b7 jc", "bad_color_change", "has a colour change among tiles of one number: it can be only in a run"),
    (
        TWIST,
        "b5 jm r5",
        "bad_mirror",
        "has r5 on the right of its mirror, facing b5 on the left: the two sides must match",
    ),
    (
        TWIST,
        "r2 jc jm j r2",
        "bad_mirror",
        "has j on the right of its mirror, facing jc on the left: only a colour change can face one",
    ),
    (
        TWIST,
        "o2 o3 jm o3",
        "bad_mirror",
        "is longer on the left of its mirror: the left side stands for 2 tiles, and the right side for 1",
    ),
    (
        TWIST,
        "o3 jm o3 o2",
        "bad_mirror",
        "is longer on the right of its mirror: the left side stands for 1 tile, and the right side for 2",
    ),
    (TWIST, "j r1 jc", "out_of_order", f"would start below 1: each joker needs a number{AS_IT_LIES}r1 j jc"),
    (TWIST, "jc b13 j", "out_of_order", f"would go past 13: each joker needs a number{AS_IT_LIES}j jc b13"),
    (TWIST, "jd b13 jc", "out_of_order", f"would go past 13: a colour change fills one number{AS_IT_LIES}jd jc b13"),
    (TWIST, "jc b1 r2", "bad_color_change", "would start below 1: a colour change fills one number"),
    (TWIST, "r12 b13 jd", "bad_double", "would go past 13: a double stands for two numbers"),
    (TWIST, "jd r12 b13", "mixed", "goes from r12 to b13: a run changes colour only at a colour change"),
    (TWIST, "b5 jm jm b5", "bad_mirror", "has 2 mirrors: a set has at most one"),
    (
        TWIST,
        "o2 o4 jm o4 o2",
        "bad_mirror",
        f"{LEFT_SIDE} has o4 where the number should be 3: a run goes up one number at a time",
    ),
    (
        TWIST,
        "r3 b3 o3 k3 j jm j k3 o3 b3 r3",
        "bad_mirror",
        f"{LEFT_SIDE} stands for 5 colours, and a group has at most 4",
    ),
]


@pytest.mark.parametrize(("rules", "row", "cause", "words"), FAULTS)
def test_why_a_row_is_no_set(rules, row, cause, words):
    rules = rk.Ruleset(**rules) if isinstance(rules, dict) else rules
    violation = rk.check_turn("", row, "", melded=True, rules=rules).violations[0]
    assert (violation.cause, violation.message) == (cause, f"Set 1 ({row}) {words}")


@pytest.mark.parametrize(
    ("row", "tiles"),
    [
        ("b4 jm jm", "jm jm"),
        ("o2 o3 jm o3", "jm"),
        ("r2 jm jc", "r2 jc"),
        ("r3 b1 jm jd", "b1"),
        ("b3 jd b3", "b3"),
        ("b3 jd o3 j", "jd"),
        ("o3 r4 jd", "r4"),
        ("b3 b7 jd", "b7"),
        ("b4 jc r4", "jc"),
        ("r1 jc r3", "jc"),
    ],
)
def test_the_tiles_at_fault_in_a_row_with_a_special_joker(row, tiles):
    assert facts(rk.check_turn("", row, row, melded=True, rules=TWIST).violations[0])["tiles"] == tiles


def test_the_tiles_at_fault_in_a_row_with_too_many_jokers():
    assert facts(check("", "j r2 j", "j r2 j", jokers_per_set=1).violations[0])["tiles"] == "j j"


@pytest.mark.parametrize(
    ("rules", "text", "printed", "faces", "stands_for"),
    [
        (HIGH_ONE, "r1 r13 r12", "r12 r13 r1", "r12 r13 r1", "r12 | r13 | r1"),
        (HIGH_ONE, "r12 j r1", "r12 j r1", "r12 r13 r1", "r12 | r13 | r1"),
        (HIGH_ONE, "r12 r13 j", "r12 r13 j=1", "r12 r13 r1", "r12 | r13 | r1"),
        (HIGH_ONE, "j j r1", "j=12 j=13 r1", "r12 r13 r1", "r12 | r13 | r1"),
        (TWIST, "b2 jd b5", "b2 jd b5", "b2 b3 b5", "b2 | b3 b4 | b5"),
        (TWIST, "k3 jd r3", "k3 jd r3", "k3 b3 r3", "k3 | b3 o3 | r3"),
        (TWIST, "r9 jd=9 j", "r9 jd=9 j=9", "r9 b9 k9", "r9 | b9 o9 | k9"),
        (TWIST, "o2 jc j", "o2 jc j", "o2 o3 r4", "o2 | 3 | r4"),
        (TWIST, "j k5 jm k5 j", "j k5 jm k5 j", "r5 k5 jm k5 r5", "r5 | k5 |  | k5 | r5"),
        (TWIST, "j=4 k5 jm k5 j", "j=4 k5 jm k5 j=4", "k4 k5 jm k5 k4", "k4 | k5 |  | k5 | k4"),
    ],
)
def test_what_the_tiles_of_a_set_stand_for(rules, text, printed, faces, stands_for):
    found = rk.Set.parse(text, rules=rules)
    assert (str(found), " ".join(map(str, found.faces))) == (printed, faces)
    assert " | ".join(" ".join(map(str, each)) for each in found.stands_for) == stands_for
    assert found.value == sum(face.number for each in found.stands_for for face in each)


def test_the_kinds_of_joker():
    jokers = [rk.Tile.parse(text, rules=TWIST) for text in ("j", "jd", "jc", "jm")]
    assert [joker.joker_kind for joker in jokers] == list(rk.JokerKind)
    assert all(joker.is_joker and pickle.loads(pickle.dumps(joker)) == joker for joker in jokers)
    assert len({*jokers}) == 4
    assert rk.Tile("red", 1).joker_kind is None
    assert str(rk.Rack.parse("jm j k13 jd", rules=TWIST)) == "k13 j jd jm"


@pytest.mark.parametrize(
    ("rules", "text", "other", "cause", "words"),
    [
        (HIGH_ONE, "r12 r13 j", {}, "bad_pin", NEEDS_THE_FIELD),
        (HIGH_ONE, "r2-13 r1", {}, "not_in_box", NEEDS_THE_FIELD),
        (HIGH_ONE, "r12 r13 r1", {"highest": 14, "one_after_highest": True}, "gap", NEEDS_THE_FIELD),
        (
            TWIST,
            "b2 jd b5",
            {},
            "not_in_box",
            "has jd, which is not in this box: it is the double joker of the edition twist",
        ),
        (
            TWIST,
            "b2 j j",
            {"jokers_per_set": 1},
            "too_many_jokers",
            "has more jokers than the 1 that a set may have (jokers_per_set)",
        ),
    ],
)
def test_a_parsed_set_is_held_to_the_rules_in_force(rules, text, other, cause, words):
    table = rk.Table.parse(text, rules=rules)
    with pytest.raises(rk.InvalidSetError) as caught:
        check(table, table, "", **other)
    assert (str(caught.value), caught.value.cause, caught.value.row) == (f"Set 1 ({table}) {words}", cause, 0)
    if len(table[0]) == 3:
        assert check("", table, "", **other).violations[0].code == "invalid_set"


def test_a_first_play_with_a_joker():
    verdict = check("r1-3", "r1-3 | b11-13 | k5 k6 j", "b11-13 k5 k6 j", melded=False, opening_jokers=False)
    message = "A first play may not use a joker: make it from numbered tiles alone"
    assert facts(verdict.violations[0]) == {
        "code": "initial_meld_has_joker",
        "message": message,
        "rows": (2,),
        "tiles": "j",
    }
    assert verdict.points_laid == 36
    verdict = check("", "b11 b12 j", "b11 b12 j", melded=False, opening_jokers=False, meld_then_play=True)
    assert verdict.violations[0].message.startswith("Sets made from the played tiles alone, with no joker, are worth 0")


def test_a_rearranged_table():
    verdict = check("b1-3 | r1-5", "b1-4 | r1-3 | r3-5", "r3 b4", rearranging=False)
    message = "Sets on the table may be added to but not rearranged, and this turn takes apart (r1 r2 r3 r4 r5)"
    assert facts(verdict.violations[0]) == {
        "code": "table_rearranged",
        "message": message,
        "rows": (1, 2),
        "sets_before": (1,),
    }


@pytest.mark.parametrize(
    ("before", "after", "rack", "rows"),
    [
        ("j o6 o7 | r3 b3 k3", "r3 b3 k3 j | o5-7", "o5", (1,)),
        ("r1-4", "r1-3 | r4 b4 k4 | b1-3", "b4 k4 b1-3", (0, 1)),
        ("r4 b4 k4 | r1-3 | b1-3 | k1-3", "r1-4 | b1-4 | k1-4 | o1-3", "o1-3", (0, 1, 2)),
    ],
)
def test_a_set_that_only_grew_is_blamed_for_rearranging_only_if_no_other_row_is(before, after, rack, rows):
    assert check(before, after, rack, rearranging=False).violations[0].rows == rows


@pytest.mark.parametrize(
    ("before", "after", "rack", "colors", "happened"),
    [
        ("o3 j j", "j j o3 jd", "jd", 4, "gave up its place"),
        ("o2 jc j j | j o4 o5 o6", "b3 j jd | jc jd r4 | j o2 j o4 o5 o6", "b3 jd jd r4", 4, "gave up its place"),
        ("o6 jm o6 | jd j g6 b6", "b6 g6 o6 jm o6 jd | o1 jc j", "o1 jc", 5, "was replaced by o6"),
    ],
)
def test_a_tile_is_said_to_replace_a_joker_only_if_the_joker_could_stand_for_it(before, after, rack, colors, happened):
    rules = TWIST.replace(colors=colors, jokers=3)
    (violation,) = rk.check_turn(before, after, rack, melded=True, rules=rules).violations
    assert f") {happened}, so it must go into a new set" in violation.message


def test_the_joker_that_was_only_added_is_named():
    verdict = rk.check_turn("r5-7 | r9 r10 jd", "r5-7 jd | r9-11", "r11", melded=True, rules=TWIST)
    assert facts(verdict.violations[0])["tiles"] == "jd"


def test_special_jokers_count_towards_a_meld_that_goes_on_to_the_table():
    rules = attrs.evolve(TWIST, meld_then_play=True)
    turn = "r4-6 | b4-6", "r4-7 jd | b4-7", "r7 b7 jd"
    assert rk.check_turn(*turn, melded=False, rules=rules).points_laid == 28
    assert rk.check_turn(*turn, melded=False, rules=attrs.evolve(rules, initial_meld=28)).legal


def test_a_meld_of_special_jokers_with_too_many_ways_is_refused(monkeypatch):
    monkeypatch.setattr("rummikub_core._validation.meld_points.MAX_STEPS", 400)
    rules, rows = attrs.evolve(TWIST, meld_then_play=True, initial_meld=100), "r1 jd jc b5 jd jc j j"
    with refused(
        "There are too many ways to lay these tiles to tell whether they make 100 points", rk.SearchLimitError
    ):
        rk.check_turn("", rows, rows, melded=False, rules=rules)
