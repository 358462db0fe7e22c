"""All that the page knows, within a fixed number of bytes."""

from aspectstream.events import Alert, Analysis
from aspectstream.web.alert_store import AlertStore
from aspectstream.web.review_store import ReviewStore


class Store:
    """For one thread at a time. Adding an event again changes nothing, so a topic may be read twice."""

    def __init__(self, max_bytes: int) -> None:
        for_alerts = max_bytes // 8
        self.alerts = AlertStore(for_alerts)
        self.reviews = ReviewStore(max_bytes - for_alerts)

    def add(self, event: Analysis | Alert, record_time: int) -> None:
        """A withdrawn review leaves the alerts' examples too, whichever of the two topics is read first."""
        if isinstance(event, Alert):
            examples = [each for each in event.examples if not self.reviews.is_deleted(each.review_id)]
            self.alerts.add(event, examples, record_time)
        elif self.reviews.add(event, record_time) and event.status == "deleted":
            self.alerts.forget_review(event.review_id)

    def close(self) -> None:
        self.alerts.database.close()
        self.reviews.database.close()
