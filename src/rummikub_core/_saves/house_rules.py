"""House rules in a save: a name, and fields as plain JSON.

The caller hands in the classes. Their annotations, and never the save, say what each value becomes.
"""

from __future__ import annotations

import enum
import math
import sys
from collections import abc
from collections.abc import Callable, Iterable
from functools import lru_cache
from types import NoneType, SimpleNamespace, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

import attrs

from .._base.errors import RummikubError, SaveError
from .._base.guards import printable, quote, require_items, wrong_type
from .._rules.house_rules import MAX_HOUSE_RULES, AnyHouseRule, has_any_method
from .._table.rack import Rack
from .._table.sets import Set
from .._table.table import Table
from .._tiles.counts import MAX_TILES
from .._tiles.tile import Tile
from .json_text import MAX_DEPTH, MAX_DIGITS, one_line
from .node import Node
from .values import LARGEST_RULES, read_set, read_table_text

Classes: TypeAlias = tuple[type, ...]

MAX_HOUSE_VALUES = 100_000
"""Values in the fields of a save's house rules. Notation counts one for each character."""

_NOTATION = (Tile, Set, Rack, Table)
_TUPLES = (tuple, abc.Sequence, abc.Collection, abc.Iterable)
_SETS = (frozenset, abc.Set)
_DEEPEST = MAX_DEPTH - 6  # in a record, the fields of a house rule are already six levels down
_LONGEST_REASON = 120


def require_classes(house_rules: Iterable[object]) -> Classes:
    """Check the ``house_rules`` argument of `loads`."""
    classes = []
    for kind in require_items(house_rules, "house_rules", MAX_TILES, "a list of classes"):
        if not (isinstance(kind, type) and attrs.has(kind) and has_any_method(kind)):
            raise wrong_type("Each of house_rules", "a house rule's attrs class (the class, not an instance)", kind)
        classes.append(kind)
    return tuple(dict.fromkeys(classes))


def write_house_rules(rules: abc.Sequence[AnyHouseRule]) -> list[dict[str, Any]]:
    """Write house rules, and load each to be sure that it comes back."""
    classes, reader = tuple(dict.fromkeys(map(type, rules))), _ValueReader()
    places = [Node(rule, f"House rule {quote(rule.name)} cannot be saved: $") for rule in rules]
    for place in places:
        place.require(attrs.has(type(place.value)), "it is not an attrs class. Declare it with @attrs.frozen")
    written = []
    for rule, place in zip(rules, places, strict=True):
        written.append({"name": str.__str__(rule.name), "fields": _write_fields(Node(rule, "fields", place))})
        loaded = _read_rule(Node(written[-1], place.path), classes, reader)
        if field := _changed_field(rule, loaded):
            advice = "Annotate it with its exact type, defined at the top level of a module"
            raise place.error(f"the field {quote(field)} would come back changed. {advice}")
        place.require(
            loaded == rule, "it would not come back equal. It must compare by the fields that it is made from"
        )
    return written


def read_house_rules(node: Node, classes: Classes) -> list[AnyHouseRule]:
    """Construct each house rule from one of the caller's classes."""
    reader = _ValueReader()
    return [_read_rule(item, classes, reader) for item in node.items(MAX_HOUSE_RULES)]


def _read_rule(node: Node, classes: Classes, reader: _ValueReader) -> AnyHouseRule:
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


def _construct(fields: Node, kind: type, reader: _ValueReader) -> AnyHouseRule:
    rule: AnyHouseRule = reader.instance(fields, kind)
    _guarded(fields, kind, lambda: (rule.name, hash(rule)))
    return rule


def _write_fields(node: Node, depth: int = 0) -> dict[str, Any]:
    """Write the fields of an attrs instance."""
    return {
        field.alias: _write(Node(getattr(node.value, field.name), field.alias, node), depth + 1)
        for field in attrs.fields(type(node.value))
        if field.init
    }


def _write(node: Node, depth: int) -> Any:
    value = node.value
    if isinstance(value, enum.Enum):
        return _write_member(value)
    if isinstance(value, _NOTATION):
        return str(value)
    if isinstance(value, (tuple, frozenset)) or attrs.has(type(value)):
        node.require(depth <= _DEEPEST, "the value is nested too deeply to be saved")
    if isinstance(value, (tuple, frozenset)):
        items = [_write(Node(item, index, node), depth + 1) for index, item in enumerate(value)]
        return items if isinstance(value, tuple) else sorted(items, key=one_line)
    if attrs.has(type(value)):
        return _write_fields(node, depth)
    if type(value) is float:
        node.require(math.isfinite(value), "NaN and infinity do not fit JSON")
    elif type(value) is int:
        node.require(abs(value) < 10**MAX_DIGITS, f"the number has more than {MAX_DIGITS} digits")
    elif type(value) not in (str, bool, NoneType):
        raise node.error(
            f"a {type(value).__name__} does not fit JSON. Use numbers, text, flags, None, tiles, enums, tuples, "
            "frozensets or frozen attrs classes"
        )
    return value


def _write_member(member: enum.Enum) -> Any:
    """Prefer the name, since the values that ``auto()`` numbers change when a member is added."""
    return member.value if isinstance(member, (enum.StrEnum, enum.Flag)) else member.name


