"""Every public function has an example in its docstring, and every example runs."""

import doctest
import inspect

import pytest

import rummikub_core as rk

from . import surface

# Methods that a framework or the engine calls, or that the caller has to write.
NOT_CALLED_BY_HAND = (
    "rummikub_core.sphinx.setup",
    ".HouseRule.",
    ".EndRule.",
    ".ScoreRule.",
    ".SetRule.",
    ".TurnRule.",
    ".raw_env.",
    ".RummikubEnv.",
)


def documented():
    for module in surface.public_modules():
        yield module.__name__, module
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isclass(value) or surface.is_function(value):
                yield f"{module.__name__}.{name}", value
            for member in dir(value) if inspect.isclass(value) else ():
                found = getattr(value, member, None)
                function = found.fget if isinstance(found, property) else getattr(found, "__func__", found)
                if (
                    member[0] != "_"
                    and surface.is_function(function)
                    and function.__module__.startswith("rummikub_core")
                ):
                    yield f"{module.__name__}.{name}.{member}", found


DOCSTRINGS = {path: (value, inspect.getdoc(value) or "") for path, value in documented()}


def test_every_public_function_has_an_example():
    functions = {
        path: text for path, (value, text) in DOCSTRINGS.items() if callable(value) and not inspect.isclass(value)
    }
    bare = [path for path, text in functions.items() if ">>> " not in text]
    assert len(functions) > 40
    assert [path for path in bare if not any(part in path for part in NOT_CALLED_BY_HAND)] == []


@pytest.mark.parametrize("path", [path for path, (_, text) in DOCSTRINGS.items() if ">>> " in text])
def test_the_example_runs(path):
    test = doctest.DocTestParser().get_doctest(DOCSTRINGS[path][1], {"rk": rk}, path, None, None)
    report = []
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, out=report.append).failed, "".join(report)
