"""`why_not` and `thrifty`, held to a search that shows the oracle every table."""

import random
from collections import Counter
from itertools import combinations

import attrs
import pytest

import rummikub_core as rk
from tests.bots.marks import quick_only
from tests.oracle import brute_force, referee
from tests.oracle.extra_sets import OddOrEven, Rainbow, RoundTheCorner
from tests.solver import strategies, twist_positions


@attrs.frozen
class Fussy:
    """A house rule that reads the played tiles, the whole rack, or the table after."""

    name = "fussy"
    reads: str

    def allows(self, play, rack, after):
        if self.reads == "after":
            return all(len(row.split()) != 4 for row in referee.rows_of(after))
        return len(play) >= 2 if self.reads == "played" else len(rack) - len(play) >= 2

    def check(self, turn):
        if not self.allows(turn.played, turn.rack, str(turn.after) if self.reads == "after" else None):
            yield rk.Violation(code=self.name, message="No")


def texts(tiles):
    return sorted(map(str, tiles))


def choices_of(rack, tile):
    """Each choice of rack tiles that includes the tile, or any tile."""
    every = {play for size in range(1, len(rack) + 1) for play in combinations(sorted(rack), size)}
    return [play for play in sorted(every) if tile is None or tile in play]


def has_play(table, rack, melded, rules, tile):
    on_table = list(referee.tiles_of(table).elements())
    return any(
        all(rule.allows(play, rack, after) for rule in rules.house_rules if isinstance(rule, Fussy))
        and not referee.judge(table, after, " ".join(rack), melded, rules).codes
        for play in choices_of(rack, tile)
        for after in brute_force.all_tables([*on_table, *play], rules)
    )


def true_reason(table, rack, rules, tile):
    on_table = list(referee.tiles_of(table).elements())
    if any(any(brute_force.all_tables([*on_table, *play], rules)) for play in choices_of(rack, tile)):
        return "rule"
    sets = referee.all_sets(tuple(sorted(on_table + rack)), referee.box_of(rules))
    return "tiles_left_over" if any(set([tile] if tile else rack) & set(each.tiles) for each in sets) else "no_set"


def best_opening(rack, rules, tile):
    tables = [after for play in choices_of(rack, tile) for after in brute_force.all_tables(list(play), rules)]
    return max((value(after, rules) for after in tables), default=None)


def value(table, rules):
    return sum(referee.readings_of(row, rules)[0].value for row in referee.rows_of(table))


def hold_to_brute_force(table, rack, melded, rules, tile):
    """Check every field, and return the reason."""
    why = rk.why_not(table, rack, melded=melded, tile=tile, rules=rules)
    assert (why is None) == has_play(table, rack, melded, rules, tile)
    if why is None:
        return None
    assert why.reason == true_reason(table, rack, rules, tile)
    on_table = referee.tiles_of(table)
    unseen = twist_positions.box(rules) - on_table - Counter(rack)
    assert texts(why.helpful) == sorted(each for each in unseen if has_play(table, [*rack, each], melded, rules, tile))
    assert why.message.count(". ") == 1
    if why.reason == "no_set":
        assert (why.attempt, why.violations, texts(why.left_over)) == (None, (), [])
        return why.reason

    laid = referee.tiles_of(str(why.attempt))
    verdict = referee.judge(table, str(why.attempt), " ".join(rack), melded, rules)
    assert [each.code for each in why.violations] == (verdict.codes or ["fussy"])
    assert why.violations == rk.check_turn(table, why.attempt, rack, melded=melded, rules=rules).violations
    assert referee.includes(on_table + Counter(rack), laid)
    if why.reason == "tiles_left_over" and laid == on_table:
        assert len(why.left_over) == 1
        assert texts(why.left_over)[0] in set([tile] if tile else rack) & set(on_table)
    else:
        assert set([tile] if tile else rack) & set(laid - on_table)
        assert Counter(texts(why.left_over)) == on_table - laid
        assert bool(why.left_over) == (why.reason == "tiles_left_over")
    if why.reason == "rule" and not melded and (points := best_opening(rack, rules, tile)):
        assert referee.broken(table, str(why.attempt), rules) == 0
        assert value(str(why.attempt), rules) - value(table, rules) == points
    return why.reason


def position(chance, rules):
    if rules.mirror_jokers:
        table, rack = twist_positions.random_position(chance, rules, chance.choice([0, 4, 7]), 3, chance.randint(0, 2))
    else:
        table, rack = strategies.random_position(chance, rules, sets=2, rack_size=4)
    return table, rack.split(), chance.random() < 0.65, rules


def small(rules):
    """The same rules in a box with few enough tiles to try each of them."""
    return attrs.evolve(rules, highest=6, initial_meld=rules.initial_meld // 2)


def reasons_in(seeds, rules_for):
    reasons = set()
    for seed in seeds:
        chance = random.Random(seed)
        table, rack, melded, rules = position(chance, rules_for(chance))
        reasons.add(hold_to_brute_force(table, rack, melded, rules, chance.choice([None, *rack])))
    return reasons


EVERY_ANSWER = {None, "no_set", "tiles_left_over", "rule"}


@pytest.mark.parametrize("name", quick_only(rk.EDITIONS, "standard"))
def test_why_not_under_every_edition(name):
    first = 100 * list(rk.EDITIONS).index(name)
    assert reasons_in(range(first, first + 30), lambda _: small(rk.edition(name))) == EVERY_ANSWER


@pytest.mark.slow
@pytest.mark.parametrize("reads", ["played", "rack", "after"])
def test_why_not_under_house_rules(reads):
    rules = small(rk.Ruleset(house_rules=[Fussy(reads)]))
    assert reasons_in(range(40), lambda chance: rules.replace(meld_then_play=chance.random() < 0.5)) == EVERY_ANSWER


@attrs.frozen
class FussyWithSets(Fussy, RoundTheCorner):
    """One rule that both adds sets and refuses plays."""


@pytest.mark.slow
@pytest.mark.parametrize("rule", [RoundTheCorner(), OddOrEven(), Rainbow(), FussyWithSets("played")], ids=repr)
def test_why_not_with_extra_sets(rule):
    def rules_for(chance):
        edition = rk.edition(chance.choice(["standard", "sabra", "pressman-2009", "lemada-2019"]))
        return small(edition).replace(house_rules=[rule])

    assert reasons_in(range(30), rules_for) == EVERY_ANSWER


@pytest.mark.slow
def test_why_not_under_options_in_combination():
    def rules_for(chance):
        rules = strategies.random_rules(chance)
        return attrs.evolve(rules, highest=min(rules.highest, 6), rearranging=chance.random() < 0.7)

    assert reasons_in(range(60), rules_for) == EVERY_ANSWER


@pytest.mark.parametrize("name", quick_only(rk.EDITIONS, "standard"))
def test_thrifty_under_every_edition(name):
    def rank(play):
        return len(play) == len(rack), -sum(map(referee.is_joker, play)), len(play)

    for seed in range(25):
        table, rack, melded, rules = position(random.Random(f"{name} {seed}"), small(rk.edition(name)))
        legal = brute_force.legal_plays(table, " ".join(rack), melded, rules)
        best = rk.solve(table, rack, melded=melded, rules=rules, objective="thrifty")
        assert best.optimal
        assert (rank(texts(best.played)) if best else None) == max(map(rank, legal), default=None)
