"""Randomness for bots that stay pure functions."""

from __future__ import annotations

from .._game.chance import Chance, require_seed
from .._game.views import View
from .._guards import require_type

_SEEDS = 2**128


def view_seed(view: View, seed: int = 0) -> int:
    """Return a 128-bit hash of `seed` and the view, for ``view.sample`` or a random generator.

    Equal views give the same number in every process and on every platform. It reads the position and the length of
    the log, so it takes no longer as the log grows.
    """
    require_type(view, View, "view")
    position = (
        sorted(map(str, view.table)),  # the order of the sets is no part of a table's value
        str(view.rack),
        view.seat,
        view.current,
        view.rack_sizes,
        view.pool_size,
        view.melded,
        view.passes,
        sorted(view.resigned),
        len(view.log),
    )
    return Chance(require_seed(seed), f"view {position}").below(_SEEDS)
