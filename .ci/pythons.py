"""Print one interpreter for each supported Python on PATH or in pyenv, the oldest first."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

PROBE = "import ensurepip, sys, venv; print(sys.implementation.name, sys.version_info[3], *sys.version_info[:2])"


def candidates():
    yield Path(sys.executable)
    folders = [Path(folder) for folder in os.get_exec_path()]
    pyenv_root = os.environ.get("PYENV_ROOT")
    if shutil.which("pyenv"):
        pyenv_root = subprocess.run(["pyenv", "root"], capture_output=True, text=True).stdout.strip()
    if pyenv_root:
        folders += sorted(Path(pyenv_root).glob("versions/*/bin"))
    for folder in folders:
        yield from (path for path in sorted(folder.glob("python3*")) if re.fullmatch(r"python3(\.\d+)?", path.name))


def supported():
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = tuple(map(int, project["requires-python"].removeprefix(">=").split(".")))
    found = {}
    for path in candidates():
        try:
            answer = subprocess.run([path, "-c", PROBE], capture_output=True, text=True).stdout.split()
        except OSError:
            continue
        if answer[:2] == ["cpython", "final"] and (version := tuple(map(int, answer[2:]))) >= lowest:
            found.setdefault(version, path)
    return [found[version] for version in sorted(found)]


if __name__ == "__main__":
    print(*supported(), sep="\n")
