import re
from collections import Counter
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummikub_core as rk
from rummikub_core import render
from tests.oracle.extra_sets import Listed

LARGEST = rk.Ruleset(colors=8, highest=26, copies=4, jokers=8)
TWIST = rk.edition("twist")
TABLE = rk.Table.parse("r4 j r6 | b7 k7 j")
THINGS = [rk.Tile("red", 7), rk.JOKER, TABLE[0], rk.Rack.parse("j o3 r1"), TABLE, rk.Table.parse(""), rk.Rack.parse("")]
HOSTILE = '"><script>alert(1)</script>&\x1b[2J\x00\ud800\uffff'
SVG = "{http://www.w3.org/2000/svg}"


@attrs.frozen
class Rude:
    name = "rude"

    def check(self, turn):
        yield rk.Violation(code="rude", message=HOSTILE + "x" * 10_000, rows=[99], sets_before=[99])


def root_of(picture):
    return ElementTree.fromstring(picture.encode())


def tiles_in(picture):
    return root_of(picture).findall(f"{SVG}g")


def corners_in(picture):
    return [tuple(map(int, re.findall(r"\d+", tile.get("transform")))) for tile in tiles_in(picture)]


def lines_in(picture):
    return [text.text for text in root_of(picture).findall(f"{SVG}text")]


def alternative(picture):
    root = root_of(picture)
    assert root.get("role") == "img"
    assert root.get("aria-label") == root.find(f"{SVG}title").text
    return root.get("aria-label")


def after_in(before, after, rack):
    text = render.turn_text(before, after, rack, melded=True)
    return " | ".join(line[8:] for line in re.search(r"After.*(\n {8}.*)*", text)[0].splitlines())


@pytest.mark.parametrize(
    ("thing", "text", "words"),
    list(
        zip(
            THINGS,
            ["r7", "j", "r4 j=5 r6", "r1 o3 j", "r4 j=5 r6\nb7 k7 j=7", "", ""],
            [
                "Tile: red 7.",
                "Tile: joker.",
                "Run: red 4, joker as red 5, red 6.",
                "Rack: red 1, orange 3, joker.",
                "Table: red 4, joker as red 5, red 6; blue 7, black 7, joker as 7.",
                "Table: empty.",
                "Rack: empty.",
            ],
            strict=True,
        )
    ),
)
def test_each_kind_of_thing(thing, text, words):
    assert render.text(thing) == text
    assert type(thing).parse(text) == thing
    assert alternative(render.svg(thing)) == words
    assert len(tiles_in(render.svg(thing))) == len(text.split())
    assert thing._repr_svg_() == render.svg(thing)


@pytest.mark.parametrize("row", ["r7 j=7 j=7", "r7 j j", "j r7 j", "j j r7", "r13 j j", "r1 j j j"])
def test_text_keeps_a_reading(row):
    shown = rk.Set.parse(row, rules=LARGEST)
    assert rk.Set.parse(render.text(shown), rules=LARGEST) == shown


def test_a_joker_shows_its_face():
    assert ["".join(tile.itertext()) for tile in tiles_in(render.svg(TABLE))] == ["4", "5", "6", "7", "7", "7"]
    assert "".join(tiles_in(render.svg(rk.JOKER))[0].itertext()) == ""


def test_colours_differ_without_colour():
    pictures = [tiles_in(render.svg(rk.Tile(color, 7)))[0] for color in rk.Color]
    assert len({tile.find(f"{SVG}path").get("d") for tile in pictures}) == len(rk.Color)


@pytest.mark.parametrize("color", list(rk.Color))
def test_every_ink_has_the_contrast_that_large_text_needs(color):
    def luminance(fill):
        channels = [value / 255 for value in bytes.fromhex(fill[1:])]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05

    (tile,) = tiles_in(render.svg(rk.Tile(color, 7)))
    assert luminance(tile.findall(f"{SVG}rect")[-1].get("fill")) / luminance(tile.find(f"{SVG}text").get("fill")) > 3


def test_ansi_colours_only_add_to_the_text():
    rack = rk.Rack.parse("r1 b1 o1 k1 g1 p1 w1 c1 j", rules=LARGEST)
    coloured = render.text(rack, color=True)
    assert re.sub("\x1b\\[[0-9;]+m", "", coloured) == render.text(rack)
    assert len(set(re.findall("\x1b\\[([0-9;]+)m[a-z]", coloured))) == len(rack)
    assert all(word.endswith("\x1b[0m") for word in coloured.split())
    assert "+\x1b[" in render.turn_text("", "r1-3", "r1-3", melded=True, color=True)


