"""House rules that add sets: against the referee, and what they say."""

import itertools
import pickle
import random
from collections import Counter

import attrs
import pytest

import rummikub_core as rk
from rummikub_core._rules.box import box_of
from rummikub_core._table.sets import extra_set, house_set, set_as_printed, sets_in_any_order
from tests.oracle import referee
from tests.oracle.extra_sets import Listed, OddOrEven, Rainbow, RoundTheCorner

from .support import check, facts, refused
from .test_against_referee import compare, is_quick, pinned
from .turns import Turn, faces_with_extra_sets, random_rules, random_turn

CORNER, ODD, RAINBOW = (rk.Ruleset(house_rules=[rule]) for rule in (RoundTheCorner(), OddOrEven(), Rainbow()))


def listed(*rows, **fields):
    return rk.Ruleset(house_rules=[Listed(rows)], **fields)


def rules_with_extra_sets(chance):
    """A small box, in which arbitrary rows often differ from each other or from a run in only one tile."""
    colors, highest = chance.choice([3, 4]), chance.choice([4, 5, 7])
    tiles = [f"{color}{number}" for color in referee.COLORS[:colors] for number in range(1, highest + 1)]
    rows = [chance.sample(tiles, chance.choice([3, 3, 4])) for _ in range(4)] + [["r1", "r2", "r3"]]
    for _ in range(30):
        row = chance.choice(rows).copy()
        at = chance.randrange(len(row))
        row[at : at + chance.randrange(2)] = [chance.choice(referee.COLORS[:colors]) + row[at][1:]]
        if len(set(row)) == len(row) < 6:
            rows.append(chance.sample(row, len(row)) if chance.random() < 0.2 else row)
    arbitrary = Listed(tuple(map(" ".join, rows)))
    return random_rules(
        chance,
        colors=colors,
        highest=highest,
        copies=chance.randint(2, 4),
        jokers=chance.randint(1, 4),
        one_after_highest=chance.random() < 0.15,
        ordered_runs=chance.random() < 0.1,
        rearranging=chance.random() < 0.9,
        house_rules=chance.sample([RoundTheCorner(), OddOrEven(), Rainbow(), arbitrary], chance.randint(1, 2)),
    )


def turn_with_extra_sets(chance, rules):
    while True:
        turn = random_turn(chance, rules, faces=faces_with_extra_sets)
        if all(referee.readings_of(row, rules) for row in referee.rows_of(turn.before)):
            return turn


def turns_with_extra_sets(seed, boxes):
    chance = random.Random(seed)
    for _ in range(boxes):
        rules = rules_with_extra_sets(chance)
        yield from (turn_with_extra_sets(chance, rules) for _ in range(15))


def test_a_few_random_turns():
    assert {code for turn in turns_with_extra_sets(2, 10) if is_quick(turn, 600) for code in compare(turn)} > {"legal"}


@pytest.mark.slow
def test_random_turns():
    seen = Counter(code for turn in turns_with_extra_sets(0, 80) if is_quick(turn, 600) for code in compare(turn))
    assert set(seen) >= {"legal", "initial_meld_too_low", "table_rearranged", *referee.JOKER_CODES}


def test_rows_read_as_the_referee_reads_them():
    kinds = Counter()
    for turn in turns_with_extra_sets(1, 12):
        rules = turn.rules
        for row in referee.rows_of(turn.after):
            (found,), expected = (
                rk.check_turn("", row, "", melded=True, rules=rules).sets,
                referee.readings_of(row, rules),
            )
            assert (found and (pinned(found), found.value)) == (
                (expected and (expected[0].text, expected[0].value)) or None
            )
            if found:
                kinds[found.kind] += 1
                for twin in rk.Set.parse(str(found), rules=rules), pickle.loads(pickle.dumps(found)):
                    assert (twin, twin.kind, twin.faces, twin.texts) == (found, found.kind, found.faces, found.texts)
    assert min(kinds[kind] for kind in rk.SetKind) > 25


