"""From a typed ``lay``, ``add`` or ``move`` to the next draft."""

from __future__ import annotations

import re

from ..._box import box_of
from ..._errors import RummikubError
from ..._guards import quote
from ..._notation import Marks, Reader
from .draft import Draft


def lay(draft: Draft, text: str) -> Draft:
    """Read ``TILES``, which may be several sets."""
    rows = _reader(draft).rows(text)
    if not rows:
        raise RummikubError("Say which tiles, as in: lay r4 r5 r6")
    return draft.lay(rows)


def add(draft: Draft, text: str) -> Draft:
    """Read ``TILES [to N]``."""
    tiles, target = _cut(text, "to")
    marks = _tiles(draft, tiles, "add r7 to 2")
    if target == "new":
        return draft.lay([marks])
    return draft.add(marks, None if target is None else _index(target))


def move(draft: Draft, text: str) -> Draft:
    """Read ``TILES [from N] to N|new|rack``, whose last two parts may come in either order."""
    tiles, target = _cut(text, "to")
    if target is None:
        raise RummikubError("Say where, as in: move r7 to 2, move r7 to new, or move r7 to rack")
    tiles, source = _cut(tiles, "from")
    if source is None:
        target, source = _cut(target, "from")
    marks, index = _tiles(draft, tiles, "move r7 to 2"), None if source is None else _index(source)
    if target == "rack":
        return draft.take_back(marks, index)
    return draft.move(marks, index, None if target == "new" else _index(target))


def _reader(draft: Draft) -> Reader:
    return Reader("what you typed", box_of(draft.view.rules))


def _tiles(draft: Draft, text: str, example: str) -> Marks:
    if re.match(r"\s*[0-9]+\s+[a-z]+[0-9]|\s*[0-9]*\s*$", text.lower()):  # nothing, or a set's number in front
        raise RummikubError(f"Name the tiles first and the set last, as in: {example}")
    return _reader(draft).row(text)


def _cut(text: str, word: str) -> tuple[str, str | None]:
    before, *after = re.split(rf"\b{word}\b", text, maxsplit=1, flags=re.IGNORECASE)
    return before.strip(), after[0].strip().lower() if after else None


def _index(text: str) -> int:
    number = re.fullmatch(r"(?:set\s*)?([0-9]{1,4})", text)
    if number is None:
        raise RummikubError(f"{quote(text)} is not the number of a set")
    return int(number[1]) - 1
