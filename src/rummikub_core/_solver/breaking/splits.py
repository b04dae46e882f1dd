"""How to split a partial table into smaller questions that leave out no legal table."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain

from ..._table.readings import MIN_SET_SIZE, SetKind
from ..._table.sets import Set
from ..._tiles.codes import JOKER_CODE, Code, Marks, number_of, pinned
from ..._tiles.counts import (
    ONE,
    Counts,
    Mask,
    codes_in,
    count_of,
    items_of,
    mask_of,
    only_jokers,
    special_jokers_in,
)
from ..._validation.initial_meld import tiles_for_meld
from ..._validation.meld_points import most_points
from ..budget import Budget
from ..position import Position
from .blocks import stays_local
from .fates import EVERYWHERE, NUMBERED, JokerRoles
from .partial import Partial, SetMaker, Wanted


class Splits:
    """The ways to split the partial tables of one position."""

    def __init__(
        self, position: Position, most: Counts, budget: Budget, every_table: bool, has_hope: Callable[[Partial], bool]
    ) -> None:
        """Unless `every_table` is wanted, those that do no better than another are left out."""
        self._has_hope = has_hope
        self.only: tuple[Set, ...] | None = None
        """The sets that loose special jokers have to be in, for a search that need not be exact."""
        self._position, self._roles = position, JokerRoles(position, most)
        glued = EVERYWHERE if every_table else self._roles.glued()
        self._maker = SetMaker(position.box, budget, position.table._counts + most, glued)

    def before_the_walk(self, partial: Partial) -> Iterator[Partial] | None:
        """Split on something that the walk knows nothing of, if any is left."""
        if (faces := self._roles.unrepeated(partial)) is not None:
            return self._including(partial, faces)
        if partial.staying and self._position.rules.joker_locks_set:
            return self._for_staying(partial, partial.staying[0])
        if special_jokers_in(partial.fewest):
            return self._for_special(partial)
        box = self._position.box
        for old in partial.olds if box.one_after_highest else ():
            # The walk could lengthen such a run to a 1 at each end.
            if old.kind is SetKind.RUN and len(old) + 2 * (MIN_SET_SIZE - 1) > box.highest:
                return self.for_old(partial, old)
        return None

    def for_old(self, partial: Partial, old: Set) -> Iterator[Partial]:
        """Split on where a set on the table goes."""
        yield from self._fixing(partial, old._reading.numbered[0], lambda _, left: old in left.held)
        if partial.breaks and stays_local(old):
            yield partial.breaking(partial.olds.index(old))

    def for_anything(self, partial: Partial) -> Iterator[Partial]:
        """Split on where a loose tile goes, or on whether one is played, or else on a set on the table."""
        if due := codes_in(mask_of(partial.fewest)):
            return self._fixing(partial, due[0], lambda marks, _: due[0] in marks)
        if optional := codes_in(mask_of(partial.most)):
            laid, kept_back = partial.copy(), partial.copy()
            laid.fewest += ONE[optional[0]]
            kept_back.most -= ONE[optional[0]]
            kept_back.offered -= ONE[optional[0]]
            return iter([laid, kept_back])
        return self.for_old(partial, partial.olds[0]) if partial.olds else iter(())

    def _for_special(self, partial: Partial) -> Iterator[Partial]:
        code, copies = items_of(only_jokers(partial.fewest))[-1]
        if self.only is not None:
            ways = [way for new in self.only if code in new._reading.codes for way in self._maker.again(partial, new)]
            return (
                each for way in ways if count_of(way.fewest, code) < copies for each in self._roles.after(partial, way)
            )
        known: dict[tuple[object, ...], bool] = {}

        def wanted(marks: Marks, left: Partial) -> bool:
            # Many rows leave the same, and most leave no hope. That is quicker to learn than whether they are sets.
            if count_of(left.fewest, code) >= copies:
                return False
            key = left.fewest, left.most, left.breaks, *map(id, left.olds)
            if key not in known:
                known[key] = self._has_hope(left)
            return known[key]

        return self._fixing(partial, None, wanted)

    def after_refusal(self, partial: Partial, sets: list[Set] | None, played: Counts) -> Iterator[Partial]:
        """Split a partial table whose best sets, by the walk, are no legal turn. They lay the tiles `played`."""
        position = self._position
        if not position.melded and not holds_a_meld(position, played):
            return self._with_more(partial, played)
        if partial.spot:
            return self._on_spot(partial, partial.spot[0])
        for face in partial.staying:
            if not self._roles.stays_well(face, sets or []):
                return self._for_staying(partial, face)
        if partial.freed:
            return self._spots(partial, sets or [])
        if partial.staying:
            return self._for_staying(partial, partial.staying[0])
        if only_jokers(partial.fewest):
            return self._spots(partial, sets or [])
        if sets is None:  # a run goes from 1 to 1, in a box too small to cut it in two
            return self.for_anything(partial)
        # Every joker has its set. Only more played tiles can still help, or one more set that repeats an old one.
        repeats = [self._including(partial, faces) for faces in self._roles.worth_repeating(partial)]
        return chain(self._with_more(partial, played), *repeats)

    def _spots(self, partial: Partial, sets: list[Set]) -> Iterator[Partial]:
        """Split on the face of a wild joker, which the walk rules out far more quickly than each set with that face.

        The faces that the jokers had in the refused `sets` go first.
        """
        faces = [face._code for new in sets for tile, face in zip(new.tiles, new.faces, strict=True) if tile != face]
        for face in dict.fromkeys(chain(faces, *self._position.box.run_codes)):
            placed = partial.copy()
            placed.spot = (face,)
            yield placed

    def _on_spot(self, partial: Partial, face: Code) -> Iterator[Partial]:
        """Split on the set of the joker that is to have this face: one from the table, while any is left."""
        joker = pinned(JOKER_CODE, number_of(face))
        laid = self._fixing(partial, face, lambda marks, left: joker in marks)
        wild = count_of(partial.fewest, JOKER_CODE) - len(partial.staying)
        if partial.freed:
            return (each for each in laid if each.freed != partial.freed)
        return (each for each in laid if count_of(each.fewest, JOKER_CODE) - len(each.staying) < wild)

    def _with_more(self, partial: Partial, played: Counts) -> Iterator[Partial]:
        for code, copies in items_of(partial.offered - played):
            more = partial.copy()
            more.fewest += ONE[code] * (count_of(partial.most - partial.fewest, code) - copies + 1)
            yield more

    def _for_staying(self, partial: Partial, face: Code) -> Iterator[Partial]:
        """Split on the set of a joker that stays on this face."""
        jokers, joker = count_of(partial.fewest, JOKER_CODE), pinned(JOKER_CODE, number_of(face))
        left_over = jokers - self._roles.fewest_jokers_to_stay(face)

        def wanted(marks: Marks, left: Partial) -> bool:
            return joker in marks and count_of(left.fewest, JOKER_CODE) <= left_over

        copies = partial.staying.count(face)
        laid = self._fixing(partial, face, wanted) if left_over >= 0 else ()
        return (each for each in laid if each.staying.count(face) < copies)

    def _including(self, partial: Partial, faces: Mask) -> Iterator[Partial]:
        laid = self._fixing(partial, codes_in(faces & NUMBERED)[0], lambda marks, _: True)
        return (each for each in laid if self._roles.may_include(each.sets[-1], faces))

    def _fixing(self, partial: Partial, face: Code | None, wanted: Wanted) -> Iterator[Partial]:
        for laid in self._maker.each(partial, face, wanted):
            yield from self._roles.after(partial, laid)


def holds_a_meld(position: Position, played: Counts) -> bool:
    """Say whether some of these tiles make an initial meld by themselves."""
    needed = position.rules.initial_meld
    return most_points(tiles_for_meld(played, position.rules), position.box, needed) >= needed
