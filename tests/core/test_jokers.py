"""What stage 3 says. Whether it is right is held against the referee."""

import pytest

import rummikub_core as rk
from rummikub_core._validation.jokers import search
from rummikub_core._validation.jokers.rules import can_supply

from .support import check, facts

TAKEN = "A joker was taken without being replaced: "
MOVED_WITHIN = "A joker was moved within its set without being replaced: "
LOCKED = "A set that holds a joker may only grow until the joker is retrieved: keep {} whole"
NOT_NEW = (
    "A joker that leaves its set must go into a new set, but in {} it was only added to a set that was already there"
)
FREE = {"joker_release": "free", "joker_needs_new_set": False}
TOO_FEW = "A retrieved joker must be laid with {}: there are too few in {}"


def violation(before, after, rack, **fields):
    """Every table starts with a set that nobody touches, so that a wrong index shows."""
    (found,) = check(f"k11-13 | {before}", ["k11-13", [], *after.split("|")], rack, **fields).violations
    return facts(found)


@pytest.mark.parametrize(
    ("before", "after", "rack", "fields", "words", "rows", "sets_before", "missing"),
    [
        (
            "r4 r5 r6 j",
            "r4-6 | b9 k9 j",
            "b9 k9",
            {},
            "the joker in (r4 r5 r6 j) needs r7 from the rack",
            (3,),
            (1,),
            "r7",
        ),
        (
            "r4 r5 r6 j",
            "r4-6 | b9 k9 j",
            "b9 k9",
            {"joker_release": "rack_or_table"},
            "the joker in (r4 r5 r6 j) needs r7 on the table",
            (3,),
            (1,),
            "r7",
        ),
        (
            "r7 b7 j",
            "r7-9 | b7-9 | o1 o2 j",
            "r8 r9 b8 b9 o1 o2",
            {},
            "the joker in (r7 b7 j) needs o7 or k7 from the rack",
            (4,),
            (1,),
            "o7 k7",
        ),
        (
            "r7 b7 j",
            "r7 b7 o7 | o1 o2 j",
            "o7 o1 o2",
            {"joker_both_colors": True},
            "the joker in (r7 b7 j) needs o7 and k7 from the rack",
            (3,),
            (1,),
            "o7 k7",
        ),
        (
            "r7 j=7 j=7",
            "r7-9 | o1 o2 j | b1 b2 j",
            "r8 r9 o1 o2 b1 b2",
            {},
            "a joker in (r7 j=7 j=7) needs b7, o7 or k7 from the rack, and so does another",
            (3, 4),
            (1,),
            "b7 o7 k7",
        ),
        (
            "b1 b2 j | r4 r5 r6 j",
            "b1 b2 j | j r4-6 | o1-3",
            "o1-3",
            {},
            "the joker in (r4 r5 r6 j) needs r7 from the rack",
            (3,),
            (2,),
            "r7",
        ),
        (
            "r4 r5 r6 j | b4 b5 b6 j",
            "r4-6 | b4-6 | o1 j j",
            "o1",
            {},
            "the joker in (r4 r5 r6 j) needs r7 from the rack, and the joker in (b4 b5 b6 j) needs b7 from the rack",
            (4,),
            (1, 2),
            "r7 b7",
        ),
        # A tile that is only on the table is no help where the replacement must come from the rack.
        (
            "r4 r5 r6 j | b4 b5 b6 j | r7-9",
            "r4-6 | b4-6 | r7-9 | o1 j j",
            "o1",
            {},
            "the joker in (r4 r5 r6 j) needs r7 from the rack, and the joker in (b4 b5 b6 j) needs b7 from the rack",
            (5,),
            (1, 2),
            "r7 b7",
        ),
        (
            "r4 r5 r6 j | b4 b5 b6 j | r7-9",
            "r4-6 | b4-6 | r7-9 | o1 j j",
            "o1",
            {"joker_release": "rack_or_table"},
            "the joker in (b4 b5 b6 j) needs b7 on the table",
            (5,),
            (2,),
            "b7",
        ),
        # The joker that keeps most of its set around it is the one that stayed.
        (
            "r4 r5 r6 j | j r8 r9 r10",
            "r4-6 j r8 | r9-11 | b1 b2 j",
            "r11 b1 b2",
            {},
            "the joker in (j r8 r9 r10) needs r7 from the rack",
            (4,),
            (2,),
            "r7",
        ),
        # One joker can stay as the r2, so only the other is blamed.
        ("j r3 j", "j j r3 | b2-4", "b2-4", {}, "a joker in (j r3 j) needs r4 from the rack", (2,), (1,), "r4"),
        # Either joker could stay as the r7, and either could be replaced, but not both.
        (
            "r4 r5 r6 j | j r8 r9 r10",
            "r4-7 | r8-10 | b1 j j",
            "r7 b1",
            {},
            "the joker in (r4 r5 r6 j) needs r7 from the rack, and the joker in (j r8 r9 r10) needs r7 from the rack",
            (4,),
            (1, 2),
            "r7",
        ),
        (
            "r4 r5 r6 j | j r8 r9 r10",
            "r4-6 | j r8-10 | b1 b2 j",
            "b1 b2",
            {},
            "the joker in (r4 r5 r6 j) needs r7 from the rack",
            (4,),
            (1,),
            "r7",
        ),
        (
            "r4 r5 r6 j | j b8 b9",
            "r4-6 | j b8 b9 | b5 b6 j",
            "b5 b6",
            {},
            "the joker in (r4 r5 r6 j) needs r7 from the rack",
            (4,),
            (1,),
            "r7",
        ),
    ],
)
def test_not_replaced(before, after, rack, fields, words, rows, sets_before, missing):
    found = violation(before, after, rack, **fields)
    assert bool(found.pop("choices", ())) == (" or " in words or words.count("r7 from") == 2)
    assert found == {
        "code": "joker_not_replaced",
        "message": (MOVED_WITHIN if after in ("b1 b2 j | j r4-6 | o1-3", "j j r3 | b2-4") else TAKEN) + words,
        "rows": rows,
        "sets_before": sets_before,
        "tiles": "j",
        "missing": missing,
    }


