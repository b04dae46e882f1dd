"""What a seat is told.

Until the round ends, every tile comes from its `View` or its own draw, so nothing hidden can slip in.
"""

from typing import Any

import rummikub_core as rk

from .game import Game
from .pieces import Rows, follow, lay_out, pieces_of, take, texts
from .store import invitation

Json = dict[str, Any]


def snapshot(game: Game, seat: int, token: str, now: float) -> Json:
    view = game.state.view(seat)
    table, rack = pieces_of(view)
    rows = game.draft if game.draft is not None and seat == view.current else table
    newest_first = rack[::-1]
    return {
        "turn": len(view.log),
        "seat": seat,
        "people": game.people,
        "level": game.level,
        "waiting_for": game.invited,
        "invitations": [{"seat": guest, "code": invitation(token, guest)} for guest in game.invited if seat == 0],
        "current": view.current,
        "seconds_left": game.seconds_left(now),
        "rack_sizes": view.rack_sizes,
        "pool_size": view.pool_size,
        "can_draw": view.draw_or_pass == rk.Draw(),
        "resigned": sorted(view.resigned),
        "table": table,
        "rack": rack,
        "drawn": [take(newest_first, text).id for text in game.drawn.get(seat, [])],
        "rows": rows,
        "feedback": feedback(view, rows),
        "log": [
            {"seat": event.seat, "move": type(event.move).__name__, "played": str(event.played), "drawn": event.drawn}
            for event in view.log[-view.players :]
        ],
        "result": view.result and _ending(view.result, game.state.racks),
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


def hints(view: rk.View) -> Json:
    """Give up to three plays as steps, the simplest first. One that breaks more sets must also lay more tiles."""
    found, most = [], 0
    for max_broken in (0, 1, None):
        best = view.solve(max_broken=max_broken)
        if len(best.played) > most:
            most = len(best.played)
            steps = [
                {"text": str(step), "pieces": [piece.id for piece in moved], "rows": rows}
                for step, moved, rows in follow(rk.steps(view.table, best.table), view)
            ]
            found.append({"played": str(best.played), "steps": steps})
    return {"turn": len(view.log), "hints": found}


def _ending(result: rk.RoundResult, racks: tuple[rk.Rack, ...]) -> Json:
    return {
        "winners": result.winners,
        "scores": result.scores,
        "blocked": result.blocked,
        "racks": [[str(tile) for tile in rack] for rack in racks],
    }


def _describe(found: rk.Set) -> Json:
    jokers = [faces for tile, faces in zip(found.tiles, found.stands_for, strict=True) if tile.is_joker]
    return {"kind": found.kind, "value": found.value, "jokers": [face.number for faces in jokers for face in faces]}


def _offenders(violation: rk.Violation, view: rk.View, rows: Rows) -> list[int]:
    """Give the ids of the pieces to mark."""
    if violation.code == rk.ViolationCode.TABLE_TILE_MISSING:
        laid = {piece.id for row in rows for piece in row}
        suspects = [piece for row in pieces_of(view)[0] for piece in row if piece.id not in laid]
    else:
        suspects = [piece for index in violation.rows or range(len(rows)) for piece in rows[index]]
    named = {str(tile) for tile in violation.tiles}
    return [piece.id for piece in suspects if piece.tile in named]
