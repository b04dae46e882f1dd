"""Whatever goes into any parameter, out comes an answer or a short, printable error of ours."""

import itertools
from functools import partial

import attrs
import pytest

import rummikub_core as rk

from .support import position

STATE = position(["r1 r2 r3", "k1"], pool="k2")
RULES = {"rules": None}
CALLS = [
    (rk.Tile, {"color": "red", "number": 1}),
    *[(kind.parse, {"text": "r1-3", **RULES}) for kind in (rk.Set, rk.Rack, rk.Table)],
    (rk.Tile.parse, {"text": "r1", **RULES}),
    (rk.edition, {"name": "xp"}),
    (rk.Ruleset, attrs.asdict(rk.Ruleset())),
    (rk.Violation, attrs.asdict(rk.Violation(code="a", message="b"))),
    (rk.check_turn, {"before": "", "after": "r1-3", "rack": "r1-3", "melded": False, **RULES}),
    (rk.diff, {"before": "", "after": "r1-3", **RULES}),
    (rk.place, {"table": "r1-3", "before": [], "rack": ["r1", "r2", "r3"], "tile_of": lambda piece: piece, **RULES}),
    (rk.score_round, {"racks": ["", "r1"], "resigned": [], **RULES}),
    (rk.GameState.deal, {"players": 2, "seed": 1, "first": 0, **RULES}),
    (
        rk.GameState.from_position,
        {
            "table": "",
            "racks": ["r1", "r2"],
            "pool": "",
            "melded": [True] * 2,
            "current": 0,
            "passes": 0,
            "resigned": [],
            **RULES,
        },
    ),
    (STATE.apply, {"move": rk.Draw(), "seat": 0}),
    *[(call, {"rows": "r1-3"}) for call in (STATE.play, STATE.time_up, STATE.view(0).check, rk.Play)],
    *[(call, {"seat": 0}) for call in (STATE.resign, STATE.view, rk.Resign)],
    (STATE.view(0).sample, {"seed": 0}),
    (rk.Forfeit, {"touched": True}),
    (rk.Record, {"start": STATE, "moves": []}),
    (rk.Record(STATE).undo, {"moves": 0}),
    (rk.Match, {"players": 2, "rounds": 1, "results": [], **RULES}),
    (rk.Match(2, 1).add, {"result": STATE.resign(0).result}),
    *[(call, {"tiles": "r1"}) for call in (STATE.racks[0].__add__, STATE.racks[0].__sub__)],
    (STATE.racks[0].count, {"tile": "r1"}),
]
BAD = [
    *[None, True, -1, 10**5000, 1.0, float("nan"), b"r1", object(), {"r1": 1}, {"r1"}, rk.Draw(), rk.JOKER, STATE],
    *["", "\x1b[2J\x00\x9b", "\ud800", "r\u0667", "r" + "9" * 5000, "x" * 200_000, "j " * 10_000, "r1-13 " * 1000],
    *[[None], [[None]], [[[]]], [[{}]], [10**5000], ["\x07"], [["r1" * 9000]], ["j"] * 10_000, [["j"] * 4000] * 4000],
]
ENDLESS = [
    itertools.count,
    partial(itertools.repeat, "r1"),
    partial(itertools.repeat, []),
    lambda: [itertools.repeat("j")],
]


@pytest.mark.parametrize(("call", "good"), CALLS, ids=[call.__qualname__ for call, _ in CALLS])
def test_bad_input(call, good):
    call(**good)
    for name in good:
        messages = []
        for bad in [*BAD, *(make() for make in ENDLESS)]:
            try:
                call(**good | {name: bad})
            except rk.RummikubError as error:
                messages.append(str(error))
        assert messages, name
        assert all(message.isprintable() and len(message) <= 1003 for message in messages), name
