"""solve and editions, and what the commands share."""

import ctypes
import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

import rummikub_core as rk

TURN = ("check", "--before", "r4-6", "--after", "r4-7", "--rack", "r7 b1")


@pytest.mark.parametrize("name", rk.EDITIONS)
def test_an_edition_prints_as_a_rules_file_for_itself(cli, name):
    Path("rules.toml").write_text(cli("editions", name).out.partition("\n")[2])
    assert f"2 players, {name} rules" in cli("play", "--rules", "rules.toml").out


def test_rules_that_are_no_edition_are_named_by_what_differs(cli):
    Path("club.toml").write_text('edition = "sabra"\ninitial_meld = 25\nturn_seconds = "none"')
    out = cli("play", "--rules", "club.toml").out
    assert "custom rules (initial_meld = 25, meld_then_play = true" in out
    assert 'turn_seconds = "none"' in out


def test_editions_lists_what_differs(cli):
    status, out, _ = cli("editions")
    assert status == 0
    assert [line.split()[0] for line in out.splitlines() if line[0] != " "] == list(rk.EDITIONS)
    assert "standard-40    initial_meld = 40\nfree-jokers" in out


def test_solve_shows_the_steps(cli):
    status, out, _ = cli("solve", "--table", "k1-3 | r5-7 | b9-12", "--rack", "r8 o12 k12 o1")
    assert status == 0
    assert out.splitlines() == [
        "The table:",
        "   1  k1 k2 k3",
        "   2  r5 r6 r7",
        "   3  b9 b10 b11 b12",
        "Play 3 tiles: r8 o12 k12",
        "  Add r8 from your rack to set 2, making r5 r6 r7 r8.",
        "  Move b12 from set 3 to a new set 4, leaving b9 b10 b11.",
        "  Add o12 k12 from your rack to set 4, making b12 o12 k12.",
        "The table after:",
        "   1  k1 k2 k3",
        "   2  r5 r6 r7 r8",
        "   3  b9 b10 b11",
        "   4  b12 o12 k12",
    ]


def test_the_table_after_has_the_numbers_that_the_steps_gave(cli):
    out = cli("solve", "--table", "r4 b4 k4 | r1-3 | b1-3 | k1-3", "--rack", "r5 b5").out
    assert out.endswith("after:\n   2  r1 r2 r3 r4 r5\n   3  b1 b2 b3 b4 b5\n   4  k1 k2 k3 k4\n")


def test_max_broken(cli):
    question = ("solve", "--table", "r5-7 | b9-12", "--max-broken")
    assert "Play 3 tiles" in cli(*question, 1, "--rack", "r8 o12 k12").out
    assert "Play 1 tile: r8" in cli(*question, 0, "--rack", "r8 o12 k12").out
    assert cli(*question, 0, "--rack", "o12 k12") == (1, "There is no play that takes no set apart.\n", "")
    assert "takes at most 1 set apart" in cli("solve", "--table", "r1-4 | b1-4", "--rack", "k4", "--max-broken", 1).out
    cli(*question, "-1", "--rack", "r8").refuses("--max-broken")


@pytest.mark.parametrize(
    "flags",
    [
        ["--colors", "z=black,g=orange"],
        ["--colors", " Z = Black ; g : yellow, light blue=b "],
        ["--colors", "z=k g=o"],
        ["--colors", "z=black", "--colors", "g=orange"],
    ],
)
def test_colors(cli, flags):
    out = cli("check", "--before", "4z 4g 4r", "--after", "4z 4g 4r 4b | z1-3", "--rack", "4b z1-3", *flags).out
    assert "It plays 4 tiles: b4 k1 k2 k3\n   1  r4 b4 o4 k4\n   2  k1 k2 k3\n" in out
    assert "Play 1 tile: o4\n" in cli("solve", "--table", "g1-3", "--rack", "4G", "--tile", "g4", *flags).out


@pytest.mark.parametrize(
    ("colors", "cause"),
    [
        ("z", "expected pairs such as"),
        ("", "expected pairs such as"),
        ("z=black,g", "expected pairs such as"),
        ("z=pink", "'pink'"),
        ("z=black,z=red", "two meanings"),
        ("z1=black", "no digits"),
    ],
)
def test_bad_colors(cli, colors, cause):
    cli(*TURN, "--colors", colors).refuses(cause)
    cli("play", "--colors", colors).refuses(cause)
    assert not list(Path().iterdir())


def test_the_flag_that_a_refusal_advises_works(cli):
    question = ("solve", "--rack", "g1-3")
    assert cli(*question, *cli(*question).err.replace("COLOUR", "orange").split()[-2:]).out.startswith(
        "Play 3 tiles: o1 o2 o3"
    )


def test_twist_says_what_each_joker_stands_for(cli):
    after = "b2 jd b5 | o2 jc r4 | k5 jm j | r6 k6 jd"
    out = cli("check", "--before", "", "--after", after, "--rack", after.replace("|", ""), "--edition", "twist").out
    assert out.splitlines()[1:4] == ["   1  b2 jd=3 b5  (jd is 3 and 4)", "   2  o2 jc=3 r4", "   3  k5 jm j=5"]
    assert "r6 k6 jd=6  (jd is two 6s)\n" in out
    cli("solve", "--table", "", "--rack", "jd").refuses("twist")


