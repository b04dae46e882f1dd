"""Random choices that depend on the seed alone: not on the Python version, the platform or any global state."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from .._errors import RummikubError
from .._guards import as_int

T = TypeVar("T")

_SEED_BYTES = 64
_DRAW_BYTES = 8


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
        block.update(self._draws.to_bytes(_DRAW_BYTES, "big"))
        self._draws += 1
        return int.from_bytes(block.digest(), "big") % limit

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Put items in a random order, by Fisher and Yates's method."""
        mixed = list(items)
        for last in range(len(mixed) - 1, 0, -1):
            other = self.below(last + 1)
            mixed[last], mixed[other] = mixed[other], mixed[last]
        return mixed
