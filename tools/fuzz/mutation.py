"""Changes to a save that leave it valid JSON. Changing bytes alone seldom gets past the parser to the checks."""

import json

TILES = ["j", "j=5", "r1", "r3", "r6", "b12", "k13", "g2", "c26", "r1-3"]
ODD_VALUES = [None, True, False, 0, 1, 2, 3, -1, 1_000_000, 0.5, "", [], {}, "draw", "pass", "differences"]


def mutate_json(data, chance):
    """The save with a few values changed, or None if it is not a JSON object."""
    try:
        document = json.loads(data)
        places = list(places_in(document))
    except (ValueError, RecursionError):
        return None
    if not places:
        return None
    for _ in range(chance.choice([1, 1, 2, 3])):
        holder, key = chance.choice(places)
        other_holder, other_key = chance.choice(places)
        holder[key] = changed(holder[key], json.loads(json.dumps(other_holder[other_key])), chance)
    return json.dumps(document, separators=(",", ":")).encode()


def places_in(value):
    if isinstance(value, (dict, list)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield value, key
            yield from places_in(item)


def changed(value, other, chance):
    if chance.random() < 0.2:
        return chance.choice([other, json.loads(json.dumps(chance.choice(ODD_VALUES)))])
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + chance.choice([-2, -1, 1, 2])
    if isinstance(value, str):
        return " ".join(spliced(value.split(), TILES, chance))
    if isinstance(value, list):
        return spliced(value, value or [0, 1], chance)
    if isinstance(value, dict):
        return dict(spliced(list(value.items()), [("seat", 0), ("touched", True)], chance))
    return other


def spliced(items, extras, chance):
    """The items with one dropped, added or replaced."""
    index = chance.randrange(len(items) + 1)
    return [*items[:index], *chance.sample(extras, chance.randrange(2)), *items[index + chance.randrange(2) :]]
