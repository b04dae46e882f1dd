"""What a host adds to a `GameState`: the people and their boards, the bots, and the clock."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import attrs
from fastapi import HTTPException

import rummikub_core as rk
from rummikub_core import bots

from .choices import BOTS

BOT_SECONDS = 1.0  # long enough for a person to follow
REDEAL_SECONDS = 10.0  # a bot that starts waits this long where people may ask for a new deal

BoardChange = Callable[[rk.Board], rk.Board]


@attrs.frozen
class Person:
    board: rk.Board
    token_hash: bytes  # until they have joined, their token is the invitation
    joined: bool
    salt: str = ""  # makes a new invitation differ from the last
    marks: dict[int, str] = attrs.Factory(dict)  # the pieces "drawn", "laid" and "moved" since their last turn

    def follow(self, view: rk.View) -> Person:
        """Bring the board up to date after a move."""
        event = view.log[-1]
        if event.seat == view.seat:
            board = (self.board if isinstance(event.move, rk.Play) else self.board.reset()).follow(view)
            marks = {piece.id: "drawn" for piece in board.rack if piece.id in board.changed}
        else:
            board = (self.board.reset() if view.is_over else self.board).follow(view)
            known = {piece.id for row in self.board.rows for piece in row}
            marks = {each: "moved" if each in known else "laid" for each in board.changed} | self.marks
        return attrs.evolve(self, board=board, marks=marks)


@attrs.frozen
class Game:
    state: rk.GameState
    people: dict[int, Person]  # by seat. The host has seat 0, and bots have the seats that are not here.
    started: float  # when the current turn began
    level: str
    first_turn: int = 0  # turns count on through a new deal, so that a request from before it is stale
    timed_out: tuple[int, ...] = ()  # the turns that the clock ended

    @property
    def turn(self) -> int:
        return self.first_turn + len(self.state.log)

    @property
    def invited(self) -> list[int]:
        return [seat for seat, person in self.people.items() if not person.joined]

    @property
    def replaceable(self) -> list[int]:
        """The seats that the host may still give to someone else: those of guests who have yet to move."""
        moved = {event.seat for event in self.state.log if not isinstance(event.move, rk.Forfeit)}
        return [] if self.state.is_over else [seat for seat in self.people if seat != 0 and seat not in moved]

    def is_turn_of(self, seat: int) -> bool:
        return seat == self.state.current and not self.state.is_over

    # Seats

    def join(self, seat: int, token_hash: bytes, now: float) -> Game:
        return attrs.evolve(self._with_person(seat, token_hash=token_hash, joined=True), started=now)

    def invite_again(self, seat: int, token_hash: bytes, salt: str, now: float) -> Game:
        """Whoever had joined has seen that rack, and may be the host, so the tiles are then dealt again."""
        self._require_replaceable(seat)
        game = self._dealt_again(now) if self.people[seat].joined else self
        return game._with_person(seat, token_hash=token_hash, joined=False, salt=salt)

    def give_to_bot(self, seat: int, now: float) -> Game:
        self._require_replaceable(seat)
        people = {other: person for other, person in self.people.items() if other != seat}
        return attrs.evolve(self, people=people, started=now if self.invited else self.started)

    # The clock

    def seconds_left(self, now: float) -> float | None:
        """Give the time until the server ends this turn, or None if no clock is running."""
        state = self.state
        if self.invited or state.is_over:
            return None
        allowed: float | None = REDEAL_SECONDS if state.rules.redeal_pairs and not state.log else BOT_SECONDS
        if state.current in self.people:
            allowed = self.people[state.current].board.view.turn_rules.turn_seconds
        return None if allowed is None else max(0.0, self.started + allowed - now)

    def tick(self, now: float) -> Game:
        """Let a bot move, or call time on a person, if that is due."""
        if self.seconds_left(now) != 0:
            return self
        if person := self.people.get(self.state.current):
            late = attrs.evolve(self, timed_out=(*self.timed_out, self.turn))
            return late._after(self.state.time_up(person.board.play.rows), now)
        view = self.state.view(self.state.current)
        return self._after(self.state.apply(bots.tidied(view, BOTS[self.level](view))), now)

    # Turns

    def arrange(self, seat: int, turn: int, change: BoardChange) -> Game:
        """Change a seat's board: its rack at any time, and its rows only in its own turn."""
        board = change(self.people[seat].board)
        if board.play != self.people[seat].board.play:
            self.require_turn(turn)
            if not self.is_turn_of(seat):
                raise HTTPException(409, "It is not your turn")
        return self._with_person(seat, board=board)

    def move(self, seat: int, turn: int, move: rk.Move, lay_out: BoardChange, now: float) -> Game:
        if not isinstance(move, rk.Resign):  # which means the same in any turn
            self.require_turn(turn)
        state = self.state.apply(move, seat=seat)
        game = self.arrange(seat, turn, lay_out) if isinstance(move, rk.Play) else self  # to keep the sets as they lie
        return game._after(state, now if self.is_turn_of(seat) else self.started)  # someone may resign out of turn

    def redeal(self, seat: int, turn: int, now: float) -> Game:
        self.require_turn(turn)
        if not self.state.view(seat).may_redeal:
            raise HTTPException(422, "The rules do not give you a new deal")
        return self._dealt_again(now)

    def require_turn(self, turn: int) -> None:
        """Refuse a request for another turn. A resignation changes no tile, so it makes no request stale."""
        if self.invited:
            raise HTTPException(409, "The game starts when everyone has joined")
        since = self.state.log[turn - self.first_turn :] if self.first_turn <= turn <= self.turn else None
        if since is None or not all(isinstance(event.move, rk.Resign) for event in since):
            raise HTTPException(409, "The game has moved on since that request was made")

    def _require_replaceable(self, seat: int) -> None:
        if seat not in self.replaceable:
            raise HTTPException(409, "Only the seat of a guest who has yet to move can be given to someone else")

    def _with_person(self, seat: int, **changes: Any) -> Game:
        return attrs.evolve(self, people=self.people | {seat: attrs.evolve(self.people[seat], **changes)})

    def _after(self, state: rk.GameState, started: float) -> Game:
        people = {seat: person.follow(state.view(seat)) for seat, person in self.people.items()}
        return attrs.evolve(self, state=state, people=people, started=started)

    def _dealt_again(self, now: float) -> Game:
        state = rk.GameState.deal(self.state.players, rules=self.state.rules)
        people = {s: attrs.evolve(p, board=rk.Board.of(state.view(s)), marks={}) for s, p in self.people.items()}
        return Game(state, people, now, self.level, first_turn=self.turn + 1)
