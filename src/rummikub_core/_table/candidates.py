# cython: infer_types=True
"""The one generator of sets: every run, group, extra set and mirrored set that can be made from a stock of tiles.

A set is made in two steps. Its *shape* gives its faces in order, and then each face is filled by its tile or a joker.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations

from .._rules.box import Box, Faces
from .._tiles.codes import (
    CODES,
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
    is_special,
    mark_on,
    number_of,
    pin_in,
    pinned,
    unpinned,
)
from .._tiles.counts import BIT, EMPTY_MASK, NOTHING, Counts, Mask, any_of, codes_in, copies_by_code, items_of, mask_of
from .readings import GROUP, HOUSE, MIN_SET_SIZE, RUN, Reading, SetKind, group_of, reading_of, readings_of
from .twist.readings import special_readings

_STEPS_FOR_A_SET = 60
_STEPS_FOR_A_SPECIAL_SET = 600
_STEPS_AT_A_TIME = 256


class Shape:
    """The faces of a set, or of each side of its mirror."""

    __slots__ = ("cuts", "faces", "kind", "mask")

    def __init__(self, kind: SetKind, faces: Faces, cuts: Sequence[int] = ()) -> None:
        self.kind, self.faces = kind, faces
        self.mask = any_of([BIT[face] for face in faces])
        self.cuts = cuts
        """The places before which it can be cut into two sets."""


@lru_cache(maxsize=64)
def run_shapes(box: Box, color: int) -> list[Shape]:
    """List the runs of a colour, the shortest first. Those of one or two faces are sets only beside a mirror."""
    codes, shapes = box.run_codes[color], []
    for length in range(1, box.highest + 1):
        cuts = range(MIN_SET_SIZE, length - MIN_SET_SIZE + 1)
        shapes += [Shape(RUN, codes[start : start + length], cuts) for start in range(len(codes) - length + 1)]
    return shapes


@lru_cache(maxsize=16)
def extra_shapes(box: Box) -> list[Shape]:
    """List the sets that house rules add, the shortest first."""
    shapes = [Shape(HOUSE, faces) for faces in sorted(box.extra_sets, key=len)]
    runs = [run for color in range(box.colors) for run in run_shapes(box, color) if len(run.faces) >= MIN_SET_SIZE]
    known = {shape.mask for shape in shapes + runs}
    for shape in shapes:
        cuts, head = [], EMPTY_MASK
        for place, face in enumerate(shape.faces):
            if head in known and shape.mask ^ head in known:
                cuts.append(place)
            head |= BIT[face]
        shape.cuts = cuts
    return shapes


@lru_cache(maxsize=64)
def group_shapes(box: Box, number: int, ordered_places: int) -> list[Shape]:
    """List the groups of a number, from two faces up. Their first few faces come in every order."""
    codes, shapes = [code_of(color, number) for color in range(box.colors)], []
    for size in range(2, box.colors + 1):
        for first in permutations(codes, min(size, ordered_places)):
            others = [code for code in codes if code not in first]
            shapes += [Shape(GROUP, first + rest) for rest in combinations(others, size - len(first))]
    return shapes


def numbers_mask(numbers: Sequence[int], box: Box) -> Mask:
    """Give the faces of every colour that have one of these numbers."""
    return any_of([BIT[code_of(color, number)] for number in numbers for color in range(box.colors)])


def arrangements(tiles: Counts, box: Box) -> Iterator[Reading]:
    """Yield the sets that some tiles make, all of them together and in any order."""
    return Candidates(tiles, box, None, lambda steps: None).each(tiles=tiles)


class Candidates:
    """The sets that can be made from one stock. It is generous in what it tries, and `readings.py` says what is a set.

    A set that is just two shorter ones is left out, since those do all that it does. The exceptions are given by the
    masks in `together`: no cut may have faces of one of them on both sides. With None, no set is left out.
    """

    def __init__(
        self,
        stock: Counts,
        box: Box,
        together: Sequence[Mask] | None,
        spend: Callable[[int], None],
        is_wanted: Callable[[tuple[Code, ...]], bool] | None = None,
    ) -> None:
        """`spend` is told of the steps taken, and may raise. `is_wanted` can refuse a set by its tiles alone."""
        self._box, self._together, self._spend, self._is_wanted = box, together, spend, is_wanted
        self._left = bytearray(copies_by_code(stock, CODES[-1]))
        self._steps = 0
        if together and self._left[COLOR_CHANGE_CODE]:  # a run may then have those numbers in any colour
            self._together = [numbers_mask([number_of(code) for code in codes_in(mask)], box) for mask in together]

    def each(self, faces: Mask = EMPTY_MASK, tiles: Counts = NOTHING) -> Iterator[Reading]:
        """Yield the sets that hold these `tiles`. Of those, it may leave out any that lacks one of these `faces`."""
        needed = codes_in(faces | mask_of(tiles))
        numbers = {number_of(code) for code in needed} if needed else range(1, self._box.highest + 1)
        if len(numbers) == 1 or not needed:
            for number in numbers:
                yield from self.groups(number, faces, tiles)
        yield from self.rows(faces, tiles)

    def groups(self, number: int, faces: Mask, tiles: Counts) -> Iterator[Reading]:
        """Yield the groups of a number, as `each` does."""
        box, owed = self._box, _codes_of(tiles)
        if MIRROR_CODE not in owed:
            yield from self._groups_without_a_mirror(number, codes_in(faces), owed)
        if self._left[MIRROR_CODE]:
            # A double stands on two places side by side, so the doubles go first, and there the order matters.
            shapes = group_shapes(box, number, 2 * self._left[DOUBLE_CODE])
            yield from self._filled(shapes, 2, faces | mask_of(tiles), owed)

    def rows(self, faces: Mask, tiles: Counts) -> Iterator[Reading]:
        """Yield the runs and the extra sets, as `each` does. The shortest of each colour come first."""
        box, owed, needed = self._box, _codes_of(tiles), faces | mask_of(tiles)
        colors: Sequence[int] = range(box.colors)
        if needed and not self._left[COLOR_CHANGE_CODE]:
            colors = [color_index_of(codes_in(needed)[0])]
        for sides in range(2 if MIRROR_CODE in owed else 1, 3 if self._left[MIRROR_CODE] else 2):
            for color in colors:
                yield from self._filled(run_shapes(box, color), sides, needed, owed)
        if box.extra_sets:
            yield from self._filled(extra_shapes(box), 1, needed, owed)

    def _groups_without_a_mirror(self, number: int, faces: list[Code], owed: list[Code]) -> list[Reading]:
        """Such a group has no order, and its jokers have no colour, so it needs no shape."""
        box, found = self._box, []
        present = [codes[number - 1] for codes in box.run_codes if self._left[codes[number - 1]]]
        for doubles in range(self._left[DOUBLE_CODE] + 1):
            for plain in range(min(self._left[JOKER_CODE], box.jokers_per_set - doubles) + 1):
                most, fewest = box.colors - plain - 2 * doubles, max(1, MIN_SET_SIZE - plain - doubles)
                for size in range(min(most, len(present)), fewest - 1, -1):
                    for numbered in combinations(present, size):
                        if len([face for face in faces if face not in numbered]) > plain + 2 * doubles:
                            continue
                        codes = numbered + (JOKER_CODE,) * plain + (DOUBLE_CODE,) * doubles
                        if _has_all(codes, owed) and (self._is_wanted is None or self._is_wanted(codes)):
                            found += (
                                special_readings(_on(codes, number), box) if doubles else [group_of(numbered, plain)]
                            )
                            self._spend(_STEPS_FOR_A_SPECIAL_SET if doubles else _STEPS_FOR_A_SET)
        return found

    def _filled(self, shapes: list[Shape], sides: int, needed: Mask, owed: list[Code]) -> Iterator[Reading]:
        """Yield the sets of some shapes, with a mirror if they have two `sides`."""
        seen = set()
        for shape in self._promising(shapes, sides, needed, len(owed)):
            for marks, joker_faces in self._fillings(shape, sides, needed, owed):
                key = tuple(sorted(marks)), joker_faces
                if key not in seen:
                    seen.add(key)
                    yield from self._readings(shape.kind, marks)

    def _promising(self, shapes: list[Shape], sides: int, needed: Mask, fewest_tiles: int) -> list[Shape]:
        """Leave out the shapes that lack a needed face, or have more holes than the jokers can fill."""
        found, left = [], self._left
        shortest = MIN_SET_SIZE if sides == 1 else 1
        first = shapes[0] if shapes else None
        may_change = first is not None and first.kind is RUN and left[COLOR_CHANGE_CODE] >= sides
        if may_change:  # its colours are decided as it is filled
            color = color_index_of(shapes[0].faces[0])
            needed = any_of([BIT[code_of(color, number_of(code))] for code in codes_in(needed)])
        for shape in shapes:
            length = len(shape.faces)
            is_long_enough = length >= shortest and sides * length + sides > fewest_tiles
            if is_long_enough and self._can_fill(shape, sides, may_change) and shape.mask & needed == needed:
                found.append(shape)
        self._spend(len(shapes) // 2)
        return found

    def _can_fill(self, shape: Shape, sides: int, may_change: bool) -> bool:
        left = self._left
        reach = left[JOKER_CODE] + 2 * left[DOUBLE_CODE] + (left[COLOR_CHANGE_CODE] if may_change else 0)
        for face in shape.faces:
            copies = left[face]
            if may_change:
                for codes in self._box.run_codes:
                    copies = max(copies, left[codes[number_of(face) - 1]])
            reach -= max(0, sides - copies)
            if reach < 0:
                return False
        return True

    def _readings(self, kind: SetKind, marks: Marks) -> list[Reading]:
        codes = unpinned(marks)
        if self._is_wanted is not None and not self._is_wanted(codes):
            return []
        if [code for code in codes if is_special(code)]:
            self._spend(_STEPS_FOR_A_SPECIAL_SET)
            return special_readings(marks, self._box)
        self._spend(_STEPS_FOR_A_SET)
        if self._box.extra_sets:
            return readings_of(marks, self._box)
        numbers = [pin_in(mark) or number_of(code_in(mark)) for mark in marks]  # the usual case needs no reading
        return [reading_of(kind, codes, tuple(numbers))]

    # Filling one shape is a depth-first search over its places, which undoes each step on the way back.

    def _fillings(
        self, shape: Shape, sides: int, needed: Mask, owed: list[Code]
    ) -> list[tuple[Marks, tuple[int, ...]]]:
        """List the rows that fill a shape. Those of a group come with the faces of their jokers."""
        self._shape, self._sides, self._needed, self._owed = shape, sides, codes_in(needed), owed
        self._cuts = self._cuts_of(shape)
        self._rows: list[list[Mark]] = [[], []]
        self._joker_faces: list[int] = []
        self._found: list[tuple[Marks, tuple[int, ...]]] = []
        self._place(shape.faces, 0, False, False, self._box.jokers_per_set - (sides - 1), 0)
        self._spend(self._steps)
        self._steps = 0
        return self._found

    def _cuts_of(self, shape: Shape) -> Sequence[int]:
        if self._together is None:
            return ()
        cuts = shape.cuts
        if self._sides == 2:  # each side can give up three tiles, as a run that is new whatever it holds
            cuts = [MIN_SET_SIZE] if shape.kind is RUN else []
        for mask in self._together:
            if cuts and shape.mask & mask:
                places = [place for place, face in enumerate(shape.faces) if BIT[face] & mask]
                cuts = [cut for cut in cuts if not places[0] < cut <= places[-1]]
        return cuts

    def _place(self, faces: Faces, place: int, left_done: bool, right_done: bool, jokers: int, cut: int) -> None:
        """Fill the places from this one on. A side is *done* if a double already stands on this place.

        The first `cut` tiles of each side could be a set of their own, if that is not 0.
        """
        self._steps += 2
        if self._steps > _STEPS_AT_A_TIME:
            self._spend(self._steps)
            self._steps = 0
        if not cut and not left_done and not right_done and place in self._cuts and self._starts_with_a_set():
            cut = len(self._rows[0])
        if cut and self._ends_with_a_set(cut, len(faces) - place):
            return
        if place == len(faces):
            self._finish()
            return
        face, shape, sides = faces[place], self._shape, self._sides
        if not self._passes_by(face):
            self._side(faces, place, 0, left_done, right_done, jokers, cut)
        if (
            shape.kind is RUN
            and not left_done
            and not right_done
            and sides <= min(jokers, self._left[COLOR_CHANGE_CODE])
        ):
            self._change_color(faces, place, jokers - sides, cut)

    def _passes_by(self, face: Code) -> bool:
        """Say whether a run with this face would lack a needed face of the same number."""
        if self._shape.kind is RUN and self._left[COLOR_CHANGE_CODE] + len(self._joker_faces):
            for code in self._needed:
                if code != face and number_of(code) == number_of(face):
                    return True
        return False

    def _change_color(self, faces: Faces, place: int, jokers: int, cut: int) -> None:
        number, first = number_of(faces[place]), number_of(faces[0]) - 1
        if [code for code in self._needed if number_of(code) == number]:
            return
        for side in range(self._sides):
            self._take(side, COLOR_CHANGE_CODE, faces[place])
        for codes in self._box.run_codes:
            if codes[first] != faces[0]:
                self._place(codes[first : first + len(faces)], place + 1, False, False, jokers, cut)
        for side in range(self._sides):
            self._put_back(side)

    def _side(
        self, faces: Faces, place: int, side: int, left_done: bool, right_done: bool, jokers: int, cut: int
    ) -> None:
        """Try each tile on one side of a place. Afterwards, a side is done if it has laid a double here."""
        if side == self._sides:
            self._place(faces, place + 1, left_done, right_done, jokers, cut)
        elif right_done if side else left_done:
            self._side(faces, place, side + 1, left_done and side == 1, right_done and side == 0, jokers, cut)
        else:
            face = faces[place]
            may_joker = jokers > 0 and self._owed.count(face) < self._sides
            for code in face, JOKER_CODE, DOUBLE_CODE:
                is_double = code == DOUBLE_CODE
                if self._left[code] and (code == face or may_joker) and not (is_double and place + 1 == len(faces)):
                    self._take(side, code, face)
                    left, right = left_done if side else is_double, is_double if side else right_done
                    self._side(faces, place, side + 1, left, right, jokers - (code != face), cut)
                    self._put_back(side)

    def _take(self, side: int, code: Code, face: Code) -> None:
        self._left[code] -= 1
        self._rows[side].append(mark_on(code, number_of(face)))
        if is_joker(code):
            self._joker_faces.append(pinned(code, face))

    def _put_back(self, side: int) -> None:
        code = code_in(self._rows[side].pop())
        self._left[code] += 1
        if is_joker(code):
            self._joker_faces.pop()

    def _starts_with_a_set(self) -> bool:
        for side in range(self._sides):
            if len(self._rows[side]) < MIN_SET_SIZE or not _has_a_number(self._rows[side], 0):
                return False
        return True

    def _ends_with_a_set(self, cut: int, places_to_go: int) -> bool:
        """Say whether what follows a cut is sure to be a set, however the places to go are filled."""
        left, row, doubles = self._left, self._rows[0], self._left[DOUBLE_CODE]
        takes_a_tile = places_to_go - 1 > left[JOKER_CODE] + 2 * doubles + left[COLOR_CHANGE_CODE]
        if not (takes_a_tile or _has_a_number(row, cut) or _has_a_number(self._rows[1], cut)):
            return False
        return self._sides == 2 or len(row) - cut + max(0, places_to_go - 1 - doubles) >= MIN_SET_SIZE

    def _finish(self) -> None:
        left, right = self._rows
        marks = (*left, MIRROR_CODE, *right[::-1]) if self._sides == 2 else tuple(left)
        has_a_number = _has_a_number(left, 0) or _has_a_number(right, 0)
        if has_a_number and len(marks) >= MIN_SET_SIZE and _has_all(unpinned(marks), self._owed):
            self._found.append((marks, tuple(sorted(self._joker_faces)) if self._shape.kind is GROUP else ()))


def _codes_of(tiles: Counts) -> list[Code]:
    return [code for code, copies in items_of(tiles) for _ in range(copies)]


def _on(codes: tuple[Code, ...], number: int) -> Marks:
    return tuple([mark_on(code, number) for code in codes])


def _has_all(codes: tuple[Code, ...], owed: list[Code]) -> bool:
    for code in owed:  # noqa: SIM110  compiled, a loop is much quicker
        if codes.count(code) < owed.count(code):
            return False
    return True


def _has_a_number(marks: list[Mark], start: int) -> bool:
    for index in range(start, len(marks)):  # noqa: SIM110
        if not is_joker(code_in(marks[index])):
            return True
    return False
