"""Seeded positions: small crowded ones that a brute force can finish, and full-size ones."""

import random
from collections import Counter

import attrs

import rummikub_core as rk
from tests.oracle import referee
from tests.oracle.extra_sets import Listed, OddOrEven, Rainbow, RoundTheCorner

FREE = {"joker_release": "free", "joker_locks_set": False, "joker_rack_tiles": 0}


def random_rules(rng):
    return rk.Ruleset(
        colors=rng.choice([3, 3, 4, 4, 4, 5, 6]),
        highest=rng.choice([3, 4, 5, 6, 7, 8, 13]),
        copies=rng.choice([1, 2, 2, 3, 4]),
        jokers=rng.choice([0, 1, 2, 2, 2, 3, 3, 4]),
        initial_meld=rng.choice([0, 6, 10, 15, 20, 30]),
        meld_then_play=rng.random() < 0.5,
        joker_release=rng.choice(list(rk.JokerRelease)),
        joker_both_colors=rng.random() < 0.3,
        joker_locks_set=rng.random() < 0.3,
        joker_needs_new_set=rng.random() < 0.6,
        joker_rack_tiles=rng.choice([0, 0, 0, 1, 2, 3]),
        joker_penalty=rng.choice([0, 1, 30]),
        ordered_runs=rng.random() < 0.2,
        jokers_per_set=rng.choice([None, None, None, 1, 1, 2]),
        opening_jokers=rng.random() < 0.7,
        one_after_highest=rng.random() < 0.35,
        rearranging=rng.random() < 0.9,
    )


def random_position(rng, rules, sets=3, rack_size=4):
    """A table and a rack, as text. The rack leans towards the faces of the table's jokers and to near neighbours."""
    letters, numbers = referee.COLORS[: rules.colors], range(1, rules.highest + 1)
    stock = [f"{letter}{number}" for letter in letters for number in numbers] * rules.copies
    jokers, rows, near = rules.jokers, [], []
    direction = -1 if rules.one_after_highest else 1  # the sets crowd round one end of the numbers
    order = [*numbers, *[1] * rules.one_after_highest][::direction]
    for _ in range(rng.randint(0, sets) or rng.randint(0, sets)):
        if rng.random() < 0.5:
            number = rng.choice(order[:6])
            faces = [f"{letter}{number}" for letter in rng.sample(letters, rng.randint(3, min(4, rules.colors)))]
            near += [f"{letter}{number}" for letter in letters]
        else:
            length = min(rng.choice([3, 3, 3, 4, 4, 5, 6]), rules.highest)
            first, letter = rng.randint(0, min(4, len(order) - length)), rng.choice(letters)
            faces = [f"{letter}{number}" for number in order[first : first + length]][::direction]
            near += [f"{letter}{number}" for number in order[max(0, first - 1) : first + length + 1]]
        hidden = rng.sample(faces, min(jokers, rules.jokers_per_set or 2, rng.choice([0, 1, 1, 1, 2])))
        if all(face in stock for face in faces if face not in hidden):
            for face in faces:
                if face not in hidden:
                    stock.remove(face)
            jokers -= len(hidden)
            near += hidden * 3
            rows.append(" ".join(f"j={face[1:]}" if face in hidden else face for face in faces))
    stock += ["j"] * jokers
    rack = []
    for _ in range(rng.randint(1, rack_size)):
        if tiles := [tile for tile in near if tile in stock and rng.random() < 0.1] or stock:
            rack.append(rng.choice(tiles))
            stock.remove(rack[-1])
            near += [f"{letter}{rack[-1][1:]}" for letter in letters] + ["j"]
    return " | ".join(rows), " ".join(rack)


def question(seed, **sizes):
    rng = random.Random(seed)
    rules = random_rules(rng)
    return rng, *random_position(rng, rules, **sizes), rng.random() < 0.75, rules


