# cython: infer_types=True, cdivision=True
"""A supply as the walk sees it: loose tiles are counts in cells, and each kept set is one *block*."""

from __future__ import annotations

from ...._rules.box import Box
from ...._table.readings import GROUP, RUN
from ...._table.sets import Set
from ...._table.twist.readings import Place, colors_in, places_of, stretches_of
from ...._tiles.codes import (
    COLOR_CHANGE_CODE,
    MIRROR_CODE,
    Code,
    Mark,
    code_in,
    code_of,
    color_index_of,
    is_joker,
    number_of,
)
from ...._tiles.counts import Counts, copies_by_code, count_of, special_jokers_in
from ..protocol import PlainRows, Row, Supply, plain_rows
from .state import (
    AT_A_CHANGE,
    BALANCED,
    BESIDE,
    BEYOND,
    DUE,
    EVEN,
    FACING,
    FULL,
    GONE,
    LONGS,
    MIRROR_STARTS,
    NARROW_CELL,
    OPTIONAL,
    STARTS,
    TWO_CHANGES,
    WIDE_CELL,
)

_EMPTY_NUMBERS = 3  # after the highest: one closes the last runs, and the walk looks two further ahead


class Block:
    """A set of the table. The walk meets it at its lowest number."""

    def __init__(self, old: Set) -> None:
        reading = old._reading
        self.old, self.row = old, Row(reading.kind, reading.codes, reading.numbers, (old,))
        self.number = self.last_number = 0
        """Its lowest number, counted from 0 as everywhere in this walk, and the last whose cells it has a part in."""
        self.byte = 0
        """Where the grid says what has become of it."""
        self.status = FULL
        """What that byte says at first."""
        self.cells: list[int] = []
        """Those of its numbered tiles."""
        self.starts: list[int] = []
        self.ends: list[int] = []
        """The cells where a run starts, and those that follow its end. An open colour has several."""
        self.is_breakable = not self.row.jokers
        self.is_mirrored = False
        self.next: Block | None = None
        """Another block of the same number."""


