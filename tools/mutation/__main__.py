"""Mutation testing of the table, validation and the game against their tests. It needs `fork`, so not Windows.

Arguments, such as `_game/record.py`, pick the files. Only code inside functions is mutated: not constants, class
bodies, decorators, cached properties, the text of f-strings, or what is inside `len()` and `isinstance()`. The
survivors in survivors.txt still count against the percentage.
"""

import sys
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import Phase, settings

import rummikub_core

from .mutants import mutants_of
from .trials import KILLED, SURVIVED, TIMEOUT, Trials

HERE, PACKAGE = Path(__file__).parent, Path(rummikub_core.__file__).parent
FOLDERS = "_table", "_validation", "_game"
TESTS = "core", "cli/test_check.py", "saves/test_jokers.py", "solver/test_sets_and_melds.py"
TARGET = 95


def read_survivors():
    """The names in survivors.txt, each of which is indented under its reason."""
    lines = (HERE / "survivors.txt").read_text(encoding="utf-8").splitlines()
    return {line.strip() for line in lines if line.startswith(" ")}


class MutationRun:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, files):
        self.sources = {file: (PACKAGE / file).read_text(encoding="utf-8") for file in files}
        self.modules = {file: import_module(f"rummikub_core.{file[:-3].replace('/', '.')}") for file in files}
        self.known, self.outcomes = read_survivors(), {}

    def pytest_sessionstart(self):
        settings.register_profile("no shrinking", settings.default, phases=[Phase.explicit, Phase.generate])
        settings.load_profile("no shrinking")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        trials = Trials(session.items, {module.__file__ for module in self.modules.values()})
        if session.testsfailed:
            return True
        trials.require_fair()
        print()
        for file, module in self.modules.items():
            for mutant in mutants_of(module, self.sources[file]):
                name = f"{file} {mutant.name}"
                self.outcomes[name] = outcome = trials.outcome(mutant)
                if outcome == TIMEOUT or (outcome == SURVIVED and name not in self.known):
                    print(f"{outcome}: {name}")
        return True

    def report(self):
        counts = Counter(self.outcomes.values())
        survivors = {name for name, outcome in self.outcomes.items() if outcome == SURVIVED}
        for name in sorted(self.known - survivors):
            if name.split()[0] in self.modules:
                print(f"in survivors.txt, but no longer a survivor: {name}")
        percent = 100 * (counts[KILLED] + counts[TIMEOUT]) / counts.total()
        print(f"{counts.total()} mutants: {counts[KILLED]} killed, {counts[TIMEOUT]} timeouts, ", end="")
        print(f"{len(survivors)} survivors ({len(survivors - self.known)} not yet in survivors.txt)")
        print(f"{percent:.2f}% killed or timed out (target: at least {TARGET}%)")
        return percent >= TARGET


def main(wanted):
    paths = [path for folder in FOLDERS for path in sorted((PACKAGE / folder).rglob("[!_]*.py"))]
    files = [path.relative_to(PACKAGE).as_posix() for path in paths]
    if unknown := [part for part in wanted if not any(part in file for file in files)]:
        return f"No file under {', '.join(FOLDERS)} matches {unknown[0]!r}"
    run = MutationRun([file for file in files if not wanted or any(part in file for part in wanted)])
    tests = [str(HERE.parents[1] / "tests" / each) for each in TESTS]
    if pytest.main([*tests, "-qs", "--assert=plain", "-p", "no:cacheprovider"], plugins=[run]):
        return "The run did not finish. The tests have to pass with no mutant first."
    return 0 if run.report() else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
