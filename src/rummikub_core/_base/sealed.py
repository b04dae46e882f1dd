"""Values that only the library may construct, so that none of them is ever invalid."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Never, TypeVar

import attrs
from attrs.exceptions import FrozenInstanceError

S = TypeVar("S", bound="Sealed")

_FIELDS: dict[type, list[str]] = {}

if TYPE_CHECKING:

    def _new(kind: type[S], items: int) -> S: ...
    def _set_field(value: object, name: str, field: object) -> None: ...


# Compiled code calls the C functions that sealed.pxd gives these names. Cython would refuse a plain assignment.
globals().update(_new=lambda kind, _: object.__new__(kind), _set_field=object.__setattr__)


class Sealed:
    """Base of the values that have no public constructor. Most are attrs classes, declared with ``init=False``."""

    __slots__ = ()
    _made_by: ClassVar[str]

    if TYPE_CHECKING:  # no call fits this, so type checkers refuse them all

        def __init__(self, no_public_constructor: Never, /) -> None: ...

    else:

        def __init__(self, *args: object, **kwargs: object) -> None:
            raise TypeError(f"{type(self).__name__} has no public constructor: it comes from {self._made_by}")


class Opaque(Sealed):
    """Base of the frozen values whose slots hold an encoding: racks, sets and tables.

    They are not attrs classes, because serializers take those apart field by field, and would write the encoding or
    skip it without a word.
    """

    __slots__ = ("__weakref__",)

    if not TYPE_CHECKING:  # a type checker would take these as leave to assign to any name

        def __setattr__(self, name: str, value: object) -> None:
            raise FrozenInstanceError

        def __delattr__(self, name: str) -> None:
            raise FrozenInstanceError


def build(kind: type[S], *fields: Any) -> S:
    """Construct a sealed value from its fields in order. The caller vouches for them."""
    value = _new(kind, 0)
    names = _FIELDS.get(kind)
    if names is None:
        names = _FIELDS[kind] = [field.name for field in attrs.fields(kind)] if attrs.has(kind) else [*kind.__slots__]
    for index in range(len(names)):
        _set_field(value, names[index], fields[index])
    return value


def build_by_name(kind: type[S], /, **fields: Any) -> S:
    """Construct a sealed value that has many fields. The caller vouches for them."""
    value = _new(kind, 0)
    for name, field in fields.items():
        _set_field(value, name, field)
    return value
