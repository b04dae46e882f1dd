"""`why_not`: why no legal play lays a tile. It asks the solver the same question under fewer and fewer rules."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from .._base.errors import RummikubError, SearchLimitError
from .._base.guards import wrong_type
from .._base.sealed import Sealed, build
from .._notation.reader import TableLike, TilesLike
from .._rules.box import box_of
from .._rules.ruleset import Ruleset, rules_or_standard, with_extra_sets_only
from .._rules.violations import Violation
from .._solver.api import can_play, solve, tidy_table
from .._table.rack import NO_TILES, Rack, rack_of
from .._table.solution import DEFAULT_MAX_NODES, Objective
from .._table.table import EMPTY_TABLE, Table, table_of
from .._tiles.counts import common, less, pack_tiles, tiles_of
from .._tiles.tile import Tile
from .._validation.check import check_turn, read_position
from . import wording

_NODES_FOR_POLISH = 5_000
"""The budget of a search that only makes an attempt easier to read. The reason does not depend on it."""
_ANY_TABLE: dict[str, Any] = {
    "rearranging": True,
    "joker_release": "free",
    "joker_locks_set": False,
    "joker_needs_new_set": False,
    "joker_rack_tiles": 0,
}
"""Under these fields, a player who has melded may leave any table of valid sets."""


class WhyNotReason(enum.StrEnum):
    """What stands in the way of a tile. The first that applies is given. Each member equals its name in lower case."""

    NO_SET = enum.auto()
    """The tiles of the table and the rack together make no set that holds it."""
    TILES_LEFT_OVER = enum.auto()
    """They do, but no table of valid sets holds both it and all of the table's tiles."""
    RULE = enum.auto()
    """There is such a table, but the rules refuse every one."""


@attrs.frozen(init=False, repr=False)
class WhyNot(Sealed):
    """Why no legal play lays a tile, or any tile. It prints as its message, whose facts are in the other fields."""

    _made_by = "why_not()"

    reason: WhyNotReason
    """What stands in the way."""
    message: str
    """One or two sentences in English, for a player. They may be reworded in a later release."""
    tile: Tile | None
    """The tile that was asked about, or ``None`` for the whole rack."""
    attempt: Table | None
    """A table that lays the tile and shows what goes wrong, or ``None`` for ``no_set``.

    For ``tiles_left_over`` it leaves few of the table's tiles over. For ``rule`` it holds them all. Before the initial
    meld it is then the table with the most valuable opening from the rack alone that lays the tile, if there is one.
    """
    left_over: Rack
    """The tiles of the table that have no place in :attr:`attempt`."""
    violations: tuple[Violation, ...]
    """What :func:`check_turn` says of :attr:`attempt`."""
    helpful: Rack
    """Each tile that would allow such a play if it were added to the rack, unless every copy is in sight."""

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<WhyNot {str(self.reason)!r}: {self.message!r}>"


def why_not(
    table: TableLike,
    rack: TilesLike,
    *,
    melded: bool,
    tile: Tile | str | None = None,
    rules: Ruleset | None = None,
    max_nodes: int = DEFAULT_MAX_NODES,
) -> WhyNot | None:
    """Say why no legal play lays a tile. If one does, return ``None``.

    Args:
        table: The table before the turn.
        rack: The mover's whole rack.
        melded: Whether the mover has made their initial meld in an earlier turn.
        tile: One tile of the rack. Without it, the question is why there is no play at all.
        rules: The rules to play by. The default is the standard edition.
        max_nodes: A limit on the work of each search. There is about one for each different tile of the box.

    Raises:
        SearchLimitError: A search reached `max_nodes` before the answer was proved.

    Example:
        >>> print(rk.why_not("", "r8 r9 r10 k2", melded=False))
        Your best opening, r8 r9 r10, is worth 27: 3 short. Drawing r7, r11 or a joker would do it.
        >>> rk.why_not("r4 r5 r6", "r7 b6 k6", melded=True, tile="k6").left_over
        <Rack r4 r5>
        >>> rk.why_not("r4 r5 r6", "r7 b6 k6", melded=True, tile="r7") is None
        True
    """
    rules = rules_or_standard(rules)
    before, counts = read_position(table, rack, melded, box_of(rules))
    held = rack_of(counts)
    question = _Question(before, held, melded, _read_tile(tile, held, rules), rules, max_nodes)
    try:
        return question.answer()
    except SearchLimitError:
        raise SearchLimitError(
            f"A search reached max_nodes={max_nodes} before why_not had proved its answer. Allow it more"
        ) from None


def _read_tile(tile: Tile | str | None, rack: Rack, rules: Ruleset) -> Tile | None:
    if isinstance(tile, str):
        tile = Tile.parse(tile, rules=rules)
    if not isinstance(tile, Tile | None):
        raise wrong_type("tile", "a Tile, or text such as 'r8'", tile)
    if tile is not None and tile not in rack:
        raise RummikubError(f"{tile} is not on the rack")
    return tile


