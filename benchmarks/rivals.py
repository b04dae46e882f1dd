"""Child processes that import another rummikub_core: a release, or today's with nothing compiled.

    with first_release() as old:
        seconds = old(timed_round, seed)

The function is called in the child, which imports the function's module afresh. So it must be defined at the top level,
and its module must import under that rummikub_core. Pass and return plain data. The child lives until the block ends,
so its calls can take turns with this process's, and a busy spell slows both.
"""

import multiprocessing
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

ROOT = Path(__file__).parents[1]
FIRST_RELEASE = "7fdf592"
LATEST_RELEASE = "e61d497"


def first_release():
    return release(FIRST_RELEASE)


@contextmanager
def release(commit):
    with TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        if subprocess.run(["git", "archive", "--output", archive, commit, "src"], cwd=ROOT).returncode:
            sys.exit(f"This benchmark needs a git clone that has commit {commit}")
        shutil.unpack_archive(archive, folder)
        with _child(Path(folder, "src")) as call:
            yield call


def not_compiled():
    return _child(ROOT / "src")  # compiled files are never put there


@contextmanager
def _child(source):
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        with patch.object(sys, "path", [str(source), *sys.path]):  # the child starts now, with a copy of this path
            imported = pool.submit(_package_folder).result()
        if not imported.parent.samefile(source):
            raise RuntimeError(f"The child imported {imported}, and not the package in {source}")
        yield lambda function, *arguments: pool.submit(function, *arguments).result()


def _package_folder():
    import rummikub_core

    return Path(rummikub_core.__file__).parent
