"""The validator against a slow, literal reading of the rules."""

import random
from collections import Counter
from itertools import product
from math import prod

import pytest

import rummikub_core as rk
from tests.oracle import referee

from .turns import random_turns


def pinned(found):
    """A set in the referee's notation, with every joker pinned."""
    return " ".join(f"j={f.number}" if t.is_joker else str(t) for t, f in zip(found.tiles, found.faces, strict=True))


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
            assert all(rk.JOKER in verdict.sets[row] for row in violation.rows), turn
    return expected.codes or ["legal"]


def is_quick(turn, budget):
    jokers = referee.tiles_of(turn.after)["j"]
    return colorings(turn) * jokers**jokers <= budget and len(turn.rack.split()) <= 16


@pytest.mark.parametrize("seed", range(3))
def test_random_turns(seed):
    seen = Counter(code for turn in random_turns(seed, 1000) if is_quick(turn, 600) for code in compare(turn))
    never_from_a_turn = {"pool_empty", "must_draw", "not_your_turn", "round_over"}
    assert set(seen) == {*rk.ViolationCode, "legal"} - never_from_a_turn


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