@pytest.mark.parametrize(
    ("setting", "before", "after", "code"),
    [
        ("ordered_runs = true", "", "r12 r11 r13", "invalid_set"),
        ("jokers_per_set = 1", "", "r11 j j", "invalid_set"),
        ("opening_jokers = false", "", "r11 r12 j", "initial_meld_has_joker"),
        ("rearranging = false\nmeld_then_play = true", "b1-6", "b1-3 | b4-6 | r11-13", "table_rearranged"),
    ],
)
def test_the_options_of_a_turn(cli, setting, before, after, code):
    Path("club.toml").write_text(setting)
    turn = ("check", "--before", before, "--after", after, "--rack", "r11-13 j j", "--first-meld")
    assert f"[{code}]" in cli(*turn, "--rules", "club.toml").out


def test_a_1_after_the_13(cli):
    Path("club.toml").write_text("one_after_highest = true")
    assert "making r11 r12 r13 r1." in cli("solve", "--table", "r11-13", "--rack", "r1", "--rules", "club.toml").out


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
    why = rk.why_not("r5-7", "r8", melded=False)
    assert cli(*question) == (1, f"There is no play.\n{why.message}\n", "")
    status, out, _ = cli(*question, "--json")
    assert (status, json.loads(out)["played"]) == (1, "")
    assert json.loads(out)["why_not"] == {"reason": "rule", "message": why.message, "helpful": ""}


def test_one_tile(cli):
    question = ("solve", "--rack", "r1-4 b4 k4 k9", "--tile")
    assert cli(*question, "k4").out.startswith("Play 6 tiles")
    assert cli("solve", "--rack", "r1-4 b2 k2", "--tile", "b2").out.startswith("Play 3 tiles: r2 b2 k2\n")
    why = rk.why_not("", "r1-4 b4 k4 k9", melded=True, tile="k9")
    assert cli(*question, "black 9") == (1, f"There is no play with k9.\n{why.message}\n", "")
    cli(*question, "r9").refuses("r9, which is not on the rack")
    cli(*question, "r1 r2").refuses("is not one tile")


def test_no_reason_is_made_up_when_the_search_for_one_is_cut_short(cli, monkeypatch):
    def cut_short(*args, **options):
        raise rk.SearchLimitError

    monkeypatch.setattr(rk, "why_not", cut_short)
    out = cli("solve", "--rack", "r1").out
    assert out == "There is no play. The search reached its limit before it found out why.\n"
    assert "why_not" not in json.loads(cli("solve", "--rack", "r1", "--json").out)


def test_solve_in_another_box(cli):
    Path("big.toml").write_text("colors = 5\nhighest = 20")
    assert "making g17 g18 g19 g20" in cli("solve", "--table", "g17-19", "--rack", "g20", "--rules", "big.toml").out


def test_a_search_that_was_cut_short_says_so(cli, monkeypatch):
    monkeypatch.setattr(rk, "solve", partial(rk.solve, max_nodes=0))
    assert "reached its limit" in cli("solve", "--table", "b9-12", "--rack", "o12 k12 r1").out


@pytest.mark.parametrize(
    ("variable", "value", "colored"),
    [("NO_COLOR", "", True), ("NO_COLOR", "1", False), ("TERM", "dumb", False)],
)
def test_color_is_only_added_to_the_text(cli, monkeypatch, as_screen, variable, value, colored):
    as_screen(sys.stdout)
    monkeypatch.setenv(variable, value)
    out = cli(*TURN).out
    assert ("\x1b[" in out) is colored
    assert "r4 r5 r6 r7\n" in out.replace("\x1b[1;31m", "").replace("\x1b[0m", "")


@pytest.mark.parametrize(("force", "forbid", "colored"), [("1", "", True), ("", "", False), ("1", "1", False)])
def test_color_can_be_forced_into_a_pipe(cli, monkeypatch, force, forbid, colored):
    monkeypatch.setenv("FORCE_COLOR", force)
    monkeypatch.setenv("NO_COLOR", forbid)
    assert ("  Add \x1b[1;31mr7\x1b[0m from" in cli("solve", "--table", "r4-6", "--rack", "r7").out) is colored


@pytest.mark.parametrize(("is_console", "is_modern"), [(True, True), (True, False), (False, True)])
def test_a_windows_console_gets_color_only_if_it_agrees_to_escape_codes(cli, monkeypatch, is_console, is_modern):
    asked = set()
    console = SimpleNamespace(
        GetConsoleMode=lambda handle, mode: is_console, SetConsoleMode=lambda handle, mode: asked.add(mode) or is_modern
    )
    cli(*TURN)  # its imports come first, because some of them ask which system this is
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(sys.stdout, "fileno", lambda: 1)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=console), raising=False)
    assert ("\x1b[" in cli(*TURN).out) is (is_console and is_modern)
    assert asked == ({4} if is_console else set())
    monkeypatch.delattr(ctypes, "windll")
    assert "\x1b[" not in cli(*TURN).out


@pytest.mark.parametrize(
    ("argv", "needed"),
    [
        (["--version"], set()),
        (["editions"], set()),
        (TURN, set()),
        (["solve", "--table", "r4-6", "--rack", "r7"], {"_solver"}),
    ],
    ids=["version", "editions", "check", "solve"],
)
def test_a_command_imports_only_what_it_needs(argv, needed):
    program = "import sys; from rummikub_core._cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    out = subprocess.run([sys.executable, "-c", program, *argv], check=True, capture_output=True, text=True).stdout
    loaded = {name.removeprefix("rummikub_core.") for name in out.splitlines()[-1].split()}
    assert loaded & {"_solver", "_game", "_saves", "bots", "multiprocessing", "tomllib"} == needed
