import logging
import multiprocessing
import os
import pickle
import signal
import time
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager

import attrs
import pytest
from distributed import Client, KilledWorker, LocalCluster

from rummikub_core import bots
from rummikub_core.bots._results import Totals

from .players import SMALL, AtMost, Faulty, idle, rack_of_round

PLAYERS = [bots.greedy, bots.RandomBot(2)]


def run(players, rounds, **options):
    return bots.tournament(players, rounds=rounds, **{"seed": 1, "rules": SMALL, **options})


def failure(kind, players, rounds, **options):
    with pytest.raises(bots.SimulationError) as caught:
        run(players, rounds, **options)
    assert type(caught.value) is kind
    return caught.value


def failing_in(fault, *rounds, marker=""):
    return [Faulty(fault, tuple(rack_of_round(index, seed=1) for index in rounds), str(marker)), PLAYERS[1]]


def nameless(result):
    return result.rounds, result.blocked, [(each.wins, each.win_rate, each.mean_score) for each in result.standings]


def process_pool():
    return ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn"))


@contextmanager
def dask_client():
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"allowed_failures": 1, "dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
    )
    with cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def client():
    with dask_client() as client:
        yield client


@pytest.fixture(scope="module", params=["threads", "processes", pytest.param("dask", marks=pytest.mark.slow)])
def executor(request):
    if request.param == "dask":
        yield request.getfixturevalue("client").get_executor()
    else:
        with ThreadPoolExecutor(3) if request.param == "threads" else process_pool() as pool:
            yield pool


class Scripted(Executor):
    """Runs a batch only when its result is asked for, unless `script` has settled the future first."""

    def __init__(self, script=lambda index, future, work: None):
        self.script, self.futures, self.most_waiting = script, [], 0

    def submit(self, function, /, *args):
        class Lazy(Future):
            def result(self):
                if not self.done():
                    self.set_result(function(*args))
                return super().result()

        future = Lazy()
        self.script(len(self.futures), future, lambda: function(*args))
        self.futures.append(future)
        self.most_waiting = max(self.most_waiting, sum(not each.done() for each in self.futures))
        return future


@pytest.mark.parametrize(("rounds", "workers"), [(1, None), (8, None), (26, 1)])
def test_every_executor_gives_the_same_result(executor, rounds, workers):
    players, rules, seen = [*PLAYERS, bots.patient], attrs.evolve(SMALL, house_rules=[AtMost(6)]), []
    result = run(players, rounds, rules=rules, executor=executor, workers=workers, progress=seen.append)
    assert result == run(players, rounds, rules=rules) == seen[-1]
    assert [each.rounds for each in seen] == sorted({each.rounds for each in seen})


@pytest.mark.parametrize("fault", ["raise", "illegal", "exit"])
def test_every_executor_reports_the_same_failure(executor, fault):
    players = failing_in(fault, 13, 20)
    here = failure(bots.BotError, players, 40)
    there = failure(bots.BotError, players, 40, executor=executor, workers=1)
    assert here.result.rounds == 13
    assert (str(there), vars(there)) == (str(here), vars(here))
    assert vars(pickle.loads(pickle.dumps(there))) == vars(here)
    assert run(players, 13, executor=executor) == here.result


def test_the_work_in_flight_is_bounded_and_is_cancelled_at_a_stop():
    def stop(result):
        if result.rounds > 200:
            raise KeyboardInterrupt

    executor = Scripted()
    with pytest.raises(KeyboardInterrupt):
        run([idle, idle], 10**12, executor=executor, workers=2, progress=stop)
    assert executor.most_waiting == 8
    assert [future.cancelled() for future in executor.futures] == [False] * 7 + [True] * 7


def test_ctrl_c_cancels_the_batch_that_is_awaited():
    def interrupt():
        raise KeyboardInterrupt

    executor = Scripted(lambda index, future, work: setattr(future, "result", interrupt))
    with pytest.raises(KeyboardInterrupt):
        run(PLAYERS, 6, executor=executor)
    assert [future.cancelled() for future in executor.futures] == [True] * 3


def test_a_bots_failure_cancels_the_work_in_flight():
    executor = Scripted()
    failure(bots.BotError, failing_in("raise", 2), 8, executor=executor)
    assert [future.cancelled() for future in executor.futures] == [False, False, True, True]


def test_batches_that_finished_after_a_lost_one_are_kept():
    def script(index, future, work):
        if index in (1, 3):
            future.set_exception(OSError("lost"))
        elif index == 4:
            future.cancel()
        elif index != 5:
            future.set_result(work())

    executor = Scripted(script)
    error = failure(bots.SimulationError, PLAYERS, 14, executor=executor)
    assert str(error) == "The executor failed after 6 rounds: OSError: lost"
    assert isinstance(error.__cause__, OSError)
    assert executor.futures[5].cancelled()
    assert pickle.loads(pickle.dumps(error)).result == error.result


