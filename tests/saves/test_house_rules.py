"""House rules are saved by name and fields, and come back as they were or not at all."""

import dataclasses
import enum
import json
import sys
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal, NamedTuple

import attrs
import pytest

import rummikub_core as rk

from .samples import AFTER_13, GONE, HOUSE, TWIST, Banned, Phase, Span, assert_round_trip, edited, refusal


class Side(enum.Flag):
    LEFT = 1
    RIGHT = 2


class Pair(NamedTuple):
    one: int
    other: int


@attrs.frozen
class Tree:
    branches: "tuple[Tree | Span, ...]" = ()


class Lenient:
    __slots__ = ()

    def check(self, turn):
        return ()


def rule_class(hint, **options):
    kind = attrs.make_class("Rule", {"value": attrs.field(type=hint, **options)}, bases=(Lenient,), frozen=True)
    kind.name, kind.__module__ = "rule", __name__
    return kind


def rules_with(*house_rules):
    return rk.Ruleset(house_rules=house_rules)


def save_with(value):
    return edited(rk.Ruleset(), {"rules.house_rules": [{"name": "rule", "fields": {"value": value}}]})


def nested(depth):
    return (nested(depth - 1),) if depth else 0


@pytest.mark.parametrize(
    ("hint", "value", "written"),
    [
        (int, 2**128, 2**128),
        (float, 0.1, 0.1),
        (float, 3, 3),
        (str, "für", "für"),
        (bool, True, True),
        (int | None, None, None),
        (int | str, "1", "1"),
        (int | str, 1, 1),
        (int | float, 2.0, 2.0),
        (None, (1, ("a", None), 2.5), [1, ["a", None], 2.5]),
        (Any, (), []),
        ("Unknown", (1,), [1]),
        ("tuple[Phase, ...]", (Phase.LATER,), ["LATER"]),
        (tuple[int, rk.Color], (1, rk.Color.RED), [1, "red"]),
        (Sequence[Span], (Span(1, 2),), [{"low": 1, "high": 2}]),
        (frozenset[int], frozenset([1, 3, 10]), [1, 10, 3]),
        (Annotated[Phase, "note"], Phase.OPENING, "OPENING"),
        (Side, Side.LEFT | Side.RIGHT, 3),
        (Literal["a", 1], 1, 1),
        (Literal[Phase.LATER], Phase.LATER, "LATER"),
        (rk.Tile, rk.Tile("cyan", 26), "c26"),
        (rk.Rack, rk.Rack.parse("j r1"), "r1 j"),
        (rk.Set, rk.Set.parse("r7 j=7 j=7"), "r7 j=7 j=7"),
        (rk.Table, rk.Table.parse("r1-3"), "r1 r2 r3"),
        (rk.Tile, rk.Tile.parse("jm", rules=TWIST.rules), "jm"),
        (rk.Set, rk.Set.parse("r12 r13 r1", rules=AFTER_13), "r12 r13 r1"),
        (rk.Table, TWIST.table, "b2 jd b5 | o2 o3 jm o3 o2"),
        (Tree, Tree((Span(1), Tree())), {"branches": [{"low": 1, "high": 13}, {"branches": []}]}),
    ],
)
def test_values_survive(hint, value, written):
    kind = rule_class(hint)
    rules = rules_with(kind(value))
    assert json.loads(rk.dumps(rules))["rules"]["house_rules"] == [{"name": "rule", "fields": {"value": written}}]
    assert repr(assert_round_trip(rules, [kind]).house_rules) == repr(rules.house_rules)


@pytest.mark.parametrize(
    ("hint", "value", "options"),
    [
        (None, Phase.LATER, {"default": Phase.OPENING}),
        (None, Span(3), {"default": Span(1)}),
        (None, rk.Color.RED, {"converter": rk.Color}),
        (str, rk.Color.RED, {}),
    ],
)
def test_a_default_or_a_converter_will_do_for_an_annotation(hint, value, options):
    kind = rule_class(hint, **options)
    assert_round_trip(rules_with(kind(value)), [kind])


@pytest.mark.parametrize(
    ("hint", "value", "options", "expected"),
    [
        (Any, Decimal(1), {}, "a Decimal does not fit JSON"),
        (Any, len, {}, "does not fit JSON"),
        (float, float("inf"), {}, "NaN and infinity"),
        (int, 10**100, {}, "more than 100 digits"),
        (str, "\udc00", {}, "lone surrogate"),
        (int, "3", {}, "expected a whole number, not text"),
        (Any, nested(27), {}, "nested too deeply"),
        (Any, Span(1), {}, "annotated with an attrs class"),
        (Any, rk.Color.RED, {}, "'value' would come back changed"),
        (Any, frozenset([1]), {}, "'value' would come back changed"),
        (frozenset, frozenset([rk.Color.RED]), {}, "'value' would come back changed"),
        (Pair, Pair(1, 2), {}, "'value' would come back changed"),
        (str | rk.Tile, rk.JOKER, {}, "'value' would come back changed"),
        (int, 1, {"converter": lambda value: value + 1}, "'value' would come back changed"),
    ],
)
def test_what_cannot_come_back_is_refused_by_dumps(hint, value, options, expected):
    with pytest.raises(rk.SaveError, match=f"^House rule 'rule' cannot be saved: .*{expected}"):
        rk.dumps(rules_with(rule_class(hint, **options)(value)))


