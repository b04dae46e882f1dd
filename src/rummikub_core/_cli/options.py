"""The flags that several commands share."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable

from .._editions import edition
from .._guards import quote
from .._rules import Ruleset
from .._saves.rules_file import read_rules
from . import files

_MOST_DIGITS = 80


def add_rules(parser: argparse.ArgumentParser) -> None:
    """Add ``--edition`` and ``--rules``."""
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--edition", metavar="NAME", help="one of 'rummikub editions' (default: standard)")
    group.add_argument("--rules", metavar="FILE", help="a TOML file: an edition and the fields to change")


def chosen_rules(args: argparse.Namespace) -> Ruleset:
    """Give the rules that those flags ask for."""
    if args.rules is not None:
        return files.parse(args.rules, files.read_bytes(args.rules), read_rules)
    return Ruleset() if args.edition is None else edition(args.edition)


def add_mover(parser: argparse.ArgumentParser) -> None:
    """Add ``--rack`` and ``--first-meld``."""
    parser.add_argument("--rack", metavar="TEXT", required=True, help="the mover's whole rack before the turn")
    parser.add_argument("--first-meld", action="store_true", help="the mover has not made their initial meld yet")


def add_json(parser: argparse.ArgumentParser) -> None:
    """Add ``--json``."""
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")


def whole_number(lowest: int = 0, highest: int | None = None) -> Callable[[str], int]:
    """Make the type of a flag that takes a number."""
    span = f"of {lowest} or more" if highest is None else f"from {lowest} to {highest}"

    def read(text: str) -> int:
        digits = text.strip()
        if re.fullmatch(f"[0-9]{{1,{_MOST_DIGITS}}}", digits):
            number = int(digits)
            if number >= lowest and (highest is None or number <= highest):
                return number
        raise argparse.ArgumentTypeError(f"expected a whole number {span}, not {quote(text)}")

    return read
