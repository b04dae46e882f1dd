"""Narrowing down a case whose best table, by the walk, breaks a rule.

A branch has some whole sets fixed, and leaves the rest to the walk. It is split on the joker that looks wrong:
either one of the legal sets with a joker on that spot is on the table, or no joker is on that spot. Other splits
fix the sets of an initial meld, and the repeats of old sets that make a joker's set new.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Final

from ..._rules.box import Box
from ..._table.candidates import fewest_jokers_if_whole, groups_of, runs_of
from ..._table.readings import MIN_SET_SIZE, Reading
from ..._table.sets import Set
from ..._tiles.codes import JOKER_CODE, Code, color_index_of, number_of
from ..._tiles.counts import (
    BIT,
    EMPTY_MASK,
    NOTHING,
    ONE,
    Counts,
    Mask,
    any_of,
    codes_in,
    includes,
    less,
    mask_of,
    union,
)
from ..budget import Budget
from ..position import Position
from ..walk.grid import spot_of
from ..walk.strips import Lines, Strip, lines_of
from .cases import Case
from .guesses import Guess
from .melds import Melds
from .pieces import NO_REPEATS, Piece, Pieces

_WIDEST_COMPARED: Final = 40


class Branch:
    """The tables of a case that have some fixed sets. Its other fields say what the rest have to provide."""

    __slots__ = (
        "banned", "case", "covered", "fewest", "from_rack", "guess", "most", "points", "rack", "rack_jokers", "repeats",
        "retrieved", "sets", "staying", "top", "uncountable",
    )  # fmt: skip

    case: Case
    rack: Counts
    rack_jokers: int
    """The numbered tiles that the play may lay, and the jokers that it does."""
    sets: tuple[Set, ...]
    guess: Guess | None
    """The walk's best sets for the rest, if they gave no legal table."""

    fewest: Counts
    most: Counts
    """The numbered tiles to lay, at least and at most."""
    uncountable: Counts
    """Those of `fewest` that cannot count as rack tiles beside a retrieved joker."""
    staying: int
    """A bit for each of the case's staying jokers."""
    retrieved: int
    from_rack: int
    points: int
    top: int
    """Points for the initial meld, from sets with no face above `top`."""
    banned: int
    """Spots where no joker may be, unless it stays."""
    repeats: frozenset[Mask]
    covered: tuple[Mask, ...]
    """Each repeatable old set, once for each fixed set that includes it."""

    def copy(self) -> Branch:
        """Give a branch like this one, to be narrowed."""
        twin = new_branch(self.case, self.rack, self.rack_jokers, self.sets)
        twin.fewest, twin.most, twin.uncountable = self.fewest, self.most, self.uncountable
        twin.staying, twin.retrieved, twin.from_rack = self.staying, self.retrieved, self.from_rack
        twin.points, twin.top, twin.banned = self.points, self.top, self.banned
        twin.repeats, twin.covered = self.repeats, self.covered
        return twin

    def owed(self) -> tuple[object, ...]:
        """Give what is left to provide. Two branches of a case that agree in this are as good as each other."""
        jokers = self.staying, self.retrieved, self.from_rack, self.banned
        tiles = self.rack, self.fewest, self.most, self.uncountable
        return tiles, jokers, self.points, self.top, self.repeats, self.covered

    def with_piece(self, piece: Piece) -> Branch | None:
        """Fix one more set, if there are tiles and jokers left for it."""
        if piece.staying & ~self.staying or piece.retrieved > self.retrieved or piece.from_rack > self.from_rack:
            return None
        if piece.spots & self.banned or not includes(self.most, piece.tiles):
            return None
        if piece.counted and not includes(self.most - self.uncountable, piece.counted):
            return None
        child, whole = self.copy(), piece.coloring.set
        child.sets = (*self.sets, whole)
        child.fewest, child.most = less(self.fewest, piece.tiles), self.most - piece.tiles
        if self.uncountable:
            child.uncountable = less(self.uncountable, piece.tiles - piece.counted)
            child.fewest = union(child.fewest, child.uncountable)
        child.staying ^= piece.staying
        child.retrieved -= piece.retrieved
        child.from_rack -= piece.from_rack
        child.points = max(0, self.points - whole.value)
        child.repeats, child.covered = self.repeats | piece.repeats, tuple(sorted(self.covered + piece.covers))
        return child


