import pytest

import rummikub_core as rk

from .support import position, refused


@pytest.mark.parametrize(
    ("racks", "resigned", "fields", "winners", "scores"),
    [
        (["r5", "", "j k1"], (), {"joker_penalty": 25}, (1,), (-5, 31, -26)),
        (["j", "", "k1"], (), {"joker_penalty": 0}, (1,), (0, 1, -1)),
        (["r7 r8", "b8", "k10 k12", "o9 o10"], (), {}, (1,), (-15, 56, -22, -19)),
        (["r7 r8", "b8", "k10 k12", "o9 o10"], (), {"blocked_scoring": "differences"}, (1,), (-7, 32, -14, -11)),
        (["r1 r3", "b4"], (), {}, (1,), (-4, 4)),
        (["k11", "r4", "b4", "o4"], (), {}, (1, 2, 3), (-11, 4, 4, 3)),
        (["r4", "b4"], (), {}, (0, 1), (0, 0)),
        (["r1", "b5", "k9"], (0,), {"blocked_scoring": "differences"}, (1,), (0, 4, -4)),
        (["r3", "b5", "k9"], (0, 2), {"blocked_scoring": "differences"}, (1,), (-3, 12, -9)),
    ],
)
def test_scores(racks, resigned, fields, winners, scores):
    assert rk.score_round(racks, resigned=resigned, rules=rk.Ruleset(**fields)) == scores
    result = position(racks, current=1, passes=len(racks) - len(resigned), resigned=resigned, **fields).result
    assert (result.winners, result.scores) == (winners, scores)
    assert result.blocked == (all(racks) and len(resigned) < 2)


def test_racks_must_fit_the_box():
    with refused("Found 3 jokers on the racks, but the box has 2"):
        rk.score_round(["j j", "j"])


def ended(*racks):
    return position(racks, passes=len(racks)).result


@pytest.mark.parametrize(("decided_by", "winners"), [("points", (1,)), ("rounds", (0,))])
def test_a_match(decided_by, winners):
    rules, results = rk.Ruleset(match_winner=decided_by), [ended("", "r1"), ended("", "r2"), ended("j", "")]
    match = rk.Match(2, 3, rules=rules).add(results[0]).add(results[1])
    assert (match.totals, match.rounds_won, match.is_over, match.winners) == ((3, -3), (2, 0), False, ())
    assert repr(match) == "<Match: 2 players, 2 of 3 rounds played>"
    match = match.add(results[2])
    assert (match.totals, match.rounds_won, match.is_over, match.winners) == ((-27, 27), (2, 1), True, winners)
    assert match == rk.Match(2, 3, rules=rules, results=results)
    with refused("The match is over after 3 rounds"):
        match.add(results[0])


def test_ties_in_a_match():
    by_rounds = rk.Ruleset(match_winner="rounds")
    assert rk.Match(2, 2, rules=by_rounds, results=[ended("", "r1"), ended("r2", "")]).winners == (1,)
    match = rk.Match(3, 1, results=[ended("r1", "k9", "b1")])
    assert (match.rounds_won, match.totals, match.winners) == ((1, 0, 1), (5, -9, 4), (0,))
    assert rk.Match(3, 1, results=[ended("r1", "k8", "b1")]).winners == (0, 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rk.Match(5, 1), "The number of players must be from 2 to 4, not 5"),
        (lambda: rk.Match(2, 0), "rounds must be from 1 to 10000, not 0"),
        (lambda: rk.Match(2, 1).add(None), "A round's result must be the .result of a state that is over, not None"),
        (lambda: rk.Match(2, 1).add(7), "A round's result must be the .result of a state that is over, not int"),
        (lambda: rk.Match(3, 1).add(ended("", "r1")), "The match has 3 players, but this round had 2"),
        (lambda: rk.Match(3, 1, results=[ended("", "r1")]), "The match has 3 players, but this round had 2"),
        (
            lambda: rk.Match(2, 2, results=[ended("", "r1")] * 3),
            "The list of results for 2 rounds has more than 2 items",
        ),
    ],
)
def test_a_bad_match(call, message):
    with refused(message):
        call()