@pytest.mark.parametrize(
    ("before", "after", "rack", "named", "rows", "sets_before"),
    [
        ("b1 b2 j | r3 r4 r5 j", "b1 b2 j | r4 r5 j | r3 o3 k3", "o3 k3", "(r3 r4 r5 j)", (3,), (2,)),
        ("r3 j r5 j r7", "r2 r3 j | r5 j r7", "r2", "(r3 j r5 j r7)", (2, 3), (1,)),
        (
            "b1 b2 j | j r4 r5 | r5 r6 j",
            "b1 b2 j | j r4 r5 r6 j | r5 b5 k5",
            "b5 k5",
            "(j r4 r5) and (r5 r6 j)",
            (3,),
            (2, 3),
        ),
    ],
)
def test_set_locked(before, after, rack, named, rows, sets_before):
    assert violation(before, after, rack, joker_locks_set=True, jokers=3) == {
        "code": "joker_set_locked",
        "message": LOCKED.format(named),
        "rows": rows,
        "sets_before": sets_before,
        "tiles": "j",
    }


@pytest.mark.parametrize(
    ("before", "after", "rack", "named", "rows"),
    [
        ("r4 j r6 | b1 b2 b3", "r4-6 | b1-3 j", "r5", "set 4 (b1 b2 b3 j)", (3,)),
        ("r4 j r6 | o4 j o6 | b1-3", "r4-6 | o4-6 | b1-3 j | r9 b9 j", "r5 o5 r9 b9", "set 5 (b1 b2 b3 j)", (4,)),
        ("r4 r5 r6 j | r8 r9 r10", "r4-6 | j r8-10 | b1-3", "b1-3", "set 4 (j r8 r9 r10)", (3,)),
        ("r4 j r6 | r9 b9 j", "r4-6 | r9 b9 j j", "r5", "set 4 (r9 b9 j j)", (3,)),
    ],
)
def test_not_in_a_new_set(before, after, rack, named, rows):
    expected = {"code": "joker_not_in_new_set", "message": NOT_NEW.format(named), "rows": rows, "tiles": "j"}
    assert violation(before, after, rack) == expected


