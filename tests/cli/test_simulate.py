import concurrent.futures
import json
import multiprocessing
import queue
import signal
import socket
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

import rummikub_core as rk
from rummikub_core import bots
from rummikub_core._cli import executors, roster, simulate
from rummikub_core._cli.signals import Signals

from .clusters import local_cluster

RUN = ("simulate", "greedy", "random", "--rounds", 4, "--seed", 7)


@pytest.fixture(scope="module")
def expected():
    return bots.tournament([bots.greedy, bots.RandomBot()], rounds=4, seed=7)


@pytest.mark.parametrize("jobs", [(), ("--jobs", 2)])
def test_the_table(cli, expected, jobs):
    assert cli(*RUN, *jobs) == (0, f"{expected}, seed 7\n", "")


def test_json(cli, expected):
    answer, first = json.loads(cli(*RUN, "--json").out), expected.standings[0]
    assert list(answer) == ["seed", "rounds", "blocked", "standings", "places"]
    assert (answer["seed"], answer["rounds"], answer["blocked"]) == (7, 4, expected.blocked)
    assert answer["standings"][0] == {
        "name": "greedy",
        "wins": first.wins,
        "win_rate": {"value": first.win_rate.value, "low": first.win_rate.low, "high": first.win_rate.high},
        "mean_score": {"value": first.mean_score.value, "low": first.mean_score.low, "high": first.mean_score.high},
    }


def test_a_chosen_seed_gives_the_same_result_again(cli):
    first = cli("simulate", "--rounds", 2)
    assert first == cli("simulate", "patient", "greedy", "--rounds", 2, "--seed", first.out.split()[-1])


def test_each_random_bot_has_its_own_seed(cli):
    standings = json.loads(cli("simulate", "random", "beginner", "Random", "--rounds", 1, "--json").out)["standings"]
    assert [each["name"] for each in standings] == ["RandomBot(seed=0)", "beginner", "RandomBot(seed=1)"]


def test_a_chosen_seed_survives_a_reader_that_has_only_floats(cli):
    first = cli("simulate", "greedy", "greedy", "--rounds", 1, "--json")
    seed = int(json.loads(first.out, parse_int=float)["seed"])
    assert cli("simulate", "greedy", "greedy", "--rounds", 1, "--json", "--seed", seed) == first


def test_it_runs_in_any_thread(cli, expected):
    with concurrent.futures.ThreadPoolExecutor(1) as thread:
        assert thread.submit(cli, *RUN).result() == (0, f"{expected}, seed 7\n", "")


@pytest.fixture
def own_module(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("mine.py").write_text("from rummikub_core import bots\nplay = lambda view: bots.greedy(view)\nnumber = 7\n")
    Path("broken.py").write_text("raise SystemExit('\\x1bno\\nway')")
    yield
    sys.modules.pop("mine", None)


@pytest.mark.parametrize(("name", "jobs"), [("mine:play", 1), ("./mine.py:play", 1), ("mine:play", 2)])
def test_a_bot_of_ones_own(cli, expected, own_module, name, jobs):
    first = json.loads(cli("simulate", name, *RUN[2:], "--jobs", jobs, "--json").out)["standings"][0]
    assert (first["name"], first["mean_score"]["value"]) == (name, expected.standings[0].mean_score.value)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent:play", "No module named 'absent'"),
        ("mine:absent", "has no attribute 'absent'"),
        ("mine:number", "must be a function or an instance"),
        ("mine:bots.RandomBot", "must be a function or an instance"),
        ("broken:play", "SystemExit"),
        ("mine:", "is not module:callable"),
        ("../mine.py:play", "is not module:callable"),
        ("mine.play", "A bot of your own is written module:callable"),
    ],
)
def test_a_bot_that_cannot_be_loaded(cli, own_module, name, cause):
    cli("simulate", name, "greedy").refuses(cause)


def test_the_bar_shows_on_a_terminal_and_is_cleared(cli, monkeypatch, as_screen):
    as_screen(sys.stderr)
    monkeypatch.setattr(simulate, "monotonic", iter([0, 0, 70, 70]).__next__)
    assert cli(*RUN).err.split("\r\x1b[K") == [
        "",
        "[--------------------] 0/4 rounds",
        "[##########----------] 2/4 rounds, 1:10 left",
        "",
    ]


@pytest.mark.parametrize(
    ("error", "status", "message"), [(KeyboardInterrupt, 130, "Stopped after 2 of 4"), (ZeroDivisionError, 1, "Zero")]
)
def test_finished_rounds_are_not_lost(cli, monkeypatch, error, status, message):
    starts = []

    def failing(view):
        if all(event.seat != view.seat for event in view.log):
            starts.append(view)
        if len(starts) == 3:
            raise error
        return rk.Resign(view.seat)

    monkeypatch.setitem(roster.BOTS, "random", failing)
    outcome = cli(*RUN)
    assert outcome.status == status
    assert outcome.out.endswith("2 rounds, 0 blocked, seed 7\n")
    assert message in outcome.err
    assert outcome.err.count("\n") == 1


