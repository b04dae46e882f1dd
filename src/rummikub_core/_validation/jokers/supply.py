"""Whether a stock of tiles can meet several demands at once, no tile counting twice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from ..._counts import codes_in, count_of

Demand: TypeAlias = tuple[int, int]
"""A mask of tiles, and how many different ones among them are needed."""


def can_supply(demands: Sequence[Demand], stock: int) -> bool:
    """Match tiles to demands by augmenting paths."""
    if len(demands) == 1:  # the usual case has nothing to match
        tiles, needed = demands[0]
        return len([code for code in codes_in(tiles) if count_of(stock, code)]) >= needed
    given = [0] * len(demands)

    def give_one_more(asker: int, tried: set[int]) -> bool:
        for code in codes_in(demands[asker][0] & ~given[asker]):
            if code in tried or not (copies := count_of(stock, code)):
                continue
            tried.add(code)
            holders = [other for other, tiles in enumerate(given) if tiles >> code & 1]
            if len(holders) == copies:
                giver = next((other for other in holders if give_one_more(other, tried)), None)
                if giver is None:
                    continue
                given[giver] ^= 1 << code
            given[asker] |= 1 << code
            return True
        return False

    return all(give_one_more(asker, set()) for asker, (_, needed) in enumerate(demands) for _ in range(needed))
