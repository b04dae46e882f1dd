from collections import Counter
from unittest import mock

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummikub_core as rk
from rummikub_core._solver.branching import guesses
from rummikub_core._solver.walk import search
from tests.oracle import brute_force, referee
from tests.solver.strategies import first_play, question, ring

seeds = st.integers(0, 2**32)


def texts(tiles):
    return tuple(sorted(map(str, tiles)))


def assert_legal(solution, table, rack, melded, rules):
    verdict = rk.check_turn(table, solution.table, rack, melded=melded, rules=rules)
    assert verdict.legal
    assert (verdict.table, verdict.played) == (solution.table, solution.played)
    assert referee.judge(table, str(solution.table), rack, melded, rules).codes == []


def hold_against_brute_force(rng, table, rack, melded, rules):
    legal = brute_force.legal_plays(table, rack, melded, rules)
    options = {"melded": melded, "rules": rules}

    found = list(rk.plays(table, rack, tidy=rng.random() < 0.5, **options))
    assert Counter(texts(each.played) for each in found) == Counter(legal)
    for each in found:
        assert_legal(each, table, rack, melded, rules)

    random_weights = {text: rng.randint(-4, 4) for text in rack.split()}
    points = {text: rules.joker_penalty if text == "j" else int(text[1:]) for text in rack.split()}
    objectives = [
        ("tiles", dict.fromkeys(rack.split(), 1)),
        ("points", points),
        (lambda tile: random_weights[str(tile)], random_weights),
    ]
    for must_play in [], rng.sample(rack.split(), min(len(rack.split()), rng.randint(1, 2))):
        allowed = [play for play in legal if not Counter(must_play) - Counter(play)]
        assert rk.can_play(table, rack, must_play=must_play, **options) == bool(allowed)
        for objective, weights in objectives:
            best = rk.solve(table, rack, objective=objective, must_play=must_play, tidy=rng.random() < 0.5, **options)
            assert best.optimal
            if allowed:
                assert texts(best.played) in allowed
                assert sum(map(weights.get, texts(best.played))) == max(sum(map(weights.get, p)) for p in allowed)
                assert_legal(best, table, rack, melded, rules)
            else:
                assert not best
                assert str(best.table) == str(rk.Table.parse(table, rules=rules))


@given(seeds)
@settings(max_examples=150)
def test_every_answer_matches_the_brute_force(seed):
    hold_against_brute_force(*question(seed))


@given(seeds)
@settings(max_examples=60)
def test_so_does_it_for_first_plays_that_only_just_make_their_points(seed):
    hold_against_brute_force(*first_play(seed))


@given(seeds)
@settings(max_examples=40)
def test_so_does_it_where_a_run_could_go_from_the_1_round_to_the_1(seed):
    hold_against_brute_force(*ring(seed))


@pytest.mark.skipif(rk.COMPILED, reason="compiled constants cannot be patched")
@given(seeds)
@settings(max_examples=50)
def test_so_does_it_by_the_paths_that_only_large_positions_take(seed):
    with mock.patch.multiple(search, _CROWDED=0, _BATCH=1), mock.patch.object(guesses, "_TRIES", 1):
        hold_against_brute_force(*question(seed))


@given(seeds)
@settings(max_examples=60)
def test_arrange_finds_a_table_exactly_when_there_is_one(seed):
    rng, table, rack, _, rules = question(seed)
    tiles = [*map(str, rk.Table.parse(table, rules=rules).tiles), *rack.split()[: rng.randint(0, 2)]]
    arranged = rk.arrange(tiles, rules=rules)
    assert (arranged is not None) == (next(brute_force.all_tables(tiles, rules), None) is not None)
    if arranged is not None:
        assert texts(arranged.tiles) == texts(tiles)
        assert rk.Table.parse(str(arranged), rules=rules) == arranged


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


@given(seeds)
@settings(max_examples=60)
def test_house_rules_are_honoured_exactly_on_small_positions(seed):
    rng, table, rack, melded, plain = question(seed, sets=2)
    rules = attrs.evolve(plain, house_rules=[Fussy(rng.randint(1, 4), rng.randint(0, 1))])
    on_table = texts(rk.Table.parse(table, rules=rules).tiles)
    legal = {
        play
        for play in brute_force.legal_plays(table, rack, melded, plain)
        if any(
            rk.check_turn(table, after, rack, melded=melded, rules=rules)
            for after in (
                str(rk.Table.parse(each, rules=rules)) for each in brute_force.all_tables(on_table + play, rules)
            )
        )
    }
    found = list(rk.plays(table, rack, melded=melded, rules=rules))
    assert Counter(texts(each.played) for each in found) == Counter(legal)
    assert rk.can_play(table, rack, melded=melded, rules=rules) == bool(legal)
    best = rk.solve(table, rack, melded=melded, rules=rules, max_nodes=10**9)  # enough to show the rule every table
    assert (len(best.played), best.optimal) == (max(map(len, legal), default=0), True)
    for each in [*found, best] if best else found:
        assert_legal(each, table, rack, melded, rules)
