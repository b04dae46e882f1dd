"""What each edition makes of an example, as paragraphs of a page."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .._base.guards import printable
from .._rules.editions import EDITIONS
from .._rules.ruleset import Ruleset
from .._rules.violations import Violation
from ._editions import TOPICS, other_guesses

_OPTIONAL = "rummikub_optional"
_IMPOSSIBLE = "Impossible"
_LONGEST_TEXT = 400


class Opinion(NamedTuple):
    """One edition's answer."""

    word: str
    """Such as "Legal"."""
    reasons: tuple[tuple[str, str], ...] = ()
    """Each is a sentence and its violation code, which may be empty."""

    @classmethod
    def of(cls, violations: Iterable[Violation]) -> Opinion:
        """Call a move legal, or illegal for these reasons."""
        reasons = tuple((each.message, str(each.code)) for each in violations)
        return cls("Illegal" if reasons else "Legal", reasons)

    @classmethod
    def impossible(cls, reason: str) -> Opinion:
        """Say that the position cannot arise."""
        return cls(_IMPOSSIBLE, ((reason, ""),))

    @property
    def gist(self) -> tuple[str, frozenset[str]]:
        """What two editions must share to agree. They may word one code differently."""
        return self.word, frozenset(code or sentence for sentence, code in self.reasons)


Judge: TypeAlias = Callable[[Ruleset], Opinion]


def verdicts(judge: Judge, editions: Mapping[str, Ruleset], manner: str = "") -> nodes.container:
    """Give the first edition's answer, then each different answer of the others, then what they assume."""
    opinions = {name: judge(rules) for name, rules in editions.items()}
    (edition, own), *others = opinions.items()
    groups: dict[Opinion, list[str]] = {own: []}
    for name, opinion in others:
        groups.setdefault(own if opinion.gist == own.gist else opinion, []).append(name)
    agreeing = groups.pop(own)
    presets = [name for name, rules in editions.items() if rules == EDITIONS.get(name)]

    def where(names: list[str], all_of_them: str) -> Sequence[str | nodes.Node]:
        complete = len(presets) == len(EDITIONS) and set(names) == set(presets) - {edition}
        return [all_of_them] if complete else _names(names)

    lines = [_line("rummikub-own", _badge(own), f"{manner} in ", *_names([edition]))]
    lines += [_line("rummikub-reason", *_reason(*reason)) for reason in own.reasons]
    if agreeing:
        lines.append(_line("rummikub-others", "The same in ", *where(agreeing, "every edition"), "."))
    for opinion, names in groups.items():
        there = where(names, "every other edition" if edition in presets else "every edition")
        reasons = [part for reason in opinion.reasons for part in (nodes.Text(" "), *_reason(*reason))]
        lines.append(_line("rummikub-others", _badge(opinion), " in ", *there, ".", *reasons))
    lines += _assumptions({name: _doubts(judge, name, opinions[name]) for name in presets})
    return nodes.container("", *lines, classes=["rummikub-verdict"])


def leave_unlinked(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, content: nodes.TextElement
) -> nodes.TextElement | None:
    """Show a code or an edition as plain text, without a warning, in a project that has no label for it."""
    return content if node.get(_OPTIONAL) else None


def _doubts(judge: Judge, preset: str, opinion: Opinion) -> tuple[str, ...]:
    """Find the assumed fields for which another value gives another answer."""
    doubted: tuple[str, ...] = ()
    for fields, rules in other_guesses(preset):
        if set(fields).isdisjoint(doubted):
            other = judge(rules)
            if other.gist != opinion.gist and other.word != _IMPOSSIBLE:
                doubted += fields
    return doubted


def _assumptions(doubts: Mapping[str, tuple[str, ...]]) -> list[nodes.paragraph]:
    groups: dict[tuple[str, ...], list[str]] = {}
    for name, fields in doubts.items():
        if fields:
            groups.setdefault(fields, []).append(name)
    lines = []
    for fields, names in groups.items():
        topics = [nodes.abbreviation(text=TOPICS[field], explanation=field) for field in fields]
        rests_on = " this depends on an assumed rule: " if len(fields) == 1 else " this depends on assumed rules: "
        lines.append(_line("rummikub-assumed", "In ", *_names(names), rests_on, *_listed(topics), "."))
    return lines


def _line(kind: str, *parts: str | nodes.Node) -> nodes.paragraph:
    children = [part if isinstance(part, nodes.Node) else nodes.Text(part) for part in parts]
    return nodes.paragraph("", "", *children, classes=[kind])


def _badge(opinion: Opinion) -> nodes.Node:
    return nodes.strong(text=opinion.word, classes=[f"rummikub-{nodes.make_id(opinion.word)}"])


def _reason(sentence: str, code: str) -> list[nodes.Node]:
    words = printable(sentence, _LONGEST_TEXT).removesuffix(".")
    if not code:
        return [nodes.Text(f"{words}.")]
    return [nodes.Text(f"{words} ("), _link("violation", code), nodes.Text(").")]


def _names(editions: Sequence[str]) -> list[nodes.Node]:
    return _listed([_link("edition", name) for name in editions])


def _listed(things: Sequence[nodes.Node]) -> list[nodes.Node]:
    """Join nodes as a sentence does: "a, b and c"."""
    joined = [things[0]]
    for place, thing in enumerate(things[1:], 2):
        joined += [nodes.Text(" and " if place == len(things) else ", "), thing]
    return joined


def _link(kind: str, name: str) -> addnodes.pending_xref:
    shown = printable(name, _LONGEST_TEXT)
    link = addnodes.pending_xref(refdomain="std", reftype="ref", reftarget=f"{kind}-{shown.lower()}", refexplicit=True)
    link[_OPTIONAL] = True
    link += nodes.inline(text=shown)
    return link
