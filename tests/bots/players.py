"""Bots and rules for the tests. They live in a module so that worker processes can import them."""

import os
import threading
import time
from pathlib import Path

import attrs

import rummikub_core as rk
from rummikub_core import bots

SMALL = rk.Ruleset(colors=3, highest=6, jokers=1, rack_size=6, initial_meld=6)
# As plain Python, whole rounds in Twist's full box take minutes. The compiled build plays them.
SMALL_TWIST = attrs.evolve(rk.edition("twist"), highest=6, rack_size=5, initial_meld=12, copies=1)
EDITIONS = dict(rk.EDITIONS) | ({} if rk.COMPILED else {"twist": SMALL_TWIST})


def idle(view):
    return view.draw_or_pass


def staller(view):
    """`patient`, but with the pool empty and no pass so far, it passes unless it can go out."""
    if view.pool_size or view.passes or view.solve(must_play=view.rack, tidy=False):
        return bots.patient(view)
    return rk.Pass()


def opening_racks(rounds, seed):
    """List the rack that the first of two players is dealt in each round."""
    racks = []

    def spy(view):
        if len(view.log) < 2:
            racks.append(view.rack)
        return idle(view)

    bots.tournament([spy, idle], rounds=rounds, seed=seed, rules=SMALL)
    return racks


def rack_of_round(index, seed):
    """Give the rack that marks one round of a two-player tournament."""
    racks = opening_racks(index + 1, seed)
    assert racks.count(racks[-1]) == 1
    return racks[-1]


class UnpicklableError(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} {second}")
        self.lock = threading.Lock()


@attrs.frozen
class Faulty:
    """Plays greedily, except in its first turn with one of these racks."""

    fault: str
    racks: tuple = attrs.field(repr=False)
    marker: str = attrs.field(default="", repr=False)

    def __call__(self, view):
        if len(view.log) < 2 and view.rack in self.racks:
            if self.fault == "raise":
                raise UnpicklableError("out of", "ideas")
            if self.fault == "illegal":
                return rk.Play("r1 r2")
            if self.fault == "exit":
                raise SystemExit(3)
            if self.fault == "die":
                os._exit(1)
            if self.fault == "die once" and not Path(self.marker).exists():
                Path(self.marker).touch()
                os._exit(1)
            if self.fault == "die when told":
                deadline = time.monotonic() + 60
                while not Path(self.marker).exists() and time.monotonic() < deadline:
                    time.sleep(0.01)
                os._exit(1)
        return bots.greedy(view)


@attrs.frozen
class AtMost:
    """A house rule that limits the tiles laid in one turn."""

    name = "at-most"
    tiles: int

    def check(self, turn):
        if len(turn.played) > self.tiles:
            yield rk.Violation(code="too_many", message="Too many tiles")


@attrs.frozen
class Bonus:
    """A house rule under which the scores do not sum to zero."""

    name = "bonus"
    points: int

    def score(self, state, result):
        scores = [score + self.points * (seat in result.winners) for seat, score in enumerate(result.scores)]
        return attrs.evolve(result, scores=scores)


@attrs.frozen
class MoveLimit:
    """A house rule that ends the round early."""

    name = "move-limit"
    moves: int

    def ends_round(self, view):
        return len(view.log) >= self.moves


@attrs.frozen
class Handicap:
    """A house rule that changes one field for one seat."""

    name = "handicap"
    seat: int
    field: str
    value: int

    def turn_rules(self, view, seat, rules):
        return rules.replace(**{self.field: self.value}) if seat == self.seat else rules
