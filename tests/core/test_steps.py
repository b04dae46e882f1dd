"""Hand moves from one table to the next."""

import pickle
import random
from collections import Counter
from itertools import permutations, product

import attrs
import msgspec
import pytest

import rummikub_core as rk
from tests.board.support import Family

from .support import refused
from .turns import random_turns


def tiles_of(row):
    return Counter(str(text).partition("=")[0] for text in row)


def follow(before, after, rules=None):
    """Do as the steps say, hold each to its word, and count them."""
    before, after = rk.Table.parse(before, rules=rules), rk.Table.parse(after, rules=rules)
    rows, rack = [tiles_of(each) for each in before], tiles_of(after.tiles - before.tiles)
    shown = tuple(each.texts for each in before)
    steps = rk.steps(before, after)
    for step in steps:
        moved, source = tiles_of(step.tiles), rack if step.source is None else rows[step.source]
        assert moved
        assert moved <= source
        if step.target == len(rows):
            rows.append(Counter())
        source -= moved
        rows[step.target] += moved
        assert [tiles_of(row) for row in step.rows] == rows
        assert {at for at, row in enumerate(shown) if row != step.rows[at]} <= {step.source, step.target}
        assert f"set {step.target + 1}" in str(step)
        shown = step.rows
    assert not rack
    assert rk.Table.parse(shown, rules=rules) == after
    assert len({(step.source, step.target) for step in steps}) == len(steps)
    return len(steps)


@pytest.mark.parametrize(
    ("before", "after", "sentences"),
    [
        ("r1-3 | b1-3", "b1-3 | r1-3", []),
        ("", "r1-3", ["Lay r1 r2 r3 from your rack as a new set 1."]),
        ("b1-3 | r4-6", "r3-7 | b1-3", ["Add r3 r7 from your rack to set 2, making r3 r4 r5 r6 r7."]),
        (
            "r4-8",
            "r6-8 | r4-6",
            [
                "Move r4 r5 from set 1 to a new set 2, leaving r6 r7 r8.",
                "Add r6 from your rack to set 2, making r4 r5 r6.",
            ],
        ),
        (
            "r4 j r6",
            "b1 b2 j | r4-6",
            [
                "Add r5 from your rack to set 1.",
                "Move j from set 1 to a new set 2, leaving r4 r5 r6.",
                "Add b1 b2 from your rack to set 2, making b1 b2 j.",
            ],
        ),
        (
            "r1-3 | r4-7",
            "r1-7 | k1-3",
            [
                "Lay k1 k2 k3 from your rack as a new set 3.",
                "Move r1 r2 r3 from set 1 to set 2, making r1 r2 r3 r4 r5 r6 r7.",
            ],
        ),
        ("r5 r6 j", "j r5 r6", ["Rearrange set 1 as j r5 r6."]),
        ("", "r7 j=7 j=7", ["Lay r7 j j from your rack as a new set 1, making r7 j=7 j=7."]),
    ],
)
def test_what_the_steps_say(before, after, sentences):
    assert [str(step) for step in rk.steps(before, after)] == sentences
    assert follow(before, after) == len(sentences)


def test_what_a_step_holds():
    first, second, _ = rk.steps("r4 j r6", "r4-6 | b1 b2 j")
    assert (first.tiles, first.source, first.target) == ((rk.Tile("red", 5),), None, 0)
    assert first.rows == (("r4", "r5", "r6", "j"),)
    assert (second.tiles, second.source, second.target) == ((rk.JOKER,), 0, 1)
    assert repr(first) == "<Step 'Add r5 from your rack to set 1.'>"
    assert {pickle.loads(pickle.dumps(first))} == {first}
    assert first not in (second, str(first))
    with pytest.raises(TypeError, match="unsupported"):  # and does not leave out the rows
        msgspec.json.encode(first)
    with pytest.raises(TypeError, match=r"comes from steps\(\)"):
        rk.Step()


def test_a_row_that_empties_keeps_its_index():
    (step,) = rk.steps("r1-3 | r4-7 | b1-3", "r1-7 | b1-3")
    assert (step.rows[0], step.rows[2]) == ((), ("b1", "b2", "b3"))


def test_what_has_no_steps():
    with refused("r4 is on the table before but not after, so no steps lead there"):
        rk.steps("r1-4", "r1-3")
    with pytest.raises(rk.InvalidSetError):
        rk.steps("r1-3", "r1-3 | r5")
    with refused("Found 3 copies of r1 on the table, but the box has 2"):
        rk.steps("r1 r1 r1", "r1-3")
    assert len(rk.steps("g1-3", "g1-4", rules=rk.Ruleset(colors=5))) == 1


