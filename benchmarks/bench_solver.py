"""`solve` beside rummikub-solver and the first release, and on positions that are harder or larger.

Each measurement is a fresh process, so its caches start empty and its peak memory is its own. It solves each position
once. Reading a position is not timed, for either solver; rebuilding and validating our table is.
"""

import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from .report import peak_megabytes, percentile, show

CASES = Path(__file__).parents[1] / "tests" / "cases"
STANDARD_BOX = {"colors": 4, "highest": 13, "copies": 2, "jokers": 2, "initial_meld": 30}
OPTIONS = {"one_after_highest": {"one_after_highest": True}, "jokers_per_set=1": {"jokers_per_set": 1}}
ROUNDS = 9


def cases_of(*names):
    return [json.loads(line) for name in names for line in (CASES / f"{name}.jsonl").read_text().splitlines()]


def positions_of(*names):
    return [(case["before"], case["rack"]) for case in cases_of(*names) if case["melded"]]


def hard_positions_by_edition():
    by_edition = {}
    for case in cases_of("hard-positions"):
        by_edition.setdefault(case["edition"], []).append((case["before"], case["rack"]))
    return by_edition


def solve_with_ours(positions, edition, fields, tidy, melded=True, round_the_corner=False, **limits):
    import attrs

    import rummikub_core as rk

    if round_the_corner:
        from tests.oracle.extra_sets import RoundTheCorner

        fields["house_rules"] = [RoundTheCorner()]
    rules, solve = attrs.evolve(rk.edition(edition), **fields), rk.solve  # the solver is imported on first use
    for before, rack in positions:
        table, tiles = rk.Table.parse(before, rules=rules), rk.Rack.parse(rack, rules=rules)
        start = time.perf_counter()
        best = solve(table, tiles, melded=melded, rules=rules, tidy=tidy, **limits)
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
    print(json.dumps([peak_megabytes(), answers]))


def measure(build=None, **job):
    """`build` is a folder with another rummikub_core to measure."""
    env = os.environ | ({"PYTHONPATH": str(build)} if build else {})
    command = [sys.executable, "-c", f"from {__spec__.name} import work; work()"]
    output = subprocess.run(
        command, input=json.dumps(job), stdout=subprocess.PIPE, text=True, check=True, env=env
    ).stdout
    megabytes, answers = json.loads(output.splitlines()[-1])
    seconds, played, optimal, rows = zip(*answers, strict=True)
    return SimpleNamespace(megabytes=megabytes, seconds=seconds, played=played, optimal=optimal, rows=rows)


def ours(positions, edition, tidy=False, melded=True, **fields):
    return measure(peer=False, positions=positions, edition=edition, fields=fields, tidy=tidy, melded=melded)


def peer_median():
    return median(median(measure(peer=True, positions=positions_of("games", "dense")).seconds) for _ in range(3))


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
    """The solvers take turns, and each figure is the median of the rounds. Returns the peer's median and ours."""
    rounds = [
        (measure(peer=True, positions=positions), ours(positions, "free-jokers"), ours(positions, "standard"))
        for _ in range(ROUNDS)
    ]
    peers, frees, standards = ([summary(run) for run in runs] for runs in zip(*rounds, strict=True))
    peer, free, _ = rounds[0]
    print(f"{len(positions)} melded positions of games.jsonl and dense.jsonl, under free-jokers, in {ROUNDS} rounds")
    for label, runs, megabytes in ("rummikub-solver", peers, peer.megabytes), ("tidy=False", frees, free.megabytes):
        middle, total, slow = (1000 * median(each) for each in zip(*runs, strict=True))
        print(f"  {label:<18}median {middle:.3f} ms, total {total:.1f} ms, 99th {slow:.2f} ms, {megabytes:.0f} MB")
    differing = [each for each in zip(positions, peer.played, free.played, strict=True) if each[1] != each[2]]
    print(f"  The optima differ in {len(differing)} positions")
    for (before, rack), theirs, mine in differing:
        print(f"    {before} with {rack}: the peer lays {theirs}, and we lay {mine}")

    def ratio(above, below, measure):
        return median(one[measure] / other[measure] for one, other in zip(above, below, strict=True))

    for index, (name, target) in enumerate([("median", 80), ("total", 60), ("99th percentile", 40)]):
        show(f"times faster, tidy=False, {name}", ratio(peers, frees, index), at_least=target)
    show("standard over free-jokers, total", ratio(standards, frees, 1), at_most=2)
    show("peak resident memory over the peer's", free.megabytes / peer.megabytes, at_most=0.25)
    unchanged = sets_unchanged(positions, ours(positions, "free-jokers", tidy=True)) / sets_unchanged(positions, peer)
    show("sets that tidy answers leave unchanged over the peer's", unchanged, at_least=1.25)
    return median(run[0] for run in peers), median(run[0] for run in frees)


