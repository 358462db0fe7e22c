"""The two delivery guarantees. Under both, an offset is committed only after all made from it is acknowledged."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol

from aiokafka import AIOKafkaProducer, OffsetAndMetadata, TopicPartition, errors

from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.records import Outgoing, Slice
from aspectstream.kafka.sending import discard, send_all, start_producer
from aspectstream.kafka.settings import GroupSettings
from aspectstream.kafka.tasks import all_or_first_error


class Delivery(Protocol):
    """After any error, `open` must come before the next `deliver`, and reading resumes at the committed offsets."""

    async def open(self, partitions: Collection[TopicPartition]) -> None:
        """Get ready for these input partitions, with fresh producers."""

    async def deliver(self, piece: Slice, records: Sequence[Outgoing]) -> None:
        """Write everything that was made from a slice. Slices of different partitions may be delivered together."""

    @property
    def to_commit(self) -> Mapping[TopicPartition, OffsetAndMetadata]:
        """Offsets that are safe for the consumer to commit."""

    async def close(self) -> None: ...


class AtLeastOnce:
    """Write, wait for the acknowledgements, and only then offer the offset for committing."""

    def __init__(self, cluster: Cluster, **producer_options: Any) -> None:
        self._options = producer_options
        self._cluster = cluster
        self._producer: AIOKafkaProducer | None = None
        self.to_commit: dict[TopicPartition, OffsetAndMetadata] = {}

    async def open(self, partitions: Collection[TopicPartition]) -> None:
        await self.close()
        self._producer = await start_producer(self._cluster, **self._options)

    async def deliver(self, piece: Slice, records: Sequence[Outgoing]) -> None:
        await send_all(self._producer, records)
        self.to_commit[piece.partition] = piece.place

    async def close(self) -> None:
        producer, self._producer, self.to_commit = self._producer, None, {}
        if producer:
            await discard(producer)


class ExactlyOnce:
    """Records and offset go in one transaction.

    aiokafka's transactional commit names no group generation, so only the transactional id can fence a worker that
    has lost its partition. Each input partition therefore has its own producer, and `open` shuts out the last owner.
    """

    def __init__(self, cluster: Cluster, settings: GroupSettings, **producer_options: Any) -> None:
        self._options = producer_options
        self._cluster = cluster
        self._settings = settings
        self._producers: dict[TopicPartition, AIOKafkaProducer] = {}
        self.to_commit: dict[TopicPartition, OffsetAndMetadata] = {}

    async def open(self, partitions: Collection[TopicPartition]) -> None:
        await self.close()
        await all_or_first_error(map(self._fence, partitions))

    async def _fence(self, partition: TopicPartition) -> None:
        self._producers[partition] = await start_producer(
            self._cluster,
            transactional_id=f"{self._settings.group}-{partition.topic}-{partition.partition}",
            transaction_timeout_ms=int(self._settings.transaction_timeout * 1000),
            **self._options,
        )

    async def deliver(self, piece: Slice, records: Sequence[Outgoing]) -> None:
        producer = self._producers[piece.partition]
        try:
            # aiokafka retries some refusals for ever, though the broker has aborted the transaction by then.
            async with asyncio.timeout(self._settings.transaction_timeout):
                await producer.begin_transaction()
                await send_all(producer, records)  # aiokafka would commit a transaction whose sends failed.
                await producer.send_offsets_to_transaction({piece.partition: piece.place}, self._settings.group)
                await producer.commit_transaction()
        except TimeoutError:
            raise errors.KafkaTimeoutError("a transaction ran out of time") from None
        except (AssertionError, errors.IllegalOperation) as error:
            # This is how aiokafka says that the broker ended the transaction while it was under way.
            raise errors.ProducerFenced() from error

    async def close(self) -> None:
        producers, self._producers = self._producers, {}
        await asyncio.gather(*map(discard, producers.values()))
