"""Whether the compiled modules are in use, and if not, whether compiling them failed."""

import os
from importlib.machinery import PathFinder

_FOLDER = os.path.dirname(__file__)

# A build has all of the compiled modules or none, and Cython's support code exists only as one of them.
COMPILED: bool = PathFinder.find_spec("cython_shared", [_FOLDER]) is not None


def build_summary() -> str:
    """Say which build this is. An install that found a C compiler, and could not compile, leaves a note of why."""
    path = os.path.join(_FOLDER, "compile_failure.txt")
    if not os.path.exists(path):
        return "compiled" if COMPILED else "not compiled"
    with open(path, encoding="utf-8") as note:
        return f"not compiled, because compiling failed: {note.read()}"
