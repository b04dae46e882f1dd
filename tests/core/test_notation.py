"""Tiles as people type them."""

import json
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rummikub_core as rk
from tests.oracle.extra_sets import RoundTheCorner
from tools.fuzz import targets

from .support import refused

CASES = Path(__file__).parents[1] / "cases"
TYPED = [
    json.loads(line) for name in ("typed", "misreads") for line in (CASES / f"{name}.jsonl").read_text().splitlines()
]
MAP_IT = (
    ". If it is your own word for a colour, say which: parse(text, colors={{'{0}': COLOUR}}) or --colors {0}=COLOUR"
)
UNKNOWN = "has a word that is not known. Write r for red, b for blue, o for orange or k for black, or j for a joker"
NO_SUCH_COLOR = "is not in this box: the colours are red, blue, orange and black"
AFTER_JOKER = (
    "could be two tiles, a count, or a joker and its number. Write j r{0} for two tiles, or j for the joker alone"
)
FORMS = "is not a tile. Write r7, 7r or red 7, r4-6 for a range, or j for a joker"


@pytest.mark.parametrize("case", TYPED, ids=lambda case: ascii(case["text"]))
def test_the_cases(case):
    parse = getattr(rk, case["type"]).parse
    if "means" in case:
        assert str(parse(case["text"], colors=case.get("colors"))) == str(parse(case["means"]))
    else:
        with pytest.raises(rk.RummikubError) as caught:
            parse(case["text"], colors=case.get("colors"))
        assert case["error_names"].lower() in str(caught.value).lower()
        assert "error_lacks" not in case or not re.search(case["error_lacks"], str(caught.value))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("red 7 8 blue", "r7 b8"),
        ("7 red blue 8, 9 black", "r7 b8 k9"),
        ("r4-r6 | 4r-6r | red: 4-6 | 4-6 red", "r4 r5 r6 | r4 r5 r6 | r4 r5 r6 | r4 r5 r6"),
        ("y 6 7 8", "o6 o7 o8"),
        ("r4,5,6", "r4 r5 r6"),
        ("red 4 5 6 blue 7 8 9", "r4 r5 r6 b7 b8 b9"),
        ("4, 5 red, 7, 8 blue", "r4 r5 b7 b8"),
        ("red 4 5, 6 7 blue", "r4 r5 b6 b7"),
        ("red: 4, 5, 6\nblue - 7", "r4 r5 r6 | b7"),
        ("red 4 j 6 | j 5 red 6 red | j 5-6 red", "r4 j r6 | j r5 r6 | j r5 r6"),
        (
            "r4 j j 7 | r1-3 * 5-6 | r1 2 j 4 j | r12 11 j 9",
            "r4 j j r7 | r1 r2 r3 j r5 r6 | r1 r2 j r4 j | r12 r11 j r9",
        ),
        ("b2 jd 5 | o2 3 jm 3 2", "b2 jd b5 | o2 o3 jm o3 o2"),
        ("red 9, 2, joker, 7", "r9 r2 j r7"),
        ("r1 r2 r3, r4-6,\n, blue 1 2 j, kro7", "r1 r2 r3 | r4 r5 r6 | b1 b2 j | k7 r7 o7"),
        ("red 1 2 3, 4 5 6 | r1 r2 r3, r4 r5", "r1 r2 r3 | r4 r5 r6 | r1 r2 r3 r4 r5"),
        ("(r, 1) (r, 2) (r, 3), (r, 4) (r, 5) (r, 6)", "r1 r2 r3 | r4 r5 r6"),
        ("['r4 ', ' j=5', 'r6']", "r4 j=5 r6"),
        ("red 1-3 5", "r1 r2 r3 r5"),
        ("5-6-7-red | red_5-red_6-red_7", "r5 r6 r7 | r5 r6 r7"),
        ("r5-j-r7 | r7-b7-k7 | r12-13-1 | r7-6-5", "r5 j r7 | r7 b7 k7 | r12 r13 r1 | r7 r6 r5"),
        ("r4\u22126 | r4\u20116", "r4 r5 r6 | r4 r5 r6"),
        ("r4r5r6 | 7r7b", "r4 r5 r6 | r7 b7"),
        ("10kro j | KRO 10", "k10 r10 o10 j | k10 r10 o10"),
        ("*=4 r5 WILD = 6", "j=4 r5 j=6"),
        ("[[('red', 4), (5, 'red'), 'j'], [[\"b\", 7], {k, 7}]]", "r4 r5 j | b7 k7"),
        ("\u2018r4\u2019 \u201cred 5\u201d `j`", "r4 r5 j"),
        ('["r1 r2 r3", "r4-6", "b7 j j"]', "r1 r2 r3 | r4 r5 r6 | b7 j j"),
        (json.dumps([["r4", "r5"], [["blue", 7], "j"]], indent=2), "r4 r5 | b7 j"),
        ('"r4","r5"\n"b7","j"', "r4 r5 | b7 j"),
        ("\uff08\uff52\uff14\uff0d\uff16\uff09\uff5c\uff42\u2469\u3001\uff0a", "r4 r5 r6 | b10 j"),
        ("[r7] [b8]", "r7 | b8"),
    ],
    ids=ascii,
)
def test_what_is_read(text, rows):
    assert " | ".join(map(" ".join, rk.Play(text).rows)) == rows


