"""How a row of tiles reads as a run or a group. This module decides what a set is, but for Twist's jokers."""

from __future__ import annotations

import enum
from collections.abc import Collection, Sequence
from typing import NamedTuple

from .._rules.box import Box
from .._rules.violations import SetFault
from .._tiles.codes import JOKER_CODE, Code, Marks, code_in, color_index_of, is_joker, number_of, pin_in, unpinned

MIN_SET_SIZE = 3


class SetKind(enum.StrEnum):
    """The two kinds of set."""

    RUN = "run"
    """Three or more consecutive numbers of one colour."""
    GROUP = "group"
    """Three or more tiles of one number, in different colours."""


class Reading(NamedTuple):
    """A row with its order and its jokers' numbers decided."""

    kind: SetKind
    codes: tuple[Code, ...]
    """Its tiles, in the order in which it prints."""
    numbers: tuple[int, ...]
    """The number that each of them stands on. That is the lower one for a double, and 0 for a mirror."""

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


RUN, GROUP = SetKind.RUN, SetKind.GROUP  # an enum is slow to look up its members
_new_tuple = tuple.__new__


def reading_of(kind: SetKind, codes: tuple[Code, ...], numbers: tuple[int, ...]) -> Reading:
    """Make a reading without its own constructor, which is plain Python in either build."""
    return _new_tuple(Reading, (kind, codes, numbers))


def run_of(faces: Sequence[Code], numbered: Collection[Code]) -> Reading:
    """Make the run with these faces, with a joker on each that is not among the `numbered` tiles."""
    codes = tuple([face if face in numbered else JOKER_CODE for face in faces])
    return reading_of(RUN, codes, tuple([number_of(face) for face in faces]))


def group_of(numbered: Sequence[Code], jokers: int) -> Reading:
    """Make the group of these tiles, which are in colour order, and some jokers."""
    codes = tuple(numbered) + (JOKER_CODE,) * jokers
    return reading_of(GROUP, codes, (number_of(numbered[0]),) * len(codes))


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
    groups, runs = groups_and_runs(marks, box)
    wanted = wanted_numbers(marks)
    as_written = [run for run in runs if all(wanted[at] in (0, number) for at, number in enumerate(run.numbers))]
    readings = as_written + groups or ([] if box.ordered_runs else runs)
    # The sort is stable: on a tie a run comes before a group, and before a run that starts later.
    return sorted(readings, key=lambda reading: -sum(reading.numbers))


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
