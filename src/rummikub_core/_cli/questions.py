"""The commands that answer one question: ``solve``, ``replay`` and ``editions``.

They go through the public names, which load the solver, games and saves only when they are used.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import rummikub_core as rk

from .._base.errors import RummikubError
from .._base.wording import counted
from .._validation.opinions import Opinion
from . import options, status
from .terminal import say
from .wording import (
    change_lines,
    deed,
    differences,
    last_turns,
    no_play_lines,
    reason_lines,
    result_lines,
    rules_name,
    settings,
    show_tiles,
    solution_lines,
    table_lines,
)


def configure_solve(parser: argparse.ArgumentParser) -> None:
    """Set up ``rummikub solve``."""
    parser.description = "Find the best play. The exit status is 0 for a play, 1 for none, and 2 for bad input."
    parser.set_defaults(run=_solve)
    options.add_table(parser, "--table", "the table")
    options.add_mover(parser)
    parser.add_argument("--tile", metavar="TILE", help="find a play that lays this tile of the rack, or say why not")
    options.add_max_broken(parser, "the play")
    options.add_rules(parser)
    options.add_colors(parser)
    options.add_json(parser)


def _solve(args: argparse.Namespace) -> int:
    rules, colors = options.chosen_rules(args), options.chosen_colors(args)
    table = rk.Table.parse(args.table, rules=rules, colors=colors)
    rack = rk.Rack.parse(args.rack, rules=rules, colors=colors)
    tile = None if args.tile is None else rk.Tile.parse(args.tile, rules=rules, colors=colors)
    if tile is not None and tile not in rack:
        raise RummikubError(f"--tile names {tile}, which is not on the rack")
    melded = not args.first_meld
    best = rk.solve(table, rack, melded=melded, rules=rules, must_play=str(tile or ""), max_broken=args.max_broken)
    why_not = partial(rk.why_not, table, rack, melded=melded, tile=tile, rules=rules)
    if args.json:
        say(_as_json(table, best, why_not))
    elif best:
        steps = rk.steps(table, best.table, rules=rules)
        if table:
            say("The table:", *table_lines(table))
        after = [row.set for row in steps[-1]._rows]  # under the numbers that the steps use
        say(*solution_lines(best, steps), "The table after:", *table_lines(after))
    else:
        say(*no_play_lines(best, why_not, tile, args.max_broken))
    return status.YES if best else status.NO


def _as_json(table: rk.Table, best: rk.Solution, why_not: Callable[[], rk.WhyNot | None]) -> str:
    changes = rk.diff(table, best.table)
    answer: dict[str, object] = {
        "played": str(best.played),
        "table": [str(each) for each in best.table],
        "optimal": best.optimal,
        "diff": {"stayed": changes.stayed, "grew": changes.grew, "went": changes.went, "new": changes.new},
    }
    with suppress(rk.SearchLimitError):
        if not best and (why := why_not()) is not None:
            answer["why_not"] = {"reason": why.reason, "message": why.message, "helpful": str(why.helpful)}
    return json.dumps(answer)


def configure_replay(parser: argparse.ArgumentParser) -> None:
    """Set up ``rummikub replay``."""
    parser.description = (
        "Check a record and show its moves. Racks are shown only once the round is over. "
        "The exit status is 0 if every move is legal, 1 if one is not, and 2 for bad input."
    )
    parser.set_defaults(run=_replay)
    parser.add_argument("file", metavar="FILE", help="a record, such as a save of 'rummikub play'")


def _replay(args: argparse.Namespace) -> int:
    record = options.read_file(args.file, lambda data: rk.loads(data, rk.Record))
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
    except rk.IllegalMoveError as error:
        say(f"Move {shown + 1} is illegal:", *reason_lines(Opinion.of(error.violations).reasons))
        say("The table before it:", *table_lines(state.table))
        return status.NO
    say("Every move is legal. The table:", *table_lines(state.table), *_ending(state))
    return status.YES


def _ending(state: rk.GameState) -> list[str]:
    if state.result is None:
        left = [last_turns(state.last_turns)] if state.last_turns else []
        return [f"The round is not over: seat {state.current} is to move.", *left]
    names = [f"Seat {seat}" for seat in range(state.players)]
    return result_lines(state.view(None), names, [show_tiles(rack) for rack in state.racks])


def configure_editions(parser: argparse.ArgumentParser) -> None:
    """Set up ``rummikub editions``."""
    parser.description = "List how each edition differs from the standard one, or print one as a file for --rules."
    parser.set_defaults(run=_editions)
    parser.add_argument("name", metavar="NAME", nargs="?", help="the edition to print in full")


def _editions(args: argparse.Namespace) -> int:
    if args.name is not None:
        rules = rk.edition(args.name)
        name = next(name for name, preset in rk.EDITIONS.items() if preset is rules)
        say(f'edition = "{name}"', *settings(rules))
        return status.YES
    width = max(map(len, rk.EDITIONS))
    for name, rules in rk.EDITIONS.items():
        for index, line in enumerate(differences(rules) or ["the default; each of the others differs as listed"]):
            say(f"{'' if index else name:{width}}  {line}")
    return status.YES
