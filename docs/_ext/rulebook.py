"""What the pages of rules need beside the package's own directives: rulings, rounds, and the version that judged."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from rounds import Round
from sphinx.util.docutils import SphinxDirective

import rummikub_core as rk
from rummikub_core.render._opinions import verdict_lines
from rummikub_core.sphinx._directives import Example, options, picture
from rummikub_core.sphinx._pages import CAPTION, CITABLE
from rummikub_core.sphinx._verdicts import paragraphs


class Ruling(SphinxDirective):
    """A decision of this project's, where the sources are silent. The argument says what it is about."""

    required_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar = {"name": directives.unchanged_required}

    def run(self):
        title = nodes.title(text=f"Ruling: {self.arguments[0]}", classes=[CAPTION])
        box = nodes.admonition("", title, *self.parse_content_to_nodes(), classes=["admonition-ruling", CITABLE])
        self.add_name(box)
        return [box]


class CodeExample(Ruling):
    """An example in Python, which the tests run, with a caption and a link."""

    def run(self):
        caption = nodes.paragraph(text=self.arguments[0], classes=[CAPTION])
        box = nodes.container("", caption, *self.parse_content_to_nodes(), classes=[CITABLE])
        self.add_name(box)
        return [box]


class RoundExample(Example):
    """Draws a position in a round, makes some moves, and says what each edition makes of them.

    The options are the fields of a `Round`. `expect` is the code that refuses a move, "scores" and each player's if the
    round is over, "new deal" or "no new deal" if a player asks for one, or else "racks" and the size of each.
    """

    option_spec: ClassVar = options(*Round._fields, "expect")
    required_options = ("racks", "moves", "expect")

    def parts(self, edition, rules):
        example = Round(**{name: text for name, text in self.options.items() if name in Round._fields})
        outcome, _ = example.play(rules)
        if outcome != self.options["expect"]:
            raise rk.RummikubError(f"expected {self.options['expect']!r}, but in {edition} it is {outcome!r}")
        verdict = paragraphs(verdict_lines(example.judge, self.editions(edition, rules)))
        verdict.insert(0, nodes.paragraph(text=example.story(rules)))
        return [*self.caption(), *picture(example.scene(rules)), verdict]


def name_the_judge(app, doctree):
    """Say under the title of a page with verdicts which version gave them."""
    if any("rummikub-verdict" in node["classes"] for node in doctree.findall(nodes.container)):
        words = f"The verdicts on this page are those of rummikub-core {rk.__version__}."
        doctree.next_node(nodes.section).insert(1, nodes.paragraph(text=words, classes=["judged-by"]))


def setup(app):
    app.add_directive("ruling", Ruling)
    app.add_directive("code-example", CodeExample)
    app.add_directive("round", RoundExample)
    app.connect("doctree-read", name_the_judge)
    return {"parallel_read_safe": True}
