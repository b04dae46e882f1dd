"""The solver's public functions."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from .._box import box_of
from .._counts import includes, less, tiles_of
from .._errors import RummikubError, SearchLimitError
from .._guards import require_int, require_type
from .._notation import TableLike, TilesLike
from .._rack import NO_TILES, Rack, rack_of, read_counts
from .._rules import Ruleset, rules_or_standard
from .._sealed import Sealed, build
from .._table import EMPTY_TABLE, Table
from .._validation.check import read_position
from .._violations import is_or_are
from .best import best_play
from .house import Umpire
from .kernel import Budget, OutOfNodesError
from .listing import each_play, has_play
from .optimizer import Optimizer
from .position import Position, Span
from .tidy import tidied
from .weights import Objective, Weights, weights_of

DEFAULT_MAX_NODES = 1_000_000
_MOST_NODES = 10**18


@attrs.frozen(init=False, repr=False)
class Solution(Sealed):
    """A legal play, or the lack of one. It is true if it lays a tile."""

    _made_by = "solve() or plays()"

    table: Table
    """The table after the play. With no play, the table as it was."""
    played: Rack
    """The tiles laid from the rack."""
    optimal: bool
    """Whether the search proved that no legal play is better. :func:`plays` does not rank, and leaves it false."""

    def __bool__(self) -> bool:
        return bool(self.played)

    def __repr__(self) -> str:
        return f"<Solution {f'plays {self.played}' if self else 'with no play'}{', optimal' if self.optimal else ''}>"


def solve(
    table: TableLike,
    rack: TilesLike,
    *,
    melded: bool,
    rules: Ruleset | None = None,
    objective: Objective = "tiles",
    must_play: TilesLike = "",
    tidy: bool = True,
    max_nodes: int = DEFAULT_MAX_NODES,
) -> Solution:
    """Find the best legal play.

    Args:
        table: The table before the turn.
        rack: The mover's whole rack.
        melded: Whether the mover has made their initial meld in an earlier turn.
        rules: The rules to play by. The default is the standard edition.
        objective: ``"tiles"`` for the most tiles, ``"points"`` for the most points off the rack, or a function that
            gives each tile a whole number. The best play is returned even if it is worth less than nothing.
        must_play: Rack tiles that the play has to include. If no legal play does, there is no play.
        tidy: Whether to leave alone, and in their places, the sets that need not change. A bot can skip this.
        max_nodes: A limit on the work, which gives the same answer on every machine. When it is reached, the best
            legal play so far is returned, and is not marked as optimal.
    """
    position, span = _read_question(table, rack, melded, rules, must_play)
    weights = weights_of(objective, position.rack, position.rules, position.box)
    require_type(tidy, bool, "tidy")
    budget = Budget(_nodes(max_nodes))
    after, optimal = best_play(position, weights, span, budget)
    if after is None:
        return build(Solution, position.table, NO_TILES, optimal)
    return _solution(position, after, optimal, tidy, budget)


def plays(
    table: TableLike,
    rack: TilesLike,
    *,
    melded: bool,
    rules: Ruleset | None = None,
    must_play: TilesLike = "",
    tidy: bool = True,
    max_nodes: int = DEFAULT_MAX_NODES,
) -> Iterator[Solution]:
    """Yield one solution for each multiset of rack tiles that can be laid. There may be millions, so it is lazy.

    The arguments are those of :func:`solve`, but `max_nodes` is for each play in turn. When it is reached,
    :class:`SearchLimitError` is raised.
    """
    position, span = _read_question(table, rack, melded, rules, must_play)
    return _plays(position, span, require_type(tidy, bool, "tidy"), _nodes(max_nodes))


def can_play(
    table: TableLike,
    rack: TilesLike,
    *,
    melded: bool,
    rules: Ruleset | None = None,
    must_play: TilesLike = "",
    max_nodes: int = DEFAULT_MAX_NODES,
) -> bool:
    """Say whether there is a legal play.

    The arguments are those of :func:`solve`. If `max_nodes` is reached first, :class:`SearchLimitError` is raised.
    """
    position, span = _read_question(table, rack, melded, rules, must_play)
    budget = Budget(_nodes(max_nodes))
    try:
        return has_play(position, span, budget)
    except OutOfNodesError:
        raise _limit_error("whether there is a play", max_nodes) from None


def arrange(tiles: TilesLike, *, rules: Ruleset | None = None, max_nodes: int = DEFAULT_MAX_NODES) -> Table | None:
    """Make a table of exactly these loose tiles, or return ``None`` if they make none.

    Only the box of `rules` matters. If `max_nodes` is reached first, :class:`SearchLimitError` is raised.
    """
    rules = rules_or_standard(rules)
    box, budget = box_of(rules), Budget(_nodes(max_nodes))
    counts = read_counts(tiles, "the tiles", box)
    box.require(counts, "among the tiles")
    if not counts:
        return EMPTY_TABLE
    try:
        found = Optimizer(Position(EMPTY_TABLE, counts, True, rules, box), Weights(box, 0), budget).best(
            Span(counts, counts)
        )
    except OutOfNodesError:
        raise _limit_error("whether the tiles make a table", max_nodes) from None
    return found.table if found else None


def _read_question(
    table: TableLike, rack: TilesLike, melded: bool, rules: Ruleset | None, must_play: TilesLike
) -> tuple[Position, Span]:
    rules = rules_or_standard(rules)
    box = box_of(rules)
    before, tiles = read_position(table, rack, melded, box)
    required = 0 if isinstance(must_play, str) and not must_play else read_counts(must_play, "must_play", box)
    if not includes(tiles, required):
        raise RummikubError(f"{is_or_are(tiles_of(less(required, tiles)))} in must_play, but not on the rack")
    return Position(before, tiles, melded, rules, box), Span(required, tiles)


def _nodes(max_nodes: int) -> int:
    return require_int(max_nodes, "max_nodes", 0, _MOST_NODES)


def _limit_error(question: str, max_nodes: int) -> SearchLimitError:
    return SearchLimitError(f"The search reached max_nodes={max_nodes} before it knew {question}. Allow it more")


def _plays(position: Position, span: Span, tidy: bool, max_nodes: int) -> Iterator[Solution]:
    budget = Budget(max_nodes)
    try:
        for after in each_play(position, span, budget):
            yield _solution(position, after, False, tidy, budget)
            budget.refill(max_nodes)
    except OutOfNodesError:
        raise _limit_error("the next play", max_nodes) from None


def _solution(position: Position, after: Table, optimal: bool, tidy: bool, budget: Budget) -> Solution:
    if tidy:
        neater = tidied(position, after, budget)
        after = neater if Umpire(position, budget).accepts(neater) else after
    return build(Solution, after, rack_of(position.played(after)), optimal)
