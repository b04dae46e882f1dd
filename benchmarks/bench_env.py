"""Steps per second of masked random agents: in our environments, in the first release's, and in PettingZoo's chess.

It needs the `pettingzoo` extra, and for chess the packages `chess` and `pygame-ce`.
"""

import os
import random
import time

import rummikub_core as rk
from rummikub_core.pettingzoo import rummikub_v0

from .report import per_second, show
from .rivals import first_release

ROUNDS = 30
CHESS_GAMES = 10


def timed_episode(env, seed):
    """Give the seconds and the steps of a whole episode, with its reset, and with a mask at every step."""
    rng, steps, start = random.Random(seed), 0, time.process_time()
    env.reset(seed=seed)
    for _ in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.step(None)
        else:
            env.step(int(rng.choice(observation["action_mask"].nonzero()[0])))
            steps += 1
    return time.process_time() - start, steps


def timed_round(name, players, seed):
    return timed_episode(rummikub_v0.env(players=players, rules=rk.edition(name)), seed)


def timed_against_greedy(seed):
    from rummikub_core.gymnasium import RummikubEnv  # the first release imports this module too

    env, rng, steps, terminated = RummikubEnv(), random.Random(seed), 0, False
    start = time.process_time()
    env.reset(seed=seed)
    while not terminated:
        terminated = env.step(rng.choice(env.action_masks().nonzero()[0]))[2]
        steps += 1
    return time.process_time() - start, steps


def main():
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from pettingzoo.classic.chess import chess

    print(f"Environments: masked random agents, {ROUNDS} rounds each")
    peer = per_second(timed_episode(chess.env(), seed) for seed in range(CHESS_GAMES))
    show("chess: steps per second", peer)
    with first_release() as old:
        for name, players in [("standard", 2), ("standard", 4), ("free-jokers", 4), ("xp", 6)]:
            rounds = [(name, players, seed) for seed in range(ROUNDS)]
            in_turns = [(timed_round(*each), old(timed_round, *each)) for each in rounds]
            ours, released = map(per_second, zip(*in_turns, strict=True))
            show(f"rummikub_v0, {name}, {players} players: steps per second", ours)
            show("  times as many as chess", ours / peer)
            show("  times as many as the first release", ours / released, at_least=5)
    show("RummikubEnv against greedy: choices per second", per_second(map(timed_against_greedy, range(ROUNDS))))


if __name__ == "__main__":
    main()
