"""A test's view of a Kafka broker, through librdkafka: a different client from the product's."""

import uuid
from contextlib import closing

from confluent_kafka import Consumer, KafkaError, KafkaException, Producer, TopicPartition
from confluent_kafka.admin import AdminClient, NewTopic

from tests.support.waiting import wait_until

TIMEOUT = 60
# A new broker answers so until it has loaded its offsets topic.
COORDINATOR_NOT_READY = (
    KafkaError.NOT_COORDINATOR,
    KafkaError.COORDINATOR_NOT_AVAILABLE,
    KafkaError.COORDINATOR_LOAD_IN_PROGRESS,
)


def unique_name(prefix):
    return f"{prefix}-{uuid.uuid4().hex[:8]}"


class Broker:
    """`node` is the process, to `stop()`, `kill()` and `start()`; None when the broker is not the test's own."""

    def __init__(self, address, node=None):
        self.address = address
        self.node = node
        self._config = {"bootstrap.servers": address, "log_level": 2}
        self.admin = AdminClient(self._config)

    def create_topic(self, name=None, partitions=1, config=None):
        """Returns the topic's name, a unique one by default."""
        name = name or unique_name("topic")
        self.admin.create_topics([NewTopic(name, partitions, config=config or {})])[name].result(TIMEOUT)
        wait_until(lambda: len(self.partitions(name)) == partitions, f"topic {name}")
        return name

    def partitions(self, topic):
        """Empty for a missing topic, which asking does not create."""
        found = self.admin.list_topics(timeout=TIMEOUT).topics.get(topic)
        return sorted(found.partitions) if found else []

    def producer(self, config=None):
        defaults = {"partitioner": "murmur2_random", "message.max.bytes": 20_000_000}
        return Producer(self._config | defaults | (config or {}))

    def produce(self, topic, records, config=None):
        """A record is a value, or a dict of `value`, `key`, `headers`, `partition`, `timestamp`."""
        # An idempotent producer would wait a second for its id. With one request at a time, a retry keeps the order.
        producer, errors = self.producer({"max.in.flight": 1} | (config or {})), []
        for record in records:
            fields = record if isinstance(record, dict) else {"value": record}
            producer.produce(topic, **fields, on_delivery=lambda error, _: errors.append(error))
        assert producer.flush(TIMEOUT) == 0
        assert not any(errors), errors

    def read(self, topic, at_least=0, isolation="read_committed", timeout=120):
        """Every message of the topic, once there are `at_least` that many."""
        partitions = wait_until(lambda: self.partitions(topic), f"topic {topic}", timeout)
        messages, at_end = [], set()

        def read_enough():
            for message in consumer.consume(1000, 0.02):
                if message.error() is None:
                    messages.append(message)
                    at_end.discard(message.partition())
                elif message.error().code() == KafkaError._PARTITION_EOF:
                    at_end.add(message.partition())
                elif message.error().fatal():
                    raise KafkaException(message.error())
            return len(messages) >= at_least and len(at_end) == len(partitions)

        config = {"isolation.level": isolation, "enable.partition.eof": True, "fetch.wait.max.ms": 20}
        with closing(self._consumer(unique_name("reader"), config)) as consumer:
            # For OFFSET_BEGINNING, librdkafka would wait half a second before it asks where that is.
            consumer.assign([TopicPartition(topic, partition, 0) for partition in partitions])
            try:
                wait_until(read_enough, f"{at_least} messages on {topic}", timeout, interval=0)
            except AssertionError as error:
                raise AssertionError(f"{error}, and read {len(messages)}") from None
        return messages

    def committed(self, group, topic):
        """The group's offset for each partition that has one."""
        asked = [TopicPartition(topic, partition) for partition in self.partitions(topic)]
        answer = self._ask_coordinator(group, lambda consumer: consumer.committed(asked, TIMEOUT)) if asked else []
        return {each.partition: each.offset for each in answer if each.offset >= 0}

    def commit(self, group, topic, offsets):
        places = [TopicPartition(topic, partition, offset) for partition, offset in offsets.items()]
        self._ask_coordinator(group, lambda consumer: consumer.commit(offsets=places, asynchronous=False))

    def _ask_coordinator(self, group, request):
        def ask():
            with closing(self._consumer(group, {})) as consumer:
                try:
                    return request(consumer)
                except KafkaException as error:
                    if error.args[0].code() not in COORDINATOR_NOT_READY:
                        raise
                    return None

        return wait_until(ask, "the group's coordinator", TIMEOUT)

    def _consumer(self, group, config):
        defaults = {"group.id": group, "enable.auto.commit": False, "auto.offset.reset": "earliest"}
        return Consumer(self._config | defaults | config)
