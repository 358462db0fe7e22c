"""Alerts with what the reviews add to them: their sentences' findings, and how a spike has gone on."""

from msgspec import Struct

from aspectstream.events import Alert, Critical, Opinion
from aspectstream.web.alert_store import Selection
from aspectstream.web.database import to_milliseconds
from aspectstream.web.review_store import NO_ENTITY, WHOLE_REVIEW, ReviewStore
from aspectstream.web.sentences import findings


class Count(Struct):
    reviews: int
    complaints: int


class Card(Struct):
    """A firing spike's own figures are those of the moment it fired; `since_then` counts the reviews after that."""

    alert: Alert
    findings: list[Opinion | Critical]
    since_then: Count | None


class Alerts(Struct):
    newest: list[Card]
    count: int


def show_alerts(selection: Selection, store: ReviewStore) -> Alerts:
    later = _since_then([each for each in selection.newest if (each.kind, each.state) == ("spike", "firing")], store)
    return Alerts(
        [Card(each, _findings(each, store), later.get(each.id)) for each in selection.newest], selection.count
    )


def _findings(alert: Alert, store: ReviewStore) -> list[Opinion | Critical]:
    return [
        finding
        for example in alert.examples
        if (analysis := store.get(example.review_id))
        for finding in findings(analysis, "critical" if alert.kind == "critical" else "negative", alert.theme)
        if finding.sentence.text == example.text
    ]


def _since_then(spikes: list[Alert], store: ReviewStore) -> dict[str, Count]:
    """Only of spikes whose later reviews are all held. CROSS JOIN makes it one pass over the tallies."""
    rows = [(each.id, to_milliseconds(each.time), each.domain, each.entity or NO_ENTITY, each.theme) for each in spikes]
    rows = [row for row in rows if store.dropped_until is None or row[1] >= store.dropped_until]
    if not rows:
        return {}
    query = f"""
        WITH spikes (id, fired, domain, entity, subject) AS (VALUES {", ".join(["(?, ?, ?, ?, ?)"] * len(rows))})
        SELECT id, sum(theme = ?), sum(theme = subject AND negative)
        FROM tallies CROSS JOIN spikes USING (domain, entity)
        WHERE time > (SELECT min(fired) FROM spikes) AND tallies.entity IN (SELECT entity FROM spikes) AND time > fired
        GROUP BY id"""
    values = [*(value for row in rows for value in row), WHOLE_REVIEW]
    return {spike: Count(reviews, complaints) for spike, reviews, complaints in store.database.execute(query, values)}
