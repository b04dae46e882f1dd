"""Text as people type it. `reader` reads the printed form by itself, and loads this for anything else.

The text is read in a plainer copy, without its quotes and lookalike characters. That is cut into rows, which `grammar`
turns into tiles. A refusal quotes the text as it was typed.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from unicodedata import normalize

from .._base.errors import NotationError
from .._base.guards import quote
from .._rules.box import Box
from .._tiles.codes import Marks
from .grammar import Row
from .tokens import LINE_BREAKS, RowError, Tokenizer
from .vocabulary import BLACK, BLUE, Vocabulary

_BARS = r"|;\[\](){}"
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | {"\u3001": ",", "\ufeff": ""}
)
_QUOTED = re.compile("'[^']*'|\"[^\"]*\"")
_NUMBER_OR_JOKER = re.compile(r"(?:\b(?:j[dcm]?|joker|wild)\b|\*)(?:\s*=\s*[0-9]+)?|[0-9]+", re.IGNORECASE)
_PAIR = re.compile(rf"[(\[{{](?:[^0-9,{_BARS}]+,\s*[0-9]+\s*|\s*[0-9]+\s*,[^0-9,{_BARS}]+)[)\]}}]")
_ROW = re.compile(rf"[^\s,{_BARS}](?:[^{_BARS}]*[^\s,{_BARS}])?")
_ROW_IN_A_LINE = re.compile(rf"[^\s,{_BARS}](?:[^{_BARS}{LINE_BREAKS}]*[^\s,{_BARS}])?")
_EDGE = re.compile(rf"[\s,'\"{_BARS}]")
_LONGEST_REMEMBERED = 200


class TypedReader:
    """Reads text in one vocabulary."""

    def __init__(self, box: Box, game: Box, colors: Mapping[str, str] | None) -> None:
        self.words = Vocabulary(box, game, colors)
        self._tokenizer = Tokenizer(self.words)
        self._remembered = lru_cache(maxsize=4096)(self._row)  # from one turn to the next, most rows stay

    def rows(self, typed: str, is_table: bool, loose_in: str | None) -> list[Marks]:
        """Read the rows of a text. Line breaks and commas can separate rows only in a table.

        `loose_in` names the input if its tiles are in no set, and so take no pins.
        """
        text, by_line = _plain(typed), is_table
        if "'" in text or '"' in text:
            # In a list as a program prints it, the brackets say where the sets are and line breaks are only layout.
            by_line = is_table and not text.lstrip().startswith("[")
            text = _QUOTED.sub(self._without_quotes, text)
        if "," in text:
            text = _PAIR.sub(_as_one_tile, text)
        rows: list[Marks] = []
        for row in (_ROW_IN_A_LINE if by_line else _ROW).finditer(text):
            read = self._remembered if len(row[0]) <= _LONGEST_REMEMBERED else self._row
            try:
                rows += read(row[0], is_table, loose_in)
            except RowError as error:
                start, end = self._tokenizer.span(row[0], error)
                raise _refusal(typed, text, row.start() + start, row.start() + end, str(error)) from None
        return rows

    def _row(self, row: str, is_table: bool, loose_in: str | None) -> list[Marks]:
        return Row(self._tokenizer.tokens(row), self.words, loose_in).read(is_table)

    def _without_quotes(self, quoted: re.Match[str]) -> str:
        """Quotes around one tile mean nothing. Around several they hold a set, as brackets do."""
        inside = quoted[0][1:-1]
        return f"[{inside}]" if len(_NUMBER_OR_JOKER.findall(inside)) > 1 else f" {inside} "

    def require_b_is_blue(self, texts: Iterable[str]) -> None:
        """Refuse the texts of one input if they have a ``b`` that may mean black.

        It may if the writer has another word for blue, and none for black.
        """
        words, typed = self.words, " ".join(texts)
        text = _plain(typed)
        if not words.b_may_be_black or not (BLUE in words.own_colors or "blue" in text.lower()):
            return
        used = set(words.word_pattern.findall(text))
        with_b = set(filter(words.has_our_b, used))
        others = {color for word in used - with_b for color in words.colors(word)} | words.own_colors
        if with_b and BLUE in others and not any(BLACK in words.colors(word) for word in used):
            first = next(word for word in words.word_pattern.finditer(text) if word[0] in with_b)
            advice = f"Write {words.spelling(BLUE, 'b')} for blue or {words.spelling(BLACK)} for black"
            problem = f"could be blue or black, since blue also has another spelling here. {advice}"
            raise _refusal(typed, text, *first.span(), f"{problem}. {words.how_to_map('b')}")


def _plain(typed: str) -> str:
    """Replace each character by itself, so that `_refusal` can find its way back."""
    return typed.replace("`", "'") if typed.isascii() else "".join(map(_plain_character, typed))


@lru_cache(maxsize=1024)
def _plain_character(char: str) -> str:
    return normalize("NFKC", char).translate(_LOOKALIKES)


def _as_one_tile(pair: re.Match[str]) -> str:
    """Turn ``(red, 7)`` into ``red: 7`` between spaces, which has the same length."""
    return " " + re.sub(r"\s", " ", pair[0][1:-1]).replace(",", ":") + " "


def _refusal(typed: str, text: str, start: int, end: int, problem: str) -> NotationError:
    """Refuse the whole words around a stretch of the plain copy, as they were typed."""
    while start and not _EDGE.match(text, start - 1):
        start -= 1
    end = edge.start() if (edge := _EDGE.search(text, end)) else len(text)
    origins = [index for index, char in enumerate(typed) for _ in _plain_character(char)]
    part = typed[origins[start] : origins[end - 1] + 1].rstrip(",")
    return NotationError(f"{quote(part)} {problem}", part)
