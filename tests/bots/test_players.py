import os
import pickle
import subprocess
import sys
from itertools import pairwise

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummikub_core as rk
from rummikub_core import bots, testing
from rummikub_core._changes.pairing import broken_sets
from rummikub_core.bots import _turns
from tests.oracle.extra_sets import RoundTheCorner

from .marks import quick_only
from .players import EDITIONS, SMALL, AtMost, Bonus, Handicap, MoveLimit, staller

SHIPPED = [bots.expert, bots.beginner, bots.skilled, bots.casual, bots.greedy, bots.patient, bots.RandomBot(3)]
each_bot = pytest.mark.parametrize("bot", SHIPPED, ids=lambda bot: getattr(bot, "__name__", "random"))


def view_of(rack, table="", *, other="k1 k2 k4 k5 k9 b1 b2 o1 o2", pool="o13 k13 b13", melded=True, rules=None):
    state = rk.GameState.from_position(table=table, racks=[rack, other], pool=pool, melded=[melded, True], rules=rules)
    return state.view(0)


def laid(view, move):
    return str(view.check(move.rows).played)


def test_greedy_lays_the_most_tiles():
    view = view_of("r8 r9 j b11", "r5 r6 r7")
    assert laid(view, bots.greedy(view)) == "r8 r9 j"


@pytest.mark.parametrize(
    ("rack", "options", "expected"),
    [
        ("r8 r9 j", {}, "r8 r9 j"),
        ("r8 r9 j b11", {}, None),
        ("b10 b11 b12 j", {"melded": False}, "b10 b11 b12 j"),
        ("b10 b11 b12 j r1", {"melded": False}, "b10 b11 b12"),
        ("b10 b11 j r1", {"melded": False}, "b10 b11 j"),
        ("b11 b12 o3 o4 o7 j", {"pool": ""}, "b11 b12 j"),
        ("r8 r9 j b11", {"rules": rk.Ruleset(house_rules=[AtMost(3)])}, "r8 r9"),
        ("j b11", {"rules": rk.Ruleset(house_rules=[AtMost(3)])}, None),
    ],
)
def test_patient_holds_its_tiles_until_they_let_it_go_out(rack, options, expected):
    view = view_of(rack, "r5 r6 r7", **options)
    move = bots.patient(view)
    assert (None if move == rk.Draw() else laid(view, move)) == expected


@pytest.mark.parametrize(("rack", "expected"), [("r8 j b11", "r8"), ("j b11", "j"), ("r8 j", "r8 j")])
def test_casual_spends_a_joker_only_to_go_out_or_for_want_of_another_play(rack, expected):
    view = view_of(rack, "r5 r6 r7")
    assert laid(view, bots.casual(view)) == expected


DEAD = "b1 b4 b7 o5 o8 k3"


@pytest.mark.parametrize(
    ("rack", "options", "expected"),
    [
        ("r4 r8 r9 j", {}, "r4 r8 r9 j"),
        (f"r4 r8 j {DEAD}", {}, "r8"),
        (f"r4 r8 {DEAD}", {}, None),
        (f"r4 r8 {DEAD}", {"rules": rk.Ruleset(rack_size=12)}, "r8"),
        (f"r4 r8 {DEAD}", {"rules": rk.Ruleset(house_rules=[AtMost(3)])}, "r8"),
        (f"r9 r10 j {DEAD}", {}, None),
        ("r4 r8 j b1", {"other": "k1"}, "r4 r8"),
        ("b10 b11 b12 b13 r1", {"melded": False}, "b11 b12 b13"),
        ("b10 b11 j r1", {"melded": False}, None),
    ],
)
def test_skilled_lays_little_and_saves_up_until_someone_is_nearly_out(rack, options, expected):
    view = view_of(rack, "r5 r6 r7", **options)
    move = bots.skilled(view)
    assert (None if move == rk.Draw() else laid(view, move)) == expected


def test_skilled_breaks_no_more_sets_than_its_tiles_need():
    for before, after in pairwise(bots.play_round([bots.skilled] * 2, seed=4).states()):
        if broken := len(broken_sets(before.table, after.table)):
            played = after.log[-1].played
            assert not rk.can_play(before.table, played, melded=True, must_play=played, max_broken=broken - 1)


