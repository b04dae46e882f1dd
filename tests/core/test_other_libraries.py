"""Our values in the hands of serializers, NumPy and type checkers: a faithful value, or an error."""

import json
import subprocess
import sys
import weakref

import attrs
import cattrs
import msgspec
import numpy as np
import orjson
import pytest

import rummikub_core as rk

from .support import check, position, refused
from .test_extra_sets import CORNER

TILES = list(rk.Rack.parse("r7 j jd jc jm", rules=rk.edition("twist")))
STATE = position(["r4 k1", "b1"], table="r1 r2 j", pool="k5")
OPAQUE = [STATE.racks[0], STATE.table[0], STATE.table]
HOLDERS = [STATE, STATE.view(0), check("", "r1-3", "r1-3"), rk.diff("r1-3", "r1-4")]


@pytest.mark.parametrize("tile", TILES, ids=str)
def test_a_tile_survives_a_round_trip(tile):
    twins = [
        attrs.evolve(tile),
        rk.Tile(**attrs.asdict(tile)),
        rk.Tile(*attrs.astuple(tile)),
        cattrs.structure(json.loads(json.dumps(cattrs.unstructure(tile))), rk.Tile),
        msgspec.json.decode(msgspec.json.encode(tile), type=rk.Tile),
    ]
    assert [(str(twin), twin, twin.joker_kind) for twin in twins] == [(str(tile), tile, tile.joker_kind)] * len(twins)


def test_a_tile_is_checked_however_it_is_made():
    assert attrs.evolve(TILES[0], number=8) == rk.Tile("red", 8)
    with refused("A tile that has a colour and a number is no joker, so its joker_kind must be None"):
        rk.Tile("red", 7, "double")
    with pytest.raises(msgspec.ValidationError, match="from 1 to 26, not 27"):
        msgspec.json.decode('{"color": "red", "number": 27}', type=rk.Tile)


@pytest.mark.parametrize("value", OPAQUE + HOLDERS, ids=lambda value: type(value).__name__)
@pytest.mark.parametrize(
    "write",
    [
        msgspec.json.encode,
        msgspec.to_builtins,
        orjson.dumps,
        lambda value: json.dumps(value, default=vars),
        lambda value: json.dumps(cattrs.unstructure(value)),
        lambda value: json.dumps(attrs.asdict(value)),
    ],
)
def test_a_serializer_that_does_not_know_the_notation_refuses(write, value):
    with pytest.raises((TypeError, attrs.exceptions.NotAnAttrsClassError)):
        write(value)


def test_taking_a_value_apart_leaves_racks_and_tables_whole():
    view = STATE.view(0)
    for fields in attrs.asdict(view), cattrs.unstructure(view):
        assert (fields["rack"], fields["table"]) == (view.rack, view.table)
    assert msgspec.to_builtins(view, enc_hook=str)["rack"] == "r4 k1"
    assert [weakref.ref(value)() for value in OPAQUE] == OPAQUE


def test_looking_for_a_set_on_a_table():
    table = rk.Table.parse("r1 r2 r3 | j b5 b6 | k7 j=7 j=7 | j o12 o13", rules=rk.edition("xp"))
    found = [
        "r1 r2 r3",
        "red 3, red 1, red 2",
        list(table[0]),
        table[1],
        "b6 b5 j",
        "k7 j j",
        "o12 o13 j",
        "r2",
        rk.JOKER,
    ]
    absent = ["r1 r2", "r1-4", "b5 b6 j", "k7 j=8 j=9", rk.Set.parse("k7 j j"), "r4", "", None, 7]
    assert [item in table for item in found + absent] == [True] * len(found) + [False] * len(absent)
    assert all(row in rk.Table.parse("j r1 r2", rules=CORNER) for row in ("j r1 r2", "r2 j=13 r1"))
    with pytest.raises(rk.NotationError):
        _ = "r1 r2 r3 | j b5 b6" in table


@pytest.mark.parametrize("melded", [True, False])
def test_numpy_booleans(melded):
    turn = "", "r10-12", "r10-12"
    assert rk.check_turn(*turn, melded=np.bool_(melded)) == rk.check_turn(*turn, melded=melded)
    assert rk.Turn.of(*turn, melded=np.bool_(melded)).melded is melded
    with refused("melded must be True or False, not int64"):
        rk.check_turn(*turn, melded=np.int64(melded))


@pytest.mark.slow
def test_a_type_checker_refuses_a_call_of_a_sealed_class(tmp_path):
    calls = ['Rack("r1 r2")', "Rack()", 'Set("r1-3")', 'Table(text="")', "Verdict()", "GameState(2)", "Turn()"]
    lines = ["import rummikub_core as rk", 'rk.Rack.parse("r1 r2")', *(f"rk.{call}" for call in calls)]
    (tmp_path / "user.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", "user.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line} == {
        *range(3, len(lines) + 1)
    }
