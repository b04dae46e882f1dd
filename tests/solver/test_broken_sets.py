"""`max_broken` and tidy answers, held to the brute force under every kind of ruleset."""

import random
from collections import Counter

import pytest

import rummikub_core as rk
from rummikub_core._changes.pairing import broken_sets
from tests.oracle import brute_force, referee
from tests.oracle.test_oracle import EVERY, load
from tests.solver.strategies import full_position

FREE = {"joker_release": "free", "joker_locks_set": False, "joker_rack_tiles": 0}


def crowded_question(seed, kind, tiles=11):
    """A few sets and a rack, all from one corner of a small box, so that nearly every tile has several uses."""
    rng = random.Random(seed)
    fields = {
        "colors": rng.choice([3, 3, 4, 4, 6]),
        "highest": rng.choice([4, 5, 6, 7]),
        "copies": rng.choice([2, 2, 3]),
        "jokers": rng.choice([0, 1, 2, 2, 3]),
        "initial_meld": rng.choice([0, 6, 10]),
        "meld_then_play": rng.random() < 0.7,
        "opening_jokers": rng.random() < 0.7,
        "jokers_per_set": rng.choice([None, None, None, 1, 2]),
        "rearranging": rng.random() < 0.9,
        "joker_release": rng.choice(list(rk.JokerRelease)),
        "joker_both_colors": rng.random() < 0.3,
        "joker_locks_set": rng.random() < 0.3,
        "joker_needs_new_set": rng.random() < 0.6,
        "joker_rack_tiles": rng.choice([0, 0, 0, 1, 2]),
        "one_after_highest": kind == "one after highest",
    }
    jokers = ["j"] * fields["jokers"]
    if kind == "twist":
        fields |= FREE | dict.fromkeys(["double_jokers", "color_jokers", "mirror_jokers"], 2)
        jokers = jokers[:1] + rng.sample(["jd", "jc", "jm"] * 2, rng.randint(1, 2))
    rules = rk.Ruleset(**fields)
    numbers = range(1, rules.highest + 1)
    corner = [f"r{n}" for n in numbers] * 2 + [f"b{n}" for n in numbers if rng.random() < 0.5]
    corner += [f"{color}{n}" for n in rng.sample(numbers, 2) for color in "bokgp"[: rules.colors - 1] * 2]
    corner = [tile for tile, copies in Counter(corner).items() for _ in range(min(copies, rules.copies))]
    stock = Counter(rng.sample(corner, min(len(corner), tiles + 3)) + jokers)
    rows, sets = [], list(referee.all_sets(tuple(sorted(stock.elements())), referee.box_of(rules)))
    for each in rng.sample(sets, len(sets)):
        laid = sum(len(row.split()) for row in rows)
        if Counter(each.tiles) <= stock and laid + len(each.tiles) <= tiles - 2 and len(each.tiles) < rng.randint(4, 9):
            stock -= Counter(each.tiles)
            rows.append(each.text)
    left = sorted(stock.elements())
    rack = rng.sample(left, min(len(left), 5, tiles + 1 - sum(len(row.split()) for row in rows)))
    return rng, " | ".join(rows), " ".join(rack), rng.random() < 0.8, rules


def texts(tiles):
    return tuple(sorted(map(str, tiles)))


def broken_by(solution, table, rack, melded, rules):
    assert referee.judge(table, str(solution.table), rack, melded, rules).codes == []
    return referee.broken(table, str(solution.table), rules)


def count_broken(table, solution, rules):
    """By the library's own count, since the referee's is too slow for a full table."""
    return len(broken_sets(rk.Table.parse(table, rules=rules)[:], solution.table[:]))


def hold_against_brute_force(seed, kind, **sizes):
    rng, table, rack, melded, rules = crowded_question(seed, kind, **sizes)
    fewest = brute_force.fewest_broken(table, rack, melded, rules)
    options = {"melded": melded, "rules": rules}
    weights = {tile: rng.randint(-3, 4) * rng.choice([1, 1, 10**17]) for tile in rack.split()}
    for most in 0, 1, 2:
        legal = {play: count for play, count in fewest.items() if count <= most}
        found = list(rk.plays(table, rack, max_broken=most, **options))
        assert len(found) == len(legal)
        assert {texts(each.played): broken_by(each, table, rack, melded, rules) for each in found} == legal

        for must_play in [], rng.sample(rack.split(), min(1, len(rack))):
            allowed = [play for play in legal if Counter(must_play) <= Counter(play)]
            assert rk.can_play(table, rack, max_broken=most, must_play=must_play, **options) == bool(allowed)
            for weight in (lambda _: 1), (lambda tile: weights[str(tile)]):
                limits = {"max_broken": most, "must_play": must_play, "tidy": False}
                best = rk.solve(table, rack, objective=weight, **limits, **options)
                assert (best.optimal, bool(best)) == (True, bool(allowed))
                if best:
                    assert sum(map(weight, best.played)) == max(sum(map(weight, play)) for play in allowed)
                    assert texts(best.played) in allowed
                    assert broken_by(best, table, rack, melded, rules) <= most


