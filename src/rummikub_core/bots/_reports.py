"""From totals and failures to what the caller is told."""

from __future__ import annotations

from collections.abc import Sequence

from .._box import box_of
from .._counts import tiles_of
from .._rules import Ruleset, total_points
from .._sealed import build
from .._violations import counted
from ._bot import Bot, name_of
from ._errors import BotError, SimulationError
from ._intervals import rate_estimate, score_estimate
from ._results import Standing, TournamentResult
from ._round import Failure, describe
from ._tally import Tally


class Reporter:
    """Makes the results and errors of one simulation."""

    def __init__(self, players: Sequence[Bot], seed: int, rules: Ruleset) -> None:
        self._names = tuple(map(name_of, players))
        self._seed = seed
        self._score_limit = float(total_points(tiles_of(box_of(rules).counts), rules))

    def result(self, tally: Tally) -> TournamentResult:
        """Give the result of the rounds so far."""
        standings = []
        for name, wins, scores in zip(self._names, tally.wins, tally.scores, strict=True):
            win_rate, mean_score = rate_estimate(wins, len(self._names)), score_estimate(scores, self._score_limit)
            standings.append(build(Standing, name, float(wins.y), win_rate, mean_score))
        return build(TournamentResult, self._seed, tally.rounds, tally.blocked, tuple(standings))

    def bot_error(self, tally: Tally, failure: Failure) -> BotError:
        """Report a failure in the round that follows those of the tally."""
        player = failure.seating[failure.seat]
        error = BotError(
            f"In round {tally.rounds + 1} (deal seed {failure.seed}), at move {len(failure.record.moves) + 1}, "
            f"{self._names[player]} in seat {failure.seat} {failure.reason}"
        )
        error.result, error.player = self.result(tally), player
        error.seat, error.seating, error.seed = failure.seat, failure.seating, failure.seed
        error.record, error.move = failure.record, failure.move
        if failure.trace:
            error.add_note(failure.trace)
        return error

    def executor_error(self, tally: Tally, cause: BaseException) -> SimulationError:
        """Report that the executor could not run a batch."""
        error = SimulationError(f"The executor failed after {counted(tally.rounds, 'round')}: {describe(cause)}")
        error.result = self.result(tally)
        return error
