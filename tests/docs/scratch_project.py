"""A Sphinx project that knows nothing of this repository but the extension."""

import io

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

JOKER_MOVES = """
.. rummikub-turn:: The *joker* moves <b>.
   :before: r4 r5 r6 j
   :rack: b7 k7
   :after: r4 r5 r6 | b7 k7 j
   :expect: {expect}
"""
PAGES = {"html": "index.html", "text": "index.txt", "gettext": "index.pot", "epub": "index.xhtml", "latex": "club.tex"}


class Project:
    def __init__(self, root):
        self.root, self.out = root, root / "_out"

    def write(self, text, conf="", page="index.rst"):
        conf = f"project = 'club'\nextensions = ['rummikub_core.sphinx']\n{conf}\n"
        (self.root / "conf.py").write_text(conf, encoding="utf-8")
        (self.root / page).write_text(f"Club rules\n==========\n{text}", encoding="utf-8")
        return self

    def write_myst(self, text, conf=""):
        return self.write(text, f"extensions.append('myst_parser')\n{conf}", "index.md")

    def build(self, builder="html"):
        """Return the exit status, the warnings and the page."""
        log = io.StringIO()
        with patch_docutils(self.root), docutils_namespace():
            app = Sphinx(self.root, self.root, self.out, self.root / "_doctrees", builder, status=None, warning=log)
            app.build()
        return app.statuscode, log.getvalue(), (self.out / PAGES[builder]).read_text(encoding="utf-8")

    def words(self):
        status, log, page = self.build("text")
        assert (status, log) == (0, "")
        return " ".join(page.split())
