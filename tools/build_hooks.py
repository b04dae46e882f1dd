"""What hatchling does for us when it builds the package."""

import os
import runpy
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

SWITCH = "RUMMIKUB_COMPILE"
FAILURE_NOTE = "rummikub_core/_base/compile_failure.txt"  # `rummikub --version` prints it


def _load(name):
    """Hatchling runs this file by its path, so its neighbours cannot be imported."""
    return runpy.run_path(str(Path(__file__).with_name(name)))


class Describe(MetadataHookInterface):
    """Makes the package's description from the README."""

    def update(self, metadata):
        readme = Path(self.root, "README.md").read_text(encoding="utf-8")
        text = _load("description.py")["description"](readme, metadata["urls"].get("Documentation"))
        metadata["readme"] = {"content-type": "text/markdown", "text": text}


class Compile(BuildHookInterface):
    """Adds every compiled module to a wheel, or none. With RUMMIKUB_COMPILE=1 it must, and with 0 it does not try."""

    def initialize(self, version, build_data):
        self.scratch = TemporaryDirectory()
        if (choice := os.environ.get(SWITCH, "")) not in ("", "0", "1"):
            raise ValueError(f"{SWITCH} must be 0 or 1, not {choice!r}")
        if choice == "0" or version == "editable":  # an edit must take effect at once
            return
        if sysconfig.get_config_var("Py_GIL_DISABLED"):
            if choice == "1":
                raise ValueError(f"{SWITCH}=1 is not for free-threaded Python: the compiled modules need the GIL")
            return
        compiler, folder = _load("compiled.py"), Path(self.scratch.name)
        try:
            files = compiler["build"](folder)
        except compiler["FAILURES"] as error:
            if choice == "1":
                raise
            self.app.display_warning(f"rummikub-core will run as plain Python, because compiling failed: {error}")
            if not compiler["lacked_compiler"](error):
                note = folder / "note"
                note.write_text(" ".join(f"{type(error).__name__}: {error}".split()), encoding="utf-8")
                build_data["force_include"][str(note)] = FAILURE_NOTE
            return
        build_data.update(pure_python=False, infer_tag=True)
        build_data["force_include"] |= {str(each): each.relative_to(folder).as_posix() for each in files}

    def finalize(self, version, build_data, artifact_path):
        self.scratch.cleanup()
