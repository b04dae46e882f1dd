import io
import itertools
import re
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import ClassVar

import attrs
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import rummikub_core as rk
from rummikub_core import bots
from rummikub_core._cli import terminal
from rummikub_core._cli.play.game import Game, Keeper
from rummikub_core._cli.play.turn import Conversation

from . import games


@pytest.mark.parametrize(
    ("table", "rack", "typed", "after"),
    [
        ("r4-6", "b1-3", ["b1 b2 b3"], "r4-6 | b1-3"),
        ("", "b1-3 r7 o7 k7", ["\ufeffLAY blue 1-3; 7 red, y7, black 7"], "b1-3 | r7 o7 k7"),
        ("", "b1-3", ["blue 1-3"], "b1-3"),
        ("", "b1-3", ["add b1-3 to new"], "b1-3"),
        ("k1-3 | r4-6", "r3 r7", ["add r7 r3 to set 2"], "k1-3 | r3-7"),
        ("k1-3 | r4-6", "r7", ["add r7"], "k1-3 | r4-7"),
        ("r4-8", "r6", ["move r7-8 to new", "add r6 to 2"], "r4-6 | r6-8"),
        ("r4-7 | b4-7", "k4", ["move r4 b4 to new", "add k4"], "r5-7 | b5-7 | r4 b4 k4"),
        ("r4-7 | r4 b4 k4", "r8", ["add r8", "Move r4 TO 2", "move r4 to 1"], "r4-8 | r4 b4 k4"),
        ("r4-7 | r4-6", "b4 k4", ["b4 k4", "move r4 from 1 to 3"], "r5-7 | r4-6 | r4 b4 k4"),
        ("r4-7 | r4-6", "b4 k4", ["b4 k4", "move r4 to 3 from 1"], "r5-7 | r4-6 | r4 b4 k4"),
        ("r1-3 | r4-6 | k1-3", "k4", ["move r1-3 to 2", "add k4 to 3"], "r1-6 | k1-4"),
        ("r4 j r6", "r5 b1 b2", ["add r5 to 1", "b1 b2", "move j to 2"], "r4-6 | b1 b2 j"),
        ("r4 j r6 | j k8 k9", "r5 b1 b2", ["add r5 to 1", "b1 b2", "move j from 1 to 3"], "r4-6 | j k8 k9 | b1 b2 j"),
        ("", "j j r5 r6 k1 k2", ["j r5 r6 j", "k1 k2", "move j=4 to 2"], "r5 r6 j | k1 k2 j"),
        ("", "j j r5 r6 r7 k1 k2", ["j r5 r6 r7", "k1 k2 j", "move j=4 to 2"], "r5-7 | k1 k2 j j"),
        ("", "j r5 r6", ["r5 r6 j", "move j=4 to 1"], "j r5 r6"),
        ("r4-6", "r7 r8", ["add r7 r8", "move r8 to rack"], "r4-7"),
        ("r4-6", "r3 r7", ["add r7", "add r3", "undo"], "r4-7"),
        ("r4-6", "r3 r7", ["add r7", "reset", "add r3"], "r3-6"),
        ("r4-6", "r3 r7", ["add r7", "reset", "undo"], "r4-7"),
        ("", "r5 r6 j", ["(r, 5) (r, 6) j", "Rearrange set 1 as j r5 r6."], "j r5 r6"),
        ("", "r7 j j", ["Lay r7 j j from your rack as a new set 1, making r7 j=7 j=7."], "r7 j=7 j=7"),
        ("r5-7", "j", ["Add j from your rack to set 1, making j r5 r6 r7."], "j r5-7"),
        ("r4-6", "r7", ["add r7", "d"], "r4-7"),
        ("r4-6", "r7", ["add red 7"], "r4-7"),
        ("r1-7", "r5", ["move red 6 7 to new", "add r5 to 2"], "r1-5 | r5-7"),
        ("r4-6 | r7 b7 k7 o7", "r7 r8", ["add r7 r8 to 1", "move r7 from 2 to rack"], "r4-8 | b7 k7 o7"),
        ("r4-6", "r7", ["h", "add r7", "h", "take"], "r4-7"),
        ("r4-6", "r7 k1 j", ["add k1 to 1", "Move k1 from set 1 to your rack, leaving r4 r5 r6.", "add r7"], "r4-7"),
        ("", "r10-12 k1 j j b3 o7", ["k1 j", "take"], "r10-12"),
        ("", "r1-4 b2 k2", ["why b2", "take"], "r2 b2 k2"),
        ("", "r7 b7 j", ["wild red 7 blue 7"], "r7 b7 j"),
        ("b9-12", "o12 k12", ["hint", "take"], "b9-11 | b12 o12 k12"),
    ],
)
def test_ways_to_make_a_turn(cli, table, rack, typed, after):
    status, out, err = cli("play", games.save(table, f"{rack} o3"), typed=[*typed, "done"])
    assert (status, err) == (0, "")
    assert "You played" in out
    assert rk.Table.parse(games.load().moves[0].rows) == rk.Table.parse(after)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("dnoe", "Did you mean done?"),
        ("xyzzy", "Type help"),
        ("draw r7", "Type draw alone"),
        ("bl7", "not known"),
        ("\x1b[2J", "\\x1b"),
        ("r1 " * 5000, "longer than the limit"),
        ("lay", "Say which tiles"),
        ("b11 b12", "b11 and b12 are not on your rack"),
        ("r4 b1", "For the one on the table: move r4 to"),
        ("b1 b1", "You have no further b1"),
        ("add 1 r7", "tiles first"),
        ("add r7 2", "Type add r7 to 2 for a set"),
        ("add b1, 7", "The 7 could be a set or a tile"),
        ("move r4 2 to 3", "Type move r4 from 2 to"),
        ("add , to 1", "tiles first"),
        ("h", "Play 1 tile: r7"),
        ("why b1", "Drawing"),
        ("Why not red 7?", "You can play r7.\nPlay 1 tile: r7"),
        ("why", "You have a play."),
        ("why k9", "k9"),
        ("add to 1", "tiles first"),
        ("add r7", "fits sets 1 and 2"),
        ("add b1", "fits no set"),
        ("add r7 to 0", "no set 0"),
        ("add r7 to 9", "The last is set 3"),
        ("add r7 to two", "'two' is not the number of a set"),
        ("move r4", "Say where"),
        ("move r4 to new", "r4 is in sets 1 and 2"),
        ("move r4 k1 to new", "r4 is in sets 1 and 2"),
        ("move r4 from 3 to 1", "r4 is not in set 3"),
        ("move r7 to 1", "use add or lay"),
        ("move b12 to 1", "b12 is not on the table"),
        ("move k1 to rack", "only tiles that you laid"),
        ("rot 4 5 6", "--colors rot=COLOUR"),
        ("order", "Name all the tiles"),
        ("order r4 r5", "No set has just r4 and r5"),
        ("undo", "nothing to undo"),
        ("done", "You have laid nothing"),
        ("pass", "play or draw"),
        ("save absent/x", "Cannot write"),
        ("?", "move j from 1 to 3"),
        ("rules", "initial_meld = 30"),
        ("", "Rack (2)    r7 b1\nby number   b1 r7"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_typo_or_a_question_costs_nothing(cli, line, answer):
    status, out, _ = cli("play", games.save("r4-6 | r4-6 | k1-3", "r7 b1"), typed=[line, "add r7 to 2", "done"])
    assert status == 0
    assert answer in out.split("\n> ")[1]
    assert all(row.isprintable() and len(row) < 280 for row in out.splitlines())
    assert games.load().moves[0] == rk.Play("r4-6 | r4-7 | k1-3")


TWIST = rk.edition("twist")
ORDERED = rk.Ruleset(ordered_runs=True)


@pytest.mark.parametrize(
    ("rules", "table", "rack", "typed", "after"),
    [
        (ORDERED, "r4-6", "r3", ["add r3"], "r3-6"),
        (ORDERED, "r4-6", "r3 r7", ["add r7 r3"], "r3-7"),
        (ORDERED, "r11-13", "j", ["add j"], "j r11-13"),
        (ORDERED, "r4 j r6", "r5 b1 b2", ["add r5 to 1", "b1 b2", "move j to 2"], "r4-6 | b1 b2 j"),
        (ORDERED, "r4-9", "r6", ["move r9 r8 r7 to new", "add r6 to 2"], "r4-6 | r6-9"),
        (ORDERED, "", "r4-6", ["r6 r4 r5", "done", "order r4-6"], "r4-6"),
        (TWIST, "b3 jd b6", "b2", ["add b2"], "b2 b3 jd b6"),
        (TWIST, "o3 jm o3", "o2 o2", ["add o2 o2"], "o2 o3 jm o3 o2"),
        (TWIST, "o3 jm o3", "o4 o4", ["add o4 to 1", "add o4 to 1"], "o3 o4 jm o4 o3"),
        (TWIST, "b4-6", "jd", ["add jd", "order jd b4-6"], "jd b4 b5 b6"),
        (TWIST, "b2 jd b5", "b3 b4 r7 k7", ["add b3 b4 to 1", "r7 k7", "move jd to 2"], "b2-5 | r7 k7 jd"),
        (TWIST, "", "o2 r4 jc", ["jc r4 o2", "order o2 jc r4"], "o2 jc r4"),
        (rk.Ruleset(one_after_highest=True), "r11-13", "r1", ["add r1"], "r11 r12 r13 r1"),
    ],
)
def test_rows_whose_order_matters(cli, rules, table, rack, typed, after):
    assert "You played" in cli("play", games.save(table, f"{rack} k8", rules=rules), typed=[*typed, "done"]).out
    assert str(rk.Table.parse(games.load().moves[0].rows, rules=rules)) == str(rk.Table.parse(after, rules=rules))


def test_such_a_row_is_shown_as_it_lies(cli):
    out = cli("play", games.save("", "o2 r4 jc", rules=TWIST), typed=["r4 jc o2", "help"]).out
    assert "   1! r4 jc o2\n" in out
    assert "jm, the mirror" in out
    assert max(map(len, out.rpartition("> help")[2].splitlines())) <= 80


@pytest.mark.parametrize(
    ("table", "rack"),
    [("k1-3 | r4 j r6 | b9-12", "r5 o12 k12 b1 b2 o7-9"), ("r1-3 | r1 b1 k1 | b2-4 | k2-5", "r4 r4 b5")],
)
@pytest.mark.parametrize("begun", [[], ["k8", "move r4 to 4", "move r1 to new", "add k8 to 1", "move k8 to 2"]])
def test_the_steps_of_a_hint_can_be_typed_as_they_stand(cli, table, rack, begun):
    out = cli("play", games.save(table, f"{rack} k8"), typed=[*begun, "hint", "take"]).out
    steps = re.findall(r"(?m)^  ((?:Lay|Add|Move|Rearrange) .*)$", out)
    assert len(steps) > 1
    assert cli("play", "game.json", typed=[*begun, *steps]).out.split("Table\n")[-1] == out.split("Table\n")[-1]


@pytest.mark.parametrize(("pool", "move"), [("o1 o2", rk.Draw()), ("", rk.Pass())])
def test_d_ends_a_turn_that_lays_nothing(cli, pool, move):
    cli("play", games.save(pool=pool), typed=["D", "q"])
    assert games.load().moves[0] == move


def test_a_letter_of_a_command_can_still_be_a_colour(cli):
    assert "   1* k1 k2 k3" in cli("play", games.save("", "k1-3"), "--colors", "d=black", typed=["d 1 2 3"]).out


def test_a_draw_of_several_tiles(cli):
    out = cli("play", games.save(rules=rk.Ruleset(draw_count=2)), typed=["draw"]).out
    assert "or draw to take 2 tiles." in out
    assert "You drew o1 k13.\nBot 1 drew 2 tiles." in out
    assert "Seat 0 drew 2 tiles" in cli("replay", "game.json").out


@pytest.mark.parametrize("first", [0, 1])
def test_a_new_deal_is_offered_before_anyone_moves(cli, first):
    rules = rk.edition("nz-2024")
    deals = (rk.GameState.deal(2, seed=seed, rules=rules) for seed in itertools.count())
    seed = next(seed for seed, deal in enumerate(deals) if deal.view(0).may_redeal and deal.current == first)
    for answer, dealt in ("q", seed), ("", seed), ("Yes", seed + 1):
        out = cli("play", f"{answer}.json", "--seed", seed, "--edition", "nz-2024", typed=[answer]).out
        assert "With 3 pairs or more, you may ask for a new deal." in out
        assert games.load(f"{answer}.json").start == rk.GameState.deal(2, seed=dealt, rules=rules)
    assert not games.load("q.json").moves


def test_a_turn_is_played_by_the_house_rules_of_the_round(capsys, monkeypatch):
    rules = rk.Ruleset(house_rules=[Family()])
    start = rk.GameState.from_position(racks=["r13 r1 r2 k9", "k1"], pool="o1", melded=[False, True], rules=rules)
    game = Game(rk.Record(start), bots.greedy, Keeper(None))
    monkeypatch.setattr(sys, "stdin", io.StringIO("rules\nhint\nr1 r2\nadd r13\ndone\n"))
    Conversation(game, None, None).run()
    out = capsys.readouterr().out
    assert "lay 15 points from your rack" in out
    assert "initial_meld = 15" in out
    assert "Lay r13 r1 r2 from your rack" in out
    assert str(game.view.table) == "r13 r1 r2"


@attrs.frozen
class Family:
    name: ClassVar[str] = "family"

    def extra_sets(self, rules):
        yield "r13 r1 r2"

    def turn_rules(self, view, seat, rules):
        return rules.replace(initial_meld=15)


@pytest.mark.parametrize(
    ("platform", "words"),
    [("linux", "'my game.json' --colors z=black,g=orange"), ("win32", '"my game.json" --colors "z=black,g=orange"')],
)
def test_the_command_to_go_on_suits_the_shell(cli, monkeypatch, platform, words):
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(**vars(sys) | {"platform": platform, "stdin": None}))
    out = cli("play", games.save(name="my game.json"), "--colors", "z=black,g=orange").out
    assert out.endswith(f"rummikub play {words}\n")


