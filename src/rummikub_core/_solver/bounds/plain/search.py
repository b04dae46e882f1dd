"""The search of the plain walk: dynamic programming over the numbers, depth first with memoization.

At each number, each colour sends some tiles into runs, and the rest go into groups or stay on the rack, at a cost. All
that the next number needs to know is how many open runs of each colour have one tile, two, or more, and how many jokers
are left (van Rijn, Takes and Vis, arXiv:1604.07553). That is a state, and what is learnt about one is remembered.

`choices.py` explains the words. Costs are Python's own integers, so that no weight can overflow.
"""

from __future__ import annotations

from typing import Final

from ...budget import NEVER, Budget
from .choices import (
    NEEDED,
    Choice,
    Grouping,
    choices_for,
    empty_choice,
    groupings_for,
    jokers_spent,
    misses_in,
    misses_of,
)

_BATCH: Final = 256  # a box of eight colours has too many moves to list them all before trying one
_CROWDED: Final = 30  # states at one number; with fewer, bounding them all at once costs more than it saves
_FIRST_BITS: Final = 8
_WORD: Final = (1 << 64) - 1
_STIR: Final = 0x9E3779B97F4A7C15  # a word's range over the golden ratio
_FLAWLESS: Final = 1  # the rank of a move that misses no tile and needs no joker
_PLENTY: Final = 0x0F0F0F0F0F0F0F0F  # long runs in every colour
_NEXT_LANE: Final = 8
_A_COLUMN: Final = 15  # in place of the jokers in a tag, since no state has so many
_NO_MORE: Final = empty_choice(0)  # for a state in which every colour has just one choice


class Entry:
    """What a `Memo` keeps, under a key of three words."""

    __slots__ = ("first", "second", "tag")

    first: int
    second: int
    tag: int


class Memo:
    """A hash table. Unlike a dict, it needs no Python object for a key."""

    __slots__ = ("_places", "_shift", "size")

    def __init__(self) -> None:
        self._places: list[Entry | None] = [None] * (1 << _FIRST_BITS)
        self._shift, self.size = 64 - _FIRST_BITS, 0

    def _first_place(self, first: int, second: int, tag: int) -> int:
        """Multiplying stirs the whole key into the top bits of a word, which number the places."""
        return ((first ^ second << 2 ^ tag << 12) * _STIR & _WORD) >> self._shift

    def find(self, first: int, second: int, tag: int) -> Entry | None:
        """Give the entry with this key."""
        place = self._first_place(first, second, tag)
        while (entry := self._places[place]) is not None:
            if entry.first == first and entry.second == second and entry.tag == tag:
                break
            place -= 1  # and from the first place to the last
        return entry

    def add(self, entry: Entry, first: int, second: int, tag: int) -> None:
        """Keep an entry under a new key."""
        entry.first, entry.second, entry.tag = first, second, tag
        self._place(entry)
        self.size += 1
        if 2 * self.size > len(self._places):
            places, self._places = self._places, [None] * (4 * len(self._places))
            self._shift -= 2
            for moving in places:
                if moving is not None:
                    self._place(moving)

    def _place(self, entry: Entry) -> None:
        place = self._first_place(entry.first, entry.second, entry.tag)
        while self._places[place] is not None:
            place -= 1
        self._places[place] = entry


class Column(Entry):
    """The supply from one number on. Supplies that end alike share these, and with them their states."""

    __slots__ = (
        "cells",
        "flags",
        "following",
        "has_bans",
        "jokers_in_groups",
        "near",
        "present",
        "states",
        "states_tag",
        "stranded",
        "unit",
        "weights",
    )  # fmt: skip

    cells: int
    near: int
    flags: int
    present: int
    """A 1 in the lane of each colour that has a tile."""
    jokers_in_groups: bool
    has_bans: bool
    """Whether there are bans. If not, the runs that are short at the end may take their jokers anywhere."""
    following: Column | None
    unit: int
    """The cost of a miss, if it is the same in every colour."""
    weights: list[int] | None
    """Otherwise, the cost in each."""
    stranded: int
    """The cost of the tiles, from two numbers on, that fit in no set without a joker."""
    states: int
    """How many states it has."""
    states_tag: int
    """Their tag, but for its low four bits, which have the jokers left."""

    def price(self, tally: int) -> int:
        """Give the cost of a move's misses."""
        if self.weights is None:
            return self.unit * misses_in(tally)
        cost = 0
        for color in range(len(self.weights)):
            cost += self.weights[color] * misses_of(tally, color)
        return cost


def column_tag(step: int, following: Column | None) -> int:
    """Give the tag under which a `Memo` keeps a column. It has the next column, the step of the walk, and a mark."""
    return (0 if following is None else following.states_tag) | step << 4 | _A_COLUMN


