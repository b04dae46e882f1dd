"""The values that the fixtures hold, and ways to damage a save."""

import enum
import json
from pathlib import Path
from typing import ClassVar

import attrs
import pytest

import rummikub_core as rk

FIXTURES = Path(__file__).parent / "fixtures"


class Phase(enum.Enum):
    OPENING = enum.auto()
    LATER = enum.auto()


@attrs.frozen
class Span:
    low: int
    high: int = 13


@attrs.frozen
class Banned:
    name: ClassVar[str] = "banned"
    tiles: frozenset[rk.Tile] = frozenset()
    colors: tuple[rk.Color, ...] = ()
    phase: Phase | None = None
    span: Span = Span(1)

    def check(self, turn):
        if found := sorted(self.tiles.intersection(turn.played)):
            yield rk.Violation(code="banned_tile", message="Verboten für alle", tiles=found)


@attrs.frozen
class Corner:
    name: ClassVar[str] = "corner"

    def extra_sets(self, rules):
        return ["r12 r13 r1", "r13 r1 r2", "r12 r13 r1 r2", "r5 r7 r9", "k4 b5 k6"]


BANNED = Banned(frozenset(rk.Rack.parse("r13 j b2")), (rk.Color.BLUE,), Phase.LATER, Span(2, 9))
HOUSE = rk.Ruleset(initial_meld=25, turn_seconds=None, joker_release="rack_or_table", house_rules=[BANNED])

START = rk.GameState.from_position(
    table="r4 r5 j",
    racks=["b10 b11 b12 r3 k1", "o7 k7 b7 r7", "k12 k13"],
    pool="o1 o2 b5",
    melded=[False, True, False],
    rules=rk.edition("lemada-2019"),
)
RECORD = rk.Record(
    START,
    [
        rk.Play("r4 r5 j | b10 b11 b12"),
        rk.Draw(),
        rk.Forfeit(touched=True),
        rk.Play([["r3", "r4", "r5", "j"], [], ["b12", "b11", "b10"]]),
        rk.Pass(),
        rk.Resign(2),
        rk.Pass(),
        rk.Pass(),
    ],
)
STATES = list(RECORD.states())
MIDDLE, END = STATES[5], STATES[-1]

TWIST = rk.GameState.from_position(
    table="b2 jd b5 | o2 o3 jm o3 o2",
    racks=["r4 r5 jc k7 jd", "jm j k1"],
    pool="jc",
    melded=[True, False],
    rules=attrs.evolve(rk.edition("twist"), pool_end="last_turn", unmelded_penalty=100, jokers_per_set=2),
)
LAST_TURNS = TWIST.play([*TWIST.table, "r4 r5 jc k7"]).draw()
AFTER_13 = rk.Ruleset(one_after_highest=True)

SAMPLES = {
    "ruleset": attrs.evolve(rk.edition("sabra"), blocked_scoring="racks"),  # as the preset was when it was stored
    "ruleset_with_house_rule": HOUSE,
    "table": rk.Table.parse("r7 j=7 j=7 | k1 k2 k3 | b9 o9 k9"),
    "move": rk.Play([["r5", "j=6", "c26"], [], ["k1"]]),
    "verdict_legal": START.view(0).check("r4 r5 j | b10 b11 b12"),
    "verdict_illegal": START.view(0).check([["r4", "r5", "j"], [], ["b10", "b12", "b13"]]),
    "verdict_too_low": rk.check_turn("", "r1 r2 r3", "r1 r2 r3 k5", melded=False),
    "verdict_house_rule": rk.check_turn("", "r11 r12 r13", "r11 r12 r13", melded=False, rules=HOUSE),
    "view": MIDDLE.view(1),
    "view_over": END.view(1),
    "spectator_view": END.view(None),
    "state": MIDDLE,
    "state_over": END,
    "record": RECORD,
    "match": rk.Match(3, 4, rules=END.rules).add(END.result).add(START.resign(0).resign(1).result),
    "event": MIDDLE.log[0],
    "result": rk.RoundResult(winners=[0, 2], scores=[108, -8, 0], blocked=True),
    "solution": rk.solve("r1-3", "r4 k9", melded=True),
    "match_to_a_target": rk.Match(3, target=200).add(END.result),
    "state_twist": LAST_TURNS,
    "view_twist": LAST_TURNS.view(1),
    "table_one_after_13": rk.Table.parse("r12 r13 r1 | b12 b13 j", rules=AFTER_13),
}

CORNER = rk.GameState.from_position(
    table="j r1 r2 | k4 j k6",
    racks=["r12 r5 r7 r9 b1", "k1 b5"],
    melded=[True, True],
    rules=rk.Ruleset(house_rules=[Corner()]),
)
HIGH_TO_LOW = rk.GameState.from_position(racks=["r7 r6 r5 j k9", "r8 b1"], melded=[True, True])
EVERY_SAMPLE = SAMPLES | {
    "violation": SAMPLES["verdict_illegal"].violations[0],
    "step": rk.steps("r4-8", "r4-6 | r6-8")[0],
    "board": rk.Board.of(START.view(0)).lay_out("r4 r5 j=6 | b10 b11"),
    "move_from_version_1": rk.Play("r7 r6 r5 j", from_version_1=True),
    "record_with_a_joker": rk.Record(HIGH_TO_LOW, [rk.Play("r7 r6 r5 j")]),
    "table_with_extra_sets": CORNER.table,
    "state_with_extra_sets": CORNER,
}
"""With what version 1 could not hold, and so has no fixture."""

GONE = object()


def load(text, kind):
    return rk.loads(text, kind, house_rules=[Banned, Corner])


def assert_round_trip(value, house_rules=(Banned, Corner)):
    text = rk.dumps(value)
    loaded = rk.loads(text, type(value), house_rules=house_rules)
    assert loaded == value
    assert hash(loaded) == hash(value)
    assert rk.dumps(loaded) == text
    return loaded


def edited(value, changes):
    """The save of a value, with the fields at dotted paths replaced, or removed by GONE."""
    document = json.loads(rk.dumps(value))
    for path, new in changes.items():
        *parents, last = [int(step) if step.isdigit() else step for step in path.split(".")]
        holder = document
        for step in parents:
            holder = holder[step]
        if new is GONE:
            del holder[last]
        else:
            holder[last] = new
    return json.dumps(document)


def assert_holds_all_of(value, old_save):
    """Check that the save of a value has each field of a save of version 1, unchanged."""
    old = json.loads(old_save) | {"version": 2}
    assert within(old, json.loads(rk.dumps(value))) == old


def within(old, new):
    """`new` without the keys that have been added since `old`."""
    if isinstance(old, dict):
        return {key: within(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def refusal(text, kind, house_rules=(Banned, Corner)):
    with pytest.raises(rk.SaveError) as caught:
        rk.loads(text, kind, house_rules=house_rules)
    message = str(caught.value)
    assert message.isprintable()
    assert len(message) < 600
    return message
