"""`solve` with runs round the corner, in units of rummikub-solver's median, by the method of bench_solver.py."""

from .bench_solver import cases_of, measure, peer_median, summary
from .report import show


def main():
    unit = peer_median()
    solves = [case for case in cases_of("extra-sets") if case["kind"] == "solve"]
    # The small positions of the file are those that also count their plays.
    positions = [(case["before"], case["rack"]) for case in solves if "plays" not in next(iter(case["best"].values()))]
    print(f"{len(positions)} full-size positions of extra-sets.jsonl; the peer's median is {1000 * unit:.2f} ms")
    for edition in "free-jokers", "standard":
        for tidy in False, True:
            run = measure(peer=False, positions=positions, edition=edition, fields={}, tidy=tidy, round_the_corner=True)
            show(f"{edition}, tidy={tidy}: median", summary(run)[0] / unit, at_most=None if tidy else 1)
            show(f"{edition}, tidy={tidy}: slowest", max(run.seconds) / unit, at_most=None if tidy else 100)
            show(f"{edition}, tidy={tidy}: not proved optimal", run.optimal.count(False), at_most=0)


if __name__ == "__main__":
    main()
