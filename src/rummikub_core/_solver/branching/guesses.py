"""From the walk's sets to likely tables: staying jokers take back their faces, and spare ones find a place.

These are guesses for the validator to judge. Where none is legal, the branch is split.
"""

from __future__ import annotations

from typing import Final

from ..._table.sets import Set
from ..._table.table import Table
from ..position import Position
from ..walk.strips import Lines, Strip, count_bits, cut_around_jokers
from .cases import TableJoker

_TRIES: Final = 4


class Guess:
    """The walk's sets for a branch."""

    __slots__ = ("_fixed", "_judge", "_lines", "_tries", "homeless", "strips")

    def __init__(self, strips: list[Strip], lines: Lines) -> None:
        self.strips, self._lines = strips, lines
        self.homeless = 0
        """A bit for each staying joker that has no set, since its set would have only jokers."""

    def put_back(self, joker: TableJoker, bit: int) -> None:
        """Put a staying joker in the set with its face that is most like its set before."""
        home, home_place = None, 0
        for strip in self.strips:
            place = self._lines.place_of(strip, joker.color, joker.number)
            fits = place != 0 and place != strip.places ^ strip.jokers
            if fits and (home is None or self._shared(joker, strip) > self._shared(joker, home)):
                home, home_place = strip, place
        if home is None:
            self.homeless |= bit
        else:
            home.jokers |= home_place
            home.stayers |= bit

    def _shared(self, joker: TableJoker, strip: Strip) -> int:
        old = joker.coloring.set._reading.codes
        return len([face for face in self._lines.faces(strip, strip.places ^ strip.jokers) if face in old])

    def legal_table(self, judge: Position, fixed: tuple[Set, ...], wild: int) -> Table | None:
        """Try a few tables that have these sets and the `fixed` ones, with this many wild jokers in all."""
        if self.homeless:
            return None
        self._judge, self._fixed, self._tries = judge, fixed, _TRIES
        for strip in self.strips:
            if self._lines.is_circle(strip):
                return None
            wild -= count_bits(strip.wild)
        if not wild and (table := self._with_spares(self.strips, 0)) is not None:
            return table
        cut: list[Strip] = []
        for strip in self.strips:
            cut_around_jokers(strip, cut)
        return self._with_spares(cut, wild) if wild or len(cut) > len(self.strips) else None

    def _with_spares(self, strips: list[Strip], spare: int) -> Table | None:
        """Find places for the spare jokers, and show the table to the validator."""
        if not spare:
            self._tries -= 1
            sets = list(self._fixed)
            for strip in strips:
                sets.append(self._lines.set_of(strip))
            return self._judge.accept(sets)
        tries = self._tries
        for lengthen in range(2):
            for index in range(len(strips)):
                for used in range(1 if lengthen else min(spare, 2, self._lines.most_jokers), 0, -1):
                    strip = strips[index]
                    pieces = self._lengthened(strip) if lengthen else self._lines.split_off(strip, used)
                    if pieces:
                        table = self._with_spares(strips[:index] + pieces + strips[index + 1 :], spare - used)
                        if table is not None or self._tries <= 0:
                            return table
        self._tries = min(self._tries, tries - 1)  # a dead end counts too
        return None

    def _lengthened(self, strip: Strip) -> list[Strip]:
        return [self._lines.with_a_joker(strip)] if self._lines.has_room(strip) else []
