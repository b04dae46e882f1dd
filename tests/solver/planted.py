"""Positions that are built backwards from a legal turn. They need no brute force, so thousands can be tried.

The sets are crowded into a few numbers and are full of jokers, since that is where one shortcut spoils another.
"""

import random
from collections import Counter

import rummikub_core as rk
from tests.oracle.extra_sets import Listed, OddOrEven, Rainbow, RoundTheCorner
from tests.oracle.referee import COLORS
from tests.solver import twist_positions
from tests.solver.checks import count_broken

KINDS = "usual", "twist", "extra sets"


def _listed(chance, colors, highest):
    """Rows that mostly go up like a run, so that they overlap with runs and with each other."""
    rows = []
    for _ in range(chance.choice([2, 6, 20])):
        color, number, row = chance.choice(colors), chance.randint(1, highest), []
        while len(row) < chance.randint(3, 6):
            row = list(dict.fromkeys([*row, f"{color}{number}"]))
            if (luck := chance.random()) < 0.2:
                color = chance.choice(colors)
            else:
                number = number % highest + 1 if luck < 0.9 else chance.randint(1, highest)
        rows.append(" ".join(row))
    return Listed(tuple(rows))


def _rules(chance, kind):
    def mostly(usual, *others):
        return usual if chance.random() < 0.75 else chance.choice(others)

    fields = {
        "colors": mostly(4, 3, 5),
        "highest": chance.choice([5, 6, 7, 8]),
        "copies": mostly(2, 3),
        "jokers": chance.choice([0, 1, 2, 2, 3] if kind == "twist" else [2, 2, 3]),
        "jokers_per_set": mostly(None, 1, 2),
        "ordered_runs": mostly(False, True),
        "initial_meld": chance.choice([6, 12, 20]),
        "meld_then_play": mostly(True, False),
        "opening_jokers": mostly(True, False),
        "rearranging": mostly(True, True, False),
        "joker_release": "free",
        "joker_needs_new_set": chance.random() < 0.5,
    }
    if kind == "twist":
        fields |= {name: chance.choice([0, 1, 2, 2]) for name in ("double_jokers", "color_jokers", "mirror_jokers")}
        return rk.Ruleset(**fields)
    fields |= {
        "joker_release": chance.choice(list(rk.JokerRelease)),
        "joker_both_colors": mostly(False, True),
        "joker_locks_set": mostly(False, True),
        "joker_rack_tiles": chance.choice([0, 0, 1, 2]),
    }
    if kind == "extra sets":
        listed = _listed(chance, COLORS[: fields["colors"]], fields["highest"])
        fields["house_rules"] = chance.sample([RoundTheCorner(), OddOrEven(), Rainbow(), listed], mostly(1, 0, 2))
        fields["one_after_highest"] = chance.random() < 0.4
    return rk.Ruleset(**fields)


