"""Whether a joker is in a new set, or was only added to a set that was already there."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..._sets.readings import MIN_SET_SIZE
from .shapes import Domain


class Side(NamedTuple):
    """The table before or after, as stage 3 sees it."""

    plain: Sequence[int]
    """The mask of each set that has no joker."""
    domains: tuple[Domain, ...]
    """The possible shapes of each set that has one."""

    def covering(self, faces: int) -> tuple[int, int]:
        """Give the fewest and the most sets that may include all these faces."""
        fewest = most = sum([not faces & ~each for each in self.plain])
        for domain in self.domains:
            covers = [not faces & ~shape.faces for shape in domain]
            fewest += all(covers)
            most += any(covers)
        return fewest, most


NEW = 0
NOT_NEW = -1


def newness(others: int, before: Side, after: Side) -> int:
    """Judge a joker in a set after, by the mask of that set's other faces.

    Returns NEW or NOT_NEW if that holds for every choice of shapes. Otherwise it returns the faces of the old set that
    is in doubt: the answer depends on which sets include them.
    """
    if others.bit_count() < MIN_SET_SIZE:
        return NEW
    olds = [(faces, True) for faces in before.plain if not faces & ~others]
    olds += [(old.faces, len(domain) == 1) for domain in before.domains for old in domain if not old.faces & ~others]
    doubt = NEW
    for faces, certain in olds:
        fewest_before, most_before = before.covering(faces)
        fewest_after, most_after = after.covering(faces)
        if certain and most_after <= fewest_before:
            return NOT_NEW
        if fewest_after <= most_before:
            doubt = doubt or faces
    return doubt
