"""One turn on a board: drags, undo, sorting, readings and places."""

import pickle

import pytest

import rummikub_core as rk
from tests.core.support import MostTiles, position, refused

from .support import Family, board_of, drag, find, grid, held, ids, lying

BOARD = board_of("r4 r5 r6 | b1 o1 k1", "r3 r7 b9 j")  # the rack has the ids 6 to 9
TWIST = rk.edition("twist")


def test_a_new_board_shows_the_view():
    assert (grid(BOARD), ids(BOARD.rack), held(BOARD)) == ([[0, 1, 2], [3, 4, 5]], [6, 7, 8, 9], "r3 r7 b9 j")
    assert (BOARD.changed, BOARD.laid, BOARD.touched, BOARD.can_undo) == (set(), set(), False, False)
    assert BOARD.verdict.violations[0].code == "nothing_played"
    assert (repr(BOARD), repr(BOARD.rack[0])) == ("<Board of seat 0: 2 rows, 4 on the rack>", "<Piece 6: r3>")


def test_a_board_is_a_value():
    moved = BOARD.move([7], row=0)
    assert moved.verdict
    assert {pickle.loads(pickle.dumps(moved)), BOARD.move([7], row=0)} == {moved} != {BOARD}
    with pytest.raises(AttributeError):
        moved.changed = frozenset()
    with pytest.raises(TypeError, match=r"comes from Board\.of\(\)"):
        rk.Board()


@pytest.mark.parametrize(
    ("pieces", "row", "index", "rows", "rack"),
    [
        ([7], 0, None, [[0, 1, 2, 7], [3, 4, 5]], [6, 8, 9]),
        ([9, 6], 0, 0, [[9, 6, 0, 1, 2], [3, 4, 5]], [7, 8]),
        ([0], 0, 2, [[1, 2, 0], [3, 4, 5]], [6, 7, 8, 9]),
        ([2, 8, 3], 2, None, [[0, 1], [4, 5], [2, 8, 3]], [6, 7, 9]),
        ([0, 1, 2], 1, 1, [[], [3, 0, 1, 2, 4, 5]], [6, 7, 8, 9]),
        ([9, 6], None, 1, [[0, 1, 2], [3, 4, 5]], [7, 9, 6, 8]),
    ],
)
def test_move(pieces, row, index, rows, rack):
    moved = BOARD.move(pieces, row=row, index=index)
    assert (grid(moved), ids(moved.rack), moved.laid) == (rows, rack, {6, 7, 8, 9} - set(rack))
    assert moved.undo() == BOARD


def test_a_laid_piece_may_go_back_and_its_row_stays():
    board = BOARD.move([6, 7], row=2).move([6], row=None).move([7], row=None, index=0)
    assert (grid(board)[2], ids(board.rack), board.touched) == ([], [7, 8, 9, 6], False)


@pytest.mark.parametrize(
    ("rows", "rack", "expected", "order"),
    [
        ([[None, 0, 1, 2, 7, None, None, 3, 4, 5]], [9, None, 8, 6], [[0, 1, 2, 7], [3, 4, 5]], [9, 8, 6]),
        ([[], [5, 4, 3], [None], [0, 1, 2, 9]], None, [[], [5, 4, 3], [], [0, 1, 2, 9]], [6, 7, 8]),
    ],
)
def test_arrange(rows, rack, expected, order):
    board = BOARD.arrange(rows=rows, rack=rack)
    assert (grid(board), ids(board.rack), board.verdict.legal) == (expected, order, True)
    assert board.undo() == BOARD


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BOARD.move([10], row=0), "No piece on this board has the id 10"),
        (lambda: BOARD.places(-1), "No piece on this board has the id -1"),
        (lambda: BOARD.move([6, 6], row=0), "The id 6 is given twice"),
        (lambda: BOARD.move([], row=0), "Name at least one piece to move"),
        (lambda: BOARD.move({6, 7}, row=0), "ids must be a list, which has an order, not set"),
        (lambda: BOARD.move([True], row=0), "A piece's id must be a whole number, not bool"),
        (lambda: BOARD.move([6], row=3), "row must be from 0 to 2, not 3"),
        (lambda: BOARD.move([0], row=0, index=3), "index must be from 0 to 2, not 3"),
        (lambda: BOARD.move([0], row=None), "What was on the table must stay there, so piece 0 cannot go to the rack"),
        (lambda: BOARD.arrange(rows=[[0, 1, 2, 3]]), "The layout leaves out pieces 4 and 5"),
        (lambda: BOARD.arrange(rows=grid(BOARD), rack=[6, 7, 8]), "The layout leaves out piece 9"),
        (lambda: BOARD.arrange(rows=grid(BOARD), rack=[6, 7, 8, 9, 0]), "The id 0 is given twice"),
        (
            lambda: BOARD.arrange(rows=[[0, 1, 2, 3]], rack=range(4, 10)),
            "What was on the table must stay there, so pieces 4 and 5 cannot go to the rack",
        ),
        (lambda: BOARD.arrange(rows=[[]] * 1001), "A board has at most 1000 rows, empty ones included"),
        (lambda: BOARD.lay_out("r4 r5 r6"), "b1, o1 and k1 are missing: a tile that was on the table must stay there"),
        (lambda: BOARD.steps_to("r4-8 | b1 o1 k1"), "r8 is not among the pieces of the table and the rack"),
        (lambda: BOARD.read_as(0, "r4 r5"), "A reading of row 0 must have all of that row's tiles, and no others"),
        (lambda: board_of("", "r1").readings(0), "This board has no rows"),
        (lambda: BOARD.sort("colours"), "Unknown order 'colours'. Did you mean 'colors'?"),
        (lambda: rk.Board.of(position(["r1", "r2"]).view(None)), "view must be a View, not SpectatorView"),
    ],
)
def test_what_is_refused(call, message):
    with refused(message):
        call()


