"""Verdicts as paragraphs of a page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .._guards import printable
from .._validation.verdict import Verdict
from .._violations import listed

Outcome: TypeAlias = frozenset[str] | None
"""The codes of a verdict, or None if the edition's box cannot hold the position."""

_OPTIONAL = "rummikub_optional"
_LONGEST_TEXT = 400


def codes_of(verdict: Verdict) -> frozenset[str]:
    """Give a verdict's codes. A legal turn has none."""
    return frozenset(str(violation.code) for violation in verdict.violations)


def reasons(verdict: Verdict, edition: str) -> list[nodes.paragraph]:
    """Say what one edition makes of a turn, and why."""
    first_meld = verdict.points_laid is not None
    lines = [_line(codes_of(verdict), [edition], " as an initial meld" if first_meld else "")]
    for violation in verdict.violations:
        message = printable(violation.message, _LONGEST_TEXT).removesuffix(".")
        lines.append(nodes.paragraph(text=f"{message}.", classes=["rummikub-reason"]))
    return lines


def comparison(own: Outcome, others: Mapping[str, Outcome]) -> list[nodes.paragraph]:
    """Say what the other editions make of it, with one line for each different answer."""
    groups: dict[Outcome, list[str]] = {}
    for name, outcome in others.items():
        groups.setdefault(outcome, []).append(name)
    lines = []
    if agreeing := groups.pop(own, None):
        lines.append(nodes.paragraph(text=f"The same in {listed(agreeing) if groups else 'every edition'}."))
    lines += [_line(outcome, names) for outcome, names in groups.items()]
    for line in lines:
        line["classes"].append("rummikub-others")
    return lines


def leave_unlinked(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, content: nodes.TextElement
) -> nodes.TextElement | None:
    """Show a code as plain text, without a warning, in a project that has no label for it."""
    return content if node.get(_OPTIONAL) else None


def _line(outcome: Outcome, editions: Sequence[str], manner: str = "") -> nodes.paragraph:
    word = "Impossible" if outcome is None else "Illegal" if outcome else "Legal"
    line = nodes.paragraph("", "", nodes.strong(text=word, classes=[f"rummikub-{word.lower()}"]))
    line += nodes.Text(f"{manner} in {listed(editions)}")
    if outcome is None:
        line += nodes.Text(": the box lacks these tiles")
    for index, code in enumerate(sorted(outcome or ())):
        line += [nodes.Text(", " if index else ": "), _link(code)]
    return line


def _link(code: str) -> addnodes.pending_xref:
    shown = printable(code, _LONGEST_TEXT)
    target = f"violation-{shown.lower()}"
    link = addnodes.pending_xref(refdomain="std", reftype="ref", reftarget=target, refexplicit=True)
    link[_OPTIONAL] = True
    link += nodes.inline(text=shown)
    return link
