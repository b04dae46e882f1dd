"""`check_ruleset`: what the library relies on in a ruleset and in its house rules."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import TypeVar

import attrs

from .._game.scoring import MIN_PLAYERS
from .._game.state import GameState
from .._guards import printable, quote, require_int, require_type
from .._rules import HouseRule, Ruleset
from .._saves import dumps, loads
from .._sealed import build
from .._table import table_of
from .._validation.house_rules import Turn, violations_of
from .._violations import Violation
from ._playout import most_players, playout

V = TypeVar("V", Ruleset, GameState)

_LONGEST_REASON = 400


def check_ruleset(rules: Ruleset, *, rounds: int = 8, seed: int = 0) -> None:
    """Check that the validator, the solver, saves and process pools can all work with a ruleset.

    It saves and pickles the rules, and puts the turns of some seeded rounds to each house rule. The rule must answer
    with violations and never raise. It must give the same answer when asked again, or when a copy of it is asked, and
    must not be swayed by the order of the sets. Then whole rounds are played under the rules.

    Args:
        rules: The ruleset to check.
        rounds: How many rounds to draw turns from. More can find a fault that only a rare turn shows.
        seed: Another seed gives other rounds.

    Raises:
        AssertionError: Something is wrong. The message says what, and gives the turn that shows it.
    """
    require_type(rules, Ruleset, "rules")
    first = require_int(seed, "seed", 0, 2**128)
    seeds = range(first, first + require_int(rounds, "rounds", 1))
    with _blamed("The ruleset cannot be dealt"):
        GameState.deal(MIN_PLAYERS, seed=first, rules=rules)
    copies = _copies(rules, rules, "The ruleset")

    if rules.house_rules:
        saved, turns = dumps(rules), [turn for each in seeds for turn in _turns(rules, each)]
        for index, rule in enumerate(rules.house_rules):
            _check_house_rule(rule, [copy.house_rules[index] for copy in copies], turns)
        with _blamed("A house rule changes itself as it judges"):
            _require(dumps(rules) == saved, "its save is no longer the same")

    for each in seeds:
        with _blamed(f"The round with seed {each} cannot be played to its end"):
            *_, last = _round(rules, each)
        _copies(last, rules, f"The last state of the round with seed {each}")


def _copies(value: V, rules: Ruleset, what: str) -> list[V]:
    with _blamed(f"{what} cannot be saved and loaded"):
        loaded = loads(dumps(value), type(value), house_rules=map(type, rules.house_rules))
    with _blamed(f"{what} cannot be pickled, so no other process can use it"):
        unpickled = pickle.loads(pickle.dumps(value))
    for copy, how in ((loaded, "a save"), (unpickled, "pickle")):
        _require(copy == value and hash(copy) == hash(value), f"{what} is not equal to its copy by {how}")
    return [loaded, unpickled]


def _round(rules: Ruleset, seed: int) -> Iterator[GameState]:
    players = MIN_PLAYERS + seed % (most_players(rules) - MIN_PLAYERS + 1)
    return playout(GameState.deal(players, seed=seed, rules=rules), seed)


def _turns(rules: Ruleset, seed: int) -> Iterator[Turn]:
    """Give the plays of a round without house rules, since a rule also has to judge those that it refuses."""
    for old, new in pairwise(_round(attrs.evolve(rules, house_rules=()), seed)):
        if played := new.log[-1].played:
            yield build(Turn, old.table, new.table, old.racks[old.current], played, old.melded[old.current], rules)


def _check_house_rule(rule: HouseRule, copies: list[HouseRule], turns: list[Turn]) -> None:
    name = f"House rule {quote(rule.name)}"
    answers = [_answer(rule, turn) for turn in turns]
    # Backwards, so that a rule which remembers earlier turns meets another history.
    for turn, answer in zip(reversed(turns), reversed(answers), strict=True):
        for judge in (rule, *copies):
            _require(_answer(judge, turn) == answer, f"{name} is not pure: it gave two answers to {_shown(turn)}")
    for turn, answer in zip(turns, answers, strict=True):
        before, after = table_of(turn.before[::-1]), table_of(turn.after[::-1])
        mirrored = build(Turn, before, after, turn.rack, turn.played, turn.melded, turn.rules)
        _require(
            bool(_answer(rule, mirrored)) == bool(answer),
            f"{name} depends on the order of the sets, which means nothing, in {_shown(turn)}",
        )


def _answer(rule: HouseRule, turn: Turn) -> list[Violation]:
    with _blamed(f"House rule {quote(rule.name)} failed on {_shown(turn)}"):
        return violations_of(rule, turn)


def _shown(turn: Turn) -> str:
    return f"the turn before='{turn.before}', after='{turn.after}', rack='{turn.rack}', melded={turn.melded}"


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise AssertionError(problem)  # not an assert statement, which -O would remove


@contextmanager
def _blamed(problem: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise AssertionError(f"{problem}: {type(error).__name__}: {printable(str(error), _LONGEST_REASON)}") from error
