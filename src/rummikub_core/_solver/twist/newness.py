"""What the rule that a joker leaves only for a new set means for the sets that the search tries.

The rule itself is the validator's. This module only asks it about tables that are not finished.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..._rules.box import Box
from ..._rules.ruleset import Ruleset
from ..._table.readings import Reading, SetKind
from ..._table.sets import Set
from ..._table.table import Table
from ..._table.twist.readings import Place, places_of
from ..._tiles.codes import CODES, COLOR_CHANGE_CODE, DOUBLE_CODE, JOKER_CODE, MIRROR_CODE, Mark
from ..._tiles.counts import NOTHING, Counts, Mask, bits_in, common, count_of, only_jokers
from ..._validation.jokers.colorings import MIRROR_FACE, Colorings, colorings_of, faces_of
from ..._validation.jokers.rules import checks_of, looks_added_to, repeats_needed, sets_including
from ..._validation.jokers.search import JokerTurn, find_tracing


class OldRun(NamedTuple):
    """A run before."""

    first: int
    places: list[Place]
    marks: frozenset[Mark]
    """If it has a joker, its tiles with their pins. A joker that stays has to keep one of the others by it."""
    repeatable: bool


class OldSets:
    """The sets before. Each goes by the mask of its faces, or by several if it has open colours."""

    def __init__(self, table: Table, stock: Counts, rules: Ruleset, box: Box) -> None:
        """`stock` has every tile that could be on the table after."""
        self._rules, self._colors, self._stock = rules, box.colors, stock
        on_table = only_jokers(table._counts)
        # A mirror's set is new whatever it holds, so only the other jokers can break the rule.
        self.matter = rules.joker_needs_new_set and any(
            count_of(on_table, code) for code in (JOKER_CODE, DOUBLE_CODE, COLOR_CHANGE_CODE)
        )
        self._sets = table._sets if self.matter else ()
        self._faces = faces_of(self._sets, box.colors)
        self._masks = list(
            dict.fromkeys([*self._faces.plain, *[one.faces for each in self._faces.open for one in each]])
        )
        self._added_to: dict[Reading, list[Mask]] = {}
        self._repeatable: list[Mask] | None = None

    def _colorings(self, whole: Set) -> Colorings:
        return colorings_of(whole._reading, self._colors)

    def allow(self, sets: Sequence[Set], rack_jokers: Counts) -> bool:
        """Say whether the rule allows these sets by themselves, if these jokers are played from the rack."""
        if not any(self.added_to(each) for each in sets):
            return True
        from_rack = common(rack_jokers, sum([each._counts for each in sets], NOTHING))
        turn = JokerTurn(self._faces, faces_of(sets, self._colors), from_rack, NOTHING, self._rules)
        return find_tracing(turn, checks_of(self._rules)) is not None

    def added_to(self, whole: Set) -> list[Mask]:
        """List the old sets that a set may include even without one of its jokers."""
        if not self.matter or not whole._jokers:
            return []
        olds = self._added_to.get(whole._reading)
        if olds is None:
            olds = self._added_to[whole._reading] = [
                old
                for coloring in self._colorings(whole)
                for face in coloring.joker_faces
                for old in looks_added_to(self._masks, coloring, face)
            ]
        return olds

    def includes_one(self, whole: Set, olds: Sequence[Mask]) -> bool:
        """Say whether a set may include one of some old sets."""
        faces = [each.faces for each in self._colorings(whole)] if whole._jokers else [whole._numbered]
        return any(sets_including(old, faces) for old in olds)

    def repeatable(self) -> list[Mask]:
        """List the old sets that there may be tiles to lay once more, which makes any set that includes them new."""
        if self._repeatable is None:
            self._repeatable = [old for old in self._masks if self.can_be_laid(old, self._copies(old), self._stock)]
        return self._repeatable

    def _copies(self, old: Mask) -> int:
        return repeats_needed(max(1, sets_including(old, self._faces.plain)))

    def can_be_laid(self, old: Mask, copies: int, stock: Counts) -> bool:
        """Say whether some tiles might make so many sets that include an old one."""
        lacking = changes = 0
        for bit in bits_in(old & ~MIRROR_FACE):
            if bit < len(CODES):
                lacking += max(0, copies - count_of(stock, CODES[bit]))
            else:
                changes += copies
        return (
            lacking <= count_of(stock, JOKER_CODE) + 2 * count_of(stock, DOUBLE_CODE)
            and changes <= count_of(stock, COLOR_CHANGE_CODE)
            and (not old & MIRROR_FACE or copies <= count_of(stock, MIRROR_CODE))
        )

    def runs(self) -> list[OldRun]:
        """List the old runs for whose sake a run after may have to stay in one piece."""
        runs = []
        for old in self._sets:
            repeatable = any(each.faces in self.repeatable() for each in self._colorings(old))
            if old.kind is SetKind.RUN and (repeatable or old._jokers):
                marks = frozenset(old._key if old._jokers else ())
                runs.append(OldRun(old._reading.numbers[0], places_of(old._reading.codes), marks, repeatable))
        return runs
