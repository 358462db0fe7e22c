"""Gets the worker's topics ready, and refuses those in which results would be lost."""

from dataclasses import dataclass

from aspectstream.errors import UserError
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.records import room_before_compression
from aspectstream.kafka.settings import NewTopicSettings
from aspectstream.kafka.topics import Wanted, ensure_topics, read_output_config
from aspectstream.worker.settings import InputSettings, WorkerSettings

_KAFKA_DEFAULT_BYTES = 1_048_588
# Below these, a topic would turn ordinary reviews into dead letters, or have no room for a dead letter's headers.
_LEAST_RESULT_BYTES = 8192
_LEAST_DEAD_LETTER_BYTES = 1024


@dataclass(frozen=True)
class Room:
    """The largest record that the output topics take."""

    result_bytes: int = _KAFKA_DEFAULT_BYTES
    dead_letter_bytes: int = _KAFKA_DEFAULT_BYTES


def wanted_input(settings: InputSettings) -> Wanted:
    """A topic that the user named must exist: a mistyped name would otherwise look like a quiet day."""
    return Wanted(settings.topic, must_exist=settings.input_topic is not None)


async def prepare_topics(cluster: Cluster, settings: WorkerSettings, new: NewTopicSettings) -> Room:
    outputs = (settings.analyses_topic, settings.aspects_topic, settings.dead_letter_topic)
    await ensure_topics(cluster, [wanted_input(settings), *map(Wanted, outputs)], new)
    compressed = settings.compression is not None
    return Room(
        min([await _room_in(cluster, name, _LEAST_RESULT_BYTES, compressed) for name in outputs[:2]]),
        await _room_in(cluster, settings.dead_letter_topic, _LEAST_DEAD_LETTER_BYTES, compressed),
    )


async def _room_in(cluster: Cluster, topic: str, least: int, compressed: bool) -> int:
    config = await read_output_config(cluster, topic)
    if config.max_message_bytes < least:
        raise UserError(f"the topic {topic} has max.message.bytes {config.max_message_bytes}; it needs {least} or more")
    return room_before_compression(config.max_message_bytes) if compressed else config.max_message_bytes
