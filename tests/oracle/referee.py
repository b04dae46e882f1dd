"""A slow, literal reading of the rules for sets and turns: it tries every reading, colouring and tracing.

It must never import the library, or the two could share a mistake. A tile is its printed text, such as "r7" or "j",
and `rules` is any object with the attribute names of a Ruleset.
"""

from collections import Counter, namedtuple
from functools import cache, lru_cache
from itertools import combinations, permutations, product

COLORS = "rbokgpwc"
JOKER = "j"
JOKER_CODES = ("joker_not_replaced", "joker_set_locked", "joker_not_in_new_set", "joker_needs_rack_tiles")
PASSED = len(JOKER_CODES)

# `readings` is None unless the turn is legal, and `points` is None unless the code is initial_meld_too_low.
Verdict = namedtuple("Verdict", "codes readings points", defaults=(None, None))

# A reading in which each joker has a colour too. `jokers` lists their faces, and `faces` counts the whole set's.
ColoredSet = namedtuple("ColoredSet", "is_run numbered jokers faces")

# One table joker's fate: its set and face before, the index of its set after, and its face there.
Trace = namedtuple("Trace", "source old_face target new_face retrieved")


class Reading(namedtuple("Reading", "is_run numbered joker_numbers")):
    """One way to read a row. Both tuples are in printed order, so equal sets are equal readings."""

    @property
    def value(self):
        return sum(map(number, self.numbered)) + sum(self.joker_numbers)

    @property
    def tiles(self):
        return self.numbered + (JOKER,) * len(self.joker_numbers)

    @property
    def text(self):
        words = [(number(tile), tile) for tile in self.numbered] + [(n, f"j={n}") for n in self.joker_numbers]
        return " ".join(word for _, word in (sorted(words) if self.is_run else words))


def number(tile):
    return int(tile[1:])


def tiles_of(text):
    """The multiset of tiles in a table, row or rack. A pin is no part of a tile."""
    return Counter(word.partition("=")[0] for word in text.replace("|", " ").split())


def rows_of(text):
    return [row.strip() for row in text.split("|") if row.strip()]


def includes(whole, part):
    return all(whole[item] >= count for item, count in part.items())


# Sets


def readings_of(row, rules):
    """Every reading of a row, in order of preference."""
    return _readings_of(row, rules.colors, rules.highest)


@lru_cache(maxsize=100_000)
def _readings_of(row, colors, highest):
    words = row.split()
    numbered = [word for word in words if word[0] != JOKER]
    pins = Counter(int(word[2:]) for word in words if word.startswith("j="))
    if len(words) < 3 or not numbered:
        return ()
    if not all(tile[0] in COLORS[:colors] and 1 <= number(tile) <= highest for tile in numbered):
        return ()

    color, first = numbered[0][0], number(numbered[0])
    as_written, reordered = [], []
    for start in range(1, highest - len(words) + 2):
        span = range(start, start + len(words))
        held = tuple(f"{color}{n}" for n in span if f"{color}{n}" in numbered)
        gaps = tuple(n for n in span if f"{color}{n}" not in numbered)
        if len(held) == len(numbered) and includes(Counter(gaps), pins):
            in_place = all(word in (f"{color}{n}", JOKER, f"j={n}") for word, n in zip(words, span, strict=True))
            (as_written if in_place else reordered).append(Reading(True, held, gaps))

    one_number = {*map(number, numbered), *pins} == {first}
    if one_number and len(set(numbered)) == len(numbered) and len(words) <= colors:
        held = tuple(sorted(numbered, key=lambda tile: COLORS.index(tile[0])))
        as_written.append(Reading(False, held, (first,) * (len(words) - len(numbered))))

    return tuple(sorted(as_written or reordered, key=lambda reading: (reading.value, reading.is_run), reverse=True))


def sets_holding(tile, tiles, rules):
    """Every set that some of `tiles` can make with the numbered `tile`, which is one of them."""
    color, n, jokers = tile[0], number(tile), tiles.count(JOKER)

    for start, end in product(range(1, n + 1), range(n, rules.highest + 1)):
        span = range(start, end + 1)
        if not 3 <= len(span) <= len(tiles):
            continue
        # A joker must fill each gap, and may also stand where the tile itself is at hand.
        gaps = [m for m in span if f"{color}{m}" not in tiles]
        optional = [m for m in span if m != n and m not in gaps]
        for spare in range(jokers - len(gaps) + 1):
            for chosen in combinations(optional, spare):
                wild = tuple(sorted([*gaps, *chosen]))
                yield Reading(True, tuple(f"{color}{m}" for m in span if m not in wild), wild)

    at_hand = [f"{c}{n}" for c in COLORS[: rules.colors] if f"{c}{n}" in tiles]
    for size in range(3, rules.colors + 1):
        for wild in range(min(jokers, size - 1) + 1):
            for held in combinations(at_hand, size - wild):
                if tile in held:
                    yield Reading(False, held, (n,) * wild)


def without(tiles, taken):
    rest = list(tiles)
    for tile in taken:
        rest.remove(tile)
    return tuple(rest)


def missing_faces(numbered, colors):
    """The tiles that a group lacks."""
    every = [f"{color}{number(numbered[0])}" for color in COLORS[:colors]]
    return [face for face in every if face not in numbered]


@lru_cache(maxsize=100_000)
def colorings(reading, colors):
    if reading.is_run:
        choices = [tuple(f"{reading.numbered[0][0]}{n}" for n in reading.joker_numbers)]
    else:
        choices = combinations(missing_faces(reading.numbered, colors), len(reading.joker_numbers))
    return [ColoredSet(reading.is_run, reading.numbered, faces, Counter(reading.numbered + faces)) for faces in choices]


