"""Saved positions for the tests to play from."""

from pathlib import Path

import rummikub_core as rk


def save(table="", rack="r1", *, other="k1 o5", pool="o1 k13 b13 o9", melded=True, moves=(), name="game.json", **more):
    start = rk.GameState.from_position(table=table, racks=[rack, other], pool=pool, melded=[melded, True], **more)
    Path(name).write_text(rk.dumps(rk.Record(start, moves)), encoding="utf-8")
    return name


def load(name="game.json"):
    return rk.loads(Path(name).read_bytes(), rk.Record)


def files(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())
