"""The grammar that messages share."""

from __future__ import annotations

from collections.abc import Sequence

_MOST_LISTED = 26


def listed(things: Sequence[object], last: str = "and") -> str:
    """Join things as a sentence does: "a, b and c". A very long list is cut."""
    words = [str(thing) for thing in things[:_MOST_LISTED]]
    if len(things) > _MOST_LISTED:
        words.append(f"{len(things) - _MOST_LISTED} more")
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    """Give "1 tile" or "2 tiles"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def is_or_are(things: Sequence[object]) -> str:
    """Give "r6 is" or "r6 and r7 are"."""
    return f"{listed(things)} {'is' if len(things) == 1 else 'are'}"