class _ValueReader:
    """Reads the fields of one save's house rules, and holds all of them together to a limit."""

    def __init__(self) -> None:
        self._left = MAX_HOUSE_VALUES

    def instance(self, node: Node, kind: type) -> Any:
        """Construct an attrs class. A missing field takes its default."""
        types = _field_types(kind)
        required = [field.alias for field in attrs.fields(kind) if field.init and field.default is attrs.NOTHING]
        values = {name: self._read(field, types[name]) for name, field in node.fields(required, types).items()}
        return _guarded(node, kind, lambda: kind(**values))

    def _spend(self, node: Node, values: int) -> None:
        self._left -= values
        node.require(self._left >= 0, f"the house rules hold more than the limit of {MAX_HOUSE_VALUES} values")

    def _read(self, node: Node, hint: Any) -> Any:
        self._spend(node, 1)
        origin, arguments = get_origin(hint) or hint, get_args(hint)
        if origin in (Union, UnionType):
            return self._one_of(node, arguments)
        if origin is Literal:
            return _literal(node, arguments)
        if origin in _TUPLES or origin in _SETS:
            if origin is tuple and arguments and arguments[-1] is not ...:
                return tuple(map(self._read, node.exactly(len(arguments)), arguments))
            items = self._items(node, arguments[0] if arguments else Any)
            return _guarded(node, frozenset, lambda: frozenset(items)) if origin in _SETS else items
        if origin in _NOTATION:
            self._spend(node, len(node.text()))
            if origin in (Set, Table):
                return read_set(node) if origin is Set else read_table_text(node)
            return node.call(origin.parse, node.value, rules=LARGEST_RULES)
        if isinstance(origin, enum.EnumType):
            return _member(node, origin)
        if isinstance(origin, type) and attrs.has(origin):
            return self.instance(node, origin)
        return self._plain(node, origin)

    def _items(self, node: Node, hint: Any) -> tuple[Any, ...]:
        return tuple([self._read(item, hint) for item in node.items(MAX_TILES)])

    def _plain(self, node: Node, kind: Any) -> Any:
        found = type(node.value)
        if kind is int:
            return node.whole()
        if kind in (str, bool, NoneType) or (kind is float and found is not int):
            node.of_type(kind)
        node.require(found is not dict, "an object fits only a field that is annotated with an attrs class")
        if found is list:
            return self._items(node, Any)
        return node.text() if found is str else node.value

    def _one_of(self, node: Node, hints: tuple[Any, ...]) -> Any:
        if node.value is None and NoneType in hints:
            return None
        if type(node.value) is float and float in hints:
            return node.value  # before int can take a whole one
        *others, last = [hint for hint in hints if hint is not NoneType]
        for hint in others:
            try:
                return self._read(node, hint)
            except SaveError:
                continue
        return self._read(node, last)


def _literal(node: Node, options: tuple[Any, ...]) -> Any:
    written = [_write_member(option) if isinstance(option, enum.Enum) else option for option in options]
    for option, form in zip(options, written, strict=True):
        if type(form) is type(node.value) and form == node.value:
            return option
    names = {form: option for option, form in zip(options, written, strict=True) if isinstance(form, str)}
    node.require(names, f"expected one of {', '.join(map(str, written))}")
    return node.choice(names, "option")


def _member(node: Node, kind: Any) -> Any:
    if issubclass(kind, enum.Flag):
        # Python remembers each new combination, so only those of known members are let through.
        bits, known = node.whole(), sum(member.value for member in kind)
        node.require(not bits & ~known, f"the number is no combination of {kind.__name__}")
        return kind(bits)
    return node.choice({_write_member(member): member for member in kind}, kind.__name__)


def _guarded(node: Node, kind: type, run: Callable[[], Any]) -> Any:
    """Run a house rule's own code, which may raise anything."""
    try:
        return run()
    except Exception as error:
        reason = next((each for each in error.args if isinstance(each, str)), "")
        problem = f"{kind.__name__} raised {type(error).__name__}: {reason}".removesuffix(": ")
        raise node.error(printable(problem, _LONGEST_REASON)) from None


def _survives(old: Any, new: Any) -> bool:
    """Say whether a value came back equal and of its own type, so that ``is`` and attributes work as they did."""
    if not isinstance(new, type(old)):
        return False
    if isinstance(old, tuple):
        return len(old) == len(new) and all(map(_survives, old, new))
    if isinstance(old, frozenset):
        twins = {item: item for item in new}
        return old == new and all(_survives(item, twins[item]) for item in old)
    if attrs.has(type(old)) and not isinstance(old, _NOTATION):
        return _changed_field(old, new) is None and bool(old == new)
    return bool(old == new)


def _changed_field(old: Any, new: Any) -> str | None:
    """Name the first field of an attrs instance that did not survive."""
    kind: type = type(old)
    types = _field_types(kind)
    for field in attrs.fields(type(old)):
        if field.init:
            was, now = getattr(old, field.name), getattr(new, field.name)
            # A field declared as plain text may hold a colour, and asks for no more than its text back.
            if not (was == now if types[field.alias] is str else _survives(was, now)):
                return str(field.alias)
    return None


@lru_cache(maxsize=256)
def _field_types(kind: type) -> dict[str, Any]:
    """Give the type of each field that the constructor takes, by its name there. An unknown type is ``Any``."""
    names: dict[str, Any] = {}
    for base in reversed(kind.__mro__):
        names |= getattr(sys.modules.get(base.__module__), "__dict__", {})
        names |= {name: value for name, value in vars(base).items() if isinstance(value, type)}
    names[kind.__name__] = kind
    return {field.alias: _type_of(field, names) for field in attrs.fields(kind) if field.init}


def _type_of(field: attrs.Attribute[Any], names: dict[str, Any]) -> Any:
    if field.type is not None:
        holder = SimpleNamespace(__annotations__={"field": field.type})
        try:
            return get_type_hints(holder, names)["field"]
        except (NameError, AttributeError, SyntaxError, TypeError):
            pass  # a name that is local, or imported only for type checkers
    default = field.default
    has_telling_default = default is not attrs.NOTHING and (isinstance(default, enum.Enum) or attrs.has(type(default)))
    return type(default) if has_telling_default else Any
