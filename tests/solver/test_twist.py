"""The search for plays with Twist's special jokers."""

import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import rummikub_core as rk
from rummikub_core._rules.box import box_of
from rummikub_core._solver.budget import Budget
from rummikub_core._solver.twist import guesses, walk
from rummikub_core._solver.twist.candidates import Candidates
from rummikub_core._solver.twist.newness import OldSets
from tests.oracle import brute_force, referee
from tests.oracle.test_oracle import EVERY, load
from tests.solver.twist_positions import TWIST, full_position, random_position, small_position


def texts(tiles):
    return tuple(sorted(map(str, tiles)))


def best(table, rack, rules=TWIST, melded=True, **options):
    return rk.solve(table, rack, melded=melded, rules=rules, tidy=False, **options)


def hold_to_brute_force(table, rack, melded, rules, seed=0):
    legal = brute_force.legal_plays(table, rack, melded, rules)
    chance, options = random.Random(seed), {"melded": melded, "rules": rules}
    found = list(rk.plays(table, rack, tidy=False, **options))
    assert Counter(texts(each.played) for each in found) == Counter(legal)
    for each in found:
        assert referee.judge(table, str(each.table), rack, melded, rules).codes == []

    for most, must_play in (5, []), (10**18, chance.sample(rack.split(), 1)):
        weights = {text: chance.randint(-most // 2, most) for text in rack.split()}
        worth = {play: sum(map(weights.get, play)) for play in legal if set(must_play) <= set(play)}
        assert rk.can_play(table, rack, must_play=must_play, **options) == bool(worth)
        answer = best(table, rack, objective=lambda tile, of=weights: of[str(tile)], must_play=must_play, **options)
        assert answer.optimal
        assert (worth[texts(answer.played)] if answer else None) == max(worth.values(), default=None)


@pytest.fixture
def no_guesses(monkeypatch):
    """Leave every table to the branches, which a good guess seldom does."""
    lay = guesses.TwistGuess.lay

    def give_up(self, rows, jokers):
        lay(self, rows, jokers)
        if self.misfit is None and self.sets:
            self.misfit = self.suspect()

    monkeypatch.setattr(guesses.TwistGuess, "lay", give_up)


@pytest.mark.parametrize("name", ["twist", "+twist-free", "+twist-meld-then-play"])
def test_known_answers(name):
    rules = attrs.evolve(TWIST, **vars(EVERY[name]))
    for case in load("solve", "twist"):
        position, wanted = (case["before"], case["rack"]), case["best"].get(name, {})
        for objective in wanted.keys() & {"tiles", "points"}:
            answer = best(*position, rules, case["melded"], objective=objective)
            worth = [1 if objective == "tiles" else tile.number or 30 for tile in answer.played]
            assert (sum(worth), answer.optimal) == (wanted[objective], True), case
        if "plays" in wanted and name == "twist":
            assert len(list(rk.plays(*position, melded=case["melded"], rules=rules, tidy=False))) == wanted["plays"]


@pytest.mark.parametrize("seed", range(20))
def test_small_positions_match_the_brute_force(seed):
    hold_to_brute_force(*small_position(seed), seed)


@pytest.mark.usefixtures("no_guesses")
@pytest.mark.parametrize("seed", range(20))
def test_the_branches_alone_match_the_brute_force(seed):
    hold_to_brute_force(*small_position(seed), seed)


@pytest.mark.parametrize("guessing", [True, False])
@pytest.mark.parametrize(
    ("table", "rack"),
    [
        pytest.param("b2 jd b5 | k7 k8 k9", "b3 b4 k12", id="a freed double may not only join an old set"),
        pytest.param("b2 jd b5 | k7 k8 k9", "b3 b4 k7 k8 k9 k12", id="unless that set is laid again"),
        pytest.param("o2 jc r4 | k3 k4 k5 k6 k7 k8", "o3 o4 r5 r6 b10", id="a long run is cut for a joker"),
        pytest.param("r2 r3 r4 r5 | b3 jc o5", "r2 r3 r4 r5 b4 b5 o7", id="a long run is laid again, uncut"),
        pytest.param("r3 r4 r5 r6 j | b1 jm b1", "r7 r9 r1 r2", id="a joker stays with its own tiles"),
        pytest.param("b5 jm b5 | r1 r2 j", "jm j b6 b6 r3", id="a mirrored set is added to"),
        pytest.param("k1 k2 k3 k4 jm k4 k3 k2 k1 | r7 b7 jd", "k5 o7", id="a long mirrored run"),
        pytest.param("", "jm jd j b12 b13 b13", id="a double starts before the first tile of a mirrored run"),
        pytest.param("r2 jc b4 jm b4 jc r2", "b5 j r1", id="colour changes face each other"),
        pytest.param("", "r1 jd jc j k6 o13", id="three jokers in a row"),
    ],
)
def test_corners_match_the_brute_force(table, rack, guessing, request):
    if not guessing:
        request.getfixturevalue("no_guesses")
    hold_to_brute_force(table, rack, True, TWIST)


@pytest.mark.parametrize(("meld_then_play", "played"), [(False, "jd o12 o13"), (True, "jd k4 o12 o13")])
def test_a_first_play_gives_up_tiles_for_its_points(meld_then_play, played):
    position = "k1 k2 k3", "r1 r2 jd r5 r6 o12 o13 k4"
    rules = attrs.evolve(TWIST, meld_then_play=meld_then_play)
    assert texts(best(*position, rules, melded=False).played) == tuple(played.split())
    hold_to_brute_force(*position, False, rules)


@pytest.mark.parametrize("seed", range(20))
def test_arrange_matches_the_brute_force(seed):
    table, rack, _, rules = small_position(seed)
    tiles = [*referee.tiles_of(table).elements(), *rack.split()[:3]]
    arranged = rk.arrange(tiles, rules=rules)
    assert (arranged is None) == (next(brute_force.all_tables(tiles, rules), None) is None)
    assert arranged is None or referee.tiles_of(str(arranged)) == Counter(tiles)


def candidates(table, rack, tile):
    """The sets that a branch on one tile would fix, as printed."""
    before, box = rk.Table.parse(table, rules=TWIST), box_of(TWIST)
    stock = before._counts + rk.Rack.parse(rack, rules=TWIST)._counts
    listing = Candidates(OldSets(before, stock, TWIST, box), box, Budget(10**6))
    return set(map(str, listing.holding(rk.Tile.parse(tile, rules=TWIST)._code, stock)))


def test_a_run_that_can_be_cut_is_no_candidate():
    mirrored = {"k1 jm k1", "k1 k2 jm k2 k1", "k1 k2 k3 jm k3 k2 k1"}
    assert candidates("", "k1-6 k1-6 jm", "k1") == {*mirrored, "k1 k2 k3", "k1 k2 k3 k4", "k1 k2 k3 k4 k5"}


def test_a_long_run_is_a_candidate_only_if_it_may_repeat_an_old_one():
    found = candidates("r1 r2 r3 r4 | o9 jc k11", "r1-6 b4-6", "r1")
    assert "r1 r2 r3 r4 r5 r6" in found
    assert "r1 r2 r3 jc b5" in found
    assert "r1 r2 r3 jc b5 b6" not in found
    assert "r1 r2 r3 r4 r5 r6" not in candidates("r1 r2 r3 r4 | o9 jc k11", "r5 r6", "r1")


def upside_down(text):
    """The same tiles with their colours moved on by one, and each number counted from the other end."""
    return re.sub(r"([rbok])(\d+)", lambda tile: f"{'bokr'['rbok'.index(tile[1])]}{14 - int(tile[2])}", text)


def row_upside_down(row):
    """Turn a pinned row round, so that it reads as the same set does in a box that is upside down."""
    is_run = referee.readings_of(row, TWIST)[0].is_run
    row = re.sub(r"(j\w?)=(\d+)", lambda pin: f"{pin[1]}={14 - int(pin[2]) - (is_run and pin[1] == 'jd')}", row)
    return " jm ".join(" ".join(side.split()[::-1]) for side in upside_down(row).split("jm"))


@pytest.mark.parametrize("seed", range(16))
def test_full_positions_have_the_same_answer_upside_down(seed):
    # The walk goes one way, so the two searches have little in common.
    table, rack = full_position(seed, jokers=1 + seed % 8)
    turned = " | ".join(map(row_upside_down, referee.rows_of(table)))
    answers = best(table, rack, max_nodes=50_000), best(turned, upside_down(rack), max_nodes=50_000)
    assert {(len(each.played), each.optimal) for each in answers} == {(len(answers[0].played), True)}


def test_the_largest_box():
    rules = attrs.evolve(TWIST, colors=8, highest=26, copies=4, jokers=8)
    table = " | ".join(f"{color}1-26" for color in referee.COLORS * 3)
    answer = best(table, "jm jm jd jd jc jc j j c26 r1", rules)
    assert (len(answer.played), answer.optimal) == (10, True)


def test_special_jokers_on_a_closed_table_stay_where_they_are():
    answer = best("b2 jd b5 | o1 jm o1", "b3 b4 r10 k10 jd", melded=False)
    assert {"b2 jd b5", "o1 jm o1"} < set(map(str, answer.table))
    assert texts(answer.played) == ("jd", "k10", "r10")


@pytest.mark.parametrize("max_nodes", [0, 30, 300])
def test_a_small_budget_gives_a_legal_play_that_is_not_proved(max_nodes):
    table, rack = "k9 k10 jm jd=9 | r5 r6 r7 jm r7 r6 r5 | o2 o3 o4", "j o5 o8 o12 b12 b11 b8 k12 k7 k3 r2 r10 r1 r11"
    answer = best(table, rack, objective="points", max_nodes=max_nodes)
    assert not answer.optimal
    assert rk.check_turn(table, answer.table, rack, melded=True, rules=TWIST).legal


def test_a_walk_that_forgets_all_the_time_gives_the_same_answers(monkeypatch):
    positions = [random_position(random.Random(seed), TWIST, 20, 6, 3) for seed in range(10)]
    wanted = [len(best(*position).played) for position in positions]
    monkeypatch.setattr(walk, "_MOST_REMEMBERED", 100)
    monkeypatch.setattr(walk, "_MOST_GATES", 0)
    assert [len(best(*position).played) for position in positions] == wanted


def test_threads_agree_with_one_thread():
    positions = [full_position(seed, jokers=3) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda position: best(*position), positions)) == [best(*each) for each in positions]
