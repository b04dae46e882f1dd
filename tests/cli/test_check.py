"""check and score."""

import json
from pathlib import Path

import pytest

import rummikub_core as rk

TURN = ("check", "--before", "r4-6", "--after", "r4-7", "--rack", "r7 b1")
MELD = ("check", "--after", "r9-11", "--rack", "r9-11", "--first-meld")
AGREED = "Every edition agrees.\n"


def test_a_legal_turn(cli):
    assert cli(*TURN) == (0, f"Legal under standard rules. It plays 1 tile: r7\n   1  r4 r5 r6 r7\n{AGREED}", "")


def test_an_illegal_turn_gives_each_reason_and_code(cli):
    status, out, _ = cli("check", "--before", "r4-6", "--after", "r4 r5 r7", "--rack", "r7")
    assert status == 1
    assert out.startswith("Illegal under standard rules:\n")
    assert "r6 is missing [invalid_set]" in out
    assert "[table_tile_missing]" in out


@pytest.mark.parametrize("edition", ["standard", "lemada-2019"])
def test_just_the_editions_that_say_otherwise_are_named(cli, edition):
    before, after, rack = "r5 r6 j", "r5 r6 r7 j", "r7"
    legal = {
        name for name, rules in rk.EDITIONS.items() if rk.check_turn(before, after, rack, melded=True, rules=rules)
    }
    status, out, _ = cli("check", "--before", before, "--after", after, "--rack", rack, "--edition", edition)
    assert status == (edition not in legal)
    assert f" under {edition} rules" in out.splitlines()[0]
    word = "Illegal" if edition in legal else "Legal"
    lines = [line for line in out.splitlines()[1:] if line.startswith(f"{word} in ")]
    named = {name.strip(".,:") for line in lines for name in line.split()[2:]} - {"and"}
    assert named == (rk.EDITIONS.keys() - legal if edition in legal else legal) != set()


def test_an_edition_that_lacks_the_tiles(cli):
    for question in ["b2 jd b5"], ["--after", "b2 jd b5", "--rack", "b2 jd b5"]:
        out = cli("check", *question, "--edition", "twist").out
        assert "\nImpossible in standard, " in out
        assert out.endswith("  The box lacks these tiles\n")


def test_a_flood_of_reasons_is_cut(cli):
    status, out, _ = cli("check", "--after", "r1|" * 300, "--rack", "r1")
    assert status == 1
    assert out.splitlines()[41] == "  and 261 more"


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
    assert out.startswith("Illegal under custom rules (")
    assert "initial_meld = 31" in out
    assert "\nLegal in standard, " in out


@pytest.mark.parametrize(
    ("row", "status", "answer"),
    [
        (["r4 j r6"], 0, "A run worth 15 under standard rules: r4 j=5 r6\n"),
        (["7z", "7b", "j", "--colors", "z=black"], 0, "A group worth 21 under standard rules: b7 k7 j=7\n"),
        (["r4 r5 r7"], 1, "Not a set under standard rules:\n  The set (r4 r5 r7) has a gap: r6 is missing [gap]\n"),
    ],
)
def test_one_row(cli, row, status, answer):
    assert cli("check", *row) == (status, answer + AGREED, "")


def test_a_row_that_only_some_boxes_can_lay(cli):
    status, out, _ = cli("check", "r1 j j j")
    assert status == 1
    assert "\nA run worth 10 in xp.\n" in out


def test_one_row_as_json(cli):
    answer = json.loads(cli("check", "r6 r4 r5", "--json").out)
    assert answer == {"valid": True, "set": "r4 r5 r6", "kind": "run", "value": 15}
    status, out, _ = cli("check", "r4 r5 r7", "--json")
    assert (status, json.loads(out)["valid"], json.loads(out)["cause"]) == (1, False, "gap")


def test_the_scores_of_a_round(cli):
    status, out, _ = cli("score", "-", "r5 j", "z13", "--colors", "z=black")
    assert status == 0
    assert out.startswith(
        "Scores under standard rules:\n  Seat 0   +48  (went out)\n  Seat 1   -35  r5 j\n  Seat 2   -13  k13\n"
    )
    assert out.endswith("\n+118, -105, -13 in nz-2024.\n")


def test_the_scores_of_a_blocked_round_of_five(cli):
    out = cli("score", "r1", "r2", "r3", "r4", "r5", "--edition", "xp").out
    assert out.startswith("Scores of a blocked round under xp rules:\n")
    assert "is for fewer players" in out


@pytest.mark.parametrize(
    ("argv", "scores"),
    [
        (["", "r5 b7", "k1", "--unmelded", 1, "--unmelded", 2, "--edition", "nz-2024"], [200, -100, -100]),
        (["r1", "r5", "--resigned", 0], [-1, 1]),
    ],
)
def test_scores_as_json(cli, argv, scores):
    assert json.loads(cli("score", *argv, "--json").out) == {"scores": scores}
