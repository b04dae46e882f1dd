"""A supply as the plain walk sees it, which is one column for each number, and the rows that come of its best way."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from ...._rules.box import Box
from ...._table.readings import MIN_SET_SIZE, RUN
from ...._table.sets import Set
from ...._tiles.codes import CODES, JOKER_CODE, code_of, pin_in
from ...._tiles.counts import NOTHING, Counts, copies_by_code, jokers_in
from ...budget import NEVER, Budget
from ...question import Weights
from ..protocol import Layout, PlainRows, Row, Supply, plain_rows, spot_of
from .choices import (
    ANYWHERE,
    BANNED,
    UNWANTED,
    every_lane,
    high_half,
    high_halves,
    in_lane,
    lane_of,
    low_half,
    low_halves,
    paired,
    sum_of_lanes,
    tally_of_misses,
    where_not_zero,
)
from .search import Column, ColumnSearch, State, column_tag

_FIRST_CODE: Final[int] = code_of(0, 1)
_CODES_IN_A_COLOR: Final[int] = code_of(1, 1) - _FIRST_CODE
_NOT_IN_GROUPS: Final = 0x80  # a flag of the first lane: no joker may be in a group of this number
_JOKER_PULL: Final = 4  # how many tiles one joker outweighs in choosing which end to start from


class PlainWalk:
    """A `Walk` for supplies with no kept set and no special joker, in a box that has only runs and groups."""

    __slots__ = (
        "_colors", "_downward", "_first_step", "_highest", "_hints", "_rows", "_search", "_start", "_weights"
    )  # fmt: skip

    def __init__(self, box: Box, weights: Weights, budget: Budget, hints: Iterable[Set] = ()) -> None:
        """`hints` are sets whose jokers are likely to be needed where they lie."""
        self._colors, self._highest = box.colors, box.highest
        self._rows: PlainRows = plain_rows(box)
        self._weights, self._hints = weights, hints
        self._search = ColumnSearch(self._colors, budget)
        self._downward = False
        self._first_step = 0
        self._start: State | None = None

    def cost(self, supply: Supply, lowest: int, limit: int) -> int:
        """Link up the columns of a supply from the last to the first, and search them."""
        cells, jokers = self._cells(supply.fewest, supply.most), jokers_in(supply.jokers)
        banned = supply.banned if jokers else 0
        if not self._search.memo.size:
            self._downward = self._is_easier_from_the_top(cells)
        if self._downward:
            cells.reverse()
        first, last = 0, self._highest - 1
        if not banned:  # or else a joker may have to go beyond the tiles
            while first <= last and not cells[first]:
                first += 1
            while first <= last and not cells[last]:
                last -= 1
        column = self._start = None
        for step in range(last, first - 1, -1):
            column = self._column(step, cells[step], banned, column)
        if column is None:
            return 0
        self._first_step, self._start = first, self._search.start(column, jokers, limit)
        return self._start.cost

    def layout(self) -> Layout:
        """Follow the best move from each state."""
        rows: list[Row] = []
        for color in range(self._colors):
            self._add_runs(rows, color)
        state, step = self._start, self._first_step
        while state is not None:
            if state.grouped:
                copies = [lane_of(state.grouped, color) for color in range(self._colors)]
                self._rows.add_groups(rows, self._number(step), copies)
            state, step = state.following, step + 1
        return Layout(rows, [], [])

    def points_at_most(self, tiles: Counts) -> int:
        """Add up the numbers of the tiles that fit in some set of these tiles, with no joker. It needs no search."""
        cells = [*self._cells(NOTHING, tiles), 0, 0]
        points = first = second = 0
        third, fourth = _present(cells[0]), _present(cells[1])
        for index in range(self._highest):
            fifth = _present(cells[index + 2])
            copies = high_halves(cells[index]) & 15 * _fitting(first, second, third, fourth, fifth)
            points += (index + 1) * sum_of_lanes(copies)
            first, second, third, fourth = second, third, fourth, fifth
        return points

    def _cells(self, fewest: Counts, most: Counts) -> list[int]:
        """List the `cells` word of each number."""
        lanes, every = copies_by_code(fewest + most * 16, code_of(self._colors - 1, self._highest)), []
        for index in range(self._highest):
            cells = 0
            for color in range(self._colors):
                cells |= in_lane(lanes[_FIRST_CODE + _CODES_IN_A_COLOR * color + index], color)
            every.append(cells)
        return every

    def _number(self, step: int) -> int:
        """Give the number of one step of the walk, which may go up or down."""
        return self._highest - step if self._downward else step + 1

    def _is_easier_from_the_top(self, every: list[int]) -> bool:
        """Dead ends are cheapest when met early, so start where the tiles are few and the jokers are."""
        lean = 0
        for index, cells in enumerate(every):
            tiles = sum_of_lanes(low_halves(cells))
            lean += tiles * (2 * index + 1 - self._highest)
        for each in self._hints:
            for joker in each._jokers:
                lean -= _JOKER_PULL * (2 * pin_in(joker) - 1 - self._highest)
        return lean < 0

    def _column(self, step: int, cells: int, banned: int, following: Column | None) -> Column:
        """Give the column with these cells and bans, which is a new one only if no question has had it."""
        flags, tag = self._bans(banned, self._number(step)) if banned else 0, column_tag(step, following)
        known: Column | None = self._search.memo.find(cells, flags, tag)  # type: ignore[assignment]
        if known is not None:
            return known
        column = self._search.new_column(cells, flags, tag, following)
        column.has_bans, column.jokers_in_groups = flags != 0, not flags & _NOT_IN_GROUPS
        column.present, column.unit = _present(cells), self._weights.usual
        if self._weights.by_code:
            self._weigh(column, self._number(step))
        if following is not None:
            column.near = paired(high_halves(following.cells), low_halves(following.near))
            column.stranded, third = following.stranded, following.following
            if third is not None:
                column.stranded += _cost_of_stranded(column, following, third, self._colors)
        return column

    def _bans(self, banned: int, number: int) -> int:
        """Give a number's flags under some bans."""
        flags = every_lane(ANYWHERE)
        for color in range(self._colors):
            if banned & spot_of(code_of(color, number), False):
                flags |= in_lane(BANNED, color)
        return flags | _NOT_IN_GROUPS if banned & spot_of(code_of(0, number), True) else flags

    def _weigh(self, column: Column, number: int) -> None:
        """Set what a miss costs in each colour that has a tile which may stay on the rack."""
        weights, unit, alike = [0] * self._colors, None, True
        for color in range(self._colors):
            cell = lane_of(column.cells, color)
            if high_half(cell) != low_half(cell):
                weight = self._weights.of_code(CODES[_FIRST_CODE + _CODES_IN_A_COLOR * color + number - 1])
                if weight < 0:
                    weight = -weight
                    column.flags |= in_lane(UNWANTED, color)
                alike = alike and (unit is None or unit == weight)
                weights[color] = unit = weight
        column.unit, column.weights = unit or 0, None if alike else weights

    def _add_runs(self, rows: list[Row], color: int) -> None:
        """Make one colour's runs. The oldest get the jokers, and end first."""
        starts: list[int] = []
        jokers: list[tuple[int, int]] = []  # the index of a run, and a number
        state, step, oldest = self._start, self._first_step, 0
        while state is not None or oldest < len(starts):
            lane = 0 if state is None else lane_of(state.runs, color)
            width = low_half(lane) + high_half(lane)
            while len(starts) > oldest + width:
                self._add_run(rows, color, starts[oldest], step, oldest, jokers)
                oldest += 1
            while len(starts) < oldest + width:
                starts.append(step)
            for index in range(oldest, oldest + high_half(lane)):
                jokers.append((index, self._number(step)))
            state, step = None if state is None else state.following, step + 1

    def _add_run(
        self, rows: list[Row], color: int, start: int, stop: int, index: int, jokers: list[tuple[int, int]]
    ) -> None:
        first, last = self._number(start), self._number(stop - 1)
        row = self._rows.run(color, min(first, last), max(first, last))
        if jokers and (numbers := [number for run, number in jokers if run == index]):
            if len(numbers) == len(row.codes):  # they are spare
                return
            codes = [JOKER_CODE if number in numbers else code_of(color, number) for number in row.numbers]
            row = Row(RUN, tuple(codes), row.numbers, ())
        rows.append(row)


def _cost_of_stranded(first: Column, second: Column, third: Column, colors: int) -> int:
    """Price the tiles two numbers on that fit in no set. Those nearer may join a run that already has a joker."""
    fourth, fifth = where_not_zero(low_halves(third.near)), _present(third.near)
    stranded = third.present & ~_fitting(first.present, second.present, third.present, fourth, fifth)
    if not stranded:
        return 0
    tally = 0
    for color in range(colors):
        if lane_of(stranded, color):
            cell = lane_of(third.cells, color)
            if low_half(cell):
                return NEVER
            if not lane_of(third.flags, color) & UNWANTED:
                tally += tally_of_misses(high_half(cell), color)
    return third.price(tally)


def _fitting(first: int, second: int, third: int, fourth: int, fifth: int) -> int:
    """Give a 1 in each lane where the third of five numbers in a row fits in a set, given which tiles are present."""
    colors = sum_of_lanes(third)
    return every_lane(1) if colors >= MIN_SET_SIZE else second & (first | fourth) | fourth & fifth


def _present(cells: int) -> int:
    """Give a 1 in the lane of each colour that has a tile."""
    return where_not_zero(high_halves(cells))
