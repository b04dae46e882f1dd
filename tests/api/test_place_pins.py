"""A host that follows the manual keeps every joker's number, in whatever order its pieces lay."""

from itertools import permutations

import pytest

import rummikub_core as rk


@pytest.mark.parametrize("text", ["r7 j=7 j=7", "r7 j=7 j=7 j=7", "j=5 j=6 r7", "r7 j j", "r12 j j", "r13 j=13 j=13"])
def test_place_lines_up_with_the_texts_of_a_set_whose_jokers_are_in_doubt(text):
    rules = rk.Ruleset(jokers=3)
    table = rk.Table.parse(text, rules=rules)
    for pieces in permutations(table[0].tiles):
        [row] = rk.place(table, before=[pieces], rack=[], tile_of=lambda piece: piece)
        assert [str(piece) for piece in row] == [each.partition("=")[0] for each in table[0].texts]


def test_a_group_whose_jokers_are_in_no_doubt_keeps_its_order():
    assert rk.place("r7 b7 j", before=[["j", "b7", "r7"]], rack=[], tile_of=str) == [["j", "b7", "r7"]]
