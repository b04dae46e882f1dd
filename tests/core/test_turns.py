"""Stages 1, 2 and 4, and the verdict as feedback on an unfinished turn."""

import attrs
import pytest

import rummikub_core as rk

from .support import MostTiles, check, facts, refused


def test_a_legal_turn():
    verdict = check("r4 r5 r6 | b7 k7 o7", [["b7", "k7", "o7"], [], "r4-7"], "r7 k1")
    assert verdict.legal is bool(verdict) is True
    assert (verdict.violations, verdict.points_laid, verdict.points_short) == ((), None, 0)
    assert (str(verdict.table), str(verdict.played)) == ("b7 o7 k7 | r4 r5 r6 r7", "r7")
    assert verdict.sets == (verdict.table[0], None, verdict.table[1])
    assert repr(verdict) == "<Verdict legal, played r7>"


def test_stage_one_reports_all_that_apply():
    verdict = check("b1 b2 b3 | r4 r5 r6", "b1 b2 b3 | r4 r5 | k1 k2 k3 | o9", "k1 k2 o9")
    assert [facts(each) for each in verdict.violations] == [
        {
            "code": "invalid_set",
            "message": "Set 2 (r4 r5) has 2 tiles: a set needs at least 3",
            "rows": (1,),
            "cause": "too_short",
        },
        {
            "code": "invalid_set",
            "message": "Set 4 (o9) has 1 tile: a set needs at least 3",
            "rows": (3,),
            "cause": "too_short",
        },
        {
            "code": "table_tile_missing",
            "message": "r6 is missing from the table: a tile that was on the table must stay there",
            "sets_before": (1,),
            "tiles": "r6",
        },
        {"code": "tile_not_on_rack", "message": "k3 is not on the rack", "rows": (2,), "tiles": "k3"},
    ]
    assert verdict.legal is bool(verdict) is False
    assert (verdict.table, str(verdict.played), verdict.points_laid) == (None, "o9 k1 k2 k3", None)
    assert [each and str(each) for each in verdict.sets] == ["b1 b2 b3", None, "k1 k2 k3", None]
    assert repr(verdict) == "<Verdict illegal: 'invalid_set', 'table_tile_missing', 'tile_not_on_rack'>"


def test_a_set_that_was_left_alone_is_not_blamed_for_a_twin():
    (missing,) = check("r1 r2 r3 | r3 r4 r5 r6", "r1 r2 r3 | r4 r5 r6", "").violations
    assert (missing.code, missing.sets_before) == ("table_tile_missing", (1,))
    (foreign,) = check("r1 r2 r3", "r1 r2 r3 | r3 r4 r5", "r4 r5").violations
    assert (foreign.code, foreign.rows) == ("tile_not_on_rack", (1,))


def test_a_tile_played_too_often():
    (violation,) = check("", "r1 r2 r3 | b5 b6 b7 | r1 b1 j=1", "r1 r2 r3 b5 b6 b7").violations
    assert facts(violation) == {
        "code": "tile_not_on_rack",
        "message": "b1 and j are not on the rack, and r1 is played more times than the rack allows",
        "rows": (0, 2),
        "tiles": "r1 b1 j",
    }
    assert check("", "r1 r2 j=3", "r1 r2").violations[0].rows == (0,)


def test_nothing_played():
    assert [facts(each) for each in check("r1-6", [[], "r1-3", "r4-6"], "k1").violations] == [
        {
            "code": "nothing_played",
            "message": "No tile was played: a turn must add at least one tile from the rack to the table",
        }
    ]


@pytest.mark.parametrize(
    "after",
    [
        "r4 r5 r6 j | b1 b2 b3",
        ["r4-6 j", "b1, b2, b3"],
        [["r4", "r5", "r6", "j"], ("b1", "b2", "b3")],
        [["R4", "5r", "red 6", "joker"], ["b1-3"]],
        [list(each) for each in rk.Table.parse("r4 r5 r6 j | b1 b2 b3")],
        rk.Table.parse("r4 r5 r6 j | b1 b2 b3"),
        list(rk.Table.parse("r4 r5 r6 j | b1 b2 b3")),
        [rk.Set.parse("r4 r5 r6 j"), "b1-3"],
    ],
)
def test_every_form_of_input_gets_the_same_verdict(after):
    expected = check("r4 r5 r6", "r4 r5 r6 j | b1 b2 b3", "j b1 b2 b3")
    assert expected.legal
    assert check([["r4", "r5", "r6"], []], after, ["j", "b1-3"]) == expected
    assert rk.check_turn(rk.Table.parse("r4-6"), after, rk.Rack.parse("j b1-3"), melded=True) == expected


