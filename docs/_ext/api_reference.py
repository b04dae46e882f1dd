"""How the API reference reads docstrings and signatures."""

import enum
import re

from sphinx.ext.napoleon.docstring import GoogleDocstring
from sphinx.util.nodes import make_refnode


def format_signature(app, what, name, obj, options, signature, returns):
    if what == "class" and (hasattr(obj, "_made_by") or issubclass(obj, enum.Enum)):
        return "", None
    # Autodoc prints its own wrapper around an alias that is nested in another type.
    return tuple(part and re.sub(r"TypeAliasForwardRef\('(\w+)'\)", r"\1", part) for part in (signature, returns))


def link_alias(app, env, node, content):
    if node["reftarget"] in ("TableLike", "TilesLike", "Objective"):
        return make_refnode(app.builder, node.get("refdoc", "api"), "api", "reading-the-signatures", content)
    return None


def format_docstring(app, what, name, obj, options, lines):
    # Napoleon as an extension would also take whatever precedes a colon in an attribute's docstring for its type.
    if what in ("class", "exception", "function", "method"):
        lines[:] = GoogleDocstring(lines, what=what).lines()
    if what == "class" and hasattr(obj, "_made_by") and lines:
        lines += ["", f"It comes from {obj._made_by}.", ""]


def setup(app):
    app.connect("autodoc-process-signature", format_signature)
    app.connect("missing-reference", link_alias)
    app.connect("autodoc-process-docstring", format_docstring)
    return {"parallel_read_safe": True}