def test_ctrl_c_before_any_round(cli, monkeypatch):
    def interrupted(view):
        raise KeyboardInterrupt

    monkeypatch.setitem(roster.BOTS, "random", interrupted)
    assert cli(*RUN) == (130, "", "rummikub: Stopped after 0 of 4 rounds\n")


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_inside_a_locks_wait_stops_the_tournament(cli, monkeypatch, number, status):
    release, sent, others = threading.Condition._release_save, [], set(multiprocessing.active_children())

    class Signalled(threading.Condition):
        """It gets the signal when its wait has just let go of the lock, and no `finally` guards that yet."""

        def __init__(self):
            super().__init__(threading.Lock())

        def _release_save(self):
            release(self)
            if threading.current_thread() is threading.main_thread() and not sent:
                signal.raise_signal(number)
                sent.append(number)

    patched = SimpleNamespace(**vars(threading) | {"Condition": Signalled, "Event": threading.Event})
    monkeypatch.setattr(concurrent.futures._base, "threading", patched)
    outcome = cli("simulate", "--rounds", 100_000, "--jobs", 2)
    assert (outcome.status, outcome.err) == (status, "rummikub: Stopped after 0 of 100000 rounds\n")
    assert sent == [number]  # so the handler raised nothing there
    assert set(multiprocessing.active_children()) <= others


def test_a_task_that_fails_in_a_worker_fails_its_guarded_future():
    with concurrent.futures.ThreadPoolExecutor(1) as pool, Signals().guarding(pool) as executor:
        assert executor.submit(abs, -1).result() == 1
        with pytest.raises(ZeroDivisionError):
            executor.submit(divmod, 1, 0).result()


def test_a_signal_that_is_ignored_stays_so():
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        with Signals().handled():
            assert signal.getsignal(signal.SIGINT) is signal.SIG_IGN
    finally:
        signal.signal(signal.SIGINT, before)


def test_a_worker_exits_when_its_parent_has(monkeypatch):
    ended, handlers = queue.Queue(), {}
    monkeypatch.setattr(executors.signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(executors, "parent_process", lambda: SimpleNamespace(join=lambda: ended.put("parent")))
    monkeypatch.setattr(executors.os, "_exit", ended.put)
    executors._start_worker()
    assert [ended.get(timeout=60), ended.get(timeout=60)] == ["parent", 1]
    assert handlers[signal.SIGTERM] is signal.SIG_DFL


def test_sigterm_stops_a_tournament_as_ctrl_c_does(cli, monkeypatch):
    before = signal.getsignal(signal.SIGTERM)
    monkeypatch.setitem(roster.BOTS, "random", lambda view: signal.raise_signal(signal.SIGTERM))
    assert cli(*RUN) == (143, "", "rummikub: Stopped after 0 of 4 rounds\n")
    assert signal.getsignal(signal.SIGTERM) is before


def test_more_processes_than_the_system_allows(cli, monkeypatch):
    def refusing(*args, **options):
        raise ValueError("max_workers must be <= 61")

    monkeypatch.setattr(executors, "ProcessPoolExecutor", refusing)
    cli(*RUN, "--jobs", 62).refuses("Cannot start 62 processes")


def test_the_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    cli(*RUN, "--scheduler", "nowhere://").refuses("rummikub-core[dask]")


def test_the_rounds_go_to_the_clusters_executor(cli, monkeypatch, expected):
    closed = []

    def connect(address, **options):
        if address != "here":
            raise OSError("no answer")
        return SimpleNamespace(nthreads=dict, get_executor=lambda: pool, close=lambda: closed.append(address))

    monkeypatch.setitem(sys.modules, "distributed", SimpleNamespace(Client=connect))
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        status, out, err = cli(*RUN, "--scheduler", "here")
    assert (status, out, closed) == (0, f"{expected}, seed 7\n", ["here"])
    assert "no workers yet" in err
    cli(*RUN, "--scheduler", "there").refuses("Cannot reach a Dask scheduler at 'there': no answer")


@pytest.mark.slow
def test_a_cluster_with_no_workers_is_pointed_out(capsys):
    distributed = pytest.importorskip("distributed")
    with local_cluster(distributed) as cluster, executors.cluster(cluster.scheduler_address):
        assert "no workers yet" in capsys.readouterr().err


@pytest.mark.slow
def test_a_scheduler_that_does_not_answer(cli, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        cli(*RUN, "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}").refuses("Cannot reach")
    cli(*RUN, "--scheduler", "nowhere://\x1b").refuses("Cannot reach")
