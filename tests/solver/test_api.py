import pickle

import pytest

import rummikub_core as rk


def played(table, rack, melded=True, **options):
    best = rk.solve(table, rack, melded=melded, **options)
    assert best.optimal
    return str(best.played)


def test_objectives():
    rack = "r1 r2 r3 r4 b12 k12 j"
    assert played("", rack, objective=lambda tile: -100 if tile.is_joker else 1) == "r1 r2 r3 r4"
    assert played("", "r1 r2 r4 b13 k13 j", objective="tiles") == "r1 r2 r4 j"
    assert played("", "r1 r2 r4 b13 k13 j", objective=" Points ") == "b13 k13 j"


def test_the_best_play_may_be_worth_less_than_nothing():
    assert played("r4 r5 r6", "r3 r7 r8", objective=lambda tile: -tile.number) == "r3"


def test_must_play():
    assert played("", "r1 r2 r4 b13 k13 j", must_play="k13") == "b13 k13 j"
    assert played("", "r1 r2 r4 b13 k13 j", must_play=[rk.Tile("red", 1), "k13"]) == ""


def test_no_play_leaves_the_table_as_it_was():
    best = rk.solve("b1 b2 b3 | r4 r5 r6", "k9", melded=True)
    assert (bool(best), str(best.table), repr(best)) == (
        False,
        "b1 b2 b3 | r4 r5 r6",
        "<Solution with no play, optimal>",
    )
    assert not rk.solve("", "", melded=False)


def test_a_solution_is_a_value():
    best = rk.solve("r4 r5 r6", "r7", melded=True)
    assert repr(best) == "<Solution plays r7, optimal>"
    assert {pickle.loads(pickle.dumps(best))} == {best}
    assert repr(next(rk.plays("r4 r5 r6", "r7", melded=True))) == "<Solution plays r7>"


@pytest.mark.parametrize(
    ("table", "rack", "wanted"),
    [
        ("r5 b5 o5 k5", "j", ""),  # no room for one joker
        ("r5 b5 o5 k5", "j j", "j j"),
        ("r1-13", "j", "j"),
        ("", "k8 k11 j j", "k8 k11 j j"),
    ],
)
def test_jokers_that_no_set_needs(table, rack, wanted):
    assert played(table, rack) == wanted


def test_a_retrieved_joker_may_go_into_a_repeat_of_an_old_set():
    rules = rk.Ruleset(colors=4, highest=3)
    assert played("r1 j r3 | r1 b1 k1", "r2", rules=rules) == ""
    assert played("b3 o3 j | r1 b1 k1", "r3 r1 b1 k1", rules=rules) == "r1 r3 b1 k1"


def test_arrange():
    assert rk.arrange("r1 r2 r3 r3 b3 j") == rk.Table.parse("r1 r2 r3 | r3 b3 j")
    assert rk.arrange("") == rk.Table.parse("")
    assert rk.arrange("r1 r2") is None
    assert rk.arrange("j j j", rules=rk.edition("xp")) is None


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"must_play": "r7 r7"}, rk.RummikubError, "r7 is in must_play, but not on the rack"),
        ({"objective": "tile"}, rk.RummikubError, "Did you mean 'tiles'"),
        ({"objective": 3}, TypeError, "objective must be"),
        ({"objective": lambda tile: 0.5}, TypeError, "weight must be a whole number"),
        ({"objective": lambda tile: 10**30}, rk.RummikubError, "weight must be from"),
        ({"max_nodes": -1}, rk.RummikubError, "max_nodes must be from 0"),
        ({"max_broken": -1}, rk.RummikubError, "max_broken must be from 0"),
        ({"max_broken": True}, TypeError, "max_broken must be a whole number"),
        ({"tidy": None}, TypeError, "tidy must be"),
        ({"melded": (True, False)}, TypeError, "melded must be True or False"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        rk.solve("r4 r5 r6", "r7", **{"melded": True} | options)


def test_plays_refuses_bad_input_at_once():
    with pytest.raises(rk.InvalidSetError):
        rk.plays("r4 r5", "r7", melded=True)
