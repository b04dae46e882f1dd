"""Saves as editors leave them, text that is not JSON, and the limits."""

import json
from types import MappingProxyType

import attrs
import pytest

import rummikub_core as rk
from rummikub_core._saves import values
from rummikub_core._saves.json_text import MAX_BYTES, MAX_VALUES
from rummikub_core._saves.values import LARGEST_RULES, MAX_MOVE_TILES

from .samples import RECORD, SAMPLES, assert_round_trip, edited, load, refusal

TEXT = rk.dumps(RECORD)


def refused_with(message):
    @attrs.frozen
    class Never:
        name = "never"

        def check(self, turn):
            yield rk.Violation(code="never", message=message)

    return rk.check_turn("", "r1-3", "r1-3", melded=True, rules=rk.Ruleset(house_rules=[Never()]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
def test_any_unicode_encoding_with_windows_line_ends(encoding, bom):
    verdict = SAMPLES["verdict_house_rule"]
    text = bom + rk.dumps(verdict).replace("\\u00fc", "ü").replace("\n", " \r\n") + "\r\n"
    assert load(text, rk.Verdict) == load(text.encode(encoding), rk.Verdict) == verdict


def test_any_letter_case_and_stray_spaces():
    text = TEXT.upper().replace("TRUE", "true").replace("FALSE", "false").replace("NULL", "null").replace('"', ' " ')
    assert load(bytearray(text.encode()), rk.Record) == RECORD


@pytest.mark.parametrize("name", SAMPLES)
def test_whole_numbers_with_a_point(name):
    value = SAMPLES[name]
    text = json.dumps(json.loads(rk.dumps(value), parse_int=float))
    assert rk.dumps(load(text, type(value))) == rk.dumps(value)


@pytest.mark.parametrize("name", SAMPLES)
def test_json_that_is_already_decoded(name):
    value = SAMPLES[name]
    for hook in dict, MappingProxyType:
        assert load(json.loads(rk.dumps(value), object_hook=hook), type(value)) == value


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


LOOP = []
LOOP.append(LOOP)


@pytest.mark.parametrize(
    ("junk", "expected"),
    [
        (float("nan"), "$.moves: NaN and infinity"),
        (10**101, "$.moves: the number has more than 100 digits"),
        ([10**5000], "The save is not decoded JSON: "),
        (["\ud800"], "$.moves[0]: expected an object"),
        ({1, 2}, "The save is not decoded JSON: it holds a set"),
        ({(1, 2): 3}, "The save is not decoded JSON: keys must be"),
        (nested(32), "nested deeper than the limit of 32 levels"),
        (nested(5000), "nested deeper than the limit of 32 levels"),
        (LOOP, "nested deeper than the limit of 32 levels"),
        (["x" * 1_000_000] * 1_000_000, "larger than the limit of 16 MB"),
        ([0] * MAX_VALUES, "limit of 1000000 keys and values"),
    ],
    ids=range(11),
)
def test_decoded_json_has_the_same_limits(junk, expected):
    assert expected in refusal(json.loads(TEXT) | {"moves": junk}, rk.Record)


def test_fields_in_any_order():
    assert load(json.dumps(json.loads(TEXT), sort_keys=True), rk.Record) == RECORD


def test_a_save_cut_anywhere_is_refused_with_a_line():
    for length in range(1, len(TEXT)):
        assert refusal(TEXT[:length], rk.Record).startswith("Line ")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "The save is empty"),
        (b"\xef\xbb\xbf \n", "The save is empty"),
        ("[]", "$: expected an object, not a list"),
        ('{\n "a": 1', "Line 2, column 8: this is not valid JSON: it ends too soon"),
        ('{"a": "r1 r2', "Line 1, column 7: this is not valid JSON: it ends too soon"),
        ('{"a": "\x1b"}', "Line 1, column 8: this is not valid JSON: Invalid control character"),
        ("// mine\n{}", "Line 1, column 1: this is not valid JSON: it cannot have comments"),
        ("{}]]", "Line 1, column 3: this is not valid JSON: Extra data"),
        ("{}]]" + "[" * 20, "Line 1, column 3: this is not valid JSON: Extra data"),
        (b'{\n"\xff"}', "Line 2, column 2: this is not UTF-8 text. Save the file as UTF-8"),
        ("{}".encode("utf-16") + b"x", "Line 1, column 3: this is not UTF-16-LE text. Save the file as UTF-8"),
        ("[" * 32 + "]" * 32, "$: expected an object, not a list"),
        ('["]",\n' + "[" * 99_999, "Line 2, column 32: the JSON is nested deeper than the limit of 32 levels"),
        (" " * 65_520 + "[" * 33, "Line 1, column 65553: the JSON is nested deeper than the limit of 32 levels"),
        ('["\\\\",' + "[" * 32, "Line 1, column 38: the JSON is nested deeper than the limit of 32 levels"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_is_not_json(text, expected):
    assert refusal(text, rk.Record) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("NaN", "$.start.current: NaN and infinity"),
        ("-Infinity", "$.start.current: NaN and infinity"),
        ("1e999", "$.start.current: NaN and infinity"),
        ("9" * 5000, "$.start.current: the number has more than 100 digits"),
        ("0." + "9" * 5000, "$.start.current: the number has more than 100 digits"),
        ("9" * 100, "$.start.current: the number must be from 0 to 2, not a number of more than 20 digits"),
        ('0, "current": 0', "$.start: the field 'current' is given twice"),
    ],
    ids=lambda value: value[:20],
)
def test_json_that_parsers_let_through(written, expected):
    assert refusal(TEXT.replace('"current": 0', f'"current": {written}'), rk.Record).startswith(expected)


