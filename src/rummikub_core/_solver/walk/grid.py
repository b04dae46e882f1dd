"""The door to the walk: tiles go in as counts, and sets come out."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from ..._rules.box import Box
from ..._table.readings import MIN_SET_SIZE
from ..._table.sets import Set
from ..._tiles.codes import CODES, Code, code_of, number_of, pin_in
from ..._tiles.counts import NOTHING, Counts
from ..budget import NEVER, Budget
from ..weights import Weights
from .choices import ANYWHERE, BANNED, HIGH_ONE, LOW_ONE, UNWANTED, tally_of_misses
from .search import Column, State, Walk
from .strips import Lines, Strip, count_bits, lines_of, lowest_bit, strip_of

_FIRST_CODE: Final[int] = code_of(0, 1)
_CODES_IN_A_COLOR: Final[int] = code_of(1, 1) - _FIRST_CODE
_EVERY_LANE: Final = 0x0101010101010101
_NOT_IN_GROUPS: Final = 0x80  # a flag of the first lane: no joker may be in a group of this number
_JOKER_PULL: Final = 4  # how many tiles one joker outweighs in choosing which end to start from


def spot_of(face: Code, in_group: bool) -> int:
    """Give the bit for where a joker is: on a face in a run, or in a group of that face's number."""
    return 1 << (len(CODES) + number_of(face) if in_group else face)


