"""Tiles as people type them."""

import json
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest

import rummikub_core as rk
from tools.fuzz import targets

from .support import refused

TYPED = [json.loads(line) for line in (Path(__file__).parents[1] / "cases" / "typed.jsonl").read_text().splitlines()]
MAP_IT = ". If it is your own word, map it: parse(text, colors={{'{0}': 'orange'}}) or --colors {0}=orange"
LETTERS = "r for red, b for blue, o for orange or k for black"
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


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("red 7 8 blue", "r7 b8"),
        ("7 red blue 8, 9 black", "r7 b8 k9"),
        ("r4-r6 | 4r-6r | red-4-6 | 4-6 red", "r4 r5 r6 | r4 r5 r6 | r4 r5 r6 | r4 r5 r6"),
        ("y 6 7 8", "o6 o7 o8"),
        ("r4,5,6", "r4 r5 r6"),
        ("red 4 5 6 blue 7 8 9", "r4 r5 r6 b7 b8 b9"),
        ("4, 5 red, 7, 8 blue", "r4 r5 b7 b8"),
        ("red 4 5, 6 7 blue", "r4 r5 b6 b7"),
        ("red: 4, 5, 6\nblue - 7", "r4 r5 r6 | b7"),
        ("red 4 j 6 | j 5 6 red", "r4 j r6 | j r5 r6"),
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
        ("bl7", "bl7", "is ambiguous. Write b for blue or k for black" + MAP_IT.format("bl")),
        ("bk5", "bk5", "is ambiguous. Write k for black or b7 k7 for two tiles" + MAP_IT.format("bk")),
        ("r1 blk7", "blk7", "has no colour that is known. Write k for black" + MAP_IT.format("blk")),
        ("x7", "x7", f"has no colour that is known. Write {LETTERS}" + MAP_IT.format("x")),
        ("g 7", "g 7", "is not in this box: the colours are red, blue, orange and black" + MAP_IT.format("g")),
        ("7", "7", "has no colour. Write a tile like r7 or red 7"),
        ("7 red 8", "8", "has no colour. Write a tile like r7 or red 7"),
        ("7 r8 blue", "7", "has no colour. Write a tile like r7 or red 7"),
        ("red", "red", "is a colour with no number. Write a tile like red7"),
        ("red 7b", "red", "is a colour with no number. Write a tile like red7"),
        ("r7 green", "green", "is a colour with no number. Write a tile like r7"),
        ("r7 w", "w", "is a colour with no number. Write a tile like r7, or j for a joker"),
        ("red 4 5 6 blue", "5", "could have the colour before it or after it. Write r5 or b5"),
        ("red 4 5 blue 6 7 black", "5", "could have the colour before it or after it. Write r5 or b5"),
        ("r5-7-8", "r5-7-8", "could be a range or a list. Write r5-7 for a range, or r5 r7 for two tiles"),
        ("j5", "j5", "is not a tile. Write j for a joker"),
        ("r6-4", "r6-4", "is a backward range. Write r4-6"),
        ("r1 r14", "r14", "is not in this box: the numbers go from 1 to 13"),
        ("r0", "r0", "is out of range: no number is below 1 or above 13"),
        ("b1 \uff32\uff11\uff14", "\uff32\uff11\uff14", "is out of range: no number is below 1 or above 13"),
        ("j=14", "j=14", "is out of range: no number is below 1 or above 13"),
        ("r1 j=5", "j=5", "pins a joker, which has a number only in a set. In the rack, write j"),
        ("J = 5", "J = 5", "pins a joker, which has a number only in a set. In the rack, write j"),
        ("r1 | r2 r3", "r1 | r2 r3", "is several sets. Here, separate tiles with spaces or commas only"),
        ([" "], " ", "in the rack is not a tile. Write one like r7, or j"),
        *[(text, text, FORMS) for text in ("r7b", "r7:2", "r7.", "r4-b6", "r7=7", "kro4-6", "**", "r7-", "r4--6")],
        ("r4-j", "r4-j", FORMS),
        ("r3 - r7", "r3 - r7", FORMS),
        ("- r3", "-", FORMS),
        ("r1 '", "'", FORMS),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_why_text_is_refused(text, part, problem):
    with pytest.raises(rk.NotationError) as caught:
        rk.Rack.parse(text)
    assert (caught.value.text, str(caught.value)) == (part, f"'{part}' {problem}")
    assert pickle.loads(pickle.dumps(caught.value)).text == part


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
    with pytest.raises(kind, match="Write j for a joker, or j=5 to pin it") as caught:
        rk.Set.parse("r4 j5 r6")
    assert caught.value.text == "j5"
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
    with refused("'7' is out of range: no number is below 1 or above 5"):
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
