"""Steps per second of masked random agents, in our environment and in PettingZoo's chess.

It needs the `pettingzoo` extra, and for chess the packages `chess` and `pygame-ce`.
"""

import os
import random
import time

import rummikub_core as rk
from rummikub_core.pettingzoo import rummikub_v0

from .report import show

STEPS = 5_000


def steps_per_second(env):
    """Whole episodes, with their resets, and with an observation and a mask at every step."""
    rng, steps, start = random.Random(0), 0, time.perf_counter()
    while steps < STEPS:
        env.reset(seed=steps)
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(int(rng.choice(observation["action_mask"].nonzero()[0])))
                steps += 1
    return steps / (time.perf_counter() - start)


def main():
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from pettingzoo.classic.chess import chess

    print(f"PettingZoo environment: masked random agents, at least {STEPS:,} steps each")
    peer = steps_per_second(chess.env())
    show("chess: steps per second", peer)
    for name, players in [("standard", 2), ("standard", 4), ("free-jokers", 4), ("xp", 6)]:
        ours = steps_per_second(rummikub_v0.env(players=players, rules=rk.edition(name)))
        show(f"rummikub_v0, {name}, {players} players: steps per second", ours)
        show("  times as many as chess", ours / peer)


if __name__ == "__main__":
    main()
