"""From a view back to one of the states that it allows."""

from __future__ import annotations

from functools import lru_cache

from .._base.errors import SearchLimitError
from .._base.sealed import build
from .._table.rack import Rack
from .._tiles.tile import Tile
from .chance import Chance, require_seed, share_out
from .endings import final_result, scoring_rules
from .scoring import RoundResult, rack_total
from .state import GameState
from .views import View

_MOST_DEALS = 3_000
_MOST_SWAPS = 100_000
_MIXING_STEPS = 5_000
_SIDESTEP_ODDS = 1_000


def sample_state(view: View, seed: int) -> GameState:
    """Deal the unseen tiles at random to the other racks and the pool."""
    chance = Chance(require_seed(seed), "sample")
    tiles = chance.shuffled(view.unseen)
    if view.result is not None:
        tiles = _Ending(view, view.result, chance).fit(tiles)
    return _fill_in(view, tiles, view.result)


def _fill_in(view: View, tiles: list[Tile], result: RoundResult | None) -> GameState:
    others, rest = share_out(tiles, [size for seat, size in enumerate(view.rack_sizes) if seat != view.seat])
    racks = (*others[: view.seat], view.rack, *others[view.seat :])
    progress = view.melded, view.current, view.passes, view.resigned, view.log, result, view.last_turns
    return build(GameState, view.rules, view.table, racks, rest[: view.pool_size], *progress)


class _Ending:
    """Finds an order of the unseen tiles that gives the scores of a round that is over."""

    def __init__(self, view: View, wanted: RoundResult, chance: Chance) -> None:
        self._view, self._wanted, self._chance = view, wanted, chance
        self._on_racks = sum(view.rack_sizes) - len(view.rack)
        self._rules = scoring_rules(_fill_in(view, list(view.unseen), None))
        self._total = lru_cache(maxsize=256)(self._rack_total)  # a swap leaves most racks alone

    def fit(self, tiles: list[Tile]) -> list[Tile]:
        """Deal again until the scores are right, which is exactly uniform. Failing that, search."""
        for _ in range(_MOST_DEALS):
            if not self._distance(tiles):
                return tiles
            for place in range(self._on_racks):
                _swap(tiles, place, place + self._chance.below(len(tiles) - place))
        return self._mixed(self._searched(tiles))

    def _searched(self, tiles: list[Tile]) -> list[Tile]:
        """Keep the swaps that bring the scores closer, and a few others to get out of dead ends."""
        distance = self._distance(tiles)
        for _ in range(_MOST_SWAPS if self._on_racks else 0):
            if not distance:
                return tiles
            swapped = self._swapped(tiles, 1 + self._chance.below(2))
            if (after := self._distance(swapped)) <= distance or not self._chance.below(_SIDESTEP_ODDS):
                tiles, distance = swapped, after
        raise SearchLimitError("The round is over, and no racks were found that give its scores")

    def _mixed(self, tiles: list[Tile]) -> list[Tile]:
        """Walk among the orders that keep the scores. A step is as likely as its reverse, so none is favoured."""
        for _ in range(_MIXING_STEPS):
            if not self._distance(swapped := self._swapped(tiles, 1 + self._chance.below(3))):
                tiles = swapped
        return tiles

    def _swapped(self, tiles: list[Tile], swaps: int) -> list[Tile]:
        tiles = tiles.copy()
        for _ in range(swaps):
            _swap(tiles, self._chance.below(self._on_racks), self._chance.below(len(tiles)))
        return tiles

    def _rack_total(self, rack: Rack, seat: int) -> int:
        return rack_total(rack, self._view.melded[seat], self._rules[seat])

    def _distance(self, tiles: list[Tile]) -> int:
        state = _fill_in(self._view, tiles, None)
        result = final_result(state, list(map(self._total, state.racks, range(state.players))))
        gaps = [abs(one - other) for one, other in zip(result.scores, self._wanted.scores, strict=True)]
        return sum(gaps) + (result != self._wanted)


def _swap(tiles: list[Tile], one: int, other: int) -> None:
    tiles[one], tiles[other] = tiles[other], tiles[one]
