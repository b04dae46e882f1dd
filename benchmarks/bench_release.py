"""`solve` beside the compiled build of the latest release, by the method of bench_solver.py.

The first run compiles that release into build/, which takes a few minutes.
"""

import shutil
import subprocess
import sys
from statistics import median

from .bench_solver import ROUNDS, hard_positions_by_edition, measure, positions_of
from .report import show
from .rivals import LATEST_RELEASE, ROOT


def compiled_release():
    folder = ROOT / "build" / f"release-{LATEST_RELEASE}"
    if not folder.exists():
        archive = folder.with_suffix(".zip")
        subprocess.run(["git", "archive", "--output", archive, LATEST_RELEASE, "src", "tools"], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
    subprocess.run([sys.executable, "-m", "tools.compiled"], cwd=folder, check=True, capture_output=True)
    return folder / "build" / sys.implementation.cache_tag


def seconds(build, by_edition, tidy, fields):
    jobs = [{"edition": edition, "positions": positions} for edition, positions in by_edition.items()]
    return sum(sum(measure(build, peer=False, fields=fields, tidy=tidy, **job).seconds) for job in jobs)


def main():
    release, usual = compiled_release(), positions_of("games", "dense")
    suites = {name: {name: usual} for name in ("standard", "pressman-2009", "sabra")}
    suites["the hard positions"] = hard_positions_by_edition()
    print(
        f"Total time over that of {LATEST_RELEASE}. The two take turns, and a figure is the median of {ROUNDS} rounds"
    )
    for tidy in False, True:
        rounds = [
            {name: [seconds(build, suite, tidy, {}) for build in (None, release)] for name, suite in suites.items()}
            for _ in range(ROUNDS)
        ]
        for name in suites:
            show(f"tidy={tidy}, {name}", median(each[name][0] / each[name][1] for each in rounds))
        totals = [[sum(side) for side in zip(*each.values(), strict=True)] for each in rounds]
        show(f"tidy={tidy}, all four together", median(now / before for now, before in totals), at_most=1.1)
        wrapping = {"standard": usual}, tidy, {"one_after_highest": True}
        ratios = [seconds(None, *wrapping) / seconds(release, *wrapping) for _ in range(3)]
        show(f"tidy={tidy}, one_after_highest", median(ratios), at_most=5)


if __name__ == "__main__":
    main()
