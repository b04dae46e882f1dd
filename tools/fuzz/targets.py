"""What the fuzzer runs. A target takes any bytes, and raises only if the library is at fault."""

import json
import re
from functools import partial
from pathlib import Path

import rummikub_core as rk
from rummikub_core._base.guards import quote
from rummikub_core._notation.reader import Reader
from rummikub_core._rules.box import box_of
from rummikub_core._saves.rulesets import read_rules
from tests.saves.samples import FIXTURES, Banned, assert_round_trip

CASES = Path(__file__).parents[2] / "tests" / "cases"
BOXES = (
    rk.Ruleset(),
    rk.Ruleset(colors=8, highest=26, copies=4, jokers=8),
    rk.Ruleset(colors=3, highest=5, jokers=4),
    rk.Ruleset(one_after_highest=True, ordered_runs=True, jokers_per_set=2),
    rk.edition("twist"),
)
WORDS = (
    None,
    {"b": "black", "u": "blue", "r": "orange", "rouge": "red"},
    {"b": "blue", "B": "black", "j": "orange", "light blue": "blue", "\u8d64": "red"},
)
ANY_SAVE = (
    rk.Ruleset | rk.Table | rk.Move | rk.Verdict | rk.View | rk.SpectatorView | rk.GameState | rk.Record | rk.Match
) | (rk.Event | rk.RoundResult | rk.Solution)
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


def advised(message):
    """The texts that a refusal says to write. A colour alone is given a number."""
    texts = []
    for advice in re.findall(r"(?:\. Write|, write) (?:a tile like |one like )?(.*?)(?:\. If it|$)", message):
        for choice in re.split(", or |, | or ", advice):
            text, _, meaning = choice.removesuffix(" to pin it to a number").partition(" for ")
            texts.append(f"{text}1" if meaning in set(rk.Color) else text)
    return texts


def parse_or_follow_advice(kind, text, rules, colors):
    """What the text means, or None after a refusal that quotes a part of it and whose advice works."""
    try:
        return kind.parse(text, rules=rules, colors=colors)
    except rk.NotationError as error:
        refusal = error
    except rk.RummikubError:
        return attempt(rk.RummikubError, kind.parse, text, rules=rules, colors=colors)
    message = str(refusal)
    assert message.isprintable(), ascii(message)
    assert len(message) <= LONGEST_MESSAGE, len(message)
    assert refusal.text in text
    assert refusal.text or kind is rk.Tile
    for advice in advised(message.replace(quote(refusal.text), "")):
        assert Reader("the advice", box_of(rules), colors).row(advice), advice
        assert "=" not in advice or kind in (rk.Set, rk.Table), advice
    return None


def notation(data):
    """The first byte picks the box and the caller's own colours, and the rest is the text."""
    words, box = divmod(sum(data[:1]), len(BOXES))
    rules, colors, text = BOXES[box], WORDS[words % len(WORDS)], data[1:].decode("utf-8", "surrogateescape")
    for kind in (rk.Tile, rk.Set, rk.Rack, rk.Table):
        if (value := parse_or_follow_advice(kind, text, rules, colors)) is not None:
            again = kind.parse(str(value), rules=rules)
            assert (again, str(again)) == (value, str(value))
            assert kind.parse(f" {str(value).upper()} ", rules=rules) == value  # the grammar agrees with the fast path
            # A word of the caller's own turns off every short cut.
            assert colors or str(kind.parse(text, rules=rules, colors={"\U0010ffff": "red"})) == str(value)
            if kind is rk.Table:
                assert_round_trip(value)
    if (play := attempt(rk.RummikubError, rk.Play, text)) is not None:
        assert_round_trip(play)
        judge = partial(rk.check_turn, "r1 r2 j", rack="r3 r4 b1 b2 b3 j", melded=len(data) % 2 == 0, rules=rules)
        verdict = judge(play.rows)
        assert_round_trip(verdict)
        # The box can make text ambiguous, as r12-13-1 is where 13 is not the highest, but gives it no other meaning.
        assert attempt(rk.NotationError, judge, text) in (None, verdict)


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


def lines_of(name):
    return (CASES / name).read_text("utf-8").splitlines()


def notation_seeds():
    lines = lines_of("notation.jsonl") + lines_of("typed.jsonl") + lines_of("misreads.jsonl")
    texts = [json.loads(line)["text"] for line in lines]
    for line in lines_of("examples.jsonl"):
        texts += [text for name in ("tiles", "after") if isinstance(text := json.loads(line).get(name), str)]
    texts += ["b2 jd=3 b5 | o2 o3 jc r5 | j k5 jm k5 k4", "r12-13-1 | b12 b13 j=1"] * len(BOXES)
    return [bytes([index % (len(BOXES) * len(WORDS))]) + text.encode() for index, text in enumerate(texts)]


def loads_seeds():
    saves = [path.read_bytes() for path in sorted(FIXTURES.glob("*.json"))]
    compact = [json.dumps(json.loads(save), separators=(",", ":")).encode() for save in saves]
    rules_file = 'edition = "sabra"\ninitial_meld = 25\nturn_seconds = "none"\n'
    return [*saves, *compact, rk.dumps(rk.Draw()).encode("utf-16"), rules_file.encode(), rules_file.encode("utf-16")]


TARGETS = {"notation": (notation, notation_seeds), "loads": (loads, loads_seeds)}
