"""How pydantic reads and writes our values: tiles, sets, racks and tables in notation, and the rest as saves."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import partial
from importlib.resources import files
from typing import Any, get_args

from pydantic_core import PydanticSerializationUnexpectedValue, core_schema

from .._game.moves import Move
from .._notation.reader import Reader, write_row
from .._table.rack import Rack
from .._table.sets import Set
from .._table.table import Table
from .._tiles.tile import Tile
from .document import TYPE_OF, dumps, loads
from .json_text import parse_json
from .node import Node
from .values import LARGEST_RULES, read_set, read_table, write_set, write_table

_NOTATION = {Tile: "r7", Set: "r5 j r7", Rack: "r7 b12 j", Table: "r4 r5 r6 | b7 k7 j"}
"""The classes that are written in notation, with an example of each."""


def core_schema_of(kind: type) -> core_schema.CoreSchema:
    """Tell pydantic how to validate and serialize a class. Outside JSON a value stays itself, as a date does."""
    return core_schema.with_info_plain_validator_function(
        partial(_read, kind),
        serialization=core_schema.plain_serializer_function_ser_schema(partial(_write, kind), when_used="json"),
        ref=f"rummikub_core.{kind.__name__}",  # a JSON schema then defines the class once, under its name
    )


def _read(kind: Any, given: Any, info: core_schema.ValidationInfo) -> Any:
    """Every error of ours is a ValueError, which pydantic turns into a ValidationError."""
    if isinstance(given, kind):
        return given
    context = info.context if isinstance(info.context, Mapping) else {}
    if kind not in _NOTATION or (kind is Table and isinstance(given, Mapping)):
        return loads(given, kind, house_rules=context.get("house_rules", ()))
    if _has_faces(kind, given):
        given = (read_set if kind is Set else read_table)(parse_json(given))
        return kind.parse(given, rules=context["rules"]) if "rules" in context else given
    if "rules" in context or kind in (Tile, Rack):
        return kind.parse(given, rules=context.get("rules", LARGEST_RULES))
    # No one box has every set, so these are read as in a save that holds no rules.
    if kind is Set:
        return read_set(Node(write_row(Reader("the set").row(given))))
    return read_table(Node([write_row(row) for row in Reader("the table").sets(given) if row]))


def _has_faces(kind: type, given: object) -> bool:
    """Notation cannot tell that a house rule allows a set, so that set is an object with its faces, as in a save."""
    if kind is Table:
        return isinstance(given, list) and any(isinstance(row, Mapping) for row in given)
    return kind is Set and isinstance(given, Mapping)


def _write(kind: type[Any], value: Any) -> Any:
    if not isinstance(value, kind):  # in a union, pydantic then tries the next member
        raise PydanticSerializationUnexpectedValue(f"Expected {kind.__name__}, not {type(value).__name__}")
    if kind not in _NOTATION:
        return json.loads(dumps(value))
    if kind is Table and _has_faces(Table, rows := write_table(value)):
        return rows
    return write_set(value) if kind is Set else str(value)


def json_schema_of(kind: type) -> dict[str, Any]:
    """Describe what is written for a class."""
    parts = json.loads(files("rummikub_core").joinpath("schema.json").read_bytes())
    if kind in _NOTATION:
        text = {"type": "string", "examples": [_NOTATION[kind]]}
        if kind in (Tile, Rack):
            return {"title": kind.__name__, **text}
        as_saved = _without_references(parts["$defs"][kind.__name__.lower()], parts)
        return {"title": kind.__name__, "anyOf": [text, as_saved]}
    save = _without_references(parts["$defs"][f"{TYPE_OF[kind]}_save"], parts)
    if kind in get_args(Move):  # all moves share one type of save
        moves = {each["properties"]["type"]["const"]: each for each in save["properties"]["move"]["oneOf"]}
        save["properties"]["move"] = moves[kind.__name__.lower()]
    return {"title": kind.__name__, **save}


def _without_references(schema: Any, root: dict[str, Any]) -> Any:
    """Copy a part of a schema, with each ``$ref`` written out. pydantic accepts only references of its own."""
    if isinstance(schema, list):
        return [_without_references(each, root) for each in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {key: _without_references(value, root) for key, value in schema.items()}
    if "$ref" not in copy:
        return copy
    target = root
    for key in copy.pop("$ref").split("/")[1:]:
        target = target[key]
    return _without_references(target, root) | copy
