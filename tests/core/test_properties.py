import pickle
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummikub_core as rk
from tests.oracle import referee

from .turns import random_faces, random_rules, random_turn

chances = st.integers(0, 2**32).map(random.Random)


def any_move(chance, state):
    """A move that is often legal."""
    rack, table = list(map(str, state.racks[state.current])), list(map(str, state.table))
    if chance.random() < 0.5:
        tile = chance.choice(rack)
        sets = [] if tile == "j" else list(referee.sets_holding(tile, rack, state.rules))
        laid = chance.choice(sets).text if sets else " ".join(f"{c}{n}" for c, n in random_faces(chance, state.rules))
        return rk.Play([*table, laid] if sets or not table else [*table[1:], f"{table[0]} {tile}"])
    moves = [rk.Draw(), rk.Pass(), rk.Forfeit(True), rk.Forfeit(False), rk.Resign(chance.randrange(state.players))]
    return chance.choices(moves, [20, 20, 3, 3, 1])[0]


@settings(max_examples=40)
@given(chances)
def test_a_round_keeps_its_tiles_and_ends(chance):
    rules = random_rules(chance, rack_size=3, max_players=3, highest=chance.randint(3, 5), jokers=chance.randint(0, 2))
    state = start = rk.GameState.deal(chance.randint(2, 3), seed=chance.getrandbits(64), rules=rules)
    numbered = [f"{color}{n}" for color in referee.COLORS[: rules.colors] for n in range(1, rules.highest + 1)]
    box = Counter(numbered * rules.copies + ["j"] * rules.jokers)
    while not state.is_over:
        move, snapshot = any_move(chance, state), pickle.dumps(state)
        try:
            state = state.apply(move)
        except rk.IllegalMoveError:
            assert pickle.dumps(state) == snapshot
            continue
        assert Counter(str(tile) for place in (*state.table, *state.racks, state.pool) for tile in place) == box
        # Each tile is drawn once and played once, and fewer than a round of passes lie between such moves.
        assert len(state.log) <= (2 * box.total() + state.players) * state.players
    assert sum(state.result.scores) == 0
    assert rk.Record(start, [event.move for event in state.log]).final == state


@given(chances)
def test_text_round_trips(chance):
    turn = random_turn(chance)
    table, rack = rk.Table.parse(turn.before, rules=turn.rules), rk.Rack.parse(turn.rack, rules=turn.rules)
    for value in table, rack, *table, *rack:
        assert type(value).parse(str(value), rules=turn.rules) == value


@given(st.text("rbj=0129-|, \n\ufeffed\x00"))
def test_any_text_is_read_or_refused(text):
    try:
        rack = rk.Rack.parse(text)
    except rk.RummikubError:
        with pytest.raises(rk.RummikubError):
            rk.check_turn("", "", text, melded=True)
    else:
        assert rk.Rack.parse(str(rack)) == rack


@settings(max_examples=200)
@given(chances)
def test_a_verdict_does_not_depend_on_the_order_of_sets_or_the_names_of_colors(chance):
    turn = random_turn(chance, random_rules(chance, jokers=chance.randint(2, 8), colors=chance.randint(3, 5)))
    colors = referee.COLORS[: turn.rules.colors]
    renaming = str.maketrans(colors, "".join(chance.sample(colors, len(colors))))

    def disguised(text):
        rows = text.translate(renaming).split("|")
        return "|".join(chance.sample(rows, len(rows)))

    one = turn.check()
    other = turn._replace(before=disguised(turn.before), after=disguised(turn.after), rack=disguised(turn.rack)).check()
    assert [each.code for each in one.violations] == [each.code for each in other.violations]
    assert rk.Rack.parse(disguised(str(one.played)), rules=turn.rules) == other.played
