"""Whether the compiled modules are in use, and if not, whether compiling them failed."""

from importlib.machinery import EXTENSION_SUFFIXES

COMPILED: bool = __file__.endswith(tuple(EXTENSION_SUFFIXES))


def build_summary() -> str:
    """Say which build this is. An install that found a C compiler, and could not compile, leaves a note of why."""
    from pathlib import Path

    note = Path(__file__).with_name("compile_failure.txt")
    if note.exists():
        return f"not compiled, because compiling failed: {note.read_text(encoding='utf-8')}"
    return "compiled" if COMPILED else "not compiled"
