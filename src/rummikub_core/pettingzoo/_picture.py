"""A round as text, for someone who watches the agents."""

from __future__ import annotations

from collections.abc import Sequence

from .._game.state import GameState
from .._rack import Rack
from .._violations import counted
from ..render import text


def picture(state: GameState, picked: Rack, names: Sequence[str]) -> str:
    """Show the table, every rack, and the picks or the scores."""
    lines = ["Table:" if state.table else "Table: empty", *(f"  {row}" for row in text(state.table).splitlines())]
    lines.append(f"Pool: {counted(len(state.pool), 'tile')}")
    for seat, name in enumerate(names):
        rack = state.racks[seat] - picked if seat == state.current else state.racks[seat]
        lines.append(f"{name}{'' if state.melded[seat] else ' (not melded)'}: {text(rack) or 'no tiles'}")
    if state.result is None:
        lines.append(f"{names[state.current]} has picked {picked}" if picked else f"{names[state.current]} is to move")
    else:
        scores = (f"{name} {score:+}" for name, score in zip(names, state.result.scores, strict=True))
        lines.append(f"Scores: {', '.join(scores)}")
    return "\n".join(lines)
