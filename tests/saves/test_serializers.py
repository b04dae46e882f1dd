"""In the hands of other serializers, the values of a round stay whole or are refused."""

import json

import attrs
import cattrs
import msgspec
import pytest

import rummikub_core as rk

from .samples import BANNED, CORNER, END, MIDDLE, RECORD

MOVES = [
    rk.Draw(),
    rk.Pass(),
    rk.Forfeit(touched=True),
    rk.Resign(1),
    rk.Play("r7 r6 j"),
    rk.Play("r7 r6 j", from_version_1=True),
]
WITH_TILES = [MIDDLE, MIDDLE.view(1), MIDDLE.view(None), RECORD, *END.log]


@pytest.mark.parametrize("value", [*WITH_TILES, *MOVES[:2], CORNER.rules], ids=repr)
def test_what_msgspec_cannot_write_whole_it_refuses(value):
    with pytest.raises(TypeError, match="unsupported"):
        msgspec.json.encode(value)


@pytest.mark.parametrize("value", [*MOVES[2:], END.result, END.rules], ids=repr)
def test_what_msgspec_writes_makes_the_value_again(value):
    assert type(value)(**json.loads(msgspec.json.encode(value))) == value


def test_asdict_keeps_every_tile_and_move():
    fields = attrs.asdict(END)
    assert (fields["table"], tuple(fields["racks"])) == (END.table, END.racks)
    assert attrs.asdict(MIDDLE.view(1))["rack"] == MIDDLE.racks[1]
    assert [fields["log"][index]["move"] for index in (1, 4)] == [rk.Draw(), rk.Pass()]
    assert [rk.Tile(**fields) for fields in attrs.asdict(RECORD.start)["pool"]] == list(RECORD.start.pool)


def test_cattrs_tells_every_move_from_every_other():
    plain = [cattrs.unstructure(move) for move in MOVES]
    assert all(plain.count(each) == 1 for each in plain)
    assert [cattrs.structure(each, type(move)) for each, move in zip(plain[2:], MOVES[2:], strict=True)] == MOVES[2:]


@pytest.mark.parametrize("value", WITH_TILES[:5], ids=repr)
def test_cattrs_makes_no_state_or_view_that_was_not_checked(value):
    with pytest.raises((cattrs.BaseValidationError, cattrs.StructureHandlerNotFoundError)):
        cattrs.structure(cattrs.unstructure(value), type(value))


def test_house_rules_stay_whole_and_still_serve_as_a_tuple():
    rules = CORNER.rules
    assert rk.Ruleset(**attrs.asdict(rules)) == cattrs.structure(cattrs.unstructure(rules), rk.Ruleset) == rules
    held, corner = rules.house_rules, rules.house_rules[0]
    assert (held, hash(held), len(held), repr(held)) == ((corner,), hash((corner,)), 1, "(Corner(),)")
    more = (BANNED,)
    assert (held + more, more + held) == ((corner, BANNED), (BANNED, corner))


class Ours(rk.Ruleset):
    pass


def test_rules_of_a_subclass_are_refused_wherever_they_are():
    state = rk.GameState.deal(2, seed=1, rules=Ours().replace(rack_size=3))
    for value in state, state.view(0), rk.Record(state), rk.Match(2, 1, rules=Ours()), rk.Board.of(state.view(0)):
        with pytest.raises(rk.SaveError, match="Rules of the subclass 'Ours' would not load back equal"):
            rk.dumps(value)
