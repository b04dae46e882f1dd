"""Games and seats in SQLite. A change is on disk before anyone hears of it."""

import hashlib
import hmac
import json
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import cast

from fastapi import HTTPException

import rummikub_core as rk

from .game import Game, Person

# A database's `user_version` says how many of these it has had. Add to the end, and never edit one.
_MIGRATIONS = [
    """CREATE TABLE IF NOT EXISTS games (
        id INTEGER PRIMARY KEY, revision INTEGER NOT NULL DEFAULT 0,
        state TEXT NOT NULL, people INTEGER NOT NULL, started REAL NOT NULL, draft TEXT NOT NULL
    )""",
    """CREATE TABLE IF NOT EXISTS seats (
        token_hash BLOB PRIMARY KEY, game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL
    )""",
    "ALTER TABLE games ADD COLUMN level TEXT NOT NULL DEFAULT 'greedy'",
    "ALTER TABLE games ADD COLUMN drawn TEXT NOT NULL DEFAULT '{}'",
    "ALTER TABLE seats ADD COLUMN joined INTEGER NOT NULL DEFAULT 1",
    "CREATE INDEX seats_of_a_game ON seats (game)",
    "CREATE TABLE server AS SELECT 0.0 AS last_running",
    "ALTER TABLE games ADD COLUMN first_turn INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE games ADD COLUMN timed_out TEXT NOT NULL DEFAULT '[]'",
    "ALTER TABLE seats ADD COLUMN salt TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE seats ADD COLUMN marks TEXT NOT NULL DEFAULT '[]'",
    "ALTER TABLE seats ADD COLUMN board TEXT",  # where it is NULL, the game's `draft` and `drawn` stand for it
]
_loads = lru_cache(maxsize=64)(rk.loads)  # each page asks every second, and mostly nothing has changed


def hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def derived(secret: str, purpose: str) -> str:
    """Make a token that whoever has the secret can be given again, though the database has only its hash."""
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()[:32]


def invitation(host_token: str, seat: int, salt: str = "") -> str:
    return derived(host_token, f"invitation {seat}{salt}")


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path.absolute()  # so that ":memory:" is a file like any other
        self._last_running = 0.0
        with self._transaction() as db:
            db.execute("BEGIN IMMEDIATE")
            [version] = db.execute("PRAGMA user_version").fetchone()
            if version > len(_MIGRATIONS):
                raise sqlite3.DatabaseError("a later version of this server wrote it")
            for statement in _MIGRATIONS[version:]:
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(_MIGRATIONS)}")

    def create(self, state: rk.GameState, people: int, level: str, now: float) -> str:
        """Keep a new game, and return the host's token. Everyone else is invited."""
        host = secrets.token_urlsafe()
        tokens = [host, *(invitation(host, seat) for seat in range(1, people))]
        seats = {s: Person(rk.Board.of(state.view(s)), hashed(token), joined=s == 0) for s, token in enumerate(tokens)}
        with self._transaction() as db:
            insert = "INSERT INTO games (state, people, started, draft, level) VALUES ('', ?, 0, 'null', ?)"
            _write(db, cast(int, db.execute(insert, [people, level]).lastrowid), 0, Game(state, seats, now, level))
        return host

    def read(self, token: str) -> tuple[Game, int]:
        return self.update(token, lambda game, seat: game)

    def update(self, token: str, change: Callable[[Game, int], Game], *, joined: bool = True) -> tuple[Game, int]:
        """Change the game that a token is for, and return it with the token's seat.

        If another request got in first, `change` runs again on what that one left.
        """
        while True:
            with self._transaction() as db:
                db.execute("BEGIN")  # so that all of the queries see the same moment
                query = "SELECT game, seat FROM seats WHERE token_hash = ? AND joined = ?"
                if (found := db.execute(query, [hashed(token), joined]).fetchone()) is None:
                    raise HTTPException(401, "No seat has this token", {"WWW-Authenticate": "Bearer"})
                game_id, seat = found
                revision, old = _read(db, game_id)
            if (new := change(old, seat)) is old:
                return old, seat
            with self._transaction() as db:
                if _write(db, game_id, revision, new):
                    return new, seat

    def note_running(self, now: float) -> None:
        """Record that the server is up, at most once a second."""
        if now - self._last_running >= 1:
            self._last_running = now
            with self._transaction() as db:
                db.execute("UPDATE server SET last_running = ?", [now])

    def resume(self, now: float) -> None:
        """Give every turn back the time for which the server was down."""
        with self._transaction() as db:
            db.execute(
                "UPDATE games SET started = started + ? - max(started, (SELECT last_running FROM server))", [now]
            )
            db.execute("UPDATE server SET last_running = ?", [now])

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=60)) as db, db:
            db.row_factory = sqlite3.Row
            yield db


def _read(db: sqlite3.Connection, game_id: int) -> tuple[int, Game]:
    game = db.execute("SELECT * FROM games WHERE id = ?", [game_id]).fetchone()
    state, people = _loads(game["state"], rk.GameState), {}
    for seat in db.execute("SELECT * FROM seats WHERE game = ? ORDER BY seat", [game_id]):
        if seat["board"] is None:
            board, marks = _migrated(state, seat["seat"], game)
        else:
            board, marks = _loads(seat["board"], rk.Board), dict(json.loads(seat["marks"]))
        people[seat["seat"]] = Person(board, seat["token_hash"], bool(seat["joined"]), seat["salt"], marks)
    timed_out = tuple(json.loads(game["timed_out"]))
    return game["revision"], Game(state, people, game["started"], game["level"], game["first_turn"], timed_out)


def _write(db: sqlite3.Connection, game_id: int, revision: int, game: Game) -> bool:
    """Store a game, unless it has changed since that revision."""
    written = db.execute(
        "UPDATE games SET state = ?, started = ?, first_turn = ?, timed_out = ?, revision = revision + 1"
        " WHERE id = ? AND revision = ?",
        [rk.dumps(game.state), game.started, game.first_turn, json.dumps(game.timed_out), game_id, revision],
    ).rowcount
    if written:
        db.execute("DELETE FROM seats WHERE game = ?", [game_id])
        for seat, each in game.people.items():
            marks = json.dumps(list(each.marks.items()))
            db.execute(
                "INSERT INTO seats (game, seat, token_hash, joined, salt, board, marks) VALUES (?, ?, ?, ?, ?, ?, ?)",
                [game_id, seat, each.token_hash, each.joined, each.salt, rk.dumps(each.board), marks],
            )
    return bool(written)


def _migrated(state: rk.GameState, seat: int, game: sqlite3.Row) -> tuple[rk.Board, dict[int, str]]:
    """Make a seat's board and marks from what release 0.1 or 0.2 stored: the mover's rows, and the tiles drawn."""
    board, marks = rk.Board.of(state.view(seat)), {}
    for text in json.loads(game["drawn"]).get(str(seat), []):
        marks[max(piece.id for piece in board.rack if str(piece) == text and piece.id not in marks)] = "drawn"
    if seat == state.current and (draft := json.loads(game["draft"])) is not None:
        rows = [[piece["text"] for piece in row] for row in draft]
        taken = [each.tiles for each in board.view.check(rows).violations if each.code == "table_tile_missing"]
        with suppress(rk.RummikubError):  # the rows have tiles that the seat does not hold, or are no legal turn
            board = board.lay_out([*rows, *taken])  # a board keeps the table's tiles off the rack
            if (table := state.apply(rk.Play(rows, from_version_1=True)).table) != board.verdict.table:
                board = board.lay_out(table)  # those releases read a joker's row in another way
    return board, marks
