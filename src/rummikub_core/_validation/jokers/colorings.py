"""Sets with every face decided. A joker's colour may be open, as in a group, so one set has several colourings."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from ..._table.readings import GROUP, RUN, Reading
from ..._table.sets import Set, set_of
from ..._table.twist.readings import special_faces
from ..._tiles.codes import CODES, MIRROR_CODE, code_of, is_joker, number_of, pin_in
from ..._tiles.counts import BIT, Mask, any_of, bit_at, codes_in, special_jokers_in

MIRROR_FACE = BIT[MIRROR_CODE]


class Coloring(NamedTuple):
    """One way to give a face to each joker of a set."""

    set: Set
    faces: Mask
    """All its faces. A set with a mirror has each of them twice, and `MIRROR_FACE` besides."""
    joker_faces: tuple[Mask, ...]
    """What each of its jokers stands for."""


Colorings: TypeAlias = tuple[Coloring, ...]
"""The colourings that a set or a row may still have."""


@lru_cache(maxsize=2048)
def colorings_of(reading: Reading, colors: int) -> Colorings:
    """Give every colouring of a set."""
    whole = set_of(reading)
    if special_jokers_in(whole._counts):
        return _special_colorings(whole, colors)
    if reading.extra:
        return _extra_colorings(whole)
    codes = reading.codes
    if whole.kind is GROUP:
        codes_of_faces = [code_of(color, reading.numbers[0]) for color in range(colors)]
    else:
        codes_of_faces = [face._code for face in whole.faces]
    open_faces = [BIT[code] for code in codes_of_faces if code not in codes]
    choices = combinations(open_faces, len(whole._jokers))
    return tuple([Coloring(whole, whole._numbered | any_of(faces), faces) for faces in choices])


def _extra_colorings(whole: Set) -> Colorings:
    """Give a colouring for each extra set that a set may be, after its own if it is a run."""
    distinct: dict[Mask, Coloring] = {}
    for faces in (tuple([face._code for face in whole.faces]), *whole._reading.extra):
        unused = sorted([face for face in faces if not BIT[face] & whole._numbered])
        jokers = []
        for joker in whole._jokers:  # by number, since the extra sets may lie in different orders
            face = next(face for face in unused if number_of(face) == pin_in(joker))
            unused.remove(face)
            jokers.append(BIT[face])
        distinct.setdefault(any_of(jokers), Coloring(whole, whole._numbered | any_of(jokers), tuple(jokers)))
    return tuple(distinct.values())


def _special_colorings(whole: Set, colors: int) -> Colorings:
    def mask(faces: list[tuple[int | None, int]]) -> Mask:
        # The faces that have no colour get the bits above all the tiles.
        bits = [
            Mask(bit_at(len(CODES) + number)) if color is None else BIT[code_of(color, number)]
            for color, number in faces
        ]
        return any_of(bits) or MIRROR_FACE

    distinct: dict[tuple[Mask, ...], Coloring] = {}
    for faces in special_faces(whole._reading, colors):
        jokers = tuple([mask(its) for its, code in zip(faces, whole._reading.codes, strict=True) if is_joker(code)])
        distinct.setdefault(tuple(sorted(jokers)), Coloring(whole, whole._numbered | any_of(jokers), jokers))
    return tuple(distinct.values())


class TableFaces(NamedTuple):
    """The table before or after, as stage 3 sees it."""

    plain: Sequence[Mask]
    """The faces of each set that has no joker."""
    open: tuple[Colorings, ...]
    """The colourings of each set that has one."""


def faces_of(sets: Sequence[Set], colors: int) -> TableFaces:
    """Give some sets as stage 3 sees them."""
    plain = [each._numbered for each in sets if not each._jokers]
    return TableFaces(plain, tuple([colorings_of(each._reading, colors) for each in sets if each._jokers]))


def without_look_alikes(colorings: Colorings, before: TableFaces, after: TableFaces) -> Colorings:
    """Drop each colouring that becomes an earlier one by swapping two colours that nothing tells apart."""
    every = [coloring for each in before.open + after.open for coloring in each]
    if any(special_jokers_in(coloring.set._counts) for coloring in every):  # their faces do not show who has which
        return colorings
    fixed = {*before.plain, *after.plain, *[coloring.set._numbered for coloring in every]}
    fixed |= {coloring.faces for coloring in every if coloring.set.kind is RUN}
    options = [{coloring.faces for coloring in each} for each in before.open + after.open]
    open_faces = any_of([face for each in colorings if each.set.kind is GROUP for face in each.joker_faces])
    for lower, higher in combinations(codes_in(open_faces), 2):
        pair = BIT[lower] | BIT[higher]
        if all(faces & pair in (0, pair) for faces in fixed) and all(
            faces & pair in (0, pair) or faces ^ pair in each for each in options for faces in each
        ):
            colorings = tuple([coloring for coloring in colorings if coloring.faces & pair != BIT[higher]])
    return colorings
