"""Narrowing down a case whose best table, by the kernel, breaks a rule.

A branch has some whole sets fixed, and leaves the rest to the kernel. It is split on the joker that looks wrong:
either one of the legal sets with a joker on that spot is on the table, or no joker is on that spot. Other splits
fix the sets of an initial meld, and the repeats of old sets that make a joker's set new.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from .._counts import codes_in, includes, less, mask_of, union
from .._sets.candidates import fewest_jokers_if_whole, groups_of, runs_of
from .._sets.readings import MIN_SET_SIZE, Reading
from .._sets.sets import Set
from .._tiles import code_of, number_of
from .cases import Case, numbered
from .dressing import Dressed
from .grid import Spot, spots_of
from .kernel import Budget
from .melds import Melds
from .pieces import Piece, Pieces
from .position import Position

_WIDEST_COMPARED = 40


class Owed(NamedTuple):
    """What the sets that are not fixed yet have to provide."""

    fewest: int
    most: int
    """The counts of numbered tiles to lay, at least and at most."""
    uncountable: int
    """Those of `fewest` that cannot count as rack tiles beside a retrieved joker."""
    staying: int
    """A bit for each of the case's staying jokers."""
    retrieved: int
    from_rack: int
    points: int
    """Points for the initial meld, from sets with no face above `top`."""
    top: int
    banned: int = 0
    """Spots where no joker may be, unless it stays."""
    repeats: frozenset[int] = frozenset()
    covered: tuple[int, ...] = ()
    """Each repeatable old set, once for each fixed set that includes it."""


class Branch(NamedTuple):
    """The tables of a case that have these sets."""

    sets: tuple[Set, ...]
    owed: Owed


def whole_case(position: Position, case: Case) -> Branch:
    """Give the branch with nothing fixed."""
    closed = position.table_is_closed
    on_table = 0 if closed else numbered(position.table._counts)
    uncountable = on_table + case.replacements if position.rules.joker_rack_tiles else 0
    staying, points = (1 << len(case.staying)) - 1, position.rules.initial_meld if closed else 0
    tiles = on_table + case.fewest, on_table + case.most, uncountable
    return Branch((), Owed(*tiles, staying, case.retrieved, case.rack_jokers, points, position.box.highest))


