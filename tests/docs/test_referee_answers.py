"""The referee's Python, without a browser."""

import importlib
import json
import re
from urllib.parse import urlencode

import pytest

import rummikub_core as rk

from .labels import DOCS


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    for folder in "_ext", "_referee":
        monkeypatch.syspath_prepend(DOCS / folder)


def call(name, module="rummikub_core", /, **parameters):
    reply = json.loads(importlib.import_module("bridge").answer(module, name, json.dumps(parameters)))
    return reply["value"] if "value" in reply else {"problem": reply["error"]["message"], **reply["error"]}


def ask(name, tile=None, **parts):
    return call(name, "answers", address=urlencode(parts), **({"tile": tile} if tile else {}))


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("befor=r1-3", "Unknown part of the address 'befor'. Did you mean 'before'?"),
        ("Rack=r1", "Did you mean 'rack'?"),
        ("before=r1-3&amp;rack=r4", "Unknown part of the address 'amp;rack'"),
        ("rack=r8&rack=r9", "The address has 'rack' more than once"),
        ("rack=r8&edition=lemada-20", "Did you mean 'lemada-2019'?"),
        ("first-meld=ye", "Unknown value of first-meld 'ye'"),
        ("rack=r8%2", "r8%2"),
        ("rack=%FF", "\N{REPLACEMENT CHARACTER}"),
        ("before=r1+r2+r4", "r3 is missing"),
        ("rack=r1+r1+r1", "r1"),
        ("rack=jd", "jd"),
        ("racks=r1|b1&rack=r1", "Unknown part of the address 'rack'"),
        ("racks=r1|b1&moves=1", "'1' needs a player and a move"),
        ("racks=r1|b1&moves=3+draws", "Unknown player '3'"),
        ("racks=r1|b1&moves=1+drows", "Did you mean 'draws'?"),
        ("racks=r1|b1&unmelded=both", "Unknown player 'both'"),
    ],
)
def test_a_mangled_address_gets_a_message(address, message):
    assert message in call("show", "answers", address=address)["problem"]


def test_a_table_that_is_half_set_up_is_still_drawn():
    shown = ask("show", before="r4 j=5", rack="k2 b1", edition="twist")
    assert "2 tiles" in shown["problem"]
    assert (shown["board"]["after"], shown["board"]["rack"]) == ([["r4", "j=5"]], ["k2", "b1"])
    assert [len(line) for line in shown["board"]["box"]] == [13, 13, 13, 13, 4]


def test_a_round_may_have_a_line_for_each_rack_and_move():
    typed = ask("show", racks="r5\r\nb5 o12\n", moves="1 Passes\n\n2 passes;")
    assert typed == ask("show", racks="r5 | b5 o12", moves="1 passes; 2 passes")
    assert typed["rules"] == ["rule-scoring"]


def test_a_round_that_other_boxes_cannot_have():
    _, _, (_, words), *_ = ask("show", racks="r1 | r1 | r1", moves="1 passes", edition="xp")["lines"]
    assert words[:3] == [["verdict", "Impossible", ""], " in ", "every other edition"]


@pytest.mark.parametrize("edition", ["standard", "house-round-the-corner"])
def test_the_play_that_is_found_is_legal(edition):
    position = {"before": "r7 j=7 j=7 | b11-13", "rack": "b1 b10 k7 o2", "edition": edition}
    found = ask("find_play", **position)
    assert ("b1 " in found["message"]) == (edition != "standard")
    assert ask("show", after=found["after"], **position)["lines"][0][1][0][1] == "Legal"


def test_with_no_play_it_says_why():
    assert "3 short" in ask("find_play", rack="r8-10", **{"first-meld": "yes"})["message"]


def test_why_not_shows_the_play_for_a_tile_that_has_one():
    assert ask("why_not", "r4", before="r1-3", rack="r4 b9")["message"] == "The best play with r4 lays 1 tile: r4."


def test_a_search_that_reaches_its_limit_claims_nothing(monkeypatch):
    monkeypatch.setattr("answers.MAX_NODES", 1)
    found = ask("find_play", before="r1-3 | b4 j b6", rack="r4 b5 k9 o9")
    assert re.search("limit|max_nodes", found.get("message") or found["problem"])


def test_every_code_links_to_a_rule_in_its_own_entry():
    text = (DOCS / "violations.md").read_text("utf-8")
    assert {code for code, _ in importlib.import_module("referee").RULE_OF_CODE.findall(text)} == set(rk.ViolationCode)


def test_the_bridge_takes_back_what_it_gave():
    rules = call("Ruleset", initial_meld=25)
    why = call("why_not", table="", rack="r7-9", melded=False, rules=rules)
    assert (why["reason"], why["violations"][0]["points_needed"]) == ("rule", 25)
    state = call("GameState.deal", players=2, first=0, rules="xp")
    board = call("Board.of", view=call("GameState.view", self=state, seat=0))
    board = call("Board.move", self=board, ids=[call("Board.rack", self=board)[0]["id"]], row=0)
    assert (len(call("Board.laid", self=board)), call("Board.verdict", self=board)["legal"]) == (1, False)


def test_the_bridge_gives_an_errors_facts_and_only_public_names():
    assert call("Set.parse", text="r1 r2 r4")["missing"] == ["r3"]
    assert call("_saves.dumps")["problem"] == "'_saves.dumps' is not a public name"
