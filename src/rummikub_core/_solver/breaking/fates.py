"""What the joker rules mean for a partial table: which jokers come loose, at what price, and where they may go.

All of this only narrows the search, and errs towards yes. The validator has the last word.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

from ..._table.readings import SetKind
from ..._table.sets import Set
from ..._tiles.codes import DOUBLE_CODE, FIRST_NUMBERED, JOKER_CODE, JOKER_CODES, Code, Mark, code_in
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
    includes,
    jokers_in,
    less,
    mask_of,
    only_jokers,
    pack,
    special_jokers_in,
)
from ..._validation.jokers.colorings import Coloring, colorings_of
from ..._validation.jokers.rules import (
    checks_of,
    has_left,
    has_room_for,
    looks_added_to,
    repeats_needed,
    replacement,
    replacements_at_hand,
    sets_including,
)
from ..budget import Budget
from ..position import Position, Span
from .partial import Partial

EVERYWHERE = Mask(-1)
NUMBERED = any_of(BIT[FIRST_NUMBERED:])
_NODES_FOR_A_FATE = 4


def starts_of(position: Position, span: Span, breaks: int, unbreakable: list[int], budget: Budget) -> Iterator[Partial]:
    """Yield partial tables with nothing fixed that hold every play of a span, those that break fewest sets first.

    Each has decided how many jokers come from the rack, which jokers stay, and which sets are broken of those that
    the walk leaves alone. `unbreakable` has their indexes.
    """
    wholes = _wholes(position, span, breaks)
    yield from wholes
    for count in range(1, min(breaks, len(unbreakable)) + 1):
        for chosen in combinations(unbreakable, count):
            for whole in wholes:
                partial = _freeing(whole, chosen)
                if checks_of(position.rules).replaced:
                    yield from _paying(position, partial, [whole.olds[index] for index in chosen], budget)
                else:
                    yield partial


def _wholes(position: Position, span: Span, breaks: int) -> list[Partial]:
    wholes = []
    for part in _with_jokers_decided(span):
        whole = Partial(position.table._sets, part.fewest, part.most, breaks)
        whole.offered = part.most
        wholes.append(whole)
    return wholes


def _freeing(partial: Partial, indexes: tuple[int, ...]) -> Partial:
    """Break some sets, and free their jokers."""
    for index in reversed(indexes):
        jokers = only_jokers(partial.olds[index]._counts)
        partial = partial.breaking(index)
        partial.freed += jokers
    return partial


def _with_jokers_decided(span: Span) -> list[Span]:
    """Split a span by the jokers that a play lays, the most first."""
    fewest, most = span.fewest, span.most
    if fewest is most or not (optional := only_jokers(most - fewest)):
        return [span]
    left_out = [NOTHING]
    for code in JOKER_CODES:
        left_out = [each + ONE[code] * n for each in left_out for n in range(count_of(optional, code) + 1)]
    return [Span(fewest + optional - each, most - each) for each in left_out]


def _paying(position: Position, partial: Partial, broken: list[Set], budget: Budget) -> Iterator[Partial]:
    """Yield each choice of the jokers that stay, if the rack can replace the others."""
    at_hand = replacements_at_hand(position.table._counts, position.rules)
    due = partial.offered - (partial.most - partial.fewest)
    seen = set()
    for fates in product(*[_fates_of(position, old, budget) for old in broken if old._jokers]):
        budget.spend(_NODES_FOR_A_FATE)
        staying = tuple(sorted([face for faces, _ in fates for face in faces]))
        owing = less(sum([price for _, price in fates], NOTHING), at_hand + due)
        if includes(partial.most - partial.fewest, owing) and (staying, owing) not in seen:
            seen.add((staying, owing))
            paid = partial.copy()
            paid.staying, paid.fewest = staying, partial.fewest + owing
            paid.freed -= ONE[JOKER_CODE] * len(staying)
            yield paid


def _fates_of(position: Position, old: Set, budget: Budget) -> list[tuple[list[Code], Counts]]:
    """List the faces of a set's jokers that stay, with the tiles that replace the others."""
    colors, others = position.box.colors, list(position.table._joker_sets)
    others.remove(old)
    # A joker could also stay in the place of another on its number, which is then the one to be replaced.
    twins = [colorings_of(other._reading, colors) for other in others if set(other._jokers) & set(old._jokers)]
    swaps = sorted({face for twin in twins for each in twin for face in each.joker_faces})
    fates = []
    for coloring in colorings_of(old._reading, colors):
        choices = [
            [(EMPTY_MASK, price) for price in (replacement(coloring, face, position.rules), *swaps)]
            + [(face, EMPTY_MASK)]
            for face in coloring.joker_faces
        ]
        for chosen in product(*choices):
            budget.spend()
            staying = [code for face, _ in chosen for code in codes_in(face)]
            fates.append((staying, pack([code for _, price in chosen for code in codes_in(price)])))
    return fates