class Splitter:
    """Splits the branches of one case."""

    def __init__(self, position: Position, case: Case, budget: Budget) -> None:
        self._box, self._case = position.box, case
        self._pieces = Pieces(position, case, budget)
        self._melds = Melds(case.most + case.rack_jokers, position.box, budget)
        self._seen: set[Owed] = set()

    def split(self, branch: Branch, dressed: Dressed) -> Iterator[Branch]:
        """Yield branches that hold this one's best legal table. `dressed` has the kernel's sets for it."""
        for child in self._children(branch, dressed):
            if child.owed not in self._seen:
                self._seen.add(child.owed)
                yield child

    def _children(self, branch: Branch, dressed: Dressed) -> Iterator[Branch]:
        owed = branch.owed
        if owed.points:
            return self._for_the_meld(branch)
        for old in sorted(owed.repeats):
            if owed.covered.count(old) < self._pieces.repeatable[old]:
                return self._for_a_repeat(branch, old)

        needed = [(index, spot) for index, each in enumerate(dressed.relaxed) for spot in spots_of(each)]
        staying = [(dressed.homes.get(joker), joker) for joker in codes_in(owed.staying)]
        splits: list[tuple[int | None, Iterator[Branch]]]
        splits = [(index, self._on_spot(branch, spot)) for index, spot in needed]
        splits += [(index, self._for_a_staying_joker(branch, joker)) for index, joker in staying]
        suspects = [split for index, split in splits if index is None or not self._looks_legal(branch, dressed, index)]
        if suspects:
            return _narrowest(suspects)
        if owed.retrieved + owed.from_rack > len(needed):  # a spare joker found no place
            numbers = range(1, self._box.highest + 1)
            return self._fixing(branch, (each for each in self._candidates(owed, numbers, -1) if each.spots))
        return _narrowest([split for _, split in splits])

    def _looks_legal(self, branch: Branch, dressed: Dressed, index: int) -> bool:
        staying = sum([1 << joker for joker, home in dressed.homes.items() if home == index])
        pieces = self._pieces.of(dressed.readings[index])
        return any(each.staying == staying and not each.repeats and self._fix(branch, each) for each in pieces)

    def _on_spot(self, branch: Branch, spot: Spot) -> Iterator[Branch]:
        owed = branch.owed
        pieces = (
            self._candidates(owed, (number_of(spot.face),), 0)
            if spot.in_group
            else self._candidates(owed, (), 1 << spot.face)
        )
        yield from self._fixing(branch, (each for each in pieces if each.spots & spot.bit))
        yield Branch(branch.sets, owed._replace(banned=owed.banned | spot.bit))

    def _for_a_staying_joker(self, branch: Branch, joker: int) -> Iterator[Branch]:
        face = self._case.staying[joker][1]
        pieces = self._candidates(branch.owed, (number_of(face),), 1 << face)
        return self._fixing(branch, (each for each in pieces if each.staying >> joker & 1))

    def _for_a_repeat(self, branch: Branch, old: int) -> Iterator[Branch]:
        owed = branch.owed
        lowest = codes_in(old)[0]
        pieces = self._candidates(owed, (number_of(lowest),), 1 << lowest)
        return self._fixing(branch, (each for each in pieces if not old & ~each.shape.faces))

    def _for_the_meld(self, branch: Branch) -> Iterator[Branch]:
        owed = branch.owed
        for top, reading in self._melds.next_sets(owed.top, owed.most + owed.from_rack, owed.points):
            yield from self._fixing(Branch(branch.sets, owed._replace(top=top)), self._pieces.of(reading))

    def _candidates(self, owed: Owed, group_numbers: Iterable[int], run_faces: int) -> Iterator[Piece]:
        """Yield the groups of some numbers, and then the runs with one of a mask of faces, the shortest first."""
        box, present = self._box, mask_of(owed.most)
        jokers = owed.staying.bit_count() + owed.retrieved + owed.from_rack
        # A long run does no better than its halves, unless it holds rack tiles, a staying joker or a repeat.
        anchors = [1 << self._case.staying[index][1] for index in codes_in(owed.staying)] + [*self._pieces.repeatable]
        any_length = bool(self._pieces.rack_tiles and owed.retrieved)

        def runs() -> Iterator[Reading]:
            for length in range(MIN_SET_SIZE, box.highest + 1):
                for color in range(box.colors):
                    for start in range(code_of(color, 1), code_of(color, box.highest - length + 1) + 1):
                        faces = (1 << length) - 1 << start
                        if faces & run_faces and (faces & ~present).bit_count() <= jokers:
                            anchored = any_length or any(not anchor & ~faces for anchor in anchors)
                            fewest = 0 if anchored else fewest_jokers_if_whole(length)
                            yield from runs_of(range(start, start + length), present, jokers, fewest)

        for reading in chain(*[groups_of(number, present, jokers, box) for number in group_numbers], runs()):
            yield from (each for each in self._pieces.of(reading) if not self._pieces.has_a_run_to_spare(each))

    def _fixing(self, branch: Branch, pieces: Iterable[Piece]) -> Iterator[Branch]:
        return filter(None, (self._fix(branch, piece) for piece in pieces))

    def _fix(self, branch: Branch, piece: Piece) -> Branch | None:
        """Add a piece to a branch, if there are tiles and jokers left for it."""
        owed, whole = branch.owed, piece.shape.set
        tiles = numbered(whole._counts)
        if piece.staying & ~owed.staying or piece.retrieved > owed.retrieved or piece.from_rack > owed.from_rack:
            return None
        if piece.spots & owed.banned or not includes(owed.most, tiles):
            return None
        if not includes(owed.most - owed.uncountable, piece.counted):
            return None
        uncountable = less(owed.uncountable, tiles - piece.counted)
        covers = [old for old in self._pieces.repeatable if not old & ~piece.shape.faces]
        left = Owed(
            fewest=union(less(owed.fewest, tiles), uncountable),
            most=owed.most - tiles,
            uncountable=uncountable,
            staying=owed.staying ^ piece.staying,
            retrieved=owed.retrieved - piece.retrieved,
            from_rack=owed.from_rack - piece.from_rack,
            points=max(0, owed.points - whole.value),
            top=owed.top,
            banned=owed.banned,
            repeats=owed.repeats | piece.repeats,
            covered=tuple(sorted((*owed.covered, *covers))),
        )
        return Branch((*branch.sets, whole), left)


def _narrowest(splits: list[Iterator[Branch]]) -> Iterator[Branch]:
    """Pick the split with fewest branches, by drawing from each in turn until one ends."""
    drawn: list[list[Branch]] = [[] for _ in splits]
    for _ in range(_WIDEST_COMPARED if len(splits) > 1 else 0):
        for branches, split in zip(drawn, splits, strict=True):
            if (branch := next(split, None)) is None:
                return iter(branches)
            branches.append(branch)
    return chain(drawn[0], splits[0])
