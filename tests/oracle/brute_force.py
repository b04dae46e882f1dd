"""Every legal play of a small position, found by showing the referee every possible table."""

from collections import Counter
from functools import lru_cache
from itertools import combinations

from .referee import all_sets, box_of, broken, includes, is_joker, judge, number, tiles_of, without


def legal_plays(before, rack, melded, rules, max_broken=None):
    """The set of distinct non-empty legal plays, each a sorted tuple of tile texts."""
    return {
        play
        for play, tables in _legal_tables(before, rack, melded, rules)
        if any(max_broken is None or broken(before, after, rules) <= max_broken for after in tables)
    }


def fewest_broken(before, rack, melded, rules):
    """Each legal play, with the fewest sets that a legal table of it breaks."""
    found = {
        play: min((broken(before, after, rules) for after in tables), default=None)
        for play, tables in _legal_tables(before, rack, melded, rules)
    }
    return {play: count for play, count in found.items() if count is not None}


def all_tables(tiles, rules):
    """Each table of exactly these tile texts, once, with every joker pinned."""
    return _all_tables(tiles, tiles, rules)


def _legal_tables(before, rack, melded, rules):
    """Each choice of rack tiles, with an iterator over its legal tables."""
    on_table = list(tiles_of(before).elements())
    in_hand = sorted(tiles_of(rack).elements())
    for play in {play for size in range(1, len(in_hand) + 1) for play in combinations(in_hand, size)}:
        tables = _all_tables([*on_table, *play], on_table + in_hand, rules)
        yield play, (after for after in tables if not judge(before, after, rack, melded, rules).codes)


def _all_tables(tiles, stock, rules):
    # Lowest first and jokers last: the lowest tile has the fewest sets to join.
    tiles = tuple(sorted(tiles, key=lambda tile: (rules.highest + 1 if is_joker(tile) else number(tile), tile)))
    for rows in _tables(tiles, tuple(sorted(stock)), box_of(rules)):
        yield " | ".join(rows)


def _tables(tiles, stock, box, least=""):
    if not tiles:
        yield ()
    for row, rest in _first_sets(tiles, stock, box):
        # The sets that hold copies of one tile come in a fixed order, or each table would come more than once.
        if row >= least:
            for rows in _tables(rest, stock, box, row if rest[:1] == tiles[:1] else ""):
                yield (row, *rows)


@lru_cache(maxsize=200_000)
def _first_sets(tiles, stock, box):
    """Each set that can hold the first tile, with the tiles that it leaves. Dead ends are left out."""
    if not tiles or is_joker(tiles[0]):
        return ()
    held = Counter(tiles)
    fitting = [each for each, needs in _sets_holding(tiles[0], stock, box) if includes(held, needs)]
    splits = [(each.text, without(tiles, each.tiles)) for each in fitting]
    return tuple((row, rest) for row, rest in splits if not rest or _first_sets(rest, stock, box))


@lru_cache(maxsize=10_000)
def _sets_holding(tile, stock, box):
    return [(each, Counter(each.tiles)) for each in all_sets(stock, box) if tile in each.words]
