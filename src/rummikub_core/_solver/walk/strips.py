"""Sets as the search handles them: a few bits along one line of the grid of colours and numbers."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from ..._rules.box import Box
from ..._table.readings import MIN_SET_SIZE, group_of, run_of
from ..._table.sets import Set, set_of
from ..._tiles.codes import Code, code_of

_MOST_REMEMBERED: Final = 4096


class Strip:
    """A run, which lies along a colour, or a group, which lies along a number."""

    __slots__ = ("is_run", "jokers", "line", "places", "stayers", "wild")

    is_run: bool
    line: int
    """The run's colour, or the group's number."""
    places: int
    """A bit for each face: its place in the box's order of numbers, or its colour."""
    jokers: int
    """The places that jokers fill."""
    wild: int
    """The places of those that the walk put there."""
    stayers: int
    """A bit for each of the table's jokers that stays here."""

    def with_places(self, places: int, jokers: int) -> Strip:
        """Give another strip along the same line."""
        return strip_of(self.is_run, self.line, places, jokers)


def strip_of(is_run: bool, line: int, places: int, jokers: int) -> Strip:
    """Make a strip whose jokers are all wild."""
    strip = Strip.__new__(Strip)
    strip.is_run, strip.line, strip.places = is_run, line, places
    strip.jokers, strip.wild, strip.stayers = jokers, jokers, 0
    return strip


def count_bits(bits: int) -> int:
    """Count the places of a strip. Compiled, this is far quicker than `int.bit_count`."""
    count = 0
    while bits:
        bits, count = bits & bits - 1, count + 1
    return count


def lowest_bit(bits: int) -> int:
    """Give the first of some places."""
    return bits ^ bits & bits - 1


def cut_around_jokers(strip: Strip, pieces: list[Strip]) -> None:
    """Add a set to `pieces`, cut up if it is a long run with a joker. A short run looks less like an old one."""
    size = count_bits(strip.places)
    if strip.is_run and strip.jokers and size >= 2 * MIN_SET_SIZE:
        first, joker = lowest_bit(strip.places), lowest_bit(strip.jokers)
        for border in joker >> 2, joker << 1, first << MIN_SET_SIZE, first << size - MIN_SET_SIZE:
            low = strip.places & border - 1
            high = strip.places ^ low
            if MIN_SET_SIZE <= count_bits(low) <= size - MIN_SET_SIZE and low & ~strip.jokers and high & ~strip.jokers:
                cut_around_jokers(strip.with_places(low, strip.jokers & low), pieces)
                cut_around_jokers(strip.with_places(high, strip.jokers & high), pieces)
                return
    pieces.append(strip)


class Lines:
    """The lines of one box."""

    __slots__ = ("_sets", "box", "colors", "ends", "highest", "length", "most_jokers", "numbers")

    def __init__(self, box: Box) -> None:
        self.box, self.colors, self.highest = box, box.colors, box.highest
        self.most_jokers = box.jokers_per_set
        self.numbers, self.length = bytes(box.run_numbers), len(box.run_numbers)
        """The number on each place of a colour, and how many those are."""
        self.ends = 1 | 1 << box.highest
        """The two places of the 1, where a 1 may follow the highest number. No run has both."""
        self._sets: dict[int, Set] = {}

    def faces(self, strip: Strip, places: int) -> list[Code]:
        """List the faces on some of a strip's places."""
        if strip.is_run:
            codes = self.box.run_codes[strip.line]
            return [codes[place] for place in range(self.length) if places >> place & 1]
        return [code_of(color, strip.line) for color in range(self.colors) if places >> color & 1]

    def place_of(self, strip: Strip, color: int, number: int) -> int:
        """Give the place in which a strip has a numbered tile, or 0 if it has none."""
        if strip.line != (color if strip.is_run else number):
            return 0
        tiles = strip.places ^ strip.jokers
        if strip.is_run and number == 1:
            return lowest_bit(tiles & self.ends)
        return tiles & 1 << (number - 1 if strip.is_run else color)

    def has_room(self, strip: Strip) -> bool:
        """Say whether a strip can take one more joker."""
        longest = self.highest if strip.is_run else self.colors
        return count_bits(strip.places) < longest and count_bits(strip.jokers) < self.most_jokers

    def with_a_joker(self, strip: Strip) -> Strip:
        """Add a joker to a strip that has room: in a run, where it is worth most."""
        first = lowest_bit(strip.places)
        place = strip.places + first if strip.is_run else lowest_bit(strip.places + 1)
        if strip.is_run and place >> self.highest:
            place = first >> 1
        return strip.with_places(strip.places | place, strip.jokers | place)

    def split_off(self, strip: Strip, jokers: int) -> list[Strip]:
        """Make a set of three from jokers and the last tiles of a set. Give both, or none if it cannot spare those."""
        keep = count_bits(strip.places) - (MIN_SET_SIZE - jokers)
        if strip.jokers or keep < MIN_SET_SIZE:
            return []
        last = strip.places
        for _ in range(keep):
            last ^= lowest_bit(last)
        new = strip.with_places(last, 0)
        for _ in range(jokers):
            new = self.with_a_joker(new)
        return [strip.with_places(strip.places ^ last, 0), new]

    def deal_groups(self, strips: list[Strip], number: int, grouped: int) -> None:
        """Add the groups of one number to `strips`, given a byte for each colour with the copies that they take.

        The tiles are dealt round in turn, which keeps twins apart and the sizes even. Jokers fill the short groups.
        """
        first = len(strips)
        count = dealt = 0
        for color in range(self.colors):
            copies = grouped >> 8 * color & 15
            count = max(count, copies)
        for _ in range(count):
            strips.append(strip_of(False, number, 0, 0))
        for color in range(self.colors):
            copies = grouped >> 8 * color & 15
            for _ in range(copies):
                group = strips[first + dealt % count]
                group.places |= 1 << color
                dealt += 1
        for index in range(first, first + count):
            group = strips[index]
            while count_bits(group.places) < MIN_SET_SIZE:
                strips[index] = group = self.with_a_joker(group)

    def is_circle(self, strip: Strip) -> bool:
        """Say whether a strip goes from the 1 all the way round to the 1, and so is no run."""
        return strip.is_run and strip.places & self.ends == self.ends

    def set_of(self, strip: Strip) -> Set:
        """Give the set that a strip stands for."""
        key = strip.jokers << 33 | strip.places << 6 | strip.line << 1 | strip.is_run
        found = self._sets.get(key)
        if found is None:
            numbered = self.faces(strip, strip.places ^ strip.jokers)
            if strip.is_run:
                found = set_of(run_of(self.faces(strip, strip.places), numbered))
            else:
                found = set_of(group_of(numbered, count_bits(strip.jokers)))
            if len(self._sets) >= _MOST_REMEMBERED:
                self._sets.clear()
            self._sets[key] = found
        return found


lines_of: Final = lru_cache(maxsize=16)(Lines)
