"""An agreed number of rounds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import attrs

from .._errors import RummikubError
from .._guards import require_int, require_items, wrong_type
from .._rules import MatchWinner, Ruleset, rules_or_standard
from .._violations import counted
from .scoring import RoundResult, require_players

MAX_ROUNDS = 10_000


@attrs.frozen(init=False, repr=False)
class Match:
    """The score sheet of an agreed number of rounds. Deal each round yourself, and :meth:`add` its result."""

    players: int
    """The number of seats."""
    rounds: int
    """How many rounds the match has in all."""
    rules: Ruleset
    """The rules, of which ``match_winner`` decides the match."""
    results: tuple[RoundResult, ...]
    """The rounds played so far."""

    def __init__(
        self, players: int, rounds: int, *, rules: Ruleset | None = None, results: Iterable[RoundResult] = ()
    ) -> None:
        rules = rules_or_standard(rules)
        players = require_players(players, rules)
        rounds = require_int(rounds, "rounds", 1, MAX_ROUNDS)
        played = require_items(results, f"The list of results for {counted(rounds, 'round')}", rounds)
        self.__attrs_init__(players, rounds, rules, tuple(_require_result(each, players) for each in played))

    def add(self, result: RoundResult) -> Match:
        """Return the match with one more round played."""
        if self.is_over:
            raise RummikubError(f"The match is over after {counted(self.rounds, 'round')}")
        results = (*self.results, _require_result(result, self.players))
        longer = object.__new__(Match)  # the constructor would check every earlier round again
        longer.__attrs_init__(self.players, self.rounds, self.rules, results)
        return longer

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's cumulative score."""
        return tuple(sum(result.scores[seat] for result in self.results) for seat in range(self.players))

    @property
    def rounds_won(self) -> tuple[int, ...]:
        """How many rounds each seat has won. A shared round counts for each of its winners."""
        won = Counter(seat for result in self.results for seat in result.winners)
        return tuple(won[seat] for seat in range(self.players))

    @property
    def is_over(self) -> bool:
        """Whether every round has been played."""
        return len(self.results) == self.rounds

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
        return f"<Match: {self.players} players, {len(self.results)} of {counted(self.rounds, 'round')} played>"


def _require_result(result: object, players: int) -> RoundResult:
    if not isinstance(result, RoundResult):
        raise wrong_type("A round's result", "the .result of a state that is over", result)
    if len(result.scores) != players:
        raise RummikubError(f"The match has {players} players, but this round had {len(result.scores)}")
    return result
