"""What a play's jokers stood for survives saving: in a record, in a play made of sets, and from version 1."""

import json
import pickle

import attrs
import pytest

import rummikub_core as rk

from .samples import HIGH_TO_LOW, assert_round_trip, edited, load

LEMADA = rk.edition("lemada-2019")


def position(table, rack, rules=LEMADA):
    return rk.GameState.from_position(table=table, racks=[rack, "k1"], pool="k2 k3", melded=[True, True], rules=rules)


GROUP = position("r7 j=7 j=7", "b1 b2 b3 k9")


def joker_sets(record):
    assert_round_trip(record)
    return [move.get("joker_sets") for move in json.loads(rk.dumps(record))["moves"]]


def from_version_1(rows):
    return load(edited(rk.Play(rows), {"version": 1}), rk.Play)


def test_a_record_keeps_what_each_joker_stood_for():
    assert joker_sets(rk.Record(HIGH_TO_LOW, [rk.Play("r7 r6 r5 j"), rk.Pass()])) == [["j=4 r5 r6 r7"], None]
    assert joker_sets(rk.Record(HIGH_TO_LOW, [from_version_1("r7 r6 r5 j")])) == [["r5 r6 r7 j=8"]]
    moves = [rk.Draw(), rk.Draw(), rk.Play("b1-3 | r7 j j")]
    assert joker_sets(rk.Record(GROUP, moves)) == [None, None, ["r7 j=7 j=7"]]


@pytest.mark.parametrize(
    ("start", "rows", "saved"),
    [(HIGH_TO_LOW, "r7 r6 r5 j", "r5 r6 r7 j=8"), (GROUP, "r7 j j | b1-3", "r7 j=8 j=9")],
)
def test_the_save_wins_where_the_rules_would_read_a_row_otherwise(start, rows, saved):
    record = rk.Record(start, [rk.Play(rows)])
    loaded = load(edited(record, {"moves.0.joker_sets.0": saved}), rk.Record)
    assert loaded.final.table[0] == rk.Set.parse(saved) != record.final.table[0]


@attrs.frozen
class Broken:
    name = "broken"

    def check(self, turn):
        raise KeyError


def test_a_record_that_cannot_be_replayed_is_saved_all_the_same():
    play = rk.Play("r7 j j | b1-3")
    assert joker_sets(rk.Record(GROUP, [rk.Pass(), rk.Draw(), play, rk.Play("r7 j")])) == [None] * 4
    start = position("r7 j=7 j=7", "b1-3", LEMADA.replace(house_rules=[Broken()]))
    assert_round_trip(rk.Record(start, [play]), [Broken])


@pytest.mark.parametrize("form", [lambda table: table, list])
def test_a_play_made_of_sets_leaves_those_sets_after_saving_too(form):
    table = rk.Table.parse("r7 j j | b1-3")
    play = rk.Play(form(table))
    for copy in play, assert_round_trip(play), pickle.loads(pickle.dumps(play)):
        assert GROUP.apply(copy).table == table


@pytest.mark.parametrize("form", [lambda table: table, list, lambda table: [table[0], [], "b1-3"]])
def test_a_set_that_was_legal_only_in_another_reading_replays_after_saving(form):
    start, play = position("r7 j=7 j=7", "b1-3 k9", rk.Ruleset()), rk.Play(form(rk.Table.parse("r7 j j | b1-3")))
    end = start.apply(play)
    assert end.table[0] == start.table[0]
    assert start.apply(assert_round_trip(end).log[0].move) == end
    assert load(rk.dumps(rk.Record(start, [play])), rk.Record).final.table == end.table


@pytest.mark.parametrize(
    "rows", ["r5 r6 j", "j r5 r6", "r5 j j r8", "r7 j b7", "r7 r6 j=8", "r7 r6 r5", "b2 jd b5", "k1 j", "j r5 r6 r7"]
)
def test_an_old_play_that_both_versions_read_alike_is_an_ordinary_play(rows):
    assert from_version_1(rows) == rk.Play(rows)


@pytest.mark.parametrize(
    ("before", "rack", "rows", "after"),
    [
        ("", "r7 r6 j", "r7 r6 j", "r6 r7 j"),
        ("j r11 r12 j", "b1-3", "r11 r12 j j | b1-3", "j r11 r12 j | b1-3"),
        ("j j r11 r12", "b1-3", "r11 r12 j j | b1-3", "j r11 r12 j | b1-3"),
        ("", "r2 r3 j j", "j j r2 r3", "r2 r3 j j"),
        ("", "r12 j j j j", "r12 j j j j", "j j j r12 j"),
        ("r7 j=7 j=7", "b1-3", [["r7", "j", "j"], [], ["b1", "b2", "b3"]], "r7 j j | b1-3"),
    ],
)
def test_an_old_play_is_read_as_it_was(before, rack, rows, after):
    play, rules = from_version_1(rows), rk.edition("free-jokers").replace(jokers=4)
    assert (play.from_version_1, play.rows) == (True, rk.Play(rows).rows)
    assert position(before, rack, rules).apply(play).table == rk.Table.parse(after, rules=rules)


def test_an_old_play_may_have_a_special_joker_beside_a_row_in_doubt():
    state = position("", "r7 r6 j b2 jd b5 k9", rk.edition("twist")).apply(from_version_1("r7 r6 j | b2 jd b5"))
    assert str(state.table) == "r6 r7 j | b2 jd b5"


def test_an_old_play_takes_a_later_reading_where_only_that_is_legal():
    state = position("j r5 r6", "r7 k9", rk.Ruleset()).apply(from_version_1("r7 r6 r5 j"))
    assert str(state.table) == "j r5 r6 r7"
    assert repr(state.log[0].move) == "Play('r7 r6 r5 j', from_version_1=True)"


@pytest.mark.parametrize(
    ("rows", "code"), [("r7 r6 j | r1 k2", "invalid_set"), (["r7 r6 j"] * 200, "tile_not_on_rack")]
)
def test_an_old_play_that_was_refused_is_refused(rows, code):
    with pytest.raises(rk.IllegalMoveError) as caught:
        HIGH_TO_LOW.apply(from_version_1(rows))
    assert caught.value.violations[0].code == code


def test_an_old_run_that_ends_in_a_1_keeps_its_joker_without_its_rules():
    table = rk.Table.parse("r3 j r1", rules=rk.Ruleset(highest=4, one_after_highest=True))
    assert load(edited(table, {"version": 1, "table.0": "r3 j r1"}), rk.Table) == table != rk.Table.parse("r3 j r1")