def test_a_hint_can_be_kept_simple(cli):
    out = cli("play", games.save("b9-12", "o12 k12"), "--max-broken", 0, typed=["hint"]).out
    assert "There is no play that takes no set apart.\nType draw." in out
    assert out.endswith("rummikub play game.json --max-broken 0\n")


def test_typing_in_ones_own_colours(cli):
    flags = ["--colors", "zwart=black,light blue=blue"]
    out = cli("play", games.save("", "k1-3 b1-3 r1"), *flags, typed=["zwart 1-3", "light blue 1-3", "done"]).out
    assert games.load().moves[0] == rk.Play("k1-3 | b1-3")
    assert out.endswith(terminal.shell_words(flags) + "\n")


def test_the_ladder_for_people(cli):
    assert "from easy to hard: beginner, casual, greedy, skilled;" in " ".join(cli("play", "--help").out.split())
    out = cli("play", games.save(other="k1-3"), "--bot", "skilled", typed=["draw"]).out
    assert "Bot 1 played k1 k2 k3." in out


def test_a_forced_play(cli):
    name = games.save("b9-12", "o12 k12 r1", rules=rk.Ruleset(forced_play="always"))
    out = cli("play", name, "--max-broken", 0, typed=["draw", "done", "hint"]).out
    assert "Your turn: you can lay tiles, so you must." in out
    assert "You have a play, and must make it." in out
    assert "You have a harder play, and must make it." in out
    assert not games.load().moves


