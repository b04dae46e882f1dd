import concurrent.futures
import json
import multiprocessing
import socket
import sys

import pytest

import rummikub_core as rk
from rummikub_core import bots
from rummikub_core._cli import executors, pool, progress, roster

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
    assert list(answer) == ["seed", "rounds", "blocked", "standings"]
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


def test_the_bar_shows_on_a_terminal_and_is_cleared(cli, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "monotonic", iter([0, 0, 70, 70]).__next__)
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


def test_a_second_ctrl_c_ends_the_workers(cli, monkeypatch):
    pools, others = [], set(multiprocessing.active_children())

    def interrupted(executor, **options):
        pools.append(executor)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(concurrent.futures.ProcessPoolExecutor, "shutdown", interrupted)
        patch.setattr(multiprocessing.process.BaseProcess, "kill", lambda worker: killed.append(worker))
        killed = []
        assert cli(*RUN, "--jobs", 2).status == 130
    workers = set(multiprocessing.active_children()) - others
    pools[0].shutdown()
    assert killed
    assert set(killed) == workers


def test_a_worker_heeds_ctrl_c_only_inside_a_task(monkeypatch):
    monkeypatch.setattr(pool, "_stopping", False)
    assert pool._run(abs, -1) == 1
    with pytest.raises(KeyboardInterrupt):
        pool._run(pool._on_ctrl_c)
    pool._on_ctrl_c()
    with pytest.raises(KeyboardInterrupt):
        pool._run(abs, -1)


def test_more_processes_than_the_system_allows(cli, monkeypatch):
    def refusing(*args, **options):
        raise ValueError("max_workers must be <= 61")

    monkeypatch.setattr(pool, "Pool", refusing)
    cli(*RUN, "--jobs", 62).refuses("Cannot start 62 processes")


def test_the_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    cli(*RUN, "--scheduler", "nowhere://").refuses("rummikub-core[dask]")


def test_a_cluster_with_no_workers_is_pointed_out(capsys):
    distributed = pytest.importorskip("distributed")
    with local_cluster(distributed) as cluster, executors.cluster(cluster.scheduler_address):
        assert "no workers yet" in capsys.readouterr().err


def test_a_scheduler_that_does_not_answer(cli, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        cli(*RUN, "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}").refuses("Cannot reach")
    cli(*RUN, "--scheduler", "nowhere://\x1b").refuses("Cannot reach")
