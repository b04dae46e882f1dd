"""Every question that the solver answers, held to the brute force on one small position."""

from collections import Counter

import rummikub_core as rk
from rummikub_core._changes.pairing import broken_sets
from tests.oracle import brute_force, referee


def texts(tiles):
    return tuple(sorted(map(str, tiles)))


def count_broken(table, solution, rules):
    """By the library's own count, since the referee's is too slow for a full table."""
    return len(broken_sets(rk.Table.parse(table, rules=rules)[:], solution.table[:]))


def assert_legal(solution, table, rack, melded, rules):
    verdict = rk.check_turn(table, solution.table, rack, melded=melded, rules=rules)
    assert (verdict.table, verdict.played) == (solution.table, solution.played)
    assert [each.kind for each in rk.Table.parse(str(solution.table), rules=rules)] == [
        each.kind for each in solution.table
    ]
    assert referee.judge(table, str(solution.table), rack, melded, rules).codes == []


def broken_by(solution, table, rack, melded, rules):
    assert_legal(solution, table, rack, melded, rules)
    return referee.broken(table, str(solution.table), rules)


def objectives(rng, rack, rules):
    """Each objective, with what it makes of a play."""
    tiles = rack.split()
    points = {text: rules.joker_penalty if referee.is_joker(text) else referee.number(text) for text in tiles}
    weights = {text: rng.randint(-4, 4) * rng.choice([1, 1, 1, 10**17]) for text in tiles}
    return [
        ("tiles", len),
        ("points", lambda play: sum(map(points.get, play))),
        ("thrifty", lambda play: (len(play) == len(tiles), -sum(map(referee.is_joker, play)), len(play))),
        (lambda tile: weights[str(tile)], lambda play: sum(map(weights.get, play))),
    ]


def hold_to_brute_force(rng, table, rack, melded, rules):
    fewest = brute_force.fewest_broken(table, rack, melded, rules)
    position, tiles = (table, rack, melded, rules), rack.split()
    for most in None, 0, 1, 2:
        legal = {play: count for play, count in fewest.items() if most is None or count <= most}
        options = {"melded": melded, "rules": rules, "max_broken": most}

        found = list(rk.plays(table, rack, **options))
        assert len(found) == len(legal)
        assert {texts(each.played): broken_by(each, *position) for each in found} == legal

        objective, worth = rng.choice(objectives(rng, rack, rules))
        ranked = list(rk.plays(table, rack, objective=objective, tidy=False, **options))
        assert Counter(texts(each.played) for each in ranked) == Counter(legal.keys())
        values = [worth(texts(each.played)) for each in ranked]
        assert values == sorted(values, reverse=True)
        assert [each.optimal for each in ranked] == [value == values[0] for value in values]

        for tile in sorted(set(tiles)):
            assert rk.can_play(table, rack, must_play=tile, **options) == any(tile in play for play in legal), tile

        for must_play in [], rng.sample(tiles, min(len(tiles), rng.randint(1, 2))):
            allowed = [play for play in legal if Counter(must_play) <= Counter(play)]
            assert rk.can_play(table, rack, must_play=must_play, **options) == bool(allowed)
            for objective, worth in objectives(rng, rack, rules):
                best = rk.solve(table, rack, objective=objective, must_play=must_play, tidy=False, **options)
                assert (best.optimal, bool(best)) == (True, bool(allowed))
                if best:
                    assert texts(best.played) in allowed
                    assert worth(texts(best.played)) == max(map(worth, allowed))
                    assert broken_by(best, *position) <= (len(table) if most is None else most)
                else:
                    assert str(best.table) == str(rk.Table.parse(table, rules=rules))
