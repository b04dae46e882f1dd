"""The walk over the tiles: the cheapest way to lay a supply of them with all four kinds of joker.

It visits each tile of the box, by number and then by colour, and sends its copies into runs, into groups or back to
the rack, at a cost. A joker carries an open run over a tile: a plain one to the next number, a double to the one after,
and a colour change to the next number in another colour. Sets with a mirror make their moves between two numbers.

Every mirror is laid, but any other joker is spent only where a set needs it, and the rules on jokers are ignored. So
the cost is a lower bound until the caller has a legal table. Costs are Python's own integers, and cannot overflow.
"""

from __future__ import annotations

from typing import Final

from ..._rules.box import Box
from ..._table.readings import MIN_SET_SIZE
from ..._tiles.codes import (
    COLOR_CHANGE_CODE,
    DOUBLE_CODE,
    JOKER_CODE,
    code_of,
    color_index_of,
    number_of,
)
from ..._tiles.counts import Counts, count_of, items_of, without_jokers
from ..budget import Budget
from ..weights import Weights
from .mirrors import MirrorMove, continuations, openings
from .route import Gate, Outcome, Stop, Way
from .rows import GroupStep, JokerStep, MirrorStep, Step, TileStep
from .state import (
    A_CHANGE,
    A_DOUBLE,
    A_MIRROR,
    A_PAD,
    A_PLAIN,
    CHANGES,
    COUNT,
    DOUBLES,
    EVEN,
    FIELD,
    LANE,
    LONGS,
    MIRRORS,
    ONES,
    OVERDRAWN,
    PLAIN,
    TAKEN,
    TOTAL,
    TWOS,
    UNEVEN,
    purse_of,
)

_WHOLE_LANE: Final = (1 << LANE) - 1
_PLENTY: Final = 12  # more long runs than one tile and all the jokers can make use of
_VISITS_IN_A_NODE: Final = 4
_NODES_AT_A_TIME: Final = 16
_MOST_REMEMBERED: Final = 100_000
_MOST_GATES: Final = 3_000


