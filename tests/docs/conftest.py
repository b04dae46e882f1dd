import os
import shutil

import pytest

from . import hosting


def require(program, name):
    if not program:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"This test needs {name} on PATH")


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    return folder, hosting.build_site(folder)


@pytest.fixture(scope="session")
def site(build):
    return build[0]


@pytest.fixture(scope="session")
def site_with_pyodide(site):
    require(shutil.which("npm"), "node and npm")
    hosting.install_pyodide(site)
    return site


@pytest.fixture(scope="module")
def browser():
    require(hosting.CHROMIUM, "chromium")
    with hosting.chromium() as browser:
        yield browser