def test_the_last_turns(cli):
    name = games.save(pool="o9", rules=rk.Ruleset(pool_end="last_turn"))
    assert "This is the last turn." in cli("play", name, typed=["draw"]).out
    assert cli("replay", name).out.endswith("seat 0 is to move.\nThis is the last turn.\n")
    assert "The pool ran out and the last turns are over" in cli("play", name, typed=["pass"]).out
    assert "2 turns are left" in cli("play", games.save(pool="", rules=rk.Ruleset(pool_end="last_turn"))).out


def test_a_round_that_ends_with_the_pool_and_a_penalty_for_no_meld(cli):
    rules = rk.Ruleset(pool_end="at_once", unmelded_penalty=100, opening_jokers=False)
    out = cli("play", games.save(pool="o9", melded=False, rules=rules), typed=["draw"]).out
    assert "lay 30 points from your rack, with no joker, or draw" in out
    assert "The pool ran out, so the round is blocked. Bot 1 won.\n  You    -100  2 tiles left (never melded)\n" in out


def test_help_names_the_colours_of_a_larger_box(cli):
    out = cli("play", games.save(melded=False, rules=rk.Ruleset(colors=6, initial_meld=0)), typed=["help"]).out
    assert "This box also has g7 (green) and p7 (purple)." in out
    assert "lay sets from your rack" in out


