"""The search kernel: the cheapest way to lay a supply of tiles with wild jokers.

It walks the numbers from 1 up. At each number, each colour sends some tiles into runs, and the rest go into groups or
stay on the rack, at a cost. All that the next number needs to know is how many open runs of each colour have one tile,
two, or more, and how many jokers are left (van Rijn, Takes and Vis, arXiv:1604.07553).

A joker is spent only where a set needs it. The caller finds places for the spare ones, so the cost is a lower bound
until it has. This module imports nothing from the package, and mypyc can compile it.

Everything is packed into integers, with one 32-bit *lane* for each colour above a 16-bit head:

=========  ==================================================================================
lane bits  meaning
=========  ==================================================================================
0-7        the *cell*: the fewest and the most copies of the tile to lay, 4 bits each
8-15       the most copies of the next two numbers
16-27      open runs of one tile, of two, and of three or more
28, 29     whether laying the tile costs; and a bit that is always set, to tell lanes apart
=========  ==================================================================================

A *supply* has the cells of every number, one row of lanes after another. A *state* has the open runs, and the jokers
left in its head. A *step* has the open runs after a number and the cells left for its groups; its head has the jokers
that it spends (high byte), and those plus the ones that its short runs are sure to need later (low byte).
"""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from typing import Final

HEAD: Final = 16
LANE: Final = 32
MOST: Final = 4
"""The shift from a cell's fewest copies to its most."""
NEVER: Final = 1 << 256
"""The cost of the impossible."""

_RUNS: Final = 16
_COSTS_TO_LAY: Final = 1 << 28
_PRESENT: Final = 1 << 29
_STEPS_IN_A_NODE: Final = 16
_LARGEST_CACHE: Final = 20_000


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

    def portion(self, nodes: int) -> Budget:
        """Set aside up to this many nodes."""
        part = Budget(nodes)
        part.steps = min(part.steps, self.steps)
        self.steps -= part.steps
        return part

    def take_back(self, part: Budget) -> None:
        """Take back what is left of a portion."""
        self.steps += part.steps


class Column:
    """The supply from one number up, and what is known about laying it from each state."""

    __slots__ = ("costs", "following", "groups", "number", "offset", "picks", "window")

    def __init__(self, number: int, window: int, groups: _GroupTable, offset: int, following: Column | None) -> None:
        self.number = number
        self.window = window
        self.groups = groups
        self.offset = offset
        """The cost of laying every optional tile of negative weight, of which the groups give back what is kept."""
        self.following: Column = following or self
        self.costs: dict[int, int] = {}
        """For each state, twice a lower bound on the cost, plus 1 if it is exact."""
        self.picks: dict[int, tuple[int, int]] = {}
        """For each state with an exact cost, the best step and the jokers that its groups take."""