def test_pictures_on_one_page_cannot_clash():
    for picture in [*map(render.svg, THINGS), render.turn_svg(TABLE, "r4 r6 | b7 k7 j", "r1", melded=True)]:
        for element in root_of(picture).iter():
            assert element.tag.removeprefix(SVG) in {"svg", "title", "g", "rect", "circle", "path", "text"}
            assert not {"id", "class", "style"} & set(element.attrib)


def test_callers_text_stays_text():
    rules = rk.Ruleset(house_rules=[Rude()])
    pictures = [
        render.svg(TABLE, caption=HOSTILE + "x" * 10_000),
        render.turn_svg("", "r1-3", "r1-3", melded=True, caption=HOSTILE),
        render.turn_svg("", "r1-3", "r1-3", melded=True, rules=rules),
    ]
    for picture in pictures:
        assert "<script" not in picture
        assert '"><script>alert(1)</script>&\\x1b' in alternative(picture)
        assert len(alternative(picture)) < 1000
    assert render.turn_text("", "r1-3", "r1-3", melded=True, rules=rules).replace("\n", "").isprintable()


def test_a_caption_wraps_sooner_in_wide_letters():
    narrow, wide = (lines_in(render.svg(TABLE, caption=letter * 90)) for letter in "a牌")
    assert ("".join(narrow), "".join(wide)) == ("a" * 90, "牌" * 90)
    assert 1 < len(narrow) < len(wide)


@pytest.mark.parametrize(("letter", "ems"), [("W", 0.99), ("O", 0.79), ("\u0429", 1.09), ("\U0001f600", 1.25)])
def test_a_caption_in_the_widest_letters_stays_on_the_cloth(letter, ems):
    """The widths are those of DejaVu Sans, the widest of the usual fonts, and of Noto Color Emoji."""
    picture = render.svg(rk.JOKER, caption=letter * 100)
    assert "".join(lines_in(picture)) == letter * 100
    assert 14 + 13 * ems * max(map(len, lines_in(picture))) < int(root_of(picture).get("width"))


def test_the_four_jokers_differ_without_colour():
    jokers = rk.Rack.parse("j jd jc jm", rules=TWIST)
    assert render.text(jokers) == "j jd jc jm"
    assert alternative(render.svg(jokers)) == "Rack: joker, double joker, colour-change joker, mirror joker."
    assert len({ElementTree.tostring(tile.find(f"{SVG}g")) for tile in tiles_in(render.svg(jokers))}) == 4


@pytest.mark.parametrize(
    ("row", "text", "numbers", "words"),
    [
        ("b2 jd b5", "b2 jd=3 b5", "2 34 5", "blue 2, double joker as blue 3 and blue 4, blue 5"),
        ("b3 r3 jd", "b3 r3 jd=3", "3 3 33", "blue 3, red 3, double joker as 3 and 3"),
        ("o2 jc j r5", "o2 jc=3 j=4 r5", "2 3 4 5", "orange 2, colour-change joker as 3, joker as red 4, red 5"),
        ("o2 jc j", "o2 jc=3 j=4", "2 3 4", "orange 2, colour-change joker as 3, joker as 4"),
        ("j k5 jm jd", "j=4 k5 jm jd=4", "4 5  54", "joker as black 4, black 5, mirror joker, double joker as black"),
        ("j b3 jm b3 r3", "j=3 b3 jm b3 r3", "3 3  3 3", "joker as red 3, blue 3, mirror joker, blue 3, red 3"),
        ("r12 r13 j", "r12 r13 j=1", "12 13 1", "red 12, red 13, joker as red 1"),
    ],
)
def test_each_joker_shows_what_it_stands_for(row, text, numbers, words):
    rules = rk.Ruleset(one_after_highest=True) if "r13" in row else TWIST
    shown = rk.Set.parse(text, rules=rules)
    assert " ".join(map(str, shown)) == row
    assert render.text(shown) == text
    assert " ".join("".join(tile.itertext()) for tile in tiles_in(render.svg(shown))) == numbers
    assert words in alternative(render.svg(shown))


