"""The parts of a save that hold no rules: tiles, tables, moves, results, verdicts, solutions and steps.

Tiles are in notation, which is read in the largest box unless the save has rules.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from .._base.errors import RummikubError, SaveError
from .._base.guards import MAX_NUMBER
from .._base.sealed import build
from .._board.board import Board
from .._changes.rows import Row
from .._changes.steps import Step
from .._game.moves import Draw, Event, Forfeit, Move, Pass, Play, Resign
from .._game.record import Record
from .._game.scoring import MAX_SCORE, MIN_PLAYERS, RoundResult
from .._game.state import GameState
from .._game.version1 import migrated
from .._game.views import SpectatorView, View
from .._notation.reader import Reader, write_row
from .._rules.box import Box, box_of
from .._rules.editions import EDITIONS
from .._rules.violations import FAULTS, MAX_CHOICES, Violation
from .._table.rack import Rack, rack_of
from .._table.readings import HOUSE
from .._table.sets import Set, house_set, require_set, set_as_printed
from .._table.solution import Solution
from .._table.table import Table, table_of
from .._tiles.codes import MAX_HIGHEST, Code, Marks, unpinned
from .._tiles.counts import MAX_TILES, includes, pack
from .._tiles.tile import COLORS, MAX_JOKERS, TILES, Tile
from .._validation.verdict import Verdict
from .json_text import MAX_VALUES
from .node import Node, is_unicode

T = TypeVar("T")
Fields: TypeAlias = Mapping[str, Node]

MAX_MOVE_TILES = 400_000
"""Tiles in all the moves, or violations, of a save. Laying the largest box one tile a turn would list 359,127."""
LARGEST_RULES = EDITIONS["twist"].replace(colors=len(COLORS), highest=MAX_HIGHEST, copies=4, jokers=MAX_JOKERS)
EVENT_FIELDS = ("seat", "move", "played", "drawn")
RESULT_FIELDS = ("winners", "scores", "blocked")
SOLUTION_FIELDS = ("table", "played", "optimal")
STEP_FIELDS = ("tiles", "source", "target", "rows", "sentence")
VIOLATION_FIELDS = ("code", "message")
VERDICT_FIELDS = ("legal", "violations", "table", "played", "sets", "points_laid", "points_short")

_LARGEST_BOX = box_of(LARGEST_RULES)
_MOVES: dict[str, type[Move]] = {"play": Play, "draw": Draw, "pass": Pass, "forfeit": Forfeit, "resign": Resign}


class Loading:
    """The loading of one save: its version, the house-rule classes on offer, and the tiles that it has listed so far.

    A few bytes such as ``r1-26`` stand for many tiles, so those have a limit of their own.
    """

    def __init__(self, version: int, classes: tuple[type, ...]) -> None:
        self.version = version
        self.classes = classes
        self._tiles = 0

    def counted(self, node: Node, value: T) -> T:
        """Count the tiles of what was read from a place, and return it."""
        self._tiles += _tiles_in(value)
        node.require(self._tiles <= MAX_MOVE_TILES, f"the save holds more than the limit of {MAX_MOVE_TILES} tiles")
        return value


def require_few_tiles(value: object) -> None:
    """Raise for a value whose save would have too many tiles to load."""
    if _tiles_in(value) > MAX_MOVE_TILES:
        raise SaveError(f"The save would hold more than the limit of {MAX_MOVE_TILES} tiles")


def _tiles_in(value: object) -> int:
    match value:
        case Play():
            return sum([len(row) or 1 for row in value.rows])  # an empty row takes time to read, too
        case Event():
            return len(value.played) + _tiles_in(value.move)
        case Violation():
            return len(value.tiles) + len(value.missing) + sum(map(len, value.choices))
        case Verdict():
            return sum(map(_tiles_in, value.violations))
        case GameState() | View() | SpectatorView():
            return sum(map(_tiles_in, value.log))
        case Board():
            return _tiles_in(value.view)
        case Record():
            return _tiles_in(value.start) + sum(map(_tiles_in, value.moves))
    return 0


def write_tiles(tiles: Iterable[Tile]) -> str:
    """Print loose tiles in their order."""
    return " ".join(map(str, tiles))


def write_set(found: Set) -> str | dict[str, str]:
    """Print a set. One that a house rule allows also needs its faces, since not every save has the rules."""
    return {"tiles": str(found), "faces": write_tiles(found.faces)} if found.kind is HOUSE else str(found)


def write_table(table: Table) -> list[str | dict[str, str]]:
    """Print each set."""
    return list(map(write_set, table))


def read_tiles(node: Node) -> tuple[Tile, ...]:
    """Read loose tiles in their order."""
    return tuple([TILES[code] for code in _codes(node)])


def read_rack(node: Node) -> Rack:
    """Read loose tiles in no order."""
    return rack_of(pack(_codes(node)))


def read_set(node: Node) -> Set:
    """Read a set of any box."""
    return _read_set(node, Reader("the set"), None)


def read_table(node: Node, box: Box | None = None) -> Table:
    """Read a table that a box can lay. With no box, any will do."""
    reader = Reader("the table", box)
    table = table_of(tuple([_read_set(item, reader, box) for item in node.items(MAX_TILES)]))
    node.call((box or _LARGEST_BOX).require, table._counts, "on the table")
    return table


def read_table_text(node: Node) -> Table:
    """Read a table of any box that is written as one text."""
    rows = node.call(Reader("the table").rows, node.text())
    table = table_of(tuple([node.call(_set_of_any_box, marks) for marks in rows]))
    node.call(_LARGEST_BOX.require, table._counts, "on the table")
    return table


def _read_set(node: Node, reader: Reader, box: Box | None) -> Set:
    """Read a set. One `reader` holds all the sets of a list to the limits."""
    if type(node.value) is not dict:
        marks = node.call(reader.row, node.text())
        return node.call(_set_of_any_box, marks) if box is None else node.call(require_set, marks, box)
    fields = node.fields(["tiles", "faces"])
    marks = fields["tiles"].call(reader.row, fields["tiles"].text())
    found = node.call(house_set, marks, _codes(fields["faces"]))
    return found if box is None else node.call(require_set, found._pinned, box)


def _set_of_any_box(marks: Marks) -> Set:
    """No one box has every set, since the number that a 1 may follow differs. Only its printed form tells that."""
    return set_as_printed(marks) or require_set(marks, _LARGEST_BOX)


def _codes(node: Node) -> tuple[Code, ...]:
    text = node.text()
    try:
        return Reader("the tiles").codes(text)
    except RummikubError:
        # The parser's own message quotes the text, which may be a rack or the pool.
        raise node.error(f"expected at most {MAX_TILES} loose tiles, written like 'r7 b12 j'") from None


def write_move(move: Move) -> dict[str, Any]:
    """Write a move."""
    match move:
        case Play():
            mark = {"from_version_1": True} if move.from_version_1 else {}
            return {"type": "play", "rows": [" ".join(row) for row in move.rows], **mark}
        case Forfeit():
            return {"type": "forfeit", "touched": move.touched}
        case Resign():
            return {"type": "resign", "seat": move.seat}
    return {"type": "draw" if isinstance(move, Draw) else "pass"}


def read_move(node: Node, loading: Loading, also: tuple[str, ...] = ()) -> Move:
    """Read a move, which need not be legal. A play may `also` have some fields that the caller reads."""
    kind = node.tag("type").choice(_MOVES, "type of move")
    if kind is Play:
        fields = node.fields(["type", "rows"], ["from_version_1", *also])
        is_marked = "from_version_1" in fields and fields["from_version_1"].of_type(bool)
        rows = [row.text() for row in fields["rows"].items(MAX_TILES)]
        play = fields["rows"].call(Play, rows, from_version_1=is_marked)
        return migrated(play) if loading.version == 1 else play
    if kind is Forfeit:
        return Forfeit(node.fields(["type", "touched"])["touched"].of_type(bool))
    if kind is Resign:
        return Resign(node.fields(["type", "seat"])["seat"].number())
    node.fields(["type"])
    return Draw() if kind is Draw else Pass()


def write_event(event: Event) -> dict[str, Any]:
    """Write an event."""
    return {"seat": event.seat, "move": write_move(event.move), "played": str(event.played), "drawn": event.drawn}


def read_event(fields: Fields, loading: Loading, players: int = MAX_NUMBER) -> Event:
    """Read an event."""
    seat, drawn = fields["seat"].number(0, players - 1), fields["drawn"].number(0, MAX_TILES)
    return build(Event, seat, read_move(fields["move"], loading), read_rack(fields["played"]), drawn)


def write_result(result: RoundResult) -> dict[str, Any]:
    """Write the result of a round."""
    return {"winners": result.winners, "scores": result.scores, "blocked": result.blocked}


def read_result(fields: Fields, players: int | None = None) -> RoundResult:
    """Read a result that has a winner, and a score for each seat."""
    items = fields["scores"].items(MAX_TILES) if players is None else fields["scores"].exactly(players)
    scores = [item.number(-MAX_SCORE, MAX_SCORE) for item in items]
    fields["scores"].require(len(scores) >= MIN_PLAYERS, f"a round has at least {MIN_PLAYERS} seats")
    winners = read_seats(fields["winners"], len(scores))
    fields["winners"].require(winners, "a round has at least one winner")
    return RoundResult(winners, scores, fields["blocked"].of_type(bool))


def read_seats(node: Node, players: int) -> frozenset[int]:
    """Read a list of different seats."""
    seats = [item.number(0, players - 1) for item in node.items(players)]
    node.require(len(set(seats)) == len(seats), "a seat is listed twice")
    return frozenset(seats)


def write_solution(solution: Solution) -> dict[str, Any]:
    """Write a solution."""
    return {"table": write_table(solution.table), "played": str(solution.played), "optimal": solution.optimal}


def read_solution(fields: Fields) -> Solution:
    """Read a solution."""
    table, played = read_table(fields["table"]), read_rack(fields["played"])
    fields["played"].require(includes(table._counts, played._counts), "the played tiles are not all on the table")
    return build(Solution, table, played, fields["optimal"].of_type(bool))


def write_step(step: Step) -> dict[str, Any]:
    """Write a step."""
    return {
        "tiles": write_tiles(step.tiles),
        "source": step.source,
        "target": step.target,
        "rows": [{"tiles": write_row(row.marks), "set": row.set and write_set(row.set)} for row in step._rows],
        "sentence": str(step),
    }


def read_step(fields: Fields) -> Step:
    """Read a step."""
    rows, row_reader, set_reader = [], Reader("the rows"), Reader("the sets")
    for item in fields["rows"].items(MAX_TILES):
        row = item.fields(["tiles", "set"])
        marks = row["tiles"].call(row_reader.row, row["tiles"].text())
        found = row["set"].optional(lambda node: _read_set(node, set_reader, None))
        row["set"].require(not found or found._counts == pack(unpinned(marks)), "the set must have the row's tiles")
        rows.append(Row(marks, found))
    source, target = [fields[name].optional(Node.number) for name in ("source", "target")]
    for name, index in ("source", source), ("target", target):
        fields[name].require(index is None or index < len(rows), "there is no row with this index")
    return build(Step, read_tiles(fields["tiles"]), source, target, tuple(rows), fields["sentence"].text())


def write_verdict(verdict: Verdict) -> dict[str, Any]:
    """Write a verdict."""
    return {
        "legal": verdict.legal,
        "violations": [
            write_violation(each, f"$.violations[{index}]") for index, each in enumerate(verdict.violations)
        ],
        "table": None if verdict.table is None else write_table(verdict.table),
        "played": str(verdict.played),
        "sets": [None if each is None else write_set(each) for each in verdict.sets],
        "points_laid": verdict.points_laid,
        "points_short": verdict.points_short,
    }


def write_violation(violation: Violation, place: str = "$") -> dict[str, Any]:
    """Write a violation."""
    if not (is_unicode(violation.code) and is_unicode(violation.message)):
        raise SaveError(f"{place}: text with a lone surrogate cannot be saved")
    return {
        "code": violation.code,
        "message": violation.message,
        "rows": violation.rows,
        "sets_before": violation.sets_before,
        "tiles": write_tiles(violation.tiles),
        "missing": write_tiles(violation.missing),
        "choices": list(map(write_tiles, violation.choices)),
        "cause": violation.cause,
        "points_laid": violation.points_laid,
        "points_needed": violation.points_needed,
    }


def read_verdict(fields: Fields, loading: Loading) -> Verdict:
    """Read a verdict."""
    violations = [
        loading.counted(item, read_violation(item.fields(VIOLATION_FIELDS, VIOLATION_FACTS)))
        for item in fields["violations"].items(MAX_VALUES)
    ]
    legal, table = fields["legal"].of_type(bool), fields["table"].optional(read_table)
    fields["legal"].require(legal != bool(violations), "a verdict is legal exactly when it has no violations")
    fields["table"].require(legal == (table is not None), "a legal verdict has a table, and no other")
    reader, rows = Reader("the sets"), fields["sets"].items(MAX_TILES)
    sets = tuple([row.optional(lambda node: _read_set(node, reader, None)) for row in rows])
    points = fields["points_laid"].optional(Node.number), fields["points_short"].number()
    return build(Verdict, tuple(violations), table, read_rack(fields["played"]), sets, *points)


def _indexes(node: Node) -> list[int]:
    return [item.number() for item in node.items(MAX_TILES)]


VIOLATION_FACTS: dict[str, Callable[[Node], Any]] = {
    "rows": _indexes,
    "sets_before": _indexes,
    "tiles": read_tiles,
    "missing": read_tiles,
    "choices": lambda node: [read_tiles(item) for item in node.items(MAX_CHOICES)],
    "cause": lambda node: node.optional(lambda cause: cause.choice(FAULTS, "cause")),
    "points_laid": lambda node: node.optional(Node.number),
    "points_needed": lambda node: node.optional(Node.number),
}


def read_violation(fields: Fields) -> Violation:
    """Read a violation."""
    code, message = fields["code"].text(), fields["message"].text()
    facts = {name: read(fields[name]) for name, read in VIOLATION_FACTS.items() if name in fields}
    return fields["code"].call(Violation, code=code, message=message, **facts)
