"""librdkafka's mock cluster, for the demo only. It speaks Kafka's protocol on a loopback port and keeps nothing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from confluent_kafka import Producer


@contextmanager
def embedded_broker(topics: Iterable[str]) -> Iterator[str]:
    """Gives HOST:PORT. The mock cannot create a topic on request, but makes any that is asked about."""
    with Producer({"test.mock.num.brokers": 1, "log_level": 0}) as owner:
        for topic in topics:
            owner.list_topics(topic, timeout=60)
        [broker] = owner.list_topics(timeout=60).brokers.values()
        yield f"{broker.host}:{broker.port}"
