"""Records on their way in and out."""

from collections.abc import Sequence
from typing import NamedTuple

from aiokafka import ConsumerRecord, OffsetAndMetadata, TopicPartition
from aiokafka.record.default_records import DefaultRecordBatchBuilder

Headers = Sequence[tuple[str, bytes | None]]


class Slice(NamedTuple):
    """Consecutive records of one partition.

    `next_offset` is what to commit after them. It also passes gaps left by compaction and by transactions, so a
    slice may hold no record at all. `note` is committed beside it.
    """

    partition: TopicPartition
    records: list[ConsumerRecord]
    next_offset: int
    note: str = ""

    @property
    def place(self) -> OffsetAndMetadata:
        return OffsetAndMetadata(self.next_offset, self.note)


class Outgoing(NamedTuple):
    """A record to write. By default the key chooses the partition, as in Java, and the clock gives the timestamp."""

    topic: str
    key: bytes | None
    value: bytes | None
    headers: Headers = ()
    partition: int | None = None
    timestamp_ms: int | None = None

    @property
    def size(self) -> int:
        """An upper bound on an uncompressed batch of this record alone. max.message.bytes limits the batch."""
        return DefaultRecordBatchBuilder.estimate_size_in_bytes(self.key, self.value, list(self.headers))


def room_before_compression(max_message_bytes: int) -> int:
    """Bytes that do not compress grow a little, and aiokafka sends the grown batch."""
    return max_message_bytes - max_message_bytes // 256 - 64


def last_header(headers: Headers, name: str) -> bytes | None:
    return next((value for key, value in reversed(headers) if key == name), None)
