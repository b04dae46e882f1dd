"""What the benchmarks share: timing one call at a time, and printing a figure beside its target."""

import gc
import time
from pathlib import Path


def timed(calls):
    """The seconds that each call takes, with the garbage collector held back."""
    times = []
    gc.collect()
    gc.disable()
    try:
        for call in calls:
            start = time.perf_counter()
            call()
            times.append(time.perf_counter() - start)
    finally:
        gc.enable()
    return times


def per_second(timings):
    """The overall rate of some pairs of seconds and a count."""
    seconds, count = map(sum, zip(*timings, strict=True))
    return count / seconds


def peak_megabytes():
    """This process's peak resident memory. Not from getrusage, whose peak is inherited from the parent."""
    kilobytes = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return int(kilobytes) * 1024 / 10**6


def percentile(values, percent):
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)]


def show(label, figure, *, at_most=None, at_least=None):
    target = ""
    if at_most is not None:
        target = f"at most {at_most:<8,g} {'met' if figure <= at_most else 'MISSED'}"
    if at_least is not None:
        target = f"at least {at_least:<7,g} {'met' if figure >= at_least else 'MISSED'}"
    print(f"  {label:<62}{figure:>10,.2f}   {target}".rstrip())
