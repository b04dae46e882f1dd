"""The options on a round, and house rules for its end."""

import pickle

import attrs
import pytest

import rummikub_core as rk
from rummikub_core._rules.ruleset import SETTINGS

from .support import MostTiles, illegal, position, refused

MUST_PLAY = "must_play", "There is a legal play, and under these rules it has to be made"


def survives_saving(state, *classes):
    values = [state, state.view(None), state.view(0)]
    return [rk.loads(rk.dumps(each), type(each), house_rules=classes) for each in values] == values


def seats_to_the_end(state):
    seats = []
    while not state.is_over:
        assert survives_saving(state)
        assert state.view(0).sample(0).last_turns == state.view(None).last_turns == state.last_turns
        seats.append(state.current)
        state = state.time_up()
    assert state.result.blocked
    assert survives_saving(state)
    return seats


@pytest.mark.parametrize(
    ("forced", "pool", "is_forced"),
    [("never", "", False), ("empty_pool", "k9", False), ("empty_pool", "", True), ("always", "k9", True)],
)
def test_forced_play(forced, pool, is_forced):
    state = position(["r4 b1", "b9"], table="r1-3", pool=pool, forced_play=forced)
    view = state.view(0)
    assert (view.must_play, state.view(1).must_play) == (is_forced, False)
    if is_forced:
        with illegal(*MUST_PLAY):
            state.apply(view.draw_or_pass)
    else:
        assert state.apply(view.draw_or_pass).current == 1
    assert state.time_up().pass_turn().log[-1].seat == 1


def test_the_wrong_move_for_the_pool_is_named_before_must_play():
    with illegal("must_draw", "The pool still has tiles: play or draw"):
        position(["r1-3", "b9"], pool="k1", forced_play="always").pass_turn()
    with illegal("pool_empty", "The pool is empty: play or pass"):
        position(["r1-3", "b9"], forced_play="always").draw()


def test_only_a_legal_play_is_forced():
    racks = ["r1-3 k9", "b9", "b1"]
    assert not position(racks, melded=[False] * 3, forced_play="always").view(0).must_play
    assert not position(racks, forced_play="always", house_rules=[MostTiles(2)]).view(0).must_play
    state = position(racks, forced_play="always")
    assert state.view(0).must_play
    assert not state.resign(0).view(0).must_play
    assert not state.resign(1).resign(2).view(0).must_play


def test_a_search_that_runs_out_of_nodes_finds_no_play(monkeypatch):
    def gives_up(*position, **options):
        raise rk.SearchLimitError("Out of nodes")

    monkeypatch.setattr("rummikub_core._solver.api.can_play", gives_up)
    assert position(["r1-3", "b9"], forced_play="always").pass_turn().current == 1


@pytest.mark.parametrize("move", [rk.Draw(), rk.Forfeit(touched=True)])
def test_whoever_took_the_last_tile_has_the_last_turn(move):
    state = position(["r1", "r2", "r3"], pool="k1", current=1, pool_end="last_turn", manipulation_penalty=3)
    assert state.last_turns is None
    assert seats_to_the_end(state.apply(move)) == [2, 0, 1]


def test_a_seat_that_resigned_before_the_last_tile_gets_no_last_turn():
    state = position(["r1", "r2", "r3"], pool="k1", resigned=[1], pool_end="last_turn").draw()
    assert (state.last_turns, seats_to_the_end(state)) == (2, [2, 0])


def test_a_play_uses_up_a_last_turn_and_going_out_still_wins():
    state = position(["r1-3 k1", "b1-3 k5"], current=1, pool_end="last_turn").play("b1-3")
    assert state.last_turns == 1
    assert state.play("b1-3 | r1-3").result == rk.RoundResult([0], [5, -5], blocked=True)
    out = position(["r1-3", "k5"], current=1, pool_end="last_turn").pass_turn().play("r1-3")
    assert out.result == rk.RoundResult([0], [5, -5], blocked=False)


@pytest.mark.parametrize(("quitter", "seats"), [(2, [0, 1]), (3, [0, 1]), (0, [1]), (1, [0])])
def test_resigning_gives_nobody_another_last_turn(quitter, seats):
    state = position(["r1", "r2", "r3", "r4"], current=2, pool_end="last_turn").pass_turn().pass_turn()
    assert seats_to_the_end(state.resign(quitter)) == seats


