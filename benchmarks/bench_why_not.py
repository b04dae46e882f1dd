"""`why_not`, with its helpful tiles, beside one solve by rummikub-solver, on the solver benchmark's usual positions."""

from functools import partial
from statistics import median

import rummikub_core as rk

from .bench_solver import measure, positions_of
from .report import percentile, show, timed


def questions(positions, melded):
    """List the questions that have an answer: about each whole rack with no play, and each tile that no play lays."""
    racks, tiles = [], []
    for before, rack in positions:
        ask = partial(rk.why_not, rk.Table.parse(before), rk.Rack.parse(rack), melded=melded)
        can_play = partial(rk.can_play, *ask.args, melded=melded)
        racks += [] if can_play() else [ask]
        tiles += [partial(ask, tile=tile) for tile in dict.fromkeys(ask.args[1]) if not can_play(must_play=[tile])]
    return {"whole racks": racks, "single tiles": tiles}


def main():
    positions = positions_of("games", "dense")
    unit = median(measure(peer=True, positions=positions).seconds)
    print(f"why_not on {len(positions)} positions under standard, in rummikub-solver's median of {1000 * unit:.2f} ms")
    for melded in (True, False):
        for kind, calls in questions(positions, melded).items():
            times = [seconds / unit for seconds in timed(calls)]
            label = f"{len(calls)} {kind}{'' if melded else ', before the initial meld'}"
            show(f"{label}: median", median(times), at_most=1)
            show("  99th percentile", percentile(times, 99))


if __name__ == "__main__":
    main()
