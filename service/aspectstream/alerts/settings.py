"""The settings of the alerts worker."""

from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Meta, Struct

from aspectstream.kafka.settings import ANALYSES, AnalysesTopic, GroupName, GroupSettings, TopicName

ALERTS = "review-alerts"
ALERTS_GROUP = "aspectstream-alerts"
REVIEWS_PER_FALSE_SPIKE = 1000

AlertsTopic = Annotated[TopicName, Meta(description="The topic of alerts.")]


class AlertGroupSettings(GroupSettings, frozen=True, kw_only=True):
    """Consumer group"""

    group: GroupName = ALERTS_GROUP


class AlertSettings(Struct, frozen=True, kw_only=True):
    """Alerts"""

    reviews_per_false_spike: Annotated[
        int,
        Meta(
            ge=100,
            le=1_000_000,
            description="Sensitivity: a steady entity gets at most one false spike in this many reviews. Past 1,000 "
            "reviews a month, it gets no more false spikes than at 1,000. Higher is quieter and slower.",
        ),
    ] = REVIEWS_PER_FALSE_SPIKE
    alertmanager: Annotated[
        tuple[str, ...],
        Meta(description="An Alertmanager to notify. Name each one of a cluster.", extra={"metavar": "URL"}),
    ] = ()
    min_firing_seconds: Annotated[
        float,
        Meta(
            ge=0,
            description="How long Alertmanager sees a spike firing before it resolves. Keep it above its group_wait.",
        ),
    ] = 35
    analyses_topic: AnalysesTopic = ANALYSES
    alerts_topic: AlertsTopic = ALERTS
    state_topic: Annotated[
        TopicName | None, Meta(description="The compacted topic of what has been learned. By default GROUP-state.")
    ] = None
    model: Annotated[
        tuple[Path, ...], Meta(description="A model folder that `serve` runs, for its usual shares of complaints.")
    ] = ()
    engine: Annotated[
        Literal["classic", "neural"] | None, Meta(description="The engine that `serve` runs, for the same.")
    ] = None

    def __post_init__(self) -> None:
        if not all(map(_is_web_address, self.alertmanager)):
            # The value is not repeated, since a URL may hold a password.
            raise ValueError("--alertmanager must be a URL such as http://127.0.0.1:9093")


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
