"""The flags that several commands share, and the files that they name."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from .._base.errors import RummikubError
from .._base.guards import MAX_NUMBER, printable, quote
from .._notation.reader import Reader
from .._rules.editions import edition
from .._rules.ruleset import Ruleset

T = TypeVar("T")

_MOST_DIGITS = 80
_LONGEST_NAME = 200
_LONGEST_COLORS = 2_000


def add_rules(parser: argparse.ArgumentParser) -> None:
    """Add ``--edition`` and ``--rules``."""
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--edition", metavar="NAME", help="one of 'rummikub editions' (default: standard)")
    group.add_argument("--rules", metavar="FILE", help="a TOML file: an edition and the fields to change")


def chosen_rules(args: argparse.Namespace) -> Ruleset:
    """Give the rules that those flags ask for."""
    if args.rules is not None:
        from .._saves.rulesets import read_rules

        return read_file(args.rules, read_rules)
    return Ruleset() if args.edition is None else edition(args.edition)


def add_table(parser: argparse.ArgumentParser, flag: str, what: str) -> None:
    """Add a flag for a table, which is empty by default."""
    parser.add_argument(flag, metavar="TEXT", default="", help=f'{what}, as in "r4-6 | b7 k7 j" (default: empty)')


def add_mover(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    """Add ``--rack`` and ``--first-meld``."""
    parser.add_argument("--rack", metavar="TEXT", required=required, help="the mover's whole rack before the turn")
    parser.add_argument("--first-meld", action="store_true", help="the mover has not made their initial meld yet")


def add_colors(parser: argparse.ArgumentParser) -> None:
    """Add ``--colors``."""
    meaning = "your own letters or words for the colours, as in z=black,g=orange"
    parser.add_argument("--colors", metavar="WORD=COLOUR,...", type=_color_pairs, action="extend", help=meaning)


def _color_pairs(text: str) -> list[list[str]]:
    # Commas, semicolons or spaces part the pairs. A word may have a space in it, but a colour cannot.
    pairs = re.findall(r"([^=:,;]+)[=:]\s*([^=:,;\s]+)|([^,;\s]+)", text[:_LONGEST_COLORS])
    if not pairs or any(stray for *_, stray in pairs) or len(text) > _LONGEST_COLORS:
        raise argparse.ArgumentTypeError(f"expected pairs such as z=black,g=orange, not {quote(text)}")
    return [[word.strip(), color] for word, color, _ in pairs]


def chosen_colors(args: argparse.Namespace) -> dict[str, str] | None:
    """Give the mapping that ``--colors`` asks for."""
    if args.colors is None:
        return None
    colors: dict[str, str] = {}
    for word, color in args.colors:
        if colors.setdefault(word, color) != color:
            raise RummikubError(f"--colors gives {quote(word)} two meanings")
    Reader("--colors", colors=colors)  # refuses a bad mapping now, and not when the first tile is typed
    return colors


def add_max_broken(parser: argparse.ArgumentParser, what: str) -> None:
    """Add ``--max-broken``."""
    meaning = f"{what} may take at most N sets apart; with 0 it only lays and adds"
    parser.add_argument("--max-broken", metavar="N", type=whole_number(0, MAX_NUMBER), help=meaning)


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


def show_name(path: str) -> str:
    """Quote a file's name for a message."""
    return f"'{printable(path, _LONGEST_NAME)}'"


def read_file(path: str, reader: Callable[[bytes], T]) -> T:
    """Interpret what a file holds, and name the file in any error. The file may be endless."""
    from .._saves.json_text import MAX_BYTES

    with explained("read", path), open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise RummikubError(f"{show_name(path)} is larger than the limit of {MAX_BYTES // 10**6} MB")
    try:
        return reader(data)
    except RummikubError as error:
        raise RummikubError(f"{show_name(path)}: {error}") from None


@contextmanager
def explained(verb: str, path: str) -> Iterator[None]:
    """Turn a failure to use a file into one line that names it. The system's error is its cause."""
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError is for a name that no file can have
        reason = getattr(error, "strerror", None) or "That is not a file name"
        raise RummikubError(f"Cannot {verb} {show_name(path)}: {reason}") from error
