"""How a row of tiles reads as a run or a group. This module alone decides what a set is."""

from __future__ import annotations

from typing import NamedTuple

from .._notation import Marks
from .._tiles import JOKER_CODE, color_index_of, number_of

MIN_SET_SIZE = 3


class Reading(NamedTuple):
    """A row with its jokers' numbers decided."""

    numbered: tuple[int, ...]
    """The codes of the numbered tiles, sorted."""
    joker_numbers: tuple[int, ...]
    """The number that each joker stands for, sorted."""

    @property
    def numbers(self) -> list[int]:
        """The number of every face, sorted."""
        return sorted([*map(number_of, self.numbered), *self.joker_numbers])


def readings_of(marks: Marks, colors: int, highest: int) -> list[Reading]:
    """List the readings of a row in a box of this size, the preferred one first."""
    numbered = tuple(sorted(mark for mark in marks if mark > JOKER_CODE))
    if len(marks) < MIN_SET_SIZE or not numbered or len(set(numbered)) < len(numbered):
        return []
    numbers = {number_of(code) for code in numbered}
    if color_index_of(numbered[-1]) >= colors or max(numbers) > highest:
        return []
    pins = [-mark for mark in marks if mark < JOKER_CODE]

    groups = []
    if len(numbers.union(pins)) == 1 and len(marks) <= colors:
        groups.append(Reading(numbered, (min(numbers),) * (len(marks) - len(numbered))))
    one_color = color_index_of(numbered[0]) == color_index_of(numbered[-1])
    starts = _run_starts([*numbers, *pins], len(marks), highest) if one_color else range(0)
    as_written = [start for start in starts if _is_in_order(marks, start)]
    runs = [
        Reading(numbered, tuple(number for number in range(start, start + len(marks)) if number not in numbers))
        for start in (as_written if as_written or groups else starts)
    ]
    return sorted(runs + groups, key=lambda reading: -sum(reading.joker_numbers))  # stable: a run wins a tie


def _run_starts(numbers: list[int], length: int, highest: int) -> range:
    """Give every first number of a run of this length that has a place for each of `numbers`."""
    if len(set(numbers)) < len(numbers):
        return range(0)
    return range(max(1, max(numbers) - length + 1), min(*numbers, highest - length + 1) + 1)


def _is_in_order(marks: Marks, start: int) -> bool:
    return all(
        mark == JOKER_CODE or number == (-mark if mark < JOKER_CODE else number_of(mark))
        for number, mark in enumerate(marks, start)
    )
