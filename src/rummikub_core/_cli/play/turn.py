"""The conversation in which a person takes one turn, and what they are shown.

It is all made from their view, so no hidden tile can get in.
"""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property, partial

from ..._base.errors import RummikubError
from ..._base.guards import printable, quote
from ..._base.wording import counted, listed
from ..._board.board import Board
from ..._game.moves import Draw, Move, Pass, Play
from ..._game.views import View
from ..._notation.reader import Reader
from ..._rules.box import box_of
from ..._rules.ruleset import Ruleset
from ..._table.solution import Solution
from ..._tiles.tile import COLOR_LETTERS, COLORS, Tile
from .. import options, terminal
from ..terminal import say
from ..wording import (
    deed,
    in_color,
    last_turns,
    no_play_lines,
    reason_lines,
    result_lines,
    settings,
    show_set,
    show_tiles,
    solution_lines,
    table_lines,
)
from .edits import add, lay, move, order
from .game import Game

_TILES = "Tiles are r7 (red), b7 (blue), o7 (orange), k7 (black) and j. r4-6 is r4 r5 r6."
_SPECIAL_JOKERS = {
    "double_jokers": "jd, the double joker, stands for two tiles: b2 jd b5, or b3 r3 jd.",
    "color_jokers": "jc, the colour change, fills a number and changes a run's colour: o2 o3 jc r5.",
    "mirror_jokers": "jm, the mirror, has the same tiles on both sides: o2 o3 jm o3 o2.",
}
_COMMANDS = """\
  r4 r5 r6             lay a new set from your rack
  add r7 to 2          add rack tiles to set 2; just "add r7" if one set fits
  move r4 to 3         move table tiles to set 3, "to new" or back "to rack"
  move j from 1 to 3   the same, where several sets hold the tile
  order j r5 r6        lay the set that has these tiles in this order
  undo, reset          take back your last change, or all of them
  done (or d)          end your turn; if it is illegal, you keep what you have
  draw (or d), pass    end your turn with no play; pass when the pool is empty
  hint (or h), take    show a good play step by step; put it on the table
  why r8               say why you cannot play r8, or show how you can
  show, rules          show the table again; list the rules of this game
  save FILE            keep the game in another file from now on
  quit (or q)          leave; the game is saved after every move"""

_LABEL_WIDTH = 12
_LETTERS = {"h": "hint", "q": "quit"}
_SYNONYMS = {"": "show", "?": "help", "exit": "quit", "rearrange": "order"}
_HINT_WORDS = re.compile(r"^set [0-9]+ as| from your rack(?: as a new set [0-9]+)?|, (?:making|leaving) .*|\.$")
"""What a step of a hint says beyond the command for it, so that it can be typed as it stands."""
_HINT_RESULTS = re.compile(r"\b(?:making|leaving) (.*?)(?= and |\.?$)")


class Quit(Exception):  # noqa: N818
    """The player asked to leave."""


