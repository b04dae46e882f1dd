"""A decent play with no search, for when the budget has run out."""

from __future__ import annotations

from itertools import islice

from .._counts import includes, less
from .._table import table_of
from .additions import additions_from, with_additions
from .house import Umpire
from .optimizer import Found
from .position import Position, Span
from .weights import Weights

_MOST_TRIES = 2_000


def simple_play(position: Position, weights: Weights, span: Span, umpire: Umpire) -> Found | None:
    """Make additions one by one, the most valuable first. It is quick in any box, and has a small budget of its own."""
    best: Found | None = None
    table, left = position.table, span.most
    tries = _MOST_TRIES
    while True:
        wanted = less(span.fewest, span.most - left)
        additions = [
            each
            for each in islice(additions_from(table, left, position.box), _MOST_TRIES)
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
