"""Stage 3 as a whole: find readings under which some tracing passes, or name the check that none gets past."""

from __future__ import annotations

from functools import partial

from ..._changes.readings import Choices, Sets, by_sets_broken, first_of
from ..._rules.box import Box
from ..._rules.ruleset import Ruleset
from ..._rules.violations import Violation
from ..._table.table import Table
from ..._tiles.counts import Counts
from ..draft import Draft, Explanation
from .colorings import TableFaces, colorings_of, faces_of
from .explain import EXPLANATIONS, FailedTracing, plainly_not_replaced
from .rules import Checks, checks_of, replacements_at_hand
from .search import JokerTurn, find_tracing
from .usual import first_tracing_passes, joker_sets_only_grew


def check_jokers(
    before: Table, draft: Draft, played: Counts, rules: Ruleset, box: Box
) -> tuple[Sets, Explanation | None]:
    """Of the readings that pass, return the first that break the fewest sets. If none does, say what is wrong."""
    after = draft.read_as(draft.sets)
    if joker_sets_only_grew(before, after) or True not in (checks := checks_of(rules)):
        return draft.sets, None
    olds, news = faces_of(before._sets, box.colors), faces_of(after._sets, box.colors)
    replacements = played + replacements_at_hand(before._counts, rules)
    if first_tracing_passes(olds, news, played, replacements, checks, rules):
        return draft.sets, None

    turn = JokerTurn(olds, news, played, replacements, rules)
    if draft.choices:
        turn = _with_choices(turn, draft.sets, draft.choices)
    failure = FailedTracing([], turn, _rows_with_jokers(before._sets), _rows_with_jokers(draft.sets))
    if checks.replaced and (explain := plainly_not_replaced(failure)):
        return draft.sets, explain
    if find_tracing(turn, checks) is None:
        return draft.sets, partial(_explain, failure, checks)
    return _best_readings(before, draft, turn, checks) if draft.choices else draft.sets, None


def _best_readings(before: Table, draft: Draft, turn: JokerTurn, checks: Checks) -> Sets:
    """Choose the readings of a turn that is known to pass."""

    def passes(choices: Choices) -> bool:
        return find_tracing(_with_choices(turn, draft.sets, choices), checks) is not None

    def first_that_passes(choices: Choices) -> Sets:
        for row, readings in choices.items():
            reading = next((each for each in readings[:-1] if passes({**choices, row: (each,)})), readings[-1])
            choices = {**choices, row: (reading,)}
        return first_of(draft.sets, choices)

    def preference(sets: Sets) -> list[int]:
        return [readings.index(sets[row]) for row, readings in draft.choices.items()]

    passing = (list(filter(passes, parts)) for parts in by_sets_broken(before, draft.sets, draft.choices))
    return min(map(first_that_passes, next(filter(None, passing))), key=preference)


def _with_choices(turn: JokerTurn, sets: Sets, choices: Choices) -> JokerTurn:
    """Open each row after to the colourings of all its choices."""
    rows = [choices.get(row, (each,)) for row, each in enumerate(sets) if each is not None and each._jokers]
    colorings = [sum([colorings_of(each._reading, turn.rules.colors) for each in readings], ()) for readings in rows]
    return turn._replace(after=TableFaces(turn.after.plain, tuple(colorings)))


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
