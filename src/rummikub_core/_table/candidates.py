"""The sets that can be made from a stock of tiles, for searches that choose whole sets.

A stock is the mask of the numbered tiles `present`, and a number of plain jokers.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from .._rules.box import Box
from .._tiles.codes import Code, code_of
from .._tiles.counts import Mask
from .readings import MIN_SET_SIZE, Reading, group_of, run_of

_LONGEST_WHOLE_RUN = 2 * MIN_SET_SIZE - 1


def groups_of(number: int, present: Mask, jokers: int, box: Box) -> Iterator[Reading]:
    """Yield every group of a number."""
    codes = [code for color in range(box.colors) if present >> (code := code_of(color, number)) & 1]
    for size in range(len(codes), 0, -1):
        for joker_count in range(max(0, MIN_SET_SIZE - size), min(jokers, box.jokers_per_set, box.colors - size) + 1):
            for numbered in combinations(codes, size):
                yield group_of(numbered, joker_count)


def runs_of(faces: Sequence[Code], present: Mask, jokers: int, fewest_jokers: int = 0) -> Iterator[Reading]:
    """Yield every run with these faces and up to so many jokers, which fill holes or take the place of tiles."""
    codes = [code for code in faces if present >> code & 1]
    for size in range(min(len(codes), len(faces) - fewest_jokers), max(0, len(faces) - jokers - 1), -1):
        for numbered in combinations(codes, size):
            yield run_of(faces, numbered)


def fewest_jokers_if_whole(length: int) -> int:
    """Give the fewest jokers in a run of this length that cannot be cut into two runs."""
    return 0 if length <= _LONGEST_WHOLE_RUN else length - MIN_SET_SIZE


def whole_runs_to(top: int, present: Mask, jokers: int, box: Box) -> Iterator[Reading]:
    """Yield the runs whose highest face has this number, less the long ones that are just two shorter runs."""
    for codes in box.run_codes:
        yield from _whole_runs(codes[top - 1 :: -1], present, jokers, box)
        if top == box.highest and len(codes) > top:  # a 1 follows
            yield from _whole_runs(codes[::-1], present, jokers, box)


def _whole_runs(codes: Sequence[Code], present: Mask, jokers: int, box: Box) -> Iterator[Reading]:
    """Yield the runs on the first few of `codes`, which go down."""
    holes, jokers = 0, min(jokers, box.jokers_per_set)
    longest = min(max(_LONGEST_WHOLE_RUN, MIN_SET_SIZE + jokers), box.highest)
    for length, code in enumerate(codes[:longest], 1):
        holes += not present >> code & 1
        if holes > jokers:
            return
        if length >= MIN_SET_SIZE:
            yield from runs_of(codes[:length][::-1], present, jokers, fewest_jokers_if_whole(length))
