"""Colours that nothing on either table tells apart, so that a search needs to try only one of them."""

from __future__ import annotations

from itertools import combinations

from ..._sets.sets import SetKind
from .newness import Side
from .shapes import Domain


def without_mirror_images(domain: Domain, before: Side, after: Side) -> Domain:
    """Drop each shape that becomes an earlier one when two faces that are alike change places."""
    shapes = [shape for each in before.domains + after.domains for shape in each]
    fixed = {*before.plain, *after.plain, *[shape.set._numbered for shape in shapes]}
    fixed |= {shape.faces for shape in shapes if shape.set.kind is SetKind.RUN}
    options = [{shape.faces for shape in each} for each in before.domains + after.domains]
    open_faces = {face for shape in domain if shape.set.kind is SetKind.GROUP for face in shape.joker_faces}
    for lower, higher in combinations(sorted(open_faces), 2):
        pair = 1 << lower | 1 << higher
        if all(faces & pair in (0, pair) for faces in fixed) and all(
            faces & pair in (0, pair) or faces ^ pair in each for each in options for faces in each
        ):
            domain = tuple([shape for shape in domain if shape.faces & pair != 1 << higher])
    return domain
