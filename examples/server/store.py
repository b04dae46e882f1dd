"""Games and seats in SQLite. A change is on disk before anyone hears of it."""

import hashlib
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic import TypeAdapter

import rummikub_core as rk

from .game import Game
from .pieces import Rows

_SCHEMA = """
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY, revision INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL, people INTEGER NOT NULL, started REAL NOT NULL, draft TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS seats (
    token_hash BLOB PRIMARY KEY, game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL
);
"""
_DRAFT: TypeAdapter[Rows | None] = TypeAdapter(Rows | None)


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path.absolute()  # so that ":memory:" is a file like any other
        with self._transaction() as db:
            db.executescript(_SCHEMA)

    def create(self, game: Game) -> list[str]:
        """Keep a new game, and return a secret token for each person's seat."""
        tokens = [secrets.token_urlsafe() for _ in range(game.people)]
        with self._transaction() as db:
            added = db.execute("INSERT INTO games (state, people, started, draft) VALUES (?, ?, ?, ?)", _columns(game))
            seats = [(_hash(token), added.lastrowid, seat) for seat, token in enumerate(tokens)]
            db.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
        return tokens

    def find(self, token: str) -> tuple[int, int] | None:
        """Return the game's id and the seat that a token is for."""
        with self._transaction() as db:
            row = db.execute("SELECT game, seat FROM seats WHERE token_hash = ?", [_hash(token)]).fetchone()
        return None if row is None else (row[0], row[1])

    def update(self, game_id: int, change: Callable[[Game], Game]) -> Game:
        """Change a game. If another request got in first, `change` runs again on what that one left."""
        while True:
            with self._transaction() as db:
                query = "SELECT revision, state, people, started, draft FROM games WHERE id = ?"
                revision, state, people, started, draft = db.execute(query, [game_id]).fetchone()
            old = Game(rk.loads(state, rk.GameState), people, started, _DRAFT.validate_json(draft))
            if (new := change(old)) is old:
                return old
            with self._transaction() as db:
                written = db.execute(
                    "UPDATE games SET state = ?, people = ?, started = ?, draft = ?, revision = revision + 1"
                    " WHERE id = ? AND revision = ?",
                    (*_columns(new), game_id, revision),
                ).rowcount
            if written:
                return new

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=60)) as db, db:
            yield db


def _columns(game: Game) -> tuple[str, int, float, str]:
    return rk.dumps(game.state), game.people, game.started, _DRAFT.dump_json(game.draft).decode()


def _hash(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