@pytest.mark.parametrize(("bot", "most_broken"), [(bots.beginner, 0), (bots.casual, 1)])
def test_the_easy_bots_take_few_sets_apart_and_leave_the_rest_in_place(bot, most_broken):
    states, broken, overlooked = list(bots.play_round([bot] * 3, seed=4).states()), set(), 0
    for before, after in pairwise(states):
        broken.add(len(broken_sets(before.table, after.table)))
        if len(after.table) >= len(before.table):
            assert all(old == new for old, new in rk.diff(before.table, after.table).stayed)
        objective = "thrifty" if bot is bots.casual else "tiles"
        best = before.view(before.current).solve(objective=objective, max_broken=most_broken, tidy=False)
        overlooked += len(after.log[-1].played) < len(best.played)
    assert max(broken) == most_broken
    assert (overlooked > 0) == (bot is bots.beginner)


@pytest.mark.slow
@pytest.mark.parametrize(
    "players",
    [(bots.casual, bots.beginner), (bots.greedy, bots.casual), (bots.expert, bots.patient), (bots.expert, staller)],
    ids=lambda players: players[1].__name__,
)
def test_each_rung_beats_the_one_below(players):
    assert bots.tournament(players, rounds=8, seed=3).standings[0].wins >= 6


@pytest.mark.slow
def test_skilled_beats_greedy():
    assert bots.tournament([bots.skilled, bots.greedy], rounds=100, seed=3).standings[0].win_rate.low > 0.5


@pytest.mark.slow
def test_patient_beats_greedy():
    assert bots.tournament([bots.patient, bots.greedy], rounds=20, seed=3).standings[0].win_rate.low > 0.5


@each_bot
def test_with_no_play_a_bot_draws_or_passes(bot):
    assert bot(view_of("r1 b5")) == rk.Draw()
    assert bot(view_of("r1 b5", pool="")) == rk.Pass()
    assert bot(view_of("r1 r2 r3", melded=False)) == rk.Draw()


@each_bot
def test_a_bot_refuses_a_view_with_no_move_to_make(bot):
    state = rk.GameState.deal(2, seed=1, first=0)
    with pytest.raises(rk.RummikubError, match="view of seat 1, but seat 0 is to move"):
        bot(state.view(1))
    with pytest.raises(rk.RummikubError, match="round is over"):
        bot(state.resign(1).view(0))
    for wrong in (state, state.view(None), None):
        with pytest.raises(TypeError, match="must be a View"):
            bot(wrong)


@pytest.mark.parametrize("name", quick_only(EDITIONS, "standard"))
def test_the_bots_finish_a_round_of_every_edition(name):
    rules = EDITIONS[name]
    final = bots.play_round(SHIPPED[: rules.max_players], seed=5, rules=rules).final
    assert final.is_over
    assert len(final.table) > 0


@pytest.mark.slow
@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    testing.rulesets(),
    st.sampled_from([(), [Bonus(7)], [MoveLimit(12)], [AtMost(4)], [Handicap(1, "rearranging", False)]]),
    st.permutations(SHIPPED),
    st.integers(0, 1000),
)
def test_the_bots_finish_a_round_under_any_rules(rules, house_rules, order, seed):
    small = {"colors": min(rules.colors, 4), "highest": min(rules.highest, 6), "copies": min(rules.copies, 2)}
    rules = attrs.evolve(rules, **small, jokers=min(rules.jokers, 3), rack_size=3, initial_meld=rules.initial_meld % 12)
    rules = attrs.evolve(rules, max_players=3, house_rules=house_rules)
    assert bots.play_round(order[: 2 + seed % 2], seed=seed, rules=rules).final.is_over


@each_bot
@pytest.mark.parametrize("forced_play", ["empty_pool", "always"])
@pytest.mark.parametrize("nodes", [1, 200_000])
def test_a_bot_plays_when_it_is_forced_to(bot, forced_play, nodes, monkeypatch):
    monkeypatch.setattr(_turns, "MAX_NODES", nodes)
    rules, pool = rk.Ruleset(forced_play=forced_play), "o13 k13 b13" if forced_play == "always" else ""
    for spare in range(3, 9):  # only taking three sets apart lays a tile
        view = view_of(f"k11 o{spare}", "r10-12 | b10-12 | o10-12", pool=pool, rules=rules)
        assert laid(view, bot(view)) == "k11"