def colored_tables(table, rules):
    return product(*(colorings(reading, rules.colors) for reading in table))


# Turns


def judge(before, after, rack, melded, rules):
    """The verdict of stages 1 to 3 on a turn given as texts."""
    old = [readings_of(row, rules)[0] for row in rows_of(before)]
    choices = [readings_of(row, rules) for row in rows_of(after)]
    tiles_before, tiles_after = tiles_of(before), tiles_of(after)
    played = tiles_after - tiles_before

    codes = []
    if not all(choices):
        codes.append("invalid_set")
    if not includes(tiles_after, tiles_before):
        codes.append("table_tile_missing")
    if not includes(tiles_of(rack), played):
        codes.append("tile_not_on_rack")
    if not played and not codes:
        codes.append("nothing_played")
    if codes:
        return Verdict(sorted(codes))

    # product() varies the last row fastest, which is the order of preference with earlier rows first.
    tables = product(*choices)
    if not melded:
        if not rules.meld_then_play:
            return judge_initial_meld(old, tables, rules)
        points = most_points(played, rules)
        if points < rules.initial_meld:
            return Verdict(["initial_meld_too_low"], points=points)
    return judge_jokers(old, tables, played, rules)


def accept(table):
    return Verdict([], [reading.text for reading in table])


def judge_initial_meld(old, tables, rules):
    laid = []
    for new in tables:
        if includes(Counter(new), Counter(old)):
            laid.append(sum(reading.value for reading in new) - sum(reading.value for reading in old))
            if laid[-1] >= rules.initial_meld:
                return accept(new)
    return Verdict(["initial_meld_too_low"], points=max(laid)) if laid else Verdict(["initial_meld_uses_table"])


def most_points(played, rules):
    """The most that sets made from some of the played tiles are worth together."""

    @cache
    def best(tiles):
        tile = next((tile for tile in tiles if tile != JOKER), None)
        if tile is None or len(tiles) < 3:
            return 0
        used = [each.value + best(without(tiles, each.tiles)) for each in sets_holding(tile, tiles, rules)]
        return max([best(without(tiles, [tile])), *used])

    return best(tuple(sorted(played.elements())))


def judge_jokers(old, tables, played, rules):
    furthest = 0
    for new in tables:
        for before, after in product(colored_tables(old, rules), colored_tables(new, rules)):
            for tracing in tracings(before, after):
                furthest = max(furthest, checks_passed(before, after, tracing, played, rules))
                if furthest == PASSED:
                    return accept(new)
    return Verdict([JOKER_CODES[furthest]])


def tracings(before, after):
    sources = [(i, face) for i, each in enumerate(before) for face in each.jokers]
    targets = [(i, face) for i, each in enumerate(after) for face in each.jokers]
    for chosen in permutations(targets, len(sources)):
        fates = []
        for source, target in zip(sources, chosen, strict=True):
            # A joker that kept its face may still be called retrieved.
            options = (False, True) if source[1] == target[1] else (True,)
            fates.append([Trace(*source, *target, retrieved) for retrieved in options])
        yield from product(*fates)


def checks_passed(before, after, tracing, played, rules):
    needed = replacements(before, tracing, rules)
    if not replaced(needed, after, played, rules):
        return 0
    if rules.joker_locks_set and not locked_sets_only_grew(before, after, tracing):
        return 1
    if rules.joker_needs_new_set and not leavers_in_new_sets(before, after, tracing):
        return 2
    countable = played - needed if rules.joker_release == "rack" else played
    if rules.joker_rack_tiles and not enough_rack_tiles(after, tracing, countable, rules.joker_rack_tiles):
        return 3
    return PASSED


def replacements(before, tracing, rules):
    needed = []
    for trace in tracing:
        if trace.retrieved:
            home = before[trace.source]
            if rules.joker_both_colors and not home.is_run and (len(home.numbered), len(home.jokers)) == (2, 1):
                # "Both" assumes four colours; in any other box it is every colour that the group lacks.
                needed += missing_faces(home.numbered, rules.colors)
            else:
                needed.append(trace.old_face)
    return Counter(needed)


def replaced(needed, after, played, rules):
    if rules.joker_release == "rack":
        return includes(played, needed)
    if rules.joker_release == "rack_or_table":
        return includes(Counter(tile for each in after for tile in each.numbered), needed)
    assert rules.joker_release == "free"
    return True


def locked_sets_only_grew(before, after, tracing):
    moves = {(trace.source, trace.target) for trace in tracing if not trace.retrieved}
    if len(moves) != len({source for source, _ in moves}):
        return False  # the staying jokers of one set were parted
    needs = {}
    for source, target in moves:
        needs[target] = needs.get(target, Counter()) + before[source].faces
    return all(includes(after[target].faces, faces) for target, faces in needs.items())


def leavers_in_new_sets(before, after, tracing):
    def holders(table, old):
        return sum(includes(each.faces, old.faces) for each in table)

    for trace in tracing:
        home = after[trace.target]
        if trace.retrieved or set(home.numbered).isdisjoint(before[trace.source].numbered):
            others = home.faces - Counter([trace.new_face])
            if any(includes(others, old.faces) and holders(after, old) <= holders(before, old) for old in before):
                return False
    return True


def enough_rack_tiles(after, tracing, countable, count):
    choices = []
    for target in {trace.target for trace in tracing if trace.retrieved}:
        rack_jokers = len(after[target].jokers) - sum(trace.target == target for trace in tracing)
        choices.append(combinations(after[target].numbered + (JOKER,) * rack_jokers, count))
    # The sets choose together, so that no played tile counts twice.
    return any(includes(countable, Counter(tile for pick in picks for tile in pick)) for picks in product(*choices))
