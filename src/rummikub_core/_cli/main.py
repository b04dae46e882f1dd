"""From the arguments to a command, and from whatever stops it to an exit status."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from .. import __version__
from .._errors import RummikubError
from .._guards import printable, quote
from . import check, editions, replay, simulate, solve, status, terminal
from .play import command as play

_COMMANDS = {"check": check, "solve": solve, "play": play, "replay": replay, "simulate": simulate, "editions": editions}
_LONGEST_USAGE_ERROR = 200


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise RummikubError(f"{printable(message, _LONGEST_USAGE_ERROR)}. See '{self.prog} --help'")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    try:
        outcome = _run(sys.argv[1:] if argv is None else argv)
        terminal.flush()
    except RummikubError as error:
        terminal.complain(str(error))
        return status.BAD_INPUT
    except KeyboardInterrupt:
        return status.INTERRUPTED
    except BrokenPipeError:
        terminal.abandon(sys.stdout)
        return status.PIPE_CLOSED
    except OSError as error:  # named files report their own errors, so this is a standard stream or the system
        terminal.abandon(sys.stdout)
        terminal.complain(f"Cannot go on: {error.strerror or error}")
        return status.BAD_INPUT
    return outcome


def _run(argv: Sequence[str]) -> int:
    parser = _parser()
    for word in argv:
        if word.startswith("--") and word.partition("=")[2] == "--":  # older argparse makes this value an empty list
            parser.error(f"{quote(word)} has no value")
    try:
        args = parser.parse_args(argv)
    except SystemExit:  # after --help or --version
        return status.YES
    if args.command is None:
        parser.error(f"a command is needed: {', '.join(_COMMANDS)}")
    return int(_COMMANDS[args.command].run(args))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="rummikub",
        description="The Rummikub rules engine. Tiles are written r7 b7 o7 k7 and j, with | between sets.",
        epilog="Exit status: 0 for yes (a legal turn, a play found), 1 for no, 2 for bad input.",
    )
    parser.add_argument("--version", action="version", version=f"rummikub-core {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name, module in _COMMANDS.items():
        module.configure(commands.add_parser(name, help=module.SUMMARY, description=module.DESCRIPTION))
    return parser
