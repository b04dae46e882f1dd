"""What the pages of rules need beside the package's own directives: rulings, rounds, and the version that judged."""

import re
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

import rummikub_core as rk
from rummikub_core._base.wording import listed
from rummikub_core.render._scene import Scene, _loose_panel, _loose_pieces, scene_of
from rummikub_core.sphinx._directives import Example, options, picture
from rummikub_core.sphinx._pages import CAPTION, CITABLE
from rummikub_core.sphinx._verdicts import Opinion, verdicts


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


class Round(Example):
    """Draws a position in a round, makes some moves, and says what each edition makes of them.

    Players count from 1. `racks` has a | between players, and `unmelded` lists those who have yet to open. `moves` is
    such as "1 draws; 2 plays r1-3", where one play at most gives the table after it. `expect` is the code that refuses
    a move, "scores" and each player's if the round is over, or else "racks" and the size of each.
    """

    option_spec: ClassVar = options("table", "racks", "pool", "unmelded", "moves", "expect")
    required_options = ("racks", "moves", "expect")

    def parts(self, edition, rules):
        start = self.start(rules)
        outcome, _ = self.play(start)
        if outcome != self.options["expect"]:
            raise rk.RummikubError(f"expected {self.options['expect']!r}, but in {edition} it is {outcome!r}")
        verdict = verdicts(lambda other: self.play(self.start(other))[1], self.editions(edition, rules))
        verdict.insert(0, nodes.paragraph(text=self.story(start)))
        return [*self.caption(), *picture(position(start)), verdict]

    def start(self, rules):
        racks = self.options["racks"].split("|")
        melded = [str(player) not in self.options.get("unmelded", "").split() for player in range(1, len(racks) + 1)]
        table, pool = self.options.get("table", ""), self.options.get("pool", "")
        return rk.GameState.from_position(table=table, racks=racks, pool=pool, melded=melded, rules=rules)

    def moves(self):
        return [move.split(maxsplit=1) for move in self.options["moves"].split(";")]

    def story(self, start):
        sentences = [f"Player {player} has not opened." for player in self.options.get("unmelded", "").split()]
        for player, words in self.moves():
            if words.startswith("plays "):
                laid = rk.Table.parse(words.removeprefix("plays ")).tiles - start.table.tiles
                words = f"plays {listed([f'the {tile.color} {tile.number}' for tile in laid])}"
            sentences.append(f"Player {player} {words}.")
        return " ".join(sentences)

    def play(self, state):
        """Give the outcome as `expect` spells it, and in words."""
        try:
            for player, words in self.moves():
                state = state.apply(read_move(words, int(player) - 1), seat=int(player) - 1)
        except rk.IllegalMoveError as error:
            (refusal,) = error.violations
            words = re.sub(r"[Ss]eat (\d)", lambda seat: f"Player {int(seat[1]) + 1}", refusal.message)
            return refusal.code, Opinion("Illegal", ((words, refusal.code),))
        if not state.is_over:
            sizes = [str(len(rack)) for rack in state.racks]
            return f"racks {' '.join(sizes)}", Opinion("Play goes on", ((f"The racks hold {listed(sizes)} tiles", ""),))
        scores = [f"{score:+}" if score else "0" for score in state.result.scores]
        winners = [seat + 1 for seat in state.result.winners]
        who = f"Player {winners[0]} wins" if len(winners) == 1 else f"Players {listed(winners)} win"
        words = f"{who}. The scores are {listed(scores)}".replace("-", "\N{MINUS SIGN}")
        return f"scores {' '.join(scores)}", Opinion("Round over", ((words, ""),))


def read_move(words, seat):
    if words.startswith("plays "):
        return rk.Play(words.removeprefix("plays "))
    return {
        "draws": rk.Draw(),
        "passes": rk.Pass(),
        "runs out of time": rk.Forfeit(touched=False),
        "fails to rearrange the table": rk.Forfeit(touched=True),
        "resigns": rk.Resign(seat),
    }[words.strip()]


def position(state):
    racks = [_loose_panel(f"Player {seat + 1}", _loose_pieces(rack)) for seat, rack in enumerate(state.racks)]
    table = scene_of(state.table).panels if state.table else ()
    # A scene shows its panels' labels only if it has a verdict.
    return Scene((*table, *racks, _loose_panel("Pool", _loose_pieces(state.pool))), legal=True)


def name_the_judge(app, doctree):
    """Say under the title of a page with verdicts which version gave them."""
    if any("rummikub-verdict" in node["classes"] for node in doctree.findall(nodes.container)):
        words = f"The verdicts on this page are those of rummikub-core {rk.__version__}."
        doctree.next_node(nodes.section).insert(1, nodes.paragraph(text=words, classes=["judged-by"]))


def setup(app):
    app.add_directive("ruling", Ruling)
    app.add_directive("code-example", CodeExample)
    app.add_directive("round", Round)
    app.connect("doctree-read", name_the_judge)
    return {"parallel_read_safe": True}
