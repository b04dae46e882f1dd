"""A ruleset's fields, as a save or a rules file has them."""

from __future__ import annotations

import enum
from collections.abc import Mapping
from typing import Any

import attrs

from .._rules import STANDARD, Ruleset
from .house_rules import Classes, read_house_rules, write_house_rules
from .node import Node

SETTINGS = tuple(field.name for field in attrs.fields(Ruleset) if field.name != "house_rules")


def write_ruleset(rules: Ruleset) -> dict[str, Any]:
    """Write every field, so that the save does not depend on any preset."""
    return {name: getattr(rules, name) for name in SETTINGS} | {"house_rules": write_house_rules(rules.house_rules)}


def read_ruleset(node: Node, classes: Classes) -> Ruleset:
    """Read the rules of a save. A missing field takes its default."""
    fields = node.fields((), (*SETTINGS, "house_rules"))
    house_rules = fields.pop("house_rules", None)
    rules = with_settings(STANDARD, fields)
    if house_rules is None or not (found := read_house_rules(house_rules, classes)):
        return rules
    return house_rules.call(_changed, rules, "house_rules", found)


def with_settings(rules: Ruleset, fields: Mapping[str, Node]) -> Ruleset:
    """Change fields one at a time, so that a refusal has its place."""
    for name, field in fields.items():
        if (value := _setting(name, field)) != getattr(rules, name):
            rules = field.call(_changed, rules, name, value)
    return rules


def _setting(name: str, field: Node) -> object:
    default = getattr(STANDARD, name)
    if isinstance(default, enum.Enum):
        return field.text()
    if isinstance(default, bool):
        return field.of_type(bool)
    return field.optional(Node.whole) if name == "turn_seconds" else field.whole()


def _changed(rules: Ruleset, name: str, value: Any) -> Ruleset:
    return attrs.evolve(rules, **{name: value})
