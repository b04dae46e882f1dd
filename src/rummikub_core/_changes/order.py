# cython: infer_types=True
"""The order of the sets in a tidy answer: each lies where a person last saw its tiles."""

from __future__ import annotations

from collections.abc import Sequence

from .._table.sets import Set


def in_old_places(before: tuple[Set, ...], after: Sequence[Set]) -> list[Set]:
    """Order the sets after so that each takes the place of the old set that it has most in common with."""
    spare: list[Set | None] = list(after)
    places: list[Set | None] = [None] * len(before)
    first = 0  # the sets that have not changed mostly come first, and in their order
    for index in range(len(before)):
        for other in range(first, len(spare)):
            if spare[other] is before[index]:
                places[index], spare[other] = spare[other], None
                first += other == first
                break
    news = [new for new in spare if new is not None]
    if len(before) + len(news) == len(spare):
        return [*before, *news]
    unplaced: list[Set | None] = list(news)
    for _, _, index, _, other in sorted(_claims(before, places, news)):
        if places[index] is None:
            places[index], unplaced[other] = unplaced[other], None
    rest = [new for new in unplaced if new is not None]
    return [rest.pop(0) if new is None else new for new in places if new is not None or rest] + rest


def _claims(before: tuple[Set, ...], places: list[Set | None], news: list[Set]) -> list[tuple[int, ...]]:
    """List the claims of new sets to the places that are empty. The strongest sorts first."""
    claims: list[tuple[int, ...]] = []
    masks = [new._numbered for new in news]
    for index in range(len(before)):
        if places[index] is None:
            old = before[index]
            tiles = old._numbered
            for other in range(len(news)):
                if shared := tiles & masks[other]:
                    differs = tiles != masks[other] or old._key != news[other]._key
                    # Of a run cut in two, the low half keeps the place.
                    claims.append((differs, -shared.bit_count(), index, masks[other], other))
    return claims
