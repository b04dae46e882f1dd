"""Parts of pages that come from the source, so that they cannot go stale: the editions table, and each limit."""

import pkgutil
from typing import ClassVar

import attrs
from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

import rummikub_core as rk

# Cells on which the edition's sources are silent.
_BOX = {"copies", "jokers", "max_players"}
_ENDING = {"timeout_penalty", "blocked_scoring", "match_winner"}
_OPENING = {"initial_meld", "meld_then_play"}
_JOKERS = {"joker_release", "joker_both_colors", "joker_locks_set"}
ASSUMED = {
    "pressman-2009": {"meld_then_play"},
    "goliath-1994": _BOX | _ENDING | _OPENING | _JOKERS | {"turn_seconds", "manipulation_penalty"},
    "sabra": _BOX | _ENDING,
}
# Cells that the common summary of the game leaves open.
RULED = {"standard": {"meld_then_play", "joker_release", "blocked_scoring"}}


def cell(edition, field):
    value = getattr(rk.EDITIONS[edition], field)
    words = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    if value != getattr(rk.Ruleset(), field):
        words = f"**{words}**"
    return words + "\\*" * (field in ASSUMED.get(edition, ())) + "†" * (field in RULED.get(edition, ()))


class EditionsTable(SphinxDirective):
    """Every field of the editions named in the argument, or with :changes: only those that differ."""

    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar = {"changes": directives.flag}

    def run(self):
        self.env.note_reread()
        editions = self.arguments[0].split()
        fields = [field.name for field in attrs.fields(rk.Ruleset) if field.name != "house_rules"]
        if "changes" in self.options:
            fields = [field for field in fields if len({getattr(rk.EDITIONS[name], field) for name in editions}) > 1]
        rows = [["Field", *editions], ["---"] * (len(editions) + 1)]
        for field in fields:
            rows.append([f"{{attr}}`~rummikub_core.Ruleset.{field}`", *(cell(name, field) for name in editions)])
        (table,) = self.parse_text_to_nodes("\n".join(f"| {' | '.join(row)} |" for row in rows))
        table["classes"].append("editions")
        return [table]


def limit(name, rawtext, text, lineno, inliner, options=None, content=()):
    """The value of a constant, named from inside the package."""
    inliner.document.settings.env.note_reread()
    value = pkgutil.resolve_name(f"rummikub_core.{text}")
    zeros = len(str(value)) - 1
    if zeros > 9 and value == 10**zeros:
        return [nodes.Text("10"), nodes.superscript(text=str(zeros))], []
    return [nodes.Text(f"{value:,}")], []


def setup(app):
    app.add_directive("editions-table", EditionsTable)
    app.add_role("limit", limit)
    return {"parallel_read_safe": True}
