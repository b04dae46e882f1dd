"""How a row with a special joker reads. Such a row is read only as it lies.

Its tiles stand on *places*: the numbers of a run in turn, or the colours of a group. A double stands on two places. A
mirror stands on none, and folds the row, so that each place has a tile from either side.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from ..._rules.box import Box
from ..._tiles.codes import (
    COLOR_CHANGE_CODE,
    DOUBLE_CODE,
    MAX_COLORS,
    MIRROR_CODE,
    Code,
    Marks,
    code_of,
    color_index_of,
    is_joker,
    number_of,
    unpinned,
)
from ..readings import Reading, SetKind, could_be_a_set, wanted_numbers


class Place(NamedTuple):
    """One face of a set, or of each side of a mirror."""

    indexes: tuple[int, ...]
    """Where in the row its tiles lie."""
    codes: tuple[Code, ...]

    @property
    def tile(self) -> Code | None:
        """A numbered tile that stands on it."""
        return None if is_joker(max(self.codes)) else max(self.codes)

    @property
    def changes_color(self) -> bool:
        """Whether a colour change stands on it."""
        return COLOR_CHANGE_CODE in self.codes

    @property
    def is_matched(self) -> bool:
        """Whether its tiles can have the same face. Only a colour change faces a colour change."""
        left, right = self.codes[0], self.codes[-1]
        return left == right or ((is_joker(left) or is_joker(right)) and not self.changes_color)


def sides_of(codes: Sequence[Code]) -> list[list[int]]:
    """List the index of the tile on each place. With a mirror there are two such lists, each from the outside in."""
    indexes = [index for index, code in enumerate(codes) for _ in range(2 if code == DOUBLE_CODE else 1)]
    if MIRROR_CODE not in codes:
        return [indexes]
    middle = indexes.index(codes.index(MIRROR_CODE))
    return [indexes[:middle], indexes[:middle:-1]]


def places_of(codes: Sequence[Code]) -> list[Place]:
    """List the places of a row, as far as both sides of a mirror go."""
    return [Place(each, tuple([codes[index] for index in each])) for each in zip(*sides_of(codes), strict=False)]


def stretches_of(places: list[Place]) -> list[list[Place]]:
    """Cut a run at its colour changes. A stretch may be empty."""
    stretches: list[list[Place]] = [[]]
    for place in places:
        if place.changes_color:
            stretches.append([])
        else:
            stretches[-1].append(place)
    return stretches


def colors_in(places: list[Place]) -> list[int]:
    """List the colour of each place that has a numbered tile."""
    return [color_index_of(tile) for place in places if (tile := place.tile) is not None]


def special_readings(marks: Marks, box: Box) -> list[Reading]:
    """List the readings of a row with a special joker, the preferred one first."""
    codes = unpinned(marks)
    if not could_be_a_set(codes, box) or codes.count(MIRROR_CODE) > 1:
        return []
    places = places_of(codes)
    if any(len(side) > len(places) for side in sides_of(codes)) or not all(place.is_matched for place in places):
        return []

    # One numbered tile decides the number of every place.
    offset, number = next((at, number_of(tile)) for at, place in enumerate(places) if (tile := place.tile) is not None)
    options = []
    if offset < number <= box.highest - len(places) + offset + 1 and _has_colors_of_a_run(places):
        options.append((SetKind.RUN, [number - offset + at for at in range(len(places))]))
    if 1 < len(places) <= box.colors and _has_colors_of_a_group(places):
        options.append((SetKind.GROUP, [number] * len(places)))

    readings, wanted = [], wanted_numbers(marks)
    for kind, by_place in sorted(options, key=lambda option: -sum(option[1])):  # stable: a run wins a tie
        numbers = [0] * len(codes)
        for place, its_number in zip(reversed(places), reversed(by_place), strict=True):  # a double keeps its lower
            for index in place.indexes:
                numbers[index] = its_number
        if all(want in (0, got) for want, got in zip(wanted, numbers, strict=True)):
            readings.append(Reading(kind, codes, tuple(numbers)))
    return readings


def _has_colors_of_a_run(places: list[Place]) -> bool:
    # A box has at least three colours, so an open stretch can always differ from both its neighbours.
    colors = [set(colors_in(stretch)) for stretch in stretches_of(places)]
    return all(len(each) <= 1 for each in colors) and not any(left & right for left, right in pairwise(colors))


def _has_colors_of_a_group(places: list[Place]) -> bool:
    colors = colors_in(places)
    return len(set(colors)) == len(colors) and not any(place.changes_color for place in places)


def special_faces(reading: Reading, colors: int) -> Iterator[list[list[tuple[int | None, int]]]]:
    """Yield each way to decide a set's open colours: for each tile, the colour and the number of each of its faces."""
    places = places_of(reading.codes)
    first = reading.numbers[0]
    is_run = reading.kind is SetKind.RUN
    for by_place in _run_colors(stretches_of(places), colors, None) if is_run else _group_colors(places, colors):
        faces: list[list[tuple[int | None, int]]] = [[] for _ in reading.codes]
        for at, (place, color) in enumerate(zip(places, by_place, strict=True)):
            for index in place.indexes:
                faces[index].append((color, first + at if is_run else first))
        yield faces


def special_summary(reading: Reading) -> tuple[tuple[Code, ...], int, int, int]:
    """Give the one face that `Set.faces` shows for each tile, the value, the highest number and the colours needed."""
    by_tile = next(special_faces(reading, MAX_COLORS))
    numbers = [number for faces in by_tile for _, number in faces]
    colors = [color for faces in by_tile for color, _ in faces if color is not None]
    shown, color = [], colors[0]
    for faces in by_tile:
        if faces and faces[0][0] is not None:  # a colour change shows the colour before it
            color = faces[0][0]
        shown.append(code_of(color, faces[0][1]) if faces else MIRROR_CODE)
    return tuple(shown), sum(numbers), max(numbers), max(colors) + 1


def _run_colors(stretches: list[list[Place]], colors: int, previous: int | None) -> Iterator[list[int | None]]:
    stretch, *rest = stretches
    options: Sequence[int | None] = (colors_in(stretch)[:1] or range(colors)) if stretch else [None]
    for color in options:
        if color is None or color != previous:
            if not rest:
                yield [color] * len(stretch)
            for later in _run_colors(rest, colors, color) if rest else ():
                yield [*[color] * len(stretch), None, *later]


def _group_colors(places: list[Place], colors: int) -> Iterator[list[int | None]]:
    present = colors_in(places)
    for chosen in permutations([color for color in range(colors) if color not in present], len(places) - len(present)):
        missing = iter(chosen)
        yield [next(missing) if (tile := place.tile) is None else color_index_of(tile) for place in places]
