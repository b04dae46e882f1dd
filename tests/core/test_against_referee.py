"""The validator against a slow, literal reading of the rules."""

import random
from collections import Counter
from itertools import product
from math import prod

import pytest

import rummikub_core as rk
from tests.oracle import referee
from tests.solver.planted import KINDS, Planter

from .turns import Turn, random_turns


def pinned(found):
    """A set in the referee's notation, with every joker pinned."""
    pins = [f"={min(face.number for face in faces)}" if faces else "" for faces in found.stands_for]
    return " ".join(f"{tile}{pin * tile.is_joker}" for tile, pin in zip(found, pins, strict=True))


def colorings(turn):
    """How many ways the referee has to read and colour the two tables."""
    rows = [referee.readings_of(row, turn.rules) for row in referee.rows_of(f"{turn.before}|{turn.after}")]
    return prod(sum(len(referee.colorings(each, turn.rules.colors)) for each in row) for row in rows)


def compare(turn):
    verdict, expected = turn.check(), referee.judge(*turn)
    assert sorted({violation.code for violation in verdict.violations}) == expected.codes, turn
    assert (None if verdict.table is None else [pinned(each) for each in verdict.table]) == expected.readings, turn
    if expected.points is not None:
        assert verdict.violations[0].points_laid == verdict.points_laid == expected.points, turn
    for violation in verdict.violations:
        if violation.code.startswith("joker"):
            assert violation.rows, turn
            assert all(any(tile.is_joker for tile in verdict.sets[row]) for row in violation.rows), turn
    return expected.codes or ["legal"]


def is_quick(turn, budget):
    jokers = turn.after.count("j")
    return colorings(turn) * jokers**jokers <= budget and len(turn.rack.split()) <= 16


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
def test_random_turns(seed):
    seen = Counter(code for turn in random_turns(seed, 1000) if is_quick(turn, 600) for code in compare(turn))
    never_from_a_turn = {"pool_empty", "must_draw", "not_your_turn", "round_over", "must_play"}
    only_with_options = {"initial_meld_has_joker", "table_rearranged"}
    assert set(seen) == {*rk.ViolationCode, "legal"} - never_from_a_turn - only_with_options


@pytest.mark.parametrize("kind", KINDS)
def test_planted_turns(kind):
    seen = set()
    for planter in (Planter(seed, kind) for seed in range(60)):
        after = " | ".join(map(" ".join, planter.after))
        for before, rack in map(planter.before, [0, 0.6, 1]):
            if is_quick(turn := Turn(before, after, " ".join(rack), planter.melded, planter.rules), 600):
                seen.update(compare(turn))
    assert seen >= {"legal", "table_rearranged", "initial_meld_uses_table"}


LOCKS, FREE, FROM_TABLE = {"joker_locks_set": True}, {"joker_release": "free"}, {"joker_release": "rack_or_table"}


@pytest.mark.parametrize(
    ("before", "after", "rack", "rack_tiles", "fields"),
    [
        ("j j r1", "r1 j j j", "j", 1, FREE),
        ("j j b1", "b1 j j j", "j", 3, FREE | LOCKS | {"joker_needs_new_set": False}),
        ("j j o2", "j g4 r4 j | j o2 j", "j j g4 r4", 2, FREE | LOCKS | {"colors": 6, "highest": 4}),
        ("j j r3", "r2 r3 r1 | j j k3 j", "r2 r1 j k3", 2, LOCKS),
        ("b3 j j", "b4 b3 b2 | o3 j r3 j", "b4 b2 o3 r3", 3, {}),
        ("j=3 k1 k2 | k2 k3 j=4", "k2 k3 j | k1 k2 k3 j=4", "k3", 2, LOCKS),
        ("r1 j j | j j r1", "j j r2 r1 | r1 j j", "r2", 1, FROM_TABLE | LOCKS | {"colors": 5}),
        ("j=2 r2 j=2 | j j k2", "j j o5 j=5 | b2 r2 j k2", "o5 b2", 3, FROM_TABLE | LOCKS),
    ],
)
def test_turns_that_chance_seldom_finds(before, after, rack, rack_tiles, fields):
    compare(Turn(before, after, rack, True, rk.Ruleset(jokers=5, joker_rack_tiles=rack_tiles, **fields)))


@pytest.mark.parametrize(("colors", "highest"), [(3, 3), (3, 5), (4, 4), (5, 3), (8, 26)])
def test_rows_read_as_the_referee_reads_them(colors, highest):
    rules = rk.Ruleset(colors=colors, highest=highest, copies=4, jokers=8)
    words = ["r1", "r2", "r3", f"r{highest}", "b2", "o2", "j", "j=2", "j=3"]
    chance = random.Random(highest)
    longer = [chance.choices([*words, "j", "j"], k=chance.randint(4, 6)) for _ in range(400)]
    for row in map(" ".join, [*product(words, repeat=3), *longer]):
        if expected := referee.readings_of(row, rules):
            found = rk.Set.parse(row, rules=rules)
            assert (pinned(found), found.value) == (expected[0].text, expected[0].value)
            assert rk.Set.parse(str(found), rules=rules) == found
        else:
            with pytest.raises(rk.InvalidSetError):
                rk.Set.parse(row, rules=rules)
