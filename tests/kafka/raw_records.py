"""Writes records that well-behaved clients cannot: header names may be any bytes."""

import asyncio

from aiokafka import AIOKafkaProducer
from aiokafka.record.default_records import _DefaultRecordBatchBuilderPy


class _RawName(bytes):
    def encode(self, encoding):
        return bytes(self)


def produce_raw(address, topic, records):
    """Each record is `(key, value, [(name, value), ...])`, all bytes. They go to partition 0 in one batch."""

    async def produce():
        async with AIOKafkaProducer(bootstrap_servers=address) as producer:
            batch = producer.create_batch()
            batch._builder = _DefaultRecordBatchBuilderPy(2, 0, False, -1, -1, 0, 1_000_000)
            for key, value, headers in records:
                raw = [(_RawName(name), content) for name, content in headers]
                assert batch.append(timestamp=None, key=key, value=value, headers=raw)
            await (await producer.send_batch(batch, topic, partition=0))

    asyncio.run(produce())
