"""The bots' strength and speed, and how a tournament scales. Give a fraction, such as 0.05, for a quick trial."""

import multiprocessing
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import rummikub_core as rk
from rummikub_core import bots

from .peer import Peer
from .report import show

SEED = 20_000  # `patient` was tuned on other deals


def show_floor(label, figure, floor):
    print(f"  {label:<62}{figure:>10,.2f}   at least {floor:<6g} {'met' if figure >= floor else 'MISSED'}")


def scaled(rounds, scale):
    return max(4, round(rounds * scale / 4) * 4)


def process_pool(workers):
    return ProcessPoolExecutor(workers, mp_context=multiprocessing.get_context("spawn"))


def strength(scale):
    for players, rounds in ((2, scaled(2000, scale)), (4, scaled(1000, scale))):
        with process_pool(2) as pool:
            line_up = [bots.patient] + [bots.greedy] * (players - 1)
            result = bots.tournament(line_up, rounds=rounds, seed=SEED, executor=pool)
        patient = result.standings[0]
        print(f"patient against greedy, {players} players, {rounds:,} rounds")
        print(f"  wins {patient.win_rate:.1%}, scores {patient.mean_score:+.1f}")
        show_floor("win rate in %, the low end of its interval", 100 * patient.win_rate.low, 100 / players)


def self_play(scale):
    rules, rounds = rk.edition("free-jokers"), scaled(100, scale)
    peer, refused = Peer(rules), []

    def peer_greedy(view):
        rows = peer.solve(view.table, view.rack, view.melded[view.seat])
        if rows is not None:
            return rk.Play(rows)
        return rk.Draw() if view.pool_size else rk.Pass()

    # The two take each deal in turn, so that a busy spell on the machine slows both.
    seconds, moves = [0.0, 0.0], [0, 0]
    for seed in range(SEED, SEED + rounds):
        start = time.perf_counter()
        try:
            theirs = bots.play_round([peer_greedy] * 4, seed=seed, rules=rules)
        except bots.BotError as error:
            refused.append(error)
            continue
        middle = time.perf_counter()
        ours = bots.play_round([bots.greedy] * 4, seed=seed, rules=rules)
        seconds = [seconds[0] + middle - start, seconds[1] + time.perf_counter() - middle]
        moves = [moves[0] + len(theirs.moves), moves[1] + len(ours.moves)]

    rounds -= len(refused)
    print(f"Four-player greedy self-play under free-jokers, {rounds} rounds")
    for error in refused:
        print(f"  left out for both: {error}")
    show("rounds a second, with rummikub-solver (GLPK_MI)", rounds / seconds[0])
    show("rounds a second, ours", rounds / seconds[1])
    show_floor("times faster, by rounds", seconds[0] / seconds[1], 10)
    show_floor("times faster, by moves", seconds[0] / moves[0] / (seconds[1] / moves[1]), 10)


def workers(scale):
    rounds, seconds, results = scaled(2000, scale), [], []
    for count in (1, 2):
        with process_pool(count) as pool:
            start = time.perf_counter()
            results.append(bots.tournament([bots.greedy, bots.patient] * 2, rounds=rounds, seed=SEED, executor=pool))
            seconds.append(time.perf_counter() - start)
    assert results[0] == results[1]
    print(f"A four-player tournament of {rounds:,} rounds, with the start of the workers")
    show("rounds a second, 1 worker process", rounds / seconds[0])
    show_floor("times faster with 2", seconds[0] / seconds[1], 1.7)


def quitter(view):
    return rk.Resign(view.seat)


def memory(scale):
    rounds, peaks = scaled(4000, scale), []
    with process_pool(2) as pool:
        bots.tournament([quitter] * 2, rounds=rounds, seed=SEED, executor=pool)  # so that no peak holds an import
        for count in (rounds, 10 * rounds):
            tracemalloc.start()
            bots.tournament([quitter] * 2, rounds=count, seed=SEED, executor=pool)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
    print(f"Peak memory of the process that runs a tournament, {10 * rounds:,} rounds against {rounds:,}")
    show("times as much", peaks[1] / peaks[0], at_most=1.5)


def main(scale=1.0):
    for part in (strength, self_play, workers, memory):
        part(scale)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
