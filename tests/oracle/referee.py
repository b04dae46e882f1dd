"""A slow, literal reading of the rules: it tries every reading, colouring and tracing.

It must never import the library, or the two could share a mistake. A tile is its printed text, such as "r7" or "j",
and `rules` is any object with the attribute names of a Ruleset.
"""

from collections import Counter, namedtuple
from functools import cache, lru_cache
from itertools import combinations, permutations, product

from . import twist
from .twist import MIRROR, SPECIAL, kind

COLORS = "rbokgpwc"
JOKER = "j"
JOKER_CODES = ("joker_not_replaced", "joker_set_locked", "joker_not_in_new_set", "joker_needs_rack_tiles")
PASSED = len(JOKER_CODES)

# All that the possible sets depend on. Unlike `rules`, it is sure to be hashable.
Box = namedtuple("Box", "colors highest one_after_highest ordered_runs jokers_per_set extra_sets")

# `readings` is None unless the turn is legal, and `points` is None unless the code is initial_meld_too_low.
Verdict = namedtuple("Verdict", "codes readings points", defaults=(None, None))

# A reading in which each joker has its colours too. `jokers` lists each one's kind and faces, and `faces` counts the
# whole set's.
ColoredSet = namedtuple("ColoredSet", "is_group numbered jokers faces")

# One table joker's fate: its set and faces before, the index of its set after, and its faces there.
Trace = namedtuple("Trace", "source old_faces target new_faces retrieved")


class Reading(namedtuple("Reading", "is_run words value extra", defaults=[()])):
    """One way to read a row: its words in printed order, with every joker pinned, and the extra sets that it may be."""

    @property
    def is_group(self):
        return not self.is_run and not self.extra

    @property
    def tiles(self):
        return tuple(map(kind, self.words))

    @property
    def numbered(self):
        return tuple(word for word in self.words if not is_joker(word))

    @property
    def has_joker(self):
        return any(map(is_joker, self.words))

    @property
    def text(self):
        return " ".join(self.words)

    @property
    def identity(self):
        """What two sets share if they are the same: their tiles, with the jokers on the same numbers."""
        return tuple(sorted(self.words))


def box_of(rules):
    if isinstance(rules, Box):
        return rules
    return _box_of(Box(*(getattr(rules, field) for field in Box._fields[:-1]), ()), tuple(rules.house_rules))


@lru_cache(maxsize=1000)
def _box_of(box, house_rules):
    """Add the extra sets. A rule is shown only the box, and has to give each row as a list of tiles."""
    rows = [tuple(map(str, row)) for rule in house_rules if hasattr(rule, "extra_sets") for row in rule.extra_sets(box)]
    return box._replace(extra_sets=tuple(row for row in rows if not _readings_of(row, box)))


def is_joker(tile):
    return tile[0] == JOKER


def number(tile):
    return int(tile[1:])


def tiles_of(text):
    """The multiset of tiles in a table, row or rack. A pin is no part of a tile."""
    return Counter(map(kind, text.replace("|", " ").split()))


def rows_of(text):
    return [row.strip() for row in text.split("|") if row.strip()]


def includes(whole, part):
    return all(whole[item] >= count for item, count in part.items())


def without(tiles, taken):
    rest = list(tiles)
    for tile in taken:
        rest.remove(tile)
    return tuple(rest)


# Sets


def readings_of(row, rules):
    """Every reading of a row, in order of preference."""
    return _readings_of(tuple(row.split()), box_of(rules))


@lru_cache(maxsize=100_000)
def _readings_of(words, box):
    numbered = [word for word in words if not is_joker(word)]
    if len(words) < 3 or not numbered or len(words) - len(numbered) > (box.jokers_per_set or len(words)):
        return ()
    if not all(tile[0] in COLORS[: box.colors] and 1 <= number(tile) <= box.highest for tile in numbered):
        return ()
    found = twist_readings(words, box) if is_twist(words) else plain_readings(words, numbered, box)
    # The sort is stable. Runs come first, those that end with a 1 after the others, then a group, then extra sets.
    found = sorted(found, key=lambda reading: (-reading.value, not reading.is_run))
    return tuple(dict.fromkeys(merged(reading, box) for reading in found)) if box.extra_sets else tuple(found)


