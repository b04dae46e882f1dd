"""From the characters of one row to its tokens: numbers, jokers and colours, each with the gap before it."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from itertools import accumulate, pairwise

import attrs

from .._tiles.codes import JOKER_CODE, MAX_HIGHEST, MIRROR_CODE, Code, Mark, code_of, pinned
from .._tiles.tile import TEXTS
from .vocabulary import Vocabulary

LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"

# The gaps between two tokens, from the closest tie to the loosest.
# A link is ``_``, ``:`` or a hyphen with spaces. It can only tie a colour to its number.
NOTHING, LINK, HYPHEN, SPACE, COMMA = range(5)

_GAP = r"[\s,:_-]"
_EQUALS = rf"[^\S{LINE_BREAKS}]*=[^\S{LINE_BREAKS}]*"
_PARTS = re.compile(rf"({_GAP}*)((?:=|[^=]*[^=\s])?)(?:{_EQUALS}([0-9]+))?")
_COMMA = re.compile(f"[,{LINE_BREAKS}]")
_LONGEST_REMEMBERED = 500


class RowError(Exception):
    """What is wrong with a row, as the rest of a sentence that starts with the text from one token to another."""

    def __init__(self, problem: str, one: int = 0, other: int | None = None) -> None:
        super().__init__(problem)
        self.indexes = sorted((one, one if other is None else other))


@attrs.frozen
class Token:
    """A number, a joker or a colour."""

    gap: int
    """What lies before it."""
    word: str = ""
    number: int = 0
    joker: Mark | None = None
    colors: tuple[int, ...] = ()
    """What a colour word names. It may be several, as in ``kro10``."""


class Tokenizer:
    """Cuts rows into tokens. It remembers each token by its text, since the same few come again and again."""

    def __init__(self, words: Vocabulary) -> None:
        self._words = words
        word = rf"(?:{words.word_pattern.pattern}|[*'\"=])(?:{_EQUALS}[0-9]+)?"
        self._cut = re.compile(rf"{_GAP}*(?:[0-9]+|{word})|{_GAP}+", re.IGNORECASE).findall
        self._remembered = lru_cache(maxsize=4096)(self._token)
        self._j_is_a_color = bool(words.colors("j"))

    def tokens(self, row: str) -> list[Token]:
        """Read a row that has no space or comma at either end."""
        token = self._remembered if len(row) <= _LONGEST_REMEMBERED else cache(self._token)
        tokens: list[Token] = []
        try:
            tokens.extend(map(token, self._cut(row)))
        except RowError as error:
            raise RowError(str(error), len(tokens)) from None
        if tokens[0].gap:
            raise RowError(self._words.not_a_tile())
        if self._j_is_a_color:  # and so it is wherever a number is tied to it
            for index, (one, other) in enumerate(pairwise(tokens)):
                at = index if other.number else index + 1
                if other.gap < SPACE and (one.number or other.number) and tokens[at].joker == JOKER_CODE:
                    word = tokens[at].word
                    if colors := self._words.colors(word):
                        tokens[at] = Token(tokens[at].gap, word, colors=self._in_box(word, colors, at))
        return tokens

    def span(self, row: str, error: RowError) -> tuple[int, int]:
        """Find the characters that an error is about."""
        texts, (first, last) = self._cut(row), error.indexes
        ends = list(accumulate(map(len, texts)))
        return ends[first] - len(re.sub(r"^[\s,]+", "", texts[first])), ends[last]

    def _token(self, text: str) -> Token:
        parts = _PARTS.fullmatch(text)
        assert parts is not None
        between, word, pin = parts.groups()
        gap = _gap(between)
        if gap is None or not word:
            raise RowError(self._words.not_a_tile())
        if word[0] in "0123456789":
            return Token(gap, number=self._number(word))
        if (joker := self._words.joker(word)) is not None:
            return Token(gap, word, joker=self._joker(joker, pin))
        if not pin and (colors := self._words.colors(word)):
            return Token(gap, word, colors=self._in_box(word, colors))
        is_word = not pin and word.isprintable() and (word.isalpha() or not word.isascii())
        raise RowError(self._words.unknown(word) if is_word else self._words.not_a_tile())

    def _number(self, digits: str) -> int:
        number = int(digits.lstrip("0")[:3] or "0")  # three digits are already too many, and thousands would be slow
        box = self._words.box
        if 1 <= number <= box.highest:
            return number
        if 1 <= number <= MAX_HIGHEST:
            raise RowError(f"is not in this box: {box.lacks(code_of(0, number))}")
        raise RowError(f"is out of range: no number is below 1 or above {box.highest}")

    def _joker(self, code: Code, pin: str | None) -> Mark:
        if reason := self._words.box.lacks(code):
            raise RowError(f"is not in this box: {reason}")
        if pin and code == MIRROR_CODE:
            raise RowError(f"pins a mirror, which stands on no number. Write {TEXTS[code]}")
        return pinned(code, self._number(pin) if pin else 0)

    def _in_box(self, word: str, colors: tuple[int, ...], index: int = 0) -> tuple[int, ...]:
        words = self._words
        if reason := words.box.lacks(code_of(max(colors), 1)):
            advice = f"Write a tile like {words.example()}{wild}. " if (wild := words.or_wild(word)) else ""
            raise RowError(f"is not in this box: {reason}. {advice}{words.how_to_map(word)}", index)
        return colors


def _gap(between: str) -> int | None:
    """Say what kind of gap some spaces and punctuation are, if any."""
    if not between:
        return NOTHING
    if not (marks := "".join(between.replace(",", "").split())):
        return COMMA if _COMMA.search(between) else SPACE
    if len(marks) > 1 or _COMMA.search(between):
        return None
    return HYPHEN if between == "-" else LINK
