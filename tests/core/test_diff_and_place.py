from typing import NamedTuple

import pytest

import rummikub_core as rk
from tests.board.support import Family

from .support import refused
from .turns import random_turns


@pytest.mark.parametrize(
    ("before", "after", "stayed", "grew", "went", "new", "played"),
    [
        ("r1-3 | b1-3 | k1-6", "b1-4 | k1-3 | r1-3 | k4-6", [(0, 2)], [(1, 0)], [2], [1, 3], "b4"),
        ("r1-3 | r1-3", "r1-4 | r1-3", [(1, 1)], [(0, 0)], [], [], "r4"),
        ("r2-4 | r1-4", "r1-5 | r2-5", [], [(0, 1), (1, 0)], [], [], "r5 r5"),
        ("r2-4 | r1-4", "r1-5", [], [(0, 0)], [1], [], "r5"),
        ("r7 b7 j", "r7 b7 o7 j", [], [(0, 0)], [], [], "o7"),
        ("r7 b7 j", "r7 b7 o7", [], [], [0], [0], "o7"),
        ("r5 r6 j", "j r5 r6", [], [], [0], [0], ""),
        ("r7 j=7 j=7", "r7 j=8 j=9", [], [], [0], [0], ""),
        ("r7 j=7 j=7", "r7 j j", [(0, 0)], [], [], [], ""),
        ("r7 r6 r5 j", "j r5-8", [], [(0, 0)], [], [], "r8"),
    ],
)
def test_diff(before, after, stayed, grew, went, new, played):
    found = rk.diff(before, after)
    assert list(map(list, [found.stayed, found.grew, found.went, found.new])) == [stayed, grew, went, new]
    assert str(found.played) == played


class Piece(NamedTuple):
    tile: str
    home: str


def pieces(text, home):
    return [Piece(word.partition("=")[0], f"{home}{place}") for place, word in enumerate(text.split())]


def place(table, before, rack, **options):
    rows = [pieces(row, "abcdefgh"[index]) for index, row in enumerate(before.split("|"))]
    return rk.place(table, before=rows, rack=pieces(rack, "z"), tile_of=lambda piece: piece.tile, **options)


@pytest.mark.parametrize(
    ("table", "before", "rack", "homes"),
    [
        ("r3-5 | r1-3", "r3 r1 r2", "r3 r4 r5", "z0 z1 z2 | a0 a1 a2"),
        ("r1-4", "r1 r2 r3", "r3 r4", "a0 a1 a2 z1"),
        ("r1-4 | r1-3", "r1 r2 r3 | r1 r2 r3", "r4", "a0 a1 a2 z0 | b0 b1 b2"),
        ("r3-6 | r1-4", "r1 r2 r3 | r3 r4 r5", "r4 r6", "b0 b1 b2 z1 | a0 a1 a2 z0"),
        ("j r5 r6", "r5 r6 j", "", "a2 a0 a1"),
        ("r7 b7 j", "j b7 r7", "", "a0 a1 a2"),
        ("j r5 r6 r7", "r7 r6 r5 j", "", "a0 a1 a2 a3"),
        ("j r5-8", "r7 r6 r5 j", "r8", "z0 a0 a1 a2 a3"),
        ("r1-3 | r4-6", "r6 r5 r4 r3 r2 r1", "", "a3 a4 a5 | a0 a1 a2"),
        ("j r5 r6 j", "r5 r6 j", "j", "z0 a0 a1 a2"),
        ("r5 r6 j | j r5 r6", "j r5 r6 | r5 r6 j", "", "b0 b1 b2 | a0 a1 a2"),
    ],
)
def test_place(table, before, rack, homes):
    assert " | ".join(" ".join(piece.home for piece in row) for row in place(table, before, rack)) == homes


def test_every_piece_is_placed_once_and_every_set_is_named_once():
    for turn in random_turns(5, 300):
        if (table := turn.check().table) is None:
            continue
        rows = place(table, turn.before, turn.rack)
        assert [sorted(piece.tile for piece in row) for row in rows] == [sorted(map(str, each)) for each in table]
        homes = [piece.home for row in rows for piece in row]
        assert len(set(homes)) == len(homes)
        assert sum(home[0] != "z" for home in homes) == len(turn.before.replace("|", " ").split())
        found = rk.diff(turn.before, table, rules=turn.rules)
        assert sorted([*found.went, *(old for old, _ in found.stayed + found.grew)]) == [
            *range(turn.before.count("|") + 1)
        ]
        assert sorted([*found.new, *(new for _, new in found.stayed + found.grew)]) == [*range(len(table))]


def test_extra_sets():
    rules = rk.Ruleset(house_rules=[Family()])
    found = rk.diff("r13 r1 j | r4 b5 o6 | b13 b1 b2", "r4 b5 o6 | r12 r13 r1 j | b1-3 | b11-13", rules=rules)
    assert (found.stayed, found.grew, found.went, found.new) == (((1, 0),), ((0, 1),), (2,), (2, 3))
    rows = place("r12 r13 r1 r2 | r4 b5 j", "r2 r1 r13 | j r4 b5", "r12", rules=rules)
    assert [" ".join(piece.tile for piece in row) for row in rows] == ["r2 r1 r13 r12", "r4 b5 j"]


def test_pieces_that_cannot_make_the_table():
    with refused("r4 is among the pieces before, but not in the table to lay out"):
        place("r1-3", "r1 r2 r3 r4", "")
    with refused("r4 and r5 are in the table to lay out, but not among the pieces"):
        place("r1-5", "r1 r2 r3", "")
    with refused("tile_of must give exactly one tile for each piece"):
        place("r1-3", "r1-3", "")
    with refused("tile_of must be a function, not str"):
        rk.place("", before=[], rack=[], tile_of="tile")