def is_twist(words):
    return any(kind(word) in SPECIAL for word in words)


@cache
def spans(box):
    """The numbers of each possible run, in order."""
    line = [*range(1, box.highest + 1), *([1] if box.one_after_highest else [])]
    every = [line[start:end] for end in range(len(line) + 1) for start in range(end - 2)]
    return [span for span in every if len(set(span)) == len(span)]


def run(color, span, wild):
    return Reading(True, tuple(f"j={n}" if n in wild else f"{color}{n}" for n in span), sum(span))


def group(numbered, jokers):
    n, held = number(numbered[0]), sorted(numbered, key=lambda tile: COLORS.index(tile[0]))
    return Reading(False, (*held, *[f"j={n}"] * jokers), n * (len(held) + jokers))


def extra(faces, numbered):
    words = tuple(face if face in numbered else f"j={number(face)}" for face in faces)
    return Reading(False, words, sum(map(number, faces)), (faces,))


def plain_readings(words, numbered, box):
    def lies_as(row, reading):
        return all(word in (laid, kind(laid)) for word, laid in zip(row, reading.words, strict=True))

    every = in_any_order(words, numbered, box)
    as_written = [each for each in every if each.is_group or lies_as(words, each)]
    if as_written or box.ordered_runs:
        return as_written
    return [each for each in every if lies_as(words[::-1], each)] or every


def in_any_order(words, numbered, box):
    """The runs, the group and the extra sets that have these tiles and these pins."""
    color, size = numbered[0][0], len(words)
    found = [
        run(color, span, [n for n in span if f"{color}{n}" not in numbered]) for span in spans(box) if len(span) == size
    ]
    if len(set(map(number, numbered))) == 1 and len(set(numbered)) == len(numbered) and size <= box.colors:
        found.append(group(numbered, size - len(numbered)))
    found += [extra(faces, numbered) for faces in box.extra_sets if len(faces) == size and numbered[0] in faces]
    needed = Counter(word for word in words if word != JOKER)
    return [each for each in found if includes(Counter(each.words), needed)]


def merged(reading, box):
    """Sets that differ only in their jokers' colours are one set, which lies as the first of them does."""
    alike = in_any_order(reading.words, reading.numbered, box)
    first = reading if reading.is_run else alike[0]
    return first._replace(extra=tuple(faces for each in alike for faces in each.extra))


def twist_readings(words, box):
    found = []
    for is_run, given in twist.ways_to_read(words, COLORS[: box.colors], box.highest):
        value = sum(number(face) for faces in given for face in faces if face != MIRROR)
        found.append(Reading(is_run, tuple(map(twist.pin, words, given)), value))
    return dict.fromkeys(found)


def sets_holding(tile, tiles, rules):
    """Every set that some of `tiles` can make with the numbered `tile`, which is one of them."""
    return [each for each in all_sets(tuple(sorted(tiles)), box_of(rules)) if tile in each.words]


@lru_cache(maxsize=1000)
def all_sets(tiles, box):
    """Every set that some of `tiles` can make. Of the orders of one set, only those that differ in faces are kept."""
    jokers, found = tiles.count(JOKER), []
    for color, span in product(COLORS[: box.colors], spans(box)):
        # A joker must fill each gap, and may also stand where the tile itself is at hand.
        gaps = [n for n in span if f"{color}{n}" not in tiles]
        for spare in range(jokers - len(gaps) + 1):
            chosen = combinations([n for n in span if n not in gaps], spare)
            found += [run(color, span, [*gaps, *each]) for each in chosen]
    for n, size in product(range(1, box.highest + 1), range(3, box.colors + 1)):
        at_hand = [f"{color}{n}" for color in COLORS[: box.colors] if f"{color}{n}" in tiles]
        for wild in range(min(jokers, size - 1) + 1):
            found += [group(held, wild) for held in combinations(at_hand, size - wild)]
    for faces in box.extra_sets:
        gaps = [face for face in faces if face not in tiles]
        for spare in range(jokers - len(gaps) + 1):
            chosen = combinations([face for face in faces if face in tiles], spare)
            found += [extra(faces, set(faces) - {*gaps, *each}) for each in chosen]
    found = dict.fromkeys(same for each in found for same in _readings_of(each.words, box)[:1])

    distinct = {}
    for row in dict.fromkeys(twist.rows_to_try(tiles, box.highest) if is_twist(tiles) else ()):
        for each in _readings_of(row, box):
            distinct.setdefault((each.identity, frozenset(way.jokers for way in colorings(each, box.colors))), each)
    return (*found, *distinct.values())


