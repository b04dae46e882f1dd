"""The search for a tracing: which joker went where, and under which readings and colours.

Trying every combination would take years with eight jokers. So the search is first run hopefully, each check taking
whichever shape of a set suits it. Only where the tracing that it finds leans on an undecided shape are that set's
shapes split in two, and each half searched again.
"""

from __future__ import annotations

from typing import NamedTuple

from ..._counts import jokers_in
from ..._rules import JokerRelease, Ruleset
from .casting import Casting, Opening
from .newness import NEW, NOT_NEW, Side, newness
from .shapes import Domain, Shape
from .supply import Demand, can_supply
from .symmetry import without_mirror_images
from .tracing import Role, Stock, Use, has_left, old_jokers, rack_tile_demand


class Checks(NamedTuple):
    """Which of the four checks a tracing has to pass."""

    replaced: bool = False
    locked: bool = False
    new_set: bool = False
    rack_tiles: bool = False


def find_tracing(before: Side, after: Side, stock: Stock, rules: Ruleset, checks: Checks) -> list[Use] | None:
    """Return a use for each row after that has jokers, such that the tracing passes `checks`."""
    casting = Casting([len(domain[0].joker_faces) for domain in before.domains], jokers_in(stock.played))
    return _search(before, after, stock, rules, checks, casting)


def _search(
    before: Side, after: Side, stock: Stock, rules: Ruleset, checks: Checks, casting: Casting
) -> list[Use] | None:
    tracing = _HopefulSearch(before, after, stock, rules, checks, casting).run()
    if tracing is None:
        return None
    parts = _split(before, after, tracing)
    if not parts:
        return tracing
    return next(filter(None, (_search(*part, stock, rules, checks, casting) for part in parts)), None)


