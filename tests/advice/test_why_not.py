import pickle

import attrs
import pytest

import rummikub_core as rk
from tests.bots.players import Bonus, Handicap
from tests.oracle.extra_sets import RoundTheCorner

STANDARD = rk.Ruleset()


@attrs.frozen
class Refuses:
    """Refuses every play, with a code of its choice."""

    name = "refuses"
    code: str = "no"

    def check(self, turn):
        yield rk.Violation(code=self.code, message="Not today.")


def case(table, rack, tile, cause, melded=True, rules=STANDARD, **fields):
    return pytest.param(table, rack, tile, melded, rules.replace(**fields), cause, id=cause[-40:])


@pytest.mark.parametrize(
    ("table", "rack", "tile", "melded", "rules", "cause"),
    [
        case("r4-6", "r7 b2", "b2", "No set can be made with b2 from your rack and the table."),
        case("", "j b2", "j", "No set can be made with the joker from your rack and the table."),
        case("r4-6", "r9 b2", None, "None of your tiles makes a set, even with the tiles on the table."),
        case("r4-6", "b6 k6", "k6", "You could lay k6 in (r6 b6 k6), but that would leave r4 and r5 without a set."),
        case("r4-6", "b6 k6", "k6", "opening with k6, and using the table would leave r4 and r5 without a set.", False),
        case("r4-6", "r5", None, "Your r5 fits only in place of r5 on the table, which would be left over."),
        case("", "r8-10 k2", None, "Your best opening, r8 r9 r10, is worth 27: 3 short.", False),
        case("k1-3", "r8 r9 j", "r8", "Your best opening with r8, r8 r9 j, is worth 27: 3 short.", False),
        case("", "r1-3 b1-3", None, "Your best opening, (r1 r2 r3) and (b1 b2 b3), is worth 12: 18 short.", False),
        case(
            "",
            "r10 r11 j",
            None,
            "Your best opening, r10 r11 j, has a joker, and an opening may not use one.",
            False,
            opening_jokers=False,
        ),
        case(
            "r4-6",
            "r7 b10-12",
            "r7",
            "You could lay r7 in (r4 r5 r6 r7), but you may not use the table until you have opened.",
            False,
        ),
        case(
            "r4-6",
            "r7",
            None,
            "but you may use the table only if you also lay sets of your own worth 30.",
            False,
            meld_then_play=True,
        ),
        case(
            "r4-8",
            "r6",
            None,
            "You could lay r6 in (r4 r5 r6), but that takes apart (r4 r5 r6 r7 r8), and sets may only be added to.",
            rearranging=False,
        ),
        case(
            "r4 r5 r6 j",
            "b12 b13",
            "b13",
            "You could lay b13 in (j b12 b13), but that takes a joker from (r4 r5 r6 j) without replacing it.",
        ),
        case(
            "r4 r5 j r7",
            "b4 k4 o10-12",
            "b4",
            "You could lay b4 in (r4 b4 k4), but that takes apart (r4 r5 j r7), and a set with a joker may only be "
            "added to.",
            False,
            rk.edition("sabra"),
        ),
        case(
            "r1 j r3 | b1-3",
            "r2",
            None,
            "but that moves a joker to a set that is already there, and it needs a new one.",
        ),
        case(
            "r1 j r3 | b1-3",
            "r2",
            None,
            "but a joker from the table must be laid with 2 tiles from your rack.",
            joker_needs_new_set=False,
            joker_rack_tiles=2,
        ),
        case("", "r13 r1 r2", None, "r13 r1 r2, is worth 16: 14 short.", False, house_rules=[RoundTheCorner()]),
        case("r4-6", "r7", None, "in (r4 r5 r6 r7), but a house rule says: Not today.", house_rules=[Refuses()]),
        case(
            "",
            "r10-12",
            None,
            "in (r10 r11 r12), but a house rule says: Not today.",
            False,
            house_rules=[Refuses("initial_meld_too_low"), Bonus(1)],
        ),
    ],
)
def test_the_first_sentence_names_the_obstacle(table, rack, tile, melded, rules, cause):
    why = rk.why_not(table, rack, melded=melded, tile=tile, rules=rules)
    assert why.message.partition(" Drawing ")[0].endswith(cause)


