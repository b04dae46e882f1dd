"""Which sets of one table are which sets of the next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ._counts import common, size_of
from ._notation import Marks
from ._sets.sets import Set, SetKind


class Pairing(NamedTuple):
    """Indexes of sets before and after."""

    pairs: list[tuple[int, int]]
    only_before: list[int]
    only_after: list[int]


def pair_equal(before: Sequence[Set], after: Sequence[Set | None]) -> Pairing:
    """Pair equal sets. Of twins, one that kept its place is paired with itself."""
    pairs, only_after = [], []
    waiting: dict[Marks, list[int]] = {}
    in_place = set()
    for index, old in enumerate(before):
        if index < len(after) and (new := after[index]) is not None and new._marks == old._marks:
            in_place.add(index)
        else:
            waiting.setdefault(old._marks, []).append(index)
    for index, new in enumerate(after):
        if index in in_place:
            pairs.append((index, index))
        elif new is not None:
            if twins := waiting.get(new._marks):
                pairs.append((twins.pop(0), index))
            else:
                only_after.append(index)
    return Pairing(pairs, sorted(index for twins in waiting.values() for index in twins), only_after)


def grew_into(old: Set, new: Set) -> bool:
    """Say whether `new` is `old` with nothing taken away or changed, and perhaps tiles added."""
    if old.kind is not new.kind or old._numbered & ~new._numbered:
        return False
    old_jokers, new_jokers = old._reading.joker_numbers, new._reading.joker_numbers
    if old.kind is SetKind.GROUP:
        return len(old_jokers) <= len(new_jokers)
    return all(number in new_jokers for number in old_jokers)


def pair_grown(before: Sequence[Set], after: Sequence[Set], unequal: Pairing) -> Pairing:
    """Among the sets that `pair_equal` left over, pair as many as possible with a set that they grew into."""
    options = {
        old: [new for new in unequal.only_after if grew_into(before[old], after[new])] for old in unequal.only_before
    }
    source: dict[int, int] = {}

    def find_home(old: int, tried: set[int]) -> bool:
        for new in sorted(options[old], key=lambda new: (new in source, new != old)):
            if new not in tried:
                tried.add(new)
                if new not in source or find_home(source[new], tried):
                    source[new] = old
                    return True
        return False

    homeless = [old for old in unequal.only_before if not find_home(old, set())]
    pairs = sorted((old, new) for new, old in source.items())
    return Pairing(pairs, homeless, [new for new in unequal.only_after if new not in source])


def pair_similar(before: Mapping[int, int], after: Mapping[int, int]) -> list[tuple[int, int]]:
    """List the pairs of rows that have tiles in common, those with most first. Rows are given as counts by index."""
    shared = [(size_of(common(old, new)), one, other) for one, old in before.items() for other, new in after.items()]
    return [(one, other) for size, one, other in sorted(shared, key=lambda each: -each[0]) if size]
