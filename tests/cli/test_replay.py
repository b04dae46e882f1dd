from pathlib import Path

import rummikub_core as rk
from rummikub_core import bots

from . import games


def test_a_round_between_bots(cli):
    record = bots.play_round([bots.greedy] * 3, seed=1, rules=rk.edition("xp"))
    Path("round.json").write_text(rk.dumps(record), encoding="utf-16", newline="\r\n")
    status, out, _ = cli("replay", "round.json")
    assert status == 0
    assert out.startswith(f"3 players, xp rules, {len(record.moves)} moves.\n")
    assert [int(line.split()[2]) for line in out.splitlines()[-3:]] == list(record.final.result.scores)


def test_each_kind_of_move(cli):
    moves = [rk.Play("r4-7"), rk.Forfeit(touched=True), rk.Draw(), rk.Pass(), rk.Resign(1)]
    name = games.save("r4-6", "r7 b1", pool="o1 o2", moves=moves, rules=rk.Ruleset(initial_meld=5))
    assert cli("replay", name).out.splitlines() == [
        "2 players, custom rules (initial_meld = 5), 5 moves.",
        "The table at the start:",
        "   1  r4 r5 r6",
        "  1. Seat 0 played r7",
        "       add r7 to set 1: r4 r5 r6 r7",
        "  2. Seat 1 forfeited the turn and drew 1 tile",
        "  3. Seat 0 drew 1 tile",
        "  4. Seat 1 passed",
        "  5. Seat 1 resigned",
        "Every move is legal. The table:",
        "   1  r4 r5 r6 r7",
        "Seat 0 won.",
        "  Seat 0    +7  b1 o2",
        "  Seat 1    -7  o1 o5 k1",
    ]


def test_an_illegal_move(cli):
    status, out, _ = cli("replay", games.save(moves=[rk.Draw(), rk.Pass(), rk.Draw()]))
    assert status == 1
    assert "Move 2 is illegal:\n  The pool still has tiles: play or draw [must_draw]" in out


def test_an_unfinished_round_gives_no_tile_away(cli):
    status, out, _ = cli("replay", games.save(moves=[rk.Draw()]))
    assert status == 0
    assert out.endswith("The round is not over: seat 1 is to move.\n")
    assert not {"r1", "k1", "o5", "o1", "k13"}.intersection(out.split())


def test_another_kind_of_save(cli):
    Path("state.json").write_text(rk.dumps(rk.GameState.deal(2, seed=1)))
    cli("replay", "state.json").refuses("'state.json': ")
