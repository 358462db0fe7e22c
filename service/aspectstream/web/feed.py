"""Follows the analyses and the alerts from the start of their topics. It has no group and commits nothing."""

import asyncio
import logging
import math
from concurrent.futures import Executor

import msgspec
from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition, errors

from aspectstream.events import Alert, Analysis
from aspectstream.kafka.failures import Patience
from aspectstream.kafka.health import Health
from aspectstream.kafka.watchdog import watch
from aspectstream.web.settings import DashboardSettings
from aspectstream.web.store import Store
from aspectstream.web.view import FeedStatus

log = logging.getLogger(__name__)

_BATCH_RECORDS = 1000


class Feed:
    def __init__(self, settings: DashboardSettings, consumer: AIOKafkaConsumer, store: Store, thread: Executor) -> None:
        self._decoders: dict[str, msgspec.json.Decoder] = {
            settings.analyses_topic: msgspec.json.Decoder(Analysis),
            settings.alerts_topic: msgspec.json.Decoder(Alert),
        }
        self._consumer = consumer
        self._store = store
        self._thread = thread
        self._health = Health(stall_timeout=math.inf)
        self._first_ends: dict[TopicPartition, int] | None = None
        self.loaded = False
        self._skipped = 0

    def status(self) -> FeedStatus:
        behind = sum(self._health.lag.values())
        if not self._health.broker_answers:
            return FeedStatus("offline", behind)
        return FeedStatus("live" if self.loaded else "loading", behind)

    def ends_of(self, topic: str) -> dict[TopicPartition, int]:
        return {partition: end for partition, end in self._health.end_offsets.items() if partition.topic == topic}

    async def read(self) -> None:
        self._consumer.subscribe(list(self._decoders))
        patience = Patience()
        while True:
            try:
                fetched = await self._consumer.getmany(timeout_ms=60_000, max_records=_BATCH_RECORDS)
            except errors.KafkaError as error:
                await patience.wait_after(error, f"read {' and '.join(self._decoders)}")
            else:
                patience.reset()
                records = [record for records in fetched.values() for record in records]
                await asyncio.get_running_loop().run_in_executor(self._thread, self._keep, records)

    async def measure_lag(self) -> None:
        await watch(self._health, self._end_offsets)

    def _keep(self, records: list[ConsumerRecord]) -> None:
        for record in records:
            try:
                event = self._decoders[record.topic].decode(record.value or b"")
            except (ValueError, RecursionError):
                self._skip(record)
            else:
                self._store.add(event, record.timestamp)

    def _skip(self, record: ConsumerRecord) -> None:
        """Logged ever more seldom, since the wrong topic would fill the log."""
        self._skipped += 1
        if self._skipped.bit_count() == 1:
            place = f"{record.topic}:{record.partition}:{record.offset}"
            log.warning("Skipped %s, which is not an event of that topic (%d so far)", place, self._skipped)

    async def _end_offsets(self) -> dict[TopicPartition, int]:
        """The page has loaded once it has passed the ends first seen: a busy topic's lag is never zero."""
        partitions = list(self._consumer.assignment())
        ends = await self._consumer.end_offsets(partitions)
        positions = {partition: await self._consumer.position(partition) for partition in partitions}
        self._health.next_offsets = positions
        self._first_ends = self._first_ends or ends
        first_ends = self._first_ends
        if positions and all(positions[each] >= min(first_ends.get(each, 0), ends[each]) for each in positions):
            self.loaded = True
        return ends