def missing_faces(numbered, colors):
    """The tiles that a group lacks."""
    every = [f"{color}{number(numbered[0])}" for color in COLORS[:colors]]
    return [face for face in every if face not in numbered]


@lru_cache(maxsize=100_000)
def colorings(reading, colors):
    numbered, jokers = reading.numbered, [word for word in reading.words if is_joker(word)]
    if is_twist(jokers):
        ways = twist.ways_to_read(reading.words, COLORS[:colors], highest=26)
        choices = [
            [faces for word, faces in zip(reading.words, given, strict=True) if is_joker(word)]
            for is_run, given in ways
            if is_run == reading.is_run
        ]
    elif not reading.is_group:
        choices = [[(face,) for face in faces if face not in numbered] for faces in reading.extra]
        choices += [[(numbered[0][0] + word[2:],) for word in jokers]] * reading.is_run
    else:
        choices = [[(face,) for face in each] for each in combinations(missing_faces(numbered, colors), len(jokers))]
    named = {tuple(sorted(zip(map(kind, jokers), map(tuple, map(sorted, each)), strict=True))) for each in choices}
    return [
        ColoredSet(
            reading.is_group, numbered, each, Counter([*numbered, *(face for _, faces in each for face in faces)])
        )
        for each in sorted(named)
    ]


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
    # The sort is stable, so of the tables that break fewest sets, the first in that order comes first.
    tables = list(product(*choices))
    if len(tables) > 1:
        tables.sort(key=lambda new: _broken(old, new))
    if not melded:
        if not rules.meld_then_play:
            return judge_initial_meld(old, tables, played, rules)
        points = most_points(played, rules)
        if points < rules.initial_meld:
            return Verdict(["initial_meld_too_low"], points=points)
    if not rules.rearranging:
        return next((accept(new) for new in tables if not _broken(old, new)), Verdict(["table_rearranged"]))
    return judge_jokers(old, tables, played, rules)


def accept(table):
    return Verdict([], [reading.text for reading in table])


def judge_initial_meld(old, tables, played, rules):
    laid = []
    for new in tables:
        if includes(Counter(each.identity for each in new), Counter(each.identity for each in old)):
            if not rules.opening_jokers and any(map(is_joker, played)):
                return Verdict(["initial_meld_has_joker"])
            laid.append(sum(reading.value for reading in new) - sum(reading.value for reading in old))
            if laid[-1] >= rules.initial_meld:
                return accept(new)
    return Verdict(["initial_meld_too_low"], points=max(laid)) if laid else Verdict(["initial_meld_uses_table"])


def most_points(played, rules):
    """The most that sets made from some of the played tiles are worth together, towards an initial meld."""
    usable = [tile for tile in played.elements() if rules.opening_jokers or not is_joker(tile)]
    return _most_points(tuple(sorted(usable)), box_of(rules))


@lru_cache(maxsize=10_000)
def _most_points(stock, box):
    sets = [(each, Counter(each.tiles)) for each in all_sets(stock, box)]

    @cache
    def best(tiles):
        tile, held = next((tile for tile in tiles if not is_joker(tile)), None), Counter(tiles)
        if tile is None or len(tiles) < 3:
            return 0
        fitting = [each for each, needs in sets if tile in needs and includes(held, needs)]
        used = [each.value + best(without(tiles, each.tiles)) for each in fitting]
        return max([best(without(tiles, [tile])), *used])

    return best(stock)


