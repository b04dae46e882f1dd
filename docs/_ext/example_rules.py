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
    "eight-colors": rk.Ruleset(colors=8),
}
