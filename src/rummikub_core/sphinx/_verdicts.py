"""The lines of a verdict, as paragraphs of a page."""

from __future__ import annotations

from collections.abc import Iterable

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ..render._opinions import Line, Term

_OPTIONAL = "rummikub_optional"


def paragraphs(lines: Iterable[Line]) -> nodes.container:
    """Give a verdict, with its editions and its codes as links."""
    parts = [nodes.paragraph("", "", *map(_node, line.words), classes=[f"rummikub-{line.kind}"]) for line in lines]
    return nodes.container("", *parts, classes=["rummikub-verdict"])


def leave_unlinked(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, content: nodes.TextElement
) -> nodes.TextElement | None:
    """Show a code or an edition as plain text, without a warning, in a project that has no label for it."""
    return content if node.get(_OPTIONAL) else None


def _node(words: str | Term) -> nodes.Node:
    if isinstance(words, str):
        return nodes.Text(words)
    if words.kind == "verdict":
        return nodes.strong(text=words.text, classes=[f"rummikub-{nodes.make_id(words.text)}"])
    if words.kind == "assumption":
        return nodes.abbreviation(text=words.text, explanation=words.field)
    label = f"{words.kind}-{words.text.lower()}"
    link = addnodes.pending_xref(refdomain="std", reftype="ref", reftarget=label, refexplicit=True)
    link[_OPTIONAL] = True
    link += nodes.inline(text=words.text)
    return link
