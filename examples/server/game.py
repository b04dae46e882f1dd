"""What a host adds to a `GameState`: who is a bot, the clock, and the unfinished turn."""

from __future__ import annotations

import attrs

import rummikub_core as rk
from rummikub_core import bots

from .pieces import Rows, texts

BOT_SECONDS = 1.0  # long enough for a person to follow


class StaleError(Exception):
    """A request that was made for an earlier turn."""


@attrs.frozen
class Game:
    state: rk.GameState
    people: int  # they have the first seats, and bots have the rest
    started: float  # when the current turn began
    draft: Rows | None = None  # the mover's rows as they last stood

    @property
    def bot_to_move(self) -> bool:
        return self.state.current >= self.people

    def seconds_left(self, now: float) -> float | None:
        """Give the time until the server ends this turn, or None if it never will."""
        allowed = BOT_SECONDS if self.bot_to_move else self.state.rules.turn_seconds
        return None if allowed is None or self.state.is_over else max(0.0, self.started + allowed - now)

    def tick(self, now: float) -> Game:
        """Let a bot move, or call time on a person, if that is due."""
        if self.seconds_left(now) != 0:
            return self
        if self.bot_to_move:
            view = self.state.view(self.state.current)
            return Game(self.state.apply(bots.tidied(view, bots.greedy(view))), self.people, now)
        return Game(self.state.time_up(None if self.draft is None else texts(self.draft)), self.people, now)

    def arrange(self, seat: int, turn: int, rows: Rows) -> Game:
        """Remember the mover's rows, for a reload and for when time runs out."""
        self._require_turn(turn)
        self.state.view(seat).check(texts(rows))  # raises for unreadable rows, which must never reach `time_up`
        return attrs.evolve(self, draft=rows) if seat == self.state.current and not self.state.is_over else self

    def move(self, seat: int, turn: int, move: rk.Move, now: float) -> Game:
        self._require_turn(turn)
        state = self.state.apply(move, seat=seat)
        if seat != self.state.current and not state.is_over:  # someone resigned: the mover keeps clock and rows
            return attrs.evolve(self, state=state)
        return Game(state, self.people, now)

    def _require_turn(self, turn: int) -> None:
        if turn != len(self.state.log):
            raise StaleError("The game has moved on since that request was made")
