"""Tools such as pydantic and Sphinx read annotations while a program runs, so each must name something that exists."""

import inspect
import typing

import pytest
from gymnasium import Env

from . import surface


def annotated():
    """Yield every public function and class, and each class's methods and properties."""
    for module in surface.public_modules():
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            if inspect.isclass(value) or surface.is_function(value):
                yield path, value
            for member in dir(value) if inspect.isclass(value) else ():
                found = inspect.getattr_static(value, member, None)
                function = found.fget if isinstance(found, property) else getattr(found, "__func__", found)
                is_ours = surface.is_function(function) and (function.__module__ or "").startswith("rummikub_core")
                if is_ours and (member.startswith("__") or not member.startswith("_")):
                    yield f"{path}.{member}", function


ANNOTATED = dict(annotated())


def test_every_kind_of_callable_is_found():
    names = ["solve", "View", "View.solve", "Table.parse", "Verdict.legal", "Rack.__add__", "Match.__init__"]
    assert {f"rummikub_core.{name}" for name in [*names, "bots.greedy"]} <= set(ANNOTATED)


@pytest.mark.parametrize("path", ANNOTATED)
def test_the_type_hints_can_be_read(path):
    value = ANNOTATED[path]
    if inspect.isclass(value) and issubclass(
        value, Env
    ):  # Gymnasium's own hints cannot be read, so leave that base out
        value = type("Ours", (), {"__module__": value.__module__, "__annotations__": inspect.get_annotations(value)})
    hints = typing.get_type_hints(value)
    assert [name for name, hint in hints.items() if "ForwardRef" in repr(hint)] == []
