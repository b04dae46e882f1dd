"""The way from one table to the next, as moves of a hand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

import attrs

from .._base.drawable import Drawable
from .._base.errors import RummikubError
from .._base.sealed import Sealed, build
from .._base.wording import is_or_are
from .._notation.reader import TableLike, texts_of, write_row
from .._rules.ruleset import Ruleset
from .._table.sets import Set
from .._table.table import Table, as_table
from .._tiles.codes import Code, Marks, is_joker
from .._tiles.counts import less, tiles_of
from .._tiles.tile import TILES, Tile
from .pairing import move_in, pair_equal

_RACK = -1
_EFFORT = 10_000
"""About how many part-made plans are weighed. A turn of a real game needs far fewer, and gets the best plan."""

_Route: TypeAlias = tuple[int, int]
"""A set before, or the rack, and a set after."""
_Plan: TypeAlias = dict[_Route, list[Code]]
"""The tiles that go by each route."""


@attrs.frozen(init=False, repr=False)
class Step(Sealed, Drawable):
    """One move of a hand: some tiles go from the rack or from one row to one row. ``str()`` gives it as a sentence.

    Rows are counted from 0, as the sets of the table before are. The sentence counts from 1, as all messages do.
    """

    _made_by = "steps()"

    tiles: tuple[Tile, ...]
    """The tiles that move."""
    source: int | None
    """The row that they come from, or ``None`` for the rack. It is the target where a set is only laid out anew."""
    target: int
    """The row that they go to. The next free index starts a new row."""
    _rows: tuple[Set | Marks, ...]
    """A row is a set while it is as it was, and once it is finished."""
    _sentence: str

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """The text of each tile of each row after this step. They need not be sets, and an emptied row is kept."""
        return tuple([row.texts if isinstance(row, Set) else texts_of(row) for row in self._rows])

    def __str__(self) -> str:
        return self._sentence

    def __repr__(self) -> str:
        return f"<Step {self._sentence!r}>"


def steps(before: TableLike, after: TableLike, *, rules: Ruleset | None = None) -> tuple[Step, ...]:
    """Give few moves of a hand that turn one table into the other. It does not judge the turn.

    Tiles that go the same way share a step, and the sets are finished one at a time. The last step's rows read as
    `after`, though its sets may lie in another order. Equal tables need no step.

    Both tables must be valid, and `after` must have every tile of `before`. `rules` is needed only to read text or
    lists from another box.

    >>> for step in rk.steps("r4 r5 r6 r7 r8", "r4 r5 r6 | r6 r7 r8"):
    ...     print(step)
    Move r7 r8 from set 1 to a new set 2, leaving r4 r5 r6.
    Add r6 from your rack to set 2, making r6 r7 r8.
    """
    old, new = as_table(before, rules), as_table(after, rules)
    if gone := less(old._counts, new._counts):
        raise RummikubError(f"{is_or_are(tiles_of(gone))} on the table before but not after, so no steps lead there")
    changed = pair_equal(old._sets, new._sets)
    plans = _plans({at: old[at] for at in changed.only_before}, {at: new[at] for at in changed.only_after})
    return tuple(_Hand(old, new, min(plans, key=_cost)).steps())


# Which tile goes where. Each route is a step, but for the one by which a set's tiles stay in the row that they are in.


def _plans(before: Mapping[int, Set], after: Mapping[int, Set]) -> Iterator[_Plan]:
    """Give the plans that use the fewest routes. They differ in which copy of a tile goes where."""
    sources: dict[Code, list[int]] = {}
    targets: dict[Code, list[int]] = {}
    for places, sets in (sources, before), (targets, after):
        for index, each in sets.items():
            for code in each._reading.codes:
                places.setdefault(code, []).append(index)
    width = max(8, _EFFORT // max(1, sum(map(len, after.values()))))
    # Tiles that leave no choice come first, so that the others can follow their routes.
    codes = sorted(targets, key=lambda code: (len(targets[code]), code))
    kept: list[tuple[frozenset[_Route], tuple[int, ...]]] = [(frozenset(), ())]
    for code in codes:
        copies = Counter(sources.get(code, ()))
        copies[_RACK] = len(targets[code]) - copies.total()
        for placed, target in enumerate(targets[code]):
            longer = [
                (routes | {(source, target)}, (*chosen, source))
                for routes, chosen in kept
                for source in copies
                if chosen[len(chosen) - placed :].count(source) < copies[source]
            ]
            kept = sorted(longer, key=lambda each: len(each[0]))[:width]
    wanted = [(code, target) for code in codes for target in targets[code]]
    for _, chosen in kept:
        plan: _Plan = {}
        for source, (code, target) in zip(chosen, wanted, strict=True):
            plan.setdefault((source, target), []).append(code)
        yield plan


def _homes(plan: _Plan) -> dict[int, int]:
    """Give as many sets after as can be a row where some of their tiles lie already, and the more the better."""
    routes = sorted([route for route in plan if route[0] != _RACK], key=lambda route: (-len(plan[route]), route))
    choices: dict[int, list[int]] = {}
    tenants: dict[int, int] = {}
    for row, target in routes:
        choices.setdefault(target, []).append(row)
        if row not in tenants and target not in tenants.values():
            tenants[row] = target
    for target in sorted(choices.keys() - tenants.values()):
        move_in(target, choices.__getitem__, tenants, set())
    return {target: row for row, target in tenants.items()}


def _cost(plan: _Plan) -> tuple[int, int, list[_Route]]:
    """Count the steps, and then the tiles that they move. A tie goes to the plan that keeps to the earlier sets."""
    homes = _homes(plan)
    moves = [codes for (source, target), codes in plan.items() if homes.get(target) != source]
    return len(moves), sum(map(len, moves)), sorted(route for route in plan if route[0] != _RACK)


class _Hand:
    """Carries out a plan, and says what it does."""

    def __init__(self, before: Table, after: Table, plan: _Plan) -> None:
        self._before, self._after = before, after
        self._rows: list[Set | Marks] = list(before)
        self._homes = _homes(plan)
        """The row of each set after that has been begun."""
        self._in_place = {target: plan[row, target] for target, row in self._homes.items()}
        """The tiles of each such set that lie in its row."""
        self._to_do = {route: codes for route, codes in plan.items() if self._homes.get(route[1]) != route[0]}

    def steps(self) -> Iterator[Step]:
        busy = {source for source, _ in self._to_do} | {self._homes.get(target) for _, target in self._to_do}
        for target, row in sorted(self._homes.items()):
            if row not in busy:
                yield self._lay_out_anew(target, row)
        while self._to_do:
            target = min({target for _, target in self._to_do}, key=self._awkwardness)
            for source in sorted(self._sources_of(target), key=lambda source: (source == _RACK, source)):
                yield self._move(source, target)

    def _sources_of(self, target: int) -> list[int]:
        return [source for source, to in self._to_do if to == target]

    def _leaving(self, row: int | None) -> list[Code]:
        return [code for (source, _), codes in self._to_do.items() if source == row for code in codes]

    def _awkwardness(self, target: int) -> tuple[bool, bool, bool, int]:
        """Rank a set as the next to finish: a row is cleared before it is filled, but a joker is replaced first."""
        crowded = not all(map(is_joker, self._leaving(self._homes.get(target))))
        unfinished = {self._homes.get(to) for _, to in self._to_do}
        sources = self._sources_of(target)
        early = any(row in unfinished and any(map(is_joker, self._to_do[row, target])) for row in sources)
        return crowded, early, target in self._homes or sources != [_RACK], target

    def _move(self, source: int, target: int) -> Step:
        codes = _among(self._after[target], self._to_do.pop((source, target)))
        is_new = target not in self._homes
        if is_new:
            self._homes[target] = len(self._rows)
            self._rows.append(())
        row = self._homes[target]
        self._in_place[target] = [*self._in_place.get(target, ()), *codes]
        self._rows[row] = made = self._row(row)
        where = f"a new set {row + 1}" if is_new else f"set {row + 1}"
        results = [f"making {made}"] if isinstance(made, Set) and made._marks != codes else []
        words = write_row(codes)
        if source == _RACK:
            action = f"Lay {words} from your rack as" if is_new else f"Add {words} from your rack to"
        else:
            action = f"Move {words} from set {source + 1} to"
            self._rows[source] = left = self._row(source)
            results += [f"leaving {left}"] if isinstance(left, Set) else []
        return self._step(codes, source, row, f"{action} {where}" + (f", {' and '.join(results)}" if results else ""))

    def _lay_out_anew(self, target: int, row: int) -> Step:
        self._rows[row] = made = self._after[target]
        jokers = [code for code in made._reading.codes if is_joker(code)]
        return self._step(jokers or made._reading.codes, row, row, f"Rearrange set {row + 1} as {made}")

    def _row(self, row: int) -> Set | Marks:
        """Lay out a row that has changed. Tiles that are still to leave it lie at its end, once others have come."""
        target = next((target for target, home in self._homes.items() if home == row), _RACK)
        staying, leaving = self._in_place.get(target, []), self._leaving(row)
        if not leaving:
            if not staying:
                return ()
            made = self._after[target]
            return made if len(staying) == len(made) else _among(made, staying)
        as_it_was = _among(self._before[row], staying + leaving)
        if len(as_it_was) == len(staying + leaving):
            return as_it_was
        return _among(self._after[target], staying) + _among(self._before[row], leaving)

    def _step(self, codes: Iterable[Code], source: int, row: int, sentence: str) -> Step:
        tiles = tuple([TILES[code] for code in codes])
        return build(Step, tiles, None if source == _RACK else source, row, tuple(self._rows), f"{sentence}.")


def _among(each: Set, codes: Iterable[Code]) -> tuple[Code, ...]:
    """Give those of some tiles that a set has, in the set's order."""
    left, found = Counter(codes), []
    for code in each._reading.codes:
        if left[code]:
            left[code] -= 1
            found.append(code)
    return tuple(found)
