"""`dumps` and `loads`."""

from __future__ import annotations

from collections.abc import Iterable
from types import UnionType
from typing import Any, TypeAlias, TypeVar, overload

from .._game.match import Match
from .._game.moves import Move
from .._game.record import Record
from .._game.state import GameState
from .._game.views import SpectatorView, View
from .._rules import HouseRule, Ruleset
from .._table import Table
from .._validation.verdict import Verdict
from .document import read_document, write_document

Saveable: TypeAlias = Ruleset | Table | Move | Verdict | View | SpectatorView | GameState | Record | Match
S = TypeVar("S", bound=Saveable)


def dumps(value: Saveable) -> str:
    """Save a ruleset, table, move, verdict, view, state, record or match as JSON text, in ASCII.

    The same value always gives the same text. The save of a state or a record holds every hidden tile: send a player
    only the save of their view.

    Raises:
        SaveError: The value would not load back equal: it is past a limit, or a house rule's fields do not fit JSON.
    """
    return write_document(value)


@overload
def loads(text: str | bytes, kind: type[S], *, house_rules: Iterable[type[HouseRule]] = ()) -> S: ...
@overload
def loads(text: str | bytes, kind: UnionType, *, house_rules: Iterable[type[HouseRule]] = ()) -> Any: ...
def loads(text: str | bytes, kind: type[Any] | UnionType, *, house_rules: Iterable[type[HouseRule]] = ()) -> Any:
    """Load and check a save. It may come from a stranger: nothing that it names is imported or run.

    Args:
        text: What :func:`dumps` wrote, as text or as a file's bytes in UTF-8 or UTF-16.
        kind: The class to expect, or a union of classes such as ``Move`` or ``Record | GameState``.
        house_rules: The classes of the house rules that the save may use.

    Raises:
        SaveError: The save is damaged, too large, of another kind or of a newer version. The message names the place.
    """
    return read_document(text, kind, house_rules)