def test_the_deepest_value_that_is_saved_fits_in_a_record():
    kind = rule_class(Any)
    assert_round_trip(rk.Record(rk.GameState.deal(2, seed=1, rules=rules_with(kind(nested(26))))), [kind])


@pytest.mark.parametrize(
    ("decorate", "expected"),
    [(dataclasses.dataclass(frozen=True), "not an attrs class"), (attrs.frozen(eq=False), "not come back equal")],
)
def test_a_class_that_cannot_come_back_is_refused_by_dumps(decorate, expected):
    with pytest.raises(rk.SaveError, match=expected):
        rk.dumps(rules_with(decorate(type("Rule", (Lenient,), {"name": "rule"}))()))


def test_two_classes_cannot_share_a_name():
    with pytest.raises(rk.SaveError, match="several house-rule classes have the name 'rule'"):
        rk.dumps(rules_with(rule_class(int)(1), rule_class(int)(2)))


@attrs.frozen
class NamedByField(Lenient):
    name: str
    _secret: int = 0
    double: int = attrs.field(init=False, default=attrs.Factory(lambda self: self._secret * 2, takes_self=True))


@attrs.frozen
class NamedByProperty(Lenient):
    most: int = 1

    @property
    def name(self):
        return f"at-most-{self.most}"


def test_names_from_fields_and_properties_and_one_class_used_twice():
    rules = rules_with(NamedByField("mine", 4), NamedByProperty(2), Banned(), NamedByProperty(3))
    assert_round_trip(rules, [NamedByProperty, Banned, Banned, NamedByField])
    assert "Unknown house rule 'mine'" in refusal(rk.dumps(rules), rk.Ruleset, [NamedByProperty])


def test_the_caller_must_hand_in_the_class():
    assert refusal(rk.dumps(HOUSE), rk.Ruleset, []) == (
        "$.rules.house_rules[0].name: Unknown house rule 'banned'. Pass its class to loads() in house_rules."
    )
    assert "Did you mean 'banned'?" in refusal(edited(HOUSE, {"rules.house_rules.0.name": "baned"}), rk.Ruleset)


def test_nothing_that_a_save_names_is_imported():
    assert "Unknown house rule" in refusal(edited(HOUSE, {"rules.house_rules.0.name": "this.s"}), rk.Ruleset)
    assert "this" not in sys.modules


def test_a_name_in_another_case_and_missing_fields():
    text = edited(HOUSE, {"rules.house_rules.0.name": " Banned ", "rules.house_rules.0.fields": GONE})
    assert rk.loads(text, rk.Ruleset, house_rules=[Banned]).house_rules == (Banned(),)


@pytest.mark.parametrize(
    ("hint", "written", "expected"),
    [
        (int, True, ": expected a whole number"),
        (int | None, "x", ": expected a whole number"),
        (tuple[int, int], [1], ": the list must have 2 items"),
        (Phase, "latr", ": Unknown Phase 'latr'. Did you mean 'LATER'?"),
        (Side, 4, ": the number is no combination of Side"),
        (Literal[1, 2], True, ": expected one of 1, 2"),
        (Literal["all"], "al", ": Unknown option 'al'"),
        (Span, {"high": 1}, ": the field 'low' is missing"),
        (rk.Tile, "r1 r2", ": 'r1 r2' is not one tile"),
        (Any, [[0] * 5000] * 21, "[19][4979]: the house rules hold more than the limit of 100000 values"),
    ],
)
def test_a_value_must_fit_its_annotation(hint, written, expected):
    message = refusal(save_with(written), rk.Ruleset, [rule_class(hint)])
    assert message.startswith(f"$.rules.house_rules[0].fields.value{expected}")


@pytest.mark.parametrize(
    ("options", "written", "expected"),
    [
        ({"validator": attrs.validators.ge(0)}, -1, "Rule raised ValueError: 'value' must be >= 0: -1"),
        ({"converter": lambda value: {}[value]}, 5, "Rule raised KeyError"),
        ({"converter": lambda value: {}[value]}, "\x1b" * 9000, "Rule raised KeyError: \\x1b"),
        ({"converter": list}, [1], "Rule raised TypeError: unhashable"),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_constructor_that_raises(options, written, expected):
    message = refusal(save_with(written), rk.Ruleset, [rule_class(Any, **options)])
    assert message.startswith(f"$.rules.house_rules[0].fields: {expected}")
