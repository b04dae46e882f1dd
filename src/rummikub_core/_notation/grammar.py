"""From the tokens of one row to its tiles. Whatever could be read in two ways is refused.

Each number is given the colour that it belongs to, then the hyphens between tiles are read as ranges or as lists, and
last the tiles are laid. A token is known by its index in the row.
"""

from __future__ import annotations

from itertools import pairwise

from .._base.wording import counted
from .._tiles.codes import DOUBLE_CODE, MIRROR_CODE, Mark, Marks, code_in, is_joker, number_of, pin_in
from .._tiles.counts import count_of
from .._tiles.tile import TEXTS
from .tokens import COMMA, HYPHEN, LINK, NOTHING, SPACE, RowError, Token
from .vocabulary import Vocabulary

_FEWEST_IN_A_SET = 3
_LONGEST_ADVICE = 26
_JOKER_WIDTHS = {DOUBLE_CODE: 2, MIRROR_CODE: -1}  # after a mirror, the same number comes again


class Row:
    """The text between two separators of sets. `loose_in` names the input if its tiles take no pins."""

    __slots__ = ("_leading", "_loose_in", "_owners", "_tokens", "_words")

    def __init__(self, tokens: list[Token], words: Vocabulary, loose_in: str | None) -> None:
        self._tokens, self._words, self._loose_in = tokens, words, loose_in
        self._owners: dict[int, int] = {}
        """The colour that each number belongs to."""
        self._leading: set[int] = set()
        """The colours that come before their numbers."""

    def read(self, split_at_commas: bool) -> list[Marks]:
        """Give the tiles. They are several rows if commas may split them, and every part is long enough for a set."""
        links = self._share_colors()
        marks, commas = self._lay(self._ranges(links) if links else {})
        if split_at_commas and commas:
            parts = [marks[start:end] for start, end in pairwise([0, *commas, len(marks)]) if start < end]
            if min(map(len, parts)) >= _FEWEST_IN_A_SET:
                return parts
        return [marks]

    # Which colour each number has

    def _share_colors(self) -> list[int]:
        """Cut the row wherever two colours meet, and share out each part's. Jokers are no obstacle: ``red 4 j 6``.

        Returns the tokens that come after a hyphen or a link.
        """
        part: list[int] = []
        gaps: list[int] = []
        links = []
        gap, after_color = NOTHING, False
        for index, token in enumerate(self._tokens):
            if NOTHING < token.gap < SPACE:
                links.append(index)
            if token.gap > gap:
                gap = token.gap
            if token.joker is None:
                if after_color and token.colors:
                    self._share_in(part, gaps)
                    part, gaps = [], []
                part.append(index)
                gaps.append(gap)
                gap, after_color = NOTHING, not token.number
        if part:
            self._share_in(part, gaps)
        return links

    def _share_in(self, part: list[int], gaps: list[int]) -> None:
        """Share out colours that have numbers between them. `gaps` has what lies before each token of the part.

        A colour takes the numbers on one side of it, and every number needs a colour. So up to some place the colours
        come before their numbers, and from there on after them: ``red 4 5 blue 6, 7 8 black``.
        """
        tokens, owners, end = self._tokens, self._owners, len(part)
        # A colour that is closer to one of its neighbours belongs to that one, which puts bounds on the place.
        low, high = 0, end + 1
        for at in range(1, end - 1):
            if gaps[at] != gaps[at + 1] and tokens[part[at]].colors:
                low, high = (at, high) if gaps[at] > gaps[at + 1] else (low, min(at, high))
        starts_with_number, ends_with_number = tokens[part[0]].number, tokens[part[-1]].number
        if starts_with_number and (low or ends_with_number):
            raise self._left_over(part[0 if low else -1])
        if ends_with_number and high < end:
            raise self._left_over(part[-1])
        place = 0 if starts_with_number else end if ends_with_number else self._turning_place(part, gaps, low, high)
        for index in part[:place]:
            if tokens[index].colors:
                self._leading.add(owner := index)
            else:
                owners[index] = owner
        for index in reversed(part[place:]):
            if tokens[index].colors:
                owner = index
            else:
                owners[index] = owner

    def _turning_place(self, part: list[int], gaps: list[int], low: int, high: int) -> int:
        """Find the loosest gap between two numbers, in a part that starts and ends with a colour."""
        tokens = [self._tokens[index] for index in part]
        places = [at for at in range(low + 1, min(high, len(part))) if tokens[at - 1].number and tokens[at].number]
        if not places:
            raise self._left_over(part[0 if len(part) > 1 and gaps[1] > gaps[-1] else -1])
        for color, number in (part[0], part[1]), (part[-1], part[-2]):
            if abs(color - number) > 1:  # it may be meant for the joker between them: red 4 5 joker black
                raise self._left_over(color)
        place = max(places, key=gaps.__getitem__)
        if any(gaps[at] == gaps[place] for at in places if at != place):
            rivals = [next(token for token in side if token.colors) for side in (tokens[place::-1], tokens[place:])]
            one, other = (f"{color.word}{tokens[place].number}" for color in rivals)
            raise RowError(f"could have the colour before it or after it. Write {one} or {other}", part[place])
        return place

    # What the hyphens mean

    def _ranges(self, links: list[int]) -> dict[int, int]:
        """Gather the chains of tiles that hyphens join. Returns the first number of each range, by its last."""
        tokens, leading = self._tokens, self._leading
        chains: list[list[int]] = []
        for index in links:
            before, after = tokens[index - 1], tokens[index]
            if index - 1 in leading or (after.colors and index not in leading):
                continue  # it ties a colour to its number
            if after.gap == LINK:
                raise self._touching(index)
            one, other = index - 2 if before.colors else index - 1, index + 1 if after.colors else index
            if chains and chains[-1][-1] == one:
                chains[-1].append(other)
            else:
                chains.append([one, other])
        ranges = {}
        for chain in chains:
            if len(chain) > 2:
                self._require_a_list(chain)
            else:
                self._require_a_range(*chain)
                ranges[chain[1]] = chain[0]
        return ranges

    def _require_a_range(self, first: int, last: int) -> None:
        tokens, owners = self._tokens, self._owners
        low, high = tokens[first].number, tokens[last].number
        colors = tokens[owners.get(first, first)].colors
        if len(colors) != 1 or colors != tokens[owners.get(last, last)].colors:
            raise RowError(self._words.not_a_tile(), first, last)
        if tokens[first].gap == HYPHEN and owners[first] == owners[last] < first:
            or_range = f", or {self._tile(first)}-{high} for a range" if low < high else ""
            advice = f"Write {self._tile(first)} for one tile{or_range}"
            raise RowError(f"could be one tile with the number of its copy. {advice}", first, last)
        if low >= high:
            raise RowError(self._no_range(first, low, high), first, last)

    def _require_a_list(self, chain: list[int]) -> None:
        """Refuse three or more tiles with hyphens between them if any two of them could be the ends of a range."""
        colors: tuple[int, ...] = ()
        number = 0
        for index in chain:
            colors_before, colors = colors, self._tokens[self._owners.get(index, index)].colors
            number_before, number = number, self._tokens[index].number
            if len(colors) > 1:
                raise RowError(self._words.not_a_tile(), chain[0], chain[-1])
            follows = abs(number - number_before) == 1 or (number == 1 and number_before >= self._words.game.highest)
            if colors and colors == colors_before and not follows:
                advice = f"Write {' '.join(map(self._tile, chain[:_LONGEST_ADVICE]))} for these tiles alone"
                raise RowError(f"could hold a range, so name each tile. {advice}", chain[0], chain[-1])

    # From tokens to tiles

    def _lay(self, ranges: dict[int, int]) -> tuple[Marks, list[int]]:
        """Give the tiles, and the places among them where there are commas."""
        tokens, owners, runs = self._tokens, self._owners, self._words.box.run_codes
        marks: list[Mark] = []
        commas = []
        for index, token in enumerate(tokens):
            if token.gap == COMMA:
                commas.append(len(marks))
            if token.number:
                start = tokens[ranges[index]].number if index in ranges else token.number - 1
                for color in tokens[owners[index]].colors:
                    marks += runs[color][start : token.number]
            elif token.joker is not None:
                self._require_clear_joker(index, marks, ranges)
                marks.append(token.joker)
        return tuple(marks), commas

    def _require_clear_joker(self, index: int, laid: list[Mark], ranges: dict[int, int]) -> None:
        """Refuse a joker with a bare number beside it that could be its own number, or a count."""
        tokens, joker = self._tokens, self._tokens[index]
        assert joker.joker is not None
        if self._loose_in and pin_in(joker.joker):
            advice = f"In {self._loose_in}, write {self._tile(index)}"
            raise RowError(f"pins a joker, which has a number only in a set. {advice}", index)
        before, after = index - 1, index + 1
        if index and joker.gap < COMMA:
            if joker.gap == NOTHING:
                raise self._touching(index)
            count = tokens[before].number
            could_count = 0 < count <= self._words.most_jokers and self._is_bare(before) and before not in ranges
            if could_count and not self._continues(laid[-_LONGEST_ADVICE:-1], count):
                jokers = f"{' '.join([self._tile(index)] * count)} for {counted(count, 'joker')}"
                both = f"{self._tile(before)} {self._tile(index)} for two tiles"
                raise RowError(f"could be a count. Write {jokers}, or {both}", before, index)
        if after < len(tokens) and tokens[after].gap < COMMA:
            if tokens[after].gap == NOTHING:
                raise self._touching(after)
            number = tokens[after].number
            is_bare = number and self._is_bare(after) and ranges.get(after + 1) != after
            if is_bare and not self._continues([*laid[-_LONGEST_ADVICE:], joker.joker], number):
                both, alone = f"{self._tile(index)} {self._tile(after)}", self._pinned(joker.joker, number)
                advice = f"Write {both} for two tiles, or {alone} for the joker alone"
                raise RowError(f"could be two tiles, a count, or a joker and its number. {advice}", index, after)

    def _is_bare(self, index: int) -> bool:
        return abs(self._owners[index] - index) > 1

    def _continues(self, marks: list[Mark], number: int) -> bool:
        """Say whether a number is the next in the run that some tiles end with, with any jokers in their places."""
        codes, distance = map(code_in, reversed(marks)), 1
        for last in codes:
            if not is_joker(last):
                break
            distance += _JOKER_WIDTHS.get(last, 1)
        else:
            return False
        game, rise, step_before = self._words.game, number - number_of(last), last - next(codes, last)
        if rise + game.highest == distance and number <= self._words.past_highest:
            return number == 1 or step_before == 1  # r13 * 2 is no run
        if rise == distance:
            return not rise or step_before != -1
        return rise == -distance and step_before != 1 and number > self._words.most_copies  # nor is r4 * 2

    # Advice uses the writer's own word for a colour, and keeps the order of the tiles wherever that matters.

    def _tile(self, index: int) -> str:
        token = self._tokens[index]
        if token.joker is None:
            return f"{self._tokens[self._owners[index]].word}{token.number}"
        return self._pinned(token.joker, pin_in(token.joker))

    def _pinned(self, joker: Mark, number: int) -> str:
        """Write a joker with a number, if it may have one here."""
        code = code_in(joker)
        return f"{TEXTS[code]}={number}" if number and not self._loose_in and code != MIRROR_CODE else TEXTS[code]

    def _no_range(self, index: int, start: int, end: int) -> str:
        """Say what to write for a range that does not go up."""
        word, game = self._tokens[self._owners[index]].word, self._words.game
        if start == end:
            return f"is a range of one. Write {word}{end}, or {word}{end} {word}{end} for two tiles"
        down = [f"{word}{number}" for number in range(start, end - 1, -1)]
        around = [f"{word}{number}" for number in (start, *range(start + 1, game.highest + 1), *range(1, end + 1))]
        advice = " ".join(down)
        if len(around) < len(down) or end <= self._words.past_highest:
            advice = f"{' '.join(around)} for a run past the highest number, or {advice} for one that goes down"
        elif all(token.joker is None for token in self._tokens):  # turning the range would move a joker
            advice = f"{word}{end}-{start}"
        return f"is a backward range. Write {advice}"

    def _touching(self, index: int) -> RowError:
        """Refuse a token that is too close to the one before it."""
        joker, number = self._tokens[index - 1].joker, self._tokens[index].number
        if joker is None or not number or not count_of(self._words.box.counts, code_in(joker)):
            return RowError(self._words.not_a_tile(), index - 1, index)
        alone, pin = self._pinned(joker, 0), self._pinned(joker, number)
        or_pinned = "" if pin == alone else f", or {pin} to pin it to a number"
        return RowError(f"is not a tile. Write {alone} for a joker{or_pinned}", index - 1, index)

    def _left_over(self, index: int) -> RowError:
        """Refuse a number that has no colour, or a colour that has no number."""
        tokens, token = self._tokens, self._tokens[index]
        for at in index, index + 1:
            if 0 < at < len(tokens) and tokens[at].gap < SPACE and not (tokens[at - 1].number and tokens[at].number):
                return self._touching(at)
        if token.number:
            return RowError(f"has no colour. Write a tile like {self._words.examples(token.number)}", index)
        advice = f"Write a tile like {self._words.example(token.word)}{self._words.or_wild(token.word)}"
        return RowError(f"is a colour with no number. {advice}", index)