def test_the_last_turn_can_be_resigned():
    state = position(["r1", "r2", "r3"], pool_end="last_turn").pass_turn().pass_turn().resign(2)
    assert state.result == rk.RoundResult([0], [5, -2, -3], blocked=True)


def test_setting_up_last_turns():
    rules = rk.Ruleset(pool_end="last_turn")
    start = {"racks": ["r1", "r2", "r3", "r4"], "melded": [True] * 4, "current": 3, "resigned": [1], "rules": rules}
    assert seats_to_the_end(rk.GameState.from_position(**start)) == [3, 0, 2]
    assert seats_to_the_end(rk.GameState.from_position(**start, last_turns=2)) == [3, 0]
    assert rk.GameState.deal(2, rules=attrs.evolve(rules, rack_size=53)).last_turns == 2
    with refused("last_turns must be from 0 to 3, not 4"):
        rk.GameState.from_position(**start, last_turns=4)
    with refused("There are last_turns only with pool_end='last_turn' and an empty pool"):
        rk.GameState.from_position(**start, pool="k1", last_turns=1)


def test_at_once_counts_the_last_tile_against_its_drawer():
    state = position(["r1", "r5"], pool="k1 k9", current=1, pool_end="at_once").draw()
    assert not state.is_over
    assert state.draw().result == rk.RoundResult([1], [-10, 10], blocked=True)
    assert position(["r1", "r5"], pool_end="at_once").result.winners == (0,)
    assert rk.GameState.deal(2, rules=rk.Ruleset(rack_size=53, pool_end="at_once")).is_over


@pytest.mark.parametrize(
    ("fields", "losses"),
    [
        ({}, (-34, -6)),
        ({"unmelded_penalty": 100}, (-100, -100)),
        ({"could_meld_penalty": 200}, (-200, -6)),
        ({"unmelded_penalty": 0, "could_meld_penalty": 200, "house_rules": [MostTiles(1)]}, (-200, 0)),
        ({"unmelded_penalty": 100, "could_meld_penalty": 200, "initial_meld": 34}, (-100, -100)),
    ],
)
def test_penalties_for_never_melding(fields, losses):
    racks, melded = ["", "r10 r11 r12 k1", "b1-3", "o7"], [False, False, False, True]
    state = position(racks, table="k10-12", melded=melded, **fields)
    assert state.result.scores == (7 - sum(losses), *losses, -7)
    assert rk.score_round(racks, rules=state.rules, melded=melded) == state.result.scores
    assert rk.score_round(racks, rules=state.rules) == (47, -34, -6, -7)


def test_a_penalty_decides_who_wins_a_blocked_round():
    state = position(["r1", "k13 k12"], melded=[False, True], passes=2, unmelded_penalty=100)
    assert state.result == rk.RoundResult([1], [-100, 100], blocked=True)
    assert rk.score_round(state.racks, melded=state.melded, rules=rk.edition("nz-2024")) == (-75, 75)
    with refused("melded has 1 value for 2 racks"):
        rk.score_round(["", "r1"], melded=[True])


def test_every_kind_of_joker_costs_the_penalty():
    assert rk.score_round(["", "j jd", "jc jm r1"], rules=rk.edition("twist")) == (121, -60, -61)


def test_a_sample_fits_the_penalties():
    racks = ["", "r10 r11 r12", "b1 b5 k9 o2", "o7"]
    end = position(racks, melded=[True, False, False, True], unmelded_penalty=100, could_meld_penalty=200)
    sample = end.view(0).sample(3)
    assert sample.racks != end.racks
    assert rk.score_round(sample.racks, melded=end.melded, rules=end.rules) == end.result.scores


@attrs.frozen
class Stop:
    name = "stop"
    moves: int

    def ends_round(self, view):
        assert type(view) is rk.SpectatorView
        assert not view.is_over
        return len(view.log) >= self.moves


