"""`solve` beside rummikub-solver, and on positions that are harder or larger.

Each measurement is a fresh process, so its caches start empty and its peak memory is its own. It solves each position
once. Reading a position is not timed, for either solver; rebuilding and validating our table is.
"""

import json
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from .report import percentile, show

CASES = Path(__file__).parent.parent / "cases"
STANDARD_BOX = {"colors": 4, "highest": 13, "copies": 2, "jokers": 2, "initial_meld": 30}


def positions_of(*names):
    cases = [json.loads(line) for name in names for line in (CASES / f"{name}.jsonl").read_text().splitlines()]
    return [(case["before"], case["rack"]) for case in cases if case["melded"]]


def solve_with_ours(positions, edition, fields, tidy):
    import attrs

    import rummikub_core as rk

    rules, solve = attrs.evolve(rk.edition(edition), **fields), rk.solve  # the solver is imported on first use
    for before, rack in positions:
        table, tiles = rk.Table.parse(before, rules=rules), rk.Rack.parse(rack, rules=rules)
        start = time.perf_counter()
        best = solve(table, tiles, melded=True, rules=rules, tidy=tidy)
        seconds = time.perf_counter() - start
        yield seconds, len(best.played), best.optimal, [list(map(str, each)) for each in best.table] if best else None


def solve_with_peer(positions):
    from .peer import Peer

    peer = Peer(SimpleNamespace(**STANDARD_BOX))
    for before, rack in positions:
        state = peer.state(before.replace("|", " ").split(), rack.split(), melded=True)
        start = time.perf_counter()
        best = peer.best(state)
        seconds = time.perf_counter() - start
        yield seconds, len(best.tiles) if best else 0, True, peer.rows(best) if best else None


def work():
    """The body of a measuring process."""
    job = json.load(sys.stdin)
    answers = list((solve_with_peer if job.pop("peer") else solve_with_ours)(**job))
    kilobytes = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    print(json.dumps([int(kilobytes) * 1024 / 10**6, answers]))


def measure(**job):
    command = [sys.executable, "-c", f"from {__spec__.name} import work; work()"]
    output = subprocess.run(command, input=json.dumps(job), stdout=subprocess.PIPE, text=True, check=True).stdout
    megabytes, answers = json.loads(output.splitlines()[-1])
    seconds, played, optimal, rows = zip(*answers, strict=True)
    return SimpleNamespace(megabytes=megabytes, seconds=seconds, played=played, optimal=optimal, rows=rows)


def ours(positions, edition, tidy=False, **fields):
    return measure(peer=False, positions=positions, edition=edition, fields=fields, tidy=tidy)


def summary(run):
    return median(run.seconds), sum(run.seconds), percentile(run.seconds, 99)


def sets_unchanged(positions, run):
    def sets(rows):
        return Counter(tuple(sorted(row)) for row in rows)

    pairs = zip(positions, run.rows, strict=True)
    return sum((sets(map(str.split, before.split("|"))) & sets(rows)).total() for (before, _), rows in pairs if rows)


def describe(label, run, unit):
    middle, total, slow = summary(run)
    unproved = f"  {run.optimal.count(False)} not proved optimal" * (not all(run.optimal))
    mean = total / len(run.seconds)
    print(f"  {label:<44}{middle / unit:>8.1f}{mean / unit:>8.1f}{slow / unit:>8.1f}{unproved}")


