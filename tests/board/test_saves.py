"""A board's save."""

import json
from importlib.resources import files

import jsonschema
import pytest

import rummikub_core as rk
from tests.core.support import position, refused

STATE = position(["r4 b2", "k5 k9"], table="r7 j=7 j=7 | r1-3", pool="o6 k1")
BOARD = rk.Board.of(STATE.view(0)).follow(STATE.draw().view(0)).move([6], row=1).move([7], row=2).move([7], row=None)


def test_a_board_comes_back_with_all_that_it_can_undo():
    text = rk.dumps(BOARD)
    jsonschema.validate(json.loads(text), json.loads(files(rk).joinpath("schema.json").read_text(encoding="utf-8")))
    loaded = rk.loads(text, rk.Board)
    assert (loaded, loaded.undo().undo(), loaded.reset()) == (BOARD, BOARD.undo().undo(), BOARD.reset())
    assert (loaded.changed, loaded.verdict.sets[0].kind) == ({8}, "group")
    assert not [secret for secret in ("k5", "k9", "k1") if secret in text]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("pieces 0 tile", "r8", "$.pieces: the pieces must be the tiles of the view's table and rack"),
        ("pieces 0 tile", "r7 r8", "$.pieces[0].tile: a piece is one tile"),
        ("pieces 1 id", 0, "$.pieces[1].id: another piece has this id"),
        ("changed 0", 9, "$.changed[0]: no piece has this id"),
        ("layout rows 2", [0], "$.layout.rows[2][0]: this id is given twice"),
        ("history 0 rows 1", [3, 4], "$.history[0]: a piece of the table is in no row"),
        ("layout own", [6, 7], "$.layout.own: these must be the tiles of the view's rack"),
        ("layout pins 0 id", 0, "$.layout.pins[0].id: only a joker in a row takes a pin, once, and no mirror"),
        ("layout pins 0 number", 14, "$.layout.pins[0].number: the number must be from 1 to 13, not 14"),
        ("start rows 1", [3, 4, 5, 6], "$.start: a turn starts with the view's table and rack"),
        ("history", [{}] * 101, "$.history: the list has 101 items, and may have at most 100"),
    ],
)
def test_a_damaged_save_is_refused(path, value, message):
    save = place = json.loads(rk.dumps(BOARD))
    *keys, last = [int(key) if key.isdigit() else key for key in path.split()]
    for key in keys:
        place = place[key]
    place[last] = value
    with refused(message, rk.SaveError):
        rk.loads(save, rk.Board)


def test_a_save_cannot_swap_a_table_piece_for_its_twin_on_the_rack():
    save = json.loads(rk.dumps(rk.Board.from_position("r1-3", "r3", melded=True)))
    save["layout"] |= {"rows": [[0, 1, 3]], "own": [2]}
    with refused("$.layout: the seat's own pieces must be the same in every layout", rk.SaveError):
        rk.loads(save, rk.Board)
