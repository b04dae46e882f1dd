"""The exact search of one case, for when the kernel's best table breaks a rule.

It walks the numbers as the kernel does, with no wild jokers. At each number it may also lay whole pieces that start
there. It keeps track of what is still owed: jokers to place, points for the initial meld, and repeats of old sets.
Once nothing is, the kernel finishes the table. Until then, the kernel's answer with wild jokers bounds the search.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .._counts import codes_in
from .._sets.readings import Reading
from .._tiles import number_of
from .cases import Case
from .grid import cell_of, cells_of, readings_along, supply_of
from .kernel import MOST, NEVER, Kernel
from .pieces import Piece, Pieces
from .position import Position


class _Owed(NamedTuple):
    staying: int
    retrieved: int
    from_rack: int
    points: int
    copies_short: tuple[int, ...]
    """For each watched old set, how many more sets must include it before it counts as repeated."""
    must_repeat: int
    """A bit for each watched old set that a piece relies on, and that is still short."""


class _Node(NamedTuple):
    number: int
    supply: int
    uncountable: int
    """The part of the supply that cannot count as rack tiles beside a retrieved joker."""
    runs: int
    owed: _Owed


class ExactSearch:
    """Finds the cheapest table of a case. It takes on trust that old sets which are not `watched` get repeated."""

    def __init__(
        self,
        position: Position,
        kernel: Kernel,
        penalties: dict[int, int],
        case: Case,
        most: int,
        rack_jokers: int,
        watched: list[int],
    ) -> None:
        """`penalties` has the cost of laying each tile of negative weight, by code."""
        box, rules = position.box, position.rules
        self._box, self._kernel, self._case, self._watched, self._penalties = box, kernel, case, watched, penalties
        self._pieces = Pieces(position, case, most, rack_jokers, watched, kernel.budget)
        self._units = sum([kernel.units << kernel.row * row for row in range(box.highest)])
        self._lowest_faces = [min(map(number_of, codes_in(faces))) for faces in watched]
        self._costs: dict[_Node, int] = {}
        self._picks: dict[_Node, tuple[_Node, Piece | int]] = {}

        on_table = 0 if position.table_is_closed else position.table._counts
        points = rules.initial_meld if position.table_is_closed else 0
        short = tuple([self._pieces.copies_before(faces) + 1 for faces in watched])
        owed = _Owed((1 << len(case.staying)) - 1, case.retrieved, rack_jokers, points, short, 0)
        uncountable = cells_of(on_table + case.replacements, box) if rules.joker_rack_tiles else 0
        self._start = _Node(1, supply_of(on_table + case.fewest, on_table + most, box), uncountable, 0, owed)

    def run(self, limit: int) -> tuple[list[Reading], set[int]] | None:
        """Return the cheapest sets that cost less than `limit`, and the old sets that they need repeated."""
        if self._cost(self._start, limit) >= limit:
            return None
        node, pieces = self._start, []
        path: list[int] = []
        while node in self._picks:
            following, pick = self._picks[node]
            if isinstance(pick, Piece):
                pieces.append(pick)
            else:
                path.append(pick)
            node = following
        path += self._kernel.path(self._kernel.column(node.number, node.supply), node.runs)
        readings = [piece.reading for piece in pieces] + readings_along(path, self._box)
        return readings, {old for piece in pieces for old in piece.repeats}

    def _cost(self, node: _Node, limit: int) -> int:
        """Give the least cost if it is below `limit`, and otherwise a lower bound that is not."""
        known = self._costs.get(node, 0)
        if known >= limit or node in self._picks:
            return known
        owed = node.owed
        floor = self._bound(node, limit)
        if floor >= limit or not (owed.staying or owed.retrieved or owed.from_rack or owed.points or owed.must_repeat):
            return floor
        bound = NEVER
        for cost, following, pick in self._moves(node):
            if cost < limit:
                cost += self._cost(following, limit - cost)
                if cost < limit:
                    limit, self._picks[node] = cost, (following, pick)
            bound = min(bound, cost)
            if limit <= max(floor, known):
                break
        self._costs[node] = bound
        return bound

    def _bound(self, node: _Node, limit: int) -> int:
        supply, kernel = node.supply, self._kernel
        for index in codes_in(node.owed.staying):
            supply += cell_of(self._case.staying[index][1], node.number, self._box) * (1 + (1 << MOST))
        cost = kernel.cost(
            kernel.column(node.number, supply), node.runs + node.owed.retrieved + node.owed.from_rack, limit
        )
        kernel.budget.spend()
        return cost

    def _moves(self, node: _Node) -> Iterator[tuple[int, _Node, Piece | int]]:
        if node.number > self._box.highest:
            return
        yield from self._piece_moves(node)
        owed = self._owed_after_number(node.owed, node.number)
        if owed is not None:
            kernel = self._kernel
            supply, uncountable = node.supply >> kernel.row, node.uncountable >> kernel.row
            for cost, runs, move in kernel.plain_moves(kernel.column(node.number, node.supply), node.runs):
                yield cost, _Node(node.number + 1, supply, uncountable, runs, owed), move

    def _piece_moves(self, node: _Node) -> Iterator[tuple[int, _Node, Piece]]:
        number, supply, uncountable, runs, owed = node
        fewest, most = supply & self._units * 15, supply >> MOST & self._units * 15
        in_stock, may_count = self._any(most), self._any(most - uncountable)
        is_due, is_due_to_count = self._any(fewest), self._any(fewest - uncountable)
        cannot_count = self._any(uncountable)
        for piece in self._pieces.starting_at(number):
            if piece.cells & ~in_stock or piece.counted & ~may_count:
                continue
            if piece.staying & ~owed.staying or piece.retrieved > owed.retrieved or piece.from_rack > owed.from_rack:
                continue
            after = self._owed_after_piece(owed, piece)
            if after == owed:
                continue
            plain = piece.cells ^ piece.counted
            due = plain & is_due | piece.counted & is_due_to_count
            cost = (
                sum(
                    [
                        self._penalties.get(code, 0)
                        for code in piece.reading.numbered
                        if not cell_of(code, number, self._box) & due
                    ]
                )
                if self._penalties
                else 0
            )
            left = supply - (piece.cells << MOST) - due
            yield cost, _Node(number, left, uncountable - (plain & cannot_count), runs, after), piece

    def _any(self, copies: int) -> int:
        """Reduce each cell's number of copies to 1 or 0."""
        return (copies | copies >> 1 | copies >> 2 | copies >> 3) & self._units

    def _owed_after_piece(self, owed: _Owed, piece: Piece) -> _Owed:
        short, must_repeat = list(owed.copies_short), owed.must_repeat
        for index, faces in enumerate(self._watched):
            if short[index] and not faces & ~piece.faces:
                short[index] -= 1
                must_repeat = (must_repeat | (faces in piece.repeats) << index) & ~((not short[index]) << index)
        return _Owed(
            owed.staying ^ piece.staying,
            owed.retrieved - piece.retrieved,
            owed.from_rack - piece.from_rack,
            max(0, owed.points - piece.value),
            tuple(short),
            must_repeat,
        )

    def _owed_after_number(self, owed: _Owed, number: int) -> _Owed | None:
        """Move on from a number, unless that leaves behind something that is owed."""
        if any(number_of(self._case.staying[index][1]) == number for index in codes_in(owed.staying)):
            return None
        passed = [index for index, lowest in enumerate(self._lowest_faces) if lowest == number]
        if any(owed.must_repeat >> index & 1 for index in passed):
            return None
        short = [0 if index in passed else copies for index, copies in enumerate(owed.copies_short)]
        return owed._replace(copies_short=tuple(short)) if passed else owed
