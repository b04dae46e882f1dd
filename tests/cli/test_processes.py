"""The program as a shell runs it: real pipes, signals and limits."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from . import games
from .clusters import local_cluster

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")

PROGRAM = [sys.executable, "-m", "rummikub_core"]
PATIENCE = 120


def run(*argv, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": b"", **options}
    return subprocess.run([*PROGRAM, *argv], timeout=PATIENCE, check=False, **options)


@contextmanager
def started(*argv, **streams):
    """Start the program in a process group of its own, as a shell does, and see that the group ends."""

    def end():
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    with subprocess.Popen([*PROGRAM, *argv], start_new_session=True, **streams) as process:
        watchdog = threading.Timer(PATIENCE, end)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            if process.poll() is None:
                end()


def read_until(descriptor, text):
    seen = b""
    while text not in seen:
        chunk = os.read(descriptor, 4096)
        assert chunk, seen
        seen += chunk
    return seen


@pytest.mark.parametrize(("after", "status"), [("r1-3", 0), ("r1 r2", 1), ("r99", 2)])
def test_exit_statuses(after, status):
    assert run("check", "--before", "", "--after", after, "--rack", "r1-3").returncode == status


@pytest.mark.parametrize("argv", ["editions", "--help", "play"])
def test_a_closed_pipe(argv):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(argv, stdout=writer, env={**os.environ, "PYTHONUNBUFFERED": ""})
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_an_ascii_terminal():
    done = run("play", games.save(), input="r\u00e97\n".encode(), env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.isascii()
    assert rb"r\ufffd\ufffd7" in done.stdout


def test_a_disk_that_fills_in_the_middle_of_a_write():
    import resource

    before = Path(games.save()).read_bytes()
    done = run(
        "play", "game.json", input=b"draw\n", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))
    )
    assert b"The game goes on unsaved" in done.stderr
    assert b"Traceback" not in done.stderr
    assert Path("game.json").read_bytes() == before
    assert games.files() == ["game.json"]


@pytest.mark.slow
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_stopping_a_game_loses_no_move(stop, status):
    with started("play", games.save()) as process:
        os.write(process.stdin.fileno(), b"draw\n")
        read_until(process.stdout.fileno(), b"Bot 1 drew")
        process.send_signal(getattr(signal, stop))
        _, err = process.communicate()
    assert (process.returncode, err) == (status, b"")
    assert len(games.load().moves) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("send", "stop", "status"),
    [("killpg", "SIGINT", 130), ("kill", "SIGTERM", 143), ("killpg", "SIGTERM", 143), ("kill", "SIGKILL", -9)],
)
def test_a_signal_stops_a_tournament_and_its_workers(send, stop, status):
    ours, theirs = os.openpty()
    with started("simulate", "greedy", "greedy", "--rounds", "100000", "--jobs", "2", stderr=theirs) as process:
        read_until(ours, b" left")
        getattr(os, send)(process.pid, getattr(signal, stop))
        out, _ = process.communicate(timeout=PATIENCE / 2)  # the pipe stays open while any worker lives
        if stop != "SIGKILL":
            assert b"Traceback" not in read_until(ours, b"Stopped after")
            assert b"win rate" in out
    os.close(ours)
    os.close(theirs)
    assert process.returncode == status


@pytest.mark.slow
def test_a_cluster_that_starts_empty_gives_the_same_result(cli):
    distributed = pytest.importorskip("distributed")
    argv = ("simulate", "greedy", "random", "--rounds", "4", "--seed", "7")
    with local_cluster(distributed) as cluster:
        with started(*argv, "--scheduler", cluster.scheduler_address) as process:
            read_until(process.stderr.fileno(), b"no workers yet")
            cluster.scale(1)
            out, _ = process.communicate()
        assert process.returncode == 0
        assert out.decode() == cli(*argv).out == cli(*argv, "--scheduler", cluster.scheduler_address).out


@pytest.mark.slow
def test_a_scheduler_that_goes_away_is_one_line():
    distributed = pytest.importorskip("distributed")
    with (
        local_cluster(distributed) as cluster,
        started("simulate", "--scheduler", cluster.scheduler_address) as process,
    ):
        read_until(process.stderr.fileno(), b"Waiting for one\n")
        while not cluster.scheduler.tasks:
            assert process.poll() is None
            time.sleep(0.05)
        cluster.close()
        _, err = process.communicate()
    assert process.returncode == 1
    assert err.startswith(b"rummikub: ")
    assert err.count(b"\n") == 1
