"""A multiset of tiles."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from .._base.drawable import Drawable
from .._base.errors import RummikubError
from .._base.pydantic_hooks import PydanticHooks
from .._base.sealed import Opaque, build
from .._base.wording import listed
from .._notation.reader import Reader, TilesLike
from .._rules.box import Box, box_of
from .._rules.ruleset import Ruleset, rules_or_standard
from .._tiles.counts import MAX_TILES, NOTHING, Counts, count_of, includes, less, pack, size_of, tiles_of
from .._tiles.tile import Tile


class Rack(Opaque, Drawable, PydanticHooks):
    """Loose tiles in no order: a player's rack, or the tiles that a turn plays.

    It iterates over its tiles, sorted, and supports ``len()``, ``in``, ``+`` and ``-``. The right-hand side may be a
    rack, a tile, text or a list. Taking away a tile that is not there raises :class:`RummikubError`.
    """

    __slots__ = ("_counts",)
    _made_by = "Rack.parse()"
    _counts: Counts

    @staticmethod
    def parse(text: TilesLike, *, rules: Ruleset | None = None, colors: Mapping[str, str] | None = None) -> Rack:
        """Read text such as ``r7 o3 j``, or a list of tiles, all of which the box of `rules` must hold.

        `colors` maps your own letters or words to our colours.

        >>> rk.Rack.parse("joker, 3 orange, r7")
        <Rack r7 o3 j>
        >>> rk.Rack.parse("4Z 4G", colors={"z": "black", "g": "orange"})
        <Rack o4 k4>
        """
        box = box_of(rules_or_standard(rules))
        counts = read_counts(text, "the rack", box, colors)
        box.require(counts, "on the rack")
        return rack_of(counts)

    def count(self, tile: Tile | str) -> int:
        """Return the number of copies of a tile.

        >>> rk.Rack.parse("r7 r7 j").count("r7")
        2
        """
        codes = Reader("the tile").codes([tile])
        if len(codes) != 1:
            raise RummikubError(f"Expected one tile to count, not {len(codes)}")
        return count_of(self._counts, codes[0])

    def __contains__(self, tile: Tile | str) -> bool:
        return self.count(tile) > 0

    def __iter__(self) -> Iterator[Tile]:
        return iter(tiles_of(self._counts))

    def __len__(self) -> int:
        return size_of(self._counts)

    def __add__(self, tiles: TilesLike | Tile) -> Rack:
        counts = self._counts + _operand(tiles)
        if size_of(counts) > MAX_TILES:
            raise RummikubError(f"A rack holds at most {MAX_TILES} tiles")
        return rack_of(counts)

    def __sub__(self, tiles: TilesLike | Tile) -> Rack:
        taken = _operand(tiles)
        if not includes(self._counts, taken):
            raise RummikubError(f"Cannot take {listed(tiles_of(less(taken, self._counts)))}: not on the rack")
        return rack_of(self._counts - taken)

    def __eq__(self, other: object) -> bool:
        return self._counts == other._counts if isinstance(other, Rack) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._counts)

    def __reduce__(self) -> tuple[Any, ...]:
        return rack_of, (self._counts,)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<Rack {str(self) or '(empty)'}>"


def rack_of(counts: Counts) -> Rack:
    """Wrap counts."""
    return build(Rack, counts)


NO_TILES = rack_of(NOTHING)


def read_counts(tiles: TilesLike, what: str, box: Box | None = None, colors: Mapping[str, str] | None = None) -> Counts:
    """Count loose tiles in any form. The caller checks the number of copies against the box."""
    return tiles._counts if isinstance(tiles, Rack) else pack(Reader(what, box, colors).codes(tiles))


def _operand(tiles: TilesLike | Tile) -> Counts:
    return read_counts([tiles] if isinstance(tiles, Tile) else tiles, "the tiles")
