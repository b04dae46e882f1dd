import functools
import gc
import pickle

import attrs
import pytest

import rummikub_core as rk
from rummikub_core import bots

from .players import SMALL, Bonus, Faulty, idle, opening_racks, rack_of_round


def run(players, rounds, **options):
    return bots.tournament(players, rounds=rounds, **{"seed": 1, "rules": SMALL, **options})


def test_every_player_gets_every_rack_of_each_deal():
    openings = [[], [], []]

    def spy(player, view):
        if len(view.log) < 3:
            openings[player].append((view.seat, len(view.log), view.rack))
        return idle(view)

    assert run([functools.partial(spy, player) for player in range(3)], 7).rounds == 7
    assert [len(seen) for seen in openings] == [7, 7, 7]
    for deal in (slice(0, 3), slice(3, 6)):
        assert set(openings[0][deal]) == set(openings[1][deal]) == set(openings[2][deal])
        assert {seat for seat, _, _ in openings[0][deal]} == {0, 1, 2}
    assert len(set(openings[0])) == 7


def test_neighbouring_seeds_share_no_deal():
    assert not set(opening_racks(10, seed=1)) & set(opening_racks(10, seed=2))


def test_the_totals_are_those_of_the_rounds_played_one_by_one(monkeypatch):
    seeds, deal = [], rk.GameState.deal
    monkeypatch.setattr(rk.GameState, "deal", lambda *args, **kw: seeds.append(kw["seed"]) or deal(*args, **kw))
    players = [bots.greedy, idle, bots.RandomBot()]
    result = run(players, 20)
    monkeypatch.undo()

    wins, scores, blocked = [0, 0, 0], [0, 0, 0], 0
    for index in range(20):
        seating = [(seat + index) % 3 for seat in range(3)]
        ending = bots.play_round([players[p] for p in seating], seed=seeds[-7:][index // 3], rules=SMALL).final.result
        blocked += ending.blocked
        for seat, player in enumerate(seating):
            wins[player] += (seat in ending.winners) / len(ending.winners)
            scores[player] += ending.scores[seat]
    assert (result.rounds, result.blocked) == (20, blocked)
    assert [each.wins for each in result.standings] == pytest.approx(wins)
    assert [each.win_rate.value * 20 for each in result.standings] == pytest.approx(wins)
    assert [each.mean_score.value * 20 for each in result.standings] == pytest.approx(scores)


def test_places_follow_the_order_of_play_and_not_the_seats():
    def only_the_second_stays(view):
        return idle(view) if len(view.log) == 1 else rk.Resign(view.seat)

    result = run([only_the_second_stays] * 3, 30)
    assert [(each.name, each.wins) for each in result.places] == [("place 1", 0), ("place 2", 30), ("place 3", 0)]
    assert [each.wins for each in result.standings] == [10, 10, 10]
    assert [each.mean_score.value > 0 for each in result.places] == [False, True, False]
    assert "\nplace 2  100.0% (" in str(result)


@pytest.mark.parametrize("rounds", [1, 20])
def test_scores_beyond_the_box_lie_within_their_intervals(rounds):
    result = run([bots.greedy, idle], rounds, rules=attrs.evolve(SMALL, house_rules=[Bonus(10_000)]))
    scores = [each.mean_score for each in result.standings]
    assert sum(each.value for each in scores) == pytest.approx(10_000)
    assert all(each.low <= each.value <= each.high for each in scores)


def test_tied_players_share_the_win():
    rules = rk.Ruleset(colors=3, highest=3, copies=1, jokers=0, rack_size=3)
    results = []
    final = run([idle] * 3, 59, rules=rules, progress=results.append)
    assert sum(each.wins for each in final.standings) == pytest.approx(59)
    assert final.blocked == 59
    single = [run([idle] * 3, 1, rules=rules, seed=seed).standings for seed in range(30)]
    assert any([each.wins for each in standings] == pytest.approx([1 / 3] * 3) for standings in single)


def test_the_luck_of_the_deal_cancels_between_equal_players():
    first, second = run([bots.greedy, bots.greedy], 100).standings
    assert first == second
    assert (first.win_rate.value, first.mean_score.value) == (0.5, 0)
    assert 0.46 < first.win_rate.low < 0.5  # independent rounds would give 0.40


def test_the_result_reads_well_and_is_a_value():
    def quitter(view):
        return rk.Resign(view.seat)

    result = run([idle, quitter], 20)
    rate = result.standings[0].win_rate
    score = result.standings[0].mean_score
    assert str(result).splitlines()[:2] == [
        "player   win rate (95% interval)   mean score (95% interval)",
        f"idle     100.0% (66.7% to 100.0%)  {score.value:+.1f} ({score.low:+.1f} to {score.high:+.1f})",
    ]
    assert str(result).endswith("\n20 rounds, 0 blocked")
    assert repr(result) == "<TournamentResult: 2 players, 20 rounds>"
    assert repr(rate) == "<Estimate 1 (0.6669 to 1)>"
    assert repr(result.standings[1]).startswith("<Standing of quitter: wins 0.0% (0.0% to 33.3%), scores -")
    assert {pickle.loads(pickle.dumps(result))} == {result}
    with pytest.raises(TypeError, match="no public constructor"):
        bots.TournamentResult()


def test_bots_are_named_without_addresses_or_control_characters():
    class Plain:
        def __call__(self, view):
            return idle(view)

    def loud(view):
        return idle(view)

    loud.__name__ = "\x1b[31m" + "x" * 100
    result = run([Plain(), functools.partial(idle), bots.RandomBot(4), loud], 1)
    names = [each.name for each in result.standings]
    assert names == ["Plain", "idle", "RandomBot(seed=4)", "\\x1b[31m" + "x" * 55 + "..."]


def test_a_chosen_seed_gives_the_tournament_again():
    result = run([bots.greedy, idle], 4, seed=None)
    assert run([bots.greedy, idle], 4, seed=result.seed) == result
    assert run([bots.greedy, idle], 4, seed=None).seed != result.seed
    assert float(result.seed) == result.seed


def test_progress_gets_each_result_so_far():
    seen = []
    result = run([bots.greedy, idle], 5, progress=seen.append)
    assert seen == [run([bots.greedy, idle], 2), run([bots.greedy, idle], 4), result]


def test_progress_can_stop_a_tournament_of_any_length():
    def stop(result):
        raise KeyError(result.rounds)

    with pytest.raises(KeyError, match="2"):
        run([idle, idle], 10**12, progress=stop)


def test_nothing_is_kept_from_round_to_round():
    counts = {}

    def count(result):
        if result.rounds in (20, 400):
            gc.collect()
            counts[result.rounds] = len(gc.get_objects())

    run([idle, idle], 400, progress=count)
    assert counts[400] - counts[20] < 50


@pytest.mark.parametrize("index", [0, 6, 7])
def test_a_failure_keeps_every_round_before_it_and_reproduces(index):
    players = [Faulty("raise", (rack_of_round(index, seed=1),)), bots.RandomBot()]
    with pytest.raises(bots.BotError, match=f"In round {index + 1} ") as caught:
        run(players, 100)
    error = caught.value
    assert (error.player, error.seat, error.result.rounds) == (0, index % 2, index)
    assert not index or error.result == run(players, index)
    with pytest.raises(bots.BotError) as again:
        bots.play_round([players[player] for player in error.seating], seed=error.seed, rules=SMALL)
    assert again.value.record == error.record


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rounds": 0}, "rounds must be from 1 to"),
        ({"rounds": 10**5000}, "more than 20 digits"),
        ({"rounds": 1e3}, "rounds must be a whole number, not float"),
        ({"rounds": True}, "rounds must be a whole number, not bool"),
        ({"executor": 4}, r"get_executor\(\), not int"),
        ({"workers": 0}, "workers must be from 1 to"),
        ({"progress": True}, "progress must be a function, not bool"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(rk.RummikubError, match=message):
        bots.tournament([idle, idle], **{"rounds": 2, **options})
