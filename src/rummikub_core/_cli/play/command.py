"""Starting or resuming a game, and leaving it."""

from __future__ import annotations

import argparse
import os
import shlex

from ..._errors import RummikubError
from ..._game.record import Record
from ..._game.state import GameState
from ..._guards import printable
from ...bots import Bot
from .. import files, options, status, terminal
from ..editions import rules_name
from ..roster import BOTS, bot_named
from ..terminal import say
from . import screen
from .game import Game
from .keeper import Keeper
from .turn import Quit, Turn

SUMMARY = "play a round against bots"
DESCRIPTION = "Play a round against bots. It is saved after every move, so you can leave at any time."

_DEFAULT_BOT = "greedy"
_DEFAULT_PLAYERS = 2
_NEW_GAME_FLAGS = ("players", "seed", "edition", "rules")
_LONGEST_PATH = 500


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    number = options.whole_number
    file = "a game to resume, or where to save a new one (default: a new rummikub-N.json)"
    parser.add_argument("file", metavar="FILE", nargs="?", help=file)
    parser.add_argument("--players", metavar="N", type=number(), help=f"you included (default: {_DEFAULT_PLAYERS})")
    bot = f"the opponents: {', '.join(BOTS)} (default: {_DEFAULT_BOT})"
    parser.add_argument("--bot", metavar="NAME", default=_DEFAULT_BOT, help=bot)
    parser.add_argument("--seed", metavar="N", type=number(), help="the same seed gives the same deal")
    options.add_rules(parser)


def run(args: argparse.Namespace) -> int:
    """Play until the round ends or the player leaves."""
    bot = bot_named(args.bot)
    resumed = args.file is not None and os.path.lexists(args.file)
    game = _resume(args, bot) if resumed else _start(args, bot)
    outcome = status.YES
    try:
        _greet(game, resumed)
        _play(game)
    except Quit:
        pass
    except EOFError:
        say("")
    except KeyboardInterrupt:
        outcome = status.INTERRUPTED
        say("")
    finally:
        in_file = game.close()
    if not in_file:
        return status.BAD_INPUT
    say(_farewell(game, bot))
    return outcome


def _start(args: argparse.Namespace, bot: Bot) -> Game:
    players = _DEFAULT_PLAYERS if args.players is None else args.players
    record = Record(GameState.deal(players, seed=args.seed, rules=options.chosen_rules(args)))
    keeper = Keeper(args.file)
    keeper.save(record)  # a place that cannot be written is better refused before there is a game to lose
    return Game(record, bot, keeper)


def _resume(args: argparse.Namespace, bot: Bot) -> Game:
    name = files.show_name(args.file)
    for flag in _NEW_GAME_FLAGS:
        if getattr(args, flag) is not None:
            raise RummikubError(f"{name} exists. To resume it, leave out --{flag}; for a new game, name another file")
    if not os.path.isfile(args.file):
        raise RummikubError(f"{name} is not a file that a game can be saved in")
    held = files.read_bytes(args.file)
    return files.parse(args.file, held, lambda data: Game(files.record_from(data), bot, Keeper(args.file, held)))


def _greet(game: Game, resumed: bool) -> None:
    view = game.view
    say(f"{'Resumed' if resumed else 'New'} game: {view.players} players, {rules_name(view.rules)}.")
    say(f"It is saved in {files.show_name(str(game.keeper.path))} after every move.")
    if resumed:
        say(*(screen.news(view, index) for index in range(len(view.log))[-view.players :]))
    else:
        say(screen.HELP, "", f"{screen.name_of(view, view.current)} won the draw to start.")


def _play(game: Game) -> None:
    terminal.prepare_to_ask()
    while not (view := game.view).is_over:
        if view.current == view.seat:
            Turn(game).run()
        else:
            game.let_bot_move()
            say(screen.news(game.view))
    say(*screen.ending(view))


def _farewell(game: Game, bot: Bot) -> str:
    path = str(game.keeper.path)
    path = printable(shlex.quote(os.path.join(".", path) if path.startswith("-") else path), _LONGEST_PATH)
    if game.view.is_over:
        return f"To see the round again: rummikub replay {path}"
    name = next(name for name, known in BOTS.items() if known is bot)
    return f"Saved. To go on: rummikub play {path}" + ("" if name == _DEFAULT_BOT else f" --bot {name}")
