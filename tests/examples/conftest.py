import socket
import threading

import httpx
import pytest
import uvicorn

from examples.server.app import create_app
from examples.server.game import Game
from examples.server.store import Store

from .hosting import Clock, Seat


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """A real server in a thread, whose clock the tests hold."""
    store, clock = Store(tmp_path_factory.mktemp("server") / "games.sqlite3"), Clock()
    server = uvicorn.Server(uvicorn.Config(create_app(store, clock=clock), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            yield store, clock, client
        server.should_exit = True
        thread.join()


@pytest.fixture
def store(hosted):
    return hosted[0]


@pytest.fixture
def clock(hosted):
    return hosted[1]


@pytest.fixture
def client(hosted):
    return hosted[2]


@pytest.fixture
def sit(store, clock, client):
    """Start a game from a state, and give the people's seats."""
    return lambda state, people=2: [Seat(client, token) for token in store.create(Game(state, people, clock()))]
