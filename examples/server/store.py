"""Games and seats in SQLite. A change is on disk before anyone hears of it."""

import hashlib
import hmac
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic import TypeAdapter

import rummikub_core as rk

from .game import Game
from .pieces import Rows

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
    "ALTER TABLE seats ADD COLUMN joined INTEGER NOT NULL DEFAULT 1",  # until then, its token is the invitation
    "CREATE INDEX seats_of_a_game ON seats (game)",
    "CREATE TABLE server AS SELECT 0.0 AS last_running",
]
_DRAFT: TypeAdapter[Rows | None] = TypeAdapter(Rows | None)
_DRAWN = TypeAdapter(dict[int, list[str]])


def invitation(host_token: str, seat: int) -> str:
    """Derive a seat's invitation, so that the host can be shown it again though the database has only its hash."""
    return hmac.new(host_token.encode(), b"invitation %d" % seat, "sha256").hexdigest()[:32]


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

    def create(self, game: Game) -> list[str]:
        """Keep a new game, and return a secret token for each person who needs no invitation. The host's is first."""
        tokens = {seat: secrets.token_urlsafe() for seat in range(game.people) if seat not in game.invited}
        invitations = {seat: invitation(tokens[0], seat) for seat in game.invited}
        with self._transaction() as db:
            game_id = db.execute(
                "INSERT INTO games (state, started, draft, drawn, people, level) VALUES (?, ?, ?, ?, ?, ?)",
                (*_changing_columns(game), game.people, game.level),
            ).lastrowid
            db.executemany(
                "INSERT INTO seats (token_hash, game, seat, joined) VALUES (?, ?, ?, ?)",
                [(_hash(secret), game_id, seat, seat in tokens) for seat, secret in (tokens | invitations).items()],
            )
        return list(tokens.values())

    def join(self, code: str, now: float) -> str | None:
        """Exchange an invitation for its seat's token, once. The first turn starts anew with each guest."""
        token = secrets.token_urlsafe()
        with self._transaction() as db:
            exchange = "UPDATE seats SET token_hash = ?, joined = 1 WHERE token_hash = ? AND NOT joined"
            if not db.execute(exchange, [_hash(token), _hash(code)]).rowcount:
                return None
            db.execute(
                "UPDATE games SET started = ?, revision = revision + 1"
                " WHERE id = (SELECT game FROM seats WHERE token_hash = ?)",
                [now, _hash(token)],
            )
        return token

    def find(self, token: str) -> tuple[int, int] | None:
        """Return the game's id and the seat that a token is for."""
        with self._transaction() as db:
            row = db.execute("SELECT game, seat FROM seats WHERE token_hash = ? AND joined", [_hash(token)]).fetchone()
        return None if row is None else (row[0], row[1])

    def update(self, game_id: int, change: Callable[[Game], Game]) -> Game:
        """Change a game. If another request got in first, `change` runs again on what that one left."""
        while True:
            revision, old = self._read(game_id)
            if (new := change(old)) is old:
                return old
            with self._transaction() as db:
                written = db.execute(
                    "UPDATE games SET state = ?, started = ?, draft = ?, drawn = ?, revision = revision + 1"
                    " WHERE id = ? AND revision = ?",
                    (*_changing_columns(new), game_id, revision),
                ).rowcount
            if written:
                return new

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

    def _read(self, game_id: int) -> tuple[int, Game]:
        with self._transaction() as db:
            db.execute("BEGIN")  # so that nobody joins between the two queries
            query = "SELECT revision, state, people, started, draft, level, drawn FROM games WHERE id = ?"
            revision, state, people, started, draft, level, drawn = db.execute(query, [game_id]).fetchone()
            query = "SELECT seat FROM seats WHERE game = ? AND NOT joined ORDER BY seat"
            invited = tuple(seat for [seat] in db.execute(query, [game_id]))
        draft, drawn = _DRAFT.validate_json(draft), _DRAWN.validate_json(drawn)
        return revision, Game(rk.loads(state, rk.GameState), people, started, draft, level, invited, drawn)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=60)) as db, db:
            yield db


def _changing_columns(game: Game) -> tuple[str, float, str, str]:
    draft, drawn = _DRAFT.dump_json(game.draft).decode(), _DRAWN.dump_json(game.drawn).decode()
    return rk.dumps(game.state), game.started, draft, drawn


def _hash(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
