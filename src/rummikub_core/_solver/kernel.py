"""The search kernel: the cheapest way to lay a supply of tiles with wild jokers.

It walks the numbers in order. At each number, each colour sends some tiles into runs, and the rest go into groups or
stay on the rack, at a cost. All that the next number needs to know is how many open runs of each colour have one tile,
two, or more, and how many jokers are left (van Rijn, Takes and Vis, arXiv:1604.07553).

A joker is spent only where a set needs it. The caller finds places for the spare ones, so the cost is a lower bound
until it has. This module imports nothing from the package, and mypyc can compile it.

Everything is packed into integers, with one 32-bit *lane* for each colour above a 16-bit *head*.

- A *supply* has one row of lanes for each number. Bits 0-7 of a lane are its *cell*: the fewest and the most copies of
  that tile to lay, 4 bits each. Bits 8-10 are the flags below.
- A *state* has in bits 16-27 the open runs of one tile, of two, and of more. Its head has the jokers left.
- A *window* has one number's cells, in bits 8-15 the most copies of the next two numbers, and flags in bits 28-31.
- A *step* has the cells left for the groups, in bits 8-15 the tiles and the jokers put into runs, and the open runs
  after that. Its head has the jokers spent (high byte), and those plus any that short runs are sure to need (low byte).
- A *move* is a step with its groups decided: bits 0-3 now have the copies that they take, and the head their jokers.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from operator import lshift
from typing import Final

HEAD: Final = 16
LANE: Final = 32
MOST: Final = 4
"""The shift from a cell's fewest copies to its most."""
ANYWHERE: Final = 1 << 8
"""Set in every lane, and in one row more, of a supply with bans. Without it, jokers go only to their usual places."""
NOT_IN_RUN: Final = 1 << 9
NOT_IN_GROUPS: Final = 1 << 10
"""Bans: no joker stands for this tile in a run; and, in a row's first lane, none is in a group of this number."""
NEVER: Final = 1 << 256
"""The cost of the impossible."""

_RUNS: Final = 16
_FLAGS_TO_WINDOW: Final = 20
_COSTS_TO_LAY: Final = 1 << 30
_PRESENT: Final = 1 << 31  # set in every lane of a window, so that one lane on its own still shows where it lies
_BATCH: Final = 512  # a box of eight colours has too many steps to list them all before trying one
_CROWDED: Final = 60  # states at one number; with fewer, bounding them all at once costs more than it saves
_STEPS_IN_A_NODE: Final = 16
_LARGEST_CACHE: Final = 20_000
_LANES: Final = [(1 << LANE) - 1 << HEAD + LANE * color | 0xFF for color in range(8)]  # each with the head's low byte
_FIRST_LANE: Final = _LANES[0]


class OutOfNodesError(Exception):
    """The budget is used up."""


class Budget:
    """Work left, counted the same on every machine: a node is a state searched, or 16 steps tried from states."""

    def __init__(self, nodes: int) -> None:
        self.steps = nodes * _STEPS_IN_A_NODE

    def spend(self, nodes: int = 1) -> None:
        """Count work, and raise if there was not enough left for it."""
        self.steps -= nodes * _STEPS_IN_A_NODE
        if self.steps < 0:
            raise OutOfNodesError

    def refill(self, nodes: int) -> None:
        """Start again with this many nodes."""
        self.steps = nodes * _STEPS_IN_A_NODE

    def share(self, parts: int) -> Budget:
        """Set aside one of this many equal parts."""
        part = Budget(0)
        part.steps = self.steps // parts
        self.steps -= part.steps
        return part

    def take_back(self, part: Budget) -> None:
        """Take back what is left of a share."""
        self.steps += part.steps


class Column:
    """The supply from one number up, and what is known about laying it from each state."""

    __slots__ = ("costs", "following", "groups", "number", "offset", "picks", "present", "stranded", "window")

    def __init__(self, number: int, window: int, present: int, groups: _GroupTable, following: Column | None) -> None:
        self.number = number
        self.window = window
        self.present = present
        """A 1 in the lane of each colour that has a tile."""
        self.groups = groups
        self.following: Column = following or self
        self.offset = 0
        """The cost of laying every optional tile of negative weight. The groups give back what they leave out."""
        self.stranded = 0
        """Twice the cost of the tiles, from two numbers on, that fit in no set without a joker."""
        self.costs: dict[int, int] = {}
        """For each state, twice a lower bound on the cost, plus 1 if it is exact."""
        self.picks: dict[int, int] = {}
        """For each state with an exact cost, the best move."""


