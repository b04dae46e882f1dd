"""The directives. Each draws an example, and fails the build if the page would show other than what was written."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata
from typing_extensions import override

from .. import __version__
from .._base.errors import RummikubError
from .._base.guards import quote, require_choice, require_type
from .._rules.editions import EDITIONS
from .._rules.ruleset import Ruleset
from .._table.rack import Rack
from .._table.table import Table
from .._validation.opinions import turn_judge
from .._validation.verdict import Verdict
from ..render._opinions import verdict_lines
from ..render._scene import Scene, judged_scene, scene_of
from ..render._svg import write_svg
from ..render._text import write_text
from ._editions import check_settings, compared_editions, find_edition
from ._pages import CAPTION, CITABLE, declare_svg, fail, fail_if_dropped, link_labels, set_exit_status
from ._verdicts import leave_unlinked, paragraphs

_AFTER_INTERSPHINX = 900
# ":rack: r1" in either markup, or "rack: r1" in MyST's block between dashes. A role in a caption is no option.
_WRITTEN_OPTION = re.compile(r"^(?:[ \t]*:|(?=[\w-]+:))([\w-]++)(?![\w:-]*`)", re.MULTILINE)
_YES_OR_NO = {"": True, "yes": True, "true": True, "no": False, "false": False}


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the directives and the settings. Sphinx calls this when ``conf.py`` lists the extension.

    >>> extensions = ["rummikub_core.sphinx"]
    """
    require_type(app, Sphinx, "app")
    app.add_config_value("rummikub_rulesets", {}, "env", types=[dict])
    app.add_config_value("rummikub_editions", list(EDITIONS), "env", types=[list, tuple])
    app.add_directive("rummikub-turn", TurnDirective)
    app.add_directive("rummikub-table", TableDirective)
    app.add_directive("rummikub-rack", RackDirective)
    app.add_css_file("rummikub.css")
    app.connect("config-inited", check_settings)
    app.connect("config-inited", _add_static_files)
    app.connect("doctree-read", fail_if_dropped)
    app.connect("doctree-read", link_labels)
    app.connect("env-updated", set_exit_status)
    app.connect("missing-reference", leave_unlinked, priority=_AFTER_INTERSPHINX)
    app.connect("build-finished", declare_svg)
    return {"version": __version__, "parallel_read_safe": True, "parallel_write_safe": True}


def _add_static_files(app: Sphinx, config: Config) -> None:
    # First, so that a project's own rummikub.css replaces ours.
    config.html_static_path = [str(Path(__file__).with_name("static")), *config.html_static_path]


class OptionNames(dict[str, Callable[[str], Any]]):
    """A directive's options, all read as text.

    It lets any other name through as well, for the directive to refuse. MyST would drop that option and carry on.
    """

    def __missing__(self, name: str) -> Callable[[str], Any]:
        return directives.unchanged


def options(*names: str) -> OptionNames:
    """Declare a directive's own options, and those that every example has."""
    return OptionNames(dict.fromkeys([*names, "edition", "name"], directives.unchanged))


