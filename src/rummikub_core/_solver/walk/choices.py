"""What can be done with the tiles of one number: each colour's choices for its runs, and then the groups.

The walk adds up one choice for each colour, into a few 64-bit *words* in which each colour has a byte, its *lane*. A
choice has one lane of each word, and a lane holds two counts of four bits:

| word     | low half                         | high half                            |
| -------- | -------------------------------- | ------------------------------------ |
| `cells`  | the fewest copies to lay         | the most                             |
| `near`   | the most copies of the next tile | the most of the one after that       |
| `shorts` | open runs of one tile            | open runs of two                     |
| `longs`  | open runs of three or more       | the 1s laid after the highest number |
| `runs`   | tiles put into runs              | jokers put into runs                 |

A *tally* is a word too. Its lowest three bytes count the jokers needed (those spent, and those that short runs are sure
to need), the jokers spent, and the *misses*: wanted tiles left on the rack, and unwanted ones laid. Its upper half has
each colour's misses, in four bits.

Choices depend on no weight, and seldom on the colour, so all searches share them. None is changed once it is listed.
"""

from __future__ import annotations

from typing import Final

# The flags of a lane.
UNWANTED: Final = 1
"""The tile's weight is below zero."""
ANYWHERE: Final = 2
"""A joker may go anywhere that it is not banned, and not only to its usual places."""
BANNED: Final = 4
"""No joker may stand for this tile in a run."""
HIGH_ONE: Final = 8
"""This is the 1 after the highest number, where the walk then starts."""
LOW_ONE: Final = 16
"""This is the 1 where such a walk ends. It has only the copies that were not laid at the start."""

_UNWANTED: Final = UNWANTED  # only a private name can have a C type
_IMPOSSIBLE: Final = 15  # a tally that needs more jokers than there ever are
_NO_KEY: Final = 1 << 60
_CACHE_SIZE: Final = 16_381  # a prime, since keys are divided by it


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
    supply = cells & 0xFF | (near & 0xFF) << 8 | (flags & 0x1F) << 16
    key = supply << 20 | (longs & 0xFF) << 12 | (shorts & 0xFF) << 4 | jokers
    if flags & _UNWANTED:  # only then does a choice have misses, which are tallied by colour
        key |= color << 41
    place = key % _CACHE_SIZE
    first = _choices[place]
    if first.key != key:
        first = _list_choices(color, supply, shorts & 0xFF, longs & 0xFF, jokers)
        first.key = key
        _choices[place] = first
    return first


def _list_choices(color: int, supply: int, shorts: int, longs: int, jokers: int) -> Choice:
    """Chain a colour's choices, less those that another one always matches. Those that use most tiles come first."""
    first = last = None
    fewest, most, ahead, beyond = supply & 15, supply >> 4 & 15, supply >> 8 & 15, supply >> 12 & 15
    flags, ones, twos, high_ones, longs = supply >> 16, shorts & 15, shorts >> 4, longs >> 4, longs & 15
    unwanted, anywhere, banned, high_one = flags & UNWANTED, flags & ANYWHERE, flags & BANNED, flags & HIGH_ONE
    if flags & LOW_ONE:
        fewest, most, high_ones = fewest - high_ones, most - high_ones, 0
    wanted = fewest if unwanted or high_one else most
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
            due = max(0, (wanted if extended < longs or spent else fewest) - tiles)
            left = 0 if high_one else most - tiles
            # The groups take all that they can get, so it is decided here how many unwanted tiles they are offered.
            for offered in range(due if unwanted else left, left + 1):
                misses = tiles + offered - fewest if unwanted else 0
                choice = Choice.__new__(Choice)
                choice.cells = (offered if unwanted else due) | offered << 4
                choice.runs = tiles | spent << 4
                choice.shorts = new | ones + bridges << 4
                choice.longs = useful_longs | (tiles if high_one else high_ones) << 4
                choice.tally = needed | spent << 8
                if misses:
                    choice.tally += tally_of_misses(misses, color)
                choice.other = None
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
    rest = cells
    while rest:
        cell, rest = rest & 0xFF, rest >> 8
        fewest, most = max(fewest, cell & 15), max(most, cell >> 4)
    first = _grouping(cells, most)
    for groups in range(most - 1, fewest - 1, -1):
        smaller = _grouping(cells, groups)
        if smaller.tally & 0xFF < first.tally & 0xFF:
            smaller.other, first = first, smaller
    return first


def _grouping(cells: int, groups: int) -> Grouping:
    """Fill this many groups with all the tiles that they can hold, and with jokers up to three tiles each."""
    grouping = Grouping.__new__(Grouping)
    grouping.key, grouping.other = cells, None
    laid = tally = color = 0
    jokers = 3 * groups
    while cells:
        most = cells >> 4 & 15
        copies = min(groups, most)
        laid |= copies << 8 * color
        tally += tally_of_misses(most - copies, color)
        jokers, cells, color = jokers - copies, cells >> 8, color + 1
    grouping.laid, grouping.tally = laid, tally + max(0, jokers) * 0x101
    return grouping


def tally_of_misses(misses: int, color: int) -> int:
    """Give the tally of some misses in one colour."""
    return misses << 16 | misses << 32 + 4 * color


# Each key has one place, and a newcomer takes it over. So the caches never grow, and threads need no lock.
_choices: Final = [empty_choice(0)] * _CACHE_SIZE
_groupings: Final = [_list_groupings(0)] * _CACHE_SIZE
