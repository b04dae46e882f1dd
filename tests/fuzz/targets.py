"""What the fuzzer runs. A target takes any bytes, and raises only if the library is at fault."""

import json
from pathlib import Path

import rummikub_core as rk
from rummikub_core._saves.rules_file import read_rules
from tests.saves.samples import FIXTURES, Banned, assert_round_trip

CASES = Path(__file__).parents[1] / "cases"
BOXES = (rk.Ruleset(), rk.Ruleset(colors=8, highest=26, copies=4, jokers=8), rk.Ruleset(colors=3, highest=5, jokers=4))
ANY_SAVE = (
    rk.Ruleset | rk.Table | rk.Move | rk.Verdict | rk.View | rk.SpectatorView | rk.GameState | rk.Record | rk.Match
)
LONGEST_MESSAGE = 1500


def attempt(error_type, function, *args, **kwargs):
    """The result of a call, or None after a refusal whose message is fit for a terminal."""
    try:
        return function(*args, **kwargs)
    except error_type as error:
        message = str(error)
    assert message.isprintable(), ascii(message)
    assert 0 < len(message) <= LONGEST_MESSAGE, len(message)
    return None


def notation(data):
    """The first byte picks the box, and the rest is the text."""
    rules, text = BOXES[sum(data[:1]) % len(BOXES)], data[1:].decode("utf-8", "surrogateescape")
    for kind in (rk.Tile, rk.Set, rk.Rack, rk.Table):
        if (value := attempt(rk.RummikubError, kind.parse, text, rules=rules)) is not None:
            again = kind.parse(str(value), rules=rules)
            assert (again, str(again)) == (value, str(value))
            if kind is rk.Table:
                assert_round_trip(value)
    if (play := attempt(rk.RummikubError, rk.Play, text)) is not None:
        assert_round_trip(play)
        verdict = rk.check_turn("r1 r2 j", text, "r3 r4 b1 b2 b3 j", melded=len(data) % 2 == 0, rules=rules)
        assert_round_trip(verdict)


def loads(data):
    """Whatever loads must save, load again, and work."""
    if not data.lstrip().startswith(b"{") and (rules := attempt(rk.SaveError, read_rules, data)) is not None:
        assert_round_trip(rules)
    value = attempt(rk.SaveError, rk.loads, data, ANY_SAVE, house_rules=[Banned])
    if value is None:
        return
    assert_round_trip(value)
    assert repr(value)
    if isinstance(value, rk.Record):
        value = attempt(rk.IllegalMoveError, getattr, value, "final")
    if isinstance(value, rk.View) and not value.is_over:
        view, value = value, value.sample(0)
        assert value.view(view.seat) == view
    if isinstance(value, rk.GameState):
        state = value if value.is_over else value.time_up()
        for each in (state, state.view(0), state.view(None)):
            assert_round_trip(each)


def notation_seeds():
    texts = [json.loads(line)["text"] for line in (CASES / "notation.jsonl").read_text("utf-8").splitlines()]
    for line in (CASES / "examples.jsonl").read_text("utf-8").splitlines():
        texts += [text for name in ("tiles", "after") if isinstance(text := json.loads(line).get(name), str)]
    return [bytes([index % len(BOXES)]) + text.encode() for index, text in enumerate(texts)]


def loads_seeds():
    saves = [path.read_bytes() for path in sorted(FIXTURES.glob("*.json"))]
    compact = [json.dumps(json.loads(save), separators=(",", ":")).encode() for save in saves]
    rules_file = 'edition = "sabra"\ninitial_meld = 25\nturn_seconds = "none"\n'
    return [*saves, *compact, rk.dumps(rk.Draw()).encode("utf-16"), rules_file.encode(), rules_file.encode("utf-16")]


TARGETS = {"notation": (notation, notation_seeds), "loads": (loads, loads_seeds)}
