# cython: infer_types=True
"""From the steps of a walk to rows of tiles."""

from __future__ import annotations

from typing import Any

from ...._table.readings import GROUP, MIN_SET_SIZE, RUN, group_of
from ...._table.sets import Set
from ...._tiles.codes import CODES, JOKER_CODE, MIRROR_CODE, Code, is_joker, number_of
from ...._tiles.counts import bits_in
from ..protocol import Layout, Row
from .extra_sets import ExtraMove
from .grid import Block, Grid
from .mirrors import NOWHERE
from .state import BREAK, CARRY, EVEN, EXTRA, JOIN, MIRROR, TILES


class Step:
    """One decision of a way, and the rest of that way. `cost` is that of both. `state.py` lists the kinds."""

    __slots__ = ("cell", "cost", "first", "kind", "rest", "second", "what")

    kind: int
    cell: int
    first: int
    second: int
    what: Any
    rest: Step | None
    cost: int


class Core:
    """A kept set or an extra set, and the loose tiles that it gains."""

    def __init__(self, row: Row, starts: list[int], ends: list[int], is_mirrored: bool) -> None:
        self.row, self.starts, self.ends, self.is_mirrored = row, starts, ends, is_mirrored
        self.below: OpenRun | None = None
        self.above: OpenRun | None = None
        self.added: list[Code] = []
        """The tiles that a group gains, or a set with a mirror."""

    def grown(self) -> Row:
        """Give its row with all that it gains."""
        codes, numbers = self.row.codes, self.row.numbers
        if self.added and (self.is_mirrored or MIRROR_CODE in self.added):
            codes, numbers = codes + tuple(self.added), ()
        elif self.added:
            tiles = sorted([code for code in codes if not is_joker(code)] + self.added)
            codes = (*tiles, *[code for code in codes if is_joker(code)])
            numbers = numbers[:1] * len(codes)
        if self.below is not None:
            codes, numbers = tuple(self.below.codes) + codes, tuple(self.below.numbers) + numbers
        if self.above is not None:
            codes, numbers = codes + tuple(self.above.codes), numbers + tuple(self.above.numbers)
        return Row(self.row.kind, codes, numbers, self.row.held)


class OpenRun:
    """Loose tiles in a run, which may follow on from a core."""

    def __init__(self, cell: int, lacking: int, after: Core | None) -> None:
        self.cell, self.lacking, self.after = cell, lacking, after
        """Where it has arrived, and how many tiles the walk takes it to lack."""
        self.codes: list[Code] = []
        self.numbers: list[int] = []

    def add(self, code: Code, number: int, cell: int, lacking: int) -> None:
        """Lay one more tile."""
        self.codes.append(code)
        self.numbers.append(number)
        self.cell, self.lacking = cell, lacking

    def is_a_set(self) -> bool:
        """Say whether it can do without a core."""
        return len(self.codes) >= MIN_SET_SIZE and not is_joker(max(self.codes))


