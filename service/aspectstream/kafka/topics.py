"""Checks that topics exist and suit us, and creates those that are missing."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from aiokafka import errors
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from aspectstream.errors import UserError
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.settings import NewTopicSettings

log = logging.getLogger(__name__)

_BROKER_DEFAULT = -1
_SPREAD_SECONDS = 30


@dataclass(frozen=True)
class TopicConfig:
    cleanup_policy: str
    max_message_bytes: int


@dataclass(frozen=True)
class Wanted:
    """A topic that a command needs. `partitions` and `config` apply only if it has to be created."""

    name: str
    must_exist: bool = False
    partitions: int | None = None
    config: Mapping[str, str] = field(default_factory=lambda: {"cleanup.policy": "delete"})


async def ensure_topics(cluster: Cluster, wanted: Sequence[Wanted], new: NewTopicSettings) -> dict[str, int]:
    """Give each topic's number of partitions. Call it before any client names a topic, which may auto-create it."""
    async with cluster.admin() as admin:
        existing = set(await admin.list_topics())
        missing = [topic for topic in wanted if topic.name not in existing]
        for topic in missing:
            if topic.must_exist:
                raise UserError(f"the topic {topic.name} does not exist, or no ACL lets us see it")
        if missing:
            await _create(admin, missing, new)
        return await _count_partitions(admin, {topic.name for topic in wanted})


async def read_config(cluster: Cluster, topic: str) -> TopicConfig:
    keys = dict.fromkeys(["cleanup.policy", "max.message.bytes"])
    async with cluster.admin() as admin:
        for _ in range(_SPREAD_SECONDS * 10):
            [answer] = await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, topic, keys)])
            [(code, message, _, _, entries)] = answer.resources
            if code != errors.UnknownTopicOrPartitionError.errno:
                break
            await asyncio.sleep(0.1)  # This broker has not yet heard of a new topic.
    if code == errors.TopicAuthorizationFailedError.errno:
        raise UserError(f"cannot check the topic {topic}: no ACL allows DescribeConfigs on it")
    if code:
        raise UserError(f"cannot check the topic {topic}: {message or errors.for_code(code).__name__}")
    values = {name: value for name, value, *_ in entries}
    return TopicConfig(values["cleanup.policy"], int(values["max.message.bytes"]))


async def read_output_config(cluster: Cluster, topic: str) -> TopicConfig:
    """Refuses a topic in which results that share a key would be lost."""
    config = await read_config(cluster, topic)
    if "compact" in config.cleanup_policy:
        raise UserError(
            f"the topic {topic} is compacted, so Kafka would keep only the last record of each key; "
            "set its cleanup.policy to delete"
        )
    return config


async def _create(admin: AIOKafkaAdminClient, topics: Sequence[Wanted], new: NewTopicSettings) -> None:
    replicas = new.replication_factor or _BROKER_DEFAULT
    # aiokafka allows the broker's default only beside an assignment, which may be empty.
    assignment: dict[int, list[int]] | None = {} if replicas == _BROKER_DEFAULT else None
    answer = await admin.create_topics(
        [NewTopic(each.name, each.partitions or new.partitions, replicas, assignment, each.config) for each in topics]
    )
    for name, code, message in answer.topic_errors:
        if code == errors.NoError.errno:
            log.info("Created the topic %s", name)
        elif code == errors.TopicAuthorizationFailedError.errno:
            raise UserError(
                f"the topic {name} does not exist or is hidden from us, and no ACL lets us create it; "
                "ask an administrator for the topic and its ACLs"
            )
        elif code != errors.TopicAlreadyExistsError.errno:
            raise UserError(f"cannot create the topic {name}: {message or errors.for_code(code).__name__}")


async def _count_partitions(admin: AIOKafkaAdminClient, names: set[str]) -> dict[str, int]:
    for _ in range(_SPREAD_SECONDS * 10):
        # Naming topics here would let a broker that has not heard of them create them in its own way.
        counts = {topic["topic"]: len(topic["partitions"]) for topic in await admin.describe_topics()}
        if unseen := [name for name in names if not counts.get(name)]:
            await asyncio.sleep(0.1)
        else:
            return {name: counts[name] for name in names}
    raise UserError(f"the topic {unseen[0]} was created, but has not appeared after {_SPREAD_SECONDS} s")
