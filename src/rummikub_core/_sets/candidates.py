"""The sets that can be made from a stock of tiles, for searches that choose whole sets."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from .._box import Box
from .._tiles import code_of, number_of
from .readings import MIN_SET_SIZE, Reading

_LONGEST_WHOLE_RUN = 2 * MIN_SET_SIZE - 1


def groups_of(number: int, present: int, jokers: int, box: Box) -> Iterator[Reading]:
    """Yield every group of a number that the tiles of the mask `present` and up to `jokers` jokers can make."""
    codes = [code for color in range(box.colors) if present >> (code := code_of(color, number)) & 1]
    for size in range(len(codes), 0, -1):
        for joker_count in range(max(0, MIN_SET_SIZE - size), min(jokers, box.colors - size) + 1):
            for numbered in combinations(codes, size):
                yield Reading(numbered, (number,) * joker_count)


def runs_of(faces: range, present: int, jokers: int, fewest_jokers: int = 0) -> Iterator[Reading]:
    """Yield every run with these faces, whether a joker fills a hole or takes the place of a tile that is there."""
    codes = [code for code in faces if present >> code & 1]
    for size in range(min(len(codes), len(faces) - fewest_jokers), max(0, len(faces) - jokers - 1), -1):
        for numbered in combinations(codes, size):
            yield Reading(numbered, tuple([number_of(code) for code in faces if code not in numbered]))


def fewest_jokers_if_whole(length: int) -> int:
    """Give the fewest jokers in a run of this length that cannot be cut into two runs."""
    return 0 if length <= _LONGEST_WHOLE_RUN else length - MIN_SET_SIZE


def longest_whole_run(jokers: int) -> int:
    """Give the length above which every run with at most this many jokers can be cut in two."""
    return max(_LONGEST_WHOLE_RUN, MIN_SET_SIZE + jokers)


def whole_sets(first: int, present: int, jokers: int, box: Box) -> Iterator[Reading]:
    """Yield the sets whose lowest face is `first`, less the long runs that are just two shorter ones."""
    yield from groups_of(first, present, jokers, box)
    longest = min(longest_whole_run(jokers), box.highest - first + 1)
    for color in range(box.colors):
        start = code_of(color, first)
        for length in range(MIN_SET_SIZE, longest + 1):
            if length - (present >> start & (1 << length) - 1).bit_count() > jokers:
                break
            yield from runs_of(range(start, start + length), present, jokers, fewest_jokers_if_whole(length))


def whole_runs_to(last: int, present: int, jokers: int, box: Box) -> Iterator[Reading]:
    """Yield the runs whose highest face is `last`, less the long ones that are just two shorter runs."""
    for color in range(box.colors):
        stop = code_of(color, last) + 1
        for length in range(MIN_SET_SIZE, min(longest_whole_run(jokers), last) + 1):
            if length - (present >> stop - length & (1 << length) - 1).bit_count() > jokers:
                break
            yield from runs_of(range(stop - length, stop), present, jokers, fewest_jokers_if_whole(length))
