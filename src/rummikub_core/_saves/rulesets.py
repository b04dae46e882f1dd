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
        default = getattr(STANDARD, name)
        if not (name == "turn_seconds" and field.value is None):
            field.of_type(str if isinstance(default, enum.Enum) else type(default))
        if field.value != getattr(rules, name):
            rules = field.call(_changed, rules, name, field.value)
    return rules


def _changed(rules: Ruleset, name: str, value: Any) -> Ruleset:
    return attrs.evolve(rules, **{name: value})
