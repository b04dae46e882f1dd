"""A valid set: a run, a group, or one that a house rule adds."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any

import attrs

from .._base.drawable import Drawable
from .._base.errors import InvalidSetError, NotationError, UnreadableSetError
from .._base.pydantic_hooks import PydanticHooks
from .._base.sealed import Opaque, Sealed, build, build_by_name
from .._notation.reader import Printed, Reader, TilesLike, texts_of, write_row
from .._rules.box import READ_WITH_EXTRA_SETS, Box, Faces, box_of, reach_of, widest_box
from .._rules.ruleset import Ruleset, rules_or_standard
from .._tiles.codes import (
    MAX_COLORS,
    MAX_HIGHEST,
    MIRROR_CODE,
    Code,
    Marks,
    code_of,
    color_index_of,
    is_joker,
    is_special,
    pinned,
    unpinned,
)
from .._tiles.counts import BIT, EMPTY_MASK, NOTHING, ONE, Counts, Mask, special_jokers_in
from .._tiles.tile import COLORS, TEXTS, TILES, Color, Tile
from .extra_sets import problem_with_faces
from .faults import invalid_set, name_row
from .rack import rack_of
from .readings import (
    HOUSE,
    MIN_SET_SIZE,
    RUN,
    Reading,
    SetKind,
    any_order_readings,
    could_be_a_set,
    house_of,
    lies_as,
    readings_of,
    with_pins,
)
from .twist.readings import special_faces, special_readings, special_summary


@attrs.frozen(init=False, repr=False)
class Face(Sealed):
    """What a tile in a set stands for. It prints as that tile, or as its bare number if it has no colour."""

    _made_by = "Set.stands_for"

    color: Color | None
    """Its colour, or ``None`` for the face of a colour change. An open colour is the first that it may be."""
    number: int
    """The number that it counts."""

    def __str__(self) -> str:
        return str(self.number) if self.color is None else TEXTS[code_of(COLORS.index(self.color), self.number)]

    def __repr__(self) -> str:
        return f"<Face {self}>"


class Set(Opaque, Printed, Drawable, PydanticHooks):
    """A valid run, group or extra set, in which every joker has a number.

    It iterates over its tiles. Two sets are equal if they have the same tiles, with jokers on the same numbers.
    """

    __slots__ = (
        "_counts", "_jokers", "_key", "_marks", "_numbered", "_reach", "_reading", "faces", "kind", "tiles", "value"
    )  # fmt: skip
    _made_by = "Set.parse()"

    kind: SetKind
    """Whether it is a run, a group, or a set that a house rule adds."""
    value: int
    """The sum of its faces."""
    tiles: tuple[Tile, ...]
    """Its tiles: a run in ascending order, a group in colour order with its jokers last.

    A 1 after the highest number comes last, and a set with a special joker keeps the order in which it was laid. An
    extra set has the order that its house rule gave.
    """
    faces: tuple[Tile, ...]
    """What each of :attr:`tiles` stands for. A joker whose colour is open, as in a group, shows the first it may be.

    There is always one for each tile. So a double shows only its first face, a colour change shows its number in the
    colour of the face before it, and a mirror shows itself. :attr:`stands_for` has the whole truth about those.
    """
    _reading: Reading
    _marks: Marks
    """Its tiles as they print."""
    _key: Marks
    """Its tiles in no order of their own, with every joker pinned: what makes two sets equal."""
    _jokers: Marks
    """The jokers among those."""
    _counts: Counts
    _numbered: Mask
    _reach: int

    @staticmethod
    def parse(text: TilesLike, *, rules: Ruleset | None = None, colors: Mapping[str, str] | None = None) -> Set:
        """Read text such as ``r5 r6 j``, or a list of tiles, in its preferred reading.

        Raises :class:`InvalidSetError`, saying why, for anything that is not a set in the box of `rules`.
        `colors` maps your own letters or words to our colours.

        >>> rk.Set.parse("r12 r13 j")
        <Set j r12 r13>
        """
        box = box_of(rules_or_standard(rules))
        try:
            marks = Reader("the set", box, colors).row(text)
        except NotationError as error:
            raise UnreadableSetError(str(error), error.text) from error
        found = require_set(marks, box)
        box.require(found._counts, "in the set", InvalidSetError)
        return found

    @property
    def texts(self) -> tuple[str, ...]:
        """The text of each of :attr:`tiles`, with any pins. Unlike the tiles, these always read back as this set."""
        return texts_of(self._marks)

    @property
    def _pinned(self) -> Marks:
        """Its tiles in order with every joker pinned, which no box reads as another set."""
        return with_pins(self._reading)

    @property
    def stands_for(self) -> tuple[tuple[Face, ...], ...]:
        """All the faces of each of :attr:`tiles`: two for a double, none for a mirror, and otherwise one.

        >>> rk.Set.parse("b2 jd jc r6", rules=rk.edition("twist")).stands_for
        ((<Face b2>,), (<Face b3>, <Face b4>), (<Face 5>,), (<Face r6>,))
        """
        if not special_jokers_in(self._counts):
            return tuple((build(Face, face.color, face.number),) for face in self.faces)
        return tuple(
            tuple(build(Face, None if color is None else COLORS[color], number) for color, number in faces)
            for faces in next(special_faces(self._reading, MAX_COLORS))
        )

    def __contains__(self, tile: Tile | str) -> bool:
        return isinstance(tile, (Tile, str)) and tile in rack_of(self._counts)

    def __iter__(self) -> Iterator[Tile]:
        return iter(self.tiles)

    def __len__(self) -> int:
        return len(self.tiles)

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Set) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __str__(self) -> str:
        return write_row(self._marks)

    def __repr__(self) -> str:
        return f"<Set {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return set_of, (self._reading,)


def _new_set(reading: Reading) -> Set:
    kind, codes, numbers, extra, pinned_for_extra_sets = reading
    tiles, all_pinned, jokers = [], [], []
    counts, numbered = NOTHING, EMPTY_MASK
    value = highest = 0
    for place in range(len(codes)):
        code, number = codes[place], numbers[place]
        if is_joker(code):
            jokers.append(pinned(code, number))
            all_pinned.append(jokers[-1])
        else:
            numbered |= BIT[code]
            all_pinned.append(code)
        tiles.append(TILES[code])
        counts, value, highest = counts + ONE[code], value + number, max(highest, number)
    if jokers and special_jokers_in(counts):
        faces, value, highest, colors = special_summary(reading)
    else:
        faces = extra[0] if kind is HOUSE else _plain_faces(kind, codes, numbers) if jokers else codes
        colors = color_index_of(_last_code(faces)) + 1
    ends_in_one = kind is RUN and numbers[-1] < numbers[-2] and MIRROR_CODE not in codes
    has_pins = pinned_for_extra_sets or (bool(jokers) and _needs_pins(reading, len(jokers), ends_in_one))
    is_sorted = not (jokers or ends_in_one or extra)
    reach = reach_of(colors, highest, ends_in_one, unpinned(jokers) if jokers else (), len(jokers))
    shown = tuple(tiles)
    return build_by_name(
        Set,
        kind=kind,
        value=value,
        tiles=shown,
        faces=tuple([TILES[code] for code in faces]) if jokers else shown,
        _reading=reading,
        _marks=tuple(all_pinned) if has_pins else codes,
        _key=codes if is_sorted else tuple(sorted(all_pinned)),
        _jokers=tuple(jokers),
        _counts=counts,
        _numbered=numbered,
        _reach=reach | READ_WITH_EXTRA_SETS if extra or pinned_for_extra_sets else reach,
    )


@lru_cache(maxsize=4096)
def set_of(reading: Reading) -> Set:
    """Make the set of a valid reading."""
    return _new_set(reading)


def _last_code(codes: tuple[Code, ...]) -> Code:
    """Give the highest code. Compiled, this is far quicker than `max`."""
    last = codes[0]
    for code in codes:
        last = max(last, code)
    return last


def _plain_faces(kind: SetKind, codes: tuple[Code, ...], numbers: tuple[int, ...]) -> tuple[Code, ...]:
    """Give each tile's face, in a set with no special joker. A group's jokers take the first missing colours."""
    if kind is RUN:
        color = color_index_of(_last_code(codes))
        return tuple([code_of(color, number) for number in numbers])
    faces, color = [code for code in codes if not is_joker(code)], 0
    while len(faces) < len(codes):
        if (face := code_of(color, numbers[0])) not in codes:
            faces.append(face)
        color += 1
    return tuple(faces)


def _needs_pins(reading: Reading, jokers: int, ends_in_one: bool) -> bool:
    """Say whether a set's bare tiles could be read as another set."""
    codes = reading.codes
    lone_tile = jokers == len(codes) - 1
    if ends_in_one:
        return lone_tile or is_joker(codes[-1])
    # Whatever reading some box has, the widest box has too.
    return (lone_tile or MIRROR_CODE in codes) and _readings(codes, widest_box())[0].numbers != reading.numbers


