"""Tiles, racks, tables, rulesets and notation, and what every value has in common."""

import copy
import pickle

import attrs
import pytest

import rummikub_core as rk

from .support import MostTiles, check, position, refused

STATE = position(["r4 k1", "b1"], table="r1 r2 j", pool="k5", house_rules=[MostTiles(3)]).play("r1 r2 j r4").draw()
OVER = STATE.resign(0)
SEALED = [
    rk.Set.parse("j j r7"),
    rk.Rack.parse("r1 r1 j"),
    rk.Table.parse("j j r7 | b1-3"),
    check("", "r1-3", "r1-3"),
    check("r1-3", "r1 r2 r4", "", melded=False),
    rk.diff("r1-3", "r1-4"),
    STATE,
    STATE.log[0],
    STATE.view(0),
    STATE.view(None),
    rk.Set.parse("r1-3").stands_for[0][0],
]
OPEN = [
    OVER.result,
    rk.Tile.parse("jd", rules=rk.edition("twist")),
    rk.JOKER,
    rk.Tile("cyan", 26),
    STATE.rules,
    check("", "r1 r2 r4", "").violations[0],
    *[rk.Play("r1 j=2"), rk.Draw(), rk.Pass(), rk.Forfeit(True), rk.Resign(1)],
    rk.Record(STATE, [rk.Pass()]),
    rk.Match(2, 2).add(OVER.result),
]


@pytest.mark.parametrize("value", SEALED + OPEN, ids=lambda value: type(value).__name__)
def test_values_are_frozen_and_pickle(value):
    for twin in copy.deepcopy(value), *(pickle.loads(pickle.dumps(value, protocol)) for protocol in range(6)):
        assert (twin, hash(twin), repr(twin)) == (value, hash(value), repr(value))
    assert not hasattr(value, "__dict__")
    assert value != str(value)
    for name in attrs.fields_dict(type(value)) if attrs.has(type(value)) else value.__slots__:
        with pytest.raises(AttributeError):
            setattr(value, name, None)
        with pytest.raises(AttributeError):
            delattr(value, name)


@pytest.mark.parametrize("kind", [*dict.fromkeys(map(type, SEALED)), rk.Turn])
def test_only_the_library_makes_sealed_values(kind):
    with pytest.raises(TypeError, match=f"^{kind.__name__} has no public constructor: it comes from [A-Za-z]"):
        kind()


@pytest.mark.parametrize(
    "call",
    [
        lambda: rk.edition("?"),
        lambda: rk.edition(5),
        lambda: rk.Tile.parse("?"),
        lambda: rk.Set.parse("r1"),
        lambda: STATE.play("r1"),
    ],
)
def test_errors_pickle(call):
    with pytest.raises(rk.RummikubError) as caught:
        call()
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (type(twin), str(twin), vars(twin)) == (caught.type, str(caught.value), vars(caught.value))


@pytest.mark.parametrize("value", [rk.JOKER, *SEALED[:3]])
def test_notebooks_get_a_picture(value):
    from rummikub_core import render

    assert value._repr_svg_() == render.svg(value)


def test_tiles():
    tile = rk.Tile(" Yellow", 7)
    assert (tile.color, tile.number, tile.is_joker, repr(tile)) == (rk.Color.ORANGE, 7, False, "<Tile o7>")
    assert (rk.JOKER.color, rk.JOKER.number, rk.JOKER.is_joker) == (None, None, True)
    assert list(map(str, sorted(map(rk.Tile.parse, ["j", "b1", "r10", "r2"])))) == ["r2", "r10", "b1", "j"]
    with pytest.raises(TypeError):
        sorted([tile, "r7"])
    with refused("A tile's number must be from 1 to 26, not 27"):
        rk.Tile("red", 27)


def test_racks():
    rack = rk.Rack.parse("j b1 r7 r7")
    assert (str(rack), len(rack), rack.count("r7"), rk.JOKER in rack, "k1" in rack) == ("r7 r7 b1 j", 4, 2, True, False)
    assert repr(rack - "r7 j" + rk.Tile("red", 1)) == "<Rack r1 r7 b1>"
    assert repr(rack - rack) == "<Rack (empty)>"
    with refused("Cannot take b1 and k2: not on the rack"):
        rack - "b1 b1 k2"
    with refused("Expected one tile to count, not 3"):
        rack.count("r1-3")
    with refused("A rack holds at most 5000 tiles"):
        rack + ["r1"] * 4997


