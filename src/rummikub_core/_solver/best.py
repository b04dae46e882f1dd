"""The best legal play, house rules included."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from itertools import count

from .._counts import ONE, items_of
from .._table import Table
from .house import Answer, Umpire
from .kernel import NEVER, Budget, OutOfNodesError
from .optimizer import WORST, Found, Optimizer
from .position import Position, Span
from .simple import simple_play
from .spans import without, without_empty
from .weights import Weights

_SHARE_FOR_ALL_TABLES = 100
"""One part in this many of the budget may go on showing house rules the other tables of one play."""
_NODES_FOR_A_REFUSAL = 500
"""Dearer than it is, so that a rule which refuses millions of plays uses up the budget in a second or two."""


def best_play(position: Position, weights: Weights, span: Span, budget: Budget) -> tuple[Table | None, bool]:
    """Return the best legal table found, if any, and whether it is proved that there is no better play."""
    optimizer, umpire = Optimizer(position, weights, budget), Umpire(position, budget)
    found: Found | None = None
    try:
        if position.rules.house_rules:
            return _best_accepted(optimizer, umpire, span)
        for part, floor in _questions(span, weights):
            found = optimizer.best(part, found.value if found else floor) or found
            if found and found.value > 0:
                break
        return found.table if found else None, True
    except OutOfNodesError:
        candidates = [found, optimizer.best_so_far, simple_play(position, weights, span, umpire)]
    legal = [each for each in candidates if each and umpire.accepts(each.table)]
    return max(legal, key=lambda each: each.value).table if legal else None, False


def _questions(span: Span, weights: Weights) -> Iterator[tuple[Span, int]]:
    """Keep the empty play out: a play is worth more than nothing, or else it lays a tile that is not."""
    if span.fewest:
        yield span, WORST
        return
    yield span, 0
    most = span.most
    for code, copies in items_of(span.most):
        if weights.of_code(code) <= 0:
            yield Span(ONE[code], most), WORST
            most -= copies * ONE[code]


def _best_first(optimizer: Optimizer, span: Span) -> Iterator[Found]:
    """Yield the plays of a span in descending order of value. A span is searched only when its turn may have come."""
    order = count()
    waiting: list[tuple[int, bool, int, Span, Found | None]] = [
        (-NEVER, True, next(order), part, None) for part in without_empty(span)
    ]
    while waiting:
        _, _, _, part, found = heapq.heappop(waiting)
        if found is not None:
            yield found
            for rest in without(part, optimizer.position.played(found.table)):
                heapq.heappush(waiting, (-found.value, True, next(order), rest, None))
        elif found := optimizer.best(part):
            heapq.heappush(waiting, (-found.value, False, next(order), part, found))


def _best_accepted(optimizer: Optimizer, umpire: Umpire, span: Span) -> tuple[Table | None, bool]:
    """Show the house rules each play in turn, from the best down."""
    position, budget = optimizer.position, optimizer.budget
    in_doubt = None  # the value of the first play whose tables were too many to try
    for found in _best_first(optimizer, span):
        answer, table = umpire.quick_answer(found.table)
        accepted = table if answer is Answer.YES else None
        if answer is Answer.NOT_THIS_TABLE and in_doubt is None:
            allowance = budget.share(_SHARE_FOR_ALL_TABLES)
            try:
                accepted = Umpire(position, allowance).full_answer(position.played(table))
            except OutOfNodesError:
                in_doubt = found.value
            budget.take_back(allowance)
        if accepted:
            return accepted, in_doubt in (None, found.value)
        budget.spend(_NODES_FOR_A_REFUSAL)
    return None, in_doubt is None
