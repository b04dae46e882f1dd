"""What the solver is asked: a position, the plays to choose among, and what each tile is worth."""

from __future__ import annotations

from collections.abc import Iterable

from .._base.guards import require_choice, require_int, wrong_type
from .._rules.box import Box
from .._rules.ruleset import Ruleset, tile_points
from .._table.sets import Set
from .._table.solution import Objective
from .._table.table import Table, table_of
from .._tiles.codes import CODES, Code, is_joker, number_of
from .._tiles.counts import Counts, items_of, jokers_in, only_jokers, size_of
from .._tiles.tile import TILES
from .._validation.check import legal_table
from .._validation.initial_meld import may_use_table

MAX_WEIGHT = 10**18


class Position:
    """What a turn starts from. Like the other values here, it is never changed."""

    __slots__ = ("box", "melded", "rack", "rules", "table", "table_is_closed")

    def __init__(self, table: Table, rack: Counts, melded: bool, rules: Ruleset, box: Box) -> None:
        self.table, self.rack, self.melded, self.rules, self.box = table, rack, melded, rules, box
        self.table_is_closed = not may_use_table(melded, rules)
        """Whether the mover has to leave the table alone."""

    def with_table(self, table: Table) -> Position:
        """Give the same mover another table."""
        return Position(table, self.rack, self.melded, self.rules, self.box)

    def as_melded(self) -> Position:
        """Give the position as it would be with the initial meld made."""
        return self if self.melded else Position(self.table, self.rack, True, self.rules, self.box)

    def accept(self, sets: Iterable[Set]) -> Table | None:
        """Return the verdict's table if the built-in rules accept these sets as the table after."""
        return legal_table(self.table, table_of(tuple(sets)), self.rack, self.melded, self.rules, self.box)

    def played(self, after: Table) -> Counts:
        """Give the counts of the tiles that a legal table lays."""
        return after._counts - self.table._counts


class Span:
    """The plays that lay at least the counts `fewest` and at most the counts `most`."""

    __slots__ = ("fewest", "most")

    def __init__(self, fewest: Counts, most: Counts) -> None:
        self.fewest, self.most = fewest, most


class Found:
    """A play that the built-in rules accept."""

    __slots__ = ("table", "value")

    def __init__(self, value: int, table: Table) -> None:
        self.value, self.table = value, table


class Weights:
    """A weight for each tile: those given by code, and `usual` for all others."""

    def __init__(self, usual: int, by_code: dict[Code, int] | None = None) -> None:
        self.usual, self.by_code = usual, by_code or {}
        self.going_out_is_best = False
        """Whether laying the whole rack beats every other play, whatever their weights."""
        self.penalties: dict[Code, int] = {}
        """What each tile of negative weight costs."""
        for code, weight in self.by_code.items():
            if weight < 0:
                self.penalties[code] = -weight

    def of_code(self, code: Code) -> int:
        """Give one tile's weight."""
        return self.by_code.get(code, self.usual) if self.by_code else self.usual

    def of_counts(self, counts: Counts) -> int:
        """Give the weight of some tiles together."""
        if not self.by_code:
            return self.usual * size_of(counts)
        return sum([self.of_code(code) * copies for code, copies in items_of(counts)])

    def most_within(self, fewest: Counts, most: Counts) -> int:
        """Give the greatest weight of any counts from `fewest` to `most`."""
        if not self.penalties:
            return self.of_counts(most)
        return self.of_counts(most) + sum([self.penalties.get(code, 0) * n for code, n in items_of(most - fewest)])

    def at_stake(self, counts: Counts) -> int:
        """Give the difference between the best and the worst choice among some tiles."""
        if not self.by_code:
            return abs(self.usual) * size_of(counts)
        return sum([abs(self.of_code(code)) * copies for code, copies in items_of(counts)])


EACH_TILE = Weights(1)
WEIGHTLESS = Weights(0)
FACE_VALUES = Weights(0, {code: number_of(code) for code in CODES if not is_joker(code)})
_OBJECTIVES = {name: name for name in ("tiles", "points", "thrifty")}


def weights_of(objective: Objective, rack: Counts, rules: Ruleset) -> Weights:
    """Read the `objective` argument. A function is asked once for each different tile on the rack."""
    if isinstance(objective, str):
        name = require_choice(objective, _OBJECTIVES, "objective")
        if name == "points":
            return Weights(0, {code: tile_points(TILES[code], rules) for code, _ in items_of(rack)})
        if name == "tiles" or not jokers_in(rack):
            return EACH_TILE
        weights = Weights(1, {code: -size_of(rack) for code, _ in items_of(only_jokers(rack))})
        weights.going_out_is_best = True
        return weights
    if not callable(objective):
        raise wrong_type(
            "objective", "'tiles', 'points', 'thrifty' or a function from a Tile to a whole number", objective
        )
    by_code = {}
    for code, _ in items_of(rack):
        by_code[code] = require_int(objective(TILES[code]), "A tile's weight", -MAX_WEIGHT, MAX_WEIGHT)
    return Weights(0, by_code)