@attrs.frozen
class Scale:
    name = "scale"
    times: int
    plus: int = 0

    def score(self, state, result):
        assert state.result is None
        return attrs.evolve(result, scores=[score * self.times + self.plus for score in result.scores])


@attrs.frozen
class Answers:
    """Gives whatever its functions do."""

    name = "mine"
    ends_round: object = None
    score: object = None


def test_a_house_rule_ends_the_round_after_any_move_and_not_before():
    state = position(["r1-4", "k9", "k1 k2"], pool="o5 o6", house_rules=[Stop(0)])
    assert not state.is_over
    for move in rk.Draw(), rk.Play("r1-3"), rk.Forfeit(touched=False), rk.Resign(1):
        end = state.apply(move)
        assert (end.result.winners, end.result.blocked) == ((2,), True)
        assert survives_saving(end, Stop)
        assert end.view(0).sample(1).view(0) == end.view(0)
    assert state.play("r1-4").result == rk.RoundResult([0], [12, -9, -3], blocked=False)


def test_house_rules_score_in_order():
    rules = [Scale(2), MostTiles(9), Scale(1, plus=1), Scale(10)]
    end = position(["r1-3", "k9 j"], house_rules=rules).play("r1-3")
    assert end.result.scores == (790, -770)
    assert rk.score_round(end.racks, rules=end.rules) == (39, -39)
    assert position(["", "k9 j"], house_rules=rules).result == end.result
    assert survives_saving(end, Scale, MostTiles)
    assert sum(tile.number or 30 for tile in end.view(0).sample(1).racks[1]) == 39
    match = rk.Match(2, target=790, rules=end.rules).add(end.result)
    assert rk.loads(rk.dumps(match), rk.Match, house_rules=[Scale, MostTiles]) == match


@pytest.mark.parametrize(
    ("method", "answer", "expected"),
    [
        ("ends_round", lambda view: None, "'mine' to ends_round must be True or False, not None"),
        ("ends_round", lambda view: 1, "'mine' to ends_round must be True or False, not int"),
        ("score", lambda state, result: result.scores, "'mine' to score must be a RoundResult, not tuple"),
        ("score", lambda state, result: rk.RoundResult([0], [1, -1]), "'mine' to score has 2 scores for 3 seats"),
        ("score", lambda state, result: attrs.evolve(result, winners=[2]), "'mine' to score has seat 2 as a winner"),
        ("score", lambda state, result: attrs.evolve(result, winners=[]), "'mine' failed: winners must have at least"),
        ("score", lambda state, result: attrs.evolve(result, scores=[0.5] * 3), "'mine' failed: Each of scores must"),
        ("score", lambda state, result: state.draw(), "'mine' failed: The pool is empty"),
    ],
)
def test_nonsense_from_a_house_rule_names_it(method, answer, expected):
    rack = "r1-3" if method == "score" else "r1-4"
    state = position([rack, "k9", "k1"], resigned=[2], house_rules=[Answers(**{method: answer})])
    with pytest.raises(rk.RummikubError, match=expected) as caught:
        state.time_up("r1-3")  # which would take an IllegalMoveError for the player's fault
    assert not isinstance(caught.value, rk.IllegalMoveError)


def test_a_result_is_a_plain_value():
    result = rk.RoundResult(winners={2, 0}, scores=iter([5, -9, 5]), blocked=True)
    assert (result.winners, result.scores) == ((0, 2), (5, -9, 5))
    assert pickle.loads(pickle.dumps(result)) == attrs.evolve(result) == result


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (([0], [1]), "scores has 1 value, but a round has at least 2 seats"),
        (([0], "12"), "scores must be a list with a score for each seat, not str"),
        (([0], [True, 1]), "Each of scores must be a whole number, not bool"),
        (([2], [1, -1]), "Each of winners must be from 0 to 1, not 2"),
        (([0, 0], [1, -1]), "winners must have at least one seat, and no seat twice"),
        (([0], [1, -1], "no"), "blocked must be True or False, not str"),
    ],
)
def test_a_bad_result(fields, message):
    with attrs.validators.disabled(), refused(message):
        rk.RoundResult(*fields)


