"""Tiles, changes to the table, moves and results, as the commands print them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from .. import render
from .._diff import diff
from .._game.moves import Event, Forfeit, Play, Resign
from .._game.scoring import RoundResult
from .._guards import printable
from .._sets.sets import Set
from .._table import Table
from .._tiles import Tile
from .._violations import Violation, counted, listed
from . import terminal

_LONGEST_REASON = 500
_MOST_REASONS = 40


def show_tiles(tiles: Iterable[Tile]) -> str:
    """Write loose tiles in the order given."""
    color = terminal.wants_color()
    return " ".join(render.text(tile, color=color) for tile in tiles)


def show_set(each: Set) -> str:
    """Write a set, with the number of each joker."""
    return render.text(each, color=terminal.wants_color())


def table_lines(table: Table) -> list[str]:
    """List a table's sets under the numbers that messages call them by."""
    return [f"{number:4}  {show_set(each)}" for number, each in enumerate(table, 1)] or ["      (empty)"]


def reason_lines(violations: Sequence[Violation], *, codes: bool) -> list[str]:
    """List why a move is refused."""
    lines = [
        f"  {printable(each.message, _LONGEST_REASON)}" + (f" [{each.code}]" if codes else "")
        for each in violations[:_MOST_REASONS]
    ]
    if len(violations) > _MOST_REASONS:
        lines.append(f"  and {len(violations) - _MOST_REASONS} more")
    return lines


def change_lines(before: Table, after: Table) -> list[str]:
    """List what to do to one table to get the other. Sets have their numbers on the table before."""
    changes = diff(before, after)
    lines = [f"take apart set {old + 1}: {show_set(before[old])}" for old in changes.went]
    for old, new in changes.grew:
        added = Counter(after[new]) - Counter(before[old])
        lines.append(f"add {show_tiles(added.elements())} to set {old + 1}: {show_set(after[new])}")
    lines += [f"lay {show_set(after[new])}" for new in changes.new]
    return [f"  {line}" for line in lines]


def deed(event: Event) -> str:
    """Say what a move did, from what everyone saw of it. The past tense suits every subject."""
    drew = f"drew {counted(event.drawn, 'tile')}"
    match event.move:
        case Play():
            return f"played {show_tiles(event.played)}"
        case Resign():
            return "resigned"
        case Forfeit():
            return f"forfeited the turn and {drew}"
    return drew if event.drawn else "passed"


def result_lines(result: RoundResult, names: Sequence[str], notes: Sequence[str]) -> list[str]:
    """Say who won, and give each seat's score with a note beside it."""
    winners = listed([names[seat] for seat in result.winners])
    width = max(map(len, names))
    scores = [
        f"  {name:{width}} {score:+5}  {note}".rstrip()
        for name, score, note in zip(names, result.scores, notes, strict=True)
    ]
    return [f"{'Everyone passed, so the round is blocked. ' if result.blocked else ''}{winners} won.", *scores]
