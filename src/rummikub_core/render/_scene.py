"""What a picture shows, apart from how it is drawn: one value, a step, a board, or a turn with its verdict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from .._base.guards import printable, require_items, wrong_type
from .._base.wording import counted
from .._changes.pairing import likely_pairs, pair_first
from .._changes.place import Piece
from .._changes.rows import Row
from .._changes.steps import Step
from .._notation.reader import Reader, TableLike, TilesLike, texts_of
from .._rules.box import box_of
from .._rules.ruleset import Ruleset, rules_or_standard
from .._table.rack import Rack
from .._table.readings import SetKind
from .._table.sets import Set
from .._table.table import Table
from .._table.twist.readings import Place, colors_in, places_of, stretches_of
from .._tiles.codes import MAX_COLORS, MIRROR_CODE, Marks, code_in, pin_in, unpinned
from .._tiles.counts import MAX_TILES
from .._tiles.tile import COLORS, TILES, Color, Tile
from .._validation.check import check_turn
from .._validation.jokers.colorings import colorings_of
from .._validation.verdict import Verdict

_LONGEST_NOTE = 400
_MOST_NOTES = 10

Marking: TypeAlias = Literal["", "played", "moved", "changed"]


class ShownTile(NamedTuple):
    """A tile where it lies."""

    tile: Tile
    faces: tuple[tuple[Color | None, int], ...]
    """The colour and number of what it counts as: two for a double, and none for a mirror or a loose joker.

    A joker's colour is given only where the other tiles leave no choice.
    """
    marked: Marking = ""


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
    """One panel, the two of a board, or the three of a turn."""

    panels: tuple[Panel, ...]
    legal: bool | None = None
    notes: tuple[str, ...] = ()
    """The verdict or the step in words, already printable."""

    @property
    def is_turn(self) -> bool:
        """Whether it has a table and a rack, or more. Only then are the panels' labels shown."""
        return len(self.panels) > 1


def scene_of(thing: object) -> Scene:
    """Show one value."""
    match thing:
        case Tile():
            panel = _loose_panel("Tile", _loose_pieces([thing]))
        case Rack():
            panel = _loose_panel("Rack", _loose_pieces(thing))
        case Set():
            label = "Extra set" if thing.kind is SetKind.HOUSE else thing.kind.capitalize()
            panel = Panel(label, (ShownRow(_set_pieces(thing)),))
        case Table():
            panel = Panel("Table", tuple(ShownRow(_set_pieces(each)) for each in thing))
        case Step():
            return _step_scene(thing)
        case _:
            return _board_scene(thing)
    return Scene((panel,))


def _loose_panel(label: str, pieces: tuple[ShownTile, ...]) -> Panel:
    """Show tiles that form no set."""
    return Panel(label, (ShownRow(pieces),) if pieces else (), loose=True)


def _loose_pieces(tiles: Iterable[Tile]) -> tuple[ShownTile, ...]:
    """Lay out tiles whose jokers stand for nothing."""
    return tuple(ShownTile(tile, ((tile.color, tile.number),) if tile.number else ()) for tile in tiles)


def _set_pieces(shown: Set) -> tuple[ShownTile, ...]:
    """Lay out a set. A joker has the colour of its stretch of a run, or of the tile that it faces across a mirror."""
    if shown._reading.extra:
        return _extra_set_pieces(shown)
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


def _extra_set_pieces(shown: Set) -> tuple[ShownTile, ...]:
    """Lay out what may be one of a house rule's sets. A joker has a colour only if all of those agree on it."""
    options = zip(*[each.joker_faces for each in colorings_of(shown._reading, MAX_COLORS)], strict=True)
    is_open = [len(set(faces)) > 1 for faces in options]
    return tuple(
        ShownTile(tile, ((None if tile.is_joker and is_open.pop(0) else face.color, number),))
        for tile, face, number in zip(shown, shown.faces, shown._reading.numbers, strict=True)
    )


def _row_pieces(row: Row) -> tuple[ShownTile, ...]:
    """Lay out a row as it lies. Outside a set, a joker shows only its pin."""
    if row.set is None:
        pieces = _loose_pieces(TILES[code_in(mark)] for mark in row.marks)
        return tuple(
            piece._replace(faces=((None, pin_in(mark)),)) if pin_in(mark) else piece
            for piece, mark in zip(pieces, row.marks, strict=True)
        )
    pieces = _set_pieces(row.set)
    return tuple(pieces[index] for index in row.indexes)


def _step_scene(step: Step) -> Scene:
    """Show the rows after a step, with the tiles that it moved marked."""
    rows = list(map(_row_pieces, step._rows))
    if step.target is not None:
        sign: Marking = "played" if step.source is None else "moved"
        (rows[step.target],) = _mark([rows[step.target]], step.tiles, set(), sign)
    shown = tuple(ShownRow(row, number=index + 1) for index, row in enumerate(rows) if row)
    return Scene((Panel("Table", shown, numbered=True),), notes=(str(step),))


