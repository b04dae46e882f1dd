"""The speed of playouts, and how a tournament scales. Give a fraction, such as 0.05, for a quick trial."""

import functools
import gc
import multiprocessing
import sys
import time
import tracemalloc
from collections import deque
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

import rummikub_core as rk
from rummikub_core import bots

from .report import per_second, show
from .rivals import first_release

SEED = 20_000
FREE_JOKERS = rk.edition("free-jokers")


def scaled(rounds, scale):
    return max(4, round(rounds * scale / 4) * 4)


def process_pool(workers):
    return ProcessPoolExecutor(workers, mp_context=multiprocessing.get_context("spawn"))


def timed_playout(seed):
    start = time.process_time()
    record = bots.play_round([bots.greedy] * 4, seed=seed)
    return time.process_time() - start, len(record.moves)


def playouts(scale):
    seeds = range(SEED, SEED + scaled(200, scale))
    with first_release() as old:
        in_turns = [(timed_playout(seed), old(timed_playout, seed)) for seed in seeds]
    ours, released = map(per_second, zip(*in_turns, strict=True))
    print(f"Four-player greedy playouts, {len(seeds)} rounds")
    show("moves a second", ours)
    show("times as many as the first release", ours / released, at_least=4)


@functools.cache
def warm_peer():
    from .peer import Peer  # slow to import, and the other worker processes do not need it

    peer = Peer(FREE_JOKERS)
    for melded in (False, True):  # it compiles each problem on first use
        peer.solve([], ["r10", "r11", "r12", "b1"], melded)
    return peer


def peer_greedy(view):
    rows = warm_peer().solve(view.table, view.rack, view.melded[view.seat])
    if rows is not None:
        return rk.Play(rows)
    return view.draw_or_pass


def timed_round(bot, seed):
    if bot is peer_greedy:
        warm_peer()
    start = time.perf_counter()
    record = bots.play_round([bot] * 4, seed=seed, rules=FREE_JOKERS)
    return time.perf_counter() - start, len(record.moves)


def self_play(scale):
    seeds, theirs, ours, left_out = deque(range(SEED, SEED + scaled(100, scale))), [], [], []
    while seeds:
        # GLPK aborts its whole process on some first melds, so the peer has a process of its own.
        with process_pool(1) as pool:
            while seeds:
                seed = seeds.popleft()
                try:
                    theirs.append(pool.submit(timed_round, peer_greedy, seed).result())
                except (BrokenExecutor, bots.BotError) as error:
                    left_out.append(f"seed {seed}, {type(error).__name__}")
                    break
                ours.append(timed_round(bots.greedy, seed))  # in turns, so that a busy spell slows both

    print(f"Four-player greedy self-play under free-jokers, {len(ours)} rounds")
    for reason in left_out:
        print(f"  left out for both, because the peer failed: {reason}")
    (their_seconds, their_moves), (our_seconds, our_moves) = (
        map(sum, zip(*each, strict=True)) for each in (theirs, ours)
    )
    show("rounds a second, with rummikub-solver (GLPK_MI)", len(theirs) / their_seconds)
    show("rounds a second, ours", len(ours) / our_seconds)
    show("times faster, by rounds", their_seconds / our_seconds, at_least=10)
    show("times faster, by moves", their_seconds / their_moves / (our_seconds / our_moves), at_least=10)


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
    show("times faster with 2", seconds[0] / seconds[1], at_least=1.7)


def quitter(view):
    return rk.Resign(view.seat)


def empty_the_free_lists(result):
    """CPython keeps up to 2,000 freed tuples of each size, which would pass for growth until it had them all."""
    if result.rounds % 800 == 0:
        gc.collect()


def memory(scale):
    rounds, peaks = max(400, scaled(4000, scale)), []  # fewer would not fill the window of batches in flight
    with process_pool(2) as pool:
        bots.tournament([quitter] * 2, rounds=rounds, seed=SEED, executor=pool)  # so that no peak holds an import
        for count in (rounds, 10 * rounds):
            tracemalloc.start()
            bots.tournament([quitter] * 2, rounds=count, seed=SEED, executor=pool, progress=empty_the_free_lists)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
    print(f"Peak memory of the process that runs a tournament, {10 * rounds:,} rounds against {rounds:,}")
    print(f"  {peaks[1] / 1000:.0f} kB against {peaks[0] / 1000:.0f} kB")
    show("times as much", peaks[1] / peaks[0], at_most=1.5)


def main(scale=1.0):
    for part in (playouts, self_play, workers, memory):
        part(scale)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
