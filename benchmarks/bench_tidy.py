"""Tidy answers and `max_broken` beside rummikub-solver, on the positions and by the method of the solver benchmark."""

from functools import partial
from statistics import median

import rummikub_core as rk

from .bench_solver import ROUNDS, hard_positions_by_edition, measure, ours, positions_of, summary
from .report import percentile, show, timed


def beside_the_peer(positions):
    """The solvers take turns, and each figure is the median of the rounds. Returns the peer's median."""
    rounds = [
        (
            summary(measure(peer=True, positions=positions)),
            summary(ours(positions, "free-jokers", tidy=True)),
            summary(ours(positions, "standard", tidy=True)),
        )
        for _ in range(ROUNDS)
    ]
    print(f"Tidy answers for {len(positions)} melded positions of games.jsonl and dense.jsonl, under free-jokers")
    for index, (name, target) in enumerate([("median", 30), ("total", 15), ("99th percentile", 8)]):
        ratio = median(peer[index] / free[index] for peer, free, _ in rounds)
        show(f"times faster than rummikub-solver, {name}", ratio, at_least=target)
    show("standard over free-jokers, total", median(standard[1] / free[1] for _, free, standard in rounds))
    return median(peer[0] for peer, _, _ in rounds)


def hard_positions(unit):
    runs = [ours(positions, edition, tidy=True) for edition, positions in hard_positions_by_edition().items()]
    print("Tidy answers for hard-positions.jsonl, with a fresh process for each edition")
    show("the slowest, in the peer's medians", max(max(run.seconds) for run in runs) / unit, at_most=50)
    show("peak resident memory, MB", max(run.megabytes for run in runs), at_most=50)


def with_a_limit(positions, unit):
    parsed = [(rk.Table.parse(before), rk.Rack.parse(rack)) for before, rack in positions]
    print("The first positions under standard, with max_broken and tidy=False, in the peer's medians")
    for most in 0, 1, 2:
        seconds = timed([partial(rk.solve, *each, melded=True, max_broken=most, tidy=False) for each in parsed])
        show(f"max_broken={most}, median", median(seconds) / unit)
        show(f"max_broken={most}, 99th percentile", percentile(seconds, 99) / unit)


def main():
    positions = positions_of("games", "dense")
    unit = beside_the_peer(positions)
    hard_positions(unit)
    with_a_limit(positions, unit)


if __name__ == "__main__":
    main()
