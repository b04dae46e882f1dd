# cython: infer_types=True
"""The problem that the block walk searches: a cell for each tile of the box, and the blocks that lie on them.

One question differs little from the next, and most are refused at a glance. So the board changes only what differs,
and can tell with a few bits for each number that some tile has nowhere to go.
"""

from __future__ import annotations

from typing import Final

from ..._rules.box import Box
from ..._table.readings import MIN_SET_SIZE
from ..._table.sets import Set
from ..._tiles.codes import CODES, MAX_HIGHEST, code_of
from ..._tiles.counts import Counts
from ..walk.strips import count_bits, lines_of, lowest_bit
from ..weights import Weights
from .blocks import Block, TableBlocks


class Cell:
    """One tile of the box: the supply of it, and what the way so far does with that."""

    def __init__(self) -> None:
        self.color = self.code = self.weight = 0
        self.beside: Cell | None = None
        self.above = self
        """The next colour at the same number, and the same colour at the next number."""
        self.due = self.optional = 0
        """The loose copies that have to be laid, and those that may stay on the rack."""
        self.starts = self.ends = self.in_groups = 0
        """The runs that start or end here and are not broken, and the groups that could give up a copy."""
        self.ones = self.twos = self.longs = 0
        """The open runs that come here."""
        self.tiles = self.jokers = 0
        """The copies and the jokers that go into runs."""
        self.least = self.left = 0
        """The copies that the runs leave to the groups, at least and at most."""
        self.best_tiles = self.best_jokers = self.best_grouped = 0
        """What the best way puts into runs, and the copies that it puts into new groups."""


_BEYOND: Final = Cell()
"""What lies two above the highest number. Boards share it, and write nothing to it."""


class Number:
    """The cells of one number, and the blocks that start there. Each is the first of a chain."""

    def __init__(self, number: int, following: Number | None, first_cell: Cell | None) -> None:
        self.number, self.following, self.first_cell = number, following, first_cell
        self.first_block: Block | None = None
        self.due = self.present = self.starts = self.ends = 0
        """A bit for each colour whose cell has a copy that is due, any loose copy, a start, or an end."""
        self.crossing = 0
        """The bits of the runs that come here from the number before."""
        self.joinable = 0
        """A bit for each colour that some group has room for."""
        self.groups = self.breaks = 0
        """How many new groups the way so far makes here, and how many of the blocks that start later it may break."""
        self.stranded = 0
        """Once no more may be broken, the fewest jokers that it takes to lay the tiles from two numbers on."""

    def cell(self, color: int) -> Cell:
        """Give the cell of a colour."""
        cell = self.first_cell
        while cell is not None and cell.color != color:
            cell = cell.beside
        assert cell is not None
        return cell

    def note(self, cell: Cell) -> None:
        """Bring the bits up to date with a cell that has changed."""
        bit = 1 << cell.color
        self.due = self.due & ~bit | (bit if cell.due else 0)
        self.present = self.present & ~bit | (bit if cell.due | cell.optional else 0)
        self.starts = self.starts & ~bit | (bit if cell.starts else 0)
        self.ends = self.ends & ~bit | (bit if cell.ends else 0)


_idle_numbers: dict[tuple[int, int, bool, bool], list[Number]] = {}
"""The cells of boards that are done with, by their shape. A board takes them out, so no two ever share them."""


