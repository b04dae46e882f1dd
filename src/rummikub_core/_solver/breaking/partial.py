"""A table after the turn that is laid in part, and each set that could be laid next."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from ..._changes.pairing import broken_sets
from ..._rules.box import Box
from ..._table.readings import MIN_SET_SIZE, SetKind
from ..._table.sets import Set, sets_of
from ..._tiles.codes import (
    COLOR_CHANGE_CODE,
    DOUBLE_CODE,
    FIRST_NUMBERED,
    JOKER_CODE,
    MIRROR_CODE,
    Code,
    Marks,
    code_in,
    color_index_of,
    mark_on,
    number_of,
    pinned,
    unpinned,
)
from ..._tiles.counts import BIT, NOTHING, ONE, Counts, Mask, count_of
from ..branching.pieces import NO_REPEATS
from ..budget import Budget
from .blocks import stays_local

Choice: TypeAlias = tuple[Code, tuple[Code, ...]]
"""A tile, and the faces that it would have."""

_NODES_FOR_A_TILE = 4
_NODES_FOR_A_SET = 40


class Partial:
    """Some sets are fixed. The others are still to be made, from loose tiles and from the sets on the table."""

    def __init__(self, olds: tuple[Set, ...], fewest: Counts, most: Counts, breaks: int) -> None:
        self.sets: tuple[Set, ...] = ()
        self.olds = olds
        """The sets before that are neither broken nor in a fixed set. Only the local ones may yet be broken."""
        self.fewest, self.most = fewest, most
        """The loose tiles to lay, at least and at most. Every loose joker is to be laid."""
        self.breaks = breaks
        """How many more sets may be broken."""
        self.offered = NOTHING
        """The most that the play may lay from the rack."""
        self.staying: tuple[Code, ...] = ()
        """The faces of the loose jokers that may not be retrieved."""
        self.spot: tuple[Code, ...] = ()
        """A face that one of the others is to have, if that is decided."""
        self.freed = NOTHING
        """The loose jokers from the table that do not stay."""
        self.repeats: frozenset[Mask] = NO_REPEATS
        """Sets before that the table after must have once more, for a joker's set to be new."""
        self.held: tuple[Set, ...] = ()
        self.owed = NOTHING
        """The sets before that the newest set holds whole, and their tiles that it has yet to take."""

    def copy(self) -> Partial:
        """Give a copy to change."""
        other = Partial(self.olds, self.fewest, self.most, self.breaks)
        other.sets, other.offered, other.staying, other.freed = self.sets, self.offered, self.staying, self.freed
        other.spot, other.repeats, other.held, other.owed = self.spot, self.repeats, self.held, self.owed
        return other

    def key(self) -> tuple[object, ...]:
        """Give what two partial tables share if they are the same but for the order of their sets."""
        sets, olds = sorted([each._key for each in self.sets]), tuple([each._key for each in self.olds])
        loose = self.fewest, self.most, self.offered, self.staying, self.spot, self.freed
        return tuple(sets), olds, loose, self.breaks, self.repeats

    def breaking(self, index: int) -> Partial:
        """Break one of the `olds`."""
        other, tiles = self._without(index), self.olds[index]._counts
        other.fewest = self.fewest + tiles
        other.most = other.fewest if self.most is self.fewest else self.most + tiles
        other.breaks -= 1
        return other

    def _without(self, index: int) -> Partial:
        other = self.copy()
        other.olds = self.olds[:index] + self.olds[index + 1 :]
        return other

    def taking(self, code: Code, number: int, kind: SetKind) -> list[Partial]:
        """List the ways to get a tile for the newest set: it is loose, or its own set is broken or comes along."""
        one = ONE[code]
        if self.owed and count_of(self.owed, code):
            other = self.copy()
            other.owed -= one
            return [other]
        ways, due = [], count_of(self.fewest, code)
        if due or count_of(self.most, code):
            ways.append(self.copy()._less(one if due else NOTHING, one))
        for index, old in enumerate(self.olds):
            old_kind, codes, numbers = old._reading[:3]
            if code in codes:
                # A run of one number and a mirror can grow into a group.
                fits = kind is SetKind.GROUP if code == MIRROR_CODE else old_kind is kind or MIRROR_CODE in codes
                if fits and numbers[0] == number:
                    other = self._without(index)
                    other.held, other.owed = (*self.held, old), self.owed + old._counts - one
                    ways.insert(0, other)
                if self.breaks and not due and stays_local(old):
                    ways.append(self.breaking(index)._less(one, one))
        return ways

    def _less(self, due: Counts, taken: Counts) -> Partial:
        self.fewest, self.most = self.fewest - due, self.most - taken
        return self


