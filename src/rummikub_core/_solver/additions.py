"""Plays that take no set apart: they only add to the sets on the table, and lay new ones."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from .._box import Box
from .._counts import ONE, codes_in, includes, jokers_in, mask_of, pack, size_of
from .._sets.candidates import whole_sets
from .._sets.readings import MIN_SET_SIZE, Reading
from .._sets.sets import Set, SetKind, set_of
from .._table import Table
from .._tiles import JOKER_CODE, code_of, number_of
from .glance import same_numbers, stranded, with_neighbours
from .kernel import Budget

_POLISH_STEPS = 300
"""How long to go on looking for a way that touches fewer sets, once there is one."""


class Addition(NamedTuple):
    """Tiles that make a new set, or go on one end of an old one."""

    tiles: Reading
    counts: int
    owner: int | None
    """The index of the old set."""
    end: int
    """A bit for the end that they take up: two for each old set."""


def additions_from(table: Table, counts: int, box: Box) -> Iterator[Addition]:
    """Yield every addition that some of these tiles make, less those that are just two smaller ones."""
    present, jokers = mask_of(counts), jokers_in(counts)
    if size_of(counts) >= MIN_SET_SIZE:
        firsts = {number_of(code) - below for code in codes_in(present) for below in range(jokers + 1)}
        for first in sorted(first for first in firsts if first > 0):
            for reading in whole_sets(first, present, jokers, box):
                yield _addition(reading, None, 0)
    for owner, old in enumerate(table):
        low, high = old.faces[0]._code, old.faces[-1]._code
        if old.kind is SetKind.GROUP:
            yield from (_addition(each, owner, 1 << 2 * owner) for each in _joining(old, present, jokers, box))
        elif jokers or present >> low - 1 & 1 or present >> high + 1 & 1:
            below = range(low - 1, low - number_of(low), -1)
            above = range(high + 1, high + 1 + box.highest - number_of(high))
            for side, faces in enumerate((below, above)):
                yield from (
                    _addition(each, owner, 1 << 2 * owner + side) for each in _lengthening(faces, present, jokers)
                )


def _addition(tiles: Reading, owner: int | None, end: int) -> Addition:
    return Addition(tiles, pack(tiles.numbered) + len(tiles.joker_numbers) * ONE[JOKER_CODE], owner, end)


def _joining(group: Set, present: int, jokers: int, box: Box) -> Iterator[Reading]:
    room, number = box.colors - len(group), group.value // len(group)
    codes = (
        [code for color in range(box.colors) if (present & ~group._numbered) >> (code := code_of(color, number)) & 1]
        if room
        else []
    )
    for size in range(min(room, len(codes)), -1, -1):
        for joker_count in range(not size, min(jokers, room - size) + 1):
            yield from (Reading(each, (number,) * joker_count) for each in combinations(codes, size))


def _lengthening(faces: range, present: int, jokers: int) -> Iterator[Reading]:
    """Yield ways to lay the first few of these faces. Three or more are a set of their own, unless all are jokers."""
    for length in range(min(len(faces), max(MIN_SET_SIZE - 1, jokers)), 0, -1):
        codes = [code for code in faces[:length] if present >> code & 1 and length < MIN_SET_SIZE]
        for size in range(len(codes), max(0, length - jokers) - 1, -1):
            for each in combinations(codes, size):
                yield Reading(each, tuple([number_of(code) for code in faces[:length] if code not in each]))


def with_additions(table: Table, additions: list[Addition]) -> list[Set]:
    """Make the additions. Old sets keep their places."""
    sets = list(table)
    for tiles, _, owner, _ in additions:
        if owner is None:
            sets.append(set_of(tiles))
        else:
            old = sets[owner]._reading
            numbered, joker_numbers = (
                sorted(old.numbered + tiles.numbered),
                sorted(old.joker_numbers + tiles.joker_numbers),
            )
            sets[owner] = set_of(Reading(tuple(numbered), tuple(joker_numbers)))
    return sets


def lay_by_adding(table: Table, played: int, box: Box, budget: Budget) -> list[Addition] | None:
    """Lay exactly these tiles by additions, touching few sets. Return None only if it cannot be done."""
    if not jokers_in(played) and _some_tile_fits_nowhere(table, mask_of(played), box):
        return None
    additions = []
    for each in additions_from(table, played, box):
        budget.spend()
        additions.append(each)
    codes = sorted(codes_in(mask_of(played)), key=number_of)
    if set(codes) - {code for each in additions for code in each.tiles.numbered}:
        return None
    codes.append(JOKER_CODE)
    rank = {code: place for place, code in enumerate(codes)}
    # Tiles are covered in order, so an addition comes into play at its first tile.
    by_first: list[list[Addition]] = [[] for _ in codes]
    for each in sorted(additions, key=lambda each: (each.owner is not None, len(each.tiles.joker_numbers))):
        by_first[min([rank[code] for code in each.tiles.numbered], default=-1)].append(each)
    ends_ahead = [sum({each.end for later in by_first[place:] for each in later}) for place in range(len(codes))]

    best: list[Addition] | None = None
    fewest_touched, polish = len(table) + 1, _POLISH_STEPS
    seen: dict[tuple[int, int], int] = {}
    waiting: list[tuple[int, int, int, int, list[Addition]]] = [(played, 0, 0, 0, [])]
    while waiting and polish:
        left, place, ends, touched, chosen = waiting.pop()
        polish -= best is not None
        if touched >= fewest_touched:
            continue
        if not left:
            best, fewest_touched = chosen, touched
            continue
        while not includes(left, ONE[codes[place]]):
            place += 1
        key = left, ends & ends_ahead[place]
        if seen.get(key, fewest_touched) <= touched:
            continue
        seen[key] = touched
        budget.spend()
        for each in reversed(by_first[place]):
            if not each.end & ends and includes(left, each.counts):
                fresh = each.owner is not None and not ends >> 2 * each.owner & 3
                waiting.append((left - each.counts, place, ends | each.end, touched + fresh, [*chosen, each]))
    return best


def _some_tile_fits_nowhere(table: Table, tiles: int, box: Box) -> bool:
    """Rule out most plays at a glance, before listing their additions."""
    beside_runs = with_room = 0
    for old in table._sets:
        if old.kind is SetKind.RUN:
            beside_runs |= 1 << old.faces[0]._code - 1 | 1 << old.faces[-1]._code + 1
        elif len(old.tiles) < box.colors:
            with_room |= old._numbered
    return bool(stranded(tiles) & ~with_neighbours(tiles & beside_runs) & ~same_numbers(with_room))