def test_the_verdict_of_an_unfinished_turn_has_its_points_and_its_sets():
    board = drag(drag(board_of("r1-3", "b2 b3 b4 k9 k10", melded=False), "b2 b3 b4", 1), "k9 k10", 2)
    assert [each is not None for each in board.verdict.sets] == [True, True, False]
    assert (board.verdict.points_laid, board.verdict.points_short, board.verdict.violations[0].rows) == (9, 21, (2,))


def test_undo_goes_back_as_far_as_its_limit():
    boards = [BOARD]
    for count in range(rk.Board.MAX_UNDO + 2):
        boards.append(boards[-1].move([6], row=count % 2))
    board = boards[-1]
    for earlier in reversed(boards[2:-1]):
        board = board.undo()
        assert board.rows == earlier.rows
    assert not board.can_undo
    assert board.undo() == board


@pytest.mark.parametrize(
    ("by", "rack"),
    [
        ("colors", "r4 r9 r9 b1 b2 b9 k9 k13 j"),
        ("numbers", "b1 b2 r4 r9 r9 b9 k9 k13 j"),
        ("sets", "r9 b9 k9 b1 b2 j r4 r9 k13"),
    ],
)
def test_sorting_is_not_undone(by, rack):
    start = board_of("", "r4 r9 r9 b1 b2 b9 k9 k13 j", melded=False, house_rules=[MostTiles(3)])
    board = drag(drag(start, "j", None, 0), "k13", 0).sort(by)
    assert held(board) == rack.replace(" k13", "")
    assert held(board.undo()) == held(board.undo().undo()) == held(board.reset()) == rack
    assert board.reset().rows == ()


def test_a_rack_is_sorted_into_extra_sets_too():
    assert held(board_of("", "r1 r2 r7 r13", house_rules=[Family()]).sort("sets")) == "r13 r1 r2 r7"


def test_a_rack_with_no_set_is_sorted_by_colors():
    assert held(drag(board_of("", "r1 b5"), "b5", None, 0).sort("sets")) == "r1 b5"


def test_a_joker_keeps_its_meaning_until_its_row_changes():
    board = board_of("r7 j=7 j=7 | b1-3", "b4 k7", jokers=2)
    group = board.verdict.sets[0]
    assert group.kind == "group"
    for kept in drag(board, "b4", 1), board.arrange(rows=[[3, 4, 5], [0, 1, 2]]), board.move([0, 1, 2], row=2):
        assert group in drag(kept, "k7", len(kept.rows)).verdict.sets
    assert lying(drag(board, "k7", 0)) == "r7 j j k7 | b1 b2 b3"
    assert lying(drag(drag(board, "k7", 0), "k7", None)) == lying(board)


def test_a_player_chooses_another_reading():
    board = drag(board_of("", "r7 j j b1"), "r7 j j", 0)
    assert [each.value for each in board.readings(0)] == [24, 21, 21, 18]
    for reading in board.readings(0):
        chosen = board.read_as(0, reading)
        assert chosen.verdict.table[0] == chosen.readings(0)[0] == reading
        assert [chosen.stands_for(piece.id) for piece in chosen.rows[0]] == list(reading.stands_for)
        assert drag(chosen, "b1", 1).verdict.sets[0] == reading
        assert chosen.undo() == board


def test_the_readings_of_a_row_that_is_out_of_order():
    board = drag(board_of("", "r4 r5 r6", ordered_runs=True), "r6 r4 r5", 0)
    assert not board.verdict
    assert lying(board.read_as(0, *board.readings(0))) == "r4 r5 r6"
    board = drag(rk.Board.from_position("", "b4 b5 jd", melded=True, rules=TWIST), "b4 jd b5", 0)
    assert list(map(str, board.readings(0))) == ["b4 b5 jd", "jd b4 b5"]


def test_what_a_piece_stands_for():
    board = drag(board_of("", "r6 r7 j j b1"), "j r7 r6 j", 0)
    assert [str(face) for piece in board.rows[0] for face in board.stands_for(piece.id)] == ["r8", "r7", "r6", "r5"]
    assert board.stands_for(board.rack[0].id) == drag(board, "b1", 0).stands_for(board.rows[0][0].id) == ()


