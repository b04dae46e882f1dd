"""The routes."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from fastapi import Depends, FastAPI, Header, HTTPException, Response
from pydantic import BaseModel, Field

import rummikub_core as rk

from . import refusals, replies
from .choices import ABOUT, LEVELS
from .game import Game
from .pieces import Rows, texts
from .replies import Json
from .store import Store

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_FILES = {file.name: file for file in Path(__file__).with_name("static").iterdir() if file.suffix in _TYPES}


class Body(BaseModel, strict=True, extra="forbid"):
    pass


class NewGame(Body):
    people: Annotated[int, Field(ge=1)] = 1
    bots: Annotated[int, Field(ge=0)] = 1
    edition: str = "standard"
    level: str = "greedy"
    invite: bool = False  # give the caller only the first seat, and invite the other people


class Join(Body):
    invitation: Annotated[str, Field(max_length=100)]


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
    token: str
    game: Game


def create_app(store: Store, *, clock: Callable[[], float] = time.time) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        store.note_running(clock())

    store.resume(clock())
    app = FastAPI(openapi_url=None, lifespan=lifespan)
    refusals.install(app)

    def sitting(authorization: Annotated[str, Header()] = "") -> Sitting:
        """Find the caller's seat. The clock is read first, so a late move finds its turn gone."""
        token = authorization.removeprefix("Bearer ")
        if (found := store.find(token)) is None:
            raise HTTPException(401, "No seat has this token", {"WWW-Authenticate": "Bearer"})
        game_id, seat = found
        store.note_running(clock())  # for a server that is killed
        return Sitting(game_id, seat, token, store.update(game_id, lambda game: game.tick(clock())))

    @app.get("/api/editions")
    def editions() -> list[str]:
        return list(rk.EDITIONS)

    @app.get("/api/choices")
    def choices() -> Json:
        return {"editions": {name: ABOUT.get(name, "") for name in rk.EDITIONS}, "levels": list(LEVELS)}

    @app.post("/api/games", status_code=201)
    def new_game(body: NewGame) -> Json:
        if body.level not in LEVELS:
            raise HTTPException(422, f"The levels are {', '.join(LEVELS)}")
        state = rk.GameState.deal(body.people + body.bots, rules=rk.edition(body.edition))
        invited = tuple(range(1, body.people)) if body.invite else ()
        return {"tokens": store.create(Game(state, body.people, clock(), level=body.level, invited=invited))}

    @app.post("/api/join")
    def join(body: Join) -> Json:
        if (token := store.join(body.invitation, clock())) is None:
            raise HTTPException(404, "This invitation has been used, or was not copied whole")
        return {"token": token}

    @app.get("/api/view")
    def view(me: Annotated[Sitting, Depends(sitting)]) -> Json:
        return replies.snapshot(me.game, me.seat, me.token, clock())

    @app.get("/api/hint")
    def hint(me: Annotated[Sitting, Depends(sitting)]) -> Json:
        return replies.hint(me.game.state.view(me.seat))

    @app.get("/api/hints")
    def hints(me: Annotated[Sitting, Depends(sitting)]) -> Json:
        return replies.hints(me.game.state.view(me.seat))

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
        return replies.snapshot(game, me.seat, me.token, clock())

    @app.get("/{path:path}")
    def page(path: str) -> Response:
        if (file := _FILES.get(path or "index.html")) is None:
            raise HTTPException(404)
        return Response(file.read_bytes(), media_type=_TYPES[file.suffix])

    return app
