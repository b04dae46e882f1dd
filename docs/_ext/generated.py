"""Parts of pages that come from the source, so that they cannot go stale: the editions table, and each limit."""

import pkgutil
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

import rummikub_core as rk
from rummikub_core._rules.assumptions import ASSUMED

# Cells that the common summary of the game leaves open.
RULED = {"standard": {"meld_then_play", "joker_release", "blocked_scoring"}}
# Each field in a player's words, and the label of its rule.
FIELDS = {
    "colors": ("Colours", "rule-tiles"),
    "highest": ("Highest number", "rule-tiles"),
    "copies": ("Copies of each tile", "rule-tiles"),
    "jokers": ("Jokers", "rule-tiles"),
    "double_jokers": ("Double jokers", "rule-twist-double"),
    "color_jokers": ("Colour-change jokers", "rule-twist-colour-change"),
    "mirror_jokers": ("Mirror jokers", "rule-twist-mirror"),
    "max_players": ("Most players", "rule-start"),
    "rack_size": ("Tiles dealt", "rule-start"),
    "redeal_pairs": ("Pairs that allow a new deal", "rule-redeal"),
    "one_after_highest": ("A 1 may follow the 13", "rule-one-after-13"),
    "ordered_runs": ("Runs must lie in order", "rule-ordered-runs"),
    "jokers_per_set": ("Limit on jokers in a set", "rule-jokers-per-set"),
    "rearranging": ("Sets may be taken apart", "rule-no-rearranging"),
    "initial_meld": ("Points to open", "rule-meld-points"),
    "meld_then_play": ("A first play may use the table", "rule-meld-table"),
    "opening_jokers": ("A joker may help to open", "rule-opening-jokers"),
    "joker_release": ("What frees a joker", "rule-joker-replace"),
    "joker_both_colors": ("A group's joker needs both colours", "rule-joker-group"),
    "joker_locks_set": ("A joker locks its set", "rule-joker-locked"),
    "joker_needs_new_set": ("A freed joker needs a new set", "rule-joker-new-set"),
    "joker_rack_tiles": ("Rack tiles to go with it", "rule-joker-rack-tiles"),
    "draw_count": ("Tiles that a draw takes", "rule-draw-count"),
    "forced_play": ("When you must play", "rule-forced-play"),
    "turn_seconds": ("Seconds for a turn", "rule-time"),
    "timeout_penalty": ("Tiles drawn when out of time", "rule-time"),
    "manipulation_penalty": ("Tiles drawn for a failed try", "rule-time"),
    "pool_end": ("When the pool runs out", "rule-pool-end"),
    "joker_penalty": ("Cost of a joker on your rack", "rule-scoring"),
    "unmelded_penalty": ("Fixed cost of never opening", "rule-unmelded"),
    "could_meld_penalty": ("The same, if you could have", "rule-unmelded"),
    "blocked_scoring": ("Scores if nobody goes out", "rule-score-blocked"),
    "match_winner": ("What wins a match", "rule-match"),
}
VALUES = {
    "rack": "its tile",
    "free": "any move",
    "racks": "whole racks",
    "passes": "play on",
    "last_turn": "last turn",
}


def cell(edition, field):
    value = getattr(rk.EDITIONS[edition], field)
    words = ("yes" if value else "no") if isinstance(value, bool) else VALUES.get(value, str(value).lower())
    if value != getattr(rk.Ruleset(), field):
        words = f"**{words}**"
    return words + "\\*" * (field in ASSUMED.get(edition, ())) + "†" * (field in RULED.get(edition, ()))


class EditionsTable(SphinxDirective):
    """The rules that differ or are assumed among the editions in the argument, or with :alike: all the other rules."""

    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar = {"alike": directives.flag}

    def run(self):
        self.env.note_reread()
        editions = self.arguments[0].split()
        alike = "alike" in self.options
        shown = editions[:1] if alike else editions
        rows = [["Rule", *(f"[{name}](#edition-{name})" for name in shown)], ["---"] * (len(shown) + 1)]
        for field, (words, label) in FIELDS.items():
            if alike == (len({cell(name, field).rstrip("†") for name in editions}) == 1):
                rule = f"[{words}](#{label}) {{attr}}`~rummikub_core.Ruleset.{field}`"
                rows.append([rule, *(cell(name, field) for name in shown)])
        (table,) = self.parse_text_to_nodes("\n".join(f"| {' | '.join(row)} |" for row in rows))
        table["classes"].append("editions")
        return [table]


def limit(name, rawtext, text, lineno, inliner, options=None, content=()):
    """The value of a constant, named from inside the package."""
    inliner.document.settings.env.note_reread()
    try:
        value = pkgutil.resolve_name(f"rummikub_core.{text}")
    except (AttributeError, ImportError):
        return [], [inliner.reporter.error(f"The package has no limit {text}", line=lineno)]
    zeros = len(str(value)) - 1
    if zeros > 9 and value == 10**zeros:
        return [nodes.Text("10"), nodes.superscript(text=str(zeros))], []
    return [nodes.Text(f"{value:,}")], []


def setup(app):
    app.add_directive("editions-table", EditionsTable)
    app.add_role("limit", limit)
    return {"parallel_read_safe": True}