class State(Entry):
    """What is known about laying the rest from some open runs. Its key has their `shorts` and their `longs`."""

    __slots__ = ("cost", "exact", "following", "grouped", "runs")

    cost: int
    """A lower bound, unless it is `exact`."""
    exact: bool
    runs: int
    grouped: int
    following: State | None
    """What the best move put into runs and into groups, and where it led."""


class Move:
    """One choice for each colour, and a grouping."""

    __slots__ = ("grouped", "longs", "other", "rank", "runs", "shorts", "tally")

    runs: int
    grouped: int
    shorts: int
    longs: int
    tally: int
    rank: int
    """A single bit, by its misses and then its jokers. The lower it is, the sooner the move is tried. Then it is 0."""

    def __init__(self) -> None:
        self.other: Move | None = None


class Undecided:
    """A colour that has several choices, in a chain of such colours."""

    __slots__ = ("before", "choices", "following", "lane")

    def __init__(self, before: Undecided | None) -> None:
        self.choices, self.lane, self.before = _NO_MORE, 1, before
        self.following: Undecided | None = None


class Visit:
    """The search of one state. There is one of these for each depth, which is used again and again."""

    __slots__ = (
        "bound", "column", "deeper", "floor", "jokers", "limit", "moves", "ranks", "solved", "state", "steps",
        "undecided", "unused",
    )  # fmt: skip

    column: Column
    state: State
    jokers: int
    limit: int
    """The cost to beat."""
    solved: bool
    """Whether a move has beaten it."""
    floor: int
    """No move costs less."""
    bound: int
    """The least that the moves which failed may cost."""

    def __init__(self) -> None:
        self.undecided = Undecided(None)
        self.moves = self.unused = Move()
        """A chain of moves, and the first of them that is not listed."""
        self.ranks = self.steps = 0
        self.deeper: Visit | None = None


_idle_visits: Final[list[Visit]] = []  # a search takes one away while it runs, so no two threads share one


