"""The results of rounds, and matches, in a save."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._counts import MAX_TILES
from .._game.match import MAX_ROUNDS, Match
from .._game.scoring import RoundResult, require_players
from .._guards import MAX_NUMBER
from .._sealed import build
from .._tiles import MAX_HIGHEST, MAX_JOKERS
from .house_rules import Classes
from .node import Node
from .rulesets import read_ruleset, write_ruleset

MATCH_FIELDS = ("rules", "players", "rounds", "results")

_HIGHEST_SCORE = MAX_JOKERS * MAX_NUMBER + MAX_TILES * MAX_HIGHEST


def write_result(result: RoundResult) -> dict[str, Any]:
    """Write the result of a round."""
    return {"winners": result.winners, "scores": result.scores, "blocked": result.blocked}


def read_result(node: Node, players: int) -> RoundResult:
    """Read a result that some round could have had."""
    fields = node.fields(["winners", "scores", "blocked"])
    winners, blocked = read_seats(fields["winners"], players), fields["blocked"].of_type(bool)
    scores = tuple([item.number(-_HIGHEST_SCORE, _HIGHEST_SCORE) for item in fields["scores"].exactly(players)])
    fields["winners"].require(winners, "a round has at least one winner")
    fields["winners"].require(blocked or len(winners) == 1, "only a blocked round can have several winners")
    fields["scores"].require(sum(scores) == 0, "the scores must sum to zero")
    fields["scores"].require(
        all(score <= 0 for seat, score in enumerate(scores) if seat not in winners), "only a winner can gain points"
    )
    gains = [scores[seat] for seat in sorted(winners)]
    fields["scores"].require(
        gains == sorted(gains, reverse=True) and gains[0] - gains[-1] <= 1, "the winners must share their gain evenly"
    )
    return build(RoundResult, tuple(sorted(winners)), scores, blocked)


def read_seats(node: Node, players: int) -> frozenset[int]:
    """Read a list of different seats."""
    seats = [item.number(0, players - 1) for item in node.items(players)]
    node.require(len(set(seats)) == len(seats), "a seat is listed twice")
    return frozenset(seats)


def write_match(match: Match) -> dict[str, Any]:
    """Write a match."""
    results = [write_result(result) for result in match.results]
    return {"rules": write_ruleset(match.rules), "players": match.players, "rounds": match.rounds, "results": results}


def read_match(fields: Mapping[str, Node], classes: Classes) -> Match:
    """Read a match. Its rounds may have been played under other rules, so their scores are not held to its box."""
    rules = read_ruleset(fields["rules"], classes)
    players = fields["players"].call(require_players, fields["players"].whole(), rules)
    rounds = fields["rounds"].number(1, MAX_ROUNDS)
    results = [read_result(item, players) for item in fields["results"].items(rounds)]
    return Match(players, rounds, rules=rules, results=results)
