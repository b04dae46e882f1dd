"""Checks on what callers hand in, and safe ways to quote it back."""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

from .errors import RummikubError, WrongTypeError

T = TypeVar("T")

MAX_NUMBER = 1_000_000
"""The largest count that a rule field, a seat or a number of rounds may be."""

_LONGEST_QUOTE = 60
_LONGEST_LIST = 300


def printable(text: str, limit: int) -> str:
    """Cut text to `limit` characters and spell out those that could steer a terminal."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:limit])
    return shown if len(text) <= limit else f"{shown}..."


def quote(text: str) -> str:
    """Quote a caller's text for a message."""
    return f"'{printable(text, _LONGEST_QUOTE)}'"


def show_number(number: int) -> str:
    """Print a caller's number, which may have thousands of digits."""
    return str(number) if abs(number) < 10**20 else "a number of more than 20 digits"


def wrong_type(what: str, expected: str, value: object) -> WrongTypeError:
    """Make the error for a value of the wrong type. It never shows the value, which may be a secret."""
    found = "None" if value is None else printable(type(value).__name__, _LONGEST_QUOTE)
    return WrongTypeError(f"{what} must be {expected}, not {found}")


def require_type(value: object, kind: type[T], what: str) -> T:
    """Return `value` if it is a `kind`."""
    if not isinstance(value, kind):
        raise wrong_type(what, f"a {kind.__name__}", value)
    return value


def require_bool(value: object, what: str) -> bool:
    """Return a truth value as a plain bool. NumPy's booleans pass; numbers and text do not."""
    if value is True or value is False:
        return value
    numpy = sys.modules.get("numpy")  # it is no dependency, and whoever holds one of its values has imported it
    if numpy is not None and isinstance(value, numpy.bool_):
        return bool(value)
    raise wrong_type(what, "True or False", value)


def as_int(value: Any, what: str) -> int:
    """Return a whole number as a plain int. NumPy's integers pass; booleans and floats do not."""
    if not isinstance(value, bool):
        try:
            return int(operator.index(value))
        except TypeError:
            pass
    raise wrong_type(what, "a whole number", value)


def require_int(value: object, what: str, lowest: int = 0, highest: int = MAX_NUMBER) -> int:
    """Return a whole number that lies in a range."""
    number = value if type(value) is int else as_int(value, what)
    if not lowest <= number <= highest:
        raise RummikubError(f"{what} must be from {lowest} to {highest}, not {show_number(number)}")
    return number


def require_items(value: Any, what: str, limit: int, expected: str = "a list") -> tuple[Any, ...]:
    """Return the items of an iterable, which may be endless."""
    if type(value) in (list, tuple) and len(value) <= limit:  # the usual case, and the tests below are slow
        return tuple(value)
    if isinstance(value, (str, bytes, bytearray, Mapping)) or not isinstance(value, Iterable):
        raise wrong_type(what, expected, value)
    items = tuple(islice(value, limit + 1))
    if len(items) > limit:
        raise RummikubError(f"{what} has more than {limit} items")
    return items


def require_choice(name: object, choices: Mapping[str, T], what: str) -> T:
    """Look up a name as people type it: in any case, with stray spaces, and with ``-`` or ``_``."""
    text = require_type(name, str, what)
    if text in choices:
        return choices[text]
    names = {_fold(known): known for known in choices}
    folded = _fold(text)
    if folded in names:
        return choices[names[folded]]
    from difflib import get_close_matches  # slow to import, and only needed for the message
    from textwrap import shorten

    known = shorten(", ".join(choices) or "nothing", _LONGEST_LIST, placeholder=" and more")
    close = get_close_matches(folded[:_LONGEST_QUOTE], names, n=1)
    hint = f"Did you mean '{names[close[0]]}'?" if close else f"Choose from: {known}."
    raise RummikubError(f"Unknown {what} {quote(text)}. {hint}")


def _fold(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").replace("-", " ").split())
