"""The listing of the API in `api.txt`, and what breaks it. `python -m tests.api.listing` rewrites it."""

import argparse
import inspect
import re
import sys
from pathlib import Path

from . import surface
from .surface import REQUIRED

PATH = Path(__file__).with_name("api.txt")
COMMAND = "python -m tests.api.listing"
HEADER = f"# Everything public. Lines may be added, but what one promises is never taken back. Written by: {COMMAND}"


def read(path=PATH):
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]


def breaks(old, new):
    """Say how code that was written against the old lines could fail with the new ones."""
    was, now = dict(map(split, old)), dict(map(split, new))
    found = [f"{name} is gone" for name in was if name not in now]
    for name, terms in now.items():
        before = was.get(name)
        if terms == REQUIRED and before != REQUIRED and re.split(" -| argument ", name)[0] in was:
            found.append(f"{name} is newly required")
        elif before and before.startswith("("):
            problems = call_breaks(parameters(before), parameters(terms)) if terms else ["it cannot be called"]
            found += [f"{name}: {problem}" for problem in problems]
    return found


def split(line):
    """Part a line into what it names, and the terms of using that: a signature, the mark of being required, or none."""
    return re.fullmatch(rf"(.*?)({re.escape(REQUIRED)}|\(.*\)|)", line).groups()


def parameters(signature):
    return inspect.signature(eval(f"lambda {signature[1:-1]}: None")).parameters


def call_breaks(old, new):
    for position, (name, was) in enumerate(old.items()):
        now = new.get(name)
        if now is None:
            yield f"{name} is gone"
        elif now.kind not in (was.kind, now.POSITIONAL_OR_KEYWORD):
            yield f"{name} is now {now.kind.description}"
        elif was.kind is not was.KEYWORD_ONLY and list(new).index(name) != position:
            yield f"{name} has moved"
    for name, now in new.items():
        if now.default is now.empty and (name not in old or old[name].default is not now.empty):
            yield f"{name} is newly required"


def main(argv=None, path=PATH):
    parser = argparse.ArgumentParser(prog=COMMAND, description="Rewrite the listing of the API.")
    parser.add_argument("--break", dest="anyway", action="store_true", help="even if that takes back a promise")
    anyway, lines = parser.parse_args(argv).anyway, surface.lines()
    if not anyway and (problems := breaks(read(path), lines)):
        sys.exit("\n".join(["Not written, since this breaks the API:", *problems]))
    path.write_text("\n".join([HEADER, *lines, ""]), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
