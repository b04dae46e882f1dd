"""From one view to the next."""

import attrs

import rummikub_core as rk
from tests.core.support import position, refused

from .support import drag, find, grid, held, ids, lying


def start(table, mine, theirs, pool="k13 k12 k11", **options):
    state = position([mine, theirs], table=table, pool=pool, **options)
    return state, rk.Board.of(state.view(0))


def changed(board):
    return " ".join(str(piece) for row in (*board.rows, board.rack) for piece in row if piece.id in board.changed)


def test_my_play_stays_as_i_laid_it():
    state, board = start("r1-3 | b1-4", "r7 r7 r8 r9 k5 j", "o1")
    second_seven = find(board, "r7 r7")[1]
    board = board.move([0, 1, 2], row=2).move([*find(board, "r9 r8"), second_seven, *find(board, "j")], row=3)
    after = board.follow(state.apply(board.play).view(0))
    assert (grid(after), after.rack) == (grid(board)[1:], board.rack)
    assert (lying(after), after.changed, after.can_undo) == ("b1 b2 b3 b4 | r1 r2 r3 | r9 r8 r7 j", set(), False)


def test_sets_that_another_player_left_alone_stay_where_and_as_they_lay():
    state, board = start("r1-3 | b1-6 | r9 b9 k9 | o5-7", "k1", "o4 k4 k5 k6 k7", current=1)
    board = board.lay_out("k9 r9 b9 | r3 r2 r1 | b1-6 | o7 o6 o5")
    after = board.follow(state.play("k4-6 | o4-7 | b4-6 | r9 b9 k9 | b1-3 | r1-3").view(0))
    assert lying(after) == "k9 r9 b9 | r3 r2 r1 | b1 b2 b3 | o7 o6 o5 o4 | k4 k5 k6 | b4 b5 b6"
    assert grid(after)[:2] == grid(board)[:2]
    assert changed(after) == "o4 k4 k5 k6 b4 b5 b6"


def test_a_new_set_fills_the_place_of_one_that_went():
    state, board = start("r1-3 | r4-7 | b1-3", "k1", "k4 k5 k6 k9", current=1)
    assert lying(board.follow(state.play("b1-3 | r1-7 | k4-6").view(0))).startswith("k4 k5 k6 | r1 r2")


def test_a_joker_that_joins_a_run_is_the_new_piece():
    state, board = start("r5 r6 j", "k1", "j k9", current=1)
    after = board.follow(state.play("j r5 r6 j").view(0))
    assert (grid(after), after.changed) == ([[4, 0, 1, 2]], {4})


def test_a_draw_takes_an_unfinished_turn_back_and_its_tile_goes_last():
    state, board = start("r1-4", "r5 b2 b9", "o1", pool="r5 k1")
    board = drag(board, "b9", None, 0)
    after = drag(drag(board, "r5", 0), "r1", 1).follow(state.draw().view(0))
    assert (after.rows, after.rack[:-1], held(after)) == (board.rows, board.rack, "b9 r5 b2 r5")
    assert after.changed == {after.rack[-1].id}
    assert after.follow(state.draw().draw().view(0)).changed == set()


def test_an_unfinished_turn_outlasts_a_resignation():
    state = position(["r4 b2", "o1", "o2"], table="r1-3", pool="k1")
    board = drag(rk.Board.of(state.view(0)), "b2", 1)
    after = board.follow(state.resign(2).view(0))
    assert (after.rows, after.view.resigned, after.undo().rows) == (board.rows, {2}, board.undo().rows)


def test_a_play_that_was_not_made_on_the_board_takes_its_pieces_from_the_rack():
    state, board = start("r1-3", "r4 b2 b9", "o1")
    after = drag(board, "b2", 0).follow(state.play("r1-4").view(0))
    assert (grid(after), ids(after.rack), after.changed) == ([[0, 1, 2, 3]], [4, 5], {3})


def test_views_may_be_skipped():
    state, board = start("r1-3", "r4 b2", "o1", pool="k1 r4 k2")
    board = drag(board, "r4", 0)
    after = board.follow(state.apply(board.play).draw().draw().view(0))
    assert (after.rows, held(after), changed(after)) == (board.rows, "b2 r4", "r4")


def test_a_board_follows_a_move_that_is_taken_back():
    state, _ = start("r1-3", "r4 b2", "o1")
    back = rk.Board.of(state.play("r1-4").view(0)).follow(state.view(0))
    assert (grid(back), held(back), changed(back)) == ([[0, 1, 2]], "b2 r4", "r4")


def test_ids_tell_nothing_of_hidden_tiles():
    def saved(theirs, pool):
        state, board = start("r1-3", "r4 b2", theirs, pool=pool, current=1)
        return board.follow(state.play("r1-4").draw().view(0))

    assert saved("r4 b2 o5", "o5 k1") == saved("k9 r4 k1", "o5 j")


def test_views_that_a_board_cannot_follow():
    state, board = start("r1-3", "r4 b2", "o1")
    with refused("This is the board of seat 0, and the view is that of seat 1"):
        board.follow(state.view(1))
    with refused("The view is of a round with other rules. Start a new board with Board.of(view)"):
        board.follow(rk.GameState.deal(2, rules=rk.edition("sabra")).view(0))


@attrs.frozen
class EasierOnceAlone:
    name = "easier_once_alone"

    def turn_rules(self, view, seat, rules):
        return rules.replace(initial_meld=6) if view.resigned else rules


def test_the_verdict_is_by_the_rules_of_the_turn():
    state = position(["r1-4", "o1", "o2"], pool="k1", melded=[False] * 3, house_rules=[EasierOnceAlone()])
    board = drag(rk.Board.of(state.view(0)), "r1 r2 r3", 0)
    assert board.verdict.points_short == 24
    assert board.follow(state.resign(2).view(0)).verdict.legal
