"""Sends back the dead letters that are there when it starts, each once."""

import asyncio
import gzip
import logging
from collections.abc import AsyncIterator

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition

from aspectstream.errors import UserError
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.delivery import ExactlyOnce
from aspectstream.kafka.failures import CannotContinue, Patience
from aspectstream.kafka.offsets import BEGINNING, committed_offsets
from aspectstream.kafka.records import Outgoing, Slice, room_before_compression
from aspectstream.kafka.settings import GroupSettings, NewTopicSettings
from aspectstream.kafka.topics import Wanted, ensure_topics, read_config
from aspectstream.worker.dead_letters import Cause, cause_of, replayed
from aspectstream.worker.settings import ReplaySettings

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 120
_LETTERS_A_TRANSACTION = 32


class Replay:
    """Records and the place reached are committed together, so a replay that is cut short can be run again."""

    def __init__(self, cluster: Cluster, settings: ReplaySettings) -> None:
        self.sent = 0
        self.not_sent = 0
        self._cluster = cluster
        self._settings = settings
        self._group = GroupSettings(group=f"{settings.group}-replay")
        self._seen: set[tuple[object, ...]] = set()
        self._room: dict[str, int] = {}

    async def run(self) -> None:
        topic = self._settings.dead_letter_topic
        counts = await ensure_topics(self._cluster, [Wanted(topic, must_exist=True)], NewTopicSettings())
        partitions = [TopicPartition(topic, number) for number in range(counts[topic])]
        # The original may have fitted its topic only because it was compressed.
        delivery = ExactlyOnce(self._cluster, self._group, compression_type="gzip", max_batch_size=8192)
        try:
            await delivery.open(partitions)
            starts = await Patience().retry(
                lambda: committed_offsets(self._cluster, self._group.group, partitions), "read the offsets"
            )
            async with self._cluster.consumer() as letters, self._cluster.consumer() as originals:
                # Taken first: a review that fails again comes back here, and must wait for the next replay.
                ends = await letters.end_offsets(partitions)
                for partition in partitions:
                    start = starts.get(partition, BEGINNING).offset
                    async for piece in _read(letters, partition, start, ends[partition]):
                        records = [await self._restore(letter, originals) for letter in piece.records]
                        await delivery.deliver(piece, [record for record in records if record])
                        self.sent += sum(map(bool, records))
        finally:
            await delivery.close()

    async def _restore(self, letter: ConsumerRecord, originals: AIOKafkaConsumer) -> Outgoing | None:
        cause = cause_of(letter)
        if cause is None:
            self._report(letter, "it lacks a dead letter's headers")
            return None
        # A worker that was restarted may have written the same dead letter twice.
        identity = (cause.topic, cause.partition, cause.offset, cause.timestamp_ms)
        if identity in self._seen:
            return None
        self._seen.add(identity)
        topic = self._settings.input_topic or cause.topic
        room = await self._room_in(topic)
        if not cause.value_omitted:
            record = replayed(cause, letter.key, letter.value, cause.own_headers, topic)
        elif original := await self._original(cause, originals):
            record = replayed(cause, original.key, original.value, original.headers, topic)
        else:
            self._report(letter, f"its original, {cause.topic}:{cause.partition}:{cause.offset}, is gone")
            return None
        if record.size > room and record._replace(value=gzip.compress(record.value or b"")).size > room:
            self._report(letter, f"it is over the max.message.bytes of {topic}")
            return None
        return record

    async def _room_in(self, topic: str) -> int:
        if topic not in self._room:
            async with self._cluster.admin() as admin:
                if topic not in await admin.list_topics():
                    raise UserError(f"the topic {topic} does not exist, or no ACL lets us see it; see --input-topic")
            self._room[topic] = room_before_compression((await read_config(self._cluster, topic)).max_message_bytes)
        return self._room[topic]

    async def _original(self, cause: Cause, consumer: AIOKafkaConsumer) -> ConsumerRecord | None:
        async with self._cluster.admin() as admin:
            counts = {topic["topic"]: len(topic["partitions"]) for topic in await admin.describe_topics()}
        partition = TopicPartition(cause.topic, cause.partition)
        if cause.partition >= counts.get(cause.topic, 0):
            return None
        end = min(cause.offset + 1, (await consumer.end_offsets([partition]))[partition])
        found = [record async for piece in _read(consumer, partition, cause.offset, end) for record in piece.records]
        # A topic that was made again has other records at the same offsets.
        return next((record for record in found if cause.timestamp_ms in (None, record.timestamp)), None)

    def _report(self, letter: ConsumerRecord, problem: str) -> None:
        self.not_sent += 1
        log.error("%s:%d:%d is not sent: %s", letter.topic, letter.partition, letter.offset, problem)


async def _read(consumer: AIOKafkaConsumer, partition: TopicPartition, start: int, end: int) -> AsyncIterator[Slice]:
    consumer.assign([partition])
    consumer.seek(partition, start)
    while start < end:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                records, position = [], start
                while position == start:
                    records = (await consumer.getmany(timeout_ms=200, max_records=_LETTERS_A_TRANSACTION)).get(
                        partition, []
                    )
                    position = await consumer.position(partition)
        except TimeoutError:
            raise CannotContinue(f"could not read {partition.topic} in {_PATIENCE_SECONDS} s") from None
        start = min(position, end)
        yield Slice(partition, [record for record in records if record.offset < end], start)
