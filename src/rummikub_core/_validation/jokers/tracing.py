"""What a tracing is made of: the jokers before, and the role of each joker after."""

from __future__ import annotations

import enum
from typing import NamedTuple

from ..._rules import JokerRelease, Ruleset
from .newness import Side
from .shapes import Domain, Shape, replacement
from .supply import Demand


class Role(enum.IntEnum):
    """Where a joker after came from. One that stays has the index of its joker before instead."""

    RETRIEVED = -1
    FROM_RACK = -2


class Use(NamedTuple):
    """A role for each joker of one row after."""

    shape: Shape
    roles: tuple[int, ...]
    staying: int
    """A bit for each joker before that stays here."""
    claimed: int
    """A bit for each joker before that may stay nowhere else."""
    doubt: int
    """What `newness` could not decide."""


class Stock(NamedTuple):
    """The counts that replacements and rack tiles are drawn from."""

    played: int
    after: int

    def replacements(self, rules: Ruleset) -> int:
        """Give the tiles that may replace a joker."""
        return self.played if rules.joker_release is JokerRelease.RACK else self.after


class OldJoker(NamedTuple):
    """A joker on the table before."""

    owner: int
    """The index of its set among those that have jokers."""
    domain: Domain
    place: int
    """Its index among the jokers of its set."""

    def faces(self) -> set[int]:
        """Give every face that it may have: in a group, any missing colour."""
        if len(self.domain) == 1:
            return {self.domain[0].joker_faces[self.place]}
        return {face for shape in self.domain for face in shape.joker_faces}

    def demand(self, rules: Ruleset) -> Demand:
        """Say what it takes to retrieve it."""
        tiles = needed = 0
        for shape in self.domain:
            needed = replacement(shape, shape.joker_faces[self.place], rules)
            tiles |= needed
        return tiles, needed.bit_count()


def old_jokers(before: Side) -> list[OldJoker]:
    """List the jokers before."""
    return [
        OldJoker(owner, domain, place)
        for owner, domain in enumerate(before.domains)
        for place in range(len(domain[0].joker_faces))
    ]


def has_left(old: Shape, new: Shape) -> bool:
    """Say whether a joker that keeps its face has left its set all the same."""
    return not old.set._numbered & new.set._numbered


def rack_tile_demand(use: Use, rules: Ruleset) -> Demand:
    """Say which played tiles a row with a retrieved joker has to hold."""
    return use.shape.set._numbered, max(0, rules.joker_rack_tiles - use.roles.count(Role.FROM_RACK))