class Conversation:
    """Takes commands until one of them makes a move. Nothing that is refused costs anything."""

    def __init__(self, game: Game, colors: Mapping[str, str] | None, max_broken: int | None) -> None:
        self._colors, self._max_broken = colors, max_broken
        self._game = game
        self._view = game.view
        self._box = box_of(self._view.rules)
        self._start = self._board = Board.of(self._view)
        self._shown: Solution | None = None
        self._over = False
        self._with_text: dict[str, Callable[[str], None]] = {
            "lay": partial(self._edit, lay),
            "add": partial(self._edit, add),
            "move": partial(self._edit, move),
            "order": partial(self._edit, order),
            "why": self._why,
            "save": self._save,
        }
        self._alone: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "reset": lambda: self._change_to(self._start),
            "done": self._done,
            "draw": lambda: self._decline(Draw()),
            "pass": lambda: self._decline(Pass()),
            "hint": lambda: self._hint(self._best),
            "take": self._take,
            "show": self._show,
            "rules": lambda: say(*settings(self._view.turn_rules)),
            "help": lambda: say(*help_lines(self._view.rules)),
            "quit": self._quit,
        }

    def run(self) -> None:
        """Talk until the turn is over. Raises `Quit` or `EOFError` if the player leaves first."""
        self._show()
        while not self._over:
            line = terminal.ask("> ")
            try:
                self._obey(line)
            except RummikubError as error:
                say(str(error))

    @cached_property
    def _best(self) -> Solution:
        return self._view.solve(objective="thrifty", max_broken=self._max_broken)

    def _reader(self) -> Reader:
        return Reader("what you typed", self._box, self._colors)

    def _obey(self, line: str) -> None:
        if len(line) > terminal.MAX_LINE:
            raise RummikubError(f"That line is longer than the limit of {terminal.MAX_LINE} characters")
        line = line.replace("\ufeff", "").strip()
        if (letter := line.lower()) == "d":  # only one of done and draw can be meant at a time
            line = "done" if self._board.touched else _way_out(self._view) or "draw"
        line = _LETTERS.get(letter, line)
        word, *rest = line.split(maxsplit=1) or [""]
        word = _SYNONYMS.get(word.lower(), word.lower())
        if word in self._with_text:
            self._with_text[word]("".join(rest))
        elif word in self._alone:
            if rest:
                raise RummikubError(f"Type {word} alone, or help to see what else you can type")
            self._alone[word]()
        else:
            if re.fullmatch("[a-z]+", word) and not self._reader().typed().words.starts_tile(line):
                close = get_close_matches(word, [*self._with_text, *self._alone], n=1)
                if close or not re.search("[0-9]", line):  # or else it is more likely a colour that we do not know
                    advice = f"Did you mean {close[0]}?" if close else "Type help to see them"
                    raise RummikubError(f"{quote(word)} is not a command. {advice}")
            self._edit(lay, line)

    def _show(self) -> None:
        say(*_screen(self._board))

    def _edit(self, edit: Callable[[Board, Reader, str], Board], text: str) -> None:
        reader = self._reader()
        board = edit(self._board, reader, _HINT_WORDS.sub("", text))
        for result in _HINT_RESULTS.findall(text):
            board = order(board, reader, result)
        self._change_to(board)

    def _change_to(self, board: Board) -> None:
        """Take over another board's rows as one change, so that one undo takes back one command."""
        self._board = self._board.lay_out(board.play.rows)
        self._show()

    def _undo(self) -> None:
        if not self._board.can_undo:
            raise RummikubError("There is nothing to undo in this turn")
        self._board = self._board.undo()
        self._show()

    def _hint(self, best: Solution) -> None:
        if not best:
            say(*no_play_lines(best, self._view.why_not, None, self._max_broken))
            say(f"Type {way}." if (way := _way_out(self._view)) else "You have a harder play, and must make it.")
            return
        self._shown, steps = best, [step for step, _ in self._board.steps_to(best.table)]
        say(*solution_lines(best, steps))
        say("Type take to put that on the table." if steps else "That is on the table already. Type done.")

    def _why(self, text: str) -> None:
        text = re.sub(r"(?i)^not\b|\?$", "", text).strip()
        tile = Tile.parse(text, rules=self._view.rules, colors=self._colors) if text else None
        if (why := self._view.why_not(tile=tile)) is not None:
            say(printable(why.message, terminal.MAX_LINE))
        else:
            say(f"You can play {show_tiles([tile])}." if tile else "You have a play.")
            self._hint(self._view.solve(objective="thrifty", must_play=str(tile or "")))

    def _take(self) -> None:
        if not (best := self._shown or self._best):
            say("There is no play to take. Type hint to see why.")
        else:
            steps = self._board.steps_to(best.table)
            self._change_to(steps[-1][1] if steps else self._board)

    def _done(self) -> None:
        verdict = self._board.verdict
        if verdict.table is not None:
            self._make(Play(verdict.table))
        elif self._board.touched:
            say("That turn is illegal:", *_reasons(self._board))
            say("Your tiles stay where you put them. Go on, or type undo or reset.")
        else:
            way = _way_out(self._view)
            say(f"You have laid nothing. Lay tiles, or type {way}." if way else "You have a play, and must make it.")

    def _decline(self, chosen: Move) -> None:
        if self._board.touched:
            raise RummikubError("You have changed the table. Type done to play that, or reset to take it back")
        self._make(chosen)

    def _make(self, chosen: Move) -> None:
        self._game.make(chosen)
        self._over = True
        view = self._game.view
        say(f"You drew {show_tiles(view.rack - self._view.rack)}." if view.log[-1].drawn else news(view))

    def _save(self, name: str) -> None:
        if len(name) > 1 and name[0] == name[-1] and name[0] in "'\"":
            name = name[1:-1]
        if name and name != self._game.keeper.path:
            self._game.save_as(os.path.expanduser(name) if name.isprintable() else name)
        elif not self._game.save():
            return
        say(f"The game is in {options.show_name(str(self._game.keeper.path))}, and is saved after every move.")

    def _quit(self) -> None:
        raise Quit


