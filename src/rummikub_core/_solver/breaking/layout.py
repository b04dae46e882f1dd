# cython: infer_types=True
"""From the best way of a block walk to sets: tiles go into rows, and jokers find their places."""

from __future__ import annotations

from ..._table.readings import MIN_SET_SIZE
from ..._table.sets import Set
from ..._tiles.codes import Code, color_index_of, number_of
from ..._tiles.counts import BIT, NOTHING, Counts, Mask, pack, without_jokers
from ..walk.strips import Strip, count_bits, cut_around_jokers, strip_of
from .blocks import Block
from .board import Board, Cell, Number


class Stretch:
    """Loose tiles in a run, which may follow on from a block. It has places and jokers as a strip does."""

    def __init__(self, after: Block | None) -> None:
        self.after = after
        self.places = self.jokers = 0


class Layout:
    """What the best way of a walk does with the sets on the table, and the rows that it makes."""

    def __init__(self, board: Board) -> None:
        self.untouched: list[Block] = []
        self.broken: list[Block] = []
        self.grown: list[Block] = []
        """The blocks that are added to, in the table's order."""
        self.unsure: Set | None = None
        """A set with a special joker whose stand-in took a tile. If there is one, the rest means nothing."""
        self._new: list[Strip] = []
        self._longer: dict[Block, Strip] = {}
        """What each grown block has become."""
        self._read(board)

    def _read(self, board: Board) -> None:
        self._lines, self._downward = board.lines, board.downward
        kept_runs = [block for block in board.blocks if block.is_run and not block.best_broken]
        cell = board.number(1).first_cell
        while cell is not None:
            self._lay_runs(cell, kept_runs)
            cell = cell.beside
        for number in board.numbers:
            self._lay_groups(number)
        for block in board.blocks:
            if block.best_broken:
                self.broken.append(block)
            elif block in self._longer:
                self.grown.append(block)
                self.unsure = block.old if block.is_stand_in else self.unsure
            elif block.is_first:
                self.untouched.append(block)

    def _lay_groups(self, number: Number) -> None:
        grouped, cell = 0, number.first_cell
        while cell is not None:
            copies = cell.best_grouped
            grouped, cell = grouped | copies << 8 * cell.color, cell.beside
        if grouped:
            self._lines.deal_groups(self._new, self._number(number.number), grouped)
        block = number.first_block
        while block is not None:
            if block.best_joined:
                self._longer[block] = self._group(block, block.best_joined)
            block = block.next

    def _lay_runs(self, cell: Cell, kept_runs: list[Block]) -> None:
        """Give one colour's tiles to the runs that the walk had in mind for them."""
        runs: list[Stretch] = []
        for place in range(1, self._lines.length + 2):
            laid = cell.best_tiles + cell.best_jokers
            if laid or runs:
                starting = []
                for block in kept_runs:
                    if block.first == place and block.color == cell.color:
                        starting.append(block)
                    elif block.first + block.length == place and block.end_color == cell.color:
                        runs.append(Stretch(block))
                runs = _by_claim(runs, len(starting))
                while len(runs) < laid:
                    runs.append(Stretch(None))
                while len(runs) > laid:
                    self._end_run(runs.pop(), cell.color, starting)
                for index in range(laid):
                    run = runs[index]
                    run.places |= self._bit(place)
                    run.jokers |= 0 if index < cell.best_tiles else self._bit(place)
            cell = cell.above

    def _end_run(self, run: Stretch, color: int, starting: list[Block]) -> None:
        """Make a set of some tiles if they are enough, and otherwise add them to the run below or above."""
        size = count_bits(run.places)
        if size < MIN_SET_SIZE and (run.after is not None or starting):
            if size:
                block = starting.pop() if run.after is None else run.after
                strip = self._longer[block] = self._strip_for(block)
                strip.places |= run.places
                strip.jokers |= run.jokers
            return
        strip = strip_of(True, color, run.places, run.jokers)
        for _ in range(size, MIN_SET_SIZE):  # the numbers ran out, so the jokers go at its other end
            strip = self._lines.with_a_joker(strip)
        if self._lines.is_circle(strip) and size >= 2 * MIN_SET_SIZE:  # no number may come twice
            self._new.append(strip.with_places(0b111, strip.jokers & 0b111))
            strip = strip.with_places(strip.places ^ 0b111, strip.jokers & ~0b111)
        self._new.append(strip)

    def _index(self, place: int) -> int:
        """Turn a place of the walk, counted from 1, into one in the box's order of numbers."""
        return self._lines.length - place if self._downward else place - 1

    def _bit(self, place: int) -> int:
        return 1 << self._index(place)

    def _number(self, place: int) -> int:
        return self._lines.numbers[self._index(place)]

    def _group(self, block: Block, joined: int) -> Strip:
        strip = strip_of(False, self._number(block.first), block.colors | joined, 0)
        for _ in range(count_bits(block.jokers)):
            strip = self._lines.with_a_joker(strip)
        return strip

    def _strip_for(self, block: Block) -> Strip:
        """Give a kept block, with whatever has been added to it."""
        if block in self._longer:
            return self._longer[block]
        if not block.is_run:
            return self._group(block, 0)
        places = jokers = 0
        for step in range(block.length):
            places |= self._bit(block.first + step)
            jokers |= self._bit(block.first + step) if block.jokers >> step & 1 else 0
        return strip_of(True, block.color, places, jokers)

    def _rows(self) -> list[Strip]:
        return [*self._longer.values(), *self._new]

    def added(self) -> Counts:
        """Give the numbered tiles that the rows have, less those of the sets on the table, whether kept or broken."""
        laid = NOTHING
        for strip in self._rows():
            laid += pack(self._lines.faces(strip, strip.places ^ strip.jokers))
        for block in self.grown + self.broken:
            laid -= without_jokers(block.old._counts)
        return laid

    def put_back(self, face: Code, home: Mask) -> None:
        """Put a joker that was laid as the tile `face` in that tile's place, among the tiles of `home` if it can be."""
        best, best_place, most = None, 0, -1
        rows = [self._longer[block] for block in self.grown if not block.old._numbered & BIT[face]]
        for strip in self._new + rows:
            if place := self._lines.place_of(strip, color_index_of(face), number_of(face)):
                tiles = self._lines.faces(strip, strip.places ^ strip.jokers)
                familiar = len([code for code in tiles if home & BIT[code]])
                if familiar > most:
                    best, best_place, most = strip, place, familiar
        assert best is not None
        best.jokers |= best_place

    def lay_spare(self, jokers: int) -> bool:
        """Find places for those of the loose `jokers` that no set needed, and say whether there were enough."""
        for strip in self._rows():
            jokers -= count_bits(strip.jokers)
        for block in self.grown:
            jokers += count_bits(block.jokers)
        while jokers > 0 and (self._split_off() or self._lengthen_new() or self._lengthen_old()):
            jokers -= 1
        return jokers <= 0

    def _split_off(self) -> bool:
        """Make a run of a joker and two tiles of a long one. That is a new set, as a retrieved joker may need."""
        for index, strip in enumerate(self._new):
            if strip.is_run and (pieces := self._lines.split_off(strip, 1)):
                self._new[index] = pieces[0]
                self._new.append(pieces[1])
                return True
        return False

    def _lengthen_new(self) -> bool:
        for index in range(len(self._new) - 1, -1, -1):
            if self._lines.has_room(self._new[index]):
                self._new[index] = self._lines.with_a_joker(self._new[index])
                return True
        return False

    def _lengthen_old(self) -> bool:
        for block in self.grown + self.untouched:
            if not block.is_stand_in and self._lines.has_room(strip := self._strip_for(block)):
                if block not in self._longer:
                    self.untouched.remove(block)
                    self.grown.append(block)
                self._longer[block] = self._lines.with_a_joker(strip)
                return True
        return False

    def cut_around_jokers(self) -> bool:
        """Shorten the new runs that have a joker, and say whether any was cut."""
        whole, self._new = self._new, []
        for strip in whole:
            cut_around_jokers(strip, self._new)
        return len(self._new) > len(whole)

    def sets(self) -> list[Set] | None:
        """Give all the sets, unless a row has only jokers, or goes from a 1 all the way to a 1."""
        sets = [block.old for block in self.untouched]
        for strip in self._rows():
            if strip.places == strip.jokers or self._lines.is_circle(strip):
                return None
            sets.append(self._lines.set_of(strip))
        return sets


def _by_claim(runs: list[Stretch], starting: int) -> list[Stretch]:
    """Sort open runs by their claim to the next tile, if this many blocks start there that could take them in."""
    if len(runs) < 2:
        return runs
    ones: list[Stretch] = []
    twos: list[Stretch] = []
    longs: list[Stretch] = []
    for run in runs:
        size = count_bits(run.places) if run.after is None else MIN_SET_SIZE
        (ones if size == 1 else twos if size == 2 else longs).append(run)
    return ones[starting:] + twos + longs + ones[:starting]