@pytest.mark.parametrize(
    ("module", "body", "problem"),
    [
        ("own_good", "return view.draw_or_pass", ""),
        ("own_raises", "raise KeyError('\\x1b')", "KeyError"),
        ("own_nothing", "return None", "move must be"),
        ("own_illegal", "return rk.Pass()", "IllegalMoveError"),
        ("own_cheat", "return rk.Resign(0)", "IllegalMoveError"),
    ],
)
def test_a_bot_of_ones_own(cli, monkeypatch, module, body, problem):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path(f"{module}.py").write_text(f"import rummikub_core as rk\ndef play(view):\n    {body}\n")
    status, out, err = cli("play", games.save(), "--bot", f"{module}:play", typed=["draw"])
    assert len(games.load().moves) == (1 if problem else 2)
    if problem:
        assert status == 2
        assert re.fullmatch(f"rummikub: The bot in seat 1 failed: .*{problem}.* The game is in 'game.json'\n", err)
    else:
        assert out.endswith(f"--bot {module}:play\n")


def test_an_illegal_turn_keeps_the_draft(cli):
    typed = ["r9 r10", "done", "draw", "hint", "add r11 to 1", "done"]
    out = cli("play", games.save("", "r9-11 b1", melded=False), typed=typed).out
    assert "lay 30 points from your rack" in out
    assert "   1! r9 r10\n" in out
    assert "That turn is illegal:\n  Set 1 (r9 r10)" in out
    assert "Type done to play that, or reset" in out
    assert "  Add r11 from your rack to set 1, making r9 r10 r11.\n" in out
    assert "   1* r9 r10 r11\n" in out
    assert games.load().moves[0] == rk.Play("r9-11")


