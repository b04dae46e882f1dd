"""Rules that differ from turn to turn: turn_rules, draw_count and redeal_pairs."""

import attrs
import numpy as np
import pytest

import rummikub_core as rk
from rummikub_core._game.turn_rules import TURN_FIELDS
from rummikub_core._rules.ruleset import SETTINGS

from .support import refused


@attrs.frozen
class ForSeat:
    """Changes one field for one seat."""

    name = "for-seat"
    field: str
    value: object
    seat: int = 0

    def turn_rules(self, view, seat, rules):
        assert type(view) is rk.SpectatorView
        return rules.replace(**{self.field: self.value}) if seat == self.seat else rules


@attrs.frozen
class Answers:
    name = "answers"
    answer: object

    def turn_rules(self, view, seat, rules):
        return self.answer(view, rules)


def position(racks, *house_rules, table="", melded=False, pool="k1 k2 k3 k4", **fields):
    rules = rk.Ruleset(house_rules=house_rules, **fields)
    return rk.GameState.from_position(table=table, racks=racks, pool=pool, melded=[melded] * len(racks), rules=rules)


def test_everything_that_judges_or_solves_goes_by_the_seats_own_rules():
    state = position(["r4-6 k9", "b4-6 k9"], ForSeat("initial_meld", 15))
    child, adult = state.view(0), state.view(1)
    assert (child.turn_rules.initial_meld, adult.turn_rules) == (15, state.rules)
    assert child.rules == state.rules == child.sample(1).rules
    assert (child.check("r4-6").legal, adult.check("b4-6").points_short) == (True, 15)
    assert (str(child.solve().played), str(adult.solve().played)) == ("r4 r5 r6", "")
    assert (child.why_not(), adult.why_not().reason) == (None, "rule")
    after = state.time_up("r4-6")
    assert (after.melded, after.rules, len(after.log)) == ((True, False), state.rules, 1)
    with pytest.raises(rk.IllegalMoveError, match="needs at least 30"):
        after.play("r4-6 | b4-6")


def test_each_rule_is_handed_the_answer_of_the_one_before():
    halve = Answers(lambda view, rules: rules.replace(initial_meld=rules.initial_meld // 2))
    assert position(["r1", "r2"], ForSeat("initial_meld", 20), halve).view(0).turn_rules.initial_meld == 10
    assert position(["r1", "r2"], halve, ForSeat("initial_meld", 20)).view(0).turn_rules.initial_meld == 20


def test_the_rules_follow_the_round():
    rising = Answers(lambda view, rules: rules.replace(draw_count=1 + len(view.log)))
    assert [event.drawn for event in position(["r1", "r2"], rising).draw().draw().draw().log] == [1, 2, 1]


def test_a_check_sees_the_rules_of_the_turn():
    @attrs.frozen
    class Tells:
        name = "tells"

        def check(self, turn):
            yield rk.Violation(code="told", message=str(turn.rules.initial_meld))

    with pytest.raises(rk.IllegalMoveError, match=r"^15$"):
        position(["r4-6", "r2"], Tells(), ForSeat("initial_meld", 15)).play("r4-6")


@pytest.mark.parametrize(
    ("field", "move"),
    [("draw_count", rk.Draw()), ("timeout_penalty", rk.Forfeit(False)), ("manipulation_penalty", rk.Forfeit(True))],
)
def test_a_seat_draws_by_its_own_rules(field, move):
    state = position(["r1", "r2"], ForSeat(field, 2)).apply(move).apply(move)
    assert list(map(str, state.racks)) == ["r1 k1 k2", "r2 k3"]


def test_a_seat_is_forced_to_play_by_its_own_rules():
    state = position(["r10-12", "b10-12"], ForSeat("forced_play", "always", seat=1)).draw()
    assert (state.view(0).must_play, state.view(1).must_play) == (False, True)
    with pytest.raises(rk.IllegalMoveError, match="it has to be made"):
        state.draw()


def test_whether_a_rack_could_have_melded_goes_by_the_seats_own_rules():
    racks, rule = ["r4-6", "b4-6", "k10-12"], ForSeat("initial_meld", 15)
    end = position(racks, rule, unmelded_penalty=100, could_meld_penalty=200).draw().draw().play("k10-12")
    assert end.result.scores == (-200, -100, 300)
    sample = end.view(2).sample(1)
    assert rk.can_play("", sample.racks[0], melded=False, rules=rk.Ruleset(initial_meld=15))


def other_value(field):
    usual = getattr(rk.Ruleset(), field)
    if isinstance(usual, str):
        return list(type(usual))[1]
    return not usual if isinstance(usual, bool) else (usual or 0) + 1


@pytest.mark.parametrize("field", SETTINGS)
def test_only_the_fields_of_a_turn_may_change(field):
    base = {} if field == "joker_release" else {"joker_release": "free"}
    state = position(["r1", "r2"], ForSeat(field, other_value(field)), **base)
    if field in TURN_FIELDS:
        assert getattr(state.view(0).turn_rules, field) == other_value(field)
    else:
        with pytest.raises(rk.RummikubError, match=f"house rule 'for-seat' to turn_rules changes {field}\\. It may"):
            state.draw()


def test_the_fields_of_a_turn():
    meld = {"initial_meld", "meld_then_play", "opening_jokers"}
    jokers = {name for name in SETTINGS if name.startswith("joker_")} - {"joker_penalty"}
    drawing = {"draw_count", "forced_play", "turn_seconds", "timeout_penalty", "manipulation_penalty"}
    assert set(TURN_FIELDS) == meld | jokers | drawing | {"rearranging"}


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda view, rules: None, "house rule 'answers' to turn_rules must be a Ruleset, not None"),
        (lambda view, rules: rk.Ruleset(initial_meld=5), "house rule 'answers' to turn_rules changes house_rules"),
        (lambda view, rules: rules.replace(draw_count=0), "House rule 'answers' failed: draw_count must be from 1"),
        (lambda view, rules: rules.replace(meld=5), "House rule 'answers' failed: A ruleset has no field 'meld'"),
    ],
)
def test_nonsense_is_refused_by_the_rules_name_and_is_not_the_players_fault(answer, message):
    state = position(["r10-12", "r2"], Answers(answer))
    for move in state.draw, state.time_up, lambda: state.time_up("r10-12"), state.view(0).solve:
        with pytest.raises(rk.RummikubError, match=message) as caught:
            move()
        assert not isinstance(caught.value, rk.IllegalMoveError)