class Board:
    """Holds one problem after another about the sets of one table."""

    def __init__(self, box: Box, table: tuple[Set, ...]) -> None:
        self.box, self.colors, self.places = box, box.colors, len(box.run_numbers)
        self.wraps, self.table = box.one_after_highest, TableBlocks(box, table)
        self.downward, self.lines = self.table.downward, lines_of(box)
        self._shape = self.colors, self.places, self.wraps, self.downward
        self.numbers: list[Number] = _idle_numbers.pop(self._shape, []) or self._new_numbers()
        """In the order of the walk, and then one more that has no tiles."""
        self.blocks: list[Block] = []
        """Those of the problem that is posed."""
        self.is_intact = False
        """Whether the cells are as they were posed. They are not while a search runs, or if it was cut short."""
        self._olds: tuple[Set, ...] | None = None
        self._fewest: Counts | None = None
        self._most: Counts | None = None
        self._weights: Weights | None = None

    def __del__(self) -> None:
        _idle_numbers[self._shape] = self.numbers

    def _new_numbers(self) -> list[Number]:
        """Link up the cells, from the last to the first."""
        values, numbers = self.box.run_numbers[:: -1 if self.downward else 1], []
        number, aboves = None, [_BEYOND] * self.colors
        for place in range(self.places + 1, 0, -1):
            beside = None
            code: int = code_of(self.colors - 1, values[min(place, self.places) - 1])
            for color in range(self.colors - 1, -1, -1):
                cell = Cell()
                cell.color, cell.code, cell.beside, cell.above = color, code, beside, aboves[color]
                aboves[color] = beside = cell
                code -= MAX_HIGHEST
            number = Number(place, number, beside)
            numbers.append(number)
        return numbers[::-1]

    def number(self, place: int) -> Number:
        """Give the number at a place of the walk, counted from 1."""
        return self.numbers[place - 1]

    def pose(self, olds: tuple[Set, ...], fewest: Counts, most: Counts, weights: Weights) -> None:
        """Set the problem of laying from `fewest` to `most` numbered tiles, besides those of the `olds`."""
        if not self.is_intact:
            self._clear()
        if fewest is not self._fewest or most is not self._most or weights is not self._weights:
            self._supply(fewest, most, weights)
        if olds is not self._olds:
            self._lay_out(olds)

    def _clear(self) -> None:
        self.is_intact, self._olds, self._fewest = True, None, None
        for number in self.numbers:
            number.due = number.present = number.starts = number.ends = number.crossing = 0
            cell = number.first_cell
            while cell is not None:
                cell.due = cell.optional = cell.starts = cell.ends = cell.in_groups = 0
                cell = cell.beside
        for block in self.table.every:
            block.is_posed = block.broken = False
            block.joined, block.room = 0, 0 if block.is_run else self.colors - block.length
        self._give_bits()

    def _give_bits(self) -> None:
        """Give each run that may be broken a bit that no run on any of its numbers has."""
        self._chain(self.table.every)
        for number in self.numbers:
            block, taken = number.first_block, number.crossing
            while block is not None:
                if block.is_run and block.breakable:
                    block.bit = ~taken & (taken + 1)
                    taken |= block.bit
                    for place in range(block.first + 1, block.first + block.length):
                        later = self.number(place)
                        later.crossing |= block.bit
                block = block.next

    def _supply(self, fewest: Counts, most: Counts, weights: Weights) -> None:
        self._fewest, self._most, self._weights = fewest, most, weights
        size = 2 * code_of(self.colors - 1, self.box.highest) + 2  # counts have two bytes for each code
        dues = fewest.to_bytes(size, "little")
        allowed = dues if most is fewest else most.to_bytes(size, "little")
        for place in range(1, self.places if self.wraps else self.places + 1):  # the walk itself brings the high 1s
            number = self.number(place)
            cell = number.first_cell
            while cell is not None:
                due, at_most = dues[2 * cell.code], allowed[2 * cell.code]
                if at_most or cell.due or cell.optional:
                    cell.due, cell.optional = due, at_most - due
                    number.note(cell)
                    if cell.optional:
                        cell.weight = weights.of_code(CODES[cell.code])
                cell = cell.beside

    def _lay_out(self, olds: tuple[Set, ...]) -> None:
        """Put the blocks of some sets on the cells, and take the others off. The sets are in the table's order."""
        self._olds, self.blocks = olds, []
        index, is_wanted = 0, False
        for block in self.table.every:
            if block.is_first:
                is_wanted = index < len(olds) and olds[index] is block.old
                index += is_wanted
            if is_wanted != block.is_posed:
                block.is_posed = is_wanted
                self._count_in(block, 1 if is_wanted else -1)
            if is_wanted:
                self.blocks.append(block)
        assert index == len(olds)
        self._chain(self.blocks)

    def _count_in(self, block: Block, change: int) -> None:
        number = self.number(block.first)
        if block.is_run:
            cell = number.cell(block.color)
            cell.starts += change
            number.note(cell)
            number = self.number(block.first + block.length - 1)
            cell = number.cell(block.end_color)
            cell.ends += change
            number.note(cell)
        elif block.breakable:
            each = number.first_cell
            while each is not None:
                each.in_groups += change * (block.colors >> each.color & 1)
                each = each.beside

    def _chain(self, blocks: list[Block]) -> None:
        for number in self.numbers:
            number.first_block, number.joinable = None, 0
        for block in blocks:
            number = self.number(block.first)
            block.next, number.first_block = number.first_block, block
            if block.room:
                number.joinable |= ~block.colors

    def loosen(self, block: Block, change: int) -> None:
        """Break a block, which adds its numbered tiles to the supply. With a `change` of -1, put it together again."""
        block.broken, number = change > 0, self.number(block.first)
        if block.is_run:
            run = number.cell(block.color)
            run.starts -= change
            for place in range(block.first, block.first + block.length):
                if not block.jokers >> place - block.first & 1:
                    run.due += change
                if place == block.first + block.length - 1:
                    run.ends -= change
                self.number(place).note(run)
                run = run.above
        else:
            cell = number.first_cell
            while cell is not None:
                if block.colors >> cell.color & 1:
                    cell.due += change
                    number.note(cell)
                cell = cell.beside

    def can_help_stranded(self, start: int, jokers: int) -> bool:
        """Say whether the jokers are enough for the tiles that fit in no set, and are too far apart to share one.

        If they are, `stranded` has been set from this place on.
        """
        stranded = 0
        helped = 0  # a byte for each of the four numbers above, with a bit for each colour that has a joker there
        # The last numbers may yet be given a 1 to go on to.
        for place in range(self.places - 3 if self.wraps else self.places, start + 1, -1):
            number = self.number(place)
            alone = number.due & ~number.joinable
            if alone:
                alone &= ~(self._fitting(place) | helped | helped >> 8 | helped >> 16 | helped >> 24)
            helped = (helped & 0xFFFFFF) << 8 | lowest_bit(alone)
            stranded += alone != 0
            if stranded > jokers:
                return False
            self.number(place - 2).stranded = stranded
        return True

    def _fitting(self, place: int) -> int:
        """Give a bit for each colour whose tile at a place could be in a run or a new group, with no joker."""
        if count_bits(self.number(place).present) >= MIN_SET_SIZE:
            return 0xFF
        first, second, fourth = self.number(place - 2), self.number(place - 1), self.number(place + 1)
        fifth = fourth.following
        beyond = 0 if fifth is None else fifth.present | fifth.starts
        below = second.ends | second.present & (first.ends | first.present)
        return below | fourth.starts | fourth.present & (second.present | beyond)
