"""Small positions of every kind, on which the brute force can try every table."""

import random
from collections import Counter
from functools import partial

import attrs
import pytest

import rummikub_core as rk
from rummikub_core._solver.bounds.general import search as general
from rummikub_core._solver.bounds.plain import search as plain
from rummikub_core._solver.branching.guess import Guess
from tests.oracle import brute_force, referee
from tests.oracle.extra_sets import Listed
from tests.solver import planted
from tests.solver.checks import assert_legal, hold_to_brute_force, texts
from tests.solver.strategies import crowded_question, first_play, question, ring
from tests.solver.twist_positions import first_meld, mirrored, small_position

KINDS = {
    "any rules": question,
    "first play": first_play,
    "round to the 1": ring,
    "crowded": partial(crowded_question, kind="usual", tiles=10),
    "one after highest": partial(crowded_question, kind="one after highest", tiles=9),
    "extra sets": partial(crowded_question, kind="extra sets", tiles=8),
    "twist": small_position,
    "crowded twist": partial(crowded_question, kind="twist", tiles=8),
    "twist first play": first_meld,
    "mirrored": mirrored,
}
patched = pytest.mark.skipif(rk.COMPILED, reason="compiled code cannot be patched")


def seeds(quick, slow):
    return [*range(quick), *[pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, slow)]]


@pytest.mark.parametrize("seed", seeds(1, 25))
@pytest.mark.parametrize("kind", KINDS)
def test_every_answer_matches_the_brute_force(kind, seed):
    hold_to_brute_force(*KINDS[kind](seed))


@patched
@pytest.mark.parametrize("kind", ["any rules", "crowded", "extra sets", "mirrored"])
def test_so_does_it_by_the_paths_that_only_large_positions_take(kind, monkeypatch):
    for name, value in ("_CROWDED", 0), ("_BATCH", 1):
        monkeypatch.setattr(plain, name, value)
    for name, value in ("_FEW_STATES", 0), ("_FEW_EASY_STATES", 0), ("_MOST_BYTES", 5_000):
        monkeypatch.setattr(general, name, value)
    hold_to_brute_force(*KINDS[kind](30))


@pytest.fixture
def no_guesses(monkeypatch):
    """Refuse every guess that has a row, so that the branches have to fix each set, as they seldom do."""
    table = Guess.table

    def give_up(self):
        found = table(self)
        if found is None or not self.rows:
            return found
        self.misfit = self.rows[0]
        return None

    monkeypatch.setattr(Guess, "table", give_up)


@patched
@pytest.mark.usefixtures("no_guesses")
@pytest.mark.parametrize("kind", ["any rules", "crowded", "extra sets", "crowded twist", "mirrored"])
def test_the_branches_alone_match_the_brute_force(kind):
    hold_to_brute_force(*KINDS[kind](31))


@pytest.mark.parametrize("seed", seeds(1, 100))
@pytest.mark.parametrize("kind", planted.KINDS)
def test_a_turn_that_is_known_to_be_legal_is_found_on_larger_tables(kind, seed):
    assert sum(planted.hold_to_planted_turns(number, kind) for number in range(10 * seed, 10 * seed + 10)) >= 10


@pytest.mark.parametrize("seed", seeds(4, 40))
@pytest.mark.parametrize("kind", ["any rules", "twist", "extra sets"])
def test_arrange_finds_a_table_exactly_when_there_is_one(kind, seed):
    rng, table, rack, _, rules = KINDS[kind](seed)
    tiles = [*referee.tiles_of(table).elements(), *rack.split()[: rng.randint(0, 3)]]
    arranged = rk.arrange(tiles, rules=rules)
    assert (arranged is not None) == (next(brute_force.all_tables(tiles, rules), None) is not None)
    if arranged is not None:
        assert texts(arranged.tiles) == texts(tiles)
        assert rk.Table.parse(str(arranged), rules=rules) == arranged


TWIST = rk.edition("twist")
SMALL_WRAP = rk.Ruleset(colors=3, one_after_highest=True, joker_release="free")


