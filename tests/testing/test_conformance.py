"""`check_ruleset` passes sound rules, and catches each way in which a house rule goes wrong."""

import itertools
import random

import attrs
import pytest

import rummikub_core as rk
from rummikub_core import testing

NO = rk.Violation(code="no", message="No")
CALLS = itertools.count()
COIN = random.Random(0)
SEEN = set()


def coin(rule, turn):
    return [NO] if COIN.random() < 0.1 else []


def first_sight(rule, turn):
    is_new = turn not in SEEN
    SEEN.add(turn)
    return [NO] * is_new


def tally(rule, turn):
    object.__setattr__(rule, "value", rule.value + 1)
    return []


def on_a_retrieval(rule, turn):
    if any(rk.JOKER in old.tiles and old not in turn.after for old in turn.before):
        raise KeyError("joker")
    return []


CHECKS = {
    "sound": lambda rule, turn: [NO] * (len(turn.played) > 4),
    "refuses_all": lambda rule, turn: [NO],
    "coin": coin,
    "first_sight": first_sight,
    "counter_in_message": lambda rule, turn: [rk.Violation(code="no", message=str(next(CALLS)))],
    "identity": lambda rule, turn: [rk.Violation(code="no", message=str(id(rule)))],
    "tally": tally,
    "last_set": lambda rule, turn: [NO] * (turn.after[-1].kind == "run"),
    "empty_table": lambda rule, turn: [NO] * (min(map(len, turn.before)) > 20),
    "on_a_retrieval": on_a_retrieval,
    "none": lambda rule, turn: None,
    "flag": lambda rule, turn: True,
    "bare": lambda rule, turn: NO,
    "texts": lambda rule, turn: ["too many"],
    "endless": lambda rule, turn: itertools.repeat(NO),
}


@attrs.frozen
class Rule:
    name = "mine"
    how: str
    value: object = 0

    def check(self, turn):
        return CHECKS[self.how](self, turn)


@attrs.frozen
class LosesItsFieldInPickle(Rule):
    def __reduce__(self):
        return LosesItsFieldInPickle, (self.how,)


ENDINGS = {
    "sound": lambda view: len(view.log) > 30,
    "coin": lambda view: COIN.random() < 0.1,
    "last_set": lambda view: len(view.table) > 1 and view.table[-1].kind == "run",
    "count": lambda view: len(view.log),
}
SCORES = {
    "sound": lambda state, result: attrs.evolve(result, scores=[2 * score for score in result.scores]),
    "coin": lambda state, result: attrs.evolve(result, scores=[next(CALLS)] * state.players),
    "last_set": lambda state, result: attrs.evolve(result, scores=[state.table[-1].value] * state.players),
    "nine_seats": lambda state, result: rk.RoundResult([0], [0] * 9),
}


@attrs.frozen
class Ending:
    name = "ending"
    how: str

    def ends_round(self, view):
        return ENDINGS[self.how](view)


@attrs.frozen
class Scoring:
    name = "scoring"
    how: str

    def score(self, state, result):
        return SCORES[self.how](state, result)


@attrs.frozen
class Misspelt(Scoring):
    def end_round(self, view):
        return True


@attrs.frozen
class WithHelpers(Scoring):
    def _ends_round(self, view):
        return True

    def scores(self):
        return []

    def check_partner(self, turn):
        return []


TURN_RULES = {
    "sound": lambda view, seat, rules: rules.replace(initial_meld=5 * seat, rearranging=all(view.melded)),
    "coin": lambda view, seat, rules: rules.replace(draw_count=COIN.randint(1, 2)),
    "last_set": lambda view, seat, rules: rules.replace(initial_meld=view.table[-1].value if view.table else 0),
    "box": lambda view, seat, rules: rules.replace(jokers=3) if seat and view.table else rules,
}


@attrs.frozen
class PerTurn:
    name = "per-turn"
    how: str

    def turn_rules(self, view, seat, rules):
        return TURN_RULES[self.how](view, seat, rules)


