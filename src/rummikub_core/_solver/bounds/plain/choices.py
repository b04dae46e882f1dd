"""What can be done with the tiles of one number: each colour's choices for its runs, and then the groups.

The walk works on all colours at once, by SWAR (SIMD within a register). A *word* is a 64-bit integer in which each
colour has a byte, its *lane*. A choice has one lane of each word, and a lane holds two counts of four bits:

| word     | low half                         | high half                      |
| -------- | -------------------------------- | ------------------------------ |
| `cells`  | the fewest copies to lay         | the most                       |
| `near`   | the most copies of the next tile | the most of the one after that |
| `shorts` | open runs of one tile            | open runs of two               |
| `longs`  | open runs of three or more       |                                |
| `runs`   | tiles put into runs              | jokers put into runs           |

A *tally* is a word too, so adding two tallies adds all their counts. It has the jokers needed (those spent, and those
that short runs are sure to need), the jokers spent, and the *misses*: wanted tiles left on the rack, and unwanted ones
laid. Its upper half has each colour's misses again.

Choices depend on no weight, and seldom on the colour, so all searches share them. None is changed once it is listed.
"""

from __future__ import annotations

from typing import Final

from ...._tiles.codes import MAX_COLORS

# The flags of a lane.
UNWANTED: Final = 1
"""The tile's weight is below zero."""
ANYWHERE: Final = 2
"""A joker may go anywhere that it is not banned, and not only to its usual places."""
BANNED: Final = 4
"""No joker may stand for this tile in a run."""

NEEDED: Final = 0xFF
"""The part of a tally that counts the jokers needed."""

_UNWANTED, _NEEDED = UNWANTED, NEEDED  # only a private name can have a C type
_EVERY_LANE: Final = 0x0101010101010101
_LOW_HALVES: Final = 0x0F0F0F0F0F0F0F0F
_IMPOSSIBLE: Final = 15  # a tally that needs more jokers than there ever are
_NO_KEY: Final = 1 << 60
_CACHE_SIZE: Final = 16_381  # a prime, since keys are divided by it


def lane_of(lanes: int, color: int) -> int:
    """Give one colour's lane of a word."""
    return lanes >> 8 * color & 0xFF


def in_lane(lane: int, color: int) -> int:
    """Give the word that has only this lane."""
    return lane << 8 * color


def every_lane(lane: int) -> int:
    """Give the word that has the same in every lane."""
    return lane * _EVERY_LANE


def low_half(lane: int) -> int:
    """Give the first count of a lane."""
    return lane & 15


def high_half(lane: int) -> int:
    """Give the second count of a lane."""
    return lane >> 4 & 15


def low_halves(lanes: int) -> int:
    """Give the first count of every lane."""
    return lanes & _LOW_HALVES


def high_halves(lanes: int) -> int:
    """Give the second count of every lane."""
    return lanes >> 4 & _LOW_HALVES


def paired(low: int, high: int) -> int:
    """Put two counts into a lane, or two words of counts into one."""
    return low | high << 4


def sum_of_lanes(lanes: int) -> int:
    """Add up the lanes, as a digit sum is found by casting out nines. The sum must be below 255."""
    return lanes % 255


def where_not_zero(counts: int) -> int:
    """Give a 1 in each lane whose count is not zero."""
    counts |= counts >> 2
    return (counts | counts >> 1) & _EVERY_LANE


def tally_of_jokers(needed: int, spent: int) -> int:
    """Give the tally of some jokers."""
    return needed | spent << 8


def tally_of_misses(misses: int, color: int) -> int:
    """Give the tally of some misses in one colour."""
    return misses << 16 | misses << 32 + 4 * color


def jokers_spent(tally: int) -> int:
    """Give the jokers that a tally has spent. Those that it needs are `tally & NEEDED`."""
    return tally >> 8 & 0xFF


def misses_in(tally: int) -> int:
    """Give all the misses of a tally."""
    return tally >> 16 & 0xFF


def misses_of(tally: int, color: int) -> int:
    """Give one colour's misses."""
    return tally >> 32 + 4 * color & 15


class Choice:
    """One way to use one colour at one number."""

    __slots__ = ("cells", "key", "longs", "other", "runs", "shorts", "tally")

    cells: int
    """What it leaves for the groups."""
    runs: int
    shorts: int
    longs: int
    """The open runs after it."""
    tally: int
    key: int
    """In the first of some choices, the question that they answer."""
    other: Choice | None
    """The next of them."""


class Grouping:
    """One way to make the groups of a number."""

    __slots__ = ("key", "laid", "other", "tally")

    laid: int
    """The copies of each colour that they take."""
    tally: int
    key: int
    other: Grouping | None


def empty_choice(tally: int) -> Choice:
    """Make a choice that does nothing with any tile."""
    choice = Choice.__new__(Choice)
    choice.cells = choice.runs = choice.shorts = choice.longs = 0
    choice.tally, choice.key, choice.other = tally, _NO_KEY, None
    return choice


