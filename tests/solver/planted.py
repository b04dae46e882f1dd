"""Positions that are built backwards from a legal turn, so they can be far larger than the brute force allows."""

import random
from collections import Counter

import attrs

import rummikub_core as rk
from tests.oracle import referee
from tests.oracle.extra_sets import OddOrEven, Rainbow, RoundTheCorner
from tests.solver import strategies, twist_positions


def _rules(chance, kind):
    if kind == "twist":
        return attrs.evolve(twist_positions.random_rules(chance), copies=chance.choice([2, 3, 4]))
    rules = attrs.evolve(strategies.random_rules(chance), highest=chance.choice([5, 7, 9]), jokers=3)
    house_rules = [chance.choice([RoundTheCorner(), OddOrEven(), Rainbow()])] if kind == "extra sets" else []
    return attrs.evolve(rules, house_rules=house_rules)


def _random_row(chance, rules, jokers):
    if not rules.house_rules or chance.random() < 0.3:
        row = twist_positions.random_row(chance, rules, jokers)
        if "jm" in row and chance.random() < 0.5:  # a longer one, which can hold a set on one side
            side = twist_positions.random_row(chance, rules, [])
            row = [*side, "jm", *side[::-1]]
            for joker in [each for each in jokers if each in ("j", "jd")]:
                at = chance.randrange(len(row))
                row[at : at + len(joker)] = [joker]
        return row
    row = list(chance.choice(list(rules.house_rules[0].extra_sets(rules))))
    for place in chance.sample(range(len(row)), min(len(jokers), 2)):
        row[place] = "j"
    return row


def planted(seed, kind):
    """A table, a rack that one legal turn lays in full, the rules, and the number of sets that this turn breaks."""
    chance = random.Random(seed)
    while True:
        rules = _rules(chance, kind)
        left, after = twist_positions.box(rules), []
        for _ in range(chance.randint(1, 5)):
            jokers = [tile for tile in left.elements() if referee.is_joker(tile)]
            row = _random_row(chance, rules, chance.sample(jokers, min(len(jokers), chance.choice([0, 1, 1, 2, 3]))))
            if Counter(row) <= left and (readings := referee.readings_of(" ".join(row), rules)):
                after.append(chance.choice(readings))
                left -= Counter(row)
        rack, before = Counter([tile for each in after for tile in each.tiles]), []
        for _ in range(40 if after else 0):
            sources = chance.sample(after, min(len(after), chance.choice([1, 1, 2, 3])))
            near = list((Counter([tile for each in sources for tile in each.tiles]) & rack).elements())
            tiles = chance.sample(near, min(len(near), chance.choice([3, 3, 3, 4, 5])))
            if len(tiles) < rack.total() and (sets := rk.arrange(tiles, rules=rules)):
                before += map(str, sets)
                rack -= Counter(tiles)
        table, rack, rows = " | ".join(before), " ".join(rack.elements()), " | ".join(each.text for each in after)
        if before and (verdict := rk.check_turn(table, rows, rack, melded=True, rules=rules)):
            return table, rack, rules, verdict
