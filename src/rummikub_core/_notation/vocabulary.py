"""Which words are which colours and jokers, and how to advise someone who used another."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from unicodedata import normalize

from .._base.errors import RummikubError
from .._base.guards import printable, quote, require_choice, require_type, wrong_type
from .._base.wording import listed
from .._rules.box import Box
from .._tiles.codes import JOKER_CODE, JOKER_CODES, Code, number_of
from .._tiles.counts import count_of
from .._tiles.tile import COLOR_WORDS, COLORS, TEXTS, Color

BLUE, BLACK = COLORS.index(Color.BLUE), COLORS.index(Color.BLACK)

_LETTER = r"""[^0-9\s,|;\[\](){}'"`*=:_\-]"""
"""Anything that is not a digit or the notation's own punctuation may be part of a word, in whatever script."""
_JOKERS = {TEXTS[code]: code for code in JOKER_CODES} | dict.fromkeys(("joker", "wild", "*"), JOKER_CODE)
_COLORS = {word: COLORS.index(color) for word, color in COLOR_WORDS.items()}
_FEWEST_LETTERS = 3
_MOST_WORDS = 1_000
_LONGEST_WORD = 40


class Vocabulary:
    """Our words, and the caller's own on top of them. A colour is its place in the order of colours.

    `box` has the tiles that may be named. `game` is the box in play, which tells what a writer may have meant.
    """

    def __init__(self, box: Box, game: Box, colors: Mapping[str, str] | None) -> None:
        self.box, self.game = box, game
        self.most_jokers = sum(count_of(game.counts, code) for code in JOKER_CODES)
        self.most_copies = max(self.most_jokers, count_of(game.counts, game.run_codes[0][0]))
        pairs = (pair for faces in game.extra_sets for pair in pairwise(map(number_of, faces)))
        self.past_highest = game.highest if (game.highest, 1) in pairs else int(game.one_after_highest)
        """How many numbers may follow the highest in a set."""
        self._exact = {} if colors is None else _checked(colors)
        spellings = Counter(map(_fold, self._exact))
        self._own = {_fold(word): color for word, color in self._exact.items() if spellings[_fold(word)] == 1}
        self.own_colors = frozenset(self._exact.values())
        self.b_may_be_black = game.colors > BLACK and BLACK not in self.own_colors and "b" not in spellings

        phrases = sorted((word for word in self._exact if not re.fullmatch(f"{_LETTER}+", word)), key=len, reverse=True)
        word = "".join(f"{re.escape(phrase)}(?!{_LETTER})|" for phrase in phrases) + f"{_LETTER}+"
        self.word_pattern = re.compile(word, re.IGNORECASE)
        self._letter = lru_cache(maxsize=256)(self._color)

    def joker(self, word: str) -> Code | None:
        """Give the joker that a word names. Only ``j`` can be a colour as well."""
        folded = _fold(word)
        return _JOKERS[folded] if folded in _JOKERS and (folded == "j" or self._color(word) is None) else None

    def colors(self, word: str) -> tuple[int, ...]:
        """Give the colour of a word, or those of three or more letters, as in ``kro``. An unknown word has none."""
        if (color := self._color(word)) is not None:
            return (color,)
        if not _FEWEST_LETTERS <= len(word) <= len(COLORS):
            return ()
        colors = [color for letter in word if (color := self._letter(letter)) is not None]
        return tuple(colors) if len(set(colors)) == len(word) else ()  # with a colour twice it is a word, such as oro

    def _color(self, word: str) -> int | None:
        folded = _fold(word)
        return self._exact.get(normalize("NFKC", word), self._own.get(folded, _COLORS.get(folded)))

    def has_our_b(self, word: str) -> bool:
        """Say whether a word is ``b``, or several colours' letters with that one among them."""
        return word in ("b", "B") or (len(self.colors(word)) > 1 and "b" in word.lower())

    def starts_tile(self, line: str) -> bool:
        """Say whether a line starts with a colour or a joker."""
        word = self.word_pattern.match(line)
        return word is not None and (bool(self.colors(word[0])) or self.joker(word[0]) is not None)

    # Advice is spelt with these words and for this box, so that whoever follows it is not refused again.

    def spelling(self, color: int, but_not: str = "") -> str:
        """Give the shortest word for a colour that the caller has not taken for another."""
        unfit = ("j", but_not, "b" if self.b_may_be_black and BLUE in self.own_colors else "")
        words = [word for word in (*self._exact, *_COLORS) if self._color(word) == color and word.lower() not in unfit]
        return printable(min(words, key=len, default=COLORS[color]), _LONGEST_WORD)

    def example(self, color_word: str = "") -> str:
        """Write a tile that is in the box."""
        return f"{color_word or self.spelling(0)}{min(7, self.box.highest)}"

    def examples(self, number: int) -> str:
        """Write a tile in its short form and in its long one."""
        return f"{self.spelling(0)}{number} or {self._long_red()} {number}"

    def _long_red(self) -> str:
        return "red" if self._color("red") == 0 else self.spelling(0)

    def not_a_tile(self) -> str:
        """Say that some text is no tile, and show the main ways to write them."""
        red, number = self.spelling(0), min(7, self.box.highest)
        span = f"{red}{max(1, number - 3)}-{number - 1}"
        forms = f"{red}{number}, {number}{red} or {self._long_red()} {number}, {span} for a range"
        return f"is not a tile. Write {forms}{self.or_a_joker()}"

    def or_a_joker(self, gloss: str = " for a joker") -> str:
        """End a piece of advice with the joker, if the box has one."""
        return f", or j{gloss}" if count_of(self.box.counts, JOKER_CODE) else ""

    def or_wild(self, word: str) -> str:
        """Do the same only for ``w``, which may be meant as wild and not as white."""
        return self.or_a_joker() if word.lower() == "w" else ""

    def unknown(self, word: str) -> str:
        """Say that a word means nothing, and which words do. It never guesses which of them was meant."""
        choices = [f"{self.spelling(color)} for {COLORS[color]}" for color in range(self.game.colors)]
        advice = f"Write {listed(choices, 'or')}{self.or_a_joker()}"
        return f"has a word that is not known. {advice}. {self.how_to_map(word)}"

    @staticmethod
    def how_to_map(word: str) -> str:
        """Say how a word can be given a meaning."""
        word = printable(word, _LONGEST_WORD)
        ways = f"parse(text, colors={{'{word}': COLOUR}}) or --colors {word}=COLOUR"
        return f"If it is your own word for a colour, say which: {ways}"


def _checked(colors: Mapping[str, str]) -> dict[str, int]:
    if not isinstance(colors, Mapping):
        raise wrong_type("colors", "a mapping such as {'z': 'black'}", colors)
    if len(colors) > _MOST_WORDS:
        raise RummikubError(f"colors has more than {_MOST_WORDS} words")
    own: dict[str, int] = {}
    for typed, name in colors.items():
        word = normalize("NFKC", require_type(typed, str, "Each key of colors")).strip()
        if len(word) > _LONGEST_WORD or not re.fullmatch(f"{_LETTER}+([ _-]{_LETTER}+)*", word):
            rule = f"a letter or a word of up to {_LONGEST_WORD} letters, with no digits or punctuation"
            raise RummikubError(f"Each key of colors must be {rule}, not {quote(typed)}")
        color = require_choice(require_type(name, str, "Each value of colors"), _COLORS, "colour")
        if own.setdefault(word, color) != color:
            raise RummikubError(f"colors gives {quote(word)} two meanings")
    return own


def _fold(word: str) -> str:
    if word.isascii():
        return word.lower()
    # Going through capitals lets KIRMIZI meet its dotless small letters. U+FE0F only asks for an emoji's look.
    return normalize("NFKC", word).replace("\ufe0f", "").upper().casefold()
