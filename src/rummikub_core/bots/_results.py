"""What a tournament found: running totals, and averages with their 95% intervals.

The rounds of one deal are not independent: a lucky rack is lucky for whoever gets it. So the deal is the unit, and the
variance is that of a ratio of sums over deals, which also allows for a deal that was cut short.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from operator import add

import attrs

from .._base.guards import printable
from .._base.sealed import Sealed, build
from .._base.wording import counted
from .._game.scoring import RoundResult
from .._rules.box import box_of
from .._rules.ruleset import Ruleset, total_points
from .._tiles.counts import tiles_of
from ._turns import Bot

_LONGEST_NAME = 60
_NORMAL = 1.959964
_STUDENT = (12.706205, 4.302653, 3.182446, 2.776445)
_IMAGINED_DEALS = 2


@attrs.frozen(init=False, repr=False)
class Estimate(Sealed):
    """An average over rounds, with its 95% confidence interval.

    It formats like a number: ``f"{rate:.1%}"`` gives ``54.2% (51.0% to 57.3%)``.
    """

    _made_by = "tournament()"

    value: float
    """The average, or 0 if no round was finished."""
    low: float
    """The lower end of the interval. It is always finite."""
    high: float
    """The upper end of the interval. It is always finite."""

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __repr__(self) -> str:
        return f"<Estimate {self:.4g}>"


@attrs.frozen(init=False, repr=False)
class Standing(Sealed):
    """How one player did, or whoever had one place in the order of play."""

    _made_by = "tournament()"

    name: str
    """The bot's name or the place's, for display. Two players may have the same one."""
    wins: float
    """The rounds that it won. Players who tie share the win."""
    win_rate: Estimate
    """The share of the rounds that it won, from 0 to 1."""
    mean_score: Estimate
    """Its score in an average round."""

    def __repr__(self) -> str:
        return f"<Standing of {self.name}: wins {self.win_rate:.1%}, scores {self.mean_score:+.1f}>"


@attrs.frozen(init=False, repr=False)
class TournamentResult(Sealed):
    """The outcome of a tournament, or of as much of it as has been played. ``str()`` gives a table."""

    _made_by = "tournament()"

    seed: int
    """The seed that gives this tournament again."""
    rounds: int
    """How many rounds were finished."""
    blocked: int
    """How many of them ended with nobody out."""
    standings: tuple[Standing, ...]
    """One for each player, in the order in which they were given."""
    places: tuple[Standing, ...]
    """One for each place in the order of play, whoever had it. The first is that of the player who started."""

    def __str__(self) -> str:
        lines = [*_table("player", self.standings), "", *_table("place", self.places), ""]
        return "\n".join([*lines, f"{counted(self.rounds, 'round')}, {self.blocked} blocked"])

    def __repr__(self) -> str:
        return f"<TournamentResult: {len(self.standings)} players, {counted(self.rounds, 'round')}>"


def _table(heading: str, standings: Sequence[Standing]) -> list[str]:
    rows = [(heading, "win rate (95% interval)", "mean score (95% interval)")]
    rows += [(each.name, f"{each.win_rate:.1%}", f"{each.mean_score:+.1f}") for each in standings]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


@attrs.frozen
class Totals:
    """Running totals, whose size does not depend on the number of rounds. Those of different deals add up."""

    rounds: int
    blocked: int
    largest_score: int
    wins: tuple[Sums, ...]
    """One for each player, and then one for each place in the order. So are the scores."""
    scores: tuple[Sums, ...]

    @staticmethod
    def empty(players: int) -> Totals:
        """Give the totals of no rounds."""
        return Totals(0, 0, 0, (Sums(),) * 2 * players, (Sums(),) * 2 * players)

    def with_deal(self, rounds: Sequence[tuple[tuple[int, ...], RoundResult]], first: int) -> Totals:
        """Add the rounds of one deal that seat `first` started, each as the player in each seat and the result."""
        if not rounds:
            return self
        wins, scores = [Fraction()] * len(self.wins), [0] * len(self.scores)
        for seating, result in rounds:
            for seat, player in enumerate(seating):
                for index in (player, len(seating) + (seat - first) % len(seating)):
                    scores[index] += result.scores[seat]
                    if seat in result.winners:
                        wins[index] += Fraction(1, len(result.winners))
        return self + Totals(
            len(rounds),
            sum(result.blocked for _, result in rounds),
            max(abs(score) for _, result in rounds for score in result.scores),
            tuple(Sums.of_deal(total, len(rounds)) for total in wins),
            tuple(Sums.of_deal(total, len(rounds)) for total in scores),
        )

    def __add__(self, other: Totals) -> Totals:
        return Totals(
            self.rounds + other.rounds,
            self.blocked + other.blocked,
            max(self.largest_score, other.largest_score),
            tuple(map(add, self.wins, other.wins)),
            tuple(map(add, self.scores, other.scores)),
        )

    def result(self, players: Sequence[Bot], seed: int, rules: Ruleset) -> TournamentResult:
        """Give the result of the rounds so far."""
        seats = len(players)
        names = [*map(name_of, players), *(f"place {place + 1}" for place in range(seats))]
        # Only a fixed penalty or a house rule can score more than the whole box.
        limit = float(max(total_points(tiles_of(box_of(rules).counts), rules), self.largest_score))
        standings = tuple(
            build(Standing, name, float(wins.y), rate_estimate(wins, seats), score_estimate(scores, limit))
            for name, wins, scores in zip(names, self.wins, self.scores, strict=True)
        )
        return build(TournamentResult, seed, self.rounds, self.blocked, standings[:seats], standings[seats:])


def name_of(bot: Bot) -> str:
    """Name a bot, in the same way on every run: a default `repr` would show an address."""
    if isinstance(bot, partial):
        return name_of(bot.func)
    name = repr(bot) if attrs.has(type(bot)) else str(getattr(bot, "__name__", type(bot).__name__))
    return printable(name, _LONGEST_NAME)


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
