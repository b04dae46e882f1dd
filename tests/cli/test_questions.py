"""check, solve and editions."""

import json
import sys
from functools import partial
from pathlib import Path

import pytest

import rummikub_core as rk
from rummikub_core._cli import solve

TURN = ("check", "--before", "r4-6", "--after", "r4-7", "--rack", "r7 b1")
MELD = ("check", "--before", "", "--after", "r9-11", "--rack", "r9-11", "--first-meld")


def test_a_legal_turn(cli):
    assert cli(*TURN) == (0, "Legal. It plays 1 tile: r7\n   1  r4 r5 r6 r7\n", "")


def test_an_illegal_turn_gives_each_reason_and_code(cli):
    status, out, _ = cli("check", "--before", "r4-6", "--after", "r4 r5 r7", "--rack", "r7")
    assert status == 1
    assert out.startswith("Illegal:\n")
    assert "r6 is missing [invalid_set]" in out
    assert "[table_tile_missing]" in out


def test_a_flood_of_reasons_is_cut(cli):
    status, out, _ = cli("check", "--before", "", "--after", "r1|" * 300, "--rack", "r1")
    assert status == 1
    assert out.splitlines()[41:] == ["  and 261 more"]


@pytest.mark.parametrize(("after", "status"), [("r4-7", 0), ("r4-6 | r7", 1)])
def test_json_is_the_verdict(cli, after, status):
    verdict = rk.check_turn("r4-6", after, "r7", melded=True)
    outcome = cli("check", "--before", "r4-6", "--after", after, "--rack", "r7", "--json")
    assert outcome == (status, rk.dumps(verdict).rstrip() + "\n", "")


def test_first_meld_and_edition(cli):
    assert cli(*MELD).status == 0
    assert cli(*MELD, "--edition", " Standard_40 ").status == 1
    assert cli(*MELD[:-1], "--edition", "standard-40").status == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_rules_file(cli, encoding):
    Path("club.toml").write_bytes('edition = "XP"\r\ninitial_meld = 31\r\n'.encode(encoding))
    status, out, _ = cli(*MELD, "--rules", "club.toml")
    assert status == 1
    assert "31" in out


@pytest.mark.parametrize("name", rk.EDITIONS)
def test_an_edition_prints_as_a_rules_file_for_itself(cli, name):
    Path("rules.toml").write_text(cli("editions", name).out.partition("\n")[2])
    assert f"2 players, {name} rules" in cli("play", "--rules", "rules.toml").out


def test_editions_lists_what_differs(cli):
    status, out, _ = cli("editions")
    assert status == 0
    assert [line.split()[0] for line in out.splitlines() if line[0] != " "] == list(rk.EDITIONS)
    assert "standard-40    initial_meld = 40\nfree-jokers" in out


def test_solve_shows_what_changes(cli):
    status, out, _ = cli("solve", "--table", "k1-3 | r5-7 | b9-12", "--rack", "r8 o12 k12 o1")
    assert status == 0
    assert out.splitlines()[:3] == [
        "Play 3 tiles: r8 o12 k12",
        "  take apart set 3: b9 b10 b11 b12",
        "  add r8 to set 2: r5 r6 r7 r8",
    ]
    assert "  lay b12 o12 k12\n" in out
    assert "The table after:\n   1  k1 k2 k3\n   2  r5 r6 r7 r8\n" in out


def test_solve_as_json(cli):
    status, out, _ = cli("solve", "--table", "k1-3 | r5-7", "--rack", "r8 o1", "--json")
    assert status == 0
    assert json.loads(out) == {
        "played": "r8",
        "table": ["k1 k2 k3", "r5 r6 r7 r8"],
        "optimal": True,
        "diff": {"stayed": [[0, 0]], "grew": [[1, 1]], "went": [], "new": []},
    }


def test_no_play(cli):
    question = ("solve", "--table", "r5-7", "--rack", "r8", "--first-meld")
    assert cli(*question) == (1, "There is no play.\n", "")
    status, out, _ = cli(*question, "--json")
    assert (status, json.loads(out)["played"]) == (1, "")


def test_solve_in_another_box(cli):
    Path("big.toml").write_text("colors = 5\nhighest = 20")
    assert "add g20 to set 1" in cli("solve", "--table", "g17-19", "--rack", "g20", "--rules", "big.toml").out


def test_a_search_that_was_cut_short_says_so(cli, monkeypatch):
    monkeypatch.setattr(solve, "solve", partial(rk.solve, max_nodes=0))
    assert "reached its limit" in cli("solve", "--table", "b9-12", "--rack", "o12 k12 r1").out


@pytest.mark.parametrize(
    ("variable", "value", "colored"),
    [("NO_COLOR", "", True), ("NO_COLOR", "1", False), ("TERM", "dumb", False)],
)
def test_color_is_only_added_to_the_text(cli, monkeypatch, variable, value, colored):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv(variable, value)
    out = cli(*TURN).out
    assert ("\x1b[" in out) is colored
    assert out.replace("\x1b[1;31m", "").replace("\x1b[0m", "").endswith("r4 r5 r6 r7\n")
