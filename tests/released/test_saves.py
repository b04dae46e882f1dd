"""Files that version 0.1.0 wrote or read. They stand for what users have stored: never change or regenerate one."""

import io
import json
import shutil
from pathlib import Path

import pytest

import rummikub_core as rk
from examples.house_rule import OpeningJokers
from rummikub_core._cli.main import main
from rummikub_core._saves.rulesets import read_rules
from tests.saves.samples import Banned

HERE = Path(__file__).parent
SAVES = sorted(path.stem for path in HERE.glob("saves/*.json"))
KINDS = {
    "ruleset": rk.Ruleset,
    "table": rk.Table,
    "move": rk.Move,
    "verdict": rk.Verdict,
    "view": rk.View,
    "spectator_view": rk.SpectatorView,
    "state": rk.GameState,
    "record": rk.Record,
    "match": rk.Match,
}


def text_of(name):
    return (HERE / f"saves/{name}.json").read_text("ascii")


def opened(name):
    text = text_of(name)
    return rk.loads(text, KINDS[json.loads(text)["type"]], house_rules=[OpeningJokers, Banned])


def test_there_is_a_save_of_every_type():
    assert {json.loads(text_of(name))["type"] for name in SAVES} == set(KINDS)


@pytest.mark.parametrize("name", SAVES)
def test_a_save_opens_and_is_written_back_byte_for_byte(name):
    assert f"{rk.dumps(opened(name))}\n" == text_of(name)


@pytest.mark.parametrize("game", [name.removesuffix("-record") for name in SAVES if name.endswith("-record")])
def test_a_record_replays_to_the_end_that_was_saved(game):
    assert f"{rk.dumps(opened(f'{game}-record').final)}\n" == text_of(f"{game}-end")


@pytest.mark.parametrize("game", ["standard", "pressman", "sabra", "house-rules"])
def test_a_saved_round_has_its_saved_views_and_plays_on_to_the_same_end(game):
    middle, end = opened(f"{game}-middle"), opened(f"{game}-end")
    assert (middle.view(0), end.view(0)) == (opened(f"{game}-middle-view"), opened(f"{game}-end-view"))
    assert rk.Record(middle, [event.move for event in end.log[len(middle.log) :]]).final == end


@pytest.mark.parametrize(("game", "seed"), [("standard", 3), ("xp", 2), ("pressman", 4), ("house-rules", 6)])
def test_a_seed_gives_the_deal_that_it_gave(game, seed):
    start = opened(f"{game}-record").start
    assert rk.GameState.deal(start.players, seed=seed, rules=start.rules) == start


def test_a_round_keeps_the_scoring_that_its_edition_had_when_it_was_saved():
    assert opened("sabra-blocked-record").final.result.scores == (-15, 56, -22, -19)


@pytest.mark.parametrize("path", sorted(HERE.glob("rules/*.toml")), ids=lambda path: path.stem)
def test_a_rules_file_means_what_it_meant(path):
    assert f"{rk.dumps(read_rules(path.read_bytes()))}\n" == path.with_suffix(".json").read_text("ascii")


def test_a_game_of_the_command_line_goes_on(tmp_path, monkeypatch):
    before = rk.loads((HERE / "play.json").read_bytes(), rk.Record)
    assert f"{rk.dumps(before)}\n" == (HERE / "play.json").read_text("ascii")
    path = Path(shutil.copy(HERE / "play.json", tmp_path))
    monkeypatch.setattr("sys.stdin", io.StringIO("draw\nquit\n"))
    assert main(["play", str(path)]) == 0
    after = rk.loads(path.read_bytes(), rk.Record)
    assert after.start == before.start
    assert after.moves[: len(before.moves) + 1] == (*before.moves, rk.Draw())
