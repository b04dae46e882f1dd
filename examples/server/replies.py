"""What a seat is told. Until the round ends, every tile comes from its own board, so nothing hidden can slip in."""

from functools import lru_cache
from typing import Any

import rummikub_core as rk

from .choices import edition_of
from .game import Game
from .store import invitation

Json = dict[str, Any]


def snapshot(game: Game, seat: int, token: str, now: float) -> Json:
    board, marks = game.people[seat].board, game.people[seat].marks
    view, untouched = board.view, board.reset()
    guests = game.replaceable if seat == 0 else []
    return {
        "turn": game.turn,
        "seat": seat,
        "people": len(game.people),
        "bots": [other for other in range(view.players) if other not in game.people],
        "level": game.level,
        "edition": edition_of(view.rules),
        "waiting_for": game.invited,
        "replaceable": guests,
        "invitations": [
            {"seat": guest, "code": invitation(token, guest, game.people[guest].salt)}
            for guest in guests
            if guest in game.invited
        ],
        "current": view.current,
        "seconds_left": game.seconds_left(now),
        "rack_sizes": view.rack_sizes,
        "pool_size": view.pool_size,
        "last_turns": view.last_turns,
        "can_draw": view.draw_or_pass == rk.Draw(),
        "may_redeal": view.may_redeal and not game.invited,
        "resigned": sorted(view.resigned),
        "table": _rows(untouched),
        "rack": [{"id": piece.id, "text": str(piece)} for piece in untouched.rack],
        "rows": _rows(board),
        "on_rack": [{"id": piece.id, "text": str(piece)} for piece in board.rack],
        "touched": board.touched,
        "can_undo": board.can_undo,
        **{mark: [each for each in marks if marks[each] == mark] for mark in ("drawn", "laid", "moved")},
        "feedback": feedback(board.verdict, _rows(board)),
        "log": [
            {
                "seat": event.seat,
                "move": type(event.move).__name__,
                "played": str(event.played),
                "drawn": event.drawn,
                "timed_out": turn in game.timed_out or isinstance(event.move, rk.Forfeit),
            }
            for turn, event in list(enumerate(view.log, game.first_turn))[-view.players :]
        ],
        "result": view.result and _ending(view.result, game.state),
    }


def feedback(verdict: rk.Verdict, rows: list[list[Json]]) -> Json:
    def offenders(violation: rk.Violation) -> list[int]:
        suspects = [piece for index in violation.rows or range(len(rows)) for piece in rows[index]]
        return [piece["id"] for piece in suspects if piece["text"].partition("=")[0] in map(str, violation.tiles)]

    return {
        "legal": verdict.legal,
        "played": str(verdict.played),
        "sets": [each and _describe(each) for each in verdict.sets],
        "points_short": verdict.points_short,
        "violations": [{"code": v.code, "message": v.message, "pieces": offenders(v)} for v in verdict.violations],
    }


def hints(board: rk.Board) -> Json:
    """Give each play as steps from the rows as they lie, or else say why there is none."""
    plays, why_not = _advice(board.view)
    found = [{"played": str(play.played), "steps": _steps(board, play.table)} for play in plays]
    return {"hints": found, "why_not": why_not and why_not.message}


@lru_cache(maxsize=64)  # the page asks again after each drag
def _advice(view: rk.View) -> tuple[list[rk.Solution], rk.WhyNot | None]:
    """Give up to three plays, the simplest first. Each lays more than the last, and none wastes a joker."""
    plays = [view.solve(objective="thrifty", max_broken=limit) for limit in (0, 1, None)]
    jokers = [sum(tile.is_joker for tile in play.played) for play in plays]
    found: list[rk.Solution] = []
    for play, spent in zip(plays, jokers, strict=True):
        if spent <= jokers[-1] and len(play.played) > (len(found[-1].played) if found else 0):
            found.append(play)
    return found, None if found else view.why_not()


def _steps(board: rk.Board, table: rk.Table) -> list[Json]:
    steps = []
    for step, after in board.steps_to(table):
        source = board.rack if step.source is None else board.rows[step.source]
        target = after.rack if step.target is None else after.rows[step.target]
        moved = [piece.id for piece in source if piece in target]
        steps.append({"text": str(step), "pieces": moved, "target": step.target, "rows": _rows(after)})
        board = after
    return steps


def _rows(board: rk.Board) -> list[list[Json]]:
    """A piece's text has its joker's pin, such as `j=7`, where the row could be read in another way."""
    return [
        [{"id": piece.id, "text": text} for piece, text in zip(row, texts, strict=True)]
        for row, texts in zip(board.rows, board.play.rows, strict=True)
    ]


def _describe(found: rk.Set) -> Json:
    jokers = [faces for tile, faces in zip(found.tiles, found.stands_for, strict=True) if tile.is_joker]
    return {"kind": found.kind, "value": found.value, "jokers": [face.number for faces in jokers for face in faces]}


def _ending(result: rk.RoundResult, state: rk.GameState) -> Json:
    def penalty(rack: rk.Rack, melded: bool) -> Json | None:
        if melded:
            return None
        points, _ = rk.score_round(["", rack], melded=[True, False], rules=state.rules)  # what that rack counts
        fixed = state.rules.unmelded_penalty, state.rules.could_meld_penalty
        return {"points": points, "could_meld": points != fixed[0]} if points in fixed else None

    return {
        "winners": result.winners,
        "scores": result.scores,
        "blocked": result.blocked,
        "racks": [[str(tile) for tile in rack] for rack in state.racks],
        "penalties": list(map(penalty, state.racks, state.melded)),
    }
