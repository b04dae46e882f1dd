"""Tiles as people type them. `notation` reads the printed form by itself, and loads this for anything else.

The text is cut into rows, and each row into tokens: colours, numbers and jokers. Then each number is given the colour
that it belongs to, and last the hyphens between tiles are read as ranges or as lists.
"""

from __future__ import annotations

import enum
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from unicodedata import normalize

import attrs

from .._base.errors import NotationError
from .._base.guards import quote
from .._rules.box import Box
from .._tiles.codes import MIRROR_CODE, Code, Mark, Marks, code_of, pinned
from .._tiles.counts import MAX_TILES, count_of
from .._tiles.tile import TEXTS
from .vocabulary import LETTER, Vocabulary

_BARS = r"|;\[\](){}"
_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | {"\u3001": ",", "\ufeff": ""}
)
_QUOTED = re.compile("'[^']*'|\"[^\"]*\"")
_PAIR = re.compile(rf"[(\[{{](?:[^0-9,{_BARS}]+,\s*[0-9]+\s*|\s*[0-9]+\s*,[^0-9,{_BARS}]+)[)\]}}]")
_PIN = rf"(?:[^\S{_LINE_BREAKS}]*=[^\S{_LINE_BREAKS}]*(?P<pin>[0-9]+))?"
_COMMA = re.compile(f"[,{_LINE_BREAKS}]")
_LONGEST_REMEMBERED = 200
_EDGE = re.compile(rf"[\s,'\"{_BARS}]")


class _Gap(enum.IntEnum):
    """What lies between two tokens, from the closest tie to the loosest."""

    NOTHING = 0
    LINK = 1
    """``_``, ``:`` or a hyphen with spaces, which can only tie a colour to its number."""
    HYPHEN = 2
    SPACE = 3
    COMMA = 4


@attrs.define
class _Token:
    """A number, a joker, or else a colour."""

    start: int
    end: int
    gap: _Gap
    """What comes before it."""
    word: str
    number: int = 0
    joker: Mark | None = None
    colors: tuple[int, ...] = ()
    """A colour word's own, or those that a number has been given."""
    owner: _Token | None = None
    """The colour word that a number belongs to."""

    @property
    def is_color(self) -> bool:
        return not self.number and self.joker is None

    @property
    def marks(self) -> list[Mark]:
        return [code_of(color, self.number) for color in self.colors] if self.joker is None else [self.joker]


