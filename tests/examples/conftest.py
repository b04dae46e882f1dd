import pytest

from .hosting import Clock, seated, serving


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    clock = Clock()
    with serving(tmp_path_factory.mktemp("server") / "games.sqlite3", clock) as (store, client):
        yield store, clock, client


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
    return lambda state, people=2, level="greedy": seated(client, store.create(state, people, level, clock()))
