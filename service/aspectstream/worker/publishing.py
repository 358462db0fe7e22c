"""Publishes reviews to the input topic."""

import asyncio
from collections.abc import Sequence

import msgspec
from aiokafka import AIOKafkaProducer
from aiokafka.partitioner import murmur2

from aspectstream.events import Review
from aspectstream.kafka.failures import CannotContinue
from aspectstream.kafka.records import Outgoing
from aspectstream.kafka.sending import send_all

_PATIENCE_SECONDS = 120


async def publish(producer: AIOKafkaProducer, topic: str, reviews: Sequence[Review]) -> None:
    """Return once the broker has acknowledged them all."""
    try:
        await asyncio.wait_for(send_all(producer, [_record(topic, each) for each in reviews]), _PATIENCE_SECONDS)
    except TimeoutError:
        raise CannotContinue(f"Kafka has not taken the reviews in {_PATIENCE_SECONDS} s") from None


def _record(topic: str, review: Review) -> Outgoing:
    """The key is the id, so that compaction keeps every review. The entity picks the partition, and keeps its order."""
    key = review.id.encode() if review.id else None
    partition = murmur2(review.entity.encode()) & 0x7FFFFFFF if review.entity else None
    return Outgoing(topic, key, msgspec.json.encode(review), partition=partition)