def test_a_step():
    added, moved, _ = rk.steps("k1-3 | r4 j r6", "k1-3 | r4-6 | b1 b2 j")
    assert render.text(added) == " 1  k1 k2 k3\n 2  r4 +r5 r6 j\nAdd r5 from your rack to set 2."
    assert " 3  >j\n" in render.text(moved)
    picture = render.svg(moved)
    assert lines_in(picture)[:3] == ["1", "2", "3"]
    assert " ".join(lines_in(picture)[3:]) == str(moved)
    assert [tile.find(f"{SVG}circle") is not None for tile in tiles_in(picture)] == [False] * 6 + [True]
    assert "set 3 is joker (moved). Move j" in alternative(picture)
    assert moved._repr_svg_() == picture


def test_a_step_leaves_out_a_row_that_it_emptied():
    (step,) = rk.steps("r1-3 | r4-7", "r1-7")
    assert render.text(step).startswith(" 2  >r1 >r2 >r3 r4")


def test_a_legal_turn():
    turn = ("r5 j r7", "r5-7 | b9 k9 j", "r6 b9 k9 o1")
    assert render.turn_text(*turn, melded=True).splitlines() == [
        "Before  r5 j=6 r7",
        "Rack    +r6 +b9 o1 +k9",
        "After   r5 +r6 r7",
        "        +b9 +k9 j=9",
        "Legal: 3 tiles played",
    ]
    picture = render.turn_svg(*turn, melded=True)
    assert lines_in(picture) == ["Before", "Rack", "After", "Legal: 3 tiles played"]
    assert [index for index, tile in enumerate(tiles_in(picture)) if tile.find(f"{SVG}circle") is not None] == [
        *(3, 4, 6),
        *(8, 10, 11),
    ]
    assert "After: red 5, red 6 (played), red 7;" in alternative(picture)
    assert "dasharray" not in picture


def test_an_illegal_turn_marks_the_sets_that_its_messages_name():
    turn = ("b1-3 | k1-4", [[], "b1-3", "k1-3", ["r9", "j=3", "r7"]], "r7 r9 j")
    assert render.turn_text(*turn, melded=True).splitlines()[:7] == [
        "Before  b1 b2 b3",
        "        k1 k2 k3 k4  <- see the reason",
        "Rack    +r7 +r9 +j",
        "After   b1 b2 b3",
        "        k1 k2 k3",
        "        +r9 +j=3 +r7  <- set 4",
        "Illegal: Set 4 (r9 j=3 r7) has no place for a joker on 3",
    ]
    picture = render.turn_svg(*turn, melded=True)
    assert picture.count("dasharray") == 2
    assert lines_in(picture)[:5] == ["Before", "!", "Rack", "After", "4"]
    assert "(marked: set 4)" in alternative(picture)


@pytest.mark.parametrize(
    ("before", "after", "rack", "shown"),
    [
        ("r1-3", "r1 b1 k1 | r1-3", "r1 b1 k1", "+r1 +b1 +k1 | r1 r2 r3"),
        ("r1-3", "r1-4 | r1 b1 k1", "r1 r4 b1 k1", "r1 r2 r3 +r4 | +r1 +b1 +k1"),
        ("r1-3", "r1-4 | r1-3", "r1-4", "+r1 +r2 +r3 +r4 | r1 r2 r3"),
        ("r4-8", "r4-6 | r6-8", "r6", "r4 r5 r6 | +r6 r7 r8"),
        ("r4 j r6", "b1 b2 j | r4 j r6", "b1 b2 j", "+b1 +b2 +j=3 | r4 j=5 r6"),
    ],
)
def test_the_played_twin_is_the_one_that_an_onlooker_would_pick(before, after, rack, shown):
    assert after_in(before, after, rack) == shown


def test_rules_and_melded_reach_the_verdict():
    assert "worth 6 points" in render.turn_text("", "r1-3", "r1-3", melded=False)
    rules = rk.Ruleset(colors=5, initial_meld=6)
    assert "Legal as an initial meld" in render.turn_text("", "g1-3", "g1-3", melded=False, rules=rules)


def test_iterators_are_read_once():
    once = render.turn_svg(iter(["r1-3"]), iter([iter(["r1-4"])]), iter(["r4"]), melded=True)
    assert once == render.turn_svg("r1-3", "r1-4", "r4", melded=True)


def test_a_flood_of_violations_is_cut():
    assert render.turn_text("", ["r1"] * 100, "", melded=True).endswith("And 91 more")


