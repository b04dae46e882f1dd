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


class Project:
    def __init__(self, root):
        self.root = root

    def write(self, text, conf=""):
        (self.root / "conf.py").write_text(f"extensions = ['rummikub_core.sphinx']\n{conf}\n", encoding="utf-8")
        (self.root / "index.rst").write_text(f"Club rules\n==========\n{text}", encoding="utf-8")
        return self

    def build(self, builder="html"):
        """Return the exit status, the warnings and the page."""
        out, log = self.root / "_out", io.StringIO()
        with patch_docutils(self.root), docutils_namespace():
            app = Sphinx(self.root, self.root, out, out / ".doctrees", builder, status=None, warning=log)
            app.build()
        page = out / ("index.html" if builder == "html" else "index.txt")
        return app.statuscode, log.getvalue(), page.read_text(encoding="utf-8")

    def words(self):
        status, log, page = self.build("text")
        assert (status, log) == (0, "")
        return " ".join(page.split())
