"""Which piece goes where, so that few moves of a hand make a table.

All the pieces that go from one row, or from the rack, to one set take one *route*. Each route is a step, except the one
by which a set's pieces stay in the row that becomes that set. Only a tile with several copies leaves a choice of
routes, and a beam search makes those choices.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from .._table.sets import Set
from .._tiles.codes import Code, Mark, code_in
from .._tiles.counts import NOTHING, includes, pack
from .pairing import pair_equal, pair_most
from .place import Piece, Pieces, codes_of
from .rows import Row

RACK = -1
"""The rack, as the start or the end of a route."""
_EFFORT = 10_000
"""About how many part-made plans are weighed. A turn of a real game needs far fewer, and gets the best plan."""
_NARROWEST_BEAM = 4
_SLACK = 1
"""A plan with this many routes more than the fewest may still take the fewest steps, if more sets stay in a row."""

Route: TypeAlias = tuple[int, int]
"""A row before or the rack, and a set after or the rack."""


class Plan(NamedTuple):
    """Where the pieces go, except those of the rows that are finished already."""

    routes: dict[Route, list[Piece]]
    homes: dict[int, int]
    """For a set after, the row that becomes it. Any other set starts a new row."""

    def moves(self) -> dict[Route, list[Piece]]:
        """Give the routes by which pieces leave a row or the rack."""
        return {(row, to): pieces for (row, to), pieces in self.routes.items() if self.homes.get(to) != row}

    def misread(self, before: Sequence[Row], after: Sequence[Set]) -> list[Route]:
        """List the rows that no piece leaves or joins, but that must be laid anew to read as their sets."""
        return [
            (row, to)
            for to, row in sorted(self.homes.items())
            if len(before[row].marks) == len(self.routes[row, to]) == len(after[to]) and before[row].set != after[to]
        ]


class _Copy(NamedTuple):
    """One copy of a tile, and where it lies now."""

    row: int
    may_go_back: bool
    mark: Mark
    piece: Piece


class _Place(NamedTuple):
    """A place in a set after, or on the rack, that one copy of a tile has to fill."""

    target: int
    mark: Mark


class _Draft(NamedTuple):
    """A part-made plan: a route for one more piece than the draft before it has."""

    routes: int
    """All the routes in use, as a bit set."""
    left: tuple[_Copy, ...] = ()
    """The copies of the latest tile that have no route yet."""
    latest: tuple[Route, Piece] | None = None
    earlier: _Draft | None = None


def best_plan(
    before: Sequence[Row], pieces: Sequence[Pieces], rack: Pieces, laid: Collection[int], after: Sequence[Set]
) -> Plan:
    """Plan the way from rows to sets. Only the pieces whose ids are `laid` may go back to the `rack`."""
    finished = _finished(before, pieces, laid, after)
    copies: dict[Code, list[_Copy]] = defaultdict(list)
    places: dict[Code, list[_Place]] = defaultdict(list)
    for row in sorted(set(range(len(before))) - set(finished.values())):
        for piece, mark in zip(pieces[row], before[row].pinned, strict=True):
            copies[piece.tile._code].append(_Copy(row, piece.id in laid, mark, piece))
    for target, each in enumerate(after):
        for mark in () if target in finished else each._pinned:
            places[code_in(mark)].append(_Place(target, mark))
    for piece in rack:
        if len(copies[code := piece.tile._code]) < len(places[code]):
            copies[code].append(_Copy(RACK, False, code, piece))
    for code, each_copy in copies.items():  # these go first, since not every copy can fill them
        places[code][:0] = [_Place(RACK, code)] * (len(each_copy) - len(places[code]))
    return min(map(_plan_of, _fewest_routes(copies, places)), key=lambda plan: _cost(plan, before, after))


def _finished(
    before: Sequence[Row], pieces: Sequence[Pieces], laid: Collection[int], after: Sequence[Set]
) -> dict[int, int]:
    """Give the row of each set after that needs no step, unless a table piece needs the place of one that was laid."""
    room = sum([each._counts for each in after], NOTHING)
    room -= pack(codes_of([piece for row in pieces for piece in row if piece.id not in laid]))
    finished = {}
    for row, target in pair_equal([each.set or Row(()) for each in before], after).pairs:
        own = pack(codes_of([piece for piece in pieces[row] if piece.id in laid]))
        if includes(room, own):
            room -= own
            finished[target] = row
    return finished


def _fewest_routes(copies: Mapping[Code, list[_Copy]], places: Mapping[Code, list[_Place]]) -> list[_Draft]:
    """Give ways to fill every place that use the fewest routes, or nearly so."""
    bits: dict[Route, int] = defaultdict(lambda: 1 << len(bits))
    width = max(_NARROWEST_BEAM, _EFFORT // max(1, sum([len(each) for each in copies.values() if len(each) > 1])))
    beam = [_Draft(0)]
    # Tiles that leave no choice come first, so that the others can follow their routes.
    for code in sorted(copies, key=lambda code: (len(copies[code]), code)):
        beam = [draft._replace(left=tuple(copies[code])) for draft in beam]
        for place in places[code]:
            longer = [each for draft in beam for each in _ways_to_fill(place, draft, bits)]
            beam = sorted(longer, key=lambda draft: draft.routes.bit_count())[:width]
    return [draft for draft in beam if draft.routes.bit_count() <= beam[0].routes.bit_count() + _SLACK]


def _ways_to_fill(place: _Place, draft: _Draft, bits: Mapping[Route, int]) -> Iterator[_Draft]:
    """Try a copy from each row. Of a row's jokers, take one that stands on the right number already."""
    tried = set()
    for copy in sorted(draft.left, key=lambda copy: copy.mark != place.mark):
        if (copy.may_go_back or place.target != RACK) and (copy.row, copy.may_go_back) not in tried:
            tried.add((copy.row, copy.may_go_back))
            route, left = (copy.row, place.target), tuple([other for other in draft.left if other is not copy])
            yield _Draft(draft.routes | bits[route], left, (route, copy.piece), draft)


def _plan_of(draft: _Draft) -> Plan:
    """Give as many sets as can be a row where some of their pieces lie already, and the more pieces the better."""
    routes: dict[Route, list[Piece]] = {}
    while draft.latest and draft.earlier:
        route, piece = draft.latest
        routes.setdefault(route, []).insert(0, piece)
        draft = draft.earlier
    on_table = sorted([route for route in routes if RACK not in route], key=lambda route: (-len(routes[route]), route))
    return Plan(routes, pair_most(on_table))


def _cost(plan: Plan, before: Sequence[Row], after: Sequence[Set]) -> tuple[int, int, list[Route]]:
    """Count the steps, and then the pieces that they move. A tie goes to the plan that keeps to the earlier sets."""
    moves = plan.moves().values()
    steps = len(moves) + len(plan.misread(before, after))
    return steps, sum(map(len, moves)), sorted([route for route in plan.routes if RACK not in route])
