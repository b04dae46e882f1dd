"""Whole sets with a role for each joker, such that the joker rules can still be met."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from .._counts import codes_in, count_of, mask_of, pack
from .._sets.readings import MIN_SET_SIZE, Reading
from .._sets.sets import SetKind
from .._validation.jokers.shapes import Shape, shapes_of
from .._validation.jokers.tracing import Role, has_left
from .cases import Case
from .grid import Spot
from .kernel import Budget
from .position import Position


class Piece(NamedTuple):
    """A set after, with a role for each of its jokers."""

    shape: Shape
    counted: int
    """The counts of its tiles that count as rack tiles beside a retrieved joker."""
    staying: int
    """A bit for each of the case's staying jokers that is here."""
    retrieved: int
    from_rack: int
    spots: int
    """Where its other jokers are."""
    repeats: frozenset[int]
    """The old sets that the table after must have once more than before, for this set to be new."""


class Pieces:
    """The pieces of one case. Old sets go by the masks of their faces."""

    def __init__(self, position: Position, case: Case, budget: Budget) -> None:
        self._rules, self._case, self._budget = position.rules, case, budget
        self._countable = mask_of(case.most - case.replacements)
        self._only_on_rack = self._countable & ~mask_of(position.table._counts + case.replacements)
        self.rack_tiles = position.rules.joker_rack_tiles if case.shapes else 0
        self._olds: list[int] = []
        if case.shapes and position.rules.joker_needs_new_set:
            self._olds = [each._numbered for each in position.table if not each._reading.joker_numbers]
            self._olds += [shape.faces for shape in case.shapes]
        stock, jokers = position.table._counts + case.most, len(case.staying) + case.wild
        self.repeatable: dict[int, int] = {}
        """For each old set that there are tiles to repeat, how many sets after must include it for that."""
        for old in self._olds:
            copies = sum([not old & ~other for other in self._olds]) + 1
            if sum([max(0, copies - count_of(stock, code)) for code in codes_in(old)]) < jokers:
                self.repeatable[old] = copies
        self._known: dict[Reading, list[Piece]] = {}

    def of(self, reading: Reading) -> list[Piece]:
        """List the different pieces that a set can be."""
        self._budget.spend()
        if reading not in self._known:
            self._known[reading] = list(self._pieces(reading))
        return self._known[reading]

    def has_a_run_to_spare(self, piece: Piece) -> bool:
        """Say whether three plain tiles could come off one end of a run, and be left to the kernel."""
        run, faces = piece.shape.set, piece.shape.faces
        if run.kind is not SetKind.RUN or len(run) < 2 * MIN_SET_SIZE or run._numbered.bit_count() == MIN_SET_SIZE:
            return False
        needed = ~run._numbered | mask_of(piece.counted)
        homes = [self._case.shapes[self._case.staying[index][0]].faces for index in codes_in(piece.staying)]
        for old in homes + [old for old in self.repeatable if not old & ~faces]:
            needed |= old
        return any(not needed & 0b111 << run.faces[end]._code for end in (0, -MIN_SET_SIZE))

    def _pieces(self, reading: Reading) -> Iterator[Piece]:
        case, seen = self._case, set()
        for shape in shapes_of(reading, self._rules.colors):
            covers = tuple([not old & ~shape.faces for old in self.repeatable])
            for roles in product(*map(self._roles, shape.joker_faces)):
                self._budget.spend()
                stayers = [role for role in roles if role >= 0]
                retrieved, from_rack = roles.count(Role.RETRIEVED), roles.count(Role.FROM_RACK)
                if retrieved > case.retrieved or from_rack > case.rack_jokers or not self._may_stay(shape, stayers):
                    continue
                repeats = self._repeats(shape, roles)
                staying = sum([1 << role for role in stayers])
                if repeats <= self.repeatable.keys() and (effect := (staying, retrieved, covers, repeats)) not in seen:
                    seen.add(effect)
                    wild = [face for face, role in zip(shape.joker_faces, roles, strict=True) if role < 0]
                    spots = sum({Spot(face, shape.set.kind is SetKind.GROUP).bit for face in wild})
                    for counted in self._ways_to_count(shape, self.rack_tiles - from_rack if retrieved else 0):
                        yield Piece(shape, counted, staying, retrieved, from_rack, spots, repeats)

    def _roles(self, face: int) -> list[int]:
        roles: list[int] = [index for index, (_, stays_on) in enumerate(self._case.staying) if stays_on == face]
        return roles + [Role.RETRIEVED] * bool(self._case.retrieved) + [Role.FROM_RACK] * bool(self._case.rack_jokers)

    def _may_stay(self, shape: Shape, stayers: list[int]) -> bool:
        if not self._rules.joker_locks_set:
            return True
        case, room = self._case, shape.faces
        owners = {case.staying[index][0] for index in stayers}
        for owner in owners:
            if case.shapes[owner].faces & ~room:
                return False
            room ^= case.shapes[owner].faces
        return sum([owner in owners for owner, _ in case.staying]) == len(stayers)

    def _repeats(self, shape: Shape, roles: tuple[int, ...]) -> frozenset[int]:
        """Give the old sets that this one is, but for a joker that has left its own set."""
        case = self._case
        return frozenset(
            old
            for face, role in zip(shape.joker_faces, roles, strict=True)
            if role == Role.RETRIEVED or (role >= 0 and has_left(case.shapes[case.staying[role][0]], shape))
            for old in self._olds
            if not old & ~shape.without(face)
        )

    def _ways_to_count(self, shape: Shape, needed: int) -> Iterator[int]:
        """Yield the counts of tiles to count as from the rack. Those that can come from nowhere else go first."""
        if needed <= 0:
            yield 0
            return
        certain = codes_in(shape.set._numbered & self._only_on_rack)[:needed]
        others = codes_in(shape.set._numbered & self._countable & ~self._only_on_rack)
        for codes in combinations(others, needed - len(certain)):
            self._budget.spend()
            yield pack([*certain, *codes])
