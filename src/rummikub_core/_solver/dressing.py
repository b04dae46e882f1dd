"""From the kernel's sets to likely tables: staying jokers take back their faces, and spare ones find a place.

These are guesses for the validator to judge. Where none is legal, the branch is split.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .._box import Box
from .._sets.readings import MIN_SET_SIZE, Reading
from .._tiles import number_of
from .cases import Case


class Dressed(NamedTuple):
    """The kernel's sets, in which a staying joker is just the tile that it stands for."""

    relaxed: list[Reading]
    readings: list[Reading]
    """The same sets with the staying jokers put back."""
    homes: dict[int, int]
    """For each staying joker, the index of its set. One is left out if its set would have only jokers."""


def dress(relaxed: list[Reading], case: Case, staying: list[int]) -> Dressed:
    """Put each of these staying jokers in the set with its face that is most like its set before."""
    readings, homes = relaxed.copy(), {}
    for joker in staying:
        owner, face = case.staying[joker]
        old = set(case.shapes[owner].set._reading.numbered)
        places = [index for index, each in enumerate(readings) if face in each.numbered and len(each.numbered) > 1]
        if places:
            homes[joker] = index = max(places, key=lambda index: len(old.intersection(readings[index].numbered)))
            tiles, jokers = readings[index]
            readings[index] = Reading(
                tuple([code for code in tiles if code != face]), tuple(sorted((*jokers, number_of(face))))
            )
    return Dressed(relaxed, readings, homes)


def likely_tables(readings: list[Reading], jokers: int, box: Box) -> Iterator[list[Reading]]:
    """Yield tables of the same numbered tiles that have this many jokers."""
    spare = jokers - sum([len(reading.joker_numbers) for reading in readings])
    if not spare:
        yield readings
    # A joker in a short run is less likely to look as if it had only been added to an old one.
    cut = [piece for reading in readings for piece in _cut_around_jokers(reading)]
    if spare or len(cut) > len(readings):
        yield from _with_spares(cut, spare, box)


def _cut_around_jokers(reading: Reading) -> list[Reading]:
    if reading.joker_numbers:
        numbers = reading.numbers
        for border in (reading.joker_numbers[0] - 2, reading.joker_numbers[-1] + 1, numbers[0] + 3, numbers[-1] - 2):
            if numbers[0] + MIN_SET_SIZE <= border <= numbers[-1] + 1 - MIN_SET_SIZE:
                low, high = _cut(reading, border)
                if low.numbered and high.numbered:
                    return _cut_around_jokers(low) + _cut_around_jokers(high)
    return [reading]


def _cut(run: Reading, border: int) -> tuple[Reading, Reading]:
    """Cut a run into the faces below `border` and the rest."""
    tiles = sum([number_of(code) < border for code in run.numbered])
    jokers = sum([number < border for number in run.joker_numbers])
    low = Reading(run.numbered[:tiles], run.joker_numbers[:jokers])
    return low, Reading(run.numbered[tiles:], run.joker_numbers[jokers:])


def _with_spares(readings: list[Reading], spare: int, box: Box) -> Iterator[list[Reading]]:
    if not spare:
        yield readings
        return
    for grow in (_split_off, _lengthen):
        for index, reading in enumerate(readings):
            for used, pieces in grow(reading, spare, box):
                yield from _with_spares([*readings[:index], *pieces, *readings[index + 1 :]], spare - used, box)


def _split_off(reading: Reading, spare: int, box: Box) -> Iterator[tuple[int, list[Reading]]]:
    """Make a set of three from jokers and the last tiles of a set that can do without them."""
    tiles = reading.numbered
    for used in range(min(spare, 2), 0, -1):
        keep = len(tiles) - (MIN_SET_SIZE - used)
        if keep >= MIN_SET_SIZE and not reading.joker_numbers:
            low, high = number_of(tiles[keep]), number_of(tiles[-1])
            number = low if low == high else high + 1 if high < box.highest else low - 1
            yield used, [Reading(tiles[:keep], ()), Reading(tiles[keep:], (number,) * used)]


def _lengthen(reading: Reading, spare: int, box: Box) -> Iterator[tuple[int, list[Reading]]]:
    numbers = reading.numbers
    if numbers[0] == numbers[-1]:
        if len(numbers) < box.colors:
            yield 1, [Reading(reading.numbered, (*reading.joker_numbers, numbers[0]))]
    elif numbers[-1] < box.highest:
        yield 1, [Reading(reading.numbered, (*reading.joker_numbers, numbers[-1] + 1))]
    elif numbers[0] > 1:
        yield 1, [Reading(reading.numbered, (numbers[0] - 1, *reading.joker_numbers))]
