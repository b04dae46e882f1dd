"""The mask is exact: it is held against every play that the solver lists, and that the brute force finds."""

import copy
import random
from collections import Counter
from functools import partial
from itertools import islice
from typing import ClassVar

import attrs
import pytest

import rummikub_core as rk
from rummikub_core._env import picks as _picks
from rummikub_core.pettingzoo import rummikub_v0
from tests.bots.marks import quick_only
from tests.bots.players import Handicap
from tests.oracle.brute_force import legal_plays
from tests.oracle.extra_sets import Rainbow, RoundTheCorner
from tests.solver.strategies import question

from .driving import allowed, env_at, pick, position, random_steps

pytestmark = pytest.mark.filterwarnings("error")


def expected_actions(plays, picks):
    picked = Counter(picks)
    tiles = {tile for play in map(Counter, plays) if play >= picked for tile in play - picked}
    return tiles | ({"commit"} if picks in plays else set()) | (set() if picks else {"draw"})


def listed_plays(view):
    found = rk.plays(view.table, view.rack, melded=view.melded[view.seat], rules=view.turn_rules, tidy=False)
    return {texts(play.played) for play in found}


def texts(tiles):
    return tuple(sorted(map(str, tiles)))


def explore(state, plays, rng):
    """Follow the mask to every multiset of picks, checking it at each, and commit wherever it allows."""
    committed, seen, waiting = set(), {()}, [env_at(state)]
    while waiting:
        env = waiting.pop(rng.randrange(len(waiting)))
        picks = texts(env.picks)
        assert allowed(env) == expected_actions(plays, picks), picks
        for name in sorted(allowed(env) - {"draw"}):
            if name == "commit":
                branch = copy.deepcopy(env)
                branch.step(env.commit_action)
                committed.add(texts(branch.game_state.log[-1].played))
            elif (longer := texts([*picks, name])) not in seen:
                seen.add(longer)
                waiting.append(copy.deepcopy(env))
                pick(waiting[-1], name)
    assert committed == plays


def small_position(seed, house_rules=()):
    """A position, or None if it leaves no tile for an opponent."""
    rng, table, rack, melded, rules = question(seed, rack_size=5)
    rules = attrs.evolve(rules, rack_size=1, house_rules=house_rules)
    used = Counter(str(tile) for tiles in [*rk.Table.parse(table, rules=rules), rack.split()] for tile in tiles)
    spare = [tile for tile in ("r1", "b2", "o3", "r3", "b1", "o1") if used[tile] < rules.copies]
    state = position(table, rack, melded=melded, others=spare[:1], rules=rules) if spare and rack else None
    return rng, state


@pytest.mark.parametrize("batch", quick_only(range(4), 1))
def test_mask_against_brute_force(batch):
    with_plays = 0
    for seed in range(40 * batch, 40 * batch + 40):
        rng, state = small_position(seed)
        if state:
            plays = legal_plays(str(state.table), str(state.racks[0]), state.melded[0], state.rules)
            explore(state, plays, rng)
            with_plays += bool(plays)
    assert with_plays >= 10


def sample_of_plays(view, picks):
    """A real rack has too many plays to list. These decide the mask: one for each next tile, and the picks alone."""
    questions = [(view.rack, picks + tile) for tile in set(view.rack - picks)] + [(picks, picks)]
    found = [
        next(
            rk.plays(view.table, rack, melded=view.melded[view.seat], rules=view.rules, must_play=must, tidy=False),
            None,
        )
        for rack, must in questions
    ]
    return {texts(play.played) for play in found if play}


@pytest.mark.parametrize("name", quick_only(rk.EDITIONS, "standard"))
def test_mask_against_plays_in_whole_rounds(name):
    env = rummikub_v0.raw_env(players=3, rules=rk.edition(name))
    env.reset(seed=3)
    checked = Counter()
    for _ in islice(random_steps(env, random.Random(name)), 0, None, 4):
        plays = sample_of_plays(env.game_state.view(env.game_state.current), env.picks)
        assert allowed(env) == expected_actions(plays, texts(env.picks))
        checked[bool(env.picks)] += 1
    assert min(checked[True], checked[False]) >= 3


@attrs.frozen
class KeepOne:
    """Reads the whole rack: a play must leave a tile on it, and lay an odd number."""

    name: ClassVar[str] = "keep-one"

    def check(self, turn):
        if turn.played == turn.rack or len(turn.played) % 2 == 0:
            yield rk.Violation(code="keep_one", message="Lay an odd number of tiles, and keep one")


@attrs.frozen
class ShortSets:
    """Reads the table after, so that it matters how the picks are arranged."""

    name: ClassVar[str] = "short-sets"

    def check(self, turn):
        if any(len(each) > 3 for each in turn.after):
            yield rk.Violation(code="long_set", message="Every set must have three tiles")


@pytest.mark.parametrize("rule", quick_only([KeepOne(), ShortSets()], KeepOne()), ids=lambda rule: rule.name)
def test_mask_under_house_rules(rule):
    with_plays = 0
    for seed in range(60):
        rng, state = small_position(seed, [rule])
        if state:
            plays = listed_plays(state.view(0))
            explore(state, plays, rng)
            with_plays += bool(plays)
    assert with_plays >= 5


@pytest.mark.parametrize("forced_play", ["never", "always"])
def test_mask_without_rearranging(forced_play):
    rules = rk.Ruleset(rearranging=False, forced_play=forced_play)
    env = env_at(position("r4-9 | b1-3", "r6 r10 b4 k1", pool="o1", rules=rules))
    assert allowed(env) - {"draw"} == {"r10", "b4"}
    assert ("draw" in allowed(env)) == (forced_play == "never")