class Grid:
    """Lays tiles under one set of weights, with jokers that are wild. Its questions share their work.

    It knows no rule about jokers, and leaves out those that no set needs. So no legal table is cheaper than its answer.
    """

    __slots__ = ("_budget", "_downward", "_first_row", "_hints", "_start", "_walk", "_weights", "lines")

    def __init__(self, box: Box, weights: Weights, budget: Budget, sets: Iterable[Set] = ()) -> None:
        """`sets` only hint at where the jokers lie."""
        self.lines: Lines = lines_of(box)
        self._weights, self._budget, self._hints = weights, budget, sets
        self._walk = Walk(self.lines.colors, budget)
        self._downward = False
        self._first_row = 0
        self._start: State | None = None

    def cost(self, fewest: Counts, most: Counts, jokers: int, limit: int, banned: int = 0) -> int:
        """Give the least weight that is lost in laying from `fewest` to `most` numbered tiles.

        It uses up to this many jokers, and none on a `banned` spot. If the cost is not below `limit`, it gives a lower
        bound that is not either. If the budget runs out, it gives the best found so far: the caller's next `spend`
        raises, and the grid is of no further use.
        """
        lines, supply = self.lines, self._supply(fewest, most)
        if not self._walk.memo.size:
            self._downward = lines.length > lines.highest or self._is_easier_from_the_top(supply)
        if self._downward:
            supply.reverse()
        first, last = 0, lines.length - 1
        if not banned:  # or else a joker may have to go beyond the tiles
            while first <= last and not supply[first]:
                first += 1
            while first <= last and not supply[last]:
                last -= 1
        column = self._start = None
        for row in range(last, first - 1, -1):
            column = self._column(row, supply[row], banned, column)
        if column is None:
            return 0
        self._first_row, self._start = first, self._walk.start(column, jokers, limit)
        return self._start.cost

    def strips(self) -> list[Strip]:
        """Give the sets of the last question, if its cost was below its limit. In a tiny box, one may be a circle."""
        strips: list[Strip] = []
        for color in range(self.lines.colors):
            self._add_runs(strips, color)
        state, row = self._start, self._first_row
        while state is not None:
            if state.grouped:
                self.lines.deal_groups(strips, self._number(row), state.grouped)
            state, row = state.following, row + 1
        return strips

    def points_at_most(self, tiles: Counts) -> int:
        """Add up the numbers of the tiles that fit in some set of these tiles, with no joker. It needs no search."""
        supply = [*self._supply(NOTHING, tiles), 0, 0]
        points = first = second = 0
        third, fourth = _present(supply[0]), _present(supply[1])
        for place in range(self.lines.length):
            cells, fifth = supply[place], _present(supply[place + 2])
            copies = cells >> 4 & 15 * _fitting(first, second, third, fourth, fifth)
            points += self.lines.numbers[place] * (copies % 255)  # the remainder adds up the lanes
            first, second, third, fourth = second, third, fourth, fifth
        return points

    def _supply(self, fewest: Counts, most: Counts) -> list[int]:
        """List the cells of each place. Counts have two bytes for each code, and a cell fits in the first."""
        colors, stride = self.lines.colors, 2 * _CODES_IN_A_COLOR
        every = (fewest + most * 16).to_bytes(2 * _FIRST_CODE + stride * colors, "little")
        supply = []
        for number in self.lines.numbers:
            first, cells = 2 * (_FIRST_CODE + number - 1), 0
            for color in range(colors - 1, -1, -1):
                cells = cells << 8 | every[first + stride * color]
            supply.append(cells)
        return supply

    # A row is a step of the walk, which goes up or down the places of the box's order of numbers.

    def _place(self, row: int) -> int:
        return self.lines.length - 1 - row if self._downward else row

    def _number(self, row: int) -> int:
        return self.lines.numbers[self._place(row)]

    def _is_easier_from_the_top(self, supply: list[int]) -> bool:
        """Dead ends are cheapest when met early, so start where the tiles are few and the jokers are."""
        highest, lean = self.lines.highest, 0
        for place, cells in enumerate(supply):
            tiles = (cells & 15 * _EVERY_LANE) % 255
            lean += tiles * (2 * place + 1 - highest)
        for each in self._hints:
            for joker in each._jokers:
                lean -= _JOKER_PULL * (2 * pin_in(joker) - 1 - highest)
        return lean < 0

    def _column(self, row: int, cells: int, banned: int, following: Column | None) -> Column:
        """Give the column with these cells and bans, which is a new one only if no question has had it."""
        flags, tag = 0, row << 4 | 15  # no state has 15 jokers
        if following is not None:
            tag |= following.states_tag
        if banned:
            flags = self._bans(banned, self._number(row))
        known: Column | None = self._walk.memo.find(cells, flags, tag)  # type: ignore[assignment]
        if known is not None:
            return known
        column = Column.__new__(Column)
        self._walk.memo.add(column, cells, flags, tag)
        column.states, column.states_tag, column.following = 0, self._walk.memo.size << 9, following
        column.strict, column.jokers_in_groups = flags != 0, not flags & _NOT_IN_GROUPS
        column.cells, column.present, column.flags, column.near, column.stranded = cells, _present(cells), flags, 0, 0
        column.unit, column.weights = self._weights.usual, None
        if self.lines.length > self.lines.highest and row == 0:
            column.cells, column.flags = cells & 0xF0 * _EVERY_LANE, flags | HIGH_ONE * _EVERY_LANE
        elif self._weights.by_code:
            self._weigh(column, self._number(row))
        if row == self.lines.highest:
            column.flags |= LOW_ONE * _EVERY_LANE
        if following is not None:
            column.near = following.cells >> 4 & 15 * _EVERY_LANE | (following.near & 15 * _EVERY_LANE) << 4
            column.stranded, third = following.stranded, following.following
            if third is not None and row + 2 != self.lines.highest:
                column.stranded += _cost_of_stranded(column, following, third)
        return column

    def _bans(self, banned: int, number: int) -> int:
        """Give a number's flags under some bans."""
        flags = ANYWHERE * _EVERY_LANE
        for color in range(self.lines.colors):
            if banned >> code_of(color, number) & 1:
                flags |= BANNED << 8 * color
        return flags | _NOT_IN_GROUPS if banned & spot_of(code_of(0, number), True) else flags

    def _weigh(self, column: Column, number: int) -> None:
        """Set what a miss costs in each colour that has a tile which may stay on the rack."""
        weights, unit, alike = [0] * self.lines.colors, None, True
        for color in range(self.lines.colors):
            cell = column.cells >> 8 * color & 0xFF
            if cell >> 4 != cell & 15:
                weight = self._weights.of_code(CODES[_FIRST_CODE + _CODES_IN_A_COLOR * color + number - 1])
                if weight < 0:
                    weight = -weight
                    column.flags |= UNWANTED << 8 * color
                alike = alike and (unit is None or unit == weight)
                weights[color] = unit = weight
        column.unit, column.weights = unit or 0, None if alike else weights

    def _add_runs(self, strips: list[Strip], color: int) -> None:
        """Make one colour's runs. The oldest get the jokers, and end first."""
        first = oldest = len(strips)
        state, row = self._start, self._first_row
        while state is not None:
            lane = state.runs >> 8 * color & 0xFF
            width, jokers, place = (lane & 15) + (lane >> 4), lane >> 4, 1 << self._place(row) if lane else 0
            while len(strips) < oldest + width:
                strips.append(strip_of(True, color, 0, 0))
            oldest = len(strips) - width
            for index in range(oldest, oldest + width):
                run = strips[index]
                run.places |= place
                if index < oldest + jokers:
                    run.jokers = run.wild = run.wild | place
            state, row = state.following, row + 1
        for index in range(len(strips) - 1, first - 1, -1):
            run = strips[index]
            if run.places == run.jokers:  # which are then spare
                del strips[index]
            elif self.lines.is_circle(run):
                self._open_circle(strips, run)
            while count_bits(run.places) < MIN_SET_SIZE:  # it was cut short, and grows down if it can
                place = run.places + 1 if run.places & 1 else lowest_bit(run.places) >> 1
                run.jokers = run.wild = run.wild | place
                run.places |= place

    def _open_circle(self, strips: list[Strip], circle: Strip) -> None:
        """Take a joker off one end, or else cut it in two if it is long enough."""
        if joker := lowest_bit(circle.jokers & self.lines.ends):
            circle.places ^= joker
        elif self.lines.length >= 2 * MIN_SET_SIZE:
            strips.append(circle.with_places(0b111, circle.jokers & 0b111))
            circle.places ^= 0b111
        circle.jokers = circle.wild = circle.jokers & circle.places


def _cost_of_stranded(first: Column, second: Column, third: Column) -> int:
    """Price the tiles two numbers on that fit in no set. Those nearer may join a run that already has a joker."""
    fourth, fifth = _present(third.near << 4), _present(third.near)
    stranded = third.present & ~_fitting(first.present, second.present, third.present, fourth, fifth)
    if not stranded:
        return 0
    tally = color = 0
    while stranded:
        if stranded & 1:
            cell = third.cells >> 8 * color & 0xFF
            if cell & 15:
                return NEVER
            if not third.flags >> 8 * color & UNWANTED:
                tally += tally_of_misses(cell >> 4, color)
        stranded, color = stranded >> 8, color + 1
    return third.price(tally)


def _fitting(first: int, second: int, third: int, fourth: int, fifth: int) -> int:
    """Give a 1 in each lane where the third of five numbers in a row fits in a set, given which tiles are present."""
    colors = third % 255
    return _EVERY_LANE if colors >= MIN_SET_SIZE else second & (first | fourth) | fourth & fifth


def _present(lanes: int) -> int:
    """Give a 1 in each lane whose high half is not zero."""
    lanes |= lanes >> 2
    return (lanes | lanes >> 1) >> 4 & _EVERY_LANE
