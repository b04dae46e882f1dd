"""What a round costs under rules that use nothing new, beside the latest release. Neither side is compiled."""

from statistics import median

import rummikub_core as rk
from rummikub_core import bots

from .report import show, timed
from .rivals import LATEST_RELEASE, not_compiled, release

ROUNDS = 6
REPEATS = 60


def moves_of(seed):
    """The table after each play of a round among greedy bots, or None for a draw or a pass."""
    state, moves = rk.GameState.deal(4, seed=seed), []
    while not state.is_over:
        move = bots.greedy(state.view(state.current))
        state = state.apply(move)
        moves.append(str(state.table) if isinstance(move, rk.Play) else None)
    return moves


def seconds_to_replay(rounds):
    """Make a view and a move for each turn, as a host does."""
    starts = [rk.GameState.deal(4, seed=seed) for seed in range(len(rounds))]
    tables = [[text and rk.Table.parse(text) for text in moves] for moves in rounds]

    def replay():
        for state, moves in zip(starts, tables, strict=True):
            for table in moves:
                view = state.view(state.current)
                state = state.apply(rk.Play(table) if table or view.must_play else view.draw_or_pass)

    return min(timed([replay] * 3))


def main():
    rounds = [moves_of(seed) for seed in range(ROUNDS)]
    with release(LATEST_RELEASE) as old, not_compiled() as new:
        ratios = [new(seconds_to_replay, rounds) / old(seconds_to_replay, rounds) for _ in range(REPEATS)]
    show(f"time for {sum(map(len, rounds))} moves over the latest release's", median(ratios), at_most=1.05)


if __name__ == "__main__":
    main()