@pytest.mark.parametrize(("kind", "tiles"), [("usual", 10), ("one after highest", 9), ("twist", 7)])
@pytest.mark.parametrize("seed", range(12))
def test_every_answer_matches_the_brute_force(seed, kind, tiles):
    hold_against_brute_force(seed, kind, tiles=tiles)


@pytest.mark.parametrize("name", ["hints", "options"])
def test_every_max_broken_case(name):
    wanted = [
        (case, edition, most, tiles)
        for case in load("solve", f"{name}.jsonl")
        for edition, best in case.get("best", {}).items()
        for most, tiles in enumerate(best.get("max_broken", ()))
    ]
    assert wanted
    for case, edition, most, tiles in wanted:
        rules, position = rk.Ruleset(**vars(EVERY[edition])), (case["before"], case["rack"])
        best = rk.solve(*position, melded=case["melded"], rules=rules, max_broken=most, tidy=False)
        assert (len(best.played), best.optimal) == (tiles, True), (edition, most, case)
        if best:
            assert rk.check_turn(case["before"], best.table, case["rack"], melded=case["melded"], rules=rules)
            assert count_broken(case["before"], best, rules) <= most


FREE_JOKERS, ONE_AFTER_13 = rk.edition("free-jokers"), rk.Ruleset(one_after_highest=True)


@pytest.mark.parametrize(
    ("rules", "table", "rack", "most", "played"),
    [
        pytest.param(rk.Ruleset(), "b9 j b11 | k1 k2 k3", "b10 o7 o8", 0, "", id="swapping a joker out breaks its set"),
        pytest.param(rk.Ruleset(), "b9 j b11 | k1 k2 k3", "b10 o7 o8", 1, "b10 o7 o8", id="and no other"),
        pytest.param(rk.Ruleset(), "b9 j b11 | k1 k2 k3", "b10", 1, "", id="a retrieved joker needs a new set"),
        pytest.param(FREE_JOKERS, "b9 j b11 | k1 k2 k3", "b10", 1, "b10", id="unless the rules say otherwise"),
        pytest.param(
            rk.Ruleset(), "b9 j b11 | k1-3 | o1-3", "b10 k1 k2 k3", 1, "b10 k1 k2 k3", id="a repeated set is new"
        ),
        pytest.param(
            rk.edition("sabra"),
            "r1-3 | r4-6 | r3 r4 r5 r6 j",
            "b3 k3 b4 k4 b5 k5 b6 k6",
            1,
            "b3 b4 b5 b6 k3 k4 k5 k6",
            id="a locked set can take its tiles from two that stay whole",
        ),
        pytest.param(
            rk.Ruleset(colors=6, jokers=3, joker_release="rack_or_table", joker_needs_new_set=False),
            "k1 p1 j j | r1 k1 j | b7-9",
            "k4",
            1,
            "k4",
            id="a joker stays in the place of another, which is retrieved",
        ),
        pytest.param(ONE_AFTER_13, "r1-13 | b1-3", "r1", 0, "", id="no run has two 1s"),
        pytest.param(ONE_AFTER_13, "r1-13 | b1-3", "r1", 1, "r1", id="so it has to be cut"),
        pytest.param(ONE_AFTER_13, "r11 r12 r13 r1 | b2-4", "b1 k1 o1", 0, "b1 o1 k1", id="a high 1 stays"),
        pytest.param(rk.edition("twist"), "r3 jm r3 | b1-3", "r4 r4 r2", 0, "r4 r4", id="a mirror grows in pairs"),
        pytest.param(rk.edition("twist"), "r3 jm r3 | b1-3", "k3 k3", 0, "k3 k3", id="or into a group"),
        pytest.param(rk.edition("twist"), "r3 r4 jc | b1-3", "r6 k6 b6 b7", 0, "r6 b6 k6", id="an open end"),
    ],
)
def test_corners(rules, table, rack, most, played):
    best = rk.solve(table, rack, melded=True, rules=rules, max_broken=most)
    assert (str(best.played), best.optimal) == (played, True)


