"""The generator of sets and the search for an initial meld, which the solver shares with the validator."""

import random

import pytest

import rummikub_core as rk
from rummikub_core._rules.box import box_of
from rummikub_core._table.candidates import Candidates
from rummikub_core._table.sets import set_of
from rummikub_core._tiles.counts import mask_of
from rummikub_core._validation import meld_points
from tests.oracle import referee
from tests.oracle.extra_sets import OddOrEven, RoundTheCorner

TWIST = rk.edition("twist")


def counts(text, rules=TWIST):
    return rk.Rack.parse(text, rules=rules)._counts


def candidates(stock, rules, together, tiles=""):
    generator = Candidates(counts(stock, rules), box_of(rules), together, lambda steps: None)
    return [set_of(each) for each in generator.each(tiles=counts(tiles, rules))]


def every_set(stock, rules):
    return referee.all_sets(tuple(sorted(map(str, rk.Rack.parse(stock, rules=rules)))), referee.box_of(rules))


@pytest.mark.parametrize("jokers", range(5))
@pytest.mark.parametrize("stock", ["r1-8 b3 b8 o3 o8 k3", "r2 r3 r5 r8 b1-4 k1 k4"])
def test_candidates_are_the_sets_that_cannot_be_cut_in_two(stock, jokers):
    rules, stock = rk.Ruleset(highest=8, jokers=4), stock + " j" * jokers

    def can_be_cut(tiles):
        return any(set(tiles[:cut]) != {"j"} != set(tiles[cut:]) for cut in range(3, len(tiles) - 2))

    wanted = [rk.Set.parse(each.text, rules=rules) for each in every_set(stock, rules) if not can_be_cut(each.tiles)]
    assert sorted(map(repr, candidates(stock, rules, ()))) == sorted(map(repr, wanted))


@pytest.mark.parametrize(
    ("rules", "stock"),
    [
        (TWIST, "r3 r3 r4 b3 b5 j jd jm"),
        (TWIST, "r3 r3 b5 b5 k4 jc jc jm"),
        (TWIST.replace(jokers_per_set=2), "r3 b3 o3 r4 jd jd jc jm"),
        (rk.Ruleset(highest=7, house_rules=[RoundTheCorner(), OddOrEven()]), "r1 r2 r3 r5 r7 b7 j j"),
    ],
)
def test_with_no_cuts_they_are_all_the_sets(rules, stock):
    assert set(candidates(stock, rules, None)) == {
        rk.Set.parse(each.text, rules=rules) for each in every_set(stock, rules)
    }


def test_a_run_that_can_be_cut_is_no_candidate():
    mirrored = {"k1 jm k1", "k1 k2 jm k2 k1", "k1 k2 k3 jm k3 k2 k1"}
    found = set(map(str, candidates("k1-6 k1-6 jm", TWIST, (), "k1")))
    assert found == {*mirrored, "k1 k2 k3", "k1 k2 k3 k4", "k1 k2 k3 k4 k5"}


def test_a_long_run_is_a_candidate_only_if_some_faces_have_to_stay_together():
    found = set(map(str, candidates("r1-6 b4-6 jc", TWIST, [mask_of(counts("r1-4"))], "r1")))
    assert {"r1 r2 r3 r4 r5 r6", "r1 r2 r3 jc b5"} <= found
    assert not {"r1 r2 r3 r4 r5 r6", "r1 r2 r3 jc b5 b6"} & set(map(str, candidates("r1-6 b4-6 jc", TWIST, (), "r1")))


@pytest.mark.parametrize("tries", [30, pytest.param(300, marks=pytest.mark.slow)])
def test_the_most_points_are_the_referees(tries):
    chance = random.Random(1)
    for _ in range(tries):
        rules = rk.Ruleset(colors=chance.randint(3, 5), highest=chance.randint(3, 8), jokers=4)
        jokers = ["j"] * chance.choice([0, 0, 1, 2, 3, 4])
        if (kind := chance.random()) < 0.2:
            rules, jokers = TWIST.replace(highest=rules.highest), chance.sample(["j", "jd", "jc", "jm"], 2)
        elif kind < 0.4:
            rules = rules.replace(house_rules=[RoundTheCorner()])
        numbered = [f"{color}{n}" for color in referee.COLORS[: rules.colors] for n in range(1, rules.highest + 1)]
        text = " ".join(chance.sample(numbered * 2, chance.randint(2, 10)) + jokers)
        best = referee.most_points(referee.tiles_of(text), rules)
        for enough in best, best + 1, 1000:
            assert meld_points.most_points(counts(text, rules), box_of(rules), enough) == best, text


@pytest.mark.parametrize(("tiles", "points"), [("k1 j j", 6), ("r25 r26 b25 b26 j", 78)])
def test_the_meld_search_at_the_ends_of_the_box(tiles, points):
    rules = rk.Ruleset(highest=26)
    assert meld_points.most_points(counts(tiles, rules), box_of(rules), 1000) == points


def test_a_meld_that_is_one_point_short_is_counted_in_full():
    rules = rk.Ruleset(colors=3, highest=5)
    tiles = "r1 r3 r3 r4 r4 b1 b1 b2 b3 b4 o1 o1 o2 o3"
    best = referee.most_points(referee.tiles_of(tiles), rules)
    assert meld_points.most_points(counts(tiles, rules), box_of(rules), 20) == best == 19


def test_a_meld_search_that_stopped_early_can_be_asked_for_more():
    search = meld_points.MeldSearch(counts("r10-12 b1-3"), box_of(rk.Ruleset()), lambda steps: None)
    for enough, found in (30, 33), (39, 39):
        assert sum(each.value for each in next(search.melds(enough))) == found


def test_a_whole_box_as_an_initial_meld():
    rules = rk.Ruleset(colors=8, highest=26, copies=4, jokers=0, meld_then_play=True, initial_meld=1_000_000)
    rows = [f"{color}1-26" for color in referee.COLORS] * 4
    verdict = rk.check_turn("", rows, " ".join(rows), melded=False, rules=rules)
    assert (verdict.violations[0].code, verdict.points_laid) == ("initial_meld_too_low", 32 * 351)


def test_a_meld_search_that_runs_out_of_steps_never_guesses(monkeypatch):
    monkeypatch.setattr(meld_points, "MAX_STEPS", 1_000)
    turn, rules = ("r1-3", "r1-13 | b1-13", "r4-13 b1-13"), rk.Ruleset(meld_then_play=True)
    with pytest.raises(rk.SearchLimitError, match="too many ways to lay these tiles to tell whether they make 176"):
        rk.check_turn(*turn, melded=False, rules=rules.replace(initial_meld=176))
    verdict = rk.check_turn(*turn, melded=False, rules=rules.replace(initial_meld=177))
    assert verdict.violations[0].code == "initial_meld_too_low"
    assert 91 <= verdict.points_laid <= 176
