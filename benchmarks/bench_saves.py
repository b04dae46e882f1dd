"""Saves and notation: growth from 1 to 10 times the usual size, and the largest inputs under a cap of 512 MB."""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
from functools import partial
from pathlib import Path

import rummikub_core as rk
from rummikub_core import bots
from rummikub_core._notation.reader import _shared_typed_reader
from rummikub_core._saves.rulesets import read_rules

from .report import peak_megabytes, show

CAP_MB = 512
FULL = 15_999_000
TYPED_BYTES = 100_000
LINEAR = 12  # ten times the input, and some room for noise


def main():
    record = bots.play_round([bots.greedy] * 4, seed=7)
    result, moves = record.final.result, len(record.moves)
    sizes = {
        f"a record of {moves} moves": lambda times: rk.Record(record.start, record.moves * times),
        f"a record of {moves * 10} moves": lambda times: rk.Record(record.start, record.moves * 10 * times),
        "a match of 12 rounds": lambda times: rk.Match(4, 12 * times, results=[result] * 12 * times),
        "a match of 1,000 rounds": lambda times: rk.Match(4, 1000 * times, results=[result] * 1000 * times),
        "a state after 60 moves": lambda times: long_round(60 * times),
    }
    print("At 10 times the size, as a multiple of the cost at 1 time")
    for name, make in sizes.items():
        values = [make(1), make(10)]
        growth(f"dumps, {name}", [partial(rk.dumps, value) for value in values])
        growth(f"loads, {name}", [partial(rk.loads, rk.dumps(value), type(value)) for value in values])
    growth("notation, 20 sets", [partial(rk.Play, "Red 4, r5 6r | b7 k7 j\n" * 10 * times) for times in (1, 10)])

    typed_against_printed()

    print(f"Past a limit, in a process capped at {CAP_MB} MB")
    for name, reader, make in PAST_A_LIMIT:
        seconds, _, outcome = capped(reader, make())
        assert "limit" in outcome, outcome
        show(f"{name}: seconds to refuse", seconds, at_most=1)
    print(f"The costliest shapes within the limits, in a process capped at {CAP_MB} MB")
    for name, reader, make in WITHIN_THE_LIMITS:
        seconds, megabytes, outcome = capped(reader, make())
        show(f"{name}: peak MB ({outcome[:7]}, {seconds:.1f} s)", megabytes, at_most=CAP_MB)


def typed_against_printed():
    """The rows are random, and those that the reader remembers are forgotten before each timing."""
    print(f"Loading {TYPED_BYTES // 1000} kB of plays in typed text, as a multiple of bots' plays in the printed form")
    chance = random.Random(0)
    records = [json.loads(rk.dumps(bots.play_round([bots.greedy] * 4, seed=seed))) for seed in range(3)]
    plays = [move["rows"] for record in records for move in record["moves"] if move["type"] == "play"]
    printed = record_with(lambda: chance.choice(plays))
    forget = _shared_typed_reader.cache_clear
    for name, write in TYPED_ROWS.items():
        typed = record_with(lambda write=write: [write(chance) for _ in range(10)])
        calls = [partial(rk.loads, save, rk.Record) for save in (typed, printed)]
        times = [[timeit.timeit(call, forget, timer=time.process_time, number=1) for call in calls] for _ in range(5)]
        slow, fast = map(min, zip(*times, strict=True))
        show(name, slow / len(typed) / (fast / len(printed)), at_most=5)


def record_with(make_rows):
    document, size = json.loads(rk.dumps(rk.Record(rk.GameState.deal(2, seed=1)))), 0
    while size < TYPED_BYTES:
        document["moves"].append({"type": "play", "rows": make_rows()})
        size += len(compact(document["moves"][-1]))
    return compact(document)


def compact(document):
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False).encode()


def tiles(form, count, gap=" "):
    """Make a writer of rows of random tiles. A form has a colour's letter or name, a number, and the next two."""

    def tile(chance):
        letter, name = chance.choice([("r", "red"), ("b", "blue"), ("o", "yellow"), ("k", "black")])
        number = chance.randint(1, 9)
        return form.format(number, number + 1, number + 2, letter=letter, name=name)

    return lambda chance: gap.join(tile(chance) for _ in range(count))


TYPED_ROWS = {
    "number first: 4r 7b 1k": tiles("{0}{letter}", 3),
    "names: red 4, blue 7, black 1": tiles("{name} {0}", 3, ", "),
    "one colour for several: r 4 5 6": tiles("{letter} {0} {1} {2}", 4),
    "jokers between: r4 j 6 j": tiles("{letter}{0} j {2} j", 3),
    "ranges: r4-6": tiles("{letter}{0}-{2}", 3),
    "hyphens: r4-5-6": tiles("{letter}{0}-{1}-{2}", 3),
    "no spaces, short rows: r4b7k1": tiles("{letter}{0}", 3, ""),
    "no spaces, long rows": tiles("{letter}{0}", 400, ""),
    "pairs: (4,'r')": tiles("({0},'{letter}')", 4, ""),
    "quotes: 'r4'": tiles("'{letter}{0}'", 4, ""),
    "a bar after each tile: r4|b7": tiles("{letter}{0}", 4, "|"),
    "a bar after each joker: j|j": tiles("j", 40, "|"),
    "several colours: rKgo1": lambda chance: "1".join("".join(chance.sample("rBoKgPwC", 4)) for _ in range(3)) + "1",
    "full width": tiles("\uff52{0}", 5, "\u3000"),
    "separators alone": lambda chance: ",|" * chance.randint(1, 400),
}


