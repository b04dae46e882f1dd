"""From the steps of a walk to rows of tiles."""

from __future__ import annotations

from typing import TypeAlias

from ..._table.readings import MIN_SET_SIZE
from ..._tiles.codes import (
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
    pinned,
)
from .mirrors import MirrorMove, Side
from .state import LANE


class TileStep:
    """Where the copies of a tile went. The open runs that got none ended before it."""

    __slots__ = ("color", "in_groups", "in_runs", "number")

    def __init__(self, number: int, color: int, in_runs: int, in_groups: int) -> None:
        self.number, self.color, self.in_runs, self.in_groups = number, color, in_runs, in_groups


class JokerStep:
    """A joker that an open run took in place of a tile."""

    __slots__ = ("color", "joker", "next_color", "number")

    def __init__(self, number: int, color: int, joker: Code, next_color: int) -> None:
        self.number, self.color, self.joker, self.next_color = number, color, joker, next_color


class GroupStep:
    """How many of a number's groups of two took a double. The others took a plain joker."""

    __slots__ = ("doubles", "number")

    def __init__(self, number: int, doubles: int) -> None:
        self.number, self.doubles = number, doubles


class MirrorStep:
    """A move of a set with a mirror."""

    __slots__ = ("move", "number")

    def __init__(self, number: int, move: MirrorMove) -> None:
        self.number, self.move = number, move


Step: TypeAlias = TileStep | JokerStep | GroupStep | MirrorStep


def rows_of(steps: list[Step], colors: int) -> list[Marks]:
    """Give the rows that a walk laid, with their jokers pinned. A run may still lack a tile or two."""
    rows: list[list[Mark]] = []
    # The runs that have come as far as a tile, each after the count of tiles that the walk took it to lack.
    waiting: dict[tuple[int, int], list[tuple[int, list[Mark]]]] = {}
    grouped: dict[int, list[list[Mark]]] = {}
    doubles: dict[int, int] = {}
    mirror_steps = []
    for step in steps:
        if isinstance(step, TileStep):
            tile, runs = code_of(step.color, step.number), waiting.get((step.number, step.color), [])
            runs.sort()
            for _ in range(step.in_runs):
                lacking, run = runs.pop() if runs else (MIN_SET_SIZE, [])
                if not run:
                    rows.append(run)
                run.append(tile)
                waiting.setdefault((step.number + 1, step.color), []).append((max(0, lacking - 1), run))
            if step.in_groups:
                grouped.setdefault(step.number, []).append([tile] * step.in_groups)
        elif isinstance(step, JokerStep):
            runs = waiting[step.number, step.color]
            runs.sort()
            _, run = runs.pop()
            run.append(pinned(step.joker, step.number))
            waiting.setdefault((step.number + _width(step.joker), step.next_color), []).append((1, run))
        elif isinstance(step, GroupStep):
            doubles[step.number] = step.doubles
        else:
            mirror_steps.append(step)
    for number, stacks in grouped.items():
        rows += _groups(number, stacks, doubles.get(number, 0))
    return [*map(tuple, rows), *_mirrored_rows(mirror_steps, colors)]


def _width(mark: Mark) -> int:
    return 2 if code_in(mark) == DOUBLE_CODE else 1


def _groups(number: int, stacks: list[list[Mark]], doubles: int) -> list[list[Mark]]:
    """Deal the tiles round the groups in turn, which keeps twins apart and the sizes even."""
    count, tiles = max(map(len, stacks)), [tile for stack in stacks for tile in stack]
    groups = [tiles[start::count] for start in range(count)]
    for index, pair in enumerate([group for group in groups if len(group) == 2]):
        pair.append(pinned(DOUBLE_CODE if index < doubles else JOKER_CODE, number))
    return groups


def _mirrored_rows(steps: list[MirrorStep], colors: int) -> list[Marks]:
    rows: list[Marks] = []
    waiting: dict[int, list[list[Marks]]] = {}  # the two sides of each open run, by its bit in a state of all numbers
    for step in steps:
        number, move, start = step.number, step.move, step.number * colors * LANE
        ahead, behind = waiting[start + move.source].pop() if move.source >= 0 else ((), ())
        if move.target < 0:
            left, right = ahead + _marks(move.ahead, number), behind + _marks(move.behind, number)
            rows.append((*left, MIRROR_CODE, *right[::-1]))
            continue
        first = number + 1 - max(1, len(move.behind))
        behind += _marks(move.behind[:1], first) + _marks(move.behind[1:], number)
        sides = sorted([ahead + _marks(move.ahead, first), behind], key=_places, reverse=True)
        waiting.setdefault(start + move.target, []).append(sides)
    return rows


def _places(side: Marks) -> int:
    return sum(map(_width, side))


def _marks(side: Side, number: int) -> Marks:
    return tuple([pinned(code, number) if is_joker(code) else code_of(color_index_of(code), number) for code in side])
