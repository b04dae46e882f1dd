"""The search for a tracing: which joker went where, and under which readings and colours.

Trying every combination would take years with eight jokers. So the search is first run hopefully, each check taking
whichever colouring of a set suits it. Only where the tracing that it finds leans on an undecided colouring are that
set's colourings split in two, and each half searched again.
"""

from __future__ import annotations

from typing import NamedTuple

from ..._rules.ruleset import Ruleset
from ..._tiles.codes import code_in
from ..._tiles.counts import (
    EMPTY_MASK,
    NOTHING,
    ONE,
    Counts,
    Mask,
    any_of,
    bit_at,
    bit_range,
    has_bit,
    includes,
    only_jokers,
)
from .colorings import MIRROR_FACE, Coloring, Colorings, TableFaces, without_look_alikes
from .rules import (
    NEW,
    NOT_NEW,
    Checks,
    Demand,
    Role,
    can_supply,
    demand_to_retrieve,
    has_left,
    has_room_for,
    newness,
    rack_tiles_needed,
    replaces_from_rack,
)


class JokerTurn(NamedTuple):
    """What stage 3 knows of a turn."""

    before: TableFaces
    after: TableFaces
    played: Counts
    replacements: Counts
    """The tiles that may replace a joker."""
    rules: Ruleset


class OldJoker(NamedTuple):
    """A joker on the table before."""

    owner: int
    """The index of its set among those that have jokers."""
    colorings: Colorings
    place: int
    """Its index among the jokers of its set."""

    def faces(self) -> Mask:
        """Give every face that it may have: in a group, any missing colour."""
        if len(self.colorings) == 1:
            return self.colorings[0].joker_faces[self.place]
        jokers = self.colorings[0].set._jokers
        alike = [place for place, joker in enumerate(jokers) if joker == jokers[self.place]]
        return any_of([coloring.joker_faces[place] for coloring in self.colorings for place in alike])

    def demand(self, rules: Ruleset) -> Demand:
        """Say what it takes to retrieve it."""
        return demand_to_retrieve(self.colorings, self.place, rules)


def old_jokers(before: TableFaces) -> list[OldJoker]:
    """List the jokers before."""
    return [
        OldJoker(owner, colorings, place)
        for owner, colorings in enumerate(before.open)
        for place in range(len(colorings[0].joker_faces))
    ]


class RowRoles(NamedTuple):
    """A role for each joker of one row after."""

    roles: tuple[int, ...]
    staying: int
    """A bit for each joker before that stays here."""
    claimed: int
    """A bit for each joker before that may stay nowhere else."""
    from_rack: Counts
    locked: Mask
    """The faces that locked sets take up."""
    doubt: Mask
    """What `newness` could not decide."""


class TracedRow(NamedTuple):
    """One row of a tracing."""

    coloring: Coloring
    jokers: RowRoles

    def demand(self, rules: Ruleset) -> Demand:
        """Say which played tiles it has to hold."""
        return self.coloring.set._numbered, rack_tiles_needed(self.jokers.roles, rules)


def find_tracing(turn: JokerTurn, checks: Checks) -> list[TracedRow] | None:
    """Trace each row after that has jokers, so that the whole passes `checks`."""
    return _search(turn, checks, _RoleLists(turn))


def _search(turn: JokerTurn, checks: Checks, lists: _RoleLists) -> list[TracedRow] | None:
    tracing = _HopefulSearch(turn, checks, lists).run()
    halves = [] if tracing is None else _split(turn, tracing)
    for half in halves:
        if (found := _search(half, checks, lists)) is not None:
            return found
    return None if halves else tracing