def long_round(moves):
    state = rk.GameState.deal(4, seed=7, rules=rk.Ruleset(colors=8, highest=26, copies=4))
    return rk.Record(state, [rk.Draw()] * moves).final


def growth(label, calls):
    # Processor time, since on a busy machine only the longer call would be interrupted.
    seconds = [min(timeit.repeat(call, timer=time.process_time, number=1, repeat=5)) for call in calls]
    peaks = [peak_bytes(call) for call in calls]
    show(f"{label}: time (from {seconds[0] * 1000:.2f} ms)", seconds[1] / seconds[0], at_most=LINEAR)
    show(f"{label}: memory (from {peaks[0] / 1000:,.0f} kB)", peaks[1] / peaks[0], at_most=LINEAR)


def peak_bytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def filled(item, most=FULL):
    """A list of 16 MB. One wide character makes Python hold all of its text at four bytes a character."""
    items = ",".join([item] * min(most, FULL // (len(item.encode()) + 1)))
    return f'["\U0001f0cf",{items}]'.encode().ljust(FULL)


def record_of(row, rows, moves):
    document = json.loads(rk.dumps(rk.Record(rk.GameState.deal(2, seed=1))))
    document["moves"] = [{"type": "play", "rows": [row] * rows}] * moves
    return compact(document)


def verdict_of(violations, **facts):
    document = json.loads(rk.dumps(rk.check_turn("", "r1-3", "r1-3", melded=True)))
    document |= {"legal": False, "table": None, "violations": [{"code": "ab", "message": "cd", **facts}] * violations}
    return compact(document)


PAST_A_LIMIT = [
    ("100 kB of notation", "notation", lambda: b"r1 " * 34_000),
    ("100 kB of rules file", "rules", lambda: b"# comment\n" * 10_001),
    ("16 MB of JSON", "save", lambda: b"[" + b"0," * 8_500_000 + b"0]"),
    ("32 levels, at the start", "save", lambda: b"[" * FULL),
    ("32 levels, at the end", "save", lambda: b'["' + b"\\n" * 7_900_000 + b'",' + b"[" * 32),
    ("1,000,000 values, empty lists", "save", lambda: filled("[]")),
    ("1,000,000 values, short texts", "save", lambda: filled('"ab"')),
]
WITHIN_THE_LIMITS = [
    ("nested lists", "save", lambda: filled("[" * 31 + "]" * 31, 31_000)),
    ("nested objects", "save", lambda: filled('{"a":' * 30 + "{}" + "}" * 30, 16_000)),
    ("wide texts", "save", lambda: filled('"\U0001f0cfa"', 999_000)),
    (
        "different keys",
        "save",
        lambda: ("{" + ",".join(f'"{n:x}":"\U0001f0cf"' for n in range(499_000)) + "}").encode(),
    ),
    ("a record of ranges", "save", lambda: record_of("r1-26", 190, 10_000)),
    ("a record of rows spelt out", "save", lambda: record_of("1 red", 5, 80_000)),
    ("a record of empty rows", "save", lambda: record_of("", 5000, 80)),
    ("a record of separators", "save", lambda: record_of(",|" * 45_000, 1, 170)),
    ("a verdict's violations", "save", lambda: verdict_of(199_000)),
    ("violations full of ranges", "save", lambda: verdict_of(13_000, tiles="r1-26 " * 190)),
]
READERS = {
    "notation": lambda data: rk.Table.parse(data.decode()),
    "rules": read_rules,
    "save": lambda data: rk.loads(data, rk.Record | rk.Verdict),
}


def capped(reader, data):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        path.write_bytes(data)
        return json.loads(subprocess.check_output([sys.executable, "-m", __spec__.name, reader, path]))


def read_under_the_cap(reader, path):
    """Running out of memory ends the process, and so the benchmark."""
    resource.setrlimit(resource.RLIMIT_AS, (CAP_MB * 10**6, CAP_MB * 10**6))
    data, start, outcome = Path(path).read_bytes(), time.perf_counter(), "loaded"
    try:
        READERS[reader](data)
    except rk.RummikubError as error:
        outcome = f"refused: {error}"
    seconds = time.perf_counter() - start
    print(json.dumps([seconds, peak_megabytes(), outcome]))


if __name__ == "__main__":
    read_under_the_cap(*sys.argv[1:]) if sys.argv[1:] else main()
