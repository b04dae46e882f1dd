"""Games and servers for the tests of the example server."""

import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import httpx
import uvicorn

import rummikub_core as rk
from examples.server.app import create_app
from examples.server.store import Store, invitation

ROOT = Path(__file__).parents[2]


class Clock:
    """Stands still until a test moves it."""

    now = 1000.0

    def __call__(self):
        return self.now


def position(table="", rack="r10 r11 r12 b1 k5", *, melded=False, others=("b7 o9",), pool="k1 k2 k3 k4", rules=None):
    racks = [rack, *others]
    return rk.GameState.from_position(table=table, racks=racks, pool=pool, melded=[melded] * len(racks), rules=rules)


def rows_of(*rows):
    """Make a request's rows. A piece's id is its place among them."""
    ids = iter(range(1000))
    return [[{"id": next(ids), "text": text} for text in row.split()] for row in rows]


def words(rows):
    return [" ".join(piece["text"] for piece in row) for row in rows]


class Seat:
    """The client of one seat."""

    def __init__(self, client, token):
        self.client, self.token = client, token
        self.headers = {"Authorization": f"Bearer {token}"}

    def get(self, what="view"):
        return self.client.get(f"/api/{what}", headers=self.headers).raise_for_status().json()

    def draft(self, rows, turn=0):
        return self.client.post("/api/draft", headers=self.headers, json={"turn": turn, "rows": rows})

    def move(self, move, rows=(), turn=0):
        return self.client.post("/api/moves", headers=self.headers, json={"turn": turn, "move": move, "rows": rows})

    def change(self, action, turn=0, **details):
        return self.client.post("/api/board", headers=self.headers, json={"turn": turn, "action": action, **details})

    def replace(self, seat, by):
        return self.client.post("/api/seats", headers=self.headers, json={"seat": seat, "by": by})

    def invitations(self):
        return [each["code"] for each in self.get()["invitations"]]


def join(client, code, **key):
    return client.post("/api/join", json={"invitation": code, **key})


def seated(client, host_token):
    """Let every guest join, and give all the people's seats."""
    host = Seat(client, host_token)
    codes = [invitation(host_token, seat) for seat in host.get()["waiting_for"]]
    return [host, *(Seat(client, join(client, code).json()["token"]) for code in codes)]


@contextmanager
def serving(database, clock):
    """Run a real server in a thread, on a clock that the test holds, and yield its store and a client."""
    store = Store(Path(database))
    server = uvicorn.Server(uvicorn.Config(create_app(store, clock=clock), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                yield store, client
        finally:
            server.should_exit = True
            thread.join()


def command(*arguments):
    return [sys.executable, "-m", "examples.server", *map(str, arguments)]


@contextmanager
def server_process(database):
    """Start the server as the docs do, and yield its process and a client."""
    with subprocess.Popen(
        command("--port", 0, "--database", database), cwd=ROOT, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            url = process.stdout.readline().removeprefix("Play at ").strip()
            assert url.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                yield process, client
        finally:
            process.kill()
