"""The server as its own process, started by the documented command."""

import itertools
import signal
import socket
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from examples.server.clock import LONGEST_GAP

from .hosting import ROOT, Seat, command, seated, server_process

pytestmark = pytest.mark.slow


def deal(client):
    (token,) = client.post("/api/games", json={"people": 2, "bots": 0, "edition": "sabra"}).json()["tokens"]
    seats = seated(client, token)
    first = seats[0].get()["current"]
    return seats[first], seats[1 - first]


def without_clock(view):
    return {**view, "seconds_left": None}


def test_a_kill_in_mid_round_loses_no_accepted_move(tmp_path):
    accepted, under_way = [], threading.Event()

    def keep_drawing(seats):
        for turn in itertools.count():
            accepted.append(seats[turn % 2].move("draw", turn=turn).raise_for_status().json())
            if turn == 5:
                under_way.set()

    with server_process(tmp_path / "games") as (process, client), ThreadPoolExecutor(1) as pool:
        waiting, _ = deal(client)
        waiting.draft([waiting.get()["rack"][:2]]).raise_for_status()
        unfinished = waiting.get()
        seats = deal(client)
        drawing = pool.submit(keep_drawing, seats)
        assert under_way.wait(60)
        process.kill()  # SIGKILL, with requests still coming
        assert isinstance(drawing.exception(), httpx.TransportError)

    with server_process(tmp_path / "games") as (_, client):
        assert without_clock(Seat(client, waiting.token).get()) == without_clock(unfinished)
        last = accepted[-1]
        view = Seat(client, seats[(last["turn"] - 1) % 2].token).get()
        assert view["turn"] - last["turn"] in (0, 1)  # one move may have been stored and never answered
        assert view["rack"] == last["rack"]
        assert Seat(client, seats[view["turn"] % 2].token).move("draw", turn=view["turn"]).status_code == 200


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Windows cannot suspend a process with a signal")
def test_time_counts_while_the_server_is_idle_but_not_while_it_is_suspended(tmp_path):
    pause = 3 * LONGEST_GAP
    with server_process(tmp_path / "games") as (process, client):
        mover, _ = deal(client)
        at_first = mover.get()["seconds_left"]
        time.sleep(pause)
        after_idling, awake_since = mover.get()["seconds_left"], time.monotonic()
        process.send_signal(signal.SIGSTOP)
        time.sleep(pause)
        process.send_signal(signal.SIGCONT)
        after_sleeping, passed = mover.get()["seconds_left"], time.monotonic() - awake_since
    assert at_first - after_idling > 2 * LONGEST_GAP
    assert after_idling - after_sleeping < passed - LONGEST_GAP


def test_requests_that_race_through_two_servers_apply_one_move(tmp_path):
    with server_process(tmp_path / "games") as (_, one), server_process(tmp_path / "games") as (_, two):
        seats = deal(one)
        for turn in range(2):
            racers = [Seat(client, seats[turn % 2].token) for client in (one, two, one, two)]
            with ThreadPoolExecutor(4) as pool, closing(sqlite3.connect(tmp_path / "games")) as gate:
                gate.execute("BEGIN IMMEDIATE")  # all may read the same turn, and none can write yet
                replies = [pool.submit(racer.move, "draw", turn=turn) for racer in racers]
                time.sleep(0.5)
            assert sorted(reply.result().status_code for reply in replies) == [200, 409, 409, 409]
        assert seats[0].get()["rack_sizes"] == [15, 15]


@pytest.mark.parametrize("fault", ["port", "database"])
def test_a_failure_to_start_is_explained(tmp_path, fault):
    notes = tmp_path / "notes.txt"
    notes.write_text("This is no database, and it must stay as it is.")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1] if fault == "port" else 0
        ended = subprocess.run(
            command("--port", port, "--database", notes), cwd=ROOT, capture_output=True, text=True, timeout=60
        )
    assert ended.returncode == 2
    assert ("cannot listen on port" if fault == "port" else "cannot use the database") in ended.stderr
    assert notes.read_text() == "This is no database, and it must stay as it is."
