"""What the solver is asked, and what it answers. Views and saves name these without loading the search."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypeAlias

import attrs

from .._base.pydantic_hooks import PydanticHooks
from .._base.sealed import Sealed
from .._tiles.tile import Tile
from .rack import Rack
from .table import Table

Objective: TypeAlias = Literal["tiles", "points", "thrifty"] | Callable[[Tile], int]
"""What makes one play better than another: a name, or a function that gives each tile a whole number."""

DEFAULT_MAX_NODES = 1_000_000


@attrs.frozen(init=False, repr=False)
class Solution(Sealed, PydanticHooks):
    """A legal play, or the lack of one. It is true if it lays a tile."""

    _made_by = "solve() or plays()"

    table: Table
    """The table after the play. With no play, the table as it was."""
    played: Rack
    """The tiles laid from the rack."""
    optimal: bool
    """Whether the search proved that no legal play lays better tiles. A tidier table may still exist.

    :func:`plays` leaves it false unless it is given an objective.
    """

    def __bool__(self) -> bool:
        return bool(self.played)

    def __repr__(self) -> str:
        return f"<Solution {f'plays {self.played}' if self else 'with no play'}{', optimal' if self.optimal else ''}>"
