"""Shorthand for the core tests."""

from contextlib import contextmanager

import attrs
import pytest

import rummikub_core as rk


def check(before, after, rack, *, melded=True, **fields):
    return rk.check_turn(before, after, rack, melded=melded, rules=rk.Ruleset(**fields))


def facts(violation):
    """The facts that a violation has, with tiles as text."""
    given = attrs.asdict(violation, recurse=False, filter=lambda field, value: value not in ((), None))
    return given | {name: " ".join(map(str, given[name])) for name in ("tiles", "missing") if name in given}


def position(racks, *, table="", pool="", melded=None, current=0, passes=0, resigned=(), **fields):
    return rk.GameState.from_position(
        table=table,
        racks=racks,
        pool=pool,
        melded=melded or [True] * len(racks),
        current=current,
        passes=passes,
        resigned=resigned,
        rules=rk.Ruleset(**fields),
    )


def calls_to(owner, name, monkeypatch):
    """A list that gets the positional arguments of each call from now on. The calls still go through."""
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args, **options: calls.append(args) or real(*args, **options))
    return calls


@contextmanager
def refused(message, kind=rk.RummikubError):
    """Expect exactly this message."""
    with pytest.raises(kind) as caught:
        yield
    assert isinstance(caught.value, rk.RummikubError)
    assert str(caught.value) == message


@contextmanager
def illegal(code, message):
    with pytest.raises(rk.IllegalMoveError) as caught:
        yield
    assert str(caught.value) == message
    assert caught.value.violations == (rk.Violation(code=code, message=message),)


@attrs.frozen
class MostTiles:
    """A house rule."""

    name = "most_tiles"
    limit: int

    def check(self, turn):
        if len(turn.played) > self.limit:
            yield rk.Violation(code="too_many", message=f"At most {self.limit}")