def _readings(marks: Marks, box: Box) -> list[Reading]:
    return special_readings(marks, box) if any(map(is_special, unpinned(marks))) else readings_of(marks, box)


def sets_of(marks: Marks, box: Box) -> tuple[Set, ...]:
    """Give the sets that a row can be, the preferred one first."""
    # The test keeps a stranger's huge rows out of the cache.
    return _sets_of(marks, box) if len(marks) <= box.longest_set else ()


@lru_cache(maxsize=4096)
def _sets_of(marks: Marks, box: Box) -> tuple[Set, ...]:
    return tuple(map(set_of, _readings(marks, box)))


def sets_in_any_order(marks: Marks, box: Box) -> tuple[Set, ...]:
    """Give every set that the tiles of a row with no special joker make in some order, with its pins in force."""
    rows = [with_pins(reading) for reading in any_order_readings(marks, box)]
    return tuple(dict.fromkeys([sets_of(row, box)[0] for row in rows]))


def set_in(found: Set, box: Box) -> Set | None:
    """Give a set as a box has it, if it does. Extra sets can change its kind, its open colours and its pins."""
    if not found._reach & box.reads_again:
        return found
    if found.kind is not HOUSE and box.misfit(found._reach):
        return None
    same = sets_of(found._pinned, box)
    return same[0] if same else None


