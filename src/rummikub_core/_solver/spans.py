"""Going through plays one at a time: find one in a span, then split the rest of the span around it."""

from __future__ import annotations

from collections.abc import Iterator

from .._counts import ONE, count_of, items_of
from .position import Span


def without(span: Span, played: int) -> Iterator[Span]:
    """Yield spans that do not overlap, and together hold every play of `span` but this one."""
    fewest, most = span
    for code, _ in items_of(most - fewest):
        above, below = count_of(most - played, code), count_of(played - fewest, code)
        if above:
            yield Span(fewest + (below + 1) * ONE[code], most)
        if below:
            yield Span(fewest, most - (above + 1) * ONE[code])
        fewest, most = fewest + below * ONE[code], most - above * ONE[code]


def without_empty(span: Span) -> list[Span]:
    """Give spans that hold every play of `span` that lays a tile."""
    return [span] if span.fewest else list(without(span, 0))
