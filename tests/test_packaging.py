"""The package's description, and compiling. `.ci/run` builds and installs the wheels themselves."""

import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from importlib import import_module
from importlib.machinery import ExtensionFileLoader
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from setuptools.errors import CCompilerError

import rummikub_core as rk
from rummikub_core._base import compiled
from tools import build_hooks, msvc_syntax
from tools.description import description

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")
MANUAL = "https://example.org/en/stable/"

needs_compiler = pytest.mark.skipif(
    not shutil.which((sysconfig.get_config_var("CC") or "cl").split()[0]), reason="No C compiler"
)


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


@pytest.fixture
def package(tmp_path, monkeypatch):
    """The package's folder in a tiny project that is built as ours is."""
    monkeypatch.delenv(build_hooks.SWITCH, raising=False)
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, tmp_path)
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    package = tmp_path / "src" / "rummikub_core"
    (package / "_base").mkdir(parents=True)
    shutil.copy(ROOT / "src" / "rummikub_core" / "_base" / "compiled.py", package / "_base")
    files = {"__init__.py": '__version__ = "1"', "_base/__init__.py": "", "hot.py": "answer = 1", "hot.pxd": ""}
    for name, text in files.items():
        (package / name).write_text(text)
    return package


def summary_after_install(package):
    project = package.parents[1]
    (wheel,) = WheelBuilder(str(project)).build(directory=str(project / "dist"), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(project / "site")
    code = "from rummikub_core._base.compiled import build_summary; print(build_summary())"
    summary = subprocess.check_output([sys.executable, "-c", code], cwd=project / "site", text=True).strip()
    assert wheel.endswith("-py3-none-any.whl") == (summary != "compiled")
    return summary


@pytest.mark.skipif(sys.platform == "win32", reason="CC does not choose the compiler")
@pytest.mark.slow
@pytest.mark.parametrize(
    ("compiler", "summary"),
    [("/no/compiler", "not compiled"), ("false", "not compiled, because compiling failed: CompileError: .*false.*")],
)
def test_the_version_tells_a_failed_compile_from_no_compiler(package, monkeypatch, compiler, summary):
    monkeypatch.setenv("CC", compiler)
    assert re.fullmatch(summary, summary_after_install(package))
    monkeypatch.setenv(build_hooks.SWITCH, "1")
    with pytest.raises(CCompilerError, match=compiler):
        summary_after_install(package)


def test_the_summary_quotes_the_note_of_a_failed_compile(tmp_path, monkeypatch):
    assert compiled.build_summary() == ("compiled" if rk.COMPILED else "not compiled")
    (tmp_path / Path(build_hooks.FAILURE_NOTE).name).write_text("gcc ran out of memory")
    monkeypatch.setattr(compiled, "_FOLDER", tmp_path)
    assert compiled.build_summary() == "not compiled, because compiling failed: gcc ran out of memory"


def test_free_threaded_python_gets_the_plain_build(package, monkeypatch):
    monkeypatch.setitem(sysconfig.get_config_vars(), "Py_GIL_DISABLED", 1)
    assert summary_after_install(package) == "not compiled"
    monkeypatch.setenv(build_hooks.SWITCH, "1")
    with pytest.raises(ValueError, match="not for free-threaded Python"):
        summary_after_install(package)


@needs_compiler
@pytest.mark.slow
def test_no_stale_compiled_file_hides_an_edit(package):
    def run_after(edits):
        for name, text in edits.items():
            (package / name).write_text(text)
        code = "from rummikub_core import hot; print(hot.answer, hot.__file__.endswith('.py'))"
        tool = package.parents[1] / "tools" / "compiled.py"
        return subprocess.run([sys.executable, tool, "-c", code], capture_output=True, text=True).stdout.strip()

    assert run_after({}) == "1 False"
    assert run_after({"hot.py": "answer = 2"}) == "2 False"
    assert run_after({"hot.py": "answer = ("}) == ""
    (package / "hot.pxd").unlink()
    assert run_after({"hot.py": "answer = 3"}) == "3 True"


@pytest.mark.skipif(not shutil.which("clang"), reason="No clang")
@pytest.mark.parametrize(
    ("code", "passes"),
    [
        ("struct methods { int (*attempt)(int); };", True),
        ("struct methods { int (*_try)(int); };", False),
        ("struct methods { int (*_inline)(int); };", False),
        ("int *cast(float *number) { return number; }", False),
    ],
)
def test_c_that_another_compiler_would_refuse_is_found(tmp_path, code, passes):
    (tmp_path / "a.c").write_text(code)
    assert msvc_syntax.passes([tmp_path / "a.c"]) == passes
