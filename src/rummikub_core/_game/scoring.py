"""Who won a round, and the scores."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Sized

import attrs

from .._box import box_of
from .._counts import MAX_TILES
from .._errors import RummikubError
from .._guards import require_int, require_items
from .._notation import TilesLike
from .._rack import Rack, rack_of, read_counts
from .._rules import BlockedScoring, Ruleset, rules_or_standard, total_points
from .._sealed import Sealed, build

MIN_PLAYERS = 2


@attrs.frozen(init=False)
class RoundResult(Sealed):
    """How a round ended."""

    _made_by = "GameState.result"

    winners: tuple[int, ...]
    """The winning seat, or several that tied in a blocked round."""
    scores: tuple[int, ...]
    """The score of each seat. They sum to zero."""
    blocked: bool
    """Whether the round ended because everyone passed."""


def score_round(
    racks: Iterable[TilesLike], *, rules: Ruleset | None = None, resigned: Iterable[int] = ()
) -> tuple[int, ...]:
    """Return each seat's score, from the racks at the end of a round.

    An empty rack went out. If there is none, and more than one seat has not `resigned`, the round was blocked.
    """
    rules = rules_or_standard(rules)
    held = read_racks(racks, rules)
    box_of(rules).require(sum(rack._counts for rack in held), "on the racks")
    return result_of(held, read_resigned(resigned, held), rules).scores


def require_players(players: object, rules: Ruleset) -> int:
    """Return a number of players that the rules allow."""
    return require_int(players, "The number of players", MIN_PLAYERS, rules.max_players)


def read_racks(racks: Iterable[TilesLike], rules: Ruleset) -> tuple[Rack, ...]:
    """Read one rack for each seat. The caller checks them, with any other tiles, against the box."""
    box = box_of(rules)
    items = require_items(racks, "racks", MAX_TILES, "a list with one rack for each seat")
    require_players(len(items), rules)
    held, total = [], 0
    for seat, item in enumerate(items):
        held.append(rack_of(read_counts(item, f"the rack of seat {seat}", box)))
        total += len(held[-1])
        if total > MAX_TILES:
            raise RummikubError(f"There are more than {MAX_TILES} tiles on the racks")
    return tuple(held)


def read_resigned(resigned: Iterable[int], racks: Sequence[Sized]) -> frozenset[int]:
    """Read the seats that have left, and check that the round can still have one ending."""
    items = require_items(resigned, "resigned", MAX_TILES, "a list of seats")
    seats = frozenset(require_int(seat, "A seat that resigned", 0, len(racks) - 1) for seat in items)
    out = [seat for seat, rack in enumerate(racks) if not len(rack)]
    if len(seats) == len(racks):
        raise RummikubError("Every seat has resigned, but a round ends when one player is left")
    if len(out) > 1:
        raise RummikubError(f"Seats {out[0]} and {out[1]} both have an empty rack, but a round ends at the first")
    if seats.intersection(out):
        raise RummikubError(f"Seat {out[0]} has resigned with an empty rack, but would have won by then")
    return seats


def result_of(racks: Sequence[Rack], resigned: frozenset[int], rules: Ruleset) -> RoundResult:
    """Score a round that is over."""
    totals = [total_points(rack, rules) for rack in racks]
    return result_of_totals(totals, [len(rack) for rack in racks], resigned, rules)


def result_of_totals(
    totals: Sequence[int], sizes: Sequence[int], resigned: frozenset[int], rules: Ruleset
) -> RoundResult:
    """Score a round that is over, from each rack's total and its number of tiles."""
    standings = {seat: (totals[seat], size) for seat, size in enumerate(sizes) if seat not in resigned}
    lowest, tiles_left = best = min(standings.values())
    winners = tuple(seat for seat, standing in standings.items() if standing == best)
    blocked = tiles_left > 0 and len(standings) > 1
    allowance = lowest if blocked and rules.blocked_scoring is BlockedScoring.DIFFERENCES else 0

    scores = [0 if seat in winners else -max(0, total - allowance) for seat, total in enumerate(totals)]
    share, odd_points = divmod(-sum(scores), len(winners))
    for rank, seat in enumerate(winners):
        scores[seat] = share + (rank < odd_points)
    return build(RoundResult, winners, tuple(scores), blocked)
