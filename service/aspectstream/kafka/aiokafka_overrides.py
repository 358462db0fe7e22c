"""What rests on aiokafka's private names: reading all that a broker accepts, and stopping clients in an outage."""

import asyncio
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.consumer import fetcher
from aiokafka.record.default_records import _DefaultRecordBatchPy
from aiokafka.record.memory_records import _MemoryRecordsPy

_MAGIC_POSITION = _MemoryRecordsPy.MAGIC_OFFSET
_STOP_SECONDS = 4


class TolerantConsumer(AIOKafkaConsumer):
    async def start(self) -> None:
        fetcher.MemoryRecords = _Records  # aiokafka has no other way to be given a decoder.
        await super().start()
        await asyncio.sleep(0)  # Its tasks survive a stop only once they have begun.

    async def stop(self) -> None:
        """In an outage, aiokafka may wait for ever, or raise the cancellation of its own fetches at the caller."""
        await asyncio.wait([asyncio.create_task(super().stop())], timeout=_STOP_SECONDS)
        await self._client.close()


async def stop_sending(producer: AIOKafkaProducer) -> None:
    """`producer.stop()` would first flush. The sender answers one cancellation by waiting for its requests."""
    producer._closed = True
    sender = producer._sender.sender_task
    while sender and sender.cancel():
        await asyncio.wait([sender], timeout=0.5)


class _Records(_MemoryRecordsPy):
    def next_batch(self) -> Any:
        raw = self._next_slice
        if raw is None or raw[_MAGIC_POSITION] < 2:
            return super().next_batch()
        self._cache_next()
        return _Batch(raw)

    def size_in_bytes(self) -> int:
        # When an answer holds only part of a batch, aiokafka steps over a record. With no size it fetches again.
        return 0


class _Batch(_DefaultRecordBatchPy):
    _buffer: bytearray

    @property
    def is_control_batch(self) -> bool:
        # Compaction can leave a transaction's marker batch empty, on which aiokafka raises.
        return self._num_records > 0 and super().is_control_batch

    def _read_msg(self) -> Any:
        try:
            return super()._read_msg()
        except UnicodeDecodeError:
            # A header's name is not UTF-8. Raising would block the partition for good.
            self._buffer = _ReplacingBytes(self._buffer)
            return super()._read_msg()


class _ReplacingBytes(bytearray):
    """Bytes whose slices decode with U+FFFD for what is not UTF-8, as Kafka's Java client does."""

    def __getitem__(self, index: Any) -> Any:
        part = super().__getitem__(index)
        return _ReplacingBytes(part) if isinstance(index, slice) else part

    def decode(self, encoding: str = "utf-8", errors: str = "replace") -> str:
        return super().decode(encoding, errors)
