"""A row is read as the player laid it, and a set that nobody touched stays what it was."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummikub_core as rk
from rummikub_core._changes.readings import read_against

from .support import check, position, refused
from .test_extra_sets import rules_with_extra_sets, turn_with_extra_sets
from .turns import random_rules, random_turn
from .variant_turns import variant_rules, wander

LEMADA = rk.edition("lemada-2019")
GROUP, RUN = rk.Set.parse("r7 j=7 j=7"), rk.Set.parse("r7 j=8 j=9")


def test_a_run_laid_from_high_to_low():
    assert check("", "r10 r9 j", "r10 r9 j", melded=False).points_laid == 27
    state = position(["r5-7 j k1", "r8 k2"]).play("r7 r6 r5 j")
    assert str(state.play("r8 r7 r6 r5 j").table) == "j r5 r6 r7 r8"


def test_the_advice_for_ordered_runs_keeps_the_joker_on_its_number():
    (violation,) = check("", "r7 r6 j", "r6 r7 j", ordered_runs=True).violations
    assert violation.message.endswith("a run must be laid from low to high, as j r6 r7")


def any_table(chance):
    """Rules of any kind, and a table on which many jokers lie beside one tile."""
    if (kind := chance.randrange(4)) == 0:
        rules = rules_with_extra_sets(chance)
        return rules, turn_with_extra_sets(chance, rules).before
    if kind == 1:
        rules = random_rules(chance, jokers=chance.randint(2, 8))
        return rules, random_turn(chance, rules).before
    rules = variant_rules(chance, twist=kind == 2)
    row = chance.choice(wander(chance, chance.choice([("r1", "r2", "r3"), ("r2", "b2", "o2")]), rules, 80))
    return rules, " ".join(row)


@settings(max_examples=150)
@given(st.integers(0, 2**32).map(random.Random))
def test_a_table_sent_back_without_its_pins_keeps_its_sets(chance):
    rules, text = any_table(chance)
    table = rk.Table.parse(text, rules=rules)
    rows = [list(each) for each in chance.sample(table[:], len(table))]
    assert rk.Table.parse(rk.check_turn(table, rows, "", melded=True, rules=rules).sets, rules=rules) == table
    assert read_against(table, rows, rules) == table
    added = [f"{color}{rules.highest}" for color in "rbo"]
    if all(table.tiles.count(tile) < rules.copies for tile in added):
        verdict = rk.check_turn(table, [*rows, added], added, melded=True, rules=rules)
        assert verdict.table == rk.Table.parse([*table, added], rules=rules)


@pytest.mark.parametrize("melded", [True, False])
@pytest.mark.parametrize("edition", rk.EDITIONS)
def test_a_group_of_one_tile_stays_a_group(edition, melded):
    verdict = rk.check_turn([GROUP], "r7 j j | k10-13", "k10-13", melded=melded, rules=rk.edition(edition))
    assert verdict.table[0] == GROUP


def test_a_reading_that_keeps_a_set_gives_way_to_one_that_is_legal():
    verdict = check("j r5 r6 | b4 j=4 k4", "r6 r5 r7 j j | b4 k4 r4", "r4 r7", joker_needs_new_set=False)
    assert verdict.table[0] == rk.Set.parse("j r5 r6 r7 j")


@pytest.mark.parametrize("form", [list, iter, lambda rows: [rows[0], list(rows[1])], rk.Table.parse])
def test_a_set_keeps_its_reading_unless_only_another_is_legal(form):
    rows = [RUN, rk.Set.parse("k1-3")]
    assert rk.check_turn([GROUP], form(rows), "k1-3", melded=True, rules=LEMADA).table[0] == RUN
    assert rk.check_turn([GROUP], form(rows), "k1-3", melded=True).table[0] == GROUP
    assert read_against(rk.Table.parse([GROUP]), form(rows), None)[0] == RUN


def test_rows_that_are_read_against_a_table_must_be_a_table():
    before = rk.Table.parse([GROUP])
    with refused("Set 3 (r1 r2) has 2 tiles: a set needs at least 3", rk.InvalidSetError):
        read_against(before, ["r7 j j", [], "r1 r2"], None)
    with refused("Found 4 jokers on the table, but the box has 2"):
        read_against(before, "r7 j j | r7 j j", None)
