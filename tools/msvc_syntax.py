"""Check the generated C in the dialect of Microsoft's compiler, which has more keywords, such as `_try`.

A name in a .pxd file can reach the C unchanged. This finds such a name on any system that has clang.
"""

import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from .compiled import c_files

# Keywords of Microsoft's that clang 14 takes for names. Each is defined as a keyword that it does know.
MORE_KEYWORDS = "_assume", "_based", "_except", "_finally", "_leave", "_restrict", "_try"
# These are only warnings in older compilers, but stop GCC 14 and recent versions of clang.
ERRORS = "implicit-function-declaration", "incompatible-pointer-types", "int-conversion"


def passes(files):
    options = [f"-I{sysconfig.get_path('include')}", *[f"-D{word}=__try" for word in MORE_KEYWORDS]]
    options += ["-Wno-everything", *[f"-Werror={name}" for name in ERRORS]]
    return subprocess.run(["clang", "-fms-compatibility", "-fsyntax-only", *options, *files]).returncode == 0


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        sys.exit(0 if passes(c_files(Path(folder))) else "Some compiler would refuse this C")