def test_a_match_ends_at_its_target_or_its_last_round():
    small, large = rk.RoundResult([0], [10, -10]), rk.RoundResult([1], [-70, 70])
    match = rk.Match(2, target=50, rules=rk.Ruleset(match_winner="rounds")).add(small).add(small)
    assert (match.is_over, match.winners, repr(match)) == (False, (), "<Match: 2 players, 2 rounds played, target 50>")
    match = match.add(large)
    assert (match.is_over, match.totals, match.winners) == (True, (-50, 50), (0,))
    assert attrs.evolve(match, rules=None).winners == (1,)
    assert rk.Match(2, 1, target=50).add(small).is_over
    with refused("The match is over after 3 rounds"):
        match.add(small)
    with refused("There are 4 results, but round 3 reached the target"):
        attrs.evolve(match, results=[*match.results, small])


def test_a_match_keeps_its_sums_as_it_goes():
    match = rk.Match(2, target=10**6)
    for number in range(50):
        match = match.add(rk.RoundResult([int(number % 5 == 0)], [number, -number]))
    for copy in match, pickle.loads(pickle.dumps(match)), attrs.evolve(match):
        assert (copy.totals, copy.rounds_won, copy) == ((1225, -1225), (40, 10), match)


def test_a_match_needs_an_end():
    with refused("A match needs rounds, a target or both"):
        rk.Match(2, None)
    with refused("target must be from 1 to 1000000000000000, not 0"):
        rk.Match(2, target=0)
    tie = rk.RoundResult([0, 1], [0, 0], blocked=True)
    with refused("A match has at most 10000 rounds"):
        rk.Match(2, target=1, results=[tie] * 10_000).add(tie)


@pytest.mark.parametrize("name", SETTINGS)
@pytest.mark.parametrize("junk", [-1, 1.0, "x", 10**7])
def test_a_bad_field_is_refused_by_name_even_with_validators_off(name, junk):
    with attrs.validators.disabled(), pytest.raises(rk.RummikubError, match=name):
        rk.Ruleset(**{name: junk})


@pytest.mark.parametrize("kind", ["double_jokers", "color_jokers", "mirror_jokers"])
@pytest.mark.parametrize(
    ("name", "value", "needed"),
    [
        ("joker_release", "rack_or_table", "'free'"),
        ("joker_locks_set", True, "False"),
        ("joker_rack_tiles", 1, "0"),
        ("one_after_highest", True, "False"),
    ],
)
def test_what_special_jokers_rule_out(kind, name, value, needed):
    with refused(f"{name} must be {needed} in a box that has {kind}"):
        attrs.evolve(rk.edition("lemada-2019"), **{kind: 1, name: value})


def test_the_key_of_a_position_leaves_out_the_log_and_the_order_of_sets():
    def played(first, second):
        state = position(["r1-3 b1-3 k9", "k1"]).play(first).pass_turn()
        return state.play([first, second])

    one, other = played("r1-3", "b1-3"), played("b1-3", "r1-3")
    assert one != other
    assert len({one.position_key, other.position_key}) == 1
    assert len({one.view(1).position_key, other.view(1).position_key}) == 1


def test_the_key_of_a_position_tells_all_else_apart():
    base = {"racks": ["r1", "r2", "r3"], "table": "r7 j j"}
    changes = [{}, {"racks": ["r2", "r1", "r3"]}, {"table": "r7 j=7 j=7"}, {"pool": "k1"}, {"current": 1}]
    changes += [{"passes": 1}, {"resigned": [1]}, {"melded": [True, True, False]}, {"initial_meld": 9}]
    states = [position(**base | change) for change in changes]
    assert len({state.position_key for state in states}) == len(states)
    assert len({state.view(seat).position_key for state in states for seat in (0, 2)}) == 2 * len(states) - 1
    one, other = position(**base, pool="k1 k2"), position(**base, pool="k2 k1")
    assert (one.position_key == other.position_key, one.view(0).position_key) == (False, other.view(0).position_key)


def test_the_key_of_a_view_tells_seats_and_rack_sizes_apart():
    twins, longer = position(["r1", "r1"]), position(["r1", "r1 r2"])
    assert len({view.position_key for view in (twins.view(0), twins.view(1), longer.view(0))}) == 3