@attrs.frozen
class OddRuns:
    name = "odd-runs"
    is_pure: bool = True

    def extra_sets(self, rules):
        return [f"{color}1 {color}3 {color}5" for color in ("rbok" if self.is_pure else COIN.sample("rbok", 2))]

    def check(self, turn):
        return [NO] * (len(turn.played) > 6)


def local_rule():
    @attrs.frozen
    class Local(Rule):
        pass

    return Local("sound")


@pytest.mark.slow
@pytest.mark.parametrize("name", rk.EDITIONS)
def test_each_edition_conforms(name):
    assert testing.check_ruleset(rk.edition(name), rounds=1) is None


@pytest.mark.parametrize("how", ["sound", pytest.param("refuses_all", marks=pytest.mark.slow)])
def test_a_sound_house_rule_conforms(how):
    rules = rk.Ruleset(
        highest=7, rack_size=6, initial_meld=10, house_rules=[Ending("sound"), Rule(how), Scoring("sound")]
    )
    assert testing.check_ruleset(rules, rounds=1, seed=3) is None


def test_rules_that_allow_things_conform():
    house_rules = [OddRuns(), PerTurn("sound"), WithHelpers("sound")]
    assert testing.check_ruleset(rk.Ruleset(highest=7, rack_size=6, house_rules=house_rules), rounds=2) is None


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (Rule("coin"), "'mine' is not pure: it gave two answers to the turn before="),
        (Rule("first_sight"), "is not pure"),
        (Rule("counter_in_message"), "is not pure"),
        (Rule("identity"), "is not pure"),
        (Rule("tally"), "changes itself"),
        (Rule("last_set"), "depends on the order of the sets"),
        (Rule("empty_table"), "failed on the turn before='', .*ValueError"),
        (Rule("on_a_retrieval"), "failed on the turn .*KeyError"),
        (Rule("none"), "must be an iterable of Violations, not None"),
        (Rule("flag"), "must be an iterable of Violations, not bool"),
        (Rule("bare"), "must be an iterable of Violations, not Violation"),
        (Rule("texts"), "must be a Violation, not str"),
        (Rule("endless"), "more than 5000 items"),
        (Ending("coin"), "'ending' is not pure: it gave two answers to the view after"),
        (Ending("last_set"), "'ending' depends on the order of the sets"),
        (Ending("count"), "'ending' failed on the view after 1 move, .*must be True or False, not int"),
        (Scoring("coin"), "'scoring' is not pure: it gave two answers to the end with racks="),
        (Scoring("last_set"), "'scoring' depends on the order of the sets"),
        (Scoring("nine_seats"), "'scoring' failed on the end .*9 scores for 2 seats"),
        (Misspelt("sound"), "'scoring' has a method 'end_round', which .* Did you mean 'ends_round'"),
        (PerTurn("coin"), "'per-turn' is not pure: it gave two answers to the rules of seat"),
        (PerTurn("last_set"), "'per-turn' depends on the order of the sets"),
        (PerTurn("box"), "'per-turn' failed on the rules of seat 1 .*changes jokers"),
        (OddRuns(is_pure=False), "'odd-runs' is not pure: it gave two answers to the question of its extra sets"),
        (Rule("sound", 1j), "cannot be saved and loaded: .*complex does not fit JSON"),
        (local_rule(), "cannot be pickled"),
        (LosesItsFieldInPickle("sound", 5), "not equal to its copy by pickle"),
    ],
)
def test_a_fault_is_caught(rule, expected):
    with pytest.raises(AssertionError, match=expected):
        testing.check_ruleset(rk.Ruleset(house_rules=[rule]), rounds=2)


def test_a_box_too_small_to_deal_is_caught():
    with pytest.raises(AssertionError, match=r"cannot be dealt: .*need 120 tiles"):
        testing.check_ruleset(rk.Ruleset(rack_size=60))


def test_a_wrong_argument_is_not_taken_for_a_fault():
    with pytest.raises(TypeError, match="rules must be a Ruleset"):
        testing.check_ruleset(Rule("sound"))