def test_a_table_with_the_same_tiles_in_each_row_is_untouched(cli):
    out = cli("play", games.save("r5 r6 j"), typed=["move j=4 to 1", "draw"]).out
    assert "j=4 r5 r6\n" in out
    assert "Not legal yet" not in out
    assert games.load().moves[0] == rk.Draw()
    assert str(games.load().final.table) == "r5 r6 j"


def test_drawing_shows_only_the_players_tile(cli):
    out = cli("play", games.save(), typed=["hint", "take", "draw", "quit"]).out
    assert f"There is no play.\n{rk.why_not('', 'r1', melded=True).message}\nType draw." in out
    assert "There is no play to take." in out
    assert "You drew o1.\nBot 1 drew 1 tile.\n" in out
    assert games.load().moves == (rk.Draw(), rk.Draw())


def test_winning_and_opening_a_finished_game(cli):
    ending = "You won.\n  You      +6\n  Bot 1    -6  2 tiles left\nTo see the round again: rummikub replay game.json\n"
    assert cli("play", games.save("r4-6", "r7"), typed=["add r7", "done"]).out.endswith(ending)
    assert cli("play", "game.json").out.endswith(ending)


def test_a_blocked_round(cli):
    out = cli("play", games.save(pool=""), typed=["draw", "pass"]).out
    assert "The pool is empty" in out
    assert "You passed.\nBot 1 passed." in out
    assert "blocked. You won." in out


