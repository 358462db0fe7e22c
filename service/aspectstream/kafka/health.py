"""What the probes and the lag metric know of a consuming worker."""

import time
from collections.abc import Iterator

from aiokafka import TopicPartition
from prometheus_client.core import GaugeMetricFamily


class Health:
    """Also a Prometheus collector, so that the lag of a partition disappears with the partition."""

    def __init__(self, stall_timeout: float) -> None:
        self.joined = False
        self.broker_answers = True
        self.next_offsets: dict[TopicPartition, int] = {}
        self.end_offsets: dict[TopicPartition, int] = {}
        self._stall_timeout = stall_timeout
        self._progressed_at = time.monotonic()

    def note_progress(self) -> None:
        self._progressed_at = time.monotonic()

    @property
    def lag(self) -> dict[TopicPartition, int]:
        ends = self.end_offsets
        return {each: max(0, ends[each] - offset) for each, offset in self.next_offsets.items() if each in ends}

    @property
    def ready(self) -> bool:
        return self.joined and self.broker_answers

    @property
    def live(self) -> bool:
        """Turns false halfway to a stall, so that a probe can tell of it before the process ends."""
        return time.monotonic() - self._progressed_at <= self._stall_timeout / 2

    @property
    def stalled(self) -> bool:
        return time.monotonic() - self._progressed_at > self._stall_timeout

    def collect(self) -> Iterator[GaugeMetricFamily]:
        family = GaugeMetricFamily(
            "aspectstream_consumer_lag_records",
            "Offsets between the last delivered record and the end of an assigned partition.",
            labels=["topic", "partition"],
        )
        for (topic, partition), lag in self.lag.items():
            family.add_metric([topic, str(partition)], lag)
        yield family
        yield GaugeMetricFamily("aspectstream_ready", "1 while the group is joined and Kafka answers.", int(self.ready))
