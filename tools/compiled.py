"""Compile the package, and run Python on the result: `python -m tools.compiled [PYTHON'S ARGUMENTS]`.

Every module with a .pxd file beside it is compiled by Cython. That happens in a copy of the package, which is brought
up to date first, so src/ always runs as plain Python and no compiled file can hide an edit.
"""

import contextlib
import os
import shutil
import sys
import sysconfig
from pathlib import Path

import Cython
from Cython.Build import cythonize
from Cython.Compiler.Errors import CompileError
from setuptools import Distribution, Extension
from setuptools.errors import BaseError, CCompilerError

ROOT = Path(__file__).parents[1]
PACKAGE = "rummikub_core"
SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
FAILURES = CompileError, CCompilerError, BaseError, OSError

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": True,
    "annotation_typing": False,  # annotations are for mypy, and C types are in the .pxd
    "emit_code_comments": False,
}
JOBS = min(os.cpu_count() or 1, 8)
FLAGS = {"win32": [], "linux": ["-O2", "-g0", "-fno-plt"]}.get(sys.platform, ["-O2", "-g0"])


def build(folder):
    """Bring the compiled copy of the package in `folder` up to date, and return its compiled files."""
    _copy_changes(ROOT / "src" / PACKAGE, folder / PACKAGE)
    with contextlib.chdir(folder):  # relative paths keep the folder's name out of the C files
        sources = [path.with_suffix(".py") for path in Path(PACKAGE).rglob("*.pxd")]
        sources = sorted(filter(Path.exists, sources), key=lambda path: path.stat().st_size)
        _compile(sources[:1])  # the smallest by itself, to learn at once if there is no compiler
        _compile(sources[1:])
    return [folder / path.with_suffix(SUFFIX) for path in sources]


def _copy_changes(source, copy):
    """Files that have not changed keep their times, from which Cython and setuptools tell what to do again."""
    wanted = set()
    for path in _files(source):
        wanted.add(target := copy / path.relative_to(source))
        if path.suffix == ".pxd" and path.with_suffix(".py").exists():
            wanted |= {target.with_suffix(".c"), target.with_suffix(SUFFIX)}
        if not target.exists() or target.read_bytes() != path.read_bytes():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
    for path in set(_files(copy)) - wanted:
        path.unlink()


def _files(folder):
    return [path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts]


def _compile(sources):
    modules = [
        Extension(".".join(each.with_suffix("").parts), [str(each)], extra_compile_args=FLAGS) for each in sources
    ]
    distribution = Distribution({"ext_modules": cythonize(modules, nthreads=JOBS, compiler_directives=DIRECTIVES)})
    command = distribution.get_command_obj("build_ext")
    command.build_lib, command.build_temp, command.parallel = ".", "objects", JOBS
    distribution.run_command("build_ext")


def main(arguments):
    folder = ROOT / "build" / sys.implementation.cache_tag
    recipe, last_recipe = Cython.__version__.encode() + Path(__file__).read_bytes(), folder / "recipe"
    if not last_recipe.exists() or last_recipe.read_bytes() != recipe:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        last_recipe.write_bytes(recipe)
    if shutil.which("ccache") and (compiler := sysconfig.get_config_var("CC")):
        os.environ.setdefault("CC", f"ccache {compiler}")
    try:
        with contextlib.redirect_stdout(sys.stderr):
            build(folder)
    except FAILURES as error:
        sys.exit(f"Compiling failed: {error}")
    if arguments:
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
        os.execv(sys.executable, [sys.executable, *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
