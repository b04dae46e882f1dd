"""The standard streams, which may be closed, piped or limited to ASCII."""

from __future__ import annotations

import errno
import io
import os
import re
import shlex
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from typing import TextIO

from .._base.errors import RummikubError
from .._base.guards import printable, quote

MAX_LINE = 2_000
"""The most characters in a typed line."""

_MOST_SKIPPED = 1_000_000
_LONGEST_COMPLAINT = 1_000
_VIRTUAL_TERMINAL_PROCESSING = 0x0004


def say(*lines: str) -> None:
    """Print lines. They may hold our own colours, so the caller has to make any user's text printable."""
    write(sys.stdout, "".join(f"{line}\n" for line in lines))


def complain(message: str) -> None:
    """Print one safe line on standard error."""
    aside(f"rummikub: {printable(message, _LONGEST_COMPLAINT)}\n")


def aside(text: str) -> None:
    """Write on standard error. If that fails there is nobody left to tell."""
    try:
        write(sys.stderr, text)
    except OSError:
        abandon(sys.stderr)


def write(stream: TextIO | None, text: str) -> None:
    """Write at once, spelling out the characters that the stream cannot encode."""
    if stream is not None:
        encoding = stream.encoding or "utf-8"
        try:
            stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
            stream.flush()
        except OSError as error:
            if error.errno == errno.EINVAL:  # which is how Windows reports a closed pipe
                raise BrokenPipeError from error
            raise


def shell_words(words: Iterable[str]) -> str:
    """Quote the words of a command for this system's shell. Both shells of Windows take double quotes."""
    if sys.platform == "win32":
        return " ".join(word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"' for word in words)
    return shlex.join(words)


def flush() -> None:
    """Send what argparse has printed, so that a failure is met here and not as Python exits."""
    say()


def abandon(stream: TextIO) -> None:
    """Point a stream that failed at nothing, or Python would report the failure again as it exits."""
    with suppress(OSError, AttributeError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def is_screen(stream: TextIO | None) -> bool:
    """Say whether a stream is a terminal that understands escape codes."""
    if stream is None or not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    return sys.platform != "win32" or _turn_on_escape_codes(stream)


def _turn_on_escape_codes(console: TextIO) -> bool:
    """Ask a Windows console to act on escape codes, and say whether it will. Old ones would print them."""
    try:
        ctypes, msvcrt = import_module("ctypes"), import_module("msvcrt")
        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(console.fileno())), ctypes.c_ulong()
        system = ctypes.windll.kernel32
        known = system.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(known and system.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL_PROCESSING))
    except (ImportError, AttributeError, OSError):
        return False


def wants_color() -> bool:
    """Say whether to colour standard output. Either variable counts if it is not empty, and NO_COLOR wins."""
    return not os.environ.get("NO_COLOR") and (bool(os.environ.get("FORCE_COLOR")) or is_screen(sys.stdout))


def prepare_to_ask() -> None:
    """Make stray bytes in the input harmless, and turn on line editing where Python has it."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    if _is_conversation():
        with suppress(ImportError):
            import readline  # noqa: F401


def ask(prompt: str) -> str:
    """Read a line, or raise `EOFError`. One that is longer than `MAX_LINE` may be cut, but stays longer."""
    if _is_conversation():
        return input(prompt)
    write(sys.stdout, prompt)
    if sys.stdin is None or not (line := sys.stdin.readline(MAX_LINE + 1)):
        raise EOFError
    if len(line) > MAX_LINE and not line.endswith("\n"):
        rest = sys.stdin.readline(_MOST_SKIPPED)
        if len(rest) == _MOST_SKIPPED and not rest.endswith("\n"):
            raise RummikubError(f"The input {quote(line)} has no line break in {_MOST_SKIPPED} characters")
    line = line.rstrip("\r\n")
    if not sys.stdin.isatty():
        say(printable(line, 80))  # nothing else echoes piped input, and the transcript reads better with it
    return line


def _is_conversation() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and is_screen(sys.stdout)