@pytest.mark.parametrize(
    ("before", "after", "rack", "release", "words", "rows"),
    [
        (
            "r4 j r6 | b1-4",
            "r4-6 | b1-3 | b4 k4 j",
            "r5 k4",
            "rack",
            ("2 tiles from the rack, besides the one that replaced it", "set 5 (b4 k4 j)"),
            (4,),
        ),
        (
            "r4-6 j | o4-6 j | b1-4",
            "r4-6 | o4-6 | b1-3 | b4 k4 j | r9 b9 j",
            "k4 r9 b9",
            "free",
            ("2 tiles from the rack", "set 6 (b4 k4 j)"),
            (5,),
        ),
    ],
)
def test_too_few_rack_tiles(before, after, rack, release, words, rows):
    expected = {"code": "joker_needs_rack_tiles", "message": TOO_FEW.format(*words), "rows": rows, "tiles": "j"}
    assert violation(before, after, rack, joker_rack_tiles=2, joker_release=release) == expected


def test_two_rows_cannot_count_the_same_rack_tile():
    turn = "r4-6 j | o4-6 j | b1-4 | k1-4 | b4-7", "r4-6 | o4-6 | b1-3 | k1-3 | b5-7 | b4 k4 j | b4 k4 j", "k4"
    found = violation(*turn, joker_rack_tiles=1, joker_release="free")
    assert found["message"] == TOO_FEW.format("1 tile from the rack", "set 8 (b4 k4 j) and set 9 (b4 k4 j)")
    assert found["rows"] == (7, 8)


def test_the_verdict_holds_the_first_readings_that_pass_and_break_fewest_sets():
    verdict = check("j r5 r6 | j j b9", [[], "r6 j r5", "j b9 j", "k1-3"], "k1-3", jokers=3)
    assert str(verdict.table) == "j r5 r6 | b9 j=9 j=9 | k1 k2 k3"
    assert verdict.sets == (None, *verdict.table)
    assert str(check("j r5 r6", "r6 j r5 | k1-3", "k1-3", joker_release="free").table) == "j r5 r6 | k1 k2 k3"
    assert str(check("j r5 r6", "r7 r5 r6 j", "r7", **FREE).table) == "j r5 r6 r7"
    assert str(check("r5 j r7", "r7 r5 r6 j", "r6", **FREE).table) == "r5 r6 r7 j"


MOVED = "{} was replaced by {}, so it must go into a new set, but it was only moved within {}"


@pytest.mark.parametrize(
    ("before", "after", "rack", "message"),
    [
        ("r5 r6 j", "r5 r6 r7 j", "r7", MOVED.format("The joker in (r5 r6 j)", "r7", "set 3 (r5 r6 r7 j)")),
        ("r5 j r7", "j r5 r6 r7", "r6", MOVED.format("The joker in (r5 j r7)", "r6", "set 3 (j r5 r6 r7)")),
        ("r5 j j r8", "r5 r6 j r8 j", "r6", MOVED.format("A joker in (r5 j j r8)", "r6", "set 3 (r5 r6 j r8 j)")),
        ("r5 r6 j | b1-3", "r5-7 | b1-3 j", "r7", NOT_NEW.format("set 4 (b1 b2 b3 j)")),
        (
            "r5 r6 j | o5 o6 j | b1-3",
            "r5 r6 r7 j | o5-7 | b1-3 j",
            "r7 o7",
            MOVED.format("The joker in (r5 r6 j)", "r7", "set 3 (r5 r6 r7 j)")
            + ". "
            + NOT_NEW.format("set 5 (b1 b2 b3 j)"),
        ),
    ],
)
def test_a_message_says_whether_the_joker_left_its_set(before, after, rack, message):
    assert violation(before, after, rack)["message"] == message


@pytest.mark.parametrize(
    ("before", "after", "rack", "fields", "code"),
    [
        ("g2 j=2 j j j | c2 c3 j | c4 j=4 j j", "c1-4 | j j c4 j j | g2 j j j j", "c1 c4", {}, "joker_not_in_new_set"),
        (
            "g3 o3 k3 j j j | o3 b3 j j | p3 j=3 j j",
            "b3 o3 j j | c2 j=1 c3 | j o3 p3 j | j g3 k3 j p3 j",
            "c2 c3 p3",
            {"joker_locks_set": True, "joker_rack_tiles": 1},
            "joker_set_locked",
        ),
    ],
)
def test_groups_of_many_jokers_need_few_searches(before, after, rack, fields, code, monkeypatch):
    allowance, run = iter(range(199)), search._HopefulSearch.run

    def rationed(each):
        assert next(allowance, None) is not None, "too many searches"
        return run(each)

    monkeypatch.setattr(search._HopefulSearch, "run", rationed)
    assert check(before, after, rack, colors=8, highest=4, copies=4, jokers=8, **fields).violations[0].code == code


