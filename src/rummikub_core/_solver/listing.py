"""Every legal play, and whether there is one."""

from __future__ import annotations

from collections.abc import Iterator

from .._table import Table
from .additions import additions_from, with_additions
from .house import Answer, Umpire
from .kernel import Budget
from .optimizer import Optimizer
from .position import Position, Span
from .spans import without, without_empty
from .weights import Weights


def has_play(position: Position, span: Span, budget: Budget) -> bool:
    """Say whether a span holds a legal play."""
    if position.melded and not span.fewest:
        budget.spend(len(position.table))
        addition = next(additions_from(position.table, span.most, position.box), None)
        table = addition and position.accept(with_additions(position.table, [addition]))
        if table and Umpire(position, budget).accepts(table):
            return True
    return next(each_play(position, span, budget), None) is not None


def each_play(position: Position, span: Span, budget: Budget) -> Iterator[Table]:
    """Yield a legal table for each play of a span. The caller may top up the budget between them."""
    umpire, weights = Umpire(position, budget), Weights(position.box, 0)
    waiting = without_empty(span)
    in_doubt: list[int] = []
    optimizer = Optimizer(position, weights, budget)
    while waiting:
        part = waiting.pop()
        found = optimizer.best(part)
        if found is None:
            continue
        played = position.played(found.table)
        waiting += without(part, played)
        answer, table = umpire.quick_answer(found.table)
        if answer is Answer.NOT_THIS_TABLE:
            in_doubt.append(played)
        elif answer is Answer.YES:
            yield table
            optimizer = Optimizer(position, weights, budget)  # so that memory does not grow with the plays
    # Trying every table is slow, so it waits until the easy plays are out.
    for played in in_doubt:
        if accepted := umpire.full_answer(played):
            yield accepted
