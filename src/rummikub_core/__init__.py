"""The rules of Rummikub: check any turn, find the best play, and run a round or a match, under any edition.

Everything public is named in ``__all__``, or lives in the modules ``bots``, ``render``, ``testing``, ``pettingzoo`` and
``sphinx``. All else is internal, and may change.
"""

from ._diff import TableDiff, diff
from ._editions import EDITIONS, edition
from ._errors import IllegalMoveError, InvalidSetError, NotationError, RummikubError, SaveError, SearchLimitError
from ._game.match import Match
from ._game.moves import Draw, Event, Forfeit, Move, Pass, Play, Resign
from ._game.record import Record
from ._game.scoring import RoundResult, score_round
from ._game.state import GameState
from ._game.views import SpectatorView, View
from ._place import place
from ._rack import Rack
from ._rules import BlockedScoring, HouseRule, JokerRelease, MatchWinner, Ruleset
from ._saves import dumps, loads
from ._sets.sets import Set, SetKind
from ._solver.api import Solution, arrange, can_play, plays, solve
from ._table import Table
from ._tiles import JOKER, Color, Tile
from ._validation.check import check_turn
from ._validation.house_rules import Turn
from ._validation.verdict import Verdict
from ._violations import SetFault, Violation, ViolationCode

__version__ = "0.1.0"

__all__ = [
    "EDITIONS",
    "JOKER",
    "BlockedScoring",
    "Color",
    "Draw",
    "Event",
    "Forfeit",
    "GameState",
    "HouseRule",
    "IllegalMoveError",
    "InvalidSetError",
    "JokerRelease",
    "Match",
    "MatchWinner",
    "Move",
    "NotationError",
    "Pass",
    "Play",
    "Rack",
    "Record",
    "Resign",
    "RoundResult",
    "Ruleset",
    "RummikubError",
    "SaveError",
    "SearchLimitError",
    "Set",
    "SetFault",
    "SetKind",
    "Solution",
    "SpectatorView",
    "Table",
    "TableDiff",
    "Tile",
    "Turn",
    "Verdict",
    "View",
    "Violation",
    "ViolationCode",
    "arrange",
    "can_play",
    "check_turn",
    "diff",
    "dumps",
    "edition",
    "loads",
    "place",
    "plays",
    "score_round",
    "solve",
]