class JokerRoles:
    """Says where the loose jokers of a position may go."""

    def __init__(self, position: Position, most: Counts) -> None:
        """`most` has the tiles that could be played."""
        self._rules, self._box, self._checks = position.rules, position.box, checks_of(position.rules)
        self._rack, self._rack_jokers = mask_of(most), jokers_in(most)
        table = position.table
        self._homes = [each for old in table._joker_sets for each in self.colorings(old)]
        self._olds = [old._numbered for old in table._sets if not old._jokers]
        self._olds += [home.faces for home in self._homes if len(self.colorings(home.set)) == 1]
        self._stock = table._counts + most
        self._table = table

    def colorings(self, whole: Set) -> tuple[Coloring, ...]:
        """Give each way to decide the faces of a set."""
        return colorings_of(whole._reading, self._box.colors)

    def may_be_repeated(self, faces: Mask) -> bool:
        """Say whether there could be tiles for two sets with these faces, and a joker to spare."""
        missing = sum([max(0, 2 - count_of(self._stock, code)) for code in codes_in(faces & NUMBERED)])
        return missing < jokers_in(self._stock) + count_of(self._stock, DOUBLE_CODE)

    def glued(self) -> Mask:
        """Give the faces after which a run cannot be cut without changing what the joker rules make of it."""
        if not any(self._checks) or not self._table._joker_sets:
            return EMPTY_MASK
        if self._checks.rack_tiles:
            return EVERYWHERE
        glued = EMPTY_MASK
        for old in self._table._sets:
            numbers = old._reading.numbers
            if special_jokers_in(old._counts):
                for codes in self._box.run_codes:
                    glued |= any_of([BIT[code] for code in codes[numbers[0] - 1 : max(numbers)]])
            elif old._jokers and old.kind is SetKind.RUN:
                glued |= any_of([BIT[face._code] for face in old.faces[:-1]])
            elif self._checks.new_set and old.kind is SetKind.RUN and self.may_be_repeated(old._numbered):
                glued |= old._numbered ^ BIT[old._reading.codes[-1]]
        return glued

    def after(self, before: Partial, laid: Partial) -> Iterator[Partial]:
        """Yield `laid` with each choice of roles for the loose jokers in its newest set."""
        new = laid.sets[-1]
        loose = list(new._jokers)
        for old in laid.held:
            for mark in old._jokers:
                loose.remove(mark)
        if not loose:
            yield laid
            return
        from_rack = only_jokers(before.most) - before.freed - ONE[JOKER_CODE] * len(before.staying)
        seen = set()
        for coloring in self.colorings(new):
            for jokers in combinations(zip(new._jokers, coloring.joker_faces, strict=True), len(loose)):
                if sorted([mark for mark, _ in jokers]) == sorted(loose):
                    for each in self._assigning(laid, coloring, list(jokers), from_rack):
                        if (key := (each.staying, each.freed, each.repeats)) not in seen:
                            seen.add(key)
                            yield each

    def _assigning(
        self, partial: Partial, new: Coloring, jokers: list[tuple[Mark, Mask]], from_rack: Counts
    ) -> Iterator[Partial]:
        if not jokers:
            yield partial
            return
        (mark, face), *others = jokers
        one = ONE[code_in(mark)]
        if includes(from_rack, one):
            yield from self._assigning(partial, new, others, from_rack - one)
        for index, code in enumerate(partial.staying):
            if BIT[code] == face and (repeats := self._to_stay(new, face)) is not None:
                after = partial.copy()
                after.staying = partial.staying[:index] + partial.staying[index + 1 :]
                after.repeats |= repeats
                yield from self._assigning(after, new, others, from_rack)
        if includes(partial.freed, one):
            ways = [self._to_be_retrieved(new, face), None if self._checks.replaced else self._to_stay(new, face)]
            for repeats in ways:
                if repeats is not None:
                    after = partial.copy()
                    after.freed, after.repeats = partial.freed - one, partial.repeats | repeats
                    yield from self._assigning(after, new, others, from_rack)

    def _to_stay(self, new: Coloring, face: Mask) -> frozenset[Mask] | None:
        """Give the sets to repeat for a joker to stay on this face in this set, or None if it cannot."""
        homes = [home for home in self._homes if face in home.joker_faces]
        if self._checks.locked:
            homes = [home for home in homes if has_room_for(home.faces, new.faces)]
        if not homes:
            return None
        return self._to_be_new(new, face) if all(has_left(home, new) for home in homes) else frozenset()

    def _to_be_retrieved(self, new: Coloring, face: Mask) -> frozenset[Mask] | None:
        jokers = min(self._rack_jokers, len(new.set._jokers) - 1)
        if (new.set._numbered & self._rack).bit_count() + jokers < self._rules.joker_rack_tiles:
            return None
        return self._to_be_new(new, face)

    def _to_be_new(self, new: Coloring, face: Mask) -> frozenset[Mask] | None:
        olds = looks_added_to(self._olds, new, face) if self._checks.new_set else []
        return frozenset(olds) if all(map(self.may_be_repeated, olds)) else None

    def unrepeated(self, partial: Partial) -> Mask | None:
        """Give a set before that the fixed sets have yet to repeat, if there is one."""
        for old in sorted(partial.repeats):
            including = sum([self.may_include(each, old) for each in partial.sets])
            if including < repeats_needed(sets_including(old, self._olds)):
                return old
        return None

    def may_include(self, whole: Set, faces: Mask) -> bool:
        """Say whether a set could have all these faces."""
        return sets_including(faces, [each.faces for each in self.colorings(whole)]) > 0

    def worth_repeating(self, partial: Partial) -> list[Mask]:
        """List the sets before that a fixed set with a joker may look added to."""
        fixed = [each for each in partial.sets if each._jokers and self._checks.new_set]
        olds = sorted({old._numbered for old in self._table._sets})
        return [old for old in olds if any(self.may_include(each, old) for each in fixed) and self.may_be_repeated(old)]

    def fewest_jokers_to_stay(self, face: Code) -> int:
        """Give the fewest loose jokers in the set of one that stays on this face, its own set being broken.

        A locked set keeps its faces together. So unless its tiles are shared with other sets that stay whole, it is
        broken only if another joker takes the place of a tile.
        """
        if not self._checks.locked:
            return 1
        for home in [home for home in self._homes if BIT[face] in home.joker_faces]:
            others = [old for old in self._table._sets if old.kind is home.set.kind and not old._numbered & BIT[face]]
            others.remove(home.set)
            sharing = [old for old in others if any(each.faces & home.faces for each in self.colorings(old))]
            if len(home.joker_faces) > 1 or len(sharing) > 1 or any(old._jokers for old in sharing):
                return 1
        return 2

    def stays_well(self, face: Code, sets: list[Set]) -> bool:
        """Say whether one of these sets is a place where a joker can stay on its face with no more ado."""
        news = [new for each in sets if each._jokers for new in self.colorings(each) if BIT[face] in new.joker_faces]
        return any(self._to_stay(new, BIT[face]) == frozenset() for new in news)