class Example(SphinxDirective, ABC):
    """What the directives share."""

    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True  # so that stray lines come here to be refused
    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = options()
    required_options: ClassVar[tuple[str, ...]] = ()

    @override
    def run(self) -> list[nodes.Node]:
        # The engine or a house rule can change while the page does not, so no build trusts an earlier one.
        self.env.note_reread()
        try:
            self._require_all_read()
            default = next(iter(compared_editions(self.config)))
            parts = self.parts(*find_edition(self.options.get("edition", default), self.config))
        except RummikubError as error:
            message = fail(self.env, f"{self.name}: {error}", self.get_location())
            return [nodes.error("", nodes.paragraph(text=message))]
        example = nodes.container("", *parts, classes=["rummikub-example", CITABLE], options=self.options)
        self.set_source_info(example)
        self.add_name(example)
        return [example]

    @abstractmethod
    def parts(self, edition: str, rules: Ruleset) -> list[nodes.Element]:
        """Give what the example holds."""

    def editions(self, edition: str, rules: Ruleset) -> dict[str, Ruleset]:
        """Give every edition to ask, starting with the example's own."""
        return {edition: rules, **compared_editions(self.config)}

    def caption(self) -> list[nodes.Element]:
        """Give the argument as a paragraph. Its raw text and its place are what gettext needs."""
        if not self.arguments:
            return []
        words, messages = self.state.inline_text(self.arguments[0], self.lineno)
        caption = nodes.paragraph(self.arguments[0], "", *words, classes=[CAPTION])
        self.set_source_info(caption)
        return [caption, *messages]

    def _require_all_read(self) -> None:
        """Refuse whatever the markup's parser would leave out."""
        if stray := [line.strip() for line in self.content if line.strip()]:
            raise RummikubError(
                f"the line {quote(stray[0])} is part of no option: "
                "in MyST keep each value on one line, and put no blank line among the options"
            )
        for name in self.options:
            known = require_choice(name, {each: each for each in self.option_spec}, "option")
            if name != known:
                raise RummikubError(f"Unknown option {quote(name)}. Did you mean '{known}'?")
        written = [name.lower() for name in _WRITTEN_OPTION.findall(self.block_text)]
        for name in written:
            if name not in self.options:
                raise RummikubError(
                    "the options cannot be read: write each as ':name: value', and in MyST start no value with |"
                )
            if written.count(name) > 1:
                raise RummikubError(f"the option :{name}: is given more than once")
        for name in self.required_options:
            if name not in self.options:
                raise RummikubError(f"the option :{name}: is missing")


class TableDirective(Example):
    """Draws the valid sets that its argument names."""

    @override
    def parts(self, edition: str, rules: Ruleset) -> list[nodes.Element]:
        return picture(scene_of(Table.parse("".join(self.arguments), rules=rules)))


class RackDirective(Example):
    """Draws the loose tiles that its argument names."""

    @override
    def parts(self, edition: str, rules: Ruleset) -> list[nodes.Element]:
        return picture(scene_of(Rack.parse("".join(self.arguments), rules=rules)))


class TurnDirective(Example):
    """Judges and draws a turn. Its argument is a caption."""

    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = options("before", "rack", "after", "expect", "first-meld")
    required_options = ("rack", "after", "expect")

    @override
    def parts(self, edition: str, rules: Ruleset) -> list[nodes.Element]:
        before, after, rack = self.options.get("before", ""), self.options["after"], self.options["rack"]
        melded = not is_first_meld(self.options)
        scene, verdict = judged_scene(before, after, rack, melded, rules)
        self._require_expected(verdict, edition)
        judge = turn_judge(before, after, rack, melded, rules)
        lines = verdict_lines(judge, self.editions(edition, rules), melded=melded)
        return [*self.caption(), *picture(scene), paragraphs(lines)]

    def _require_expected(self, verdict: Verdict, edition: str) -> None:
        expected = set(self.options["expect"].lower().replace(",", " ").split())
        found = {each.code.lower() for each in verdict.violations} or {"legal"}
        if expected != found:
            answer = "; ".join(f"{each.code} ({each.message})" for each in verdict.violations) or "legal"
            raise RummikubError(f"expected {quote(self.options['expect'])}, but in {edition} the verdict is {answer}")


def is_first_meld(options: Mapping[str, str]) -> bool:
    """Say whether an example's options make it the mover's initial meld."""
    return require_choice(options.get("first-meld", "no"), _YES_OR_NO, "value of :first-meld:")


def picture(scene: Scene) -> list[nodes.Element]:
    """Give a scene as SVG for HTML, and as text for every other format."""
    drawn = f'<div class="rummikub-picture">{write_svg(scene, notes=False)}</div>'
    written = write_text(scene._replace(notes=()), color=False) or "(empty)"
    fallback = addnodes.only("", nodes.literal_block(written, written, language="none"), expr="not format_html")
    return [nodes.raw("", drawn, format="html"), fallback]
