"""`check_ruleset`: what the library relies on in a ruleset and in its house rules."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from .._base.guards import printable, quote, require_int, require_type
from .._base.sealed import build
from .._base.wording import counted, listed
from .._game.endings import is_ended_by, scored_by
from .._game.scoring import MIN_PLAYERS
from .._game.state import GameState, with_fields
from .._game.turn_rules import changed_by
from .._notation.reader import Reader
from .._rules.house_rules import METHODS, AnyHouseRule, Method, SetRule, has_method
from .._rules.ruleset import Ruleset, house_rules_with, with_extra_sets_only, without_house_rules
from .._saves import dumps, loads
from .._table.table import Table, table_of
from .._validation.house_rules import Turn, violations_of
from ._playout import most_players, playout

V = TypeVar("V", Ruleset, GameState)

_LONGEST_REASON = 400
_ALIKE = 0.8
"""How close to a known name that of a method must be, from 0 to 1, to count as a slip of the pen."""
_MISTAKEN = {"check_turn": "check", "score_round": "score"}
"""Functions of ours whose names are easily given to a method."""


def check_ruleset(rules: Ruleset, *, rounds: int = 8, seed: int = 0) -> None:
    """Check that the validator, the solver, saves and process pools can all work with a ruleset.

    It saves and pickles the rules, and puts the turns, views and endings of some seeded rounds to each house rule. The
    rule must give an answer of the right kind and never raise. It must give the same answer when asked again, or when a
    copy of it is asked, and must not be swayed by the order of the sets. It may have no method that looks misspelt,
    such as ``end_round``, unless the name starts with ``_``. Then whole rounds are played under the rules.

    Args:
        rules: The ruleset to check.
        rounds: How many rounds to draw turns from. More can find a fault that only a rare turn shows.
        seed: Another seed gives other rounds.

    Raises:
        AssertionError: Something is wrong. The message says what, and gives the position that shows it.

    >>> from rummikub_core import testing
    >>> testing.check_ruleset(rk.Ruleset(highest=9, initial_meld=20), rounds=1)
    """
    require_type(rules, Ruleset, "rules")
    first = require_int(seed, "seed", 0, 2**128)
    seeds = range(first, first + require_int(rounds, "rounds", 1))
    for rule in rules.house_rules:
        _check_spelling(rule)
    with _blamed("The ruleset cannot be dealt"):
        GameState.deal(MIN_PLAYERS, seed=first, rules=rules)
    copies = _copies(rules, rules, "The ruleset")

    if rules.house_rules:
        saved = dumps(rules)
        # With no more than the extra sets, since a rule also has to judge the plays that it refuses.
        played = [list(_round(with_extra_sets_only(rules), each)) for each in seeds]
        for method, questions_in in _QUESTIONS.items():
            for rule, *twins in zip(*[house_rules_with(each, method) for each in (rules, *copies)], strict=True):
                _check_answers(rule, twins, [question for states in played for question in questions_in(states, rules)])
        with _blamed("A house rule changes itself as it judges"):
            _require(dumps(rules) == saved, "its save is no longer the same")

    for each in seeds:
        with _blamed(f"The round with seed {each} cannot be played to its end"):
            *_, last = _round(rules, each)
        _copies(last, rules, f"The last state of the round with seed {each}")


def _check_spelling(rule: AnyHouseRule) -> None:
    """Look for a method that the library would never call, and that was meant to be one that it does."""
    missing = [method for method in METHODS if not has_method(rule, method)]
    for name in dir(type(rule)):
        if not name.startswith("_") and has_method(type(rule), name):
            meant = listed(get_close_matches(_MISTAKEN.get(name, name.lower()), missing, n=1, cutoff=_ALIKE))
            problem = f"House rule {quote(rule.name)} has a method {quote(name)}, which the library never calls"
            _require(not meant, f"{problem}. Did you mean '{meant}'? If it is a helper, start its name with _")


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


class _Question(NamedTuple):
    """Something to ask a house rule: as it came up, and with the sets in the reverse order."""

    shown: str
    ask: Callable[[Any], object]
    ask_reversed: Callable[[Any], object]


def _turns(states: list[GameState], rules: Ruleset) -> Iterator[_Question]:
    for old, new in pairwise(states):
        if played := new.log[-1].played:
            rack, melded = old.racks[old.current], old.melded[old.current]
            turns = [
                build(Turn, _in_order(old.table, step), _in_order(new.table, step), rack, played, melded, rules)
                for step in (1, -1)
            ]
            shown = f"the turn before='{old.table}', after='{new.table}', rack='{rack}', melded={melded}"
            yield _Question(shown, *[partial(violations_of, turn=turn) for turn in turns])


def _boxes(states: list[GameState], rules: Ruleset) -> Iterator[_Question]:
    def sets_from(rule: SetRule) -> object:
        return tuple([Reader("an extra set").row(row) for row in rule.extra_sets(without_house_rules(rules))])

    yield _Question("the question of its extra sets", sets_from, sets_from)


def _seats(states: list[GameState], rules: Ruleset) -> Iterator[_Question]:
    for state in states:
        views = [_unscored(state, rules, step).view(None) for step in (1, -1)]
        for seat in range(state.players):
            shown = f"the rules of seat {seat} after {counted(len(state.log), 'move')}, with table='{state.table}'"
            yield _Question(shown, *[partial(changed_by, view=view, seat=seat, rules=rules) for view in views])


def _views(states: list[GameState], rules: Ruleset) -> Iterator[_Question]:
    for state in states[1:-1]:
        shown = f"the view after {counted(len(state.log), 'move')}, with table='{state.table}'"
        yield _Question(shown, *[partial(is_ended_by, state=_unscored(state, rules, step)) for step in (1, -1)])


def _endings(states: list[GameState], rules: Ruleset) -> Iterator[_Question]:
    end = states[-1]
    assert end.result is not None
    shown = f"the end with racks={[str(rack) for rack in end.racks]}, resigned={sorted(end.resigned)}"
    asks = [partial(scored_by, state=_unscored(end, rules, step), result=end.result) for step in (1, -1)]
    yield _Question(shown, *asks)


_QUESTIONS: dict[Method, Callable[[list[GameState], Ruleset], Iterator[_Question]]] = {
    "check": _turns,
    "extra_sets": _boxes,
    "turn_rules": _seats,
    "ends_round": _views,
    "score": _endings,
}


def _in_order(table: Table, step: int) -> Table:
    return table_of(table[::step])


def _unscored(state: GameState, rules: Ruleset, step: int) -> GameState:
    """Give a state as a house rule would meet it."""
    return with_fields(state, rules=rules, table=_in_order(state.table, step), result=None)


def _check_answers(rule: AnyHouseRule, copies: list[AnyHouseRule], questions: list[_Question]) -> None:
    name = f"House rule {quote(rule.name)}"

    def answer(judge: AnyHouseRule, ask: Callable[[Any], object], shown: str) -> object:
        with _blamed(f"{name} failed on {shown}"):
            return ask(judge)

    answers = [answer(rule, ask, shown) for shown, ask, _ in questions]
    # Backwards, so that a rule which remembers earlier questions meets another history.
    for (shown, ask, _), first in zip(reversed(questions), reversed(answers), strict=True):
        for judge in (rule, *copies):
            _require(answer(judge, ask, shown) == first, f"{name} is not pure: it gave two answers to {shown}")
    for (shown, _, ask_reversed), first in zip(questions, answers, strict=True):
        other = answer(rule, ask_reversed, shown)
        agrees = bool(other) == bool(first) if isinstance(first, list) else other == first  # violations name rows
        _require(agrees, f"{name} depends on the order of the sets, which means nothing, in {shown}")


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise AssertionError(problem)  # not an assert statement, which -O would remove


@contextmanager
def _blamed(problem: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise AssertionError(f"{problem}: {type(error).__name__}: {printable(str(error), _LONGEST_REASON)}") from error
