import math
import random
import statistics
from fractions import Fraction

import pytest

from rummikub_core.bots._results import Sums, rate_estimate, score_estimate, student_quantile


def sums(totals, rounds=2):
    return sum((Sums.of_deal(total, rounds) for total in totals), Sums())


@pytest.mark.parametrize(
    ("freedom", "quantile"),
    [(1, 12.706), (2, 4.303), (3, 3.182), (4, 2.776), (5, 2.571), (6, 2.447), (10, 2.228), (30, 2.042), (10**9, 1.960)],
)
def test_student_quantiles_match_the_tables(freedom, quantile):
    assert student_quantile(freedom) == pytest.approx(quantile, abs=0.001)


def test_a_mean_score_gets_students_interval_over_deals():
    totals = [10, -4, 7, 30, -12]
    means = [total / 2 for total in totals]
    margin = 2.776445 * statistics.stdev(means) / math.sqrt(5)
    estimate = score_estimate(sums(totals), 1000.0)
    assert (estimate.value, estimate.low, estimate.high) == pytest.approx((3.1, 3.1 - margin, 3.1 + margin))


def test_a_deal_that_was_cut_short_counts_by_its_rounds():
    mixed = sums([8, 2]) + Sums.of_deal(5, 1)
    assert mixed.mean == 3
    assert mixed.standard_error == pytest.approx(math.sqrt((2**2 + 4**2 + 2**2) * 3 / 2) / 5)


@pytest.mark.parametrize(("totals", "value"), [([], 0), ([8], 4)])
def test_fewer_than_two_deals_say_nothing_about_the_score(totals, value):
    estimate = score_estimate(sums(totals), 788.0)
    assert (estimate.value, estimate.low, estimate.high) == (value, -788, 788)


def test_a_win_rate_by_hand():
    # With the four imagined deals there are ten, of which six are won.
    estimate = rate_estimate(sums([2, 2, 2, 2, 0, 0]), 2)
    margin = 1.959964 * math.sqrt(0.6 * 0.4 / 9)
    assert (estimate.value, estimate.low, estimate.high) == pytest.approx((2 / 3, 0.6 - margin, 0.6 + margin))


@pytest.mark.parametrize("deals", [0, 1, 2, 5, 1000])
@pytest.mark.parametrize("wins", [0, Fraction(1, 2), 1, 2])
def test_deals_that_all_agree_are_not_certainty(deals, wins):
    estimate = rate_estimate(sums([wins] * deals), 2)
    assert 0 <= estimate.low <= estimate.value <= estimate.high <= 1
    assert estimate.high - estimate.low > 1 / (deals + 4)


def test_the_width_follows_how_the_rounds_of_a_deal_agree():
    def half_width(totals):
        estimate = rate_estimate(sums(totals), 2)
        return (estimate.high - estimate.low) / 2

    independent = 1.96 * math.sqrt(0.25 / 2000)
    assert half_width([0, 1, 1, 2] * 250) == pytest.approx(independent, rel=0.01)
    assert half_width([0, 2] * 500) == pytest.approx(independent * math.sqrt(2), rel=0.01)
    assert half_width([1] * 1000) < independent / 10


@pytest.mark.parametrize("odds", [(0.4, 0.0, 0.6), (0.1, 0.7, 0.2), (0.02, 0.08, 0.9)])
def test_the_intervals_hold_the_truth_95_times_in_100(odds):
    chance, truth = random.Random(1), odds[1] / 2 + odds[2]
    estimates = [rate_estimate(sums(chance.choices([0, 1, 2], odds, k=40)), 2) for _ in range(1000)]
    assert 930 <= sum(each.low <= truth <= each.high for each in estimates) <= 995