@pytest.mark.parametrize("bot", [bots.patient, bots.expert, bots.skilled])
@pytest.mark.parametrize("rules", [rk.Ruleset(pool_end="at_once"), rk.Ruleset(house_rules=[MoveLimit(2)])])
def test_a_hoarder_sheds_before_the_round_ends_early(bot, rules):
    view = view_of("r11 r12 r13 b11 b12 b13 o1", pool="o13 k13", other="k1 k5 k9 o4 o7 r2", rules=rules)
    assert laid(view, bot(view)) == "r11 r12 r13 b11 b12 b13"


@pytest.mark.parametrize("bot", [bots.patient, bots.expert, bots.skilled])
@pytest.mark.parametrize("options", [{"draw_count": 3}, {"house_rules": [Handicap(1, "draw_count", 5)]}])
def test_a_hoarder_sees_that_large_draws_will_end_the_round(bot, options):
    rules = rk.Ruleset(pool_end="at_once", **options)
    view = view_of("r11 r12 r13 b11 b12 b13 o1", pool="o9-13", other="k1 k5 k9 o4 o7 r2", rules=rules)
    assert "b11 b12 b13" in laid(view, bot(view))


@each_bot
def test_a_bot_plays_by_the_rules_of_its_own_seat(bot):
    def view(rack, table, seat, *change, **options):
        rules = rk.Ruleset(forced_play="always", house_rules=[Handicap(seat, *change)])
        return view_of(rack, table, rules=rules, **options)

    child, adult = (view("r1 r2 r3 b9", "", seat, "initial_meld", 6, melded=False) for seat in (0, 1))
    assert (laid(child, bots.tidied(child, bot(child))), bot(adult)) == ("r1 r2 r3", rk.Draw())
    held, free = (view("r6 b9", "r4-8", seat, "rearranging", False) for seat in (0, 1))
    assert (bot(held), laid(free, bot(free))) == (rk.Draw(), "r6")


@each_bot
@pytest.mark.parametrize("others", [[], [AtMost(9)]])
def test_a_bot_lays_and_adds_to_the_sets_that_a_house_rule_adds(bot, others):
    rules = rk.Ruleset(forced_play="always", house_rules=[RoundTheCorner(), *others])
    for table, rack, expected in [("b13 b1 b2", "r13 r1 r2 o5", "r1 r2 r13"), ("r12 r13 r1", "r2 o5", "r2")]:
        view = view_of(rack, table, rules=rules)
        assert laid(view, bots.tidied(view, bot(view))) == expected


@pytest.mark.slow
@pytest.mark.parametrize("first", [0, 3])
def test_the_bots_finish_a_full_size_round_with_extra_sets(first):
    rules = rk.Ruleset(house_rules=[RoundTheCorner()], draw_count=2)
    record = bots.play_round(SHIPPED[first : first + 4], seed=1, rules=rules)
    assert any(each.kind is rk.SetKind.HOUSE for state in record.states() for each in state.table)


@pytest.mark.slow
def test_the_bots_finish_a_round_with_the_largest_box(monkeypatch):
    monkeypatch.setattr(_turns, "MAX_NODES", 300)
    rules = rk.Ruleset(colors=8, highest=26, copies=4, jokers=8, max_players=21, rack_size=39)
    assert bots.play_round((SHIPPED * 4)[:21], seed=1, rules=rules).final.is_over


@pytest.mark.slow
@each_bot
def test_a_bot_honours_a_house_rule(bot):
    def most_laid(rules):
        logs = [bots.play_round([bot, bot], seed=seed, rules=rules).final.log for seed in range(4)]
        return max(len(event.played) for log in logs for event in log)

    assert most_laid(SMALL) > 3
    assert most_laid(attrs.evolve(SMALL, house_rules=[AtMost(3)])) == 3


@each_bot
@pytest.mark.parametrize("nodes", [1, 10, 60])
@pytest.mark.parametrize("rules", quick_only([SMALL, None], SMALL))
def test_a_bot_still_moves_when_the_budget_runs_out(bot, nodes, rules, monkeypatch):
    monkeypatch.setattr(_turns, "MAX_NODES", nodes)
    record = bots.play_round([lambda view: bots.tidied(view, bot(view))] * 2, seed=2, rules=rules)
    assert record.final.is_over


