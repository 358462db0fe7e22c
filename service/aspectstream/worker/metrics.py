"""The worker's Prometheus metrics. Records are counted once the broker has acknowledged what was made from them."""

import time
from collections import Counter as Tally
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from itertools import product
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from aspectstream.errors import InvalidReview
from aspectstream.events import POLARITIES, Analysis, Decider, Status
from aspectstream.intake import REASONS
from aspectstream.worker.crashes import ANALYSIS_CRASHED
from aspectstream.worker.isolation import ANALYSIS_FAILED
from aspectstream.worker.outcomes import Outcome
from aspectstream.worker.results import RESULT_TOO_LARGE

_TOMBSTONE = "tombstone"
_STAGES = ("decode", "analyze", "encode", "deliver")
_STAGE_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_LATENCY_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 300, 3600)


class Metrics:
    def __init__(self, registry: CollectorRegistry) -> None:
        def counter(name: str, text: str, *labels: str) -> Counter:
            return Counter(f"aspectstream_{name}_total", text, labels, registry=registry)

        self._reviews = counter("reviews", "Analyses written.", "domain", "status")
        self._opinions = counter("opinions", "Opinions written.", "domain", "theme", "aspect", "polarity")
        self._decisions = counter("decisions", "Opinions, by what decided their polarity.", "domain", "decided_by")
        self._dead_letters = counter("dead_letters", "Dead letters written.", "reason")
        self._skipped = counter("skipped_records", "Records that hold no review and name none.", "reason")
        self._build = Gauge(
            "aspectstream_build_info", "The version and each loaded model.", ["version", "model"], registry=registry
        )
        self.stage_seconds = Histogram(
            "aspectstream_stage_duration_seconds",
            "Time that one batch spends in a stage.",
            ["stage"],
            buckets=_STAGE_BUCKETS,
            registry=registry,
        )
        self._latency = Histogram(
            "aspectstream_review_latency_seconds",
            "Time from an input record's timestamp until the broker has acknowledged its results.",
            buckets=_LATENCY_BUCKETS,
            registry=registry,
        )
        self._models: set[str] = set()
        for reason in (*REASONS, "unknown_domain", RESULT_TOO_LARGE, ANALYSIS_FAILED, ANALYSIS_CRASHED):
            self._dead_letters.labels(reason)
        for stage in _STAGES:
            self.stage_seconds.labels(stage)
        self._skipped.labels(_TOMBSTONE)

    def add_domain(self, domain: str) -> None:
        """Start its counters at zero, so that their first increase can be seen."""
        for status in get_args(Status):
            self._reviews.labels(domain, status)
        for decider in get_args(Decider):
            self._decisions.labels(domain, decider)

    def add_model(self, domain: str, model: str, themes: Mapping[str, str]) -> None:
        """The same for the counters that are named by its aspects."""
        if model in self._models:
            return
        self._models.add(model)
        self._build.labels(version("aspectstream"), model).set(1)
        for (aspect, theme), polarity in product(themes.items(), POLARITIES):
            self._opinions.labels(domain, theme, aspect, polarity)

    def count(self, outcomes: Sequence[Outcome]) -> None:
        results = [outcome.result for outcome in outcomes]
        analyses = [result for result in results if isinstance(result, Analysis)]
        opinions = [(analysis.domain, opinion) for analysis in analyses for opinion in analysis.opinions]
        _add(self._reviews, ((each.domain, each.status) for each in analyses))
        _add(self._opinions, ((domain, each.theme, each.aspect, each.polarity) for domain, each in opinions))
        _add(self._decisions, ((domain, each.decided_by) for domain, each in opinions))
        _add(self._dead_letters, ((each.reason,) for each in results if isinstance(each, InvalidReview)))
        _add(self._skipped, ((_TOMBSTONE,) for each in results if each is None))
        now = time.time()
        for analysis in analyses:
            if analysis.received_at:
                self._latency.observe(max(0, now - analysis.received_at.timestamp()))


def _add(counter: Counter, labels: Iterable[tuple[str, ...]]) -> None:
    for values, amount in Tally(labels).items():
        counter.labels(*values).inc(amount)
