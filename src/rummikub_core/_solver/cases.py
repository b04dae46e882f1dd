"""The joker rules as cases: which table jokers stay, which are retrieved, and what each choice asks of the rack."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from .._counts import ONE, codes_in, includes, jokers_in, less, pack, union
from .._rules import JokerRelease, Ruleset
from .._table import Table
from .._tiles import JOKER_CODE
from .._validation.jokers.shapes import Shape, replacement, shapes_of
from .._validation.jokers.stage import checks_of
from .kernel import Budget
from .position import Span


class Case(NamedTuple):
    """One fate for each table joker."""

    shapes: tuple[Shape, ...]
    """The faces taken for each set before that has jokers."""
    staying: tuple[tuple[int, int], ...]
    """For each joker that stays, the index of its shape, and its face."""
    retrieved: int
    rack_jokers: int
    fewest: int
    most: int
    """The counts of the numbered tiles that the play lays, at least and at most."""
    replacements: int = 0
    """Those of `fewest` that may not count as rack tiles beside a retrieved joker."""

    @property
    def wild(self) -> int:
        """How many jokers may take any face."""
        return self.retrieved + self.rack_jokers


def numbered(counts: int) -> int:
    """Leave out the jokers."""
    return counts - jokers_in(counts) * ONE[JOKER_CODE]


def all_wild(table: Table, span: Span, rack_jokers: int) -> Case:
    """Give the case that ignores the joker rules. No other can do better."""
    return Case((), (), jokers_in(table._counts), rack_jokers, numbered(span.fewest), numbered(span.most))


def joker_cases(table: Table, span: Span, rack_jokers: int, rules: Ruleset, budget: Budget) -> Iterator[Case]:
    """Yield every case that the rack can pay for, those that retrieve fewest jokers first."""
    if not table._joker_sets or not any(checks_of(rules)):
        yield all_wild(table, span, rack_jokers)
        return
    domains = [shapes_of(each._reading, rules.colors) for each in table._joker_sets]
    places = [(owner, place) for owner, domain in enumerate(domains) for place in range(len(domain[0].joker_faces))]

    def to_play(tiles: int) -> int:
        """Give what has to come from the rack for these replacements."""
        if rules.joker_release is JokerRelease.FREE:
            return 0
        return tiles if rules.joker_release is JokerRelease.RACK else less(tiles, table._counts)

    def price(shape: Shape, place: int) -> int:
        return pack(codes_in(replacement(shape, shape.joker_faces[place], rules)))

    retrievable = [
        (owner, place)
        for owner, place in places
        if any(includes(span.most, to_play(price(shape, place))) for shape in domains[owner])
    ]
    for count in range(len(retrievable) + 1):
        for taken in combinations(retrievable, count):
            for shapes in product(*domains):
                budget.spend()
                needed = to_play(sum([price(shapes[owner], place) for owner, place in taken]))
                if includes(span.most, needed):
                    staying = [(each[0], shapes[each[0]].joker_faces[each[1]]) for each in places if each not in taken]
                    fewest = union(numbered(span.fewest), needed)
                    replacements = needed if rules.joker_release is JokerRelease.RACK else 0
                    yield Case(shapes, tuple(staying), count, rack_jokers, fewest, numbered(span.most), replacements)
