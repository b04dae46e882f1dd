"""The database that each release wrote, with what it answered each seat. Never regenerate those files."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from examples.server.store import Store
from tests.saves.samples import within

from .hosting import ROOT, Clock, Seat, join, serving, words

RELEASES = {"0.1.0": ROOT / "tests" / "released", "0.2.0": ROOT / "tests" / "released" / "0.2.0"}


@contextmanager
def reopened(release, folder, edit=None):
    then = json.loads((RELEASES[release] / "example_game.json").read_text(encoding="utf-8"))
    database = shutil.copy(RELEASES[release] / "example_game.sqlite3", folder)
    if edit:
        with closing(sqlite3.connect(database)) as db, db:
            db.execute(*edit)
    clock = Clock()
    clock.now = then["now"] + 86_400
    with serving(database, clock) as (_, client):
        yield then, clock, client


@pytest.mark.parametrize("release", RELEASES)
def test_each_seat_is_told_what_it_was_told_then(release, tmp_path):
    with reopened(release, tmp_path) as (stored, _, client):
        for seat in [seat for seats in stored["games"].values() for seat in seats]:
            then, now = dict(seat["view"]), Seat(client, seat["token"]).get()
            before = then.pop("feedback")  # its messages may be reworded
            assert (before["legal"], before["sets"]) == (now["feedback"]["legal"], now["feedback"]["sets"])
            assert (then.pop("seconds_left") or 0) <= (now["seconds_left"] or 0)  # a turn under way starts anew
            assert tiles(then.pop("rows")) == tiles(now["rows"])  # the ids of a draft were the sender's own
            assert within(then, now) == then


def tiles(rows):
    """A row whose joker would now be read otherwise is laid out again, or pinned."""
    return [sorted(piece["text"].partition("=")[0] for piece in row) for row in rows]


@pytest.mark.parametrize("release", RELEASES)
def test_every_game_goes_on(release, tmp_path):
    with reopened(release, tmp_path) as (stored, clock, client):
        for code in stored.get("invitations", {}).get("spent", []):
            assert join(client, code).status_code == 404
        for code in stored.get("invitations", {}).get("unspent", []):
            join(client, code).raise_for_status()
        for first, *_ in stored["games"].values():
            host, then = Seat(client, first["token"]), first["view"]
            for turn in range(then["turn"] + 1, then["turn"] + (0 if then["result"] else 4)):
                clock.now += 120
                view = host.get()
                assert view["turn"] == turn or view["result"]
                if turn == then["turn"] + 1 and then["feedback"]["legal"]:
                    assert view["log"][-1]["played"] == then["feedback"]["played"]


def test_a_stored_turn_that_took_a_tile_off_the_table_is_kept(tmp_path):
    draft = json.dumps([[{"id": 0, "text": text} for text in ("r5", "r6", "r7")]])
    with reopened("0.2.0", tmp_path, ("UPDATE games SET draft = ? WHERE id = 7", [draft])) as (stored, _, client):
        (seat,) = stored["games"]["an unfinished row"]
        view = Seat(client, seat["token"]).get()
        assert (words(view["rows"]), view["level"]) == (["r5 r6 r7", "r4"], "expert")


def test_a_database_from_a_later_version_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games")) as db:
        db.execute("PRAGMA user_version = 1000")
    with pytest.raises(sqlite3.DatabaseError, match="a later version"):
        Store(tmp_path / "games")