@pytest.mark.parametrize(
    ("rules", "text", "printed", "kind", "value", "faces"),
    [
        (CORNER, "r13 r1 r2", "r13 r1 r2", "house", 16, "r13 r1 r2"),
        (CORNER, "r1 r2 r13", "r13 r1 r2", "house", 16, "r13 r1 r2"),
        (CORNER, "j r1 r2", "j=13 r1 r2", "house", 16, "r13 r1 r2"),
        (CORNER, "r2 r1 j", "j=13 r1 r2", "house", 16, "r13 r1 r2"),
        (CORNER, "r1 r2 j", "r1 r2 j", "run", 6, "r1 r2 r3"),
        (ODD, "r5 j j", "r5 j=7 j=9", "house", 21, "r5 r7 r9"),
        (ODD, "r5 j=6 j", "r5 j=6 j=7", "run", 18, "r5 r6 r7"),
        (ODD, "j r5 j", "j r5 j", "run", 15, "r4 r5 r6"),
        (RAINBOW, "r4 j o6", "r4 j=5 o6", "house", 15, "r4 b5 o6"),
        (RAINBOW, "r4 j j", "r4 j j", "run", 15, "r4 r5 r6"),
        (listed("r7 b7 k9"), "r7 b7 j=7", "r7 b7 j=7", "group", 21, "r7 b7 o7"),
        (listed("r3 r1 r2", "b7 r7 k7"), "r3 r1 r2", "r1 r2 r3", "run", 6, "r1 r2 r3"),
        (listed("r1 b2 o6", "r1 b5 o3"), "r1 j j", "r1 j=2 j=6", "house", 9, "r1 b2 o6"),
    ],
)
def test_a_set_holds_its_preferred_reading(rules, text, printed, kind, value, faces):
    found = rk.Set.parse(text, rules=rules)
    assert (str(found), found.kind, found.value, " ".join(map(str, found.faces))) == (printed, kind, value, faces)
    assert [str(face) for (face,) in found.stands_for] == faces.split()
    codes = tuple(face._code for face in found.faces)
    assert str(house_set(found._marks, codes) if kind == "house" else set_as_printed(found._marks)) == printed


def test_an_extra_set_may_hold_every_tile():
    row = " ".join(f"{color}{number}" for color in "rbokg" for number in range(1, 14))
    assert rk.Set.parse(row.replace("r1 ", "j "), rules=listed(row, colors=5)).value == 5 * 91


@pytest.mark.parametrize("tile", ["r5", "b5", "k5"])
def test_a_joker_may_be_any_colour_that_some_set_gives_it(tile):
    turn = Turn("r4 j r6", f"r4 {tile} r6 | o1 o2 j", f"{tile} o1 o2", True, listed("r4 b5 r6", "r6 k5 r4"))
    assert compare(turn) == ["legal"]


def test_a_joker_that_changes_colour_as_its_set_grows_was_retrieved():
    assert compare(Turn("r4 j r6", "r4 j r6 b7", "b7", True, listed("r4 b5 r6 b7"))) == ["joker_not_replaced"]


def test_the_tiles_that_would_replace_a_joker():
    rules = {"house_rules": [Listed(("r4 k5 b6 o7", "r4 o5 k6 o7", "r4 k5 b9 o7"))]}
    (violation,) = check("r4 j=5 j=6 o7", "r4 j=5 j=9 o7 | o1-3", "o1-3", **rules).violations
    assert violation.message.endswith("a joker in (r4 j=5 j=6 o7) needs b6 or k6 from the rack")
    (violation,) = check("r4 j o6", "r4-6 | o6-8 | b1 b2 j", "r5 r6 o7 o8 b1 b2", house_rules=[Rainbow()]).violations
    assert violation.message.endswith("the joker in (r4 j=5 o6) needs b5 or k5 from the rack")


def test_a_parsed_table_is_taken_into_other_rules():
    run = rk.Table.parse("r5 j j | b1-3")
    assert str(rk.Table.parse(run, rules=ODD)) == "r5 j=6 j=7 | b1 b2 b3"
    assert str(rk.Table.parse(rk.Table.parse(run, rules=ODD))) == "r5 j j | b1 b2 b3"
    assert rk.check_turn("", [run[0], "b1-3"], run.tiles, melded=True, rules=ODD).table == run
    corner = rk.Table.parse("b1-3 | j r1 r2", rules=CORNER)
    for rules in None, ODD:
        message = "Set 2 (j=13 r1 r2) comes from a house rule's extra_sets, and these rules do not have it"
        with refused(message, rk.InvalidSetError):
            rk.Table.parse(corner, rules=rules)
        assert rk.check_turn("", corner, corner.tiles, melded=True, rules=rules).violations[0].code == "invalid_set"


NOR = ". Nor is it one of the sets that the house rules add"


