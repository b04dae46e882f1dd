"""The sets that the search may fix, built place by place from the tiles that are left.

A run that can be cut into smaller sets with no harm is left out, since those do all that it does.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Final, NamedTuple

from ..._rules.box import Box
from ..._table.readings import MIN_SET_SIZE
from ..._table.sets import Set, sets_of
from ..._tiles.codes import (
    COLOR_CHANGE_CODE,
    DOUBLE_CODE,
    JOKER_CODE,
    MIRROR_CODE,
    Code,
    Mark,
    Marks,
    code_in,
    code_of,
    color_index_of,
    is_joker,
    mark_on,
    number_of,
)
from ..._tiles.counts import ONE, Counts, count_of, items_of, jokers_in, without_jokers
from ..._validation.jokers.colorings import MIRROR_FACE
from ..budget import Budget
from .newness import OldRun, OldSets

_COVERED: Final = None  # in place of a tile, where a double from the place before stands
_STUBS_IN_A_NODE: Final = 2

_Filling = tuple[Code | None, ...]
"""The tile that starts on a place, for each side of the set."""


class _Stub(NamedTuple):
    """The first places of a set."""

    places: tuple[_Filling, ...]
    colors: tuple[int, ...]
    """The colour of each place. For a colour change, it is the colour that follows."""
    left: Counts
    jokers: int


class Candidates:
    """Lists sets, those with few jokers first."""

    def __init__(self, olds: OldSets, box: Box, budget: Budget) -> None:
        self._box, self._budget = box, budget
        self._old_runs = olds.runs()
        self._mirrors_may_be_cut = not any(old & MIRROR_FACE for old in olds.repeatable())
        self._stubs = 0

    def holding(self, tile: Code, stock: Counts) -> Iterator[Set]:
        """Yield the sets that can be made with one of the tiles of a stock."""
        return self._sets(tile, stock, by_a_joker=False)

    def with_face(self, face: Code, stock: Counts) -> Iterator[Set]:
        """Yield sets among which are all that have a face, whether the tile itself or a joker stands on it."""
        return self._sets(face, stock, by_a_joker=True)

    def melds(self, stock: Counts, points: int, seen: set[tuple[Counts, int]]) -> Iterator[tuple[Set, ...]]:
        """Yield each choice of sets that is worth `points`, and would not be without its last set.

        `seen` gathers the tiles and the points that choices leave, since one choice for each is enough.
        """
        if not points:
            yield ()
            return
        numbered = items_of(without_jokers(stock))
        places = jokers_in(stock) + count_of(stock, DOUBLE_CODE) - count_of(stock, MIRROR_CODE)
        within_reach = self._box.highest * places + sum([number_of(code) * copies for code, copies in numbered])
        for tile, copies in sorted(numbered, key=lambda item: -number_of(item[0])):
            if within_reach < points:
                return
            for each in self.holding(tile, stock):
                rest = stock - each._counts, max(0, points - each.value)
                if rest not in seen:
                    seen.add(rest)
                    yield from ((each, *others) for others in self.melds(*rest, seen))
            stock -= ONE[tile] * copies
            within_reach -= number_of(tile) * copies

    def _sets(self, tile: Code, stock: Counts, by_a_joker: bool) -> Iterator[Set]:
        seen = set()
        most = min(jokers_in(stock), self._box.jokers_per_set)
        numbers = range(1, self._box.highest + 1) if is_joker(tile) else range(number_of(tile), 0, -1)
        for jokers, mirrors, first in product(sorted({min(most, 1), min(most, 2), most}), (0, 1), numbers):
            if mirrors > min(jokers, count_of(stock, MIRROR_CODE)) or (tile == MIRROR_CODE and not mirrors):
                continue
            empty = _Stub((), (), stock - ONE[MIRROR_CODE] * mirrors, jokers - mirrors)
            for step in (0, 1) if is_joker(tile) or first == number_of(tile) else (1,):
                for places in self._grown(empty, 1 + mirrors, first, step, tile, by_a_joker):
                    if by_a_joker or tile == MIRROR_CODE or any(tile in place for place in places):
                        marks = _row(places, first, step)
                        if marks not in seen:
                            seen.add(marks)
                            yield from sets_of(marks, self._box)

    def _grown(
        self, empty: _Stub, sides: int, first: int, step: int, tile: Code, by_a_joker: bool
    ) -> Iterator[tuple[_Filling, ...]]:
        """Yield the places of each run from a number, or with a `step` of 0, of each group of it.

        A run has to pass through `tile`, unless that is a joker.
        """
        goal = number_of(tile) if step and not is_joker(tile) else 0
        waiting = [empty]
        while waiting:
            stub = waiting.pop()
            self._stubs += 1
            if self._stubs % _STUBS_IN_A_NODE == 0:
                self._budget.spend()
            places, number = stub.places, first + step * len(stub.places)
            if step and self._has_a_set_to_spare(stub, first, 0 if by_a_joker else max(0, goal + 1 - number)):
                continue
            if number > goal and _is_complete(places):
                yield places
            if number <= self._box.highest:
                longer = self._in_a_run(stub, sides, number) if step else self._in_a_group(stub, sides, number)
                if number == goal:
                    longer = [each for each in longer if each.colors[-1] == color_index_of(tile)]
                    longer = [each for each in longer if by_a_joker or tile in each.places[-1]]
                waiting += reversed(longer)

    def _in_a_run(self, stub: _Stub, sides: int, number: int) -> list[_Stub]:
        places, colors, left, jokers = stub
        longer = []
        for color in colors[-1:] or range(self._box.colors):
            longer += _filled(stub, sides, code_of(color, number), True)
        if sides <= min(jokers, count_of(left, COLOR_CHANGE_CODE)) and not (places and DOUBLE_CODE in places[-1]):
            places, left = (*places, (COLOR_CHANGE_CODE,) * sides), left - ONE[COLOR_CHANGE_CODE] * sides
            others = [color for color in range(self._box.colors) if color not in colors[-1:]]
            longer += [_Stub(places, (*colors, color), left, jokers - sides) for color in others]
        return longer

    def _in_a_group(self, stub: _Stub, sides: int, number: int) -> list[_Stub]:
        """Only a double needs its colours side by side. So doubles come first, and then the rest in colour order."""
        places, colors = stub.places, stub.colors
        in_order = bool(places) and DOUBLE_CODE not in places[-1] and _COVERED not in places[-1]
        longer = []
        for color in range(colors[-1] + 1 if in_order else 0, self._box.colors):
            if color not in colors:
                longer += _filled(stub, sides, code_of(color, number), not in_order)
        return longer

    def _has_a_set_to_spare(self, stub: _Stub, first: int, to_go: int) -> bool:
        """Say whether a run can be cut with no harm, however it goes on. It has a numbered tile `to_go` places on."""
        places = stub.places
        for cut in range(MIN_SET_SIZE, len(places) + 1):
            low, high = places[:cut], _tiles(places[cut:])
            if DOUBLE_CODE in low[-1] or not (to_go or _has_a_number(high)):
                continue
            if len(places[0]) == 1:
                doubles = count_of(stub.left, DOUBLE_CODE) + (DOUBLE_CODE in places[-1])
                can_be_cut = _is_enough(_tiles(low)) and len(high) + max(0, to_go - doubles) >= MIN_SET_SIZE
            else:
                # Each side gives three tiles with no double, which are a new set whatever they hold.
                sides = [_tiles([side]) for side in zip(*low, strict=True)]
                are_new = all(DOUBLE_CODE not in side and _is_enough(side) for side in sides)
                can_be_cut = cut == MIN_SET_SIZE and self._mirrors_may_be_cut and are_new
            if can_be_cut and not any(_holds_together(old, stub, first, cut) for old in self._old_runs):
                return True
        return False


def _holds_together(old: OldRun, stub: _Stub, first: int, cut: int) -> bool:
    """Say whether a run may have to stay uncut, to keep a joker by a tile of its old run or to repeat that run."""
    offset = old.first - first
    if not offset < cut < offset + len(old.places):
        return False
    if old.repeatable and offset >= 0:
        for place, color, wanted in zip(stub.places[offset:], stub.colors[offset:], old.places, strict=False):
            if (COLOR_CHANGE_CODE in place) != wanted.changes_color:
                break
            if wanted.tile is not None and color_index_of(wanted.tile) != color:
                break
        else:
            return True
    shared = [not old.marks.isdisjoint(_marks([place], first + at, 0)) for at, place in enumerate(stub.places)]
    return any(shared[:cut]) and (any(shared[cut:]) or len(shared) < offset + len(old.places))


def _filled(stub: _Stub, sides: int, tile: Code, doubles: bool) -> list[_Stub]:
    """List the ways to fill one more place, whose face is this tile."""
    choices = (tile, JOKER_CODE, DOUBLE_CODE) if doubles else (tile, JOKER_CODE)
    ways: list[tuple[_Filling, Counts, int]] = [((), stub.left, stub.jokers)]
    for side in range(sides):
        if stub.places and stub.places[-1][side] == DOUBLE_CODE:
            ways = [((*place, _COVERED), left, jokers) for place, left, jokers in ways]
        else:
            ways = [
                ((*place, code), left - ONE[code], jokers - (code != tile))
                for place, left, jokers in ways
                for code in choices
                if (jokers or code == tile) and count_of(left, code)
            ]
    if sides > 1 and all(left == right for left, right in stub.places):  # the two sides could change places
        ways = [way for way in ways if _tiles([way[0]]) == sorted(_tiles([way[0]]))]
    colors = (*stub.colors, color_index_of(tile))
    return [_Stub((*stub.places, place), colors, left, jokers) for place, left, jokers in ways]


def _tiles(places: Iterable[_Filling]) -> list[Code]:
    return [code for place in places for code in place if code is not None]


def _has_a_number(codes: list[Code]) -> bool:
    return not all(map(is_joker, codes))


def _is_enough(codes: list[Code]) -> bool:
    return len(codes) >= MIN_SET_SIZE and _has_a_number(codes)


def _is_complete(places: tuple[_Filling, ...]) -> bool:
    if not places or DOUBLE_CODE in places[-1]:
        return False
    return _is_enough(_tiles(places) + [MIRROR_CODE] * (len(places[0]) - 1))


def _marks(places: Iterable[_Filling], first: int, step: int) -> list[Mark]:
    return [mark_on(code, first + step * at) for at, place in enumerate(places) for code in place if code is not None]


def _row(places: tuple[_Filling, ...], first: int, step: int) -> Marks:
    sides = [_marks(zip(side), first, step) for side in zip(*places, strict=True)]
    if len(sides) > 1:
        return (*sides[0], MIRROR_CODE, *reversed(sides[1]))
    return tuple(sides[0] if step else sorted(sides[0], key=lambda mark: (is_joker(code_in(mark)), mark)))
