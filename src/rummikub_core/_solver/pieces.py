"""The sets that the exact search chooses one by one, because the kernel cannot see what the rules ask of them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from .._counts import codes_in, count_of, mask_of
from .._sets.candidates import fewest_jokers_if_whole, groups_of, longest_whole_run, runs_of
from .._sets.readings import MIN_SET_SIZE, Reading
from .._sets.sets import SetKind
from .._tiles import code_of
from .._validation.jokers.shapes import Shape, shapes_of
from .._validation.jokers.tracing import Role, has_left
from .cases import Case
from .grid import cell_of
from .kernel import Budget
from .position import Position


class Piece(NamedTuple):
    """A set after, with a role for each of its jokers."""

    reading: Reading
    cells: int
    """Its numbered tiles, in a supply that starts at its lowest face."""
    counted: int
    """Those of them that count as rack tiles beside a retrieved joker."""
    staying: int
    """A bit for each of the case's staying jokers that is here."""
    retrieved: int
    from_rack: int
    value: int
    faces: int
    repeats: tuple[int, ...]
    """The faces of each old set that the table after must have once more than before, for this set to be new."""


class Pieces:
    """The pieces of one case, listed on demand by their lowest face."""

    def __init__(
        self, position: Position, case: Case, most: int, rack_jokers: int, watched: list[int], budget: Budget
    ) -> None:
        """`most` has the counts of the numbered tiles that may be laid; `watched`, the faces of some old sets."""
        self._position, self._case, self._budget = position, case, budget
        self._rack_jokers, self._watched = rack_jokers, watched
        self._jokers = len(case.staying) + case.retrieved + rack_jokers
        table = position.table
        self._stock = most if position.table_is_closed else most + table._counts
        self._present = mask_of(self._stock)
        self._countable = mask_of(most - case.replacements)
        self._only_on_rack = self._countable & ~mask_of(position.table._counts + case.replacements)
        self._rack_tiles = position.rules.joker_rack_tiles if case.retrieved and case.shapes else 0
        self._olds: list[int] = []
        if case.shapes and position.rules.joker_needs_new_set:
            self._olds = [each._numbered for each in table if not each._reading.joker_numbers]
            self._olds += [shape.faces for shape in case.shapes]
        self._by_first: dict[int, list[Piece]] = {}

    def copies_before(self, faces: int) -> int:
        """Count the sets before that include these faces."""
        return sum([not faces & ~old for old in self._olds])

    def starting_at(self, first: int) -> list[Piece]:
        """List the pieces whose lowest face is `first`."""
        if first not in self._by_first:
            self._by_first[first] = [piece for each in self._readings(first) for piece in self._pieces(each, first)]
        return self._by_first[first]

    def _readings(self, first: int) -> Iterator[Reading]:
        """Yield the sets worth choosing. A long run is left out where its two halves would do as well."""
        box, present, jokers = self._position.box, self._present, self._jokers
        wild = jokers - len(self._case.staying)
        anchors = [1 << face for _, face in self._case.staying] + self._watched
        yield from groups_of(first, present, jokers, box)
        for color in range(box.colors):
            start = code_of(color, first)
            for length in range(MIN_SET_SIZE, box.highest - first + 2):
                faces = (1 << length) - 1 << start
                if (faces & ~present).bit_count() > jokers:
                    break
                if any(not anchor & ~faces for anchor in anchors):
                    yield from runs_of(range(start, start + length), present, jokers)
                elif self._rack_tiles:
                    yield from runs_of(range(start, start + length), present, wild)
                elif length <= longest_whole_run(wild):
                    yield from runs_of(range(start, start + length), present, wild, fewest_jokers_if_whole(length))

    def _pieces(self, reading: Reading, first: int) -> Iterator[Piece]:
        box, table_is_closed = self._position.box, self._position.table_is_closed
        if not (reading.joker_numbers or self._watched or table_is_closed):
            return
        self._budget.spend()
        cells = self._cells(sum([1 << code for code in reading.numbered]), first)
        seen = set()
        for shape in shapes_of(reading, box.colors):
            covers = tuple([not faces & ~shape.faces for faces in self._watched])
            if not (reading.joker_numbers or any(covers) or table_is_closed):
                return
            for roles in product(*[self._roles(face) for face in shape.joker_faces]):
                self._budget.spend()
                stayers = [role for role in roles if role >= 0]
                retrieved, from_rack = roles.count(Role.RETRIEVED), roles.count(Role.FROM_RACK)
                staying = sum({1 << role for role in stayers})
                if (
                    retrieved > self._case.retrieved
                    or from_rack > self._rack_jokers
                    or staying.bit_count() < len(stayers)
                ):
                    continue
                repeats = self._repeats(shape, roles)
                effect = staying, retrieved, covers, repeats
                if repeats is None or effect in seen or not self._keeps_locks(shape, stayers):
                    continue
                seen.add(effect)
                needed = max(0, self._rack_tiles - from_rack) if retrieved else 0
                for counted in self._ways_to_count(shape.set._numbered, needed):
                    if stayers or any(covers) or not _has_a_run_to_spare(shape, counted):
                        yield Piece(
                            reading,
                            cells,
                            self._cells(counted, first),
                            staying,
                            retrieved,
                            from_rack,
                            shape.set.value,
                            shape.faces,
                            repeats,
                        )

    def _cells(self, tiles: int, first: int) -> int:
        return sum([cell_of(code, first, self._position.box) for code in codes_in(tiles)])

    def _ways_to_count(self, tiles: int, needed: int) -> Iterator[int]:
        """Yield masks of tiles to count as from the rack. Those that can come from nowhere else always count."""
        certain = tiles & self._only_on_rack if needed else 0
        others = codes_in(tiles & self._countable & ~certain) if needed else []
        for codes in combinations(others, max(0, needed - certain.bit_count())):
            self._budget.spend()
            yield sum([1 << code for code in (*codes_in(certain)[:needed], *codes)])

    def _roles(self, face: int) -> list[int]:
        roles: list[int] = [index for index, (_, stays_on) in enumerate(self._case.staying) if stays_on == face]
        return roles + [Role.RETRIEVED] * bool(self._case.retrieved) + [Role.FROM_RACK] * bool(self._rack_jokers)

    def _keeps_locks(self, shape: Shape, stayers: list[int]) -> bool:
        if not self._position.rules.joker_locks_set:
            return True
        case = self._case
        owners = {case.staying[index][0] for index in stayers}
        room = shape.faces
        for owner in owners:
            if case.shapes[owner].faces & ~room:
                return False
            room ^= case.shapes[owner].faces
        return sum([owner in owners for owner, _ in case.staying]) == len(stayers)

    def _repeats(self, shape: Shape, roles: tuple[int, ...]) -> tuple[int, ...] | None:
        """List the old sets that this one is with a joker added, or give None if one of them cannot be repeated."""
        repeats = set()
        for face, role in zip(shape.joker_faces, roles, strict=True):
            if role == Role.RETRIEVED or (
                role >= 0 and has_left(self._case.shapes[self._case.staying[role][0]], shape)
            ):
                others = shape.faces ^ 1 << face
                repeats.update([old for old in self._olds if not old & ~others])
        for old in repeats:
            copies = self.copies_before(old) + 1
            if sum([max(0, copies - count_of(self._stock, code)) for code in codes_in(old)]) >= self._jokers:
                return None
        return tuple(sorted(repeats))


def _has_a_run_to_spare(shape: Shape, counted: int) -> bool:
    """Say whether three plain tiles could come off one end of a run, and be left to the kernel."""
    run, numbered = shape.set, shape.set._numbered
    if run.kind is not SetKind.RUN or len(run) < 2 * MIN_SET_SIZE or numbered.bit_count() == MIN_SET_SIZE:
        return False
    ends = (0b111 << run.faces[0]._code, 0b111 << run.faces[-MIN_SET_SIZE]._code)
    return any(not end & (counted | ~numbered) for end in ends)
