"""Print a pin to the lowest version that we declare, for each dependency and each extra."""

import tomllib
from itertools import chain
from pathlib import Path

NEEDED_NEWER_BY_THE_TESTS = {"typing-extensions"}  # for FastAPI

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for requirement in chain(project["dependencies"], *project["optional-dependencies"].values()):
        name, lowest = requirement.split(">=")
        if name not in NEEDED_NEWER_BY_THE_TESTS:
            print(f"{name}=={lowest}")
