"""The package's description, and compiling. `.ci/run` builds and installs the wheels themselves."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import import_module
from importlib.machinery import ExtensionFileLoader
from pathlib import Path

import pytest

import rummikub_core as rk
from tools.description import description

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")
MANUAL = "https://example.org/en/stable/"


def targets(text):
    return re.findall(r"\]\(([^)]*)\)", text)


@pytest.mark.parametrize("manual", [None, MANUAL])
def test_the_description_stands_alone(manual):
    text = description(README, manual)
    assert [target for target in targets(text) if not target.startswith("https://")] == []
    assert "pip install rummikub-core" in text
    assert "not on PyPI" not in text
    assert re.search(r"```pycon.*?```", README, re.DOTALL)[0] in text


def test_the_description_links_to_the_manual_once_it_has_an_address():
    readme = "![A turn](docs/_static/turn.svg) [Tour](docs/tour.md#sets) [News](CHANGELOG.md) [MIT](LICENSE)"
    pages = ["_static/turn.svg", "tour.html#sets", "changelog.html"]
    assert targets(description(readme, MANUAL)) == [MANUAL + page for page in pages]
    assert description(readme) == " Tour News MIT"


def test_compiled_is_true_of_every_module_with_a_pxd_or_of_none():
    package = Path(rk.__file__).parent
    paths = [path for path in package.rglob("*.pxd") if path.with_suffix(".py").exists()]
    modules = [import_module(".".join(path.relative_to(package.parent).with_suffix("").parts)) for path in paths]
    assert {isinstance(module.__loader__, ExtensionFileLoader) for module in modules} == {rk.COMPILED}


def test_no_stale_compiled_file_hides_an_edit(tmp_path):
    pytest.importorskip("Cython")
    if not shutil.which((sysconfig.get_config_var("CC") or "cl").split()[0]):
        pytest.skip("No C compiler")
    package = tmp_path / "src" / "rummikub_core"
    package.mkdir(parents=True)
    (tmp_path / "tools").mkdir()
    tool = shutil.copy(ROOT / "tools" / "compiled.py", tmp_path / "tools")

    def run_after(edits):
        for name, text in edits.items():
            (package / name).write_text(text)
        code = "from rummikub_core import hot; print(hot.answer, hot.__file__.endswith('.py'))"
        return subprocess.run([sys.executable, tool, "-c", code], capture_output=True, text=True).stdout.strip()

    assert run_after({"__init__.py": "", "hot.py": "answer = 1", "hot.pxd": ""}) == "1 False"
    assert run_after({"hot.py": "answer = 2"}) == "2 False"
    assert run_after({"hot.py": "answer = ("}) == ""
    (package / "hot.pxd").unlink()
    assert run_after({"hot.py": "answer = 3"}) == "3 True"
