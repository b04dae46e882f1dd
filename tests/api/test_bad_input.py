"""Whatever goes into any public parameter, out comes an answer or a short error that is safe to show."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import pytest

import rummikub_core as rk
from rummikub_core import bots

from . import listing
from .calls import CALLS, SECRETS, STATE, VIEW

LONGEST_MESSAGE = 1500
MOST_READ = 150_000
HUGE, CONTROL = 10**5000, "\x1b[2J\x00\x07\x9b\u202e"
NUMBERS = [True, False, -1, -HUGE, HUGE, 2**64, 1.5, float("nan"), float("inf")]
TEXTS = ["", CONTROL, f"r1 {CONTROL}", CONTROL * 1000, "\ud800", "r\u0667", "r" + "9" * 5000, "x" * 1_000_000]
JOKERS = ["j " * 10_000, ["j"] * 10_000, [rk.JOKER] * 10_000, "j " * 4999, [["j"] * 4000] * 4000]
ODD_CLASS = type("\x1b[2J" * 999, (), {"__init__": lambda *_: None})
OTHERS = [None, b"r1\xff", {}, {"r1": 1}, {"state": CONTROL}, {"r1"}, object(), ODD_CLASS, ODD_CLASS()]
OURS = [rk.JOKER, rk.Draw(), STATE, VIEW, STATE.view(None), rk.Record(STATE)]
FLAT = [*NUMBERS, *TEXTS, *JOKERS, *OTHERS, *OURS]
NESTED = [None, True, HUGE, float("nan"), CONTROL, "x" * 1_000_000, b"r1", {}, [], STATE]


def endless(item):
    """Stands in for an iterable with no end, and fails the test where that would hang it."""
    for _ in range(MOST_READ):
        yield item() if callable(item) else item
    pytest.fail("an endless iterable was read without a limit")


def bad_values():
    yield from FLAT
    for item in NESTED:
        yield from ([item], [item, item], [[item]], lambda *_, item=item: item)
    yield [lambda view: CONTROL] * 2
    for item in ("j", "", 0, True, [], ["j"] * 4000, rk.Draw(), lambda: endless("j"), lambda: endless([])):
        yield from (endless(item), [endless(item), endless(item)])
    loop = []
    loop += [loop, loop]
    yield loop


def outcome(call, arguments):
    """Give the answer, with the first items of a lazy one, or else the error."""
    try:
        answer = call(**arguments)
        return list(islice(answer, 3)) if isinstance(answer, Iterator) else answer
    except rk.RummikubError as error:  # which those for a wrong type are too
        return error


def assert_safe(found):
    if isinstance(found, Exception):
        message = str(found)
        assert message.isprintable(), ascii(message[:200])
        assert 0 < len(message) <= LONGEST_MESSAGE, message[:200]
    if isinstance(found, str):  # a picture or a save, which shows what it was asked to
        assert re.sub(r"\n|\x1b\[[0-9;]*m", "", found).isprintable()
    elif not isinstance(found, bots.BotError):  # which has to name the seed that reproduces it
        assert not SECRETS.search(f"{found} {found!r}")


@pytest.mark.parametrize(("name", "parameter"), [(name, each) for name, (_, good) in CALLS.items() for each in good])
def test_bad_input(name, parameter):
    call, good = CALLS[name]
    answer = outcome(call, good)
    assert not isinstance(answer, Exception)
    assert_safe(answer)
    refusals = 0
    for bad in bad_values():
        found = outcome(call, good | {parameter: bad})
        assert_safe(found)
        refusals += isinstance(found, Exception)
    assert refusals


def test_every_public_parameter_is_tried():
    signatures = {name: terms for name, terms in map(listing.split, listing.read()) if terms.startswith("(")}
    signatures = {name: terms for name, terms in signatures.items() if "Rule." not in name}  # the caller's to write
    listed = {name: set(listing.parameters(terms)) - {"self"} for name, terms in signatures.items()}
    listed["rummikub_core.Ruleset.replace"] = listed["rummikub_core.Ruleset"]  # its **fields
    tried = defaultdict(set)
    for name, (_, good) in CALLS.items():
        tried[f"rummikub_core.{name.partition(',')[0]}"] |= set(good)
    assert {name: names for name, names in listed.items() if names and tried.get(name) != names} == {}


@pytest.mark.parametrize("leak", [STATE.racks, STATE.pool, ValueError(CONTROL), ValueError("x" * 9999), CONTROL])
def test_the_check_can_fail(leak):
    with pytest.raises(AssertionError):
        assert_safe(leak)
