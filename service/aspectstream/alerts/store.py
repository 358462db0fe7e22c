"""The state of our partitions: in memory, and on a compacted topic, from which their next owner reads it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

from aiokafka import ConsumerRecord, TopicPartition

from aspectstream.alerts.monitor import Monitor
from aspectstream.alerts.notices import Notice
from aspectstream.alerts.stored import check_format, pack, unpack
from aspectstream.errors import UserError
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.records import Outgoing

_ENTITY, _NOTICE = "entity", "notice"


@dataclass
class PartitionState:
    monitor: Monitor
    notices: dict[str, Notice] = field(default_factory=dict)
    read_to: int = 0
    """The offset on the state topic from which a later restore goes on."""
    ahead: bool = False
    """Memory holds changes that may never be committed."""


class Store:
    """A record's key is INPUT_PARTITION/KIND/ID, so the state topic may have fewer partitions than the input."""

    def __init__(self, cluster: Cluster, topic: str, topic_partitions: int, new_monitor: Callable[[], Monitor]) -> None:
        self.partitions: dict[int, PartitionState] = {}
        self._cluster = cluster
        self._topic = topic
        self._topic_partitions = topic_partitions
        self._new_monitor = new_monitor

    def entity_record(self, partition: int, key: str, packed: bytes) -> Outgoing:
        return self._record(partition, _ENTITY, key, packed)

    def notice_record(self, partition: int, alert_id: str, notice: Notice | None) -> Outgoing:
        return self._record(partition, _NOTICE, alert_id, pack(notice) if notice else None)

    async def restore(self, partitions: Collection[int], note_progress: Callable[[], None]) -> None:
        """Call it once their last owner is fenced.

        A partition that we keep reads on from where it stopped. Otherwise a long restore, having made us miss a
        rebalance, would begin again after the next one, for ever.
        """
        kept = {number: state for number, state in self.partitions.items() if number in partitions and not state.ahead}
        self.partitions = {number: kept.get(number) or PartitionState(self._new_monitor()) for number in partitions}
        sharing: dict[TopicPartition, list[PartitionState]] = defaultdict(list)
        for number, state in self.partitions.items():
            sharing[TopicPartition(self._topic, number % self._topic_partitions)].append(state)
        if not sharing:
            return
        # The last stable offset would stop short of committed records that lie behind another's open transaction.
        async with self._cluster.consumer(isolation_level="read_uncommitted") as consumer:
            consumer.assign(list(sharing))
            ends = await consumer.end_offsets(list(sharing))
        async with self._cluster.consumer(max_partition_fetch_bytes=1024 * 1024) as consumer:
            consumer.assign(list(sharing))
            for source, states in sharing.items():
                consumer.seek(source, min(state.read_to for state in states))
            while behind := [source for source in sharing if await consumer.position(source) < ends[source]]:
                for records in (await consumer.getmany(*behind, timeout_ms=100, max_records=2000)).values():
                    self._apply(records)
                    note_progress()
        for source, states in sharing.items():
            for state in states:
                state.read_to = ends[source]

    def _record(self, partition: int, kind: str, id: str, value: bytes | None) -> Outgoing:
        key = f"{partition}/{kind}/{id}".encode()
        return Outgoing(self._topic, key, value, partition=partition % self._topic_partitions)

    def _apply(self, records: Iterable[ConsumerRecord]) -> None:
        for record in records:
            try:
                partition, kind, id = (record.key or b"").decode().split("/")
                state = self.partitions.get(int(partition))
            except ValueError:
                raise UserError(f"the topic {self._topic} holds other records; choose another --state-topic") from None
            if state is None:
                continue
            if record.value is None:
                (state.notices if kind == _NOTICE else state.monitor.states).pop(id, None)
            elif kind == _NOTICE:
                state.notices[id] = unpack(record.value, Notice)
            else:
                check_format(record.value)
                state.monitor.states[id] = record.value