def new_branch(case: Case, rack: Counts, rack_jokers: int, sets: tuple[Set, ...]) -> Branch:
    """Make a branch that owes all the jokers of a case. The caller sets the tiles and the points."""
    branch = Branch.__new__(Branch)
    branch.case, branch.rack, branch.rack_jokers, branch.sets, branch.guess = case, rack, rack_jokers, sets, None
    branch.staying, branch.retrieved, branch.from_rack = (1 << len(case.staying)) - 1, case.retrieved, rack_jokers
    branch.uncountable, branch.banned, branch.repeats, branch.covered = NOTHING, 0, NO_REPEATS, ()
    return branch


class Splitter:
    """Splits the branches of one case."""

    def __init__(self, position: Position, whole: Branch, budget: Budget) -> None:
        self._box, self._case = position.box, whole.case
        self._lines: Lines = lines_of(position.box)
        self._locks = position.rules.joker_locks_set
        self._pieces = Pieces(position, whole.case, whole.rack, whole.rack_jokers, budget)
        self._melds = Melds(position.box, budget)
        self._seen: set[tuple[object, ...]] = set()

    def split(self, branch: Branch) -> Iterator[Branch]:
        """Yield branches that hold the best legal table of one whose guess failed."""
        assert branch.guess is not None
        for child in self._children(branch, branch.guess):
            if (owed := child.owed()) not in self._seen:
                self._seen.add(owed)
                yield child

    def _children(self, branch: Branch, guess: Guess) -> Iterator[Branch]:
        if branch.points:
            return self._for_the_meld(branch)
        for old in sorted(branch.repeats):
            if branch.covered.count(old) < self._pieces.repeatable[old]:
                return self._including(branch, old)

        splits, suspects, wild = [], self._for_stayers(branch, guess.homeless), 0
        for strip in guess.strips:
            if self._lines.is_circle(strip):
                return self._for_a_tile(branch, self._lines.faces(strip, 1)[0])
            if strip.jokers:
                here = [self._on_spot(branch, face, not strip.is_run) for face in self._lines.faces(strip, strip.wild)]
                wild += len(here)
                here += self._for_stayers(branch, strip.stayers)
                splits += here
                if not self._looks_legal(branch, strip):
                    suspects += here
        if not suspects and branch.retrieved + branch.from_rack > wild:
            return self._for_a_spare_joker(branch)
        return _narrowest(suspects or splits)

    def _looks_legal(self, branch: Branch, strip: Strip) -> bool:
        for piece in self._pieces.of(self._lines.set_of(strip)._reading):
            if piece.staying == strip.stayers and not piece.repeats and branch.with_piece(piece) is not None:
                return True
        return False

    def _for_stayers(self, branch: Branch, stayers: int) -> list[Iterator[Branch]]:
        return [self._for_a_stayer(branch, index) for index in range(len(self._case.staying)) if stayers >> index & 1]

    # Each of these yields the branches of one split.

    def _on_spot(self, branch: Branch, face: Code, in_group: bool) -> Iterator[Branch]:
        spot, present = spot_of(face, in_group), mask_of(branch.most)
        if in_group:
            readings = self._groups(branch, number_of(face), present)
        else:
            readings = self._runs(branch, color_index_of(face), BIT[face], present & ~BIT[face])
        yield from _fixing(branch, (piece for piece in self._worth_fixing(readings) if piece.spots & spot))
        child = branch.copy()
        child.banned |= spot
        yield child

    def _for_a_stayer(self, branch: Branch, index: int) -> Iterator[Branch]:
        joker = self._case.staying[index]
        faces = joker.coloring.faces if self._locks else joker.face
        pieces = self._with_faces(branch, faces, mask_of(branch.most) & ~joker.face)
        yield from _fixing(branch, (piece for piece in pieces if piece.staying >> index & 1))

    def _including(self, branch: Branch, faces: Mask) -> Iterator[Branch]:
        pieces = self._with_faces(branch, faces, mask_of(branch.most))
        yield from _fixing(branch, (piece for piece in pieces if not faces & ~piece.coloring.faces))

    def _for_a_tile(self, branch: Branch, face: Code) -> Iterator[Branch]:
        yield from self._including(branch, BIT[face])
        if includes(branch.most - branch.fewest, ONE[face]):
            child = branch.copy()
            child.most, child.rack = branch.most - ONE[face], branch.rack - ONE[face]
            yield child

    def _for_a_spare_joker(self, branch: Branch) -> Iterator[Branch]:
        present = mask_of(branch.most)
        groups = [self._groups(branch, number, present) for number in range(1, self._box.highest + 1)]
        runs = [self._runs(branch, color, EMPTY_MASK, present) for color in range(self._box.colors)]
        yield from _fixing(branch, (piece for piece in self._worth_fixing(chain(*groups, *runs)) if piece.spots))

    def _for_the_meld(self, branch: Branch) -> Iterator[Branch]:
        left = branch.most + ONE[JOKER_CODE] * branch.from_rack
        for top, reading in self._melds.next_sets(branch.top, left, branch.points):
            for child in _fixing(branch, self._pieces.of(reading)):
                child.top = top
                yield child

    # The sets that a split may fix.

    def _with_faces(self, branch: Branch, faces: Mask, present: Mask) -> Iterator[Piece]:
        """Yield the groups, and then the runs, that may have all these faces."""
        codes = codes_in(faces)
        if number_of(codes[0]) == number_of(codes[-1]):
            yield from self._worth_fixing(self._groups(branch, number_of(codes[0]), present))
        yield from self._worth_fixing(self._runs(branch, color_index_of(codes[0]), faces, present))

    def _groups(self, branch: Branch, number: int, present: Mask) -> Iterator[Reading]:
        return groups_of(number, present, _jokers_left(branch), self._box)

    def _runs(self, branch: Branch, color: int, needed: Mask, present: Mask) -> Iterator[Reading]:
        """Yield the runs of a colour that have the `needed` faces, the shortest first."""
        jokers, absent = min(_jokers_left(branch), self._box.jokers_per_set), ~present
        # A long run does no better than its halves, unless it holds rack tiles, a staying joker or a repeat.
        anchors = [joker.face for index, joker in enumerate(self._case.staying) if branch.staying >> index & 1]
        anchors += self._pieces.repeatable
        any_length = self._pieces.counts_rack_tiles and branch.retrieved
        for faces, codes in _stretches(self._box, color):
            if faces & needed == needed and (faces & absent).bit_count() <= jokers:
                anchored = any_length or any(faces & anchor == anchor for anchor in anchors)
                yield from runs_of(codes, present, jokers, 0 if anchored else fewest_jokers_if_whole(len(codes)))

    def _worth_fixing(self, readings: Iterable[Reading]) -> Iterator[Piece]:
        for reading in readings:
            for piece in self._pieces.of(reading):
                if not self._pieces.has_a_run_to_spare(piece):
                    yield piece


def _jokers_left(branch: Branch) -> int:
    return branch.staying.bit_count() + branch.retrieved + branch.from_rack


@lru_cache(maxsize=32)
def _stretches(box: Box, color: int) -> list[tuple[Mask, tuple[Code, ...]]]:
    """List the faces of every run of a colour, the shortest first."""
    codes = box.run_codes[color]
    lengths = range(MIN_SET_SIZE, box.highest + 1)
    runs = [codes[start : start + length] for length in lengths for start in range(len(codes) - length + 1)]
    return [(any_of([BIT[code] for code in run]), run) for run in runs]


def _fixing(branch: Branch, pieces: Iterable[Piece]) -> Iterator[Branch]:
    return filter(None, map(branch.with_piece, pieces))


def _narrowest(splits: list[Iterator[Branch]]) -> Iterator[Branch]:
    """Pick the split with fewest branches, by drawing from each in turn until one ends."""
    drawn: list[list[Branch]] = [[] for _ in splits]
    for _ in range(_WIDEST_COMPARED if len(splits) > 1 else 0):
        for branches, split in zip(drawn, splits, strict=True):
            if (branch := next(split, None)) is None:
                return iter(branches)
            branches.append(branch)
    return chain(drawn[0], splits[0])
