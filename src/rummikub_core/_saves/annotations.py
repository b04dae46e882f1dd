"""The types of an attrs class's fields. They, and never the save, say what a house rule's values become."""

from __future__ import annotations

import enum
import sys
import typing
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import attrs


@lru_cache(maxsize=256)
def field_types(kind: type) -> dict[str, Any]:
    """Give the type of each field that the constructor takes, by its name there. An unknown type is ``Any``."""
    names: dict[str, Any] = {}
    for base in reversed(kind.__mro__):
        names |= getattr(sys.modules.get(base.__module__), "__dict__", {})
        names |= {name: value for name, value in vars(base).items() if isinstance(value, type)}
    names[kind.__name__] = kind
    return {field.alias: _type_of(field, names) for field in attrs.fields(kind) if field.init}


def _type_of(field: attrs.Attribute[Any], names: dict[str, Any]) -> Any:
    if field.type is not None:
        holder = SimpleNamespace(__annotations__={"field": field.type})
        try:
            return typing.get_type_hints(holder, names)["field"]
        except (NameError, AttributeError, SyntaxError, TypeError):
            pass  # a name that is local, or imported only for type checkers
    default = field.default
    has_telling_default = default is not attrs.NOTHING and (isinstance(default, enum.Enum) or attrs.has(type(default)))
    return type(default) if has_telling_default else Any
