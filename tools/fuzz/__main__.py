"""Fuzz the notation parser and loads() with Atheris. Add each finding to tests/test_fuzz.py."""

import argparse
import importlib
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from .mutation import mutate_json

NAMES = ("notation", "loads")


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz", description=__doc__)
    parser.add_argument("target", nargs="?", choices=NAMES, help="default: each in turn")
    parser.add_argument("--seconds", type=int, default=600, help="for each target (default: %(default)s)")
    parser.add_argument(
        "--corpus",
        type=Path,
        default=Path(tempfile.gettempdir(), "rummikub-fuzz"),
        help="where inputs and findings are kept between runs (default: %(default)s)",
    )
    options = parser.parse_args()
    if options.seconds < 1:
        parser.error("--seconds must be at least 1")
    if options.target:
        fuzz(options.target, options.seconds, options.corpus)
    # libFuzzer ends its process, so each target needs its own.
    command = [sys.executable, "-m", "tools.fuzz", f"--seconds={options.seconds}", f"--corpus={options.corpus}"]
    if failed := [name for name in NAMES if subprocess.run([*command, name]).returncode]:
        sys.exit(f"Failed: {', '.join(failed)}")


def fuzz(name, seconds, folder):
    try:
        import atheris
    except ImportError:
        sys.exit("Fuzzing needs Atheris: run make fuzz, or pip install atheris")
    with atheris.instrument_imports(include=["rummikub_core"]):
        from .targets import TARGETS

        importlib.import_module("rummikub_core._notation.typed")
        importlib.import_module("rummikub_core._saves.document")  # the package would load it later, unwatched
    target, seeds = TARGETS[name]
    corpus = folder / name
    corpus.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(seeds()):
        (corpus / f"seed-{index}").write_bytes(seed)

    def mutate(data, max_size, seed):
        chance = random.Random(seed)
        mutated = mutate_json(data, chance) if name == "loads" and chance.random() < 0.7 else None
        return (mutated or atheris.Mutate(data, max_size))[:max_size]

    flags = [f"-max_total_time={seconds}", "-max_len=4096", "-timeout=10", "-rss_limit_mb=512", "-print_final_stats=1"]
    atheris.Setup(
        [sys.argv[0], str(corpus), f"-artifact_prefix={folder / name}-", *flags], target, custom_mutator=mutate
    )
    atheris.Fuzz()
    sys.exit()


if __name__ == "__main__":
    main()
