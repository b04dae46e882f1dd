"""A drag with its verdict, and `places`, in units of `Counter(after) - Counter(before)`, and how `steps` scales."""

import random
from collections import Counter
from functools import partial
from statistics import median

import rummikub_core as rk

from .report import percentile, show, timed

FEWEST_SETS = 6
ROUNDS = 12


def mid_game_boards(rules):
    """One board for each table of greedy play that is large enough."""
    boards = {}
    for seed in range(ROUNDS):
        state = rk.GameState.deal(4, seed=seed, rules=rules)
        while not state.is_over:
            view = state.view(state.current)
            if len(view.table) >= FEWEST_SETS:
                boards[view.table] = rk.Board.of(view)
            best = view.solve(tidy=False)
            state = state.play(best.table) if best else state.apply(view.draw_or_pass)
    return list(boards.values())


def subtract(after, before):
    return Counter(after) - Counter(before)


def drag(board, piece, row):
    return board.move([piece.id], row=row).verdict


def units(boards, call_for):
    """Time one call on each board, beside the unit on that board's tiles."""
    calls = []
    for board in boards:
        tiles = [str(piece) for row in board.rows for piece in row]
        calls += [partial(subtract, [*tiles, str(board.rack[0])], tiles), call_for(board)]
    times = timed(calls)
    unit = median(times[::2])
    return [time / unit for time in times[1::2]]


def steps_seconds(highest):
    """Turn a whole box of 8 colours and 4 copies from runs of three into groups of four."""
    rules = rk.Ruleset(colors=8, highest=highest, copies=4)
    runs = [f"{color}{low}-{low + 2}" for color in "rbokgpwc" for low in range(1, highest, 3)] * 4
    groups = [f"{colors}{number}" for colors in ("rbok", "gpwc") for number in range(1, highest + 1)] * 4
    before, after = (rk.Table.parse(rows, rules=rules) for rows in (runs, groups))
    return min(timed([partial(rk.steps, before, after)] * 3)), len(before.tiles)


def main():
    chance = random.Random(23)

    def any_piece(board):
        return chance.choice([piece for row in (*board.rows, board.rack) for piece in row])

    kinds = {
        "a drag with its verdict": lambda board: partial(
            drag, board, any_piece(board), chance.randint(0, len(board.rows))
        ),
        "places for one piece": lambda board: partial(board.places, any_piece(board).id),
    }
    for name in "standard", "twist":
        boards = mid_game_boards(rk.edition(name))
        print(f"{name}: {len(boards)} mid-game tables, and a random piece of each. Units:")
        for label, call_for in kinds.items():
            found = units(boards, call_for)
            show(f"{label}, median", median(found), at_most=10)
            show("    90th percentile", percentile(found, 90))

    (short, few), (long, many) = steps_seconds(6), steps_seconds(24)
    print(f"steps, from runs to groups, on {many} tiles against {few}:")
    show("the time as a multiple, which is at most quadratic", long / short, at_most=(many / few) ** 2)
    show("the larger table, in milliseconds", 1000 * long)


if __name__ == "__main__":
    main()
