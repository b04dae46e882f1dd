import sys
from pathlib import Path

DOCS = Path(__file__).parent
# The source comes before any installed copy, since autodoc cannot read attributes' docstrings from a compiled module.
sys.path[:0] = [str(DOCS / "_ext"), str(DOCS.parent / "src")]

from example_rules import RULESETS  # noqa: E402

import rummikub_core as rk  # noqa: E402

project = "rummikub-core"
author = "The rummikub-core maintainers"
release = rk.__version__

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "rummikub_core.sphinx",
    "api_reference",
    "generated",
    "referee",
    "rulebook",
]
exclude_patterns = ["_build"]
default_role = "code"

myst_enable_extensions = ["colon_fence"]
myst_heading_anchors = 3

rummikub_rulesets = RULESETS

autodoc_default_options = {"members": True, "undoc-members": True, "member-order": "bysource"}
autodoc_type_aliases = {name: name for name in ["TableLike", "TilesLike", "Objective", "Move", "Bot"]}
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 90
add_module_names = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"{project} {release}"
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_show_copyright = False
html_copy_source = False
