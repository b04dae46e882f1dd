"""Who won a round or a match, and the scores."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from itertools import accumulate
from typing import NamedTuple

import attrs

from .._base.errors import RummikubError
from .._base.guards import require_bool, require_int, require_items, wrong_type
from .._base.pydantic_hooks import PydanticHooks
from .._base.wording import counted
from .._notation.reader import TilesLike
from .._rules.box import box_of
from .._rules.ruleset import BlockedScoring, MatchWinner, Ruleset, rules_or_standard, total_points, without_house_rules
from .._table.rack import Rack, rack_of, read_counts
from .._table.table import EMPTY_TABLE
from .._tiles.counts import MAX_TILES, NOTHING
from .moves import has_play

MIN_PLAYERS = 2
MAX_ROUNDS = 10_000
MAX_SCORE = 10**15
"""Below the size at which JavaScript starts to round a saved score."""


@attrs.frozen(init=False)
class RoundResult(PydanticHooks):
    """How a round ended. Make one in a house rule's ``score``, or to put a round that was played elsewhere in a match.

    >>> rk.RoundResult(winners=[0], scores=[8, -8], blocked=False)
    RoundResult(winners=(0,), scores=(8, -8), blocked=False)
    """

    winners: tuple[int, ...]
    """The winning seats, in order. There is at least one, and several may tie in a blocked round."""
    scores: tuple[int, ...]
    """The score of each seat. They sum to zero, unless a house rule has changed them."""
    blocked: bool
    """Whether the round ended with nobody out, and more than one player still in it."""

    def __init__(self, winners: Iterable[int], scores: Iterable[int], blocked: bool = False) -> None:
        items = require_items(scores, "scores", MAX_TILES, "a list with a score for each seat")
        points = tuple([require_int(score, "Each of scores", -MAX_SCORE, MAX_SCORE) for score in items])
        if len(points) < MIN_PLAYERS:
            raise RummikubError(f"scores has {counted(len(points), 'value')}, but a round has at least 2 seats")
        items = require_items(winners, "winners", MAX_TILES, "a list of seats")
        seats = {require_int(seat, "Each of winners", 0, len(points) - 1) for seat in items}
        if not seats or len(seats) < len(items):
            raise RummikubError("winners must have at least one seat, and no seat twice")
        self.__attrs_init__(tuple(sorted(seats)), points, require_bool(blocked, "blocked"))


def score_round(
    racks: Iterable[TilesLike],
    *,
    rules: Ruleset | None = None,
    resigned: Iterable[int] = (),
    melded: Iterable[bool] | None = None,
) -> tuple[int, ...]:
    """Return each seat's score, from the racks at the end of a round. It has no state, so it runs no house rule.

    Args:
        racks: Each seat's rack. An empty one went out. If there is none, and more than one seat has not resigned, the
            round was blocked.
        rules: The rules to score by. The default is the standard edition.
        resigned: The seats that left the round.
        melded: Whether each seat had melded, for ``unmelded_penalty`` and ``could_meld_penalty``. By default all had.

    >>> rk.score_round(["", "r5 j", "k13"])
    (48, -35, -13)
    >>> rk.score_round(["", "r5 b7"], melded=[True, False], rules=rk.edition("nz-2024"))
    (100, -100)
    """
    rules = rules_or_standard(rules)
    held = read_racks(racks, rules)
    box_of(rules).require(sum((rack._counts for rack in held), NOTHING), "on the racks")
    flags = (True,) * len(held) if melded is None else read_melded(melded, len(held))
    totals = [rack_total(rack, flag, rules) for rack, flag in zip(held, flags, strict=True)]
    sizes = list(map(len, held))
    return result_of(totals, sizes, read_resigned(resigned, sizes), rules).scores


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


def read_melded(melded: Iterable[bool], players: int) -> tuple[bool, ...]:
    """Read whether each seat has melded."""
    items = require_items(melded, "melded", MAX_TILES, "a list with True or False for each seat")
    flags = tuple(require_bool(flag, "Each of melded") for flag in items)
    if len(flags) != players:
        raise RummikubError(f"melded has {counted(len(flags), 'value')} for {players} racks")
    return flags


def read_resigned(resigned: Iterable[int], sizes: Sequence[int]) -> frozenset[int]:
    """Read the seats that have left, and check that the round can still have one ending."""
    items = require_items(resigned, "resigned", MAX_TILES, "a list of seats")
    seats = frozenset(require_int(seat, "A seat that resigned", 0, len(sizes) - 1) for seat in items)
    out = [seat for seat, size in enumerate(sizes) if not size]
    if len(seats) == len(sizes):
        raise RummikubError("Every seat has resigned, but a round ends when one player is left")
    if len(out) > 1:
        raise RummikubError(f"Seats {out[0]} and {out[1]} both have an empty rack, but a round ends at the first")
    if seats.intersection(out):
        raise RummikubError(f"Seat {out[0]} has resigned with an empty rack, but would have won by then")
    return seats


def require_result(result: object, what: str, players: int, resigned: frozenset[int]) -> RoundResult:
    """Return a result that fits a round's seats."""
    if not isinstance(result, RoundResult):
        raise wrong_type(what, "a RoundResult", result)
    if len(result.scores) != players:
        raise RummikubError(f"{what} has {len(result.scores)} scores for {players} seats")
    if gone := resigned.intersection(result.winners):
        raise RummikubError(f"{what} has seat {min(gone)} as a winner, but it has resigned")
    return result


