"""`why_not`: why no legal play lays a tile. It asks the solver the same question under fewer and fewer rules."""

from __future__ import annotations

import enum
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import attrs

from .._base.errors import RummikubError, SearchLimitError
from .._base.guards import wrong_type
from .._base.sealed import Sealed, build
from .._notation.reader import TableLike, TilesLike
from .._rules.box import box_of
from .._rules.house_rules import SetsOf
from .._rules.ruleset import Ruleset, house_rules_with, rules_or_standard, with_extra_sets_only, without_house_rules
from .._rules.violations import Violation
from .._solver.api import can_play, plays, solve, tidy_table
from .._table.rack import NO_TILES, Rack, rack_of
from .._table.solution import DEFAULT_MAX_NODES, Objective
from .._table.table import EMPTY_TABLE, Table, table_of
from .._tiles.codes import Code
from .._tiles.counts import ONE, common, count_of, items_of, less, pack, pack_tiles, union
from .._tiles.tile import Tile
from .._validation.check import check_turn, read_position
from .._validation.initial_meld import may_use_table
from . import wording

_NODES_FOR_TIDYING = 5_000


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


def _allowing_any_table(rules: Ruleset) -> Ruleset:
    """Give rules with the same sets, under which a player who has melded may leave any table of them."""
    return rules.replace(
        rearranging=True,
        joker_release="free",
        joker_locks_set=False,
        joker_needs_new_set=False,
        joker_rack_tiles=0,
        house_rules=[_SetsUnder(rule, without_house_rules(rules)) for rule in house_rules_with(rules, "extra_sets")],
    )


@attrs.frozen
class _SetsUnder(SetsOf):
    """The sets that a house rule adds to one ruleset. It could answer otherwise if it saw the relaxed fields."""

    rules: Ruleset

    def extra_sets(self, _: Ruleset, /) -> Iterable[TilesLike]:
        return self.rule.extra_sets(self.rules)


