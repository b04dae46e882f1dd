"""The sets with a special joker that can be made from a stock of tiles."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ..._rules.box import Box
from ..._tiles.codes import (
    COLOR_CHANGE_CODE,
    DOUBLE_CODE,
    JOKER_CODE,
    MIRROR_CODE,
    Marks,
    code_of,
    mark_on,
    number_of,
    pinned,
)
from ..._tiles.counts import NOTHING, ONE, Counts, codes_in, includes, mask_of, special_jokers_in
from ..readings import Reading
from .readings import special_readings


class _Start(NamedTuple):
    """The first places of a set. Two starts with all of this in common can go on in the same ways."""

    number: int
    """The number of the next place."""
    step: int
    """1 in a run, and 0 in a group."""
    colors: frozenset[int]
    """The colours that the next place may have."""
    changed: bool
    """Whether the last place had a colour change."""
    doubles: tuple[bool, ...]
    """For each side, whether a double already stands on the next place."""
    left: Counts
    first: int


def special_sets(stock: Counts, box: Box, *, use_all: bool = False) -> Iterator[Reading]:
    """Yield a set with a special joker for each choice of tiles and numbers that makes one. It is lazy."""
    every_color = frozenset(range(box.colors))
    waiting: list[tuple[_Start, tuple[Marks, ...]]] = []
    for sides, mirror in (2, ONE[MIRROR_CODE]), (1, NOTHING):
        if includes(stock, mirror):
            waiting += [
                (_Start(first, step, every_color, False, (False,) * sides, stock - mirror, first), ((),) * sides)
                for first in range(1, box.highest + 1)
                for step in (0, 1)
            ]
    seen = set()
    while waiting:
        start, rows = waiting.pop()
        if start in seen or (use_all and _has_passed_a_tile(start)):
            continue
        seen.add(start)
        if not any(start.doubles) and special_jokers_in(stock - start.left) and not (use_all and start.left):
            yield from special_readings(rows[0] if len(rows) == 1 else (*rows[0], MIRROR_CODE, *rows[1][::-1]), box)[:1]
        if start.number <= box.highest:
            for longer, laid in _next_places(start, every_color):
                waiting.append((longer, tuple([row + marks for row, marks in zip(rows, laid, strict=True)])))


def _has_passed_a_tile(start: _Start) -> bool:
    """Say whether some numbered tile is left that no later place can take."""
    numbers = [number_of(code) for code in codes_in(mask_of(start.left))]
    return any(number < start.number or (number > start.number and not start.step) for number in numbers)


def _next_places(start: _Start, every_color: frozenset[int]) -> Iterator[tuple[_Start, tuple[Marks, ...]]]:
    """Yield each way to fill one more place, with what it adds to each side."""
    number, step, colors, changed, doubles, left, first = start

    changes = ONE[COLOR_CHANGE_CODE] * len(doubles)
    if step and not any(doubles) and includes(left, changes):
        others = every_color if changed or number == first else every_color - colors
        yield (
            _Start(number + 1, 1, others, True, doubles, left - changes, first),
            ((pinned(COLOR_CHANGE_CODE, number),),) * len(doubles),
        )
    for color in sorted(colors):
        following = frozenset([color]) if step else colors - {color}
        choices = [[()] if taken else [(DOUBLE_CODE,), (JOKER_CODE,), (code_of(color, number),)] for taken in doubles]
        for laid in product(*choices):
            tiles = sum([ONE[code] for codes in laid for code in codes], NOTHING)
            if includes(left, tiles):
                begun = tuple([DOUBLE_CODE in codes for codes in laid])
                longer = _Start(number + step, step, following, False, begun, left - tiles, first)
                yield longer, tuple([tuple([mark_on(code, number) for code in codes]) for codes in laid])
