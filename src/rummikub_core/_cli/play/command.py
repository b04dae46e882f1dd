"""Starting or resuming a game, and leaving it."""

from __future__ import annotations

import argparse
import os

from ..._base.errors import RummikubError
from ..._base.guards import printable
from ..._game.record import Record
from ..._game.state import GameState
from ..._game.views import View
from ..._saves import loads
from ...bots import Bot
from .. import options, status, terminal
from ..roster import BOTS, LADDER, bot_named
from ..terminal import say
from ..wording import rules_name
from .game import Game, Keeper
from .turn import Conversation, Quit, ending, help_lines, name_of, news, wants_new_deal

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
    bot = f"from easy to hard: {', '.join(LADDER)}; or module:callable for your own (default: {_DEFAULT_BOT})"
    parser.add_argument("--bot", metavar="NAME", default=_DEFAULT_BOT, help=bot)
    parser.add_argument("--seed", metavar="N", type=number(), help="the same seed gives the same deal")
    options.add_max_broken(parser, "a hint")
    options.add_rules(parser)
    options.add_colors(parser)


def run(args: argparse.Namespace) -> int:
    """Play until the round ends or the player leaves."""
    bot, colors = bot_named(args.bot), options.chosen_colors(args)
    resumed = args.file is not None and os.path.lexists(args.file)
    game = _resume(args, bot) if resumed else _start(args, bot)
    outcome = status.YES
    try:
        _greet(game, resumed)
        if colors:
            say("What you type is read with your --colors, but the screen keeps r, b (blue), o and k.")
        terminal.prepare_to_ask()
        _offer_new_deals(game, args.seed)
        _play(game, colors, args.max_broken)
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
    say(_farewell(game, bot, args))
    return outcome


def _start(args: argparse.Namespace, bot: Bot) -> Game:
    players = _DEFAULT_PLAYERS if args.players is None else args.players
    record = Record(GameState.deal(players, seed=args.seed, rules=options.chosen_rules(args)))
    keeper = Keeper(args.file)
    keeper.save(record)  # a place that cannot be written is better refused before there is a game to lose
    return Game(record, bot, keeper)


def _resume(args: argparse.Namespace, bot: Bot) -> Game:
    name = options.show_name(args.file)
    for flag in _NEW_GAME_FLAGS:
        if getattr(args, flag) is not None:
            raise RummikubError(f"{name} exists. To resume it, leave out --{flag}; for a new game, name another file")
    if not os.path.isfile(args.file):
        raise RummikubError(f"{name} is not a file that a game can be saved in")
    return options.read_file(args.file, lambda data: Game(loads(data, Record), bot, Keeper(args.file, data)))


def _greet(game: Game, resumed: bool) -> None:
    view = game.view
    say(f"{'Resumed' if resumed else 'New'} game: {view.players} players, {rules_name(view.rules)}.")
    say(f"It is saved in {options.show_name(str(game.keeper.path))} after every move.")
    if resumed:
        say(*(news(view, index) for index in range(len(view.log))[-view.players :]))
    else:
        say(*help_lines(view.rules), "", _starter(view))


def _starter(view: View) -> str:
    return f"{name_of(view, view.current)} won the draw to start."


def _offer_new_deals(game: Game, seed: int | None) -> None:
    """Ask before anyone moves, for as long as the rules allow the person a new deal."""
    while game.view.may_redeal and wants_new_deal(game.view):
        seed = None if seed is None else seed + 1
        game.deal_again(seed)
        say(f"The tiles are dealt again. {_starter(game.view)}")


def _play(game: Game, colors: dict[str, str] | None, max_broken: int | None) -> None:
    while not (view := game.view).is_over:
        if view.current == view.seat:
            Conversation(game, colors, max_broken).run()
        else:
            game.let_bot_move()
            say(news(game.view))
    say(*ending(view))


def _farewell(game: Game, bot: Bot, args: argparse.Namespace) -> str:
    """Give the command to type next, with the flags that the file does not hold."""
    path = str(game.keeper.path)
    words = [os.path.join(".", path) if path.startswith("-") else path]
    if game.view.is_over:
        return f"To see the round again: rummikub replay {printable(terminal.shell_words(words), _LONGEST_PATH)}"
    if (name := next((name for name, known in BOTS.items() if known is bot), args.bot)) != _DEFAULT_BOT:
        words += ["--bot", name]
    if args.max_broken is not None:
        words += ["--max-broken", str(args.max_broken)]
    if args.colors:
        words += ["--colors", ",".join(map("=".join, args.colors))]
    return f"Saved. To go on: rummikub play {printable(terminal.shell_words(words), _LONGEST_PATH)}"
