from datetime import UTC, datetime, timedelta

from aspectstream.alerts.monitor import Monitor
from aspectstream.demo.story import story

END = datetime(2024, 5, 15, 12, tzinfo=UTC)


def test_it_is_through_in_half_a_minute_with_history_first():
    steps = story(END)
    reviews = [step.review for step in steps]
    assert 15 < sum(step.delay for step in steps) < 30
    assert all(step.delay == 0 if step.review.backfill else step.delay >= 0 for step in steps)
    assert [review.time for review in reviews] == sorted(review.time for review in reviews)
    assert all(END - timedelta(days=7) < review.time <= END for review in reviews if not review.backfill)
    assert len({review.id for review in reviews}) == len(reviews)


def test_the_default_settings_raise_its_two_alerts_and_no_other(analyzer):
    reviews = [step.review for step in story(END)]
    monitor = Monitor({analyzer.domain: analyzer.complaint_priors})
    alerts = monitor.observe(analyzer.analyze_many(reviews)).alerts
    assert sorted((alert.kind, alert.state, alert.entity, alert.theme) for alert in alerts) == [
        ("critical", "firing", "Station Noodle Bar", None),
        ("spike", "firing", "Harbour Grill", "service"),
    ]
    # With reviews to spare, so that a slightly different model tells the same story.
    [spike] = [alert for alert in alerts if alert.kind == "spike"]
    assert sum(review.entity == spike.entity and review.time > spike.time for review in reviews) >= 5
