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
        rearranging=chance.random() < 0.9,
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
    return chance, *position, chance.random() < 0.75, rules


def first_meld(seed):
    """Low tiles and a few jokers, with a meld that only some of the ways to lay them reach."""
    chance = random.Random(seed)
    rules = attrs.evolve(random_rules(chance), highest=chance.choice([6, 7, 13]), copies=2)
    low = [tile for tile in box(rules) if not referee.is_joker(tile) and 3 <= referee.number(tile) <= 6]
    jokers = chance.sample(["j", "jd", "jc", "jc", "jm"], chance.randint(1, 2))
    rack = chance.sample(low * 2, chance.randint(4, 6)) + jokers
    return chance, "", " ".join(rack), False, attrs.evolve(rules, initial_meld=chance.randint(3, 5) * len(rack))


def mirrored(seed):
    """A set with a mirror, which often holds another joker, and its own tiles once more on the rack or beside it."""
    chance = random.Random(seed)
    rules = attrs.evolve(
        random_rules(chance), highest=chance.choice([4, 5, 6]), copies=4, jokers=2, jokers_per_set=None
    )
    others = chance.sample(["j", "j", "jd", "jd", "jc", "jc"], 2)
    while True:
        row = random_row(chance, rules, ["jm", *others[: chance.randint(0, 2)]])
        if Counter(row) <= box(rules) and (readings := referee.readings_of(" ".join(row), rules)):
            break
    left = box(rules) - Counter(row)
    numbered = [tile for tile in row if not referee.is_joker(tile)]
    near = [tile for tile in left if not referee.is_joker(tile) and any(are_close(tile, each) for each in numbered)]
    jokers = [tile for tile in left if referee.is_joker(tile)]
    rack = chance.sample(near, 2) * 2 + chance.sample(numbered, 1) + chance.sample(jokers, 1)
    rack = list((Counter(chance.sample(rack, max(1, min(4, 11 - len(row))))) & left).elements())
    rows = [" ".join(readings[0].words)]
    if chance.random() < 0.4:  # the mirror comes from the rack, and a set may end up on one side of it
        rows, rack = [], [*row, *rack[:1]]
    stock = tuple(sorted(set(near + numbered) | {"j"}))
    sets = [each for each in referee.all_sets(stock, referee.box_of(rules)) if len(each.tiles) <= 4]
    for each in chance.sample(sets, min(len(sets), chance.randint(0, 2))):
        if Counter(each.tiles) <= Counter(rack):
            rack = list((Counter(rack) - Counter(each.tiles)).elements())
        tiles = referee.tiles_of(" ".join([*rows, each.text, *rack]))
        if tiles <= box(rules) and tiles.total() <= 11:
            rows.append(each.text)
    return chance, " | ".join(rows), " ".join(rack[:6] or ["r1"]), True, rules


def full_position(seed, jokers, rules=TWIST):
    chance = random.Random(seed)
    return random_position(chance, rules, chance.randint(20, 70), chance.randint(6, 22), jokers)
