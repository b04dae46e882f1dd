"""What happens to pages that hold examples: failing the build, links to cite, and the manifest of an EPUB."""

from __future__ import annotations

import re
from pathlib import Path
from urllib.parse import unquote

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.epub3 import Epub3Builder
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from .._base.guards import printable

CITABLE = "rummikub-citable"
"""The class of a node that shows a link to itself, if it has a label."""
CAPTION = "rummikub-caption"

_FAILED = "rummikub-failed"
_LONGEST_REASON = 1000
# How docutils and MyST name a directive that they gave up on, or do not know.
_DROPPED = re.compile(r"""directive type:? ["']rummikub-|"rummikub-\w+" directive""")
_PAGE_IN_MANIFEST = re.compile(r'<item [^>]*href="([^"]+)" media-type="application/xhtml\+xml"(?! properties)')
_logger = logging.getLogger(__name__)


def fail(env: BuildEnvironment, reason: str, location: str | nodes.Node) -> str:
    """Log an error, which is returned, and have the build fail once every other one is reported too."""
    message = printable(reason, _LONGEST_REASON)
    _logger.error("%s", message, location=location)
    # Sphinx brings metadata back from the processes that read pages, whatever part of a page the builder leaves out.
    env.metadata[env.docname][_FAILED] = True
    env.note_reread()
    return message


def fail_if_dropped(app: Sphinx, doctree: nodes.document) -> None:
    """Fail for an example that never reached its directive, so that none goes unjudged."""
    for message in doctree.findall(nodes.system_message):
        if _DROPPED.search(message.astext()):
            fail(app.env, "this example could not be read, so it was not judged", message)


def set_exit_status(app: Sphinx, env: BuildEnvironment) -> None:
    """Fail the build if any page has failed, with or without ``-W``."""
    if any(_FAILED in metadata for metadata in env.metadata.values()):
        app.statuscode = 1


def link_labels(app: Sphinx, doctree: nodes.document) -> None:
    """Show each example's label as a link, and give the label the caption for a title."""
    labels = app.env.domaindata["std"]["labels"]
    for node in list(doctree.findall(nodes.Element)):
        if CITABLE not in node["classes"] or not node["names"]:
            continue
        titles = [part.astext() for part in node if isinstance(part, nodes.TextElement) and CAPTION in part["classes"]]
        for name in node["names"]:
            labels[name] = app.env.docname, doctree.nameids[name], titles[0] if titles else name
        name = node["names"][0]
        link = nodes.reference("", f"#{name}", refid=doctree.nameids[name], reftitle="Link to this")
        node += addnodes.only("", nodes.paragraph("", "", link, classes=["rummikub-link"]), expr="format_html")


def declare_svg(app: Sphinx, error: Exception | None) -> None:
    """Mark the pages that hold inline SVG in an EPUB's manifest, as the format requires and Sphinx does not."""
    if error or not isinstance(app.builder, Epub3Builder):
        return

    def declare(item: re.Match[str]) -> str:
        drawn = b"<svg" in Path(app.outdir, unquote(item[1])).read_bytes()
        return f'{item[0]} properties="svg"' if drawn else item[0]

    manifest = Path(app.outdir, "content.opf")
    manifest.write_text(_PAGE_IN_MANIFEST.sub(declare, manifest.read_text(encoding="utf-8")), encoding="utf-8")
    app.builder.build_epub()