class TwistWalk:
    """Searches supplies under one set of weights. Supplies that end alike share their work."""

    def __init__(self, box: Box, weights: Weights, budget: Budget, stock: Counts) -> None:
        """`stock` has every tile that a question may have."""
        self._colors, self._highest, self._weights, self._budget = box.colors, box.highest, weights, budget
        lanes = sum([1 << LANE * color for color in range(box.colors)])
        self._taken, self._taken_tops = lanes * 7 << TAKEN, lanes * 8 << TAKEN
        self._mirrored = lanes * FIELD << EVEN
        self._to_above = LANE * (box.colors - 1)
        # No state does better than plenty of long runs, and as many at the next number as doubles could bring there.
        row = LANE * box.colors
        self._best_states = [lanes * (_PLENTY + (leaps << row)) << LONGS for leaps in (0, count_of(stock, DOUBLE_CODE))]
        self._leaping = lanes * 3 << row + UNEVEN | lanes * _WHOLE_LANE << 2 * row
        self._continuations = continuations(box.colors, box.jokers_per_set)
        self._jokers_per_set = box.jokers_per_set
        self._gates: dict[tuple[Gate, bytes], Gate] = {}
        self._end = Gate(box.highest + 2, [Stop(color, 0, 0, 0) for color in range(box.colors)], None)
        self._visits = self._remembered = 0

    def cheapest(self, fewest: Counts, most: Counts, lowest: int, highest: int) -> Way | None:
        """Give the cheapest way, if it costs at most `highest`. The caller knows that it costs at least `lowest`.

        The cost is the weight given up against the best choice of numbered tiles from `fewest` to `most`.
        """
        start, purse, best = self._start(fewest, most), purse_of(most), None
        while lowest <= highest:
            # Most plays give up little, so start low. Once one is found, a failure is dearer than a success, so aim
            # high, but not so high that odd weights take for ever.
            doubled = min(highest, max(lowest, 2 * lowest - 2))
            allowance = doubled if best is None else highest - (highest - lowest) // 8
            self._budget.spend()
            way = self._enter(start, 0, purse, allowance)
            if way is None:
                lowest = allowance + 1
            else:
                best, highest = way, way.cost - 1
        return best

    def _start(self, fewest: Counts, most: Counts) -> Gate:
        """Give the first gate of a supply. One more number than the box has, with no tiles, closes the last runs."""
        colors = self._colors
        if len(self._gates) > _MOST_GATES:
            self._gates, self._remembered = {}, 0
        supply = bytearray(colors * (self._highest + 1))
        for code, copies in items_of(without_jokers(most)):
            supply[(number_of(code) - 1) * colors + color_index_of(code)] = copies << 4 | count_of(fewest, code)
        gate = self._end
        for number in range(self._highest + 1, 0, -1):
            cells = bytes(supply[(number - 1) * colors : number * colors])
            key = gate, cells
            if key not in self._gates:
                stops = []
                for color in range(colors):
                    cell = cells[color]
                    weight = self._weights.of_code(code_of(color, number)) if cell else 0
                    stops.append(Stop(color, cell & FIELD, cell >> 4, weight))
                self._gates[key] = Gate(number, stops, gate)
            gate = self._gates[key]
        return gate

    def _enter(self, gate: Gate, state: int, purse: int, allowance: int) -> Way | None:
        """Find a way to lay the rest from the start of a number, within an allowance."""
        if gate is self._end:
            return _nothing_left() if purse < A_MIRROR else None
        if purse < A_MIRROR and not state & self._mirrored:
            return self._pass(gate, state, purse, allowance)
        self._count_a_visit()
        known = _recall(gate.outcomes.get(state), purse, allowance)
        if known is None:
            way = self._move_mirrors(gate, state, purse, allowance)
            known = gate.outcomes[state] = _new_outcome(purse, allowance, way, gate.outcomes.get(state))
            self._remembered += 1
        return known.way

    def _pass(self, gate: Gate, state: int, purse: int, allowance: int) -> Way | None:
        """Go on from a gate whose mirrors have moved."""
        leaps = bool(state & self._leaping)
        if not self._has_hope(gate, purse, allowance, leaps):
            return None
        return self._visit(gate, gate.stops[0], state, purse, allowance, 0, 0, leaps)

    def _visit(
        self, gate: Gate, stop: Stop, state: int, purse: int, allowance: int, grouped: int, groups: int, leaps: bool
    ) -> Way | None:
        """Find a way to lay the rest from a tile, within an allowance.

        So far `grouped` tiles of this number are in groups, and `groups` is the most of any colour. `leaps` says
        whether a double already carries some run over the next number.
        """
        self._count_a_visit()
        key = state << 9 | (grouped << 3 | groups)
        outcomes = stop.outcomes.get(key)
        known = _recall(outcomes, purse, allowance)
        if known is not None:
            return known.way
        way = self._lay_tiles(gate, stop, state, purse, allowance, grouped, groups, leaps)
        if way is None and purse & A_PAD - 1:
            way = self._lay_a_joker(gate, stop, state, purse, allowance, grouped, groups, leaps)
        stop.outcomes[key] = _new_outcome(purse, allowance, way, outcomes)
        self._remembered += 1
        return way

    def _count_a_visit(self) -> None:
        """Pay for visits a batch at a time, and keep memory in bounds."""
        self._visits += 1
        if self._visits < _VISITS_IN_A_NODE * _NODES_AT_A_TIME:
            return
        self._visits = 0
        self._budget.spend(_NODES_AT_A_TIME)
        if self._remembered > _MOST_REMEMBERED:
            self._remembered = 0
            for gate in self._gates.values():
                gate.outcomes.clear()
                for stop in gate.stops:
                    stop.outcomes.clear()

    def _has_hope(self, gate: Gate, purse: int, allowance: int, leaps: bool) -> bool:
        """Say whether the walk could go on from the next gate if it came there in the best of states.

        This is what stops it from wasting jokers early that a later number cannot do without.
        """
        if self._at_best(gate.next_gate, purse, allowance, leaps):
            return True
        purse = _spend(purse, A_DOUBLE)  # a double may yet leap from this number
        return not leaps and purse >= 0 and self._at_best(gate.next_gate, purse, allowance, True)

    def _at_best(self, gate: Gate, purse: int, allowance: int, leaps: bool) -> bool:
        if gate is self._end:
            return purse < A_MIRROR
        known = _recall(gate.at_best[leaps], purse, allowance)
        if known is None:
            way = self._enter(gate, self._best_states[leaps], purse, allowance)
            known = gate.at_best[leaps] = _new_outcome(purse, allowance, way, gate.at_best[leaps])
        return known.way is not None

    def _lay_tiles(
        self, gate: Gate, stop: Stop, state: int, purse: int, allowance: int, grouped: int, groups: int, leaps: bool
    ) -> Way | None:
        """Try each way to share out a tile's copies. Open runs that get none end, and pay for the tiles they lack."""
        lane, later = state & _WHOLE_LANE, state >> LANE
        ones, twos, longs = lane >> ONES & FIELD, lane >> TWOS & FIELD, lane >> LONGS & FIELD
        taken, above = lane >> TAKEN & FIELD, stop.above
        waiting = _short_runs(later >> self._to_above & _WHOLE_LANE)
        likeliest = ones + twos + longs + max(0, min(above.most - waiting - ones, above.above.most))
        fewest = max(stop.fewest, taken)
        for missed in range(stop.most - fewest + 1):
            laid = fewest + missed if stop.unwanted else stop.most - missed
            wasted = laid - stop.fewest if stop.unwanted else missed
            left = allowance - stop.weight * wasted if wasted else allowance
            if wasted and (left < 0 or not self._has_hope(gate, purse, left, leaps)):
                break
            laid -= taken
            first = min(laid, likeliest)
            for turn in range(laid + 1):
                in_runs = first - turn if turn <= first else turn
                if missed and not stop.unwanted and in_runs < ones + twos + longs:
                    continue  # a wanted tile does not stay on the rack while a run ends just short of it
                to_ones = min(in_runs, ones)  # the neediest runs are served first, and a new one last
                to_twos = min(in_runs - to_ones, twos)
                to_longs = min(in_runs - to_ones - to_twos, longs)
                started = in_runs - to_ones - to_twos - to_longs
                pads = 2 * (ones - to_ones) + twos - to_twos
                now_grouped, now_groups = grouped + laid - in_runs, max(groups, laid - in_runs)

                # The jokers that the groups and the short runs are sure to need.
                to_come = stop.in_later_colors >> 8 * (now_groups - 1) & 255 if now_groups else 0
                gaps = max(0, 3 * now_groups - now_grouped - to_come)
                owed = max(0, waiting + to_ones + started - above.most, started - above.above.most)
                unspent = (purse >> TOTAL & COUNT) - pads - gaps
                if unspent < owed or gaps > min(now_groups, (purse >> PLAIN & COUNT) + (purse >> DOUBLES & COUNT)):
                    continue
                if pads + gaps and not self._has_hope(gate, _spend(purse, (pads + gaps) * A_PAD), left, leaps):
                    continue

                going_on = min(to_twos + to_longs, max(0, above.most - waiting - to_ones - started) + unspent)
                runs = started << ONES | to_ones << TWOS | going_on << LONGS
                after = later + (_wide(runs) << self._to_above) if runs else later
                rest = _spend(purse, pads * A_PAD)
                if stop.color < self._colors - 1:
                    following = gate.stops[stop.color + 1]
                    way = self._visit(gate, following, after, rest, left, now_grouped, now_groups, leaps)
                else:
                    way = self._fill_groups(gate, after, rest, left, gaps)
                if way is not None and laid + wasted:
                    return _new_way(TileStep(gate.number, stop.color, in_runs, laid - in_runs), way, allowance - left)
                if way is not None:
                    return way
        return None

    def _fill_groups(self, gate: Gate, state: int, purse: int, allowance: int, gaps: int) -> Way | None:
        """End a number by giving each group of two tiles a plain joker or a double."""
        if not gaps:
            return self._enter(gate.next_gate, state, purse, allowance)
        for doubles in range(min(gaps, purse >> DOUBLES & COUNT if self._colors > MIN_SET_SIZE else 0), -1, -1):
            rest = _spend(purse, doubles * A_DOUBLE + (gaps - doubles) * A_PLAIN)
            way = self._enter(gate.next_gate, state, rest, allowance) if rest >= 0 else None
            if way is not None:
                return _new_way(GroupStep(gate.number, doubles), way, 0)
        return None

    def _lay_a_joker(
        self, gate: Gate, stop: Stop, state: int, purse: int, allowance: int, grouped: int, groups: int, leaps: bool
    ) -> Way | None:
        """Try each joker on the neediest open run. It then lacks a tile, or the joker would be spare."""
        lane = state & _WHOLE_LANE
        runs = _short_runs(lane) + (lane >> LONGS & FIELD)
        field = ONES if lane >> ONES & FIELD else TWOS if lane >> TWOS & FIELD else LONGS
        at_hand = (stop.fewest if stop.unwanted else stop.most) - (lane >> TAKEN & FIELD)
        for color in range(self._colors + 1 if runs else 0):
            if color == self._colors:
                landing, price, skipped = stop.above.above, A_DOUBLE, 2 * self._colors
            else:
                landing, skipped = gate.next_gate.stops[color], self._colors + color - stop.color
                price = A_PLAIN if color == stop.color else A_CHANGE
            rest = _spend(purse, price)
            if rest < 0 or gate.number + (price == A_DOUBLE) >= self._highest:
                continue
            if price == A_PLAIN and runs <= at_hand:
                continue  # a plain joker does not stand for a tile at hand, since the two could swap
            if not landing.most and not rest & A_PAD - 1:
                continue  # with no tile to land on, it takes a second joker
            if field == LONGS and landing.most <= _short_runs(state >> LANE * skipped & _WHOLE_LANE):
                continue  # a long run gains nothing, unless it lands on a tile that no short run needs
            if self._has_hope(gate, rest, allowance, leaps or price == A_DOUBLE):
                after = state - (1 << field) + (_wide(1) << LANE * skipped + TWOS)
                way = self._visit(gate, stop, after, rest, allowance, grouped, groups, leaps or price == A_DOUBLE)
                if way is not None:
                    code = JOKER_CODE if price == A_PLAIN else DOUBLE_CODE if price == A_DOUBLE else COLOR_CHANGE_CODE
                    return _new_way(JokerStep(gate.number, stop.color, code, landing.color), way, 0)
        return None

    def _move_mirrors(self, gate: Gate, state: int, purse: int, allowance: int) -> Way | None:
        """Move one of the mirrored runs that have come this far. When none is left, lay a mirror or go on."""
        mirrored = state & self._mirrored
        if mirrored:
            moves = self._continuations[(mirrored.bit_length() - 1) // 2 * 2]
            return self._first_that_works(gate, moves, state, purse, allowance)
        if gate.openings is None:
            every = openings(self._colors, self._jokers_per_set, gate.number > 1)
            moves = [move for move in every if self._has_tiles(gate, move.change)]
            gate.openings = [move for move in moves if move.price == A_MIRROR]
            gate.openings_with_jokers = moves[len(gate.openings) :]
        return (
            self._first_that_works(gate, gate.openings, state, purse, allowance)
            or self._pass(gate, state, purse, allowance)
            or self._first_that_works(gate, gate.openings_with_jokers, state, purse, allowance)
        )

    def _first_that_works(
        self, gate: Gate, moves: list[MirrorMove], state: int, purse: int, allowance: int
    ) -> Way | None:
        for move in moves:
            rest = _spend(purse, move.price)
            if rest < 0 or gate.number + move.places > self._highest + 1:
                continue
            if rest < A_MIRROR and not self._has_hope(gate, rest, allowance, True):
                continue
            after = state + move.change
            way = self._enter(gate, after, rest, allowance) if self._has_tiles(gate, after) else None
            if way is not None:
                return _new_way(MirrorStep(gate.number, move), way, 0)
        return None

    def _has_tiles(self, gate: Gate, state: int) -> bool:
        return (gate.room - (state & self._taken)) & self._taken_tops == self._taken_tops


def _new_way(step: Step, rest: Way, cost: int) -> Way:
    """Put a step, which has a cost, before a way."""
    way = Way.__new__(Way)
    way.step, way.rest, way.cost = step, rest, cost + rest.cost
    return way


def _nothing_left() -> Way:
    """Give the way that has no steps."""
    way = Way.__new__(Way)
    way.rest, way.cost = None, 0
    return way


def _new_outcome(purse: int, allowance: int, way: Way | None, earlier: Outcome | None) -> Outcome:
    """Make an outcome, without the cost of calling `__init__`."""
    outcome = Outcome.__new__(Outcome)
    outcome.purse, outcome.allowance, outcome.way, outcome.earlier = purse, allowance, way, earlier
    return outcome


def _recall(outcome: Outcome | None, purse: int, allowance: int) -> Outcome | None:
    """Find a failure with at least these means, or a success that they are enough for. Mirrors have to be equal."""
    while outcome is not None:
        if outcome.purse >> MIRRORS == purse >> MIRRORS:
            if outcome.way is None:
                if not (outcome.purse - purse) & OVERDRAWN and outcome.allowance >= allowance:
                    return outcome
            elif not (purse - outcome.purse) & OVERDRAWN and outcome.way.cost <= allowance:
                return outcome
        outcome = outcome.earlier
    return None


def _short_runs(lane: int) -> int:
    return (lane >> ONES & FIELD) + (lane >> TWOS & FIELD)


def _spend(purse: int, price: int) -> int:
    """Give what is left of a purse, or -1 if it has too little."""
    purse -= price
    if purse & OVERDRAWN:
        return -1
    total = purse >> TOTAL & COUNT
    return (
        purse >> TOTAL << TOTAL
        | min(total, purse >> PLAIN & COUNT) << PLAIN
        | min(total, purse >> DOUBLES & COUNT) << DOUBLES
        | min(total, purse >> CHANGES & COUNT) << CHANGES
    )


def _wide(number: int) -> int:
    """Give a number as one of Python's own, which compiled code can shift as far as it likes."""
    return number
