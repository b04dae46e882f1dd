"""Stage 2: a player's first play is worth enough, and comes from their own rack."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from .._box import Box
from .._counts import includes
from .._pairing import Pairing, pair_equal
from .._rules import Ruleset
from .._sets.sets import Set
from .._table import Table
from .._violations import Violation, ViolationCode, counted, listed
from .draft import Choices, Sets
from .meld_points import most_points


def may_use_table(melded: bool, rules: Ruleset) -> bool:
    """Say whether this turn may change the sets on the table."""
    return melded or rules.meld_then_play


def check_initial_meld(
    before: Table, choices: Choices, played: int, rules: Ruleset, box: Box
) -> tuple[Sets, int, Violation | None]:
    """Return the readings that come closest to a legal first play, their points, and what is wrong with them."""
    # Only a row with a joker has several readings, and a box has few jokers.
    candidates = product(*[readings or (None,) for readings in choices])
    if rules.meld_then_play:
        sets = next(candidates)
        points = points_so_far(before, sets, played, rules, box)
        rows = pair_equal(before._sets, sets).only_after
        return sets, points, _too_low(points, rows, rules) if points < rules.initial_meld else None

    failures = []
    for sets in candidates:
        pairing = pair_equal(before._sets, sets)
        points = _value_of_added(sets, pairing, played)
        if not pairing.only_before and points >= rules.initial_meld:
            return sets, points, None
        failures.append((sets, points, pairing))
    sets, points, pairing = min(failures, key=lambda failure: (len(failure[2].only_before), -failure[1]))
    if pairing.only_before:
        return sets, points, _uses_table(before, sets, pairing, played)
    return sets, points, _too_low(points, pairing.only_after, rules)


def points_so_far(before: Table, sets: Sets, played: int, rules: Ruleset, box: Box) -> int:
    """Count towards the initial meld, on a table that may be unfinished. `played` holds rack tiles only."""
    points = _value_of_added(sets, pair_equal(before._sets, sets), played)
    if rules.meld_then_play and points < rules.initial_meld:
        return max(points, most_points(played, box, rules.initial_meld))
    return points


def _value_of_added(sets: Sets, pairing: Pairing, played: int) -> int:
    return sum(each.value for each in _sets_from_rack(sets, pairing, played).values())


def _sets_from_rack(sets: Sets, pairing: Pairing, played: int) -> dict[int, Set]:
    """Give, by row, the new sets that the played tiles make on their own."""
    found = {}
    for row in pairing.only_after:
        if (added := sets[row]) and includes(played, added._counts):
            found[row] = added
            played -= added._counts
    return found


def _too_low(points: int, rows: Sequence[int], rules: Ruleset) -> Violation:
    subject = "Sets made from the played tiles alone are" if rules.meld_then_play else "The initial meld is"
    return Violation(
        code=ViolationCode.INITIAL_MELD_TOO_LOW,
        message=f"{subject} worth {counted(points, 'point')}, and a first play needs at least {rules.initial_meld}",
        rows=rows,
        points_laid=points,
        points_needed=rules.initial_meld,
    )


def _uses_table(before: Table, sets: Sets, pairing: Pairing, played: int) -> Violation:
    changed = [before[index] for index in pairing.only_before]
    from_rack = _sets_from_rack(sets, pairing, played)
    return Violation(
        code=ViolationCode.INITIAL_MELD_USES_TABLE,
        message="A first play must leave the sets on the table as they are, but this one changes "
        + listed([f"({each})" for each in changed]),
        rows=[row for row in pairing.only_after if row not in from_rack],
        sets_before=pairing.only_before,
    )