def test_a_record_that_starts_in_mid_round(cli, tmp_path):
    start = rk.GameState.deal(3, seed=1, first=2).resign(1).draw()
    (tmp_path / "mid.json").write_text(rk.dumps(rk.Record(start)))
    assert "Bot 1: resigned" in cli("play", tmp_path / "mid.json", typed=["draw"]).out
    assert games.load(tmp_path / "mid.json").final.log[:3] == start.draw().log


@pytest.mark.parametrize(
    ("edition", "bot"),
    [
        ("standard", "patient"),
        *(
            pytest.param(*each, marks=pytest.mark.slow)
            for each in [("xp", "random"), ("sabra", "skilled"), ("nz-2024", "casual")]
        ),
    ],
)
def test_a_whole_round_never_shows_a_hidden_tile(cli, edition, bot):
    typed = ["take", "done", "draw", "pass"] * 150
    out = cli("play", "g", "--seed", 3, "--players", 3, "--edition", edition, "--bot", bot, typed=typed).out
    record = games.load("g")
    assert record.start == rk.GameState.deal(3, seed=3, rules=rk.edition(edition))
    assert record.final.is_over
    states = list(record.states())
    # Each move is announced by one such line. What is printed up to the next one may draw on the state after it.
    stages = re.split(r"(?m)^(?=(?:You|Bot \d) (?:played|drew|passed))", out.partition("won the draw")[2])
    for state, text in zip(states, stages, strict=True):
        known = {str(tile) for tile in state.table.tiles + state.racks[0]}
        assert set(re.findall(r"\b(?:[rbok]\d+|j)\b", text)) <= known
    assert cli("replay", "g").status == 0


WORDS = ["add", "move", "lay", "to", "from", "new", "rack", "1", "2", "3", "r4", "r5", "r7", "j", "j=5", "b1-2", "|"]
TILES = st.lists(st.sampled_from(WORDS[10:]), min_size=1, max_size=2).map(" ".join)
LINES = st.one_of(
    st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join),
    st.builds("{} {} to {}".format, st.sampled_from(WORDS[:2]), TILES, st.sampled_from(WORDS[5:10])),
    TILES,
)


@settings(max_examples=100, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(LINES, max_size=12))
def test_no_edit_makes_or_loses_a_tile(cli, typed):
    out = cli("play", games.save("r4 j r6 | r4-7", "r5 r7 j b1 b2"), typed=[*typed, "show"]).out
    shown = re.findall(r"(?m)^(?: +\d+[ *!] |Rack \(\d+\))(.*)$", out.rpartition("> show")[2])
    tiles = re.findall(r"[rb]\d|j", " ".join(shown))
    assert rk.Rack.parse(tiles) == rk.Rack.parse("r4 j r6 r4-7 r5 r7 j b1 b2")


def test_a_pin_that_spoils_a_row_is_shown(cli):
    assert "   1! j=7 k13 r13\n" in cli("play", games.save("", "r13 k13 j"), typed=["j=7 k13 r13"]).out


def test_a_long_rack_and_the_help_fit_the_screen(cli):
    out = cli("play", games.save("", "r1-13 r1-13 b1-12"), typed=["help"]).out
    assert max(map(len, out.splitlines())) <= 80


def test_stray_bytes_and_windows_lines(cli):
    typed = io.TextIOWrapper(io.BytesIO(b"\xff\xfe\r\ndraw\r\n"), encoding="ascii")
    assert "You drew o1" in cli("play", games.save(), typed=typed).out


def test_input_that_is_not_lines(cli):
    status, _, err = cli("play", games.save(), typed=["draw", "\0" * 2_000_000])
    assert status == 2
    assert "has no line break" in err
    assert len(games.load().moves) == 2


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("screen", [True, False])
def test_a_terminal_echoes_for_itself(cli, as_screen, screen):
    if screen:
        as_screen(sys.stdout)
    assert "> You drew" in cli("play", games.save(), typed=Keyboard("draw\n")).out
