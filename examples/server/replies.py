"""What a seat is told. Everything about tiles comes from its `View`, so nothing hidden can slip in."""

from typing import Any

import rummikub_core as rk

from .game import Game
from .pieces import Rows, lay_out, pieces_of, texts

Json = dict[str, Any]


def snapshot(game: Game, seat: int, now: float) -> Json:
    view = game.state.view(seat)
    table, rack = pieces_of(view)
    rows = game.draft if game.draft is not None and seat == view.current else table
    return {
        "turn": len(view.log),
        "seat": seat,
        "people": game.people,
        "current": view.current,
        "seconds_left": game.seconds_left(now),
        "rack_sizes": view.rack_sizes,
        "pool_size": view.pool_size,
        "can_draw": view.draw_or_pass == rk.Draw(),
        "resigned": sorted(view.resigned),
        "table": table,
        "rack": rack,
        "rows": rows,
        "feedback": feedback(view, rows),
        "log": [
            {"seat": event.seat, "move": type(event.move).__name__, "played": str(event.played), "drawn": event.drawn}
            for event in view.log[-view.players :]
        ],
        "result": view.result and {"winners": view.result.winners, "scores": view.result.scores},
    }


def feedback(view: rk.View, rows: Rows) -> Json:
    verdict = view.check(texts(rows))
    return {
        "legal": verdict.legal,
        "played": str(verdict.played),
        "sets": [each and _describe(each) for each in verdict.sets],
        "points_short": verdict.points_short,
        "violations": [
            {"code": each.code, "message": each.message, "pieces": _offenders(each, view, rows)}
            for each in verdict.violations
        ],
    }


def hint(view: rk.View) -> Json:
    best = view.solve()
    change = rk.diff(view.table, best.table)
    return {
        "turn": len(view.log),
        "played": str(best.played),
        "rows": lay_out(best.table, view),
        "changed": [*change.new, *(after for _, after in change.grew)],
    }


def _describe(found: rk.Set) -> Json:
    faces = [face.number for tile, face in zip(found.tiles, found.faces, strict=True) if tile.is_joker]
    return {"kind": found.kind, "value": found.value, "jokers": faces}


def _offenders(violation: rk.Violation, view: rk.View, rows: Rows) -> list[int]:
    """Give the ids of the pieces to mark."""
    if violation.code == rk.ViolationCode.TABLE_TILE_MISSING:
        laid = {piece.id for row in rows for piece in row}
        suspects = [piece for row in pieces_of(view)[0] for piece in row if piece.id not in laid]
    else:
        suspects = [piece for index in violation.rows or range(len(rows)) for piece in rows[index]]
    named = {str(tile) for tile in violation.tiles}
    return [piece.id for piece in suspects if piece.tile in named]
