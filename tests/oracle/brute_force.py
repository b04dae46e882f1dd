"""Every legal play of a small position, found by showing the referee every possible table."""

from collections import namedtuple
from functools import lru_cache
from itertools import combinations

from .referee import JOKER, judge, number, sets_holding, tiles_of, without

# All that the possible sets depend on. Unlike `rules`, it is sure to be hashable.
Box = namedtuple("Box", "colors highest")


def legal_plays(before, rack, melded, rules):
    """The set of distinct non-empty legal plays, each a sorted tuple of tile texts."""
    on_table = list(tiles_of(before).elements())
    in_hand = sorted(tiles_of(rack).elements())
    plays = {play for size in range(1, len(in_hand) + 1) for play in combinations(in_hand, size)}
    return {
        play
        for play in plays
        if any(not judge(before, after, rack, melded, rules).codes for after in all_tables([*on_table, *play], rules))
    }


def all_tables(tiles, rules):
    """Each table of exactly these tile texts, once, with every joker pinned."""
    # Lowest first and jokers last: the lowest tile has the fewest sets to join.
    tiles = tuple(sorted(tiles, key=lambda tile: (rules.highest + 1 if tile == JOKER else number(tile), tile)))
    for rows in _tables(tiles, Box(rules.colors, rules.highest)):
        yield " | ".join(rows)


def _tables(tiles, box, least=""):
    if not tiles:
        yield ()
    for row, rest in _first_sets(tiles, box):
        # The sets that hold copies of one tile come in a fixed order, or each table would come more than once.
        if row >= least:
            for rows in _tables(rest, box, row if rest[:1] == tiles[:1] else ""):
                yield (row, *rows)


@lru_cache(maxsize=200_000)
def _first_sets(tiles, box):
    """Each set that can hold the first tile, with the tiles that it leaves. Dead ends are left out."""
    if not tiles or tiles[0] == JOKER:
        return ()
    splits = [(reading, without(tiles, reading.tiles)) for reading in sets_holding(tiles[0], tiles, box)]
    return tuple((reading.text, rest) for reading, rest in splits if not rest or _first_sets(rest, box))
