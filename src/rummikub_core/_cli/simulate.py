"""``rummikub simulate``."""

from __future__ import annotations

import argparse
import json
import secrets

import attrs

from .. import bots
from .._game.state import GameState
from ..bots._simulate import MAX_ROUNDS
from . import executors, options, status
from .progress import ProgressBar
from .roster import BOTS, bot_named
from .terminal import complain, say

SUMMARY = "play a tournament between bots"
DESCRIPTION = "Play a tournament between bots, whose seats rotate over the same deals."

_MOST_JOBS = 1024
_SEEDS = 10**9  # short enough to retype, and exact in every JSON reader


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    number = options.whole_number
    players = f"one for each seat, from: {', '.join(BOTS)} (default: patient greedy)"
    parser.add_argument("bots", metavar="BOT", nargs="*", default=["patient", "greedy"], help=players)
    parser.add_argument("--rounds", metavar="N", type=number(1, MAX_ROUNDS), default=100, help="(default: 100)")
    parser.add_argument("--seed", metavar="N", type=number(), help="the same seed gives the same result")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", metavar="N", type=number(1, _MOST_JOBS), help="play in N processes (default: 1)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster (needs the extra 'dask')")
    options.add_rules(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    """Play the tournament. However it ends, print the rounds that were finished."""
    rules, players = options.chosen_rules(args), [bot_named(name) for name in args.bots]
    seed = secrets.randbelow(_SEEDS) if args.seed is None else args.seed
    GameState.deal(len(players), seed=seed, rules=rules)  # refuses bad input before any process starts
    place = executors.processes(args.jobs or 1) if args.scheduler is None else executors.cluster(args.scheduler)
    bar, result, outcome, trouble = ProgressBar(args.rounds), None, status.YES, ""

    def note(so_far: bots.TournamentResult) -> None:
        nonlocal result
        result = so_far
        bar.show(so_far.rounds)

    try:
        with place as (executor, workers):
            bar.show(0)
            result = bots.tournament(
                players, rounds=args.rounds, seed=seed, rules=rules, executor=executor, workers=workers, progress=note
            )
    except bots.SimulationError as error:
        result, outcome, trouble = error.result, status.NO, str(error).partition("\n")[0]
    except KeyboardInterrupt:
        outcome, trouble = status.INTERRUPTED, f"Stopped after {result.rounds if result else 0} of {args.rounds} rounds"
    bar.clear()
    if trouble:
        complain(trouble)
    if result is not None and result.rounds:
        say(json.dumps(attrs.asdict(result)) if args.json else f"{result}, seed {result.seed}")
    return outcome
