"""The alerts worker's Prometheus metrics."""

from collections.abc import Collection
from importlib.metadata import version
from itertools import product
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge

from aspectstream.events import Alert, AlertKind

_OTHER_DOMAIN = "other"


class AlertMetrics:
    def __init__(self, registry: CollectorRegistry, domains: Collection[str]) -> None:
        def counter(name: str, text: str, *labels: str) -> Counter:
            return Counter(f"aspectstream_{name}_total", text, labels, registry=registry)

        self._domains = domains
        self._alerts = counter("alerts", "Alerts that have fired.", "domain", "kind")
        self.notification_failures = counter("notification_failures", "Requests that an Alertmanager did not accept.")
        self.skipped = counter("skipped_records", "Records that hold no analysis.", "reason").labels("not_an_analysis")
        for labels in product([*domains, _OTHER_DOMAIN], get_args(AlertKind)):
            self._alerts.labels(*labels)
        build = Gauge("aspectstream_build_info", "The version.", ["version", "model"], registry=registry)
        build.labels(version("aspectstream"), "").set(1)

    def count(self, alert: Alert) -> None:
        if alert.state == "firing":
            self._alerts.labels(alert.domain if alert.domain in self._domains else _OTHER_DOMAIN, alert.kind).inc()