def _split(turn: JokerTurn, tracing: list[TracedRow]) -> list[JokerTurn]:
    """Halve the colourings of one set that the tracing leans on, if there is one."""
    before, after = turn.before, turn.after
    sets, border = before.open + after.open, len(before.open)
    if doubts := [row.jokers.doubt for row in tracing if row.jokers.doubt]:
        cuts = [(index, [one for one in each if not doubts[0] & ~one.faces]) for index, each in enumerate(sets)]
    else:
        cuts = [(index, list(sets[index][: len(sets[index]) // 2])) for index in _loosely_colored(before, tracing)]
    for index, first in cuts:
        if 0 < len(first) < len(sets[index]):
            distinct = without_look_alikes(sets[index], before, after)
            halves = [tuple([each for each in distinct if (each in first) is side]) for side in (True, False)]
            options = [(*sets[:index], half, *sets[index + 1 :]) for half in halves if half]
            return [
                turn._replace(
                    before=TableFaces(before.plain, each[:border]), after=TableFaces(after.plain, each[border:])
                )
                for each in options
            ]
    return []


def _loosely_colored(before: TableFaces, tracing: list[TracedRow]) -> list[int]:
    """List the sets before whose jokers were each given a colour without regard to the others.

    Those whose jokers were parted come first: they are the likeliest to have no colours that fit.
    """
    owners = [owner for owner, each in enumerate(before.open) if len(each) > 1 and len(each[0].joker_faces) > 1]

    def stayed_together(owner: int) -> bool:
        jokers = sum([bit_at(index) for index, joker in enumerate(old_jokers(before)) if joker.owner == owner])
        return any(not jokers & ~row.jokers.staying for row in tracing)

    return sorted(owners, key=stayed_together)


class _NewJoker(NamedTuple):
    """What one joker after may be."""

    tile: Counts
    if_retrieved: Mask
    """The `newness` of its set."""
    stayers: tuple[tuple[int, Mask, Mask], ...]
    """Each joker before that may stay here: its index, the doubt that leaves, and the faces that its lock takes up."""


_NO_ROLES = RowRoles((), 0, 0, NOTHING, EMPTY_MASK, NEW)


class _RoleLists:
    """Lists the roles for a row, and keeps them: splitting one set's colourings leaves most rows as they were."""

    def __init__(self, turn: JokerTurn) -> None:
        self._rack_jokers = only_jokers(turn.played)
        self._set_mates: list[int] = []
        """For each joker before, a bit for each joker of its set."""
        for colorings in turn.before.open:
            jokers = len(colorings[0].joker_faces)
            self._set_mates += [bit_range(len(self._set_mates), jokers)] * jokers
        self._known: dict[tuple[_NewJoker, ...], list[RowRoles]] = {(): [_NO_ROLES]}

    def of(self, jokers: tuple[_NewJoker, ...]) -> list[RowRoles]:
        """List the different ways to give these jokers roles."""
        ways = self._known.get(jokers)
        if ways is None:
            distinct: dict[tuple[int, Mask, Counts], RowRoles] = {}
            for so_far in self.of(jokers[:-1]):
                for way in self._with_one_more(so_far, jokers[-1]):
                    distinct.setdefault((way.staying, way.locked, way.from_rack), way)
            ways = self._known[jokers] = list(distinct.values())
        return ways

    def _with_one_more(self, so_far: RowRoles, joker: _NewJoker) -> list[RowRoles]:
        roles, staying, claimed, from_rack, locked, doubt = so_far
        ways = []
        for index, its_doubt, room in joker.stayers:
            bit = bit_at(index)
            locks = room and not claimed & bit  # the first joker of a locked set brings the whole set along
            if not staying & bit and (not locks or has_room_for(room, ~locked)):
                claims, taken = (self._set_mates[index], locked | room) if locks else (bit, locked)
                ways.append(
                    RowRoles((*roles, index), staying | bit, claimed | claims, from_rack, taken, doubt or its_doubt)
                )
        if includes(self._rack_jokers, from_rack + joker.tile):
            ways.append(RowRoles((*roles, Role.FROM_RACK), staying, claimed, from_rack + joker.tile, locked, doubt))
        if joker.if_retrieved != NOT_NEW:
            ways.append(
                RowRoles((*roles, Role.RETRIEVED), staying, claimed, from_rack, locked, doubt or joker.if_retrieved)
            )
        return ways


class _HopefulSearch:
    """Gives roles to the jokers after, row by row. It is exact once every set is down to one colouring."""

    def __init__(self, turn: JokerTurn, checks: Checks, lists: _RoleLists) -> None:
        self._turn, self._checks, self._lists = turn, checks, lists
        self._jokers = old_jokers(turn.before)
        self._by_face: dict[Mask, dict[int, list[Coloring]]] = {}
        for index, joker in enumerate(self._jokers):
            for coloring in joker.colorings:
                self._by_face.setdefault(coloring.joker_faces[joker.place], {}).setdefault(index, []).append(coloring)
        self._judged: dict[Mask, Mask] = {}
        self._dead_ends: set[tuple[object, ...]] = set()
        self._supplied: dict[tuple[int, tuple[Demand, ...]], bool] = {}

    def run(self) -> list[TracedRow] | None:
        """Return a tracing, or None."""
        rows = [self._ways_to_trace(colorings) for colorings in self._turn.after.open]
        order = [row for _, row in sorted([(len(ways), row) for row, ways in enumerate(rows)])]  # fewest ways first
        self._rows = [rows[row] for row in order]
        # For each row, the jokers before that can stay neither in it nor in a later one.
        self._out_of_reach = [bit_range(0, len(self._jokers))]
        for ways in reversed(self._rows):
            unreached = self._out_of_reach[0]
            for way in ways:
                unreached &= ~way.jokers.staying
            self._out_of_reach.insert(0, unreached)
        found = self._extend(0, 0, 0, only_jokers(self._turn.played), ())
        return found and [found[order.index(row)] for row in range(len(rows))]

    def _extend(
        self, row: int, staying: int, claimed: int, rack_jokers: Counts, demands: tuple[Demand, ...]
    ) -> list[TracedRow] | None:
        state = row, staying, claimed, rack_jokers, demands
        if state in self._dead_ends or not self._can_supply(self._out_of_reach[row] & ~staying, demands):
            return None
        if row == len(self._rows):
            return None if rack_jokers else []
        for way in self._rows[row]:
            jokers = way.jokers
            if jokers.claimed & claimed or not includes(rack_jokers, jokers.from_rack):
                continue
            more = demands
            if self._checks.rack_tiles and Role.RETRIEVED in jokers.roles:
                more = (*demands, way.demand(self._turn.rules))
            left = rack_jokers - jokers.from_rack
            rest = self._extend(row + 1, staying | jokers.staying, claimed | jokers.claimed, left, more)
            if rest is not None:
                return [way, *rest]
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
            turn = self._turn
            owed = [joker.demand(turn.rules) for index, joker in enumerate(self._jokers) if has_bit(retrieved, index)]
            if replaces_from_rack(turn.rules):
                self._supplied[key] = can_supply([*owed, *demands], turn.played)
            else:
                self._supplied[key] = can_supply(owed, turn.replacements) and can_supply(demands, turn.played)
        return self._supplied[key]

    def _ways_to_trace(self, colorings: Colorings) -> list[TracedRow]:
        """List the different ways to trace a row that checks 2 and 3 allow, those that keep most jokers first."""
        distinct: dict[tuple[int, Counts], TracedRow] = {}
        tried = set()
        for coloring in colorings:
            new_jokers = tuple([self._new_joker(coloring, place) for place in range(len(coloring.joker_faces))])
            if (effect := tuple(sorted(new_jokers))) in tried:  # with many colours, most differ in nothing else
                continue
            tried.add(effect)
            for jokers in self._lists.of(new_jokers):
                key = jokers.staying, jokers.from_rack
                if key not in distinct or (distinct[key].jokers.doubt and not jokers.doubt):
                    distinct[key] = TracedRow(coloring, jokers)
        return sorted(distinct.values(), key=self._strangeness) if len(distinct) > 1 else list(distinct.values())

    def _strangeness(self, way: TracedRow) -> tuple[int, bool, int]:
        """Rank the ways to trace a row, so that the tracing found is the one that a player would describe."""
        homes = [self._jokers[role].colorings[0].set for role in way.jokers.roles if role >= 0]
        kept = sum([(home._numbered & way.coloring.faces).bit_count() for home in homes])
        return -way.jokers.staying.bit_count(), bool(way.jokers.doubt), -kept

    def _new_joker(self, coloring: Coloring, place: int) -> _NewJoker:
        face, new = coloring.joker_faces[place], NEW
        if self._checks.new_set:
            others = coloring.faces ^ face | coloring.faces & MIRROR_FACE  # one answer serves all the joker's colours
            if others not in self._judged:
                self._judged[others] = newness(coloring, face, self._turn.before, self._turn.after)
            new = self._judged[others]
        stayers = []
        for index, olds in self._by_face.get(face, {}).items():
            doubt = new if has_left(olds[0], coloring) else NEW
            if doubt != NOT_NEW and self._checks.locked:
                stayers += [(index, doubt, old.faces) for old in olds if has_room_for(old.faces, coloring.faces)]
            elif doubt != NOT_NEW:
                stayers.append((index, doubt, EMPTY_MASK))
        return _NewJoker(ONE[code_in(coloring.set._jokers[place])], new, tuple(stayers))
