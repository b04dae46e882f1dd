import errno
import io
import re
import runpy
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import rummikub_core as rk
from rummikub_core._cli import main
from rummikub_core._saves.json_text import MAX_BYTES

from . import games

CHECK = ["check", "--after", "r1-3", "--rack", "r1-3"]
NASTY = "\x1b[2J\x9b\n\r\x07\u202e\udcff" + "x" * 200_000


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ([], "a command is needed"),
        (["chek"], "invalid choice"),
        (["check"], "Give one row"),
        (["check", "--after", "r1-3"], "give --after and --rack"),
        ([*CHECK, "r4"], "Put quotes around several tiles"),
        (["check", "r1 r2 r3", "r4 r5 r6"], "one row at a time"),
        (["check", "r4 r5 joker 6"], "'joker 6' could be"),
        (["score"], "RACK"),
        (["score", "r1"], "from 2 to 4"),
        (["score", "", "r1 r1", "r1"], "3 copies of r1"),
        (["score", "", "r1", "--unmelded", "2"], "are 0 and 1"),
        (["solve", "--rack", "r8", "--rack", "r9"], "--rack is given twice. Put all the tiles in one pair of quotes"),
        ([*CHECK, "--first"], "unrecognized arguments: --first"),
        (["--vers"], "unrecognized"),
        ([*CHECK, "--rules=--"], "has no value"),
        ([*CHECK, "--edition", "sabre"], "Did you mean 'sabra'?"),
        ([*CHECK, "--edition", ""], "Unknown edition"),
        ([*CHECK, "--edition", "xp", "--rules", "a"], "not allowed with"),
        ([*CHECK, "--rules", "absent"], "Cannot read 'absent': No such file"),
        ([*CHECK, "--rules", ""], "Cannot read ''"),
        ([*CHECK, "--rules", "."], "Cannot read '.'"),
        ([*CHECK, "--rules", "a\0b"], "not a file name"),
        ([*CHECK[:-1], "bl7"], "'bl7' has a word that is not known"),
        ([*CHECK, "--before", "r1 r2"], "r1 r2"),
        (["solve", "--table", "", "--rack", "r1 r1 r1"], "r1"),
        (["editions", "xq"], "Unknown edition"),
        (["play", "--players", "9"], "from 2 to 4"),
        (["play", "--players", "0"], "from 2 to 4"),
        (["play", "--seed", "9" * 5000], "expected a whole number"),
        (["play", "--seed", "-1"], "expected a whole number"),
        (["play", "--bot", "gready"], "Did you mean 'greedy'?"),
        (["play", "absent/game.json"], "Cannot write"),
        (["play", "."], "not a file"),
        (["simulate", "greedy"], "from 2 to 4"),
        (["simulate", "--rounds", "0"], "from 1 to"),
        (["simulate", "--rounds", "nan"], "'nan'"),
        (["simulate", "--jobs", "100000"], "from 1 to 1024"),
        (["simulate", "--jobs", "1", "--scheduler", "x"], "not allowed with"),
        (["simulate", "--scheduler", " "], "needs an address"),
    ],
)
def test_one_line_names_the_cause(cli, argv, cause):
    cli(*argv).refuses(cause)
    assert games.files() == []


@pytest.mark.parametrize(
    "argv",
    [
        [],
        CHECK,
        *([*CHECK, flag] for flag in ("--before", "--edition", "--rules")),
        CHECK[:-1],
        ["check", "--rack", "r1", "--after"],
        ["solve", "--rack", "r1", "--tile"],
        ["score", ""],
        *([command] for command in ("check", "editions", "replay", "play", "simulate")),
        ["play", "--seed"],
        ["play", "--bot"],
    ],
    ids=" ".join,
)
@pytest.mark.parametrize("text", [NASTY, f"absent/{NASTY[:10]}"], ids=["long", "short"])
def test_no_argument_is_echoed_raw(cli, argv, text):
    cli(*argv, text).refuses("")