class Kernel:
    """Searches supplies under one set of weights. Supplies that end alike share their work."""

    def __init__(self, colors: int, weights: list[tuple[int, ...]], budget: Budget) -> None:
        """`weights` has a weight for each colour, for each number from 1 up."""
        self.colors = colors
        self.highest = len(weights)
        self.row = LANE * colors
        self.budget = budget
        self._weights = weights
        self.units = units = sum([1 << HEAD + LANE * color for color in range(colors)])
        self._cells = units * 0xFF
        self._mosts = units * 0xF0
        self._runs = units * 0xFFF << _RUNS
        self._present = units * _PRESENT
        self._lanes = [(1 << LANE) - 1 << HEAD + LANE * color | 0xFF for color in range(colors)]
        self._columns: list[dict[int, Column]] = [{} for _ in range(self.highest + 1)]
        self._end = Column(self.highest + 1, 0, _group_table(weights[0]), 0, None)

    def column(self, number: int, supply: int) -> Column:
        """Give the column for a supply whose first row is this number's."""
        if number > self.highest:
            return self._end
        known = self._columns[number]
        column = known.get(supply)
        if column is None:
            rest = supply >> self.row
            ahead = (rest & self._mosts) << 4 | (rest >> self.row & self._mosts) << 8
            window = supply & self._cells | ahead | self._present
            groups, offset = _group_table(self._weights[number - 1]), 0
            for shift, weight in groups.penalties:
                window |= _COSTS_TO_LAY << shift
                offset += weight * ((supply >> shift + MOST & 15) - (supply >> shift & 15))
            column = known[supply] = Column(number, window, groups, offset, self.column(number + 1, rest))
        return column

    def cost(self, column: Column, state: int, limit: int) -> int:
        """Give the least cost if it is below `limit`, and otherwise a lower bound that is not.

        If the budget runs out, it gives the cost of the best way found so far, and the kernel is of no further use.
        """
        known = column.costs.get(state, 0)
        if known & 1 or known >> 1 >= limit:
            return known >> 1
        return self._search(column, state, limit, known >> 1)

    def _search(self, column: Column, state: int, limit: int, floor: int) -> int:
        jokers = state & 0xFF
        if column is self._end:  # the last step has made sure that there are jokers to finish the short runs
            column.costs[state] = 1
            return 0
        budget = self.budget
        budget.steps -= _STEPS_IN_A_NODE
        following = column.following
        costs_ahead = following.costs
        groups, offset, cells, runs = column.groups.outcomes, column.offset, self._cells, self._runs
        bound = NEVER
        pick = None
        step: int
        for step in map(sum, product(*self._options(column.window | state))):
            budget.steps -= 1
            if budget.steps < 0:
                break
            free = jokers - (step & 0xFF)
            if free < 0:
                continue
            outcomes = groups.get(step & cells)
            if outcomes is None:
                outcomes = column.groups.learn(step & cells)
            for used, cost in outcomes:
                if used > free:
                    break
                cost += offset
                if cost < limit:
                    after = (step & runs) + jokers - (step >> 8 & 0xFF) - used
                    known = costs_ahead.get(after, 0)
                    if known & 1 or cost + (known >> 1) >= limit:
                        cost += known >> 1
                    else:
                        cost += self._search(following, after, limit - cost, known >> 1)
                    if cost < limit:
                        limit, pick = cost, (step, used)
                if cost < bound:
                    bound = cost
            if limit <= floor:
                break
        if pick is None:
            column.costs[state] = 2 * bound
            return bound
        column.costs[state] = 2 * limit + 1
        column.picks[state] = pick
        return limit

    def _options(self, view: int) -> list[tuple[int, ...]]:
        """List each colour's choices. A step is the sum of one from each."""
        try:
            return [_OPTIONS[view & lane] for lane in self._lanes]
        except KeyError:
            return [_learn_options(view & lane) for lane in self._lanes]

    def plain_steps(self, column: Column, state: int) -> list[tuple[int, int, int]]:
        """List the cost, the state after and the step itself, for each step from a state with no jokers."""
        found = []
        step: int
        for step in map(sum, product(*self._options(column.window | state))):
            self.budget.steps -= 1
            self.budget.spend(0)
            outcomes = column.groups.learn(step & self._cells)
            if outcomes and not outcomes[0][0]:
                found.append((outcomes[0][1] + column.offset, step & self._runs, step))
        return found

    def path(self, column: Column, state: int) -> list[tuple[Column, int, int]]:
        """List the column, the step and the groups' jokers of each number, from a state whose cost is exact."""
        found = []
        while column is not self._end:
            step, used = column.picks[state]
            found.append((column, step, used))
            column, state = column.following, (step & self._runs) + (state & 0xFF) - (step >> 8 & 0xFF) - used
        return found


def run_choice(column: Column, step: int, color: int) -> tuple[int, int, int]:
    """Read a step: the tiles of a colour that go into runs, the runs that they start, and the runs one tile short."""
    lane = step >> HEAD + LANE * color
    tiles = (column.window >> HEAD + LANE * color + MOST & 15) - (lane >> MOST & 15)
    return tiles, lane >> _RUNS & 15, lane >> _RUNS + 4 & 15


_OPTIONS: Final[dict[int, tuple[int, ...]]] = {}


def _learn_options(view: int) -> tuple[int, ...]:
    options = _OPTIONS.get(view)
    if options is None:
        shift = view.bit_length() - _PRESENT.bit_length()
        options = tuple([lane << shift | head for head, lane in _lane_options(view >> shift, view & 0xFF)])
        if len(_OPTIONS) >= _LARGEST_CACHE:
            _OPTIONS.clear()
        _OPTIONS[view] = options
    return options


