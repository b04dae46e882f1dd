import sys
from pathlib import Path

import rummikub_core as rk

sys.path.insert(0, str(Path(__file__).with_name("_ext")))

from example_rules import RULESETS

project = "rummikub-core"
author = "The rummikub-core maintainers"
release = rk.__version__

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "rummikub_core.sphinx",
    "api_reference",
    "generated",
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
html_title = project
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_show_copyright = False
html_copy_source = False
