"""95% intervals for averages over rounds that share deals.

The rounds of one deal are not independent: a lucky rack is lucky for whoever gets it. So the deal is the unit, and the
variance is that of a ratio of sums over deals, which also allows for a deal that was cut short.
"""

from __future__ import annotations

import math
from fractions import Fraction

import attrs

from .._sealed import build
from ._results import Estimate

_NORMAL = 1.959964
_STUDENT = (12.706205, 4.302653, 3.182446, 2.776445)
_IMAGINED_DEALS = 2


@attrs.frozen
class Sums:
    """Sums over deals, each with a total y from n rounds. They are exact, so the order of adding does not matter."""

    deals: int = 0
    n: int = 0
    nn: int = 0
    y: Fraction | int = 0
    yy: Fraction | int = 0
    yn: Fraction | int = 0

    @staticmethod
    def of_deal(total: Fraction | int, rounds: int) -> Sums:
        """Give the sums of a single deal."""
        return Sums(1, rounds, rounds * rounds, total, total * total, total * rounds)

    def __add__(self, other: Sums) -> Sums:
        return Sums(
            self.deals + other.deals,
            self.n + other.n,
            self.nn + other.nn,
            self.y + other.y,
            self.yy + other.yy,
            self.yn + other.yn,
        )

    @property
    def mean(self) -> Fraction:
        """The average over rounds, or 0 if there are none."""
        return Fraction(self.y, self.n or 1)

    @property
    def standard_error(self) -> float:
        """The standard error of the mean. It needs two deals."""
        squares = self.yy - 2 * self.mean * self.yn + self.mean**2 * self.nn
        return math.sqrt(squares * self.deals / (self.deals - 1)) / self.n


def rate_estimate(wins: Sums, rounds_per_deal: int) -> Estimate:
    """Estimate a share of rounds.

    As in Agresti and Coull's interval, two deals wholly won and two wholly lost are added, so that a few deals that
    happen to agree do not look like certainty.
    """
    padded = wins
    for _ in range(_IMAGINED_DEALS):
        padded += Sums.of_deal(0, rounds_per_deal) + Sums.of_deal(rounds_per_deal, rounds_per_deal)
    centre, margin = float(padded.mean), _NORMAL * padded.standard_error
    return build(Estimate, float(wins.mean), max(0.0, centre - margin), min(1.0, centre + margin))


def score_estimate(scores: Sums, limit: float) -> Estimate:
    """Estimate a mean that lies within `limit` of zero, by Student's interval."""
    mean = float(scores.mean)
    margin = student_quantile(scores.deals - 1) * scores.standard_error if scores.deals > 1 else math.inf
    return build(Estimate, mean, max(-limit, mean - margin), min(limit, mean + margin))


def student_quantile(freedom: int) -> float:
    """Give the 97.5th percentile of Student's t, to three decimals."""
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    # Fisher's series in 1 / freedom.
    return _NORMAL + (2.372271 + (2.822499 + (2.555850 + 1.589534 / freedom) / freedom) / freedom) / freedom