SMALL_WRAP = {"colors": 3, "one_after_highest": True, "joker_release": "free"}


@pytest.mark.parametrize(
    ("fields", "table", "rack"),
    [
        ({"highest": 5} | SMALL_WRAP, "j=4 b5 b1 | j=4 b5 b1", "b4"),
        ({"highest": 3, "joker_rack_tiles": 2} | SMALL_WRAP, "b2 b3 b1 | b2 j=3 j=1", "b1"),
        ({"highest": 4} | SMALL_WRAP, "r2 b2 o2 | r3 b3 o3", "r1 r2 r3 r4 r1"),
        ({"highest": 4, "jokers": 3}, "o1 j=2 o3 j=4 | o4 j=4 b4", "o2"),
        ({"highest": 3}, "j=1 r2 r3 | b1 r1 j=1", "r1"),
        ({"joker_rack_tiles": 2}, "r4 j r6 | b1 b2 b3", "r5 b4 k7 k8"),
        ({}, "r3 j r5 r6 r7 | b1 b2 b3", "r2 r5 r8"),
    ],
)
def test_positions_where_the_walk_is_refused_or_misled(fields, table, rack):
    rules = rk.Ruleset(**fields)
    fewest = brute_force.fewest_broken(table, rack, True, rules)
    for most in 0, 1:
        legal = {play: count for play, count in fewest.items() if count <= most}
        found = rk.plays(table, rack, melded=True, rules=rules, max_broken=most)
        assert {texts(each.played): broken_by(each, table, rack, True, rules) for each in found} == legal
        best = rk.solve(table, rack, melded=True, rules=rules, max_broken=most)
        assert (len(best.played), best.optimal) == (max(map(len, legal), default=0), True)


def test_no_rearranging_is_a_limit_of_none_whatever_is_asked():
    rules = rk.Ruleset(rearranging=False)
    assert str(rk.solve("r4-8", "r6 r9", melded=True, rules=rules, max_broken=5).played) == "r9"
    assert not rk.can_play("r4-8", "r6", melded=True, rules=rules)


def test_a_first_play_that_may_use_the_table_keeps_to_the_limit():
    options = {"melded": False, "rules": rk.edition("sabra")}
    assert str(rk.solve("r4-8 | b1-3", "r6 b4 k10-12", max_broken=0, **options).played) == "b4 k10 k11 k12"
    assert not rk.solve("r4-8 | b1-3", "r6 b4 k1-3", max_broken=1, **options)


@pytest.mark.parametrize("edition", ["standard", "lemada-2019", "pressman-2009", "sabra", "xp"])
def test_with_room_to_break_enough_it_agrees_with_the_optimizer_on_full_tables(edition):
    rules = rk.edition(edition)
    for seed in range(6):
        position = full_position(random.Random(seed), rules, 30, 8)
        best = rk.solve(*position, melded=True, rules=rules)
        needed = count_broken(position[0], best, rules)
        options = {"melded": True, "rules": rules}
        assert len(rk.solve(*position, max_broken=needed, **options).played) == len(best.played)
        assert not (needed and rk.can_play(*position, must_play=best.played, max_broken=needed - 1, **options))


@pytest.mark.parametrize("max_nodes", [0, 15, 40])
def test_a_small_budget_still_keeps_to_the_limit(max_nodes):
    table, rack = full_position(random.Random(3), rk.Ruleset(), 50, 25, 1)
    best = rk.solve(table, rack, melded=True, max_broken=2, max_nodes=max_nodes)
    assert (bool(best), best.optimal) == (True, False)
    assert rk.check_turn(table, best.table, rack, melded=True)
    assert count_broken(table, best, None) <= 2


def test_the_largest_box():
    rules = rk.Ruleset(colors=8, highest=26, copies=4, jokers=8, one_after_highest=True)
    table, rack = full_position(random.Random(1), rules, 300, 20, 8)
    best = rk.solve(table, rack, melded=True, rules=rules, max_broken=1, max_nodes=5_000)
    assert rk.check_turn(table, best.table, rack, melded=True, rules=rules)
    assert count_broken(table, best, rules) <= 1
