"""The bots' win rates, how `skilled` is to play against, and how long `expert` thinks.

Give a fraction, such as 0.05, for a quick trial.
"""

import functools
import sys
import time
from pathlib import Path
from statistics import median

import rummikub_core as rk
from rummikub_core import bots
from rummikub_core.bots import beginner, casual, expert, greedy, patient, skilled
from tests.bots.players import staller
from tests.docs.code_blocks import blocks_of

from .bench_bots import process_pool, scaled
from .report import percentile, show

SEED = 50_000  # the bots were tuned on seeds below 1,000
ROUNDS = 1_000
TIMED_ROUNDS = 100


def counter(view):
    """Hoards. With no pool, it passes while its rack seems the lowest, and otherwise sheds its high tiles first."""
    if view.pool_size or view.solve(must_play=view.rack, tidy=False):
        return patient(view)
    racks = view.sample(bots.view_seed(view)).racks
    if rk.score_round(racks, rules=view.rules)[view.seat] > 0:
        return rk.Pass()
    high = view.solve(objective=lambda tile: tile.number if (tile.number or 0) > 6 else -1000, tidy=False)
    return rk.Play(high.table) if high else rk.Pass()


@functools.cache
def docs_searcher():
    page = Path(__file__).parents[1].joinpath("docs", "bots.md").read_text(encoding="utf-8")
    names = {"rk": rk, "bots": bots}
    exec(next(code for _, code, _ in blocks_of(page) if "def searcher" in code), names)
    return names["searcher"]


def searcher(view):
    return docs_searcher()(view)


# The players, and the least share of the rounds, in %, that the first should win.
MATCHES = [
    ([casual, beginner], 80),
    ([greedy, casual], 75),
    ([skilled, greedy], 60),
    ([skilled, greedy, greedy, greedy], 38),
    ([patient, greedy], 95),
    ([searcher, patient], 55),
    ([expert, greedy], 95),
    ([expert, skilled], None),
    ([expert, patient], 95),
    ([expert, staller], 90),
    ([expert, counter], None),
    ([expert, greedy, greedy, greedy], 70),
    ([expert, patient, patient, patient], 45),
    ([expert, staller, counter, patient], None),
]


def win_rates(scale):
    rounds = scaled(ROUNDS, scale)
    print(f"The first player's win rate in %, over {rounds:,} rounds, with its 95% interval")
    with process_pool(2) as pool:
        for players, least in MATCHES:
            standing = bots.tournament(players, rounds=rounds, seed=SEED, executor=pool).standings[0]
            names, rate, score = ", ".join(bot.__name__ for bot in players), standing.win_rate, standing.mean_score
            show(f"{names} ({100 * rate.low:.1f} to {100 * rate.high:.1f})", 100 * rate.value, at_least=least)
            if players[0] is skilled:
                show(f"  its mean score ({score.low:.1f} to {score.high:.1f})", score.value, at_least=0.01)


def liveliness(scale):
    rounds = scaled(ROUNDS, scale)
    logs = [bots.play_round([skilled, casual], seed=SEED + index).final.log for index in range(rounds)]
    laid = [[len(event.played) for event in log if event.seat == 0] for log in logs]
    turns = [tiles for each in laid for tiles in each]
    print(f"skilled against casual, over {rounds:,} rounds")
    show("turns in which it lays tiles, in %", 100 * sum(map(bool, turns)) / len(turns), at_least=40)
    show("its largest play in a round, at the median", median(max(each, default=0) for each in laid), at_most=10)


def thinking_time(scale):
    def timed_expert(view):
        start = time.process_time()
        move = expert(view)
        times.append(1000 * (time.process_time() - start))
        return move

    rounds = scaled(TIMED_ROUNDS, scale)
    print(f"Milliseconds for a move of expert, over {rounds} rounds")
    for others in ([staller], [greedy] * 3, [patient] * 3):
        times = []
        bots.tournament([timed_expert, *others], rounds=rounds, seed=SEED)
        against = f"against {len(others)} {others[0].__name__}"
        show(f"{against}: median", percentile(times, 50))
        show(f"{against}: 99th percentile", percentile(times, 99), at_most=100)
        show(f"{against}: slowest", max(times))


def main(scale=1.0):
    thinking_time(scale)
    liveliness(scale)
    win_rates(scale)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
