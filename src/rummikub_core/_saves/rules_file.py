"""A rules file: TOML with an edition to start from, and the fields to change."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from .._editions import EDITIONS
from .._errors import SaveError
from .._guards import printable
from .._rules import STANDARD, Ruleset
from .encoding import decode_text
from .limits import MAX_DIGITS
from .node import Node
from .rulesets import SETTINGS, with_settings

MAX_RULES_BYTES = 100_000

_NO_LIMIT = ("none", "no limit", "off", "unlimited")
_MOST_NESTING = 100
_EXAMPLE = 'Write lines like edition = "sabra", initial_meld = 25 or meld_then_play = true'


def read_rules(data: bytes) -> Ruleset:
    """Read the bytes of a rules file. Raises `SaveError`, which names the line or the field."""
    root = Node(_parse(data), "The rules file")
    root.require(root.value, f"it sets nothing. {_EXAMPLE}")
    fields = root.fields((), ("edition", *SETTINGS, "house_rules"))
    fields = {name: Node(field.value, name) for name, field in fields.items()}
    if "house_rules" in fields:
        raise fields["house_rules"].error("house rules are Python classes, which a rules file cannot name")
    rules = fields.pop("edition").choice(EDITIONS, "edition") if "edition" in fields else STANDARD
    if (clock := fields.get("turn_seconds")) and type(clock.value) not in (int, float):
        says_none = clock.value is False or (isinstance(clock.value, str) and clock.value.strip().lower() in _NO_LIMIT)
        clock.require(says_none, 'expected a whole number, or "none" for no time limit')
        clock.value = None
    return with_settings(rules, fields)


def _parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_RULES_BYTES:
        raise SaveError(f"The rules file is larger than the limit of {MAX_RULES_BYTES // 1000} kB")
    # Only a comment has use for more than ASCII, so a file in an old code page loses nothing.
    lines = re.split("\r*\n|\r", decode_text(data, strict=False).replace("\xa0", " "))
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
