"""Stage 3 as a whole: find readings under which some tracing passes, or name the check that none gets past."""

from __future__ import annotations

from ..._box import Box
from ..._pairing import grew_into
from ..._rules import JokerRelease, Ruleset
from ..._table import Table
from ..._violations import Violation
from ..draft import Draft, Sets
from . import explain
from .newness import Side
from .search import Checks, find_tracing
from .shapes import shapes_of
from .tracing import Stock, Use

_EXPLANATIONS = explain.not_replaced, explain.set_locked, explain.not_in_new_set, explain.needs_rack_tiles


def checks_of(rules: Ruleset) -> Checks:
    """Say which checks a ruleset has."""
    return Checks(
        rules.joker_release is not JokerRelease.FREE,
        rules.joker_locks_set,
        rules.joker_needs_new_set,
        rules.joker_rack_tiles > 0,
    )


def joker_sets_only_grew(before: Table, after: Table) -> bool:
    """Spot the usual turn, which passes every check: each set with a joker is still there, perhaps longer."""
    if before._joker_sets == after._joker_sets:
        return True
    unmatched = list(after._joker_sets)
    for old in before._joker_sets:
        for index, new in enumerate(unmatched):
            if old is new or grew_into(old, new):
                del unmatched[index]
                break
        else:
            return False
    return True


def check_jokers(before: Table, draft: Draft, played: int, rules: Ruleset, box: Box) -> Sets | Violation:
    """Return the first readings that pass, or the violation."""
    checks, stock = checks_of(rules), Stock(played, draft.counts)
    if not any(checks):
        return draft.sets
    old_plain, old_indexes = _plain_masks_and_joker_rows(before._sets)
    olds = Side(old_plain, tuple([shapes_of(each._reading, box.colors) for each in before._joker_sets]))
    plain, rows = _plain_masks_and_joker_rows(draft.sets)
    choices = {row: draft.readings(row, box) for row in rows}

    def side() -> Side:
        domains = [sum([shapes_of(each._reading, box.colors) for each in choices[row]], ()) for row in rows]
        return Side(plain, tuple(domains))

    failure = explain.Failure([], olds, side(), old_indexes, rows, stock, rules)
    if checks.replaced and (violation := explain.plainly_not_replaced(failure)):
        return violation
    if find_tracing(olds, failure.after, stock, rules, checks) is None:
        return _explain(failure, checks)

    chosen = list(draft.sets)
    for row, readings in choices.items():
        for reading in readings:
            chosen[row], choices[row] = reading, (reading,)
            if reading is readings[-1] or find_tracing(olds, side(), stock, rules, checks):
                break
    return tuple(chosen)


def _plain_masks_and_joker_rows(sets: Sets) -> tuple[list[int], list[int]]:
    """Give the mask of each set that has no joker, and the index of each that has one."""
    masks, indexes = [], []
    for index, each in enumerate(sets):
        if each is None:
            continue
        if each._reading.joker_numbers:
            indexes.append(index)
        else:
            masks.append(each._numbered)
    return masks, indexes


def _explain(failure: explain.Failure, checks: Checks) -> Violation:
    """Add the checks one at a time until no tracing passes. That all of them are too many is known already."""

    def passing(count: int) -> list[Use] | None:
        return find_tracing(failure.before, failure.after, failure.stock, failure.rules, Checks(*checks[:count]))

    *earlier, failing = [index for index, wanted in enumerate(checks) if wanted]
    tracing = None
    for index in earlier:
        if (further := passing(index + 1)) is None:
            failing = index
            break
        tracing = further
    tracing = tracing or passing(0)
    assert tracing is not None  # with no checks, every tracing passes
    return _EXPLANATIONS[failing](failure._replace(tracing=tracing))