class ColumnSearch:
    """Searches the columns of one set of weights."""

    __slots__ = ("_budget", "_colors", "memo")

    def __init__(self, colors: int, budget: Budget) -> None:
        self._colors, self._budget = colors, budget
        self.memo = Memo()

    def new_column(self, cells: int, flags: int, tag: int, following: Column | None) -> Column:
        """Make a column and remember it. The caller fills in what depends on the weights and on the next columns."""
        column = Column.__new__(Column)
        self.memo.add(column, cells, flags, tag)
        column.states, column.states_tag, column.following = 0, self.memo.size << 9, following
        column.cells, column.flags, column.near, column.stranded, column.weights = cells, flags, 0, 0, None
        return column

    def start(self, column: Column, jokers: int, limit: int) -> State:
        """Search from no open runs. The state's cost is exact if it is below `limit`.

        If the budget runs out, the state has the best way found so far, and the walk is of no further use.
        """
        try:
            visit = _idle_visits.pop()
        except IndexError:
            visit = Visit()
        state = self._reach(visit, column, 0, 0, jokers, limit)
        _idle_visits.append(visit)
        return state

    def _reach(self, visit: Visit, column: Column, shorts: int, longs: int, jokers: int, limit: int) -> State:
        """Give a state with its exact cost, or else one that shows the cost to be at least `limit`."""
        tag = column.states_tag | jokers
        state: State | None = self.memo.find(shorts, longs, tag)  # type: ignore[assignment]
        if state is not None and (state.exact or state.cost >= limit):
            return state
        floor = state.cost if state is not None else 0 if jokers else column.stranded
        if column.states > _CROWDED and (shorts or longs != _PLENTY):
            # So many states suggest trouble further on. Upper bound: assume that every colour has long runs open.
            ideal = self._reach(visit, column, 0, _PLENTY, jokers, limit)
            if ideal.cost >= limit:
                return ideal
            floor = max(floor, ideal.cost)
        if state is None:
            state = State.__new__(State)
            self.memo.add(state, shorts, longs, tag)
            column.states += 1

        visit.column, visit.state, visit.jokers = column, state, jokers
        visit.limit, visit.floor, visit.bound, visit.solved = limit, floor, NEVER, False
        visit.unused, visit.ranks, visit.steps = visit.moves, 0, 0
        if self._budget.steps > 0 and self._list_all_moves(visit, shorts, longs) and visit.ranks:
            self._try_moves(visit, visit.ranks)
        self._budget.count(1, visit.steps)
        state.cost, state.exact = visit.limit if visit.solved else visit.bound, visit.solved
        return state

    def _list_all_moves(self, visit: Visit, open_shorts: int, open_longs: int) -> bool:
        """Look up each colour's choices. Many have only one, which then goes into every move."""
        column, jokers = visit.column, visit.jokers
        last, unused = None, visit.undecided
        cells = runs = shorts = longs = tally = 0
        lane, supply, near, flags = 1, column.cells, column.near, column.flags
        for color in range(self._colors):
            choice = choices_for(color, supply, near, flags, open_shorts, open_longs, jokers)
            supply, near, flags = supply >> _NEXT_LANE, near >> _NEXT_LANE, flags >> _NEXT_LANE
            open_shorts, open_longs = open_shorts >> _NEXT_LANE, open_longs >> _NEXT_LANE
            if choice.other is None:
                cells, runs, tally = cells + lane * choice.cells, runs + lane * choice.runs, tally + choice.tally
                shorts, longs = shorts + lane * choice.shorts, longs + lane * choice.longs
                if tally & NEEDED > jokers:
                    return False
            else:
                if unused.following is None:
                    unused.following = Undecided(unused)
                unused.choices, unused.lane, last, unused = choice, lane, unused, unused.following
            lane <<= _NEXT_LANE
        if last is None:
            unused.choices, last = _NO_MORE, unused
        return self._list_moves(visit, last, cells, runs, shorts, longs, tally)

    def _list_moves(
        self, visit: Visit, color: Undecided, cells: int, runs: int, shorts: int, longs: int, tally: int
    ) -> bool:
        """Add each choice of one undecided colour, and of those before it, to the sums so far. Return false to stop."""
        choice: Choice | None = color.choices
        while choice is not None:
            visit.steps += 1
            total = tally + choice.tally
            if total & NEEDED <= visit.jokers:
                lane = color.lane
                new_cells, new_runs = cells + lane * choice.cells, runs + lane * choice.runs
                new_shorts, new_longs = shorts + lane * choice.shorts, longs + lane * choice.longs
                if color.before is None:
                    _list_groupings(visit, new_cells, new_runs, new_shorts, new_longs, total)
                    # No move can come before a flawless one, and trying it now often spares listing the rest.
                    if visit.ranks & _FLAWLESS and not self._try_moves(visit, _FLAWLESS):
                        return False
                elif not self._list_moves(visit, color.before, new_cells, new_runs, new_shorts, new_longs, total):
                    return False
            choice = choice.other
        if visit.steps < _BATCH:
            return True
        self._budget.count(0, visit.steps)
        visit.steps = 0
        return self._try_moves(visit, visit.ranks)

    def _try_moves(self, visit: Visit, ranks: int) -> bool:
        """Try the listed moves of some ranks, those with the fewest misses first. Return false if that is enough."""
        column, state, unused = visit.column, visit.state, visit.unused
        following = column.following
        visit.ranks ^= ranks
        if not visit.ranks:
            visit.unused = visit.moves
        if visit.deeper is None:
            visit.deeper = Visit()
        while ranks:
            rank = _lowest_bit(ranks)
            ranks ^= rank
            waiting = visit.moves
            while waiting is not unused:
                move, waiting = waiting, waiting.other  # type: ignore[assignment]
                if move.rank != rank:
                    continue
                move.rank = 0
                cost, after = column.price(move.tally) if misses_in(move.tally) else 0, None
                jokers = visit.jokers - jokers_spent(move.tally)
                if following is None:
                    if column.has_bans and move.shorts:
                        continue
                elif not jokers and cost + following.stranded >= visit.limit:
                    cost += following.stranded
                elif cost < visit.limit:
                    after = self._reach(visit.deeper, following, move.shorts, move.longs, jokers, visit.limit - cost)
                    cost += after.cost
                if cost < visit.limit:
                    visit.limit, visit.solved = cost, True
                    state.runs, state.grouped, state.following = move.runs, move.grouped, after
                    if cost <= visit.floor:
                        return False
                elif cost < visit.bound:
                    visit.bound = cost
                if self._budget.steps < 0:
                    return False
        return self._budget.steps >= 0


def _list_groupings(visit: Visit, cells: int, runs: int, shorts: int, longs: int, tally: int) -> None:
    """List a move for each way to group the cells that the runs leave."""
    most_jokers = visit.jokers if visit.column.jokers_in_groups else tally & NEEDED
    grouping: Grouping | None = groupings_for(cells)
    while grouping is not None and (whole := tally + grouping.tally) & NEEDED <= most_jokers:
        move = visit.unused
        if move.other is None:
            move.other = Move()
        visit.unused = move.other
        move.runs, move.grouped, move.shorts, move.longs, move.tally = runs, grouping.laid, shorts, longs, whole
        move.rank = _rank(misses_in(whole), whole & NEEDED)
        visit.ranks |= move.rank
        grouping = grouping.other


def _rank(misses: int, jokers: int) -> int:
    """Give one of 30 bits, which is the lower the fewer misses a move has, and then the fewer jokers it needs."""
    return 1 << (5 * misses if misses < 5 else 25) + (jokers if jokers < 4 else 4)


def _lowest_bit(bits: int) -> int:
    return bits & -bits