@pytest.mark.parametrize(
    ("before", "after", "sentences"),
    [
        ("r1 r2 | r3", "r1-3", ["Move r3 from set 2 to set 1, making r1 r2 r3."]),
        (
            ["", "r1 b7 r2 r3"],
            "r1-3 | b7 o7 k7",
            [
                "Move b7 from set 2 to a new set 3, leaving r1 r2 r3.",
                "Add o7 k7 from your rack to set 3, making b7 o7 k7.",
            ],
        ),
        ("j", "r1 r2 j", ["Add r1 r2 from your rack to set 1, making r1 r2 j."]),
        ("r7 r6 r5 j", "j r5-8", ["Add r8 from your rack to set 1, making r8 r7 r6 r5 j."]),
        ("r6 r5 r4 r3 r2 r1", "r1-3 | r4-6", ["Move r6 r5 r4 from set 1 to a new set 2, leaving r3 r2 r1."]),
        ("r7 j=7 j=7 | b1-3", "r7 j j | b1-4", ["Add b4 from your rack to set 2, making b1 b2 b3 b4."]),
    ],
)
def test_steps_from_rows_as_they_lie(before, after, sentences):
    assert [str(step) for step in rk.steps(before, after)] == sentences


def test_steps_to_an_extra_set():
    rules = rk.Ruleset(house_rules=[Family()])
    before, after = "r10-13 | r1-4 | j=4 b5 o6", "r10-12 | r13 r1 j | r2-4 | r4 b5 o6"
    assert follow(before, after, rules) == 4
    assert ("r13", "r1", "j=2") in rk.steps(before, after, rules=rules)[-1].rows


def fewest(before, after):
    """Try every way to say which copy of a tile went where, and every choice of the row that each set is made in."""
    played = after.tiles - before.tiles
    ways = []
    for tile in set(after.tiles):
        sources = [at for at, each in enumerate(before) for one in each if one == tile] + [None] * played.count(tile)
        targets = [at for at, each in enumerate(after) for one in each if one == tile]
        ways.append({frozenset(zip(order, targets, strict=True)) for order in permutations(sources)})
    rows = [*range(len(before)), *[-1] * len(after)]
    homes = [set(zip(order, range(len(after)), strict=True)) for order in set(permutations(rows, len(after)))]
    return min(len(routes - home) for way in product(*ways) for routes in [frozenset().union(*way)] for home in homes)


def test_no_plan_has_fewer_steps():
    tried = 0
    for turn in random_turns(seed=14, count=400):
        verdict, before = turn.check(), rk.Table.parse(turn.before, rules=turn.rules)
        if verdict and len(verdict.table) < 5 and not rk.diff(before, verdict.table).stayed:
            steps = rk.steps(before, verdict.table)
            assert sum(step.source != step.target for step in steps) == fewest(before, verdict.table), turn
            assert follow(before, verdict.table, turn.rules) == len(steps)
            tried += 1
    assert tried > 50


RULESETS = {**rk.EDITIONS, "one-after-13": rk.Ruleset(one_after_highest=True, ordered_runs=True)}


@pytest.mark.parametrize(
    ("name", "before", "after", "sentence"),
    [
        ("twist", "o3 jm o3", "o2 o3 jm o3 o2", "Add o2 o2 from your rack to set 1, making o2 o3 jm o3 o2."),
        ("twist", "b3 b4 jc", "b3 b4 b5 jc", "Add b5 from your rack to set 1, making b3 b4 b5 jc."),
        ("twist", "jd b4 b5", "b4 b5 jd", "Rearrange set 1 as b4 b5 jd."),
        ("one-after-13", "r1-4 | r11-13", "r2-4 | r11-13 r1", "Move r1 from set 1 to set 2, making r11 r12 r13 r1 and"),
        ("one-after-13", "", "r12 r13 j", "Lay r12 r13 j from your rack as a new set 1, making r12 r13 j=1."),
    ],
)
def test_sets_whose_order_matters(name, before, after, sentence):
    (step,) = rk.steps(before, after, rules=RULESETS[name])
    assert str(step).startswith(sentence)
    assert follow(before, after, RULESETS[name]) == 1


@pytest.mark.parametrize("rules", RULESETS.values(), ids=list(RULESETS))
def test_the_steps_of_random_legal_turns_lead_to_the_table_after(rules):
    chance, counts = random.Random(14), []
    state = rk.GameState.deal(4, seed=14, rules=rules)
    while len(counts) < 25:
        if state.is_over:
            state = rk.GameState.deal(4, seed=len(counts), rules=rules)
        view = state.view(state.current)
        # Left untidy, a play stirs up the whole table. Any legal one will do, so the search may stop early.
        weights = {tile: chance.randint(-1, 3) for tile in view.rack}
        if best := view.solve(objective=lambda tile, weights=weights: weights.get(tile, 0), tidy=False, max_nodes=1000):
            counts.append(follow(view.table, best.table, rules))
        state = state.play(best.table) if best else state.apply(view.draw_or_pass)
    assert max(counts) > 5


def test_the_largest_table_is_turned_from_runs_into_groups():
    rules = attrs.evolve(rk.Ruleset(), colors=8, highest=26, copies=4)
    runs = [f"{color}1-26" for color in "rbokgpwc"] * 4
    groups = [f"rbokgpwc{number}" for number in range(1, 27)] * 4
    before, after = (rk.Table.parse(rows, rules=rules) for rows in (runs, groups))
    steps = rk.steps(before, after)
    assert len(steps) == 832 - 32
    assert rk.Table.parse(steps[-1].rows, rules=rules) == after
