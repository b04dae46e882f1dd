"""What a tournament found."""

from __future__ import annotations

import attrs

from .._sealed import Sealed
from .._violations import counted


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
    """How one player did."""

    _made_by = "tournament()"

    name: str
    """The bot's name, for display. Two players may have the same one."""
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
    """How many of them ended because everyone passed."""
    standings: tuple[Standing, ...]
    """One for each player, in the order in which they were given."""

    def __str__(self) -> str:
        rows = [("player", "win rate (95% interval)", "mean score (95% interval)")]
        rows += [(each.name, f"{each.win_rate:.1%}", f"{each.mean_score:+.1f}") for each in self.standings]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([*lines, f"{counted(self.rounds, 'round')}, {self.blocked} blocked"])

    def __repr__(self) -> str:
        return f"<TournamentResult: {len(self.standings)} players, {counted(self.rounds, 'round')}>"