def _split(before: Side, after: Side, tracing: list[Use]) -> list[tuple[Side, Side]]:
    """Halve the shapes of one set that the tracing leans on, if there is one."""
    domains, border = before.domains + after.domains, len(before.domains)
    if doubts := [use.doubt for use in tracing if use.doubt]:
        cuts = [(index, [one for one in each if not doubts[0] & ~one.faces]) for index, each in enumerate(domains)]
    else:
        cuts = [(index, list(domains[index][: len(domains[index]) // 2])) for index in _open_groups(before, tracing)]
    for index, first in cuts:
        if 0 < len(first) < len(domains[index]):
            distinct = without_mirror_images(domains[index], before, after)
            halves = [tuple([shape for shape in distinct if (shape in first) is side]) for side in (True, False)]
            options = [(*domains[:index], half, *domains[index + 1 :]) for half in halves if half]
            return [(Side(before.plain, each[:border]), Side(after.plain, each[border:])) for each in options]
    return []


def _open_groups(before: Side, tracing: list[Use]) -> list[int]:
    """List the old groups whose jokers were each given a colour without regard to the others.

    Those whose jokers were parted come first: they are the likeliest to have no colours that fit.
    """
    groups = [owner for owner, each in enumerate(before.domains) if len(each) > 1 and len(each[0].joker_faces) > 1]

    def stayed_together(owner: int) -> bool:
        jokers = sum([1 << index for index, joker in enumerate(old_jokers(before)) if joker.owner == owner])
        return any(not jokers & ~use.staying for use in tracing)

    return sorted(groups, key=stayed_together)


class _HopefulSearch:
    """Gives roles to the jokers after, row by row. It is exact once every domain is down to one shape."""

    def __init__(
        self, before: Side, after: Side, stock: Stock, rules: Ruleset, checks: Checks, casting: Casting
    ) -> None:
        self._before, self._after, self._stock, self._rules, self._checks = before, after, stock, rules, checks
        self._casting, self._jokers = casting, old_jokers(before)
        self._by_face: dict[int, dict[int, list[Shape]]] = {}
        for index, joker in enumerate(self._jokers):
            for shape in joker.domain:
                self._by_face.setdefault(shape.joker_faces[joker.place], {}).setdefault(index, []).append(shape)
        self._judged: dict[int, int] = {}
        self._dead_ends: set[tuple[object, ...]] = set()
        self._supplied: dict[tuple[int, tuple[Demand, ...]], bool] = {}

    def run(self) -> list[Use] | None:
        """Return a use for each row, or None."""
        rows = [self._uses_of(domain) for domain in self._after.domains]
        order = sorted(range(len(rows)), key=lambda row: len(rows[row]))  # the most constrained row first
        self._rows = [rows[row] for row in order]
        # For each row, the jokers before that can stay neither in it nor in a later one.
        self._out_of_reach = [(1 << len(self._jokers)) - 1]
        for uses in reversed(self._rows):
            unreached = self._out_of_reach[0]
            for use in uses:
                unreached &= ~use.staying
            self._out_of_reach.insert(0, unreached)
        found = self._extend(0, 0, 0, jokers_in(self._stock.played), ())
        return found and [found[order.index(row)] for row in range(len(rows))]

    def _extend(
        self, row: int, staying: int, claimed: int, rack_jokers: int, demands: tuple[Demand, ...]
    ) -> list[Use] | None:
        state = row, staying, claimed, rack_jokers, demands
        if state in self._dead_ends or not self._can_supply(self._out_of_reach[row] & ~staying, demands):
            return None
        if row == len(self._rows):
            return None if rack_jokers else []
        for use in self._rows[row]:
            from_rack = use.roles.count(Role.FROM_RACK)
            if use.claimed & claimed or from_rack > rack_jokers:
                continue
            more = demands
            if self._checks.rack_tiles and Role.RETRIEVED in use.roles:
                more = (*demands, rack_tile_demand(use, self._rules))
            rest = self._extend(row + 1, staying | use.staying, claimed | use.claimed, rack_jokers - from_rack, more)
            if rest is not None:
                return [use, *rest]
        self._dead_ends.add(state)
        return None

    def _can_supply(self, retrieved: int, demands: tuple[Demand, ...]) -> bool:
        """Run checks 1 and 4 on the jokers that are known to be retrieved, and on the rows so far."""
        if not self._checks.replaced:
            retrieved = 0
        if not retrieved and not demands:
            return True
        key = retrieved, demands
        if key not in self._supplied:
            rules, stock = self._rules, self._stock
            replacements = [joker.demand(rules) for index, joker in enumerate(self._jokers) if retrieved >> index & 1]
            if rules.joker_release is JokerRelease.RACK:
                self._supplied[key] = can_supply([*replacements, *demands], stock.played)
            else:
                self._supplied[key] = can_supply(replacements, stock.after) and can_supply(demands, stock.played)
        return self._supplied[key]

    def _uses_of(self, domain: Domain) -> list[Use]:
        """List the different ways to use a row that checks 2 and 3 allow, those that keep most jokers first."""
        distinct: dict[tuple[int, int], Use] = {}
        tried = set()
        for shape in domain:
            openings = tuple([self._opening(shape, face) for face in shape.joker_faces])
            if (effect := tuple(sorted(openings))) in tried:  # with many colours, most shapes differ in nothing else
                continue
            tried.add(effect)
            for roles, staying, claimed, _, doubt in self._casting.casts(openings):
                key = staying, roles.count(Role.FROM_RACK)
                if key not in distinct or (distinct[key].doubt and not doubt):
                    distinct[key] = Use(shape, roles, staying, claimed, doubt)
        return sorted(distinct.values(), key=self._strangeness) if len(distinct) > 1 else list(distinct.values())

    def _strangeness(self, use: Use) -> tuple[int, bool, int]:
        """Rank the uses of a row, so that the tracing found is the one that a player would describe."""
        kept = sum(
            [
                (self._jokers[role].domain[0].set._numbered & use.shape.faces).bit_count()
                for role in use.roles
                if role >= 0
            ]
        )
        return -use.staying.bit_count(), bool(use.doubt), -kept

    def _newness(self, others: int) -> int:
        """Judge a joker once for all its colours."""
        if others not in self._judged:
            self._judged[others] = newness(others, self._before, self._after)
        return self._judged[others]

    def _opening(self, shape: Shape, face: int) -> Opening:
        new, locked = self._newness(shape.without(face)) if self._checks.new_set else NEW, self._checks.locked
        stayers = []
        for index, olds in self._by_face.get(face, {}).items():
            if (doubt := new if has_left(olds[0], shape) else NEW) != NOT_NEW:
                rooms = [old.faces for old in olds if not old.faces & ~shape.faces] if locked else [0]
                stayers += [(index, doubt, room) for room in rooms]
        return Opening(new, tuple(stayers))
