import copyreg
import itertools
import pickle

import attrs
import pytest

import rummikub_core as rk
from rummikub_core import bots

from .players import SMALL, UnpicklableError, idle


def failure_of(bot, rules=SMALL):
    """Let the bot take over seat 1 after a few turns."""

    def late(view):
        return bot(view) if len(view.log) > 3 else idle(view)

    with pytest.raises(bots.BotError) as caught:
        bots.play_round([idle, late], seed=7, rules=rules)
    return caught.value


def test_a_round_is_dealt_from_its_seed_and_each_bot_moves_for_its_seat():
    players = [bots.greedy, idle, bots.RandomBot()]
    record = bots.play_round(iter(players), seed=7)
    assert record.start == rk.GameState.deal(3, seed=7)
    assert record.final.is_over
    for state, move in zip(record.states(), record.moves, strict=False):
        assert move == players[state.current](state.view(state.current))


def test_a_round_goes_on_from_any_state():
    players = [bots.greedy, bots.RandomBot()]
    whole = bots.play_round(players, seed=7, rules=SMALL)
    for done, state in enumerate(whole.states()):
        assert bots.play_round(players, start=state) == rk.Record(state, whole.moves[done:])
    assert bots.play_round(players, start=whole.start, rules=SMALL) == whole


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": 0}, "either seed or start"),
        ({"rules": SMALL}, "start has other rules"),
        ({"players": [idle]}, "start has 2 seats, but players has 1 bot$"),
        ({"start": rk.GameState.deal(2).view(0)}, "start must be a GameState"),
    ],
)
def test_a_start_that_does_not_fit_is_refused(options, message):
    with pytest.raises(rk.RummikubError, match=message):
        bots.play_round(**{"players": [idle, idle], "start": rk.GameState.deal(2), **options})


def test_a_failure_after_a_given_start_has_a_record_and_no_seed():
    start = rk.GameState.deal(2, seed=1, first=1).apply(rk.Draw())
    with pytest.raises(bots.BotError, match=r"\(from the given start\), at move 2, .* in seat 1") as caught:
        bots.play_round([idle, lambda view: rk.Pass()], start=start)
    assert (caught.value.seed, caught.value.record) == (None, rk.Record(start, [rk.Draw()]))


def test_without_a_seed_each_round_is_new():
    assert bots.play_round([idle, idle]).start != bots.play_round([idle, idle]).start


def test_a_bot_may_resign_or_forfeit():
    players = [lambda view: rk.Resign(view.seat), lambda view: rk.Forfeit(touched=True)]
    assert bots.play_round(players, seed=1).final.result.winners == (1,)


def test_an_illegal_move_is_reported_with_a_record_that_reproduces_it():
    error = failure_of(lambda view: rk.Pass())
    assert (error.seed, error.seat, error.player, error.seating, error.move) == (7, 1, 1, (0, 1), rk.Pass())
    assert error.result.rounds == 0
    assert error.record.start == rk.GameState.deal(2, seed=7, rules=SMALL)
    assert str(error) == (
        f"In round 1 (deal seed 7), at move {len(error.record.moves) + 1}, late in seat 1 made an illegal move: "
        "The pool still has tiles: play or draw"
    )
    with pytest.raises(rk.IllegalMoveError) as again:
        error.record.final.apply(error.move, seat=error.seat)
    assert again.value.violations == error.__cause__.violations


def test_a_bot_cannot_resign_for_another():
    assert "Seat 1 cannot resign for seat 0" in str(failure_of(lambda view: rk.Resign(0)))


def test_an_exception_is_reported_with_the_view_that_caused_it(monkeypatch):
    # Importing Dask, as other tests do, makes every exception pickle its cause as well.
    monkeypatch.delitem(copyreg.dispatch_table, bots.BotError, raising=False)
    seen = []

    def broken(view):
        seen.append(view)
        raise UnpicklableError("out of", "ideas")

    error = failure_of(broken)
    assert str(error).endswith("late in seat 1 raised UnpicklableError: out of ideas")
    assert isinstance(error.__cause__, UnpicklableError)
    assert "in broken" in error.__notes__[0]
    assert error.move is None
    assert seen == [error.record.final.view(error.seat)]
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (bots.BotError, str(error), vars(error))


def test_an_illegal_move_inside_a_bots_own_search_is_an_exception():
    error = failure_of(lambda view: view.sample(0).pass_turn())
    assert "raised IllegalMoveError" in str(error)
    assert error.move is None


@pytest.mark.parametrize(("answer", "found"), [(None, "None"), ("draw", "str"), (rk.Draw, "type")])
def test_an_answer_that_is_no_move_is_reported(answer, found):
    error = failure_of(lambda view: answer)
    assert str(error).endswith(f"A bot's answer must be a Play, Draw, Pass, Forfeit or Resign, not {found}")
    assert error.move is None


def test_a_house_rule_that_raises_is_not_called_an_illegal_move():
    @attrs.frozen
    class Broken:
        name = "broken"

        def check(self, turn):
            raise KeyError("oops")

    def ignoring_the_rule(view):
        return rk.Play(rk.solve(view.table, view.rack, melded=False, rules=SMALL).table)

    error = failure_of(ignoring_the_rule, attrs.evolve(SMALL, rack_size=14, house_rules=[Broken()]))
    assert str(error).endswith("made a move whose check raised KeyError: 'oops'")
    assert isinstance(error.move, rk.Play)


def test_a_bots_text_is_cut_short_and_cannot_steer_a_terminal():
    def noisy(view):
        raise RuntimeError("\x1b[2J" + "x" * 10_000 + "\n" * 10_000)

    error = failure_of(noisy)
    assert "\x1b" not in str(error) + error.__notes__[0]
    assert len(str(error)) < 700
    assert len(error.__notes__[0]) < 2000
    assert "in noisy" in error.__notes__[0]


def test_an_exception_that_cannot_be_printed_is_still_named():
    class MuteError(Exception):
        def __str__(self):
            raise RuntimeError

    def mute(view):
        raise MuteError

    assert str(failure_of(mute)).endswith("raised MuteError")


def test_ctrl_c_is_not_blamed_on_the_bot():
    def interrupted(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bots.play_round([interrupted] * 2)


@pytest.mark.parametrize("run", [bots.play_round, lambda players, **kw: bots.tournament(players, rounds=2, **kw)])
@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        ([idle], {}, "number of players must be from 2 to 4, not 1"),
        ([idle] * 5, {}, "number of players must be from 2 to 4, not 5"),
        (itertools.repeat(idle), {}, "players has more than"),
        (idle, {}, "players must be a list of bots, not function"),
        ({"a": idle, "b": idle}, {}, "players must be a list of bots, not dict"),
        ({idle, bots.greedy}, {}, "players must be a list of bots, which has an order, not set"),
        ([idle, "greedy"], {}, "Each of players must be a function or an instance"),
        ([idle, bots.RandomBot], {}, r"RandomBot\(\), not type"),
        ([idle] * 2, {"seed": True}, "seed must be a whole number"),
        ([idle] * 2, {"seed": 10**5000}, "seed must have fewer than"),
        ([idle] * 2, {"rules": "xp"}, "rules must be a Ruleset"),
        ([idle] * 2, {"rules": rk.Ruleset(rack_size=60)}, "need 120 tiles"),
    ],
)
def test_bad_input_is_refused(run, players, options, message):
    with pytest.raises(rk.RummikubError, match=message) as caught:
        run(players, **options)
    assert not isinstance(caught.value, bots.SimulationError)
