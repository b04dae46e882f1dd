"""The draw for who starts, and the deal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, count

from .._box import box_of
from .._counts import pack_tiles, tiles_of
from .._errors import RummikubError
from .._rack import Rack, rack_of
from .._rules import Ruleset
from .._tiles import Tile
from .chance import Chance


def deal_tiles(players: int, seed: int, rules: Ruleset) -> tuple[tuple[Rack, ...], tuple[Tile, ...]]:
    """Mix the box, and return the racks and the pool."""
    tiles = tiles_of(box_of(rules).counts)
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
    chance, tiles = Chance(seed, "who starts"), tiles_of(box_of(rules).counts)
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
