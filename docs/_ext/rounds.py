"""A position in a round and a few moves, written as text. The rulebook's examples and the referee both play these."""

import re
from collections import Counter
from typing import NamedTuple

import rummikub_core as rk
from rummikub_core._base.guards import quote, require_choice
from rummikub_core._base.wording import listed
from rummikub_core._validation.opinions import Opinion
from rummikub_core.render._scene import Scene, _loose_panel, _loose_pieces, scene_of

MOVES = {
    "draws": lambda seat: rk.Draw(),
    "passes": lambda seat: rk.Pass(),
    "runs out of time": lambda seat: rk.Forfeit(touched=False),
    "fails to rearrange the table": lambda seat: rk.Forfeit(touched=True),
    "resigns": rk.Resign,
    "asks for a new deal": lambda seat: None,  # it is no move: the host deals again
}


class Round(NamedTuple):
    """Players count from 1, and the first is to move."""

    racks: str
    """Each player's tiles, with a | between players."""
    moves: str
    """Such as "1 draws; 2 plays r1-3", where a play gives the whole table after it."""
    table: str = ""
    pool: str = ""
    unmelded: str = ""
    """The players who have yet to open."""

    def start(self, rules):
        racks, unmelded = self.each_rack(), self.unmelded_seats()
        melded = [seat not in unmelded for seat in range(len(racks))]
        return rk.GameState.from_position(table=self.table, racks=racks, pool=self.pool, melded=melded, rules=rules)

    def each_rack(self):
        return re.split(r"\s*[|\n]\s*", self.racks.strip())

    def unmelded_seats(self):
        return [self.seat(player) for player in self.unmelded.replace(",", " ").split()]

    def seat(self, player):
        return require_choice(player, {str(seat + 1): seat for seat in range(len(self.each_rack()))}, "player")

    def read_moves(self):
        """Yield the seat, the words and the move for each move."""
        for text in filter(str.strip, re.split(r"[;\n]", self.moves)):
            player, *words = text.lower().split()
            if not words:
                raise rk.RummikubError(f"{quote(text.strip())} needs a player and a move, as in '1 draws'")
            seat = self.seat(player)
            if words[0] == "plays":
                yield seat, "plays", rk.Play(" ".join(words[1:]))
            else:
                yield seat, " ".join(words), require_choice(" ".join(words), MOVES, "move")(seat)

    def story(self, rules):
        """Tell the moves in words."""
        sentences = [f"Player {seat + 1} has not opened." for seat in self.unmelded_seats()]
        table = Counter(self.start(rules).table.tiles)
        for seat, words, move in self.read_moves():
            if isinstance(move, rk.Play):
                tiles = [text.partition("=")[0] for row in move.rows for text in row]
                before, table = table, Counter(rk.Rack.parse(tiles, rules=rules))
                words += f" {listed([name_of(tile) for tile in (table - before).elements()]) or 'no tile'}"
            sentences.append(f"Player {seat + 1} {words}.")
        return " ".join(sentences)

    def scene(self, rules):
        state = self.start(rules)
        racks = [_loose_panel(f"Player {seat + 1}", _loose_pieces(rack)) for seat, rack in enumerate(state.racks)]
        table = scene_of(state.table).panels if state.table else ()
        # A scene shows its panels' labels only if it has a verdict.
        return Scene((*table, *racks, _loose_panel("Pool", _loose_pieces(state.pool))), legal=True)

    def judge(self, rules):
        try:
            self.start(rules)
        except rk.RummikubError:
            return Opinion.impossible("The position cannot arise")
        return self.play(rules)[1]

    def play(self, rules):
        """Give the outcome as an example's `expect` spells it, and in words."""
        state = self.start(rules)
        try:
            for seat, _, move in self.read_moves():
                if move is None:
                    outcome = "new deal" if state.view(seat).may_redeal else "no new deal"
                    return outcome, Opinion(outcome.capitalize())
                state = state.apply(move, seat=seat)
        except rk.IllegalMoveError as error:
            reasons = tuple((as_players(each.message), str(each.code)) for each in error.violations)
            return " ".join(code for _, code in reasons), Opinion("Illegal", reasons)
        if not state.is_over:
            sizes = [str(len(rack)) for rack in state.racks]
            return f"racks {' '.join(sizes)}", Opinion("Play goes on", ((f"The racks hold {listed(sizes)} tiles", ""),))
        scores = [f"{score:+}" if score else "0" for score in state.result.scores]
        winners = [seat + 1 for seat in state.result.winners]
        who = f"Player {winners[0]} wins" if len(winners) == 1 else f"Players {listed(winners)} win"
        words = f"{who}. The scores are {listed(scores)}".replace("-", "\N{MINUS SIGN}")
        return f"scores {' '.join(scores)}", Opinion("Round over", ((words, ""),))


def name_of(tile):
    return "a joker" if tile.is_joker else f"the {tile.color} {tile.number}"


def as_players(message):
    """Reword a message that counts seats from 0."""
    return re.sub(r"[Ss]eat (\d)", lambda seat: f"Player {int(seat[1]) + 1}", message)
