# cython: infer_types=True
"""The sets on the table as the block walk sees them: each is one *block*, which is kept or broken.

A set whose tiles could go far, because of a joker or a 1 after the highest number, is not broken in the course of a
walk. That is decided beforehand.
"""

from __future__ import annotations

from ..._rules.box import Box
from ..._table.readings import RUN
from ..._table.sets import Set
from ..._tiles.codes import COLOR_CHANGE_CODE, MIRROR_CODE, color_index_of, is_joker
from ..._tiles.counts import special_jokers_in


class Block:
    """A set on the table: a run or a group. The walk meets it at the place `first`, counted from 1."""

    old: Set

    def __init__(self) -> None:
        self.is_run = self.breakable = False
        self.first = self.length = 0
        self.colors = self.color = self.end_color = 0
        """A bit for each colour of its numbered tiles, and the colours in which a run starts and ends."""
        self.is_stand_in, self.is_first = False, True
        """A set with a special joker has plain blocks that stand in for it, of which the first counts as the set."""
        self.jokers = 0
        """A bit for each of its places that has a joker, in the order of the walk."""
        self.room = 0
        """How many more tiles a group can take."""
        self.bit = 0
        """Stands for a run in a state. Runs that share a number have different bits."""
        self.is_posed = self.broken = self.best_broken = False
        self.joined = self.best_joined = 0
        """A bit for each colour that is added to a group."""
        self.next: Block | None = None


class TableBlocks:
    """The blocks of one table, and the end from which to walk it."""

    def __init__(self, box: Box, table: tuple[Set, ...]) -> None:
        self._colors, self._places, self._wraps = box.colors, len(box.run_numbers), box.one_after_highest
        self.downward = not self._wraps and _is_top_light(table, self._places)
        self.every: list[Block] = []
        self.unbreakable: list[int] = []
        """The indexes of the table's sets that the walk does not choose to break."""
        self.with_jokers: list[Block] = []
        for index, old in enumerate(table):
            if not self._add(old):
                self.unbreakable.append(index)

    def _add(self, old: Set) -> bool:
        """Take in a set of the table, and say whether the walk may break it."""
        if old._jokers and special_jokers_in(old._counts):
            self.every += self._stand_ins(old)
            return False
        kind, codes, numbers = old._reading[:3]
        colors = jokers = 0
        for index in range(len(codes)):
            code = codes[index]
            if is_joker(code):
                jokers |= 1 << (len(codes) - 1 - index if self.downward else index)
            else:
                colors |= 1 << color_index_of(code)
        first = self._places + 1 - numbers[-1] if self.downward else numbers[0]
        block = _new_block(old, kind is RUN, first, len(codes), colors)
        block.breakable = stays_local(old) if jokers or self._wraps else True
        block.jokers = jokers
        self.every.append(block)
        if jokers:
            self.with_jokers.append(block)
        return block.breakable

    def _stand_ins(self, old: Set) -> list[Block]:
        """Give plain blocks that can take every tile that a set with a special joker can, and a few more."""
        codes = old._reading.codes
        sides = 2 if MIRROR_CODE in codes else 1
        numbers = [face.number for faces in old.stands_for for face in faces]
        first = self._places + 1 - max(numbers) if self.downward else min(numbers)
        length = max(numbers) + 1 - min(numbers)
        blocks = []
        for _ in range(sides):
            if length == 1:
                colors = sum({1 << color_index_of(code) for code in old._reading.numbered})
                blocks.append(_new_block(old, False, first, len(numbers) // sides, colors))
            if old.kind is RUN:
                low, high = _end_colors(old, self._colors)
                starts, ends = (high, low) if self.downward else (low, high)
                for index in range(max(len(starts), len(ends))):
                    block = _new_block(old, True, first, length, 1 << starts[index % len(starts)])
                    block.end_color = ends[index % len(ends)]
                    blocks.append(block)
        for block in blocks:
            block.is_stand_in, block.is_first = True, block is blocks[0]
        return blocks


def _new_block(old: Set, is_run: bool, first: int, length: int, colors: int) -> Block:
    block = Block()
    block.old, block.is_run, block.first, block.length, block.colors = old, is_run, first, length, colors
    while colors >> block.color + 1:
        block.color += 1
    block.end_color = block.color
    return block


def stays_local(old: Set) -> bool:
    """Say whether breaking a set frees tiles only for its own numbers: it has no joker, and no 1 after the highest."""
    numbers = old._reading.numbers
    return not old._jokers and numbers[0] <= numbers[-1]


def _end_colors(run: Set, colors: int) -> tuple[list[int], list[int]]:
    """List the colours that could go on below a run with special jokers, and those that could go on above it."""
    codes = run._reading.codes
    side = codes[: codes.index(MIRROR_CODE)] if MIRROR_CODE in codes else codes
    if COLOR_CHANGE_CODE not in side:
        side = codes
    ends = []
    for inward in side, side[::-1]:
        nearest = next(code for code in inward if code == COLOR_CHANGE_CODE or not is_joker(code))
        ends.append(list(range(colors)) if nearest == COLOR_CHANGE_CODE else [color_index_of(nearest)])
    return ends[0], ends[1]


def _is_top_light(table: tuple[Set, ...], highest: int) -> bool:
    """Dead ends are cheapest when met early, so the walk starts at the end where the tiles are few."""
    lean = 0
    for old in table:
        value = old.value
        lean += 2 * value - len(old.tiles) * (highest + 1)
    return lean < 0