@lru_cache(maxsize=_LARGEST_CACHE)
def _lane_options(lane: int, jokers: int) -> list[tuple[int, int]]:
    """List one colour's choices at one number, less those that another choice always matches."""
    fewest, most, ahead, beyond = lane & 15, lane >> 4 & 15, lane >> 8 & 15, lane >> 12 & 15
    ones, twos, longs = lane >> _RUNS & 15, lane >> _RUNS + 4 & 15, lane >> _RUNS + 8 & 15
    # A joker does not stand in for a tile that is at hand: the two could change places.
    tiles_before_jokers = fewest if lane & _COSTS_TO_LAY else most
    options = []
    for tiles in range(most, -1, -1):
        fillers = max(0, ones + twos - tiles)
        extended = min(longs, max(0, tiles - ones - twos))  # lengthening a run is never worse than starting one
        started = max(0, tiles - ones - twos - extended)
        # A joker on the end of a long run is of use only as a bridge to the next tile.
        for bridges in range(max(0, min(longs - extended, ahead - ones)) + 1):
            spent, short = fillers + bridges, started + ones + bridges
            needed = spent + max(0, short - ahead) + max(0, started - beyond)
            if needed > jokers or (spent and tiles < tiles_before_jokers):
                break
            useful_longs = min(twos + extended, max(0, ahead - short) + min(beyond, jokers - needed))
            runs = started | ones + bridges << 4 | useful_longs << 8
            options.append((needed | spent << 8, max(0, fewest - tiles) | most - tiles << MOST | runs << _RUNS))
    return sorted(options, key=lambda option: option[0])


class _GroupTable:
    """What the groups of one number can make of the cells left to them, under that number's weights."""

    def __init__(self, weights: tuple[int, ...]) -> None:
        self._weights = weights
        self._shifts = [HEAD + LANE * color for color in range(len(weights))]
        self.penalties = [(shift, -weight) for shift, weight in zip(self._shifts, weights, strict=True) if weight < 0]
        self.outcomes: dict[int, tuple[tuple[int, int], ...]] = {}

    def learn(self, cells: int) -> tuple[tuple[int, int], ...]:
        """Give the jokers and the cost of each way worth trying, fewest jokers first."""
        outcomes = self.outcomes.get(cells)
        if outcomes is None:
            outcomes = _group_outcomes(tuple(sorted(self._stocks(cells))))
            if len(self.outcomes) >= _LARGEST_CACHE // 8:
                self.outcomes.clear()
            self.outcomes[cells] = outcomes
        return outcomes

    def laid(self, step: int, jokers: int) -> tuple[int, ...]:
        """Give the copies of each colour that the groups take after a step."""
        cells = [step >> shift & 0xFF for shift in self._shifts]
        return _group_ways(tuple(zip(self._weights, cells, strict=True)))[jokers][1]

    def _stocks(self, cells: int) -> list[tuple[int, int]]:
        return [(weight, cells >> shift & 0xFF) for shift, weight in zip(self._shifts, self._weights, strict=True)]


@lru_cache(maxsize=64)
def _group_table(weights: tuple[int, ...]) -> _GroupTable:
    return _GroupTable(weights)


@lru_cache(maxsize=_LARGEST_CACHE // 4)
def _group_outcomes(stocks: tuple[tuple[int, int], ...]) -> tuple[tuple[int, int], ...]:
    outcomes: list[tuple[int, int]] = []
    for jokers, (cost, _) in sorted(_group_ways(stocks).items()):
        if not outcomes or cost < outcomes[-1][1]:
            outcomes.append((jokers, cost))
    return tuple(outcomes)


@lru_cache(maxsize=_LARGEST_CACHE // 4)
def _group_ways(stocks: tuple[tuple[int, int], ...]) -> dict[int, tuple[int, tuple[int, ...]]]:
    """For each number of jokers, give the least weight left out and the copies laid. A stock is a weight and a cell."""
    ways: dict[int, tuple[int, tuple[int, ...]]] = {}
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
            jokers = max(0, 3 * max(laid) - sum(laid))
            cost = sum([weight * ((cell >> MOST) - laid[color]) for color, (weight, cell) in enumerate(stocks)])
            if jokers not in ways or cost < ways[jokers][0]:
                ways[jokers] = cost, tuple(laid)
            if not reserves or sum(laid) >= 3 * groups:
                break
            laid[reserves.pop()[1]] += 1
    return ways
