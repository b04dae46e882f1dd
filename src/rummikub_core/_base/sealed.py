"""Values that only the library may construct, so that none of them is ever invalid."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import attrs

S = TypeVar("S", bound="Sealed")

_FIELDS: dict[type, list[str]] = {}

if TYPE_CHECKING:

    def _new(kind: type[S], items: int) -> S: ...
    def _set_field(value: object, name: str, field: object) -> None: ...


# Compiled code calls the C functions that sealed.pxd gives these names. Cython would refuse a plain assignment.
globals().update(_new=lambda kind, _: object.__new__(kind), _set_field=object.__setattr__)


class Sealed:
    """Base of the attrs classes, declared with ``init=False``, that have no public constructor."""

    __slots__ = ()
    _made_by: ClassVar[str]
    __attrs_attrs__: ClassVar[Any]

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError(f"{type(self).__name__} has no public constructor: it comes from {self._made_by}")


def build(kind: type[S], *fields: Any) -> S:
    """Construct a sealed value from its fields in order. The caller vouches for them."""
    value = _new(kind, 0)
    names = _FIELDS.get(kind)
    if names is None:
        names = _FIELDS[kind] = [field.name for field in attrs.fields(kind)]
    for index in range(len(names)):
        _set_field(value, names[index], fields[index])
    return value
