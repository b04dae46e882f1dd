"""A valid run or group."""

from __future__ import annotations

import enum
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import attrs

from .._box import Box, box_of, reach_of
from .._counts import pack
from .._errors import InvalidSetError, NotationError
from .._notation import Marks, Printed, Reader, TilesLike, texts_of, write_row
from .._rules import Ruleset, rules_or_standard
from .._sealed import Sealed, build
from .._tiles import COLORS, JOKER_CODE, MAX_HIGHEST, TILES, Tile, code_of, color_index_of, number_of
from .faults import invalid_set
from .readings import Reading, readings_of


class SetKind(enum.StrEnum):
    """The two kinds of set."""

    RUN = "run"
    """Three or more consecutive numbers of one colour."""
    GROUP = "group"
    """Three or more tiles of one number, in different colours."""


@attrs.frozen(init=False, repr=False, eq=False)
class Set(Sealed, Printed):
    """A valid run or group, in which every joker has a number.

    It iterates over its tiles. Two sets are equal if they have the same tiles, with jokers on the same numbers.
    """

    _made_by = "Set.parse()"

    kind: SetKind
    """Whether it is a run or a group."""
    value: int
    """The sum of its faces."""
    tiles: tuple[Tile, ...]
    """Its tiles: a run in ascending order, a group in colour order with its jokers last."""
    faces: tuple[Tile, ...]
    """What each of :attr:`tiles` stands for. A group's joker shows the first missing colour, but may be any of them."""
    _reading: Reading
    _marks: Marks
    _counts: int
    _numbered: int
    """The mask of its numbered tiles."""
    _reach: int

    @staticmethod
    def parse(text: TilesLike, *, rules: Ruleset | None = None) -> Set:
        """Read text such as ``r5 r6 j``, or a list of tiles, in its preferred reading.

        Raises :class:`InvalidSetError`, saying why, for anything that is not a set in the box of `rules`.
        """
        box = box_of(rules_or_standard(rules))
        try:
            marks = Reader("the set", box).row(text)
        except NotationError as error:
            raise InvalidSetError(str(error)) from None
        found = require_set(marks, box)
        box.require(found._counts, "in the set", InvalidSetError)
        return found

    @property
    def texts(self) -> tuple[str, ...]:
        """The text of each of :attr:`tiles`, with any pins. Unlike the tiles, these always read back as this set."""
        return texts_of(self._marks)

    def __iter__(self) -> Iterator[Tile]:
        return iter(self.tiles)

    def __len__(self) -> int:
        return len(self.tiles)

    def __eq__(self, other: object) -> bool:
        return self._marks == other._marks if isinstance(other, Set) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._marks)

    def __str__(self) -> str:
        return write_row(self._marks)

    def __repr__(self) -> str:
        return f"<Set {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return set_of, (self._reading,)

    def _repr_svg_(self) -> str:
        from ..render import svg

        return svg(self)


@lru_cache(maxsize=4096)
def set_of(reading: Reading) -> Set:
    """Make the set of a valid reading."""
    numbered, joker_numbers = reading
    numbers = reading.numbers
    kind = SetKind.GROUP if numbers[0] == numbers[-1] else SetKind.RUN
    marks = codes = faces = numbered
    if joker_numbers:
        if kind is SetKind.GROUP:
            missing = [code for color in range(len(COLORS)) if (code := code_of(color, numbers[0])) not in numbered]
            faces = (*numbered, *missing[: len(joker_numbers)])
        else:
            first = code_of(color_index_of(numbered[0]), numbers[0])
            faces = tuple(range(first, first + len(numbers)))
        marks = codes = tuple([code if code in numbered else JOKER_CODE for code in faces])
    # Only a lone numbered tile leaves doubt, and whatever reading some box has, the largest box has too.
    if len(numbered) == 1 and readings_of(codes, len(COLORS), MAX_HIGHEST)[0] != reading:
        marks = tuple([code if code in numbered else -number_of(code) for code in faces])
    tiles = tuple([TILES[code] for code in codes])
    return build(
        Set,
        kind,
        sum(numbers),
        tiles,
        tuple([TILES[code] for code in faces]) if joker_numbers else tiles,
        reading,
        marks,
        pack(codes),
        sum([1 << code for code in numbered]),
        reach_of(color_index_of(max(faces)) + 1, numbers[-1]),
    )


def sets_of(marks: Marks, box: Box) -> tuple[Set, ...]:
    """Give the sets that a row can be, the preferred one first."""
    # The test keeps a stranger's huge rows out of the cache.
    return _sets_of(marks, box.colors, box.highest) if len(marks) <= MAX_HIGHEST else ()


@lru_cache(maxsize=4096)
def _sets_of(marks: Marks, colors: int, highest: int) -> tuple[Set, ...]:
    return tuple(map(set_of, readings_of(marks, colors, highest)))


def require_set(marks: Marks, box: Box, index: int | None = None) -> Set:
    """Give the preferred reading of a row that has to be valid."""
    if found := sets_of(marks, box):
        return found[0]
    raise InvalidSetError(invalid_set(marks, box, index).message)