def first_play(seed):
    """A rack of nearly whole sets, and an initial meld of about what its numbers add up to."""
    rng = random.Random(seed)
    rules = random_rules(rng)
    sets, loose = random_position(rng, rules, sets=3, rack_size=2)
    first, *others = sets.split(" | ")
    table, sets = (first, " ".join(others)) if len(others) > 1 else ("", " ".join([first, *others]))
    tiles = [text.partition("=")[0] for text in f"{loose} {sets}".split()][:7]
    points = sum(rules.highest if text == "j" else int(text[1:]) for text in tiles)
    rules = attrs.evolve(rules, initial_meld=rng.randint(points // 3, points))
    return rng, table, " ".join(tiles), False, rules


def ring(seed):
    """One colour of a tiny box in which a 1 may follow the highest number, with a second 1 and perhaps jokers."""
    rng = random.Random(seed)
    rules = attrs.evolve(random_rules(rng), highest=rng.randint(3, 5), copies=2, jokers=3, one_after_highest=True)
    run = [f"r{number}" for number in range(1, rules.highest + 1)]
    if rng.random() < 0.5:
        place = rng.randrange(len(run))
        run[place] = f"j={place + 1}"
    rack = ["r1", *rng.sample(["j", "j", "r2", "r3", "b1", "o1"], rng.randint(0, 3))]
    return rng, " ".join(run), " ".join(rack), True, rules


def crowded_question(seed, kind, tiles=11):
    """A few sets and a rack, all from one corner of a small box, so that nearly every tile has several uses."""
    rng = random.Random(seed)
    fields = {
        "colors": rng.choice([3, 3, 4, 4, 6]),
        "highest": rng.choice([4, 5, 6, 7]),
        "copies": rng.choice([2, 2, 3]),
        "jokers": rng.choice([0, 1, 2, 2, 3]),
        "initial_meld": rng.choice([0, 6, 10]),
        "meld_then_play": rng.random() < 0.7,
        "opening_jokers": rng.random() < 0.7,
        "jokers_per_set": rng.choice([None, None, None, 1, 2]),
        "rearranging": rng.random() < 0.9,
        "joker_release": rng.choice(list(rk.JokerRelease)),
        "joker_both_colors": rng.random() < 0.3,
        "joker_locks_set": rng.random() < 0.3,
        "joker_needs_new_set": rng.random() < 0.6,
        "joker_rack_tiles": rng.choice([0, 0, 0, 1, 2]),
        "one_after_highest": kind == "one after highest",
    }
    jokers = ["j"] * fields["jokers"]
    if kind == "twist":
        fields |= FREE | dict.fromkeys(["double_jokers", "color_jokers", "mirror_jokers"], 2)
        jokers = jokers[:1] + rng.sample(["jd", "jc", "jm"] * 2, rng.randint(1, 3))
    if kind == "extra sets":
        listed = Listed(("r1 b2 o3", "r2 b3 r4", "r1 r2 b2 r3"))
        fields["house_rules"] = rng.sample([RoundTheCorner(), OddOrEven(), Rainbow(), listed], rng.choice([1, 1, 2]))
        fields["one_after_highest"] = rng.random() < 0.2
    rules = rk.Ruleset(**fields)
    numbers = range(1, rules.highest + 1)
    corner = [f"r{n}" for n in numbers] * 2 + [f"b{n}" for n in numbers if rng.random() < 0.5]
    corner += [f"{color}{n}" for n in rng.sample(numbers, 2) for color in "bokgp"[: rules.colors - 1] * 2]
    corner = [tile for tile, copies in Counter(corner).items() for _ in range(min(copies, rules.copies))]
    stock = Counter(rng.sample(corner, min(len(corner), tiles + 3)) + jokers)
    rows, sets = [], list(referee.all_sets(tuple(sorted(stock.elements())), referee.box_of(rules)))
    for each in rng.sample(sets, len(sets)):
        laid = sum(len(row.split()) for row in rows)
        if Counter(each.tiles) <= stock and laid + len(each.tiles) <= tiles - 2 and len(each.tiles) < rng.randint(4, 9):
            stock -= Counter(each.tiles)
            rows.append(each.text)
    left = sorted(stock.elements())
    rack = rng.sample(left, min(len(left), 5, tiles + 1 - sum(len(row.split()) for row in rows)))
    return rng, " | ".join(rows), " ".join(rack), rng.random() < 0.8, rules


def full_position(rng, rules, table_tiles, rack_size, table_jokers=None):
    """A table of about this many tiles, made of random sets, and a rack drawn from the rest of the box."""
    letters, numbers = referee.COLORS[: rules.colors], range(1, rules.highest + 1)
    stock = Counter([f"{letter}{number}" for letter in letters for number in numbers] * rules.copies)
    rows = []
    for _ in range(20 * table_tiles):
        if rng.random() < 0.5:
            number = rng.choice(numbers)
            faces = [f"{letter}{number}" for letter in rng.sample(letters, rng.randint(3, rules.colors))]
        else:
            length, letter = min(rng.randint(3, 5), rules.highest), rng.choice(letters)
            first = rng.randint(1, rules.highest - length + 1)
            faces = [f"{letter}{number}" for number in range(first, first + length)]
        if sum(map(len, rows)) < table_tiles and all(stock[face] for face in faces):
            stock.subtract(faces)
            rows.append(faces)
    jokers = min(len(rows), rng.randint(0, rules.jokers) if table_jokers is None else table_jokers)
    for row in rng.sample(rows, jokers):
        place = rng.randrange(len(row))
        stock[row[place]] += 1
        row[place] = f"j={row[place][1:]}"
    rest = [*stock.elements(), *["j"] * (rules.jokers - jokers)]
    return " | ".join(map(" ".join, rows)), " ".join(rng.sample(rest, min(rack_size, len(rest))))
