"""What a host adds to a `GameState`: who is a bot, who has yet to join, the clock, and the unfinished turn."""

from __future__ import annotations

import attrs

import rummikub_core as rk
from rummikub_core import bots

from .choices import LEVELS
from .pieces import Rows, texts

BOT_SECONDS = 1.0  # long enough for a person to follow


class StaleError(Exception):
    """A request that comes too late, or too early."""


@attrs.frozen
class Game:
    state: rk.GameState
    people: int  # they have the first seats, and bots have the rest
    started: float  # when the current turn began
    draft: Rows | None = None  # the mover's rows as they last stood
    level: str = "greedy"
    invited: tuple[int, ...] = ()  # the seats that nobody has taken yet
    drawn: dict[int, list[str]] = attrs.Factory(dict)  # the tiles that each seat drew in its last turn

    @property
    def bot_to_move(self) -> bool:
        return self.state.current >= self.people

    def seconds_left(self, now: float) -> float | None:
        """Give the time until the server ends this turn, or None if no clock is running."""
        allowed = BOT_SECONDS if self.bot_to_move else self.state.rules.turn_seconds
        if allowed is None or self.invited or self.state.is_over:
            return None
        return max(0.0, self.started + allowed - now)

    def tick(self, now: float) -> Game:
        """Let a bot move, or call time on a person, if that is due."""
        if self.seconds_left(now) != 0:
            return self
        if self.bot_to_move:
            view = self.state.view(self.state.current)
            return self._next_turn(self.state.apply(bots.tidied(view, LEVELS[self.level](view))), now)
        return self._next_turn(self.state.time_up(None if self.draft is None else texts(self.draft)), now)

    def arrange(self, seat: int, turn: int, rows: Rows) -> Game:
        """Remember the mover's rows, for a reload and for when time runs out."""
        self._require_turn(turn)
        self.state.view(seat).check(texts(rows))  # raises for unreadable rows, which must never reach `time_up`
        return attrs.evolve(self, draft=rows) if seat == self.state.current and not self.state.is_over else self

    def move(self, seat: int, turn: int, move: rk.Move, now: float) -> Game:
        if not isinstance(move, rk.Resign):  # which means the same in any turn
            self._require_turn(turn)
        state = self.state.apply(move, seat=seat)
        if seat != self.state.current and not state.is_over:  # someone resigned: the mover keeps clock and rows
            return attrs.evolve(self, state=state)
        return self._next_turn(state, now)

    def _next_turn(self, state: rk.GameState, now: float) -> Game:
        seat, count = state.log[-1].seat, state.log[-1].drawn
        drawn = {**self.drawn, seat: [str(tile) for tile in self.state.pool[:count]]}
        return attrs.evolve(self, state=state, started=now, draft=None, drawn=drawn)

    def _require_turn(self, turn: int) -> None:
        if self.invited:
            raise StaleError("The game starts when everyone has joined")
        if turn != len(self.state.log):
            raise StaleError("The game has moved on since that request was made")
