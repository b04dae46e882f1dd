"""`solve` on the large racks of bots that hoard tiles, in units of rummikub-solver's median."""

from collections import defaultdict
from unittest.mock import patch

import rummikub_core as rk
from rummikub_core import bots
from rummikub_core._solver import tidy

from .bench_solver import ours, peer_median
from .report import show

TURNS = 10_000
FIRST_SEED = 900_000  # nothing was tuned on these rounds
PLAYERS = bots.patient, bots.greedy, bots.patient, bots.greedy


def turns_by_edition():
    """The positions of `patient` once it has melded, in rounds of every edition but Twist."""
    editions, turns = [name for name in rk.EDITIONS if name != "twist"], defaultdict(list)
    seed = FIRST_SEED
    while True:
        seed += 1
        edition = editions[seed % len(editions)]
        state = rk.GameState.deal(2 + seed // len(editions) % 3, seed=seed, rules=rk.edition(edition))
        while not state.is_over:
            view, player = state.view(state.current), PLAYERS[state.current]
            if player is bots.patient and view.melded[view.seat]:
                turns[edition].append((str(view.table), str(view.rack)))
                if sum(map(len, turns.values())) == TURNS:
                    return turns
            state = state.apply(player(view))


def main():
    unit, turns = peer_median(), turns_by_edition()
    with patch.object(tidy, "_second_best", wraps=tidy._second_best) as used_up:
        for edition, positions in turns.items():
            for position in positions:
                rk.solve(*position, melded=True, rules=rk.edition(edition))
    rough, neat = ([ours(positions, name, tidy=each) for name, positions in turns.items()] for each in (False, True))
    print(f"{TURNS:,} turns of patient; the peer's median is {1000 * unit:.2f} ms")
    show("tidy answers that use up their allowance", used_up.call_count, at_most=0)
    show("answers not proved optimal", sum(run.optimal.count(False) for run in rough), at_most=0)
    show(
        "the slowest with tidy=False, in the peer's medians", max(max(run.seconds) for run in rough) / unit, at_most=10
    )
    show("the slowest tidy answer, in the peer's medians", max(max(run.seconds) for run in neat) / unit)
    show("peak resident memory, MB", max(run.megabytes for run in rough + neat), at_most=50)


if __name__ == "__main__":
    main()
