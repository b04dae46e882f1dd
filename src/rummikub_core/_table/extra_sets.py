"""Asking house rules for the sets that they add, and checking the rows that they give."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import Any

from .._base.errors import RummikubError
from .._base.guards import quote, require_items
from .._base.wording import counted, listed
from .._notation.reader import Reader, write_row
from .._rules.box import Box, Faces, box_of
from .._rules.ruleset import SPECIAL_JOKERS, Ruleset, house_rules_with, without_house_rules
from .._tiles.codes import is_joker, unpinned
from .._tiles.counts import pack
from .._tiles.tile import TEXTS
from .readings import MIN_SET_SIZE, readings_of

MAX_EXTRA_SETS = 10_000
"""The most rows that one rule may give."""


def extra_sets_of(rules: Ruleset) -> tuple[Faces, ...]:
    """List the sets that the house rules add, in order and without repeats."""
    built_in = without_house_rules(rules)  # so a rule may read sets by the rules that it is handed
    rows = [faces for rule in house_rules_with(rules, "extra_sets") for faces in _sets_added_by(rule, built_in)]
    return tuple(dict.fromkeys(rows))


@lru_cache(maxsize=64, typed=True)  # a turn_rules method may make the same ruleset on every turn
def _sets_added_by(rule: Any, rules: Ruleset) -> tuple[Faces, ...]:
    name = f"house rule {quote(rule.name)}"
    if special := [field for field in SPECIAL_JOKERS if getattr(rules, field)]:
        raise RummikubError(f"The {name} has extra_sets, which cannot be used in a box that has {listed(special)}")
    rows = require_items(rule.extra_sets(rules), f"The answer of extra_sets in {name}", MAX_EXTRA_SETS, "rows of tiles")
    box, sets = box_of(rules), []
    for number, row in enumerate(rows, 1):
        try:
            faces = _read_faces(row, box)
        except RummikubError as error:
            error.args = (f"Row {number} of extra_sets in {name} is wrong: {error}",)
            raise
        if not readings_of(faces, box):
            sets.append(faces)
    return tuple(sets)


def _read_faces(row: Any, box: Box) -> Faces:
    faces = unpinned(Reader("the extra sets", box).row(row))
    if problem := problem_with_faces(faces):
        raise RummikubError(f"{quote(write_row(faces))} {problem}")
    box.require(pack(faces), "in the row")
    return faces


def problem_with_faces(faces: Faces) -> str | None:
    """Say why some tiles cannot be an extra set in any box, as the rest of a sentence about them."""
    if len(faces) < MIN_SET_SIZE:
        return f"has {counted(len(faces), 'tile')}, and a set needs at least {MIN_SET_SIZE}"
    if any(map(is_joker, faces)):
        return "has a joker. List numbered tiles only: a joker may then stand for any of them"
    if repeated := [TEXTS[code] for code, copies in Counter(faces).items() if copies > 1]:
        return f"has {listed(repeated)} more than once"
    return None
