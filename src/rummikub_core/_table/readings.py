"""How a row of tiles reads as a set. This module decides what a set is, but for Twist's jokers."""

from __future__ import annotations

import enum
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from .._rules.box import Box, Faces
from .._rules.violations import SetFault
from .._tiles.codes import (
    JOKER_CODE,
    Code,
    Marks,
    code_in,
    color_index_of,
    is_joker,
    mark_on,
    number_of,
    pin_in,
    unpinned,
)

MIN_SET_SIZE = 3


class SetKind(enum.StrEnum):
    """The kinds of set."""

    RUN = "run"
    """Three or more consecutive numbers of one colour."""
    GROUP = "group"
    """Three or more tiles of one number, in different colours."""
    HOUSE = "house"
    """One of the sets that a house rule adds with ``extra_sets``."""


class Reading(NamedTuple):
    """A row with its order and its jokers' numbers decided."""

    kind: SetKind
    codes: tuple[Code, ...]
    """Its tiles, in the order in which it prints."""
    numbers: tuple[int, ...]
    """The number that each of them stands on. That is the lower one for a double, and 0 for a mirror."""
    extra: tuple[Faces, ...] = ()
    """The extra sets that it may be. They differ, from each other and from a run, only in the colours of its jokers."""
    pinned: bool = False
    """Whether extra sets make it print with pins, because its bare tiles could be read as another set."""

    @property
    def numbered(self) -> list[Code]:
        """Its tiles but the jokers."""
        return [code for code in self.codes if not is_joker(code)]


class Fault(NamedTuple):
    """Why a row has no reading."""

    cause: SetFault
    words: str
    """The rest of a sentence whose subject is the row."""
    tiles: Sequence[Code] = ()
    missing: Sequence[Code] = ()


RUN, GROUP, HOUSE = SetKind.RUN, SetKind.GROUP, SetKind.HOUSE  # an enum is slow to look up its members
_new_tuple = tuple.__new__


def reading_of(kind: SetKind, codes: tuple[Code, ...], numbers: tuple[int, ...]) -> Reading:
    """Make a reading without its own constructor, which is plain Python in either build."""
    return _new_tuple(Reading, (kind, codes, numbers, (), False))


def run_of(faces: Sequence[Code], numbered: Collection[Code]) -> Reading:
    """Make the run with these faces, with a joker on each that is not among the `numbered` tiles."""
    codes = tuple([face if face in numbered else JOKER_CODE for face in faces])
    return reading_of(RUN, codes, tuple([number_of(face) for face in faces]))


def group_of(numbered: Sequence[Code], jokers: int) -> Reading:
    """Make the group of these tiles, which are in colour order, and some jokers."""
    codes = tuple(numbered) + (JOKER_CODE,) * jokers
    return reading_of(GROUP, codes, (number_of(numbered[0]),) * len(codes))


def house_of(faces: Faces, numbered: Collection[Code]) -> Reading:
    """Make the extra set with these faces, with a joker on each that is not among the `numbered` tiles."""
    return run_of(faces, numbered)._replace(kind=HOUSE, extra=(faces,), pinned=True)


def with_pins(reading: Reading) -> Marks:
    """Give a reading's row with every joker pinned. That row has no other reading."""
    return tuple([mark_on(code, reading.numbers[place]) for place, code in enumerate(reading.codes)])


def lies_as(marks: Marks, reading: Reading) -> bool:
    """Say whether a row of the same tiles has them in a reading's order, with no pin that disagrees."""
    for place, code in enumerate(reading.codes):
        if marks[place] != code and marks[place] != mark_on(code, reading.numbers[place]):
            return False
    return True


def could_be_a_set(codes: tuple[Code, ...], box: Box) -> bool:
    """Check what every set needs: enough tiles, all of them in the box, and neither only jokers nor too many."""
    jokers = len([code for code in codes if is_joker(code)])
    return (
        len(codes) >= MIN_SET_SIZE
        and jokers < len(codes)
        and jokers <= box.jokers_per_set
        and box.codes.issuperset(codes)
    )


def wanted_numbers(marks: Marks) -> list[int]:
    """Give the number that each tile has to stand on, or 0 for a joker that may stand on any."""
    return [pin_in(mark) if is_joker(code_in(mark)) else number_of(code_in(mark)) for mark in marks]


def readings_of(marks: Marks, box: Box) -> list[Reading]:
    """List the readings of a row that has no special joker, the preferred one first."""
    readings = _readings_as_laid(marks, box)
    return list(dict.fromkeys([_among_extra_sets(each, box) for each in readings])) if box.extra_sets else readings


def _readings_as_laid(marks: Marks, box: Box) -> list[Reading]:
    """Take a row as it is written, or else from right to left, or else in any order."""
    every = any_order_readings(marks, box)
    readings = [each for each in every if each.kind is GROUP or lies_as(marks, each)]
    if not readings and not box.ordered_runs:
        readings = [each for each in every if lies_as(marks[::-1], each)] or every
    # The sort is stable, so a tie keeps the order of `every`.
    return sorted(readings, key=lambda reading: -sum(reading.numbers)) if len(readings) > 1 else readings


def _among_extra_sets(reading: Reading, box: Box) -> Reading:
    """Merge a reading with those that differ from it only in their jokers' colours, and decide whether it needs pins.

    They are one set, which takes its kind and its order from the first of them.
    """
    alike = any_order_readings(with_pins(reading), box)
    first = alike[0] if reading.kind is HOUSE else reading
    if len(first.numbered) == len(first.codes):  # it has no joker
        return first
    return first._replace(
        extra=tuple([faces for each in alike for faces in each.extra]),
        pinned=first.pinned or _readings_as_laid(first.codes, box)[0] != first,
    )


def any_order_readings(marks: Marks, box: Box) -> list[Reading]:
    """List the runs, groups and extra sets, in that order, that a row's tiles and pins make in any order."""
    groups, runs = groups_and_runs(marks, box)
    return runs + groups + _extra_sets(marks, box) if box.extra_sets else runs + groups


def _extra_sets(marks: Marks, box: Box) -> list[Reading]:
    codes = unpinned(marks)
    numbered = [code for code in codes if not is_joker(code)]
    tiles, pins = set(numbered), Counter([mark for mark in marks if pin_in(mark)])
    if not could_be_a_set(codes, box) or len(tiles) < len(numbered):
        return []
    found = [house_of(faces, tiles) for faces in box.extra_sets_with(numbered[0], len(codes)) if tiles.issubset(faces)]
    return [each for each in found if pins <= Counter(with_pins(each))] if pins else found


def groups_and_runs(marks: Marks, box: Box) -> tuple[list[Reading], list[Reading]]:
    """List the groups and the runs that a row's tiles make in any order, with its pins in force."""
    codes = unpinned(marks)
    numbered = sorted([code for code in codes if not is_joker(code)])
    if not could_be_a_set(codes, box) or len(set(numbered)) < len(numbered):
        return [], []
    size, color = len(marks), color_index_of(numbered[0])
    fixed = [number for number in wanted_numbers(marks) if number]
    needed = set(fixed)
    groups = [group_of(numbered, size - len(numbered))] if len(needed) == 1 and size <= box.colors else []
    if color != color_index_of(numbered[-1]) or len(needed) < len(fixed) or size > box.highest:
        return groups, []
    order, faces = box.run_numbers, box.run_codes[color]
    starts = [start for start in range(len(order) - size + 1) if needed.issubset(order[start : start + size])]
    return groups, [run_of(faces[start : start + size], numbered) for start in starts]
