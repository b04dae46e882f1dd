"""The sets whose tiles do not follow each other in the walk: extra sets, and runs with a 1 after the highest number.

The walk lays such a set in one move, when it comes to the first of its cells, and marks its later tiles as taken.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ...._rules.box import Box, Faces
from ...._table.candidates import Shape, extra_shapes, group_shapes, run_shapes
from ...._table.readings import HOUSE, MIN_SET_SIZE, SetKind
from ...._table.sets import Set
from ...._tiles.codes import Code, color_index_of, number_of, pin_in
from ...._tiles.counts import BIT, EMPTY_MASK, Mask, any_of

_LOOKAHEAD = 2  # how many numbers the walk looks ahead, and so must know about


class ExtraMove(NamedTuple):
    """One set that the walk may lay."""

    loose: Faces
    """The faces that loose tiles or jokers fill."""
    held: tuple[int, ...]
    """The indexes of the kept sets that fill the others."""
    start: Code | None
    end: Code | None
    """Its first face if a run may lead into it, and its last if one may go on from it, as with a kept run."""
    kind: SetKind
    """`HOUSE` if it is an extra set or may grow into one. The row then has to be read, to see whether it is a set."""
    faces: Faces


Moves = list[list[ExtraMove]]
"""The moves of each tile of the box, by number and then by colour."""


@lru_cache(maxsize=16)
def _shapes(box: Box) -> list[Shape]:
    wrapping = _runs(box) if box.one_after_highest else []
    return [run for run in wrapping if number_of(run.faces[-1]) == 1] + (extra_shapes(box) if box.extra_sets else [])


def _runs(box: Box) -> list[Shape]:
    return [run for color in range(box.colors) for run in run_shapes(box, color) if len(run.faces) >= MIN_SET_SIZE]


@lru_cache(maxsize=16)
def moves_of_loose_tiles(box: Box) -> Moves:
    """List the sets that hold no kept set. Those that can be cut in two are left out."""
    moves = [ExtraMove(each.faces, (), None, None, each.kind, each.faces) for each in _shapes(box) if not each.cuts]
    return _by_tile(moves, [[] for _ in range((box.highest + 1) * box.colors)], box)


def moves_with_kept_sets(box: Box, table: tuple[Set, ...]) -> Moves:
    """List the same, and also the sets that hold some of a table's sets whole."""
    house_sets = {index for index, old in enumerate(table) if old.kind is HOUSE}
    moves = list(_holding(_shapes(box), table))
    if house_sets:  # one may lie within a run or a group, as r1 r3 r5 does
        numbers = sorted({table[index]._reading.numbers[0] for index in house_sets})
        shapes = [group for number in numbers for group in group_shapes(box, number, 0)]
        shapes += [run for run in _runs(box) if number_of(run.faces[-1]) > 1]
        hosts = [shape for shape in shapes if any(_fits(table[index], shape) for index in house_sets)]
        moves += [move for move in _holding(hosts, table) if house_sets.intersection(move.held)]
    return _by_tile(moves, moves_of_loose_tiles(box), box)


def _fits(old: Set, shape: Shape) -> bool:
    return old._numbered & shape.mask == old._numbered


def _holding(shapes: list[Shape], table: tuple[Set, ...]) -> Iterator[ExtraMove]:
    masks = [old._numbered for old in table]
    for shape in shapes:
        faces = shape.mask
        if inside := [index for index, mask in enumerate(masks) if mask & faces == mask]:
            for held, parts in _side_by_side(shape, table, inside, faces):
                if not any(_can_cut(shape, cut, parts) for cut in shape.cuts):
                    loose = tuple([face for face in shape.faces if not BIT[face] & any_of(parts)])
                    yield ExtraMove(loose, held, None, None, shape.kind, shape.faces)


def _side_by_side(
    shape: Shape, table: tuple[Set, ...], indexes: list[int], free: Mask
) -> Iterator[tuple[tuple[int, ...], tuple[Mask, ...]]]:
    """Yield each choice of sets that fit on the `free` faces of a shape, with the faces of each."""
    for at, index in enumerate(indexes):
        old = table[index]
        options = [[BIT[face] for face in shape.faces if number_of(face) == pin_in(joker)] for joker in old._jokers]
        for part in dict.fromkeys([old._numbered | any_of(each) for each in product(*options)]):
            if part & free == part and part.bit_count() == len(old):
                yield (index,), (part,)
                for others, parts in _side_by_side(shape, table, indexes[at + 1 :], free ^ part):
                    yield (index, *others), (part, *parts)


def _can_cut(shape: Shape, cut: int, parts: tuple[Mask, ...]) -> bool:
    head = any_of([BIT[face] for face in shape.faces[:cut]])
    return all(part & head in (EMPTY_MASK, part) for part in parts)


def _by_tile(moves: list[ExtraMove], others: Moves, box: Box) -> Moves:
    """Add some moves to others. A set that is a shorter one with a run at either end is left to that one."""
    # The loose faces are part of the key, since a kept set's joker may fit on two faces of one number.
    cores: dict[tuple[Faces, tuple[int, ...], Faces], ExtraMove] = {}
    for move in sorted(moves, key=lambda move: len(move.faces)):
        faces = move.faces
        for below, above in product(range(MIN_SET_SIZE), repeat=2):
            middle = faces[below : len(faces) - above]
            core = cores.get((middle, move.held, tuple([face for face in move.loose if face in middle])))
            if core is not None and _leads_into(faces[: below + 1], core) and _is_run(faces[len(faces) - above - 1 :]):
                start, end = core.faces[0] if below else core.start, core.faces[-1] if above else core.end
                kind = core.kind if core.kind is move.kind else HOUSE
                cores[core.faces, core.held, core.loose] = core._replace(start=start, end=end, kind=kind)
                break
        else:
            cores[faces, move.held, move.loose] = move
    by_tile = list(others)
    for move in cores.values():
        if move.loose or move.start is not None or move.end is not None:
            first = min([(number_of(face) - 1) * box.colors + color_index_of(face) for face in move.faces])
            by_tile[first] = [*by_tile[first], move]
    return by_tile


def _leads_into(run: Faces, core: ExtraMove) -> bool:
    is_far = number_of(run[-1]) > min(map(number_of, core.faces)) + _LOOKAHEAD
    return len(run) == 1 or (is_far and _is_run(run))


def _is_run(faces: Faces) -> bool:
    return all(face == faces[0] + place and number_of(face) > place for place, face in enumerate(faces))