def test_mask_with_a_1_after_the_13():
    state = position("r10-12 | b1 o1 k1", "r1 r2 r13 j", rules=rk.Ruleset(one_after_highest=True))
    explore(state, legal_plays(str(state.table), str(state.racks[0]), True, state.rules), random.Random(0))


@pytest.mark.parametrize(("seat", "expected"), [(0, {"r1", "r2", "r3", "draw"}), (1, {"draw"})])
def test_mask_follows_the_rules_of_the_seat(seat, expected):
    rules = rk.Ruleset(house_rules=[Handicap(seat, "initial_meld", 6)])
    state = position("", "r1 r2 r3 b9", melded=False, rules=rules)
    assert allowed(env_at(state)) == expected
    explore(state, listed_plays(state.view(0)), random.Random(0))


def test_the_draw_action_takes_as_many_tiles_as_the_seat_draws():
    rules = rk.Ruleset(draw_count=2, house_rules=[Handicap(1, "draw_count", 3)])
    env = env_at(position("", "r1", pool="o1-9", rules=rules))
    env.step(env.draw_action)
    env.step(env.draw_action)
    assert env.game_state.view(0).rack_sizes == (3, 4)


@pytest.mark.parametrize("rule", [RoundTheCorner(), Rainbow()], ids=repr)
def test_mask_with_extra_sets(rule):
    state = position("r11 r12 j | b1 o1 k1", "r1 r2 r13 b3", rules=rk.Ruleset(house_rules=[rule]))
    plays = legal_plays(str(state.table), str(state.racks[0]), True, state.rules)
    assert plays > legal_plays(str(state.table), str(state.racks[0]), True, rk.Ruleset())
    explore(state, plays, random.Random(0))


def test_second_copy_of_a_picked_tile_is_judged_anew():
    env = env_at(position("r4 r5 r6", "r7 r7 r8"))
    assert allowed(env) == {"r7", "r8", "draw"}
    pick(env, "r7")
    assert allowed(env) == {"r8", "commit"}


def test_commit_waits_for_the_initial_meld():
    env = env_at(position("", "r1 r2 r3 b9 o9 k9 b2", melded=False))
    pick(env, "b9 o9 k9")
    assert allowed(env) == {"r1", "r2", "r3"}
    pick(env, "r2 r3 r1")
    assert allowed(env) == {"commit"}


def test_commit_leaves_other_sets_alone():
    env = env_at(position("k9 k10 k11 | r1 r2 r3 | r4 r5 r6 | b1 b2 b3", "b4 o13"))
    pick(env, "b4")
    env.step(env.commit_action)
    assert str(env.game_state.table) == "k9 k10 k11 | r1 r2 r3 | r4 r5 r6 | b1 b2 b3 b4"


def count_solves(monkeypatch, **limits):
    calls, real_solve, real_play_with_any = [], rk.solve, _picks.play_with_any

    def solve(*position, **options):
        calls.append(options)
        return real_solve(*position, **options | limits)

    def play_with_any(*question):
        calls.append(question)
        return real_play_with_any(*question[:-1], limits.get("max_nodes", question[-1]))

    monkeypatch.setattr(_picks, "play_with_any", play_with_any)
    monkeypatch.setattr(_picks, "solve", solve)
    monkeypatch.setattr("rummikub_core._solver.api.solve", solve)
    return calls


def test_one_search_rules_out_all_the_dead_tiles(monkeypatch):
    calls = count_solves(monkeypatch)
    env = env_at(position("r4 r5 r6", "r7 r8 r9 b1 b5 b9 o2 o6 o11 k13"))
    assert allowed(env) == {"r7", "r8", "r9", "draw"}
    assert len(calls) == 2
    pick(env, "r7 r8 r9")
    assert allowed(env) == {"commit"}
    assert len(calls) == 4  # only to ask whether r7, and r7 r8, could be committed


@pytest.mark.parametrize("max_nodes", [0, 30])
def test_searches_that_give_up_warn_and_leave_no_dead_end(monkeypatch, max_nodes):
    count_solves(monkeypatch, max_nodes=max_nodes)
    monkeypatch.setattr(_picks, "plays", partial(rk.plays, max_nodes=max_nodes))
    env = rummikub_v0.raw_env(players=4)
    env.reset(seed=1)
    with pytest.warns(RuntimeWarning, match="may leave out a legal play"):
        assert all(allowed(env) for _ in random_steps(env, random.Random(1)))
    assert env.game_state.is_over
    assert env.game_state.table


def test_mask_stays_exact_when_solve_proves_nothing(monkeypatch):
    count_solves(monkeypatch, max_nodes=0)
    state = position("r4 r5 r6 | b4 o4 k4", "r3 r4 r7 r8 b9 j")
    explore(state, listed_plays(state.view(0)), random.Random(0))


def test_too_many_plays_to_go_through_warns(monkeypatch):
    count_solves(monkeypatch, max_nodes=0)
    monkeypatch.setattr(_picks, "_MOST_PLAYS", 1)
    env = env_at(position("r4 r5 r6", "r3 r7 r8 r9"))
    pick(env, "r8")
    with pytest.warns(RuntimeWarning, match="may leave out a legal play"):
        assert allowed(env) == {"r3", "r7", "r9"}
