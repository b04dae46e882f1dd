"""House rules that the released saves name. They stand for users' own classes: never change one."""

from typing import ClassVar

import attrs

import rummikub_core as rk


@attrs.frozen
class TurnLimit:
    name: ClassVar[str] = "turn-limit"
    turns: int

    def ends_round(self, view):
        return len(view.log) >= self.turns


@attrs.frozen
class Bonus:
    name: ClassVar[str] = "bonus"
    points: int

    def score(self, state, result):
        scores = [score + self.points * (seat in result.winners) for seat, score in enumerate(result.scores)]
        return rk.RoundResult(result.winners, scores, result.blocked)


@attrs.frozen
class NoGroupOfJokers:
    name: ClassVar[str] = "no-group-of-jokers"

    def check(self, turn):
        if any(each.kind == "group" and "j" in each for each in turn.after):
            yield rk.Violation(code="joker_in_group", message="Jokers are for runs")
