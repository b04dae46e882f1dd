"""Stage 3 as a whole: find readings under which some tracing passes, or name the check that none gets past."""

from __future__ import annotations

from ..._pairing import grew_into
from ..._rules import JokerRelease, Ruleset
from ..._table import Table
from ..._violations import Violation
from ..draft import Choices, Sets
from . import explain
from .newness import Side
from .shapes import shapes_of
from .tracing import Checks, Stock, find_tracing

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


def check_jokers(before: Table, sets: Sets, choices: Choices, stock: Stock, rules: Ruleset) -> Sets | Violation:
    """Return the first readings that pass, or the violation. `sets` are the preferred readings."""
    checks, colors = checks_of(rules), rules.colors
    rows = [row for row, each in enumerate(sets) if each is not None and each._reading.joker_numbers]
    olds = Side(
        [each._numbered for each in before if not each._reading.joker_numbers],
        tuple([shapes_of(each._reading, colors) for each in before._joker_sets]),
    )
    plain = [each._numbered for each in sets if each is not None and not each._reading.joker_numbers]

    def side(choices: Choices) -> Side:
        domains = [[shape for each in choices[row] for shape in shapes_of(each._reading, colors)] for row in rows]
        return Side(plain, tuple(map(tuple, domains)))

    news = side(choices)
    old_indexes = [index for index, each in enumerate(before) if each._reading.joker_numbers]
    failure = explain.Failure([], olds, news, old_indexes, rows, stock, rules)
    if checks.replaced and (violation := explain.plainly_not_replaced(failure)):
        return violation
    if find_tracing(olds, news, stock, rules, checks) is None:
        return _explain(failure, checks)

    chosen = list(sets)
    choices = list(choices)
    for row in rows:
        *earlier, last = choices[row]
        for reading in [*earlier, last]:
            chosen[row], choices[row] = reading, (reading,)
            if reading is last or find_tracing(olds, side(choices), stock, rules, checks):
                break
    return tuple(chosen)


def _explain(failure: explain.Failure, checks: Checks) -> Violation:
    """Drop checks from the last one down, until a tracing passes those that are left."""
    for failing in reversed([index for index, wanted in enumerate(checks) if wanted]):
        tracing = find_tracing(failure.before, failure.after, failure.stock, failure.rules, Checks(*checks[:failing]))
        if tracing is not None:
            return _EXPLANATIONS[failing](failure._replace(tracing=tracing))
    raise AssertionError("with no checks, every tracing passes")
