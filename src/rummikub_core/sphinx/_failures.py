"""Fail the build for a bad example, with or without ``-W``, and still report every other one."""

from __future__ import annotations

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

_MARK = "rummikub_failure"
_logger = logging.getLogger(__name__)


def failure(directive: SphinxDirective, reason: str) -> nodes.Node:
    """Log the reason, and give what stands in for the example.

    Pages may be read in other processes, so the failure travels to the main one as a mark in the page.
    """
    message = f"{directive.name}: {reason}"
    _logger.error("%s", message, location=directive.get_location())
    node = nodes.error("", nodes.paragraph(text=message))
    node[_MARK] = True
    return node


def fail_if_marked(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Set the exit status if a page holds a failure."""
    if any(node.get(_MARK) for node in doctree.findall(nodes.error)):
        app.statuscode = 1
