"""The promised figures on a small seeded simulation. benchmarks/alert_quality.py measures them on real reviews."""

import random
from datetime import timedelta
from statistics import median

import pytest

from tests.alerts.analyses import PRIORS, Branch, new_monitor

ALWAYS_POOR = {theme: 3 * share for theme, share in PRIORS.items()}


def dealt(branch, shares, count, rng):
    return [branch.review(*(each for each in shares if rng.random() < shares[each])) for _ in range(count)]


@pytest.mark.parametrize("shares", [PRIORS, ALWAYS_POOR], ids=["ordinary", "always poor"])
def test_a_steady_entity_gets_at_most_one_false_spike_in_1000_reviews_over_all_themes(shares):
    rng = random.Random(1)
    alerts = [alert for _ in range(20) for alert in new_monitor().observe(dealt(Branch(), shares, 1000, rng)).alerts]
    assert sum(alert.state == "firing" for alert in alerts) <= 20


def test_a_rise_from_10_to_40_percent_is_caught_within_a_median_of_25_reviews_after_only_30():
    rng, delays = random.Random(1), []
    for _ in range(150):
        branch = Branch()
        reviews = dealt(branch, {"service": 0.1}, 30, rng) + dealt(branch, {"service": 0.4}, 30, rng)
        raised = new_monitor().observe(reviews).raised
        delays.append(reviews.index(raised[0][0]) - 29 if raised else 31)
    assert median(delays) <= 25


def test_a_busy_entitys_spike_does_not_flap():
    rng, branch = random.Random(1), Branch(gap=timedelta(seconds=0.2))
    shares = [(0.1, 2000), (0.35, 3000), (0.1, 500)]
    reviews = [each for share, count in shares for each in dealt(branch, {"service": share}, count, rng)]
    firing, resolved = new_monitor().observe(reviews).alerts
    assert reviews[2000].time < firing.time < reviews[2200].time
    assert resolved.resolved_at > reviews[5000].time