class TypedText:
    """One text. It is read in a plainer copy, but a refusal quotes it as it was typed."""

    def __init__(self, typed: str, words: Vocabulary, box: Box, loose_in: str | None) -> None:
        """`loose_in` names the input if its tiles are in no set, and so take no pins."""
        self._typed, self._words, self._box, self._loose_in = typed, words, box, loose_in
        phrases = "".join(f"{re.escape(each)}(?!{LETTER})|" for each in sorted(words.phrases, key=len, reverse=True))
        self._token = re.compile(rf"(?P<digits>[0-9]+)|(?P<word>{phrases}{LETTER}+|\*){_PIN}|['\"=]", re.IGNORECASE)
        text = typed.translate(_LOOKALIKES) if typed.isascii() else "".join(map(_plain, typed))
        # In a list as a program prints it, the brackets say where the sets are and line breaks are only layout.
        self._is_listing = text.lstrip().startswith("[") and _QUOTED.search(text) is not None
        self._text = _PAIR.sub(_as_one_tile, _QUOTED.sub(self._without_quotes, text))

    def rows(self, *, by_line: bool) -> Iterator[Marks]:
        """Read the tiles between each two separators of sets, which may include line breaks."""
        separators = _BARS + (_LINE_BREAKS if by_line and not self._is_listing else "")
        for row in re.finditer(rf"[^\s,{separators}][^{separators}]*", self._text):
            known = self._whole_words(row[0])
            yield self.read(*row.span()) if known is None else known

    def read(self, start: int, end: int) -> Marks:
        """Read one row."""
        tokens = self._tokens(start, end)
        self._share_colors(tokens)
        marks: list[Mark] = []
        for chain in self._chains(tokens):
            marks += self._marks_of(chain)
            if len(marks) > MAX_TILES:  # the caller will refuse it, so the rest is wasted work
                break
        return tuple(marks)

    def _whole_words(self, row: str) -> Marks | None:
        """Read the usual short row from memory, if each word of it stands by itself as ``R4-6`` and ``7b`` do."""
        if len(row) > _LONGEST_REMEMBERED or self._words.has_own or "'" in row or '"' in row:
            return None
        marks: Marks = ()
        for word in row.replace(",", " ").split():
            if (known := _whole_word(word, self._box, self._loose_in)) is None:
                return None
            marks += known
        return marks

    def _without_quotes(self, quoted: re.Match[str]) -> str:
        """Quotes around one tile mean nothing. Around several they hold a set, as brackets do."""
        inside = quoted[0][1:-1]
        tiles = [token for token in self._token.finditer(inside) if not self._words.colors(token[0])]
        return f"[{inside}]" if len(tiles) > 1 else f" {inside} "

    # From characters to tokens

    def _tokens(self, start: int, end: int) -> list[_Token]:
        found = list(self._token.finditer(self._text, start, end))
        edges = [start, *(edge for match in found for edge in match.span()), end]
        gaps = [self._gap(*span) for span in zip(edges[::2], edges[1::2], strict=True)]
        for gap, index in (gaps[0], start), (gaps[-1], edges[-2]):
            if gap in (_Gap.LINK, _Gap.HYPHEN):
                raise self._stray(index)
        tokens = [_Token(*match.span(), gap, match["word"] or "") for match, gap in zip(found, gaps, strict=False)]
        for index, (token, match) in enumerate(zip(tokens, found, strict=True)):
            # The gaps to the numbers on either side of it.
            sides = [
                gaps[max(at, index)] for at in (index - 1, index + 1) if 0 <= at < len(found) and found[at]["digits"]
            ]
            self._identify(token, match, min(sides, default=_Gap.COMMA))
        for token, match in zip(tokens, found, strict=True):  # after the words, whose faults say more
            if match["digits"]:
                token.number = self._number(match["digits"], token)
        return tokens

    def _gap(self, start: int, end: int) -> _Gap:
        between = self._text[start:end]
        if not between:
            return _Gap.NOTHING
        if not (marks := "".join(between.replace(",", "").split())):
            return _Gap.COMMA if _COMMA.search(between) else _Gap.SPACE
        if len(marks) > 1 or _COMMA.search(between):
            raise self._stray(start)
        return _Gap.HYPHEN if between == "-" else _Gap.LINK

    def _identify(self, token: _Token, match: re.Match[str], to_number: _Gap) -> None:
        """Say which joker or colour a word is. `to_number` is the gap to the nearest number beside it."""
        if match["digits"]:
            return
        joker = self._words.joker(token.word, numbered=to_number < _Gap.SPACE and not match["pin"])
        if joker is not None:
            token.joker = self._joker(joker, token, match["pin"], to_number)
        elif not match["pin"] and (colors := self._words.colors(token.word)):
            token.colors = colors
        elif match["pin"] or not token.word.isprintable() or (token.word.isascii() and not token.word.isalpha()):
            raise self._not_a_tile(token, token)
        else:
            problem = self._words.unknown(token.word, alone=to_number >= _Gap.SPACE)
            raise self._refusal(token, token, f"{problem}. {self._words.how_to_map(token.word)}")

    def _joker(self, code: Code, token: _Token, pin: str | None, to_number: _Gap) -> Mark:
        name = TEXTS[code]
        if reason := self._box.lacks(code):
            raise self._refusal(token, token, f"is not in this box: {reason}")
        if to_number < _Gap.HYPHEN:
            if not count_of(self._box.counts, code):
                raise self._not_a_tile(token, token)
            can_pin = self._loose_in is None and code != MIRROR_CODE
            or_pinned = f", or {name}={min(5, self._box.highest)} to pin it to a number" if can_pin else ""
            raise self._refusal(token, token, f"is not a tile. Write {name} for a joker{or_pinned}")
        if pin and code == MIRROR_CODE:
            raise self._refusal(token, token, f"pins a mirror, which stands on no number. Write {name}")
        number = self._number(pin, token) if pin else 0
        if number and self._loose_in:
            problem = f"pins a joker, which has a number only in a set. In {self._loose_in}, write {name}"
            raise self._refusal(token, token, problem)
        return pinned(code, number)

    def _number(self, digits: str, token: _Token) -> int:
        number = int(digits.lstrip("0")[:3] or "0")  # three digits are already too many, and thousands would be slow
        if 1 <= number <= self._box.highest:
            return number
        if self._around(token.start, token.end) in TEXTS:  # a tile of a larger box
            raise self._refusal(token, token, f"is not in this box: {self._box.lacks(code_of(0, number))}")
        raise self._refusal(token, token, f"is out of range: no number is below 1 or above {self._box.highest}")

    # From tokens to tiles

    def _share_colors(self, tokens: list[_Token]) -> None:
        """Give each number its colour. Jokers are no obstacle: ``red 4 j 6``."""
        stretch: list[_Token] = []
        gaps: list[_Gap] = []
        gap = _Gap.NOTHING
        for token in tokens:
            gap = max(gap, token.gap)
            if token.joker is None:
                if token.is_color and stretch and stretch[-1].is_color:
                    self._share_in(stretch, gaps)
                    stretch, gaps = [], []
                stretch.append(token)
                gaps.append(gap)
                gap = _Gap.NOTHING
        if stretch:
            self._share_in(stretch, gaps)

    def _share_in(self, tokens: list[_Token], gaps: list[_Gap]) -> None:
        """Share out colours that have numbers between them. `gaps` has what lies before each token.

        A colour takes the numbers on one side of it, and every number needs a colour. So up to some place the colours
        come before their numbers, and from there on after them: ``red 4 5 blue 6, 7 8 black``.
        """
        last = len(tokens) - 1
        places = [0] if tokens[0].number else []
        if tokens[-1].number:
            places = [] if places else [last + 1]
        elif not places:
            places = [at for at in range(1, last) if tokens[at - 1].number and tokens[at].number]
        # A colour that is closer to one of its neighbours belongs to that one.
        inner = [at for at in range(1, last) if tokens[at].is_color]
        low = max([at for at in inner if gaps[at + 1] < gaps[at]], default=-1)
        high = min([at for at in inner if gaps[at] < gaps[at + 1]], default=last + 2)
        places = [at for at in places if low < at < high]
        if not places:
            if tokens[0].number:
                raise self._left_over(tokens[0 if low >= 0 else -1])
            raise self._left_over(tokens[0 if tokens[-1].is_color and last and gaps[1] > gaps[-1] else -1])
        if len(places) > 1:
            loosest = max(gaps[at] for at in places)
            places = [at for at in places if gaps[at] == loosest]
        if len(places) > 1:
            raise self._undecided(tokens, places[0])
        for side in tokens[: places[0]], tokens[places[0] :][::-1]:
            owner = None
            for token in side:
                if token.is_color:
                    owner = token
                elif owner:
                    token.owner, token.colors = owner, owner.colors

    def _chains(self, tokens: list[_Token]) -> Iterator[list[_Token]]:
        """Gather the numbers and jokers that hyphens join. Most chains have just one."""
        opening = {id(token.owner) for token in tokens if token.owner and token.owner.start < token.start}
        chain: list[_Token] = []
        for before, token in zip([None, *tokens], tokens, strict=False):
            starts_tile = id(token) in opening if token.is_color else id(before) not in opening
            if before and starts_tile and token.gap != _Gap.HYPHEN:
                beside_joker = token.joker is not None or before.joker is not None
                if token.gap == _Gap.LINK or (token.gap == _Gap.NOTHING and beside_joker):
                    raise self._not_a_tile(before, token)
                yield chain
                chain = []
            if not token.is_color:
                chain.append(token)
        yield chain

    def _marks_of(self, chain: list[_Token]) -> list[Mark]:
        for token in chain:
            if token.owner:
                self._require_in_box(token.owner, token)
        first, last = chain[0], chain[-1]
        if len(chain) > 1 and any(len(token.colors) > 1 for token in chain):
            raise self._not_a_tile(first, last)
        if len(chain) == 2:
            return self._range(first, last)
        for one, other in pairwise(chain):
            if one.colors and one.colors == other.colors and abs(other.number - one.number) > 1 and other.number != 1:
                color, (low, high) = self._words.spelling(one.colors[0]), sorted((one.number, other.number))
                advice = f"Write {color}{low}-{high} for a range, or {color}{low} {color}{high} for two tiles"
                raise self._refusal(first, last, f"could be a range or a list. {advice}")
        return [mark for token in chain for mark in token.marks]

    def _require_in_box(self, color: _Token, number: _Token) -> None:
        if reason := self._box.lacks(code_of(max(color.colors), 1)):
            raise self._refusal(color, number, f"is not in this box: {reason}. {self._words.how_to_map(color.word)}")

    def _range(self, first: _Token, last: _Token) -> list[Mark]:
        if not first.colors or first.colors != last.colors:
            raise self._not_a_tile(first, last)
        (color,) = first.colors
        if last.number < first.number:
            forward = f"{self._words.spelling(color)}{last.number}-{first.number}"
            raise self._refusal(first, last, f"is a backward range. Write {forward}")
        return [code_of(color, number) for number in range(first.number, last.number + 1)]

    # Refusals

    def _left_over(self, token: _Token) -> NotationError:
        """Refuse a number that has no colour, or a colour that has no number."""
        words, around = self._words, self._around(token.start, token.end)
        if any(map(str.isalpha if token.number else str.isdigit, around)):
            return self._not_a_tile(token, token)
        if token.number:
            advice = f"Write a tile like {words.example()} or {words.long_example()}"
            return self._refusal(token, token, f"has no colour. {advice}")
        in_box = max(token.colors) < self._box.colors
        advice = f"Write a tile like {words.example(token.word if in_box else '')}"
        if token.word.lower() == "w":  # it may be meant as wild
            advice += words.or_a_joker()
        return self._refusal(token, token, f"is a colour with no number. {advice}")

    def _undecided(self, tokens: list[_Token], at: int) -> NotationError:
        """Refuse a number that lies between two colours, either of which could have it."""
        number = tokens[at]
        rivals = [next(token for token in side if token.is_color) for side in (tokens[at::-1], tokens[at:])]
        for color in rivals:  # or the advice would be refused in turn
            self._require_in_box(color, color)
        one, other = (f"{self._words.spelling(token.colors[0])}{number.number}" for token in rivals)
        return self._refusal(number, number, f"could have the colour before it or after it. Write {one} or {other}")

    def _stray(self, start: int) -> NotationError:
        """Refuse the first hyphen or link from this place on."""
        at = next(at for at in range(start, len(self._text)) if self._text[at] in "-_:")
        token = _Token(at, at + 1, _Gap.NOTHING, "")
        return self._not_a_tile(token, token)

    def _not_a_tile(self, one: _Token, other: _Token) -> NotationError:
        return self._refusal(one, other, f"is not a tile. {self._words.forms()}")

    def _refusal(self, one: _Token, other: _Token, problem: str) -> NotationError:
        text = self._around(min(one.start, other.start), max(one.end, other.end))
        return NotationError(f"{quote(text)} {problem}", text)

    def _around(self, start: int, end: int) -> str:
        """Give the whole words around a stretch of the plain copy, as they were typed."""
        while start and not _EDGE.match(self._text, start - 1):
            start -= 1
        end = edge.start() if (edge := _EDGE.search(self._text, end)) else len(self._text)
        origins = [index for index, char in enumerate(self._typed) for _ in _plain(char)]
        return self._typed[origins[start] : origins[end - 1] + 1].rstrip(",")


@lru_cache(maxsize=1024)
def _whole_word(word: str, box: Box, loose_in: str | None) -> Marks | None:
    try:
        return TypedText(word, Vocabulary(box, None), box, loose_in).read(0, len(word)) if word.isascii() else None
    except NotationError:
        return None


def _plain(char: str) -> str:
    return normalize("NFKC", char).translate(_LOOKALIKES)


def _as_one_tile(pair: re.Match[str]) -> str:
    """Turn ``(red, 7)`` into ``,red: 7,``, which has the same length."""
    return "," + re.sub(r"\s", " ", pair[0][1:-1]).replace(",", ":") + ","