@attrs.frozen(slots=False)
class _Question:
    """A position, and the tile that a play has to lay. With no tile, it has to lay any."""

    table: Table
    rack: Rack
    melded: bool
    tile: Tile | None
    rules: Ruleset
    max_nodes: int

    @cached_property
    def wanted(self) -> Rack:
        return NO_TILES if self.tile is None else _rack([self.tile])

    def answer(self) -> WhyNot | None:
        if self._can_play(self.rack, self.melded, self.rules):
            return None
        free = _allowing_any_table(self.rules)
        attempt: Table | None
        if self._can_play(self.rack, True, free):
            reason, attempt, left_over = WhyNotReason.RULE, self._refused_table(free), NO_TILES
        elif nearest := self._fewest_left_over(free):
            reason, (attempt, left_over) = WhyNotReason.TILES_LEFT_OVER, nearest
        else:
            reason, attempt, left_over = WhyNotReason.NO_SET, None, NO_TILES
        violations = () if attempt is None else self._violations(attempt, self.rules)
        helpful = self._helpful()
        message = f"{self._obstacle(attempt, left_over, violations)} {wording.what_would_help(helpful)}"
        return build(WhyNot, reason, message, self.tile, attempt, left_over, violations, helpful)

    def _obstacle(self, attempt: Table | None, left_over: Rack, violations: tuple[Violation, ...]) -> str:
        if attempt is None:
            return wording.no_set(self.tile)
        if left_over and not may_use_table(self.melded, self.rules):
            return wording.no_opening(self.tile, left_over)
        if left_over:
            return wording.tiles_left_over(self.tile, self.table, attempt, left_over)
        if self._violations(attempt, with_extra_sets_only(self.rules)):  # a house rule may use a built-in code too
            return wording.refused(self.tile, self.table, attempt, violations[0], self.rules)
        return wording.refused_by_house(self.tile, self.table, attempt, violations[0])

    def _helpful(self) -> Rack:
        unseen = box_of(self.rules).counts - self.table._counts - self.rack._counts
        return rack_of(pack([code for code, _ in items_of(unseen) if self._would_help(code)]))

    def _would_help(self, code: Code) -> bool:
        rack, melded, rules = rack_of(self.rack._counts + ONE[code]), self.melded, self.rules
        if house_rules_with(rules, "check"):  # they see the whole rack, so a tile may help without being laid
            return self._can_play(rack, melded, rules)
        # A play that left a copy of the tile on the rack would have been possible without the new one.
        tiles = rack_of(union(self.wanted._counts, ONE[code] * count_of(rack._counts, code)))
        return any(
            plays(self.table, rack, melded=melded, rules=rules, must_play=tiles, tidy=False, max_nodes=self.max_nodes)
        )

    def _refused_table(self, free: Ruleset) -> Table:
        """Find a small play that breaks as few kinds of rule as it can, so that its violation is the real obstacle."""
        if not self.melded and (opening := self._best_opening(free)):
            return table_of((*self.table, *opening))
        built_in = with_extra_sets_only(self.rules)
        questions = dict.fromkeys([(self.melded, built_in), (self.melded, free), (True, built_in), (True, free)])
        melded, rules = next(question for question in questions if self._can_play(self.rack, *question))
        after = self._solve(self.table, self.rack, self.wanted, melded, rules, lambda _: -1)
        return tidy_table(self.table, after, self.rack._counts, melded, rules, _NODES_FOR_TIDYING)

    def _best_opening(self, free: Ruleset) -> Table:
        """Find the most valuable sets of the rack alone, by raising the initial meld until the rack cannot make it."""
        best = EMPTY_TABLE
        while True:
            points = sum(each.value for each in best) + 1
            rules = free.replace(initial_meld=points, meld_then_play=False, opening_jokers=True)
            better = self._solve(EMPTY_TABLE, self.rack, self.wanted, False, rules, lambda tile: tile.number or 1)
            if not better:
                return best
            best = better

    def _fewest_left_over(self, free: Ruleset) -> tuple[Table, Rack] | None:
        """Find sets that hold the tile and most of the table's tiles. Give them, and the tiles left over."""
        on_table, tiles = self.table.tiles, list(dict.fromkeys(self.wanted or self.rack))
        # The table's tiles are laid as if they were loose. Where the rack has a twin, a second copy saves none of them.
        loose, copies = on_table + self.rack, Counter(on_table)
        weights = dict.fromkeys(copies, 100) | {tile: 50 if tile in copies else -1 for tile in self.rack}
        attempts = []
        for tile in tiles:
            one_more = _rack([tile] * (copies[tile] + 1))
            if sets := self._solve(EMPTY_TABLE, loose, one_more, True, free, weights.__getitem__):
                left_over = rack_of(less(on_table._counts, sets._counts))
                attempts.append((sets, left_over))
                if len(left_over) == 1:  # no other tile can do better
                    break
        if not attempts:  # a tile that fits nowhere else can still take the place of its twin on the table
            return next(((self.table, _rack([tile])) for tile in tiles if tile in copies), None)
        sets, left_over = min(attempts, key=lambda attempt: len(attempt[1]))
        intact = table_of(tuple([each for each in self.table if not common(each._counts, left_over._counts)]))
        return tidy_table(intact, sets, sets._counts - intact._counts, True, free, _NODES_FOR_TIDYING), left_over

    def _can_play(self, rack: Rack, melded: bool, rules: Ruleset) -> bool:
        return can_play(self.table, rack, melded=melded, rules=rules, must_play=self.wanted, max_nodes=self.max_nodes)

    def _solve(
        self, table: Table, rack: Rack, tiles: Rack, melded: bool, rules: Ruleset, objective: Objective
    ) -> Table:
        """Give the table after the best play found. It is the table before only if it is proved that there is none."""
        best = solve(
            table,
            rack,
            melded=melded,
            rules=rules,
            objective=objective,
            must_play=tiles,
            tidy=False,
            max_nodes=self.max_nodes,
        )
        if not best and not best.optimal:
            raise SearchLimitError
        return best.table

    def _violations(self, attempt: Table, rules: Ruleset) -> tuple[Violation, ...]:
        return check_turn(self.table, attempt, self.rack, melded=self.melded, rules=rules).violations


def _rack(tiles: Iterable[Tile]) -> Rack:
    return rack_of(pack_tiles(tiles))
