"""Whole sets with a role for each joker, such that the joker rules can still be met."""

from __future__ import annotations

from itertools import combinations, product

from ..._table.readings import GROUP, MIN_SET_SIZE, Reading
from ..._tiles.codes import JOKER_CODE
from ..._tiles.counts import (
    BIT,
    NOTHING,
    Counts,
    Mask,
    any_of,
    code_on,
    codes_in,
    count_of,
    mask_of,
    pack,
    without_jokers,
)
from ..._validation.jokers.colorings import Coloring, colorings_of
from ..._validation.jokers.rules import (
    Role,
    has_left,
    has_room_for,
    looks_added_to,
    rack_tiles_needed,
    repeats_needed,
    replaces_from_rack,
    sets_including,
)
from ..budget import Budget
from ..position import Position
from ..walk.grid import spot_of
from .cases import Case

NO_REPEATS: frozenset[Mask] = frozenset()


class Piece:
    """A set after, with a role for each of its jokers."""

    __slots__ = ("coloring", "counted", "covers", "from_rack", "repeats", "retrieved", "spots", "staying", "tiles")

    coloring: Coloring
    tiles: Counts
    """Its numbered tiles."""
    counted: Counts
    """Those that count as rack tiles beside a retrieved joker."""
    staying: int
    """A bit for each of the case's staying jokers that is here."""
    retrieved: int
    from_rack: int
    spots: int
    """Where those that do not stay are."""
    repeats: frozenset[Mask]
    """The old sets that the table after must have once more than before, for this set to be new."""
    covers: tuple[Mask, ...]
    """The repeatable old sets that it includes."""