class Kernel:
    """Searches supplies under one set of weights. Supplies that end alike share their work."""

    def __init__(self, colors: int, weights: list[tuple[int, ...]], budget: Budget) -> None:
        """`weights` has a weight for each colour, for each number from 1 up."""
        self.colors = colors
        self.highest = len(weights)
        self.row = LANE * colors
        self.budget = budget
        alike = weights.count(weights[0]) == len(weights)
        self._groups = [_group_table(weights[0])] * len(weights) if alike else list(map(_group_table, weights))
        self._units, self._cells, self._near_mosts, self._runs, self._present = _masks(colors)
        self._last_lanes = _LANES[colors - 3], _LANES[colors - 2], _LANES[colors - 1]
        self._columns: dict[int, Column] = {}

    def start(self, supply: int) -> Column:
        """Give the column of a supply's lowest number."""
        empty_rows = ((supply & -supply).bit_length() - 1) // self.row if supply else 0
        return self._column(1 + empty_rows, supply >> self.row * empty_rows)

    def _column(self, number: int, supply: int) -> Column:
        """Give the column for a supply whose first row is this number's."""
        if not supply or number > self.highest:
            return _STRICT_END if supply else _END
        key = supply | number
        column = self._columns.get(key)
        if column is None:
            following = self._column(number + 1, supply >> self.row)
            cells = supply & self._cells
            window = cells | (following.window & self._near_mosts) << 4 | self._present
            present = (cells >> 4 | cells >> 5 | cells >> 6 | cells >> 7) & self._units
            column = self._columns[key] = Column(number, window, present, self._groups[number - 1], following)
            if supply & ANYWHERE << HEAD:
                column.window |= (supply & self._units * (ANYWHERE | NOT_IN_RUN)) << _FLAGS_TO_WINDOW
                if supply & NOT_IN_GROUPS << HEAD:
                    column.groups = _group_table(column.groups.weights, False)
            column.stranded = following.stranded
            if 0 < following.following.present.bit_count() < 3:  # too few colours for a group
                column.stranded += 2 * _stranded_cost(column)
            for shift, weight in column.groups.penalties:
                column.window |= _COSTS_TO_LAY << shift
                column.offset += weight * ((cells >> shift + MOST & 15) - (cells >> shift & 15))
        return column

    def cost(self, column: Column, state: int, limit: int) -> int:
        """Give the least cost if it is below `limit`, and otherwise a lower bound that is not.

        If the budget runs out, it gives the cost of the best way found so far, and the kernel is of no further use.
        """
        known = column.costs.get(state, 0 if state & 0xFF else column.stranded)
        if known & 1 or known >> 1 >= limit:
            return known >> 1
        return self._search(column, state, limit, known >> 1)

    def _search(self, column: Column, state: int, limit: int, floor: int) -> int:
        if column.following is column:
            # The last step made sure of jokers for the short runs. They may go on any spot, banned or not.
            return NEVER if column is _STRICT_END and state & self._units * 0xFF << _RUNS else 0
        budget, following, jokers = self.budget, column.following, state & 0xFF
        if len(column.costs) > _CROWDED and state != (ideal := self._units * 0xF00 << _RUNS | jokers):
            # So many states suggest trouble further on. If even the best state that could be has it, they all do.
            floor = max(floor, self.cost(column, ideal, limit))
            if floor >= limit:
                return floor
        budget.steps -= _STEPS_IN_A_NODE
        view = column.window | state
        leads = iter(_OPTIONS[view & _FIRST_LANE]) if self.colors == 4 else self._leads(view)
        bound, pick = NEVER, -1
        while budget.steps >= 0:
            moves = self._moves(view, column.groups, leads)
            for gain, _, move in moves:
                cost = column.offset - gain
                if cost >= limit:
                    if cost < bound:
                        bound = cost
                    break
                left = jokers - (move >> 8 & 0xFF)
                after = move & self._runs | left
                known = following.costs.get(after, 0 if left else following.stranded)
                if known & 1 or cost + (known >> 1) >= limit:
                    cost += known >> 1
                else:
                    cost += self._search(following, after, limit - cost, known >> 1)
                if cost < limit:
                    limit, pick = cost, move
                    if limit <= floor:
                        break
                elif cost < bound:
                    bound = cost
            if len(moves) < _BATCH or limit <= floor:
                break
        if pick < 0:
            column.costs[state] = 2 * bound
            return bound
        column.costs[state] = 2 * limit + 1
        column.picks[state] = pick
        return limit

    def _leads(self, view: int) -> Iterator[int]:
        """Yield every sum of one option for each colour but the last three."""
        return map(sum, product(*[_OPTIONS[view & lane] for lane in _LANES[: self.colors - 3]]))

    def _moves(self, view: int, groups: _GroupTable, leads: Iterator[int]) -> list[tuple[int, int, int]]:
        """List the next batch of moves, each after its gain and the jokers that it leaves free, the best first.

        This is the hot spot, and plain loops are a quarter faster here than `product`.
        """
        cells, jokers, budget = self._cells, view & 0xFF, self.budget
        second, third, fourth = self._last_lanes
        seconds, thirds, fourths = _OPTIONS[view & second], _OPTIONS[view & third], _OPTIONS[view & fourth]
        steps_for_a_lead = len(seconds) * len(thirds) * len(fourths)
        moves = []
        for lead in leads:
            for second in seconds:
                second += lead
                for third in thirds:
                    third += second
                    if third & 0xFF > jokers:
                        continue
                    for step in fourths:
                        step += third
                        free = jokers - (step & 0xFF)
                        if free >= 0:
                            for used, gain, change in groups[step & cells]:
                                if used > free:
                                    break
                                moves.append((gain, free - used, step + change))
            budget.steps -= steps_for_a_lead
            if len(moves) >= _BATCH or budget.steps < 0:
                break
        moves.sort(reverse=True)
        return moves

    def path(self, column: Column, state: int) -> list[int]:
        """List the best move at each number from 1 to the last with tiles, from a first state whose cost is exact."""
        moves = [0] * (column.number - 1)
        while column.following is not column:
            move = column.picks[state]
            moves.append(move)
            column, state = column.following, move & self._runs | (state & 0xFF) - (move >> 8 & 0xFF)
        return moves


