"""What a picture shows, apart from how it is drawn: one value, a step, or a turn with its verdict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from .._base.guards import printable, wrong_type
from .._base.wording import counted
from .._changes.steps import Step
from .._notation.reader import Reader, TableLike, TilesLike, texts_of
from .._rules.ruleset import Ruleset
from .._table.rack import Rack
from .._table.readings import SetKind
from .._table.sets import Set
from .._table.table import Table
from .._table.twist.readings import Place, colors_in, places_of, stretches_of
from .._tiles.codes import MIRROR_CODE, Marks, code_in, pin_in
from .._tiles.tile import COLORS, TILES, Color, Tile
from .._validation.check import check_turn
from .._validation.verdict import Verdict

_LONGEST_NOTE = 400
_MOST_NOTES = 10


class ShownTile(NamedTuple):
    """A tile where it lies."""

    tile: Tile
    faces: tuple[tuple[Color | None, int], ...]
    """The colour and number of what it counts as: two for a double, and none for a mirror or a loose joker.

    A joker's colour is given only where the other tiles leave no choice.
    """
    marked: Literal["", "played", "moved"] = ""


class ShownRow(NamedTuple):
    """Tiles side by side."""

    pieces: tuple[ShownTile, ...]
    at_fault: bool = False
    """Whether a violation names the row."""
    number: int | None = None
    """What messages call the row. They number only the rows after a turn or a step."""

    @property
    def name(self) -> str:
        """What to say beside a row at fault."""
        return f"set {self.number}" if self.number else "see the reason"


class Panel(NamedTuple):
    """A table, or loose tiles."""

    label: str
    rows: tuple[ShownRow, ...]
    loose: bool = False
    numbered: bool = False
    """Whether each row has its number beside it."""


class Scene(NamedTuple):
    """One panel, or the three of a turn with its verdict."""

    panels: tuple[Panel, ...]
    legal: bool | None = None
    notes: tuple[str, ...] = ()
    """The verdict or the step in words, already printable."""

    @property
    def is_turn(self) -> bool:
        """Whether it has a verdict. Only then are the panels' labels shown."""
        return self.legal is not None


def scene_of(thing: object) -> Scene:
    """Show one value."""
    match thing:
        case Tile():
            panel = _loose_panel("Tile", _loose_pieces([thing]))
        case Rack():
            panel = _loose_panel("Rack", _loose_pieces(thing))
        case Set():
            panel = Panel(thing.kind.capitalize(), (ShownRow(_set_pieces(thing)),))
        case Table():
            panel = Panel("Table", tuple(ShownRow(_set_pieces(each)) for each in thing))
        case Step():
            return _step_scene(thing)
        case _:
            raise wrong_type("The thing to draw", "a Tile, Set, Rack, Table or Step, such as Table.parse(text)", thing)
    return Scene((panel,))


def _loose_panel(label: str, pieces: tuple[ShownTile, ...]) -> Panel:
    """Show tiles that form no set."""
    return Panel(label, (ShownRow(pieces),) if pieces else (), loose=True)


def _loose_pieces(tiles: Iterable[Tile]) -> tuple[ShownTile, ...]:
    """Lay out tiles whose jokers stand for nothing."""
    return tuple(ShownTile(tile, ((tile.color, tile.number),) if tile.number else ()) for tile in tiles)


def _set_pieces(shown: Set) -> tuple[ShownTile, ...]:
    """Lay out a set. A joker has the colour of its stretch of a run, or of the tile that it faces across a mirror."""
    places = places_of(shown._reading.codes)
    faces: list[list[tuple[Color | None, int]]] = [[] for _ in shown]
    known: dict[Place, Color] = {}
    for same in stretches_of(places) if shown.kind is SetKind.RUN else [[place] for place in places]:
        known |= {place: COLORS[color] for place in same for color in colors_in(same)}
    numbers = [[face.number for face in each] for each in shown.stands_for]
    for place in places:
        for index in place.indexes:
            faces[index].append((known.get(place), numbers[index].pop(0)))
    if MIRROR_CODE in shown._reading.codes:  # its right side runs backwards, and so does a double there
        for each in faces[shown._reading.codes.index(MIRROR_CODE) :]:
            each.reverse()
    return tuple(ShownTile(tile, tuple(each)) for tile, each in zip(shown, faces, strict=True))


def _step_scene(step: Step) -> Scene:
    """Show the rows after a step, with the tiles that it moved marked."""
    rows = [_set_pieces(row) if isinstance(row, Set) else _as_typed(row) for row in step._rows]
    (target,) = _mark_played([rows[step.target]], step.tiles, set())
    if step.source is not None:
        target = tuple(piece._replace(marked="moved") if piece.marked else piece for piece in target)
    rows[step.target] = target
    shown = tuple(ShownRow(row, number=index + 1) for index, row in enumerate(rows) if row)
    return Scene((Panel("Table", shown, numbered=True),), notes=(str(step),))


def judged_scene(
    before: TableLike, after: TableLike, rack: TilesLike, melded: bool, rules: Ruleset | None
) -> tuple[Scene, Verdict]:
    """Judge a turn and lay it out. Each input is read once, because it may be an iterator."""
    table, held = Table.parse(before, rules=rules), Rack.parse(rack, rules=rules)
    typed = Reader("the table after").rows(after)
    verdict = check_turn(table, [texts_of(marks) for marks in typed], held, melded=melded, rules=rules)

    old = [_set_pieces(each) for each in table]
    new = [_set_pieces(each) if each else _as_typed(marks) for marks, each in zip(typed, verdict.sets, strict=True)]
    (on_rack,) = _mark_played([_loose_pieces(held)], verdict.played, set())
    new = _mark_played(new, verdict.played, _left_in_place(old, new))
    old_faults = {index for each in verdict.violations for index in each.sets_before}
    new_faults = {index for each in verdict.violations for index in each.rows}
    panels = (
        Panel("Before", tuple(ShownRow(row, index in old_faults) for index, row in enumerate(old))),
        _loose_panel("Rack", on_rack),
        Panel("After", tuple(ShownRow(row, index in new_faults, index + 1) for index, row in enumerate(new) if row)),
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


def _as_typed(marks: Marks) -> tuple[ShownTile, ...]:
    pieces = _loose_pieces(TILES[code_in(mark)] for mark in marks)
    return tuple(
        piece._replace(faces=((None, pin_in(mark)),)) if pin_in(mark) else piece
        for piece, mark in zip(pieces, marks, strict=True)
    )


def _left_in_place(old: Sequence[tuple[ShownTile, ...]], new: Sequence[tuple[ShownTile, ...]]) -> set[tuple[int, Tile]]:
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
    rows: Sequence[tuple[ShownTile, ...]], played: Iterable[Tile], in_place: set[tuple[int, Tile]]
) -> list[tuple[ShownTile, ...]]:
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
            marked[-index][-place] = piece._replace(marked="played")
    return [tuple(row) for row in marked]
