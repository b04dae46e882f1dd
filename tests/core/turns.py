"""Random rulesets and crowded turns, most of which move jokers. Nothing here asks the library what is legal."""

import random
from typing import NamedTuple

import rummikub_core as rk
from tests.oracle import referee


class Turn(NamedTuple):
    before: str
    after: str
    rack: str
    melded: bool
    rules: rk.Ruleset

    def check(self):
        return rk.check_turn(self.before, self.after, self.rack, melded=self.melded, rules=self.rules)


def random_rules(chance, **fixed):
    def flag():
        return chance.random() < 0.5

    fields = {
        "colors": chance.choice([3, 4, 4, 4, 5, 5, 6, 7, 8]),
        "highest": chance.choice([3, 4, 5, 5, 6, 7, 13]),
        "copies": chance.choice([1, 2, 2, 3, 4]),
        "jokers": chance.choice([0, 1, 2, 2, 3, 3, 3, 4]),
        "max_players": chance.randint(2, 6),
        "rack_size": chance.randint(1, 4),
        "initial_meld": chance.choice([0, 6, 9, 12, 15, 20, 30]),
        "meld_then_play": flag(),
        "joker_release": chance.choice(["rack", "rack_or_table", "free"]),
        "joker_both_colors": flag(),
        "joker_locks_set": flag(),
        "joker_needs_new_set": flag(),
        "joker_rack_tiles": chance.choice([0, 0, 1, 2, 3]),
        "joker_penalty": chance.choice([0, 25, 30]),
        "turn_seconds": chance.choice([None, 60]),
        "timeout_penalty": chance.randint(1, 3),
        "manipulation_penalty": chance.randint(1, 3),
        "blocked_scoring": chance.choice(["racks", "differences"]),
        "match_winner": chance.choice(["points", "rounds"]),
    }
    return rk.Ruleset(**fields | fixed)


def random_faces(chance, rules, through=None):
    """The faces of a run or a group, as (colour, number), perhaps through a given face."""
    colors = referee.COLORS[: rules.colors]
    color, number = through or (chance.choice(colors), chance.randint(1, rules.highest))
    size = chance.choice([3, 3, 3, 4, 4, 5, 6, 7])
    if chance.random() < 0.45:
        others = chance.sample([other for other in colors if other != color], min(size, rules.colors) - 1)
        return [(each, number) for each in [color, *others]]
    size = min(size, rules.highest)
    start = chance.randint(max(1, number - size + 1), min(number, rules.highest - size + 1))
    return [(color, each) for each in range(start, start + size)]


def faces_with_extra_sets(chance, rules, through=None):
    """The same, but often those of an extra set, if the rules have any."""
    rows = [[(tile[0], referee.number(tile)) for tile in row] for row in referee.box_of(rules).extra_sets]
    rows = [row for row in rows if through in (None, *row)]
    return chance.choice(rows) if rows and chance.random() < 0.6 else random_faces(chance, rules, through)


def _text(chance, row):
    """Write (face, is_joker) pairs as a player might: in order, reversed or shuffled, pinned or not."""
    pin = chance.choice([0, 0, 0.5, 1])
    words = [(f"j={n}" if chance.random() < pin else "j") if wild else f"{color}{n}" for (color, n), wild in row]
    if (order := chance.random()) < 0.35:
        chance.shuffle(words)
    elif order < 0.5:
        words.reverse()
    return " ".join(words)


def _table(chance, rules, sets, any_faces):
    rows = []
    for _ in range(sets):
        near = chance.choice(chance.choice(rows)) if rows and chance.random() < 2 / sets else None
        rows.append(any_faces(chance, rules, near))
    places = [(row, place) for row, faces in enumerate(rows) for place in range(1, len(faces))]
    wild = chance.sample(places, min(len(places), max(0, rules.jokers - chance.choice([0, 0, 1]))))
    table = [[(face, (row, place) in wild) for place, face in enumerate(faces)] for row, faces in enumerate(rows)]
    return [sorted(row) for row in table]


def _rearranged(chance, rules, before, any_faces):
    """Keep or grow some sets, build new ones round the loose tiles, and scatter the loose jokers over them."""
    rows, loose, jokers = [], [], 0
    for row in before:
        fate = chance.random()
        if fate < 0.2:
            rows.append([(face, wild, True) for face, wild in row])
            continue
        loose += [face for face, wild in row if not wild]
        jokers += sum(wild for _, wild in row)
        if fate < 0.6:
            faces = [face for face, _ in row]
            wider = [each for _ in range(6) if set(faces) < set(each := any_faces(chance, rules, faces[0]))]
            rows.append([(face, False, False) for face in (wider[0] if wider else faces)])
    wanted = list(loose)
    for face, _, kept in (slot for row in rows for slot in row):
        if not kept and face in wanted:
            wanted.remove(face)
    while wanted:
        options = [any_faces(chance, rules, wanted[0]) for _ in range(4)]
        faces = max(options, key=lambda faces: 2 * len(set(faces) & set(wanted)) - len(faces))
        rows.append([(face, False, False) for face in faces])
        for face in set(faces) & set(wanted):
            wanted.remove(face)
    if chance.random() < 0.5:
        rows.append([(face, False, False) for face in any_faces(chance, rules)])

    slots = [(row, place) for row in rows for place, slot in enumerate(row) if not slot[2]]
    chance.shuffle(slots)
    for face in loose:
        slots.remove(next(slot for slot in slots if slot[0][slot[1]][0] == face))
    spare = rules.jokers - sum(wild for row in before for _, wild in row)
    for row, place in slots[: jokers + chance.randint(0, spare)]:
        row[place] = (row[place][0], True, False)
    chance.shuffle(rows)
    return [[slot[:2] for slot in row] for row in rows]


def random_turn(chance, rules=None, sets=None, faces=random_faces):
    """A position that the box allows, and a turn on it that usually passes stage 1."""
    while True:
        chosen = rules or random_rules(chance)
        old = _table(chance, chosen, sets or chance.choice([1, 2, 2, 3]), faces)
        before = " | ".join(_text(chance, row) for row in old)
        after = " | ".join(_text(chance, row) for row in _rearranged(chance, chosen, old, faces))
        rack = list((referee.tiles_of(after) - referee.tiles_of(before)).elements())
        if not rack and chance.random() < 0.95:
            continue
        if rack and chance.random() < 0.03:
            rack.pop()
        tiles = referee.tiles_of(" ".join([before, *rack]))
        if all(count <= (chosen.jokers if tile == "j" else chosen.copies) for tile, count in tiles.items()):
            return Turn(before, after, " ".join(rack), chance.random() < 0.8, chosen)


def random_turns(seed, count):
    chance = random.Random(seed)
    return [random_turn(chance) for _ in range(count)]
