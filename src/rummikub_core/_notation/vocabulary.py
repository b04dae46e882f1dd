"""Which words are which colours and jokers, and how to advise someone who used another."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from unicodedata import normalize

from .._base.errors import RummikubError
from .._base.guards import printable, quote, require_choice, require_type, wrong_type
from .._base.wording import listed
from .._rules.box import Box
from .._tiles.codes import JOKER_CODE, JOKER_CODES, Code
from .._tiles.counts import count_of
from .._tiles.tile import COLOR_WORDS, COLORS, TEXTS

LETTER = r"""[^0-9\s,|;\[\](){}'"`*=:_\-]"""
"""Anything that is not a digit or the notation's own punctuation may be part of a word, in whatever script."""

_JOKERS = {TEXTS[code]: code for code in JOKER_CODES} | dict.fromkeys(("joker", "wild", "*"), JOKER_CODE)
_COLORS = {word: COLORS.index(color) for word, color in COLOR_WORDS.items()}
_FEWEST_LETTERS = 3
_MOST_WORDS = 1_000
_LONGEST_WORD = 40


class Vocabulary:
    """Our words, and the caller's own on top of them. A colour is its place in the order of colours."""

    def __init__(self, box: Box, colors: Mapping[str, str] | None) -> None:
        self._box = box
        self._exact = {} if colors is None else _checked(colors)
        self.has_own = bool(self._exact)
        spellings = Counter(map(_fold, self._exact))
        self._own = {_fold(word): color for word, color in self._exact.items() if spellings[_fold(word)] == 1}
        self.phrases = [word for word in self._exact if not re.fullmatch(f"{LETTER}+", word)]
        """The caller's words that have a space or a hyphen in them."""

    def joker(self, word: str, *, numbered: bool = False) -> Code | None:
        """Give the joker that a word names. Where ``j`` is also a colour, it is that only when it is `numbered`."""
        folded = _fold(word)
        is_color = self.color(word) is not None and (numbered or folded != "j")
        return None if is_color else _JOKERS.get(folded)

    def color(self, word: str) -> int | None:
        """Give the colour that a word names."""
        folded = _fold(word)
        return self._exact.get(normalize("NFKC", word), self._own.get(folded, _COLORS.get(folded)))

    def colors(self, word: str) -> tuple[int, ...]:
        """Give the colour of a word, or those of three or more letters, as in ``kro``. An unknown word has none."""
        if (color := self.color(word)) is not None:
            return (color,)
        return self._letters(word) if len(word) >= _FEWEST_LETTERS else ()

    def starts_tile(self, line: str) -> bool:
        """Say whether the first word of a line is a colour or a joker, or the start of one."""
        word = line.split()[0]
        opens_phrase = any(_fold(line).startswith(_fold(phrase)) for phrase in self.phrases)
        return opens_phrase or bool(self.colors(word)) or self.joker(word) is not None

    def _letters(self, word: str) -> tuple[int, ...]:
        colors = [color for letter in word if (color := self.color(letter)) is not None]
        return tuple(colors) if len(colors) == len(word) else ()

    # Advice is spelt with these words and for this box, so that whoever follows it is not refused again.

    def spelling(self, color: int) -> str:
        """Give the shortest word for a colour that the caller has not taken for another."""
        words = [word for word in (*self._exact, *_COLORS) if self.color(word) == color and word.lower() != "j"]
        return printable(min(words, key=len, default=COLORS[color]), _LONGEST_WORD)

    def example(self, color_word: str = "") -> str:
        """Write a tile that is in the box."""
        return f"{color_word or self.spelling(0)}{min(7, self._box.highest)}"

    def long_example(self) -> str:
        """Write the same tile with its colour's name."""
        return self.example(f"{'red' if self.color('red') == 0 else self.spelling(0)} ")

    def forms(self) -> str:
        """Show the main ways to write tiles."""
        red, number = self.spelling(0), min(7, self._box.highest)
        span = f"{red}{max(1, number - 3)}-{number - 1}"
        return f"Write {self.example()}, {number}{red} or {self.long_example()}, {span} for a range{self.or_a_joker()}"

    def or_a_joker(self, gloss: str = " for a joker") -> str:
        """End a piece of advice with the joker, if the box has one."""
        return f", or j{gloss}" if count_of(self._box.counts, JOKER_CODE) else ""

    def unknown(self, word: str, *, alone: bool) -> str:
        """Say that a word is no colour, and what it may have been meant as. One `alone` may be a joker."""
        in_box = range(self._box.colors)
        meant = [color for color in in_box if _abbreviates(_fold(word), COLORS[color])]
        choices = [f"{self.spelling(color)} for {COLORS[color]}" for color in meant or in_box[:4]]
        if (letters := self._letters(word)) and max(letters) in in_box:
            both = " ".join(self.example(self.spelling(color)) for color in letters)
            choices = [*choices[: len(meant)], f"{both} for two tiles"]
        advice = f"Write {listed(choices, 'or')}"
        if meant and len(choices) > 1:
            return f"is ambiguous. {advice}"
        if alone:
            return f"is not a tile or a colour that is known. {advice}{self.or_a_joker()}"
        return f"has no colour that is known. {advice}"

    @staticmethod
    def how_to_map(word: str) -> str:
        """Say how a word can be given a meaning."""
        word = printable(word, _LONGEST_WORD)
        return f"If it is your own word, map it: parse(text, colors={{'{word}': 'orange'}}) or --colors {word}=orange"


def _checked(colors: Mapping[str, str]) -> dict[str, int]:
    if not isinstance(colors, Mapping):
        raise wrong_type("colors", "a mapping such as {'z': 'black'}", colors)
    if len(colors) > _MOST_WORDS:
        raise RummikubError(f"colors has more than {_MOST_WORDS} words")
    own: dict[str, int] = {}
    for typed, name in colors.items():
        word = normalize("NFKC", require_type(typed, str, "Each key of colors")).strip()
        if len(word) > _LONGEST_WORD or not re.fullmatch(f"{LETTER}+([ _-]{LETTER}+)*", word):
            rule = f"a letter or a word of up to {_LONGEST_WORD} letters, with no digits or punctuation"
            raise RummikubError(f"Each key of colors must be {rule}, not {quote(typed)}")
        color = require_choice(require_type(name, str, "Each value of colors"), _COLORS, "colour")
        if own.setdefault(word, color) != color:
            raise RummikubError(f"colors gives {quote(word)} two meanings")
    return own


@lru_cache(maxsize=256)
def _fold(word: str) -> str:
    # Going through capitals lets KIRMIZI meet its dotless small letters. U+FE0F only asks for an emoji's look.
    return normalize("NFKC", word).replace("\ufe0f", "").upper().casefold()


def _abbreviates(word: str, name: str) -> bool:
    """Say whether a word is a name with letters left out, as ``blk`` is."""
    letters = iter(name)
    return word[:1] == name[0] and all(letter in letters for letter in word)
