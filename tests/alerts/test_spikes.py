from datetime import timedelta

import pytest

from tests.alerts.analyses import START, Branch, new_monitor, opinion


def until_alert(monitor, reviews):
    """How many reviews it took, and the alert."""
    for count, review in enumerate(reviews, 1):
        if alerts := monitor.observe([review]).alerts:
            return count, *alerts
    raise AssertionError("no alert")


def test_a_spike_names_its_entity_theme_shares_and_sentences(monitor, branch):
    reviews = branch.reviews(10, 100, meta={"url": "https://example.com"})
    count, alert = until_alert(monitor, reviews)
    assert (alert.kind, alert.state, alert.domain) == ("spike", "firing", "restaurants")
    assert (alert.entity, alert.theme, alert.time) == ("Harbour Grill", "service", reviews[count - 1].time)
    assert (alert.reviews, alert.complaint_share) == (count, 1) == (5, 1)
    assert alert.usual_share == pytest.approx(0.1, abs=0.01)
    assert alert.summary == (
        "Service complaints at Harbour Grill have risen: 5 of the last 5 reviews (100%), against 10% usually."
    )
    assert [(each.review_id, each.text, each.aspect, each.meta) for each in alert.examples] == [
        (each.review_id, each.opinions[0].sentence.text, "SERVICE#GENERAL", each.meta) for each in reviews[4:1:-1]
    ]


def test_a_spike_fires_once_and_resolves_under_the_same_id(monitor, branch):
    firing, resolved = monitor.observe(branch.reviews(150, 50) + branch.reviews(60, 10)).alerts
    assert (firing.state, resolved.state, resolved.resolution) == ("firing", "resolved", "recovered")
    assert (resolved.id, resolved.time) == (firing.id, firing.time)
    assert resolved.complaint_share <= 0.1 and resolved.resolved_at > firing.time
    assert "are back to usual" in resolved.summary


def test_a_spike_does_not_shift_the_baseline(monitor, branch):
    first, _, second = monitor.observe(branch.reviews(150, 60) + branch.reviews(40) + branch.reviews(30, 60)).alerts
    assert second.state == "firing" and second.id != first.id
    assert second.usual_share == pytest.approx(first.usual_share, abs=0.01)


@pytest.mark.parametrize(
    ("gap", "reviews_needed"), [(timedelta(days=1), 200), (timedelta(hours=1), 30 * 24)], ids=["reviews", "days"]
)
def test_a_spike_is_the_new_usual_after_both_30_days_and_200_reviews(monitor, branch, gap, reviews_needed):
    branch.gap = gap
    _, firing = until_alert(monitor, (branch.review("service") for _ in range(10)))
    count, resolved = until_alert(monitor, (branch.review(*["service"] * (number % 2)) for number in range(1000)))
    assert count == pytest.approx(reviews_needed, abs=firing.reviews)
    assert (resolved.id, resolved.state, resolved.resolution) == (firing.id, "resolved", "new_usual")
    assert "now count as the new usual" in resolved.summary
    assert monitor.observe(branch.reviews(300, 50)).alerts == []
    assert until_alert(monitor, branch.reviews(40, 100))[1].usual_share == pytest.approx(0.5, abs=0.03)


def test_the_first_30_reviews_only_teach(branch):
    assert new_monitor().observe(branch.reviews(30, 100) + branch.reviews(200, 100)).alerts == []
    assert new_monitor().observe(branch.reviews(15, 0) + branch.reviews(15, 100)).alerts == []
    [alert] = new_monitor().observe(branch.reviews(30, 0) + branch.reviews(15, 100)).alerts
    assert alert.reviews == 3


def test_backfill_teaches_and_pages_nobody(monitor, branch):
    assert monitor.observe(branch.reviews(600, 100, backfill=True, critical=["Illness"])).alerts == []
    assert monitor.observe(branch.reviews(100, 80)).alerts == []


def test_backfill_counts_toward_the_first_30(branch):
    assert new_monitor().observe(branch.reviews(30, backfill=True) + branch.reviews(6, 100)).alerts


def delay(branch, history, **options):
    monitor = new_monitor(**options)
    assert monitor.observe(history).alerts == []
    return until_alert(monitor, branch.reviews(200, 40))[0]


def test_the_threshold_rises_with_the_pace_of_the_reviews_own_times():
    def at(gap):
        branch = Branch(gap=gap)
        return delay(branch, branch.reviews(1000, received_at=START + timedelta(days=9999)))

    assert at(timedelta(days=1)) == at(timedelta(hours=1)) < at(timedelta(minutes=1)) < at(timedelta(seconds=1))


def test_history_without_times_is_not_taken_for_a_busy_entity(branch):
    slow = Branch()
    history = branch.reviews(1000, backfill=True, time=None, received_at=START)
    assert delay(branch, history) == delay(slow, slow.reviews(1000, backfill=True))


def test_a_time_in_the_future_does_not_make_a_spike_the_new_usual(monitor, branch):
    branch.gap = timedelta(minutes=10)
    [_] = monitor.observe([*branch.reviews(300, 60), branch.review("service", time=START.replace(year=2999))]).alerts


def test_more_reviews_per_false_spike_is_slower(branch):
    delays = [delay(branch, branch.reviews(300), reviews_per_false_spike=each) for each in (100, 1000, 100_000)]
    assert delays[0] < delays[1] < delays[2]


def test_two_complaints_are_never_a_spike(branch):
    monitor = new_monitor(reviews_per_false_spike=100)
    assert monitor.observe(branch.reviews(30, 0) + branch.reviews(2, 100, "drinks")).alerts == []


def test_a_review_counts_once_however_many_complaints_it_has(monitor, branch):
    assert monitor.observe([branch.review(*["service"] * 20)]).alerts == []


def test_praise_is_no_complaint(monitor, branch):
    reviews = branch.reviews(30, 0)
    for review in reviews:
        review.opinions = [opinion("service", "Good.", "positive"), opinion("service", "Fair.", "neutral")]
    assert monitor.observe(reviews).alerts == []


def test_reviews_that_were_not_analyzed_do_not_dilute_a_spike(monitor, branch):
    reviews = [each for _ in range(5) for each in (*branch.reviews(9, 0, status="empty"), branch.review("service"))]
    [alert] = monitor.observe(reviews).alerts
    assert (alert.reviews, alert.complaint_share) == (5, 1)


def test_entities_and_domains_are_apart_and_no_entity_is_one_entity(monitor):
    nameless, elsewhere = Branch(None), Branch(domain="inns")
    assert monitor.observe(elsewhere.reviews(20, 100)).alerts == []
    [alert] = monitor.observe(nameless.reviews(100) + nameless.reviews(10, 100)).alerts
    assert alert.entity is None and alert.summary.startswith("Service complaints in restaurants have risen")


def test_a_theme_without_a_prior_is_watched_from_its_first_complaint(monitor, branch):
    [alert] = monitor.observe(branch.reviews(10, 100, "parking")).alerts
    assert alert.theme == "parking" and alert.usual_share < 0.01 and "under 1% usually" in alert.summary
