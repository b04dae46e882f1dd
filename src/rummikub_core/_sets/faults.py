"""Why a row has no reading, in words that a player follows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from .._box import Box
from .._notation import Marks, unpinned, write_row
from .._tiles import JOKER_CODE, MAX_HIGHEST, TEXTS, TILES, color_index_of, number_of
from .._violations import SetFault, Violation, ViolationCode, counted, is_or_are, listed
from .readings import MIN_SET_SIZE, readings_of


class _Fault(NamedTuple):
    cause: SetFault
    words: str
    tiles: Sequence[int] = ()
    missing: Sequence[int] = ()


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


def _fault_of(marks: Marks, box: Box) -> _Fault:
    numbered = [mark for mark in marks if mark > JOKER_CODE]
    if foreign := [code for code in numbered if box.lacks(code)]:
        words = f"has {TEXTS[foreign[0]]}, which is not in this box: {box.lacks(foreign[0])}"
        return _Fault(SetFault.NOT_IN_BOX, words, foreign)
    if len(marks) < MIN_SET_SIZE:
        return _Fault(SetFault.TOO_SHORT, f"has {counted(len(marks), 'tile')}: a set needs at least {MIN_SET_SIZE}")
    if not numbered:
        return _Fault(SetFault.ONLY_JOKERS, "has only jokers: a set needs at least one numbered tile")
    if repeated := [code for code, copies in Counter(numbered).items() if copies > 1]:
        return _Fault(SetFault.DUPLICATE_TILE, f"has {_texts(repeated)} more than once", repeated)
    if readings_of(unpinned(marks), box.colors, box.highest):
        pins = [-mark for mark in marks if mark < JOKER_CODE]
        words = f"has no place for {'a joker' if len(pins) == 1 else 'jokers'} on {listed(pins)}"
        return _Fault(SetFault.BAD_PIN, words, [JOKER_CODE] * len(pins))

    off_color, off_number = _odd_ones_out(numbered, color_index_of), _odd_ones_out(numbered, number_of)
    if not off_color:
        return _run_fault(numbered, len(marks), box)
    if not off_number:
        return _Fault(
            SetFault.TOO_LONG, f"has {len(marks)} tiles: a group has at most {box.colors}, one of each colour"
        )
    words = "mixes colours and numbers: a run has one colour, and a group has one number"
    return _Fault(SetFault.MIXED, words, min(off_color, off_number, key=len))


def _run_fault(numbered: list[int], length: int, box: Box) -> _Fault:
    if length > box.highest:
        return _Fault(SetFault.TOO_LONG, f"has {length} tiles: a run has at most {box.highest}")
    codes = sorted(numbered)
    widest_step = max(higher - lower for lower, higher in pairwise(codes))
    if box.highest - widest_step < length and numbered != codes:
        return _Fault(SetFault.WRAPS, f"wraps around: a run stops at {box.highest}, and 1 does not follow it")
    holes = [code for code in range(codes[0], codes[-1]) if code not in numbered]
    words = f"has a gap: {is_or_are([TEXTS[code] for code in holes])} missing"
    if jokers := length - len(numbered):
        words += f", and it has only {counted(jokers, 'joker')}"
    return _Fault(SetFault.GAP, words, missing=holes)


def _odd_ones_out(codes: list[int], trait: Callable[[int], int]) -> list[int]:
    usual = Counter(map(trait, codes)).most_common(1)[0][0]
    return [code for code in codes if trait(code) != usual]


def _texts(codes: list[int]) -> str:
    return listed([TEXTS[code] for code in codes])