def choices_for(color: int, cells: int, near: int, flags: int, shorts: int, longs: int, jokers: int) -> Choice:
    """Give the first of a colour's choices. Its lane is the lowest in each of these words."""
    # The key is the five lanes and the jokers side by side. Only unwanted tiles give misses, which go by colour.
    key = (flags & 7) << 36 | (near & 0xFF) << 28 | (cells & 0xFF) << 20 | (longs & 0xFF) << 12 | (shorts & 0xFF) << 4
    key |= jokers | color << 40 if flags & _UNWANTED else jokers
    place = key % _CACHE_SIZE
    first = _choices[place]
    if first.key != key:
        first = _list_choices(color, cells, near, flags, shorts, low_half(longs), jokers)
        first.key = key
        _choices[place] = first
    return first


def _list_choices(color: int, cells: int, near: int, flags: int, shorts: int, longs: int, jokers: int) -> Choice:
    """Chain a colour's choices, less those that another one always matches. Those that use most tiles come first."""
    first = last = None
    fewest, most, ahead, beyond = low_half(cells), high_half(cells), low_half(near), high_half(near)
    ones, twos = low_half(shorts), high_half(shorts)
    unwanted, anywhere, banned = flags & UNWANTED, flags & ANYWHERE, flags & BANNED
    wanted = fewest if unwanted else most
    for tiles in range(most, -1, -1):
        fillers = ones + twos - tiles if tiles < ones + twos else 0
        extended = min(longs, tiles + fillers - ones - twos)  # lengthening a run is never worse than starting one
        started = tiles + fillers - ones - twos - extended
        # A joker's usual places: it does not start a run, since it could go on the other end; it lengthens a long run
        # only as a bridge to the next tile; and it does not stand for a tile at hand, since the two could swap.
        if banned or (tiles < wanted and not anywhere):
            allowed = 0
        else:
            allowed = jokers if anywhere else fillers + max(0, min(longs - extended, ahead - ones))
        for spent in range(fillers, allowed + 1):
            bridges = min(spent - fillers, longs - extended)
            new = started + spent - fillers - bridges
            short = new + ones + bridges
            needed = spent + (short - ahead if short > ahead else 0) + (new - beyond if new > beyond else 0)
            if needed > jokers:
                break
            for_bridges = jokers - needed if anywhere else min(beyond, jokers - needed)
            useful_longs = min(twos + extended, max(0, ahead - short) + for_bridges)
            # A wanted tile does not stay on the rack while a run ends just short of it, or a joker stands for it.
            due, left = max(0, (wanted if extended < longs or spent else fewest) - tiles), most - tiles
            # The groups take all that they can get, so it is decided here how many unwanted tiles they are offered.
            for offered in range(due if unwanted else left, left + 1):
                choice = Choice.__new__(Choice)
                choice.cells, choice.runs = paired(offered if unwanted else due, offered), paired(tiles, spent)
                choice.shorts, choice.longs = paired(new, ones + bridges), useful_longs
                choice.tally, choice.other = tally_of_jokers(needed, spent), None
                if unwanted:
                    choice.tally += tally_of_misses(tiles + offered - fewest, color)
                if last is None:
                    first = choice
                else:
                    last.other = choice
                last = choice
    return empty_choice(_IMPOSSIBLE) if first is None else first


def groupings_for(cells: int) -> Grouping:
    """Give the first way to make groups from these cells. Each later one spends more jokers, and misses fewer tiles."""
    place = cells % _CACHE_SIZE
    first = _groupings[place]
    if first.key != cells:
        first = _groupings[place] = _list_groupings(cells)
    return first


def _list_groupings(cells: int) -> Grouping:
    """Try each number of groups, the most first. Fewer are only worth it if they save a joker."""
    fewest = most = 0
    for color in range(MAX_COLORS):
        cell = lane_of(cells, color)
        fewest, most = max(fewest, low_half(cell)), max(most, high_half(cell))
    first = _grouping(cells, most)
    for groups in range(most - 1, fewest - 1, -1):
        smaller = _grouping(cells, groups)
        if smaller.tally & _NEEDED < first.tally & _NEEDED:
            smaller.other, first = first, smaller
    return first


def _grouping(cells: int, groups: int) -> Grouping:
    """Fill this many groups with all the tiles that they can hold, and with jokers up to three tiles each."""
    grouping = Grouping.__new__(Grouping)
    grouping.key, grouping.other, grouping.laid, grouping.tally = cells, None, 0, 0
    jokers = 3 * groups
    for color in range(MAX_COLORS):
        if most := high_half(lane_of(cells, color)):
            copies = min(groups, most)
            grouping.laid |= in_lane(copies, color)
            grouping.tally += tally_of_misses(most - copies, color)
            jokers -= copies
    if jokers > 0:
        grouping.tally += tally_of_jokers(jokers, jokers)
    return grouping


# Each key has one place, and a newcomer takes it over. So the caches never grow, and threads need no lock.
_choices: Final = [empty_choice(0)] * _CACHE_SIZE
_groupings: Final = [_list_groupings(0)] * _CACHE_SIZE
