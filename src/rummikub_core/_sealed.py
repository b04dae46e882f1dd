"""Values that only the library may construct, so that none of them is ever invalid."""

from __future__ import annotations

from typing import Any, ClassVar, TypeVar

S = TypeVar("S", bound="Sealed")


class Sealed:
    """Base of the attrs classes, declared with ``init=False``, that have no public constructor."""

    __slots__ = ()
    _made_by: ClassVar[str]

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError(f"{type(self).__name__} has no public constructor: it comes from {self._made_by}")


def build(kind: type[S], *fields: Any) -> S:
    """Construct a sealed value from its fields in order. The caller vouches for them."""
    value = object.__new__(kind)
    value.__attrs_init__(*fields)  # type: ignore[attr-defined]
    return value
