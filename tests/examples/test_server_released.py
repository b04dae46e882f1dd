"""A database that the first release wrote, with what it answered each seat. Never regenerate those two files."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from examples.server.store import Store

from .hosting import ROOT, Clock, Seat, serving

RELEASED = ROOT / "tests" / "released"
THEN = json.loads((RELEASED / "example_game.json").read_text(encoding="utf-8"))


@pytest.fixture
def reopened(tmp_path):
    clock = Clock()
    clock.now = THEN["now"] + 86_400
    with serving(shutil.copy(RELEASED / "example_game.sqlite3", tmp_path), clock) as (_, client):
        yield clock, client


def within(old, new):
    """`new` without the keys that have been added since `old`."""
    if isinstance(old, dict):
        return {key: within(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_each_seat_is_told_what_it_was_told_then(reopened):
    _, client = reopened
    for seats in THEN["games"].values():
        for seat in seats:
            then, now = dict(seat["view"]), Seat(client, seat["token"]).get()
            assert then.pop("feedback")["legal"] == now["feedback"]["legal"]  # its messages may be reworded
            assert (then.pop("seconds_left") or 0) <= (now["seconds_left"] or 0)  # a turn under way starts anew
            assert within(then, now) == then


@pytest.mark.parametrize("name", ["a person to move, with rows laid", "a bot to move", "just dealt"])
def test_a_game_goes_on(reopened, name):
    clock, client = reopened
    seats = [Seat(client, seat["token"]) for seat in THEN["games"][name]]
    first = seats[0].get()["turn"]
    for turn in range(first, first + 6):
        view = seats[0].get()
        assert view["turn"] == turn
        if view["current"] < len(seats):
            seats[view["current"]].move("draw", turn=turn).raise_for_status()
        else:
            clock.now += 1


def test_a_database_from_a_later_version_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games")) as db:
        db.execute("PRAGMA user_version = 1000")
    with pytest.raises(sqlite3.DatabaseError, match="a later version"):
        Store(tmp_path / "games")
