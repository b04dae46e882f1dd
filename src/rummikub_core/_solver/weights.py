"""What each tile is worth to the caller."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypeAlias

from .._box import Box
from .._counts import items_of, size_of
from .._guards import require_choice, require_int, wrong_type
from .._rules import Ruleset, tile_points
from .._tiles import JOKER_CODE, TILES, Tile, code_of

Objective: TypeAlias = Literal["tiles", "points"] | Callable[[Tile], int]

MAX_WEIGHT = 10**18


class Weights:
    """A weight for each tile: those given by code, and `usual` for all others."""

    def __init__(self, box: Box, usual: int, by_code: dict[int, int] | None = None) -> None:
        self._usual = usual
        self._by_code = by_code = by_code or {}
        self.penalties = {code: -weight for code, weight in by_code.items() if weight < 0 and code != JOKER_CODE}
        self.by_number = [(usual,) * box.colors] * box.highest
        """For each number from 1 up, the weight of each colour."""
        if by_code.keys() - {JOKER_CODE}:
            self.by_number = [
                tuple([by_code.get(code_of(color, number), usual) for color in range(box.colors)])
                for number in range(1, box.highest + 1)
            ]

    def of_code(self, code: int) -> int:
        """Give one tile's weight."""
        return self._by_code.get(code, self._usual)

    def of_counts(self, counts: int) -> int:
        """Give the weight of some tiles together."""
        if not self._by_code:
            return self._usual * size_of(counts)
        return sum([self.of_code(code) * copies for code, copies in items_of(counts)])

    def most_within(self, fewest: int, most: int) -> int:
        """Give the greatest weight of any counts from `fewest` to `most`."""
        if not self.penalties:
            return self.of_counts(most)
        return self.of_counts(most) + sum([self.penalties.get(code, 0) * n for code, n in items_of(most - fewest)])


def weights_of(objective: Objective, rack: int, rules: Ruleset, box: Box) -> Weights:
    """Read the `objective` argument. A function is asked once for each different tile on the rack."""
    if isinstance(objective, str):
        if require_choice(objective, {"tiles": True, "points": False}, "objective"):
            return Weights(box, 1)
        return Weights(box, 0, {code: tile_points(TILES[code], rules) for code, _ in items_of(rack)})
    if not callable(objective):
        raise wrong_type("objective", "'tiles', 'points' or a function from a Tile to a whole number", objective)
    weigh = objective
    return Weights(
        box,
        0,
        {
            code: require_int(weigh(TILES[code]), "A tile's weight", -MAX_WEIGHT, MAX_WEIGHT)
            for code, _ in items_of(rack)
        },
    )
