"""Why a row has no reading, in words that a player follows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from .._base.wording import counted, is_or_are, listed
from .._notation.reader import write_row
from .._rules.box import LONGEST_SET, Box
from .._rules.violations import SetFault, Violation, ViolationCode
from .._tiles.codes import (
    MAX_HIGHEST,
    Code,
    Marks,
    color_index_of,
    is_joker,
    is_special,
    number_of,
    pin_in,
    unpinned,
)
from .._tiles.counts import includes, only_jokers, pack
from .._tiles.tile import TEXTS, TILES
from .candidates import arrangements
from .readings import MIN_SET_SIZE, RUN, Fault, Reading, any_order_readings, lies_as, readings_of
from .twist.faults import no_order_is_a_set, special_fault
from .twist.readings import special_readings


def name_row(marks: Marks, index: int | None) -> str:
    """Name a row as the subject of a sentence: "Set 2 (r4 r5 r7)"."""
    text = write_row(marks[:MAX_HIGHEST]) + (" ..." if len(marks) > MAX_HIGHEST else "")
    return f"The set ({text})" if index is None else f"Set {index + 1} ({text})"


def invalid_set(marks: Marks, box: Box, index: int | None = None) -> Violation:
    """Explain a row that has no reading."""
    fault = _fault_of(marks, box)
    return Violation(
        code=ViolationCode.INVALID_SET,
        message=f"{name_row(marks, index)} {fault.words}",
        rows=() if index is None else (index,),
        tiles=[TILES[code] for code in fault.tiles],
        missing=[TILES[code] for code in fault.missing],
        cause=fault.cause,
    )


def _fault_of(marks: Marks, box: Box) -> Fault:
    codes = unpinned(marks)
    numbered = [code for code in codes if not is_joker(code)]
    if foreign := [code for code in codes if box.lacks(code)]:
        words = f"has {TEXTS[foreign[0]]}, which is not in this box: {box.lacks(foreign[0])}"
        return Fault(SetFault.NOT_IN_BOX, words, foreign)
    if len(marks) < MIN_SET_SIZE:
        return Fault(SetFault.TOO_SHORT, f"has {counted(len(marks), 'tile')}: a set needs at least {MIN_SET_SIZE}")
    if not numbered:
        return Fault(SetFault.ONLY_JOKERS, "has only jokers: a set needs at least one numbered tile")
    if len(codes) - len(numbered) > box.jokers_per_set:
        jokers = [code for code in codes if is_joker(code)]
        return Fault(
            SetFault.TOO_MANY_JOKERS, f"has {len(jokers)} jokers: a set has at most {box.jokers_per_set}", jokers
        )
    special = any(map(is_special, codes))
    if not special and (repeated := [code for code, copies in Counter(numbered).items() if copies > 1]):
        return Fault(SetFault.DUPLICATE_TILE, f"has {_texts(repeated)} more than once", repeated)
    if (special_readings if special else readings_of)(codes, box):
        return _bad_pin(marks)
    if special:
        return _with_another_order(special_fault(codes, box), codes, box)
    if any_order_readings(codes, box):  # so the box wants them in order
        return _out_of_order(marks, box)
    fault = _not_run_or_group(numbered, len(marks), box)
    return _with_extra_sets(fault, numbered, len(marks), box) if box.extra_sets else fault


def _out_of_order(marks: Marks, box: Box) -> Fault:
    readings = any_order_readings(marks, box)
    if not readings:
        return _bad_pin(marks)
    meant = max(readings, key=lambda each: (lies_as(marks[::-1], each), sum(each.numbers)))
    rule = "a run must be laid from low to high" if meant.kind is RUN else "it must be laid as the house rule gives it"
    return Fault(SetFault.OUT_OF_ORDER, f"is out of order: {rule}, as {_row(meant)}")


def _not_run_or_group(numbered: list[Code], length: int, box: Box) -> Fault:
    off_color, off_number = _odd_ones_out(numbered, color_index_of), _odd_ones_out(numbered, number_of)
    if not off_color:
        return _run_fault(numbered, length, box)
    if not off_number:
        return Fault(SetFault.TOO_LONG, f"has {length} tiles: a group has at most {box.colors}, one of each colour")
    words = "mixes colours and numbers: a run has one colour, and a group has one number"
    return Fault(SetFault.MIXED, words, min(off_color, off_number, key=len))


def _with_extra_sets(fault: Fault, numbered: list[Code], length: int, box: Box) -> Fault:
    """Name what the row lacks to be an extra set, if it is nearer to one than to a run."""
    tiles = set(numbered)
    longer = (each for size in range(length, box.longest_set) for each in box.extra_sets_with(numbered[0], size + 1))
    holes = [code for code in next(filter(tiles.issubset, longer), ()) if code not in tiles]
    if holes and not 0 < len(fault.missing) <= len(holes):
        return _gap(holes, length - len(numbered))
    return fault._replace(words=f"{fault.words}. Nor is it one of the sets that the house rules add")


def _bad_pin(marks: Marks) -> Fault:
    pins = [mark for mark in marks if pin_in(mark)]
    words = f"has no place for {'a joker' if len(pins) == 1 else 'jokers'} on {listed([pin_in(pin) for pin in pins])}"
    return Fault(SetFault.BAD_PIN, words, unpinned(pins))


def _with_another_order(fault: Fault, codes: tuple[Code, ...], box: Box) -> Fault:
    """Add to the fault of a row with a special joker that another order would mend it, if one would."""
    tiles = pack(codes)
    if len(codes) > LONGEST_SET or not includes(box.counts, only_jokers(tiles)) or no_order_is_a_set(codes):
        return fault
    other = next(arrangements(tiles, box), None)
    if other is None:
        return fault
    words = f"{fault.words}. A special joker's set is read as it lies, and another order would be a set: {_row(other)}"
    return fault._replace(cause=SetFault.OUT_OF_ORDER, words=words)


def _row(reading: Reading) -> str:
    return write_row(reading.codes)


def _run_fault(numbered: list[Code], length: int, box: Box) -> Fault:
    if length > box.highest:
        return Fault(SetFault.TOO_LONG, f"has {length} tiles: a run has at most {box.highest}")
    codes = sorted(numbered)
    widest_step = max(higher - lower for lower, higher in pairwise(codes))
    if box.highest - widest_step < length and numbered != codes:
        if not box.one_after_highest:
            return Fault(SetFault.WRAPS, f"wraps around: a run stops at {box.highest}, and 1 does not follow it")
        return Fault(SetFault.WRAPS, f"wraps around: a 1 may follow the {box.highest}, but nothing follows that 1")
    # Where a 1 may come at either end, it is taken to lie at the nearer one.
    order = box.run_codes[color_index_of(codes[0])]
    spans = [order[order.index(codes[0]) : order.index(codes[-1])]]
    if codes[0] == order[-1]:
        spans.append(order[order.index(codes[1]) :])
    return _gap([code for code in min(spans, key=len) if code not in numbered], length - len(numbered))


def _gap(holes: list[Code], jokers: int) -> Fault:
    words = f"has a gap: {is_or_are([TEXTS[code] for code in holes])} missing"
    if jokers:
        words += f", and it has only {counted(jokers, 'joker')}"
    return Fault(SetFault.GAP, words, missing=holes)


def _odd_ones_out(codes: list[Code], trait: Callable[[Code], int]) -> list[Code]:
    usual = Counter(map(trait, codes)).most_common(1)[0][0]
    return [code for code in codes if trait(code) != usual]


def _texts(codes: list[Code]) -> str:
    return listed([TEXTS[code] for code in codes])