def test_any_other_error_gets_the_rules_name_as_a_note():
    with pytest.raises(ZeroDivisionError, match="raised in house rule 'answers'"):
        position(["r1", "r2"], Answers(lambda view, rules: 1 / 0)).draw()


def test_a_draw_takes_its_count_or_what_is_left():
    state = position(["r1", "r2"], draw_count=3).draw().draw()
    assert (list(map(str, state.racks)), [event.drawn for event in state.log]) == (["r1 k1 k2 k3", "r2 k4"], [3, 1])
    assert state.pass_turn().pass_turn().is_over
    assert position(["r1", "r2"], draw_count=3).time_up().log[0].drawn == 1


@pytest.mark.parametrize(
    ("rack", "expected"),
    [
        ("r1 r1 b2 b2 k9 k9", True),
        ("r1 r1 b2 b2 j j", False),
        ("r1 r1 r1 r1 b2 b2", False),
        ("r1 r1 b2 b2 k9 o9", False),
    ],
)
def test_pairs_of_numbered_tiles_allow_a_new_deal(rack, expected):
    assert position(["o1", rack], redeal_pairs=3, copies=4).view(1).may_redeal is expected


def test_a_new_deal_is_only_for_before_the_first_move_and_under_that_rule():
    racks = ["o1", "r1 r1 b2 b2"]
    state = position(racks, redeal_pairs=1)
    assert (state.view(0).may_redeal, state.view(1).may_redeal) == (False, True)
    for later in state.draw(), position(racks), position(racks, table="o4-6", redeal_pairs=1):
        assert not later.view(1).may_redeal
    resigned = rk.GameState.from_position(racks=[*racks, "k1"], melded=[False] * 3, resigned=[1], rules=state.rules)
    assert not resigned.view(1).may_redeal
    assert [name for name, rules in rk.EDITIONS.items() if rules.redeal_pairs] == ["nz-2024"]


def test_replace_checks_names_and_values():
    sabra = rk.edition("sabra")
    assert sabra.replace(draw_count=2, pool_end="at_once") == attrs.evolve(sabra, draw_count=2, pool_end="at_once")
    with refused("A ruleset has no field 'draws_count'. Did you mean 'draw_count'?", TypeError):
        sabra.replace(draws_count=2)
    with refused("redeal_pairs must be from 1 to 1000000, not 0"):
        sabra.replace(redeal_pairs=0)


def test_numpys_booleans_become_plain_ones():
    yes = np.True_
    state = rk.GameState.from_position(racks=["r1", "r2"], melded=np.ones(2, bool), rules=rk.Ruleset(ordered_runs=yes))
    flags = [*state.melded, state.rules.ordered_runs, rk.Forfeit(yes).touched, rk.RoundResult([0], [0, 0], yes).blocked]
    assert all(flag is True for flag in flags)
