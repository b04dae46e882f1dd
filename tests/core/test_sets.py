import pickle

import pytest

import rummikub_core as rk

from .support import check, facts, refused
from .test_variants import FAULTS as VARIANT_FAULTS

BIG = rk.Ruleset(colors=8, highest=26, copies=4, jokers=8)


@pytest.mark.parametrize(
    ("text", "printed", "kind", "value", "faces"),
    [
        ("r6 r4 r5", "r4 r5 r6", "run", 15, "r4 r5 r6"),
        ("j b5 b6", "j b5 b6", "run", 15, "b4 b5 b6"),
        ("k6 k5 j", "j k5 k6", "run", 15, "k4 k5 k6"),
        ("j k6 k5", "k5 k6 j", "run", 18, "k5 k6 k7"),
        ("k6 j k5", "k5 k6 j", "run", 18, "k5 k6 k7"),
        ("k2 k1 j", "k1 k2 j", "run", 6, "k1 k2 k3"),
        ("k6 k5 j=7", "k5 k6 j", "run", 18, "k5 k6 k7"),
        ("r12 r13 j", "j r12 r13", "run", 36, "r11 r12 r13"),
        ("j k7 r7", "r7 k7 j", "group", 21, "r7 k7 b7"),
        ("r7 j j", "r7 j j", "run", 24, "r7 r8 r9"),
        ("j r7 j", "j r7 j", "run", 21, "r6 r7 r8"),
        ("j j r7", "r7 j=7 j=7", "group", 21, "r7 b7 o7"),
        ("j=5 j r7", "j=5 j=6 r7", "run", 18, "r5 r6 r7"),
        ("b13 j j", "b13 j=13 j=13", "group", 39, "b13 r13 o13"),
    ],
)
def test_a_set_holds_its_preferred_reading(text, printed, kind, value, faces):
    found = rk.Set.parse(text)
    assert (str(found), found.kind, found.value) == (printed, kind, value)
    assert " ".join(map(str, found.faces)) == faces
    assert [str(tile) for tile in found] == [word.partition("=")[0] for word in printed.split()]
    assert found.texts == tuple(printed.split())
    assert rk.Set.parse(found.texts) == found
    assert (len(found), repr(found)) == (3, f"<Set {printed}>")


def test_sets_are_equal_by_tiles_and_joker_numbers():
    assert rk.Set.parse("r5 r6 j") == rk.Set.parse(["j=7", "r6", rk.Tile("red", 5)])
    assert len({rk.Set.parse(text) for text in ("r5 r6 j", "j r6 r5", "j r5 r6")}) == 2
    assert hash(rk.Set.parse("r5 r6 j")) != hash(rk.Set.parse("j r5 r6"))
    assert rk.Set.parse("r5 r6 j") != "r5 r6 j"


def test_the_longest_run_and_the_largest_group():
    assert rk.Set.parse("c1-26", rules=BIG).value == 351
    assert rk.Set.parse("c26 j j j j j j j", rules=BIG).value == 208


COLOURS = "the colours are red, blue, orange and black"
MIXED = "mixes colours and numbers: a run has one colour, and a group has one number"
FAULTS = [
    ("r1 g2 g3", "not_in_box", f"has g2, which is not in this box: {COLOURS}", "g2 g3", ""),
    ("r12 r13 r14", "not_in_box", "has r14, which is not in this box: the numbers go from 1 to 13", "r14", ""),
    ("r1", "too_short", "has 1 tile: a set needs at least 3", "", ""),
    ("r1 j", "too_short", "has 2 tiles: a set needs at least 3", "", ""),
    ("j j j", "only_jokers", "has only jokers: a set needs at least one numbered tile", "", ""),
    ("r7 b7 r7", "duplicate_tile", "has r7 more than once", "r7", ""),
    ("r1 r1 r2 r2", "duplicate_tile", "has r1 and r2 more than once", "r1 r2", ""),
    ("b3 r1 r2", "mixed", MIXED, "b3", ""),
    ("r7 b7 k7 r8", "mixed", MIXED, "r8", ""),
    ("r7 b7 o7 k7 j", "too_long", "has 5 tiles: a group has at most 4, one of each colour", "", ""),
    (" ".join(f"r{n}" for n in range(1, 14)) + " j", "too_long", "has 14 tiles: a run has at most 13", "", ""),
    ("r12 r13 r1", "wraps", "wraps around: a run stops at 13, and 1 does not follow it", "", ""),
    ("r13 j r2", "wraps", "wraps around: a run stops at 13, and 1 does not follow it", "", ""),
    ("b4 b5 b7", "gap", "has a gap: b6 is missing", "", "b6"),
    ("r7 r4 r3", "gap", "has a gap: r5 and r6 are missing", "", "r5 r6"),
    ("r4 j r7", "gap", "has a gap: r5 and r6 are missing, and it has only 1 joker", "", "r5 r6"),
    ("r4 r5 j=9", "bad_pin", "has no place for a joker on 9", "j", ""),
    ("r4 j r6 j=9", "bad_pin", "has no place for a joker on 9", "j", ""),
    ("r7 j=7 j=8", "bad_pin", "has no place for jokers on 7 and 8", "j j", ""),
    ("r7 b7 j=1", "bad_pin", "has no place for a joker on 1", "j", ""),
]  # fmt: skip


