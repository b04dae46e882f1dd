"""House rules in a save: a name and fields. The classes come from the caller."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import attrs

from .._counts import MAX_TILES
from .._errors import RummikubError, SaveError
from .._guards import quote, require_items, wrong_type
from .._rules import MAX_HOUSE_RULES, HouseRule
from .house_values import ValueReader, changed_field, guarded, write_fields
from .node import Node

Classes: TypeAlias = tuple[type, ...]


def require_classes(house_rules: Iterable[object]) -> Classes:
    """Check the ``house_rules`` argument of `loads`."""
    classes = []
    for kind in require_items(house_rules, "house_rules", MAX_TILES, "a list of classes"):
        if not (isinstance(kind, type) and attrs.has(kind) and callable(getattr(kind, "check", None))):
            raise wrong_type("Each of house_rules", "a house rule's attrs class (the class, not an instance)", kind)
        classes.append(kind)
    return tuple(dict.fromkeys(classes))


def write_house_rules(rules: tuple[HouseRule, ...]) -> list[dict[str, Any]]:
    """Write house rules, and load each to be sure that it comes back."""
    classes, reader = tuple(dict.fromkeys(map(type, rules))), ValueReader()
    places = [Node(rule, f"House rule {quote(rule.name)} cannot be saved: $") for rule in rules]
    for place in places:
        place.require(attrs.has(type(place.value)), "it is not an attrs class. Declare it with @attrs.frozen")
    written = []
    for rule, place in zip(rules, places, strict=True):
        written.append({"name": str.__str__(rule.name), "fields": write_fields(Node(rule, "fields", place))})
        loaded = _read_rule(Node(written[-1], place.path), classes, reader)
        if field := changed_field(rule, loaded):
            advice = "Annotate it with its exact type, defined at the top level of a module"
            raise place.error(f"the field {quote(field)} would come back changed. {advice}")
        place.require(
            loaded == rule, "it would not come back equal. It must compare by the fields that it is made from"
        )
    return written


def read_house_rules(node: Node, classes: Classes) -> list[HouseRule]:
    """Construct each house rule from one of the caller's classes."""
    reader = ValueReader()
    return [_read_rule(item, classes, reader) for item in node.items(MAX_HOUSE_RULES)]


def _read_rule(node: Node, classes: Classes, reader: ValueReader) -> HouseRule:
    parts = node.fields(["name"], ["fields"])
    name, fields = parts["name"].text(), parts.get("fields") or Node({}, "fields", node)
    known = {kind: text for kind in classes if isinstance(text := getattr(kind, "name", None), str)}
    found = [_construct(fields, kind, reader) for kind, text in known.items() if text == name]

    # Where the name is a field or a property, only an instance can tell it.
    refusals = []
    for kind in [] if found else [kind for kind in classes if kind not in known]:
        try:
            rule = _construct(fields, kind, reader)
        except SaveError as error:
            refusals.append(f" {kind.__name__} does not fit: {error}")
        else:
            found += [rule] if rule.name == name else []

    if not found:
        try:
            meant = parts["name"].choice({text: text for text in known.values()}, "house rule")
        except RummikubError as error:
            advice = "Pass its class to loads() in house_rules."
            raise SaveError(
                f"{str(error).removesuffix(' Choose from: nothing.')} {advice}{''.join(refusals[:1])}"
            ) from None
        found = [_construct(fields, kind, reader) for kind, text in known.items() if text == meant]
    parts["name"].require(len(found) == 1, f"several house-rule classes have the name {quote(name)}")
    return found[0]


def _construct(fields: Node, kind: type, reader: ValueReader) -> HouseRule:
    rule: HouseRule = reader.instance(fields, kind)
    guarded(fields, kind, lambda: (rule.name, hash(rule)))
    return rule
