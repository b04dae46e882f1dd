import io
import sys
import tempfile
from typing import NamedTuple

import pytest

from rummikub_core._cli import terminal
from rummikub_core._cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def refuses(self, cause):
        """Hold that bad input got status 2 and one short, safe line that names the cause."""
        assert (self.status, self.out) == (2, "")
        assert self.err.startswith("rummikub: ")
        assert self.err.endswith("\n")
        assert self.err[:-1].isprintable()
        assert len(self.err) < 1100
        assert cause in self.err


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    for name in ("work", "home", "temp"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    for name, value in {"HOME": tmp_path / "home", "USERPROFILE": tmp_path / "home", "COLUMNS": 80}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("FORCE_COLOR", raising=False)


@pytest.fixture
def cli(capsys, monkeypatch):
    def run(*argv, typed=()):
        lines = typed if isinstance(typed, io.IOBase) else io.StringIO("".join(f"{line}\n" for line in typed))
        monkeypatch.setattr(sys, "stdin", lines)
        return Outcome(main([str(word) for word in argv]), *capsys.readouterr())

    return run


@pytest.fixture
def as_screen(monkeypatch):
    """Make a captured stream pass for a terminal. On Windows, it also has to agree to escape codes."""
    monkeypatch.setattr(terminal, "_turn_on_escape_codes", lambda console: True)
    return lambda stream: monkeypatch.setattr(stream, "isatty", lambda: True)