def rack_total(rack: Rack, melded: bool, rules: Ruleset) -> int:
    """Give what a rack counts at the end of a round."""
    if rack and not melded:
        if rules.could_meld_penalty is not None and _holds_a_meld(rack, rules):
            return rules.could_meld_penalty
        if rules.unmelded_penalty is not None:
            return rules.unmelded_penalty
    return total_points(rack, rules)


def _holds_a_meld(rack: Rack, rules: Ruleset) -> bool:
    return has_play(EMPTY_TABLE, rack, False, without_house_rules(rules))


def result_of(totals: Sequence[int], sizes: Sequence[int], resigned: frozenset[int], rules: Ruleset) -> RoundResult:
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
    return RoundResult(winners, scores, blocked)


class _Standings(NamedTuple):
    """What each seat has from the rounds so far."""

    totals: tuple[int, ...]
    rounds_won: tuple[int, ...]

    def after(self, result: RoundResult) -> _Standings:
        totals = tuple([total + score for total, score in zip(self.totals, result.scores, strict=True)])
        return _Standings(totals, tuple([won + (seat in result.winners) for seat, won in enumerate(self.rounds_won)]))


@attrs.frozen(init=False, repr=False)
class Match(PydanticHooks):
    """The score sheet of several rounds. Deal each round yourself, and :meth:`add` its result.

    It lasts for a number of `rounds`, or until somebody's total reaches a `target`, or until the first of the two.

    >>> rk.Match(players=2, target=100).add(rk.RoundResult(winners=[1], scores=[-120, 120])).winners
    (1,)
    """

    players: int
    """The number of seats."""
    rounds: int | None
    """The most rounds that the match has, or ``None`` if only the target ends it."""
    rules: Ruleset
    """The rules, of which ``match_winner`` decides the match."""
    results: tuple[RoundResult, ...]
    """The rounds played so far."""
    target: int | None
    """The cumulative score that ends the match, or ``None``. Whoever reaches it need not be the winner."""

    def __init__(
        self,
        players: int,
        rounds: int | None = None,
        *,
        target: int | None = None,
        rules: Ruleset | None = None,
        results: Iterable[RoundResult] = (),
    ) -> None:
        rules = rules_or_standard(rules)
        players = require_players(players, rules)
        if rounds is None and target is None:
            raise RummikubError("A match needs rounds, a target or both")
        rounds = None if rounds is None else require_int(rounds, "rounds", 1, MAX_ROUNDS)
        target = None if target is None else require_int(target, "target", 1, MAX_SCORE)
        most = rounds or MAX_ROUNDS
        items = require_items(results, f"The list of results for {counted(most, 'round')}", most)
        played = tuple(_require_round(each, players) for each in items)
        if target is not None:
            for number, standings in enumerate(accumulate(played[:-1], _Standings.after, initial=_no_rounds(players))):
                if max(standings.totals) >= target:
                    raise RummikubError(f"There are {len(played)} results, but round {number} reached the target")
        self.__attrs_init__(players, rounds, rules, played, target)

    def add(self, result: RoundResult) -> Match:
        """Return the match with one more round played.

        >>> state = rk.GameState.from_position(racks=["", "k5"], melded=[True, True])
        >>> rk.Match(players=2, rounds=3).add(state.result).totals
        (5, -5)
        """
        if self.is_over:
            raise RummikubError(f"The match is over after {counted(len(self.results), 'round')}")
        if len(self.results) == MAX_ROUNDS:
            raise RummikubError(f"A match has at most {MAX_ROUNDS} rounds")
        results = (*self.results, _require_round(result, self.players))
        longer = object.__new__(Match)  # the constructor would check every earlier round again
        longer.__attrs_init__(self.players, self.rounds, self.rules, results, self.target)
        object.__setattr__(longer, "_standings", self._standings.after(result))
        return longer

    @cached_property
    def _standings(self) -> _Standings:
        return reduce(_Standings.after, self.results, _no_rounds(self.players))

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's cumulative score."""
        return self._standings.totals

    @property
    def rounds_won(self) -> tuple[int, ...]:
        """How many rounds each seat has won. A shared round counts for each of its winners."""
        return self._standings.rounds_won

    @property
    def is_over(self) -> bool:
        """Whether every round has been played, or somebody has reached the target."""
        return len(self.results) == self.rounds or (self.target is not None and max(self.totals) >= self.target)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seat, or several that tied. It is empty until the match is over."""
        if not self.is_over:
            return ()
        won = self.rounds_won if self.rules.match_winner is MatchWinner.ROUNDS else (0,) * self.players
        standings = list(zip(won, self.totals, strict=True))
        best = max(standings)
        return tuple(seat for seat, standing in enumerate(standings) if standing == best)

    def __repr__(self) -> str:
        played = counted(len(self.results), "round")
        if self.rounds is not None:
            played = f"{len(self.results)} of {counted(self.rounds, 'round')}"
        return f"<Match: {self.players} players, {played} played{f', target {self.target}' if self.target else ''}>"


def _no_rounds(players: int) -> _Standings:
    return _Standings((0,) * players, (0,) * players)


def _require_round(result: object, players: int) -> RoundResult:
    if not isinstance(result, RoundResult):
        raise wrong_type("A round's result", "the .result of a state that is over", result)
    if len(result.scores) != players:
        raise RummikubError(f"The match has {players} players, but this round had {len(result.scores)}")
    return result
