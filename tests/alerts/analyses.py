"""Made-up analyses, so that the alerts' tests need no model."""

from datetime import UTC, datetime, timedelta

from aspectstream.alerts.monitor import Monitor
from aspectstream.events import Analysis, Critical, Opinion, SentenceSpan, Source

PRIORS = {"food": 0.2, "service": 0.12, "general": 0.12, "price": 0.07, "ambience": 0.07, "drinks": 0.02}
START = datetime(2026, 1, 1, tzinfo=UTC)


def sentence(text):
    return SentenceSpan("text", text, 0, len(text))


def opinion(theme, text, polarity="negative"):
    return Opinion(
        id="0" * 16,
        aspect=f"{theme.upper()}#GENERAL",
        theme=theme,
        polarity=polarity,
        confidence=0.9,
        implicit=True,
        decided_by="classifier",
        sentence=sentence(text),
        targets=[],
        evidence=[],
    )


class Branch:
    """Makes one entity's analyses, each later than the last and from a later input record."""

    def __init__(self, entity="Harbour Grill", gap=timedelta(hours=6), start=START, domain="restaurants"):
        self.entity, self.gap, self.now, self.domain = entity, gap, start, domain
        self.offset = 0

    def review(self, *complaints, id=None, text=None, critical=(), **fields):
        self.offset += 1
        self.now += self.gap
        id = id or f"{self.entity}-{self.offset}"
        defaults = {
            "time": self.now,
            "received_at": self.now,
            "source": Source("reviews", 0, self.offset),
            "status": "analyzed",
        }
        return Analysis(
            review_id=id,
            revision="0" * 8,
            entity=self.entity,
            domain=self.domain,
            model="test",
            opinions=[opinion(theme, text or f"Bad {theme} in {id}.") for theme in complaints],
            critical=[Critical(concept, sentence(text or f"Trouble in {id}."), []) for concept in critical],
            **defaults | fields,
        )

    def reviews(self, count, percent=10, theme="service", **fields):
        """The complaints are evenly spread, and the last review has none unless all have."""
        complains = [(number * percent + percent - 1) % 100 < percent for number in range(count, 0, -1)]
        complains[-1] = percent == 100
        return [self.review(*[theme] * each, **fields) for each in complains]


def new_monitor(**options):
    return Monitor({"restaurants": PRIORS}, **options)
