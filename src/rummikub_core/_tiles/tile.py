"""A tile, its colours and the kinds of joker."""

from __future__ import annotations

import enum
from collections.abc import Mapping
from functools import total_ordering
from typing import Any

import attrs

import rummikub_core

from .._base.drawable import Drawable
from .._base.errors import RummikubError
from .._base.guards import require_choice, require_int
from .._base.pydantic_hooks import PydanticHooks
from .codes import JOKER_CODE, JOKER_CODES, MAX_HIGHEST, Code, code_of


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


class JokerKind(enum.StrEnum):
    """The kinds of joker. Only Twist has more than the first."""

    PLAIN = "plain"
    """``j`` stands for one tile."""
    DOUBLE = "double"
    """``jd`` stands for two tiles."""
    COLOR_CHANGE = "color_change"
    """``jc`` fills one number of a run, which then goes on in another colour."""
    MIRROR = "mirror"
    """``jm`` lies in the middle of a set whose two sides mirror each other."""


_JOKER_KINDS = {kind.value: kind for kind in JokerKind}
_CODE_OF_JOKER = dict(zip(JokerKind, JOKER_CODES, strict=True))
COLORS = tuple(Color)
COLOR_LETTERS = "rbokgpwc"
COLOR_WORDS = {color.value: color for color in COLORS} | {"yellow": Color.ORANGE}
COLOR_WORDS |= dict(zip(COLOR_LETTERS, COLORS, strict=True)) | {"y": Color.ORANGE}
MAX_JOKERS = 8


class _Coded:
    __slots__ = ("_code",)  # not an attrs field, so that a serializer does not write it
    _code: Code


@total_ordering
@attrs.frozen(init=False, repr=False, eq=False)
class Tile(_Coded, Drawable, PydanticHooks):
    """A numbered tile, such as ``Tile("red", 7)``, or a joker.

    Tiles have no identity: the two red sevens are equal. They sort by colour, then by number, with jokers last.
    """

    color: Color | None
    """The colour, or ``None`` for a joker."""
    number: int | None
    """The number, or ``None`` for a joker."""
    joker_kind: JokerKind | None = None
    """Which kind of joker this is, or ``None`` for a numbered tile. A joker is a plain one unless this is given."""

    def __init__(
        self, color: Color | str | None, number: int | None, joker_kind: JokerKind | str | None = None
    ) -> None:
        self.__attrs_init__(color, number, joker_kind)  # type: ignore[arg-type]

    def __attrs_post_init__(self) -> None:
        # Here and not in `__init__`, because msgspec sets the fields itself and then calls only this.
        color, number, kind = self.color, self.number, self.joker_kind
        if color is None and number is None:
            kind = JokerKind.PLAIN if kind is None else require_choice(kind, _JOKER_KINDS, "joker_kind")
            code = _CODE_OF_JOKER[kind]
        else:
            color = require_choice(color, COLOR_WORDS, "colour")
            number = require_int(number, "A tile's number", 1, MAX_HIGHEST)
            if kind is not None:
                raise RummikubError("A tile that has a colour and a number is no joker, so its joker_kind must be None")
            code = code_of(COLORS.index(color), number)
        for name, value in ("color", color), ("number", number), ("joker_kind", kind), ("_code", code):
            object.__setattr__(self, name, value)

    @staticmethod
    def parse(
        text: str, *, rules: rummikub_core.Ruleset | None = None, colors: Mapping[str, str] | None = None
    ) -> Tile:
        """Read one tile, such as ``r7``, ``7 red`` or ``joker``, that is in the box of `rules`.

        `colors` maps your own letters or words to our colours.

        >>> rk.Tile.parse("7 red")
        <Tile r7>
        """
        from .._notation.reader import read_tile

        return read_tile(text, rules, colors)

    @property
    def is_joker(self) -> bool:
        """Whether this is a joker of any kind. ``== JOKER`` holds only for the plain one."""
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
        return Tile, (self.color, self.number, self.joker_kind)


_NUMBERS = range(1, MAX_HIGHEST + 1)
TILES = (
    *(Tile(None, None, kind) for kind in JokerKind),
    *(Tile(color, number) for color in COLORS for number in _NUMBERS),
)
"""Every tile of the largest box, by code."""
TEXTS = ("j", "jd", "jc", "jm", *(f"{letter}{number}" for letter in COLOR_LETTERS for number in _NUMBERS))
"""Every tile's printed form, by code."""

JOKER_NAMES = ("joker", "double joker", "colour-change joker", "mirror joker")
"""What a sentence calls each joker, by code."""
JOKER = TILES[JOKER_CODE]
"""The plain joker."""