def extra_set(faces: Faces, numbered: Collection[Code], box: Box) -> Set | None:
    """Make one of a box's extra sets, with a joker on each face that is not among the `numbered` tiles.

    It is None if that leaves no numbered tile, or takes more jokers than a set may have.
    """
    found = sets_of(with_pins(house_of(faces, numbered)), box)
    return found[0] if found else None


def house_set(marks: Marks, faces: Faces) -> Set:
    """Make an extra set where no rules are at hand, from its row and the faces of its tiles."""
    codes = unpinned(marks)
    if problem := problem_with_faces(faces):
        raise InvalidSetError(f"The list of faces {problem}")
    reading = house_of(faces, codes)
    if len(marks) != len(faces) or not lies_as(marks, reading) or not could_be_a_set(codes, widest_box()):
        raise InvalidSetError(f"{name_row(marks, None)} cannot stand for {write_row(faces)}")
    return set_of(reading)


def set_as_printed(marks: Marks) -> Set | None:
    """Give the run or group that prints as this row, whatever its box, if there is one."""
    for one_after in (0, *range(MIN_SET_SIZE, MAX_HIGHEST + 1)):
        for found in sets_of(marks, widest_box(one_after))[:1]:
            if found._marks == marks:
                return found
            if found._pinned == marks:  # as it prints in a box with extra sets
                return set_of(found._reading._replace(pinned=True))
    return None


def require_set(marks: Marks, box: Box, index: int | None = None) -> Set:
    """Give the preferred reading of a row that has to be valid."""
    if found := sets_of(marks, box):
        return found[0]
    violation = invalid_set(marks, box, index)
    raise InvalidSetError(violation.message, violation.cause, index, violation.missing)
