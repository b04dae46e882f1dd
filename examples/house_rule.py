"""A house rule: limit the jokers in an initial meld. Run it with `python -m examples.house_rule`."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

import rummikub_core as rk


@attrs.frozen
class OpeningJokers:
    """An initial meld may hold at most this many jokers."""

    name: ClassVar[str] = "opening-jokers"
    most: int = attrs.field(default=0, validator=[attrs.validators.instance_of(int), attrs.validators.ge(0)])

    def check(self, turn: rk.Turn) -> Iterator[rk.Violation]:
        jokers = [tile for tile in turn.played if tile.is_joker]
        if not turn.melded and len(jokers) > self.most:
            message = f"Too many jokers for an initial meld: the limit is {self.most}"
            yield rk.Violation(code="too_many_opening_jokers", message=message, tiles=jokers)


RULES = rk.Ruleset(house_rules=[OpeningJokers(most=0)])

if __name__ == "__main__":
    rack = "r10 r11 j b10 o10"
    print(rk.check_turn("", "r10 r11 j", rack, melded=False, rules=RULES).violations[0])
    print("The best play that is left:", rk.solve("", rack, melded=False, rules=RULES).table)
