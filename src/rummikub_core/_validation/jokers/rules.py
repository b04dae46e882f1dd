"""The four checks that a tracing must pass. The validator's search and the solver both ask this module."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Final, NamedTuple, TypeAlias

from ..._rules.ruleset import JokerRelease, Ruleset
from ..._table.readings import GROUP, MIN_SET_SIZE
from ..._tiles.codes import Code
from ..._tiles.counts import BIT, EMPTY_MASK, NOTHING, Counts, Mask, any_of, codes_in, count_of
from .colorings import MIRROR_FACE, Coloring, Colorings, TableFaces, colorings_of


class Checks(NamedTuple):
    """Which of the four checks a tracing has to pass."""

    replaced: bool = False
    locked: bool = False
    new_set: bool = False
    rack_tiles: bool = False


_FREE, _BY_RACK = JokerRelease.FREE, JokerRelease.RACK  # an enum is slow to look these up
_shared_checks = cache(Checks)  # every search asks several times, and a look-up is quicker than the constructor


def checks_of(rules: Ruleset) -> Checks:
    """Say which checks a ruleset has."""
    replaced, rack_tiles = rules.joker_release is not _FREE, rules.joker_rack_tiles > 0
    return _shared_checks(replaced, rules.joker_locks_set, rules.joker_needs_new_set, rack_tiles)


class Role:
    """Where a joker after came from. One that stays has the index of its joker before instead."""

    RETRIEVED: Final = -1
    FROM_RACK: Final = -2


# Check 1: a retrieved joker is replaced.


def replacement(old: Coloring, face: Mask, rules: Ruleset) -> Mask:
    """Give the tiles that it takes, all of them, to replace the joker of a set that has this face."""
    if rules.joker_release is _FREE:
        return EMPTY_MASK
    whole = old.set
    if rules.joker_both_colors and whole.kind is GROUP and (len(whole), len(whole._jokers)) == (MIN_SET_SIZE, 1):
        return any_of([other.joker_faces[0] for other in colorings_of(whole._reading, rules.colors)])
    return face


def replaces_from_rack(rules: Ruleset) -> bool:
    """Say whether replacements are played tiles, which then do not count as rack tiles for check 4."""
    return rules.joker_release is _BY_RACK


def replacements_at_hand(on_table: Counts, rules: Ruleset) -> Counts:
    """Give the tiles that may replace a joker besides the played ones."""
    return NOTHING if replaces_from_rack(rules) else on_table


# Check 2: a set that keeps a joker only grows.


def has_room_for(old: Mask, new: Mask) -> bool:
    """Say whether a locked set's faces are all among the faces of a set after that no other locked set takes up."""
    return not old & ~new


# Check 3: a joker that leaves its set goes into a new one.

NEW = EMPTY_MASK
NOT_NEW = Mask(-1)


def has_left(old: Coloring, new: Coloring) -> bool:
    """Say whether a joker that keeps its face has left its set all the same."""
    return not old.set._numbered & new.set._numbered


def looks_added_to(olds: Iterable[Mask], new: Coloring, face: Mask) -> list[Mask]:
    """List the sets before that a set after includes even without its joker of this face."""
    others = new.faces ^ face
    added_to = [old for old in olds if old <= others and old & others == old]  # the first test is far quicker
    # A set with a mirror is always new against one without.
    return [old for old in added_to if old & MIRROR_FACE] if new.faces & MIRROR_FACE else added_to


def sets_including(old: Mask, sets: Iterable[Mask]) -> int:
    """Count the sets that have all the faces of a set before."""
    return len([faces for faces in sets if old & faces == old])


def repeats_needed(including_before: int) -> int:
    """Give how many sets after must include a set before, for one that looks added to it to be new all the same."""
    return including_before + 1


def newness(new: Coloring, face: Mask, before: TableFaces, after: TableFaces) -> Mask:
    """Judge the set of a joker that has left its own.

    Returns NEW or NOT_NEW if that holds for every choice of colourings. Otherwise it returns the faces of the set
    before that is in doubt: the answer depends on which sets include them.
    """
    olds = [(old, True) for old in looks_added_to(before.plain, new, face)]
    for colorings in before.open:
        olds += [(old, len(colorings) == 1) for old in looks_added_to([each.faces for each in colorings], new, face)]
    doubt = NEW
    for old, certain in olds:
        fewest_before, most_before = _fewest_and_most_including(old, before)
        fewest_after, most_after = _fewest_and_most_including(old, after)
        if certain and most_after < repeats_needed(fewest_before):
            return NOT_NEW
        if fewest_after < repeats_needed(most_before):
            doubt = doubt or old
    return doubt


def _fewest_and_most_including(old: Mask, table: TableFaces) -> tuple[int, int]:
    fewest = most = sets_including(old, table.plain)
    for colorings in table.open:
        including = sets_including(old, [each.faces for each in colorings])
        fewest += including == len(colorings)
        most += including > 0
    return fewest, most


# Check 4: a retrieved joker is laid with tiles from the rack.


def rack_tiles_needed(roles: Sequence[int], rules: Ruleset) -> int:
    """Give how many played numbered tiles a set must hold, if its jokers have these roles."""
    return max(0, rules.joker_rack_tiles - roles.count(Role.FROM_RACK)) if Role.RETRIEVED in roles else 0


# In checks 1 and 4, no tile counts twice.

Demand: TypeAlias = tuple[Mask, int]
"""Some tiles, and how many different ones among them are needed."""


def demand_to_retrieve(olds: Colorings, place: int, rules: Ruleset) -> Demand:
    """Say what it takes to retrieve one of a set's jokers, under whichever of these colourings."""
    ways = [replacement(old, old.joker_faces[place], rules) for old in olds]
    return any_of(ways), ways[0].bit_count()


def can_supply(demands: Sequence[Demand], stock: Counts) -> bool:
    """Say whether a stock of tiles meets several demands at once. It matches them by augmenting paths."""
    if len(demands) == 1:  # the usual case has nothing to match
        tiles, needed = demands[0]
        return len([code for code in codes_in(tiles) if count_of(stock, code)]) >= needed
    given = [EMPTY_MASK] * len(demands)

    def give_one_more(asker: int, tried: set[Code]) -> bool:
        for code in codes_in(demands[asker][0] & ~given[asker]):
            if code in tried or not (copies := count_of(stock, code)):
                continue
            tried.add(code)
            holders = [other for other, tiles in enumerate(given) if tiles & BIT[code]]
            if len(holders) == copies:
                giver = next((other for other in holders if give_one_more(other, tried)), None)
                if giver is None:
                    continue
                given[giver] ^= BIT[code]
            given[asker] |= BIT[code]
            return True
        return False

    return all(give_one_more(asker, set()) for asker, (_, needed) in enumerate(demands) for _ in range(needed))
