"""`check_turn` in units of `Counter(after) - Counter(before)` on the same tiles, and the time to import."""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import attrs

import rummikub_core as rk
from tests.core.turns import Turn, faces_with_extra_sets, random_turn
from tests.core.variant_turns import box_of, wander
from tests.oracle.extra_sets import RoundTheCorner

from .report import percentile, show, timed

GAMES = Path(__file__).parents[1] / "tests" / "cases" / "games.jsonl"
STANDARD, FREE = rk.edition("standard"), rk.edition("free-jokers")
FEWEST_SETS = 6
EVERY_CHECK = rk.Ruleset(joker_both_colors=True, joker_locks_set=True, joker_rack_tiles=1)
EIGHT_JOKERS = {name: rk.edition(name) for name in ("standard", "pressman-2009", "sabra", "lemada-2019")} | {
    "every check": EVERY_CHECK,
    "every check, 8 colours": attrs.evolve(EVERY_CHECK, colors=8),
    "every check, runs round the corner": EVERY_CHECK.replace(house_rules=[RoundTheCorner()]),
}


def positions():
    """Tables and racks of players who have melded: the recorded games, and then rounds of greedy play."""
    for case in map(json.loads, GAMES.read_text(encoding="utf-8").splitlines()):
        if case["melded"]:
            yield rk.Table.parse(case["before"]), rk.Rack.parse(case["rack"])
    for seed in range(60):
        state = rk.GameState.deal(4, seed=seed)
        while not state.is_over:
            view = state.view(state.current)
            if view.melded[view.seat]:
                yield view.table, view.rack
            best = view.solve(tidy=False)
            state = state.play(best.table) if best.played else state.apply(view.draw_or_pass)


def mid_game_turns():
    """One turn for each position. Where the best play with free jokers is illegal, that is the turn."""
    for table, rack in dict.fromkeys(positions()):
        if len(table) >= FEWEST_SETS and (best := rk.solve(table, rack, melded=True, rules=FREE)).played:
            yield Turn(str(table), str(best.table), str(rack), True, STANDARD)


def joker_sets(table):
    return Counter(each for each in rk.Table.parse(table) if rk.JOKER in each)


def eight_joker_turns(rules, count):
    chance, rules = random.Random(8), attrs.evolve(rules, jokers=8, copies=4)
    while count:
        turn = random_turn(chance, rules, chance.randint(FEWEST_SETS, 9), faces_with_extra_sets)._replace(melded=True)
        rows = turn.after.split(" | ")
        if turn.before.count("j") == 8 and all(row.count("j") < len(row.split()) for row in rows):
            count -= 1
            yield turn


def twist_turns(count):
    """Two arrangements of a table that has all eight jokers and crowded low numbers, the second with rack tiles too."""
    chance, rules = random.Random(8), rk.edition("twist")
    loose, box = attrs.evolve(rules, joker_needs_new_set=False), box_of(rules)
    sets = [
        row
        for start in ("r1 r2 r3", "b4 b5 b6", "r2 b2 o2", "b5 o5 k5") * 5
        for row in wander(chance, tuple(start.split()), rules, 400)
    ]
    plain = [row for row in sets if not any(tile.startswith("j") for tile in row)]
    while count:
        rows, left = [], box
        for row in chance.sample(sets, 200) + chance.choices(plain, k=40):
            if len(rows) < 14 and not Counter(row) - left:
                rows, left = [*rows, row], left - Counter(row)
        if not any(tile.startswith("j") for tile in left):
            before, rack = " | ".join(map(" ".join, rows)), " ".join(chance.sample(sorted(left.elements()), 6))
            if best := rk.solve(before, rack, melded=True, rules=loose, tidy=False):
                count -= 1
                yield Turn(before, str(best.table), rack, True, rules)


def words(table):
    return [word.partition("=")[0] for word in table.replace("|", " ").split()]


def subtract(after, before):
    return Counter(after) - Counter(before)


def measure(turns, after_as):
    """Each turn's time in units, and its verdict. No position is checked before it is timed."""
    calls = []
    for before, after, rack, melded, rules in turns:
        inputs = rk.Table.parse(before, rules=rules), after_as(after, rules), rk.Rack.parse(rack, rules=rules)
        calls.append(partial(subtract, words(after), words(before)))
        calls.append(partial(rk.check_turn, *inputs, melded=melded, rules=rules))
    times = timed(calls)
    unit = median(times[::2])
    return [time / unit for time in times[1::2]], [call() for call in calls[1::2]]


def parsed(after, rules):
    return rk.Table.parse(after, rules=rules)


def texts(after, rules):
    return [row.split() for row in after.split(" | ")]


def import_seconds(module, cache):
    """Time an import in a fresh process, from bytecode as in an installed package."""
    env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    code = f"import time; start = time.perf_counter(); import {module}; print(time.perf_counter() - start)"
    return float(subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True).stdout)


def main():
    alone, changed = [], []
    for turn in mid_game_turns():
        (changed if joker_sets(turn.before) - joker_sets(turn.after) else alone).append(turn)
    print(f"Mid-game: {len(alone)} turns leave the jokers' sets alone, and {len(changed)} change one. Median units:")
    show("parsed inputs, table jokers' sets left alone", median(measure(alone, parsed)[0]), at_most=0.5)
    show("the same, with after as lists of tile texts", median(measure(alone, texts)[0]), at_most=2)
    units, _ = measure(changed, parsed)
    show("parsed inputs, a table joker's set changed", median(units), at_most=3)
    show("the same, at the 90th percentile", percentile(units, 90))

    print("8 jokers on the table, after as lists of shuffled and pinned tile texts. Units:")
    for name, rules in EIGHT_JOKERS.items():
        units, verdicts = measure(eight_joker_turns(rules, 500), texts)
        show(f"{name} ({sum(map(bool, verdicts))} of 500 legal), 99th pct.", percentile(units, 99), at_most=500)
        show("    at worst", max(units), at_most=10_000)

    turns = list(twist_turns(500))
    units, verdicts = measure(turns, texts)
    show(f"twist ({sum(map(bool, verdicts))} of 500 legal), median", median(units))
    show("    99th percentile", percentile(units, 99))
    show("    at worst", max(units))
    worst = turns[units.index(max(units))]
    show("    that turn again, from text, in milliseconds", 1000 * timed([worst.check])[0])
    print(f"      before: {worst.before}\n      after:  {worst.after}")

    with TemporaryDirectory() as cache:
        pairs = [(import_seconds("rummikub_core", cache), import_seconds("attrs", cache)) for _ in range(16)]
    ours, theirs = map(median, zip(*pairs[1:], strict=True))
    print(f"Importing: {ours * 1000:.0f} ms, and {theirs * 1000:.0f} ms for attrs")
    show("import rummikub_core, over import attrs", ours / theirs, at_most=2)


if __name__ == "__main__":
    main()
