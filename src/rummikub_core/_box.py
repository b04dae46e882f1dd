"""The tiles that a ruleset plays with."""

from __future__ import annotations

from functools import lru_cache

from ._counts import count_of, includes, items_of, less, pack
from ._errors import RummikubError
from ._rules import Ruleset
from ._tiles import COLORS, JOKER_CODE, MAX_HIGHEST, TEXTS, code_of, color_index_of, number_of
from ._violations import counted, listed


def reach_of(colors: int, highest: int) -> int:
    """Say how big a box must be, as bits: `|` gives the reach of several things together."""
    return ((1 << colors) - 1) << MAX_HIGHEST | (1 << highest) - 1


class Box:
    """The contents of a box. Rulesets with the same box share one instance."""

    __slots__ = ("beyond", "colors", "counts", "highest")

    def __init__(self, colors: int, highest: int, copies: int, jokers: int) -> None:
        self.colors = colors
        self.highest = highest
        numbered = pack(code_of(color, number) for color in range(colors) for number in range(1, highest + 1))
        self.counts = numbered * copies + pack([JOKER_CODE] * jokers)
        self.beyond = reach_of(len(COLORS), MAX_HIGHEST) - reach_of(colors, highest)
        """The bits of a reach that this box cannot serve."""

    def lacks(self, code: int) -> str | None:
        """Say why a numbered tile is not in this box, if it is not."""
        if color_index_of(code) >= self.colors:
            return f"the colours are {listed(COLORS[: self.colors])}"
        if number_of(code) > self.highest:
            return f"the numbers go from 1 to {self.highest}"
        return None

    def require(self, counts: int, where: str, error: type[RummikubError] = RummikubError) -> None:
        """Raise unless all of these tiles can be out of the box at once."""
        if includes(self.counts, counts):
            return
        code = items_of(less(counts, self.counts))[0][0]
        if code != JOKER_CODE and (reason := self.lacks(code)):
            raise error(f"{TEXTS[code]} {where} is not in this box: {reason}")
        found = count_of(counts, code)
        tiles = counted(found, "joker") if code == JOKER_CODE else f"{found} copies of {TEXTS[code]}"
        raise error(f"Found {tiles} {where}, but the box has {count_of(self.counts, code)}")


_shared_box = lru_cache(maxsize=64)(Box)


def box_of(rules: Ruleset) -> Box:
    """Give the box of a ruleset."""
    return _shared_box(rules.colors, rules.highest, rules.copies, rules.jokers)
