"""The Python half of bridge.mjs: it calls one function, with JSON in and JSON out."""

import json
import pkgutil

import attrs

import rummikub_core as rk


def answer(module, name, parameters):
    try:
        reply = {"value": call(module, name, json.loads(parameters, object_hook=from_json))}
    except rk.RummikubError as error:
        facts = {fact: value for fact, value in vars(error).items() if not fact.startswith("_")}
        reply = {"error": {**facts, "name": "RummikubError", "message": str(error)}}
    return json.dumps(reply, default=to_json)


def call(module, name, arguments):
    if any(part.startswith("_") for part in name.split(".")):
        raise rk.RummikubError(f"{name!r} is not a public name")
    if isinstance(rules := arguments.get("rules"), str):
        arguments["rules"] = rk.edition(rules)
    if "self" in arguments:
        found = getattr(arguments.pop("self"), name.rpartition(".")[2])
    else:
        found = pkgutil.resolve_name(f"{module}.{name}")
    return found(**arguments) if callable(found) else found


def from_json(fields):
    """Load an object that is one of the library's saves."""
    if "format" not in fields:
        return fields
    from rummikub_core._saves.document import Saveable  # slow to import, and the referee never needs it

    return rk.loads(fields, Saveable)


def to_json(value):
    """Give tiles as text, a value that can be saved as its save, and any other value as its fields."""
    from rummikub_core._saves.document import Saveable

    if isinstance(value, rk.Tile | rk.Set | rk.Rack):
        return str(value)
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Saveable):
        return json.loads(rk.dumps(value))
    if not attrs.has(type(value)):
        raise TypeError(f"A {type(value).__name__} cannot be sent to JavaScript")
    return attrs.asdict(value, recurse=False, filter=lambda field, _: not field.name.startswith("_"))
