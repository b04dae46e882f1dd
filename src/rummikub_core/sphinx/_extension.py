"""What the extension registers with Sphinx."""

from __future__ import annotations

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from .. import __version__
from .._editions import EDITIONS
from .._guards import require_type
from ._directives import RackDirective, TableDirective, TurnDirective
from ._failures import fail_if_marked
from ._settings import check_settings
from ._verdicts import leave_unlinked

_AFTER_INTERSPHINX = 900


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the directives and the settings. Sphinx calls this."""
    require_type(app, Sphinx, "app")
    app.add_config_value("rummikub_rulesets", {}, "env", types=[dict])
    app.add_config_value("rummikub_editions", list(EDITIONS), "env", types=[list, tuple])
    app.add_directive("rummikub-turn", TurnDirective)
    app.add_directive("rummikub-table", TableDirective)
    app.add_directive("rummikub-rack", RackDirective)
    app.add_css_file("rummikub.css")
    app.connect("config-inited", check_settings)
    app.connect("config-inited", _add_static_files)
    app.connect("missing-reference", leave_unlinked, priority=_AFTER_INTERSPHINX)
    app.connect("doctree-resolved", fail_if_marked)
    return {"version": __version__, "parallel_read_safe": True, "parallel_write_safe": True}


def _add_static_files(app: Sphinx, config: Config) -> None:
    # First, so that a project's own rummikub.css replaces ours.
    config.html_static_path = [str(Path(__file__).with_name("static")), *config.html_static_path]
