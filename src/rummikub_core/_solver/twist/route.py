"""The route of the walk through one supply of tiles, and what it has learnt along it."""

from __future__ import annotations

from .mirrors import MirrorMove
from .rows import Step
from .state import LANE, TAKEN


class Way:
    """How to lay the rest of a supply: one step, and then another way."""

    __slots__ = ("cost", "rest", "step")

    cost: int
    step: Step
    rest: Way | None

    def steps(self) -> list[Step]:
        """List all the steps."""
        steps, way = [], self
        while way.rest is not None:
            steps.append(way.step)
            way = way.rest
        return steps


class Outcome:
    """What came of searching from one state with a purse and an allowance, and of the earlier searches from it."""

    __slots__ = ("allowance", "earlier", "purse", "way")

    purse: int
    allowance: int
    way: Way | None
    earlier: Outcome | None


class Stop:
    """A tile of the box with its supply, and what is known of the way on from it."""

    __slots__ = ("above", "color", "fewest", "in_later_colors", "most", "outcomes", "unwanted", "weight")

    above: Stop
    """The same colour at the next number."""

    def __init__(self, color: int, fewest: int, most: int, weight: int) -> None:
        self.color, self.fewest, self.most = color, fewest, most
        self.weight, self.unwanted = abs(weight), weight < 0
        self.in_later_colors = 0
        """For each count of groups, a byte with how many tiles the number's later colours could give them."""
        self.outcomes: dict[int, Outcome] = {}


class Gate:
    """The start of a number, where the sets with a mirror move. It stands for the whole supply from there on."""

    __slots__ = ("at_best", "next_gate", "number", "openings", "openings_with_jokers", "outcomes", "room", "stops")

    def __init__(self, number: int, stops: list[Stop], next_gate: Gate | None) -> None:
        self.number, self.stops, self.next_gate = number, stops, next_gate or self
        self.room = 0
        """A state in which every copy is taken, and the top bit of each such field is set."""
        self.openings: list[MirrorMove] | None = None
        self.openings_with_jokers: list[MirrorMove] = []
        self.outcomes: dict[int, Outcome] = {}
        self.at_best: list[Outcome | None] = [None, None]
        """What is known of the best of states, without and with runs that leap over this number."""
        self._link()

    def _link(self) -> None:
        later = 0
        for stop in reversed(self.stops):
            stop.above, stop.in_later_colors = self.next_gate.stops[stop.color], later
            for groups in range(1, 5):
                later += min(groups, stop.most) << 8 * (groups - 1)
            self.room = self.room << LANE | (8 + stop.most) << TAKEN
