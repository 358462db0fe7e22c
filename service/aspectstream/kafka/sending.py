"""Writes records and waits until the broker has acknowledged every one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from aiokafka import AIOKafkaProducer, TopicPartition
from aiokafka.partitioner import DefaultPartitioner

from aspectstream.kafka.aiokafka_overrides import stop_sending
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.records import Outgoing
from aspectstream.kafka.tasks import all_or_first_error

# A larger record travels alone.
BATCH_BYTES = 64 * 1024


async def start_producer(cluster: Cluster, **options: Any) -> AIOKafkaProducer:
    """`max_batch_size` must be lowered for a topic whose max.message.bytes is below BATCH_BYTES."""
    producer = AIOKafkaProducer(
        **cluster.options | {"enable_idempotence": True, "max_batch_size": BATCH_BYTES} | options
    )
    try:
        await producer.start()
    except BaseException:
        await discard(producer)
        raise
    return producer


async def discard(producer: AIOKafkaProducer) -> None:
    """Close a producer without waiting for what it still holds, which it would retry for ever."""
    await stop_sending(producer)
    await producer.client.close()


async def send_all(producer: AIOKafkaProducer, records: Iterable[Outgoing]) -> None:
    """Return once all are acknowledged, each partition's in order. After an error, discard the producer."""
    partitions: dict[str, list[int]] = {}
    chosen: dict[tuple[str, bytes | None], int] = {}
    queues: dict[TopicPartition, list[Outgoing]] = defaultdict(list)
    for record in records:
        topic, partition = record.topic, record.partition
        if topic not in partitions:
            partitions[topic] = sorted(await producer.partitions_for(topic))
        if partition is None:
            if (topic, record.key) not in chosen:
                chosen[topic, record.key] = DefaultPartitioner()(record.key, partitions[topic], partitions[topic])
            partition = chosen[topic, record.key]
        queues[TopicPartition(topic, partition % len(partitions[topic]))].append(record)
    await all_or_first_error(_send_in_order(producer, partition, queue) for partition, queue in queues.items())


async def _send_in_order(producer: AIOKafkaProducer, partition: TopicPartition, records: Sequence[Outgoing]) -> None:
    """A batch leaves only when the one before it is acknowledged, so none can overtake one that fails."""
    sent = 0
    while sent < len(records):
        batch = producer.create_batch()
        while sent < len(records):
            _, key, value, headers, _, timestamp = records[sent]
            if batch.append(timestamp=timestamp, key=key, value=value, headers=list(headers)) is None:
                break
            sent += 1
        batch.close()
        await (await producer.send_batch(batch, partition.topic, partition=partition.partition))
