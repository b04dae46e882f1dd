"""The directives."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.util.docutils import SphinxDirective
from typing_extensions import override

from .._errors import RummikubError
from .._guards import printable, quote
from .._rack import Rack
from .._rules import Ruleset
from .._table import Table
from .._validation.check import check_turn
from .._validation.verdict import Verdict
from ..render._scene import Scene, scene_of
from ..render._svg import write_svg
from ..render._text import write_text
from ..render._turn import judged_scene
from ._failures import failure
from ._settings import compared_editions, find_edition
from ._verdicts import Outcome, codes_of, comparison, reasons

_LONGEST_REASON = 1000
_COMMON_OPTIONS: dict[str, Callable[[str], Any]] = {"edition": directives.unchanged, "name": directives.unchanged}


class _Example(SphinxDirective, ABC):
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = _COMMON_OPTIONS

    @override
    def run(self) -> list[nodes.Node]:
        # The engine or a house rule can change while the page does not, so no build trusts an earlier one.
        self.env.note_reread()
        try:
            default = next(iter(compared_editions(self.config)))
            parts = self.parts(*find_edition(self.options.get("edition", default), self.config))
        except RummikubError as error:
            return [failure(self, printable(str(error), _LONGEST_REASON))]
        example = nodes.container("", *parts, classes=["rummikub-example"])
        self.set_source_info(example)
        self.add_name(example)
        return [example]

    @abstractmethod
    def parts(self, edition: str, rules: Ruleset) -> list[nodes.Element]:
        """Give what the example holds."""


class TableDirective(_Example):
    """Draws the valid sets that its argument names."""

    @override
    def parts(self, edition: str, rules: Ruleset) -> list[nodes.Element]:
        """Give the picture."""
        return _picture(scene_of(Table.parse("".join(self.arguments), rules=rules)))


class RackDirective(_Example):
    """Draws the loose tiles that its argument names."""

    @override
    def parts(self, edition: str, rules: Ruleset) -> list[nodes.Element]:
        """Give the picture."""
        return _picture(scene_of(Rack.parse("".join(self.arguments), rules=rules)))


class TurnDirective(_Example):
    """Judges and draws a turn. Its argument is a caption."""

    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = {
        **_COMMON_OPTIONS,
        **dict.fromkeys(["before", "rack", "after", "expect"], directives.unchanged),
        "first-meld": directives.flag,
    }

    @override
    def parts(self, edition: str, rules: Ruleset) -> list[nodes.Element]:
        """Give the caption, the picture and each edition's verdict."""
        for option in ("rack", "after", "expect"):
            if option not in self.options:
                raise RummikubError(f"the option :{option}: is missing")
        scene, verdict = judged_scene(*self._position, self._melded, rules)
        self._require_expected(verdict, edition)
        compared = compared_editions(self.config)
        others = {name: self._outcome(other) for name, other in compared.items() if name != edition}
        lines = [*reasons(verdict, edition), *comparison(codes_of(verdict), others)]
        return [*self._caption(), *_picture(scene), nodes.container("", *lines, classes=["rummikub-verdict"])]

    @property
    def _position(self) -> tuple[str, str, str]:
        return self.options.get("before", ""), self.options["after"], self.options["rack"]

    @property
    def _melded(self) -> bool:
        return "first-meld" not in self.options

    def _outcome(self, rules: Ruleset) -> Outcome:
        before, after, rack = self._position
        try:
            position = Table.parse(before, rules=rules), Rack.parse(rack, rules=rules)
            Rack.parse(position[0].tiles + position[1], rules=rules)
        except RummikubError:
            return None
        return codes_of(check_turn(position[0], after, position[1], melded=self._melded, rules=rules))

    def _require_expected(self, verdict: Verdict, edition: str) -> None:
        expected = set(self.options["expect"].lower().replace(",", " ").split())
        found = {code.lower() for code in codes_of(verdict)} or {"legal"}
        if expected != found:
            answer = "; ".join(f"{each.code} ({each.message})" for each in verdict.violations) or "legal"
            raise RummikubError(f"expected {quote(self.options['expect'])}, but in {edition} the verdict is {answer}")

    def _caption(self) -> list[nodes.Element]:
        if not self.arguments:
            return []
        words, messages = self.state.inline_text(self.arguments[0], self.lineno)
        return [nodes.paragraph("", "", *words, classes=["rummikub-caption"]), *messages]


def _picture(scene: Scene) -> list[nodes.Element]:
    drawn = f'<div class="rummikub-picture">{write_svg(scene, notes=False)}</div>'
    written = write_text(scene._replace(notes=()), color=False) or "(empty)"
    fallback = addnodes.only("", nodes.literal_block(written, written, language="none"), expr="not format_html")
    return [nodes.raw("", drawn, format="html"), fallback]
