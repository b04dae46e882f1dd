"""``rummikub replay``."""

from __future__ import annotations

import argparse

from .._errors import IllegalMoveError
from .._game.state import GameState
from .._violations import counted
from . import files, status
from .editions import rules_name
from .terminal import say
from .wording import change_lines, deed, reason_lines, result_lines, show_tiles, table_lines

SUMMARY = "check a saved round, and show its moves"
DESCRIPTION = (
    "Check a record and show its moves. Racks are shown only once the round is over. "
    "The exit status is 0 if every move is legal, 1 if one is not, and 2 for bad input."
)


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's argument."""
    parser.add_argument("file", metavar="FILE", help="a record, such as a save of 'rummikub play'")


def run(args: argparse.Namespace) -> int:
    """Show each move, up to the first that is illegal."""
    record = files.parse(args.file, files.read_bytes(args.file), files.record_from)
    states = record.states()
    state = next(states)
    say(f"{state.players} players, {rules_name(state.rules)}, {counted(len(record.moves), 'move')}.")
    if state.table:
        say("The table at the start:", *table_lines(state.table))
    shown = 0
    try:
        for shown, after in enumerate(states, 1):
            event = after.log[-1]
            changes = change_lines(state.table, after.table)
            say(f"{shown:3}. Seat {event.seat} {deed(event)}", *(f"     {line}" for line in changes))
            state = after
    except IllegalMoveError as error:
        say(f"Move {shown + 1} is illegal:", *reason_lines(error.violations, codes=True))
        say("The table before it:", *table_lines(state.table))
        return status.NO
    say("Every move is legal. The table:", *table_lines(state.table), *_ending(state))
    return status.YES


def _ending(state: GameState) -> list[str]:
    if state.result is None:
        return [f"The round is not over: seat {state.current} is to move."]
    names = [f"Seat {seat}" for seat in range(state.players)]
    return result_lines(state.result, names, [show_tiles(rack) for rack in state.racks])
