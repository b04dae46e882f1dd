"""The solver's public functions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .._base.errors import RummikubError, SearchLimitError
from .._base.guards import require_bool, require_int
from .._base.sealed import build
from .._base.wording import is_or_are
from .._notation.reader import TableLike, TilesLike
from .._rules.box import box_of
from .._rules.ruleset import Ruleset, house_rules_with, rules_or_standard
from .._table.rack import NO_TILES, rack_of, read_counts
from .._table.solution import DEFAULT_MAX_NODES, Objective, Solution
from .._table.table import EMPTY_TABLE, Table
from .._tiles.codes import Code
from .._tiles.counts import NOTHING, Counts, includes, less, tiles_of
from .._validation.check import read_position
from .branching.search import Search
from .budget import Budget, OutOfNodesError
from .house import HouseJudge
from .plays import any_play, best_play, each_play, ranked_plays
from .question import WEIGHTLESS, Position, Span, Weights, weights_of
from .tidy import ALLOWANCE, tidied

_MOST = 10**18


def solve(
    table: TableLike,
    rack: TilesLike,
    *,
    melded: bool,
    rules: Ruleset | None = None,
    objective: Objective = "tiles",
    must_play: TilesLike = "",
    max_broken: int | None = None,
    tidy: bool = True,
    max_nodes: int = DEFAULT_MAX_NODES,
) -> Solution:
    """Find the best legal play.

    Args:
        table: The table before the turn.
        rack: The mover's whole rack.
        melded: Whether the mover has made their initial meld in an earlier turn.
        rules: The rules to play by. The default is the standard edition.
        objective: ``"tiles"`` for the most tiles, ``"points"`` for the most points off the rack, ``"thrifty"`` to go
            out if possible and otherwise spend the fewest jokers, or a function that gives each tile a whole number.
            The best play is returned even if it is worth less than nothing.
        must_play: Rack tiles that the play has to include. If no legal play does, there is no play.
        max_broken: The most sets on the table that the play may break. Adding to a set does not break it.
        tidy: Whether to break as few sets as the chosen tiles allow, and leave the others in their places.
            A bot can skip this.
        max_nodes: A limit on the work, which gives the same answer on every machine. When it is reached, the best
            legal play so far is returned, and is not marked as optimal.

    Example:
        >>> best = rk.solve("r4 r5 r6 r7 r8", "r6 r9", melded=True)
        >>> best
        <Solution plays r6 r9, optimal>
        >>> print(best.table)
        r4 r5 r6 | r6 r7 r8 r9
        >>> print(rk.solve("r4 r5 r6 r7 r8", "r6 r9", melded=True, max_broken=0).table)
        r4 r5 r6 r7 r8 r9
    """
    position, span = _read_question(table, rack, melded, rules, must_play)
    weights = weights_of(objective, position.rack, position.rules)
    breaks, nodes = _breaks(position, max_broken), _nodes(max_nodes)
    tidy = require_bool(tidy, "tidy")
    after, optimal = None, True
    if weights.going_out_is_best:
        after, optimal = best_play(position, weights, Span(span.most, span.most), breaks, nodes)
    if after is None:
        after, is_best = best_play(position, weights, span, breaks, nodes)
        optimal = optimal and is_best
    if after is None:
        return build(Solution, position.table, NO_TILES, optimal)
    return _solution(position, after, optimal, tidy, nodes)


def plays(
    table: TableLike,
    rack: TilesLike,
    *,
    melded: bool,
    rules: Ruleset | None = None,
    objective: Objective | None = None,
    must_play: TilesLike = "",
    max_broken: int | None = None,
    tidy: bool = True,
    max_nodes: int = DEFAULT_MAX_NODES,
) -> Iterator[Solution]:
    """Yield one solution for each multiset of rack tiles that can be laid. There may be millions, so it is lazy.

    With an `objective`, the plays come from the best down. Without one they come in no order that you may rely on,
    which is quicker. The other arguments are those of :func:`solve`, but `max_nodes` is for each play in turn. When it
    is reached, :class:`SearchLimitError` is raised.

    >>> sorted(str(play.played) for play in rk.plays("r5 r6 r7", "r4 r8", melded=True))
    ['r4', 'r4 r8', 'r8']
    >>> [str(play.played) for play in rk.plays("r5 r6 r7", "r4 r8", melded=True, objective="points")]
    ['r4 r8', 'r8', 'r4']
    """
    position, span = _read_question(table, rack, melded, rules, must_play)
    weights = None if objective is None else weights_of(objective, position.rack, position.rules)
    breaks = _breaks(position, max_broken)
    return _plays(position, weights, span, breaks, require_bool(tidy, "tidy"), _nodes(max_nodes))


def can_play(
    table: TableLike,
    rack: TilesLike,
    *,
    melded: bool,
    rules: Ruleset | None = None,
    must_play: TilesLike = "",
    max_broken: int | None = None,
    max_nodes: int = DEFAULT_MAX_NODES,
) -> bool:
    """Say whether there is a legal play. If there is, :func:`solve` finds one with the same arguments.

    If `max_nodes` is reached first, :class:`SearchLimitError` is raised.

    >>> rk.can_play("r4 r5 r6 r7 r8", "r6", melded=True)
    True
    >>> rk.can_play("r4 r5 r6 r7 r8", "r6", melded=True, max_broken=0)
    False
    """
    position, span = _read_question(table, rack, melded, rules, must_play)
    breaks, budget = _breaks(position, max_broken), Budget(_nodes(max_nodes))
    try:
        return any_play(position, span, breaks, budget) is not None
    except OutOfNodesError:
        raise _limit_error("whether there is a play", max_nodes) from None


def arrange(tiles: TilesLike, *, rules: Ruleset | None = None, max_nodes: int = DEFAULT_MAX_NODES) -> Table | None:
    """Make a table of exactly these loose tiles, or return ``None`` if they make none.

    Only the box of `rules` matters. If `max_nodes` is reached first, :class:`SearchLimitError` is raised.

    >>> rk.arrange("r1 r2 r3 r3 b3 k3")
    <Table r1 r2 r3 | r3 b3 k3>
    >>> rk.arrange("r1 r2 b3") is None
    True
    """
    rules = rules_or_standard(rules)
    box, budget = box_of(rules), Budget(_nodes(max_nodes))
    counts = read_counts(tiles, "the tiles", box)
    box.require(counts, "among the tiles")
    if not counts:
        return EMPTY_TABLE
    search = Search(Position(EMPTY_TABLE, counts, True, rules, box), WEIGHTLESS, budget, None)
    try:
        found = search.best(Span(counts, counts))
    except OutOfNodesError:
        raise _limit_error("whether the tiles make a table", max_nodes) from None
    return found.table if found else None


def play_with_any(
    before: Table, fewest: Counts, most: Counts, wanted: Iterable[Code], melded: bool, rules: Ruleset, max_nodes: int
) -> Table | None:
    """Find a play of `fewest` to `most` tiles that lays as many more of the `wanted` as can be, and at least one.

    It is much quicker than `solve` where there is none. It checks no input, and asks no house rule's `check`.
    """
    position = Position(before, most, melded, rules, box_of(rules))
    weights = Weights(0, dict.fromkeys(wanted, 1))
    search = Search(position, weights, Budget(max_nodes), None)
    try:
        found = search.best(Span(fewest, most), weights.of_counts(fewest))
    except OutOfNodesError:
        raise _limit_error("whether there is a play", max_nodes) from None
    return None if found is None else found.table


def tidy_table(before: Table, after: Table, rack: Counts, melded: bool, rules: Ruleset, max_nodes: int) -> Table:
    """Give the tidiest table that lays the same tiles as a legal one. It checks no input."""
    return tidiest(Position(before, rack, melded, rules, box_of(rules)), after, max_nodes)


def _read_question(
    table: TableLike, rack: TilesLike, melded: bool, rules: Ruleset | None, must_play: TilesLike
) -> tuple[Position, Span]:
    rules = rules_or_standard(rules)
    box = box_of(rules)
    before, tiles = read_position(table, rack, melded, box)
    required = NOTHING if isinstance(must_play, str) and not must_play else read_counts(must_play, "must_play", box)
    if required and not includes(tiles, required):
        raise RummikubError(f"{is_or_are(tiles_of(less(required, tiles)))} in must_play, but not on the rack")
    return Position(before, tiles, bool(melded), rules, box), Span(required, tiles)


def _breaks(position: Position, max_broken: int | None) -> int | None:
    """Give the most sets that a play may break, or None where that rules nothing out."""
    if max_broken is None:
        return None
    breaks = require_int(max_broken, "max_broken", 0, _MOST)
    return breaks if breaks < len(position.table._sets) else None


def _nodes(max_nodes: int) -> int:
    return require_int(max_nodes, "max_nodes", 0, _MOST)


def _limit_error(question: str, max_nodes: int) -> SearchLimitError:
    return SearchLimitError(f"The search reached max_nodes={max_nodes} before it knew {question}. Allow it more")


def _plays(
    position: Position, weights: Weights | None, span: Span, breaks: int | None, tidy: bool, max_nodes: int
) -> Iterator[Solution]:
    budget = Budget(max_nodes)
    tables: Iterator[tuple[Table, bool]]
    if weights is None:
        tables = ((after, False) for after in each_play(position, span, breaks, budget))
    else:
        tables = ranked_plays(position, weights, span, breaks, budget)
    try:
        for after, optimal in tables:
            yield _solution(position, after, optimal, tidy, max_nodes)
            budget.refill(max_nodes)
    except OutOfNodesError:
        raise _limit_error("the next play", max_nodes) from None


def tidiest(position: Position, after: Table, max_nodes: int) -> Table:
    """Give the tidiest legal table that lays the same tiles as this one."""
    if position.table_is_closed:
        return after
    allowance = Budget(min(max_nodes, ALLOWANCE))
    if house_rules_with(position.rules, "check"):
        return HouseJudge(position, None).tidiest(after, allowance)
    return tidied(position, after, allowance)


def _solution(position: Position, after: Table, optimal: bool, tidy: bool, max_nodes: int) -> Solution:
    if tidy:
        after = tidiest(position, after, max_nodes)
    return build(Solution, after, rack_of(position.played(after)), optimal)
