"""Tiles, changes to the table, moves, results and rules, as the commands print them."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import rummikub_core as rk

from .. import render
from .._base.guards import printable
from .._base.wording import counted, listed
from .._rules.ruleset import SETTINGS
from .._tiles.tile import TEXTS, TILES
from . import terminal

_LONGEST_REASON = 500
_MOST_REASONS = 40
_TILE = re.compile(r"\b(?:[a-z][0-9]+|j[dcm]?)\b")
_WHY_BLOCKED = {
    rk.PoolEnd.PASSES: "Everyone passed",
    rk.PoolEnd.LAST_TURN: "The pool ran out and the last turns are over",
    rk.PoolEnd.AT_ONCE: "The pool ran out",
}


def show_tiles(tiles: Iterable[rk.Tile]) -> str:
    """Write loose tiles in the order given."""
    color = terminal.wants_color()
    return " ".join(render.text(tile, color=color) for tile in tiles)


def show_set(each: rk.Set) -> str:
    """Write a set, with the number of each joker. A double's pin gives only one of its two, so both are spelt out."""
    pairs = [[face.number for face in faces] for faces in each.stands_for if len(faces) == 2]
    doubles = [f"two {low}s" if low == high else f"{low} and {high}" for low, high in pairs]
    note = f"  (jd is {', then '.join(doubles)})" if doubles else ""
    return render.text(each, color=terminal.wants_color()) + note


def table_lines(rows: Iterable[rk.Set | None]) -> list[str]:
    """List the sets among some rows, under the numbers that messages call them by."""
    lines = [f"{number:4}  {show_set(row)}" for number, row in enumerate(rows, 1) if row is not None]
    return lines or ["      (empty)"]


def reason_lines(reasons: Sequence[tuple[str, str]]) -> list[str]:
    """List why something is refused. Each reason is a sentence and its code, which may be empty."""
    lines = [
        f"  {printable(sentence, _LONGEST_REASON)}" + (f" [{printable(code, _LONGEST_REASON)}]" if code else "")
        for sentence, code in reasons[:_MOST_REASONS]
    ]
    if len(reasons) > _MOST_REASONS:
        lines.append(f"  and {len(reasons) - _MOST_REASONS} more")
    return lines


def change_lines(before: rk.Table, after: rk.Table) -> list[str]:
    """List what to do to one table to get the other. Sets have their numbers on the table before."""
    changes = rk.diff(before, after)
    lines = [f"take apart set {old + 1}: {show_set(before[old])}" for old in changes.went]
    for old, new in changes.grew:
        added = Counter(after[new]) - Counter(before[old])
        lines.append(f"add {show_tiles(added.elements())} to set {old + 1}: {show_set(after[new])}")
    lines += [f"lay {show_set(after[new])}" for new in changes.new]
    return [f"  {line}" for line in lines]


def deed(event: rk.Event) -> str:
    """Say what a move did, from what everyone saw of it. The past tense suits every subject."""
    drew = f"drew {counted(event.drawn, 'tile')}"
    match event.move:
        case rk.Play():
            return f"played {show_tiles(event.played)}"
        case rk.Resign():
            return "resigned"
        case rk.Forfeit():
            return f"forfeited the turn and {drew}"
    return drew if event.drawn else "passed"


def last_turns(count: int) -> str:
    """Say how long a round goes on, where an empty pool gives everyone one more turn."""
    return "This is the last turn." if count == 1 else f"The pool is empty: {count} turns are left, this one included."


def result_lines(view: rk.View | rk.SpectatorView, names: Sequence[str], notes: Sequence[str]) -> list[str]:
    """Say how a round ended and who won, and give each seat's score with a note beside it."""
    result, rules = view.result, view.rules
    assert result is not None
    penalised = rules.unmelded_penalty is not None or rules.could_meld_penalty is not None
    width = max(map(len, names))
    scores = [
        f"  {name:{width}} {score:+5}  {note}{' (never melded)' * (penalised and not melded)}".rstrip()
        for name, score, note, melded in zip(names, result.scores, notes, view.melded, strict=True)
    ]
    blocked = f"{_WHY_BLOCKED[rules.pool_end]}, so the round is blocked. " if result.blocked else ""
    return [f"{blocked}{listed([names[seat] for seat in result.winners])} won.", *scores]


def settings(rules: rk.Ruleset) -> list[str]:
    """Write each field as ``name = value``, as a rules file has it."""
    values = {name: getattr(rules, name) for name in SETTINGS}
    return [f"{name} = {json.dumps('none' if value is None else value)}" for name, value in values.items()]


def differences(rules: rk.Ruleset) -> list[str]:
    """Write the fields that are not as in the standard edition."""
    standard = settings(rk.Ruleset())
    return [line for line in settings(rules) if line not in standard]


def rules_name(rules: rk.Ruleset) -> str:
    """Name an edition, or else say what sets the rules apart."""
    name = next((name for name, preset in rk.EDITIONS.items() if preset == rules), None)
    return f"{name} rules" if name else f"custom rules ({', '.join(differences(rules))})"


def no_play_lines(
    best: rk.Solution, why_not: Callable[[], rk.WhyNot | None], tile: rk.Tile | None, max_broken: int | None
) -> list[str]:
    """Say that a search found no play, or none that lays a tile, and why."""
    if not best.optimal:
        return ["The search reached its limit before it found a play."]
    no_play = "There is no play" if tile is None else f"There is no play with {show_tiles([tile])}"
    sets = f"at most {counted(max_broken, 'set')}" if max_broken else "no set"
    limited = no_play if max_broken is None else f"{no_play} that takes {sets} apart"
    try:
        why = why_not()
    except rk.SearchLimitError:
        return [f"{limited}. The search reached its limit before it found out why."]
    return [f"{limited}."] if why is None else [f"{no_play}.", printable(why.message, _LONGEST_REASON)]


def solution_lines(best: rk.Solution, steps: Iterable[rk.Step]) -> list[str]:
    """Say what a play lays and how a hand does that, and own up if the search was cut short."""
    doubt = [] if best.optimal else ["The search reached its limit, so there may be a better play."]
    played = f"Play {counted(len(best.played), 'tile')}: {show_tiles(best.played)}"
    return [played, *(f"  {in_color(str(step))}" for step in steps), *doubt]


def in_color(text: str) -> str:
    """Colour the tiles in text of our own."""
    return _TILE.sub(lambda word: show_tiles([TILES[TEXTS.index(word[0])]]), text)
