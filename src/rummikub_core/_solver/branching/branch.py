# cython: infer_types=True
"""A table after the turn that is laid in part."""

from __future__ import annotations

from ..._table.sets import Set
from ..._tiles.codes import Code
from ..._tiles.counts import (
    NOTHING,
    Counts,
    Mask,
    count_of,
    includes,
    items_of,
    less,
    only_jokers,
    union,
    without_jokers,
)
from ..bounds.protocol import Supply
from .jokers import NO_REPEATS, Case, Roles


class Branch:
    """The tables that have some fixed sets. The other fields say what the rest of such a table has to do."""

    __slots__ = (
        "banned", "breaks", "case", "claimed", "fewest", "freed", "kept", "laid", "most", "rack_jokers", "repeats",
        "retrieved", "sets", "staying",
    )  # fmt: skip

    case: Case
    sets: tuple[Set, ...]
    kept: tuple[Set, ...]
    breaks: int
    """The sets before that are neither broken nor in a fixed set, and how many of those may still be broken."""
    fewest: Counts
    most: Counts
    """The tiles that the play lays from the rack, at least and at most. Both have the same jokers."""
    freed: Counts
    laid: Counts
    """The tiles of the broken sets, and the loose tiles that the fixed sets have used."""
    claimed: Counts
    """The played tiles that a joker rule has counted already, since none may count twice."""
    staying: int
    retrieved: Counts
    rack_jokers: Counts
    """The loose jokers that are in no fixed set. Those that stay have a bit each, for their index in the case."""
    banned: int
    """The spots where no joker may be, unless it stays."""
    repeats: frozenset[Mask]
    """The sets before that the table after must have once more, for a joker's set to be new."""

    def copy(self) -> Branch:
        """Give a branch like this one, to be narrowed."""
        twin = Branch.__new__(Branch)
        twin.case, twin.sets, twin.kept, twin.breaks = self.case, self.sets, self.kept, self.breaks
        twin.fewest, twin.most, twin.freed, twin.laid = self.fewest, self.most, self.freed, self.laid
        twin.staying, twin.retrieved, twin.rack_jokers = self.staying, self.retrieved, self.rack_jokers
        twin.claimed, twin.banned, twin.repeats = self.claimed, self.banned, self.repeats
        return twin

    def key(self) -> tuple[object, ...]:
        """Give what two branches share if they are the same but for the order of their sets."""
        tiles = self.fewest, self.most, self.freed, self.claimed
        jokers = self.staying, self.retrieved, self.rack_jokers, self.banned, self.repeats
        return self.case, tuple(sorted([each._reading for each in self.sets])), self.kept, tiles, jokers

    def due(self) -> Counts:
        """Give the loose tiles that have to be laid."""
        return less(self.freed + self.fewest, self.laid) if self.laid else self.freed + self.fewest

    def loose(self) -> Counts:
        """Give the loose tiles that may be laid."""
        return self.freed + self.most - self.laid

    def supply(self) -> Supply:
        """Give what is left for a walk to lay. To the walk, a joker that stays is the tile that it stands for."""
        most = without_jokers(self.loose())
        fewest = most if self.fewest == self.most else without_jokers(self.due())
        if self.staying:
            faces = self.case.faces_of(self.staying)
            fewest, most = fewest + faces, most + faces
        return Supply(fewest, most, self.retrieved + self.rack_jokers, self.kept, self.breaks, self.banned)

    def playing(self, tiles: Counts) -> Branch:
        """Give the branch that also plays these tiles."""
        child = self.copy()
        child.fewest = union(self.fewest, tiles)
        return child

    def breaking(self, old: Set) -> Branch:
        """Give the branch that also breaks a kept set, which has no joker."""
        child = self.copy()
        child.kept, child.freed, child.breaks = _without(self.kept, old), self.freed + old._counts, self.breaks - 1
        return child

    def fixing(self, new: Set, held: tuple[Set, ...], roles: Roles) -> list[Branch]:
        """List the ways to fix one more set, which holds some kept sets whole, and whose jokers have these roles."""
        if roles.staying & ~self.staying or roles.spots & self.banned:
            return []
        if not includes(self.retrieved, roles.retrieved) or not includes(self.rack_jokers, roles.rack_jokers):
            return []
        child = self.copy()
        if roles.counted:
            child.claimed += roles.counted
            if not includes(self.most, child.claimed):
                return []
            child.fewest = union(self.fewest, child.claimed)
        child.sets = (*self.sets, new)
        child.staying, child.repeats = self.staying ^ roles.staying, self.repeats | roles.repeats
        child.retrieved, child.rack_jokers = self.retrieved - roles.retrieved, self.rack_jokers - roles.rack_jokers
        return child._laying(new._counts, held)

    def without(self, tiles: Counts, held: tuple[Set, ...]) -> list[Branch]:
        """List what a set of these tiles could leave, whatever its jokers' roles. It serves only to be bounded."""
        ways = self.copy()._laying(tiles, held)
        if only_jokers(tiles):
            for way in ways:
                way.staying, way.retrieved, way.rack_jokers = 0, NOTHING, only_jokers(way.loose())
        return ways

    def _laying(self, tiles: Counts, held: tuple[Set, ...]) -> list[Branch]:
        """Take the tiles of a set out of this new branch."""
        for old in held:
            self.kept, tiles = _without(self.kept, old), tiles - old._counts
        self.laid += tiles
        return self._supplying([code for code, _ in items_of(without_jokers(tiles))] if self.breaks else [])

    def _supplying(self, codes: list[Code]) -> list[Branch]:
        """List the ways to get these tiles for the newest set: each is loose, or else a kept set is broken for it."""
        if not codes or not self.breaks:
            return [self] if includes(self.freed + self.most, self.laid) else []
        code, ways = codes[0], []
        if count_of(self.laid, code) <= count_of(self.freed + self.most, code):
            ways += self._supplying(codes[1:])
        if count_of(self.laid, code) > count_of(self.freed + self.fewest, code):
            for old in dict.fromkeys(self.kept):
                if not old._jokers and code in old._reading.codes:
                    ways += self.breaking(old)._supplying(codes)
        return ways


def root_of(
    case: Case, fewest: Counts, most: Counts, sets: tuple[Set, ...], kept: tuple[Set, ...], breaks: int
) -> Branch:
    """Make the branch that has all the tables of a case, with these sets fixed and these kept."""
    root = Branch.__new__(Branch)
    root.case, root.sets, root.kept, root.breaks = case, sets, kept, breaks
    root.fewest, root.most = union(fewest, case.replacements) if case.replacements else fewest, most
    root.freed, root.laid, root.claimed = case.freed, NOTHING, case.claimed
    root.staying, root.retrieved = (1 << len(case.staying)) - 1, case.retrieved
    root.rack_jokers, root.banned, root.repeats = only_jokers(most) + case.unruled, 0, NO_REPEATS
    return root


def _without(sets: tuple[Set, ...], old: Set) -> tuple[Set, ...]:
    index = sets.index(old)
    return sets[:index] + sets[index + 1 :]