@attrs.frozen
class _Question:
    """A position, and the tile that a play has to lay. With no tile, it has to lay any."""

    table: Table
    rack: Rack
    melded: bool
    tile: Tile | None
    rules: Ruleset
    max_nodes: int

    @property
    def wanted(self) -> Rack:
        return NO_TILES if self.tile is None else _rack([self.tile])

    def answer(self) -> WhyNot | None:
        if self._can_play(self.table, self.rack, self.wanted, self.melded, self.rules):
            return None
        built_in = with_extra_sets_only(self.rules)
        free = built_in.replace(**_ANY_TABLE)
        attempt: Table | None
        left_over = NO_TILES
        if self._can_play(self.table, self.rack, self.wanted, True, free):
            reason, attempt = WhyNotReason.RULE, self._refused_table(built_in, free)
        elif nearest := self._fewest_left_over(free):
            reason, (attempt, left_over) = WhyNotReason.TILES_LEFT_OVER, nearest
        else:
            reason, attempt = WhyNotReason.NO_SET, None

        violations: tuple[Violation, ...] = ()
        if attempt is None:
            cause = wording.no_set(self.tile)
        else:
            violations = self._violations(attempt, self.rules)
            if left_over:
                cause = wording.tiles_left_over(self.tile, self.table, attempt, left_over)
            elif not self._violations(attempt, built_in):  # a house rule may borrow a built-in code
                cause = wording.refused_by_house(self.tile, self.table, attempt, violations[0])
            else:
                cause = wording.refused(self.tile, self.table, attempt, violations[0], self.rules)
        helpful = _rack(self._helpful())
        message = f"{cause} {wording.what_would_help(helpful)}"
        return build(WhyNot, reason, message, self.tile, attempt, left_over, violations, helpful)

    def _refused_table(self, built_in: Ruleset, free: Ruleset) -> Table:
        """Find a table that breaks as few kinds of rule as it can, so that its violation is the real obstacle."""
        if not self.melded and (opening := self._best_opening(free)):
            return table_of((*self.table, *opening))
        for melded, rules in (self.melded, built_in), (self.melded, free), (True, built_in), (True, free):
            if self._can_play(self.table, self.rack, self.wanted, melded, rules):
                break
        smallest = solve(
            self.table,
            self.rack,
            melded=melded,
            rules=rules,
            objective=lambda _: -1,
            must_play=self.wanted,
            max_nodes=self.max_nodes,
        )
        return smallest.table

    def _best_opening(self, free: Ruleset) -> Table:
        """Find the most valuable sets of the rack alone, by raising the initial meld until the rack cannot make it."""
        best = EMPTY_TABLE
        while True:
            points = sum(each.value for each in best) + 1
            rules = free.replace(initial_meld=points, meld_then_play=False, opening_jokers=True)
            better = solve(
                EMPTY_TABLE,
                self.rack,
                melded=False,
                rules=rules,
                objective=lambda tile: tile.number or 1,
                must_play=self.wanted,
                tidy=False,
                max_nodes=self.max_nodes,
            )
            if better:
                best = better.table
            elif better.optimal:
                return best
            else:
                raise SearchLimitError

    def _fewest_left_over(self, free: Ruleset) -> tuple[Table, Rack] | None:
        """Find sets that hold the tile and most of the table's tiles. Give them, and the tiles left over."""
        on_table = self.table.tiles
        tiles = list(dict.fromkeys(self.wanted or self.rack))
        attempts = []
        for tile in tiles:
            if sets := self._sets_with_one_more(tile, free):
                left_over = rack_of(less(on_table._counts, sets._counts))
                attempts.append((sets, left_over))
                if len(left_over) == 1:
                    break
        if attempts:
            sets, left_over = min(attempts, key=lambda attempt: len(attempt[1]))
            intact = table_of(tuple([each for each in self.table if not common(each._counts, left_over._counts)]))
            return tidy_table(intact, sets, sets._counts - intact._counts, True, free, _NODES_FOR_POLISH), left_over
        # A tile that fits nowhere else can still take the place of its twin on the table.
        return next(((self.table, _rack([tile])) for tile in tiles if tile in on_table), None)

    def _sets_with_one_more(self, tile: Tile, free: Ruleset) -> Table | None:
        """Treat the table as loose tiles, and lay as many as can be with one more copy of this tile than it has."""
        on_table = self.table.tiles
        loose, copies = on_table + self.rack, _rack([tile] * (on_table.count(tile) + 1))
        if not self._can_play(EMPTY_TABLE, loose, copies, True, free):
            return None
        # Where the rack has a twin, the second copy that is laid saves no tile of the table. So those count less.
        weights = dict.fromkeys(on_table, 100) | {each: 50 if each in on_table else -1 for each in self.rack}
        objective: Objective = weights.__getitem__
        return solve(
            EMPTY_TABLE,
            loose,
            melded=True,
            rules=free,
            objective=objective,
            must_play=copies,
            tidy=False,
            max_nodes=self.max_nodes,
        ).table

    def _helpful(self) -> Iterator[Tile]:
        unseen = box_of(self.rules).counts - self.table._counts - self.rack._counts
        wanted = self.wanted
        for tile in dict.fromkeys(tiles_of(unseen)):
            if self._can_play(self.table, self.rack + _rack([tile]), wanted, self.melded, self.rules):
                yield tile

    def _violations(self, attempt: Table, rules: Ruleset) -> tuple[Violation, ...]:
        return check_turn(self.table, attempt, self.rack, melded=self.melded, rules=rules).violations

    def _can_play(self, table: Table, rack: Rack, tiles: Rack, melded: bool, rules: Ruleset) -> bool:
        return can_play(table, rack, melded=melded, rules=rules, must_play=tiles, max_nodes=self.max_nodes)


def _rack(tiles: Iterable[Tile]) -> Rack:
    return rack_of(pack_tiles(tiles))
