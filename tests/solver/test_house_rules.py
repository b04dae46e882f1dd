"""What the solver makes of house rules."""

import copy
import pickle
from collections import Counter

import attrs
import pytest

import rummikub_core as rk
from examples.house_rule import OpeningJokers
from tests.oracle import brute_force, referee
from tests.solver.checks import texts
from tests.solver.strategies import crowded_question

BIG_RACK = "b2 b5 b7 b9 b9 b10 b12 b13 k4 k8 k10 k11 k13 o1 o12 o12 o13 r3 r5 r6 r7 r8 r11 r13 j j"
RED_RACK = "r2 r2 r3 r3 r4 r5 r7 r12 b3 b5 b6 b7 o2 o3 o4 o6 o9 o10 o12 o12 k2 k3 k6 k10 j j"


def under(*house_rules):
    return rk.Ruleset(house_rules=house_rules)


@attrs.frozen
class NoRed:
    """Names up to so many of the red tiles."""

    name = "no-red"
    named: int

    def check(self, turn):
        if red := [tile for tile in turn.played if tile.color == "red"]:
            yield rk.Violation(code="red", message="No red tiles", tiles=red[: self.named])


@attrs.frozen
class Exactly:
    name = "exactly"
    tiles: int

    def check(self, turn):
        if len(turn.played) != self.tiles:
            yield rk.Violation(code="size", message="The wrong number of tiles")


@pytest.mark.parametrize("most", [0, 1])
def test_a_limit_on_opening_jokers_costs_only_the_jokers(most):
    allowed = BIG_RACK.removesuffix(" j" * (2 - most))
    best = rk.solve("", BIG_RACK, melded=False, rules=under(OpeningJokers(most)), max_nodes=20_000)
    assert len(best.played) == len(rk.solve("", allowed, melded=False).played) >= 8


@pytest.mark.parametrize("named", [1, 99])
def test_the_tiles_that_a_rule_names_are_a_lead(named):
    best = rk.solve("", RED_RACK, melded=True, rules=under(NoRed(named)), max_nodes=20_000)
    assert len(best.played) == 13
    assert rk.can_play("", RED_RACK, melded=False, rules=under(NoRed(named)), max_nodes=20_000)


def test_a_lead_does_not_take_away_what_has_to_be_played():
    best = rk.solve("", "r1 r2 r3 b1 b2 b3", melded=True, rules=under(NoRed(3)), must_play="r1")
    assert (bool(best), best.optimal) == (False, True)


@pytest.mark.parametrize("rule", [NoRed(0), Exactly(7)])
def test_solve_has_a_play_whenever_can_play_is_true(rule):
    options = {"melded": False, "rules": under(rule), "max_nodes": 30_000}
    assert rk.can_play("", BIG_RACK, **options)
    best = rk.solve("", BIG_RACK, **options)
    assert rk.check_turn("", best.table, BIG_RACK, melded=False, rules=under(rule))


@attrs.frozen
class ShortRuns:
    """Reads the table after from what `copier` makes of the turn."""

    name = "short-runs"
    copier: object

    def check(self, turn):
        after = self.copier(turn)
        if any(len(each) > 3 for each in after):
            yield rk.Violation(code="long", message="No set of more than three")


def after_of_an_equal_copy(turn):
    twin = copy.copy(turn)
    assert (type(twin), isinstance(turn, rk.Turn), repr(twin)) == (rk.Turn, True, repr(turn))
    assert (twin == turn, turn == twin, hash(twin)) == (True, True, hash(turn))
    return twin.after


def after_of_a_deep_copy(turn):
    return copy.deepcopy(turn).after


def after_of_a_pickle(turn):
    return pickle.loads(pickle.dumps(turn)).after


def after_of_a_dict(turn):
    return attrs.asdict(turn, recurse=False)["after"]


@pytest.mark.parametrize("copier", [after_of_an_equal_copy, after_of_a_deep_copy, after_of_a_pickle, after_of_a_dict])
def test_a_rule_may_treat_the_turn_as_any_value(copier):
    best = rk.solve("r1 r2 r3 r4", "r5 r6", melded=True, rules=under(ShortRuns(copier)))
    assert (str(best.table), best.optimal) == ("r1 r2 r3 | r4 r5 r6", True)
    assert not rk.solve("r1-4 | b1-3", "r5 r6", melded=True, rules=under(ShortRuns(copier)), max_broken=0)


@attrs.frozen
class NoSet:
    name = "no-set"
    text: str

    def check(self, turn):
        if self.text in map(str, turn.after):
            yield rk.Violation(code="banned", message="Not that set")


def test_the_tidiest_table_that_a_rule_accepts_may_not_be_the_tidiest():
    table, rules = "r1 b1 k1 | r2 b2 k2 | r3 b3 k3 | o4 o5 o6 | r7 b7 k7", under(NoSet("o4 o5 o6 o7"))
    best = rk.solve(table, "o7", melded=True, rules=rules)
    assert str(best.table) == "r1 b1 k1 | r2 b2 k2 | r3 b3 k3 | o4 o5 o6 | r7 b7 o7 k7"
    rules = under(NoSet("r1 r2 r3 r4 r5 r6"))
    best = rk.solve("r1-5 | b1-3 | k1-3 | o1-3", "r6", melded=True, rules=rules)
    assert str(best.table) == "r1 r2 r3 | b1 b2 b3 | k1 k2 k3 | o1 o2 o3 | r4 r5 r6"


@attrs.frozen
class Doubled:
    name = "doubled"

    def score(self, state, result):
        return attrs.evolve(result, scores=[2 * each for each in result.scores])


def test_a_rule_with_no_check_changes_nothing():
    plain, ruled = (rk.solve("r4-8", RED_RACK, melded=True, rules=rules) for rules in (None, under(Doubled())))
    assert (str(ruled.table), ruled.optimal) == (str(plain.table), True)


@attrs.frozen
class EvenRuns:
    name = "even-runs"

    def check(self, turn):
        if sum(len(each) for each in turn.after if each.kind == "run") % 2 or len(turn.after) % 2:
            yield rk.Violation(code="odd", message="An odd number of sets, or of tiles in runs")


@pytest.mark.parametrize("kind", ["usual", "one after highest", "twist", "extra sets"])
@pytest.mark.parametrize("seed", [0, *[pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8)]])
def test_limits_and_tidying_are_exact_under_a_rule_that_reads_the_table(seed, kind):
    _, table, rack, melded, plain = crowded_question(seed, kind, tiles=8)
    rules = attrs.evolve(plain, house_rules=[*plain.house_rules, EvenRuns()])
    fewest = {}
    for play in brute_force.legal_plays(table, rack, melded, plain):
        tiles = [*map(str, rk.Table.parse(table, rules=rules).tiles), *play]
        tables = brute_force.all_tables(tiles, rules)
        legal = [each for each in tables if rk.check_turn(table, each, rack, melded=melded, rules=rules)]
        if legal:
            fewest[play] = min(referee.broken(table, each, rules) for each in legal)
    for most in 0, 1, None:
        found = list(rk.plays(table, rack, melded=melded, rules=rules, max_broken=most))
        wanted = Counter((play, count) for play, count in fewest.items() if most is None or count <= most)
        assert Counter((texts(each.played), referee.broken(table, str(each.table), rules)) for each in found) == wanted
        best = rk.solve(table, rack, melded=melded, rules=rules, max_broken=most)
        assert (len(best.played), best.optimal) == (max((len(play) for play, _ in wanted), default=0), True)
