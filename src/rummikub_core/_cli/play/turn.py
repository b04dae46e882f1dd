"""The conversation in which a person takes one turn."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cached_property, partial

from ..._errors import RummikubError
from ..._game.moves import Draw, Move, Pass, Play
from ..._guards import quote
from ..._solver.api import Solution
from ..._tiles import COLOR_WORDS
from .. import files, terminal
from ..editions import settings
from ..solve import solution_lines
from ..terminal import say
from ..wording import reason_lines, show_tiles
from . import edits, screen
from .draft import Draft
from .game import Game

_MOST_UNDOS = 1_000
_SYNONYMS = {"": "show", "?": "help", "q": "quit", "exit": "quit"}


class Quit(Exception):  # noqa: N818
    """The player asked to leave."""


class Turn:
    """Takes commands until one of them makes a move. Nothing that is refused costs anything."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._view = game.view
        self._drafts = [Draft.showing(self._view, self._view.table)]
        self._over = False
        self._with_text: dict[str, Callable[[str], None]] = {
            "lay": partial(self._edit, edits.lay),
            "add": partial(self._edit, edits.add),
            "move": partial(self._edit, edits.move),
            "save": self._save,
        }
        self._alone: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "reset": lambda: self._change_to(self._drafts[0]),
            "done": self._done,
            "draw": lambda: self._decline(Draw()),
            "pass": lambda: self._decline(Pass()),
            "hint": self._hint,
            "take": self._take,
            "show": self._show,
            "rules": lambda: say(*settings(self._view.rules)),
            "help": lambda: say(screen.HELP),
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

    @property
    def _draft(self) -> Draft:
        return self._drafts[-1]

    @cached_property
    def _best(self) -> Solution:
        return self._view.solve()

    def _obey(self, line: str) -> None:
        if len(line) > terminal.MAX_LINE:
            raise RummikubError(f"That line is longer than the limit of {terminal.MAX_LINE} characters")
        line = line.replace("\ufeff", "").strip()
        word, *rest = line.split(maxsplit=1) or [""]
        word = _SYNONYMS.get(word.lower(), word.lower())
        if word in self._with_text:
            self._with_text[word]("".join(rest))
        elif word in self._alone:
            if rest:
                raise RummikubError(f"Type {word} alone, or help to see what else you can type")
            self._alone[word]()
        elif re.fullmatch("[a-z]+", word) and word not in (*COLOR_WORDS, "j", "joker"):
            close = get_close_matches(word, [*self._with_text, *self._alone], n=1)
            advice = f"Did you mean {close[0]}?" if close else "Type help to see them"
            raise RummikubError(f"{quote(word)} is not a command. {advice}")
        else:
            self._edit(edits.lay, line)

    def _show(self) -> None:
        say(*screen.board(self._draft))

    def _edit(self, edit: Callable[[Draft, str], Draft], text: str) -> None:
        self._change_to(edit(self._draft, text))

    def _change_to(self, draft: Draft) -> None:
        self._drafts.append(draft)
        del self._drafts[1:-_MOST_UNDOS]
        self._show()

    def _undo(self) -> None:
        if len(self._drafts) == 1:
            raise RummikubError("There is nothing to undo in this turn")
        self._drafts.pop()
        self._show()

    def _hint(self) -> None:
        if self._best and self._draft.touched:
            say("From the table as it was at the start of your turn:")
        advice = "Type take to put that on the table." if self._best else f"Type {screen.way_out(self._view)}."
        say(*solution_lines(self._view.table, self._best), advice)

    def _take(self) -> None:
        if self._best:
            self._change_to(Draft.showing(self._view, self._best.table))
        else:
            self._hint()

    def _done(self) -> None:
        verdict = self._draft.verdict
        if verdict.table is not None:
            self._make(Play(verdict.table))
        elif self._draft.touched:
            say("That turn is illegal:", *reason_lines(verdict.violations, codes=False))
            say("Your tiles stay where you put them. Go on, or type undo or reset.")
        else:
            say(f"You have laid nothing. Lay tiles, or type {screen.way_out(self._view)}.")

    def _decline(self, move: Move) -> None:
        if self._draft.touched:
            raise RummikubError("You have changed the table. Type done to play that, or reset to take it back")
        self._make(move)

    def _make(self, move: Move) -> None:
        self._game.make(move)
        self._over = True
        view = self._game.view
        say(f"You drew {show_tiles(view.rack - self._view.rack)}." if view.log[-1].drawn else screen.news(view))

    def _save(self, name: str) -> None:
        if len(name) > 1 and name[0] == name[-1] and name[0] in "'\"":
            name = name[1:-1]
        if name and name != self._game.keeper.path:
            self._game.save_as(os.path.expanduser(name) if name.isprintable() else name)
        elif not self._game.save():
            return
        say(f"The game is in {files.show_name(str(self._game.keeper.path))}, and is saved after every move.")

    def _quit(self) -> None:
        raise Quit
