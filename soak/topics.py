"""The run's topics and group, as an administrator and a reader see them."""

import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any, cast

from confluent_kafka import (
    OFFSET_BEGINNING,
    Consumer,
    ConsumerGroupState,
    ConsumerGroupTopicPartitions,
    IsolationLevel,
    KafkaError,
    Message,
    TopicPartition,
)
from confluent_kafka.admin import (
    AclBinding,
    AclBindingFilter,
    AclOperation,
    AclPermissionType,
    AdminClient,
    AlterConfigOpType,
    ConfigEntry,
    ConfigResource,
    NewPartitions,
    NewTopic,
    OffsetSpec,
    ResourcePatternType,
    ResourceType,
)

INPUT = "reviews"
OUTPUTS = ANALYSES, OPINIONS, DEAD_LETTERS = ("review-analyses", "review-aspects", "reviews-dead-letter")
GROUP = "soak"
PARTITIONS = 4
TIMEOUT = 120


class Topics:
    def __init__(self, address: str) -> None:
        # The faults would fill the screen with librdkafka's complaints.
        self.config: dict[str, Any] = {"bootstrap.servers": address, "log_level": 0, "reconnect.backoff.max.ms": 1000}
        self._admin = AdminClient(self.config)

    def reconnect(self) -> None:
        """librdkafka's admin client goes on asking a group's old coordinator after that has moved."""
        self._admin = AdminClient(self.config)

    def create(self) -> None:
        created = self._admin.create_topics([NewTopic(name, PARTITIONS) for name in (INPUT, *OUTPUTS)])
        for future in created.values():
            future.result(TIMEOUT)
        # A topic with any ACL allows only what is listed, so one denial would otherwise deny everything.
        self._create_acl(_acl("*", AclOperation.ALL, AclPermissionType.ALLOW))

    def grow_input(self, partitions: int) -> None:
        self._admin.create_partitions([NewPartitions(INPUT, partitions)])[INPUT].result(TIMEOUT)

    @contextmanager
    def writes_denied(self, topic: str) -> Iterator[None]:
        denial = _acl(topic, AclOperation.WRITE, AclPermissionType.DENY)
        self._create_acl(denial)
        yield
        for future in self._admin.delete_acls([AclBindingFilter(*denial)]).values():
            future.result(TIMEOUT)

    @contextmanager
    def configured(self, topic: str, config: Mapping[str, str]) -> Iterator[None]:
        self._alter(topic, config, AlterConfigOpType.SET)
        yield
        self._alter(topic, config, AlterConfigOpType.DELETE)

    def leader(self, topic: str, partition: int) -> int:
        return self._admin.list_topics(timeout=TIMEOUT).topics[topic].partitions[partition].leader

    def all_in_sync(self) -> bool:
        topics = self._admin.list_topics(timeout=TIMEOUT).topics
        partitions = [partition for topic in topics.values() for partition in topic.partitions.values()]
        return INPUT in topics and all(each.leader >= 0 and len(each.isrs) == len(each.replicas) for each in partitions)

    def group_has(self, members: int) -> bool:
        """Whether the group has that many members and is not rebalancing."""
        group = self._admin.describe_consumer_groups([GROUP], request_timeout=5)[GROUP].result()
        return len(group.members) == members and group.state in (ConsumerGroupState.STABLE, ConsumerGroupState.EMPTY)

    def committed(self) -> dict[int, int]:
        found = self._admin.list_consumer_group_offsets([ConsumerGroupTopicPartitions(GROUP)], request_timeout=5)
        return {each.partition: each.offset for each in found[GROUP].result().topic_partitions}

    def ends(self, topic: str) -> dict[int, int]:
        """Each partition's next offset, open transactions included."""
        partitions = self._admin.list_topics(timeout=TIMEOUT).topics[topic].partitions
        asked = {TopicPartition(topic, partition): OffsetSpec.latest() for partition in partitions}
        found = self._admin.list_offsets(asked, isolation_level=IsolationLevel.READ_UNCOMMITTED)
        return {each.partition: future.result(TIMEOUT).offset for each, future in found.items()}

    def read(self, topic: str, starts: Mapping[int, int] | None = None) -> Iterator[Message]:
        """As a `read_committed` reader, up to the very end: an open transaction is waited out."""
        ends = self.ends(topic)
        starts = starts or dict.fromkeys(ends, OFFSET_BEGINNING)
        unfinished = set(starts)
        config = {"group.id": "verifier", "enable.auto.commit": False, "enable.partition.eof": True}
        with closing(Consumer(self.config | config | {"isolation.level": "read_committed"})) as consumer:
            consumer.assign([TopicPartition(topic, partition, offset) for partition, offset in starts.items()])
            deadline = time.monotonic() + TIMEOUT
            while unfinished:
                if time.monotonic() > deadline:
                    raise TimeoutError(f"Could not read {topic} to its end.")
                for message in consumer.consume(1000, 0.1):
                    partition, offset = position(message)
                    if (error := message.error()) is None:
                        deadline = time.monotonic() + TIMEOUT
                        yield message
                    elif error.code() == KafkaError._PARTITION_EOF and offset >= ends[partition]:
                        unfinished.discard(partition)

    def _create_acl(self, fields: tuple) -> None:
        for future in self._admin.create_acls([AclBinding(*fields)]).values():
            future.result(TIMEOUT)

    def _alter(self, topic: str, config: Mapping[str, str], operation: AlterConfigOpType) -> None:
        entries = [ConfigEntry(name, value, incremental_operation=operation) for name, value in config.items()]
        resource = ConfigResource(ResourceType.TOPIC, topic, incremental_configs=entries)
        self._admin.incremental_alter_configs([resource])[resource].result(TIMEOUT)


def position(message: Message) -> tuple[int, int]:
    """Partition and offset, which every record and every end of a partition has."""
    return cast(int, message.partition()), cast(int, message.offset())


def _acl(topic: str, operation: AclOperation, permission: AclPermissionType) -> tuple:
    return ResourceType.TOPIC, topic, ResourcePatternType.LITERAL, "User:*", "*", operation, permission