def wants_new_deal(view: View) -> bool:
    """Show the person their tiles, and ask. Raises `Quit` or `EOFError` if they leave."""
    say(*_wrapped(f"Rack ({len(view.rack)})", list(view.rack)))
    say(f"With {counted(view.rules.redeal_pairs or 0, 'pair')} or more, you may ask for a new deal.")
    answer = terminal.ask("Deal again? (y/N) ").strip().lower()
    if answer in ("q", "quit", "exit"):
        raise Quit
    return answer in ("y", "yes", "redeal")


def name_of(view: View, seat: int) -> str:
    """Name a seat as the player knows it."""
    return "You" if seat == view.seat else f"Bot {seat}"


def help_lines(rules: Ruleset) -> list[str]:
    """Explain the tiles of this game, and the commands."""
    more = [f"{COLOR_LETTERS[color]}7 ({COLORS[color]})" for color in range(4, rules.colors)]
    colors = [f"This box also has {listed(more)}."] if more else []
    jokers = [line for field, line in _SPECIAL_JOKERS.items() if getattr(rules, field)]
    return [_TILES, *colors, *jokers, _COMMANDS]


def _way_out(view: View) -> str | None:
    """Name the command that ends a turn with no play, unless the rules force a play."""
    return None if view.must_play else "draw" if view.draw_or_pass == Draw() else "pass"


def news(view: View, index: int = -1) -> str:
    """Tell of a move in the log."""
    event = view.log[index]
    return f"{name_of(view, event.seat)} {deed(event)}."


def _screen(board: Board) -> list[str]:
    """Show the other players, the table as the player has it, their rack, and how the turn stands."""
    view = board.view
    others = [f"{name_of(view, seat)}: {_holding(view, seat)}" for seat in range(view.players) if seat != view.seat]
    by_color, by_number = ([piece.tile for piece in board.sort(by).rack] for by in ("colors", "numbers"))
    return [
        "",
        ", ".join([f"Pool: {view.pool_size}", *others]),
        "Table",
        *(list(_rows(board)) or ["      (empty)"]),
        *_wrapped(f"Rack ({len(by_number)})", by_color),
        *(_wrapped("by number", by_number) if by_number else []),
        *([last_turns(view.last_turns)] if view.last_turns else []),
        *_standing(board),
    ]


def ending(view: View) -> list[str]:
    """Show how the round ended."""
    names = [name_of(view, seat) for seat in range(view.players)]
    left = [f"{counted(size, 'tile')} left" if size else "" for size in view.rack_sizes]
    return ["", "Table", *table_lines(view.table), *result_lines(view, names, left)]


def _holding(view: View, seat: int) -> str:
    if seat in view.resigned:
        return "resigned"
    return counted(view.rack_sizes[seat], "tile") + ("" if view.melded[seat] else " (no meld)")


def _rows(board: Board) -> Iterator[str]:
    untouched = list(board.view.table)
    for index, (texts, each) in enumerate(zip(board.play.rows, board.verdict.sets, strict=True)):
        if each is None:
            if texts:  # as it lies and with its pins, since either may be what is wrong
                yield f"{index + 1:4}! {in_color(' '.join(texts))}"
        elif each in untouched:
            untouched.remove(each)
            yield f"{index + 1:4}  {show_set(each)}"
        else:
            yield f"{index + 1:4}* {show_set(each)}"


def _reasons(board: Board) -> list[str]:
    return reason_lines([(each.message, "") for each in board.verdict.violations])


def _wrapped(label: str, tiles: Sequence[Tile]) -> list[str]:
    """Break a rack into lines that fit, even if every tile is as wide as ``r13``."""
    fit = max(1, (shutil.get_terminal_size().columns - _LABEL_WIDTH) // len("r13 "))
    lines = [show_tiles(tiles[start : start + fit]) for start in range(0, len(tiles), fit)] or ["(empty)"]
    return [f"{'' if index else label:{_LABEL_WIDTH}}{line}" for index, line in enumerate(lines)]


def _standing(board: Board) -> list[str]:
    view, verdict, rules = board.view, board.verdict, board.view.turn_rules
    if verdict:
        return [f"That is a legal turn with {counted(len(verdict.played), 'tile')}. Type done, or go on."]
    if board.touched:
        return ["Not legal yet:", *_reasons(board)]
    goal = "lay tiles"
    if not view.melded[view.seat]:
        meld = f"{rules.initial_meld} points" if rules.initial_meld else "sets"
        goal = f"lay {meld} from your rack{'' if rules.opening_jokers else ', with no joker'}"
    way = _way_out(view)
    if way == "draw" and (count := min(rules.draw_count, view.pool_size)) > 1:
        way = f"draw to take {count} tiles"
    choice = f"{goal}, or {way}" if way else f"you can {goal}, so you must"
    return [f"Your turn: {choice}. Type hint or help if you like."]
