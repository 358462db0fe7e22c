"""Ends the spikes that new partitions have parted from their entity's reviews, since no review could end them."""

from collections.abc import Iterable
from datetime import datetime

from aiokafka.partitioner import DefaultPartitioner

from aspectstream.alerts.notices import Notice
from aspectstream.alerts.wording import unfollowed_alert
from aspectstream.events import Alert


def record_key(alert: Alert) -> bytes:
    """That of the entity's analyses, too."""
    return (alert.entity or alert.domain).encode()


def end_moved_spikes(notices: Iterable[Notice], partition: int, partitions: int, now: datetime) -> list[Alert]:
    """`notices` are those of `partition`, and the analyses' topic has `partitions` by now."""
    numbers = list(range(partitions))
    return [
        unfollowed_alert(notice.firing, now)
        for notice in notices
        if notice.firing.kind == "spike"
        and not notice.resolved
        and notice.input_partitions < partitions
        and DefaultPartitioner()(record_key(notice.firing), numbers, numbers) != partition
    ]
