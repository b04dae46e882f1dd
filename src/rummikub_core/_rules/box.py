"""The tiles that a ruleset plays with, which numbers follow which in a run, and the sets that house rules add."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from .._base.errors import RummikubError
from .._base.wording import counted, listed
from .._tiles.codes import (
    JOKER_CODE,
    JOKER_CODES,
    MAX_COLORS,
    MAX_HIGHEST,
    Code,
    code_of,
    color_index_of,
    is_joker,
    is_special,
)
from .._tiles.counts import Counts, bit_at, bit_range, bits_in, count_of, includes, items_of, less, pack
from .._tiles.tile import COLORS, JOKER_NAMES, TEXTS
from .ruleset import Ruleset, house_rules_with, joker_counts

LONGEST_SET = 2 * MAX_HIGHEST + 1
"""The most tiles in a set, other than an extra set: the longest run on both sides of a mirror."""

Faces: TypeAlias = tuple[Code, ...]
"""The tiles that a set stands for, in the order in which it lies."""

# A set's *reach* is what it asks of a box, as bits: `|` gives the reach of several sets together. The bits stand for
# its numbers, its colours, the number that a 1 follows, its kinds of joker, extra sets, and how many jokers it has.
_COLORS_AT = MAX_HIGHEST
_ONE_AFTER_AT = _COLORS_AT + MAX_COLORS
_JOKER_KINDS_AT = _ONE_AFTER_AT + MAX_HIGHEST + 1
_EXTRA_SETS_AT = _JOKER_KINDS_AT + len(JOKER_CODES)
_JOKERS_AT = _EXTRA_SETS_AT + 1
_SOME_NUMBERS = [bit_range(0, highest) for highest in range(MAX_HIGHEST + 1)]
_SOME_COLORS = [bit_range(_COLORS_AT, colors) for colors in range(MAX_COLORS + 1)]
READ_WITH_EXTRA_SETS = bit_at(_EXTRA_SETS_AT)
"""The reach of a set whose reading depends on extra sets. It is beyond every box, so each box reads it again."""


def reach_of(colors: int, highest: int, one_after_highest: bool, kinds: Iterable[Code], jokers: int) -> int:
    """Give the reach of a set: its colours, its highest number, whether a 1 follows that, and its jokers."""
    reach = _SOME_NUMBERS[highest] | _SOME_COLORS[colors]
    if one_after_highest:
        reach |= bit_at(_ONE_AFTER_AT + highest)
    for code in kinds:
        if is_special(code):
            reach |= bit_at(_JOKER_KINDS_AT + code)
    return reach | bit_range(_JOKERS_AT, jokers) if jokers else reach


class Box:
    """The contents of a box, and the shape of its sets. Rulesets that agree on these share one instance."""

    def __init__(
        self,
        colors: int,
        highest: int,
        copies: int,
        jokers: tuple[int, ...],
        one_after_highest: bool = False,
        ordered_runs: bool = False,
        jokers_per_set: int | None = None,
        extra_sets: tuple[Faces, ...] = (),
    ) -> None:
        """`jokers` has the number of each kind."""
        self.colors = colors
        self.highest = highest
        self.one_after_highest = one_after_highest
        self.ordered_runs = ordered_runs
        self.jokers_per_set = min(jokers_per_set or LONGEST_SET, LONGEST_SET)
        numbers = range(1, highest + 1)
        self.run_numbers = (*numbers, 1) if one_after_highest else tuple(numbers)
        """The numbers in the order in which they follow each other. A run is a stretch with no number twice."""
        self.run_codes = [tuple([code_of(color, number) for number in self.run_numbers]) for color in range(colors)]
        """The same as tiles, for each colour."""
        numbered = [code_of(color, number) for color in range(colors) for number in numbers]
        joker_codes = [code for code, count in zip(JOKER_CODES, jokers, strict=True) for _ in range(count)]
        self.counts = pack(numbered) * copies + pack(joker_codes)
        self.codes = frozenset([JOKER_CODE, *joker_codes, *numbered])
        """The tiles that it knows. That there are too few plain jokers is a matter of counts."""
        self.beyond = ~reach_of(colors, highest, one_after_highest, joker_codes, self.jokers_per_set)
        """The bits of a reach that this box cannot serve."""
        self.extra_sets = extra_sets
        """The sets that house rules add, in the order given. None is a run or a group."""
        self.reads_again = self.beyond | reach_of(0, 0, False, (), 1) if extra_sets else self.beyond
        """The bits of a reach that keep this box from taking a parsed set as it is. Extra sets bear on any joker."""
        self.longest_set = max(LONGEST_SET, max(map(len, extra_sets), default=0))
        self._extra_sets_by_tile: dict[tuple[Code, int], list[Faces]] = {}
        for faces in extra_sets:
            for code in faces:
                self._extra_sets_by_tile.setdefault((code, len(faces)), []).append(faces)

    def extra_sets_with(self, code: Code, size: int) -> Sequence[Faces]:
        """List the extra sets of one size that hold a tile, in the order given."""
        return self._extra_sets_by_tile.get((code, size), ())

    def lacks(self, code: Code) -> str | None:
        """Say why a tile is not in this box, if it is not."""
        if code in self.codes:
            return None
        if is_joker(code):
            return f"it is the {JOKER_NAMES[code]} of the edition twist"
        if color_index_of(code) >= self.colors:
            return f"the colours are {listed(COLORS[: self.colors])}"
        return f"the numbers go from 1 to {self.highest}"

    def misfit(self, reach: int) -> str | None:
        """Say why a set of this reach does not fit this box, if it does not. Extra sets are not looked at."""
        places = bits_in(reach & self.beyond & ~READ_WITH_EXTRA_SETS)
        if not places:
            return None
        if places[0] < _ONE_AFTER_AT:
            return f"does not fit a box of {self.colors} colours and numbers up to {self.highest}"
        for code in JOKER_CODES:
            if _JOKER_KINDS_AT + code in places:
                return f"has {TEXTS[code]}, which is not in this box: {self.lacks(code)}"
        if places[-1] >= _JOKERS_AT:
            return f"has more jokers than the {self.jokers_per_set} that a set may have (jokers_per_set)"
        highest = places[-1] - _ONE_AFTER_AT
        return f"has a 1 after the {highest}, which takes one_after_highest=True and highest={highest}"

    def require(self, counts: Counts, where: str, error: type[RummikubError] = RummikubError) -> None:
        """Raise unless all of these tiles can be out of the box at once."""
        if includes(self.counts, counts):
            return
        code = items_of(less(counts, self.counts))[0][0]
        if reason := self.lacks(code):
            raise error(f"{TEXTS[code]} {where} is not in this box: {reason}")
        found = count_of(counts, code)
        tiles = counted(found, "joker") if code == JOKER_CODE else f"{found} copies of {TEXTS[code]}"
        raise error(f"Found {tiles} {where}, but the box has {count_of(self.counts, code)}")


_shared_box = lru_cache(maxsize=64)(Box)


def widest_box(one_after: int = 0) -> Box:
    """Give the box that has every tile, or every tile up to a number that a 1 may follow."""
    return _shared_box(MAX_COLORS, one_after or MAX_HIGHEST, 1, (1,) * len(JOKER_CODES), bool(one_after))


def box_of(rules: Ruleset) -> Box:
    """Give the box of a ruleset, which keeps it after the first call."""
    try:
        box: Box = rules._box
    except AttributeError:
        box = _new_box(rules)
        object.__setattr__(rules, "_box", box)
    return box


def _new_box(rules: Ruleset) -> Box:
    contents = rules.colors, rules.highest, rules.copies, joker_counts(rules)
    shape = rules.one_after_highest, rules.ordered_runs, rules.jokers_per_set
    if not house_rules_with(rules, "extra_sets"):
        return _shared_box(*contents, *shape)
    from .._table.extra_sets import extra_sets_of  # reading a rule's rows takes the notation, which needs boxes

    return _shared_box(*contents, *shape, extra_sets_of(rules))
