"""Each of the expert's habits, in a box small enough to see why the move is right."""

import attrs
import pytest

import rummikub_core as rk
from rummikub_core import bots

from .players import AtMost

BOX = rk.Ruleset(colors=3, highest=7, copies=1, jokers=0, rack_size=3, initial_meld=6)
BEHIND = "r1 r2 r4 r5 r6 b6 b7 o1 o3 o4 o5"
"""44 points against 40. Laying o3 o4 o5 lets the other rack go out."""


def ending(rack, table="", *, rules=BOX, passes=0):
    """Give the other player every tile that is left."""
    seen = rk.GameState.from_position(table=table, racks=[rack, ""], melded=[True, True], rules=rules).view(0)
    return rk.GameState.from_position(
        table=table, racks=[rack, seen.unseen], melded=[True, True], passes=passes, rules=rules
    )


def laid(state):
    return str(state.apply(bots.expert(state.view(state.current))).log[-1].played)


def hoarders(players, pool_size, *, melded=True, rules=None):
    """Deal 16 tiles each, of which seat 0 can lay a few."""
    rack = "r10 r11 r12 r13 b10 b11 b12 k1 k1 k3 k5 k7 o2 o4 o6 o8"
    rest = list(rk.GameState.from_position(racks=[rack, ""], melded=[True, True]).view(0).unseen)
    racks = [rack, *(rest[seat:80:5] for seat in range(1, players))]
    return rk.GameState.from_position(racks=racks, pool=rest[::5][:pool_size], melded=[melded] * players, rules=rules)


def test_it_sheds_only_what_does_not_let_the_other_rack_go_out():
    state = ending(BEHIND, passes=1)
    assert state.apply(bots.patient(state.view(0))).view(1).solve(must_play=state.racks[1])
    assert laid(state) == "r4 r5 r6"


@pytest.mark.parametrize("passes", [0, 1])
def test_it_passes_while_it_is_ahead(passes):
    state = ending(ending(BEHIND).racks[1], passes=passes)
    assert state.view(0).solve()
    assert laid(state) == ""


def test_it_does_not_pass_up_a_last_turn():
    state = ending(ending(BEHIND).racks[1], rules=attrs.evolve(BOX, pool_end="last_turn"))
    assert laid(state) != ""


def test_it_cuts_its_losses_in_a_round_that_it_cannot_win():
    state = ending("r1 r2 r3 r4 r5 r6 r7 b3 b4 b5 b6 b7 o7", "o1-3", passes=1)  # it can never lay the o7
    assert laid(state) == str(state.view(0).solve(objective="points").played)


def test_it_melds_late_and_small():
    assert laid(hoarders(3, 10, melded=False)) == ""
    assert laid(hoarders(3, 9, melded=False)) == "r11 r12 r13"
    assert laid(hoarders(2, 1, melded=False)) == ""


@pytest.mark.parametrize(
    ("table", "rack", "expected"),
    [("k4-6", "r10-13 k7", "r11 r12 r13"), ("k4-6", "r10-13 b7", ""), ("k1-13 | b1-3", "r10-13 b7", "r11 r12 r13")],
)
def test_it_melds_early_if_the_table_is_of_use(table, rack, expected):
    state = rk.GameState.from_position(table=table, racks=[rack, "b1"], pool="o1-13", melded=[False, True])
    assert laid(state) == expected


@pytest.mark.parametrize("draw_count", [1, 2])
@pytest.mark.parametrize(("players", "pool_end", "wanted"), [(2, "last_turn", 1), (3, "passes", 2), (4, "passes", 2)])
def test_it_gets_its_place_in_the_first_lap_with_no_pool(players, pool_end, wanted, draw_count):
    for pool_size in range(12, 16):
        state = hoarders(players, pool_size, rules=rk.Ruleset(pool_end=pool_end, draw_count=draw_count))
        while state.pool:
            view = state.view(state.current)
            state = state.apply(view.draw_or_pass if state.current else bots.expert(view))
        assert -state.current % players == wanted


def test_it_lays_tiles_if_a_house_rule_would_stop_it_going_out_at_once():
    assert laid(hoarders(2, 10, rules=rk.Ruleset(house_rules=[AtMost(20)]))) == ""
    assert laid(hoarders(2, 10, rules=rk.Ruleset(house_rules=[AtMost(4)]))) == "r10 r11 r12 r13"
