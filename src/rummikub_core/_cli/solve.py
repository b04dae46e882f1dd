"""``rummikub solve``."""

from __future__ import annotations

import argparse
import json

from .._diff import diff
from .._solver.api import Solution, solve
from .._table import Table
from .._violations import counted
from . import options, status
from .terminal import say
from .wording import change_lines, show_tiles, table_lines

SUMMARY = "find the play that lays the most tiles"
DESCRIPTION = "Find the best play. The exit status is 0 if there is a play, 1 if there is none, and 2 for bad input."


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    parser.add_argument("--table", metavar="TEXT", required=True, help="the table, as in 'r4-6 | b7 k7 j'")
    options.add_mover(parser)
    options.add_rules(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    """Find the play and show it."""
    rules = options.chosen_rules(args)
    table = Table.parse(args.table, rules=rules)
    best = solve(table, args.rack, melded=not args.first_meld, rules=rules)
    if args.json:
        say(_as_json(table, best))
    else:
        say(*solution_lines(table, best))
        if best:
            say("The table after:", *table_lines(best.table))
    return status.YES if best else status.NO


def solution_lines(table: Table, best: Solution) -> list[str]:
    """Say what a solution lays and what it changes, and own up if the search was cut short."""
    if not best:
        return ["There is no play." if best.optimal else "The search reached its limit before it found a play."]
    doubt = [] if best.optimal else ["The search reached its limit, so there may be a better play."]
    played = f"Play {counted(len(best.played), 'tile')}: {show_tiles(best.played)}"
    return [played, *change_lines(table, best.table), *doubt]


def _as_json(table: Table, best: Solution) -> str:
    changes = diff(table, best.table)
    return json.dumps(
        {
            "played": str(best.played),
            "table": [str(each) for each in best.table],
            "optimal": best.optimal,
            "diff": {"stayed": changes.stayed, "grew": changes.grew, "went": changes.went, "new": changes.new},
        }
    )