@pytest.mark.parametrize(
    ("text", "part", "problem"),
    [
        *[(f"{word}7", f"{word}7", UNKNOWN + MAP_IT.format(word)) for word in ("bl", "bk", "blk", "x", "zwart", "oro")],
        ("g 7", "g", NO_SUCH_COLOR + MAP_IT.format("g")),
        ("7", "7", "has no colour. Write a tile like r7 or red 7"),
        ("7 red 8", "8", "has no colour. Write a tile like r8 or red 8"),
        ("7 r8 blue", "7", "has no colour. Write a tile like r7 or red 7"),
        ("red", "red", "is a colour with no number. Write a tile like red7"),
        ("red 4 5 joker black", "black", "is a colour with no number. Write a tile like black7"),
        ("black joker, 5, 6 red", "black", "is a colour with no number. Write a tile like black7"),
        ("red 7b", "red", "is a colour with no number. Write a tile like red7"),
        ("r7 w", "w", f"{NO_SUCH_COLOR}. Write a tile like r7, or j for a joker" + MAP_IT.format("w")),
        ("red 4 5 6 blue", "5", "could have the colour before it or after it. Write red5 or blue5"),
        ("red 4 5 blue 6 7 black", "5", "could have the colour before it or after it. Write red5 or blue5"),
        ("r5-7-8", "r5-7-8", "could hold a range, so name each tile. Write r5 r7 r8 for these tiles alone"),
        ("r10-11-1", "r10-11-1", "could hold a range, so name each tile. Write r10 r11 r1 for these tiles alone"),
        ("r7-7-8", "r7-7-8", "could hold a range, so name each tile. Write r7 r7 r8 for these tiles alone"),
        ("r7-r7", "r7-r7", "is a range of one. Write r7, or r7 r7 for two tiles"),
        ("k-7-1", "k-7-1", "could be one tile with the number of its copy. Write k7 for one tile"),
        ("k-1-2", "k-1-2", "could be one tile with the number of its copy. Write k1 for one tile, or k1-2 for a range"),
        ("r4 r5 joker 6", "joker 6", AFTER_JOKER.format(6)),
        ("r4 * 2", "* 2", AFTER_JOKER.format(2)),
        ("r5 r6 j 4", "j 4", AFTER_JOKER.format(4)),
        ("r6 r5 j 7", "j 7", AFTER_JOKER.format(7)),
        ("r12 j 1", "j 1", AFTER_JOKER.format(1)),
        ("j 5 6 r", "j 5", AFTER_JOKER.format(5)),
        ("r4-5-j-6", "r4-5-j-6", AFTER_JOKER.format(6)),
        ("r3 2 joker", "2 joker", "could be a count. Write j j for 2 jokers, or r2 j for two tiles"),
        ("1 j 3 r", "1 j", "could be a count. Write j for 1 joker, or r1 j for two tiles"),
        ("j5", "j5", "is not a tile. Write j for a joker"),
        ("r6-4", "r6-4", "is a backward range. Write r4-6"),
        ("r6-4 j", "r6-4", "is a backward range. Write r6 r5 r4"),
        ("r1 r14", "r14", "is not in this box: the numbers go from 1 to 13"),
        ("r0", "r0", "is out of range: no number is below 1 or above 13"),
        ("b1 \uff32\uff11\uff14", "\uff32\uff11\uff14", "is not in this box: the numbers go from 1 to 13"),
        ("j=27", "j=27", "is out of range: no number is below 1 or above 13"),
        ("r1 j=5", "j=5", "pins a joker, which has a number only in a set. In the rack, write j"),
        ("J = 5", "J = 5", "pins a joker, which has a number only in a set. In the rack, write j"),
        ("r1 | r2 r3", "r1 | r2 r3", "is several sets. Here, separate tiles with spaces or commas only"),
        ([" "], " ", "in the rack is not a tile. Write one like r7, or j"),
        *[
            (text, text, FORMS)
            for text in ("r7b", "r7:2", "r7.", "r4-b6", "r7=7", "kro4-6", "kro4-5-6", "**", "r7-", "r4--6")
        ],
        ("r4-j", "r4-j", FORMS),
        ("r3 - r7", "r3 - r7", FORMS),
        ("- r3", "- r3", FORMS),
        ("r1 '", "'", FORMS),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_why_text_is_refused(text, part, problem):
    with pytest.raises(rk.NotationError) as caught:
        rk.Rack.parse(text)
    assert (caught.value.text, str(caught.value)) == (part, f"'{part}' {problem}")
    assert pickle.loads(pickle.dumps(caught.value)).text == part


@pytest.mark.parametrize("rules", [rk.Ruleset(), rk.Ruleset(one_after_highest=True)])
def test_a_range_past_the_highest_number_is_not_turned_round(rules):
    advice = "Write r11 r12 r13 r1 for a run past the highest number, or r11 r10 r9 .* r1 for one that goes down$"
    for read in lambda text: rk.Set.parse(text, rules=rules), rk.Play:
        with pytest.raises(rk.NotationError, match=advice):
            read("r11-1")


def test_the_box_says_what_continues_a_run_and_what_could_be_a_count():
    assert str(rk.Set.parse("r11 12 j 1", rules=rk.Ruleset(one_after_highest=True))) == "r11 r12 j r1"
    assert str(rk.Rack.parse("r9 4 j")) == "r4 r9 j"
    with pytest.raises(rk.NotationError, match="j j j j for 4 jokers"):
        rk.Rack.parse("r9 4 j", rules=rk.edition("xp"))
    with pytest.raises(rk.NotationError, match="or j=6 for the joker alone"):
        rk.Set.parse("r4 r5 joker 6")


def test_text_may_go_round_the_corner_where_sets_do():
    rules = rk.Ruleset(house_rules=[RoundTheCorner()])
    for text in "r12-13-1-2", "red 12 13 1 2", "r12 13 j 2", "r12 13 1 j":
        assert [face.number for face in rk.Set.parse(text, rules=rules).faces] == [12, 13, 1, 2]
    with pytest.raises(rk.NotationError, match="Write r8 r9 r10 r11 r12 r13 r1 r2 r3 for a run past the highest"):
        rk.Set.parse("r8-3", rules=rules)
    with pytest.raises(rk.NotationError, match="could be two tiles, a count"):
        rk.Rack.parse("r13 * 2", rules=rules)


def test_commas_separate_sets_only_in_a_table():
    text = "r1 r2 r3, r4 r5 r6"
    assert len(rk.Set.parse(text)) == len(rk.Rack.parse(text)) == len(rk.Table.parse([text])[0]) == 6


@pytest.mark.parametrize(
    ("table", "colors"),
    [
        ("b1 b2 b3 | blue 4-6", None),
        (["b1 b2 b3", "BLUE 4-6"], None),
        ([["b1", "b2", "b3"], ["4 blue", "5 blue", "6 blue"]], None),
        ("rbo1 | blue 4-6", None),
        ("B1-3", {"blau": "blue"}),
    ],
)
def test_b_is_refused_where_it_may_be_black(table, colors):
    with pytest.raises(rk.NotationError, match=r"could be blue or black, .*Write bl\w+ for blue or k for black"):
        rk.Table.parse(table, colors=colors)
    assert "b1" in str(rk.Table.parse(table, colors=(colors or {}) | {"b": "blue"}))
    assert "b1" in str(rk.Table.parse(table, colors=(colors or {}) | {"z": "black"}))
    assert "b1" in str(rk.Table.parse(table, colors=colors, rules=rk.Ruleset(colors=3)))
    with_black = f"{table} | k1-3" if isinstance(table, str) else [*table, "k1 k2 k3"]
    assert "b1" in str(rk.Table.parse(with_black, colors=colors))


def test_a_refusal_is_safe_to_print_and_its_text_is_raw():
    with pytest.raises(rk.NotationError) as caught:
        rk.Rack.parse("\x1b[2J")
    assert (caught.value.text, str(caught.value)) == ("\x1b", f"'\\x1b' {FORMS}")


@pytest.mark.parametrize("joker", ["jd", "JC", "jm", "jd=4"])
def test_a_special_joker_outside_twist_is_refused_by_that_name(joker):
    with pytest.raises(rk.NotationError, match=f"'{joker}' is not in this box: .* twist"):
        rk.Table.parse(f"r3 {joker} r6")


def test_special_jokers_and_their_pins():
    twist = rk.edition("twist")
    table = rk.Table.parse("Blue 2-JD-5; o2 jc = 3 4r; [k5, 'jm', k5]", rules=twist)
    assert str(table) == "b2 jd b5 | o2 jc r4 | k5 jm k5"
    with refused("'jm=5' pins a mirror, which stands on no number. Write jm", rk.NotationError):
        rk.Set.parse("b5 jm=5 b5", rules=twist)
    with refused("'jd=3' pins a joker, which has a number only in a set. In the rack, write jd", rk.NotationError):
        rk.Rack.parse("jd=3", rules=twist)


def test_one_tile_only():
    with refused("'r1-3' is not one tile. Write one like r7, or j", rk.NotationError):
        rk.Tile.parse("r1-3")


@pytest.mark.parametrize("kind", [rk.NotationError, rk.InvalidSetError])
def test_bad_notation_for_sets_is_both_kinds_of_error(kind):
    with pytest.raises(kind, match="Write j for a joker, or j=9 to pin it") as caught:
        rk.Set.parse("r8 j9 r10")
    assert caught.value.text == "j9"
    with pytest.raises(kind, match="Brackets separate sets"):
        rk.Table.parse("(r5) (b5) (k5)")
    with pytest.raises(kind, match="Brackets separate sets"):
        rk.Table.parse("\uff3br5\uff3d\uff3bb5\uff3d")


def test_one_tile_to_each_bracket_after_a_turn_is_a_verdict():
    assert len(rk.check_turn("", "[r5] [b5] [k5]", "r5 b5 k5", melded=True).violations) == 3


@pytest.mark.parametrize(
    ("colors", "text", "means"),
    [
        ({"b": "k", "U": rk.Color.BLUE}, ["b7", "u7", rk.Tile("blue", 8)], "b7 b8 k7"),
        ({"b": "blue", "B": "black", "g": "Yellow"}, "b1 B2 G3 R4 bBg5", "r4 b1 b5 o3 o5 k2 k5"),
        ({"j": "orange"}, "j7 8j j-9 (j, 10) j 1r", "r1 o7 o8 o9 o10 j"),
        ({"wild": "red"}, "wild 7 *", "r7 j"),
        ({"\u8d64": "red", "\u9752": "blue", "\u9ed2": "black"}, "\u8d647 \u8d64\u9752\u9ed28", "r7 r8 b8 k8"),
        ({"\u0932\u093e\u0932": "red"}, "\u0932\u093e\u0932 4 5", "r4 r5"),
        ({"\U0001f534": "red", "\u26ab": "black"}, "\U0001f5347 \u26ab\ufe0f8", "r7 k8"),
        ({"gr\xfcn": "orange", "k\u0131rm\u0131z\u0131": "red"}, "GRU\u0308N 7, KIRMIZI 8", "r8 o7"),
        ({"light blue": "blue", "dark-blue": "black"}, "Light Blue 7, ('dark-blue', 8), blue 9", "b7 b9 k8"),
        ({}, "r7", "r7"),
    ],
    ids=ascii,
)
def test_the_callers_own_colours(colors, text, means):
    assert str(rk.Rack.parse(text, colors=colors)) == means


def test_each_parse_takes_colours():
    colors = {"b": "black"}
    assert str(rk.Tile.parse("b7", colors=colors)) == "k7"
    assert str(rk.Set.parse("b1 b2 b3", colors=colors)) == "k1 k2 k3"
    assert str(rk.Table.parse([["b1", "b2", "b3"], rk.Set.parse("b4-6")], colors=colors)) == "k1 k2 k3 | b4 b5 b6"


@pytest.mark.parametrize(
    ("colors", "message"),
    [
        ("z=black", "colors must be a mapping"),
        ({1: "red"}, "Each key of colors must be a str"),
        ({"z": None}, "Each value of colors must be a str"),
        ({"z": "pink"}, "Unknown colour 'pink'"),
        ({"c1": "red"}, "no digits or punctuation, not 'c1'"),
        ({"": "red"}, "must be a letter or a word"),
        ({"z": "red", "z ": "blue"}, "gives 'z' two meanings"),
        (dict.fromkeys(map(str, range(1001)), "red"), "more than 1000 words"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_bad_colours_are_refused_whatever_the_text(colors, message):
    with pytest.raises(rk.RummikubError, match=message):
        rk.Rack.parse("", colors=colors)


def test_advice_is_spelt_for_the_box_and_the_callers_words():
    with refused("'7' is not in this box: the numbers go from 1 to 5"):
        rk.Rack.parse("7", rules=rk.Ruleset(highest=5))
    with refused("'?' is not a tile. Write rood5, 5rood or rood 5, rood2-4 for a range"):
        rk.Rack.parse("?", rules=rk.Ruleset(highest=5, jokers=0), colors={"r": "blue", "red": "blue", "rood": "red"})


def test_no_joker_is_advised_in_a_box_that_has_none():
    with refused("'j5' is not a tile. Write r7, 7r or red 7, r4-6 for a range"):
        rk.Rack.parse("j5", rules=rk.Ruleset(jokers=0))


@pytest.mark.parametrize(("text", "word"), [("c 1 13 2 b", "c"), ("r 1 2 3 green", "green"), ("rbc 1 2 3 b", "rbc")])
def test_no_advice_offers_a_colour_that_the_box_lacks(text, word):
    with pytest.raises(rk.NotationError, match=f"^'{word}' is not in this box: the colours are red, blue, orange"):
        rk.Rack.parse(text)


def test_every_piece_of_advice_works():
    words = [*"rbkwguxj*1357", "jd", "jm", "bl", "bk", "gr", "kro", "red", "green", "wild", "14", "r4", "5b", "j=3"]
    gaps = [" ", " ", " ", "", "", "-", "-", ",", ":", " | ", "(", ")", "'"]
    chance, advice = random.Random(0), set()
    for _ in range(1500):
        text = "".join(chance.choice(words) + chance.choice(gaps) for _ in range(chance.randint(1, 4)))[:-1]
        rules, colors = chance.choice(targets.BOXES), chance.choice(targets.WORDS)
        kind = chance.choice([rk.Tile, rk.Set, rk.Rack, rk.Table])
        targets.parse_or_follow_advice(kind, text, rules, colors)
        try:
            kind.parse(text, rules=rules, colors=colors)
        except rk.NotationError as error:
            advice.update(targets.advised(str(error)))
        except rk.RummikubError:
            pass
    assert len(advice) > 40


def test_the_printed_form_does_not_load_the_grammar():
    program = """
import sys, rummikub_core as rk
assert rk.check_turn("r4 r5 r6 | r7 j=7 j=7", [["r4", "r5", "r6", "r7"], "r7 j=7 j=7"], "r7", melded=True)
assert "rummikub_core._notation.typed" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("unit", [" ", "(", "'", "\u2018", "r1-26 ", "rrr1", "( ", "1,", "j ", "\ufdfa"], ids=ascii)
def test_the_longest_text_gets_an_answer(unit):
    with pytest.raises(rk.RummikubError):
        rk.Tile.parse(unit * (20_000 // len(unit)))