@lru_cache(maxsize=8)
def _masks(colors: int) -> tuple[int, int, int, int, int]:
    """Give for one row a 1 in each lane, and the bits of its cells, nearest mosts, open runs and presence."""
    units = sum([1 << HEAD + LANE * color for color in range(colors)])
    return units, units * 0xFF, units * 0xFF0, units * 0xFFF << _RUNS, units * _PRESENT


def _stranded_cost(column: Column) -> int:
    """Price the tiles two numbers on that fit in no run. Those nearer may join a run that already has a joker."""
    second = column.following
    third = second.following
    fourth = third.following
    in_runs = second.present & (column.present | fourth.present) | fourth.present & fourth.following.present
    stranded = third.present & ~in_runs
    cost = 0
    while stranded:
        shift = stranded.bit_length() - 1
        stranded ^= 1 << shift
        cell = third.window >> shift & 0xFF
        cost += NEVER if cell & 15 else max(0, third.groups.weights[shift // LANE]) * (cell >> MOST)
    return cost


class _OptionTable(dict[int, tuple[int, ...]]):
    """The options for one lane of a window and a state, with the jokers left in the head."""

    def __missing__(self, view: int) -> tuple[int, ...]:
        shift = view.bit_length() - _PRESENT.bit_length()
        options = tuple([lane << shift | head for head, lane in _lane_options(view >> shift, view & 0xFF)])
        if len(self) >= _LARGEST_CACHE:
            self.clear()
        self[view] = options
        return options


_OPTIONS: Final = _OptionTable()


@lru_cache(maxsize=_LARGEST_CACHE)
def _lane_options(lane: int, jokers: int) -> list[tuple[int, int]]:
    """List one colour's choices at one number, less those that another choice always matches."""
    fewest, most, ahead, beyond = lane & 15, lane >> 4 & 15, lane >> 8 & 15, lane >> 12 & 15
    ones, twos, longs = lane >> _RUNS & 15, lane >> _RUNS + 4 & 15, lane >> _RUNS + 8 & 15
    anywhere = lane >> _FLAGS_TO_WINDOW & ANYWHERE
    wanted = fewest if lane & _COSTS_TO_LAY else most
    options = []
    for tiles in range(most, -1, -1):
        fillers = extended = started = 0
        if tiles < ones + twos:
            fillers = ones + twos - tiles
        else:
            extended = min(longs, tiles - ones - twos)  # lengthening a run is never worse than starting one
            started = tiles - ones - twos - extended
        # A joker's usual places: it does not start a run, since it could go on the other end; it lengthens a long run
        # only as a bridge to the next tile; and it does not stand for a tile at hand, since the two could swap.
        if lane >> _FLAGS_TO_WINDOW & NOT_IN_RUN or (tiles < wanted and not anywhere):
            allowed = 0
        else:
            allowed = jokers if anywhere else fillers + max(0, min(longs - extended, ahead - ones))
        for spent in range(fillers, allowed + 1):
            bridges = min(spent - fillers, longs - extended)
            new = started + spent - fillers - bridges
            short = new + ones + bridges
            needed = spent + (short - ahead if short > ahead else 0) + (new - beyond if new > beyond else 0)
            if needed > jokers:
                break
            # A wanted tile does not stay on the rack while a run ends just short of it, or a joker stands for it.
            due = wanted if extended < longs or spent else fewest
            cell = (due - tiles if due > tiles else 0) | most - tiles << MOST
            for_bridges = jokers - needed if anywhere else min(beyond, jokers - needed)
            useful_longs = min(twos + extended, (ahead - short if ahead > short else 0) + for_bridges)
            runs = new | ones + bridges << 4 | useful_longs << 8
            options.append((needed | spent << 8, cell | tiles << 8 | spent << 12 | runs << _RUNS))
    return options


class _GroupTable(dict[int, tuple[tuple[int, int, int], ...]]):
    """For the cells left to a number's groups, each way worth trying: its jokers, gain, and change to the step."""

    def __init__(self, weights: tuple[int, ...], with_jokers: bool) -> None:
        super().__init__()
        self._with_jokers = with_jokers
        self.weights = weights
        self._lanes = [(weight, HEAD + LANE * color) for color, weight in enumerate(weights)]
        self._fewests = _masks(len(weights))[0] * 15
        self.penalties = [(shift, -weight) for weight, shift in self._lanes if weight < 0]

    def __missing__(self, cells: int) -> tuple[tuple[int, int, int], ...]:
        stocks, shifts = zip(
            *sorted([((weight, cells >> shift & 0xFF), shift) for weight, shift in self._lanes]), strict=True
        )
        fewest = cells & self._fewests
        ways = [
            (jokers, -cost, sum(map(lshift, laid, shifts)) - fewest + jokers * 0x101)
            for jokers, cost, laid in _group_ways(stocks)  # sorted, since colours are alike
            if self._with_jokers or not jokers
        ]
        if len(self) >= _LARGEST_CACHE // 8:
            self.clear()
        found = self[cells] = tuple(ways)
        return found


@lru_cache(maxsize=64)
def _group_table(weights: tuple[int, ...], with_jokers: bool = True) -> _GroupTable:
    return _GroupTable(weights, with_jokers)


@lru_cache(maxsize=_LARGEST_CACHE // 4)
def _group_ways(stocks: tuple[tuple[int, int], ...]) -> list[tuple[int, int, tuple[int, ...]]]:
    """List the jokers, the weight left out and the copies laid, where more jokers leave out less.

    A stock is a colour's weight and its cell.
    """
    ways = []
    for groups in range(max([cell & 15 for _, cell in stocks]), max([cell >> MOST for _, cell in stocks]) + 1):
        laid = [cell & 15 if weight < 0 else min(groups, cell >> MOST) for weight, cell in stocks]
        # Unwanted tiles can take the place of jokers, the least unwanted first.
        reserves = sorted(
            [
                (weight, color)
                for color, (weight, cell) in enumerate(stocks)
                for _ in range(min(groups, cell >> MOST) - laid[color])
            ]
        )
        while True:
            cost = sum([weight * ((cell >> MOST) - laid[color]) for color, (weight, cell) in enumerate(stocks)])
            ways.append((max(0, 3 * max(laid) - sum(laid)), cost, tuple(laid)))
            if not reserves or sum(laid) >= 3 * groups:
                break
            laid[reserves.pop()[1]] += 1
    worthwhile: list[tuple[int, int, tuple[int, ...]]] = []
    for way in sorted(ways):
        if not worthwhile or way[1] < worthwhile[-1][1]:
            worthwhile.append(way)
    return worthwhile


_END: Final = Column(1, 0, 0, _group_table((0, 0, 0)), None)
_STRICT_END: Final = Column(1, 0, 0, _END.groups, None)
"""What follows the last tile. Searches share them, and write nothing to them."""