@pytest.mark.parametrize(
    ("rules", "row", "cause", "words"),
    [
        (CORNER, "r12 r1 r2", "gap", "has a gap: r13 is missing"),
        (CORNER, "r11 j r2", "gap", "has a gap: r12, r13 and r1 are missing, and it has only 1 joker"),
        (CORNER, "r1 r7 r8", "gap", f"has a gap: r2, r3, r4, r5 and r6 are missing{NOR}"),
        (CORNER, "r4 r5 r7", "gap", f"has a gap: r6 is missing{NOR}"),
        (CORNER, "r13 r1 j=5", "bad_pin", "has no place for a joker on 5"),
        (ODD, "r1 r3 r7", "gap", "has a gap: r5 is missing"),
        (ODD, "r1 b3 r5", "mixed", f"mixes colours and numbers: a run has one colour, and a group has one number{NOR}"),
        (
            attrs.evolve(CORNER, ordered_runs=True),
            "r2 r1 r13",
            "out_of_order",
            "is out of order: it must be laid as the house rule gives it, as r13 r1 r2",
        ),
        (attrs.evolve(CORNER, jokers_per_set=1), "r13 j j", "too_many_jokers", "has 2 jokers: a set has at most 1"),
    ],
)
def test_why_a_row_is_no_set(rules, row, cause, words):
    found = facts(rk.check_turn("", row, "", melded=True, rules=rules).violations[0])
    assert (found["cause"], found["message"]) == (cause, f"Set 1 ({row}) {words}")


@attrs.frozen
class Gives:
    name = "gives"
    rows: object

    def extra_sets(self, rules):
        return self.rows(rules)


ROW = "Row 2 of extra_sets in house rule 'gives' is wrong: "


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("r1 r3", "'r1 r3' has 2 tiles, and a set needs at least 3"),
        ("r1 j r5", "'r1 j r5' has a joker. List numbered tiles only: a joker may then stand for any of them"),
        ("r1 r3 r1", "'r1 r3 r1' has r1 more than once"),
        ("r1 r3 r14", "not in this box"),
        ([rk.Tile("green", 1), "r3", "r5"], "g1 in the row is not in this box"),
        ("r1 r3 x", "'x'"),
        ([1, 3, 5], "must be a Tile or its text, not int"),
        ({"r1", "r3", "r5"}, "not set"),
        (None, "not None"),
    ],
)
def test_a_wrong_row_is_refused_by_the_name_of_its_rule(row, words):
    with pytest.raises(rk.RummikubError) as caught:
        rk.Ruleset(house_rules=[Gives(lambda rules: ["r1 r3 r5", row])])
    assert str(caught.value).startswith(ROW)
    assert words in str(caught.value)


def test_a_wrong_answer_is_refused_by_the_name_of_its_rule():
    answer = "The answer of extra_sets in house rule 'gives'"
    with refused(f"{answer} must be rows of tiles, not str"):
        rk.Ruleset(house_rules=[Gives(lambda rules: "r1 r3 r5")])
    with refused(f"{answer} has more than 10000 items"):
        rk.Ruleset(house_rules=[Gives(lambda rules: itertools.repeat("r1 r3 r5"))])
    with refused("The house rule 'listed' has extra_sets, which cannot be used in a box that has mirror_jokers"):
        listed("r1 r3 r5", mirror_jokers=1, joker_release="free")


def test_rows_may_come_in_any_form_and_a_rule_may_read_by_the_rules():
    def rows(rules):
        return [
            "red 1 3 5",
            "r1 r3 r5",
            rk.Set.parse("b1-3", rules=rules),
            iter(rk.Rack.parse("o1 o3 o5", rules=rules)),
        ]

    rules = rk.Ruleset(house_rules=[Gives(rows)])
    assert len(box_of(rules).extra_sets) == 2
    assert len(rk.Table.parse("r1 r3 r5 | o1 o3 o5", rules=rules)) == 2
    assert rk.Set.parse("r13 r1 r2", rules=pickle.loads(pickle.dumps(CORNER))).kind is rk.SetKind.HOUSE


def codes(text):
    return tuple(rk.Tile.parse(word)._code for word in text.split())


def test_sets_made_from_faces():
    box = box_of(attrs.evolve(ODD, jokers_per_set=1))
    assert str(extra_set(codes("r1 r3 r5"), codes("r1 r5"), box)) == "r1 j=3 r5"
    assert extra_set(codes("r1 r3 r5"), codes("r1"), box) is None
    assert list(map(str, sets_in_any_order(codes("r5 r3 j"), box))) == ["r3 j r5", "j=1 r3 r5", "r3 r5 j=7"]
    for row, faces in ("r1 r3 r5", "r1 r3 r7"), ("r1 r3 r5", "r1 r3 r5 r7"), ("j j j", "r1 r3 r5"), ("r1 r1 r1",) * 2:
        with pytest.raises(rk.InvalidSetError):
            house_set(codes(row), codes(faces))
