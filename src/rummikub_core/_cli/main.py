"""From the arguments to a command, and from whatever stops it to an exit status."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

import rummikub_core as rk

from .._base.compiled import build_summary
from .._base.errors import RummikubError
from .._base.guards import printable, quote
from . import check, questions, status, terminal


def _configure_from(module: str, parser: argparse.ArgumentParser) -> None:
    """Set up a command that has a module of its own, which is slow to import."""
    command = import_module(module, __package__)
    parser.description = command.DESCRIPTION
    parser.set_defaults(run=command.run)
    command.configure(parser)


_COMMANDS: dict[str, tuple[str, Callable[[argparse.ArgumentParser], None]]] = {
    "check": ("say whether a row is a set or a turn is legal, and why not", check.configure_check),
    "solve": ("find the play that lays the most tiles, or say why there is none", questions.configure_solve),
    "score": ("score a round from the racks at its end", check.configure_score),
    "play": ("play a round against bots", partial(_configure_from, ".play.command")),
    "replay": ("check a saved round, and show its moves", questions.configure_replay),
    "simulate": ("play a tournament between bots", partial(_configure_from, ".simulate")),
    "editions": ("list the editions, or print one in full", questions.configure_editions),
}
_LONGEST_USAGE_ERROR = 200
_LONGEST_SUMMARY = 1_000


class _Once(argparse.Action):
    """Stores a flag's value. By default, argparse would let a second value silently replace the first."""

    _is_given = False

    def __call__(self, parser: Any, namespace: argparse.Namespace, value: object, flag: str | None = None) -> None:
        if self._is_given and value != getattr(namespace, self.dest):
            advice = ". Put all the tiles in one pair of quotes" if self.metavar == "TEXT" else ""
            parser.error(f"{flag} is given twice{advice}")
        self._is_given = True
        setattr(namespace, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(allow_abbrev=False, **options)
        self.register("action", None, _Once)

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
    parser = _parser(argv)
    for word in argv:
        if word.startswith("--") and word.partition("=")[2] == "--":  # older argparse makes this value an empty list
            parser.error(f"{quote(word)} has no value")
    try:
        args = parser.parse_args(argv)
    except SystemExit:  # after --help
        return status.YES
    if args.version:
        terminal.say(f"rummikub-core {rk.__version__} ({printable(build_summary(), _LONGEST_SUMMARY)})")
        return status.YES
    if args.command is None:
        parser.error(f"a command is needed: {', '.join(_COMMANDS)}")
    return int(args.run(args))


def _parser(argv: Sequence[str] = tuple(_COMMANDS)) -> argparse.ArgumentParser:
    """Make a parser that lists every command, and knows the flags of those that `argv` names."""
    parser = _Parser(
        prog="rummikub",
        description="The Rummikub rules engine. Tiles are written r7 b7 o7 k7 and j, with | between sets.",
        epilog="Exit status: 0 for yes (a legal turn, a play found), 1 for no, 2 for bad input.",
    )
    parser.add_argument("--version", action="store_true", help="show the version, and whether it is compiled")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name, (summary, configure) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if name in argv:
            configure(command)
    return parser
