"""Run every bench_NAME.py, or only the NAMEs given, each in a fresh process."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path

from rummikub_core._base.compiled import COMPILED


def main():
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"one of: {', '.join(known)}")
    names = parser.parse_args().names or known
    if unknown := sorted(set(names) - set(known)):
        parser.error(f"there is no benchmark {unknown[0]!r}. Choose from: {', '.join(known)}")

    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    print("The compiled build" if COMPILED else "Plain Python: `make bench` measures the compiled build")
    crashed = []
    for name in names:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.bench_{name}"]).returncode:
            crashed.append(name)
    if crashed:
        sys.exit(f"Failed: {', '.join(crashed)}")


if __name__ == "__main__":
    main()
