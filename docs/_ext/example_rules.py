"""Rules that no edition has, for the rulebook's examples."""

from typing import ClassVar

import attrs

import rummikub_core as rk


@attrs.frozen
class NoJokerOpening:
    name: ClassVar[str] = "no_joker_opening"

    def check(self, turn):
        if not turn.melded and any(tile.is_joker for tile in turn.played):
            yield rk.Violation(code=self.name, message="A first play may not use a joker")


RULESETS = {
    "house-rack-or-table": rk.Ruleset(joker_release="rack_or_table"),
    "house-both-colors": rk.Ruleset(joker_both_colors=True),
    "house-no-joker-opening": rk.Ruleset(house_rules=[NoJokerOpening()]),
    "eight-colors": rk.Ruleset(colors=8),
}
