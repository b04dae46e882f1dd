"""The order of the sets on a new table: each lies where a person last saw its tiles."""

from __future__ import annotations

from collections.abc import Sequence

from .._table.sets import Set
from .pairing import likely_pairs, pair_first


def in_old_places(before: tuple[Set, ...], after: Sequence[Set]) -> list[Set]:
    """Order the sets after so that each takes the place of the old set that it has most in common with."""
    if tuple(after[: len(before)]) == before:  # the usual case: sets were only added
        return list(after)
    origins = pair_first(likely_pairs(before, after))
    return [after[index] for index in order_of(origins, len(before), len(after))]


def order_of(origins: dict[int, int], olds: int, news: int) -> list[int]:
    """Order the indexes after. A set with an origin takes its place, and the others fill the gaps and then the end."""
    places = {old: new for new, old in origins.items()}
    others = [new for new in range(news) if new not in origins]
    return [places[old] if old in places else others.pop(0) for old in range(olds) if old in places or others] + others
