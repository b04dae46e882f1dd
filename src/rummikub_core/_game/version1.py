"""The migration of plays from saves of format version 1, which had two other rulings on reading rows.

A row that was no set as written could be any run of its tiles, even if it lay from high to low. And of the readings
that made a turn legal, the first was taken, even if that changed a set that nobody had touched.

The outcome depends on the table before the play, which the save of a move or of a log does not hold. So the migration
has two steps: loading marks each play that is in doubt, and applying it pins its jokers as version 1 read them.
"""

from __future__ import annotations

from itertools import product

from .._notation.reader import Reader, TableLike, texts_of
from .._rules.box import Box, box_of
from .._rules.ruleset import Ruleset
from .._table.rack import Rack
from .._table.readings import MIN_SET_SIZE, groups_and_runs, wanted_numbers
from .._table.sets import Set, set_of, sets_of
from .._table.table import Table, table_of
from .._tiles.codes import Marks, is_joker, is_special, unpinned
from .._tiles.counts import includes, pack
from .._validation.check import legal_table
from .moves import Play, has_joker


def migrated(play: Play) -> Play:
    """Mark a play of version 1, unless the rulings of both versions read it alike on any table and in any box."""
    in_doubt = any(map(_is_in_doubt, Reader("the table after").rows([row for row in play.rows if has_joker(row)])))
    return Play(play.rows, from_version_1=True) if in_doubt else play


def _is_in_doubt(row: Marks) -> bool:
    numbers, codes = wanted_numbers(row), unpinned(row)
    if len(row) < MIN_SET_SIZE or all(numbers):
        return False
    if len({code for code in codes if not is_joker(code)}) == 1:
        return True  # it may be a run or a group
    if any(map(is_special, codes)) or len(set(numbers) - {0}) <= 1:
        return False  # it is read as it lies, or is a group
    known = [(place, number) for place, number in enumerate(numbers) if number]
    is_ascending = len({number - place for place, number in known}) == 1
    jokers_at_ends = len(row) - (known[-1][0] - known[0][0] + 1)
    # An ascending row may not fit the box as written. With two jokers to spare, it can then be more than one run.
    return not is_ascending or jokers_at_ends > 1


def rows_as_read(play: Play, before: Table, rack: Rack, melded: bool, rules: Ruleset) -> TableLike:
    """Give the rows of a marked play, each with the reading that version 1 gave it."""
    box = box_of(rules)
    rows = Reader("the table after").rows(play.rows)
    readings = [_readings(row, box) for row in rows if row]
    tiles = pack([code for row in rows for code in unpinned(row)])
    if all(readings) and includes(before._counts + rack._counts, tiles):  # which limits the jokers, and so the choices
        for sets in product(*readings):
            if legal_table(before, table_of(sets), rack._counts, melded, rules, box) is not None:
                pinned = iter([texts_of(each._pinned) for each in sets])
                return [next(pinned) if row else () for row in rows]
    return play.rows  # refused now as then, since a row has no reading today that it lacked


def _readings(row: Marks, box: Box) -> tuple[Set, ...]:
    """Give the readings that a row had, the preferred one first."""
    if box.ordered_runs or any(map(is_special, unpinned(row))):
        return sets_of(row, box)
    groups, runs = groups_and_runs(row, box)
    wanted = wanted_numbers(row)
    as_written = [run for run in runs if all(wanted[at] in (0, number) for at, number in enumerate(run.numbers))]
    return tuple(sorted(map(set_of, as_written + groups or runs), key=lambda each: -each.value))
