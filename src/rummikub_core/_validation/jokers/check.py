"""Stage 3 as a whole: find readings under which some tracing passes, or name the check that none gets past."""

from __future__ import annotations

from functools import partial

from ..._rules.box import Box
from ..._rules.ruleset import Ruleset
from ..._rules.violations import Violation
from ..._table.sets import Set
from ..._table.table import Table
from ..._tiles.counts import Counts
from ..draft import Draft, Explanation, Sets
from .colorings import TableFaces, colorings_of, faces_of
from .explain import EXPLANATIONS, FailedTracing, plainly_not_replaced
from .rules import Checks, checks_of, replacements_at_hand
from .search import JokerTurn, find_tracing
from .usual import first_tracing_passes, joker_sets_only_grew


def check_jokers(
    before: Table, draft: Draft, played: Counts, rules: Ruleset, box: Box
) -> tuple[Sets, Explanation | None]:
    """Return the first readings that pass, or else what is wrong."""
    after = draft.read_as(draft.sets)
    if True not in (checks := checks_of(rules)) or joker_sets_only_grew(before, after):
        return draft.sets, None
    olds, news = faces_of(before._sets, box.colors), faces_of(after._sets, box.colors)
    replacements = played + replacements_at_hand(before._counts, rules)
    if first_tracing_passes(olds, news, played, replacements, checks, rules):
        return draft.sets, None

    choices = {row: draft.readings(row, box) for row in _rows_with_jokers(draft.sets)}
    turn = JokerTurn(olds, _faces_of_readings(news, choices, box), played, replacements, rules)
    failure = FailedTracing([], turn, _rows_with_jokers(before._sets), list(choices))
    if checks.replaced and (explain := plainly_not_replaced(failure)):
        return draft.sets, explain
    if find_tracing(turn, checks) is None:
        return draft.sets, partial(_explain, failure, checks)

    chosen = list(draft.sets)
    for row, readings in choices.items():
        for reading in readings:
            chosen[row], choices[row] = reading, (reading,)
            if reading is readings[-1] or find_tracing(
                turn._replace(after=_faces_of_readings(news, choices, box)), checks
            ):
                break
    return tuple(chosen), None


def _faces_of_readings(table: TableFaces, choices: dict[int, tuple[Set, ...]], box: Box) -> TableFaces:
    """Open each row that has a joker to the colourings of all these readings."""
    rows = [sum([colorings_of(each._reading, box.colors) for each in readings], ()) for readings in choices.values()]
    return TableFaces(table.plain, tuple(rows))


def _rows_with_jokers(sets: Sets) -> list[int]:
    return [row for row, each in enumerate(sets) if each is not None and each._jokers]


def _explain(failure: FailedTracing, checks: Checks) -> Violation:
    """Add the checks one at a time until no tracing passes. That all of them are too many is known already."""
    *earlier, failing = [index for index, wanted in enumerate(checks) if wanted]
    tracing = None
    for index in earlier:
        if (further := find_tracing(failure.turn, Checks(*checks[: index + 1]))) is None:
            failing = index
            break
        tracing = further
    tracing = tracing or find_tracing(failure.turn, Checks())
    assert tracing is not None  # with no checks, every tracing passes
    return EXPLANATIONS[failing](failure._replace(tracing=tracing))
