"""The searches behind the public functions, house rules included."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from itertools import count, islice

from .._counts import ONE, includes, items_of, less
from .._table import Table, table_of
from .additions import additions_from, with_additions
from .house import Umpire
from .kernel import NEVER, Budget, OutOfNodesError
from .optimizer import WORST, Found, Optimizer
from .position import Position, Span
from .spans import without, without_empty
from .weights import Weights

_NODES_FOR_ALL_TABLES = 2_000
"""What `best_play` spends on showing house rules the other tables of one play, before it gives up the proof."""
_MOST_REFUSALS = 500
"""How many refused plays `best_play` goes through, before it settles for a simple one."""
_MOST_SIMPLE_TRIES = 2_000


def best_play(position: Position, weights: Weights, span: Span, budget: Budget) -> tuple[Table | None, bool]:
    """Return the best legal table found, if any, and whether it is proved that there is no better play."""
    optimizer, umpire = Optimizer(position, weights, budget), Umpire(position, budget)
    found: Found | None = None
    try:
        if position.rules.house_rules:
            table, proved = _best_accepted(optimizer, umpire, span)
            if table or proved:
                return table, proved
        else:
            for part, floor in _questions(span, weights):
                found = optimizer.best(part, found.value if found else floor) or found
                if found and found.value > 0:
                    break
            return found.table if found else None, True
    except OutOfNodesError:
        pass
    candidates = [found, optimizer.best_so_far, _simple_play(position, weights, span, umpire)]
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
    in_doubt = None
    for refusals, found in enumerate(_best_first(optimizer, span)):
        if refusals == _MOST_REFUSALS:
            return None, False
        answer = umpire.quick_answer(found.table)
        if answer is True and in_doubt is None:
            allowance = optimizer.budget.portion(_NODES_FOR_ALL_TABLES)
            try:
                answer = (
                    Umpire(optimizer.position, allowance).full_answer(optimizer.position.played(found.table)) or False
                )
            except OutOfNodesError:
                in_doubt = found.value
            optimizer.budget.take_back(allowance)
        if isinstance(answer, Table):
            return answer, in_doubt in (None, found.value)
    return None, in_doubt is None


def _simple_play(position: Position, weights: Weights, span: Span, umpire: Umpire) -> Found | None:
    """Make additions one by one, the most valuable first. It is quick in any box, and has a small budget of its own."""
    best: Found | None = None
    table, left = position.table, span.most
    tries = _MOST_SIMPLE_TRIES
    while True:
        wanted = less(span.fewest, span.most - left)
        additions = [
            each
            for each in islice(additions_from(table, left, position.box), _MOST_SIMPLE_TRIES)
            if each.owner is None or each.owner >= len(position.table) or not position.table_is_closed
        ]
        additions.sort(key=lambda each: (less(wanted, each.counts) == wanted, -weights.of_counts(each.counts)))
        for addition in additions[:tries]:
            tries -= 1
            longer = table_of(tuple(with_additions(table, [addition])))
            legal = position.accept(longer)
            if legal is None or umpire.accepts(legal):  # an initial meld may take several sets to get there
                table, left = longer, left - addition.counts
                value = weights.of_counts(span.most - left)
                if legal and includes(span.most - left, span.fewest) and (best is None or value > best.value):
                    best = Found(value, legal)
                break
        else:
            return best


def has_play(position: Position, span: Span, budget: Budget) -> bool:
    """Say whether a span holds a legal play."""
    if position.rules.house_rules:
        return next(each_play(position, span, budget), None) is not None
    optimizer = Optimizer(position, Weights(position.box, 1), budget)
    try:
        return optimizer.best(span, 0) is not None
    except OutOfNodesError:
        if optimizer.best_so_far or _simple_play(position, optimizer.weights, span, Umpire(position, budget)):
            return True
        raise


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
        answer = umpire.quick_answer(found.table) if position.rules.house_rules else found.table
        if answer is True:
            in_doubt.append(played)
        elif answer is not False:
            yield answer
            optimizer = Optimizer(position, weights, budget)  # so that memory does not grow with the plays
    # Trying every table is slow, so it waits until the easy plays are out.
    for played in in_doubt:
        if table := umpire.full_answer(played):
            yield table
