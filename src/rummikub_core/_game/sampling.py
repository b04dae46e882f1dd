"""From a view back to one of the states that it allows."""

from __future__ import annotations

from .._errors import RummikubError
from .._tiles import Tile
from .chance import Chance, require_seed
from .dealing import share_out
from .scoring import RoundResult
from .state import GameState, state_of
from .views import View

_MOST_SWAPS = 20_000
_SIDESTEP_ODDS = 100


def sample_state(view: View, seed: int) -> GameState:
    """Deal the unseen tiles at random to the other racks and the pool."""
    chance = Chance(require_seed(seed), "sample")
    tiles = chance.shuffled(view.unseen)
    return _fill_in(view, tiles) if view.result is None else _fit_result(view, view.result, tiles, chance)


def _fill_in(view: View, tiles: list[Tile]) -> GameState:
    others, rest = share_out(tiles, [size for seat, size in enumerate(view.rack_sizes) if seat != view.seat])
    racks = (*others[: view.seat], view.rack, *others[view.seat :])
    pool = rest[: view.pool_size]
    return state_of(
        view.rules, view.table, racks, pool, view.melded, view.current, view.passes, view.resigned, view.log
    )


def _fit_result(view: View, wanted: RoundResult, tiles: list[Tile], chance: Chance) -> GameState:
    """Swap hidden tiles, keeping the swaps that bring the scores closer, and a few others to get out of dead ends."""

    def distance(state: GameState) -> int:
        assert state.result is not None
        gaps = [abs(one - other) for one, other in zip(state.result.scores, wanted.scores, strict=True)]
        return sum(gaps) + (state.result != wanted)

    on_racks = sum(view.rack_sizes) - len(view.rack)
    state = _fill_in(view, tiles)
    for _ in range(_MOST_SWAPS):
        if state.result == wanted:
            return state
        if not on_racks:
            break
        swapped, one, other = tiles.copy(), chance.below(on_racks), chance.below(len(tiles))
        swapped[one], swapped[other] = swapped[other], swapped[one]
        candidate = _fill_in(view, swapped)
        if distance(candidate) <= distance(state) or not chance.below(_SIDESTEP_ODDS):
            state, tiles = candidate, swapped
    raise RummikubError("The round is over, and no racks were found that give its scores")
