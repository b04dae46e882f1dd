"""Rules files in TOML."""

import json

import attrs
import pytest
from hypothesis import given

import rummikub_core as rk
from rummikub_core import testing
from rummikub_core._saves.rulesets import read_rules

TEXT = '# Müller\'s table\nedition = "sabra"\ninitial_meld = 25\njoker_release = "rack_or_table"\n'
RULES = attrs.evolve(rk.edition("sabra"), initial_meld=25, joker_release="rack_or_table")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \t\r\r\n\n"])
def test_as_editors_save_it(encoding, line_end):
    assert read_rules(TEXT.replace("\n", line_end).encode(encoding)) == RULES


def test_as_people_type_it():
    assert read_rules('Initial-Meld\xa0=25\n" joker release "="Rack or Table"\n  EDITION = " Sabra "'.encode()) == RULES


def test_the_edition_is_standard_unless_named():
    assert read_rules(b"jokers = 0") == rk.Ruleset(jokers=0)


@pytest.mark.parametrize("written", ['"none"', '" No Limit "', '"off"', '"unlimited"', "false"])
def test_none_for_a_number(written):
    rules = read_rules(f'edition = "nz-2024"\nturn_seconds = {written}\nunmelded_penalty = {written}'.encode())
    assert rules == attrs.evolve(rk.edition("nz-2024"), turn_seconds=None, unmelded_penalty=None)


def test_fields_that_depend_on_each_other_may_come_in_any_order():
    assert read_rules(b'double_jokers = 1\njoker_release = "free"') == rk.Ruleset(double_jokers=1, joker_release="free")


@given(testing.rulesets())
def test_any_ruleset_can_be_written_as_one(rules):
    fields = attrs.asdict(rules, filter=attrs.filters.exclude("house_rules"))
    lines = [f"{name} = {json.dumps('none' if value is None else value)}" for name, value in fields.items()]
    assert read_rules("\n".join(['edition = "xp"', *lines]).encode()) == rules


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('edition = "sabre"', "edition: Unknown edition 'sabre'. Did you mean 'sabra'?"),
        ("", "The rules file: it sets nothing"),
        ('{"edition": "sabra"}', "The rules file: this looks like JSON, but it has to be TOML"),
        ("edition = 2019", "edition: expected text, not a whole number"),
        ("inital_meld = 1", "The rules file: Unknown field 'inital_meld'. Did you mean 'initial_meld'?"),
        ("jokers = 1\nJokers = 2", "The rules file: the field 'jokers' is given twice"),
        ("jokers = 1\njokers = 2", "Line 2, column 11: this is not valid TOML"),
        ('edition = "twist"\none_after_highest = true', "The rules file: one_after_highest must be False in a box"),
        ('pool_end = "last"', "pool_end: Unknown pool_end 'last'. Did you mean 'last_turn'?"),
        ("jokers = 9", "jokers: jokers must be from 0 to 8, not 9"),
        ('jokers = "2"', "jokers: expected a whole number, not text"),
        ("jokers = nan", "jokers: expected a whole number, not a number with a decimal point"),
        ("jokers = 2020-01-01", "jokers: expected a whole number, not a date or time"),
        ("jokers = 0x" + "f" * 9000, "jokers: jokers must be from 0 to 8, not a number of more than 20 digits"),
        ("\njokers = " + "9" * 5000, "Line 2: the number has more than 100 digits"),
        ("turn_seconds = true", 'turn_seconds: expected a whole number, or "none"'),
        ('house_rules = ["os.system"]', "house_rules: house rules are Python classes"),
        ("edition = sabra", 'Line 1, column 11: this is not valid TOML: Invalid value. Write lines like edition = "'),
        ("jokers = " + "[" * 9000, "The rules file: this is not valid TOML: a value is too long or too deeply"),
        ("a." * 40_000 + "a = 1", "Line 1: there are more than 100 dots"),
        (f'["{"x" * 999}"]\n' * 2, "Line 2, column "),
        ('"\\u001b[2J" = 1', "The rules file: Unknown field '\\x1b[2J'"),
        ("#" * 100_001, "The rules file is larger than the limit of 100 kB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_refusal_names_the_place(text, expected):
    with pytest.raises(rk.SaveError) as caught:
        read_rules(text.encode())
    assert str(caught.value).startswith(expected)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 500
