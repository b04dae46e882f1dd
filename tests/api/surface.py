"""Everything public, found by looking at the package, as one line for each fact."""

import argparse
import enum
import importlib
import inspect
import pkgutil
import re
from collections.abc import Mapping
from types import UnionType
from typing import Generic, get_args
from unittest import mock

import attrs
from gymnasium import Env
from pettingzoo import AECEnv
from sphinx.application import Sphinx

import rummikub_core
import rummikub_core.sphinx
from rummikub_core._base.sealed import Sealed
from rummikub_core._cli.main import _parser
from rummikub_core._cli.roster import BOTS
from tests.docs.labels import labels

REQUIRED = " (required)"
# Every value has a repr, an equality and a hash, so those are left out.
OPERATORS = re.compile("__(add|bool|call|contains|format|getitem|iter|len|lt|str|sub)__")


def lines():
    bots, docs = [f"rummikub bot {name}" for name in BOTS], [f"docs label {name}" for name in labels()]
    return [*python_lines(), *command_lines(_parser()), *bots, *sphinx_lines(), *docs]


def public_modules(module=rummikub_core):
    yield module
    for found in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if not found.name.startswith("_"):
            yield from public_modules(importlib.import_module(f"{module.__name__}.{found.name}"))


def python_lines():
    for module in public_modules():
        for name in sorted(module.__all__):
            yield from describe(f"{module.__name__}.{name}", getattr(module, name))
    yield "rummikub_core.__version__"


def is_function(value):
    """In a compiled module, functions are of Cython's own type."""
    return inspect.isfunction(value) or type(value).__name__ == "cython_function_or_method"


def describe(path, value):
    if inspect.isclass(value):
        yield from class_lines(path, value)
    elif is_function(value):
        yield path + signature(value)
    else:
        yield path
        if isinstance(value, Mapping):
            yield from (f"{path}[{key!r}]" for key in value)
        if isinstance(value, UnionType) and not path.endswith("Like"):
            yield from (f"{path} includes {kind.__name__}" for kind in get_args(value))


def class_lines(path, kind):
    if issubclass(kind, enum.Enum):
        yield path
        yield from (f"{path}.{name} = {member.value!r}" for name, member in kind.__members__.items())
        return
    has_constructor = not (issubclass(kind, Sealed | Exception) or getattr(kind, "_is_protocol", False))
    constructor = (lambda self: None) if kind.__init__ is object.__init__ else kind.__init__
    yield path + (signature(constructor, skip=1) if has_constructor else "")
    if issubclass(kind, Exception | AECEnv | Env):
        bases = [base for base in kind.__mro__[1:] if base not in (*Exception.__mro__, Generic)]
        yield from (f"{path} extends {base.__name__}" for base in bases)

    ours = [base for base in kind.__mro__ if base.__module__.startswith("rummikub_core")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    names |= {field.name for field in attrs.fields(kind)} if attrs.has(kind) else set()
    for name in sorted(name for name in names if OPERATORS.fullmatch(name) or not name.startswith("_")):
        member = inspect.getattr_static(kind, name, None)
        if isinstance(member, staticmethod | classmethod):
            yield f"{path}.{name}{signature(getattr(kind, name))}"
        elif is_function(member):
            # Python passes the operands of an operator by position, so their names are no promise.
            yield f"{path}.{name}{'' if OPERATORS.fullmatch(name) else signature(member)}"
        else:
            yield f"{path}.{name}"


def signature(function, skip=0):
    """Write the parameters' names, kinds and order, with `=...` for any default."""
    parameters = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in list(inspect.signature(function).parameters.values())[skip:]
    ]
    return str(inspect.Signature(parameters)).replace("=Ellipsis", "=...")


def command_lines(parser):
    yield parser.prog
    position = 0
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from command_lines(command)
        elif action.option_strings:
            rest = ("" if action.nargs == 0 else " VALUE") + REQUIRED * action.required
            yield from (f"{parser.prog} {flag}{rest}" for flag in action.option_strings)
        else:
            position += 1
            rest = " ..." * (action.nargs in ("*", "+")) + REQUIRED * (action.nargs not in ("*", "?"))
            yield f"{parser.prog} argument {position}: {action.metavar}{rest}"


def sphinx_lines():
    app = mock.Mock(Sphinx)
    rummikub_core.sphinx.setup(app)
    yield from (f"sphinx setting {call.args[0]}" for call in app.add_config_value.call_args_list)
    for name, directive in (call.args for call in app.add_directive.call_args_list):
        yield f"sphinx directive {name}"
        for position in range(directive.required_arguments + directive.optional_arguments):
            yield f"sphinx directive {name} argument {position + 1}" + REQUIRED * (
                position < directive.required_arguments
            )
        yield from (f"sphinx directive {name} :{option}:" for option in sorted(directive.option_spec))
