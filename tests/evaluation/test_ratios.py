import pytest
from scipy.stats import binom

from aspectstream.evaluation.ratios import intervals, paired_intervals, share_ratio


def right_in(count, reviews, sentences=1):
    return {"score": share_ratio((review, review < count) for review in range(reviews) for _ in range(sentences))}


def test_the_interval_of_a_share_is_the_binomial_one():
    expected = [end / 400 for end in binom.interval(0.95, 400, 0.7)]
    assert intervals(right_in(280, 400), 400)["score"] == pytest.approx(expected, abs=0.006)


def test_sentences_that_agree_within_their_review_add_no_certainty():
    assert intervals(right_in(35, 50, sentences=8), 50) == intervals(right_in(35, 50), 50)


def test_pairing_shows_a_gain_that_the_two_intervals_hide():
    better, worse = right_in(288, 400), right_in(280, 400)
    assert intervals(better, 400)["score"][0] < intervals(worse, 400)["score"][1]
    expected = [end / 400 for end in binom.interval(0.95, 400, 0.02)]
    assert paired_intervals(better, worse, 400)["score"] == pytest.approx(expected, abs=0.003)


def test_a_few_reviews_get_no_interval():
    assert intervals(right_in(9, 9, sentences=20), 400) == {}


def test_a_score_with_no_mistake_or_no_hit_is_not_certain():
    low, high = intervals(right_in(24, 24, sentences=3), 400)["score"]
    assert (binom.pmf(24, 24, low), high) == pytest.approx((0.05, 1))
    assert intervals(right_in(0, 24), 400)["score"] == pytest.approx((0, 1 - low))
