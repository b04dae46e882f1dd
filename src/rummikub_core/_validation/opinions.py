"""What each of several editions makes of one question, for the command line and the manual."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from .._base.errors import RummikubError
from .._notation.reader import TableLike, TilesLike
from .._rules.ruleset import Ruleset
from .._rules.violations import Violation
from .._table.rack import Rack
from .._table.table import Table
from .check import check_turn

IMPOSSIBLE = "Impossible"


class Opinion(NamedTuple):
    """One edition's answer."""

    word: str
    """Such as "Legal"."""
    reasons: tuple[tuple[str, str], ...] = ()
    """Each is a sentence and its violation code, which may be empty."""

    @classmethod
    def of(cls, violations: Iterable[Violation]) -> Opinion:
        """Call a move legal, or illegal for these reasons."""
        reasons = tuple((each.message, str(each.code)) for each in violations)
        return cls("Illegal" if reasons else "Legal", reasons)

    @classmethod
    def impossible(cls, reason: str) -> Opinion:
        """Say that the position cannot arise."""
        return cls(IMPOSSIBLE, ((reason, ""),))

    @property
    def gist(self) -> tuple[str, frozenset[str]]:
        """What two editions must share to agree. They may word one code differently."""
        return self.word, frozenset(code or sentence for sentence, code in self.reasons)


Judge: TypeAlias = Callable[[Ruleset], Opinion]


def turn_judge(before: TableLike, after: TableLike, rack: TilesLike, melded: bool, rules: Ruleset) -> Judge:
    """Make a judge of one turn, whose table and rack are valid under `rules`."""
    held = Rack.parse(rack, rules=rules)
    tiles = Table.parse(before, rules=rules).tiles + held

    def judge(other: Ruleset) -> Opinion:
        try:
            Rack.parse(tiles, rules=other)
        except RummikubError:
            return Opinion.impossible("The box lacks these tiles")
        try:
            table = Table.parse(before, rules=other)
        except RummikubError:
            return Opinion.impossible("The table before the turn is not valid")
        return Opinion.of(check_turn(table, after, held, melded=melded, rules=other).violations)

    return judge


def compare(judge: Judge, editions: Mapping[str, Ruleset]) -> dict[Opinion, list[str]]:
    """Group editions by their answer. The first group starts with the first edition, and has all that agree with it."""
    groups: dict[Opinion, list[str]] = {}
    for name, rules in editions.items():
        opinion = judge(rules)
        own = next(iter(groups), opinion)
        groups.setdefault(own if opinion.gist == own.gist else opinion, []).append(name)
    return groups
