"""Whole rounds through boards alone, with random drags, undos and reloads."""

import random
from collections import Counter
from contextlib import suppress

import pytest

import rummikub_core as rk
from rummikub_core import render

from .support import Family, grid, ids

RULESETS = {
    **rk.EDITIONS,
    "ordered, with a 1 after 13": rk.Ruleset(one_after_highest=True, ordered_runs=True),
    "many copies": rk.Ruleset(highest=7, copies=4, jokers=6),
    "family": rk.Ruleset(house_rules=[Family()]),
}
QUICK = "standard", "twist"


def places_by_trial(board, moved):
    """Try every place, and keep those where the row reads as a set in the order in which it lies."""
    (piece,) = [piece for row in (*board.rows, board.rack) for piece in row if piece.id == moved]
    found = []
    for row, pieces in enumerate(board.rows):
        others = [each.tile for each in pieces if each != piece]
        for index in range(len(others) + 1):
            tiles = (*others[:index], piece.tile, *others[index:])
            with suppress(rk.InvalidSetError):
                made = rk.Set.parse(tiles, rules=board.view.rules)
                if made.kind == "group" or made.tiles in (tiles, tiles[::-1]):
                    found.append((row, index))
    return found


class Seat:
    """A player whose every board is checked against all the pieces that they have seen."""

    def __init__(self, view, chance):
        self.chance, self.seen = chance, {}
        self.take(rk.Board.of(view), new=True)

    def take(self, board, *, new=False):
        pieces = [piece for row in (*board.rows, board.rack) for piece in row]
        now = {piece.id: piece.tile for piece in pieces}
        assert len(now) == len(pieces)
        assert self.seen.items() <= now.items() if new else self.seen == now
        assert Counter(now.values()) == Counter(board.view.table.tiles + board.view.rack)
        assert Counter(now[each] for each in board.laid) == Counter(board.verdict.played)
        self.board, self.seen = board, now

    def fiddle(self):
        chance, board = self.chance, self.board
        some = chance.sample(sorted(self.seen), min(len(self.seen), chance.randint(1, 3)))
        match chance.choice(["drag"] * 4 + ["back", "place", "grid", "reading", "undo", "undo", "sort"]):
            case "drag":
                row = chance.randint(0, len(board.rows))
                stay = len(set([*grid(board), []][row]) - set(some))
                self.take(board.move(some, row=row, index=chance.randint(0, stay)))
                assert self.board.undo() == board
            case "back" if board.laid:
                self.take(board.move([chance.choice(sorted(board.laid))], row=None))
            case "place":
                assert list(board.places(some[0])) == places_by_trial(board, some[0])
                for row, index in board.places(some[0]):
                    self.take(board.move(some[:1], row=row, index=index))
                    assert self.board.verdict.sets[row]
            case "grid":
                lines = [row[:: chance.choice([1, -1])] for row in grid(board)]
                chance.shuffle(lines)
                self.take(board.arrange(rows=[[cell for row in lines for cell in (*row, None)]], rack=ids(board.rack)))
            case "reading" if board.rows:
                row = chance.randrange(len(board.rows))
                for reading in board.readings(row):
                    self.take(board.read_as(row, reading))
                    assert self.board.verdict.sets[row] == reading
            case "undo":
                self.take(board.undo())
            case "sort":
                self.take(board.sort(chance.choice(["colors", "numbers", "sets"])))
                assert self.board.rows == board.rows

    def reload(self):
        loaded = rk.loads(rk.dumps(self.board), rk.Board, house_rules=[Family])
        assert loaded == self.board
        assert render.svg(loaded) == render.svg(self.board)
        self.take(loaded)

    def make(self, table):
        """Ask for the steps again after each one, as a player who takes one hint at a time does."""
        steps = self.board.steps_to(table)
        while steps:
            step, after = steps[0]
            where = [{piece: at for at, row in enumerate(each.rows) for piece in row} for each in (self.board, after)]
            moved = [piece for piece in {*where[0], *where[1]} if where[0].get(piece) != where[1].get(piece)]
            assert {(where[0].get(piece), where[1].get(piece)) for piece in moved} <= {(step.source, step.target)}
            assert step.source == step.target or sorted(piece.tile for piece in moved) == sorted(step.tiles)
            self.take(after)
            steps, before = after.steps_to(table), steps
            assert len(steps) < len(before)
        assert self.board.verdict.table == table

    def follow(self, view, *, moved):
        before = self.board
        self.take(before.follow(view), new=True)
        if (view.table, view.rack) == (before.view.table, before.view.rack):
            assert (self.board.rows, self.board.rack) == (before.rows, before.rack)
            return
        board, start = self.board, before if moved else before.reset()
        assert rk.Table.parse(board.play.rows, rules=view.rules) == view.table
        assert board.rack[: len(start.rack)] == start.rack
        assert set(self.seen) - {piece.id for row in (*start.rows, start.rack) for piece in row} <= board.changed
        kept = Counter(filter(None, start.verdict.sets)) & Counter(view.table)
        same = [row for row in board.rows if set(row) in map(set, start.rows) and board.changed.isdisjoint(ids(row))]
        assert len(same) >= kept.total()


def play_round(rules, seed):
    chance, state = random.Random(seed), rk.GameState.deal(3, seed=seed, rules=rules)
    seats = [Seat(state.view(seat), chance) for seat in range(3)]
    while not state.is_over:
        mover = seats[state.current]
        for seat in mover, chance.choice(seats):
            for _ in range(chance.randint(0, 4)):
                seat.fiddle()
        if chance.random() < 0.1:
            mover.reload()
        if best := mover.board.view.solve(tidy=chance.random() < 0.5, max_nodes=2000):
            mover.make(best.table)
        state = state.apply(mover.board.play if best else mover.board.view.draw_or_pass)
        for index, seat in enumerate(seats):
            seat.follow(state.view(index), moved=bool(best) and seat is mover)
    return state


@pytest.mark.parametrize(
    "name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in RULESETS]
)
def test_no_piece_is_ever_lost_or_doubled(name):
    assert play_round(RULESETS[name], 23).table
