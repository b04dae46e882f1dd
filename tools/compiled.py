"""Compile the package, and run Python on the result: `python -m tools.compiled [PYTHON'S ARGUMENTS]`.

Every module with a .pxd file beside it is compiled by Cython. That happens in a copy of the package, which is brought
up to date first, so src/ always runs as plain Python and no compiled file can hide an edit.
"""

import contextlib
import os
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

import Cython
from Cython.Build import cythonize
from Cython.Compiler.Errors import CompileError
from setuptools import Distribution, Extension
from setuptools.errors import BaseError, CCompilerError, PlatformError

ROOT = Path(__file__).parents[1]
PACKAGE = "rummikub_core"
SHARED = Path(PACKAGE, "_base", "cython_shared.c")  # Cython's support code, which each module would otherwise repeat
SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
FAILURES = CompileError, CCompilerError, BaseError, OSError

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": True,
    "annotation_typing": False,  # annotations are for mypy, and C types are in the .pxd
    "auto_pickle": False,  # the C classes are scratch state, and no public value holds one
    "emit_code_comments": False,
}
JOBS = min(os.cpu_count() or 1, 8)


def build(folder):
    """Bring the compiled copy of the package in `folder` up to date, and return its compiled files."""
    sources = _copy(folder)
    with contextlib.chdir(folder):  # relative paths keep the folder's name out of the C files
        _compile(_to_c([SHARED]))  # by itself, to learn at once if the compiler does not work
        _compile(_to_c(sources))
    return [folder / path.with_suffix(SUFFIX) for path in (SHARED, *sources)]


def c_files(folder):
    """Do the first half of `build`, and return the C files."""
    sources = [SHARED, *_copy(folder)]
    with contextlib.chdir(folder):
        _to_c(sources)
    return [folder / path.with_suffix(".c") for path in sources]


def lacked_compiler(error):
    """Whether `build` failed only because this machine has no C compiler."""
    if sys.platform == "win32":
        return isinstance(error, PlatformError)  # setuptools found no Visual C++
    command = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    return shutil.which(command[0]) is None


def _copy(folder):
    """Copy the package, and list the modules to compile. The largest go first, so that all cores finish together."""
    _copy_changes(ROOT / "src" / PACKAGE, folder / PACKAGE)
    sources = filter(Path.exists, [path.with_suffix(".py") for path in (folder / PACKAGE).rglob("*.pxd")])
    return [path.relative_to(folder) for path in sorted(sources, key=lambda path: -path.stat().st_size)]


def _copy_changes(source, copy):
    """Files that have not changed keep their times, from which Cython and setuptools tell what to do again."""
    wanted = {copy.parent / SHARED, copy.parent / SHARED.with_suffix(SUFFIX)}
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


def _name(source):
    return ".".join(source.with_suffix("").parts)


def _flags(source):
    """-O1 compiles in 60% of the time of -O2. Outside the solver, whose loops are plain C, it runs as fast."""
    if sys.platform == "win32":
        return []
    level = "-O2" if "_solver" in source.parts or source == SHARED else "-O1"
    return [level, "-g0", "-fno-plt"] if sys.platform == "linux" else [level, "-g0"]


def _to_c(sources):
    return cythonize(
        [Extension(_name(each), [str(each)], extra_compile_args=_flags(each)) for each in sources],
        nthreads=JOBS,
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=_name(SHARED),
        shared_utility_features_disabled=["MemoryView"],
    )


def _compile(modules):
    distribution = Distribution({"ext_modules": modules})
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
