"""The rules of Rummikub: check any turn, find the best play, and run a round or a match, under any edition.

Everything public is named in ``__all__``, or lives in the modules ``bots``, ``render``, ``testing``, ``pettingzoo`` and
``sphinx``. All else is internal, and may change.
"""

from typing import TYPE_CHECKING

from ._diff import TableDiff, diff
from ._editions import EDITIONS, edition
from ._errors import IllegalMoveError, InvalidSetError, NotationError, RummikubError, SaveError, SearchLimitError
from ._place import place
from ._rack import Rack
from ._rules import BlockedScoring, HouseRule, JokerRelease, MatchWinner, Ruleset
from ._sets.sets import Set, SetKind
from ._table import Table
from ._tiles import JOKER, Color, Tile
from ._validation.check import check_turn
from ._validation.house_rules import Turn
from ._validation.verdict import Verdict
from ._violations import SetFault, Violation, ViolationCode

# Games, saves and the solver load on first use, so that a program that only checks turns starts quickly.
if TYPE_CHECKING:
    from ._game.match import Match
    from ._game.moves import Draw, Event, Forfeit, Move, Pass, Play, Resign
    from ._game.record import Record
    from ._game.scoring import RoundResult, score_round
    from ._game.state import GameState
    from ._game.views import SpectatorView, View
    from ._saves import dumps, loads
    from ._solver.api import Solution, arrange, can_play, plays, solve
else:  # a type checker that saw `__getattr__` would accept any misspelt name
    _LATE = {
        "._game.match": ("Match",),
        "._game.moves": ("Draw", "Event", "Forfeit", "Move", "Pass", "Play", "Resign"),
        "._game.record": ("Record",),
        "._game.scoring": ("RoundResult", "score_round"),
        "._game.state": ("GameState",),
        "._game.views": ("SpectatorView", "View"),
        "._saves": ("dumps", "loads"),
        "._solver.api": ("Solution", "arrange", "can_play", "plays", "solve"),
    }

    def __getattr__(name):
        from importlib import import_module

        for module, names in _LATE.items():
            if name in names:
                globals()[name] = value = getattr(import_module(module, __name__), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


del TYPE_CHECKING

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