@pytest.mark.parametrize(
    ("after", "rack", "codes"),
    [
        ("r4-6 | k1-3", "k1 k2", ["table_tile_missing", "tile_not_on_rack"]),
        ("r4-7 | k1 k2 j", "r7 k1 k2", []),
        ("r4-6 | k1 k2 j", "k1 k2", ["joker_not_replaced"]),
    ],
)
def test_a_parsed_table_is_judged_like_its_text(after, rack, codes):
    verdict = check("r4-6 j", rk.Table.parse(after), rack)
    assert [each.code for each in verdict.violations] == codes
    assert verdict == check("r4-6 j", after, rack)


def test_tiles_from_another_box_are_an_answer():
    after = rk.Table.parse("g1 g2 g3", rules=rk.Ruleset(colors=5))
    assert [each.code for each in check("", after, "").violations] == ["invalid_set", "tile_not_on_rack"]


def test_a_position_must_be_possible():
    with refused("Found 3 copies of r1 on the table and the rack, but the box has 2"):
        check("r1 r2 r3", "", "r1 r1")
    with refused("Set 2 (r4 r5) has 2 tiles: a set needs at least 3", rk.InvalidSetError):
        check("r1 r2 r3 | r4 r5", "", "")
    with refused("g1 on the table and the rack is not in this box: the colours are red, blue, orange and black"):
        check("", "", rk.Rack.parse("g1", rules=rk.Ruleset(colors=5)))
    with refused("'r14' is not in this box: the numbers go from 1 to 13"):
        check("", "", "r14")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((None, "", ""), "the table must be a Table, text or a list of rows, not None"),
        (("", 7, ""), "the table after must be a Table, text or a list of rows, not int"),
        (("", [7], ""), "A row of the table after must be a Set, text or a list of tiles, not int"),
        (("", [[["r1"]]], ""), "A tile of the table after must be a Tile or its text, not list"),
        (("", [{"r1", "r2", "r3"}], ""), "A row of the table after must be a Set, text or a list of tiles, not set"),
        (("", "", b"r1"), "the rack must be text or a list of tiles, not bytes"),
    ],
)
def test_wrong_types(arguments, message):
    with refused(message, TypeError):
        check(*arguments)


@pytest.mark.parametrize("melded", [1, 0, (True, False)])
def test_melded_is_a_bool(melded):
    with refused(f"melded must be True or False, not {type(melded).__name__}", TypeError):
        check("", "", "", melded=melded)


def test_an_initial_meld_of_exactly_enough():
    verdict = check("b1 b2 b3", "r9 r10 r11 | b1 b2 b3", "r9 r10 r11", melded=False)
    assert (verdict.legal, verdict.points_laid, verdict.points_short) == (True, 30, 0)


def test_an_initial_meld_that_is_too_low():
    verdict = check("b1 b2 b3", "r1 r2 r3 | b1 b2 b3 | j k6 k5", "r1-3 k5 k6 j", melded=False)
    assert [facts(each) for each in verdict.violations] == [
        {
            "code": "initial_meld_too_low",
            "message": "The initial meld is worth 24 points, and a first play needs at least 30",
            "rows": (0, 2),
            "points_laid": 24,
            "points_needed": 30,
        }
    ]
    assert (verdict.points_laid, verdict.points_short, str(verdict.sets[2])) == (24, 6, "k5 k6 j")


def test_an_initial_meld_that_uses_the_table():
    verdict = check("k1 k2 k3 | b1 b2 b3 | o1 o2 o3", "r11-13 | k1-3 | b1-4 | o1-4", "r11-13 b4 o4", melded=False)
    assert [facts(each) for each in verdict.violations] == [
        {
            "code": "initial_meld_uses_table",
            "message": "A first play must leave the sets on the table as they are, but this one changes "
            "(b1 b2 b3) and (o1 o2 o3)",
            "rows": (2, 3),
            "sets_before": (1, 2),
        }
    ]
    assert (verdict.points_laid, verdict.points_short) == (36, 0)


def test_a_new_set_with_the_twin_of_a_moved_tile_is_not_blamed():
    verdict = check("r9 r10 r11", "r9-12 | r11 b11 k11", "r12 r11 b11 k11", melded=False)
    assert verdict.violations[0].rows == (0,)


def test_a_shuffled_table_set_keeps_its_reading_in_an_initial_meld():
    verdict = check("j r5 r6", [[], "r6 r5 j", "k11-13"], "k11-13", melded=False)
    assert (str(verdict.table), verdict.points_laid) == ("j r5 r6 | k11 k12 k13", 36)
    assert check("j r5 r6", "r6 r5 j | k1-3", "k1-3", melded=False).violations[0].code == "initial_meld_too_low"