@each_bot
def test_equal_views_get_equal_moves(bot):
    for state in list(bots.play_round([bots.greedy] * 3, seed=4).states())[:-1]:
        parts = {"racks": state.racks, "pool": state.pool, "melded": state.melded, "current": state.current}
        one = rk.GameState.from_position(table=state.table, **parts).view(state.current)
        other = rk.GameState.from_position(table=state.table[::-1], **parts).view(state.current)
        assert one == other
        assert bot(other) == bot(other.sample(1).view(other.seat))
        if bot in (bots.beginner, bots.casual, bots.skilled):  # they leave each set in its place
            assert sorted(getattr(bot(one), "rows", ())) == sorted(getattr(bot(other), "rows", ()))
        else:
            assert bot(one) == bot(other)


@pytest.mark.slow
def test_rounds_do_not_depend_on_pythons_hash():
    script = (
        "from rummikub_core.bots import *; print(play_round([expert, beginner, RandomBot(3)], seed=9).moves, end='')"
    )
    here = str(bots.play_round([bots.expert, bots.beginner, bots.RandomBot(3)], seed=9).moves)
    for hash_seed in ("1", "2"):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == here


def test_random_bots_differ_by_seed_and_reach_many_plays():
    view = view_of("r4 r8 r9 b11", "r5 r6 r7")
    moves = [bots.RandomBot(seed)(view) for seed in range(100)]
    assert 10 < moves.count(rk.Draw()) < 40
    plays = {laid(view, move) for move in moves if move != rk.Draw()}
    assert plays == {"r4", "r8", "r4 r8", "r8 r9", "r4 r8 r9"}


def test_a_random_bot_is_a_value():
    assert pickle.loads(pickle.dumps(bots.RandomBot())) == bots.RandomBot(seed=0) != bots.RandomBot(1)
    with pytest.raises(TypeError, match="seed must be a whole number"):
        bots.RandomBot("7")


def test_view_seed_is_pinned():
    assert bots.view_seed(rk.GameState.deal(2, seed=1).view(0), 5) == 0x229317AFBF500214F21A1FB6F59AD47E


def test_view_seed_follows_the_seed_and_the_position():
    states = list(bots.play_round([bots.greedy] * 2, seed=1).states())
    seeds = {bots.view_seed(state.view(seat), seed) for state in states for seat in (0, 1) for seed in (0, -1)}
    assert len(seeds) == 4 * len(states)
    with pytest.raises(TypeError, match="view must be a View"):
        bots.view_seed(states[0])
    with pytest.raises(TypeError, match="seed must be a whole number"):
        bots.view_seed(states[0].view(0), True)


@each_bot
def test_a_move_does_not_read_through_the_log(bot):
    class Unreadable(tuple):
        def refuse(self, *args):
            raise AssertionError("The log was read")

        __iter__ = __hash__ = __repr__ = __getitem__ = refuse

    state = list(bots.play_round([bots.greedy] * 2, seed=1).states())[-2]
    view = state.view(state.current)
    object.__setattr__(view, "log", Unreadable(view.log))
    assert bot(view) == bot(state.view(state.current))


def test_tidied_lays_the_same_tiles_and_keeps_the_other_sets():
    view = view_of("r8 r9", "o3 o4 o5 | r5 r6 r7 | b3 b4 b5 | k3 k4 k5")
    messy = rk.Play("r5 r6 r7 r8 | b3 o3 k3 | b4 o4 k4 | b5 o5 k5")
    assert bots.tidied(view, messy) == rk.Play("o3 o4 o5 | r5 r6 r7 r8 | b3 b4 b5 | k3 k4 k5")


@pytest.mark.parametrize("move", [rk.Draw(), rk.Resign(0), rk.Play("r1 r2")])
def test_tidied_leaves_anything_but_a_legal_play(move):
    assert bots.tidied(view_of("r1 r2"), move) is move


def test_tidied_keeps_the_move_if_the_budget_runs_out(monkeypatch):
    monkeypatch.setattr(_turns, "MAX_NODES", 1)
    view = view_of("r3 b6", "r4 r5 r6 | o3 o4 o5 o6 | b3 b4 b5 | k3 k4 k5 k6")
    move = rk.Play("r3 b3 o3 k3 | r4 b4 o4 k4 | r5 b5 o5 k5 | r6 b6 o6 k6")
    assert laid(view, bots.tidied(view, move)) == "r3 b6"


def test_tidied_checks_its_arguments():
    with pytest.raises(TypeError, match="view must be a View"):
        bots.tidied(None, rk.Draw())
    with pytest.raises(TypeError, match="move must be a Play"):
        bots.tidied(view_of("r1"), "draw")