def beside_the_peer(positions):
    peer = measure(peer=True, positions=positions)
    quick, tidy = ours(positions, "free-jokers"), ours(positions, "free-jokers", tidy=True)
    print(f"{len(positions)} melded positions of games.jsonl and dense.jsonl, under free-jokers")
    for label, run in ("rummikub-solver", peer), ("tidy=False", quick), ("tidy", tidy):
        middle, total, slow = (1000 * each for each in summary(run))
        print(f"  {label:<18}median {middle:.2f} ms, total {total:.0f} ms, 99th {slow:.1f} ms, {run.megabytes:.0f} MB")
    differing = [each for each in zip(positions, peer.played, quick.played, strict=True) if each[1] != each[2]]
    print(f"  The optima differ in {len(differing)} positions")
    for (before, rack), theirs, mine in differing:
        print(f"    {before} with {rack}: the peer lays {theirs}, and we lay {mine}")

    for label, run, targets in ("tidy=False", quick, (10, 7, 5)), ("tidy", tidy, (5, 3, 1)):
        names = "median", "total", "99th percentile"
        for name, theirs, mine, target in zip(names, summary(peer), summary(run), targets, strict=True):
            show(f"times faster, {label}, {name}", theirs / mine, at_least=target)
    for label, free in ("tidy=False", quick), ("tidy", tidy):
        standard = ours(positions, "standard", tidy=free is tidy)
        show(f"standard over free-jokers, {label}, total", sum(standard.seconds) / sum(free.seconds), at_most=2)
    show("peak resident memory over the peer's", max(quick.megabytes, tidy.megabytes) / peer.megabytes, at_most=0.25)
    unchanged = sets_unchanged(positions, tidy) / sets_unchanged(positions, peer)
    show("sets left unchanged over the peer's", unchanged, at_least=1.25)
    return median(quick.seconds)


def generated(edition, table_tiles, count=100, **fields):
    import attrs

    import rummikub_core as rk
    from tests.solver.strategies import full_position

    rules, rng = attrs.evolve(rk.edition(edition), **fields), random.Random(1)
    return ours([full_position(rng, rules, table_tiles, 14, rules.jokers) for _ in range(count)], edition, **fields)


def nodes_needed(count=1000):
    from unittest import mock  # it would add to the memory of every measuring process

    import rummikub_core as rk
    from rummikub_core._solver import api
    from tests.solver.strategies import full_position

    budgets = []

    def recorded(nodes, make=api.Budget):
        budgets.append(make(nodes))
        return budgets[-1]

    print(
        f"\nNodes for a tidy answer, in {count:,} random positions each: 10 to 80 tiles on the table, racks of 3 to 30"
    )
    full = api.Budget(api.DEFAULT_MAX_NODES).steps
    for edition in "standard", "free-jokers", "lemada-2019", "pressman-2009", "sabra", "xp":
        rules, rng, nodes = rk.edition(edition), random.Random(2), []
        for _ in range(count):
            position = full_position(rng, rules, rng.randint(10, 80), rng.randint(3, 30))
            with mock.patch.object(api, "Budget", recorded):
                rk.solve(*position, melded=rng.random() < 0.9, rules=rules, objective=rng.choice(["tiles", "points"]))
            nodes.append(api.DEFAULT_MAX_NODES * (full - budgets.pop().steps) // full)
        print(f"  {edition:<16}median {median(nodes):>5.0f}   99th {percentile(nodes, 99):>7,}   most {max(nodes):>9,}")


def main():
    positions = positions_of("games", "dense")
    unit = beside_the_peer(positions)
    print(f"\n{'tidy=False, in units of our median above':<46}{'median':>8}{'mean':>8}{'99th':>8}")
    for edition in "standard", "lemada-2019", "pressman-2009", "sabra":
        describe(f"the same positions, {edition}", ours(positions, edition), unit)
    for edition in "standard", "lemada-2019":
        describe(f"tight.jsonl, {edition}", ours(positions_of("tight"), edition), unit)
    print("Random tables with every joker on them, and racks of 14")
    for tiles in 50, 100:
        describe(f"xp, {tiles} tiles", generated("xp", tiles), unit)
    for tiles in 15, 30, 45, 60, 75:
        describe(f"free-jokers, {tiles} tiles", generated("free-jokers", tiles), unit)
    for highest in 7, 13, 20, 26:
        describe(
            f"free-jokers, highest={highest}, half the box",
            generated("free-jokers", 4 * highest, highest=highest),
            unit,
        )
    nodes_needed()


if __name__ == "__main__":
    main()
