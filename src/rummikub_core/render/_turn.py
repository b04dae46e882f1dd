"""The scene of a turn: before, rack and after, marked as the verdict says."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from .._guards import printable
from .._notation import Marks, Reader, TableLike, TilesLike, texts_of
from .._rack import Rack
from .._rules import Ruleset
from .._table import Table
from .._tiles import JOKER, TILES, Tile
from .._validation.check import check_turn
from .._validation.verdict import Verdict
from .._violations import counted
from ._scene import Panel, Piece, Row, Scene, loose_panel, loose_pieces, set_pieces

_LONGEST_NOTE = 400
_MOST_NOTES = 10


def judged_scene(
    before: TableLike, after: TableLike, rack: TilesLike, melded: bool, rules: Ruleset | None
) -> tuple[Scene, Verdict]:
    """Judge a turn and lay it out. Each input is read once, because it may be an iterator."""
    table, held = Table.parse(before, rules=rules), Rack.parse(rack, rules=rules)
    typed = Reader("the table after").rows(after)
    verdict = check_turn(table, [texts_of(marks) for marks in typed], held, melded=melded, rules=rules)

    old = [set_pieces(each) for each in table]
    new = [set_pieces(each) if each else _as_typed(marks) for marks, each in zip(typed, verdict.sets, strict=True)]
    (on_rack,) = _mark_played([loose_pieces(held)], verdict.played, set())
    new = _mark_played(new, verdict.played, _left_in_place(old, new))
    old_faults = {index for each in verdict.violations for index in each.sets_before}
    new_faults = {index for each in verdict.violations for index in each.rows}
    panels = (
        Panel("Before", tuple(Row(row, index in old_faults) for index, row in enumerate(old))),
        loose_panel("Rack", on_rack),
        Panel("After", tuple(Row(row, index in new_faults, index + 1) for index, row in enumerate(new) if row)),
    )
    return Scene(panels, verdict.legal, _notes_of(verdict)), verdict


def _notes_of(verdict: Verdict) -> tuple[str, ...]:
    """Put a verdict into a few lines. A house rule's message may hold anything."""
    if verdict.legal:
        manner = "" if verdict.points_laid is None else " as an initial meld"
        return (f"Legal{manner}: {counted(len(verdict.played), 'tile')} played",)
    notes = [f"Illegal: {printable(each.message, _LONGEST_NOTE)}" for each in verdict.violations[:_MOST_NOTES]]
    if len(verdict.violations) > _MOST_NOTES:
        notes.append(f"And {len(verdict.violations) - _MOST_NOTES} more")
    return tuple(notes)


def _as_typed(marks: Marks) -> tuple[Piece, ...]:
    return tuple(Piece(JOKER, -mark, None) if mark < 0 else loose_pieces([TILES[mark]])[0] for mark in marks)


def _left_in_place(old: Sequence[tuple[Piece, ...]], new: Sequence[tuple[Piece, ...]]) -> set[tuple[int, Tile]]:
    """Tiles have no identity, so guess as an onlooker would: each set became the row that is most like it."""
    befores, afters = ([{piece.tile._code for piece in row} for row in rows] for rows in (old, new))
    likeness = sorted(
        (was != now, -len(was & now), source, row)
        for source, was in enumerate(befores)
        for row, now in enumerate(afters)
        if not was.isdisjoint(now)
    )
    sources: dict[int, int] = {}
    taken = set()
    for *_, source, row in likeness:
        if row not in sources and source not in taken:
            sources[row] = source
            taken.add(source)
    return {(row, TILES[code]) for row, source in sources.items() for code in befores[source] & afters[row]}


def _mark_played(
    rows: Sequence[tuple[Piece, ...]], played: Iterable[Tile], in_place: set[tuple[int, Tile]]
) -> list[tuple[Piece, ...]]:
    """Mark each played tile once, on a copy that was not left in place if there is one."""
    unmarked = Counter(played)
    marked = [list(row) for row in rows]
    places = [
        ((index, piece.tile) in in_place, -index, -place)
        for index, row in enumerate(rows)
        for place, piece in enumerate(row)
    ]
    for _, index, place in sorted(places):
        piece = marked[-index][-place]
        if unmarked[piece.tile]:
            unmarked[piece.tile] -= 1
            marked[-index][-place] = piece._replace(played=True)
    return [tuple(row) for row in marked]