def hard_positions(unit):
    by_edition = hard_positions_by_edition()
    rounds = [[ours(positions, edition) for edition, positions in by_edition.items()] for _ in range(ROUNDS)]
    unproved = sum(run.optimal.count(False) for run in rounds[0])
    count = sum(map(len, by_edition.values()))
    print(f"\n{count} positions of hard-positions.jsonl, tidy=False: {unproved} not proved optimal")
    slowest = median(max(max(run.seconds) for run in runs) for runs in rounds)
    show("the slowest, in the peer's medians", slowest / unit, at_most=10)
    show("peak resident memory, MB", max(run.megabytes for runs in rounds for run in runs), at_most=50)


def seconds_for(positions):
    return [seconds for seconds, *_ in solve_with_ours(positions, "free-jokers", {}, False)]


def with_no_compiler(positions):
    from .rivals import first_release, not_compiled  # it would add to the memory of every measuring process

    ratios = []
    for _ in range(ROUNDS):
        with first_release() as old, not_compiled() as plain:
            before, now = old(seconds_for, positions), plain(seconds_for, positions)
        ratios.append((median(now) / median(before), sum(now) / sum(before)))
    print(f"\nThe {len(positions)} positions again, with nothing compiled")
    for name, figures in zip(("median", "total"), zip(*ratios, strict=True), strict=True):
        show(f"time over the first release's, {name}", median(figures), at_most=2)


def generated(edition, table_tiles, count=100, **fields):
    import attrs

    import rummikub_core as rk
    from tests.solver.strategies import full_position

    rules, rng = attrs.evolve(rk.edition(edition), **fields), random.Random(1)
    return ours([full_position(rng, rules, table_tiles, 14, rules.jokers) for _ in range(count)], edition, **fields)


def nodes_needed(count=1000):
    import attrs

    import rummikub_core as rk
    from rummikub_core._rules.box import box_of
    from rummikub_core._solver.branching.search import Search
    from rummikub_core._solver.budget import Budget
    from rummikub_core._solver.question import Position, Span, weights_of
    from tests.solver.strategies import full_position

    def nodes_for(rng, rules):
        before, rack = full_position(rng, rules, rng.randint(10, 80), rng.randint(3, 30))
        table, tiles = rk.Table.parse(before, rules=rules), rk.Rack.parse(rack, rules=rules)._counts
        position, budget = Position(table, tiles, rng.random() < 0.9, rules, box_of(rules)), Budget(10**9)
        weights, steps = weights_of(rng.choice(["tiles", "points"]), tiles, rules), budget.steps
        Search(position, weights, budget, None).best(Span(0, tiles), 0)
        return (steps - budget.steps) / Budget(1).steps

    print(f"\nNodes, in {count:,} random positions each: 10 to 80 tiles on the table, racks of 3 to 30")
    editions = "standard", "free-jokers", "lemada-2019", "pressman-2009", "sabra", "xp"
    rulesets = {name: rk.edition(name) for name in editions}
    rulesets |= {name: attrs.evolve(rulesets["standard"], **fields) for name, fields in OPTIONS.items()}
    for name, rules in rulesets.items():
        rng = random.Random(2)
        nodes = [nodes_for(rng, rules) for _ in range(count)]
        print(
            f"  {name:<20}median {median(nodes):>5.0f}  99th {percentile(nodes, 99):>7,.0f}  most {max(nodes):>9,.0f}"
        )


def main():
    positions = positions_of("games", "dense")
    peers, unit = beside_the_peer(positions)
    hard_positions(peers)
    with_no_compiler(positions)
    print(f"\n{'tidy=False, in units of our median above':<46}{'median':>8}{'mean':>8}{'99th':>8}")
    for edition in "standard", "lemada-2019", "pressman-2009", "sabra":
        describe(f"the same positions, {edition}", ours(positions, edition), unit)
    describe("the same, one_after_highest", ours(positions, "standard", one_after_highest=True), unit)
    describe("the same racks, as first plays", ours(positions, "standard", melded=False), unit)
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
