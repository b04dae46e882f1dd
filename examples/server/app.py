"""The routes."""

import mimetypes
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, Header, HTTPException
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field

import rummikub_core as rk

from . import refusals, replies
from .choices import ABOUT, BOTS, LEVELS
from .game import Game
from .replies import Json
from .store import Store, derived, hashed, invitation

mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and the browser would refuse the page


class Body(BaseModel, strict=True, extra="forbid"):
    pass


class NewGame(Body):
    people: Annotated[int, Field(ge=1)] = 1
    bots: Annotated[int, Field(ge=0)] = 1
    edition: str = "standard"
    level: str = "greedy"


class Join(Body):
    invitation: Annotated[str, Field(max_length=100)]
    key: str = Field(default_factory=secrets.token_urlsafe, min_length=16, max_length=100)  # the guest's own secret


class Replacement(Body):
    seat: int
    by: Literal["invitation", "bot"]


class Change(Body):
    turn: int
    action: Literal["move", "undo", "reset", "sort"]
    pieces: list[int] = []
    row: int | None = None
    index: int | None = None
    by: Literal["colors", "numbers", "sets"] = "colors"

    def applied_to(self, board: rk.Board) -> rk.Board:
        if self.action == "move":
            return board.move(self.pieces, row=self.row, index=self.index)
        if self.action == "sort":
            return board.sort(self.by)
        return board.undo() if self.action == "undo" else board.reset()


class Piece(Body):
    id: Annotated[int, Field(ge=0, le=9999)]
    text: Annotated[str, Field(max_length=20)]  # r7, j, or j=5 for a pinned joker


class Draft(Body):
    turn: int
    rows: list[list[Piece]]

    @property
    def play(self) -> rk.Play:
        return rk.Play([[piece.text for piece in row] for row in self.rows])

    def applied_to(self, board: rk.Board) -> rk.Board:
        """The texts decide what is laid. The ids, if they agree with them, say which of two twins it is."""
        with suppress(rk.RummikubError):
            if (arranged := board.arrange(rows=[[piece.id for piece in row] for row in self.rows])).play == self.play:
                return arranged
        return board.lay_out(self.play.rows)


class Move(Draft):
    move: Literal["play", "draw", "pass", "resign", "redeal"]
    rows: list[list[Piece]] = []


def create_app(store: Store, *, clock: Callable[[], float]) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        store.note_running(clock())

    store.resume(clock())
    app = FastAPI(openapi_url=None, lifespan=lifespan)
    refusals.install(app)

    def caller(authorization: Annotated[str, Header()] = "") -> str:
        """Give the caller's token. The clock is read first, so a late move finds its turn gone."""
        token = authorization.removeprefix("Bearer ")
        store.update(token, lambda game, seat: game.tick(clock()))
        store.note_running(clock())  # for a server that is killed
        return token

    Token = Annotated[str, Depends(caller)]  # noqa: N806 (it is a type)

    def view_after(token: str, change: Callable[[Game, int], Game]) -> Json:
        return replies.snapshot(*store.update(token, change), token, clock())

    @app.get("/api/choices")
    def choices() -> Json:
        return {"editions": {name: ABOUT.get(name, "") for name in rk.EDITIONS}, "levels": LEVELS}

    @app.post("/api/games", status_code=201)
    def new_game(body: NewGame) -> Json:
        if body.level not in BOTS:
            raise HTTPException(422, f"The levels are {', '.join(BOTS)}")
        state = rk.GameState.deal(body.people + body.bots, rules=rk.edition(body.edition))
        return {"tokens": [store.create(state, body.people, body.level, clock())]}

    @app.post("/api/join")
    def join(body: Join) -> Json:
        token = derived(body.key, body.invitation)  # so a guest who asks again gets the same one
        with suppress(HTTPException):  # they may have joined already
            store.update(body.invitation, lambda game, seat: game.join(seat, hashed(token), clock()), joined=False)
        try:
            store.read(token)
        except HTTPException:
            raise HTTPException(404, "This invitation has been used or replaced, or was not copied whole") from None
        return {"token": token}

    @app.post("/api/seats")
    def replace_guest(body: Replacement, token: Token) -> Json:
        def replace(game: Game, seat: int) -> Game:
            if seat != 0:
                raise HTTPException(403, "Only the host can give a seat to someone else")
            if body.by == "bot":
                return game.give_to_bot(body.seat, clock())
            salt = secrets.token_urlsafe()
            return game.invite_again(body.seat, hashed(invitation(token, body.seat, salt)), salt, clock())

        return view_after(token, replace)

    @app.get("/api/view")
    def view(token: Token) -> Json:
        return replies.snapshot(*store.read(token), token, clock())

    @app.get("/api/hints")
    def hints(token: Token) -> Json:
        game, seat = store.read(token)
        return {"turn": game.turn, **replies.hints(game.people[seat].board)}

    @app.get("/api/places")
    def places(piece: int, token: Token) -> Json:
        game, seat = store.read(token)
        return {"places": game.people[seat].board.places(piece)}

    @app.post("/api/board")
    def change_board(body: Change, token: Token) -> Json:
        return view_after(token, lambda game, seat: game.arrange(seat, body.turn, body.applied_to))

    @app.post("/api/draft")
    def draft(body: Draft, token: Token) -> Json:
        def keep(game: Game, seat: int) -> Game:
            game.require_turn(body.turn)
            return game.arrange(seat, body.turn, body.applied_to) if game.is_turn_of(seat) else game

        game, seat = store.update(token, keep)
        return replies.feedback(game.state.view(seat).check(body.play.rows), body.model_dump()["rows"])

    @app.post("/api/moves")
    def move(body: Move, token: Token) -> Json:
        def make(game: Game, seat: int) -> Game:
            if body.move == "redeal":
                return game.redeal(seat, body.turn, clock())
            moves: dict[str, rk.Move] = {"play": body.play, "draw": rk.Draw(), "pass": rk.Pass()}
            return game.move(seat, body.turn, moves.get(body.move, rk.Resign(seat)), body.applied_to, clock())

        return view_after(token, make)

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app
