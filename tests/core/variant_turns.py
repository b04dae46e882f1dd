"""Random turns under the options, a 1 after the highest number, and Twist. Only the referee says what is a set."""

import random
from collections import Counter

from tests.oracle import referee

from .turns import Turn, random_rules

TWIST = {"joker_release": "free", "joker_locks_set": False, "joker_rack_tiles": 0}
SPECIAL = {"jd": "double_jokers", "jc": "color_jokers", "jm": "mirror_jokers"}


def variant_rules(chance, twist):
    fields = {
        "colors": chance.choice([3, 4, 4, 5]),
        "highest": chance.choice([3, 4, 5, 5, 6, 7]),
        "copies": 4,
        "jokers": chance.randint(1, 3),
        "ordered_runs": chance.random() < 0.2,
        "jokers_per_set": chance.choice([None, None, None, 1, 2]),
        "opening_jokers": chance.random() < 0.7,
        "rearranging": chance.random() < 0.75,
    }
    if twist:
        fields |= TWIST | {"joker_needs_new_set": True} | {name: chance.randint(1, 2) for name in SPECIAL.values()}
    return random_rules(chance, **fields, one_after_highest=not twist and chance.random() < 0.8)


def box_of(rules):
    numbered = [f"{color}{n}" for color in referee.COLORS[: rules.colors] for n in range(1, rules.highest + 1)]
    jokers = {"j": rules.jokers} | {joker: getattr(rules, name) for joker, name in SPECIAL.items()}
    return Counter(dict.fromkeys(numbered, rules.copies)) + Counter(jokers)


def changed(chance, row, box):
    """A row with one small change, which may or may not leave it a set."""
    row, at = list(row), chance.randrange(len(row) + 1)
    jokers = [tile for tile in box if tile[0] == "j"]
    tile = chance.choice(jokers if chance.random() < 0.35 else list(box))
    match chance.randrange(7):
        case 0 | 1:
            row.insert(chance.choice([0, len(row)]), tile)
        case 2 | 3:
            row[at : at + 1] = [tile]
        case 4:
            row[at : at + 2] = [tile] * chance.randrange(2)
        case 5 if "jm" in box:
            side = [each for each in row[: max(1, at)] if each != "jm"]
            row = [*side, "jm", *reversed(side)]
        case _:
            row = row[at:] if chance.random() < 0.5 else row[:at]
    return tuple(row)


def wander(chance, row, rules, steps):
    """Sets that are a few small changes away from a set."""
    found, box = [row], box_of(rules)
    for _ in range(steps):
        other = changed(chance, chance.choice(found[-6:]), box)
        if len(other) < 9 and not Counter(other) - box and referee.readings_of(" ".join(other), rules):
            found.append(other)
    return list(dict.fromkeys(found))


def variant_turns(seed, twist, boxes, tries=40):
    """Tables of related sets, each followed by another such table that holds all its tiles."""
    chance = random.Random(seed)
    for _ in range(boxes):
        rules = variant_rules(chance, twist)
        box = box_of(rules)
        sets = wander(chance, ("r1", "r2", "r3"), rules, 250) + wander(chance, ("r2", "b2", "o2"), rules, 250)
        for _ in range(tries):
            old = chance.sample(sets, min(len(sets), chance.randint(1, 3)))
            near = sets + [each for row in old for each in wander(chance, row, rules, 25)] * 3
            new, loose = [], Counter(tile for row in old for tile in row)
            while loose and len(new) < 5:
                options = [Counter(row) for row in chance.sample(near, min(len(near), 12))]
                best = max(options, key=lambda row: 2 * (row & loose).total() - row.total() * 0.7)
                new.append(next(row for row in near if Counter(row) == best))
                loose -= best
            before, after = (" | ".join(map(" ".join, rows)) for rows in (old, new))
            rack = referee.tiles_of(after) - referee.tiles_of(before)
            if not loose and not referee.tiles_of(after) - box:
                yield Turn(before, after, " ".join(rack.elements()), chance.random() < 0.8, rules)
