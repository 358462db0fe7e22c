"""An override of a name that an upgrade has moved would silently never be called."""

import asyncio
import inspect
import struct

import pytest
from aiokafka.consumer import fetcher
from aiokafka.record.default_records import DefaultRecordBase
from aiokafka.record.util import calc_crc32c

from aspectstream.kafka import aiokafka_overrides, faust_overrides
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.settings import KafkaSettings

OUR_OWN = {"batches", "hand_to_agent", "fetch", "move_to", "commit_offsets", "end_offsets", "rejoin"}
OUR_OWN |= {"first_offset", "feed", "_client", "_in_thread"}
SUBCLASSES = [
    value
    for module in (faust_overrides, aiokafka_overrides)
    for value in vars(module).values()
    if inspect.isclass(value) and value.__module__ == module.__name__
]


@pytest.mark.parametrize("subclass", SUBCLASSES)
def test_each_override_has_something_to_override(subclass):
    [base] = subclass.__bases__
    names = {name for name, value in vars(subclass).items() if callable(value) or isinstance(value, property)}
    assert {name for name in names if not hasattr(base, name)} == names & OUR_OWN


def test_the_consumer_has_the_private_parts_that_we_use(kafka):
    async def look():
        topic = kafka.create_topic()
        async with Cluster(KafkaSettings(broker=kafka.address)).consumer(group_id=topic) as consumer:
            consumer.subscribe([topic])
            assert callable(consumer._coordinator.request_rejoin)
            assert not consumer._fetcher.error_future.done()
            assert consumer._subscription.subscription.assignment is None

    asyncio.run(look())
    assert "MemoryRecords(" in inspect.getsource(fetcher.Fetcher)


def test_a_consumer_can_be_stopped_as_soon_as_it_has_started(kafka):
    async def start_and_stop():
        async with Cluster(KafkaSettings(broker=kafka.address)).consumer():
            pass
        await asyncio.sleep(0)
        return asyncio.all_tasks() - {asyncio.current_task()}

    assert asyncio.run(start_and_stop()) == set()


def batch(base_offset, attributes):
    """A record batch that compaction has emptied."""
    rest = struct.pack(">hiqqqhii", attributes, 0, 0, 0, 7, 0, -1, 0)
    return struct.pack(">qiibI", base_offset, len(rest) + 9, 0, 2, calc_crc32c(rest)) + rest


def test_an_emptied_transaction_marker_is_passed_over():
    marker = batch(5, DefaultRecordBase.CONTROL_MASK | DefaultRecordBase.TRANSACTIONAL_MASK)
    records = fetcher.PartitionRecords(
        None, aiokafka_overrides._Records(marker), [], 5, None, None, True, fetcher.READ_COMMITTED
    )
    assert (list(records), records.next_fetch_offset) == ([], 6)
