"""`solve` with Twist's special jokers, in units of rummikub-solver's median on the usual positions.

The method is that of bench_solver.py: a fresh process for each measurement, which solves each position once.
"""

import random

import rummikub_core as rk
from rummikub_core import bots
from tests.solver.twist_positions import TWIST, full_position

from .bench_solver import cases_of, describe, measure, ours, peer_median, positions_of, summary
from .report import show


def full_size_cases():
    """The small positions of the file are those that also count their plays."""
    solves = [case for case in cases_of("twist") if case["kind"] == "solve"]
    return [(case["before"], case["rack"]) for case in solves if "plays" not in case["best"]["twist"]]


def from_rounds(count):
    """The positions of melded players in rounds between greedy bots, who draw half the time so that racks fill."""
    chance, positions = random.Random(1), []
    for seed in range(count):
        state = rk.GameState.deal(players=2 + seed % 3, seed=seed, rules=TWIST)
        while state.result is None:
            view = state.view(state.current)
            if state.melded[state.current]:
                positions.append((str(state.table), str(view.rack)))
            state = state.apply(rk.Draw() if state.pool and chance.random() < 0.5 else bots.greedy(view))
    return positions


def hints(unit):
    positions = positions_of("twist-positions")
    print(f"\nTidy answers for the {len(positions)} positions of twist-positions.jsonl, in the peer's medians")
    for most in 0, 1, 2, None:
        run = measure(peer=False, positions=positions, edition="twist", fields={}, tidy=True, max_broken=most)
        show(f"max_broken={most}: median", summary(run)[0] / unit, at_most=3)
        show(f"max_broken={most}: slowest", max(run.seconds) / unit, at_most=100)
        show(f"max_broken={most}: not proved optimal", run.optimal.count(False), at_most=0)
        show(f"max_broken={most}: peak resident memory, MB", run.megabytes, at_most=50)


def main():
    unit = peer_median()
    positions = full_size_cases()
    run = ours(positions, "twist")
    middle, _, slow = summary(run)
    print(f"{len(positions)} full-size positions of twist.jsonl, tidy=False; the peer's median is {1000 * unit:.2f} ms")
    show("median, in the peer's medians", middle / unit, at_most=1)
    show("99th percentile, in the peer's medians", slow / unit, at_most=100)
    show("positions not proved optimal", run.optimal.count(False), at_most=0)
    show("peak resident memory, MB", run.megabytes)

    middle, _, slow = summary(ours(positions, "twist", tidy=True))
    show("tidy answers: median, in the peer's medians", middle / unit)
    show("tidy answers: 99th percentile, in the peer's medians", slow / unit)

    hints(unit)

    print(f"\n{'tidy=False, in the same unit':<46}{'median':>8}{'mean':>8}{'99th':>8}")
    describe("the same, without the rule on new sets", ours(positions, "twist", joker_needs_new_set=False), unit)
    describe("30 rounds between bots", ours(from_rounds(30), "twist"), unit)
    for jokers in 2, 4, 6, 8:
        positions = [full_position(seed, jokers) for seed in range(200)]
        describe(f"200 random positions with {jokers} jokers", ours(positions, "twist"), unit)


if __name__ == "__main__":
    main()
