"""Analyses and alerts made by hand, so that the page's tests depend on no model."""

from datetime import UTC, datetime, timedelta

from aspectstream.events import Alert, AlertExample, Analysis, Critical, Evidence, Opinion, SentenceSpan, Span

NOON = datetime(2024, 5, 15, 12, tzinfo=UTC)


def ago(**length):
    return datetime.now(UTC) - timedelta(**length)


def _spans(kind, words, text, start):
    return [kind(words, start + text.index(words), start + text.index(words) + len(words))] if words else []


def opinion(theme="service", polarity="negative", text="The waiter was rude.", target=None, evidence=None, start=0):
    return Opinion(
        id="0",
        aspect=f"{theme.upper()}#GENERAL",
        theme=theme,
        polarity=polarity,
        confidence=0.9,
        implicit=target is None,
        decided_by="ontology",
        sentence=SentenceSpan("text", text, start, start + len(text)),
        targets=_spans(Span, target, text, start),
        evidence=_spans(Evidence, evidence, text, start),
    )


def critical(text="We got food poisoning.", evidence="food poisoning", concept="FoodPoisoning"):
    return Critical(concept, SentenceSpan("text", text, 0, len(text)), _spans(Evidence, evidence, text, 0))


def analysis(review_id, *opinions, **fields):
    usual = {"entity": "Harbour Grill", "domain": "restaurants", "status": "analyzed", "received_at": NOON}
    return Analysis(review_id=review_id, revision="0", model="test", opinions=list(opinions), **usual | fields)


def alert(alert_id="a", quoting=(), **fields):
    """`quoting` maps review ids to sentences."""
    usual = {"kind": "spike", "state": "firing", "domain": "restaurants", "entity": "Harbour Grill", "time": NOON}
    if fields.get("kind") != "critical":
        usual |= {"theme": "service", "reviews": 10, "complaint_share": 0.7, "usual_share": 0.09}
    examples = [AlertExample(review_id=review_id, text=text) for review_id, text in dict(quoting).items()]
    return Alert(id=alert_id, examples=examples, **usual | fields)
