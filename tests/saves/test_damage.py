"""Saves that are valid JSON, but not true."""

import json
from contextlib import suppress

import attrs
import pytest

import rummikub_core as rk
from rummikub_core import bots
from rummikub_core._game import sampling

from .samples import END, EVERY_SAMPLE, GONE, MIDDLE, SAMPLES, START, assert_round_trip, edited, load, refusal

DRAW = {"seat": 0, "move": {"type": "draw"}, "played": "", "drawn": 1}
PASS = {"seat": 0, "move": {"type": "pass"}, "played": "", "drawn": 0}
BY_RACKS = rk.GameState.from_position(racks=["r5", "b9", "k10 k11"], melded=[True] * 3, passes=3)
OUT = rk.GameState.from_position(racks=["r1-3", "b9", "k10 k11"], melded=[True] * 3).play("r1-3")
VALUES = EVERY_SAMPLE | {"start": START, "by_racks": BY_RACKS.view(1), "out": OUT, "out_view": OUT.view(1)}

DAMAGE = [
    ("table", {"format": "chess"}, "$: this is not a save of ours"),
    ("table", {"format": GONE}, "$: this is not a save of ours"),
    ("table", {"version": 3, "novelty": 1}, "$.version: the save's version is 3, and this release reads up to 2"),
    ("table", {"version": 0}, "$.version: versions start at 1"),
    ("table", {"version": True}, "$.version: expected a whole number, not true or false"),
    ("table", {"version": GONE}, "$: the field 'version' is missing"),
    ("table", {"type": "tabel"}, "$.type: Unknown type of save 'tabel'. Did you mean 'table'?"),
    ("table", {"type": "state"}, "$.type: this is the save of a state, not of a table"),
    ("table", {"table": GONE}, "$: the field 'table' is missing"),
    ("table", {"TABLE": []}, "$: the field 'table' is given twice"),
    ("table", {"table.1": "k1 k2 k4"}, "$.table[1]: The set (k1 k2 k4) has a gap"),
    ("table", {"table.1": ""}, "$.table[1]: The set () has 0 tiles"),
    ("table", {"table": ["r1-3"] * 5}, "$.table: Found 5 copies of r1"),
    ("ruleset", {"rules.initial_mled": 3}, "$.rules: Unknown field 'initial_mled'. Did you mean 'initial_meld'?"),
    ("ruleset", {"rules.colors": 9}, "$.rules.colors: colors must be from 3 to 8, not 9"),
    ("ruleset", {"rules.colors": 4.5}, "$.rules.colors: expected a whole number"),
    ("ruleset", {"rules.timeout_penalty": True}, "$.rules.timeout_penalty: expected a whole number"),
    ("ruleset", {"rules.joker_release": "fre"}, "$.rules.joker_release: Unknown joker_release 'fre'. Did you mean"),
    ("move", {"move.rows.0": "r5 x"}, "$.move.rows: 'x' "),
    ("move", {"move.type": "draw"}, "$.move: Unknown field 'rows'"),
    ("state", {"racks.1": "r7 r7 r7"}, "$.racks[1]: with the tiles before it, this is more than the box holds"),
    ("state", {"pool": "g1"}, "$.pool: with the tiles before it"),
    ("state", {"pool": "j=3"}, "$.pool: expected at most 5000 loose tiles"),
    ("state", {"racks": ["r1"]}, "$.racks: The number of players must be from 2 to 4, not 1"),
    ("state", {"racks": ["r1", "", ""]}, "$.racks: several racks are empty"),
    ("state", {"table.0": "g1 g2 g3"}, "$.table[0]: 'g1' is not in this box"),
    ("state", {"melded": [True]}, "$.melded: the list must have 3 items, not 1"),
    ("state", {"current": 3}, "$.current: the number must be from 0 to 2, not 3"),
    ("state", {"resigned": [2]}, "$.current: current is seat 2, which has resigned"),
    ("state", {"resigned": [0, 0]}, "$.resigned: a seat is listed twice"),
    ("state", {"resigned": [0, 1, 2]}, "$.resigned: Every seat has resigned"),
    ("start", {"passes": 1}, "$.passes: passes must be 0 while the pool has tiles"),
    ("state", {"result": {"winners": [0], "scores": [0, 0, 0], "blocked": True}}, "$.result: the round is not over"),
    ("state_over", {"result": None}, "$.result: the round is over, so it must have a result"),
    ("view", {"seat": 3}, "$.seat: the number must be from 0 to 2"),
    ("view", {"rack": "r1"}, "$.rack: the rack does not have the size"),
    ("view", {"rack": "j j r1 r2 r6"}, "$.rack: with the tiles before it"),
    ("view", {"rack_sizes.0": 100}, "$.rack_sizes: the racks hold more tiles than the box has left"),
    ("view", {"pool_size": 90}, "$.pool_size: the pool holds more tiles than the box has left"),
    ("spectator_view", {"rack": "r1"}, "$: Unknown field 'rack'"),
    ("record", {"start.current": 5}, "$.start.current: the number must be"),
    ("record", {"moves.5.seat": -1}, "$.moves[5].seat: the number must be"),
    ("record", {"moves": [{"type": "draw"}] * 100_001}, "$.moves: the list has 100001 items"),
    ("match", {"players": 5}, "$.players: The number of players must be from 2 to 4"),
    ("match", {"rounds": 1}, "$.results: the list has 2 items, and may have at most 1"),
    ("match", {"results.0.scores": [1, -1]}, "$.results[0].scores: the list must have 3 items"),
    ("match", {"results.0.winners": []}, "$.results[0].winners: a round has at least one winner"),
    ("verdict_legal", {"legal": False}, "$.legal: a verdict is legal exactly when"),
    ("verdict_legal", {"table": None}, "$.table: a legal verdict has a table"),
    ("verdict_illegal", {"violations.0.code": ""}, "$.violations[0].code: A violation's code cannot be empty"),
    ("verdict_illegal", {"violations.0.message": "\ud800"}, "$.violations[0].message: the text has a lone surrogate"),
    ("view_over", {"result.winners": [2]}, "$.result: the result has seat 2 as a winner, but it has resigned"),
    ("state", {"last_turns": 1}, "$.last_turns: There are last_turns only with pool_end='last_turn' and an empty"),
    ("state_twist", {"last_turns": 3}, "$.last_turns: last_turns must be from 0 to 2, not 3"),
    ("view_twist", {"last_turns": 0}, "$.result: the round is over, so it must have a result"),
    ("state_twist", {"rules.joker_release": "rack"}, "$.rules: joker_release must be 'free' in a box that has"),
    ("state_twist", {"rules.mirror_jokers": 1}, "$.racks[1]: with the tiles before it"),
    ("state_twist", {"rules.jokers_per_set": 0}, "$.rules.jokers_per_set: jokers_per_set must be from 1"),
    ("state", {"table.0": "r4 jd r7"}, "$.table[0]: 'jd' is not in this box"),
    ("table_one_after_13", {"table.0": "r13 r1 r2"}, "$.table[0]: The set (r13 r1 r2)"),
    ("match_to_a_target", {"target": GONE}, "$.rounds: a match needs rounds, a target or both"),
    ("match", {"target": 5}, "$.results: There are 2 results, but round 1 reached the target"),
    ("result", {"scores": [1]}, "$.scores: a round has at least 2 seats"),
    ("result", {"winners": [3]}, "$.winners[0]: the number must be from 0 to 2, not 3"),
    ("solution", {"played": "k9"}, "$.played: the played tiles are not all on the table"),
    ("event", {"type": "move"}, "$.type: this is the save of a move, not of an event"),
    ("event", {"drawn": -1}, "$.drawn: the number must be from 0"),
    ("record", {"moves.0.joker_sets": []}, "$.moves[0].joker_sets: the list must have 1 items, not 0"),
    ("record", {"moves.0.joker_sets.0": "b4 b5 j=6"}, "$.moves[0].joker_sets[0]: the set must have the tiles of its"),
    ("record", {"moves.1.joker_sets": []}, "$.moves[1]: Unknown field 'joker_sets'"),
    ("move", {"move.joker_sets": []}, "$.move: Unknown field 'joker_sets'"),
    ("move", {"move.from_version_1": 1}, "$.move.from_version_1: expected true or false"),
    ("step", {"target": 2}, "$.target: there is no row with this index"),
    ("step", {"rows.0.set": "b1-3"}, "$.rows[0].set: the set must have the row's tiles"),
    ("violation", {"rows": [-1]}, "$.rows[0]: the number must be from 0"),
    ("table_with_extra_sets", {"table.0.faces": "r13 b1 r2"}, "$.table[0]: The set (j=13 r1 r2) cannot stand for"),
    ("state_with_extra_sets", {"rules.house_rules": []}, "$.table[0]: The set (j=13 r1 r2)"),
    ("state", {"log.0.seat": 3}, "$.log[0].seat: the number must be from 0 to 2"),
]
# No round leads to these, but the engine relies on nothing that they get wrong.
UNTRUE = [
    ("state", {"current": 0}),
    ("state", {"passes": 2}),
    ("state_over", {"resigned": [], "result": None}),
    ("state", {"resigned": [0]}),
    ("state", {"melded.0": False}),
    ("state", {"log.1": GONE}),
    ("state", {"log.2": GONE}),
    ("state", {"log.1.drawn": 2}),
    ("state", {"log.1.drawn": 9}),
    ("state", {"log.1.move.type": "pass"}),
    ("state", {"log.0.drawn": 1}),
    ("state", {"log.0.played": "k1"}),
    ("state", {"log.0.move.rows.0": "r4 r5"}),
    ("state", {"log.0.move.rows.0": "r4 r5 r6"}),
    ("state", {"table.0": "j r3 r4 r5"}),
    ("state_over", {"racks.0": "k2"}),
    ("out", {"log": [*json.loads(rk.dumps(OUT))["log"], PASS | {"seat": 1}]}),
    ("out", {"log": [*json.loads(rk.dumps(OUT))["log"], DRAW]}),
    ("view", {"current": 0}),
    ("view_over", {"result.blocked": False}),
    ("view_over", {"result.scores": [57, -29, -28]}),
    ("by_racks", {"result.scores": [31, -10, -21]}),
    ("by_racks", {"result.scores": [70, -9, -61]}),
    ("by_racks", {"result.winners": [1], "result.scores": [-5, 26, -21]}),
    ("by_racks", {"result.winners": [0, 2], "result.scores": [5, -9, 4]}),
    ("out_view", {"result.winners": [1], "result.scores": [0, 21, -21]}),
    ("match", {"results.0.scores": [3, -1, -1]}),
    ("match", {"results.0.scores": [3, 1, -4]}),
    ("match", {"results.0.winners": [0, 1]}),
    ("match", {"results.1.winners": [1, 2]}),
    ("verdict_legal", {"sets.0": None}),
    ("verdict_legal", {"played": "k1 k2 k3"}),
    ("verdict_legal", {"points_short": 1}),
    ("verdict_legal", {"points_laid": 500}),
    ("verdict_illegal", {"points_laid": None}),
    ("verdict_illegal", {"violations.0.rows": [3]}),
    ("verdict_illegal", {"violations.0.rows": [0]}),
    ("verdict_illegal", {"violations.1.code": "nothing_played"}),
    ("verdict_illegal", {"violations.1.code": "mine"}),
    ("verdict_too_low", {"points_short": 3}),
    ("out_view", {"rack_sizes": [0, 1], "melded": [True, True], "result.scores": [1, -1]}),
]