@pytest.mark.parametrize(
    ("before", "after", "rack", "fields", "choices"),
    [
        ("r7 b7 j", "r7-9 | b7-9 | o1 o2 j", "r8 r9 b8 b9 o1 o2", {}, ["o7 k7"]),
        ("r7 b7 j", "r7-9 | b7-9 | o1 o2 j", "r8 r9 b8 b9 o1 o2", {"joker_both_colors": True}, []),
        ("r7 b7 j | k1-3 j", "r7-9 | b7-9 | k1-3 | o1 j j", "r8 r9 b8 b9 o1", {}, ["o7 k7", "k4"]),
        ("r4-6 j | j r8-10", "r4-7 | r8-10 | b1 j j", "r7 b1", {}, ["r7", "r7"]),
    ],
)
def test_a_host_can_tell_any_one_missing_tile_from_all_of_them(before, after, rack, fields, choices):
    (found,) = check(before, after, rack, **fields).violations
    assert [" ".join(map(str, each)) for each in found.choices] == choices


def test_a_supply_moves_an_earlier_choice_aside():
    r1, r2, r3 = (1 << tile._code for tile in rk.Rack.parse("r1-3"))
    stock = rk.Rack.parse("r1 r2 r3")._counts
    assert can_supply([(r2 | r3, 1), (r1 | r2, 1), (r1, 1)], stock)
    assert can_supply([(r1 | r2 | r3, 2), (r1, 1)], stock)
    assert not can_supply([(r1 | r2, 2), (r1, 1)], stock)
    assert not can_supply([(r1 | r2, 1), (r1, 1), (r1, 1)], stock)
    assert not can_supply([(r1, 2)], rk.Rack.parse("r1 r1")._counts)


@pytest.mark.parametrize(("release", "legal"), [("rack", False), ("rack_or_table", True)])
def test_a_replacement_from_the_table(release, legal):
    assert check("r4 j r6 | r5 b5 o5 k5", "r4-6 | b5 o5 k5 | b1 b2 j", "b1 b2", joker_release=release).legal is legal


def test_a_locked_group_whose_jokers_are_parted_names_both_rows():
    turn = "j j j j r4 | r4 g4 o4 b4", "j k4 r4 b4 g4 | j r4 j o4 j", "k4"
    found = violation(*turn, colors=5, jokers=4, joker_locks_set=True, joker_rack_tiles=1)
    assert (found["message"], found["rows"]) == (LOCKED.format("(r4 j=4 j=4 j=4 j=4)"), (2, 3))


def test_the_tracing_that_is_explained_passes_the_earlier_checks():
    fields = {"joker_release": "rack_or_table", "joker_locks_set": True, "joker_needs_new_set": False}
    found = violation("r1 j j", "r1 r2 j | o2 j j", "r2 j o2", jokers=4, joker_rack_tiles=3, **fields)
    assert found["message"] == TOO_FEW.format("3 tiles from the rack", "set 4 (o2 j j)")


def test_a_locked_joker_that_parts_from_its_numbered_tiles_needs_a_new_set():
    turn = "r5 b5 j | k5 g5 j", "k5 g5 j j j j | r5 b5 o5", "j j o5"
    found = violation(*turn, colors=6, jokers=4, joker_locks_set=True)
    assert found["message"] == NOT_NEW.format("set 3 (k5 g5 j j j j)")


def test_both_jokers_that_left_a_group_are_blamed():
    turn = "j g4 j", "j g2 g4 | j k2 k3 j", "j g2 k2 k3"
    (found,) = check(*turn, colors=5, highest=4, jokers=4, joker_release="rack_or_table").violations
    assert found.message == TAKEN + "a joker in (g4 j=4 j=4) needs r4, b4, o4 or k4 on the table, and so does another"
