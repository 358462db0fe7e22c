"""What Alertmanager still has to hear, and how it is put to it."""

import re
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from msgspec import Struct

from aspectstream.alerts.pace import DAY, HOUR
from aspectstream.events import Alert, Analysis
from aspectstream.terminal import printable

HISTORY_SECONDS = 7 * DAY
"""Older news pages nobody."""
LIFETIME_SECONDS = HOUR
"""A critical alert lasts this long. So does a spike that is not sent again, so that a restart does not resolve it."""

# Alertmanager ignores an end that is still to come by its own clock.
_CLOCK_SKEW_SECONDS = 30
_NAMES = {"spike": ("ReviewComplaintSpike", "warning"), "critical": ("CriticalReview", "critical")}
# Alertmanager hands text to chat services as it is, and they act on <!channel>, @everyone, [links](…) and `code`.
_LOOK_ALIKES = str.maketrans("<>[]`", "‹›［］'")
_MENTION = re.compile(r"(?<![^\W_])@(?=\w)")


class Notice(Struct):
    """An alert, stored until Alertmanager has heard all of it. `changed_at` is in epoch seconds."""

    firing: Alert
    resolved: Alert | None
    changed_at: float
    input_partitions: int = 0
    """How many partitions the analyses' topic had when it fired."""


def changed_notices(
    known: dict[str, Notice], raised: Iterable[tuple[Analysis, Alert]], input_partitions: int
) -> dict[str, Notice]:
    """A worker that catches up on old analyses writes their alerts to the topic, but pages nobody."""
    changed: dict[str, Notice] = {}
    now = time.time()
    for analysis, alert in raised:
        if alert.state == "resolved":
            if notice := changed.get(alert.id) or known.get(alert.id):
                changed[alert.id] = Notice(notice.firing, alert, now)
        elif analysis.analyzed_at and now - analysis.analyzed_at.timestamp() < HISTORY_SECONDS:
            changed[alert.id] = Notice(alert, None, now, input_partitions)
    return changed


class Post(NamedTuple):
    """One alert in the form of Alertmanager's v2 API."""

    alert: Alert
    made_at: float
    body: dict[str, Any]

    @property
    def id(self) -> str:
        return self.alert.id

    @property
    def resolves(self) -> bool:
        return self.alert.state == "resolved"


def post(alert: Alert, now: float, lasts_from: float) -> Post:
    ends = now - _CLOCK_SKEW_SECONDS if alert.state == "resolved" else lasts_from + LIFETIME_SECONDS
    name, severity = _NAMES[alert.kind]
    # Labels are an alert's identity. Without `alert_id`, an entity's second case would pass for the first.
    labels = {"alertname": name, "severity": severity, "kind": alert.kind, "alert_id": alert.id}
    named = {"domain": alert.domain, "entity": alert.entity, "theme": alert.theme, "concept": alert.concept}
    body = {
        "labels": labels | {label: _as_text(value) for label, value in named.items() if value},
        "annotations": {
            "summary": _as_text(alert.summary),
            "description": "\n".join(f"“{_as_text(example.text)}”" for example in alert.examples),
        },
        "startsAt": _rfc3339(max(0, min(alert.time.timestamp(), now, ends))),
        "endsAt": _rfc3339(ends),
    }
    return Post(alert, now, body)


def _as_text(text: str) -> str:
    return _MENTION.sub("＠", printable(text).translate(_LOOK_ALIKES))


def _rfc3339(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()