@pytest.mark.parametrize(
    ("after", "rack", "fields", "laid"),
    [
        ("b1-3 | r4 r5 r6 | k9", "r4-6 k9", {}, 15),
        ("b1-3 | r4 r5 r6 | r4 r5 r6", "r4-6", {}, 15),
        ("b1-3 | r4 r5 r6 | k1 k2 k3 | k9", "r4-6 k1-3 k9", {}, 21),
        ("b1-3 | r4 r5 r6", "r4 r5", {}, 0),
        ("b1-4 | k9", "b4 k9", {}, 0),
        ("b1-6 | k9", "b4-6 k9", {}, 0),
        ("b1-6 | k9", "b4-6 k9", {"meld_then_play": True}, 15),
    ],
)
def test_points_so_far_on_an_unfinished_table(after, rack, fields, laid):
    verdict = check("b1-3", after, rack, melded=False, **fields)
    assert (verdict.legal, verdict.points_laid, verdict.points_short) == (False, laid, 30 - laid)


def test_meld_then_play():
    assert check("r6 r7 r8", "r6-11", "r9-11", melded=False, meld_then_play=True).points_laid == 30
    assert check("r1-3", "r1-4 | k9-13", "r4 k9-13", melded=False, meld_then_play=True).points_laid == 55
    verdict = check("b1-3 | r5 r6 r7", "b1-3 | r5-10", "r8-10", melded=False, meld_then_play=True)
    assert facts(verdict.violations[0]) == {
        "code": "initial_meld_too_low",
        "message": "Sets made from the played tiles alone are worth 27 points, and a first play needs at least 30",
        "rows": (1,),
        "points_laid": 27,
        "points_needed": 30,
    }


def test_with_meld_then_play_the_points_come_before_the_jokers():
    turn = "r4-6 j", "r4-6 | k1 k2 j | o1-3", "k1 k2 o1-3"
    for needed, code in (7, "initial_meld_too_low"), (6, "joker_not_replaced"):
        verdict = check(*turn, melded=False, meld_then_play=True, initial_meld=needed)
        assert [each.code for each in verdict.violations] == [code]


def test_house_rules_refuse_what_the_other_stages_accept():
    rules = [MostTiles(2), MostTiles(3), MostTiles(1)]
    verdict = check("", "r9 r10 r11", "r9-11", melded=False, house_rules=rules)
    assert [(each.code, str(each)) for each in verdict.violations] == [
        ("too_many", "At most 2"),
        ("too_many", "At most 1"),
    ]
    assert (verdict.table, str(verdict.played), verdict.points_laid, verdict.points_short) == (
        None,
        "r9 r10 r11",
        30,
        0,
    )
    assert verdict.sets == (rk.Set.parse("r9-11"),)
    assert check("", "r9 r10 r11", "r9-11", house_rules=[MostTiles(3)]).legal
    assert [each.code for each in check("", "r9 r10 r12", "r9-12", house_rules=rules).violations] == ["invalid_set"]


@attrs.frozen(eq=False)
class Answers:
    name = "answers"
    check: object


def test_what_a_house_rule_sees():
    turns = []
    rules = rk.Ruleset(house_rules=[Answers(lambda turn: turns.append(turn) or ())])
    assert rk.check_turn("j r5 r6", "r6 r5 j | b1-3", "b1-3 k9", melded=True, rules=rules)
    (turn,) = turns
    assert list(map(str, [turn.before, turn.after, turn.rack, turn.played])) == [
        "j r5 r6",
        "j r5 r6 | b1 b2 b3",
        "b1 b2 b3 k9",
        "b1 b2 b3",
    ]
    assert (turn.melded, turn.rules, repr(turn)) == (True, rules, "<Turn that plays b1 b2 b3>")


@pytest.mark.parametrize(
    ("answer", "words"),
    [(None, " must be an iterable of Violations, not None"), (["no"], ": each item must be a Violation, not str")],
)
def test_a_house_rule_must_answer_with_violations(answer, words):
    with refused(f"The answer of house rule 'answers'{words}", TypeError):
        check("", "r1-3", "r1-3", house_rules=[Answers(lambda turn: answer)])


def test_a_turn_for_testing_a_house_rule_alone():
    rules = rk.Ruleset(house_rules=[MostTiles(1)])
    turn = rk.Turn.of("r7 j=7 j=7", "r7 j j | k3 k2 k1", "k1-4", melded=True, rules=rules)
    assert [str(each) for each in (turn.before, turn.after)] == ["r7 j=7 j=7", "r7 j=7 j=7 | k1 k2 k3"]
    assert (str(turn.rack), str(turn.played), turn.melded, turn.rules) == ("k1 k2 k3 k4", "k1 k2 k3", True, rules)
    assert [each.code for each in MostTiles(1).check(turn)] == ["too_many"]
    with pytest.raises(rk.IllegalMoveError, match="worth 6 points") as caught:
        rk.Turn.of("", "k1-3", "k1-3", melded=False)
    assert caught.value.violations == check("", "k1-3", "k1-3", melded=False).violations
