"""Everything that touches Faust's private names, or those of the aiokafka consumer inside it.

Faust runs the consumer in its own thread, so that heartbeats go on during analysis, and carries rebalances to us and
events to the agent. One event is a whole fetched batch. What Faust would do about offsets is replaced: it acknowledges
events whose handling failed, and its commits stop short of a gap.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Coroutine, Iterable, Mapping
from typing import Any, TypeVar, cast

import faust
from aiokafka import AIOKafkaConsumer, OffsetAndMetadata, TopicPartition
from faust.transport.drivers import aiokafka as driver
from faust.types import TP, Message
from mode.threads import WorkerThread

from aspectstream.kafka.records import Slice

_FAUST_LOG = logging.getLogger("faust")  # A subclass would otherwise log Faust's lines as ours.

T = TypeVar("T")
Rebalanced = Callable[[list[TopicPartition] | None], Awaitable[None]]


class App(faust.App):
    """A consumer, the conductor and agents: no tables, no web server, no producer, nothing on disk.

    `rebalanced` is awaited with None before partitions are taken away, and then with the new assignment.
    """

    logger = _FAUST_LOG

    def __init__(self, group: str, new_consumer: Callable[[], AIOKafkaConsumer], rebalanced: Rebalanced) -> None:
        super().__init__(group, web_enabled=False, topic_disable_leader=True, topic_allow_declare=False)
        self.new_consumer = new_consumer
        self.rebalanced = rebalanced

    @property
    def feed(self) -> "Consumer":
        return cast(Consumer, self.consumer)

    def batches(self, topic: str) -> faust.TopicT:
        """The channel on which an agent receives what `Consumer.hand_to_agent` is given."""
        return self.topic(topic, schema=_Untouched(), acks=False)

    def on_init_dependencies(self) -> Iterable[Any]:
        return [self.consumer, self.agents, self.topics]

    def _new_transport(self) -> driver.Transport:
        return _Transport(self.conf.broker_consumer, self)

    async def on_first_start(self) -> None:
        """Faust would make folders for tables."""

    async def on_started(self) -> None:
        """Faust would wait for tables to recover. The conductor, too, waits for word of them before it subscribes."""
        cast(Any, self.tables)._tables_registered.set()
        self.flow_control.resume()

    async def on_stop(self) -> None:
        """Faust would drain and commit, which the agent's owner has done by now."""

    def on_rebalance_start(self) -> None:
        """Faust would tell the tables."""


class _Untouched(faust.Schema):
    def loads_value(self, app: Any, message: Message, **options: Any) -> Any:
        return message.value


class _DaemonThread(WorkerThread):
    """A consumer that hangs on a lost broker must not keep the process alive."""

    def start(self) -> None:
        self.daemon = True
        super().start()


class _ConsumerThread(driver.AIOKafkaConsumerThread):
    Worker = _DaemonThread
    logger = _FAUST_LOG

    def _create_worker_consumer(self, transport: driver.Transport) -> AIOKafkaConsumer:
        return cast(App, self.app).new_consumer()


class Consumer(driver.Consumer):
    """Each method may be called from the main loop, and cancelled."""

    app: App
    logger = _FAUST_LOG

    def _new_consumer_thread(self) -> _ConsumerThread:
        return _ConsumerThread(self, loop=self.loop, beacon=self.beacon)

    async def on_partitions_revoked(self, revoked: set[TP]) -> None:
        await self.app.rebalanced(None)

    async def on_partitions_assigned(self, assigned: set[TP], generation_id: int = 0) -> None:
        await self.app.topics.on_partitions_assigned(assigned)
        await self.app.rebalanced(sorted(TopicPartition(*partition) for partition in assigned))

    def verify_event_path(self, now: float, tp: TP) -> None:
        """Faust would log guesses at a stall. Our watchdog acts on one."""

    async def hand_to_agent(self, partition: TopicPartition, value: Any) -> None:
        tp, generation = TP(*partition), self.app.consumer_generation_id
        await self.callback(Message(*tp, 0, 0, 0, None, None, value, None, 0, 0, tp, generation_id=generation))

    async def fetch(self, after: Mapping[TopicPartition, int], max_records: int, max_bytes: int) -> list[Slice]:
        """Wait a moment for a first record, then take what is there. `after` has the end of each last slice."""
        return await self._in_thread(_fetch(self._client, dict(after), max_records, max_bytes))

    async def move_to(self, offsets: Mapping[TopicPartition, int]) -> None:
        async def seek() -> None:
            for partition, offset in offsets.items():
                self._client.seek(partition, offset)

        await self._in_thread(seek())

    async def commit_offsets(self, offsets: Mapping[TopicPartition, OffsetAndMetadata]) -> None:
        await self._in_thread(self._client.commit(dict(offsets)))

    async def end_offsets(self, partitions: Collection[TopicPartition]) -> dict[TopicPartition, int]:
        return await self._in_thread(self._client.end_offsets(list(partitions)))

    async def first_offset(self, partition: TopicPartition) -> int:
        return (await self._in_thread(self._client.beginning_offsets([partition])))[partition]

    def rejoin(self) -> None:
        """Ask the group whether our partitions are still ours. The answer comes as a rebalance."""
        self._thread.thread_loop.call_soon_threadsafe(self._client._coordinator.request_rejoin)

    @property
    def _client(self) -> AIOKafkaConsumer:
        return self._thread._ensure_consumer()

    def _in_thread(self, call: Coroutine[Any, Any, T]) -> Awaitable[T]:
        # Faust's own `call_thread` cannot be cancelled, and runs only two calls at a time.
        return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(call, self._thread.thread_loop))


async def _fetch(
    client: AIOKafkaConsumer, after: dict[TopicPartition, int], max_records: int, max_bytes: int
) -> list[Slice]:
    if client._fetcher.error_future.done():
        raise RuntimeError("aiokafka's fetcher has died") from client._fetcher.error_future.exception()
    taken: dict[TopicPartition, list[Any]] = {}
    count = size = 0
    # One record at a time, since aiokafka can only count records. Unlike Faust's own fetch, this raises group errors.
    fetched = await client.getmany(timeout_ms=500, max_records=1)
    while fetched:
        [(partition, [record])] = fetched.items()
        taken.setdefault(partition, []).append(record)
        count += 1
        size += len(record.key or b"") + len(record.value or b"")
        size += sum(len(name) + len(value or b"") for name, value in record.headers)
        if count >= max_records or size >= max_bytes:
            break
        fetched = await client.getmany(max_records=1)
    assignment = client._subscription.subscription and client._subscription.subscription.assignment
    positions = assignment.all_consumed_offsets() if assignment else {}
    slices = []
    for partition, last in after.items():
        records = taken.get(partition, [])
        # A partition has no position while its offset is being reset.
        fallback = records[-1].offset + 1 if records else last
        position = positions[partition].offset if partition in positions else fallback
        if records or position != last:
            slices.append(Slice(partition, records, position))
    return slices


class _Transport(driver.Transport):
    Consumer = Consumer
