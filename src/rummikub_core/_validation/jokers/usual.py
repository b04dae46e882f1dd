"""Two quick ways to see that a turn passes stage 3. Most legal turns do, and only the others need the search."""

from __future__ import annotations

from ..._changes.pairing import is_whole_in
from ..._rules.ruleset import Ruleset
from ..._table.sets import Set
from ..._table.table import Table
from ..._tiles.codes import MIRROR_CODE, code_in
from ..._tiles.counts import NOTHING, ONE, Counts, includes
from .colorings import Colorings, TableFaces
from .rules import NEW, Checks, Demand, can_supply, demand_to_retrieve, has_left, has_room_for, newness


def joker_sets_only_grew(before: Table, after: Table) -> bool:
    """Say whether each set with a joker is still there, perhaps longer. That passes every check."""
    if before._joker_sets == after._joker_sets:
        return True
    unmatched = list(after._joker_sets)
    for old in before._joker_sets:
        for index, new in enumerate(unmatched):
            if old is new or (is_whole_in(old, new) and _keeps_colors(old, new)):
                del unmatched[index]
                break
        else:
            return False
    return True


def _keeps_colors(old: Set, new: Set) -> bool:
    """Say whether jokers on the same numbers are sure to have the same colours. A mirror or extra sets leave doubt."""
    return MIRROR_CODE not in new._jokers and not old._reading.extra and not new._reading.extra


def first_tracing_passes(
    before: TableFaces, after: TableFaces, played: Counts, replacements: Counts, checks: Checks, rules: Ruleset
) -> bool:
    """Try one tracing: each joker before stays in the first place where it can, and otherwise is retrieved."""
    free = _jokers_of(after)
    owed: list[Demand] = []
    for olds, place in _jokers_of(before):
        for index, (news, new_place) in enumerate(free):
            if _can_stay(olds, place, news, new_place, before, after, checks):
                del free[index]
                break
        else:
            owed.append(demand_to_retrieve(olds, place, rules))
    if not owed:
        return True
    if checks.rack_tiles or not can_supply(owed, replacements):
        return False
    # The other jokers after were retrieved or came from the rack, as those must have whose sets are not new.
    from_rack = NOTHING
    if checks.new_set:
        for news, place in free:
            if newness(news[0], news[0].joker_faces[place], before, after) != NEW:
                from_rack += ONE[code_in(news[0].set._jokers[place])]
    return includes(played, from_rack)


def _jokers_of(table: TableFaces) -> list[tuple[Colorings, int]]:
    """List each joker's colourings and its place in them. Only a joker alone in its set is free to choose a colour."""
    jokers = []
    for colorings in table.open:
        count = len(colorings[0].joker_faces)
        for place in range(count):
            jokers.append((colorings if count == 1 else colorings[:1], place))
    return jokers


def _can_stay(
    olds: Colorings, place: int, news: Colorings, new_place: int, before: TableFaces, after: TableFaces, checks: Checks
) -> bool:
    for old in olds:
        face = old.joker_faces[place]
        for new in news:
            if new.joker_faces[new_place] == face:
                # Locked sets with several jokers have to be looked at together.
                alone = len(old.joker_faces) == len(new.joker_faces) == 1
                if checks.locked and not (alone and has_room_for(old.faces, new.faces)):
                    continue
                if not checks.new_set or not has_left(old, new) or newness(new, face, before, after) == NEW:
                    return True
    return False
