import copy
import pickle
import secrets
from collections import Counter

import attrs
import pytest

import rummikub_core as rk
from rummikub_core._game.chance import Chance, highest_draw
from rummikub_core._game.record import record_of

from .support import illegal, position, refused


def texts(things):
    return [str(each) for each in things]


def events(state):
    return [(each.seat, each.move, str(each.played), each.drawn) for each in state.log]


def test_a_seed_gives_the_same_deal_for_ever():
    state = rk.GameState.deal(4, seed=7)
    assert str(state.racks[0]) == "r1 r2 r5 r7 r7 r13 b10 o1 o11 o12 k1 k3 k8 k11"
    assert " ".join(texts(state.pool[:14])) == "b3 o5 k2 b2 r1 o5 o13 b4 r4 o10 j b4 o3 r6"
    assert [rk.GameState.deal(4, seed=seed).current for seed in range(-6, 6)] == [1, 1, 0, 2, 2, 1, 3, 1, 3, 3, 1, 2]


def test_a_fresh_deal():
    state = rk.GameState.deal(3, seed=1, first=2)
    assert ([len(rack) for rack in state.racks], len(state.pool), len(state.table)) == ([14] * 3, 64, 0)
    assert (state.melded, state.current, state.passes, state.resigned) == ((False,) * 3, 2, 0, frozenset())
    assert (state.log, state.result, state.is_over, state.players, state.rules) == ((), None, False, 3, rk.Ruleset())
    assert state.racks == rk.GameState.deal(3, seed=1, first=0).racks
    assert repr(state) == "<GameState: 3 players, seat 2 to move, 0 sets, 64 in the pool>"
    assert rk.GameState.deal(2).pool != rk.GameState.deal(2).pool


def test_a_deal_with_no_seed_takes_128_secret_bits(monkeypatch):
    monkeypatch.setattr(secrets, "randbits", lambda bits: 2**bits - 1)
    assert rk.GameState.deal(2) == rk.GameState.deal(2, seed=2**128 - 1)


def test_a_deal_may_take_the_whole_box():
    assert rk.GameState.deal(2, rules=rk.Ruleset(rack_size=53)).pool == ()
    with refused("2 players with a rack_size of 54 need 108 tiles, but the box has 106"):
        rk.GameState.deal(2, rules=rk.Ruleset(rack_size=54))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 1}, "The number of players must be from 2 to 4, not 1"),
        ({"players": 5}, "The number of players must be from 2 to 4, not 5"),
        ({"first": 2}, "first must be from 0 to 1, not 2"),
        ({"seed": 2**511}, "seed must have fewer than 512 bits"),
        ({"seed": "secret"}, "seed must be a whole number, not str"),
        ({"rules": "xp"}, "rules must be a Ruleset, such as edition('standard'), not str"),
    ],
)
def test_a_bad_deal(arguments, message):
    with refused(message):
        rk.GameState.deal(**{"players": 2} | arguments)


def test_the_largest_seeds():
    assert rk.GameState.deal(2, seed=2**511 - 1) != rk.GameState.deal(2, seed=1 - 2**511)


@pytest.mark.parametrize(
    ("tiles", "seat"), [("r5 r9 r2", 1), ("r5 j r2 r9", 2), ("r9 r2 b9 k1 k3", 2), ("r9 b9 k9 r4 b4 r1 k8 k7", 0)]
)
def test_who_starts(tiles, seat):
    assert highest_draw(3, map(rk.Tile.parse, tiles.split())) == seat


def test_ties_may_use_up_a_small_box():
    rules = rk.Ruleset(colors=3, highest=3, copies=1, jokers=0, rack_size=1, max_players=9)
    assert {rk.GameState.deal(9, seed=seed, rules=rules).current for seed in range(80)} == set(range(9))


def test_every_order_is_as_likely():
    seen = Counter(tuple(Chance(seed, "test").shuffled("abc")) for seed in range(3000))
    assert len(seen) == 6
    assert all(430 < count < 570 for count in seen.values())


