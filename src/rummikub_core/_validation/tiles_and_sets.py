"""Stage 1: every row is a set, the table keeps its tiles, and the rest come from the rack."""

from __future__ import annotations

from collections.abc import Iterator

from .._box import Box
from .._counts import common, includes, less, tiles_of
from .._sets.faults import invalid_set
from .._table import Table
from .._tiles import JOKER_CODE
from .._violations import Violation, ViolationCode, is_or_are
from .draft import Draft


def check_tiles_and_sets(before: Table, draft: Draft, rack: int, box: Box) -> tuple[int, tuple[Violation, ...]]:
    """Return the counts of the played tiles, and every violation of this stage."""
    played = draft.counts - before._counts
    if draft.table is not None and played and includes(draft.counts, before._counts) and includes(rack, played):
        return played, ()
    played = less(draft.counts, before._counts)
    if violations := tuple(_violations(before, draft, less(played, rack), box)):
        return played, violations
    message = "No tile was played: a turn must add at least one tile from the rack to the table"
    return played, (Violation(code=ViolationCode.NOTHING_PLAYED, message=message),)


def _violations(before: Table, draft: Draft, not_on_rack: int, box: Box) -> Iterator[Violation]:
    rows = draft.rows()
    for index, marks in enumerate(rows):
        if marks and draft.sets[index] is None:
            yield invalid_set(marks, box, index)
    if gone := less(before._counts, draft.counts):
        tiles = tiles_of(gone)
        yield Violation(
            code=ViolationCode.TABLE_TILE_MISSING,
            message=f"{is_or_are(tiles)} missing from the table: a tile that was on the table must stay there",
            sets_before=[index for index, each in enumerate(before) if common(each._counts, gone)],
            tiles=tiles,
        )
    if not_on_rack:
        tiles = tiles_of(not_on_rack)
        codes = {tile._code for tile in tiles}
        yield Violation(
            code=ViolationCode.TILE_NOT_ON_RACK,
            message=f"{is_or_are(tiles)} not on the rack, or not as many times as played",
            rows=[index for index, marks in enumerate(rows) if any(max(mark, JOKER_CODE) in codes for mark in marks)],
            tiles=tiles,
        )