def broken(before, after, rules):
    """How many sets of one table the other breaks. Each row takes its preferred reading."""
    return _broken(*([readings_of(row, rules)[0] for row in rows_of(table)] for table in (before, after)))


def _broken(old, new):
    def fewest(sets, rooms):
        if not sets:
            return 0
        first, *rest = sets
        least = len(sets)
        for index, room in enumerate(rooms):
            if least and includes(room, first):
                least = min(least, fewest(rest, [*rooms[:index], room - first, *rooms[index + 1 :]]))
        return least if least <= 1 else min(least, 1 + fewest(rest, rooms))

    return fewest([Counter(each.words) for each in old], [Counter(each.words) for each in new])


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
    def of_one_kind(wanted):
        sources, targets = (
            [(i, faces) for i, each in enumerate(table) for joker, faces in each.jokers if joker == wanted]
            for table in (before, after)
        )
        for chosen in permutations(targets, len(sources)):
            fates = []
            for source, target in zip(sources, chosen, strict=True):
                # A joker that kept its faces may still be called retrieved.
                options = (False, True) if source[1] == target[1] else (True,)
                fates.append([Trace(*source, *target, retrieved) for retrieved in options])
            yield from product(*fates)

    for parts in product(*map(of_one_kind, (JOKER, *SPECIAL))):
        yield [trace for part in parts for trace in part]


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
            if rules.joker_both_colors and home.is_group and (len(home.numbered), len(home.jokers)) == (2, 1):
                # "Both" assumes four colours; in any other box it is every colour that the group lacks.
                needed += missing_faces(home.numbered, rules.colors)
            else:
                needed += trace.old_faces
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
            others = home.faces - Counter(trace.new_faces)
            rivals = [old for old in before if MIRROR in old.faces or MIRROR not in home.faces]
            if any(includes(others, old.faces) and holders(after, old) <= holders(before, old) for old in rivals):
                return False
    return True


def enough_rack_tiles(after, tracing, countable, count):
    choices = []
    for target in {trace.target for trace in tracing if trace.retrieved}:
        rack_jokers = len(after[target].jokers) - sum(trace.target == target for trace in tracing)
        choices.append(combinations(after[target].numbered + (JOKER,) * rack_jokers, count))
    # The sets choose together, so that no played tile counts twice.
    return any(includes(countable, Counter(tile for pick in picks for tile in pick)) for picks in product(*choices))


# Scores


def rack_total(rack, melded, rules):
    tiles = tiles_of(rack)
    if not melded:
        # Without meld_then_play a first play is a meld and nothing else; with it, the meld's own sets are a play too.
        if rules.could_meld_penalty is not None and most_points(tiles, rules) >= max(rules.initial_meld, 1):
            return rules.could_meld_penalty
        if rules.unmelded_penalty is not None:
            return rules.unmelded_penalty
    return sum(rules.joker_penalty if is_joker(tile) else number(tile) for tile in tiles.elements())


def scores(racks, rules, melded=None):
    """Each seat's score for a round that ended with these racks. Without `melded`, everyone has melded."""
    totals = [rack_total(*seat, rules) for seat in zip(racks, melded or [True] * len(racks), strict=True)]
    sizes = [tiles_of(rack).total() for rack in racks]
    ranks = [(size > 0, total if size else 0, size) for total, size in zip(totals, sizes, strict=True)]
    winners = [seat for seat, rank in enumerate(ranks) if rank == min(ranks)]
    spared = min(totals) if all(sizes) and rules.blocked_scoring == "differences" else 0
    result = [0 if seat in winners else spared - total for seat, total in enumerate(totals)]
    share, odd = divmod(-sum(result), len(winners))
    for place, seat in enumerate(winners):
        result[seat] = share + (place < odd)
    return result