def test_a_play():
    start = position(["k1", "r9-11 b1", "k2"], table="b5-7", pool="o1", melded=[False] * 3, current=1)
    state = start.play("b5-7 | R9, r10, r11")
    assert (str(state.table), texts(state.racks), state.pool) == (
        "b5 b6 b7 | r9 r10 r11",
        ["k1", "b1", "k2"],
        start.pool,
    )
    assert (state.melded, state.current, state.passes, state.is_over) == ((False, True, False), 2, 0, False)
    assert events(state) == [(1, rk.Play("b5-7 | r9-11"), "r9 r10 r11", 0)]
    assert repr(state.log[0].move) == "Play('b5 b6 b7 | r9 r10 r11')"
    assert rk.Play([[], ["J=5", rk.Tile("red", 6)]]).rows == ((), ("j=5", "r6"))


def test_a_play_is_judged_by_the_rules_and_the_meld_of_the_mover():
    state = position(["k1", "r1-4"], melded=[True, False], current=1, initial_meld=7)
    with pytest.raises(rk.IllegalMoveError, match=r"worth 6 points, and a first play needs at least 7$"):
        state.play("r1-3")
    assert state.play("r2-4").current == 0


def test_an_illegal_play_gives_every_reason():
    state = position(["r1 r2", "k1"])
    with pytest.raises(rk.IllegalMoveError) as caught:
        state.play("r1 b2")
    assert str(caught.value) == "Set 1 (r1 b2) has 2 tiles: a set needs at least 3; b2 is not on the rack"
    assert caught.value.violations == state.view(0).check("r1 b2").violations
    with pytest.raises(rk.IllegalMoveError) as caught:
        state.play([["r1"]] * 500)
    assert (len(str(caught.value)), len(caught.value.violations)) == (1003, 501)


def test_a_draw():
    state = position(["r1", "r2"], pool="k9 b3 o1").draw().draw()
    assert (texts(state.racks), texts(state.pool), state.current, state.passes) == (["r1 k9", "r2 b3"], ["o1"], 0, 0)
    assert events(state) == [(0, rk.Draw(), "", 1), (1, rk.Draw(), "", 1)]
    with illegal("must_draw", "The pool still has tiles: play or draw"):
        state.pass_turn()
    with illegal("pool_empty", "The pool is empty: play or pass"):
        state.draw().draw()


def test_going_out_ends_the_round():
    state = position(["r5 j", "r4", "k2"], table="r1-3", pool="o1", current=1).play("r1-4")
    assert (state.result.winners, state.result.scores, state.result.blocked) == ((1,), (-35, 37, -2), False)
    assert repr(state) == "<GameState: 3 players, over, 1 set, 1 in the pool>"
    for move in state.draw, state.pass_turn, state.time_up, lambda: state.play("?"), lambda: state.resign(9):
        with illegal("round_over", "The round is over"):
            move()


def test_a_round_is_blocked_when_all_pass_in_a_row():
    state = position(["r9", "r4 k1", "k2"], table="r1-3").pass_turn().play("r1-4")
    assert state.passes == 0
    state = state.pass_turn().time_up()
    assert (state.passes, state.is_over) == (2, False)
    assert events(state)[2:] == [(2, rk.Pass(), "", 0), (0, rk.Forfeit(False), "", 0)]
    result = state.pass_turn().result
    assert (result.winners, result.scores, result.blocked) == ((1,), (-9, 11, -2), True)


@pytest.mark.parametrize(
    ("rows", "move", "drawn"),
    [
        (None, rk.Forfeit(False), 2),
        ("r1 r2 j | b1-6", rk.Forfeit(False), 2),
        ([[], "b6 b5 b1-4", "j=9 r2 r1"], rk.Forfeit(False), 2),
        ("r1 r2 j | b1-3 | b4-6", rk.Forfeit(True), 3),
        ("r1 r2 j | b1-6 | k9", rk.Forfeit(True), 3),
        ("", rk.Forfeit(True), 3),
        ("r1 r2 j | b1-7", rk.Play("r1 r2 j | b1-7"), 0),
    ],
)
def test_time_up(rows, move, drawn):
    start = position(["b7 k9", "k1"], table="r1 r2 j | b1-6", pool="o1-5", timeout_penalty=2, manipulation_penalty=3)
    state = start.time_up(rows)
    assert events(state) == [(0, move, "" if drawn else "b7", drawn)]
    assert (state.pool, state.current, state.passes, state.melded) == (start.pool[drawn:], 1, 0, start.melded)
    if drawn:
        assert (state.table, state.racks[0]) == (start.table, start.racks[0] + start.pool[:drawn])