TEXTS = st.sampled_from(["r1", "r2", "r3", "r4", "b2", "k2", "r14", "g1", "j", "j=3"])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(TEXTS, max_size=40), max_size=6))
def test_any_rows_are_drawn_whole_inside_the_picture(rows):
    turn = ("r1-3 | b1-13 | k4 k5 j", rows, "r2 r4 b2 k2 j o1-13")
    picture = render.turn_svg(*turn, melded=True)
    corners, root = corners_in(picture), root_of(picture)
    assert len(corners) == 19 + 18 + sum(map(len, rows))
    assert all(x + 32 < int(root.get("width")) and y + 44 < int(root.get("height")) for x, y in corners)
    assert all(abs(x - u) >= 32 or abs(y - v) >= 44 for n, (x, y) in enumerate(corners) for u, v in corners[:n])
    marked = Counter(re.findall(r"\+([a-z]\d*)", after_in(*turn)))
    assert marked == Counter(map(str, rk.check_turn(*turn, melded=True).played))


@pytest.mark.parametrize(
    "call",
    [
        lambda: render.svg("r1 r2 r3"),
        lambda: render.text(None),
        lambda: render.svg(TABLE, caption=None),
        lambda: render.text(TABLE, color="yes"),
        lambda: render.turn_svg("", "", "", melded=(True,)),
        lambda: render.turn_svg("", "", "", melded=True, caption=1),
        lambda: render.turn_text("", 7, "", melded=True),
        lambda: render.turn_text("", "", "", melded=True, color=1),
    ],
)
def test_wrong_types(call):
    with pytest.raises(TypeError, match="must be") as caught:
        call()
    assert isinstance(caught.value, rk.RummikubError)


def test_what_is_no_position_raises():
    with pytest.raises(rk.InvalidSetError, match="r3 is missing"):
        render.turn_svg("r1 r2 r4", "", "", melded=True)


def test_a_run_that_was_laid_from_high_to_low_is_drawn_so():
    assert render.turn_text("r7 r6 r5 j | b3 b1 b2", "r8 r7 r6 r5 j | k9 r9 b9 | b1-3", "r8 kro9 b9", melded=True) == (
        "Before  r7 r6 r5 j=4\n"
        "        b1 b2 b3\n"
        "Rack    +r8 +r9 +b9 o9 +k9\n"
        "After   +r8 r7 r6 r5 j=4\n"
        "        +r9 +b9 +k9\n"
        "        b1 b2 b3\n"
        "Legal: 4 tiles played"
    )


def test_a_board_is_drawn_as_it_lies():
    state = rk.GameState.from_position(table="r5 r6 j", racks=["r4 b2 k9", "k5"], pool="o6 k1", melded=[True, True])
    board = rk.Board.of(state.view(0)).follow(state.draw().view(0))
    assert render.text(board) == "Table    1  r5 r6 j=7\nRack    r4 b2 k9 *o6"
    board = board.lay_out(["j r6 r5 r4", "", "b2"])
    assert render.text(board) == (
        "Table    1  j=7 r6 r5 +r4\n"
        "         3  +b2  <- set 3\n"
        "Rack    k9 *o6\n"
        "Illegal: Set 3 (b2) has 1 tile: a set needs at least 3"
    )
    assert len(tiles_in(board._repr_svg_())) == 7
    assert "Rack: black 9, orange 6 (changed)." in alternative(render.svg(board))
    (back, _), *_ = board.steps_to("r4 r5 r6 j")
    assert render.text(back) == " 1  j=7 r6 r5 r4\nMove b2 from set 3 to your rack."


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("j r1 r2", "Extra set: joker as red 13, red 1, red 2"),
        ("r4 j o6", "Extra set: red 4, joker as blue 5, orange 6"),
        ("r4 j r6", "Run: red 4, joker as red 5, red 6"),
        ("k4 j k6", "Run: black 4, joker as 5, black 6"),
        ("j b9 j=1", "Extra set: joker as black 2, blue 9, joker as 1"),
    ],
)
def test_a_joker_in_an_extra_set_shows_its_face(row, words):
    rules = rk.Ruleset(house_rules=[Listed(("r13 r1 r2", "r4 b5 o6", "k4 b5 k6", "k2 b9 r1", "k2 b9 o1"))])
    assert alternative(render.svg(rk.Set.parse(row, rules=rules))) == f"{words}."


def test_a_turn_is_drawn_in_the_readings_that_check_turn_gives_it():
    rules, before = rk.edition("free-jokers"), "r7 j=7 j=7"
    for after in "r7 j j | b1-3", rk.Table.parse("r7 j j | b1-3"), [rk.Set.parse("r7 j j"), "b1-3"]:
        table = rk.check_turn(before, after, "b1-3", melded=True, rules=rules).table
        assert f"After   {render.text(table[0])}\n" in render.turn_text(before, after, "b1-3", melded=True, rules=rules)