@pytest.mark.parametrize(
    ("row", "tile", "fields", "indexes"),
    [
        ("r4 r5 r6", "r7", {}, [3]),
        ("r4 r5 r6", "r3", {}, [0]),
        ("r4 r5 r6", "r5", {}, []),
        ("r4 r5 r6", "j", {}, [0, 3]),
        ("r11 r12 r13", "j", {}, [0]),
        ("r11 r12 r13", "r1", {"one_after_highest": True}, [3]),
        ("r6 r5 r4", "r7", {}, [0]),
        ("r6 r5 r4", "r7", {"ordered_runs": True}, []),
        ("r6 r4 r5", "r7", {}, []),
        ("r4 r6", "r5", {}, [1]),
        ("r4", "r5", {}, []),
        ("r4 r5 j", "r6", {}, [2]),
        ("k7 b7 o7", "r7", {}, [0, 1, 2, 3]),
        ("r4 r5 j", "j", {"jokers_per_set": 1}, []),
        ("b3 b4 jc", "r6", {"color_jokers": 1, "joker_release": "free"}, [3]),
        ("r1 r2", "r13", {"house_rules": [Family()]}, [0]),
        ("o6 r4", "b5", {"house_rules": [Family()]}, [1]),
        ("b3 b3", "jm", {"mirror_jokers": 1, "joker_release": "free"}, [1]),
    ],
)
def test_places(row, tile, fields, indexes):
    board = board_of("", f"{row} {tile}", **fields).lay_out([[], row])
    assert board.places(board.rack[0].id) == tuple((1, index) for index in indexes)


def test_the_places_of_a_piece_include_its_own_row():
    assert BOARD.move([7], row=0, index=1).places(7) == ((0, 3),)


def test_lay_out_moves_as_few_pieces_as_it_can():
    board = board_of("r4 r5 r6 | r6 r7 r8", "r6 r7 b1", copies=3)
    laid = board.move(find(board, "r7 b1"), row=0)
    assert grid(laid.lay_out(laid.play.rows)) == grid(laid)
    assert grid(laid.lay_out("r8 r7 r6 | r4 r5 r6 r7 | r6")) == [[5, 4, 3], [0, 1, 2, 7], [6]]
    assert grid(laid.lay_out("r4-8 | r6")) == [[0, 1, 2, 4, 5], [3]]


def test_lay_out_sends_a_laid_piece_back_for_its_twin_from_the_table():
    board = drag(board_of("b1 b2 j", "r5 j j", jokers=3), "j r5 j", 1).lay_out("b1 b2 | j r5 j")
    assert (grid(board), ids(board.rack)) == ([[0, 1], [4, 3, 2]], [5])


def test_a_row_may_be_read_as_text():
    board = drag(board_of("", "r5 r6 j"), "r5 r6 j", 0).read_as(0, "r6 r5 j=4")
    assert (grid(board), lying(board), board.verdict.sets[0].value) == ([[1, 0, 2]], "r6 r5 j=4", 15)


def test_a_set_that_is_laid_out_keeps_its_reading():
    board = board_of("r7 j=7 j=7", "b1-3", joker_release="free")
    assert lying(board.lay_out(rk.Table.parse("r7 j j | b1-3"))) == "r7 j=8 j=9 | b1 b2 b3"
    assert sentences(board, "r7 j j | b1-3") == ["Lay b1 b2 b3 from your rack as a new set 2."]


def sentences(board, table):
    steps = board.steps_to(table)
    assert steps[-1][1].verdict.sets.count(None) == grid(steps[-1][1]).count([])
    return [str(step) for step, _ in steps]


def test_steps_start_from_the_rows_as_they_lie():
    board = drag(drag(BOARD.lay_out("r6 r5 r4 | k1 b1 o1"), "b9 r3", 2), "k1", 0, 1)
    assert sentences(board, "r3-7 | b1 o1 k1") == [
        "Move b9 from set 3 to your rack.",
        "Move k1 from set 1 to set 2, making b1 o1 k1.",
        "Move r3 from set 3 to set 1.",
        "Add r7 from your rack to set 1, making r7 r6 r5 r4 r3.",
    ]
    (step, after), *_ = board.steps_to("r3-7 | b1 o1 k1")
    assert (step.source, step.target, held(after), after.undo()) == (2, None, "r7 b9 j", board)
    assert BOARD.steps_to(BOARD.view.table) == ()


def test_only_a_laid_piece_goes_back_though_its_twin_is_the_loose_one():
    board = board_of("r4 r5 r6", "r6 b1").arrange(rows=[[0, 1, 3], [2]])
    assert sentences(board, "r4-6") == [
        "Move r6 from set 1 to your rack.",
        "Move r6 from set 2 to set 1, making r4 r5 r6.",
    ]
    assert grid(board.steps_to("r4-6")[-1][1]) == [[0, 1, 2], []]


def test_a_row_that_is_only_out_of_order_takes_one_step():
    board = drag(board_of("", "r4 r5 r6", ordered_runs=True), "r6 r5 r4", 0)
    assert sentences(board, "r4-6") == ["Rearrange set 1 as r4 r5 r6."]
