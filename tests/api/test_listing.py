"""The package against the listing of its API, and proof that the comparison can fail."""

import pytest

import rummikub_core as rk
from rummikub_core._cli import options
from rummikub_core.sphinx._directives import TurnDirective

from . import listing, surface


def test_nothing_is_taken_back():
    assert listing.breaks(listing.read(), surface.lines()) == []


@pytest.mark.parametrize("path", ["api.txt", "0.2.0/api.txt"])
def test_nothing_of_a_release_is_taken_back(path):
    assert listing.breaks(listing.read(listing.PATH.parents[1] / "released" / path), surface.lines()) == []


def test_everything_public_is_listed():
    assert surface.lines() == listing.read(), f"If this is meant to be public for good, run: {listing.COMMAND}"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("f(a)", "g(a)", "f is gone"),
        ("f(a, b=...)", "f(a)", "f: b is gone"),
        ("f(a)", "f(b=...)", "f: a is gone"),
        ("f(a, b)", "f(b, a)", "f: a has moved|f: b has moved"),
        ("f(a=...)", "f(b=..., a=...)", "f: a has moved"),
        ("f(a)", "f(*, a)", "f: a is now keyword-only"),
        ("f(a)", "f(a, /)", "f: a is now positional-only"),
        ("f(a=...)", "f(a)", "f: a is newly required"),
        ("f(a)", "f(a, *, b)", "f: b is newly required"),
        ("f()", "f", "f: it cannot be called"),
        ("E.A = 'a'", "E.A = 'b'", "E.A = 'a' is gone"),
        ("run|run --a", "run|run --a VALUE", "run --a is gone"),
        ("run|run --a", "run|run --a (required)", "run --a is newly required"),
        ("run", "run|run argument 1: A (required)", "run argument 1: A is newly required"),
    ],
)
def test_what_breaks(old, new, expected):
    assert listing.breaks(old.split("|"), new.split("|")) == expected.split("|")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("f(a)", "f(a, b=..., *, c=...)|g(a)"),
        ("f(a, *, b, c)", "f(a, c, b=...)"),
        ("C", "C(a)"),
        ("run|run --a (required)", "run|run --a|run --b|run new|run new --c (required)"),
    ],
)
def test_what_only_adds(old, new):
    assert listing.breaks(old.split("|"), new.split("|")) == []


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda patch: patch.setattr(rk, "__all__", rk.__all__[1:]), "rummikub_core.COMPILED is gone"),
        (lambda patch: patch.delattr(rk.Set, "texts"), "rummikub_core.Set.texts is gone"),
        (lambda patch: patch.setattr(rk, "diff", lambda after, before: None), "rummikub_core.diff: before has moved"),
        (lambda patch: patch.setattr(rk.GameState, "draw", lambda self, n: None), "draw: n is newly required"),
        (lambda patch: patch.setattr(options, "add_json", id), "rummikub check --json is gone"),
        (lambda patch: patch.setattr(TurnDirective, "option_spec", {"after": str}), "rummikub-turn :rack: is gone"),
    ],
)
def test_a_break_in_the_package_is_seen_and_not_written(monkeypatch, tmp_path, change, expected):
    path = tmp_path / "api.txt"
    path.write_bytes(listing.PATH.read_bytes())
    change(monkeypatch)
    with pytest.raises(SystemExit, match=expected):
        listing.main([], path)
    assert listing.read(path) == listing.read()
    listing.main(["--break"], path)
    assert listing.read(path) == surface.lines() != listing.read()


def test_an_addition_is_seen_and_written(monkeypatch, tmp_path):
    path = tmp_path / "api.txt"
    path.write_bytes(listing.PATH.read_bytes())
    monkeypatch.setattr(rk.Rack, "shuffled", lambda self, *, seed=0: self, raising=False)
    listing.main([], path)
    assert set(listing.read(path)) - set(listing.read()) == {"rummikub_core.Rack.shuffled(self, *, seed=...)"}