class Planter:
    """Makes one table after a turn, and then tables that could have been there before it."""

    def __init__(self, seed, kind):
        self.chance = chance = random.Random(seed)
        self.rules = rules = _rules(chance, kind)
        self.melded, self.left = chance.random() < 0.75, twist_positions.box(rules)
        width = chance.randint(4, rules.highest)
        low = chance.choice([1, rules.highest - width + 1])
        self.numbers, self.joker_rate = range(low, low + width), chance.choice([0.2, 0.35, 0.5])
        self.extra_sets = [row for rule in rules.house_rules for row in rule.extra_sets(rules)]
        self.after, wanted = [], chance.randint(2, 5)
        while len(self.after) < wanted:
            row = self._row()
            if Counter(row) <= self.left and self._is_a_set(row):
                self.after.append(row)
                self.left -= Counter(row)
            elif self.after and chance.random() < 0.1:
                break

    def _is_a_set(self, row):
        try:
            return bool(rk.Set.parse(row, rules=self.rules))
        except rk.RummikubError:
            return False

    def _row(self):
        if not self.left["jm"] or self.chance.random() < 0.6:
            return self._with_jokers(self._faces(self.chance.choice([3, 3, 3, 4, 4, 5, 6])))
        faces = self._faces(self.chance.choice([1, 2, 2, 3, 3, 4]))
        return [*self._with_jokers(faces), "jm", *self._with_jokers(faces)[::-1]]

    def _faces(self, size):
        chance, colors = self.chance, COLORS[: self.rules.colors]
        if self.extra_sets and chance.random() < 0.5:
            return chance.choice(self.extra_sets)
        if chance.random() < 0.25:
            number = chance.choice(self.numbers)
            return [f"{color}{number}" for color in chance.sample(colors, min(size, len(colors)))]
        numbers = [*self.numbers, *[1] * self.rules.one_after_highest]
        start, color, faces = chance.randint(0, max(0, len(numbers) - size)), chance.choice(colors), []
        for number in numbers[start : start + size]:
            changes = self.left["jc"] and chance.random() < self.joker_rate
            faces.append("jc" if changes else f"{color}{number}")
            color = chance.choice(colors.replace(color, "")) if changes else color
        return faces

    def _with_jokers(self, faces):
        row, faces = [], list(faces)
        while faces:
            joker = self.chance.choice(["j", "jd"])
            places = 2 if joker == "jd" else 1
            if self.left[joker] > row.count(joker) and self.chance.random() < self.joker_rate:
                row, faces = [*row, joker], faces[places:]
            else:
                row.append(faces.pop(0))
        return row

    def before(self, rearranged):
        """Give a table and a rack that have the tiles after. This share of the sets come from all over the table."""
        chance, rows, rack = self.chance, [], Counter([tile for row in self.after for tile in row])
        for _ in range(30 if rearranged else 10):
            if chance.random() < rearranged:
                row = chance.sample(list(rack.elements()), min(rack.total(), chance.choice([2, 3, 3])))
                for joker in [tile for tile in rack if tile.startswith("j")][:1]:
                    row.insert(chance.randint(0, len(row)), joker)
            else:
                whole = chance.choice(self.after)
                row = whole[chance.randrange(len(whole)) :][: chance.choice([3, 3, 4, 5])]
            if Counter(row) < rack and self._is_a_set(row):
                rows.append(row)
                rack -= Counter(row)
        return " | ".join(map(" ".join, rows)), list(rack.elements())


def hold_to_planted_turns(seed, kind):
    """Check that the solver does as well as some turns that are known to be legal. Give how many it was asked about."""
    planter, asked = Planter(seed, kind), 0
    chance, options = planter.chance, {"melded": planter.melded, "rules": planter.rules}
    near = [tile for tile in planter.left.elements() if tile[0] != "j" and int(tile[1:]) in planter.numbers]
    everything = [tile for row in planter.after for tile in row]
    for table, played in [("", everything), *map(planter.before, [0, 0.6, 0.6, 1])]:
        if not (verdict := rk.check_turn(table, planter.after, played, **options)):
            continue
        broken = count_broken(table, verdict, planter.rules)
        for most in broken, None:
            rack = played + chance.sample(near, min(len(near), chance.choice([0, 1, 2, 4])))
            weights = {tile: chance.randint(-2, 9) for tile in rk.Rack.parse(rack, rules=planter.rules)}
            must_play = chance.sample(played, chance.choice([1, len(played), len(played)]))
            tidy = chance.random() < 0.3
            best = rk.solve(
                table, rack, objective=weights.get, must_play=must_play, max_broken=most, tidy=tidy, **options
            )
            question = seed, table, rack, must_play, most, options
            assert rk.check_turn(table, str(best.table), rack, **options).played == best.played, question
            assert sum(map(weights.get, best.played)) >= sum(map(weights.get, verdict.played)), question
            assert best, question
            assert most is None or count_broken(table, best, planter.rules) <= most, question
            if tidy and best.played == verdict.played:
                assert count_broken(table, best, planter.rules) <= broken, question
            asked += 1
    return asked