def test_a_penalty_takes_what_is_left_of_the_pool():
    state = position(["r1", "r2"], pool="k1 k2", manipulation_penalty=3).apply(rk.Forfeit(touched=True))
    assert (str(state.racks[0]), state.log[0].drawn, state.passes) == ("r1 k1 k2", 2, 0)


def test_resigning():
    state = position(["r1", "r2", "r3", "r4"], current=1, passes=3).resign(2)
    assert (state.current, state.passes, state.resigned, state.is_over) == (1, 0, {2}, False)
    assert state.pass_turn().current == 3
    assert state.pass_turn().pass_turn().pass_turn().result.scores == (9, -2, -3, -4)
    state = state.resign(1)
    assert (state.current, events(state)) == (3, [(2, rk.Resign(2), "", 0), (1, rk.Resign(1), "", 0)])
    result = state.resign(0).result
    assert (result.winners, result.scores, result.blocked) == ((3,), (-1, -2, -3, 6), False)


@pytest.mark.parametrize(
    ("move", "seat", "message"),
    [
        (rk.Pass(), 0, "It is the turn of seat 1, not of seat 0"),
        (rk.Play("r1"), 0, "It is the turn of seat 1, not of seat 0"),
        (rk.Draw(), 2, "Seat 2 has resigned"),
        (rk.Resign(2), None, "Seat 2 has resigned"),
        (rk.Resign(0), 1, "Seat 1 cannot resign for seat 0"),
        (rk.Resign(3), None, "The seats are 0 to 2, not 3"),
        (rk.Draw(), -1, "The seats are 0 to 2, not -1"),
        pytest.param(rk.Draw(), 10**5000, "The seats are 0 to 2, not a number of more than 20 digits", id="huge"),
    ],
)
def test_a_move_from_the_wrong_seat(move, seat, message):
    state = position(["r1", "r2", "r3"], pool="k1", current=1, resigned=[2])
    with illegal("not_your_turn", message):
        state.apply(move, seat=seat)
    assert state.apply(rk.Draw(), seat=1) == state.draw()
    assert state.apply(rk.Resign(0), seat=0) == state.resign(0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda state: state.apply("draw"), "move must be a Play, Draw, Pass, Forfeit or Resign, not str"),
        (lambda state: state.apply(rk.Draw(), seat=False), "seat must be a whole number, not bool"),
        (lambda state: state.view(2), "seat must be from 0 to 1, not 2"),
        (lambda state: state.resign(-1), "seat must be from 0 to 1000000, not -1"),
        (lambda state: state.play(None), "the table after must be a Table, text or a list of rows, not None"),
        (lambda state: rk.Forfeit(1), "touched must be True or False, not int"),
    ],
)
def test_a_bad_move(call, message):
    with refused(message):
        call(position(["r1", "r2"]))