@pytest.mark.parametrize(("row", "cause", "words", "tiles", "missing"), FAULTS)
def test_why_a_row_is_no_set(row, cause, words, tiles, missing):
    expected = {"code": "invalid_set", "message": f"Set 2 ({row}) {words}", "rows": (1,), "cause": cause}
    expected |= {name: text for name, text in [("tiles", tiles), ("missing", missing)] if text}
    assert facts(check("", [[], row], "").violations[0]) == expected
    if cause != "not_in_box":
        with refused(f"The set ({row}) {words}", rk.InvalidSetError):
            rk.Set.parse(row)


def test_the_error_for_an_invalid_set_has_its_facts():
    with pytest.raises(rk.InvalidSetError) as caught:
        rk.Table.parse("b1-3 | r4 r7 r8")
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.cause, error.row, error.missing) == ("gap", 1, tuple(rk.Rack.parse("r5 r6")))
    with pytest.raises(rk.InvalidSetError) as caught:
        rk.Set.parse("r4 r5 x6")
    assert (caught.value.cause, caught.value.row, type(caught.value.__cause__)) == (None, None, rk.NotationError)


def test_a_set_is_searched_like_a_rack():
    found = rk.Set.parse("r1 r2 j")
    for tile in "r1", "Red 2", "joker", "r3", "b1", rk.JOKER, rk.Tile("red", 3):
        assert (tile in found) == (tile in rk.Rack.parse("r1 r2 j"))
    assert None not in found
    with pytest.raises(rk.NotationError):
        _ = "nonsense" in found


def test_every_fault_has_an_example():
    assert {cause for _, cause, *_ in FAULTS} | {cause for _, _, cause, _ in VARIANT_FAULTS} == set(rk.SetFault)


@pytest.mark.parametrize(
    ("row", "cause"), [("r11 r13 r1", "gap"), ("r1 r12 r13", "gap"), ("r11 r13 r1 j", "wraps"), ("r13 r1 r3", "gap")]
)
def test_a_run_wraps_only_if_wrapping_would_mend_it(row, cause):
    assert check("", row, "").violations[0].cause == cause


def test_a_row_as_long_as_the_longest_run_is_not_too_long():
    assert check("", "r1 r2 r3 j=9", "", highest=4).violations[0].cause == "bad_pin"


def test_a_long_row_is_named_in_part():
    whole = " ".join(["r1"] * 26)
    assert check("", whole, "").violations[0].message == f"Set 1 ({whole}) has r1 more than once"
    assert check("", f"{whole} r1", "").violations[0].message == f"Set 1 ({whole} ...) has r1 more than once"


def test_a_set_must_fit_the_box():
    with refused("Found 3 jokers in the set, but the box has 2", rk.InvalidSetError):
        rk.Set.parse("r1 j j j")
    with pytest.raises(rk.InvalidSetError, match="'g7' is not in this box: the colours are red, blue, orange and"):
        rk.Set.parse("r7 b7 g7")
    with refused("The text of the set is longer than the limit of 100000 characters"):
        rk.Set.parse(" " * 100_001)


@pytest.mark.parametrize("text", ["r12 r13 j=14", "r7 b7 o7 k7 j", "g1 g2 g3"])
def test_a_set_from_a_larger_box_is_refused(text):
    table = rk.Table.parse(f"r1 r2 r3 | {text}", rules=BIG)
    with refused(f"Set 2 ({table[1]}) does not fit a box of 4 colours and numbers up to 13", rk.InvalidSetError):
        check(table, table, "")