def test_a_trailing_comma_is_named():
    assert "comma" in refusal('{"a": 1,\n}', rk.Record)


def test_the_limit_on_size_is_exact_and_counts_bytes():
    assert load(TEXT.ljust(MAX_BYTES), rk.Record) == RECORD
    for text in (TEXT.ljust(MAX_BYTES + 1), b" " * (MAX_BYTES + 1), "é" * (MAX_BYTES // 2 + 1)):
        assert refusal(text, rk.Record) == "The save is larger than the limit of 16 MB"


def test_the_limit_on_values():
    assert "limit of 1000000 keys and values" in refusal("[" + "0," * MAX_VALUES + "0]", rk.Record)


def test_brackets_and_quotes_in_text_count_for_nothing():
    assert_round_trip(refused_with('[{\\",:' * 40_000 + "\\"))


def test_ranges_cannot_blow_up_a_save(monkeypatch):
    record = edited(RECORD, {"moves": [{"type": "play", "rows": ["r1-26"]}] * 3})
    state = edited(SAMPLES["state"], {"log.0.played": "r1-26 " * 3})
    verdict = edited(SAMPLES["verdict_illegal"], {"violations.0.tiles": "r1-26 r1-26", "violations.1.missing": "r1-26"})
    monkeypatch.setattr(values, "MAX_MOVE_TILES", 60)
    assert refusal(record, rk.Record) == "$.moves[2]: the save holds more than the limit of 60 tiles"
    assert refusal(state, rk.GameState).startswith("$.log[0]: the save holds more")
    assert refusal(verdict, rk.Verdict).startswith("$.violations[1]: the save holds more")


PLAYED = rk.GameState.from_position(racks=["r10-13 b1", "k1"], melded=[True] * 2).play(["r10-12", ""])


@pytest.mark.parametrize(
    ("value", "tiles"),
    [
        (rk.Play([["r1", "r2"], [], []]), 4),
        (PLAYED, 7),
        (PLAYED.view(1), 7),
        (PLAYED.view(None), 7),
        (rk.Record(PLAYED, [rk.Pass(), rk.Play("r10-13")]), 11),
        (rk.check_turn("", "r1 r2 r4", "r1 r2", melded=True), 2),
    ],
    ids=lambda value: type(value).__name__,
)
def test_dumps_and_loads_stop_at_the_same_number_of_tiles(monkeypatch, value, tiles):
    monkeypatch.setattr(values, "MAX_MOVE_TILES", tiles)
    text = rk.dumps(value)
    assert load(text, type(value)) == value
    monkeypatch.setattr(values, "MAX_MOVE_TILES", tiles - 1)
    assert "limit" in refusal(text, type(value))
    with pytest.raises(rk.SaveError, match=f"limit of {tiles - 1} tiles"):
        rk.dumps(value)


def test_the_longest_round_of_the_largest_box_is_within_the_limit_on_tiles():
    box = LARGEST_RULES.colors * LARGEST_RULES.highest * LARGEST_RULES.copies + LARGEST_RULES.jokers + 6
    assert sum(on_table + 1 for on_table in range(1, box + 1)) < MAX_MOVE_TILES


@pytest.mark.parametrize(
    ("message", "expected"), [("x" * MAX_BYTES, "16 MB"), ("\ud83c", "surrogate")], ids=["big", "odd"]
)
def test_what_could_not_be_loaded_is_not_saved(message, expected):
    with pytest.raises(rk.SaveError, match=expected):
        rk.dumps(refused_with(message))
