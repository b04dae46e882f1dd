"""The running totals of a tournament, whose size does not depend on the number of rounds."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from operator import add

import attrs

from .._game.scoring import RoundResult
from ._intervals import Sums


@attrs.frozen
class Tally:
    """Totals for each player. Tallies of different deals add up."""

    rounds: int
    blocked: int
    wins: tuple[Sums, ...]
    scores: tuple[Sums, ...]

    @staticmethod
    def empty(players: int) -> Tally:
        """Give the tally of no rounds."""
        return Tally(0, 0, (Sums(),) * players, (Sums(),) * players)

    def with_deal(self, rounds: Sequence[tuple[tuple[int, ...], RoundResult]]) -> Tally:
        """Add the rounds of one deal, each as the player in each seat and the result."""
        if not rounds:
            return self
        wins, scores = [Fraction()] * len(self.wins), [0] * len(self.scores)
        for seating, result in rounds:
            for seat in result.winners:
                wins[seating[seat]] += Fraction(1, len(result.winners))
            for player, score in zip(seating, result.scores, strict=True):
                scores[player] += score
        return self + Tally(
            len(rounds),
            sum(result.blocked for _, result in rounds),
            tuple(Sums.of_deal(total, len(rounds)) for total in wins),
            tuple(Sums.of_deal(total, len(rounds)) for total in scores),
        )

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.rounds + other.rounds,
            self.blocked + other.blocked,
            tuple(map(add, self.wins, other.wins)),
            tuple(map(add, self.scores, other.scores)),
        )
