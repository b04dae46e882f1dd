"""The routes."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from fastapi import Depends, FastAPI, Header, HTTPException, Response
from pydantic import BaseModel, Field

import rummikub_core as rk

from . import refusals, replies
from .game import Game
from .pieces import Rows, texts
from .replies import Json
from .store import Store

_STATIC = Path(__file__).parent / "static"
_FILES = {
    "index.html": "text/html",
    "page.css": "text/css",
    "page.js": "text/javascript",
    "board.js": "text/javascript",
}


class Body(BaseModel, strict=True, extra="forbid"):
    pass


class NewGame(Body):
    people: Annotated[int, Field(ge=1)] = 1
    bots: Annotated[int, Field(ge=0)] = 1
    edition: str = "standard"


class Draft(Body):
    turn: int
    rows: Rows


class Move(Body):
    turn: int
    move: Literal["play", "draw", "pass", "resign"]
    rows: Rows = []


class Sitting(NamedTuple):
    game_id: int
    seat: int
    game: Game


def create_app(store: Store, *, clock: Callable[[], float] = time.time) -> FastAPI:
    app = FastAPI(openapi_url=None)
    refusals.install(app)

    def sitting(authorization: Annotated[str, Header()] = "") -> Sitting:
        """Find the caller's seat. The clock is read first, so a late move finds its turn gone."""
        if (found := store.find(authorization.removeprefix("Bearer "))) is None:
            raise HTTPException(401, "No seat has this token", {"WWW-Authenticate": "Bearer"})
        game_id, seat = found
        return Sitting(game_id, seat, store.update(game_id, lambda game: game.tick(clock())))

    @app.get("/api/editions")
    def editions() -> list[str]:
        return list(rk.EDITIONS)

    @app.post("/api/games", status_code=201)
    def new_game(body: NewGame) -> Json:
        state = rk.GameState.deal(body.people + body.bots, rules=rk.edition(body.edition))
        return {"tokens": store.create(Game(state, body.people, clock()))}

    @app.get("/api/view")
    def view(me: Annotated[Sitting, Depends(sitting)]) -> Json:
        return replies.snapshot(me.game, me.seat, clock())

    @app.get("/api/hint")
    def hint(me: Annotated[Sitting, Depends(sitting)]) -> Json:
        return replies.hint(me.game.state.view(me.seat))

    @app.post("/api/draft")
    def draft(body: Draft, me: Annotated[Sitting, Depends(sitting)]) -> Json:
        game = store.update(me.game_id, lambda game: game.arrange(me.seat, body.turn, body.rows))
        return replies.feedback(game.state.view(me.seat), body.rows)

    @app.post("/api/moves")
    def move(body: Move, me: Annotated[Sitting, Depends(sitting)]) -> Json:
        moves: dict[str, rk.Move] = {
            "play": rk.Play(texts(body.rows)),
            "draw": rk.Draw(),
            "pass": rk.Pass(),
            "resign": rk.Resign(me.seat),
        }
        game = store.update(me.game_id, lambda game: game.move(me.seat, body.turn, moves[body.move], clock()))
        return replies.snapshot(game, me.seat, clock())

    @app.get("/{path:path}")
    def page(path: str) -> Response:
        if (name := path or "index.html") not in _FILES:
            raise HTTPException(404)
        return Response((_STATIC / name).read_bytes(), media_type=_FILES[name])

    return app
