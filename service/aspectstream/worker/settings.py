"""The settings of `serve`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from aspectstream.kafka import settings as kafka
from aspectstream.kafka.settings import AnalysesTopic, DeadLetterTopic, TopicName


class InputSettings(Struct, frozen=True, kw_only=True):
    """Input"""

    input_topic: Annotated[
        TopicName | None,
        Meta(description=f"The topic of reviews, which must exist. By default `{kafka.REVIEWS}`, made if missing."),
    ] = None

    @property
    def topic(self) -> str:
        return self.input_topic or kafka.REVIEWS


class WorkerSettings(InputSettings, frozen=True, kw_only=True):
    """Topics and delivery"""

    analyses_topic: AnalysesTopic = kafka.ANALYSES
    aspects_topic: Annotated[TopicName, Meta(description="The topic of opinions, one record each.")] = kafka.ASPECTS
    dead_letter_topic: DeadLetterTopic = kafka.DEAD_LETTERS
    exactly_once: Annotated[
        bool, Meta(description="Write results, dead letters and offsets in one transaction, so that none is repeated.")
    ] = False
    compression: Annotated[
        Literal["gzip", "snappy", "lz4", "zstd"] | None, Meta(description="Compress what the worker writes.")
    ] = None

    def __post_init__(self) -> None:
        if len({self.topic, self.analyses_topic, self.aspects_topic, self.dead_letter_topic}) < 4:
            raise ValueError("--input-topic, --analyses-topic, --aspects-topic and --dead-letter-topic must all differ")


class SendSettings(InputSettings, frozen=True, kw_only=True):
    """Sending"""

    live: Annotated[bool, Meta(description="Reviews without a time are new, and may raise alerts.")] = False
    domain: Annotated[str | None, Meta(description="The domain to give reviews that name none.")] = None


class ReplaySettings(Struct, frozen=True, kw_only=True):
    """Replaying"""

    dead_letter_topic: DeadLetterTopic = kafka.DEAD_LETTERS
    input_topic: Annotated[
        TopicName | None, Meta(description="Where to send them. By default the topic that each came from.")
    ] = None
    group: Annotated[
        str, Meta(min_length=1, description="The workers' group. GROUP-replay remembers what has been sent.")
    ] = kafka.GROUP

    def __post_init__(self) -> None:
        if self.input_topic == self.dead_letter_topic:
            raise ValueError("--input-topic and --dead-letter-topic must differ")
