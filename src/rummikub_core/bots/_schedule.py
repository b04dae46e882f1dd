"""Who plays which deal from which seat, and a batch of those rounds as one piece of work."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from .._game.chance import Chance
from .._game.scoring import RoundResult
from .._game.state import GameState
from .._rules import Ruleset
from ._bot import Bot
from ._round import Failure, Stopped, play_out
from ._tally import Tally

_DEAL_SEEDS = 2**53  # any JSON reader holds these exactly


@attrs.frozen
class Outcome:
    """The rounds of a batch, up to its first failure."""

    tally: Tally
    failure: Failure | None = None


@attrs.frozen
class Schedule:
    """A whole tournament. Each deal is played once for each rotation of the seats, until the rounds are used up."""

    players: tuple[Bot, ...]
    rounds: int
    seed: int
    rules: Ruleset

    @property
    def deals(self) -> int:
        """The number of deals, of which the last may be cut short."""
        return -(-self.rounds // len(self.players))

    def batches(self, size: int) -> Iterator[range]:
        """Split the deals into batches."""
        return (range(first, min(first + size, self.deals)) for first in range(0, self.deals, size))

    def play(self, deals: range) -> Outcome:
        """Play a batch."""
        seats = len(self.players)
        tally = Tally.empty(seats)
        for deal in deals:
            seed = Chance(self.seed, f"tournament deal {deal}").below(_DEAL_SEEDS)
            start = GameState.deal(seats, seed=seed, rules=self.rules)
            finished: list[tuple[tuple[int, ...], RoundResult]] = []
            for shift in range(min(seats, self.rounds - deal * seats)):
                seating = tuple((seat + shift) % seats for seat in range(seats))
                try:
                    result = play_out(start, seed, self.players, seating).result
                except Stopped as stop:
                    return Outcome(tally.with_deal(finished), stop.failure)
                assert result is not None
                finished.append((seating, result))
            tally = tally.with_deal(finished)
        return Outcome(tally)
