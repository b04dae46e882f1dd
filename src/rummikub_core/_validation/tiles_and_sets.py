"""Stage 1: every row is a set, the table keeps its tiles, and the rest come from the rack."""

from __future__ import annotations

from collections.abc import Iterator

from .._base.wording import is_or_are
from .._changes.pairing import pair_equal
from .._rules.box import Box
from .._rules.violations import Violation, ViolationCode
from .._table.faults import invalid_set
from .._table.table import Table
from .._tiles.codes import unpinned
from .._tiles.counts import NOTHING, Counts, common, count_of, falls_short, includes, less, tiles_of
from .._tiles.tile import Tile
from .draft import Draft


def played_from_rack(before: Table, after: Table, rack: Counts) -> Counts:
    """Give the played tiles if valid sets pass this stage, and otherwise nothing."""
    played = after._counts - before._counts
    return NOTHING if falls_short(played) or not includes(rack, played) else played


def explain_tiles_and_sets(before: Table, draft: Draft, rack: Counts, box: Box) -> tuple[Counts, tuple[Violation, ...]]:
    """For rows that fail this stage, return the tiles after less the tiles before, and every violation."""
    played = less(draft.counts, before._counts)
    if violations := tuple(_violations(before, draft, played, rack, box)):
        return played, violations
    message = "No tile was played: a turn must add at least one tile from the rack to the table"
    return played, (Violation(code=ViolationCode.NOTHING_PLAYED, message=message),)


def _violations(before: Table, draft: Draft, played: Counts, rack: Counts, box: Box) -> Iterator[Violation]:
    rows = draft.rows()
    for index, marks in enumerate(rows):
        if marks and draft.sets[index] is None:
            yield invalid_set(marks, box, index)
    gone, not_on_rack = less(before._counts, draft.counts), less(played, rack)
    if not gone and not not_on_rack:
        return
    pairing = pair_equal(before._sets, draft.sets)  # a set that was left alone is not to blame for its tile's twin
    if gone:
        tiles = tiles_of(gone)
        yield Violation(
            code=ViolationCode.TABLE_TILE_MISSING,
            message=f"{is_or_are(tiles)} missing from the table: a tile that was on the table must stay there",
            sets_before=[index for index in pairing.only_before if common(before[index]._counts, gone)],
            tiles=tiles,
        )
    if not_on_rack:
        tiles = tiles_of(not_on_rack)
        codes = {tile._code for tile in tiles}
        holding = {index for index, marks in enumerate(rows) if codes.intersection(unpinned(marks))}
        yield Violation(
            code=ViolationCode.TILE_NOT_ON_RACK,
            message=_why_not_on_rack(tiles, rack),
            rows=sorted(holding - {index for _, index in pairing.pairs}),
            tiles=tiles,
        )


def _why_not_on_rack(tiles: tuple[Tile, ...], rack: Counts) -> str:
    clauses = []
    if absent := [tile for tile in dict.fromkeys(tiles) if not count_of(rack, tile._code)]:
        clauses.append(f"{is_or_are(absent)} not on the rack")
    if scarce := [tile for tile in dict.fromkeys(tiles) if count_of(rack, tile._code)]:
        clauses.append(f"{is_or_are(scarce)} played more times than the rack allows")
    return ", and ".join(clauses)
