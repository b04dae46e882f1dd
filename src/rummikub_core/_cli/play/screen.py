"""What the player is shown. It is all made from their view, so no hidden tile can get in."""

from __future__ import annotations

import shutil
from collections.abc import Iterator, Sequence

from ..._game.moves import Draw
from ..._game.views import View
from ..._notation import Marks
from ..._tiles import Tile
from ..._violations import counted
from ..wording import deed, reason_lines, result_lines, show_set, show_tiles, table_lines
from .draft import Draft, tiles_in

HELP = """\
Tiles are r7 (red), b7 (blue), o7 (orange), k7 (black) and j. r4-6 is r4 r5 r6.
  r4 r5 r6             lay a new set from your rack
  add r7 to 2          add rack tiles to set 2; just "add r7" if one set fits
  move r4 to 3         move table tiles to set 3, "to new" or back "to rack"
  move j from 1 to 3   the same, where several sets hold the tile
  undo, reset          take back your last change, or all of them
  done                 end your turn; if it is illegal, you keep what you have
  draw, pass           end your turn with no play; pass when the pool is empty
  hint, take           show the best play; put it on the table
  show, rules          show the table again; list the rules of this game
  save FILE            keep the game in another file from now on
  quit                 leave; the game is saved after every move"""

_LABEL_WIDTH = 12


def name_of(view: View, seat: int) -> str:
    """Name a seat as the player knows it."""
    return "You" if seat == view.seat else f"Bot {seat}"


def way_out(view: View) -> str:
    """Name the command that ends a turn with no play."""
    return "draw" if view.draw_or_pass == Draw() else "pass"


def news(view: View, index: int = -1) -> str:
    """Tell of a move in the log."""
    event = view.log[index]
    return f"{name_of(view, event.seat)} {deed(event)}."


def board(draft: Draft) -> list[str]:
    """Show the other players, the table as the player has it, their rack, and how the turn stands."""
    view = draft.view
    others = [f"{name_of(view, seat)}: {_holding(view, seat)}" for seat in range(view.players) if seat != view.seat]
    by_number = sorted(draft.rack, key=lambda tile: (tile.is_joker, tile.number))
    return [
        "",
        ", ".join([f"Pool: {view.pool_size}", *others]),
        "Table",
        *(list(_rows(draft)) or ["      (empty)"]),
        *_wrapped(f"Rack ({len(by_number)})", list(draft.rack)),
        *(_wrapped("by number", by_number) if by_number else []),
        *_standing(draft),
    ]


def ending(view: View) -> list[str]:
    """Show how the round ended."""
    assert view.result is not None
    names = [name_of(view, seat) for seat in range(view.players)]
    left = [f"{counted(size, 'tile')} left" if size else "" for size in view.rack_sizes]
    return ["", "Table", *table_lines(view.table), *result_lines(view.result, names, left)]


def _holding(view: View, seat: int) -> str:
    if seat in view.resigned:
        return "resigned"
    return counted(view.rack_sizes[seat], "tile") + ("" if view.melded[seat] else " (no meld)")


def _rows(draft: Draft) -> Iterator[str]:
    untouched = list(draft.view.table)
    for index, (row, each) in enumerate(zip(draft.rows, draft.verdict.sets, strict=True)):
        if each is None:
            if row:
                yield f"{index + 1:4}! {_loose(row)}"
        elif each in untouched:
            untouched.remove(each)
            yield f"{index + 1:4}  {show_set(each)}"
        else:
            yield f"{index + 1:4}* {show_set(each)}"


def _loose(row: Marks) -> str:
    """Write a row that is no set. A pin is shown, since it may be what is wrong."""
    marks = sorted(row, key=lambda mark: tiles_in([mark]))
    return " ".join(show_tiles(tiles_in([mark])) + (f"={-mark}" if mark < 0 else "") for mark in marks)


def _wrapped(label: str, tiles: Sequence[Tile]) -> list[str]:
    """Break a rack into lines that fit, even if every tile is as wide as ``r13``."""
    fit = max(1, (shutil.get_terminal_size().columns - _LABEL_WIDTH) // len("r13 "))
    lines = [show_tiles(tiles[start : start + fit]) for start in range(0, len(tiles), fit)] or ["(empty)"]
    return [f"{'' if index else label:{_LABEL_WIDTH}}{line}" for index, line in enumerate(lines)]


def _standing(draft: Draft) -> list[str]:
    view, verdict = draft.view, draft.verdict
    if verdict:
        return [f"That is a legal turn with {counted(len(verdict.played), 'tile')}. Type done, or go on."]
    if draft.touched:
        return ["Not legal yet:", *reason_lines(verdict.violations, codes=False)]
    goal = "lay tiles" if view.melded[view.seat] else f"lay {view.rules.initial_meld} points from your rack"
    return [f"Your turn: {goal}, or {way_out(view)}. Type hint or help if you like."]
