# cython: infer_types=True
"""The cheapest way to lay some tiles around the sets on the table, if only a few of those may be broken.

This walks the numbers in order, as the optimizer's walk does, and remembers how many open runs of each colour have one
tile, two or more. But a set on the table is a block. A block that is broken adds its tiles to the supply. A run that
is kept takes in one short run where it starts, and leaves a long one open where it ends. A group that is kept takes the
colours that it has room for.

Jokers are wild, and are spent only where a set needs one. So the cost is a lower bound until the validator agrees.
"""

from __future__ import annotations

from typing import Final

from ..budget import NEVER, Budget
from ..walk.search import Entry, Memo
from ..walk.strips import count_bits
from .blocks import Block
from .board import Board, Cell, Number

_STEPS_TO_COUNT: Final = 4
_STATES_NOT_KEPT: Final = 32  # most searches are over by then, and a memo would cost them more than it saved
_MOST_STATES: Final = 100_000  # remembered at once


class Bound(Entry):
    """From one state on, no way that breaks up to `breaks` blocks costs less than `cost`."""

    __slots__ = ("breaks", "cost", "other")

    breaks: int
    cost: int
    other: Bound | None
    """Another bound for the same state."""


class BlockWalk:
    """Searches whatever problem is posed on a board. A way costs the weight that it leaves on the rack."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self.board, self.budget = board, budget
        self.found = self.finished = False
        self.floor = self.limit = self.lowest = self.broken_runs = self.states = 0

    def search(self, jokers: int, breaks: int, floor: int, limit: int) -> bool:
        """Look for the cheapest way, and say whether there is one that costs less than `limit`.

        A way that costs no more than `floor` ends the search. `self.limit` falls to the cost of each way found, and
        the cells and the blocks keep the best, even if the budget runs out.
        """
        self.floor, self.limit, self.lowest = floor, limit, NEVER
        self.found = self.finished = False
        if breaks or self._has_hope(1, jokers):
            self.broken_runs, self.states, self.board.is_intact = 0, 0, False
            self._number(self.board.number(1), jokers, breaks, 0)
            self.board.is_intact = True
        return self.found

    def lays_all(self, jokers: int, breaks: int) -> bool:
        """Look for a way that costs nothing, and may also break the blocks with jokers. Those break as a last resort.

        The board must have no stand-in, and no 1 after the highest number.
        """
        for count in range(min(breaks, len(self.board.table.with_jokers)) + 1):
            if self._freeing(0, count, jokers, breaks - count):
                return True
        return False

    def _freeing(self, first: int, count: int, jokers: int, breaks: int) -> bool:
        """Try breaking each choice of this many blocks with jokers, from the `first` on."""
        if not count:
            self.budget.spend()
            return self.search(jokers, breaks, 0, 1)
        blocks = self.board.table.with_jokers
        for index in range(first, len(blocks)):
            block = blocks[index]
            self.board.loosen(block, 1)
            found = self._freeing(index + 1, count - 1, jokers + count_bits(block.jokers), breaks)
            self.board.loosen(block, -1)
            if found:
                return True
        return False

    def _has_hope(self, place: int, jokers: int) -> bool:
        """Say whether there are jokers for the tiles from a place on that fit nowhere, if no more is broken."""
        self.budget.count(0, _STEPS_TO_COUNT)
        return self.board.can_help_stranded(place, jokers)

    def _gives_up(self, cost: int) -> bool:
        """Say whether a way that costs this much is no better than the best so far, and note the least such cost."""
        if cost < self.limit:
            return False
        if cost < self.lowest:
            self.lowest = cost
        return True

    def _number(self, number: Number, jokers: int, breaks: int, spent: int) -> None:
        """Search from the start of a number."""
        if number.following is None:
            self._finish(spent)
            return
        if not breaks and number.stranded > jokers:
            return
        broken_before = self.broken_runs
        self.broken_runs &= number.crossing
        if not number.present and not (breaks and number.first_block is not None):  # there is little to choose
            self._break_some(None, number, jokers, breaks, spent)
        elif self.states < _STATES_NOT_KEPT:
            self.states += 1
            if self.states == _STATES_NOT_KEPT:
                self.known = Memo()
            self.budget.spend()
            self._break_some(number.first_block, number, jokers, breaks, spent)
        else:
            self._remembering(number, jokers, breaks, spent)
        self.broken_runs = broken_before

    def _remembering(self, number: Number, jokers: int, breaks: int, spent: int) -> None:
        """Search a state unless it is known to cost too much, and note what it costs."""
        first_colors = other_colors = 0
        cell = number.first_cell
        while cell is not None:
            runs = cell.ones << 12 | cell.twos << 8 | cell.longs << 4
            if self.board.wraps and number.number > 1:
                runs |= self.board.number(self.board.places).cell(cell.color).due
            if cell.color < 4:
                first_colors = first_colors << 16 | runs
            else:
                other_colors = other_colors << 16 | runs
            cell = cell.beside
        tag = self.broken_runs << 10 | number.number << 5 | jokers
        first_bound: Bound | None = self.known.find(first_colors, other_colors, tag)  # type: ignore[assignment]
        bound = first_bound
        while bound is not None:
            if bound.breaks >= breaks and (bound.cost is NEVER or self._gives_up(spent + bound.cost)):
                return
            bound = bound.other
        self.budget.spend()
        lowest, self.lowest = self.lowest, NEVER
        self._break_some(number.first_block, number, jokers, breaks, spent)
        bound = Bound()
        bound.breaks, bound.cost, bound.other = breaks, NEVER if self.lowest is NEVER else self.lowest - spent, None
        if first_bound is not None:
            bound.other, first_bound.other = first_bound.other, bound
        elif self.known.size < _MOST_STATES:
            self.known.add(bound, first_colors, other_colors, tag)
        else:
            self.known = Memo()
        if self.lowest is NEVER or (lowest is not NEVER and lowest < self.lowest):
            self.lowest = lowest

    def _finish(self, spent: int) -> None:
        self.limit = self.lowest = spent
        self.found, self.finished = True, spent <= self.floor
        for number in self.board.numbers:
            cell = number.first_cell
            while cell is not None:
                cell.best_tiles, cell.best_jokers = cell.tiles, cell.jokers
                cell.best_grouped, cell = min(number.groups, cell.left), cell.beside
        for block in self.board.blocks:
            block.best_broken, block.best_joined = block.broken, block.joined

    def _break_some(self, block: Block | None, number: Number, jokers: int, breaks: int, spent: int) -> None:
        """Keep this block and the others after it that start at a number, and then try breaking each."""
        number.breaks = breaks
        self._color(number, number.first_cell, jokers, jokers, count_bits(number.present), False, spent)
        while block is not None and breaks and not self.finished:
            if block.breakable:
                self._loosen(block, 1)
                if breaks > 1 or self._has_hope(number.number, jokers):
                    self._break_some(block.next, number, jokers, breaks - 1, spent)
                self._loosen(block, -1)
            block = block.next

    def _loosen(self, block: Block, change: int) -> None:
        self.board.loosen(block, change)
        self.broken_runs ^= block.bit

    def _color(
        self, number: Number, cell: Cell | None, jokers: int, spare: int, partners: int, grouping: bool, spent: int
    ) -> None:
        """Decide what this colour and the later ones put into runs.

        Of the `jokers` left, the short runs are sure to need all but the `spare` ones. `partners` is how many colours
        could still be in a new group, and `grouping` whether there has to be one.
        """
        while cell is not None and _is_idle(cell, spare):
            cell.tiles = cell.jokers = cell.least = cell.left = cell.above.ones = cell.above.twos = 0
            cell.above.longs = cell.ends and min(cell.ends, _most_longs(cell, number.breaks, jokers))
            cell = cell.beside
        if cell is None:
            self._join_groups(number.first_block, number.first_cell, number, jokers, spare, spent)
        elif not cell.optional or cell.weight >= 0:
            self._ones(number, cell, cell.due, cell.due + cell.optional, jokers, spare, partners, grouping, spent)
        else:
            for laid in range(cell.due, cell.due + cell.optional + 1):
                cost = spent - (laid - cell.due) * cell.weight
                if not self._gives_up(cost):
                    self._ones(number, cell, laid, laid, jokers, spare, partners, grouping, cost)

    def _ones(
        self,
        number: Number,
        cell: Cell,
        fewest: int,
        most: int,
        jokers: int,
        spare: int,
        partners: int,
        grouping: bool,
        spent: int,
    ) -> None:
        """Try each number of copies that go after the highest number instead, if this is a 1 and they may."""
        self._runs(number, cell, fewest, most, jokers, spare, partners, grouping, spent)
        if self.board.wraps and number.number == 1:
            top = self.board.number(self.board.places)
            last, high = self.board.number(self.board.places - 1).cell(cell.color), top.cell(cell.color)
            for copies in range(1, min(most, _most_runs_through(last, number.breaks) + last.ends + spare) + 1):
                high.due = copies
                top.note(high)
                self._runs(
                    number, cell, max(0, fewest - copies), most - copies, jokers, spare, partners, grouping, spent
                )
            high.due = 0
            top.note(high)

    def _runs(
        self,
        number: Number,
        cell: Cell,
        fewest: int,
        most: int,
        jokers: int,
        spare: int,
        partners: int,
        grouping: bool,
        spent: int,
    ) -> None:
        """Try each number of tiles in one colour's runs. Lengthening a run is never worse than starting one."""
        self.budget.count(0, 1)
        above = cell.above
        ahead = _most_runs_through(above, number.breaks)
        beyond = _most_runs_through(above.above, number.breaks) + above.starts
        # The blocks that start here can take in the shortest runs. The other short runs have to go on.
        idle_ones = min(cell.ones, cell.starts)
        idle_twos = min(cell.twos, cell.starts - idle_ones)
        ones, twos, longs = cell.ones - idle_ones, cell.twos - idle_twos, cell.longs + idle_twos
        for tiles in range(most, -1, -1):
            fillers, extra = max(0, ones + twos - tiles), max(0, tiles - ones - twos)
            lengthened = min(extra, longs)
            seconds = min(extra - lengthened, idle_ones)
            started = extra - lengthened - seconds
            # A joker does not stand for a tile at hand, since the two could swap. It lengthens a run that could end
            # only as a bridge to a tile ahead.
            allowed = spare if tiles == most else 0
            if fillers > allowed:
                return
            # A tile does not stay on the rack while a run ends just short of it.
            least = most - tiles if lengthened < longs else max(0, fewest - tiles)
            in_group = grouping or (least > 0 and not number.joinable >> cell.color & 1)
            others = partners - 1 if most and tiles == most else partners
            for bridges in range(min(allowed - fillers, longs + idle_ones - lengthened - seconds, ahead) + 1):
                short = started + ones + seconds + bridges
                free = spare - fillers - bridges - max(0, short - ahead) - max(0, started - beyond)
                if free < 0 or self.finished or (in_group and others + free < 3):
                    break
                left = jokers - fillers - bridges
                above.ones, above.twos = started, short - started
                above.longs = min(twos + lengthened + cell.ends, _most_longs(cell, number.breaks, left))
                cell.tiles, cell.jokers, cell.least, cell.left = tiles, fillers + bridges, least, most - tiles
                self._color(number, cell.beside, left, free, others, in_group, spent)

    def _join_groups(
        self, block: Block | None, cell: Cell | None, number: Number, jokers: int, spare: int, spent: int
    ) -> None:
        """Add nothing more to the groups that are kept, and then try each tile, from this block and cell on."""
        self._new_groups(number, jokers, spare, spent)
        while block is not None and number.joinable:
            while cell is not None and block.room and not block.broken and not self.finished:
                if cell.left and not block.colors >> cell.color & 1:
                    least = cell.least
                    _join(block, cell, 1)
                    cell.least = max(0, least - 1)
                    self._join_groups(block, cell.beside, number, jokers, spare, spent)
                    cell.least = least
                    _join(block, cell, -1)
                cell = cell.beside
            block, cell = block.next, number.first_cell

    def _new_groups(self, number: Number, jokers: int, spare: int, spent: int) -> None:
        """Try each number of new groups, with as many tiles as fit, and go on to the next number."""
        self.budget.count(0, 1)
        fewest = most = 0
        cell = number.first_cell
        while cell is not None:
            fewest, most, cell = max(fewest, cell.least), max(most, cell.left), cell.beside
        for groups in range(most, fewest - 1, -1):
            number.groups, needed, cell = groups, 3 * groups, number.first_cell
            while cell is not None and groups:
                needed, cell = needed - min(groups, cell.left), cell.beside
            if needed > spare or self.finished:
                continue
            cost, cell = spent, number.first_cell
            while cell is not None and groups < most:
                if cell.left > groups:
                    cost += (cell.left - groups) * cell.weight
                cell = cell.beside
            if self._gives_up(cost):
                return
            assert number.following is not None
            self._number(number.following, jokers - max(0, needed), number.breaks, cost)


def _is_idle(cell: Cell, spare: int) -> bool:
    """Say whether a cell leaves no choice: it has no tile, no run has to go on, and none can."""
    return not (cell.due or cell.optional or cell.ones or cell.twos or (cell.longs and spare))


def _most_longs(cell: Cell, breaks: int, jokers: int) -> int:
    """Give the most long runs that it is any use to leave open after a cell."""
    above = cell.above
    beyond = _most_runs_through(above.above, breaks) + above.starts
    return min(_most_runs_through(above, breaks) + min(jokers, beyond), 15)


def _most_runs_through(cell: Cell, breaks: int) -> int:
    """Give the most runs that could go on to a cell that has not been searched yet, with no joker."""
    return cell.due + cell.optional + cell.starts + min(breaks, cell.in_groups)


def _join(group: Block, cell: Cell, change: int) -> None:
    group.joined ^= 1 << cell.color
    group.room -= change
    cell.left -= change
