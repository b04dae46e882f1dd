# cython: infer_types=True
"""From a walk's rows to a likely table: staying jokers take back their faces, and spare ones find a place.

Nothing here has to succeed. Where it fails, it notes what went wrong, and the branch is split on that.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from ..._changes.pairing import is_whole_in
from ..._table.candidates import arrangements
from ..._table.readings import GROUP, HOUSE, MIN_SET_SIZE, RUN, reading_of
from ..._table.sets import Set, set_of, sets_of
from ..._table.table import Table
from ..._tiles.codes import JOKER_CODE, MIRROR_CODE, Code, Marks, is_joker, is_special, mark_on
from ..._tiles.counts import NOTHING, ONE, items_of, mask_of, only_jokers, pack
from ..bounds.protocol import Layout, Row
from ..question import Position
from .branch import Branch
from .jokers import Stayer


class Guess:
    """The sets that a walk suggests for the rest of a branch."""

    __slots__ = ("_box", "_branch", "_position", "homeless", "misfit", "rows", "sets", "spare", "stayers", "untouched")

    def __init__(self, position: Position, branch: Branch, layout: Layout) -> None:
        self._position, self._box, self._branch = position, position.box, branch
        self.rows, self.untouched = layout.rows, layout.untouched
        """The rows as the walk laid them, with the jokers that stay and those that short rows need."""
        self.stayers: list[tuple[Stayer, int]] = []
        """Each joker that stays, with the index of its row."""
        self.spare: list[Code] = []
        """The jokers that no row needs."""
        self.sets: list[Set] = []
        """All the sets but the fixed ones, if every tile found a place."""
        self.homeless: Stayer | None = None
        self.misfit: Row | None = None
        """A joker that could not stay, or a row that is no set."""

    def table(self) -> Table | None:
        """Give a legal table, if one comes of these rows."""
        branch = self._branch
        if branch.staying:
            for stayer in branch.case.stayers(branch.staying):
                if not self._put_back(stayer):
                    self.homeless = stayer
                    return None
        if not self._complete_rows():
            return None
        if not self.spare and (table := self._accepted(self.rows, self.untouched)) is not None:
            return table
        rows: list[Row] = []
        for row in self.rows:
            _cut_around_jokers(row, rows)
        if not self.spare and len(rows) == len(self.rows):
            return None
        untouched = list(self.untouched)
        for joker in self.spare:
            if not self._place(joker, rows, untouched):
                self.sets = []
                return None
        return self._accepted(rows, untouched)

    def _accepted(self, rows: list[Row], untouched: list[Set]) -> Table | None:
        self.sets = list(untouched)
        for row in rows:
            self.sets.append(self.set_of(row))
        return self._position.accept(self._branch.sets + tuple(self.sets))

    def set_of(self, row: Row) -> Set:
        """Give the set of a row that is known to be one."""
        if row.kind is HOUSE or (row.jokers and self._box.extra_sets):
            return sets_of(_marks(row), self._box)[0]
        if row.set is None:
            row.set = set_of(reading_of(row.kind, row.codes, row.numbers))
        return row.set

    def _put_back(self, stayer: Stayer) -> bool:
        """Put a joker in place of the tile that stood in for it, in the row that is most like its set before."""
        best, most, home = -1, -1, stayer.home.set._reading.codes
        for index in range(len(self.rows)):
            row = self.rows[index]
            if stayer.code in row.codes and not (row.held and _holds(row, stayer.code)):
                familiar = 0
                for code in row.codes:
                    familiar += not is_joker(code) and code in home
                if len(row.codes) - row.jokers > 1 and familiar > most:
                    best, most = index, familiar
        if best < 0:
            return False
        row = self.rows[best]
        place, codes = row.codes.index(stayer.code), list(row.codes)
        del codes[place]
        codes.insert(len(codes) if row.kind is GROUP else place, JOKER_CODE)
        self.rows[best] = Row(row.kind, tuple(codes), row.numbers, row.held)
        self.stayers.append((stayer, best))
        return True

    def _complete_rows(self) -> bool:
        """Make a set of each row, and find out which jokers are left over. Say whether every row became one."""
        branch, highest = self._branch, self._box.highest
        doubtful: list[int] = []
        jokers = branch.retrieved + branch.rack_jokers + ONE[JOKER_CODE] * len(self.stayers)
        for index in range(len(self.rows)):
            row = self.rows[index]
            if row.jokers:
                jokers -= only_jokers(pack(row.codes) - sum([old._counts for old in row.held], NOTHING))
            if row.jokers or not MIN_SET_SIZE <= len(row.codes) <= highest or row.kind is HOUSE:
                doubtful.insert(0 if row.kind is GROUP else len(doubtful), index)  # a group takes fewer kinds of joker
        if jokers:
            self.spare = [code for code, copies in items_of(jokers) for _ in range(copies)][::-1]
        for index in doubtful:
            whole = self._completed(self.rows[index])
            if whole is None:
                self.misfit = self.rows[index]
                return False
            self.rows[index] = whole
        return True

    def _completed(self, row: Row) -> Row | None:
        """Give a row as a set, with any spare jokers that that takes."""
        if MIRROR_CODE in row.codes:
            return self._arranged(row)
        lacking = max(0, MIN_SET_SIZE - len(row.codes))
        if lacking > len(self.spare):
            return None
        if not _has_special_joker(row.codes) and not (lacking and _has_special_joker(tuple(self.spare))):
            for _ in range(lacking):
                row = self._with_a_plain_joker(row)
                self.spare.pop()
            return row if self._is_a_set(row) else None
        for jokers in dict.fromkeys(permutations(self.spare, lacking)):
            for before in range(lacking + 1):
                for new in sets_of((*jokers[:before], *_marks(row), *jokers[before:]), self._box):
                    return self._spending(jokers, new, row)
        return None

    def _arranged(self, row: Row) -> Row | None:
        """Put the tiles of a row with a mirror in order. One side may still need a joker."""
        for jokers in [(), *[(joker,) for joker in dict.fromkeys(self.spare)]]:
            for new in map(set_of, arrangements(pack(row.codes + jokers), self._box)):
                if all(is_whole_in(old, new) for old in row.held):
                    return self._spending(jokers, new, row)
        return None

    def _spending(self, jokers: tuple[Code, ...], new: Set, row: Row) -> Row:
        for joker in jokers:
            self.spare.remove(joker)
        return _row_of(new, row.held)

    def _is_a_set(self, row: Row) -> bool:
        """Check what a walk does not, of a row with only plain jokers."""
        jokers, size = row.jokers, len(row.codes)
        if row.kind is HOUSE:
            return bool(sets_of(_marks(row), self._box))
        longest = self._box.colors if row.kind is GROUP else self._box.highest
        return jokers < size <= longest and jokers <= self._box.jokers_per_set

    def _with_a_plain_joker(self, row: Row) -> Row:
        """Add a joker to a group, or to a run where it is worth most."""
        codes, numbers = row.codes, row.numbers
        if row.kind is GROUP:
            return Row(GROUP, (*codes, JOKER_CODE), (*numbers, numbers[0]), row.held)
        if numbers[0] <= numbers[-1] < self._box.highest:
            return Row(RUN, (*codes, JOKER_CODE), (*numbers, numbers[-1] + 1), row.held)
        return Row(RUN, (JOKER_CODE, *codes), (numbers[0] - 1, *numbers), row.held)

    # Spare jokers.

    def _place(self, joker: Code, rows: list[Row], untouched: list[Set]) -> bool:
        """Find a place for a spare joker. One from the table first tries those that the rules are likely to allow."""
        if joker == MIRROR_CODE:
            return self._place_mirror(rows, untouched)
        for is_choosy in [True, False] if self._branch.retrieved else [False]:
            for index, part, rest in self._hosts(rows, untouched):
                if (not is_choosy or self._suits_a_retrieved_joker(part)) and (new := self._longer(part, joker)):
                    if index < len(rows):
                        rows[index] = new
                    else:
                        del untouched[index - len(rows)]
                        rows.append(new)
                    rows += rest
                    return True
        return False

    def _hosts(self, rows: list[Row], untouched: list[Set]) -> Iterator[tuple[int, Row, list[Row]]]:
        """Yield the rows that a joker could join: two tiles off a long row, a new row, a grown set, and any other."""
        for index, row in enumerate(rows):
            size = len(row.codes)
            if size >= MIN_SET_SIZE + 2 and not row.held and row.kind is not HOUSE and not row.jokers:
                yield index, _part(row, size - 2, size), [_part(row, 0, size - 2)]
                yield index, _part(row, 0, 2), [_part(row, 2, size)]
        for is_grown in False, True:
            for index, row in enumerate(rows):
                if bool(row.held) == is_grown:
                    yield index, row, []
        for index, old in enumerate(untouched):
            yield len(rows) + index, _row_of(old, (old,)), []

    def _suits_a_retrieved_joker(self, row: Row) -> bool:
        rules, tiles = self._position.rules, mask_of(pack(row.codes))
        if rules.joker_rack_tiles > (tiles & mask_of(self._branch.most - self._branch.claimed)).bit_count():
            return False
        if rules.joker_needs_new_set and len(row.codes) >= MIN_SET_SIZE:
            for old in self._position.table._sets:
                if old._numbered & tiles == old._numbered and len(old.tiles) <= len(row.codes):
                    return False
        return True

    def _longer(self, row: Row, joker: Code) -> Row | None:
        if joker == JOKER_CODE and row.kind is not HOUSE and not _has_special_joker(row.codes):
            longer = self._with_a_plain_joker(row)
            return longer if self._is_a_set(longer) else None
        for marks in (*_marks(row), joker), (joker, *_marks(row)):
            for new in sets_of(marks, self._box):
                return _row_of(new, row.held)
        return None

    def _place_mirror(self, rows: list[Row], untouched: list[Set]) -> bool:
        """Join two sets as the sides of a mirror."""
        every = rows + [_row_of(old, (old,)) for old in untouched]
        for left, right in permutations(every, 2):
            if left.numbers[0] == right.numbers[0]:
                for new in sets_of((*_marks(left), MIRROR_CODE, *_marks(right)[::-1]), self._box):
                    for side in left, right:
                        if side in rows:
                            rows.remove(side)
                        else:
                            untouched.remove(side.held[0])
                    rows.append(_row_of(new, left.held + right.held))
                    return True
        return False


def _cut_around_jokers(row: Row, pieces: list[Row]) -> None:
    """Add a row to `pieces`, cut up if it is a long run with a joker. A short run looks less like an old one."""
    codes, size = row.codes, len(row.codes)
    if row.jokers and size >= 2 * MIN_SET_SIZE and row.kind is RUN and not row.held and MIRROR_CODE not in codes:
        jokers = [place for place in range(size) if is_joker(codes[place])]
        for cut in (jokers[0] - 2, jokers[0] + 1, MIN_SET_SIZE, size - MIN_SET_SIZE):
            if MIN_SET_SIZE <= cut <= size - MIN_SET_SIZE and not is_joker(min(max(codes[:cut]), max(codes[cut:]))):
                _cut_around_jokers(_part(row, 0, cut), pieces)
                _cut_around_jokers(_part(row, cut, size), pieces)
                return
    pieces.append(row)


def _part(row: Row, start: int, stop: int) -> Row:
    return Row(row.kind, row.codes[start:stop], row.numbers[start:stop], ())


def _row_of(whole: Set, held: tuple[Set, ...]) -> Row:
    return Row(whole.kind, whole._reading.codes, whole._reading.numbers, held)


def _marks(row: Row) -> Marks:
    return tuple([mark_on(row.codes[place], row.numbers[place]) for place in range(len(row.codes))])


def _holds(row: Row, code: Code) -> bool:
    """Say whether a tile of a row belongs to one of its kept sets."""
    return bool([old for old in row.held if code in old._reading.codes])


def _has_special_joker(codes: tuple[Code, ...]) -> bool:
    for code in codes:  # noqa: SIM110  compiled, a loop is much quicker
        if is_special(code):
            return True
    return False
