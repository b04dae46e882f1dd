"""Random positions with special jokers. Only the oracle says what a set is."""

import random
from collections import Counter

import attrs

import rummikub_core as rk
from tests.oracle import referee

TWIST = rk.edition("twist")


def random_rules(chance):
    return attrs.evolve(
        TWIST,
        colors=chance.choice([3, 4, 4, 4, 5]),
        highest=chance.choice([3, 4, 5, 6, 7, 8, 13]),
        copies=chance.choice([1, 2, 2, 2, 3]),
        jokers=chance.choice([1, 2, 3]),
        initial_meld=chance.choice([0, 9, 15, 30]),
        meld_then_play=chance.random() < 0.5,
        joker_needs_new_set=chance.random() < 0.8,
        jokers_per_set=chance.choice([None, None, None, 1, 2]),
        opening_jokers=chance.random() < 0.8,
    )


def box(rules):
    numbered = [f"{color}{n}" for color in referee.COLORS[: rules.colors] for n in range(1, rules.highest + 1)]
    jokers = {"j": rules.jokers, "jd": rules.double_jokers, "jc": rules.color_jokers, "jm": rules.mirror_jokers}
    return Counter(numbered * rules.copies) + Counter(jokers)


def random_row(chance, rules, jokers):
    """A run or a group, perhaps mirrored, in which some of these jokers may stand. It need not be a set."""
    colors = referee.COLORS[: rules.colors]
    size = chance.choice([1, 2, 2, 3] if "jm" in jokers else [3, 3, 3, 4, 4, 5]) + ("jd" in jokers)
    if "jc" not in jokers and chance.random() < 0.4:
        n = chance.randint(1, rules.highest)
        faces = [f"{color}{n}" for color in chance.sample(colors, min(size, len(colors)))]
    else:
        size, color = min(size, rules.highest), chance.choice(colors)
        first, change = chance.randint(1, rules.highest - size + 1), chance.randrange(size) if "jc" in jokers else size
        later = chance.choice(colors.replace(color, ""))
        faces = ["jc" if at == change else f"{color if at < change else later}{first + at}" for at in range(size)]
    row = [*faces, "jm", *faces[::-1]] if "jm" in jokers else faces
    for joker in [each for each in jokers if each in ("j", "jd")]:
        at = chance.randrange(len(row))
        row[at : at + len(joker)] = [joker]
    return row


def are_close(tile, other):
    gap = abs(referee.number(tile) - referee.number(other))
    return gap <= (3 if tile[0] == other[0] else 0)


def random_position(chance, rules, on_table, in_hand, jokers, crowded=False):
    """A table of about so many tiles and a rack, with that many jokers between them if the box has them."""
    left, rows = box(rules), []
    loose = [tile for tile in left.elements() if referee.is_joker(tile)]
    loose = chance.sample(loose, min(jokers, len(loose)))
    rack = [joker for joker in loose if chance.random() < 0.35]
    loose = list((Counter(loose) - Counter(rack)).elements())
    for _ in range(20 * on_table):
        row = random_row(chance, rules, loose[: chance.choice([1, 1, 1, 2, 3])])
        used = Counter(row)
        fits = sum(map(len, rows)) + len(row) <= on_table and referee.includes(left - Counter(rack), used)
        if fits and (readings := referee.readings_of(" ".join(row), rules)):
            rows.append(chance.choice(readings).words)
            left -= used
            loose = list((Counter(loose) - used).elements())
    numbered = [tile for tile in left.elements() if not referee.is_joker(tile)]
    rack = (rack + loose)[:in_hand]
    chance.shuffle(numbered)
    if crowded:  # tiles like those on the table, which can free its jokers and repeat its sets
        laid = [tile for row in rows for tile in row if not referee.is_joker(tile)]
        numbered.sort(key=lambda tile: -sum(chance.random() for other in laid if are_close(tile, other)))
    rack += numbered[: in_hand - len(rack)]
    return " | ".join(map(" ".join, rows)), " ".join(rack)


def small_position(seed):
    """The table, the rack, whether the mover has melded, and the rules: few enough tiles for the brute force."""
    chance = random.Random(seed)
    rules = random_rules(chance)
    on_table = chance.choice([0, 4, 7, 8, 10, 11])
    in_hand, jokers = min(7, 14 - on_table), chance.choice([1, 2, 2, 3, 3, 4])
    position = random_position(chance, rules, on_table, in_hand, jokers, crowded=chance.random() < 0.6)
    return *position, chance.random() < 0.75, rules


def full_position(seed, jokers, rules=TWIST):
    chance = random.Random(seed)
    return random_position(chance, rules, chance.randint(20, 70), chance.randint(6, 22), jokers)
