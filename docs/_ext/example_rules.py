"""Rules that no edition has, for the rulebook's examples."""

import attrs

import rummikub_core as rk


@attrs.frozen
class TwoTiles:
    name = "two_tiles"

    def check(self, turn):
        if len(turn.played) < 2:
            yield rk.Violation(code=self.name, message="A play must lay at least two tiles")


@attrs.frozen
class LastTileStays:
    name = "last_tile_stays"

    def ends_round(self, view):
        return view.pool_size <= 1


@attrs.frozen
class WinBonus:
    name = "win_bonus"

    def score(self, state, result):
        scores = [score + 100 * (seat in result.winners) for seat, score in enumerate(result.scores)]
        return attrs.evolve(result, scores=scores)


@attrs.frozen
class RoundTheCorner:
    name = "round_the_corner"

    def extra_sets(self, rules):
        numbers = [*range(1, rules.highest + 1)] * 2
        for color in list(rk.Color)[: rules.colors]:
            for start in range(rules.highest):
                for length in range(3, rules.highest + 1):
                    yield [rk.Tile(color, number) for number in numbers[start : start + length]]


@attrs.frozen
class OddOrEven:
    name = "odd_or_even"

    def extra_sets(self, rules):
        for color in list(rk.Color)[: rules.colors]:
            for first in range(1, rules.highest + 1):
                for last in range(first + 4, rules.highest + 1, 2):
                    yield [rk.Tile(color, number) for number in range(first, last + 1, 2)]


@attrs.frozen
class ChildOpensWith15:
    name = "child_opens_with_15"

    def turn_rules(self, view, seat, rules):
        return rules.replace(initial_meld=15) if seat == 0 else rules


RULESETS = {
    "house-rack-or-table": rk.Ruleset(joker_release="rack_or_table"),
    "house-both-colors": rk.Ruleset(joker_both_colors=True),
    "house-ordered-runs": rk.Ruleset(ordered_runs=True),
    "house-one-joker": rk.Ruleset(jokers_per_set=1),
    "house-no-joker-opening": rk.Ruleset(opening_jokers=False),
    "house-open-then-joker": rk.Ruleset(opening_jokers=False, meld_then_play=True),
    "house-no-rearranging": rk.Ruleset(rearranging=False),
    "house-must-play": rk.Ruleset(forced_play="always"),
    "house-must-play-at-end": rk.Ruleset(forced_play="empty_pool"),
    "house-ends-at-once": rk.Ruleset(pool_end="at_once"),
    "house-one-after-13": rk.Ruleset(one_after_highest=True),
    "house-two-tiles": rk.Ruleset(house_rules=[TwoTiles()]),
    "house-last-tile-stays": rk.Ruleset(house_rules=[LastTileStays()]),
    "house-win-bonus": rk.Ruleset(house_rules=[WinBonus()]),
    "house-draw-two": rk.Ruleset(draw_count=2),
    "house-redeal": rk.Ruleset(redeal_pairs=3),
    "house-round-the-corner": rk.Ruleset(house_rules=[RoundTheCorner()]),
    "house-odd-or-even": rk.Ruleset(house_rules=[OddOrEven()]),
    "house-child-opens-with-15": rk.Ruleset(house_rules=[ChildOpensWith15()]),
    "eight-colors": rk.Ruleset(colors=8),
}
