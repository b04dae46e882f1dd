"""Our values as fields of pydantic's models, and as FastAPI's requests and responses."""

import json
import subprocess
import sys
from typing import Annotated

import pytest
from fastapi import Body, FastAPI
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator
from pydantic import BaseModel, BeforeValidator, TypeAdapter, ValidationError, create_model

import rummikub_core as rk
from rummikub_core._saves.document import TYPE_OF
from tests.oracle.extra_sets import RoundTheCorner
from tests.saves.samples import AFTER_13, EVERY_SAMPLE, HOUSE, MIDDLE, RECORD, SAMPLES, Banned, Corner

TWIST = rk.edition("twist")
WIDE = rk.Ruleset(colors=8, highest=26)
CONTEXT = {"house_rules": [Banned, Corner]}
IN_NOTATION = [
    rk.Tile("cyan", 26),
    *rk.Rack.parse("j jd jc jm", rules=TWIST),
    rk.Rack.parse(""),
    rk.Rack.parse("r7 r7 jd j", rules=TWIST),
    rk.Set.parse("r7 j=7 j=7"),
    rk.Set.parse("r12 r13 j"),
    rk.Set.parse("r12 r13 j", rules=WIDE),
    rk.Set.parse("r12 r13 j", rules=AFTER_13),
    rk.Set.parse("b2 jd jc r6", rules=TWIST),
    rk.Table.parse(""),
    SAMPLES["table"],
    SAMPLES["table_one_after_13"],
]
SAVED = [each for each in EVERY_SAMPLE.values() if not isinstance(each, rk.Table)]
SAVED += RECORD.moves
KINDS = list(dict.fromkeys(map(type, IN_NOTATION + SAVED)))


def name_of(value):
    return getattr(value, "__name__", type(value).__name__)


def test_the_samples_have_every_class_that_dumps_takes():
    assert set(KINDS) == {rk.Tile, rk.Set, rk.Rack, *TYPE_OF}


@pytest.mark.parametrize("value", IN_NOTATION + SAVED, ids=name_of)
def test_a_field_comes_back_equal_and_fits_its_schema(value):
    model = create_model("Model", field=(type(value), ...))
    text = model(field=value).model_dump_json()
    assert json.loads(text) == {"field": str(value) if value in IN_NOTATION else json.loads(rk.dumps(value))}
    assert model.model_validate_json(text, context=CONTEXT).field == value
    assert model.model_validate(json.loads(text), strict=True, context=CONTEXT).field == value
    assert model(field=value).model_dump()["field"] is value
    for mode in "validation", "serialization":
        schema = Draft202012Validator(model.model_json_schema(mode=mode))
        assert schema.is_valid(json.loads(text))
        assert not schema.is_valid({"field": {"format": "rummikub-core"}})


@pytest.mark.parametrize("kind", KINDS, ids=name_of)
def test_bad_input_is_a_validation_error(kind):
    adapter = TypeAdapter(kind)
    for bad in None, 7, 1.5, True, "r0 x", b"\xff", {}, {"r7": 1}, [None], [[7]], [{1: 2}], object(), "r1 " * 6000:
        with pytest.raises(ValidationError):
            adapter.validate_python(bad)


@pytest.mark.parametrize(
    ("kind", "given", "printed"),
    [
        (rk.Tile, "7 Red", "r7"),
        (rk.Rack, ["j", "r7"], "r7 j"),
        (rk.Set, ["r5", "joker", "r7"], "r5 j r7"),
        (rk.Table, "r4-6; 7 blue, 7 black, joker", "r4 r5 r6 | b7 k7 j"),
        (rk.Table, [["r4", "r5", "r6"], [], "b7 k7 j"], "r4 r5 r6 | b7 k7 j"),
        (rk.Table, json.loads(rk.dumps(rk.Table.parse("r4-6"))), "r4 r5 r6"),
    ],
)
def test_notation_is_read_as_people_type_it(kind, given, printed):
    assert str(TypeAdapter(kind).validate_python(given)) == printed


def test_the_error_names_the_field_and_the_cause():
    with pytest.raises(ValidationError, match=r"(?s)table\n.*r1 r2 r4.*r3"):
        create_model("Model", table=(rk.Table, ...))(table="b1-3 | r1 r2 r4")


