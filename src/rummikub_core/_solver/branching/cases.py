"""The joker rules as cases: which table jokers stay, which are retrieved, and what each choice asks of the rack."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

from ..._rules.ruleset import Ruleset
from ..._table.readings import Reading
from ..._table.sets import Set
from ..._table.table import Table
from ..._tiles.codes import color_index_of, number_of
from ..._tiles.counts import NOTHING, ONE, Counts, Mask, code_on, codes_in, includes, less, pack
from ..._validation.jokers.colorings import Coloring, colorings_of
from ..._validation.jokers.rules import replacement, replacements_at_hand
from ..budget import Budget


class TableJoker:
    """A joker on the table, under one colouring of its set."""

    __slots__ = ("code", "color", "coloring", "face", "number", "owner", "price", "tile")

    def __init__(self, owner: int, coloring: Coloring, face: Mask, rules: Ruleset) -> None:
        self.owner = owner
        """The index of its set among those that have jokers."""
        self.coloring, self.face = coloring, face
        self.code = code_on(face)
        self.color, self.number, self.tile = color_index_of(self.code), number_of(self.code), ONE[self.code]
        self.price = pack(codes_in(replacement(coloring, face, rules)))
        """The tiles that it takes to retrieve it."""


class Case:
    """One fate for each table joker."""

    __slots__ = ("colorings", "replacements", "retrieved", "staying")

    def __init__(self, colorings: list[Coloring], staying: list[TableJoker], retrieved: int, tiles: Counts) -> None:
        self.colorings = colorings
        """The faces taken for each set before that has jokers. With none, the joker rules are ignored."""
        self.staying, self.retrieved = staying, retrieved
        self.replacements = tiles
        """The tiles that have to be played, to retrieve that many."""


_latest: tuple[Ruleset, list[Reading], list[list[list[TableJoker]]]] | None = None


def all_wild(table_jokers: int) -> Case:
    """Give the case that ignores the joker rules. No other can do better."""
    return Case([], [], table_jokers, NOTHING)


def joker_cases(table: Table, rack: Counts, rules: Ruleset, budget: Budget) -> Iterator[Case]:
    """Yield every case that the rack can pay for, those that retrieve fewest jokers first."""
    at_hand, options = replacements_at_hand(table._counts, rules), _jokers_of(table._joker_sets, rules)
    stock = rack + at_hand if at_hand else rack
    retrievable: set[int] = set()
    first = 0
    for colorings in options:
        for jokers in colorings:
            for index, joker in enumerate(jokers, first):
                if includes(stock, joker.price):
                    retrievable.add(index)
        first += len(colorings[0])

    for count in range(len(retrievable) + 1):
        for taken in combinations(sorted(retrievable), count):
            for chosen in product(*options):
                budget.spend()
                case = _case(chosen, taken, at_hand)
                if includes(rack, case.replacements):
                    yield case


def _jokers_of(sets: tuple[Set, ...], rules: Ruleset) -> list[list[list[TableJoker]]]:
    """List for each set and each of its colourings its jokers. They seldom change from one turn to the next."""
    global _latest
    latest = _latest
    if latest is None or latest[0] is not rules or latest[1] != [old._reading for old in sets]:
        options = []
        for owner, old in enumerate(sets):
            colorings = colorings_of(old._reading, rules.colors)
            options.append([[TableJoker(owner, each, face, rules) for face in each.joker_faces] for each in colorings])
        latest = _latest = rules, [old._reading for old in sets], options
    return latest[2]


def _case(chosen: tuple[list[TableJoker], ...], taken: tuple[int, ...], at_hand: Counts) -> Case:
    """Make the case with these colourings that retrieves the jokers with these indexes."""
    colorings, staying, price, index = [], [], NOTHING, 0
    for jokers in chosen:
        for joker in jokers:
            if index in taken:
                price += joker.price
            else:
                staying.append(joker)
            index += 1
        colorings.append(joker.coloring)
    return Case(colorings, staying, len(taken), less(price, at_hand) if at_hand else price)
