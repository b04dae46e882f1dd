"""The small integers that stand for tiles inside the library.

A *code* is a tile. The four kinds of joker come first, and then the numbers of each colour in turn.
A *mark* is a tile as it is written in a row: its code, and above that the number that a joker is pinned to.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NewType, TypeAlias

if TYPE_CHECKING:
    Mark = NewType("Mark", int)
    Code = NewType("Code", Mark)
else:  # only mypy has to tell them apart
    Mark = Code = int

Marks: TypeAlias = tuple[Mark, ...]

MAX_COLORS = 8
MAX_HIGHEST = 26

FIRST_NUMBERED = 4
CODES = tuple([Code(Mark(code)) for code in range(FIRST_NUMBERED + MAX_COLORS * MAX_HIGHEST)])
"""Every code. Indexing it turns the result of arithmetic back into a `Code`."""
JOKER_CODES = CODES[:FIRST_NUMBERED]
JOKER_CODE, DOUBLE_CODE, COLOR_CHANGE_CODE, MIRROR_CODE = JOKER_CODES

_PIN = 256
_CODES, _FIRST, _IN_A_COLOR = CODES, FIRST_NUMBERED, MAX_HIGHEST  # only a private name can have a C type


def code_of(color_index: int, number: int) -> Code:
    """Give the code of a numbered tile."""
    return _CODES[_FIRST + color_index * _IN_A_COLOR + number - 1]


def color_index_of(code: Code) -> int:
    """Give a numbered tile's place in the order of colours."""
    return (code - _FIRST) // _IN_A_COLOR


def number_of(code: Code) -> int:
    """Give a numbered tile's number."""
    return (code - _FIRST) % _IN_A_COLOR + 1


def is_joker(code: Code) -> bool:
    """Say whether a tile is a joker of any kind."""
    return code < _FIRST


def is_special(code: Code) -> bool:
    """Say whether a tile is one of Twist's special jokers."""
    return JOKER_CODE < code < _FIRST


def pinned(code: Code, number: int) -> Mark:
    """Give the mark of a joker that is pinned to a number. The number 0 leaves it unpinned."""
    return code + number * _PIN  # type: ignore[return-value]


def mark_on(code: Code, number: int) -> Mark:
    """Give the mark of a tile that stands on a number. Only a joker needs a pin to show that."""
    return pinned(code, number) if is_joker(code) else code


def code_in(mark: Mark) -> Code:
    """Give the code of a mark's tile."""
    return _CODES[mark % _PIN]


def pin_in(mark: Mark) -> int:
    """Give the number that a mark is pinned to, or 0."""
    return mark // _PIN


def unpinned(marks: Iterable[Mark]) -> tuple[Code, ...]:
    """Give the codes of a row's tiles."""
    return tuple([code_in(mark) for mark in marks])
