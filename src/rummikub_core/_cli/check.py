"""``rummikub check``."""

from __future__ import annotations

import argparse

from .._saves import dumps
from .._validation.check import check_turn
from .._violations import counted
from . import options, status
from .terminal import say
from .wording import reason_lines, show_tiles, table_lines

SUMMARY = "say whether a turn is legal, and why not"
DESCRIPTION = "Judge a turn. The exit status is 0 if it is legal, 1 if it is not, and 2 for bad input."


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    parser.add_argument("--before", metavar="TEXT", required=True, help="the table before, as in 'r4-6 | b7 k7 j'")
    parser.add_argument("--after", metavar="TEXT", required=True, help="the whole table after the turn")
    options.add_mover(parser)
    options.add_rules(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    """Judge the turn."""
    rules = options.chosen_rules(args)
    verdict = check_turn(args.before, args.after, args.rack, melded=not args.first_meld, rules=rules)
    if args.json:
        say(dumps(verdict).rstrip())
    elif verdict.table is None:
        say("Illegal:", *reason_lines(verdict.violations, codes=True))
    else:
        played = f"{counted(len(verdict.played), 'tile')}: {show_tiles(verdict.played)}"
        say(f"Legal. It plays {played}", *table_lines(verdict.table))
    return status.YES if verdict else status.NO
