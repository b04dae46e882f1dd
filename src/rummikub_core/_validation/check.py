"""`check_turn`: the four stages in order."""

from __future__ import annotations

from .._box import Box, box_of
from .._counts import common
from .._guards import wrong_type
from .._notation import TableLike, TilesLike
from .._rack import rack_of, read_counts
from .._rules import Ruleset, rules_or_standard
from .._sealed import build
from .._table import Table, read_table, table_of
from .._violations import Violation
from .draft import Draft, read_draft
from .house_rules import Turn, check_house_rules
from .initial_meld import check_initial_meld, may_use_table, points_so_far
from .jokers.stage import check_jokers, joker_sets_only_grew
from .tiles_and_sets import check_tiles_and_sets
from .verdict import Verdict


def check_turn(
    before: TableLike, after: TableLike, rack: TilesLike, *, melded: bool, rules: Ruleset | None = None
) -> Verdict:
    """Judge a turn by comparing the table before it with the rows after it.

    Args:
        before: The table before the turn. It must be valid.
        after: The rows that the mover leaves, whatever tiles they hold. Empty rows keep their index.
        rack: The mover's whole rack before the turn.
        melded: Whether the mover has made their initial meld in an earlier turn.
        rules: The rules to judge by. The default is the standard edition.

    Returns:
        The verdict. An illegal turn is an answer, not an exception.

    Raises:
        RummikubError: The input is no position: bad text, an invalid table before, or more tiles than the box has.
        SearchLimitError: Only with ``meld_then_play`` and an ``initial_meld`` of many hundreds: the played tiles can be
            laid in too many ways to tell whether one is worth enough.
    """
    rules = rules_or_standard(rules)
    box = box_of(rules)
    table, tiles = read_position(before, rack, melded, box)
    verdict = judge_built_in(table, read_draft(after, box), tiles, melded, rules, box)
    if rules.house_rules and verdict.table is not None:
        turn = build(Turn, table, verdict.table, rack_of(tiles), verdict.played, melded, rules)
        if violations := check_house_rules(turn):
            return build(Verdict, violations, None, verdict.played, verdict.sets, verdict.points_laid, 0)
    return verdict


def read_position(before: TableLike, rack: TilesLike, melded: bool, box: Box) -> tuple[Table, int]:
    """Read and check what a turn starts from. Returns the table, and the counts of the rack."""
    if melded is not True and melded is not False:
        raise wrong_type("melded", "True or False", melded)
    table = read_table(before, "the table", box)
    tiles = read_counts(rack, "the rack", box)
    box.require(table._counts + tiles, "on the table and the rack")
    return table, tiles


def judge_built_in(before: Table, draft: Draft, rack: int, melded: bool, rules: Ruleset, box: Box) -> Verdict:
    """Run stages 1 to 3."""
    sets, table, points = draft.sets, draft.table, None
    played, violations = check_tiles_and_sets(before, draft, rack, box)
    if table is None or violations:
        points = None if melded else points_so_far(before, sets, common(played, rack), rules, box)
    else:
        if not melded:
            sets, points, violation = check_initial_meld(before, draft.choices(box), played, rules, box)
            violations = (violation,) if violation else ()
        if not violations and not joker_sets_only_grew(before, table) and may_use_table(melded, rules):
            outcome = check_jokers(before, draft, played, rules, box)
            sets, violations = (sets, (outcome,)) if isinstance(outcome, Violation) else (outcome, ())
        if sets is not draft.sets and sets != draft.sets:
            table = table_of(tuple([each for each in sets if each is not None]))
    short = 0 if points is None else max(0, rules.initial_meld - points)
    return build(Verdict, violations, None if violations else table, rack_of(played), sets, points, short)