class Pieces:
    """The pieces of one case. Old sets go by the masks of their faces."""

    def __init__(self, position: Position, case: Case, rack: Counts, rack_jokers: int, budget: Budget) -> None:
        """The play may lay the numbered tiles `rack`, and lays just `rack_jokers` jokers."""
        self._rules, self._case, self._budget = position.rules, case, budget
        self._box, self._rack_jokers = position.box, rack_jokers
        self.counts_rack_tiles = bool(case.colorings and case.retrieved and position.rules.joker_rack_tiles)
        if self.counts_rack_tiles:
            replacements = case.replacements if replaces_from_rack(position.rules) else NOTHING
            self._countable = mask_of(rack - replacements)
            self._only_on_rack = self._countable & ~mask_of(position.table._counts + replacements)
        self._olds: list[Mask] = []
        if case.colorings and position.rules.joker_needs_new_set:
            self._olds = [each._numbered for each in position.table._sets if not each._jokers]
            self._olds += [coloring.faces for coloring in case.colorings]
        self.repeatable: dict[Mask, int] = {}
        """For each old set that there are tiles to repeat, how many sets after must include it for that."""
        self._stock = position.table._counts + rack
        for old in self._olds:
            if self._can_have(old, repeats_needed(1)):
                copies = repeats_needed(sets_including(old, self._olds))
                if self._can_have(old, copies):
                    self.repeatable[old] = copies
        self._known: dict[Reading, list[Piece]] = {}

    def _can_have(self, old: Mask, copies: int) -> bool:
        """Say whether there are tiles for this many sets that include an old one, with one joker left over."""
        jokers = len(self._case.staying) + self._case.retrieved + self._rack_jokers
        for code in codes_in(old):
            jokers -= max(0, copies - count_of(self._stock, code))
        return jokers > 0

    def of(self, reading: Reading) -> list[Piece]:
        """List the different pieces that a set can be."""
        self._budget.spend()
        pieces = self._known.get(reading)
        if pieces is None:
            pieces = self._known[reading] = []
            if reading.codes.count(JOKER_CODE) <= self._box.jokers_per_set:
                seen: set[object] = set()
                for coloring in colorings_of(reading, self._box.colors):
                    for roles in product(*[self._roles(face) for face in coloring.joker_faces]):
                        self._budget.spend()
                        self._add_pieces(pieces, coloring, roles, seen)
        return pieces

    def has_a_run_to_spare(self, piece: Piece) -> bool:
        """Say whether three plain tiles could come off one end of a run, and be left to the walk."""
        run = piece.coloring.set
        if len(run.tiles) < 2 * MIN_SET_SIZE or run.kind is GROUP or run._numbered.bit_count() == MIN_SET_SIZE:
            return False
        needed = ~run._numbered | mask_of(piece.counted) | any_of(piece.covers)
        for index, joker in enumerate(self._case.staying):
            if piece.staying >> index & 1:
                needed |= joker.coloring.faces
        for end in run.faces[:MIN_SET_SIZE], run.faces[-MIN_SET_SIZE:]:
            if not needed & any_of([BIT[face._code] for face in end]):
                return True
        return False

    def _roles(self, face: Mask) -> list[int]:
        roles = [index for index, joker in enumerate(self._case.staying) if joker.face == face]
        if self._case.retrieved:
            roles.append(Role.RETRIEVED)
        if self._rack_jokers:
            roles.append(Role.FROM_RACK)
        return roles

    def _add_pieces(self, pieces: list[Piece], coloring: Coloring, roles: tuple[int, ...], seen: set[object]) -> None:
        """Add a set with these roles, if the rules allow it and no other roles have had the same effect."""
        staying = 0
        retrieved, from_rack = roles.count(Role.RETRIEVED), roles.count(Role.FROM_RACK)
        for role in roles:
            if role >= 0:
                staying |= 1 << role
        if retrieved > self._case.retrieved or from_rack > self._rack_jokers or not self._may_stay(coloring, staying):
            return
        repeats = self._repeats(coloring, roles)
        if repeats and not repeats.issubset(self.repeatable):
            return
        covers = tuple([old for old in self.repeatable if not old & ~coloring.faces])
        effect = staying, retrieved, covers, repeats
        if effect in seen:
            return
        seen.add(effect)
        spots = 0
        for index in range(len(roles)):
            if roles[index] < 0:
                spots |= spot_of(code_on(coloring.joker_faces[index]), coloring.set.kind is GROUP)
        for counted in self._ways_to_count(coloring, roles):
            piece = Piece()
            piece.coloring, piece.tiles, piece.counted = coloring, without_jokers(coloring.set._counts), counted
            piece.staying, piece.retrieved, piece.from_rack, piece.spots = staying, retrieved, from_rack, spots
            piece.repeats, piece.covers = repeats, covers
            pieces.append(piece)

    def _may_stay(self, coloring: Coloring, staying: int) -> bool:
        """Say whether a set has room for each locked set that these jokers come from, and all its staying jokers."""
        if not staying or not self._rules.joker_locks_set:
            return True
        room, owners = coloring.faces, 0
        for index, joker in enumerate(self._case.staying):
            if staying >> index & 1 and not owners >> joker.owner & 1:
                if not has_room_for(joker.coloring.faces, room):
                    return False
                room ^= joker.coloring.faces
                owners |= 1 << joker.owner
        for index, joker in enumerate(self._case.staying):
            if owners >> joker.owner & 1 and not staying >> index & 1:
                return False
        return True

    def _repeats(self, coloring: Coloring, roles: tuple[int, ...]) -> frozenset[Mask]:
        """Give the old sets that this one is, but for a joker that has left its own set."""
        olds = []
        if self._olds and len(coloring.set.tiles) > MIN_SET_SIZE:
            for index in range(len(roles)):
                face, role = coloring.joker_faces[index], roles[index]
                if role == Role.RETRIEVED or (role >= 0 and has_left(self._case.staying[role].coloring, coloring)):
                    olds += looks_added_to(self._olds, coloring, face)
        return frozenset(olds) if olds else NO_REPEATS

    def _ways_to_count(self, coloring: Coloring, roles: tuple[int, ...]) -> list[Counts]:
        """List the tiles that may count as from the rack. Those that can come from nowhere else always do."""
        needed = rack_tiles_needed(roles, self._rules) if self.counts_rack_tiles else 0
        if not needed:
            return [NOTHING]
        certain = codes_in(coloring.set._numbered & self._only_on_rack)[:needed]
        others = codes_in(coloring.set._numbered & self._countable & ~self._only_on_rack)
        ways = []
        for codes in combinations(others, needed - len(certain)):
            self._budget.spend()
            ways.append(pack([*certain, *codes]))
        return ways