def test_the_defaults_of_a_position():
    assert rk.GameState.from_position(racks=["r1", "r2"], melded=[True, True]) == position(["r1", "r2"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"racks": ["r1"]}, "The number of players must be from 2 to 4, not 1"),
        ({"racks": "r1"}, "racks must be a list with one rack for each seat, not str"),
        ({"racks": ["r1", 5]}, "the rack of seat 1 must be text or a list of tiles, not int"),
        ({"racks": ["r1", "r14"]}, "'r14' is not in this box: the numbers go from 1 to 13"),
        ({"racks": [["r1"] * 2500, ["r1"] * 2501]}, "There are more than 5000 tiles on the racks"),
        ({"racks": [["r1"] * 2500, ["r1"] * 2500]}, "Found 5000 copies of r1 in the position, but the box has 2"),
        ({"racks": ["", ""]}, "Seats 0 and 1 both have an empty rack, but a round ends at the first"),
        ({"racks": ["r1", ""], "resigned": [1]}, "Seat 1 has resigned with an empty rack, but would have won by then"),
        ({"table": "r1-3", "pool": "r1"}, "Found 3 copies of r1 in the position, but the box has 2"),
        ({"table": 5}, "the table must be a Table, text or a list of rows, not int"),
        ({"pool": {"k1"}}, "pool must be text or a list, which has an order, not set"),
        ({"pool": 5}, "the pool must be text or a list of tiles, not int"),
        ({"pool": "k14"}, "'k14' is not in this box: the numbers go from 1 to 13"),
        ({"melded": True}, "melded must be a list with True or False for each seat, not bool"),
        ({"melded": [1, 1]}, "Each of melded must be True or False, not int"),
        ({"melded": [True]}, "melded has 1 value for 2 racks"),
        ({"resigned": 1}, "resigned must be a list of seats, not int"),
        ({"resigned": [2]}, "A seat that resigned must be from 0 to 1, not 2"),
        ({"resigned": [0, 1]}, "Every seat has resigned, but a round ends when one player is left"),
        ({"resigned": [0]}, "current is seat 0, which has resigned"),
        ({"current": 2}, "current must be from 0 to 1, not 2"),
        ({"passes": 2, "resigned": [1]}, "passes must be from 0 to 1, not 2"),
        ({"passes": 1, "pool": "k1"}, "passes must be 0 while the pool has tiles: nobody may pass until it is empty"),
    ],
)
def test_an_impossible_position(arguments, message):
    with refused(message):
        position(**{"racks": ["r1", "r2"]} | arguments)


def test_a_record_replays_and_undoes():
    start = position(["r1", "r2"], pool="k1")
    record = rk.Record(start, [rk.Draw(), rk.Pass()])
    assert list(record.states()) == [start, start.draw(), start.draw().pass_turn()]
    assert record.final == start.draw().pass_turn()
    assert (record.undo().final, record.undo(2), record.undo(0)) == (start.draw(), rk.Record(start), record)
    assert repr(record) == "<Record: 2 players, 2 moves>"
    with refused("The number of moves to undo must be from 0 to 2, not 3"):
        record.undo(3)


def test_a_record_names_its_first_illegal_move():
    record = rk.Record(position(["r1", "r2"], pool="k1"), [rk.Draw(), rk.Draw()])
    with pytest.raises(rk.IllegalMoveError, match=r"^Move 2: The pool is empty: play or pass$") as caught:
        list(record.states())
    assert [each.code for each in caught.value.violations] == ["pool_empty"]


def test_a_bad_record():
    start = position(["r1", "r2"])
    with refused("A record's start must be a GameState, not View"):
        rk.Record(start.view(0))
    with refused("Each move of a record must be a Play, Draw, Pass, Forfeit or Resign, not str"):
        rk.Record(start, ["draw"])
    with refused("A record's list of moves has more than 100000 items"):
        rk.Record(start, iter(rk.Draw, None))


def test_the_record_between_two_states_leaves_out_the_moves_before_the_first():
    start = rk.GameState.deal(3, seed=1).draw()
    later = start.draw().resign(0)
    record = record_of(start, later)
    assert record.moves == (rk.Draw(), rk.Resign(0))
    assert record.final == later


def test_a_play_is_the_same_whether_made_from_a_table_or_from_its_text():
    state, table = position(["r7 j j k1", "k2"], table="b1-3"), rk.Table.parse("b1-3 | r7 j=7 j=7")
    play = rk.Play(table)
    rows = ("b1", "b2", "b3"), ("r7", "j=7", "j=7")
    assert attrs.asdict(play, recurse=False) == {"rows": rows, "from_version_1": False}
    for twin in rk.Play(str(table)), pickle.loads(pickle.dumps(play)), copy.copy(play), attrs.evolve(play):
        assert (twin, state.apply(twin)) == (play, state.apply(play))
