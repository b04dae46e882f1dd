"""`check_turn`: the four stages in order."""

from __future__ import annotations

from .._base.guards import require_bool
from .._base.sealed import build
from .._changes.readings import Sets
from .._notation.reader import TableLike, TilesLike
from .._rules.box import Box, box_of
from .._rules.ruleset import Ruleset, rules_or_standard
from .._rules.violations import Violation
from .._table.rack import rack_of, read_counts
from .._table.table import Table, read_table
from .._tiles.counts import NOTHING, Counts, common
from .draft import Draft, Explanation, read_draft
from .house_rules import Turn, check_house_rules
from .initial_meld import check_initial_meld, may_use_table, points_so_far
from .jokers.check import check_jokers
from .rearranging import check_sets_stay_whole
from .tiles_and_sets import explain_tiles_and_sets, played_from_rack
from .verdict import Verdict


def check_turn(
    before: TableLike, after: TableLike, rack: TilesLike, *, melded: bool, rules: Ruleset | None = None
) -> Verdict:
    """Judge a turn by comparing the table before it with the rows after it.

    Args:
        before: The table before the turn. It must be valid.
        after: The rows that the mover leaves, whatever tiles they hold. Empty rows keep their index. A set that nobody
            touched keeps its reading, with or without its pins. So does a :class:`Set`, unless only another reading
            of its printed form makes the turn legal.
        rack: The mover's whole rack before the turn.
        melded: Whether the mover has made their initial meld in an earlier turn.
        rules: The rules to judge by. The default is the standard edition.

    Returns:
        The verdict. An illegal turn is an answer, not an exception.

    Raises:
        RummikubError: The input is no position: bad text, an invalid table before, or more tiles than the box has.
        SearchLimitError: Only with ``meld_then_play`` and an ``initial_meld`` of many hundreds: the played tiles can be
            laid in too many ways to tell whether one is worth enough.

    Example:
        >>> rk.check_turn("r4 r5 r6", "r4 r5 r6 r7", "r7 b2", melded=True)
        <Verdict legal, played r7>
        >>> rk.check_turn("r4 r5 r6", "r4 r5 r6 r7", "r7 b2", melded=False)
        <Verdict illegal: 'initial_meld_uses_table'>
    """
    rules = rules_or_standard(rules)
    box = box_of(rules)
    table, tiles = read_position(before, rack, melded, box)
    verdict = judge_built_in(table, read_draft(after, box), tiles, melded, rules, box)
    if rules.house_rules and verdict.table is not None:
        turn = build(Turn, table, verdict.table, rack_of(tiles), verdict.played, bool(melded), rules)
        if violations := check_house_rules(turn):
            return build(Verdict, violations, None, verdict.played, verdict.sets, verdict.points_laid, 0)
    return verdict


def read_position(before: TableLike, rack: TilesLike, melded: bool, box: Box) -> tuple[Table, Counts]:
    """Read and check what a turn starts from. Returns the table, and the counts of the rack."""
    require_bool(melded, "melded")
    table = read_table(before, "the table", box)
    tiles = read_counts(rack, "the rack", box)
    box.require(table._counts + tiles, "on the table and the rack")
    return table, tiles


def judge_built_in(before: Table, draft: Draft, rack: Counts, melded: bool, rules: Ruleset, box: Box) -> Verdict:
    """Run stages 1 to 3."""
    draft = draft.against(before)
    played = NOTHING if draft.table is None else played_from_rack(before, draft.table, rack)
    if played:
        sets, points, explain = _later_stages(before, draft, played, melded, rules, box)
        if explain is not None and (printed := draft.as_printed(box)) is not None:
            return judge_built_in(before, printed, rack, melded, rules, box)  # a `Set` too has the benefit of the doubt
        violations: tuple[Violation, ...] = () if explain is None else (explain(),)
    else:
        sets, (played, violations) = draft.sets, explain_tiles_and_sets(before, draft, rack, box)
        points = None if melded else points_so_far(before, sets, common(played, rack), rules, box)
    short = 0 if points is None else max(0, rules.initial_meld - points)
    return build(Verdict, violations, None if violations else draft.read_as(sets), rack_of(played), sets, points, short)


def legal_table(before: Table, after: Table, rack: Counts, melded: bool, rules: Ruleset, box: Box) -> Table | None:
    """Judge a table in just the readings that it has, without the work of a verdict. Give None for an illegal turn."""
    draft = read_draft(after, box)
    played = NOTHING if draft.table is None else played_from_rack(before, draft.table, rack)
    if not played:
        return None
    _, _, explain = _later_stages(before, draft, played, melded, rules, box)
    return draft.table if explain is None else None


def _later_stages(
    before: Table, draft: Draft, played: Counts, melded: bool, rules: Ruleset, box: Box
) -> tuple[Sets, int | None, Explanation | None]:
    """Run stages 2 and 3. Return the readings, the points of an initial meld, and what is wrong."""
    sets, points, explain = draft.sets, None, None
    if not melded:
        sets, points, explain = check_initial_meld(before, draft, played, rules, box)
    if explain is None and may_use_table(melded, rules):
        if rules.rearranging:
            sets, explain = check_jokers(before, draft, played, rules, box)
        else:
            explain = check_sets_stay_whole(before, sets)
    return sets, points, explain