@pytest.mark.parametrize("command", [[*CHECK, "--rules"], ["replay"], ["play"]], ids=" ".join)
@pytest.mark.parametrize("data", [b"\xff\x00\x1b", b"[" * 100_000, b'"\\u001b[2J" = 1', b'{"\\u001b": 1}'], ids=len)
def test_a_damaged_file_is_named_and_left_alone(cli, command, data):
    Path("bad").write_bytes(data)
    cli(*command, "bad").refuses("'bad': ")
    assert Path("bad").read_bytes() == data


def test_a_misspelt_field(cli):
    Path("club.toml").write_text("inital_meld = 25")
    cli(*CHECK, "--rules", "club.toml").refuses("initial_meld")


def test_a_file_past_the_limit(cli):
    with open("huge", "wb") as file:
        file.truncate(MAX_BYTES + 1)
    cli("replay", "huge").refuses("larger than the limit of 16 MB")


@settings(max_examples=100, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.text("rbj0139 |=-,\n\x1b\u00e9", max_size=12), min_size=3, max_size=3))
def test_any_text_gets_an_answer_or_one_line(cli, texts):
    outcome = cli("check", f"--before={texts[0]}", f"--after={texts[1]}", f"--rack={texts[2]}")
    if outcome.status == 2:
        outcome.refuses("")
    else:
        assert outcome.out.startswith(("Legal", "Illegal")[outcome.status])


@pytest.mark.parametrize("command", ["", "check", "solve", "score", "play", "replay", "simulate", "editions"])
def test_help_is_ascii(cli, command):
    status, out, err = cli(*command.split(), "--help")
    assert (status, err) == (0, "")
    assert out.isascii()
    assert f"rummikub {command}" in out


def test_python_m(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["rummikub_core", "editions", "xq"])
    with pytest.raises(SystemExit, match="2"):
        runpy.run_module("rummikub_core", run_name="__main__")
    assert "Unknown edition" in capsys.readouterr().err
    assert "main" in runpy.run_module("rummikub_core", run_name="__mp_main__")  # as in a spawned worker: no exit


@pytest.mark.parametrize("words", ["compiled", "not compiled, because compiling failed: 100% of " + "gcc " * 30])
def test_version(cli, monkeypatch, words):
    monkeypatch.setattr(main, "build_summary", lambda: words)
    assert cli("--version") == (0, f"rummikub-core {rk.__version__} ({words})\n", "")


@pytest.mark.parametrize("command", ["check", "solve", "score", "play", "simulate"])
def test_no_flag_drops_a_value_when_it_is_given_twice(cli, command):
    flags = set(re.findall(r"(--[a-z-]+) [A-Z]", cli(command, "--help").out))
    assert "--edition" in flags
    for flag in flags - {"--colors", "--unmelded", "--resigned"}:  # those add up
        cli(command, flag, 2, f"{flag}=3").refuses(f"{flag} is given twice")


def test_the_same_value_may_be_given_twice(cli):
    assert cli(*CHECK, "--edition", "xp", "--edition", "xp").status == 0


class Failing(io.StringIO):
    def __init__(self, error):
        super().__init__()
        self.error = error

    def write(self, text):
        raise self.error


def test_output_that_fails(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdout", Failing(BrokenPipeError()))
    assert cli("editions") == (141, "", "")
    monkeypatch.setattr(sys, "stdout", Failing(OSError(errno.EINVAL, "Invalid argument")))  # as on Windows
    assert cli("editions") == (141, "", "")
    monkeypatch.setattr(sys, "stdout", Failing(OSError(errno.ENOSPC, "No space left on device")))
    cli("editions").refuses("No space left")
    monkeypatch.setattr(sys, "stderr", Failing(BrokenPipeError()))
    assert cli("nonsense").status == 2


def test_streams_that_are_closed(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert cli(*CHECK).status == 0


def test_ctrl_c(cli, monkeypatch):
    def interrupted(*args, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(rk, "check_turn", interrupted)
    assert cli(*CHECK) == (130, "", "")