class Replay:
    """Gives each tile of a way to the row that the walk had in mind for it."""

    def __init__(self, grid: Grid, kept: tuple[Set, ...]) -> None:
        self._grid = grid
        self._cores: dict[Block | int, Core] = {}
        """Those of the kept sets by their blocks, and those of the extra sets by a serial number."""
        self._rows: list[Row] = []
        self._runs: list[OpenRun] = []
        self._mirrored: dict[int, list[list[Code]]] = {}
        """The tiles of the open runs with a mirror, by the byte that counts them."""
        self._add_cores(kept)

    def _add_cores(self, kept: tuple[Set, ...]) -> None:
        for block in self._grid.blocks_of(kept):
            self._cores[block] = Core(block.row, block.starts, block.ends, block.is_mirrored)

    def layout(self, way: Step) -> Layout:
        """Give the rows. It can be called only once."""
        grid = self._grid
        steps: list[Step] = []
        broken: list[Set] = []
        untouched: list[Set] = []
        while way.rest is not None:
            if way.kind == BREAK:
                core = self._cores.pop(way.what)
                broken += core.row.held
            elif way.kind == EXTRA:
                self._cores[len(steps)] = self._extra_set(way.what[0], bits_in(way.what[1]))
            steps.append(way)
            way = way.rest
        for core in self._cores.values():
            for cell in core.ends:
                if core.is_mirrored:
                    self._mirrored.setdefault(cell + EVEN, []).append(core.added)
                else:
                    self._runs.append(OpenRun(cell, 0, core))
        grouped: dict[int, list[int]] = {}
        for step in steps:
            number = step.cell // grid.above + 1
            if step.kind == TILES:
                if step.first:
                    self._lengthen_runs(step.cell, step.first, number)
                if step.second:
                    grouped.setdefault(number, [0] * grid.colors)[step.cell % grid.above // grid.width] = step.second
            elif step.kind == CARRY:
                if not self._runs_at(step.cell):  # the walk allowed for one side of a mirror to go on alone
                    self._runs.append(OpenRun(step.cell, 0, None))
                run = self._runs_at(step.cell)[0]
                run.add(CODES[step.second], number, step.first, 1)
            elif step.kind == JOIN:
                core = self._cores[step.what]
                core.added += [grid.tile_at(step.cell)] * step.first or [MIRROR_CODE]
            elif step.kind == MIRROR:
                self._move_mirror(step)
        self._end_runs()
        for number, copies in grouped.items():
            grid.plain_rows.add_groups(self._rows, number, copies)
        for key, core in self._cores.items():
            if core.added or core.below is not None or core.above is not None or not isinstance(key, Block):
                self._rows.append(core.grown())
            else:
                untouched += core.row.held
        return Layout(self._rows, untouched, broken)

    def _extra_set(self, move: ExtraMove, jokers: list[int]) -> Core:
        grid = self._grid
        held: list[Set] = []
        tiles = [face for place, face in enumerate(move.loose) if place not in jokers]
        for index in move.held:
            core = self._cores.pop(grid.blocks[index])
            tiles += core.row.codes
            held += core.row.held
        codes = tuple([face if face in tiles else JOKER_CODE for face in move.faces])
        if move.kind is GROUP:
            codes = group_of([code for code in codes if code != JOKER_CODE], codes.count(JOKER_CODE)).codes
        row = Row(move.kind, codes, tuple([number_of(face) for face in move.faces]), tuple(held))
        starts = [] if move.start is None else [grid.cell_of(move.start)]
        return Core(row, starts, [] if move.end is None else [grid.cell_of(move.end) + grid.above], False)

    def _move_mirror(self, step: Step) -> None:
        _, taken, source, target, jokers = step.what
        codes = self._mirrored[step.cell + source].pop() if source != NOWHERE else []
        codes += [*jokers, *[self._grid.tile_at(step.cell + offset) for offset in taken]]
        if target != NOWHERE:
            self._mirrored.setdefault(step.cell + target, []).append(codes)
        elif MIRROR_CODE in codes:  # or else it belongs to a kept set
            self._rows.append(Row(RUN, tuple(codes), (), ()))

    def _runs_at(self, cell: int) -> list[OpenRun]:
        """List the runs that have arrived at a cell: the neediest first, and the bare ends of kept runs last."""
        found = []
        for lacking in range(2, -2, -1):
            for run in self._runs:
                if run.cell == cell and (run.lacking if run.codes else -1) == lacking:
                    found.append(run)
        return found

    def _lengthen_runs(self, cell: int, tiles: int, number: int) -> None:
        runs, idle = self._runs_at(cell), 0
        if short := len([run for run in runs if run.lacking]):
            for core in self._starting_at(cell):
                idle += (2 if len(runs) > 1 else 0) if core.is_mirrored else 1
            idle = min(idle, short)
            runs = runs[idle:] + runs[:idle][::-1]  # those that kept runs can take in are served last
        for index in range(tiles):
            if index == len(runs):
                runs.append(OpenRun(cell, MIN_SET_SIZE, None))
                self._runs.append(runs[index])
            run = runs[index]
            run.add(self._grid.tile_at(cell), number, cell + self._grid.above, max(0, run.lacking - 1))

    def _starting_at(self, cell: int) -> list[Core]:
        return [core for core in self._cores.values() if cell in core.starts]

    def _end_runs(self) -> None:
        """Make a row of each run that is a set, and add the others to the core below or above, if there is one."""
        for size in range(1, MIN_SET_SIZE + 1):  # the shortest have the first claim
            for run in self._runs:
                if min(len(run.codes), MIN_SET_SIZE) == size and (run.is_a_set() or not self._attach(run)):
                    self._rows.append(Row(RUN, tuple(run.codes), tuple(run.numbers), ()))

    def _attach(self, run: OpenRun) -> bool:
        if run.after is not None and run.after.above is None:
            run.after.above = run
            return True
        starting = self._starting_at(run.cell)
        for core in starting:
            if not core.is_mirrored and core.below is None:
                core.below = run
                return True
        for core in starting:
            if core.is_mirrored:
                core.added += run.codes
                return True
        return False
