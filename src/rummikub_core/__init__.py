"""The rules of Rummikub: check any turn, find the best play, and run a round or a match, under any edition.

Everything public is named in ``__all__``, or lives in the modules ``bots``, ``render``, ``testing``, ``pettingzoo``,
``gymnasium`` and ``sphinx``. All else is internal, and may change.
"""

from typing import TYPE_CHECKING

from ._base.compiled import COMPILED
from ._base.errors import IllegalMoveError, InvalidSetError, NotationError, RummikubError, SaveError, SearchLimitError
from ._changes.diff import TableDiff, diff
from ._changes.place import Piece, place
from ._notation.reader import TableLike, TilesLike
from ._rules.editions import EDITIONS, edition
from ._rules.house_rules import EndRule, HouseRule, ScoreRule, SetRule, TurnRule
from ._rules.ruleset import BlockedScoring, ForcedPlay, JokerRelease, MatchWinner, PoolEnd, Ruleset
from ._rules.violations import SetFault, Violation, ViolationCode
from ._table.rack import Rack
from ._table.readings import SetKind
from ._table.sets import Face, Set
from ._table.solution import Objective, Solution
from ._table.table import Table
from ._tiles.tile import JOKER, Color, JokerKind, Tile
from ._validation.check import check_turn
from ._validation.house_rules import Turn
from ._validation.verdict import Verdict

# Games, saves and the solver load on first use, so that a program that only checks turns starts quickly.
if TYPE_CHECKING:
    from ._advice.why_not import WhyNot, WhyNotReason, why_not
    from ._board.board import Board
    from ._changes.steps import Step, steps
    from ._game.moves import Draw, Event, Forfeit, Move, Pass, Play, Resign
    from ._game.record import Record
    from ._game.scoring import Match, RoundResult, score_round
    from ._game.state import GameState
    from ._game.views import SpectatorView, View
    from ._saves import dumps, loads
    from ._solver.api import arrange, can_play, plays, solve
else:  # a type checker that saw `__getattr__` would accept any misspelt name
    _LATE = {
        "._advice.why_not": ("WhyNot", "WhyNotReason", "why_not"),
        "._game.moves": ("Draw", "Event", "Forfeit", "Move", "Pass", "Play", "Resign"),
        "._game.record": ("Record",),
        "._game.scoring": ("Match", "RoundResult", "score_round"),
        "._game.state": ("GameState",),
        "._game.views": ("SpectatorView", "View"),
        "._saves": ("dumps", "loads"),
        "._solver.api": ("arrange", "can_play", "plays", "solve"),
        "._board.board": ("Board",),
        "._changes.steps": ("Step", "steps"),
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

__version__ = "0.3.0"

__all__ = [
    "COMPILED",
    "EDITIONS",
    "JOKER",
    "BlockedScoring",
    "Board",
    "Color",
    "Draw",
    "EndRule",
    "Event",
    "Face",
    "ForcedPlay",
    "Forfeit",
    "GameState",
    "HouseRule",
    "IllegalMoveError",
    "InvalidSetError",
    "JokerKind",
    "JokerRelease",
    "Match",
    "MatchWinner",
    "Move",
    "NotationError",
    "Objective",
    "Pass",
    "Piece",
    "Play",
    "PoolEnd",
    "Rack",
    "Record",
    "Resign",
    "RoundResult",
    "Ruleset",
    "RummikubError",
    "SaveError",
    "ScoreRule",
    "SearchLimitError",
    "Set",
    "SetFault",
    "SetKind",
    "SetRule",
    "Solution",
    "SpectatorView",
    "Step",
    "Table",
    "TableDiff",
    "TableLike",
    "Tile",
    "TilesLike",
    "Turn",
    "TurnRule",
    "Verdict",
    "View",
    "Violation",
    "ViolationCode",
    "WhyNot",
    "WhyNotReason",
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
    "steps",
    "why_not",
]
