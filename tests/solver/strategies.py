"""Seeded positions: small crowded ones that a brute force can finish, and full-size ones."""

import random
from collections import Counter

import rummikub_core as rk

LETTERS = "rbokgpwc"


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
    )


def random_position(rng, rules, sets=3, rack_size=4):
    """A table and a rack, as text. The rack leans towards the faces of the table's jokers and to near neighbours."""
    letters, numbers = LETTERS[: rules.colors], range(1, rules.highest + 1)
    stock = [f"{letter}{number}" for letter in letters for number in numbers] * rules.copies
    jokers, rows, near = rules.jokers, [], []
    for _ in range(rng.randint(0, sets) or rng.randint(0, sets)):
        if rng.random() < 0.5:
            number = rng.choice(numbers[:6])
            faces = [f"{letter}{number}" for letter in rng.sample(letters, rng.randint(3, min(4, rules.colors)))]
            near += [f"{letter}{number}" for letter in letters]
        else:
            length = min(rng.choice([3, 3, 3, 4, 4, 5, 6]), rules.highest)
            first, letter = rng.randint(1, min(5, rules.highest - length + 1)), rng.choice(letters)
            faces = [f"{letter}{number}" for number in range(first, first + length)]
            near += [f"{letter}{number}" for number in range(first - 1, first + length + 1)]
        hidden = rng.sample(faces, min(jokers, rng.choice([0, 1, 1, 1, 2])))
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


def full_position(rng, rules, table_tiles, rack_size, table_jokers=None):
    """A table of about this many tiles, made of random sets, and a rack drawn from the rest of the box."""
    letters, numbers = LETTERS[: rules.colors], range(1, rules.highest + 1)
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
