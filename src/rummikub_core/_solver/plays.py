"""The best legal play, any legal play and every legal play, with house rules and a limit on broken sets.

`breaks` is the most sets that a play may break, or None for any number.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from .._changes.order import in_old_places
from .._rules.ruleset import house_rules_with
from .._table.sets import Set
from .._table.table import Table
from .._tiles.counts import EMPTY_MASK, NOTHING, ONE, Counts, count_of, includes, items_of, less, union
from .branching.branch import root_of
from .branching.jokers import Case, JokerRules
from .branching.search import WORST, Search
from .branching.splits import NextSet, Splitter
from .budget import Budget, OutOfNodesError
from .house import HouseJudge, Refusal
from .question import EACH_TILE, WEIGHTLESS, Found, Position, Span, Weights

_SHARE_FOR_A_TRY = 100
"""One part in this many of the budget may go on a try that could come to nothing."""
_SHARE_FOR_SIMPLE_PLAYS = 3
_NODES_FOR_A_REFUSAL = 500
"""Dearer than it is, so that a rule which refuses millions of plays soon uses up the budget."""
_MOST_ADDITIONS = 2_000
_NODES_FOR_ADDITIONS = 20_000


def best_play(
    position: Position, weights: Weights, span: Span, breaks: int | None, max_nodes: int
) -> tuple[Table | None, bool]:
    """Return the best legal table found, if any, and whether it is proved that there is no better play."""
    search = Search(position, weights, Budget(max_nodes), breaks)
    accepted: list[Found] = []
    try:
        found = _best_of(search, weights, span)
        if found is None or not house_rules_with(position.rules, "check"):
            return None if found is None else found.table, True
        if _ask_from_the_best_down(search, HouseJudge(position, breaks), span, found, accepted):
            return accepted[-1].table if accepted else None, True
    except OutOfNodesError:
        pass
    tables = [each.table for each in accepted]
    return _best_unproved(position, weights, span, breaks, max_nodes, tables, search.best_so_far), False


def _best_of(search: Search, weights: Weights, span: Span) -> Found | None:
    """Keep the empty play out: a play is worth more than nothing, or else it lays a tile that is not."""
    found = search.best(span, WORST if span.fewest else 0)
    if found is None and not span.fewest and (weights.by_code or weights.usual <= 0):
        most = span.most
        for code, copies in items_of(span.most):
            if weights.of_code(code) <= 0:
                found = search.best(Span(ONE[code], most), WORST if found is None else found.value) or found
                most -= ONE[code] * copies
    return found


def _ask_from_the_best_down(search: Search, judge: HouseJudge, span: Span, best: Found, accepted: list[Found]) -> bool:
    """Show the house rules one play after another. Say whether the last of `accepted` is proved to be the best.

    Each better play goes into `accepted` at once, so that it outlasts the budget.
    """
    position, budget = search.position, search.budget
    in_doubt = WORST  # the value of the first play whose tables were too many to try
    for found in _best_first(search, span, best):
        if accepted and found.value <= accepted[-1].value:
            break
        answer = judge.quick_answer(found.table, budget)
        if isinstance(answer, Table):
            accepted.append(Found(found.value, answer))
            break
        if not answer.final and in_doubt == WORST:
            allowance = budget.share(_SHARE_FOR_A_TRY)
            try:
                if (table := judge.full_answer(position.played(found.table), allowance)) is not None:
                    accepted.append(Found(found.value, table))
                    break
            except OutOfNodesError:
                in_doubt = found.value
            budget.take_back(allowance)
        if not accepted:
            for better in _following_leads(search, judge, span, found, answer):
                accepted.append(better)
        budget.spend(_NODES_FOR_A_REFUSAL)
    return in_doubt <= (accepted[-1].value if accepted else WORST)


def _best_first(search: Search, span: Span, best: Found) -> Iterator[Found]:
    """Yield the plays of a span in descending order of value. A span is searched only when its turn may have come."""
    yield best
    order = count()
    rest = _without(span, search.position.played(best.table))
    waiting: list[tuple[int, bool, int, Span, Found | None]] = [
        (-best.value, True, next(order), part, None) for each in rest for part in _without_empty(each)
    ]
    while waiting:
        _, _, _, part, found = heapq.heappop(waiting)
        if found is not None:
            yield found
            for smaller in _without(part, search.position.played(found.table)):
                heapq.heappush(waiting, (-found.value, True, next(order), smaller, None))
        elif found := search.best(part):
            heapq.heappush(waiting, (-found.value, False, next(order), part, found))


def _following_leads(
    search: Search, judge: HouseJudge, span: Span, refused: Found, refusal: Refusal
) -> Iterator[Found]:
    """Yield better and better plays that the house rules accept, if they named tiles in refusing one.

    Named tiles stay on the rack until a play is accepted. Then each is let back in, since one or two may be allowed.
    """
    weights, budget, most = search.weights, search.budget, span.most
    found: Found | None = refused
    answer: Table | Refusal = refusal
    while found is not None and isinstance(answer, Refusal):
        played = search.position.played(found.table)
        allowed = union(played - answer.named, span.fewest)
        if allowed == played:
            return
        for code, _ in items_of(played - allowed):
            most -= ONE[code] * count_of(most - allowed, code)
        found = _best_of(search, weights, Span(span.fewest, most))
        answer = answer if found is None else judge.quick_answer(found.table, budget)
    if found is None or isinstance(answer, Refusal):
        return
    value = found.value
    yield Found(value, answer)
    for code in [code for code, copies in items_of(span.most - most) for _ in range(copies)]:
        found = _best_of(search, weights, Span(span.fewest, most + ONE[code]))
        if found is None or found.value <= value:
            most += ONE[code]
        elif isinstance(answer := judge.quick_answer(found.table, budget), Table):
            most, value = most + ONE[code], found.value
            yield Found(value, answer)


def _best_unproved(
    position: Position,
    weights: Weights,
    span: Span,
    breaks: int | None,
    max_nodes: int,
    tables: list[Table],
    unfinished: Found | None,
) -> Table | None:
    """Give the best of the legal `tables` and of what else is to be had. There is one if `any_play` finds one."""
    judge = HouseJudge(position, breaks)
    if unfinished is not None and judge.refusal_of(unfinished.table) is None:
        tables.append(unfinished.table)
    if breaks is None and not position.table_is_closed:  # do at least as well as any limit on broken sets would
        limited = Search(position, weights, Budget(max_nodes), len(position.table._sets))
        with suppress(OutOfNodesError):
            _best_of(limited, weights, span)
        if limited.best_so_far is not None and judge.refusal_of(limited.best_so_far.table) is None:
            tables.append(limited.best_so_far.table)
    tables += _by_adding(position, weights, span, judge)
    if not tables:
        with suppress(OutOfNodesError):
            return any_play(position, span, breaks, Budget(max_nodes))
    return max(tables, key=lambda table: weights.of_counts(position.played(table)), default=None)


def _by_adding(position: Position, weights: Weights, span: Span, judge: HouseJudge) -> Iterator[Table]:
    """Yield legal tables with no search, by laying or lengthening one set after another, the most valuable first.

    It is quick in any box, and has a small budget of its own.
    """
    closed = position.table._sets if position.table_is_closed else ()
    sets, left, tries = position.table._sets[len(closed) :], span.most, _MOST_ADDITIONS
    while tries:
        for new, held in _additions(position, weights, sets, left, less(span.fewest, span.most - left))[:tries]:
            tries -= 1
            longer = [*sets, new]
            for old in held:
                longer.remove(old)
            table = position.accept(in_old_places(position.table._sets, [*closed, *longer]))
            if table is None or judge.refusal_of(table) is None:  # an initial meld may take several sets to get there
                sets, left = tuple(longer), left - _added((new, held))
                if table is not None and includes(span.most - left, span.fewest):
                    yield table
                break
        else:
            return


def _additions(
    position: Position, weights: Weights, sets: tuple[Set, ...], left: Counts, owed: Counts
) -> list[NextSet]:
    """List ways to lay or lengthen one set, those with an `owed` tile first, and then the most valuable."""
    root, found = root_of(Case((), NOTHING), NOTHING, left, (), sets, 0), []
    budget = Budget(_NODES_FOR_ADDITIONS)
    splitter = Splitter(position, root, JokerRules(position, root.case, sets, left, budget), budget)
    with suppress(OutOfNodesError):
        for each in splitter.next_sets(EMPTY_MASK, NOTHING):
            if _added(each):
                found.append(each)  # one by one, so that they outlast the budget
    return sorted(found, key=lambda each: (less(owed, _added(each)) == owed, -weights.of_counts(_added(each))))


def _added(addition: NextSet) -> Counts:
    new, held = addition
    return new._counts - sum([old._counts for old in held], NOTHING)


def any_play(position: Position, span: Span, breaks: int | None, budget: Budget) -> Table | None:
    """Give a legal table, if a span holds a play. The likeliest ways to settle that go first."""
    # Weights keep the empty play out, and give house rules a large play to start from.
    weights = WEIGHTLESS if span.fewest and not house_rules_with(position.rules, "check") else EACH_TILE
    judge, tries = HouseJudge(position, breaks), [(breaks, _SHARE_FOR_A_TRY)]
    if breaks is None and not position.table_is_closed:  # a search with a limit starts from the simplest plays
        tries.append((len(position.table._sets), _SHARE_FOR_SIMPLE_PLAYS))
    for limit, share in tries:
        allowance = budget.share(share)
        search = Search(position, weights, allowance, limit)
        try:
            found = _best_of(search, weights, span)
            if found is None:
                return None
        except OutOfNodesError:
            found = search.best_so_far
        budget.take_back(allowance)
        if found is not None:
            break
    if found is not None:
        answer = judge.quick_answer(found.table, budget)
        if isinstance(answer, Table):
            return answer
        for table in _by_adding(position, weights, span, judge):
            return table
        for led in _following_leads(Search(position, weights, budget, breaks), judge, span, found, answer):
            return led.table
    return next(each_play(position, span, breaks, budget), None)


def each_play(position: Position, span: Span, breaks: int | None, budget: Budget) -> Iterator[Table]:
    """Yield a legal table for each play of a span. The caller may top up the budget between them."""
    judge, weights = HouseJudge(position, breaks), WEIGHTLESS
    waiting = _without_empty(span)
    in_doubt: list[Counts] = []
    search = Search(position, weights, budget, breaks)
    while waiting:
        part = waiting.pop()
        found = search.best(part)
        if found is None:
            continue
        played = position.played(found.table)
        waiting += _without(part, played)
        answer = judge.quick_answer(found.table, budget)
        if isinstance(answer, Table):
            yield answer
            search = Search(position, weights, budget, breaks)  # so that memory does not grow with the plays
        elif not answer.final:
            in_doubt.append(played)
    # Trying every table is slow, so it waits until the easy plays are out.
    for played in in_doubt:
        if (accepted := judge.full_answer(played, budget)) is not None:
            yield accepted


def ranked_plays(
    position: Position, weights: Weights, span: Span, breaks: int | None, budget: Budget
) -> Iterator[tuple[Table, bool]]:
    """Yield a legal table for each play of a span from the best down, and whether no play is better."""
    judge, search = HouseJudge(position, breaks), Search(position, weights, budget, breaks)
    spans = [span]
    if weights.going_out_is_best:
        spans.insert(0, Span(span.most, span.most))
    best = None
    for index, part in enumerate(spans):
        first = _best_of(search, weights, part)
        for found in () if first is None else _best_first(search, part, first):
            played = position.played(found.table)
            if index and played == span.most:
                continue
            answer: Table | Refusal | None = judge.quick_answer(found.table, budget)
            if isinstance(answer, Refusal):
                answer = None if answer.final else judge.full_answer(played, budget)
            if answer is not None:
                best = best or (index, found.value)
                yield answer, best == (index, found.value)


def _without(span: Span, played: Counts) -> Iterator[Span]:
    """Yield spans that do not overlap, and together hold every play of `span` but this one."""
    fewest, most = span.fewest, span.most
    for code, _ in items_of(most - fewest):
        above, below = count_of(most - played, code), count_of(played - fewest, code)
        if above:
            yield Span(fewest + ONE[code] * (below + 1), most)
        if below:
            yield Span(fewest, most - ONE[code] * (above + 1))
        fewest, most = fewest + ONE[code] * below, most - ONE[code] * above


def _without_empty(span: Span) -> list[Span]:
    """Give spans that hold every play of `span` that lays a tile."""
    return [span] if span.fewest else list(_without(span, NOTHING))
