"""What each edition makes of a move, as lines of words and links. Sphinx and the manual's referee both show these."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from .._base.guards import printable
from .._rules.assumptions import TOPICS, other_guesses
from .._rules.editions import EDITIONS
from .._rules.ruleset import Ruleset
from .._validation.opinions import IMPOSSIBLE, Judge, compare

_LONGEST_TEXT = 400


class Term(NamedTuple):
    """Words that a page shows in a way of their own, such as a link."""

    kind: Literal["verdict", "edition", "violation", "assumption"]
    text: str
    field: str = ""
    """The ``Ruleset`` field that an assumption is about."""


Words: TypeAlias = Sequence[str | Term]


class Line(NamedTuple):
    """One paragraph of a verdict."""

    kind: Literal["own", "reason", "others", "assumed"]
    words: Words


def verdict_lines(judge: Judge, editions: Mapping[str, Ruleset], *, melded: bool = True) -> list[Line]:
    """Give the first edition's answer, then each different answer of the others, then what they assume."""
    (own, (edition, *agreeing)), *others = compare(judge, editions).items()
    presets = [name for name, rules in editions.items() if rules == EDITIONS.get(name)]

    def where(names: list[str], all_of_them: str) -> Words:
        complete = len(presets) == len(EDITIONS) and set(names) == set(presets) - {edition}
        return [all_of_them] if complete else _names(names)

    manner = " in " if melded else " as an initial meld in "
    lines = [Line("own", [Term("verdict", own.word), manner, *_names([edition])])]
    lines += [Line("reason", _reason(*reason)) for reason in own.reasons]
    if agreeing:
        lines.append(Line("others", ["The same in ", *where(agreeing, "every edition"), "."]))
    for opinion, names in others:
        there = where(names, "every other edition" if edition in presets else "every edition")
        reasons = [part for reason in opinion.reasons for part in (" ", *_reason(*reason))]
        lines.append(Line("others", [Term("verdict", opinion.word), " in ", *there, ".", *reasons]))
    return lines + _assumptions(judge, presets)


def _assumptions(judge: Judge, presets: list[str]) -> list[Line]:
    groups: dict[tuple[str, ...], list[str]] = {}
    for name in presets:
        if fields := _doubts(judge, name):
            groups.setdefault(fields, []).append(name)
    lines = []
    for fields, names in groups.items():
        topics = [Term("assumption", TOPICS[field], field) for field in fields]
        rests_on = " this depends on an assumed rule: " if len(fields) == 1 else " this depends on assumed rules: "
        lines.append(Line("assumed", ["In ", *_names(names), rests_on, *_listed(topics), "."]))
    return lines


def _doubts(judge: Judge, preset: str) -> tuple[str, ...]:
    """Find the assumed fields for which another value gives another answer."""
    opinion = judge(EDITIONS[preset])
    doubted: tuple[str, ...] = ()
    for fields, rules in other_guesses(preset):
        if set(fields).isdisjoint(doubted):
            other = judge(rules)
            if other.gist != opinion.gist and other.word != IMPOSSIBLE:
                doubted += fields
    return doubted


def _reason(sentence: str, code: str) -> Words:
    words = printable(sentence, _LONGEST_TEXT).removesuffix(".")
    return [f"{words} (", Term("violation", printable(code, _LONGEST_TEXT)), ")."] if code else [f"{words}."]


def _names(editions: Sequence[str]) -> Words:
    return _listed([Term("edition", printable(name, _LONGEST_TEXT)) for name in editions])


def _listed(terms: Sequence[Term]) -> Words:
    """Join terms as a sentence does: "a, b and c"."""
    joined: list[str | Term] = [terms[0]]
    for place, term in enumerate(terms[1:], 2):
        joined += [" and " if place == len(terms) else ", ", term]
    return joined
