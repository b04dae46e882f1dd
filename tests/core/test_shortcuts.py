"""The short cuts that keep checking quick. They change no answer, so these tests count work instead of timing it."""

import pytest

import rummikub_core as rk
from rummikub_core._box import box_of
from rummikub_core._counts import mask_of
from rummikub_core._sets import candidates, sets
from rummikub_core._validation import check as check_module
from rummikub_core._validation import draft, initial_meld, meld_points
from rummikub_core._validation.jokers import search, stage

from .support import calls_to, check

BOX = box_of(rk.Ruleset())


@pytest.mark.parametrize(
    "after",
    [
        rk.Table.parse("r1-3 | k11-13"),
        list(rk.Table.parse("r1-3 | k11-13")),
        [["r1", "r2", "r3"], ("k11", "k12", "k13")],
        [list(each) for each in rk.Table.parse("r1-3 | k11-13")],
    ],
)
def test_parsed_sets_and_clean_lists_skip_the_general_reader(after, monkeypatch):
    readers = calls_to(draft, "Reader", monkeypatch)
    assert check("r1-3", after, "k11-13").legal
    assert not readers


def test_the_longest_run_is_a_clean_list(monkeypatch):
    readers = calls_to(draft, "Reader", monkeypatch)
    assert check("", [[f"r{number}" for number in range(1, 27)]], "r1-26", highest=26).legal
    assert not readers


def test_a_row_longer_than_any_set_is_not_cached(monkeypatch):
    cached = calls_to(sets, "_sets_of", monkeypatch)
    assert check("", [["r1"] * 27], "").violations[0].cause == "duplicate_tile"
    assert not cached


def test_a_set_with_no_joker_is_read_once(monkeypatch):
    read = calls_to(draft, "sets_of", monkeypatch)
    assert check("", "k11-13", "k11-13", melded=False).legal
    assert len(read) == 1


@pytest.mark.parametrize(
    ("after", "rack"), [("r1 r2 j | b7 k7 j | o1-3", "o1-3"), ("b7 k7 o7 j | r1 r2 j r4", "r4 o7")]
)
def test_joker_sets_that_only_grew_skip_stage_three(after, rack, monkeypatch):
    stages = calls_to(check_module, "check_jokers", monkeypatch)
    assert check("r1 r2 j | b7 k7 j", after, rack).legal
    assert not stages


@pytest.mark.parametrize(
    ("fields", "legal"), [({}, False), ({"joker_release": "free", "joker_needs_new_set": False}, True)]
)
def test_a_joker_that_was_plainly_taken_needs_no_search(fields, legal, monkeypatch):
    searches = calls_to(stage, "find_tracing", monkeypatch)
    assert check("r4 r5 r6 j", "r4-6 | b9 k9 j", "b9 k9", **fields).legal is legal
    assert not searches


@pytest.mark.parametrize(
    ("before", "after", "rack", "fields", "most_steps"),
    [
        # The group whose jokers were parted is split first.
        (
            "b5 j=5 j | j=5 o5 j",
            "b5 j o5 j | j b4 b5 | j o5 r5",
            "b5 o5 b4 r5",
            {"highest": 5, "joker_release": "rack_or_table", "joker_needs_new_set": False, "joker_rack_tiles": 2},
            25,
        ),
        # A dead end is entered once.
        ("k2 j j | k2 j=4 j", "k2 j j | j k2 k3 | j=4 j=4 r4", "j k3 r4", {"highest": 4}, 54),
        # Of two uses of a row that keep the same jokers, the one that is in no doubt is tried.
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
            77,
        ),
    ],
)
def test_the_joker_search_prunes(before, after, rack, fields, most_steps, monkeypatch):
    steps = calls_to(search._HopefulSearch, "_extend", monkeypatch)
    check(
        before, after, rack, **{"copies": 4, "jokers": 5, "joker_both_colors": True, "joker_locks_set": True} | fields
    )
    assert 0 < len(steps) <= most_steps


@pytest.mark.parametrize("find", [candidates.whole_sets, candidates.whole_runs_to])
def test_runs_with_more_holes_than_jokers_are_not_tried(find, monkeypatch):
    tried = calls_to(candidates, "runs_of", monkeypatch)
    list(find(7, mask_of(rk.Rack.parse("r1 r2 r3 r6 r7 r8 r11 r12 r13")._counts), 1, BOX))
    assert [len(faces) for faces, *_ in tried] == [3]


def test_sets_that_plainly_make_the_meld_need_no_search(monkeypatch):
    searches = calls_to(initial_meld, "most_points", monkeypatch)
    assert check("", "r9-11", "r9-11", melded=False, meld_then_play=True).legal
    assert not searches


def test_a_meld_of_exactly_enough_is_searched_for_once(monkeypatch):
    searches = calls_to(meld_points.MeldSearch, "improve", monkeypatch)
    assert check("r6-8", "r6-11", "r9-11", melded=False, meld_then_play=True).legal
    assert len(searches) == 1


@pytest.mark.parametrize(
    ("tiles", "floor", "enough", "found", "most_steps"),
    [
        ("r1-3 r1-3", 0, 1000, 12, 170),
        ("r1-3 r1-3", 0, 6, 6, 165),
        ("r1-7 b2-6 o3-5 k3-5 r4 b4 j j", 0, 1000, 97, 10_038),
        ("r1-7 b2-6 o3-5 k3-5 r4 b4 j j", 96, 97, 97, 8336),
        ("r5-13 b6-9 o6-9 k6-7 k9 o13 b13 r6 r7 j", 0, 1000, 215, 1298),
        ("r5-13 b6-9 o6-9 k6-7 k9 o13 b13 r6 r7 j", 214, 215, 215, 556),
        ("r1 b1 o1 k5 k9 b13", 0, 1000, 3, 197),
        ("j j", 0, 1000, 0, 0),
    ],
)
def test_the_meld_search_prunes(tiles, floor, enough, found, most_steps):
    counts = rk.Rack.parse(tiles)._counts
    melds = meld_points.MeldSearch(counts, BOX)
    assert melds.improve(BOX.highest, counts, floor=floor, enough=enough)
    assert melds.found == found
    assert meld_points.MAX_STEPS - melds.steps_left <= most_steps