@pytest.mark.parametrize(
    ("table", "rack", "melded", "advice"),
    [
        ("", "r8-10", False, "r7, r11 or a joker would do it."),
        ("", "r8", True, "one more tile would not help."),
        ("r4-6 | b8-10 | o2-4 | k9-11", "r13", True, "any of 9 different tiles would do it, such as r3, r7 or b7."),
    ],
)
def test_the_second_sentence_says_what_would_help(table, rack, melded, advice):
    assert str(rk.why_not(table, rack, melded=melded)).partition(" Drawing ")[2] == advice


def test_the_fields_hold_what_the_message_says():
    why = rk.why_not("b1-3", "r8 r9 r10 k2", melded=False, tile=rk.Tile("red", 9))
    assert (why.reason, why.tile, str(why.attempt)) == ("rule", rk.Tile("red", 9), "b1 b2 b3 | r8 r9 r10")
    assert [(each.points_laid, each.points_needed) for each in why.violations] == [(27, 30)]
    assert (str(why.helpful), str(why.left_over)) == ("r7 r11 j", "")
    assert repr(why) == f"<WhyNot 'rule': {why.message!r}>"
    assert pickle.loads(pickle.dumps(why)) == why


def test_a_tile_whose_every_copy_is_in_sight_is_not_helpful():
    assert str(rk.why_not("r11-13 | r11 j j=13", "r8-10", melded=False).helpful) == "r7"


def test_an_attempt_leaves_the_sets_that_it_does_not_need_as_they_were():
    why = rk.why_not("o1-3 | b1-3 | k1-3 | r10-12 | r5-8", "b12 k12", melded=True, tile="b12")
    assert str(why.left_over) == "r10 r11"
    assert str(why.attempt) == "o1 o2 o3 | b1 b2 b3 | k1 k2 k3 | r5 r6 r7 r8 | r12 b12 k12"


def test_for_the_whole_rack_the_attempt_is_that_of_the_tile_that_comes_closest():
    assert str(rk.why_not("r1-3 | k9-13", "r8 b3 k3 o10 b10", melded=True).left_over) == "k9"


def test_extra_sets_that_depend_on_a_field_are_those_of_the_rules_given():
    @attrs.frozen
    class ForHighOpenings:
        name = "for-high-openings"

        def extra_sets(self, rules):
            return ["r1 r3 r5"] if rules.initial_meld >= 30 and rules.joker_release == "rack" else []

    why = rk.why_not("", "r1 r3 r5", melded=False, rules=rk.Ruleset(house_rules=[ForHighOpenings()]))
    assert (why.reason, str(why.attempt)) == ("rule", "r1 r3 r5")


def test_a_view_asks_by_the_rules_of_its_seat():
    rules = rk.Ruleset(house_rules=[Handicap(0, "initial_meld", 15)])
    state = rk.GameState.from_position(racks=["r3-5", "b3-5"], melded=[False, False], rules=rules)
    assert [state.view(seat).why_not().violations[0].points_needed for seat in (0, 1)] == [15, 30]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tile": "r8"}, "r8 is not on the rack"),
        ({"tile": "r7 b2"}, "is not one tile"),
        ({"tile": 7}, "tile must be a Tile, or text"),
        ({"max_nodes": -1}, "max_nodes"),
    ],
)
def test_bad_input_is_refused(options, message):
    with pytest.raises(rk.RummikubError, match=message):
        rk.why_not("r4-6", "r7 b2", melded=True, **options)


@pytest.mark.parametrize(
    ("table", "rack", "melded"),
    [("r4-6 | b4 o4 j | k3-7", "b6 k6 o9", True), ("r4-6 | b1-5", "b6 k6 o9 k9", True), ("", "r1-3 b2 k2 j", False)],
)
def test_a_small_budget_gives_the_right_answer_or_none(table, rack, melded):
    def facts(**limit):
        why = rk.why_not(table, rack, melded=melded, tile=rack.split()[-1], **limit)
        return why.reason, why.helpful, [each.points_laid for each in why.violations]

    truth, answered = facts(), set()
    for nodes in (0, 1, 2, 4, 8, 16, 32, 64, 1000):
        try:
            assert facts(max_nodes=nodes) == truth
            answered.add(True)
        except rk.SearchLimitError as error:
            answered.add(f"max_nodes={nodes} " not in str(error))
    assert answered == {False, True}
