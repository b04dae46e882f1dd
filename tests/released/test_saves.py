"""Files that releases wrote or read. They stand for what users have stored: never change or regenerate one.

Those of version 0.1.0 are in this folder, and those of 0.2.0 in a folder of that name.
"""

import io
import json
import shutil
from pathlib import Path

import pytest

import rummikub_core as rk
from examples.house_rule import OpeningJokers
from rummikub_core._cli.main import main
from rummikub_core._saves.document import Saveable
from rummikub_core._saves.rulesets import read_rules
from tests.saves.samples import Banned, assert_holds_all_of, assert_round_trip

from .house_rules import Bonus, NoGroupOfJokers, TurnLimit

HERE = Path(__file__).parent
HOUSE_RULES = (OpeningJokers, Banned, Bonus, NoGroupOfJokers, TurnLimit)
FIRST_TYPES = {"ruleset", "table", "move", "verdict", "view", "spectator_view", "state", "record", "match"}


def names(*patterns):
    found = [path for pattern in patterns for path in HERE.glob(pattern)]
    assert found
    return sorted(path.relative_to(HERE).as_posix() for path in found)


def opened(name):
    return rk.loads((HERE / name).read_bytes(), Saveable, house_rules=HOUSE_RULES)


@pytest.mark.parametrize(
    ("release", "types"), [(".", FIRST_TYPES), ("0.2.0", FIRST_TYPES | {"event", "result", "solution"})]
)
def test_there_is_a_save_of_every_type(release, types):
    saves = [*(HERE / release).glob("saves/*.json"), *(HERE / release).glob("records/*.json")]
    assert {json.loads(path.read_bytes())["type"] for path in saves} == types


@pytest.mark.parametrize("name", names("**/saves/*.json", "**/records/*.json", "**/play.json"))
def test_a_save_opens_whole_and_is_saved_again_whole(name):
    assert_holds_all_of(assert_round_trip(opened(name), HOUSE_RULES), (HERE / name).read_bytes())


@pytest.mark.parametrize("name", names("saves/*-record.json"))
def test_a_record_replays_to_the_end_that_was_saved(name):
    assert_holds_all_of(opened(name).final, (HERE / name.replace("-record", "-end")).read_bytes())


def summary(state):
    """A state as a line of a .states.jsonl file has it."""
    return {
        "table": [str(each) for each in state.table],
        "faces": [" ".join(map(str, each.faces)) for each in state.table],
        "racks": [str(rack) for rack in state.racks],
        "pool": len(state.pool),
        "melded": list(state.melded),
        "current": state.current,
        "passes": state.passes,
        "resigned": sorted(state.resigned),
        "last_turns": state.last_turns,
        "played": str(state.log[-1].played) if state.log else None,
        "scores": state.result and list(state.result.scores),
    }


def replayed(record):
    """The summary of each state, and of the refusal that ends them. Then the last state."""
    lines = []
    try:
        for state in record.states():
            lines.append(summary(state))
    except rk.IllegalMoveError as error:
        lines.append({"refused": error.violations[0].code})
    return lines, state


def states_then(name):
    return [json.loads(line) for line in (HERE / name).with_suffix(".states.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("name", names("0.2.0/records/*.json"))
def test_a_record_goes_through_exactly_the_states_that_it_had(name):
    record, end = opened(name), opened(name.replace("records", "saves").replace(".json", "-end.json"))
    assert replayed(record) == (states_then(name), end)
    assert replayed(assert_round_trip(record, HOUSE_RULES)) == (states_then(name), end)
    assert rk.Record(record.start, [event.move for event in end.log]).final == end


@pytest.mark.parametrize("name", names("0.2.0/records/*.json"))
def test_moves_that_were_saved_one_by_one_give_the_same_states(name):
    header = {"format": "rummikub-core", "version": 1, "type": "move"}
    moves = [rk.loads(header | {"move": move}, rk.Move) for move in json.loads((HERE / name).read_bytes())["moves"]]
    assert replayed(rk.Record(opened(name).start, moves))[0] == states_then(name)


@pytest.mark.parametrize(
    ("name", "then", "now"),
    [("high-to-low", "r5 r6 r7 j", "j r5 r6 r7"), ("group-without-pins", "r7 j j", "r7 j=7 j=7")],
)
def test_the_same_rows_laid_today_are_read_otherwise(name, then, now):
    record = opened(f"0.2.0/records/{name}.json")
    assert str(record.start.apply(record.moves[0]).table[0]) == then
    assert str(record.start.play(record.moves[0].rows).table[0]) == now


@pytest.mark.parametrize("name", names("**/saves/*-middle-view.json"))
def test_a_saved_round_has_its_saved_views_and_plays_on_to_the_same_end(name):
    game = name.removesuffix("-middle-view.json")
    middle, end = opened(f"{game}-middle.json"), opened(f"{game}-end.json")
    assert (middle.view(0), end.view(0)) == (opened(name), opened(f"{game}-end-view.json"))
    assert rk.Record(middle, [event.move for event in end.log[len(middle.log) :]]).final == end


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        ("saves/standard-record", 3),
        ("saves/xp-record", 2),
        ("saves/pressman-record", 4),
        ("saves/house-rules-record", 6),
        ("0.2.0/records/twist", 4),
    ],
)
def test_a_seed_gives_the_deal_that_it_gave(name, seed):
    start = opened(f"{name}.json").start
    assert rk.GameState.deal(start.players, seed=seed, rules=start.rules) == start


def test_a_round_keeps_the_rules_that_its_edition_had_when_it_was_saved():
    assert opened("saves/sabra-blocked-record.json").final.result.scores == (-15, 56, -22, -19)
    assert opened("0.2.0/saves/ruleset-nz-2024.json") == rk.edition("nz-2024").replace(redeal_pairs=None)


@pytest.mark.parametrize("name", names("**/rules/*.toml"))
def test_a_rules_file_means_what_it_meant(name):
    then = opened(name.replace(".toml", ".json"))
    if "nz-2024" in name:  # a rules file follows a corrected preset
        then = then.replace(redeal_pairs=3)
    assert read_rules((HERE / name).read_bytes()) == then


def test_a_game_of_the_command_line_goes_through_the_states_that_it_had():
    assert replayed(opened("0.2.0/play.json"))[0] == states_then("0.2.0/play.json")


@pytest.mark.parametrize("name", names("**/play.json"))
def test_a_game_of_the_command_line_goes_on(name, tmp_path, monkeypatch):
    before = opened(name)
    path = Path(shutil.copy(HERE / name, tmp_path))
    monkeypatch.setattr("sys.stdin", io.StringIO("draw\nquit\n"))
    assert main(["play", str(path)]) == 0
    after = rk.loads(path.read_bytes(), rk.Record)
    assert after.start == before.start
    assert after.moves[: len(before.moves) + 1] == (*before.moves, rk.Draw())
