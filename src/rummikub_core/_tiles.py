"""A tile, and the small integer that stands for it inside the library."""

from __future__ import annotations

import enum
from functools import total_ordering
from typing import TYPE_CHECKING, Any

import attrs

from ._guards import require_choice, require_int

if TYPE_CHECKING:
    from ._rules import Ruleset


class Color(enum.StrEnum):
    """A tile's colour. A box with ``colors=n`` has the first n of these."""

    RED = "red"
    BLUE = "blue"
    ORANGE = "orange"
    BLACK = "black"
    GREEN = "green"
    PURPLE = "purple"
    WHITE = "white"
    CYAN = "cyan"


COLORS = tuple(Color)
COLOR_LETTERS = "rbokgpwc"
COLOR_NAMES = {color.value: color for color in COLORS} | {"yellow": Color.ORANGE}
COLOR_WORDS = COLOR_NAMES | dict(zip(COLOR_LETTERS, COLORS, strict=True)) | {"y": Color.ORANGE}
MAX_HIGHEST = 26
MAX_JOKERS = 8
JOKER_CODE = 0


def code_of(color_index: int, number: int) -> int:
    """Give the code of a numbered tile. The tiles of a run have consecutive codes."""
    return color_index * MAX_HIGHEST + number


def color_index_of(code: int) -> int:
    """Give a numbered tile's place in the order of colours."""
    return (code - 1) // MAX_HIGHEST


def number_of(code: int) -> int:
    """Give a numbered tile's number."""
    return (code - 1) % MAX_HIGHEST + 1


@total_ordering
@attrs.frozen(init=False, repr=False, eq=False)
class Tile:
    """A numbered tile, such as ``Tile("red", 7)``, or the joker.

    Tiles have no identity: the two red sevens are equal. They sort by colour, then by number, with jokers last.
    """

    color: Color | None
    """The colour, or ``None`` for a joker."""
    number: int | None
    """The number, or ``None`` for a joker."""
    _code: int = attrs.field(init=False)

    def __init__(self, color: Color | str | None, number: int | None) -> None:
        code = JOKER_CODE
        if color is not None or number is not None:
            color = require_choice(color, COLOR_WORDS, "colour")
            number = require_int(number, "A tile's number", 1, MAX_HIGHEST)
            code = code_of(COLORS.index(color), number)
        self.__attrs_init__(color, number)
        object.__setattr__(self, "_code", code)

    @staticmethod
    def parse(text: str, *, rules: Ruleset | None = None) -> Tile:
        """Read one tile, such as ``r7``, ``7 red`` or ``joker``, that is in the box of `rules`."""
        from ._notation import read_tile

        return read_tile(text, rules)

    @property
    def is_joker(self) -> bool:
        """Whether this is a joker. Prefer it to ``== JOKER``: other kinds of joker may be added."""
        return self.number is None

    def __str__(self) -> str:
        return TEXTS[self._code]

    def __repr__(self) -> str:
        return f"<Tile {self}>"

    def __eq__(self, other: object) -> bool:
        return self._code == other._code if isinstance(other, Tile) else NotImplemented

    def __hash__(self) -> int:
        return self._code

    def __lt__(self, other: Tile) -> bool:
        if not isinstance(other, Tile):
            return NotImplemented
        return (self.is_joker, self._code) < (other.is_joker, other._code)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tile, (self.color, self.number)

    def _repr_svg_(self) -> str:
        from .render import svg

        return svg(self)


JOKER = Tile(None, None)
"""The joker."""

_NUMBERS = range(1, MAX_HIGHEST + 1)
TILES = (JOKER, *(Tile(color, number) for color in COLORS for number in _NUMBERS))
"""Every tile of the largest box, by code."""
TEXTS = ("j", *(f"{letter}{number}" for letter in COLOR_LETTERS for number in _NUMBERS))
"""Every tile's printed form, by code."""