def test_a_set_that_a_house_rule_allows_keeps_its_faces():
    rules = rk.Ruleset(house_rules=[RoundTheCorner()])
    table = rk.Table.parse("r13 j r2 | b1 b2 b3", rules=rules)
    corner = {"tiles": str(table[0]), "faces": "r13 r1 r2"}
    for value, written in (table[0], corner), (table, [corner, "b1 b2 b3"]):
        adapter = TypeAdapter(type(value))
        assert adapter.dump_python(value, mode="json") == written
        assert Draft202012Validator(adapter.json_schema()).is_valid(written)
        assert adapter.validate_python(written) == value
        assert adapter.validate_python(written, context={"rules": rules}) == value
        with pytest.raises(ValidationError):
            adapter.validate_python(written, context={"rules": rk.Ruleset()})


def test_rules_in_the_context_choose_the_box():
    context = {"rules": rk.Ruleset()}
    assert TypeAdapter(rk.Set).validate_python("r12 r13 j", context=context) == rk.Set.parse("j r12 r13")
    with pytest.raises(ValidationError, match="r14"):
        TypeAdapter(rk.Tile).validate_python("r14", context=context)


def test_house_rules_are_handed_over_and_never_imported():
    with pytest.raises(ValidationError, match="banned"):
        TypeAdapter(rk.Ruleset).validate_json(rk.dumps(HOUSE))
    ours = Annotated[rk.Ruleset, BeforeValidator(lambda save: rk.loads(save, rk.Ruleset, house_rules=[Banned]))]
    assert TypeAdapter(ours).validate_json(rk.dumps(HOUSE)) == HOUSE


@pytest.mark.filterwarnings("error")
def test_each_member_of_a_union_is_written_as_itself():
    adapter = TypeAdapter(list[rk.Tile | rk.Move | rk.View | int | None])
    values = [rk.JOKER, *RECORD.moves, MIDDLE.view(0), 7, None]
    assert adapter.validate_json(adapter.dump_json(values)) == values


def test_the_schema_of_a_move_admits_no_other_move():
    draw, passed = (json.loads(rk.dumps(move)) for move in (rk.Draw(), rk.Pass()))
    schema = Draft202012Validator(TypeAdapter(rk.Draw).json_schema())
    assert schema.is_valid(draw)
    assert not schema.is_valid(passed)


class Request(BaseModel):
    move: rk.Move
    marked: list[rk.Tile] = []
    tile: rk.Tile = rk.JOKER
    rules: rk.Ruleset = rk.Ruleset()


@pytest.fixture
def client():
    app = FastAPI()

    @app.post("/move")
    def move(request: Request) -> rk.View:
        return RECORD.start.apply(request.move).view(0)

    @app.post("/echo")
    def echo(move: Annotated[rk.Move, Body()]) -> rk.Move:
        return move

    @app.get("/rack")
    def rack(drawn: rk.Tile) -> rk.Rack:
        return MIDDLE.racks[1] + drawn

    @app.get("/slip", response_model=rk.View)
    def slip():
        return MIDDLE

    return TestClient(app, raise_server_exceptions=False)


def test_fastapi_reads_and_answers(client):
    draw = json.loads(rk.dumps(rk.Draw()))
    assert rk.loads(client.post("/move", json={"move": draw}).text, rk.View) == RECORD.start.draw().view(0)
    assert client.post("/echo", json=draw).json() == draw
    assert client.get("/rack", params={"drawn": "5 red"}).json() == str(MIDDLE.racks[1] + "r5")
    refused = client.post("/move", json={"move": draw, "marked": ["r99"]})
    assert refused.status_code == 422
    assert refused.json()["detail"][0]["loc"] == ["body", "marked", 0]


def test_fastapi_never_sends_a_state_in_place_of_a_view(client):
    response = client.get("/slip")
    assert (response.status_code, response.text) == (500, "Internal Server Error")


def test_fastapi_describes_each_class_under_its_name(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert schemas["Request"]["properties"]["tile"]["default"] == "j"
    assert schemas["Tile"]["type"] == "string"
    assert Draft202012Validator(schemas["View"]).is_valid(json.loads(rk.dumps(MIDDLE.view(0))))


def test_the_library_does_not_import_pydantic():
    code = "import sys; from rummikub_core import *; dumps(Draw()); assert 'pydantic_core' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