class Grid:
    """Where everything lies in the bytes of a state, for one table. `state.py` describes them."""

    def __init__(self, box: Box, table: tuple[Set, ...], stock: Counts) -> None:
        """`table` has every set that a supply may keep, and `stock` every tile that it may have."""
        self.colors, self.highest = box.colors, box.highest
        self.plain_rows: PlainRows = plain_rows(box)
        self.has_mirrors = count_of(stock, MIRROR_CODE) > 0
        self.width = WIDE_CELL if self.has_mirrors else NARROW_CELL
        self.above = self.width * self.colors
        """From a cell to that of the next number in the same colour."""
        self._lay_out(table)

    def _lay_out(self, table: tuple[Set, ...]) -> None:
        end = self.above * (self.highest + _EMPTY_NUMBERS)
        self.in_blocks, self.last_block = bytearray(end), bytearray(end)
        """For each cell, how many breakable blocks have its tile, and the last number at which one of them is met."""
        self.first_blocks: list[Block | None] = [None] * (self.highest + 1)
        self.blocks = [self._block(old) for old in table]
        for block in reversed(self.blocks):
            block.next, self.first_blocks[block.number] = self.first_blocks[block.number], block
        # The last blocks come first, so that those still to be met follow straight on from the cells.
        self._key_ends = [0] * (self.highest + 1)
        for number in range(self.highest, -1, -1):
            each = self.first_blocks[number]
            while each is not None:
                each.byte, end, each = end, end + 1, each.next
            self._key_ends[number] = end
        self.size = end

    def key_end(self, number: int) -> int:
        """Give the end of the bytes that matter from a number on."""
        return self._key_ends[number]

    def cell_of(self, code: Code) -> int:
        """Give the first byte of a numbered tile's cell."""
        return (number_of(code) - 1) * self.above + color_index_of(code) * self.width

    def tile_at(self, cell: int) -> Code:
        """Give the tile of the cell that a byte lies in."""
        return code_of(cell % self.above // self.width, cell // self.above + 1)

    def _block(self, old: Set) -> Block:
        block = Block(old)
        kind, codes, numbers = block.row.kind, block.row.codes, block.row.numbers
        for code in codes:
            if not is_joker(code):
                block.cells.append(self.cell_of(code))
        block.number = numbers[0] - 1
        if block.row.jokers and special_jokers_in(old._counts):
            self._shape_special(block, places_of(codes))
        elif kind is GROUP:
            block.status = FULL + self.colors - len(codes)
        elif kind is RUN and numbers[0] < numbers[-1]:
            start = block.number * self.above + block.cells[0] % self.above
            block.starts.append(start)
            block.ends.append(start + len(codes) * self.above)
        else:  # it grows only by the moves of `extra_sets.py`
            block.number = min(numbers) - 1
        if block.is_breakable:
            block.last_number = block.number + len(codes) if block.ends else max(block.cells) // self.above
            for cell in block.cells:
                self.in_blocks[cell] += 1
                self.last_block[cell] = max(self.last_block[cell], block.number)
        return block

    def _shape_special(self, block: Block, places: list[Place]) -> None:
        block.is_mirrored = MIRROR_CODE in block.old._reading.codes
        if block.old.kind is GROUP or len(places) == 1:  # a run of one number and a mirror can grow into a group
            block.status = BALANCED if block.is_mirrored else FULL + self.colors - len(places)
        if block.old.kind is RUN:
            stretches, first = stretches_of(places), block.number * self.above
            last = first + len(places) * self.above
            block.starts = [first + color * self.width for color in self._outer_colors(stretches)]
            block.ends = [last + color * self.width for color in self._outer_colors(stretches[::-1])]

    def _outer_colors(self, stretches: list[list[Place]]) -> list[int]:
        """List the colours that the first stretch of a run may have."""
        return colors_in(stretches[0])[:1] or [
            color for color in range(self.colors) if color not in colors_in(stretches[1])
        ]

    def filled(self, supply: Supply) -> bytearray:
        """Give the grid of a supply."""
        grid = bytearray(self.size)
        last = code_of(self.colors - 1, self.highest)
        most = copies_by_code(supply.most, last)
        fewest = most if supply.fewest is supply.most else copies_by_code(supply.fewest, last)
        for color in range(self.colors):
            code, cell = code_of(color, 1), color * self.width
            for number in range(self.highest):
                if most[code + number]:
                    grid[cell + DUE] = fewest[code + number]
                    grid[cell + OPTIONAL] = most[code + number] - fewest[code + number]
                cell += self.above
        kept = self.blocks_of(supply.kept)
        for block in kept:
            self.count_in(grid, block, 1)
        if self.has_mirrors:
            self._relax_for_mirrors(grid, kept, count_of(supply.jokers, MIRROR_CODE) > 0)
        return grid

    def blocks_of(self, kept: tuple[Set, ...]) -> list[Block]:
        """List the blocks of some sets, which are in the table's order."""
        blocks: list[Block] = []
        for block in self.blocks:
            if len(blocks) < len(kept) and block.old is kept[len(blocks)]:
                blocks.append(block)
        assert len(blocks) == len(kept)
        return blocks

    def count_in(self, grid: bytearray, block: Block, change: int) -> None:
        """Put a block on the grid, or with a `change` of -1 take it off."""
        grid[block.byte] = block.status if change > 0 else GONE
        for cell in block.starts:
            grid[cell + (MIRROR_STARTS if block.is_mirrored else STARTS)] += change
        for cell in block.ends:
            grid[cell + (EVEN if block.is_mirrored else LONGS)] += change

    def _relax_for_mirrors(self, grid: bytearray, kept: list[Block], has_loose_mirror: bool) -> None:
        """Allow for a kept set that comes to lie on one side of a mirror, whose moves take loose tiles only."""
        changes = [mark for block in kept for mark in block.old._jokers if code_in(mark) == COLOR_CHANGE_CODE]
        for block in kept:
            for cell in block.ends if block.is_mirrored else ():
                if grid[cell + STARTS]:  # that run may lengthen one side, and loose tiles the other
                    grid[cell + LONGS] += 1
            if has_loose_mirror and block.starts and not block.is_mirrored:
                self._mark_facing(grid, block, changes)

    def _mark_facing(self, grid: bytearray, run: Block, changes: list[Mark]) -> None:
        first, end = run.starts[0], run.ends[0]
        for mark, number in zip(run.old._pinned, run.old._reading.numbers, strict=True):
            if mark in changes:
                grid[(number - 1) * self.above + FACING] |= TWO_CHANGES if changes.count(mark) > 1 else AT_A_CHANGE
                return
        for cell in range(first + self.above, end, self.above):
            grid[cell + FACING] |= BESIDE
        grid[end + FACING] |= BEYOND
        grid[end + self.above + FACING] |= BEYOND