def test_a_batch_that_someone_else_cancels_is_a_failure():
    executor = Scripted(lambda index, future, work: index == 2 and future.cancel())
    error = failure(bots.SimulationError, PLAYERS, 8, executor=executor)
    assert isinstance(error.__cause__, CancelledError)
    assert error.result == run(PLAYERS, 4)


def test_an_executor_may_return_futures_of_its_own_kind():
    class Answered:
        __slots__ = ("result",)

    class AtOnce(Executor):
        def submit(self, task, /, *args):
            future, batch = Answered(), task(*args)
            future.result = lambda: batch
            return future

    assert run(PLAYERS, 6, executor=AtOnce()) == run(PLAYERS, 6)


def test_an_executor_that_was_shut_down_is_reported():
    with ThreadPoolExecutor(1) as pool:
        pass
    error = failure(bots.SimulationError, PLAYERS, 4, executor=pool)
    assert "after shutdown" in str(error)
    assert error.result.rounds == 0


def test_a_bot_that_cannot_be_pickled_is_reported_and_the_pool_lives_on():
    with process_pool() as pool:
        error = failure(bots.SimulationError, [lambda view: idle(view), idle], 200, executor=pool)
        assert "pickle" in str(error)
        assert run(PLAYERS, 4, executor=pool) == run(PLAYERS, 4)


def test_a_broken_process_pool_loses_no_finished_batch(tmp_path):
    marker, finished = tmp_path / "die", []

    def note(future):
        finished.append(future)
        if len(finished) == 9:
            marker.touch()

    with process_pool() as pool:
        submit = pool.submit

        def watched(*args):
            future = submit(*args)
            future.add_done_callback(note)
            return future

        pool.submit = watched
        players = failing_in("die when told", 6, marker=marker)
        error = failure(bots.SimulationError, players, 20, executor=pool)
    assert isinstance(error.__cause__, BrokenExecutor)
    assert error.result.rounds == 18
    lost = run(PLAYERS, 8).standings[0].wins - run(PLAYERS, 6).standings[0].wins
    assert error.result.standings[0].wins == run(PLAYERS, 20).standings[0].wins - lost


def test_a_process_pool_that_breaks_after_a_stop_still_fails_its_other_work():
    def stop(result):
        raise KeyboardInterrupt

    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        worker, submit, batches = pool.submit(os.getpid).result(), pool.submit, []

        def stalling(*args):  # the worker gets no further than the first batch, so the others stay queued
            batches.append(submit(*args))
            submit(time.sleep, 600)
            return batches[-1]

        pool.submit = stalling
        try:
            with pytest.raises(KeyboardInterrupt):
                run(PLAYERS, 16, executor=pool, progress=stop)
            other = submit(abs, -1)
        finally:
            os.kill(worker, signal.SIGTERM)
        assert isinstance(other.exception(timeout=60), BrokenExecutor)


def test_a_process_pool_does_not_play_the_batches_that_wait_at_a_stop():
    def stop(result):
        raise KeyboardInterrupt

    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        submit, batches = pool.submit, []

        def slow(*args):
            batches.append(submit(*args))
            submit(time.sleep, 0.5 if len(batches) == 2 else 0)
            return batches[-1]

        pool.submit = slow
        with pytest.raises(KeyboardInterrupt):
            run(PLAYERS, 32, executor=pool, progress=stop)
    nothing = Totals.empty(2)
    assert batches[0].result().totals != nothing
    assert [batch.result().totals for batch in batches[4:]] == [nothing] * 12


@pytest.mark.slow
def test_dask_plays_on_when_a_worker_dies(client, tmp_path):
    before, marker = set(client.nthreads()), tmp_path / "died"
    result = run(failing_in("die once", 13, marker=marker), 40, executor=client.get_executor())
    assert marker.exists()
    assert len(before - set(client.nthreads())) == 1
    assert nameless(result) == nameless(run(PLAYERS, 40))


@pytest.mark.slow
def test_a_bot_that_kills_every_dask_worker_loses_no_finished_batch(client, tmp_path):
    marker = tmp_path / "die"

    def progress(result):
        if result.rounds == 12:
            marker.touch()

    client.wait_for_workers(2)
    players = failing_in("die when told", 13, marker=marker)
    error = failure(bots.SimulationError, players, 14, executor=client.get_executor(), progress=progress)
    assert isinstance(error.__cause__, KilledWorker)
    assert error.result == run(players, 12)
