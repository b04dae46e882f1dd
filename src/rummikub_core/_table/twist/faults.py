"""Why a row with a special joker has no reading, in words that a player follows."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ..._base.wording import counted
from ..._rules.box import Box
from ..._rules.violations import SetFault
from ..._tiles.codes import COLOR_CHANGE_CODE, DOUBLE_CODE, MIRROR_CODE, Code, color_index_of, is_joker, number_of
from ..._tiles.tile import COLORS, TEXTS
from ..readings import Fault
from .readings import Place, colors_in, places_of, sides_of, stretches_of

_DOUBLE = "a double stands for two numbers"


def special_fault(codes: Sequence[Code], box: Box) -> Fault:
    """Explain a row that has enough tiles, all of them in the box, but is no set as it lies."""
    places = places_of(codes)
    if MIRROR_CODE not in codes:
        return _side_fault(places, box)
    if (mirrors := codes.count(MIRROR_CODE)) > 1:
        return Fault(SetFault.BAD_MIRROR, f"has {mirrors} mirrors: a set has at most one", [MIRROR_CODE] * mirrors)
    left, right = map(len, sides_of(codes))
    if left != right:
        longer = "left" if left > right else "right"
        words = f"is longer on the {longer} of its mirror: the left side stands for {counted(left, 'tile')}"
        return Fault(SetFault.BAD_MIRROR, f"{words}, and the right side for {right}", [MIRROR_CODE])
    for place in reversed(places):
        if not place.is_matched:
            one, other = [TEXTS[code] for code in place.codes]
            rule = "only a colour change can face one" if place.changes_color else "the two sides must match"
            words = f"has {other} on the right of its mirror, facing {one} on the left: {rule}"
            return Fault(SetFault.BAD_MIRROR, words, place.codes)
    fault = _side_fault(places, box)
    words = f"must have a rising run or a group on the left of its mirror, but that side {fault.words}"
    return Fault(SetFault.BAD_MIRROR, words, fault.tiles)


def no_order_is_a_set(codes: Sequence[Code]) -> bool:
    """Spot most rows that no order would mend, such as a set with a stray tile, so that they need no search."""
    mirrors, numbered = codes.count(MIRROR_CODE), [code for code in codes if not is_joker(code)]
    places, left_over = divmod(len(codes) + codes.count(DOUBLE_CODE) - mirrors, 2 if mirrors else 1)
    tiles = set(numbered)
    if mirrors > 1 or left_over or len(tiles) > places or max(map(numbered.count, tiles)) > 1 + mirrors:
        return True
    numbers, colors = set(map(number_of, tiles)), set(map(color_index_of, tiles))
    could_be_run = len(tiles) == len(numbers) and max(numbers) - min(numbers) < places
    return len(numbers) > 1 and not (could_be_run and len(colors) <= 1 + codes.count(COLOR_CHANGE_CODE))


def _side_fault(places: list[Place], box: Box) -> Fault:
    tiles = [(at, tile) for at, place in enumerate(places) if (tile := place.tile) is not None]
    codes = [tile for _, tile in tiles]
    if repeated := [code for code in codes if codes.count(code) > 1]:
        return Fault(SetFault.DUPLICATE_TILE, f"has {TEXTS[repeated[0]]} more than once", repeated[:1])
    if len(codes) > 1 and len(set(map(number_of, codes))) == 1:
        return _group_fault(places, box)
    for (low_at, low), (high_at, high) in pairwise(tiles):
        if (expected := number_of(low) + high_at - low_at) != number_of(high):
            cause, reason = _blame(places[low_at + 1 : high_at], SetFault.GAP, "a run goes up one number at a time")
            return Fault(cause, f"has {TEXTS[high]} where the number should be {expected}: {reason}", [high])
    at, tile = tiles[0]
    if at >= number_of(tile):
        cause, reason = _blame(places[:at], SetFault.TOO_LONG, "each joker needs a number")
        return Fault(cause, f"would start below 1: {reason}")
    if number_of(tile) - at + len(places) - 1 > box.highest:
        cause, reason = _blame(places[tiles[-1][0] + 1 :], SetFault.TOO_LONG, "each joker needs a number")
        return Fault(cause, f"would go past {box.highest}: {reason}")
    return _color_fault(places)


def _blame(places: list[Place], cause: SetFault, reason: str) -> tuple[SetFault, str]:
    """Name the special joker on these places as what the player miscounted, if there is one."""
    if any(DOUBLE_CODE in place.codes for place in places):
        return SetFault.BAD_DOUBLE, _DOUBLE
    if any(place.changes_color for place in places):
        return SetFault.BAD_COLOR_CHANGE, "a colour change fills one number"
    return cause, reason


def _group_fault(places: list[Place], box: Box) -> Fault:
    if any(place.changes_color for place in places):
        words = "has a colour change among tiles of one number: it can be only in a run"
        return Fault(SetFault.BAD_COLOR_CHANGE, words, [COLOR_CHANGE_CODE])
    words = f"stands for {len(places)} colours, and a group has at most {box.colors}"
    if any(DOUBLE_CODE in place.codes for place in places):
        return Fault(SetFault.BAD_DOUBLE, f"{words}: a double needs two missing colours", [DOUBLE_CODE])
    return Fault(SetFault.TOO_LONG, words)


def _color_fault(places: list[Place]) -> Fault:
    stretches = stretches_of(places)
    for stretch in stretches:
        for low, high in pairwise([tile for place in stretch if (tile := place.tile) is not None]):
            if color_index_of(low) != color_index_of(high):
                words = f"goes from {TEXTS[low]} to {TEXTS[high]}: a run changes colour only at a colour change"
                return Fault(SetFault.MIXED, words, [high])
    color = next(color for low, high in pairwise(stretches) for color in colors_in(low) if color in colors_in(high))
    words = f"is {COLORS[color]} on both sides of a colour change: the colour must change there"
    return Fault(SetFault.BAD_COLOR_CHANGE, words, [COLOR_CHANGE_CODE])
