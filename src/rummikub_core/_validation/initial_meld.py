"""Stage 2: a player's first play is worth enough, and comes from their own rack."""

from __future__ import annotations

from functools import partial

from .._base.wording import counted, listed
from .._changes.pairing import Pairing, pair_equal
from .._changes.readings import Sets
from .._rules.box import Box
from .._rules.ruleset import Ruleset
from .._rules.violations import Violation, ViolationCode
from .._table.sets import Set
from .._table.table import Table
from .._tiles.counts import Counts, includes, only_jokers, tiles_of, without_jokers
from .draft import Draft, Explanation
from .meld_points import most_points


def may_use_table(melded: bool, rules: Ruleset) -> bool:
    """Say whether this turn may change the sets on the table."""
    return melded or rules.meld_then_play


def tiles_for_meld(played: Counts, rules: Ruleset) -> Counts:
    """Give the played tiles that may count towards an initial meld."""
    return played if rules.opening_jokers else without_jokers(played)


def check_initial_meld(
    before: Table, draft: Draft, played: Counts, rules: Ruleset, box: Box
) -> tuple[Sets, int, Explanation | None]:
    """Return the readings that come closest to a legal first play, their points, and what is wrong with them."""
    if rules.meld_then_play:
        points = points_so_far(before, draft.sets, played, rules, box)
        return (
            draft.sets,
            points,
            partial(_too_low, before, draft.sets, points, rules) if points < rules.initial_meld else None,
        )

    counting = tiles_for_meld(played, rules)
    failures = []
    for sets in draft.distinct_readings(before):
        pairing = pair_equal(before._sets, sets)
        points = _value_of_added(sets, pairing, counting)
        if not pairing.only_before and counting == played and points >= rules.initial_meld:
            return sets, points, None
        failures.append((sets, points, pairing))
    sets, points, pairing = min(failures, key=lambda failure: (len(failure[2].only_before), -failure[1]))
    if pairing.only_before:
        return sets, points, partial(_uses_table, before, sets, pairing, played)
    if counting != played:
        return sets, points, partial(_has_joker, sets, pairing, played)
    return sets, points, partial(_too_low, before, sets, points, rules)


def points_so_far(before: Table, sets: Sets, played: Counts, rules: Ruleset, box: Box) -> int:
    """Count towards the initial meld, on a table that may be unfinished. `played` holds rack tiles only."""
    counting = tiles_for_meld(played, rules)
    points = _value_of_added(sets, pair_equal(before._sets, sets), counting)
    if rules.meld_then_play and points < rules.initial_meld:
        return max(points, most_points(counting, box, rules.initial_meld))
    return points


def _value_of_added(sets: Sets, pairing: Pairing, played: Counts) -> int:
    return sum(each.value for each in _sets_from_rack(sets, pairing, played).values())


def _sets_from_rack(sets: Sets, pairing: Pairing, played: Counts) -> dict[int, Set]:
    """Give, by row, the new sets that the played tiles make on their own."""
    found = {}
    for row in pairing.only_after:
        if (added := sets[row]) and includes(played, added._counts):
            found[row] = added
            played -= added._counts
    return found


def _too_low(before: Table, sets: Sets, points: int, rules: Ruleset) -> Violation:
    subject = "The initial meld is"
    if rules.meld_then_play:
        subject = f"Sets made from the played tiles alone{'' if rules.opening_jokers else ', with no joker,'} are"
    return Violation(
        code=ViolationCode.INITIAL_MELD_TOO_LOW,
        message=f"{subject} worth {counted(points, 'point')}, and a first play needs at least {rules.initial_meld}",
        rows=pair_equal(before._sets, sets).only_after,
        points_laid=points,
        points_needed=rules.initial_meld,
    )


def _has_joker(sets: Sets, pairing: Pairing, played: Counts) -> Violation:
    return Violation(
        code=ViolationCode.INITIAL_MELD_HAS_JOKER,
        message="A first play may not use a joker: make it from numbered tiles alone",
        rows=[row for row in pairing.only_after if (added := sets[row]) and added._jokers],
        tiles=tiles_of(only_jokers(played)),
    )


def _uses_table(before: Table, sets: Sets, pairing: Pairing, played: Counts) -> Violation:
    changed = [before[index] for index in pairing.only_before]
    from_rack = _sets_from_rack(sets, pairing, played)
    return Violation(
        code=ViolationCode.INITIAL_MELD_USES_TABLE,
        message="A first play must leave the sets on the table as they are, but this one changes "
        + listed([f"({each})" for each in changed]),
        rows=[row for row in pairing.only_after if row not in from_rack],
        sets_before=pairing.only_before,
    )
