"""A set with every face decided, the open colours of a group's jokers included."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from ..._rules import Ruleset
from ..._sets.readings import MIN_SET_SIZE, Reading
from ..._sets.sets import Set, SetKind, set_of
from ..._tiles import code_of


class Shape(NamedTuple):
    """One way to give a face to each joker of a set."""

    set: Set
    faces: int
    """The mask of all its faces."""
    joker_faces: tuple[int, ...]

    def without(self, face: int) -> int:
        """Give the mask of its other faces."""
        return self.faces ^ 1 << face


Domain: TypeAlias = tuple[Shape, ...]
"""The shapes that a set or a row may still take."""


@lru_cache(maxsize=2048)
def shapes_of(reading: Reading, colors: int) -> Domain:
    """Give every shape of a set."""
    whole = set_of(reading)
    if whole.kind is SetKind.GROUP:
        group = [code_of(color, reading.numbers[0]) for color in range(colors)]
    else:
        group = [face._code for face in whole.faces]
    open_faces = [code for code in group if code not in reading.numbered]
    return tuple(
        Shape(whole, whole._numbered | sum(1 << code for code in faces), faces)
        for faces in combinations(open_faces, len(reading.joker_numbers))
    )


def replacement(shape: Shape, face: int, rules: Ruleset) -> int:
    """Give the mask of the tiles that it takes, all of them, to replace the joker of `shape` with this face."""
    whole = shape.set
    alone_in_three = len(whole) == MIN_SET_SIZE and len(shape.joker_faces) == 1
    if rules.joker_both_colors and alone_in_three and whole.kind is SetKind.GROUP:
        return sum(1 << other.joker_faces[0] for other in shapes_of(whole._reading, rules.colors))
    return 1 << face