@pytest.mark.parametrize(("name", "changes", "expected"), DAMAGE, ids=[each[2][:50] for each in DAMAGE])
def test_damage_is_named_with_its_place(name, changes, expected):
    value = VALUES[name]
    assert_round_trip(value)
    assert refusal(edited(value, changes), type(value)).startswith(expected)


@pytest.mark.parametrize(("name", "changes"), UNTRUE)
def test_other_damage_gives_a_value_that_works(name, changes, monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_DEALS", 20)
    monkeypatch.setattr(sampling, "_MOST_SWAPS", 20)
    value = assert_round_trip(load(edited(VALUES[name], changes), type(VALUES[name])))
    assert value != VALUES[name]
    if isinstance(value, rk.View):
        with suppress(rk.SearchLimitError):  # no racks give the scores
            view, value = value, value.sample(0)
            assert value.view(view.seat) == view
    if isinstance(value, rk.GameState):
        while not value.is_over:
            value = value.apply(bots.greedy(value.view(value.current)))
        assert_round_trip(value)


def paths_in(value, path=""):
    if isinstance(value, (dict, list)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield f"{path}{key}", item
            yield from paths_in(item, f"{path}{key}.")


@pytest.mark.parametrize(
    "name",
    ["ruleset_with_house_rule", "verdict_illegal", "view_over", "record", "match", "step", "table_with_extra_sets"],
)
def test_no_field_takes_junk(name):
    value = EVERY_SAMPLE[name]
    for path, _ in paths_in(json.loads(rk.dumps(value))):
        for junk in (1.5, -(10**100), float("nan"), [[[]]], {"\x1b" * 999: 1}, "\x1b[2J\ud800" * 999):
            assert refusal(edited(value, {path: junk}), type(value)).startswith("$"), path


@pytest.mark.parametrize(
    "secret", ["o13 o13 o13", "o13 g13", "o13 x13", "o13 | k1 k2", "o13 j=13", ["o13"], {"o13": 1}]
)
@pytest.mark.parametrize(("value", "path"), [(MIDDLE, "racks.0"), (MIDDLE, "pool"), (MIDDLE.view(1), "rack")])
def test_no_message_gives_away_a_hidden_tile(value, path, secret):
    assert "13" not in refusal(edited(value, {path: secret}), type(value))


def test_a_missing_rule_field_takes_its_default():
    sabra = SAMPLES["ruleset"]
    assert load(edited(sabra, {"rules.turn_seconds": GONE}), rk.Ruleset) == attrs.evolve(sabra, turn_seconds=60)
    assert load(edited(sabra, {"rules": {}}), rk.Ruleset) == rk.Ruleset()


def test_one_kind_of_move_is_not_another():
    assert refusal(rk.dumps(rk.Draw()), rk.Play) == "$: this is the save of a Draw, not of a Play"


@pytest.mark.parametrize(
    "call",
    [
        lambda: rk.dumps(END.racks[0]),
        lambda: rk.dumps(type("Mine", (rk.Draw,), {})()),
        lambda: rk.loads(None, rk.Table),
        lambda: rk.loads(3, rk.Table),
        lambda: rk.loads("{}", rk.Rack),
        lambda: rk.loads("{}", [rk.Table]),
        lambda: rk.loads("{}", rk.Table | None),
        lambda: rk.loads("{}", rk.Table, house_rules=SAMPLES["ruleset_with_house_rule"].house_rules),
    ],
)
def test_a_wrong_python_type_is_a_type_error(call):
    with pytest.raises(TypeError, match="must be"):
        call()
