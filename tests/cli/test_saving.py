import errno
import io
import os
import stat
import sys
from pathlib import Path

import pytest

import rummikub_core as rk

from . import games

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX file names, links and modes")


class Script(io.StringIO):
    """Typed lines, with functions to call between them."""

    def __init__(self, *steps):
        super().__init__()
        self.steps = iter(steps)

    def readline(self, size):
        for step in self.steps:
            if isinstance(step, str):
                return f"{step}\n"
            step()
        return ""


@pytest.fixture
def full(monkeypatch):
    """The folders whose disk is full."""
    folders, real = set(), os.fsync

    def fsync(descriptor):
        if any(list(Path(folder).glob(".rummikub-*")) for folder in folders):
            raise OSError(errno.ENOSPC, "No space left on device")
        real(descriptor)

    monkeypatch.setattr(os, "fsync", fsync)
    return folders


def test_each_new_game_gets_its_own_file(cli):
    assert cli("play", "--seed", 1).out.endswith("Saved. To go on: rummikub play rummikub-1.json\n")
    first = Path("rummikub-1.json").read_bytes()
    assert cli("play", "--bot", "Patient").out.endswith("rummikub play rummikub-2.json --bot patient\n")
    assert Path("rummikub-1.json").read_bytes() == first
    assert games.files() == ["rummikub-1.json", "rummikub-2.json"]


@pytest.mark.parametrize("flag", [("--seed", 0), ("--players", 2), ("--edition", "xp"), ("--rules", "x")])
def test_a_new_game_is_refused_a_file_that_exists(cli, flag):
    before = Path(games.save()).read_bytes()
    cli("play", "game.json", *flag).refuses(f"leave out {flag[0]}")
    assert Path("game.json").read_bytes() == before


def test_a_record_with_an_illegal_move_is_not_resumed(cli):
    cli("play", games.save(moves=[rk.Pass()])).refuses("'game.json': Move 1")


def test_resuming_gives_the_same_game(cli):
    cli("play", "whole", "--seed", 5, typed=["draw"] * 4)
    cli("play", "halves", "--seed", 5, typed=["draw"] * 2)
    assert "Resumed game" in cli("play", "halves", typed=["draw"] * 2).out
    assert Path("whole").read_bytes() == Path("halves").read_bytes()


def test_it_is_saved_after_every_move(cli):
    seen = []

    def look():
        seen.append(len(games.load().moves))

    cli("play", games.save(), typed=Script(look, "draw", look, "draw", look))
    assert seen == [0, 2, 4]


def test_a_file_that_something_else_changed_is_left_alone(cli):
    script = Script(lambda: Path("game.json").write_text("another game"), "draw")
    assert "now in 'rummikub-1.json'" in cli("play", games.save(), typed=script).err
    assert Path("game.json").read_text() == "another game"
    assert len(games.load("rummikub-1.json").moves) == 2


def test_a_file_that_was_deleted_comes_back(cli):
    cli("play", games.save(), typed=Script(Path("game.json").unlink, "draw"))
    assert len(games.load().moves) == 2


def test_save_as(cli):
    Path("taken").write_text("mine")
    out = cli("play", games.save(), typed=["save", "save taken", 'save "my game"', "draw"]).out
    assert "The game is in 'game.json'" in out
    assert "Cannot write 'taken'" in out
    assert out.endswith("rummikub play 'my game'\n")
    assert (Path("taken").read_text(), len(games.load().moves), len(games.load("my game").moves)) == ("mine", 0, 2)


def test_a_new_game_on_a_full_disk_leaves_nothing(cli, full):
    full.add(".")
    cli("play").refuses("No space left")
    assert games.files() == []


def test_a_full_disk_leaves_the_old_save_whole_and_the_game_going(cli, full):
    before, seen = Path(games.save()).read_bytes(), []
    full.add(".")
    script = Script("draw", "save", lambda: seen.extend([Path("game.json").read_bytes(), games.files()]), full.clear)
    status, out, err = cli("play", "game.json", typed=script)
    assert status == 0
    assert "No space left on device. The game goes on unsaved: make room" in err
    assert "The game is in" not in out
    assert seen == [before, ["game.json"]]
    assert len(games.load().moves) == 2


def test_a_save_that_another_program_has_open(cli, monkeypatch):
    def refused(source, target):  # as on Windows
        raise PermissionError(errno.EACCES, "Access is denied")

    name = games.save()
    monkeypatch.setattr(os, "replace", refused)
    err = cli("play", name, typed=["draw"]).err
    assert "unsaved: close any other program that has the file open" in err
    assert "make room" not in err


@pytest.mark.parametrize(("folders", "refuge"), [(["."], "home"), ([".", "../home"], "temp")])
def test_leaving_with_a_full_disk_saves_elsewhere(cli, full, tmp_path, folders, refuge):
    full.update(folders)
    out = cli("play", games.save(), typed=["draw"]).out
    assert str(tmp_path / refuge / "rummikub-1.json") in out
    assert len(games.load(tmp_path / refuge / "rummikub-1.json").moves) == 2


def test_with_no_disk_at_all_the_record_is_printed(cli, full):
    full.update([".", "../home", "../temp"])
    status, out, err = cli("play", games.save(), typed=["draw"])
    assert status == 2
    assert "Saved" not in out
    assert len(rk.loads(err.partition("into a file\n")[2], rk.Record).moves) == 2


@pytest.mark.parametrize("renamed", [False, True])
def test_ctrl_c_in_the_middle_of_a_save(cli, monkeypatch, renamed):
    real = os.replace

    def interrupted(source, target):
        monkeypatch.setattr(os, "replace", real)
        if renamed:
            real(source, target)
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupted)
    assert cli("play", games.save(), typed=["draw"]).status == 130
    assert games.files() == ["game.json"]
    assert games.load().moves == (rk.Draw(),)


@posix_only
def test_a_link_and_a_mode_are_kept(cli):
    Path(games.save()).chmod(0o640)
    Path("link").symlink_to("game.json")
    cli("play", "link", typed=["draw"])
    assert Path("link").is_symlink()
    assert stat.S_IMODE(os.stat("game.json").st_mode) == 0o640
    assert len(games.load().moves) == 2


def test_a_read_only_save_is_not_replaced(cli):
    Path(games.save()).chmod(0o444)
    assert "read-only" in cli("play", "game.json", typed=["draw", "save copy"]).err
    assert (len(games.load().moves), len(games.load("copy").moves)) == (0, 2)


@posix_only
def test_a_file_name_stays_text(cli):
    status, out, _ = cli("play", "--", "-a\x1b[2J\n")
    assert status == 0
    assert "\x1b" not in out
    assert out.endswith("rummikub play './-a\\x1b[2J\\n'\n")
