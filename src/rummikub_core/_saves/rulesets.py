"""A ruleset in a save, and in a rules file: TOML with an edition to start from, and the fields to change."""

from __future__ import annotations

import enum
import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from .._base.errors import SaveError
from .._base.guards import printable, quote
from .._rules.editions import EDITIONS
from .._rules.ruleset import OPTIONAL_NUMBERS, SETTINGS, STANDARD, Ruleset
from .house_rules import Classes, read_house_rules, write_house_rules
from .json_text import MAX_DIGITS
from .node import Node

MAX_RULES_BYTES = 100_000

_NONE = ("none", "no limit", "off", "unlimited")
_MOST_NESTING = 100
_EXAMPLE = 'Write lines like edition = "sabra", initial_meld = 25 or meld_then_play = true'


def write_ruleset(rules: Ruleset) -> dict[str, Any]:
    """Write the fields themselves, so that the save does not depend on any preset."""
    if type(rules) is not Ruleset:
        advice = "Use a plain Ruleset, and put what the subclass adds in a house rule"
        raise SaveError(f"Rules of the subclass {quote(type(rules).__name__)} would not load back equal. {advice}")
    return {name: getattr(rules, name) for name in SETTINGS} | {"house_rules": write_house_rules(rules.house_rules)}


def read_ruleset(node: Node, classes: Classes) -> Ruleset:
    """Read the rules of a save. A missing field takes its default."""
    fields = node.fields((), (*SETTINGS, "house_rules"))
    house_rules = read_house_rules(fields.pop("house_rules"), classes) if "house_rules" in fields else ()
    return node.call(Ruleset, **_read_settings(fields), house_rules=house_rules)


def _read_settings(fields: Mapping[str, Node]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for name, field in fields.items():
        default = getattr(STANDARD, name)
        if isinstance(default, enum.Enum):
            settings[name] = field.text()
        elif isinstance(default, bool):
            settings[name] = field.of_type(bool)
        else:
            settings[name] = field.optional(Node.whole) if name in OPTIONAL_NUMBERS else field.whole()
        if settings[name] != default:
            # Each is tried alone first, so that a refusal has its place. No one change clashes with free jokers.
            field.call(Ruleset, **{"joker_release": "free", name: settings[name]})
    return settings


def read_rules(data: bytes) -> Ruleset:
    """Read the bytes of a rules file. Raises `SaveError`, which names the line or the field."""
    root = Node(_parse_toml(data), "The rules file")
    root.require(root.value, f"it sets nothing. {_EXAMPLE}")
    fields = root.fields((), ("edition", *SETTINGS, "house_rules"))
    fields = {name: Node(field.value, name) for name, field in fields.items()}
    if "house_rules" in fields:
        raise fields["house_rules"].error("house rules are Python classes, which a rules file cannot name")
    rules = fields.pop("edition").choice(EDITIONS, "edition") if "edition" in fields else STANDARD
    for name, field in fields.items():
        if name in OPTIONAL_NUMBERS and type(field.value) not in (int, float):  # TOML has no null
            says_none = field.value is False or (type(field.value) is str and field.value.strip().lower() in _NONE)
            field.require(says_none, 'expected a whole number, or "none". A number has no quotes')
            field.value = None
    return root.call(rules.replace, **_read_settings(fields))


def _parse_toml(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_RULES_BYTES:
        raise SaveError(f"The rules file is larger than the limit of {MAX_RULES_BYTES // 1000} kB")
    # Only a comment has use for more than ASCII, so a file in an old code page loses nothing.
    text = data.decode(json.detect_encoding(data), errors="replace")
    if text.lstrip().startswith("{"):
        raise SaveError(f"The rules file: this looks like JSON, but it has to be TOML. {_EXAMPLE}")
    lines = re.split("\r*\n|\r", text.replace("\xa0", " "))
    for number, line in enumerate(lines, 1):
        # tomllib takes quadratic time and memory over a dotted key.
        if line.count(".") > _MOST_NESTING:
            raise SaveError(f"Line {number}: there are more than {_MOST_NESTING} dots. {_EXAMPLE}")
        if re.search(f"[0-9_]{{{MAX_DIGITS + 1}}}", line.partition("#")[0]):
            raise SaveError(f"Line {number}: the number has more than {MAX_DIGITS} digits")
    try:
        return tomllib.loads("\n".join([*lines, ""]))
    except (ValueError, RecursionError) as error:
        found = re.fullmatch(r"(.*) \(at (line \d+, column \d+|end of document)\)", str(error), re.DOTALL)
        problem, place = found.groups() if found else ("a value is too long or too deeply nested", "the rules file")
        raise SaveError(f"{place.capitalize()}: this is not valid TOML: {printable(problem, 80)}. {_EXAMPLE}") from None
