"""What is left to chance: the deal, and the draw for who starts.

Each depends on the seed alone: not on the Python version, the platform or any global state.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, count
from typing import TypeVar

from .._base.errors import RummikubError
from .._base.guards import as_int
from .._rules.box import box_of
from .._rules.ruleset import Ruleset
from .._table.rack import Rack, rack_of
from .._tiles.counts import pack_tiles, tiles_of
from .._tiles.tile import Tile

T = TypeVar("T")

_SEED_BYTES = 64
_DRAW_BYTES = 8

_from_bytes = int.from_bytes  # big-endian, like to_bytes
_tiles_of_box = lru_cache(maxsize=16)(tiles_of)


def require_seed(seed: object) -> int:
    """Return a valid seed. The error does not show it."""
    number = as_int(seed, "seed")
    if number.bit_length() >= 8 * _SEED_BYTES:
        raise RummikubError(f"seed must have fewer than {8 * _SEED_BYTES} bits")
    return number


def fresh_seed() -> int:
    """Make a seed that nobody can guess."""
    import secrets  # slow to import

    return secrets.randbits(128)


def given_or_fresh_seed(seed: int | None) -> int:
    """Resolve the optional ``seed`` argument."""
    return fresh_seed() if seed is None else require_seed(seed)


class Chance:
    """A stream of choices from SHA-256 in counter mode, so that those seen so far say nothing about the rest."""

    def __init__(self, seed: int, purpose: str) -> None:
        from hashlib import sha256  # slow to import

        self._keyed = sha256(seed.to_bytes(_SEED_BYTES, "big", signed=True) + sha256(purpose.encode()).digest())
        self._draws = 0

    def below(self, limit: int) -> int:
        """Choose a whole number from 0 up to, but not including, `limit`. The bias is below `limit` in 2**256."""
        block = self._keyed.copy()
        block.update(self._draws.to_bytes(_DRAW_BYTES))
        self._draws += 1
        return _from_bytes(block.digest()) % limit

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Put items in a random order, by Fisher and Yates's method."""
        mixed = list(items)
        for last in range(len(mixed) - 1, 0, -1):
            other = self.below(last + 1)
            mixed[last], mixed[other] = mixed[other], mixed[last]
        return mixed


def deal_tiles(players: int, seed: int, rules: Ruleset) -> tuple[tuple[Rack, ...], tuple[Tile, ...]]:
    """Mix the box, and return the racks and the pool."""
    tiles = _tiles_of_box(box_of(rules).counts)
    if players * rules.rack_size > len(tiles):
        raise RummikubError(
            f"{players} players with a rack_size of {rules.rack_size} need {players * rules.rack_size} tiles, "
            f"but the box has {len(tiles)}"
        )
    return share_out(Chance(seed, "deal").shuffled(tiles), [rules.rack_size] * players)


def share_out(tiles: list[Tile], sizes: Iterable[int]) -> tuple[tuple[Rack, ...], tuple[Tile, ...]]:
    """Fill racks of these sizes from the front of the tiles, and return them with the rest."""
    racks, start = [], 0
    for size in sizes:
        racks.append(rack_of(pack_tiles(tiles[start : start + size])))
        start += size
    return tuple(racks), tuple(tiles[start:])


def draw_for_first(players: int, seed: int, rules: Ruleset) -> int:
    """Return the seat that starts. If ties use up a small box, it is mixed again."""
    chance, tiles = Chance(seed, "who starts"), _tiles_of_box(box_of(rules).counts)
    return highest_draw(players, chain.from_iterable(chance.shuffled(tiles) for _ in count()))


def highest_draw(players: int, tiles: Iterator[Tile]) -> int:
    """Let each seat reveal the next numbered tile, and those tied for the highest again, until one is left."""
    numbers = (tile.number for tile in tiles if tile.number is not None)
    seats = list(range(players))
    while len(seats) > 1:
        revealed = {seat: next(numbers) for seat in seats}
        highest = max(revealed.values())
        seats = [seat for seat in seats if revealed[seat] == highest]
    return seats[0]