def test_tables():
    table = rk.Table.parse("b7 k7 j | r4-6")
    assert (len(table), str(table[1]), table[:1], str(table.tiles)) == (2, "r4 r5 r6", (table[0],), "r4 r5 r6 b7 k7 j")
    assert {table} == {rk.Table.parse("r4-6 | b7 k7 j")}
    assert rk.Table.parse("r1-6") != rk.Table.parse("r1-3 | r4-6")
    assert (repr(table), repr(rk.Table.parse(""))) == ("<Table b7 k7 j | r4 r5 r6>", "<Table (empty)>")
    with refused("Found 3 copies of r3 on the table, but the box has 2"):
        rk.Table.parse("r1-3 | r2-4 | r3-5")


def test_editions_differ_from_the_standard_as_their_sources_say():
    lemada = "joker_release='free', manipulation_penalty=3, blocked_scoring='differences', match_winner='rounds'"
    assert {name: repr(rules).removeprefix("Ruleset(")[:-1] for name, rules in rk.EDITIONS.items()} == {
        "standard": "",
        "standard-40": "initial_meld=40",
        "free-jokers": "joker_release='free', joker_needs_new_set=False",
        "lemada-2019": lemada,
        "xp": f"copies=3, jokers=4, max_players=6, {lemada}",
        "pressman-2009": "joker_rack_tiles=2, turn_seconds=120, manipulation_penalty=3, blocked_scoring='differences'",
        "goliath-1994": "joker_needs_new_set=False",
        "sabra": "meld_then_play=True, joker_locks_set=True, joker_needs_new_set=False, turn_seconds=120, "
        "manipulation_penalty=3, blocked_scoring='differences'",
        "twist": f"double_jokers=2, color_jokers=2, mirror_jokers=2, {lemada}",
        "nz-2024": "redeal_pairs=3, joker_release='free', joker_penalty=100, unmelded_penalty=100, "
        "could_meld_penalty=200, "
        "turn_seconds=40, manipulation_penalty=3, pool_end='last_turn', blocked_scoring='differences', "
        "match_winner='rounds'",
    }


def test_names_as_people_type_them():
    assert rk.edition(" Lemada_2019\r\n") is rk.EDITIONS["lemada-2019"]
    assert rk.Ruleset(joker_release="Rack or table").joker_release is rk.JokerRelease.RACK_OR_TABLE
    with refused("Unknown edition 'sabre'. Did you mean 'sabra'?"):
        rk.edition("sabre")


@attrs.define
class Mutable:
    name = "mutable"
    check = print


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"colors": 2}, "colors must be from 3 to 8, not 2"),
        ({"highest": 27}, "highest must be from 3 to 26, not 27"),
        ({"copies": 0}, "copies must be from 1 to 4, not 0"),
        ({"jokers": 9}, "jokers must be from 0 to 8, not 9"),
        ({"timeout_penalty": 0}, "timeout_penalty must be from 1 to 1000000, not 0"),
        ({"initial_meld": True}, "initial_meld must be a whole number, not bool"),
        ({"meld_then_play": 1}, "meld_then_play must be True or False, not int"),
        ({"match_winner": "?"}, "Unknown match_winner '?'. Choose from: points, rounds."),
        (
            {"house_rules": [MostTiles]},
            "Each of house_rules must be an instance with a name and a check, extra_sets, turn_rules, ends_round or "
            "score method, not type",
        ),
        ({"house_rules": [Mutable()]}, "house_rules: 'mutable' must be frozen, with tuples for lists"),
    ],
)
def test_a_bad_ruleset(fields, message):
    with refused(message):
        rk.Ruleset(**fields)


def test_violations():
    violation = rk.Violation(code="must_draw", message="Draw")
    assert violation.code is rk.ViolationCode.MUST_DRAW
    assert repr(violation) == "<Violation 'must_draw': 'Draw'>"
    with refused("A violation's code cannot be empty"):
        rk.Violation(code="", message="")
    assert "r26 and 2 more are not on the rack" in check("", "r1-26 | b1 b2", "").violations[-1].message