@pytest.mark.parametrize(
    ("rules", "table", "rack"),
    [
        pytest.param(TWIST, "b2 jd b5 | k7 k8 k9", "b3 b4 k12", id="a freed double may not only join an old set"),
        pytest.param(TWIST, "b5 jm b5 | r1 r2 j", "b6 b6 r3", id="a mirrored set is added to"),
        pytest.param(TWIST, "b3 o3 jm jd", "b3 k3", id="a mirrored group grows round its double"),
        pytest.param(TWIST, "b4 k4 j", "k4 jm r4", id="a mirror folds a group, whose joker then faces its own tile"),
        pytest.param(TWIST, "r3 r4 r5", "r3 jd jm", id="a tile and a double face a whole set"),
        pytest.param(TWIST, "r3 r4 r5 | r3 r4 r5", "jm", id="a mirror joins two sets"),
        pytest.param(TWIST, "r3 b3 k3 | r3 b3 k3", "jm", id="or two groups"),
        pytest.param(TWIST, "r2 jc b4 | r2 jc b4", "jm", id="or two runs that change colour"),
        pytest.param(TWIST, "r3 jm r3 | r4 r5 r6", "r4 jd", id="a set lengthens one side of a mirror"),
        pytest.param(TWIST, "r3 jm r3 | r4 r5 r6", "r6 jd", id="and the other side starts with a double"),
        pytest.param(TWIST, "r3 jm r3", "r2 j r1", id="a joker faces a tile that is added below"),
        pytest.param(TWIST, "r2 jc b4 jm b4 jc r2", "b5", id="colour changes face each other"),
        pytest.param(TWIST, "b3 jm j | b4 b5 b6", "j r3", id="a joker beside a mirror may change its colour"),
        pytest.param(TWIST, "k1 k2 k3", "jc b5 b4 jc o6", id="a long run lands on a tile that a short one passes by"),
        pytest.param(TWIST, "jc b5 b6 | o1 b1 j", "k3 r3 r1 r3", id="a kept colour change beside a freed joker"),
        pytest.param(TWIST, "k1 k2 k3", "jc b5 b4 jd b7", id="and likewise with a double"),
        pytest.param(
            SMALL_WRAP.replace(highest=5, house_rules=[Listed(("b4 b5 b1 b2",))]),
            "b4 b5 b1",
            "b2 b3",
            id="a run that ends in a 1 grows into an extra set",
        ),
        pytest.param(
            rk.Ruleset(joker_release="free", house_rules=[Listed(("k4 r4 r5 r6",))]),
            "j r5 r6",
            "k4 r4",
            id="a kept joker fits on two faces of an extra set",
        ),
        *[
            pytest.param(
                rk.Ruleset(joker_rack_tiles=2, joker_release=release),
                "r1 j r3 | b7 j b9 | o2 o3 o4 o5",
                "b8 r4 r5 r6 k2",
                id=f"a retrieved joker takes the place of a kept one, which stays in another set: {release}",
            )
            for release in ("rack", "free")
        ],
        pytest.param(
            rk.Ruleset(jokers=3), "r3 j=4 j=5 | b1 b2 b3", "r3 b3 o3 k3", id="a joker stays only beside a tile"
        ),
        pytest.param(SMALL_WRAP.replace(highest=5), "j=4 b5 b1 | j=4 b5 b1", "b4"),
        pytest.param(SMALL_WRAP.replace(highest=3, joker_rack_tiles=2), "b2 b3 b1 | b2 j=3 j=1", "b1"),
        pytest.param(rk.Ruleset(highest=4, jokers=3), "o1 j=2 o3 j=4 | o4 j=4 b4", "o2"),
        pytest.param(rk.Ruleset(highest=3), "j=1 r2 r3 | b1 r1 j=1", "r1"),
        pytest.param(rk.Ruleset(joker_rack_tiles=2), "r4 j r6 | b1 b2 b3", "r5 b4 k7 k8"),
        pytest.param(rk.Ruleset(), "r3 j r5 r6 r7 | b1 b2 b3", "r2 r5 r8"),
        *[
            pytest.param(*each, marks=pytest.mark.slow)
            for each in [
                (SMALL_WRAP.replace(highest=4), "r2 b2 o2 | r3 b3 o3", "r1 r2 r3 r4 r1"),
                (TWIST, "b2 jd b5 | k7 k8 k9", "b3 b4 k7 k8 k9 k12"),
                (TWIST, "o2 jc r4 | k3 k4 k5 k6 k7 k8", "o3 o4 r5 r6 b10"),
                (TWIST, "r2 r3 r4 r5 | b3 jc o5", "r2 r3 r4 r5 b4 b5 o7"),
                (TWIST, "r3 r4 r5 r6 j | b1 jm b1", "r7 r9 r1 r2"),
                (TWIST, "b5 jm b5 | r1 r2 j", "jm j b6 b6 r3"),
                (TWIST, "k1 k2 k3 k4 jm k4 k3 k2 k1 | r7 b7 jd", "k5 o7"),
                (TWIST, "", "jm jd j b12 b13 b13"),
                (TWIST, "r2 jc b4 jm b4 jc r2", "b5 j r1"),
                (TWIST, "", "r1 jd jc j k6 o13"),
            ]
        ],
    ],
)
def test_corners_match_the_brute_force(rules, table, rack):
    hold_to_brute_force(random.Random(0), table, rack, True, rules)


@attrs.frozen
class Fussy:
    """Refuses by the played tiles, and by the shape of the table."""

    name = "fussy"
    most_tiles: int
    parity: int

    def check(self, turn):
        if len(turn.played) > self.most_tiles:
            yield rk.Violation(code="too_many", message="Too many tiles")
        elif sum(each.value for each in turn.after if each.kind == "run") % 2 == self.parity:
            yield rk.Violation(code="odd", message="The runs add up wrongly")


@pytest.mark.parametrize("seed", seeds(10, 60))
def test_house_rules_are_honoured_exactly_on_small_positions(seed):
    rng, table, rack, melded, built_in = question(seed, sets=2)
    rules = built_in.replace(house_rules=[Fussy(rng.randint(1, 4), rng.randint(0, 1))])
    on_table = texts(rk.Table.parse(table, rules=rules).tiles)
    legal = {
        play
        for play in brute_force.legal_plays(table, rack, melded, built_in)
        if any(
            rk.check_turn(table, after, rack, melded=melded, rules=rules)
            for after in brute_force.all_tables(on_table + play, rules)
        )
    }
    found = list(rk.plays(table, rack, melded=melded, rules=rules))
    assert Counter(texts(each.played) for each in found) == Counter(legal)
    ranked = list(rk.plays(table, rack, melded=melded, rules=rules, objective="tiles"))
    assert [len(each.played) for each in ranked] == sorted(map(len, legal), reverse=True)
    assert rk.can_play(table, rack, melded=melded, rules=rules) == bool(legal)
    best = rk.solve(table, rack, melded=melded, rules=rules, max_nodes=10**9)  # enough to show the rule every table
    assert (len(best.played), best.optimal) == (max(map(len, legal), default=0), True)
    for each in [*found, best] if best else found:
        assert_legal(each, table, rack, melded, rules)
