"""How to divide a branch whose guess was refused into smaller branches that leave out no legal table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from ..._changes.pairing import broken_sets
from ..._table.candidates import Candidates, extra_shapes
from ..._table.readings import GROUP
from ..._table.sets import Set, set_of
from ..._tiles.codes import (
    COLOR_CHANGE_CODE,
    JOKER_CODE,
    MIRROR_CODE,
    Code,
    code_of,
    color_index_of,
    is_joker,
    number_of,
)
from ..._tiles.counts import (
    BIT,
    EMPTY_MASK,
    NOTHING,
    ONE,
    Counts,
    Mask,
    any_of,
    codes_in,
    count_of,
    items_of,
    mask_of,
    only_jokers,
    pack,
    special_jokers_in,
)
from ..._validation.initial_meld import tiles_for_meld
from ..._validation.meld_points import MeldSearch
from ..bounds.protocol import Row, spot_of
from ..budget import Budget
from ..question import Position
from .branch import Branch
from .guess import Guess
from .jokers import NUMBERED, JokerRules, Roles, Stayer, extent_of

Split: TypeAlias = Iterator[Branch]
NextSet: TypeAlias = tuple[Set, tuple[Set, ...]]
"""A set that could be fixed, and the kept sets that it holds whole."""

_WIDEST_COMPARED = 40


def melds_of(position: Position, tiles: Counts, points: int, budget: Budget) -> Iterator[tuple[Set, ...]]:
    """Yield the ways to make some points of an initial meld from these rack tiles."""
    return MeldSearch(tiles_for_meld(tiles, position.rules), position.box, budget.spend_steps).melds(points)


class Splitter:
    """Splits one branch."""

    def __init__(
        self,
        position: Position,
        branch: Branch,
        rules: JokerRules,
        budget: Budget,
        has_hope: Callable[[Branch], bool] | None = None,
        every_table: bool = False,
    ) -> None:
        """A set is left out if `has_hope` is false of what it leaves, which is quicker to learn than its roles.

        Unless `every_table` is wanted, a set is also left out if it does no better than shorter ones.
        """
        self._position, self._box, self._budget = position, position.box, budget
        self._branch, self._case, self._rules = branch, branch.case, rules
        self._has_hope, self._every_table = has_hope, every_table

    def split(self, guess: Guess, can_ban: bool) -> Split:
        """Split on what is most likely wrong with a guess. `can_ban` says whether the branch's walk honours bans."""
        yield from self._choose(guess, can_ban)

    def on_anything(self) -> Split:
        """Split a branch whose tiles are all due, without a guess."""
        if due := codes_in(mask_of(self._branch.due())):
            return self._on_tile(due[0])
        return self._on_kept_set(self._branch.kept[0]) if self._branch.kept else iter(())

    def _choose(self, guess: Guess, can_ban: bool) -> Split:
        if (old := self._rules.unrepeated(self._branch.repeats, self._branch.sets)) is not None:
            return self._including(old)
        if guess.homeless is not None:
            return self._on_stayer(guess.homeless)
        if guess.misfit is not None:
            return self._on_row(guess.misfit)
        if not guess.sets and guess.spare:
            return self._on_joker(guess.spare[0])
        played = (
            sum([each._counts for each in (*self._branch.sets, *guess.sets)], NOTHING) - self._position.table._counts
        )
        if self._lacks_a_meld(guess, played):
            return self._on_meld()

        splits, suspects = [], []
        for index, row in enumerate(guess.rows):
            if row.jokers > sum([len(old._jokers) for old in row.held]):
                stayers = [stayer for stayer, at in guess.stayers if at == index]
                here = self._on_jokers_of(row, stayers, can_ban)
                splits += here
                if not self._looks_legal(guess.set_of(row), row.held, stayers):
                    suspects += here
        if guess.spare and not suspects:
            return self._on_joker(guess.spare[0])
        return _narrowest(suspects or splits) if splits else self._on_what_else_counts(played)

    def _looks_legal(self, new: Set, held: tuple[Set, ...], stayers: list[Stayer]) -> bool:
        for roles in self._rules.roles(new, held):
            if (
                not roles.repeats
                and self._case.stayers(roles.staying) == stayers
                and self._branch.fixing(new, held, roles)
            ):
                return True
        return False

    # Each of these gives the branches of one split.

    def _on_jokers_of(self, row: Row, stayers: list[Stayer], can_ban: bool) -> list[Split]:
        splits = [self._on_stayer(stayer) for stayer in stayers]
        if not can_ban:
            return [*splits, self._on_row(row)]
        color, staying = color_index_of(max(row.codes)), [stayer.code for stayer in stayers]
        faces = [code_of(color, number) for code, number in zip(row.codes, row.numbers, strict=True) if is_joker(code)]
        wild = faces[len(stayers) :][:1] if row.kind is GROUP else [face for face in faces if face not in staying]
        for face in wild:
            is_banned = spot_of(face, row.kind is GROUP) & self._branch.banned
            splits.append(self._on_row(row) if is_banned else self._on_spot(face, row.kind is GROUP))
        return splits

    def _on_spot(self, face: Code, in_group: bool) -> Split:
        """Either one of the legal sets has a joker on a spot, or no joker is there."""
        spot, stock = spot_of(face, in_group), self._branch.loose()
        if in_group:
            sets = self._candidates(stock, (), 1).groups(number_of(face), EMPTY_MASK, ONE[JOKER_CODE])
        else:
            sets = self._candidates(_lacking(stock, face), (), 1).rows(BIT[face], NOTHING)
        yield from self._fixing(((set_of(new), ()) for new in sets), lambda _, roles: bool(roles.spots & spot))
        child = self._branch.copy()
        child.banned |= spot
        yield child

    def _on_stayer(self, stayer: Stayer) -> Split:
        """A joker that stays is in some set."""
        faces = stayer.home.faces if self._position.rules.joker_locks_set else BIT[stayer.code]
        sets = self.next_sets(faces, NOTHING, without=stayer.code)
        return self._fixing(sets, lambda _, roles: stayer in self._case.stayers(roles.staying))

    def _on_joker(self, joker: Code) -> Split:
        """A joker that need not stay is in some set."""
        sets = self.next_sets(EMPTY_MASK, ONE[joker])
        return self._fixing(sets, lambda _, roles: count_of(roles.retrieved + roles.rack_jokers, joker) > 0)

    def _on_row(self, row: Row) -> Split:
        """Split on the loose tile of a row that depends most on a joker, or else on a kept set in it."""
        special = [old for old in row.held if special_jokers_in(old._counts)]
        held = any_of([old._numbered for old in row.held])
        loose = mask_of(self._branch.loose()) & ~held
        places = [place for place, code in enumerate(row.codes) if BIT[code] & loose]
        if not places or (special and MIRROR_CODE in row.codes):
            if row.held:
                return self._on_kept_set((special or row.held)[0])
            return self._on_lost_tile(row)

        def company(place: int) -> int:
            return len([code for code in row.codes[max(0, place - 1) : place + 2] if not is_joker(code)])

        return self._on_tile(row.codes[min(places, key=company)])

    def _on_lost_tile(self, row: Row) -> Split:
        """Split on a row none of whose tiles is loose yet: they come from sets that the walk broke."""
        for old in self._branch.kept:
            if not old._jokers and not set(old._reading.codes).isdisjoint(row.codes):
                return self._on_kept_set(old)
        if self._branch.staying:
            return self._on_stayer(self._case.stayers(self._branch.staying)[0])
        return self._on_joker(min(row.codes))

    def _on_tile(self, tile: Code) -> Split:
        """Either a loose tile is in some set, or it stays on the rack."""
        yield from self._fixing(self.next_sets(EMPTY_MASK, ONE[tile]))
        if not count_of(self._branch.due(), tile):
            child = self._branch.copy()
            child.most -= ONE[tile] * count_of(self._branch.loose(), tile)
            yield child

    def _on_kept_set(self, old: Set) -> Split:
        """Either a kept set is whole in some set, or it is broken."""
        yield from self._fixing(self._holding((old,), _others(self._branch.kept, old), EMPTY_MASK, NOTHING))
        if self._branch.breaks and not old._jokers:
            yield self._branch.breaking(old)

    def _including(self, faces: Mask) -> Split:
        """One more set includes a set before."""
        sets = self.next_sets(faces & NUMBERED, NOTHING)
        return self._fixing(each for each in sets if self._rules.may_include(each[0], faces))

    def _on_what_else_counts(self, played: Counts) -> Split:
        """Split a branch in which every loose joker has its set.

        The joker rules then depend only on the jokers of kept sets, on the played tiles, and on the sets repeated.
        """
        moved = {mark for each in (*self._case.broken, *self._branch.sets) for mark in each._jokers}
        for old in self._branch.kept:
            may_move = self._box.extra_sets or (MIRROR_CODE in old._jokers and len(old._jokers) > 1)
            if old._jokers and (may_move or moved.intersection(old._jokers)):
                yield from self._on_kept_set(old)
                return
        counting = any_of([extent_of(old, self._position, False) for old in self._position.table._joker_sets])
        counting |= any_of([each._numbered for each in self._branch.sets if each._jokers])
        for code, _ in items_of(self._branch.most - played):
            if BIT[code] & counting:
                yield self._branch.playing(ONE[code] * (count_of(played, code) + 1))
        for faces in self._rules.worth_repeating(self._branch.sets):
            yield from self._including(faces)

    # The initial meld.

    def _points_short(self, sets: tuple[Set, ...]) -> int:
        """Give the points that the meld needs besides some sets, the first of which are those of a closed table."""
        position = self._position
        return position.rules.initial_meld - sum([each.value for each in sets[len(position.table._sets) :]])

    def _lacks_a_meld(self, guess: Guess, played: Counts) -> bool:
        position = self._position
        if position.table_is_closed:
            return self._points_short((*self._branch.sets, *guess.sets)) > 0
        if position.melded:
            return False
        return next(melds_of(position, played, position.rules.initial_meld, self._budget), None) is None

    def _on_meld(self) -> Split:
        """Fix the sets of a meld. If the mover may use the table, it is enough that its tiles are played."""
        position = self._position
        if not position.table_is_closed:
            for meld in melds_of(position, self._branch.most, position.rules.initial_meld, self._budget):
                yield self._branch.playing(sum([each._counts for each in meld], NOTHING))
            return
        for meld in melds_of(position, self._branch.loose(), self._points_short(self._branch.sets), self._budget):
            child = self._branch
            for new in meld:
                roles = Roles()
                roles.rack_jokers = only_jokers(new._counts)
                (child,) = child.fixing(new, (), roles)
            yield child

    # The sets that a split may fix.

    def _fixing(self, sets: Iterable[NextSet], is_wanted: Callable[[Set, Roles], bool] | None = None) -> Split:
        """Yield the branches that fix each set. Those that are legal only if an old set is repeated come last."""
        rules, doubtful = self._rules, []
        may_be_long = rules.counts_rack_tiles and not self._every_table
        for new, held in sets:
            for roles in rules.roles(new, held):
                if (is_wanted is None or is_wanted(new, roles)) and not (
                    may_be_long and rules.has_a_run_to_spare(new, held, roles)
                ):
                    if roles.repeats <= self._branch.repeats:
                        yield from self._branch.fixing(new, held, roles)
                    else:
                        doubtful += self._branch.fixing(new, held, roles)
        yield from doubtful

    def _candidates(self, stock: Counts, held: tuple[Set, ...], wild: int = 0) -> Candidates:
        """Give the generator for a split, each of whose sets has at least `wild` jokers that do not stay."""
        branch, rules = self._branch, self._rules
        may_be_retrieved = branch.retrieved or self._case.unruled or any(old._jokers for old in held)
        counts_rack_tiles = rules.counts_rack_tiles and bool(may_be_retrieved)
        together: list[Mask] | None = None  # a set may need any length to hold enough rack tiles
        if not self._every_table and not counts_rack_tiles:
            together = rules.together + [extent_of(old, self._position, True) for old in held]
        hopes: dict[Counts, bool] = {}

        def is_wanted(codes: tuple[Code, ...]) -> bool:
            if (
                counts_rack_tiles
                and not held
                and rules.lacks_rack_tiles(codes, wild, branch.staying, branch.rack_jokers)
            ):
                return False
            if self._has_hope is None:
                return True
            if (tiles := pack(codes)) not in hopes:
                hopes[tiles] = any(map(self._has_hope, branch.without(tiles, held)))
            return hopes[tiles]

        return Candidates(stock, self._box, together, self._budget.spend_steps, is_wanted)

    def next_sets(self, faces: Mask, tiles: Counts, without: Code | None = None) -> Iterator[NextSet]:
        """Yield the sets that have these faces and these loose tiles, and lack the tile `without`."""
        return self._holding((), self._branch.kept, faces, tiles, without)

    def _holding(
        self,
        held: tuple[Set, ...],
        others: tuple[Set, ...],
        faces: Mask,
        tiles: Counts,
        without: Code | None = None,
    ) -> Iterator[NextSet]:
        """Yield those of the same that hold some kept sets whole, and then those that also hold some `others`."""
        own = sum([old._counts for old in held], NOTHING)
        stock = self._branch.loose() + own
        if self._branch.breaks:
            stock += sum([old._counts for old in _others(self._branch.kept, *held) if not old._jokers], NOTHING)
        if without is None or not count_of(own, without):
            stock = stock if without is None else _lacking(stock, without)
            for new in map(set_of, self._candidates(stock, held).each(faces, tiles + own)):
                if not held or not broken_sets(held, (new,)):
                    yield new, held
        for index, old in enumerate(others):
            if self._could_share_a_set((*held, old), faces | mask_of(tiles)):
                yield from self._holding((*held, old), others[index + 1 :], faces, tiles, without)

    def _could_share_a_set(self, sets: tuple[Set, ...], faces: Mask) -> bool:
        """Rule out at a glance most of the kept sets that no one set with these faces could hold."""
        faces |= any_of([old._numbered for old in sets])
        if self._box.extra_sets and any(shape.mask & faces == faces for shape in extra_shapes(self._box)):
            return True
        stock = self._position.table._counts + self._branch.most
        sides, codes = 2 if count_of(stock, MIRROR_CODE) else 1, codes_in(faces)
        numbers = [number for old in sets for number in old._reading.numbers if number]
        if len({*numbers, *map(number_of, codes)}) == 1:
            return len(numbers) <= sides * self._box.colors
        one_color = color_index_of(codes[0]) == color_index_of(codes[-1])
        return (
            (one_color or count_of(stock, COLOR_CHANGE_CODE) > 0)
            and len(set(map(number_of, codes))) == len(codes)
            and max(map(numbers.count, numbers)) <= sides
        )


def _lacking(stock: Counts, tile: Code) -> Counts:
    return stock - ONE[tile] * count_of(stock, tile)


def _others(sets: Sequence[Set], *taken: Set) -> tuple[Set, ...]:
    left = list(sets)
    for old in taken:
        left.remove(old)
    return tuple(left)


def _narrowest(splits: list[Split]) -> Split:
    """Pick the split with fewest branches, by drawing from each in turn until one ends."""
    drawn: list[list[Branch]] = [[] for _ in splits]
    for _ in range(_WIDEST_COMPARED if len(splits) > 1 else 0):
        for branches, split in zip(drawn, splits, strict=True):
            if (branch := next(split, None)) is None:
                return iter(branches)
            branches.append(branch)
    return chain(drawn[0], splits[0])