def _board_scene(board: object) -> Scene:
    """Show the rows and the rack. The verdict comes once the player has begun."""
    from .._board.board import Board  # it loads the whole game, which no other picture needs

    if not isinstance(board, Board):
        kinds = "a Tile, Set, Rack, Table, Step or Board, such as Table.parse(text)"
        raise wrong_type("The thing to draw", kinds, board)
    signs: dict[int, Marking] = {**dict.fromkeys(board.changed, "changed"), **dict.fromkeys(board.laid, "played")}

    def marked(pieces: Sequence[Piece], shown: Sequence[ShownTile]) -> tuple[ShownTile, ...]:
        return tuple(tile._replace(marked=signs.get(piece.id, "")) for piece, tile in zip(pieces, shown, strict=True))

    verdict = board.verdict
    faults = {index for each in verdict.violations for index in each.rows}
    rows = tuple(
        ShownRow(marked(pieces, _row_pieces(row)), index in faults, index + 1)
        for index, (pieces, row) in enumerate(zip(board.rows, board._read_rows(), strict=True))
        if pieces
    )
    rack = marked(board.rack, _loose_pieces(piece.tile for piece in board.rack))
    panels = Panel("Table", rows, numbered=True), _loose_panel("Rack", rack)
    return Scene(panels, verdict.legal, _notes_of(verdict)) if board.touched or faults else Scene(panels)


def judged_scene(
    before: TableLike, after: TableLike, rack: TilesLike, melded: bool, rules: Ruleset | None
) -> tuple[Scene, Verdict]:
    """Judge a turn and lay it out. Each input is read once, because it may be an iterator."""
    box = box_of(rules_or_standard(rules))
    given = Reader("the table", box).sets(before)
    table = Table.parse(before if isinstance(before, Table) else map(texts_of, given), rules=rules)
    held = Rack.parse(rack, rules=rules)
    if not isinstance(after, (str, Table, set, frozenset)):
        after = require_items(after, "the table after", MAX_TILES, "a Table, text or a list of rows")
    typed = Reader("the table after", box, any_tile=True).rows(after)
    rows = after if isinstance(after, (str, Table)) else list(map(_as_given, after, typed))
    verdict = check_turn(table, rows, held, melded=melded, rules=rules)

    olds, news = list(map(_as_laid, filter(None, given), table)), list(map(_as_laid, typed, verdict.sets))
    # Tiles have no identity, so those of a set are taken to have stayed in the row that it became.
    stayed = {(new, tile) for new, old in pair_first(likely_pairs(olds, news)).items() for tile in table[old]}
    old, new = list(map(_row_pieces, olds)), _mark(list(map(_row_pieces, news)), verdict.played, stayed, "played")
    (on_rack,) = _mark([_loose_pieces(held)], verdict.played, set(), "played")
    old_faults = {index for each in verdict.violations for index in each.sets_before}
    new_faults = {index for each in verdict.violations for index in each.rows}
    panels = (
        Panel("Before", tuple(ShownRow(row, index in old_faults) for index, row in enumerate(old))),
        _loose_panel("Rack", on_rack),
        Panel("After", tuple(ShownRow(row, index in new_faults, index + 1) for index, row in enumerate(new) if row)),
    )
    return Scene(panels, verdict.legal, _notes_of(verdict)), verdict


def _as_given(row: TilesLike, marks: Marks) -> TilesLike:
    """Give again a row that has been read. A `Set` stays one, since it keeps its reading."""
    return row if isinstance(row, Set) else texts_of(marks)


def _as_laid(marks: Marks, each: Set | None) -> Row:
    """Put a set in its usual order, unless it is a run that was laid from high to low."""
    if each is None or (each.kind is not SetKind.GROUP and unpinned(marks)[::-1] == each._reading.codes):
        return Row(marks, each)
    return Row.of(each)


def _notes_of(verdict: Verdict) -> tuple[str, ...]:
    """Put a verdict into a few lines. A house rule's message may hold anything."""
    if verdict.legal:
        manner = "" if verdict.points_laid is None else " as an initial meld"
        return (f"Legal{manner}: {counted(len(verdict.played), 'tile')} played",)
    notes = [f"Illegal: {printable(each.message, _LONGEST_NOTE)}" for each in verdict.violations[:_MOST_NOTES]]
    if len(verdict.violations) > _MOST_NOTES:
        notes.append(f"And {len(verdict.violations) - _MOST_NOTES} more")
    return tuple(notes)


def _mark(
    rows: Sequence[tuple[ShownTile, ...]], tiles: Iterable[Tile], in_place: set[tuple[int, Tile]], sign: Marking
) -> list[tuple[ShownTile, ...]]:
    """Mark each of some tiles once, on a copy that was not left in place if there is one."""
    unmarked = Counter(tiles)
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
            marked[-index][-place] = piece._replace(marked=sign)
    return [tuple(row) for row in marked]