Wanted: TypeAlias = Callable[[Marks, Partial], bool]
"""Whether a row is of interest, by its marks and by what is left after it."""


class Beginning:
    """The first tiles of a set, with a face chosen for each joker, and what is left after them."""

    def __init__(self, marks: Marks, faces: tuple[Code, ...], left: Partial, cut: int) -> None:
        self.marks, self.faces, self.left = marks, faces, left
        self.cut = cut
        """How many of its first tiles could be cut off as a run of their own, or 0."""
        self.unmirrored = 0
        """How many tiles it has gained since it could last be laid again beyond a mirror."""


class SetMaker:
    """Lays one more set, tile by tile. It is generous in what it tries, and `sets_of` says what is a set."""

    def __init__(self, box: Box, budget: Budget, stock: Counts, glued: Mask) -> None:
        """Runs that are just two shorter ones are left out, unless the cut would come after a `glued` face."""
        self._box, self._budget, self._glued = box, budget, glued
        self._has_double, self._has_change = count_of(stock, DOUBLE_CODE) > 0, count_of(stock, COLOR_CHANGE_CODE) > 0
        self._has_mirror = count_of(stock, MIRROR_CODE) > 0

    def each(self, partial: Partial, face: Code | None, wanted: Wanted) -> Iterator[Partial]:
        """Yield the partial table after each wanted set. All that are wanted have this face, if one is given."""
        partial = partial.copy()
        partial.held = partial.spot = ()
        number = 0 if face is None else number_of(face)
        # Only a colour change lets a run start in another colour.
        color = -1 if face is None or self._has_change else color_index_of(face)
        order, places = self._box.run_numbers, range(self._box.highest)
        starts = [(SetKind.GROUP, place) for place in places if number in (0, order[place])]
        starts += [(SetKind.RUN, place) for place in reversed(places) if not number or number in order[place:]]
        for kind, start in starts:
            seen = set()
            for marks, left in self._rows(partial, kind, start, color):
                for made in sets_of(marks, self._box) if wanted(marks, left) else ():
                    key = made._key, left.fewest, left.most, left.olds
                    self._budget.spend(_NODES_FOR_A_SET)
                    if key not in seen and not (left.held and broken_sets(left.held, (made,))):
                        seen.add(key)
                        after = left.copy()
                        after.sets = (*left.sets, made)
                        yield after

    def again(self, partial: Partial, made: Set) -> list[Partial]:
        """List the partial table after each way to lay one given set."""
        start = partial.copy()
        start.held, start.sets, ways = (), (*partial.sets, made), [start]
        kind, codes, numbers = made._reading[:3]
        for code, number in zip(codes, numbers, strict=True):
            ways = [after for way in ways for after in way.taking(code, number, kind)]
            self._budget.spend(len(ways))
        return [way for way in ways if not way.owed and not broken_sets(way.held, (made,))]

    def _rows(self, partial: Partial, kind: SetKind, start: int, color: int) -> Iterator[tuple[Marks, Partial]]:
        """Yield the rows of one kind that start at one place in the box's order, the shortest first."""
        waiting = deque([Beginning((), (), partial, 0)])
        while waiting:
            shorter = waiting.popleft()
            for row in self._longer(shorter, kind, start, color):
                self._budget.spend(_NODES_FOR_A_TILE)
                whole = not (row.cut and _stands_alone(row.marks[row.cut :]))
                if whole and not row.left.owed and len(row.marks) >= MIN_SET_SIZE:
                    yield row.marks, row.left
                mirrors = row.left.taking(MIRROR_CODE, number_of(row.faces[0]), kind) if self._has_mirror else []
                row.unmirrored = shorter.unmirrored + 1 if mirrors else 0
                for left in mirrors if shorter.unmirrored < 2 else ():  # a double may have to wait for one more face
                    for marks, after in self._mirrored(row, kind, 0, (), left):
                        row.unmirrored = 0
                        if not after.owed:
                            yield marks, after
                if whole or (row.unmirrored < 2 if mirrors else self._may_meet_a_mirror(shorter, row)):
                    waiting.append(row)

    def _may_meet_a_mirror(self, shorter: Beginning, row: Beginning) -> bool:
        """Say whether a run could go on into a set on the table with a mirror, and be laid again beyond it."""
        if not self._has_mirror or all(MIRROR_CODE not in old._reading.codes for old in row.left.olds):
            return False
        return any(any(self._mirrored(side, SetKind.RUN, 0, (), row.left)) for side in (row, shorter))

    def _longer(self, row: Beginning, kind: SetKind, start: int, color: int) -> list[Beginning]:
        """List the ways to lay one more tile."""
        cut = row.cut
        if not cut and kind is SetKind.RUN and not row.left.owed and _stands_alone(row.marks):
            cut = 0 if self._glued & BIT[row.faces[-1]] else len(row.marks)
        found = []
        choices = self._next_in_run(row, start, color) if kind is SetKind.RUN else self._next_in_group(row, start)
        for code, faces in choices:
            number = number_of(faces[0])
            for left in row.left.taking(code, number, kind):
                found.append(Beginning((*row.marks, mark_on(code, number)), row.faces + faces, left, cut))
        return found

    def _next_in_run(self, row: Beginning, start: int, first_color: int) -> list[Choice]:
        """List the tiles that could come next. A colour change has the face of the colour that follows it."""
        place, choices = start + len(row.faces), []
        last = color_index_of(row.faces[-1]) if row.faces else first_color
        for color, codes in enumerate(self._box.run_codes if place < len(self._box.run_numbers) else ()):
            if last in (-1, color):
                choices += self._standing_for(codes[place], codes[place + 1 : place + 2])
            if self._has_change and color != last:
                choices.append((COLOR_CHANGE_CODE, (codes[place],)))
        return choices

    def _next_in_group(self, row: Beginning, start: int) -> list[Choice]:
        """List the tiles that could come next. Order matters only where a double may face two tiles in a mirror."""
        missing = [codes[start] for codes in self._box.run_codes if codes[start] not in row.faces]
        choices = []
        if self._has_double and count_of(row.left.most + row.left.owed, MIRROR_CODE):
            for face in missing:
                choices += self._standing_for(face, [other for other in missing if other != face])
        else:
            last = row.faces[-2 if code_in(row.marks[-1]) == DOUBLE_CODE else -1] if row.faces else 0
            for index, face in enumerate(missing):
                choices += self._standing_for(face, missing[index + 1 :]) if face > last else []
        return choices

    def _standing_for(self, face: Code, seconds: Sequence[Code]) -> list[Choice]:
        """List the tiles that can have a face. A double has one of `seconds` as well."""
        choices: list[Choice] = [(face, (face,)), (JOKER_CODE, (face,))]
        if self._has_double:
            choices += [(DOUBLE_CODE, (face, second)) for second in seconds]
        return choices

    def _mirrored(
        self, side: Beginning, kind: SetKind, done: int, marks: Marks, left: Partial
    ) -> Iterator[tuple[Marks, Partial]]:
        """Yield each way to lay the faces of `side` again beyond a mirror. The `marks` cover the first `done`."""
        self._budget.spend(_NODES_FOR_A_TILE)
        if done == len(side.faces):
            yield (*side.marks, MIRROR_CODE, *marks), left
            return
        face = side.faces[done]
        number = number_of(face)
        choices = self._standing_for(face, side.faces[done + 1 : done + 2])
        if pinned(COLOR_CHANGE_CODE, number) in side.marks:
            choices = [(COLOR_CHANGE_CODE, (face,))]
        for code, faces in choices:
            for after in left.taking(code, number, kind):
                yield from self._mirrored(side, kind, done + len(faces), (mark_on(code, number), *marks), after)


def _stands_alone(marks: Marks) -> bool:
    """Say whether a stretch of a run is a run."""
    return len(marks) >= MIN_SET_SIZE and max(unpinned(marks)) >= FIRST_NUMBERED
