"""The answer of `GET /api/view`: everything on the page, read at one moment, so that its numbers agree."""

from typing import Literal

from msgspec import Struct

from aspectstream.web.alert_cards import Alerts, show_alerts
from aspectstream.web.filters import Filters
from aspectstream.web.review_store import ReviewStore
from aspectstream.web.sentences import Sentences, quote
from aspectstream.web.store import Store
from aspectstream.web.table import Table, tabulate
from aspectstream.web.timeline import Timeline, chart

MAX_CHOICES = 300


class FeedStatus(Struct):
    """`behind` counts the offsets not yet read."""

    state: Literal["loading", "live", "offline"]
    behind: int = 0


class Coverage(Struct, kw_only=True):
    """The times of the oldest and the newest review held, and whether older ones had to make room."""

    oldest: int | None
    newest: int | None
    trimmed: bool


class View(Struct, kw_only=True):
    feed: FeedStatus
    unchecked: int | None
    """Offsets of analyses that the alerts worker should have read by now; None if that cannot be told."""
    coverage: Coverage
    domains: list[str]
    entities: list[str]
    firing: Alerts
    earlier: Alerts
    table: Table
    timeline: Timeline
    sentences: Sentences


def build_view(store: Store, filters: Filters, feed: FeedStatus, now: int, unchecked: int | None = None) -> View:
    filters = filters.at(now)
    coverage = _coverage(store.reviews)
    oldest = now if coverage.oldest is None else coverage.oldest
    newest = now if coverage.newest is None else coverage.newest
    # A period that ends now is charted up to now, so that silence shows.
    end = newest if filters.period == "all" else max(newest, now)
    domains, entities = _choices(store.reviews)
    return View(
        feed=feed,
        unchecked=unchecked,
        coverage=coverage,
        domains=domains,
        entities=entities,
        firing=show_alerts(store.alerts.firing(filters, now), store.reviews),
        earlier=show_alerts(store.alerts.earlier(filters, now), store.reviews),
        table=tabulate(store.reviews, filters),
        timeline=chart(store.reviews, filters, oldest, end + 1),
        sentences=quote(store.reviews, filters),
    )


def _coverage(store: ReviewStore) -> Coverage:
    query = "SELECT (SELECT min(time) FROM tallies), (SELECT max(time) FROM tallies)"
    oldest, newest = store.database.execute(query).fetchone()
    return Coverage(oldest=oldest, newest=newest, trimmed=store.dropped_until is not None)


def _choices(store: ReviewStore) -> tuple[list[str], list[str]]:
    """Domains and entities for the filters, the most recently reviewed of each if there are too many."""
    query = f"SELECT DISTINCT domain, entity FROM tallies ORDER BY time DESC LIMIT {MAX_CHOICES}"
    pairs = store.database.execute(query).fetchall()
    query = f"SELECT DISTINCT domain FROM tallies ORDER BY time DESC LIMIT {MAX_CHOICES}"
    domains = pairs if len(pairs) < MAX_CHOICES else store.database.execute(query)
    return sorted({domain for domain, *_ in domains}), sorted({entity for _, entity in pairs})
